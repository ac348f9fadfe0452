//! Grouping failures by their cause.

use cub3d_format::text::quoted;
use glam::UVec2;

use super::map_results::MapResults;
use super::trial::{Expected, Role};
use super::valgrind;
use super::verdict::{Mistake, Verdict};

/// For each finding's code, a description of the maps that have it.
const MAPS_BY_RULE: [(&str, &str); 21] = [
    ("unreadable", "files that cannot be read as text"),
    ("empty", "empty files"),
    ("extension", "names with a wrong extension"),
    ("no-map", "files with no rows"),
    ("no-player", "maps with no start"),
    ("many-players", "maps with a second start"),
    ("missing-key", "maps that lack a key"),
    ("duplicate-key", "maps with a key twice"),
    ("unknown-key", "maps with an unknown line"),
    ("nonstandard", "maps with more than the subject allows"),
    ("bad-color", "maps with a wrong colour"),
    ("texture", "maps with a texture that cannot be loaded"),
    ("bad-char", "maps with an unknown character"),
    ("split-map", "maps whose rows are split"),
    ("map-not-last", "maps with a key after the rows"),
    ("open-map", "maps that are not closed"),
    ("not-rectangular", "maps that are no rectangle"),
    ("no-exit", "maps with no exit"),
    ("many-exits", "maps with a second exit"),
    ("no-collectible", "maps with nothing to collect"),
    ("unreachable", "maps that cannot be won"),
];

#[derive(PartialEq)]
pub(super) struct Cause {
    pub text: String,
    /// The cause affects the program as a whole, so it is listed first, and named even for a single
    /// case.
    pub is_root: bool,
}

pub(super) struct FailureGroup<'a> {
    pub mistake: Mistake,
    pub cause: Option<Cause>,
    /// Never empty.
    pub verdicts: Vec<&'a Verdict>,
}

/// Groups the failures. Root causes come first, and the most severe last, where the terminal keeps
/// them in view.
pub(super) fn failures(results: &MapResults) -> Vec<FailureGroup<'_>> {
    let mut failures: Vec<FailureGroup<'_>> = Vec::new();
    for verdict in &results.verdicts {
        let Some(mistake) = verdict.mistake() else {
            continue;
        };
        let cause = cause(verdict, mistake, results);
        let is_same = |it: &&mut FailureGroup<'_>| it.mistake == mistake && it.cause == cause;
        match failures.iter_mut().find(is_same) {
            Some(failure) if cause.is_some() => failure.verdicts.push(verdict),
            _ => failures.push(FailureGroup {
                mistake,
                cause,
                verdicts: vec![verdict],
            }),
        }
    }
    let is_root = |failure: &FailureGroup<'_>| failure.cause.as_ref().is_some_and(|it| it.is_root);
    failures.sort_by_key(|failure| (!is_root(failure), failure.mistake));
    failures
}

pub(super) fn cause(verdict: &Verdict, mistake: Mistake, results: &MapResults) -> Option<Cause> {
    let root = root_cause(verdict, mistake, results);
    Some(Cause {
        is_root: root.is_some(),
        text: root.or_else(|| common_cause(verdict, mistake))?,
    })
}

fn root_cause(verdict: &Verdict, mistake: Mistake, results: &MapResults) -> Option<String> {
    let fails_alike = |plainest: &Verdict| {
        plainest.mistake() == Some(mistake) && plainest.seen.ending == verdict.seen.ending
    };
    if mistake != Mistake::Memory && results.plainest().is_some_and(fails_alike) {
        return Some(if results.plays_unended_map() {
            "any map with a line end after its last row".into()
        } else {
            "even the plainest map".into()
        });
    }
    match (verdict.trial.role, results.needed_size) {
        (Role::Message, _) if results.bare_errors > 1 => {
            Some(format!("{} invalid maps", results.bare_errors))
        }
        (Role::OtherTextureSize, Some(UVec2 { x, y })) => Some(format!(
            "any texture that is not {x}x{y}, so the other cases ran with that size"
        )),
        (Role::OtherTextureSize, None) => Some("a texture of another size than the rest".into()),
        _ => None,
    }
}

fn common_cause(Verdict { trial, seen }: &Verdict, mistake: Mistake) -> Option<String> {
    match mistake {
        Mistake::NoMessage => None,
        Mistake::NoErrorLine => {
            Some("refusals that do not start with `Error` and a line end".into())
        }
        Mistake::Memory => Some(valgrind::subject_of(seen.memory_errors.first()?)),
        Mistake::Refused => {
            let last = seen.message(&[]).pop()?;
            let map = trial.arguments.first()?.to_string_lossy();
            Some(format!(
                "maps of which it says {}",
                quoted(&last.replace(&*map, "MAP"))
            ))
        }
        Mistake::Crash if trial.expected == Expected::Valid => {
            Some(format!("valid maps on which {}", seen.happened()))
        }
        Mistake::Crash | Mistake::Accepted => {
            let (_, maps) = MAPS_BY_RULE
                .iter()
                .find(|(rule, _)| Some(*rule) == trial.rule)?;
            Some((*maps).into())
        }
    }
}
