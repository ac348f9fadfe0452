//! All that is seen of one run of the program.

use std::time::Duration;

use super::process::Ending;
use super::transcript::Transcript;

#[derive(Clone)]
pub(super) struct Observation {
    /// For a user to paste into a shell.
    pub command: String,
    pub ending: Ending,
    /// The time that a program that still ran has had to itself. `None` if it never got enough.
    pub wait: Option<Duration>,
    /// It still ran, but had stopped using the processor.
    pub was_asleep: bool,
    pub stdout: Transcript,
    pub stderr: Transcript,
    /// Valgrind's reports.
    pub memory_errors: Vec<String>,
}

impl Observation {
    pub fn happened(&self) -> String {
        match (&self.ending, self.wait) {
            _ if self.stderr.has_sanitizer_report => "AddressSanitizer stopped it".into(),
            (Ending::Crashed(signal), _) => format!("it was killed by {signal}"),
            (Ending::StillRunning, Some(wait)) => format!("it was still running after {wait:?}"),
            (Ending::StillRunning, None) => "it was still running".into(),
            (Ending::Exited(status), _) if self.has_error_line() => {
                format!("it ended with status {status}, after a line `Error`")
            }
            (Ending::Exited(status), _) => {
                format!("it ended with status {status}, and no line `Error`")
            }
        }
    }

    /// Of both streams.
    pub fn lines(&self) -> Vec<String> {
        [self.stdout.lines(), self.stderr.lines()].concat()
    }

    /// The lines but for `Error` and the `usual` ones, which it prints on any map.
    pub fn message(&self, usual: &[String]) -> Vec<String> {
        let mut lines = self.lines();
        lines.retain(|line| !["", "Error"].contains(&line.trim()) && !usual.contains(line));
        lines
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
