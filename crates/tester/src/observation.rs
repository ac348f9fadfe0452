//! All that is seen of one run of the program.

use std::time::Duration;

use super::process::Ending;
use super::transcript::Transcript;

#[derive(Clone)]
pub(super) struct Observation {
    /// The command line, for a user to paste into a shell.
    pub command: String,
    pub ending: Ending,
    /// The process time given to a program that was still running. `None` if it never got enough.
    pub wait: Option<Duration>,
    /// The program was still running, but had stopped using the processor.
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

    /// The lines of both streams.
    pub fn lines(&self) -> Vec<String> {
        [self.stdout.lines(), self.stderr.lines()].concat()
    }

    /// The output without `Error` and without the `usual` lines, which the program prints on any
    /// map.
    pub fn message(&self, usual: &[String]) -> Vec<String> {
        let mut lines = self.lines();
        lines.retain(|line| !["", "Error"].contains(&line.trim()) && !usual.contains(line));
        lines
    }

    /// Looks in both streams, since the subjects do not say which to use.
    pub fn has_error_line(&self) -> bool {
        self.stdout.has_error_line || self.stderr.has_error_line
    }

    pub fn has_crashed(&self) -> bool {
        matches!(self.ending, Ending::Crashed(_)) || self.stderr.has_sanitizer_report
    }

    /// Whether the program accepted the map. Status 0 is not enough: many programs return it after
    /// an error.
    pub fn has_accepted(&self) -> bool {
        match self.ending {
            Ending::StillRunning => true,
            Ending::Exited(status) => status == 0 && !self.has_error_line(),
            Ending::Crashed(_) => false,
        }
    }
}
