//! `saves.toml`: the order of the saves, and the title and picture of each, so that a menu need not
//! read or play them.
//!
//! It is only a cache. Each entry has the stamp of the save that it describes, and any other save
//! is read instead. Version 1 has no stamps.

use std::cmp::Reverse;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use cub3d_format::limits::MIB;
use cub3d_format::storage::storage;
use cub3d_format::{Error, output, printable};
use image::{ImageFormat, ImageReader, Limits, RgbaImage};
use serde::{Deserialize, Serialize};

use super::save::{SaveFile, SaveSummary};
use super::toml_file::TomlFile;
use crate::saves::{ListedSave, PICTURE_SIZE, SaveLabel, SaveSlot, Stamp};

const NAME: &str = "saves.toml";
const VERSION: u32 = 2;
const MAX_BYTES: u64 = 16 * MIB;
/// The longest title or details shown, in characters.
const LONGEST_TEXT: usize = 60;
/// Older autosaves lose their pictures. Each takes about 45 kB, and a browser has little storage.
const MAX_AUTOSAVE_PICTURES: usize = 12;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct StoredIndex {
    version: u32,
    /// The latest first.
    save: Vec<StoredLabel>,
}

#[derive(Clone, Serialize, Deserialize)]
struct StoredLabel {
    file: String,
    stamp: Option<String>,
    #[serde(flatten)]
    summary: SaveSummary,
    details: String,
    /// A PNG, in base64.
    picture: Option<String>,
}

/// A slot that is filled.
#[derive(Clone)]
pub(super) struct IndexEntry {
    pub slot: SaveSlot,
    pub stamp: Stamp,
    /// `None` if the save cannot be read.
    pub summary: Option<SaveSummary>,
    pub details: String,
    pub picture: Option<String>,
}

impl IndexEntry {
    pub fn listed(&self) -> ListedSave {
        let shown = |text: &str| printable(text).chars().take(LONGEST_TEXT).collect();
        let label = |summary: &SaveSummary| SaveLabel {
            title: shown(&summary.title),
            map: u64::from_str_radix(&summary.map, 16).unwrap_or(0),
            home: summary.home.clone(),
            ticks: summary.ticks,
            is_progress: summary.is_progress(),
            details: shown(&self.details),
            picture: self.picture.as_deref().and_then(decode).map(Arc::new),
        };
        ListedSave {
            slot: self.slot,
            stamp: self.stamp,
            label: self.summary.as_ref().map(label),
        }
    }

    pub fn set_picture(&mut self, picture: &RgbaImage) {
        let mut png = Vec::new();
        let encoded = output::encode_png(&mut png, picture);
        self.picture = encoded.is_ok().then(|| STANDARD.encode(png));
    }
}

fn decode(text: &str) -> Option<RgbaImage> {
    let png = Cursor::new(STANDARD.decode(text).ok()?);
    let mut reader = ImageReader::with_format(png, ImageFormat::Png);
    let mut limits = Limits::default();
    [limits.max_image_width, limits.max_image_height] = PICTURE_SIZE.map(Some);
    reader.limits(limits);
    Some(reader.decode().ok()?.into_rgba8())
}

fn written(Stamp(stamp): Stamp) -> Option<String> {
    Some(format!("{stamp:016x}"))
}

#[derive(Clone)]
pub(super) struct SaveIndex {
    pub folder: Option<PathBuf>,
    file: TomlFile,
}

impl SaveIndex {
    pub fn new(folder: Option<&Path>) -> Self {
        Self {
            folder: folder.map(PathBuf::from),
            file: TomlFile::new(folder, NAME, VERSION, MAX_BYTES),
        }
    }

    pub fn file_of(&self, slot: SaveSlot) -> SaveFile {
        SaveFile::new(self.folder.as_deref(), slot)
    }

    /// The filled slots, latest first. A damaged index is ignored, and the next change reports it.
    pub fn entries(&self) -> Vec<IndexEntry> {
        let index: StoredIndex = self.file.read().ok().flatten().unwrap_or_default();
        let slots = self.folder.iter().flat_map(|it| SaveFile::filled_slots(it));
        let mut entries = Vec::from_iter(slots.map(|slot| self.entry(slot, &index)));
        entries.sort_by_key(|&(place, ref entry)| {
            (place, Reverse(self.file_of(entry.slot).modified()))
        });
        entries.into_iter().map(|(_, entry)| entry).collect()
    }

    /// A slot's entry and its sort position. Position 0 is for a save that was written after the
    /// index.
    fn entry(&self, slot: SaveSlot, index: &StoredIndex) -> (usize, IndexEntry) {
        let file = self.file_of(slot);
        let stamp = file.stamp();
        let name = file.name();
        let stored = (1..).zip(&index.save).find(|(_, label)| label.file == name);
        let summary = match stored {
            Some((_, label)) if label.stamp == written(stamp) => Some(label.summary.clone()),
            _ => file.summary().ok(),
        };
        let is_of_this_save = |(_, label): &(usize, &StoredLabel)| match (&label.stamp, &summary) {
            (None, Some(it)) => it.map == label.summary.map && it.ticks == label.summary.ticks,
            _ => label.stamp == written(stamp),
        };
        let valid = stored.filter(is_of_this_save);
        let is_newer = stored.is_some()
            || file.modified() >= self.file.path().and_then(|path| storage().modified(path));
        let place = match valid {
            Some((place, _)) => place,
            None if is_newer && summary.is_some() => 0,
            None => usize::MAX,
        };
        let entry = IndexEntry {
            slot,
            stamp,
            summary,
            details: valid.map_or(String::new(), |(_, it)| it.details.clone()),
            picture: valid.and_then(|(_, label)| label.picture.clone()),
        };
        (place, entry)
    }

    pub fn write(&self, entries: &[IndexEntry]) -> Result<(), Error> {
        let mut autosaves = 0;
        let label = |entry: &IndexEntry| {
            autosaves += usize::from(entry.slot.is_automatic());
            let has_room = !entry.slot.is_automatic() || autosaves <= MAX_AUTOSAVE_PICTURES;
            Some(StoredLabel {
                file: self.file_of(entry.slot).name(),
                stamp: written(entry.stamp),
                summary: entry.summary.clone()?,
                details: entry.details.clone(),
                picture: entry.picture.clone().filter(|_| has_room),
            })
        };
        let index = StoredIndex {
            version: VERSION,
            save: entries.iter().filter_map(label).collect(),
        };
        let text = toml::to_string(&index);
        let text = text.map_err(|error| Error::cannot_write(Path::new(NAME), error))?;
        self.file.replace(&text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_sample_lists_its_saves_and_each_loads_as_it_was() {
        let samples: [(&str, &[(&str, u64)]); 3] = [
            ("saves-2", &[("The Gate", 0xf4fb_e4e3_96b6_d014)]),
            (
                "saves-1",
                &[
                    ("The Crown", 0xaaa3_a4f4_5ed9_9fe5),
                    ("The Warden", 0x21d1_3954_b640_2c48),
                ],
            ),
            (
                "db25075/stored",
                &[
                    ("The Ramparts", 0x7b28_45fe_af92_c98a),
                    ("The Ramparts", 0x262d_019e_4521_2de0),
                ],
            ),
        ];
        for (folder, expected) in samples {
            let index = SaveIndex::new(Some(&cub3d_format::testing::samples().join(folder)));
            let entries = index.entries();
            assert_eq!(entries.len(), expected.len());
            for (entry, &(title, hash)) in entries.iter().zip(expected) {
                let label = entry.listed().label.unwrap();
                let restored = index.file_of(entry.slot).load().unwrap();
                assert_eq!((restored.game.state_hash(), restored.warning), (hash, None));
                let is_carried = entry.summary.as_ref().unwrap().is_carried;
                assert_eq!(is_carried, restored.game.setup.carried.is_some());
                assert_eq!(label.title, title);
                assert_eq!(label.picture.unwrap().dimensions(), PICTURE_SIZE.into());
            }
        }
    }
}
