//! Playing a so_long.
//!
//! The player is found by what two steps change in the picture. Where that fails, as when the view
//! scrolls or the player glides, a key's direction is proved by winning a map that can be won only
//! in that direction.

mod changes;
mod counter;
mod exits;
mod maps;
mod moves;
mod stepping;
mod walks;

use std::time::Duration;

use cub3d_format::Error;
use glam::IVec2;

use self::changes::ChangedBlocks;
use self::exits::{Stepper, judge_long_walk_to_early_exit};
use self::maps::Maps;
use self::moves::{NO_COUNT, NOT_SEEN};
use self::walks::{KeyLayout, LongWalk, OpenWalk};
use super::basics::{self, WINDOW};
use super::checks::Section::{Moving, Rules};
use super::checks::{Check, Judgement, Scorecard};
use super::session::{Harness, TITLE_INPUTS};
use super::window::Keysym;

const WALKING: Check = Check::new("move", Moving, "W A S D each move the right way");
const WALLS: Check = Check::new("walls", Moving, "a wall stops the player");
const COUNT: Check = Check::new("move-count", Rules, "the count of moves is printed");
const BLOCKED_COUNT: Check = Check::new("blocked-move", Rules, "a blocked move is not counted");
const EARLY_EXIT: Check = Check::new(
    "exit-early",
    Rules,
    "the exit does nothing until all is collected",
);
const EARNED_EXIT: Check = Check::new("exit", Rules, "the exit then ends the game");
pub(super) const CHECKS: [Check; 6] = [
    WALKING,
    WALLS,
    COUNT,
    BLOCKED_COUNT,
    EARLY_EXIT,
    EARNED_EXIT,
];

/// The checks that a walk in the open map can decide.
const WALK_CHECKS: [Check; 4] = [WALKING, WALLS, COUNT, BLOCKED_COUNT];

const WASD: KeyLayout = [Keysym::W, Keysym::D, Keysym::S, Keysym::A];
/// Other key layouts that the subject allows.
const OTHER_LAYOUTS: [KeyLayout; 2] = [
    [Keysym::Z, Keysym::D, Keysym::S, Keysym::Q],
    [Keysym::UP, Keysym::RIGHT, Keysym::DOWN, Keysym::LEFT],
];
const UP: usize = 0;
const RIGHT: usize = 1;
const DOWN: usize = 2;
const LEFT: usize = 3;

pub(super) fn play(
    mut harness: Harness<'_>,
    uses_valgrind: bool,
    card: &mut Scorecard,
) -> Result<(), Error> {
    let opening = basics::open_first_map(&mut harness, |it| Ok(Maps::write(it)?.open))?;
    card.add(WINDOW, opening);
    let maps = Maps::write(harness)?;
    if !card.has_passed(WINDOW) {
        card.give_up("it shows no picture");
        return Ok(());
    }
    let mut first = OpenWalk::take(harness, &maps, WASD, RIGHT)?;
    if !first.has_moved() {
        harness.title_inputs = find_title_inputs(harness, &maps)?;
    }
    if harness.title_inputs > 0 {
        first = OpenWalk::take(harness, &maps, WASD, RIGHT)?;
    }
    basics::check_rest(harness, &maps.open, uses_valgrind, card)?;

    let (keys, mut walks) = walk_each_way(harness, &maps, first)?;
    while let Some(way) = doubted_way(&walks) {
        walks[way] = OpenWalk::take(harness.with_doubled_timeouts(), &maps, keys, way)?;
        walks[way].is_retry = true;
    }
    add_walks(&walks, keys, card);
    card.give_up(NOT_SEEN);
    check_by_going_right(harness, &maps, &walks, card)
}

/// How many of the title inputs it takes to change much of the picture. 0 if none does.
fn find_title_inputs(harness: Harness<'_>, maps: &Maps) -> Result<usize, Error> {
    const MIN_CHANGED_SHARE: f32 = 0.15;
    let mut count = 0;
    let (_result, _) = harness.attempt(&maps.open, |session| {
        let mut before = session.first_still()?;
        for index in 0..TITLE_INPUTS.len() {
            session.send_title_input(index)?;
            let after = session.first_still()?;
            let changes = ChangedBlocks::between(&before.picture, &after.picture);
            if changes.without(&before.noise).share() >= MIN_CHANGED_SHARE {
                count = index + 1;
                break;
            }
            before = after;
        }
        Ok(())
    })?;
    Ok(count)
}

/// Walks in each direction with W A S D, or with another layout if W and A do nothing and its keys
/// work.
fn walk_each_way(
    harness: Harness<'_>,
    maps: &Maps,
    right: OpenWalk,
) -> Result<(KeyLayout, Vec<OpenWalk>), Error> {
    let walk = |keys, way| OpenWalk::take(harness, maps, keys, way);
    let (up, left) = (walk(WASD, UP)?, walk(WASD, LEFT)?);
    if !up.has_moved() && !left.has_moved() {
        let is_deaf = up.is_unmoved();
        let shares_a_dead_key = |keys: &KeyLayout| keys[RIGHT] == right.key && right.is_unmoved();
        for keys in OTHER_LAYOUTS
            .into_iter()
            .filter(|keys| !shares_a_dead_key(keys))
        {
            let up = walk(keys, UP)?;
            if up.has_moved() || (is_deaf && !up.is_unmoved()) {
                return Ok((
                    keys,
                    vec![up, walk(keys, RIGHT)?, walk(keys, DOWN)?, walk(keys, LEFT)?],
                ));
            }
        }
    }
    Ok((WASD, vec![up, right, walk(WASD, DOWN)?, left]))
}

/// Judges one walk for each of [`WALK_CHECKS`].
fn judge_walk(walks: &[OpenWalk], way: usize) -> [Option<Judgement>; 4] {
    let walk = &walks[way];
    [
        Some(moves::judge_key(
            walk,
            walks.iter().any(|it| it.is_stopped().is_some()),
        )),
        moves::judge_wall(walk),
        moves::judge_count(walk),
        moves::judge_blocked_count(walk, &moves::common_counters(walks)),
    ]
}

/// The next walk that needs a retry. Each failing key is named in the report, so each needs its
/// own. For the other checks, one walk that fails again is enough.
fn doubted_way(walks: &[OpenWalk]) -> Option<usize> {
    let each = [UP, RIGHT, DOWN, LEFT].map(|way| judge_walk(walks, way));
    WALK_CHECKS.iter().enumerate().find_map(|(index, &check)| {
        let fails = |&way: &usize| {
            each[way][index]
                .as_ref()
                .is_some_and(Judgement::needs_retry)
        };
        let (confirmed, doubted): (Vec<usize>, Vec<usize>) = (0..walks.len())
            .filter(fails)
            .partition(|&way| walks[way].is_retry);
        doubted
            .first()
            .copied()
            .filter(|_| check == WALKING || confirmed.is_empty())
    })
}

fn add_walks(walks: &[OpenWalk], keys: KeyLayout, card: &mut Scorecard) {
    let mut ways = [UP, RIGHT, DOWN, LEFT];
    ways.sort_by_key(|&way| !walks[way].is_retry);
    let each = ways.map(|way| judge_walk(walks, way));
    for (index, check) in WALK_CHECKS.into_iter().enumerate() {
        let all = || each.iter().filter_map(|it| it[index].clone());
        let Some(mut worst) = Judgement::worst(all()) else {
            continue;
        };
        if check == WALKING && worst.has_failed() {
            let failed = all().filter(Judgement::has_failed).map(|it| it.seen);
            worst.seen = failed.collect::<Vec<String>>().join(", and ");
        } else if check == WALKING && worst.has_passed() && keys != WASD {
            let names = keys.map(|key| key.name).join(" ");
            worst.seen = format!("with {names}, which the subject allows");
        }
        card.add(check, worst);
    }
}

/// Checks the exits, and whatever the open walks left undecided.
fn check_by_going_right(
    harness: Harness<'_>,
    maps: &Maps,
    walks: &[OpenWalk],
    card: &mut Scorecard,
) -> Result<(), Error> {
    let key_to = |side: IVec2| walks.iter().find(|it| it.side() == Some(side));
    let steps_by_cells = |walk: &&OpenWalk| walk.is_stopped().is_some();
    if let (Some(right), Some(left)) = (
        key_to(IVec2::X).filter(steps_by_cells),
        key_to(IVec2::NEG_X),
    ) {
        let stepper = Stepper {
            right: right.key,
            left: left.key,
        };
        let early =
            Judgement::confirmed(harness, |it| stepper.check_early_exit(it, &maps.early_exit))?;
        let earned = |it| stepper.check_earned_exit(it, &maps.earned_exit, early.has_passed());
        card.add(EARNED_EXIT, Judgement::confirmed(harness, earned)?);
        card.add(EARLY_EXIT, early);
        card.give_up(if card.has_passed(WALLS) {
            NO_COUNT
        } else {
            "no wall stops the player"
        });
        return Ok(());
    }

    let key = key_to(IVec2::X).unwrap_or(&walks[RIGHT]).key;
    let corridor = LongWalk::take(harness, &maps.corridors[RIGHT], key, walks::CORRIDOR_TIME)?;
    let Some(took) = corridor.ended_after else {
        return Ok(());
    };
    card.add(
        EARNED_EXIT,
        Judgement::passed("").showing(&corridor.evidence),
    );
    // The program has ended, so its output is complete and no retry is needed.
    card.add(COUNT, moves::judge_count_of_a_win(&corridor));
    let time = 2 * took + Duration::from_millis(300);
    let early = |harness| {
        Ok(judge_long_walk_to_early_exit(&LongWalk::take(
            harness,
            &maps.early_exit,
            key,
            time,
        )?))
    };
    card.add(EARLY_EXIT, Judgement::confirmed(harness, early)?);
    let [wall, blocked] =
        moves::judge_walled_walk(&LongWalk::take(harness, &maps.walled, key, time)?);
    card.add(WALLS, wall);
    card.give_up(NO_COUNT);
    if card.has_passed(COUNT) {
        card.add(BLOCKED_COUNT, blocked);
    }
    Ok(())
}
