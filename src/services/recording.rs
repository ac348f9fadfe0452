//! The file of `--record`. An existing file is replaced only once there is a tick to write.

use std::fs::File;
use std::path::{Path, PathBuf};

use cub3d_format::Error;
use cub3d_format::output::Output;
use cub3d_game::{Command, Header, Recorder};

pub(crate) struct RecordingFile {
    path: PathBuf,
    header: Header,
    /// `None` before the first tick.
    recorder: Option<Recorder<File>>,
}

impl RecordingFile {
    /// Fails at once if the file could not be written.
    pub fn new(path: &Path, header: Header) -> Result<Self, Error> {
        drop(Output::create(path)?);
        Ok(Self {
            path: path.to_owned(),
            header,
            recorder: None,
        })
    }

    pub fn record(&mut self, commands: &[Command]) -> Result<(), Error> {
        let failure = |error| Error::cannot_write(&self.path, error);
        let recorder = match &mut self.recorder {
            Some(recorder) => recorder,
            None => {
                Output::create(&self.path)?.write_bytes(format!("{}\n", self.header).as_bytes())?;
                let file = File::options()
                    .append(true)
                    .open(&self.path)
                    .map_err(failure)?;
                self.recorder.insert(Recorder::new(file))
            }
        };
        recorder.record(commands).map_err(failure)
    }

    pub fn finish(self) -> Result<(), Error> {
        let Some(mut recorder) = self.recorder else {
            return Ok(());
        };
        recorder
            .flush()
            .map_err(|error| Error::cannot_write(&self.path, error))
    }
}

/// What only the host of a match needs.
#[cfg_attr(
    any(not(feature = "multiplayer"), target_family = "wasm"),
    expect(dead_code)
)]
impl RecordingFile {
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Adds a comment after the last tick.
    pub fn comment(&mut self, text: &str) -> Result<(), Error> {
        let written = self.recorder.as_mut().map_or(Ok(()), |it| it.comment(text));
        written.map_err(|error| Error::cannot_write(&self.path, error))
    }
}
