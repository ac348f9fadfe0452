//! What shots and blasts leave in the air and on the walls.

pub mod arrival;
pub mod blood;
pub mod explosion;
pub mod mark;
pub mod puff;
pub mod rocket;
pub mod shards;
pub mod sparks;
mod spray;
pub mod ward;

use glam::{UVec2, Vec2, Vec4, vec2};

use crate::kit::canvas::Canvas;
use crate::kit::color::Color;
use crate::kit::noise::Noise;
use crate::kit::sdf2::segment;
use crate::kit::vfx;

const SIDE: u32 = 32;

pub fn fireball() -> Canvas {
    Canvas::animation(4, |index| {
        frame(|q| vfx::fireball(q, 16.0, index as f32 / 4.0))
    })
}

/// A frame of `side` pixels for each of `ages`. `picture` is given points from -1 to 1, and the age.
fn played(side: u32, ages: &[f32], picture: impl Fn(Vec2, f32) -> Vec4 + Sync) -> Canvas {
    Canvas::animation(ages.len(), |index| {
        Canvas::supersampled(UVec2::splat(side), 1, |pixel| {
            picture(pixel * 2.0 / side as f32 - 1.0, ages[index])
        })
    })
}

/// `picture` is given offsets from the middle of the frame.
fn frame(picture: impl Fn(Vec2) -> Vec4 + Sync) -> Canvas {
    Canvas::supersampled(UVec2::splat(SIDE), 3, |p| {
        picture(p - vec2(0.5, 0.5) * SIDE as f32)
    })
}

/// Streaks of `length` that have flown up to `distance` outwards.
fn debris(q: Vec2, distance: f32, length: f32, color: Color) -> Vec4 {
    for index in 0..7 {
        let seed = Noise(7).fork(index);
        let heading = Vec2::from_angle(index as f32 * 0.9 + 0.3 * seed.random(0));
        let tail = heading * distance * (0.85 + 0.15 * seed.random(1));
        let head = tail + heading * length;
        if segment(q, tail.into(), head.into()) < 0.55 {
            return color.extend(1.0);
        }
    }
    Vec4::ZERO
}
