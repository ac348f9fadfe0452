//! The files of `host --record`: one for each level, since a recording is of one map.

use std::path::{Path, PathBuf};

use cub3d_format::Error;
use cub3d_format::limits::{MIB, TEXT_FILE_BYTES};
use cub3d_game::{Command, Game, TICKS_PER_SECOND, ticks_in};
use cub3d_net::Member;

use crate::services::RecordingFile;

/// A recording ends while `cub3d replay` can still read it.
const LARGEST_FILE: u64 = TEXT_FILE_BYTES - MIB;
const LONGEST_SECONDS: u32 = 24 * 60 * 60;

pub(super) struct Recordings {
    first_path: PathBuf,
    /// The file of the level that is being played. `None` once it is full, or has failed.
    file: Option<RecordingFile>,
    /// The players' names, as they were last written.
    names: String,
}

impl Recordings {
    pub fn new(path: &Path, game: &Game) -> Result<Self, Error> {
        Ok(Self {
            first_path: path.into(),
            file: Some(RecordingFile::new(path, game.header())?),
            names: String::new(),
        })
    }

    pub fn path(&self) -> Option<&Path> {
        Some(self.file.as_ref()?.path())
    }

    /// Adds the tick that `game` has just played. After an error, this level is recorded no more.
    pub fn record(
        &mut self,
        commands: &[Command],
        game: &Game,
        members: &[Member],
    ) -> Result<(), Error> {
        let Some(mut file) = self.file.take() else {
            return Ok(());
        };
        file.record(commands)?;
        if game.ticks().is_multiple_of(TICKS_PER_SECOND.into()) {
            let seated = members
                .iter()
                .filter_map(|it| Some(format!("{} {}", it.seat?.index() + 1, it.name)));
            let names = Vec::from_iter(seated).join(", ");
            if names != self.names {
                file.comment(&format!("Players: {names}"))?;
                self.names = names;
            }
            let size = file.path().metadata().map_or(0, |it| it.len());
            if size > LARGEST_FILE || game.ticks() >= ticks_in(LONGEST_SECONDS) {
                file.finish()?;
                let limit = TEXT_FILE_BYTES / MIB;
                let message =
                    format!("a recording holds a day or {limit} MiB, and this one is full");
                return Err(Error::Input(message));
            }
        }
        self.file = Some(file);
        Ok(())
    }

    /// Goes on in the first of `NAME-2`, `NAME-3` and so on that does not exist.
    pub fn start_level(&mut self, game: &Game) -> Result<(), Error> {
        self.finish()?;
        let numbered = |number: u32| {
            let mut name = self.first_path.file_stem().unwrap_or_default().to_owned();
            name.push(format!("-{number}"));
            let path = self.first_path.with_file_name(name);
            path.with_added_extension(self.first_path.extension().unwrap_or_default())
        };
        let path = (2..)
            .map(numbered)
            .find(|path| path.symlink_metadata().is_err());
        self.file = Some(RecordingFile::new(
            &path.unwrap_or_default(),
            game.header(),
        )?);
        self.names.clear();
        Ok(())
    }

    pub fn finish(&mut self) -> Result<(), Error> {
        self.file.take().map_or(Ok(()), RecordingFile::finish)
    }
}
