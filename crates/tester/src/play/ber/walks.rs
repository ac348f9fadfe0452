//! The runs that test one key: by the picture in the open map, and by winning in a corridor.

use std::path::Path;
use std::time::Duration;

use cub3d_format::Error;
use cub3d_format::grid::SIDES;
use glam::{IVec2, UVec2};

use super::changes::ChangedBlocks;
use super::maps::{Maps, OPEN_SIZE};
use super::stepping::{self, Still, TwoSteps};
use crate::play::output_tap::OutputTap;
use crate::play::session::{Evidence, Harness, Stop};
use crate::play::window::Keysym;

pub(super) const BLOCKED_PRESSES: usize = 2;
/// The time allowed for a gliding player to cross a corridor, and for the game to end.
pub(super) const CORRIDOR_TIME: Duration = Duration::from_millis(2000);

/// The key for each of [`SIDES`].
pub(super) type KeyLayout = [Keysym; 4];

/// A run in which one key is held until the game ends.
pub(super) struct LongWalk {
    /// How long the game took to end, if it ended without a crash.
    pub ended_after: Option<Duration>,
    pub printed: Vec<String>,
    pub stop: Option<Stop>,
    pub evidence: Evidence,
}

impl LongWalk {
    pub fn take(
        harness: Harness<'_>,
        map: &Path,
        key: Keysym,
        time: Duration,
    ) -> Result<Self, Error> {
        let (mut took, mut output_tap) = (None, OutputTap::default());
        let (result, evidence) = harness.attempt(map, |session| {
            session.first_still()?;
            let start = session.now();
            let result = session.keep_holding(&[key], time);
            (took, output_tap) = (Some(session.since(start)), session.output_tap.clone());
            result
        })?;
        let has_ended = result == Err(Stop::Ended) && !evidence.seen.has_crashed();
        Ok(Self {
            ended_after: took.filter(|_| has_ended),
            printed: output_tap.take(),
            stop: result.err(),
            evidence,
        })
    }
}

/// Two steps in the open, presses against the wall, and one step back.
pub(super) struct OpenWalk {
    /// The direction that the key should go, as an index into [`SIDES`].
    pub way: usize,
    pub key: Keysym,
    pub stills: Vec<Still>,
    pub steps: Option<TwoSteps>,
    pub stop: Option<Stop>,
    pub evidence: Evidence,
    /// The corridor run, made if the picture changed but did not show the expected direction.
    pub corridor: Option<LongWalk>,
    pub is_retry: bool,
}

impl OpenWalk {
    pub fn take(
        harness: Harness<'_>,
        maps: &Maps,
        keys: KeyLayout,
        way: usize,
    ) -> Result<Self, Error> {
        let key = keys[way];
        let (mut stills, mut steps) = (Vec::new(), None);
        let (result, evidence) = harness.attempt(&maps.open, |session| {
            stills.push(session.first_still()?);
            steps = session.step_twice(key, &mut stills)?;
            if steps.is_some() {
                (0..BLOCKED_PRESSES).try_for_each(|_| session.step(key, &mut stills))?;
                session.step(keys[(way + 2) % 4], &mut stills)?;
            }
            Ok(())
        })?;
        let mut walk = Self {
            way,
            key,
            stills,
            steps,
            stop: result.err(),
            evidence,
            corridor: None,
            is_retry: false,
        };
        if walk.side() != Some(SIDES[way]) && walk.stop.is_none() && !walk.is_unmoved() {
            let corridor = LongWalk::take(harness, &maps.corridors[way], key, CORRIDOR_TIME)?;
            // If the view follows the player, the map seems to step the opposite way. So a win
            // overrides the picture.
            walk.steps = walk.steps.filter(|_| corridor.ended_after.is_none());
            walk.corridor = Some(corridor);
        }
        Ok(walk)
    }

    /// Where the player was seen to go.
    pub fn side(&self) -> Option<IVec2> {
        self.steps.map(|steps| steps.stride.side())
    }

    pub fn has_won(&self) -> bool {
        self.corridor
            .as_ref()
            .is_some_and(|it| it.ended_after.is_some())
    }

    pub fn has_moved(&self) -> bool {
        self.steps.is_some() || self.has_won()
    }

    pub fn is_unmoved(&self) -> bool {
        stepping::is_unmoved(&self.stills)
    }

    /// Whether each step was one cell, as far as the window's size tells.
    fn steps_by_cells(&self, steps: TwoSteps) -> bool {
        let cells =
            UVec2::from(self.stills[0].picture.dimensions()).as_vec2() / OPEN_SIZE.as_vec2();
        let ratios = steps.stride.step.length() / cells;
        (ratios - 1.0).abs().min_element() < 0.12
    }

    /// Whether the player is still beside the wall after the presses against it, if that is clear.
    pub fn is_stopped(&self) -> Option<bool> {
        let steps = self.steps?;
        let [before, _, after] = steps.stills;
        let blocked = self.stills.get(after + BLOCKED_PRESSES)?;
        let changes = ChangedBlocks::between(&self.stills[before].picture, &blocked.picture);
        let end = steps.stride.end;
        let is_at =
            |cells: f32| 3 * changes.count_in(end.moved(cells * steps.stride.step)) >= end.blocks;
        // A player who glides may have gone only a little further.
        let since = ChangedBlocks::between(&self.stills[after].picture, &blocked.picture);
        let has_stayed = self.steps_by_cells(steps) || since.count_in(end) == 0;
        match (is_at(0.0), is_at(1.0) || is_at(2.0)) {
            (true, false) => has_stayed.then_some(true),
            (false, _) => self.steps_by_cells(steps).then_some(false),
            (true, true) => None,
        }
    }

    /// The lines printed up to and including the still `last`.
    pub fn printed_until(&self, last: usize) -> Vec<String> {
        let stills = self.stills.iter().take(last + 1);
        stills.flat_map(|still| still.printed.clone()).collect()
    }
}
