//! Comparing what a program did with what was expected.

use super::observation::Observation;
use super::process::Ending;
use super::trial::{Expected, Role, Trial};

/// In order of increasing severity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Mistake {
    NoMessage,
    NoErrorLine,
    Memory,
    Accepted,
    Refused,
    Crash,
}

impl Mistake {
    pub fn name(self) -> &'static str {
        match self {
            Self::NoMessage => "no-message",
            Self::NoErrorLine => "no-error-line",
            Self::Memory => "memory",
            Self::Accepted => "accepted",
            Self::Refused => "refused",
            Self::Crash => "crash",
        }
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::NoMessage => "printed `Error` and no message",
            Self::NoErrorLine => "ended without a line `Error`",
            Self::Memory => "leaked or misused memory",
            Self::Accepted => "accepted an invalid map",
            Self::Refused => "refused a valid map",
            Self::Crash => "crashed",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outcome {
    Passed,
    /// The map is disputed, so only a crash would have failed.
    Disputed,
    CannotTell,
    Failed,
}

impl Outcome {
    pub fn name(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Disputed => "disputed",
            Self::CannotTell => "cannot tell",
            Self::Failed => "failed",
        }
    }
}

/// A trial that has been run.
#[derive(Clone)]
pub(super) struct Verdict {
    pub(super) trial: Trial,
    pub(super) seen: Observation,
}

impl Verdict {
    pub(super) fn outcome(&self) -> Outcome {
        match self.mistake() {
            Some(_) => Outcome::Failed,
            None if self.is_unconfirmed() => Outcome::CannotTell,
            None if self.trial.expected == Expected::Disputed => Outcome::Disputed,
            None => Outcome::Passed,
        }
    }

    /// The program was still running, but the machine was too busy to give it its full wait.
    fn is_unconfirmed(&self) -> bool {
        self.seen.ending == Ending::StillRunning && self.seen.wait.is_none()
    }

    /// The most severe mistake, if the trial has failed.
    pub(super) fn mistake(&self) -> Option<Mistake> {
        let seen = &self.seen;
        if seen.has_crashed() {
            return Some(Mistake::Crash);
        }
        match self.trial.expected {
            _ if self.trial.role == Role::Message => Some(Mistake::NoMessage),
            _ if self.is_unconfirmed() => None,
            Expected::Disputed => None,
            Expected::Valid if !seen.has_accepted() => Some(Mistake::Refused),
            Expected::Invalid if seen.ending == Ending::StillRunning => Some(Mistake::Accepted),
            _ if !seen.memory_errors.is_empty() => Some(Mistake::Memory),
            Expected::Invalid if !seen.has_error_line() => Some(Mistake::NoErrorLine),
            Expected::Valid | Expected::Invalid => None,
        }
    }
}
