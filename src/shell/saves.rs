//! The slots that games are saved in, and what the menus know of each.

use std::sync::Arc;

use image::RgbaImage;

use crate::Game;
use crate::view::Illustration;

/// In pixels.
pub(crate) const PICTURE_SIZE: [u32; 2] = Illustration::SIZE.to_array();

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SaveSlot {
    pub file: &'static str,
    pub name: &'static str,
}

const fn slot(file: &'static str, name: &'static str) -> SaveSlot {
    SaveSlot { file, name }
}

impl SaveSlot {
    pub const QUICK: Self = slot("quick-save.toml", "Quick save");
    /// Several, so that a look at another level does not cost a player's place in the campaign.
    const AUTOMATIC: [Self; 3] = [
        slot("autosave-1.toml", "Autosave"),
        slot("autosave-2.toml", "Autosave"),
        slot("autosave-3.toml", "Autosave"),
    ];
    pub const NUMBERED: [Self; 5] = [
        slot("save-1.toml", "Slot 1"),
        slot("save-2.toml", "Slot 2"),
        slot("save-3.toml", "Slot 3"),
        slot("save-4.toml", "Slot 4"),
        slot("save-5.toml", "Slot 5"),
    ];

    pub fn all() -> impl Iterator<Item = Self> {
        let others = Self::AUTOMATIC.into_iter().chain(Self::NUMBERED);
        others.chain([Self::QUICK])
    }

    pub fn is_automatic(self) -> bool {
        Self::AUTOMATIC.contains(&self)
    }
}

/// What tells one save from another, without playing it.
#[derive(Clone, Debug)]
pub(crate) struct SaveLabel {
    pub title: String,
    /// The map's hash.
    pub map: u64,
    pub ticks: u64,
    /// Such as the difficulty and the health.
    pub details: String,
    pub picture: Option<Arc<RgbaImage>>,
}

/// A slot that is filled.
#[derive(Clone, Debug)]
pub(crate) struct ListedSave {
    pub slot: SaveSlot,
    /// The first release wrote none.
    pub label: Option<SaveLabel>,
}

/// The one that was last made or loaded comes first.
#[derive(Clone, Debug, Default)]
pub(crate) struct SaveList(pub Vec<ListedSave>);

impl SaveList {
    pub fn get(&self, slot: SaveSlot) -> Option<&ListedSave> {
        self.0.iter().find(|save| save.slot == slot)
    }

    /// The latest first.
    pub fn of_level<'a>(
        &'a self,
        game: &Game,
    ) -> impl Iterator<Item = (SaveSlot, &'a SaveLabel)> + use<'a> {
        let map = game.level.hash();
        let labelled = self
            .0
            .iter()
            .filter_map(|save| Some((save.slot, save.label.as_ref()?)));
        labelled.filter(move |(_, label)| label.map == map)
    }

    /// The level's own, or else one that is empty, or else the oldest.
    pub fn slot_for_autosave(&self, game: &Game) -> SaveSlot {
        let mut own = self.of_level(game).map(|(slot, _)| slot);
        let age = |slot: &SaveSlot| {
            let place = self.0.iter().position(|save| save.slot == *slot);
            place.unwrap_or(usize::MAX)
        };
        let oldest = SaveSlot::AUTOMATIC.into_iter().rev().max_by_key(age);
        own.find(|slot| slot.is_automatic())
            .or(oldest)
            .unwrap_or(SaveSlot::AUTOMATIC[0])
    }
}
