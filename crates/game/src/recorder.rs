//! Writing a script as the game is played, so that little is lost if the program is killed.

use std::io::{self, Write};

use super::Command;
use super::script::CommandRun;

pub struct Recorder<W: Write> {
    out: W,
    /// The line that is not finished yet.
    run: CommandRun,
}

impl<W: Write> Recorder<W> {
    /// The header must already have been written to `out`.
    pub fn new(out: W) -> Self {
        Self {
            out,
            run: CommandRun::default(),
        }
    }

    pub fn record(&mut self, command: Command) -> io::Result<()> {
        if command != self.run.command {
            self.flush()?;
        }
        self.run.command = command;
        self.run.ticks += 1;
        Ok(())
    }

    pub fn flush(&mut self) -> io::Result<()> {
        let run = std::mem::take(&mut self.run);
        if run.ticks == 0 {
            return Ok(());
        }
        // One write, so that a kill leaves no half line.
        self.out.write_all(format!("{run}\n").as_bytes())
    }
}
