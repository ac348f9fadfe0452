//! What the walks say of the keys, the walls and the count of moves.

use cub3d_format::grid::{self, SIDES};

use super::counter::{NumberPlace, counters, counts_up, numbers};
use super::maps::{OPEN_START, WAYS};
use super::walks::{BLOCKED_PRESSES, LongWalk, OpenWalk};
use crate::play::checks::{Judgement, OurView};

pub(super) const NOT_SEEN: &str = "the player was not seen to move";
pub(super) const NO_COUNT: &str = "no count was found in what it prints";
const WALL_HELP: &str =
    "look at the cell that the key leads to before moving, in all four directions";
const COUNT_HELP: &str = "count, and print, only where the player's position changes";

impl OpenWalk {
    /// Attaches a still to a judgement, beside our picture with the player two cells in the
    /// expected direction.
    fn illustrate(&self, judgement: Judgement, still: usize) -> Judgement {
        let ours = OurView {
            position: Some(grid::center(OPEN_START + 2 * SIDES[self.way])),
            ..OurView::default()
        };
        let judgement = judgement.showing(&self.evidence).beside(ours);
        match self.stills.get(still).or(self.stills.last()) {
            Some(still) => judgement.with_picture(&still.picture),
            None => judgement,
        }
    }

    /// The index of the still after the two steps, or else past the last.
    fn after_steps(&self) -> usize {
        self.steps.map_or(usize::MAX, |steps| steps.stills[2])
    }

    fn own_counters(&self) -> Option<Vec<NumberPlace>> {
        let [_, between, after] = self.steps?.stills;
        Some(counters(
            &self.printed_until(between),
            &self.printed_until(after),
        ))
    }
}

/// `others_show`: some key was seen to step the player by cells, so a key with no visible step has
/// failed.
pub(super) fn judge_key(walk: &OpenWalk, others_show: bool) -> Judgement {
    let name = walk.key.name;
    let seen_way = walk
        .side()
        .and_then(|side| SIDES.iter().position(|&it| it == side));
    let judgement = match (seen_way, walk.stop) {
        _ if seen_way == Some(walk.way) || walk.has_won() => Judgement::passed(""),
        (Some(way), _) => Judgement::failed(
            format!("{name} goes {}", WAYS[way]),
            "y runs down the map, so W subtracts 1 from the row, and A from the column",
        ),
        (None, Some(stop)) => {
            Judgement::of_stop(stop, &walk.evidence, &format!("when {name} was pressed"))
        }
        (None, None) if walk.is_unmoved() || others_show => Judgement::failed(
            format!("{name} does not move the player"),
            "on Linux keys are keysyms, such as XK_w = 119, not the codes of macOS; and the map has \
             to be drawn again after a move",
        ),
        (None, None) => Judgement::cannot_tell(format!("with {name} {NOT_SEEN}, and did not win")),
    };
    walk.illustrate(judgement, walk.after_steps())
}

/// `None` if the walk is inconclusive.
pub(super) fn judge_wall(walk: &OpenWalk) -> Option<Judgement> {
    let after = walk.steps?.stills[2];
    let name = walk.key.name;
    let judgement = match walk.is_stopped() {
        Some(false) => Judgement::failed(format!("{name} takes the player into a wall"), WALL_HELP),
        None if walk.evidence.seen.has_crashed() => {
            let seen = format!(
                "{} when {name} was pressed at a wall",
                walk.evidence.seen.happened()
            );
            Judgement::failed(seen, WALL_HELP).for_certain()
        }
        None => return None,
        Some(true) => Judgement::passed(""),
    };
    Some(walk.illustrate(judgement, after + BLOCKED_PRESSES))
}

/// `None` if the walk is inconclusive.
pub(super) fn judge_count(walk: &OpenWalk) -> Option<Judgement> {
    // A player who glides, and was not stopped, may not have crossed a cell yet.
    walk.is_stopped()?;
    let printed: Vec<String> = walk.stills[1..]
        .iter()
        .flat_map(|still| still.printed.clone())
        .collect();
    let judgement = judge_printed(&printed, !walk.own_counters()?.is_empty())?;
    Some(walk.illustrate(judgement, walk.after_steps()))
}

/// Judges the move count from a walk that won its corridor.
pub(super) fn judge_count_of_a_win(walk: &LongWalk) -> Judgement {
    let judgement = judge_printed(&walk.printed, counts_up(&walk.printed));
    (judgement.unwrap_or(Judgement::cannot_tell(NO_COUNT))).showing(&walk.evidence)
}

fn judge_printed(printed: &[String], counts: bool) -> Option<Judgement> {
    let has_digits = |line: &String| line.contains(|it: char| it.is_ascii_digit());
    if counts {
        return Some(Judgement::passed(""));
    }
    (!printed.iter().any(has_digits)).then(|| {
        Judgement::failed(
            "the player moves, but no number is printed",
            "the mandatory part prints the count in the shell at every move, with a line end after \
             it; a count in the window is the bonus",
        )
    })
}

/// The numbers that go up with every key's steps. A printed coordinate goes up with only one key.
pub(super) fn common_counters(walks: &[OpenWalk]) -> Vec<NumberPlace> {
    let each = walks
        .iter()
        .filter_map(OpenWalk::own_counters)
        .filter(|it| !it.is_empty());
    let common = each.reduce(|all, own| all.into_iter().filter(|it| own.contains(it)).collect());
    common.unwrap_or_default()
}

/// A blocked move may be counted without being printed, which shows on the step back.
pub(super) fn judge_blocked_count(walk: &OpenWalk, counters: &[NumberPlace]) -> Option<Judgement> {
    let after = walk.steps?.stills[2];
    let back = after + BLOCKED_PRESSES + 1;
    walk.stills
        .get(back)
        .filter(|_| walk.is_stopped() == Some(true))?;
    let [before, blocked, last] =
        [after, back - 1, back].map(|it| numbers(&walk.printed_until(it)));
    let surplus = |place: &NumberPlace| {
        let rise = |later: Option<&u64>| Some(later?.saturating_sub(*before.get(place)?));
        Some(rise(blocked.get(place))?.max(rise(last.get(place))?.saturating_sub(1)))
    };
    let judgement = match counters.iter().filter_map(surplus).min()? {
        0 => Judgement::passed(""),
        1 => return None,
        surplus => Judgement::failed(
            format!(
                "{BLOCKED_PRESSES} presses of {} against a wall add {surplus} to the count",
                walk.key.name
            ),
            COUNT_HELP,
        ),
    };
    Some(walk.illustrate(judgement, back - 1))
}

/// Judges walls and blocked moves for a player that cannot be seen in the picture. The key was held
/// against a wall with a win behind it.
pub(super) fn judge_walled_walk(walk: &LongWalk) -> [Judgement; 2] {
    let both = match (walk.ended_after, walk.stop) {
        (Some(_), _) => [
            Judgement::failed("the player walks through a wall, and wins", WALL_HELP),
            Judgement::cannot_tell("no wall stops the player"),
        ],
        (None, Some(stop)) => [
            Judgement::of_stop(stop, &walk.evidence, "when the player walked into a wall"),
            Judgement::cannot_tell("no wall stops the player"),
        ],
        // A player who glides may have a cell's width to go first.
        (None, None) if counts_up(&walk.printed[walk.printed.len() / 2..]) => [
            Judgement::passed(""),
            Judgement::cannot_tell(
                "the count rises at a wall, but the player may still be gliding",
            ),
        ],
        (None, None) => [Judgement::passed(""), Judgement::passed("")],
    };
    both.map(|judgement| judgement.showing(&walk.evidence))
}
