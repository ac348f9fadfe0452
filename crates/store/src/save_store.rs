//! All the saves of one user. Each change is made under a lock, on the files' current contents, so
//! two windows do not overwrite each other's saves.

use std::fs::{self, File, TryLockError};
use std::path::Path;
use std::thread;
use std::time::Duration;

use cub3d_format::Error;
use cub3d_game::{Game, GameKind, State};
use image::RgbaImage;

use super::autosaves::{self, SaveReason};
use super::save::{Restored, SaveSummary};
use super::save_index::{IndexEntry, SaveIndex};
use crate::saves::{SaveList, SaveSlot, SaveTarget, SavedGame, Stamp};

/// After ten seconds a save goes ahead without the lock, which a suspended window may hold for
/// ever.
const LOCK_TRIES: u32 = 1000;
const LOCK_PAUSE: Duration = Duration::from_millis(10);

#[derive(Clone)]
pub struct SaveStore(SaveIndex);

impl SaveStore {
    pub fn new(folder: Option<&Path>) -> Self {
        Self(SaveIndex::new(folder))
    }

    pub fn list(&self) -> SaveList {
        SaveList(self.0.entries().iter().map(IndexEntry::listed).collect())
    }

    /// `None` where there are no locks, as in a web page.
    fn lock(&self) -> Option<File> {
        let folder = self.0.folder.as_ref()?;
        fs::create_dir_all(folder).ok()?;
        let file = File::create(folder.join("saves.lock")).ok()?;
        for _ in 0..LOCK_TRIES {
            match file.try_lock() {
                Err(TryLockError::WouldBlock) => thread::sleep(LOCK_PAUSE),
                locked => return locked.ok().map(|()| file),
            }
        }
        None
    }

    /// Returns the stamp of the save, unless it was not worth making.
    pub fn save(
        &self,
        target: &SaveTarget,
        reason: SaveReason,
        SavedGame { game, history }: &SavedGame,
    ) -> Result<Option<Stamp>, Error> {
        let _lock = self.lock();
        let mut entries = self.0.entries();
        let summary = SaveSummary::of(game, history);
        let slots = match *target {
            SaveTarget::Quick => vec![SaveSlot::Quick],
            SaveTarget::Numbered(slot, seen) => {
                if entries
                    .iter()
                    .any(|it| it.slot == slot && Some(it.stamp) != seen)
                {
                    let name = slot.name();
                    let message = format!("not saved: another window has just used {name}");
                    return Err(Error::Input(message));
                }
                vec![slot]
            }
            SaveTarget::Automatic(ref claim) => {
                autosaves::slots_for(&summary, claim.get(), reason, &entries)
            }
        };
        let Some((&slot, spent)) = slots.split_first() else {
            return Ok(None);
        };
        let file = self.0.file_of(slot);
        file.save(game, history)?;
        let stamp = file.stamp();
        if let SaveTarget::Automatic(claim) = target {
            claim.set(stamp);
        }
        spent.iter().for_each(|&slot| self.0.file_of(slot).remove());
        entries.retain(|entry| !slots.contains(&entry.slot));
        let entry = IndexEntry {
            slot,
            stamp,
            summary: Some(summary),
            details: details(game),
            picture: None,
        };
        entries.insert(0, entry);
        self.0.write(&entries).map(|()| Some(stamp))
    }

    fn change_index(&self, change: impl FnOnce(&mut Vec<IndexEntry>)) -> Result<(), Error> {
        let _lock = self.lock();
        let mut entries = self.0.entries();
        change(&mut entries);
        self.0.write(&entries)
    }

    pub fn add_picture(&self, stamp: Stamp, picture: &RgbaImage) -> Result<(), Error> {
        self.change_index(|entries| {
            let own = entries.iter_mut().filter(|entry| entry.stamp == stamp);
            own.for_each(|entry| entry.set_picture(picture));
        })
    }

    /// Moves a slot that has just been loaded to the top of the list.
    pub fn put_first(&self, slot: SaveSlot) -> Result<(), Error> {
        self.change_index(|entries| entries.sort_by_key(|entry| entry.slot != slot))
    }

    /// Removes the autosave of a run that has been won.
    pub fn retire(&self, stamp: Stamp, won: &Game) -> Result<(), Error> {
        let map = format!("{:016x}", won.level.hash());
        self.change_index(|entries| {
            let is_spent = |entry: &mut IndexEntry| {
                let is_of_level = entry.summary.as_ref().is_some_and(|it| it.map == map);
                entry.slot.is_automatic() && entry.stamp == stamp && is_of_level
            };
            for entry in entries.extract_if(.., is_spent) {
                self.0.file_of(entry.slot).remove();
            }
        })
    }

    /// Removes the saves of every map under a folder.
    pub fn remove_under(&self, folder: &Path) -> Result<(), Error> {
        self.change_index(|entries| {
            let is_under = |entry: &mut IndexEntry| {
                let summary = entry.summary.as_ref();
                summary.is_some_and(|it| Path::new(&it.home).starts_with(folder))
            };
            for entry in entries.extract_if(.., is_under) {
                self.0.file_of(entry.slot).remove();
            }
        })
    }

    /// Replays the save from its start, which may take a while.
    pub fn load(&self, slot: SaveSlot) -> Result<(Restored, Stamp), Error> {
        let file = self.0.file_of(slot);
        let stamp = file.stamp();
        Ok((file.load()?, stamp))
    }
}

/// The details shown in a save's label.
fn details(game: &Game) -> String {
    match &game.state {
        State::Shooter(shooter) if shooter.is_dangerous() => {
            let health = shooter.player().loadout.health;
            format!("{health} health, on {}", game.setup.difficulty.name())
        }
        _ => GameKind::of(&game.level).name().into(),
    }
}
