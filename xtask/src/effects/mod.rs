//! What shots and blasts leave in the air and on the walls.

pub mod arrival;
pub mod explosion;
pub mod mark;
pub mod puff;
pub mod rocket;
pub mod shards;

use glam::{UVec2, Vec2, Vec4, vec2};

use crate::kit::canvas::Canvas;
use crate::kit::color::{Color, rgb};
use crate::kit::noise::Noise;
use crate::kit::sdf2::segment;
use crate::kit::vfx::{self, splash};

const SIDE: u32 = 32;
const BLOOD_OUTLINE: Color = rgb(0x300408);

pub fn fireball() -> Canvas {
    Canvas::animation(4, |index| {
        frame(|q| vfx::fireball(q, 16.0, index as f32 / 4.0))
    })
}

pub fn blood() -> Canvas {
    const AGES: [f32; 4] = [0.05, 0.35, 0.68, 1.0];
    Canvas::animation(AGES.len(), |index| {
        frame(|q| splash(q, 13.0, AGES[index], Noise(710))).outlined(BLOOD_OUTLINE)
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
