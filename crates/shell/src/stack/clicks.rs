//! Mouse and touch input on a card: double clicks, buttons and scrolling.

use std::time::Duration;

use cub3d_format::IS_IN_PAGE;
use cub3d_input::{Control, Device, MouseButton, Press, Scroll, Wheel};
use cub3d_ui::{Card, CardSpot, CardView};
use glam::Vec2;

use super::{Shell, backdrop};
use crate::screen::{Interaction, Message};
use crate::shortcuts::{Intent, ScreenKind};

/// The time is longer than any system's usual setting. Distances are in pixels, and larger for a
/// finger, which is less exact.
const DOUBLE_CLICK_TIME: Duration = Duration::from_millis(700);
const DOUBLE_CLICK_DISTANCE: f32 = 12.0;
const DOUBLE_TAP_DISTANCE: f32 = 40.0;
/// A result card ignores clicks until there has been none for this long, since they were meant as
/// shots.
const QUIET_TIME: Duration = Duration::from_millis(700);

#[derive(Default)]
pub(super) struct Clicks {
    /// The last click's position and time.
    last: Option<(Vec2, Duration)>,
    quiet_at: Duration,
    wheel: Wheel,
}

impl Clicks {
    pub fn wait_for_quiet(&mut self, now: Duration) {
        self.quiet_at = now + QUIET_TIME;
    }
}

impl Shell {
    pub fn card(&self) -> Option<Card> {
        let top = self.stack.last()?;
        let mut card = top.card(&self.context)?;
        if self.context.device == Device::Touch {
            let buttons = top.buttons(&self.context).into_iter();
            card.buttons = buttons.map(|(_, label)| label.into()).collect();
        }
        Some(card)
    }

    pub fn card_view(&mut self) -> &mut CardView {
        &mut backdrop(&mut self.stack).view().card
    }

    /// Returns true if a left click is consumed here, and must not go to the top screen.
    pub(super) fn consume_click(&mut self) -> bool {
        let (cursor, now) = (self.context.cursor, self.context.now);
        let is_tap = self.context.device == Device::Touch;
        let reach = if is_tap {
            DOUBLE_TAP_DISTANCE
        } else {
            DOUBLE_CLICK_DISTANCE
        };
        let last = self.clicks.last.replace((cursor, now));
        self.context.is_double_click = last.is_some_and(|(place, time)| {
            now.saturating_sub(time) < DOUBLE_CLICK_TIME && place.distance(cursor) < reach
        });
        if self.place() == ScreenKind::ResultCard && now < self.clicks.quiet_at {
            self.clicks.wait_for_quiet(now);
            return true;
        }
        let intent = match (self.card_view().spot_at(cursor), self.place()) {
            (Some(CardSpot::Button(index)), _) => {
                let buttons = self.stack[self.stack.len() - 1].buttons(&self.context);
                buttons.get(index).map(|&(intent, _)| intent)
            }
            // A click accepts the card, since a browser grants pointer lock only on a click or a
            // key.
            (_, ScreenKind::TitleCard | ScreenKind::ResultCard) if IS_IN_PAGE && !is_tap => {
                Some(Intent::Accept)
            }
            _ => return false,
        };
        if let Some(intent) = intent.filter(|_| !self.context.is_double_click) {
            self.send(Message::Intent(intent));
        }
        true
    }

    /// The wheel scrolls a card. In a menu it moves the selection instead, and the menu scrolls to
    /// follow. An action that waits for a key takes it.
    pub(super) fn scroll(&mut self, scroll: Scroll) {
        if self.context.scope.place == ScreenKind::RebindingPrompt {
            let notches = self.clicks.wheel.notches(scroll);
            if notches != 0 {
                let control = Control::Mouse(MouseButton::of_notches(notches));
                self.interact(Interaction::Press(Press::of(control)));
            }
        } else if self.card().is_some_and(|card| card.chosen.is_none()) {
            let notches = self.clicks.wheel.notches(scroll);
            self.card_view().scroll_steps(-notches);
        } else {
            self.interact(Interaction::Scroll(scroll));
        }
    }
}
