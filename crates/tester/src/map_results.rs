//! The first half of a test: the program on each map.

use std::path::PathBuf;

use cub3d_format::Error;
use glam::UVec2;

use super::cases::{self, OwnCases};
use super::formats::MapFormat;
use super::schedule::Schedule;
use super::trial::{Examiner, Expected, Role, Trial};
use super::verdict::{Outcome, Verdict};
use super::wall_images::WallImages;

/// If one valid map in this many is not played, our texture size may be to blame. Reading past the
/// end of an image does not crash every time.
const SUSPICIOUS_ONE_IN: usize = 4;

#[derive(Default)]
pub struct MapResults {
    pub(super) verdicts: Vec<Verdict>,
    /// The texture size that the program needs, if it fails with our default.
    pub(super) needed_size: Option<UVec2>,
    pub(super) lacks_permission_cases: bool,
    /// How many invalid maps were refused with `Error` and no more.
    pub(super) bare_errors: usize,
}

impl MapResults {
    pub fn of_maps(
        schedule: &Schedule<'_>,
        examiner: &mut Examiner,
        maps: &[PathBuf],
    ) -> Result<Self, Error> {
        let trials: Vec<Trial> = maps.iter().map(|map| examiner.trial(map)).collect();
        let results = Self {
            verdicts: schedule.run(&trials)?,
            ..Self::default()
        };
        Ok(results.with_message_case())
    }

    /// Runs our own cases. Updates `images.size` if the program needs another size.
    pub fn of_own_cases(
        schedule: &Schedule<'_>,
        examiner: &mut Examiner,
        images: &mut WallImages,
    ) -> Result<Self, Error> {
        let scratch = schedule.launcher.scratch;
        let OwnCases {
            trials,
            lacks_permission_cases,
        } = cases::write(scratch, examiner, images)?;
        let (valid, others): (Vec<Trial>, Vec<Trial>) =
            (trials.into_iter()).partition(|trial| trial.expected == Expected::Valid);

        let mut verdicts = schedule.run(&valid)?;
        let unplayed = verdicts.iter().filter(|it| !is_played(it)).count();
        let is_suspicious = SUSPICIOUS_ONE_IN * unplayed >= valid.len();
        let mut needed_size = None;
        if is_suspicious && examiner.format == MapFormat::Cub && images.own.is_none() {
            needed_size = find_size(schedule, images)?;
        }
        if let Some(size) = needed_size {
            images.size = size;
            cases::write(scratch, examiner, images)?;
            verdicts = schedule.run(&valid)?;
        }
        verdicts.extend(schedule.run(&others)?);
        let results = Self {
            verdicts,
            needed_size,
            lacks_permission_cases,
            bare_errors: 0,
        };
        Ok(results.with_message_case())
    }

    pub(super) fn plainest(&self) -> Option<&Verdict> {
        let mut verdicts = self.verdicts.iter();
        verdicts.find(|verdict| verdict.trial.role == Role::Plainest)
    }

    pub(super) fn plays_unended_map(&self) -> bool {
        let mut verdicts = self.verdicts.iter();
        verdicts.any(|verdict| verdict.trial.role == Role::NoFinalNewline && is_played(verdict))
    }

    /// Whether our own cases were run, and the program played none of the valid ones.
    pub fn plays_none(&self) -> bool {
        let mut valid = self
            .verdicts
            .iter()
            .filter(|it| it.trial.expected == Expected::Valid);
        self.plainest().is_some() && !valid.any(is_played)
    }

    /// Adds one case that fails, if any refusal lacks its message.
    fn with_message_case(mut self) -> Self {
        let is_valid = |verdict: &&Verdict| verdict.trial.expected == Expected::Valid;
        let played = self
            .verdicts
            .iter()
            .filter(is_valid)
            .find(|it| is_played(it));
        let usual = played
            .map(|verdict| verdict.seen.lines())
            .unwrap_or_default();
        let mut bare = self.verdicts.iter().filter(|verdict| {
            let is_refusal = verdict.trial.expected == Expected::Invalid;
            is_refusal
                && verdict.outcome() == Outcome::Passed
                && verdict.seen.message(&usual).is_empty()
        });
        self.bare_errors = bare.clone().count();
        if let Some(mut example) = bare.next().cloned() {
            (example.trial.name, example.trial.role) = ("error message".into(), Role::Message);
            self.verdicts.push(example);
        }
        self
    }
}

fn is_played(verdict: &Verdict) -> bool {
    verdict.seen.has_accepted() && !verdict.seen.has_crashed()
}

/// The first texture size with which the program plays a plain room every time. `None` if there is
/// none, or it is the current size.
fn find_size(schedule: &Schedule<'_>, images: &WallImages) -> Result<Option<UVec2>, Error> {
    const TRIES: usize = 3;
    for size in [images.size].into_iter().chain(images.other_sizes()) {
        let resized = WallImages {
            size,
            ..images.clone()
        };
        let probe = cases::write_size_probe(schedule.launcher.scratch, &resized)?;
        if schedule.run(&vec![probe; TRIES])?.iter().all(is_played) {
            return Ok((size != images.size).then_some(size));
        }
    }
    Ok(None)
}
