//! The exit: it does nothing until all is collected, and then ends the game.

use std::path::Path;
use std::time::Duration;

use cub3d_format::Error;

use super::walks::LongWalk;
use crate::play::checks::Judgement;
use crate::play::session::{Evidence, Harness, Stop};
use crate::play::window::Keysym;

/// Three cells to the exit, and one press to spare for a player who first turns.
const PRESSES_TO_THE_EXIT: usize = 4;
/// The time allowed for the game to end. A retry waits longer, for a victory animation.
const ENDING_TIME: Duration = Duration::from_millis(300);
const CELEBRATION_TIME: Duration = Duration::from_millis(2000);
const EARLY_HELP: &str = "at the exit, compare what is collected with the number of C in the map";
const EARLY_END: &str = "the exit ends the game with one of two things collected";

/// The keys that go right and left, one cell a press.
#[derive(Clone, Copy)]
pub(super) struct Stepper {
    pub right: Keysym,
    pub left: Keysym,
}

impl Stepper {
    /// Walks to the exit, waits for `wait`, and returns whether the player can walk back. `None` if
    /// the walk never started.
    fn walks_on(
        self,
        harness: Harness<'_>,
        map: &Path,
        wait: Duration,
    ) -> Result<(Option<Result<bool, Stop>>, Evidence), Error> {
        let mut has_set_off = false;
        let (result, evidence) = harness.attempt(map, |session| {
            let mut stills = vec![session.first_still()?];
            has_set_off = true;
            (0..PRESSES_TO_THE_EXIT).try_for_each(|_| session.step(self.right, &mut stills))?;
            session.pause(wait)?;
            stills.push(session.first_still()?);
            let steps = session.step_twice(self.left, &mut stills)?;
            Ok(steps.is_some_and(|steps| steps.stride.side().x < 0))
        })?;
        Ok((has_set_off.then_some(result), evidence))
    }

    pub fn check_early_exit(self, harness: Harness<'_>, map: &Path) -> Result<Judgement, Error> {
        let (result, evidence) = self.walks_on(harness, map, ENDING_TIME)?;
        let judgement = match result {
            None => Judgement::cannot_tell("it does not play the map that shows this"),
            Some(Ok(true)) => Judgement::passed(""),
            Some(Ok(false)) => {
                Judgement::cannot_tell("after the exit, the player was no longer seen to move")
            }
            Some(Err(Stop::Ended)) if !evidence.seen.has_crashed() => {
                Judgement::failed(EARLY_END, EARLY_HELP)
            }
            Some(Err(stop)) => Judgement::of_stop(stop, &evidence, "on the way to the exit"),
        };
        Ok(judgement.showing(&evidence))
    }

    /// `walks_on_otherwise`: the player was seen to walk back from an exit that was not earned.
    pub fn check_earned_exit(
        self,
        harness: Harness<'_>,
        map: &Path,
        walks_on_otherwise: bool,
    ) -> Result<Judgement, Error> {
        let wait = if harness.timeout_scale > 1 {
            CELEBRATION_TIME
        } else {
            ENDING_TIME
        };
        let (result, evidence) = self.walks_on(harness, map, wait)?;
        let judgement = match result {
            None => Judgement::cannot_tell("it does not play the map that shows this"),
            Some(Ok(true)) => Judgement::failed(
                "with everything collected, the player reaches the exit and can walk on",
                "count each C once as it is taken, and end the game when the player steps onto E \
                 with all of them",
            ),
            Some(Ok(false)) if walks_on_otherwise => {
                Judgement::passed("the player stops, and the window stays")
            }
            Some(Ok(false)) => {
                Judgement::cannot_tell("the player stops, but also at an exit that is not earned")
            }
            Some(Err(Stop::Ended)) if !evidence.seen.has_crashed() => Judgement::passed(""),
            Some(Err(stop)) => Judgement::of_stop(stop, &evidence, "at the exit"),
        };
        Ok(judgement.showing(&evidence))
    }
}

/// Judges the early exit for a player that cannot be seen in the picture, but that won a corridor
/// of this length in less time.
pub(super) fn judge_long_walk_to_early_exit(walk: &LongWalk) -> Judgement {
    let judgement = match (walk.ended_after, walk.stop) {
        (Some(_), _) => Judgement::failed(EARLY_END, EARLY_HELP),
        (None, Some(stop)) => Judgement::of_stop(stop, &walk.evidence, "on the way to the exit"),
        (None, None) => Judgement::passed(""),
    };
    judgement.showing(&walk.evidence)
}
