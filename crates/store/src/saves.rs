//! The slots that games are saved in, and what the menus know of each.

use std::sync::{Arc, Mutex, PoisonError};

use cub3d_engine::view::THUMBNAIL_SIZE;
use cub3d_format::{IS_IN_PAGE, Level};
use cub3d_game::{Game, Script};
use image::RgbaImage;

/// In pixels.
pub(crate) const PICTURE_SIZE: [u32; 2] = THUMBNAIL_SIZE.to_array();

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SaveSlot {
    /// The number of autosaves is not fixed. Both these and the numbered slots count from 1.
    Automatic(u32),
    Numbered(u32),
    Quick,
}

impl SaveSlot {
    pub fn numbered() -> impl Iterator<Item = Self> {
        (1..=5).map(Self::Numbered)
    }

    pub fn name(self) -> String {
        match self {
            Self::Automatic(_) => "Autosave".into(),
            Self::Numbered(number) => format!("Slot {number}"),
            Self::Quick => "Quick save".into(),
        }
    }

    pub fn is_automatic(self) -> bool {
        matches!(self, Self::Automatic(_))
    }
}

/// Identifies the contents of a slot's file, to detect that another window has overwritten it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp(pub u64);

/// The autosave that a run may replace: one that the run wrote or was loaded from, or that the
/// player agreed to overwrite. Clones share one value, which the saver thread keeps up to date.
#[derive(Clone, Debug, Default)]
pub struct Claim(Arc<Mutex<Option<Stamp>>>);

impl Claim {
    pub fn get(&self) -> Option<Stamp> {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn set(&self, stamp: Stamp) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(stamp);
    }
}

/// A summary of a save that can be read without replaying it.
#[derive(Clone, Debug)]
pub struct SaveLabel {
    pub title: String,
    /// The map's hash.
    pub map: u64,
    /// The map's path, or the name of a built-in level.
    pub home: String,
    pub ticks: u64,
    /// Whether the save holds more than a fresh start.
    pub is_progress: bool,
    /// Extra text, such as the difficulty and the health.
    pub details: String,
    pub picture: Option<Arc<RgbaImage>>,
}

/// A slot that is filled.
#[derive(Clone, Debug)]
pub struct ListedSave {
    pub slot: SaveSlot,
    pub stamp: Stamp,
    /// `None` if the save cannot be read.
    pub label: Option<SaveLabel>,
}

/// All saves, with the most recently written or loaded first.
#[derive(Clone, Debug, Default)]
pub struct SaveList(pub Vec<ListedSave>);

impl SaveList {
    pub fn get(&self, slot: SaveSlot) -> Option<&ListedSave> {
        self.0.iter().find(|save| save.slot == slot)
    }

    /// The saves of a level, latest first.
    pub fn of_level<'a>(
        &'a self,
        level: &Level,
    ) -> impl Iterator<Item = (SaveSlot, &'a SaveLabel)> + use<'a> {
        let map = level.hash();
        // In the page, two projects may have the same map text and different images, so the path
        // must match too. On disk, a map may just have moved.
        let home = IS_IN_PAGE.then(|| level.source.home(map));
        let labelled = self
            .0
            .iter()
            .filter_map(|save| Some((save.slot, save.label.as_ref()?)));
        labelled.filter(move |(_, label)| {
            label.map == map && home.as_ref().is_none_or(|home| *home == label.home)
        })
    }

    /// The level's latest autosave that holds progress.
    pub fn unfinished(&self, level: &Level) -> Option<&ListedSave> {
        let mut own = self.of_level(level);
        let (slot, _) = own.find(|(slot, label)| slot.is_automatic() && label.is_progress)?;
        self.get(slot)
    }
}

/// A game, and the commands that led to it.
pub struct SavedGame {
    pub game: Game,
    pub history: Script,
}

pub enum SaveTarget {
    Quick,
    /// A slot, with the stamp of the save in it that the player has agreed to replace.
    Numbered(SaveSlot, Option<Stamp>),
    Automatic(Claim),
}
