//! The card that lists all the controls of a level, or of the editor.

use cub3d_format::Level;
use cub3d_input::{Control, Device, Press};
use cub3d_ui::{Card, CardRow};

use super::controls;
use crate::screen::{Effect, Interaction, Screen, ScreenContext};
use crate::shortcuts::{Intent, ScreenKind};

pub(super) enum HelpCard {
    OfLevel(Box<Level>),
    OfEditor,
}

impl Screen for HelpCard {
    fn place(&self) -> ScreenKind {
        ScreenKind::HelpCard
    }

    /// A click closes the card, since the user may have opened it by a click and have no keyboard.
    fn interact(&mut self, interaction: Interaction, _: &ScreenContext) -> Vec<Effect> {
        match interaction {
            Interaction::Press(Press {
                control: Control::Mouse(_),
                ..
            }) => vec![Effect::Close],
            _ => Vec::new(),
        }
    }

    fn card(&self, context: &ScreenContext) -> Option<Card> {
        let (subtitle, rows) = match self {
            Self::OfLevel(level) => (
                "",
                controls::all(&context.keys_at(ScreenKind::Playing), level),
            ),
            Self::OfEditor if context.device == Device::Touch => (
                "",
                vec![
                    CardRow::new("One finger", "draws, or scrolls a list"),
                    CardRow::new("Two fingers", "pan and zoom"),
                ],
            ),
            Self::OfEditor => {
                let keys = context.keys_at(ScreenKind::Editing).help().into_iter();
                (
                    "The left button draws, the right one pans, and the wheel zooms",
                    keys.map(|(keys, does)| CardRow::new(keys, does)).collect(),
                )
            }
        };
        Some(Card {
            heading: Some("Controls".into()),
            subtitle: subtitle.into(),
            rows,
            prompt: context
                .keys_at(self.place())
                .prompt(&[(Intent::Back, "goes back")]),
            ..Card::default()
        })
    }

    fn buttons(&self, _: &ScreenContext) -> Vec<(Intent, &'static str)> {
        vec![(Intent::Back, "Back")]
    }
}
