//! Loads a file as a level: detects its format, and runs the checks common to all formats.

use crate::storage::storage;
use std::borrow::Cow;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use super::board::TileGame;
use super::file::{self, ReadError, extension, is_ber_name, is_map_name};
use super::finding::{Code, Note, Rules};
use super::image::{GivenImages, ImageCache};
use super::level::{Layout, Level};
use super::repair_version::RepairVersion;
use super::report::{Findings, Report};
use super::source::Source;
use super::{ber, cub, identity, limits, text};
use crate::Features;

/// Detects the extension of a nameless map from its text. `None` if it could be either format.
pub fn extension_for(text: &str) -> Option<&'static str> {
    let has_key = text.lines().any(|line| line.trim().contains([' ', '\t']));
    let has_only_collectibles = text.contains('C') && !text.contains(['N', 'S', 'W']) && !has_key;
    if text.contains([',', '/']) {
        // No `.ber` map has a colour or a path.
        Some("cub")
    } else {
        (text.contains('P') || has_only_collectibles).then_some("ber")
    }
}

/// Detects a `.ber` map by its file name, or else by its text.
fn is_ber(path: &Path, text: &str) -> bool {
    if is_map_name(path) {
        is_ber_name(path)
    } else {
        extension_for(text) == Some("ber")
    }
}

/// Loads maps one after another, and decodes the images that they share once.
pub struct Loader {
    rules: Rules,
    features: Features,
    game: Option<TileGame>,
    repair_version: RepairVersion,
    is_thorough: bool,
    images: ImageCache,
}

impl Loader {
    pub fn new(rules: Rules, features: Features) -> Self {
        Self {
            rules,
            features,
            game: None,
            repair_version: RepairVersion::LATEST,
            is_thorough: false,
            images: ImageCache::default(),
        }
    }

    /// The loader's file reader, for a caller that reads from the same zip.
    pub fn files(&self) -> &file::Files {
        self.images.files()
    }

    /// Reads `.ber` maps for this game, whatever they look like.
    pub fn playing(self, game: Option<TileGame>) -> Self {
        Self { game, ..self }
    }

    /// For callers that want findings: also looks for traps that only a jump over a gap leads into.
    /// That search would double a level's start-up time.
    pub fn thorough(self) -> Self {
        Self {
            is_thorough: true,
            ..self
        }
    }

    pub fn with_repair_version(self, repair_version: RepairVersion) -> Self {
        Self {
            repair_version,
            ..self
        }
    }

    /// If images are given, no image is read from a file.
    pub fn with_images(mut self, given: Option<GivenImages>) -> Self {
        self.images.given = given;
        self
    }

    /// For a zip, returns the first map in it that loads.
    pub fn load(&mut self, path: &Path) -> Result<Level, Report> {
        let maps = match self.files().maps_in_zip(path) {
            None => return self.load_file(path),
            Some(maps) => maps.map_err(|error| self.read_error_report(path, &error))?,
        };
        self.load_file(&maps[0]).or_else(|refusal| {
            let mut others = maps[1..].iter();
            others
                .find_map(|map| self.load_file(map).ok())
                .ok_or(refusal)
        })
    }

    fn load_file(&mut self, path: &Path) -> Result<Level, Report> {
        match self.files().read(path, limits::TEXT_FILE_BYTES) {
            Ok(bytes) => self.parse(&bytes, path),
            Err(error) => Err(self.read_error_report(path, &error)),
        }
    }

    /// Loads a nameless map, detecting the format from its text. Images are looked up in the
    /// working directory.
    pub fn load_stream(&mut self, stream: impl Read) -> Result<Level, Report> {
        let bytes = file::read_stream(stream, limits::TEXT_FILE_BYTES)
            .map_err(|error| self.read_error_report(Path::new("stdin.cub"), &error))?;
        let extension = extension_for(&text::decode(&bytes).unwrap_or_default());
        let path = Path::new("stdin").with_extension(extension.unwrap_or("cub"));
        self.parse(&bytes, &path)
    }

    fn read_error_report(&self, path: &Path, error: &ReadError) -> Report {
        let is_zip = file::is_zip_name(path) && storage().is_file(path);
        let (code, hint) = match error {
            ReadError::Unusable(_) if is_zip => (Code::Unreadable, "zip the map's folder again"),
            ReadError::TooLarge(_) if is_zip => (Code::TooLarge, "zip only maps and their images"),
            ReadError::Unusable(_) => (Code::Unreadable, "check the path of the map"),
            ReadError::TooLarge(_) => (Code::TooLarge, "make the map smaller"),
        };
        let mut findings = self.check_name(path);
        findings.add(code, || Note::new(format!("the file {error}"), hint));
        findings.into_report(path)
    }

    pub fn parse(&mut self, bytes: &[u8], path: &Path) -> Result<Level, Report> {
        let mut findings = self.check_name(path);
        let Some(text) = decode(bytes, &mut findings) else {
            return Err(findings.into_report(path));
        };
        let layout = self.read_layout(&text, bytes, path, &mut findings);
        let repair_version = if findings.has_repairs {
            self.repair_version
        } else {
            RepairVersion::LATEST
        };
        let report = findings.into_report(path);
        match layout {
            Some(layout) if report.is_valid() => Ok(Level {
                layout,
                source: Source::File(path.to_owned()),
                hash: identity::hash(&text),
                text: text.into(),
                rules: self.rules,
                features: self.features,
                repair_version,
                given_images: self.images.given.clone(),
                warnings: Arc::new(report),
                cache: Arc::default(),
            }),
            _ => Err(report),
        }
    }

    fn read_layout(
        &mut self,
        text: &str,
        bytes: &[u8],
        path: &Path,
        findings: &mut Findings,
    ) -> Option<Layout> {
        if !is_ber(path, text) {
            let maze = cub::parse(
                text,
                path,
                self.features,
                self.repair_version,
                &mut self.images,
                findings,
            )?;
            cub::check_bytes(text, bytes, findings);
            Some(Layout::Maze(Arc::new(maze)))
        } else if self.features.so_long {
            let board = ber::parse(text, bytes, self.game, self.repair_version, findings)?;
            Some(Layout::Board(Arc::new(board)))
        } else {
            findings.add(Code::GameOff, || {
                Note::new(
                    "the feature `so-long` is off, so `.ber` maps cannot be played",
                    Features::hint_to_turn_on("so-long"),
                )
            });
            None
        }
    }

    fn check_name(&self, path: &Path) -> Findings {
        let mut findings = Findings::new(self.rules);
        findings.is_thorough = self.is_thorough;
        if file::is_zip_name(path) && storage().is_file(path) {
            return findings;
        }
        if !is_map_name(path) {
            findings.add(Code::Extension, || {
                Note::new(
                    "the file's name ends in neither `.cub` nor `.ber`",
                    "rename the file",
                )
            });
        } else if extension(path).contains(char::is_uppercase) {
            findings.add(Code::Nonstandard, || {
                Note::new(
                    "the file's extension has capitals",
                    "write it in lower case",
                )
            });
        } else if path.extension().is_none() {
            findings.add(Code::Disputed, || {
                Note::new(
                    "the file's name is nothing but its extension",
                    "put a name before the dot",
                )
            });
        }
        findings
    }
}

/// `None` if the file is not text, or is blank.
fn decode<'a>(bytes: &'a [u8], findings: &mut Findings) -> Option<Cow<'a, str>> {
    match text::decode(bytes) {
        Err(cause) => {
            findings.add(Code::Unreadable, || {
                Note::new(format!("the file {cause}"), "save the map as UTF-8 text")
            });
            None
        }
        Ok(text) if text.trim().is_empty() => {
            findings.add(Code::Empty, || {
                Note::new("the file is empty", "write a map into it")
            });
            None
        }
        Ok(text) => Some(text),
    }
}

impl Level {
    /// A placeholder for a map that cannot be played.
    #[doc(hidden)]
    pub fn placeholder() -> Self {
        Self::from_bytes(b"1N1", "empty.cub", Rules::Lenient)
            .expect("lenient plays any map with a start")
    }
}

impl Source {
    pub fn load(&self, loader: &mut Loader) -> Result<Level, Report> {
        let level = match self {
            Self::File(path) => return loader.load(path),
            Self::BuiltIn(path) => loader.parse(&self.bytes().unwrap_or_default(), path)?,
        };
        Ok(Level {
            source: self.clone(),
            ..level
        })
    }

    /// Loads `text` instead of the source's current contents.
    pub fn load_text(&self, text: &str, loader: &mut Loader) -> Result<Level, Report> {
        let level = loader.parse(text.as_bytes(), self.path())?;
        Ok(Level {
            source: self.clone(),
            ..level
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_nameless_map_is_told_by_its_text_even_with_no_start() {
        let texts = [
            "11111\n10CE1 \n",
            "111\n1P1",
            "C 1,2,3\n1P1",
            "C 1\n111",
            "111\n1E1",
        ];
        let expected = [Some("ber"), Some("ber"), Some("cub"), None, None];
        assert_eq!(texts.map(extension_for), expected);
    }
}
