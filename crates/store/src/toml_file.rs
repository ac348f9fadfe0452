//! A stored TOML file with a version.
//!
//! A file that is damaged, or is from a newer cub3d, is reported and never overwritten, so nothing
//! in it is lost.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use cub3d_format::limits::MIB;
use cub3d_format::storage::storage;
use cub3d_format::text::{self, Encoding};
use cub3d_format::{Error, file, printable};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::toml_merge;

/// A file's text and its encoding.
pub(super) struct Contents {
    pub text: String,
    encoding: Encoding,
}

#[derive(Clone)]
pub(super) struct TomlFile {
    name: String,
    /// `None` without a home folder.
    path: Option<PathBuf>,
    /// The version that is written. Every earlier version is read too.
    version: u32,
    most_bytes: u64,
}

impl TomlFile {
    pub fn new(folder: Option<&Path>, name: &str, version: u32, most_bytes: u64) -> Self {
        Self {
            name: name.into(),
            path: folder.map(|folder| folder.join(name)),
            version,
            most_bytes,
        }
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn unusable(&self, cause: impl Display) -> Error {
        let path = self
            .path
            .as_deref()
            .unwrap_or(Path::new(&self.name))
            .display();
        Error::System(printable(&format!(
            "{} is left as it is: {cause}. Mend or remove {path}",
            self.name
        )))
    }

    pub fn parse<T: DeserializeOwned>(&self, text: &str) -> Result<T, Error> {
        toml::from_str(text).map_err(|error| {
            let line = line_at(text, error.span().unwrap_or_default().start);
            self.unusable(format_args!(
                "it is damaged on line {line} ({})",
                error.message().trim()
            ))
        })
    }

    /// Reads the file without checking its syntax. `None` if there is no such file.
    pub fn unchecked(&self) -> Result<Option<Contents>, Error> {
        let Some(path) = self.path.as_deref().filter(|path| storage().exists(path)) else {
            return Ok(None);
        };
        let unreadable = |cause: &dyn Display| self.unusable(format_args!("it {cause}"));
        let bytes = file::read(path, self.most_bytes).map_err(|cause| unreadable(&cause))?;
        let text = text::decode(&bytes).map_err(|cause| unreadable(&cause))?;
        let encoding = Encoding::of(&bytes);
        Ok(Some(Contents {
            text: text.into_owned(),
            encoding,
        }))
    }

    /// A hand-written file may have no version.
    pub fn check_version(&self, version: Option<u32>) -> Result<(), Error> {
        match version {
            Some(version) if !(1..=self.version).contains(&version) => {
                Err(self.unusable(format_args!(
                    "it is version {version}, and this cub3d reads up to version {}",
                    self.version
                )))
            }
            _ => Ok(()),
        }
    }

    /// Reads the file, and checks that it is valid TOML of a supported version.
    fn contents(&self) -> Result<Option<Contents>, Error> {
        #[derive(Deserialize)]
        struct Versioned {
            version: Option<u32>,
        }
        let Some(contents) = self.unchecked()? else {
            return Ok(None);
        };
        self.check_version(self.parse::<Versioned>(&contents.text)?.version)?;
        Ok(Some(contents))
    }

    pub fn read<T: DeserializeOwned>(&self) -> Result<Option<T>, Error> {
        self.contents()?
            .map(|contents| self.parse(&contents.text))
            .transpose()
    }

    pub fn replace(&self, text: &str) -> Result<(), Error> {
        self.contents()?;
        self.write(text.as_bytes())
    }

    /// Changes the file as it is now, since another window or a text editor may have written it
    /// meanwhile. Only the values that `change` changes are rewritten. `read` gets an empty text if
    /// there is no file.
    pub fn update<T: Serialize, R>(
        &self,
        read: impl FnOnce(&str) -> Result<T, Error>,
        change: impl FnOnce(&mut T) -> R,
    ) -> Result<R, Error> {
        let failure = |error: &dyn Display| Error::cannot_write(Path::new(&self.name), error);
        let contents = self.contents()?;
        let mut value = read(contents.as_ref().map_or("", |contents| &contents.text))?;
        let before = toml::to_string(&value).map_err(|error| failure(&error))?;
        let result = change(&mut value);
        let after = toml::to_string(&value).map_err(|error| failure(&error))?;
        match contents {
            _ if before == after => {}
            None => self.write(format!("version = {}\n{after}", self.version).as_bytes())?,
            Some(Contents { text, encoding }) => {
                let merged =
                    toml_merge::merge(&text, &before, &after).map_err(|error| failure(&error))?;
                self.write(&encoding.encode(&merged))?;
            }
        }
        Ok(result)
    }

    fn write(&self, bytes: &[u8]) -> Result<(), Error> {
        let Some(path) = &self.path else {
            return Err(Error::System(format!(
                "there is no home folder to keep {} in",
                self.name
            )));
        };
        if bytes.len() as u64 > self.most_bytes {
            return Err(Error::cannot_write(
                path,
                format_args!("the limit is {} MiB", self.most_bytes / MIB),
            ));
        }
        write_file(path, bytes)
    }
}

/// The number of the line that holds a byte.
pub(super) fn line_at(text: &str, offset: usize) -> usize {
    1 + text
        .bytes()
        .take(offset)
        .filter(|&byte| byte == b'\n')
        .count()
}

/// Writes a file atomically, creating its folder if needed.
pub(super) fn write_file(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    if let Some(folder) = path.parent() {
        storage()
            .make_folder(folder)
            .map_err(|error| Error::cannot_write(path, error))?;
    }
    storage().write(path, bytes)
}
