//! A game being played against the clock, and its recording.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Instant;

use super::clock::Clock;
use crate::game::Recorder;
use crate::{Command, Error, Game};

pub(super) struct Session {
    pub game: Game,
    pub clock: Clock,
    recording: Option<(PathBuf, Recorder<File>)>,
}

impl Session {
    pub fn new(game: Game, record: Option<&Path>) -> Result<Self, Error> {
        let start = |path: &Path| {
            // Opening a pipe would wait for its reader.
            if path.exists() && !path.is_file() {
                return Err(Error::cannot_write(path, "it is not a regular file"));
            }
            let recorder = File::create(path).and_then(|file| Recorder::new(file, game.header()));
            Ok((path.to_owned(), recorder.map_err(|error| Error::cannot_write(path, error))?))
        };
        Ok(Self { recording: record.map(start).transpose()?, game, clock: Clock::default() })
    }

    /// Plays the ticks that are due.
    pub fn catch_up(&mut self, now: Instant, mut next_command: impl FnMut() -> Command) -> Result<(), Error> {
        for _ in 0..self.clock.advance(now) {
            let command = next_command();
            self.game.step(command);
            if let Some((path, recorder)) = &mut self.recording {
                recorder.record(command).map_err(|error| Error::cannot_write(path, error))?;
            }
        }
        Ok(())
    }

    pub fn finish(self) -> Result<(), Error> {
        self.recording
            .map_or(Ok(()), |(path, mut recorder)| recorder.flush().map_err(|error| Error::cannot_write(&path, error)))
    }
}
