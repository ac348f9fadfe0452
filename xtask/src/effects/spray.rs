//! Drops that are thrown from a point, slow in the air and fall. Blood and sparks are made of them.
//!
//! Lengths are in radii of the effect, with y down, and `age` runs from 0 to 1.

use std::f32::consts::FRAC_PI_2;

use glam::{FloatExt, Vec2};

use crate::kit::curve::smoothstep;
use crate::kit::noise::Noise;
use crate::kit::sdf3::capsule;

/// How many straight pieces a drop's curved trail is made of.
const TRAIL_PIECES: usize = 5;
/// The higher, the more of its way a drop flies in the first instant.
const DRAG: f32 = 6.0;
/// Drops leave at different ages, or their heads would lie on a circle.
const MAX_DELAY: f32 = 0.3;
/// A fresh streak is a spike, thick at the tail. By this age its weight has run to its head.
const GATHERED_AGE: f32 = 0.4;

pub struct Spray {
    pub drops: i32,
    /// The angle that the drops are spread over, about straight up, in radians.
    pub fan: f32,
    /// How far the slowest and the fastest drop would fly.
    pub reach: [f32; 2],
    /// The radius of the smallest and of the largest drop.
    pub size: [f32; 2],
    /// How long ago the end of a drop's trail was its head, when the spray is fresh.
    pub trail: f32,
    /// How far every drop is carried upwards, and how far it has fallen by the end.
    pub lift: f32,
    pub fall: f32,
}

/// Where a point lies in a drop.
pub struct Streak {
    /// From 0 at the tail to 1 at the head.
    pub along: f32,
    /// From -1 to 1, and different for each drop.
    pub variation: f32,
    /// Whether it is on the upper left of the drop, which catches the light.
    pub is_lit: bool,
}

impl Spray {
    /// The first drop that covers `q`.
    pub fn at(&self, q: Vec2, age: f32, seed: Noise) -> Option<Streak> {
        if q.abs().max_element() > 1.0 {
            return None;
        }
        (0..self.drops).find_map(|index| self.streak(q, age, index, seed))
    }

    fn streak(&self, q: Vec2, age: f32, index: i32, spray: Noise) -> Option<Streak> {
        let seed = spray.fork(index);
        let share = |index| 0.5 + 0.5 * seed.random(index);
        let across = (index as f32 + share(0)) / self.drops as f32;
        let angle = (across - 0.5) * self.fan - FRAC_PI_2;
        let reach = self.reach[0].lerp(self.reach[1], share(1));
        let throw = Vec2::from_angle(angle) * reach - Vec2::Y * self.lift;
        let path = |time: f32| {
            let flown = time * (1.0 + DRAG) / (1.0 + DRAG * time);
            (throw * flown + Vec2::Y * self.fall * time * time).extend(0.0)
        };
        let age = age - MAX_DELAY * share(6) * share(6);
        let life = 0.75 + 0.6 * share(2);
        let spent = age / life;
        if spent <= 0.0 || spent >= 1.0 {
            return None;
        }
        let size = self.size[0].lerp(self.size[1], share(3) * share(3)) * (1.0 - 0.6 * spent);
        let tail = (age - self.trail * (1.0 - 0.6 * age) * (0.5 + 0.5 * share(4))).max(0.0);
        let gathered = smoothstep(0.1, GATHERED_AGE, age);
        let girth = |along: f32| size * (0.3 + 0.7 * (1.0 - along).lerp(along * along, gathered));
        (0..TRAIL_PIECES).rev().find_map(|piece| {
            let ends = [piece, piece + 1].map(|end| end as f32 / TRAIL_PIECES as f32);
            let [from, to] = ends.map(|along| path(tail.lerp(age, along)));
            let radii = ends.map(girth);
            let distance = |q: Vec2| capsule(q.extend(0.0), from, to, radii);
            (distance(q) < 0.0).then(|| Streak {
                along: ends[1],
                variation: seed.random(5),
                is_lit: distance(q - 0.55 * size) > 0.0,
            })
        })
    }
}
