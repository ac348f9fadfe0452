//! The results as JSON, one object a case.

use std::path::Path;

use serde::Serialize;

use crate::causes::cause;
use crate::map_results::MapResults;
use crate::observation::Observation;
use crate::play::CheckResult;
use crate::process::Ending;
use crate::trial::Expected;
use crate::verdict::{Mistake, Outcome, Verdict};

#[derive(Default, Serialize)]
pub struct JsonCase {
    case: String,
    path: Option<String>,
    expected: &'static str,
    reason: Option<String>,
    verdict: &'static str,
    /// True unless the case has failed.
    passed: bool,
    failure: Option<&'static str>,
    cause: Option<String>,
    /// These three are for the checks in the window.
    seen: Option<String>,
    help: Option<String>,
    picture: Option<String>,
    running: bool,
    status: Option<i32>,
    signal: Option<String>,
    stdout: Vec<String>,
    stderr: Vec<String>,
    valgrind: Vec<String>,
    command: Option<String>,
}

impl JsonCase {
    pub(super) fn of_map(verdict: &Verdict, results: &MapResults) -> Self {
        let Verdict { trial, seen } = verdict;
        let cause = verdict.mistake().and_then(|it| cause(verdict, it, results));
        Self {
            case: trial.name.clone(),
            path: trial.arguments.first().map(text),
            expected: trial.expected.name(),
            reason: trial.reason.clone(),
            verdict: verdict.outcome().name(),
            passed: verdict.outcome() != Outcome::Failed,
            failure: verdict.mistake().map(Mistake::name),
            cause: cause.map(|cause| cause.text),
            ..Self::of_run(seen)
        }
    }

    pub(super) fn of_play(played: &CheckResult) -> Self {
        let has_failed = played.outcome == Outcome::Failed;
        let (map, seen) = played.run.as_ref().map(|(map, seen)| (map, seen)).unzip();
        Self {
            case: played.name(),
            path: map.map(text),
            expected: Expected::Valid.name(),
            verdict: played.outcome.name(),
            passed: !has_failed,
            failure: has_failed.then_some(played.check.name),
            seen: Some(played.seen.clone()).filter(|seen| !seen.is_empty()),
            help: played.help.clone(),
            picture: played.picture_path.as_ref().map(text),
            ..seen.map(Self::of_run).unwrap_or_default()
        }
    }

    fn of_run(seen: &Observation) -> Self {
        let (status, signal) = match seen.ending.clone() {
            Ending::StillRunning => (None, None),
            Ending::Exited(status) => (Some(status), None),
            Ending::Crashed(signal) => (None, Some(signal)),
        };
        Self {
            running: seen.ending == Ending::StillRunning,
            status,
            signal,
            stdout: seen.stdout.lines(),
            stderr: seen.stderr.lines(),
            valgrind: seen.memory_errors.clone(),
            command: Some(seen.command.clone()),
            ..Self::default()
        }
    }
}

fn text(path: impl AsRef<Path>) -> String {
    path.as_ref().to_string_lossy().into()
}
