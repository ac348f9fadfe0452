//! The prompt that waits for an action's new key.

use cub3d_game::{Button, GameKind};
use cub3d_input::{Bindings, Control, Press};
use cub3d_store::settings::Settings;
use cub3d_ui::{Card, CardRow};

use crate::screen::{Effect, Interaction, Screen, Surroundings};
use crate::shortcuts::{Intent, Place, Scope};

pub(super) struct Rebinding {
    pub game: GameKind,
    pub button: Button,
}

impl Rebinding {
    fn bindings(&self, around: &Surroundings) -> Bindings {
        Bindings::new(self.game, around.keyboard.system, &around.settings.keys)
    }

    /// The control's fixed shortcut in this game, if it has one that a binding cannot override.
    fn fixed_use(&self, control: Control, around: &Surroundings) -> Option<&'static str> {
        // A default key can always be bound again. On AZERTY, for example, the key marked Q moves
        // left by default.
        let defaults = Bindings::defaults(self.game, around.keyboard.system);
        if defaults.button_of(control).is_some() {
            return None;
        }
        [Place::Playing, Place::TitleCard]
            .into_iter()
            .find_map(|place| {
                let keymap = around.keymap(Scope {
                    place,
                    game: self.game,
                    has_jumping: true,
                    ..around.scope
                });
                let (shortcut, _) = keymap.find(&Press::of(control))?;
                (!shortcut.gives_way()).then_some(shortcut.does)
            })
    }

    fn bind(&self, control: Control, around: &Surroundings) -> Vec<Effect> {
        let key = around.keyboard.label(control);
        if let Some(fixed) = self.fixed_use(control, around) {
            return vec![Effect::Say(format!(
                "{key} is kept for: {fixed}. Press another"
            ))];
        }
        let bindings = self.bindings(around);
        let button = self.button;
        let mut news = format!("{key} is now {}", button.name());
        if let Some(loser) = bindings.button_of(control).filter(|&loser| loser != button) {
            let mut rebound = around.settings.keys.clone();
            bindings.rebind(button, control, &mut rebound);
            let after = Bindings::new(self.game, around.keyboard.system, &rebound);
            let left = after.label(loser, &around.keyboard);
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
    fn place(&self) -> Place {
        Place::RebindingPrompt
    }

    fn interact(&mut self, interaction: Interaction, around: &Surroundings) -> Vec<Effect> {
        match interaction {
            // The key that opened the prompt may still be down.
            Interaction::Press(press) if press.is_repeat => Vec::new(),
            Interaction::Press(Press {
                control: Control::Pad(_),
                ..
            }) => {
                vec![Effect::say("The gamepad's layout is fixed")]
            }
            Interaction::Press(press) => self.bind(press.control, around),
            _ => Vec::new(),
        }
    }

    fn card(&self, around: &Surroundings) -> Option<Card> {
        let keys = self.bindings(around).label(self.button, &around.keyboard);
        let cancel = around.keys_at(self.place()).label(Intent::Back);
        Some(Card {
            heading: Some(self.button.name().into()),
            subtitle: "Press a key or a mouse button for this action".into(),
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

    fn buttons(&self, _: &Surroundings) -> Vec<(Intent, &'static str)> {
        vec![(Intent::Back, "Cancel")]
    }
}
