//! What shots and blasts leave in the air and on the walls.

pub mod explosion;
pub mod mark;
pub mod puff;

use glam::{UVec2, Vec2, Vec4, vec2};

use crate::kit::canvas::{Canvas, translucent};
use crate::kit::color::{Color, rgb};
use crate::kit::flat::segment;
use crate::kit::noise::Noise;
use crate::kit::vapour::{self, splash};

const SIDE: u32 = 32;

pub fn fireball() -> Canvas {
    Canvas::animation(4, |index| {
        frame(|q| vapour::fireball(q, 16.0, index as f32 / 4.0))
    })
}

pub fn blood() -> Canvas {
    Canvas::strip(
        &[0.05, 0.35, 0.68, 1.0]
            .map(|age| frame(|q| splash(q, 13.0, age, Noise(710))).outlined(rgb(0x300408))),
    )
}

/// `picture` is given offsets from the middle of the frame.
fn frame(picture: impl Fn(Vec2) -> Vec4 + Sync) -> Canvas {
    Canvas::supersampled(UVec2::splat(SIDE), 3, |p| {
        picture(p - vec2(0.5, 0.5) * SIDE as f32)
    })
}

/// Streaks of `length` that have flown up to `distance` outwards.
fn debris(q: Vec2, distance: f32, length: f32, color: Color) -> Vec4 {
    let is_hit = (0..7).any(|index| {
        let seed = Noise(7).fork(index);
        let heading = Vec2::from_angle(index as f32 * 0.9 + 0.3 * seed.pick(0));
        let tail = heading * distance * (0.85 + 0.15 * seed.pick(1));
        segment(q, tail.into(), (tail + heading * length).into()) < 0.55
    });
    translucent(color, f32::from(is_hit))
}
