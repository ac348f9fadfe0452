//! Where a level comes from, and which one follows it.

use std::fs;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::board::TileGame;
use super::file::{self, ReadError};
use super::{Level, Loader, Report, identity, limits, printable, text};

pub(super) static MAPS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/maps");

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Source {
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
        printable(
            &self
                .path()
                .file_name()
                .unwrap_or_default()
                .to_string_lossy(),
        )
    }

    /// The built-in levels of a game, each with its title. `None` is the episode, whose maps open with theirs.
    pub fn built_in(game: Option<TileGame>) -> Vec<(String, Self)> {
        let files = game
            .and_then(|game| MAPS.get_dir(game.name()))
            .unwrap_or(&MAPS)
            .files();
        let entry = |file: &include_dir::File<'_>| {
            let stem = file.path().file_stem()?.to_str()?.replace('-', " ");
            let title = if game.is_some() {
                ""
            } else {
                file.contents_utf8()?
                    .strip_prefix("# ")?
                    .split('.')
                    .next()?
            };
            Some((
                format!("{stem} {title}"),
                Self::BuiltIn(file.path().to_owned()),
            ))
        };
        files.filter_map(entry).collect()
    }

    pub fn bytes(&self) -> Result<Vec<u8>, ReadError> {
        match self {
            Self::File(path) => file::read(path, limits::TEXT_FILE_BYTES),
            Self::BuiltIn(path) => Ok(MAPS
                .get_file(path)
                .ok_or(std::io::Error::from(std::io::ErrorKind::NotFound))?
                .contents()
                .into()),
        }
    }

    pub fn load(&self, loader: &mut Loader) -> Result<Level, Report> {
        let level = match self {
            Self::File(path) => loader.load(path),
            Self::BuiltIn(path) => loader.parse(&self.bytes().unwrap_or_default(), path),
        };
        level.map(|level| Level {
            source: self.clone(),
            ..level
        })
    }

    /// Loads `text` in the place of what the map holds now.
    pub fn load_text(&self, text: &str, loader: &mut Loader) -> Result<Level, Report> {
        let level = loader.parse(text.as_bytes(), self.path())?;
        Ok(Level {
            source: self.clone(),
            ..level
        })
    }

    /// The text that a run was recorded on, if the map is a built-in level that has been replaced since.
    pub fn replaced_text(&self, recorded: u64) -> Option<&'static str> {
        let old = identity::released(self.path(), recorded)?;
        let bytes = self.bytes().unwrap_or_default();
        let is_same = text::decode(&bytes).is_ok_and(|text| identity::hash(&text) == recorded);
        (!is_same).then_some(old)
    }

    /// The files of the same kind that come after it in its folder.
    fn later(&self) -> Vec<Self> {
        let (own, folder) = (self.path(), self.path().parent().unwrap_or(Path::new("")));
        let (mut paths, wrap): (Vec<PathBuf>, fn(PathBuf) -> Self) = match self {
            Self::BuiltIn(_) => (
                MAPS.get_dir(folder)
                    .unwrap_or(&MAPS)
                    .files()
                    .map(|file| file.path().to_owned())
                    .collect(),
                Self::BuiltIn,
            ),
            Self::File(_) => {
                let entries = fs::read_dir(Path::new(".").join(folder))
                    .into_iter()
                    .flatten()
                    .flatten();
                (
                    entries
                        .map(|entry| folder.join(entry.file_name()))
                        .collect(),
                    Self::File,
                )
            }
        };
        paths.retain(|path| path.extension() == own.extension() && order(path) > order(own));
        paths.sort_by_cached_key(|path| order(path));
        paths.into_iter().map(wrap).collect()
    }
}

/// The next map in the level's folder that loads as the same game, and can be won.
pub(crate) fn next_level(level: &Level, loader: &mut Loader) -> Option<Level> {
    level
        .source
        .later()
        .into_iter()
        .filter_map(|source| source.load(loader).ok())
        .find(|next| next.tile_game() == level.tile_game() && next.has_goal())
}

/// The file's name with its numbers padded, so that `map9` comes before `map10`.
fn order(path: &Path) -> Vec<u8> {
    let name = path.file_stem().unwrap_or_default().as_encoded_bytes();
    let pad = |part: &[u8]| {
        [
            &vec![
                b'0';
                if part[0].is_ascii_digit() {
                    20usize.saturating_sub(part.len())
                } else {
                    0
                }
            ],
            part,
        ]
        .concat()
    };
    name.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit())
        .flat_map(pad)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rules;
    use crate::features::Features;

    #[test]
    fn the_next_level_is_the_next_by_number_that_loads_as_the_same_game() {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in [
            ("m2", "xPxCxE"),
            ("m3", "broken"),
            ("m4", "11111\n1PCE1\n11111"),
            ("m9", "xPxCxE"),
            ("m10", "xPxCxE"),
        ] {
            fs::write(folder.path().join(format!("{name}.ber")), text).unwrap();
        }
        let mut loader = Loader::new(Rules::Normal, Features::ALL);
        let first = loader.load(&folder.path().join("m2.ber")).ok();
        let names: Vec<String> =
            std::iter::successors(first, |level| next_level(level, &mut loader))
                .map(|level| level.name())
                .collect();
        assert_eq!(names, ["m2.ber", "m9.ber", "m10.ber"]);
    }
}
