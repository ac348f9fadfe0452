//! Writing a script as the game is played, so that little is lost if the program is killed.

use std::io::{self, Write};

use super::{Command, Ticks, script};

pub(crate) struct Recorder<W: Write> {
    out: W,
    /// The line that is not finished yet.
    run: (Ticks, Command),
}

impl<W: Write> Recorder<W> {
    /// `out` must have the header already.
    pub fn new(out: W) -> Self {
        Self {
            out,
            run: (0, Command::default()),
        }
    }

    pub fn record(&mut self, command: Command) -> io::Result<()> {
        if command != self.run.1 {
            self.flush()?;
        }
        self.run = (self.run.0 + 1, command);
        Ok(())
    }

    pub fn flush(&mut self) -> io::Result<()> {
        match std::mem::take(&mut self.run) {
            (0, _) => Ok(()),
            (ticks, command) => self
                .out
                .write_all((script::line(ticks, command) + "\n").as_bytes()),
        }
    }
}
