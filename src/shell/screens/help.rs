//! The card that lists all the editor's keys.

use crate::input::{Control, Press};
use crate::shell::screen::{Effect, Interaction, Screen, Surroundings};
use crate::shell::shortcuts::{Intent, Place};
use crate::view::Card;

pub(super) struct HelpCard;

impl Screen for HelpCard {
    fn place(&self) -> Place {
        Place::HelpCard
    }

    /// Its button may have been clicked by someone with no keyboard.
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
        let back = around.keys_at(self.place()).label(Intent::Back);
        Some(Card {
            heading: Some("Keys".into()),
            subtitle: "The left button draws, the right one pans, and the wheel zooms".into(),
            rows: around.keys_at(Place::Editing).help(),
            prompt: format!("{back} or a click goes back"),
            ..Card::default()
        })
    }
}
