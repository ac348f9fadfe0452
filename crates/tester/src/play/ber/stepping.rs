//! Pressing a so_long's key once, and waiting for the picture and output to settle.

use std::sync::Arc;
use std::time::Duration;

use image::RgbaImage;

use super::changes::{ChangedBlocks, Stride};
use crate::play::session::{Capture, Session, Stop};
use crate::play::window::{KeyState, Keysym};

/// A key is released as soon as it has an effect, so that a program that polls takes one step.
const MAX_PRESS_TIME: Duration = Duration::from_millis(130);
/// The picture is at rest when no new part of it has changed for this long. Animations go on in the
/// parts that have changed already.
const QUIET_TIME: Duration = Duration::from_millis(110);
const FIRST_QUIET_TIME: Duration = Duration::from_millis(250);
const MAX_RESTING_TIME: Duration = Duration::from_millis(800);
const CAPTURES_KEPT: usize = 5;
/// The first press may only turn the player, or dismiss a title screen.
const MAX_PRESSES: usize = 5;
const MAX_IDLE_PRESSES: usize = 2;

/// A snapshot of the game at rest, between two key presses.
pub(super) struct Still {
    pub picture: Capture,
    /// The blocks that keep changing without input.
    pub noise: ChangedBlocks,
    /// The lines printed in response to the previous key.
    pub printed: Vec<String>,
}

/// Two steps of the player, and the indices of the stills before, between and after.
#[derive(Clone, Copy)]
pub(super) struct TwoSteps {
    pub stride: Stride,
    pub stills: [usize; 3],
}

impl Session<'_> {
    pub(super) fn first_still(&mut self) -> Result<Still, Stop> {
        let picture = self.picture()?;
        self.rest(&picture, FIRST_QUIET_TIME)
    }

    /// Presses `key` once, and appends the resulting still. `stills` must not be empty.
    pub(super) fn step(&mut self, key: Keysym, stills: &mut Vec<Still>) -> Result<(), Stop> {
        let before = &stills[stills.len() - 1];
        self.send_keys(&[key], KeyState::Down)?;
        self.until(MAX_PRESS_TIME, |session| {
            let changes = ChangedBlocks::between(&before.picture, &*session.picture()?);
            let shows =
                changes.without(&before.noise).count() > 0 || !session.output_tap.is_empty();
            Ok(shows.then_some(()))
        })?;
        self.send_keys(&[key], KeyState::Up)?;
        let still = self.rest(&before.picture, QUIET_TIME)?;
        stills.push(still);
        Ok(())
    }

    /// Presses a key until the player has been seen to take two steps.
    pub(super) fn step_twice(
        &mut self,
        key: Keysym,
        stills: &mut Vec<Still>,
    ) -> Result<Option<TwoSteps>, Stop> {
        let first = stills.len() - 1;
        for last in first + 1..=first + MAX_PRESSES {
            self.step(key, stills)?;
            let pairs = (first..last)
                .rev()
                .flat_map(|b| (first..b).rev().map(move |a| [a, b, last]));
            for indices in pairs {
                let three = indices.map(|index| (&*stills[index].picture, &stills[index].noise));
                if let Some(stride) = Stride::find(three) {
                    return Ok(Some(TwoSteps {
                        stride,
                        stills: indices,
                    }));
                }
            }
            if last == first + MAX_IDLE_PRESSES && is_unmoved(&stills[first..]) {
                break;
            }
        }
        Ok(None)
    }

    fn rest(&mut self, before: &RgbaImage, quiet: Duration) -> Result<Still, Stop> {
        let mut changed = ChangedBlocks::between(before, before);
        let mut noise = changed.clone();
        let mut captures = vec![self.picture()?];
        let mut since = self.now();
        self.until(MAX_RESTING_TIME, |session| {
            let was_quiet = session.has_passed(quiet, since);
            let picture = session.picture()?;
            let all = changed.union(&ChangedBlocks::between(before, &picture));
            if all.count() > changed.count() {
                (changed, since, captures) = (all, session.now(), vec![picture]);
                noise = ChangedBlocks::between(before, before);
                return Ok(None);
            }
            noise = noise.union(&ChangedBlocks::between(&captures[0], &picture));
            captures.insert(0, picture);
            captures.truncate(CAPTURES_KEPT);
            Ok(was_quiet.then_some(()))
        })?;
        Ok(Still {
            picture: commonest(&captures),
            noise,
            printed: self.output_tap.take(),
        })
    }
}

/// No pixel has changed, and nothing was printed.
pub(super) fn is_unmoved(stills: &[Still]) -> bool {
    let is_same = |pair: &[Still]| pair[0].picture == pair[1].picture && pair[1].printed.is_empty();
    stills.windows(2).all(is_same)
}

/// Takes each pixel's majority colour over the captures. A program that draws straight into its
/// window flickers.
fn commonest(captures: &[Capture]) -> Capture {
    let latest = &captures[0];
    let others: Vec<&Capture> = captures
        .iter()
        .filter(|it| it.dimensions() == latest.dimensions())
        .collect();
    if 2 * others.iter().filter(|it| Arc::ptr_eq(it, latest)).count() > others.len() {
        return Arc::clone(latest);
    }
    Arc::new(RgbaImage::from_fn(
        latest.width(),
        latest.height(),
        |x, y| {
            let pixels = || others.iter().map(|it| it[(x, y)]);
            let is_common =
                |pixel: &_| 2 * pixels().filter(|it| it == pixel).count() > others.len();
            pixels().find(is_common).unwrap_or(latest[(x, y)])
        },
    ))
}
