//! Holding what a program did to what was expected of it.

use super::observation::Observation;
use super::process::Ending;
use super::trial::{Expected, Trial};

/// From the slightest to the gravest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Mistake {
    NoErrorLine,
    Memory,
    Accepted,
    Refused,
    Crash,
}

impl Mistake {
    pub fn name(self) -> &'static str {
        match self {
            Self::NoErrorLine => "no-error-line",
            Self::Memory => "memory",
            Self::Accepted => "accepted",
            Self::Refused => "refused",
            Self::Crash => "crash",
        }
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::NoErrorLine => "ended without a line `Error`",
            Self::Memory => "leaked or misused memory",
            Self::Accepted => "accepted an invalid map",
            Self::Refused => "refused a valid map",
            Self::Crash => "crashed",
        }
    }
}

/// A trial that has been run.
pub(crate) struct Verdict {
    pub(super) trial: Trial,
    pub(super) seen: Observation,
}

impl Verdict {
    /// The gravest, if the trial has failed.
    pub(super) fn mistake(&self) -> Option<Mistake> {
        let seen = &self.seen;
        if seen.has_crashed() {
            return Some(Mistake::Crash);
        }
        match self.trial.expected {
            Expected::Disputed => None,
            Expected::Valid if !seen.has_accepted() => Some(Mistake::Refused),
            Expected::Invalid if seen.ending == Ending::StillRunning => Some(Mistake::Accepted),
            _ if !seen.memory_errors.is_empty() => Some(Mistake::Memory),
            Expected::Invalid if !seen.has_error_line() => Some(Mistake::NoErrorLine),
            Expected::Valid | Expected::Invalid => None,
        }
    }
}
