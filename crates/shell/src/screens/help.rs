//! The card that lists all the controls of a level, or of the editor.

use cub3d_format::Level;
use cub3d_input::{Control, Device, Press};
use cub3d_ui::{Card, CardRow};

use super::controls;
use crate::screen::{Effect, Interaction, Screen, Surroundings};
use crate::shortcuts::{Intent, Place};

pub(super) enum HelpCard {
    OfLevel(Box<Level>),
    OfEditor,
}

impl Screen for HelpCard {
    fn place(&self) -> Place {
        Place::HelpCard
    }

    /// A click closes the card, since the user may have opened it by a click and have no keyboard.
    fn interact(&mut self, interaction: Interaction, _: &Surroundings) -> Vec<Effect> {
        match interaction {
            Interaction::Press(Press {
                control: Control::Mouse(_),
                ..
            }) => vec![Effect::Close],
            _ => Vec::new(),
        }
    }

    fn card(&self, around: &Surroundings) -> Option<Card> {
        let (subtitle, rows) = match self {
            Self::OfLevel(level) => ("", controls::all(&around.keys_at(Place::Playing), level)),
            Self::OfEditor if around.device == Device::Touch => (
                "",
                vec![
                    CardRow::new("One finger", "draws, or scrolls a list"),
                    CardRow::new("Two fingers", "pan and zoom"),
                ],
            ),
            Self::OfEditor => {
                let keys = around.keys_at(Place::Editing).help().into_iter();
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
            prompt: around
                .keys_at(self.place())
                .prompt(&[(Intent::Back, "goes back")]),
            ..Card::default()
        })
    }

    fn buttons(&self, _: &Surroundings) -> Vec<(Intent, &'static str)> {
        vec![(Intent::Back, "Back")]
    }
}
