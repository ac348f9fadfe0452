//! What is checked in the window, and what can be said of each check.

use cub3d_format::Error;
use glam::DVec2;

use super::session::{Capture, Evidence, Harness, Stop};
use crate::compare::PictureFault;
use crate::verdict::Outcome;

const CRASH_HELP: &str =
    "build with `-g -fsanitize=address` and do the same by hand: it names the line";

/// The parts of an evaluation, in their order.
#[derive(Clone, Copy, PartialEq)]
pub enum Section {
    Window,
    Ending,
    Moving,
    Picture,
    Rules,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Check {
    pub name: &'static str,
    pub topic: Section,
    /// The requirement, as the report words it.
    pub title: &'static str,
}

impl Check {
    pub(super) const fn new(name: &'static str, topic: Section, title: &'static str) -> Self {
        Self { name, topic, title }
    }
}

/// What our engine is to show beside the program's picture.
#[derive(Clone, Copy, Default)]
pub(super) struct OurView {
    /// `None` is the map's start.
    pub position: Option<DVec2>,
    pub angle: Option<f64>,
    /// The program's plane, and its focal length in pixels.
    pub lens: Option<(f64, f64)>,
}

#[derive(Clone)]
pub(super) struct Judgement {
    pub outcome: Outcome,
    /// What was seen.
    pub seen: String,
    /// What usually causes a failure.
    pub help: Option<String>,
    pub evidence: Option<Evidence>,
    pub ours: OurView,
    /// The failure is a crash or a valgrind error, which timing cannot explain.
    pub is_certain: bool,
}

impl Judgement {
    fn new(outcome: Outcome, seen: impl Into<String>) -> Self {
        Self {
            outcome,
            seen: seen.into(),
            help: None,
            evidence: None,
            ours: OurView::default(),
            is_certain: false,
        }
    }

    pub fn passed(seen: impl Into<String>) -> Self {
        Self::new(Outcome::Passed, seen)
    }

    pub fn cannot_tell(why: impl Into<String>) -> Self {
        Self::new(Outcome::CannotTell, why)
    }

    pub fn failed(seen: impl Into<String>, help: impl Into<String>) -> Self {
        Self {
            help: Some(help.into()),
            ..Self::new(Outcome::Failed, seen)
        }
    }

    pub fn of_fault(fault: &PictureFault) -> Self {
        Self::failed(fault.message(), fault.hint())
    }

    /// Judges a session that stopped early. Only a crash fails. `when` is a clause such as "when W
    /// was pressed".
    pub fn of_stop(stop: Stop, evidence: &Evidence, when: &str) -> Self {
        let happened = format!("{} {when}", evidence.seen.happened());
        let judgement = match stop {
            Stop::Ended if evidence.seen.has_crashed() => {
                Self::failed(happened, CRASH_HELP).for_certain()
            }
            Stop::Ended => Self::cannot_tell(format!("it ended {when}")),
            Stop::NoWindow => Self::cannot_tell(format!("it had no window {when}")),
            Stop::Blank => Self::cannot_tell(format!("its window was blank {when}")),
            Stop::Starved => Self::cannot_tell("the machine was too busy to give it its time"),
        };
        judgement.showing(evidence)
    }

    pub fn for_certain(self) -> Self {
        Self {
            is_certain: true,
            ..self
        }
    }

    pub fn showing(self, evidence: &Evidence) -> Self {
        Self {
            evidence: Some(evidence.clone()),
            ..self
        }
    }

    /// Replaces the evidence's picture.
    pub fn with_picture(mut self, picture: &Capture) -> Self {
        if let Some(evidence) = &mut self.evidence {
            evidence.picture = Some(picture.clone());
        }
        self
    }

    pub fn beside(self, ours: OurView) -> Self {
        Self { ours, ..self }
    }

    pub fn has_failed(&self) -> bool {
        self.outcome == Outcome::Failed
    }

    pub fn has_passed(&self) -> bool {
        self.outcome == Outcome::Passed
    }

    /// Whether this is a failure that timing might explain. It counts only if a retry with doubled
    /// timeouts fails too.
    pub fn needs_retry(&self) -> bool {
        self.has_failed() && !self.is_certain
    }

    pub fn confirmed<'a>(
        harness: Harness<'a>,
        judge: impl Fn(Harness<'a>) -> Result<Self, Error>,
    ) -> Result<Self, Error> {
        let first = judge(harness)?;
        if first.needs_retry() {
            judge(harness.with_doubled_timeouts())
        } else {
            Ok(first)
        }
    }

    /// The first that has failed, or else the first that is undecided, or else the first.
    pub fn worst(all: impl IntoIterator<Item = Self>) -> Option<Self> {
        all.into_iter()
            .min_by_key(|it| (!it.has_failed(), it.has_passed()))
    }
}

/// The judgements so far.
#[derive(Default)]
pub(super) struct Scorecard {
    judgements: Vec<(Check, Judgement)>,
    /// Why the missing checks were skipped.
    skip_reason: Option<String>,
}

impl Scorecard {
    /// Ignored if the check already has a judgement.
    pub fn add(&mut self, check: Check, judgement: Judgement) {
        if self.judgements.iter().all(|(it, _)| *it != check) {
            self.judgements.push((check, judgement));
        }
    }

    pub fn has_passed(&self, check: Check) -> bool {
        let mut all = self.judgements.iter();
        all.any(|(it, judgement)| *it == check && judgement.has_passed())
    }

    pub fn give_up(&mut self, why: impl Into<String>) {
        self.skip_reason = Some(why.into());
    }

    pub fn get(&self, check: Check) -> Judgement {
        let found = self.judgements.iter().find(|(it, _)| *it == check);
        let missing = || Judgement::cannot_tell(self.skip_reason.clone().unwrap_or_default());
        found.map_or_else(missing, |(_, judgement)| judgement.clone())
    }
}
