//! Loading a map file.

use std::path::Path;
use std::sync::Arc;

use super::file::{self, ReadError};
use super::finding::{Code, Note, Rules};
use super::image::Library;
use super::maze::Maze;
use super::report::{Findings, Report};
use super::{cub, limits, text};
use crate::Error;
use crate::digest::Digest;
use crate::features::Features;

/// A map that passed its checks, with its images. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Level {
    pub(crate) maze: Arc<Maze>,
    /// The file's name without its folders.
    pub(crate) name: String,
    /// Of the map's lines, so that line ends and encoding do not change it.
    pub(crate) hash: u64,
    pub(crate) rules: Rules,
    pub(crate) features: Features,
    warnings: Report,
}

impl Level {
    /// Reads and checks a map file, and loads the images it names.
    ///
    /// # Errors
    /// [`Error::Map`], with everything that is wrong with the file.
    pub fn load(path: impl AsRef<Path>, rules: Rules) -> Result<Self, Error> {
        Loader::new(rules, Features::BUILT).load(path.as_ref()).map_err(Error::Map)
    }

    /// Like [`Level::load`], for a map in memory. `path` names it in findings, and images are looked for beside it.
    ///
    /// # Errors
    /// [`Error::Map`], with everything that is wrong with the map.
    pub fn from_bytes(bytes: &[u8], path: impl AsRef<Path>, rules: Rules) -> Result<Self, Error> {
        Loader::new(rules, Features::BUILT).parse(bytes, path.as_ref()).map_err(Error::Map)
    }

    /// What is wrong with the map, though not enough to refuse it.
    pub fn warnings(&self) -> &Report {
        &self.warnings
    }
}

/// Whether a file of this name claims to be a map.
pub(crate) fn is_map_name(path: &Path) -> bool {
    extension(path).eq_ignore_ascii_case("cub")
}

/// Unlike `Path::extension`, this finds one in `.cub`.
fn extension(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.rsplit_once('.').map(|(_, extension)| extension.to_owned()).unwrap_or_default()
}

/// Loads maps one after another, and decodes the images that they share once.
pub(crate) struct Loader {
    rules: Rules,
    features: Features,
    images: Library,
}

impl Loader {
    pub fn new(rules: Rules, features: Features) -> Self {
        Self { rules, features, images: Library::default() }
    }

    pub fn load(&mut self, path: &Path) -> Result<Level, Report> {
        match file::read(path, limits::TEXT_FILE_BYTES) {
            Ok(bytes) => self.parse(&bytes, path),
            Err(error) => {
                let (code, hint) = match error {
                    ReadError::Unusable(_) => (Code::Unreadable, "check the path of the map"),
                    ReadError::TooLarge(_) => (Code::TooLarge, "make the map smaller"),
                };
                let mut findings = self.check_name(path);
                findings.add(code, || Note::new(format!("the file {error}"), hint));
                Err(findings.into_report(path))
            }
        }
    }

    /// The level that is built into the program.
    pub fn built_in(&mut self) -> Result<Level, Report> {
        self.parse(include_bytes!("../../maps/01.cub"), Path::new("01.cub"))
    }

    pub fn parse(&mut self, bytes: &[u8], path: &Path) -> Result<Level, Report> {
        let mut findings = self.check_name(path);
        let mut hash = Digest::new();
        let maze = match text::decode(bytes) {
            Err(cause) => {
                findings.add(Code::Unreadable, || Note::new(format!("the file {cause}"), "save the map as UTF-8 text"));
                None
            }
            Ok(text) if text.trim().is_empty() => {
                findings.add(Code::Empty, || Note::new("the file is empty", "write the six keys, then the map's rows"));
                None
            }
            Ok(text) => {
                for line in text::lines(&text).filter(|line| !line.text.is_empty()) {
                    hash.bytes(line.text.as_bytes());
                    hash.bytes(b"\n");
                }
                cub::parse(&text, path, self.features, &mut self.images, &mut findings)
            }
        };
        let report = findings.into_report(path);
        match maze {
            Some(maze) if report.is_valid() => Ok(Level {
                maze: Arc::new(maze),
                name: text::printable(&path.file_name().unwrap_or_default().to_string_lossy()),
                hash: hash.finish(),
                rules: self.rules,
                features: self.features,
                warnings: report,
            }),
            _ => Err(report),
        }
    }

    fn check_name(&self, path: &Path) -> Findings {
        let mut findings = Findings::new(self.rules);
        if !is_map_name(path) {
            findings.add(Code::Extension, || Note::new("the file's name does not end in `.cub`", "rename the file"));
        } else if extension(path).contains(char::is_uppercase) {
            findings
                .add(Code::Nonstandard, || Note::new("the file's extension has capitals", "write it in lower case"));
        }
        findings
    }
}
