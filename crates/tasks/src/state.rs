//! An episode as a few numbers, for agents that need no picture. `docs/tasks.md` lists them.

use arrayvec::ArrayVec;
use cub3d_engine::{KeyColor, Thing, ThingKind};
use glam::{DVec2, DVec3};

use crate::Episode;

const PLAYER_NUMBERS: usize = 8 + KeyColor::NAMED.len();
const RAYS: usize = 8;
/// In cells: what a ray reports if it meets nothing sooner.
const RAY_REACH: f64 = 64.0;
/// How many enemies are listed, and how many items.
const NEAREST: usize = 4;
const THING_NUMBERS: usize = 3;

pub const STATE_LENGTH: usize = PLAYER_NUMBERS + RAYS + 2 * NEAREST * THING_NUMBERS;
/// No number is farther from 0 than this, which is beyond the largest map's diagonal.
pub const STATE_LIMIT: f32 = 100_000.0;

pub(crate) fn write(episode: &Episode, state: &mut [f32; STATE_LENGTH]) {
    let player = episode.player();
    let ahead = player.pose.forward();
    let mut numbers = ArrayVec::<f64, STATE_LENGTH>::new();
    numbers.extend(player.position());
    numbers.extend(ahead.to_array());
    numbers.extend(
        [player.health(), player.armour(), episode.rounds()].map(|count| f64::from(count) / 100.0),
    );
    numbers.extend(KeyColor::NAMED.map(|(_, key)| f64::from(player.has_key(key))));

    let eighth_turn = DVec2::ONE.normalize();
    let mut direction = ahead;
    for _ in 0..RAYS {
        let hit = episode
            .game
            .cast_ray(player.eye().position(), direction.extend(0.0).into());
        numbers.push(hit.map_or(RAY_REACH, |hit| hit.distance().min(RAY_REACH)));
        direction = direction.rotate(eighth_turn);
    }

    let is_enemy =
        |thing: &Thing| matches!(thing.kind(), ThingKind::Enemy(_)) && thing.health() > 0;
    let is_item = |thing: &Thing| matches!(thing.kind(), ThingKind::Item(_));
    for is_wanted in [is_enemy, is_item] {
        let offset = |thing: Thing| DVec3::from(thing.position()).truncate() - player.pose.position;
        let offsets = nearest(episode.game.things().filter(is_wanted).map(offset));
        for nth in 0..NEAREST {
            let relative = |offset: &DVec2| [1.0, ahead.perp_dot(*offset), ahead.dot(*offset)];
            numbers.extend(offsets.get(nth).map_or([0.0; THING_NUMBERS], relative));
        }
    }
    for (to, number) in state.iter_mut().zip(numbers) {
        *to = number as f32;
    }
}

/// The shortest offsets, in order.
fn nearest(offsets: impl Iterator<Item = DVec2>) -> ArrayVec<DVec2, { NEAREST + 1 }> {
    let mut nearest = ArrayVec::<DVec2, _>::new();
    for offset in offsets {
        let place = nearest.partition_point(|it| it.length_squared() <= offset.length_squared());
        nearest.insert(place, offset);
        nearest.truncate(NEAREST);
    }
    nearest
}
