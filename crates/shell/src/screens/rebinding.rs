//! The prompt that waits for an action's new key.

use cub3d_game::{Button, GameKind};
use cub3d_input::{Bindings, Control, Press};
use cub3d_store::settings::Settings;
use cub3d_ui::{Card, CardRow};

use crate::screen::{Effect, Interaction, Screen, ScreenContext};
use crate::shortcuts::{Intent, Scope, ScreenKind};

pub(super) struct Rebinding {
    pub game: GameKind,
    pub button: Button,
}

impl Rebinding {
    fn bindings(&self, context: &ScreenContext) -> Bindings {
        Bindings::new(self.game, context.keyboard.system, &context.settings.keys)
    }

    /// The control's fixed shortcut in this game, if it has one that a binding cannot override.
    fn fixed_use(&self, control: Control, context: &ScreenContext) -> Option<&'static str> {
        // A default key can always be bound again. On AZERTY, for example, the key marked Q moves
        // left by default.
        let defaults = Bindings::defaults(self.game, context.keyboard.system);
        if defaults.button_of(control).is_some() {
            return None;
        }
        [ScreenKind::Playing, ScreenKind::TitleCard]
            .into_iter()
            .find_map(|place| {
                let keymap = context.keymap(Scope {
                    place,
                    game: self.game,
                    has_jumping: true,
                    ..context.scope
                });
                let (shortcut, _) = keymap.find(&Press::of(control))?;
                (!shortcut.yields_to_bindings()).then_some(shortcut.does)
            })
    }

    fn bind(&self, control: Control, context: &ScreenContext) -> Vec<Effect> {
        let key = context.keyboard.label(control);
        if let Some(fixed) = self.fixed_use(control, context) {
            return vec![Effect::Say(format!(
                "{key} is kept for: {fixed}. Press another"
            ))];
        }
        let bindings = self.bindings(context);
        let button = self.button;
        let mut news = format!("{key} is now {}", button.name());
        if let Some(loser) = bindings.button_of(control).filter(|&loser| loser != button) {
            let mut rebound = context.settings.keys.clone();
            bindings.rebind(button, control, &mut rebound);
            let after = Bindings::new(self.game, context.keyboard.system, &rebound);
            let left = after.label(loser, &context.keyboard);
            let left = if left.is_empty() { "no key" } else { &left };
            news += &format!("; {} lost it, and has {left}", loser.name());
        }
        let change = Box::new(move |settings: &mut Settings| {
            bindings.rebind(button, control, &mut settings.keys)
        });
        vec![
            Effect::ChangeSettings(change),
            Effect::Say(news),
            Effect::Close,
        ]
    }
}

impl Screen for Rebinding {
    fn place(&self) -> ScreenKind {
        ScreenKind::RebindingPrompt
    }

    fn interact(&mut self, interaction: Interaction, context: &ScreenContext) -> Vec<Effect> {
        match interaction {
            // The key that opened the prompt may still be down.
            Interaction::Press(press) if press.is_repeat => Vec::new(),
            Interaction::Press(Press {
                control: Control::Pad(_),
                ..
            }) => {
                vec![Effect::say("The gamepad's layout is fixed")]
            }
            Interaction::Press(press) => self.bind(press.control, context),
            _ => Vec::new(),
        }
    }

    fn card(&self, context: &ScreenContext) -> Option<Card> {
        let keys = self.bindings(context).label(self.button, &context.keyboard);
        let cancel = context.keys_at(self.place()).label(Intent::Back);
        Some(Card {
            heading: Some(self.button.name().into()),
            subtitle: "Press a key or a mouse button, or turn the wheel".into(),
            rows: vec![CardRow::new(
                "Now",
                if keys.is_empty() {
                    "no key".into()
                } else {
                    keys
                },
            )],
            prompt: format!("{cancel} cancels"),
            ..Card::default()
        })
    }

    fn buttons(&self, _: &ScreenContext) -> Vec<(Intent, &'static str)> {
        vec![(Intent::Back, "Cancel")]
    }
}
