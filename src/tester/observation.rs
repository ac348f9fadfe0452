//! One run of the program, and all that is seen of it.

use std::io;
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

use super::process::{Ending, ProcessGroup};
use super::program::Program;
use super::transcript::{Transcriber, Transcript};
use super::valgrind::ValgrindLog;

/// For valgrind to look for leaks in a game that is told to end.
const LEAK_SEARCH_TIME: Duration = Duration::from_secs(5);
/// For the last of the output to be read, once the program is gone.
const DRAIN_TIME: Duration = Duration::from_secs(1);

pub(super) struct Observation {
    pub ending: Ending,
    /// How long the program was given to end.
    pub wait: Duration,
    pub stdout: Transcript,
    pub stderr: Transcript,
    /// Valgrind's reports.
    pub memory_errors: Vec<String>,
}

impl Observation {
    pub fn make(
        program: &Program,
        arguments: &[PathBuf],
        wait: Duration,
        log: Option<&ValgrindLog>,
    ) -> io::Result<Self> {
        let mut command = Command::new(&program.path);
        if let Some(log) = log {
            command = log.command();
            command.arg(&program.path);
        }
        command.args(arguments);

        let (group, stdout, stderr) = ProcessGroup::start(command)?;
        let stdout = Transcriber::start(stdout)?;
        let stderr = Transcriber::start(stderr)?;
        let ending = group.wait(wait)?;
        if log.is_some() && ending == Ending::StillRunning {
            group.ask_to_end();
            group.wait(LEAK_SEARCH_TIME)?;
        }
        drop(group);

        let deadline = Instant::now() + DRAIN_TIME;
        Ok(Self {
            ending,
            wait,
            stdout: stdout.finish(deadline),
            stderr: stderr.finish(deadline),
            memory_errors: log.map_or(Ok(Vec::new()), ValgrindLog::errors)?,
        })
    }

    /// The subjects do not say on which stream.
    pub fn has_error_line(&self) -> bool {
        self.stdout.has_error_line || self.stderr.has_error_line
    }

    pub fn has_crashed(&self) -> bool {
        matches!(self.ending, Ending::Crashed(_)) || self.stderr.has_sanitizer_report
    }

    /// Many programs end with status 0 after an error.
    pub fn has_accepted(&self) -> bool {
        match self.ending {
            Ending::StillRunning => true,
            Ending::Exited(status) => status == 0 && !self.has_error_line(),
            Ending::Crashed(_) => false,
        }
    }
}
