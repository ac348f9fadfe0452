//! The verdicts, in words and as JSON.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::{Value, json};

use super::observation::Observation;
use super::process::Ending;
use super::program::Program;
use super::trial::{Expected, Trial};
use super::verdict::{Mistake, Verdict};
use crate::format::{file, limits, printable, text};

const MAP_LINES_SHOWN: usize = 16;
const MAP_COLUMNS_SHOWN: usize = 100;

pub(crate) struct Summary<'a> {
    pub program: &'a Program,
    pub verdicts: &'a [Verdict],
}

impl Summary<'_> {
    pub fn has_failures(&self) -> bool {
        !self.failures().is_empty()
    }

    fn failures(&self) -> BTreeMap<Mistake, Vec<&Verdict>> {
        let mut failures: BTreeMap<Mistake, Vec<&Verdict>> = BTreeMap::new();
        for verdict in self.verdicts {
            if let Some(mistake) = verdict.mistake() {
                failures.entry(mistake).or_default().push(verdict);
            }
        }
        failures
    }

    /// Those that have not failed.
    fn disputed(&self) -> impl Iterator<Item = &Verdict> {
        self.verdicts.iter().filter(|verdict| {
            verdict.trial.expected == Expected::Disputed && verdict.mistake().is_none()
        })
    }

    /// The gravest failures come last, where the terminal leaves them in view.
    pub fn paragraphs(&self) -> Vec<String> {
        let mut paragraphs = Vec::new();
        let disputed: Vec<String> = self.disputed().map(disputed_line).collect();
        if !disputed.is_empty() {
            let heading = "Evaluators disagree on these, so only a crash fails them:";
            paragraphs.push(format!("{heading}\n{}", disputed.join("\n")));
        }
        for (mistake, verdicts) in self.failures() {
            for verdict in verdicts {
                paragraphs.push(self.failure(verdict, mistake));
            }
        }
        paragraphs
    }

    fn failure(&self, Verdict { trial, seen }: &Verdict, mistake: Mistake) -> String {
        let name = printable(&trial.name);
        let mut lines = vec![format!("FAILED {name}: {}", mistake.description())];
        if let [map] = trial.arguments.as_slice() {
            lines.extend(map_excerpt(map, trial.line));
        }
        let mut field = |label: &str, text: &str| {
            lines.push(format!("{label:>10}: {}", printable(text)));
        };
        field("expected", expected(trial));
        if let Some(reason) = &trial.reason {
            field("because", reason);
        }
        field("happened", &happened(seen));
        for (label, transcript) in [("stdout", &seen.stdout), ("stderr", &seen.stderr)] {
            for line in transcript.lines() {
                field(label, &line);
            }
        }
        for line in seen.memory_errors.iter().flat_map(|report| report.lines()) {
            field("valgrind", line);
        }
        field("repeat", &self.program.command_line(&trial.arguments));
        lines.join("\n")
    }

    pub fn tally(&self) -> String {
        let failures = self.failures();
        let total = self.verdicts.len();
        let failed: usize = failures.values().map(Vec::len).sum();
        let disputed = self.disputed().count();
        let passed = total - failed - disputed;
        let cases = if total == 1 { "case" } else { "cases" };
        let mut lines = vec![format!(
            "{total} {cases}: {passed} passed, {disputed} disputed, {failed} failed"
        )];
        for (mistake, verdicts) in failures.iter().rev() {
            lines.push(format!("{:>5} {}", verdicts.len(), mistake.description()));
        }
        lines.join("\n")
    }

    /// Of the valid maps. If so, they share one cause.
    pub fn has_refused_most(&self) -> bool {
        let is_valid = |verdict: &&Verdict| verdict.trial.expected == Expected::Valid;
        let valid = || self.verdicts.iter().filter(is_valid);
        let played = valid().filter(|verdict| verdict.seen.has_accepted());
        2 * played.count() < valid().count()
    }

    pub fn json(&self) -> impl Iterator<Item = Value> {
        self.verdicts.iter().map(|verdict| {
            let Verdict { trial, seen } = verdict;
            let (status, signal) = match &seen.ending {
                Ending::StillRunning => (None, None),
                Ending::Exited(status) => (Some(status), None),
                Ending::Crashed(signal) => (None, Some(signal)),
            };
            json!({
                "case": trial.name,
                "path": trial.arguments.first().map(|map| map.to_string_lossy()),
                "expected": trial.expected.name(),
                "reason": trial.reason,
                "passed": verdict.mistake().is_none(),
                "failure": verdict.mistake().map(Mistake::name),
                "running": seen.ending == Ending::StillRunning,
                "status": status,
                "signal": signal,
                "stdout": seen.stdout.lines(),
                "stderr": seen.stderr.lines(),
                "valgrind": seen.memory_errors,
                "command": self.program.command_line(&trial.arguments),
            })
        })
    }
}

fn disputed_line(Verdict { trial, seen }: &Verdict) -> String {
    let choice = if seen.has_accepted() {
        "played "
    } else {
        "refused"
    };
    let reason = trial.reason.as_deref().unwrap_or_default();
    // The heading has said so.
    let reason = reason.trim_end_matches("; evaluators disagree on this");
    let memory = match seen.memory_errors.as_slice() {
        [] => "",
        _ => " (valgrind found errors)",
    };
    printable(&format!("  {choice} {}: {reason}{memory}", trial.name))
}

fn expected(trial: &Trial) -> &'static str {
    match trial.expected {
        Expected::Valid => "the map is valid: it keeps running, or ends with status 0",
        Expected::Invalid => "the map is invalid: it ends, with `Error` alone on a line",
        Expected::Disputed => "it may play or refuse, but must not crash",
    }
}

fn happened(seen: &Observation) -> String {
    match &seen.ending {
        _ if seen.stderr.has_sanitizer_report => "AddressSanitizer stopped it".into(),
        Ending::Crashed(signal) => format!("it was killed by {signal}"),
        Ending::StillRunning => format!("it was still running after {:?}", seen.wait),
        Ending::Exited(status) if seen.has_error_line() => {
            format!("it ended with status {status}, after a line `Error`")
        }
        Ending::Exited(status) => format!("it ended with status {status}, and no line `Error`"),
    }
}

/// Numbered lines, of a long map those round `faulty`, which is marked.
fn map_excerpt(map: &Path, faulty: Option<usize>) -> Vec<String> {
    let Ok(bytes) = file::read(map, limits::TEXT_FILE_BYTES) else {
        return Vec::new();
    };
    let contents = String::from_utf8_lossy(&bytes);
    let count = text::untrimmed_lines(&contents).count();
    let centred = faulty.unwrap_or(0).saturating_sub(MAP_LINES_SHOWN / 2);
    let skipped = centred.min(count.saturating_sub(MAP_LINES_SHOWN));
    let mut excerpt = Vec::new();
    let lines = text::untrimmed_lines(&contents).skip(skipped);
    for line in lines.take(MAP_LINES_SHOWN) {
        let mark = if Some(line.number) == faulty {
            '>'
        } else {
            ' '
        };
        let mut shown: String = line.text.chars().take(MAP_COLUMNS_SHOWN).collect();
        if shown.len() < line.text.len() {
            shown.push_str("...");
        }
        excerpt.push(format!(
            "  {mark} {:>5} | {}",
            line.number,
            printable(&shown)
        ));
    }
    if skipped + MAP_LINES_SHOWN < count {
        excerpt.push(format!("      ... | {count} lines in all"));
    }
    excerpt
}
