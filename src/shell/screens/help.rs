//! The card that lists all the editor's keys.

use crate::shell::screen::{Screen, Surroundings};
use crate::shell::shortcuts::{Intent, Place};
use crate::view::Card;

pub(super) struct HelpCard;

impl Screen for HelpCard {
    fn place(&self) -> Place {
        Place::HelpCard
    }

    fn card(&self, around: &Surroundings) -> Option<Card> {
        let back = around.keys_at(self.place()).label(Intent::Back);
        Some(Card {
            heading: Some("Keys".into()),
            subtitle: "The left button draws, the right one pans, and the wheel zooms".into(),
            rows: around.keys_at(Place::Editing).help(),
            prompt: format!("{back} goes back"),
            chosen: None,
        })
    }
}
