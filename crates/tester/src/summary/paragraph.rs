//! What is said of one failure, in the terminal and in the report alike.

use std::fmt::{self, Display, Formatter};

use cub3d_format::printable;

use super::excerpt::map_excerpt;
use crate::causes::FailureGroup;
use crate::observation::Observation;
use crate::play::CheckResult;
use crate::trial::Expected;
use crate::verdict::{Mistake, Verdict};

/// How many other cases with the same cause are named.
const NAMES_SHOWN: usize = 5;

/// One failure's text. Every string in it is printable.
#[derive(Default)]
pub(super) struct Paragraph {
    pub heading: String,
    pub excerpt: Vec<String>,
    /// Pairs of a label and its text.
    pub fields: Vec<(&'static str, String)>,
}

impl Paragraph {
    pub fn of_failure(failure: &FailureGroup<'_>) -> Self {
        let (Verdict { trial, seen }, others) = (failure.verdicts[0], &failure.verdicts[1..]);
        let mistake = failure.mistake.description();
        let heading = match &failure.cause {
            Some(cause) if !others.is_empty() => {
                format!("{}: {mistake} ({} cases)", cause.text, others.len() + 1)
            }
            Some(cause) if cause.is_root => format!("{}: {mistake}", cause.text),
            _ => format!("{}: {mistake}", trial.name),
        };
        let mut paragraph = Self {
            heading: printable(&heading),
            ..Self::default()
        };
        if let [map] = trial.arguments.as_slice() {
            paragraph.excerpt = map_excerpt(map, trial.line);
        }
        paragraph.add("expected", expected(trial.expected, failure.mistake));
        if let Some(reason) = &trial.reason {
            paragraph.add("because", reason);
        }
        paragraph.add("happened", &seen.happened());
        paragraph.add_run(seen);
        for other in others.iter().take(NAMES_SHOWN) {
            paragraph.add("also", &other.trial.name);
        }
        if others.len() > NAMES_SHOWN {
            let rest = others.len() - NAMES_SHOWN;
            paragraph.add("also", &format!("{rest} more, which `--json` lists"));
        }
        paragraph
    }

    pub fn of_play(played: &CheckResult) -> Self {
        let mut paragraph = Self {
            heading: printable(&format!("{}: {}", played.name(), played.seen)),
            ..Self::default()
        };
        paragraph.add("expected", played.check.title);
        if let Some(help) = &played.help {
            paragraph.add("help", help);
        }
        if let Some(path) = &played.picture_path {
            paragraph.add(
                "picture",
                &format!("{}, with ours on the right", path.display()),
            );
        }
        if let Some((_, seen)) = &played.run {
            paragraph.add_run(seen);
        }
        paragraph
    }

    fn add(&mut self, label: &'static str, text: &str) {
        self.fields.push((label, printable(text)));
    }

    fn add_run(&mut self, seen: &Observation) {
        for (label, transcript) in [("stdout", &seen.stdout), ("stderr", &seen.stderr)] {
            for line in transcript.lines() {
                self.add(label, &line);
            }
        }
        for line in seen.memory_errors.iter().flat_map(|report| report.lines()) {
            self.add("valgrind", line);
        }
        self.add("repeat", &seen.command);
    }
}

impl Display for Paragraph {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        writeln!(out, "FAILED {}", self.heading)?;
        (self.excerpt.iter()).try_for_each(|line| writeln!(out, "{line}"))?;
        (self.fields.iter()).try_for_each(|(label, text)| writeln!(out, "{label:>10}: {text}"))
    }
}

fn expected(expected: Expected, mistake: Mistake) -> &'static str {
    match expected {
        _ if mistake == Mistake::NoMessage => "after the line `Error`, it says what is wrong",
        Expected::Valid => "the map is valid: it keeps running, or ends with status 0",
        Expected::Invalid => "the map is invalid: it ends, with `Error` alone on a line",
        Expected::Disputed => "it may play or refuse, but must not crash",
    }
}

pub(super) fn disputed_line(Verdict { trial, seen }: &Verdict) -> String {
    let choice = if seen.has_accepted() {
        "played "
    } else {
        "refused"
    };
    let reason = trial.reason.as_deref().unwrap_or_default();
    // The heading already says that evaluators disagree.
    let reason = reason.trim_end_matches("; evaluators disagree on this");
    let memory = match seen.memory_errors.as_slice() {
        [] => "",
        _ => " (valgrind found errors)",
    };
    printable(&format!("  {choice} {}: {reason}{memory}", trial.name))
}
