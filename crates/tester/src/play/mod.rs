//! The second half of a test: playing the program in its window.
//!
//! Each check passes, fails, or cannot tell. A failure needs positive evidence, and one that timing
//! could explain is retried in a new run with doubled timeouts.

mod basics;
mod ber;
mod checks;
mod comparison;
mod cub;
mod holding;
mod output_tap;
mod session;
mod window;

use std::path::PathBuf;
use std::time::Duration;

use cub3d_format::Error;
use cub3d_format::image::to_png;

pub(crate) use self::window::skip_reason;

use self::checks::Scorecard;
pub(super) use self::checks::{Check, Section};

use self::session::Harness;
use super::formats::MapFormat;
use super::launcher::Launcher;
use super::observation::Observation;
use super::schedule::WAIT;
use super::verdict::Outcome;
use super::wall_images::WallImages;

/// One check that has been made.
pub(super) struct CheckResult {
    pub check: Check,
    pub outcome: Outcome,
    /// What was seen, or why the check is undecided. May be empty.
    pub seen: String,
    pub help: Option<String>,
    /// The map and the run that the result is based on.
    pub run: Option<(PathBuf, Observation)>,
    /// The program's picture beside ours, as a PNG file's bytes.
    pub picture: Option<Vec<u8>>,
    /// Where the picture was saved. Only failures save one.
    pub picture_path: Option<PathBuf>,
}

impl CheckResult {
    pub fn name(&self) -> String {
        format!("play/{}", self.check.name)
    }
}

#[derive(Default)]
pub struct PlayResults {
    pub(super) checks: Vec<CheckResult>,
    /// Why playing was skipped, though the user asked for it.
    pub(super) skip_reason: Option<String>,
}

impl PlayResults {
    pub fn left_out(why: impl Into<String>) -> Self {
        Self {
            checks: Vec::new(),
            skip_reason: Some(why.into()),
        }
    }

    pub fn of(
        launcher: Launcher<'_>,
        format: MapFormat,
        images: &WallImages,
        wait: Option<Duration>,
    ) -> Result<Self, Error> {
        let screen = match &launcher.display.screen {
            Ok(screen) => screen,
            Err(why) => return Ok(Self::left_out(why)),
        };
        if let Some(why) = skip_reason(screen) {
            return Ok(Self::left_out(format!("{why}; install Xvfb")));
        }
        let harness = Harness {
            launcher: Launcher {
                uses_valgrind: false,
                ..launcher
            },
            screen,
            wait: wait.unwrap_or(WAIT),
            timeout_scale: 1,
            title_inputs: 0,
            map_end: "\n",
        };
        let mut card = Scorecard::default();
        let own_checks: &[Check] = match format {
            MapFormat::Cub => {
                cub::play(harness, images, launcher.uses_valgrind, &mut card)?;
                &cub::CHECKS
            }
            MapFormat::Ber => {
                ber::play(harness, launcher.uses_valgrind, &mut card)?;
                &ber::CHECKS
            }
        };
        let checks = basics::CHECKS.iter().chain(own_checks);
        let checks = checks.map(|&check| write_up(harness, check, &card));
        Ok(Self {
            checks: checks.collect::<Result<_, _>>()?,
            skip_reason: None,
        })
    }
}

fn write_up(harness: Harness<'_>, check: Check, card: &Scorecard) -> Result<CheckResult, Error> {
    let judgement = card.get(check);
    let evidence = judgement.evidence.as_ref();
    let both = evidence.and_then(|evidence| comparison::side_by_side(evidence, judgement.ours));
    let picture = both.as_ref().map(to_png);
    let kept = picture.as_deref().filter(|_| judgement.has_failed());
    let keep = |png| harness.write(&format!("{}.png", check.name), png);
    Ok(CheckResult {
        check,
        picture_path: kept.map(keep).transpose()?,
        picture,
        outcome: judgement.outcome,
        seen: judgement.seen,
        help: judgement.help,
        run: judgement.evidence.map(|it| (it.map, it.seen)),
    })
}
