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

    /// Adds a tick, with a command for each player.
    pub fn record(&mut self, commands: &[Command]) -> io::Result<()> {
        let tick = CommandRun::new(commands, 0);
        if tick.commands != self.run.commands {
            self.flush()?;
            self.run = tick;
        }
        self.run.ticks += 1;
        Ok(())
    }

    /// Adds a comment, which must be one line.
    pub fn comment(&mut self, text: &str) -> io::Result<()> {
        self.flush()?;
        self.out.write_all(format!("# {text}\n").as_bytes())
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
