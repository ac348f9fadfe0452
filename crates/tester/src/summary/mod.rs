//! The results: in words, as JSON and as a page.

mod excerpt;
mod html;
mod json;
mod paragraph;

use std::collections::BTreeMap;

use cub3d_format::printable;
use glam::UVec2;

use self::json::JsonCase;
use self::paragraph::{Paragraph, disputed_line};
use super::causes::failures;
use super::map_results::MapResults;
use super::play::{CheckResult, PlayResults};
use super::trial::{Expected, Role};
use super::verdict::{Mistake, Outcome, Verdict};

const DISPUTED_HEADING: &str = "Evaluators disagree on these, so only a crash fails them:";
const MAJORITY_REFUSED_WARNING: &str = "\
warning: most valid maps were not played, so the invalid ones may have been refused for the same
         cause, and their passing proves little
 help: mend the plainest valid map first. The program may also need a display, its own folder as the
       working directory, another `--format` or `--images`, your own images with `--textures DIR`, or
       the short paths of `--keep cases`";

pub struct Summary {
    pub maps: MapResults,
    pub play: PlayResults,
}

impl Summary {
    pub fn has_failures(&self) -> bool {
        self.count(Outcome::Failed) > 0
    }

    fn count(&self, outcome: Outcome) -> usize {
        self.verdicts(outcome).count() + self.played(outcome).count()
    }

    fn played(&self, outcome: Outcome) -> impl Iterator<Item = &CheckResult> {
        (self.play.checks.iter()).filter(move |played| played.outcome == outcome)
    }

    fn verdicts(&self, outcome: Outcome) -> impl Iterator<Item = &Verdict> {
        let verdicts = self.maps.verdicts.iter();
        verdicts.filter(move |verdict| verdict.outcome() == outcome)
    }

    pub fn disputed(&self) -> Option<String> {
        let lines: Vec<String> = self
            .verdicts(Outcome::Disputed)
            .map(disputed_line)
            .collect();
        (!lines.is_empty()).then(|| format!("{DISPUTED_HEADING}\n{}\n", lines.join("\n")))
    }

    pub fn paragraphs(&self) -> Vec<String> {
        let failures = failures(&self.maps);
        let paragraphs = failures.iter().map(Paragraph::of_failure);
        let paragraphs = paragraphs.chain(self.played(Outcome::Failed).map(Paragraph::of_play));
        paragraphs
            .map(|it| it.to_string())
            .chain(self.checklist())
            .collect()
    }

    /// A line for each check in the window. A reason that several checks share is given only once.
    fn checklist(&self) -> Option<String> {
        let mut text = String::from("In the window:\n");
        let mut reasons = Vec::new();
        for CheckResult {
            check,
            outcome,
            seen,
            ..
        } in &self.play.checks
        {
            let is_news =
                !seen.is_empty() && *outcome != Outcome::Failed && !reasons.contains(&seen);
            let detail = if is_news {
                format!(": {seen}")
            } else {
                String::new()
            };
            reasons.push(seen);
            text += &format!(
                "  {:<12}{}{}\n",
                outcome.name(),
                check.title,
                printable(&detail)
            );
        }
        (!self.play.checks.is_empty()).then_some(text)
    }

    pub fn tally(&self) -> String {
        use Outcome::{CannotTell, Disputed, Failed, Passed};
        let [passed, disputed, undecided, failed] =
            [Passed, Disputed, CannotTell, Failed].map(|outcome| self.count(outcome));
        let total = passed + disputed + undecided + failed;
        let cases = if total == 1 { "case" } else { "cases" };
        let undecided = match undecided {
            0 => String::new(),
            count => format!("{count} cannot tell, "),
        };
        let mut lines = vec![format!(
            "{total} {cases}: {passed} passed, {disputed} disputed, {undecided}{failed} failed"
        )];
        let mut mistakes: BTreeMap<Mistake, usize> = BTreeMap::new();
        for mistake in self.maps.verdicts.iter().filter_map(Verdict::mistake) {
            *mistakes.entry(mistake).or_default() += 1;
        }
        for (mistake, count) in mistakes.iter().rev() {
            lines.push(format!("{count:>5} {}", mistake.description()));
        }
        match self.played(Failed).count() {
            0 => {}
            count => lines.push(format!("{count:>5} went wrong in the window")),
        }
        lines.join("\n")
    }

    /// Caveats that the reader needs in order to interpret the tally.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if self.has_refused_most() {
            notes.push(MAJORITY_REFUSED_WARNING.into());
        }
        let names_size = |verdict: &Verdict| verdict.trial.role == Role::OtherTextureSize;
        if let Some(UVec2 { x, y }) = self.maps.needed_size
            && !self.verdicts(Outcome::Failed).any(names_size)
        {
            notes.push(format!(
                "note: the program needs textures of {x}x{y}, so the cases ran with that size"
            ));
        }
        if self.verdicts(Outcome::CannotTell).next().is_some() {
            notes.push("note: the machine was too busy to give some maps their time".into());
        }
        if self.maps.lacks_permission_cases {
            let note = "note: you may read any file, as root may, so the cases of files that may \
                        not be read were left out";
            notes.push(note.into());
        }
        if let Some(why) = &self.play.skip_reason {
            notes.push(format!("note: playing the program was left out: {why}"));
        }
        notes
    }

    fn has_refused_most(&self) -> bool {
        let is_valid = |verdict: &&Verdict| verdict.trial.expected == Expected::Valid;
        let valid = || self.maps.verdicts.iter().filter(is_valid);
        let played = valid().filter(|verdict| verdict.seen.has_accepted());
        2 * played.count() < valid().count()
    }

    pub fn json(&self) -> impl Iterator<Item = JsonCase> {
        let verdicts = self.maps.verdicts.iter();
        let maps = verdicts.map(|verdict| JsonCase::of_map(verdict, &self.maps));
        maps.chain(self.play.checks.iter().map(JsonCase::of_play))
    }
}
