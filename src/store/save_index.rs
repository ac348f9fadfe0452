//! `saves.toml`: the order of the saves, and the title and picture of each, so that a menu need not
//! read or play them. A save loads without it.

use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use image::{ImageFormat, ImageReader, Limits, RgbaImage};
use serde::{Deserialize, Serialize};

use super::save::SaveFile;
use super::toml_file::TomlFile;
use crate::format::limits::MIB;
use crate::format::printable;
use crate::shell::saves::{ListedSave, PICTURE_SIZE, SaveLabel, SaveList, SaveSlot};
use crate::{Error, output};

const NAME: &str = "saves.toml";
const VERSION: u32 = 1;
const MOST_BYTES: u64 = 4 * MIB;
/// In characters.
const LONGEST_TEXT: usize = 60;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct StoredIndex {
    version: u32,
    /// The latest first.
    save: Vec<StoredLabel>,
}

#[derive(Serialize, Deserialize)]
struct StoredLabel {
    file: String,
    title: String,
    map: String,
    ticks: u64,
    details: String,
    /// A PNG, in base64.
    picture: Option<String>,
}

impl StoredLabel {
    fn new(slot: SaveSlot, label: &SaveLabel) -> Self {
        Self {
            file: slot.file.into(),
            title: label.title.clone(),
            map: format!("{:016x}", label.map),
            ticks: label.ticks,
            details: label.details.clone(),
            picture: label.picture.as_deref().and_then(encode),
        }
    }

    fn label(&self) -> Option<SaveLabel> {
        let shown = |text: &str| printable(text).chars().take(LONGEST_TEXT).collect();
        Some(SaveLabel {
            title: shown(&self.title),
            map: u64::from_str_radix(&self.map, 16).ok()?,
            ticks: self.ticks,
            details: shown(&self.details),
            picture: self.picture.as_deref().and_then(decode).map(Arc::new),
        })
    }
}

fn encode(picture: &RgbaImage) -> Option<String> {
    let mut png = Vec::new();
    output::encode_png(&mut png, picture).ok()?;
    Some(STANDARD.encode(png))
}

fn decode(text: &str) -> Option<RgbaImage> {
    let png = Cursor::new(STANDARD.decode(text).ok()?);
    let mut reader = ImageReader::with_format(png, ImageFormat::Png);
    let mut limits = Limits::default();
    [limits.max_image_width, limits.max_image_height] = PICTURE_SIZE.map(Some);
    reader.limits(limits);
    Some(reader.decode().ok()?.into_rgba8())
}

pub(crate) struct SaveIndex {
    folder: Option<PathBuf>,
    file: TomlFile,
}

impl SaveIndex {
    pub fn new(folder: Option<&Path>) -> Self {
        Self {
            folder: folder.map(PathBuf::from),
            file: TomlFile::new(folder, NAME, VERSION, MOST_BYTES),
        }
    }

    pub fn file_of(&self, slot: SaveSlot) -> SaveFile {
        SaveFile::new(self.folder.as_deref(), slot)
    }

    /// If the index is damaged, saves are listed without their labels. The next change reports it.
    pub fn list(&self) -> SaveList {
        let index = self.read().unwrap_or_default();
        let place = |slot: SaveSlot| index.save.iter().position(|save| save.file == slot.file);
        let mut filled: Vec<SaveSlot> = SaveSlot::all().collect();
        filled.retain(|&slot| self.file_of(slot).is_filled());
        filled.sort_by_key(|&slot| place(slot).unwrap_or(usize::MAX));
        let listed = |slot| ListedSave {
            slot,
            label: place(slot).and_then(|place| index.save[place].label()),
        };
        SaveList(filled.into_iter().map(listed).collect())
    }

    /// For a slot that has just been saved in or loaded.
    pub fn put_first(&self, slot: SaveSlot, label: &SaveLabel) -> Result<(), Error> {
        let mut index = self.read()?;
        index.version = VERSION;
        index.save.retain(|save| save.file != slot.file);
        index.save.insert(0, StoredLabel::new(slot, label));
        let text = toml::to_string(&index);
        let text = text.map_err(|error| Error::cannot_write(Path::new(NAME), error))?;
        self.file.replace(&text)
    }

    fn read(&self) -> Result<StoredIndex, Error> {
        Ok(self.file.read()?.unwrap_or_default())
    }
}

#[test]
fn the_version_1_sample_lists_its_saves_and_each_loads_as_it_was() {
    let index = SaveIndex::new(Some(&crate::testing::samples().join("saves-1")));
    let loaded = index
        .list()
        .0
        .into_iter()
        .map(|ListedSave { slot, label }| {
            let label = label.unwrap();
            let restored = index.file_of(slot).load().unwrap();
            assert_eq!(restored.warning, None);
            assert_eq!(label.picture.unwrap().dimensions(), PICTURE_SIZE.into());
            (label.title, restored.game.state_hash())
        });
    let expected = [
        ("The Crown".to_owned(), 0xaaa3_a4f4_5ed9_9fe5),
        ("The Warden".to_owned(), 0x21d1_3954_b640_2c48),
    ];
    assert_eq!(loaded.collect::<Vec<_>>(), expected);
}
