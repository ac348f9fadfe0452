//! Where a level comes from: a file, or the program itself.

use std::io;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::board::TileGame;
use super::file::{self, ReadError};
use super::limits;
use super::text::{self, first_word, printable_path};

pub(super) static MAPS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/$ASSET_ROOT/maps");

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    File(PathBuf),
    /// A path under `maps/`.
    BuiltIn(PathBuf),
}

impl Source {
    pub fn first_built_in() -> Self {
        Self::BuiltIn("01.cub".into())
    }

    pub fn path(&self) -> &Path {
        let (Self::File(path) | Self::BuiltIn(path)) = self;
        path
    }

    /// The file's name without its folders.
    pub fn name(&self) -> String {
        let name = self.path().file_name().unwrap_or_default();
        printable_path(Path::new(name))
    }

    /// The built-in levels of a game, each with its title. `None` is the campaign.
    pub fn built_in(game: Option<TileGame>) -> Vec<(String, Self)> {
        match game {
            Some(game) => Self::built_in_under(game.name()),
            None => Self::titled(&MAPS),
        }
    }

    /// The built-in maps for a deathmatch, each with its title.
    pub fn arenas() -> Vec<(String, Self)> {
        Self::built_in_under("arenas")
    }

    fn built_in_under(folder: &str) -> Vec<(String, Self)> {
        MAPS.get_dir(folder).map(Self::titled).unwrap_or_default()
    }

    /// A map's title is its number, and then its `TITLE` or the rest of its file's name. A map with
    /// neither is left out.
    fn titled(folder: &Dir<'_>) -> Vec<(String, Self)> {
        let entry = |file: &include_dir::File<'_>| {
            let stem = file.path().file_stem()?.to_str()?;
            let (number, words) = stem.split_once('-').unwrap_or((stem, ""));
            let title =
                title_of(file.contents_utf8()?).map_or(words.replace('-', " "), String::from);
            if title.is_empty() {
                return None;
            }
            Some((
                format!("{number} {title}"),
                Self::BuiltIn(file.path().to_owned()),
            ))
        };
        folder.files().filter_map(entry).collect()
    }

    /// Finds a built-in level by its path under `maps/`, with or without the extension.
    pub fn built_in_named(name: &str) -> Option<Self> {
        let paths = ["", ".cub", ".ber"].map(|extension| format!("{name}{extension}"));
        let file = paths.iter().find_map(|path| MAPS.get_file(path))?;
        Some(Self::BuiltIn(file.path().to_owned()))
    }

    pub fn bytes(&self) -> Result<Vec<u8>, ReadError> {
        self.bytes_from(&file::Files::default())
    }

    pub fn bytes_from(&self, files: &file::Files) -> Result<Vec<u8>, ReadError> {
        match self {
            Self::File(path) => files.read(path, limits::TEXT_FILE_BYTES),
            Self::BuiltIn(path) => match MAPS.get_file(path) {
                Some(file) => Ok(file.contents().into()),
                None => Err(io::Error::from(io::ErrorKind::NotFound).into()),
            },
        }
    }

    /// Every entry in this source's folder, including the source itself, in no particular order.
    pub(super) fn siblings(&self, files: &file::Files) -> Vec<Self> {
        let folder = self.path().parent().unwrap_or(Path::new(""));
        match self {
            Self::BuiltIn(_) => {
                let files = MAPS.get_dir(folder).unwrap_or(&MAPS).files();
                files
                    .map(|file| Self::BuiltIn(file.path().to_owned()))
                    .collect()
            }
            Self::File(_) => {
                let names = files.names_in(&Path::new(".").join(folder)).into_iter();
                names.map(|name| Self::File(folder.join(name))).collect()
            }
        }
    }
}

/// Reads a map's `TITLE` without parsing the map.
pub fn title_of(map: &str) -> Option<&str> {
    value_of(map, "TITLE")
}

/// Reads the value of a key without parsing the map.
pub(super) fn value_of<'a>(map: &'a str, key: &str) -> Option<&'a str> {
    let entry = |line| Some(first_word(line)).filter(|&(word, _)| word == key);
    let (_, value) = text::lines(map).find_map(|line| entry(line.text.trim_start()))?;
    Some(value)
}
