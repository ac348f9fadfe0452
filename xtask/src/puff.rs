//! Where a shot lands: a spark, then dust.

use glam::{UVec2, Vec2, Vec4, vec2};

use crate::kit::canvas::{Canvas, over, translucent};
use crate::kit::color::{Color, rgb};
use crate::kit::flat::segment;
use crate::kit::noise::Noise;
use crate::kit::vapour::{burst, cloud};

const SIDE: u32 = 32;
const DUST: Color = rgb(0xccc4b4);

pub fn strip() -> Canvas {
    let dust = |q, rise, radius, density| cloud(q + Vec2::Y * rise, radius, density, DUST, Noise(4));
    Canvas::strip(&[
        frame(|q| over(burst(q, 11.0, 1.0, Noise(3)), debris(q, 8.0, 5.0, rgb(0xffe080)))),
        frame(|q| {
            let embers = over(burst(q, 5.5, 0.6, Noise(5)), debris(q, 12.0, 2.5, rgb(0xffa030)));
            over(embers, dust(q, 0.0, 11.5, 0.95))
        }),
        frame(|q| over(debris(q - Vec2::Y, 13.5, 0.6, rgb(0x585048)), dust(q, 0.5, 14.0, 0.72))),
        frame(|q| dust(q, 1.0, 15.0, 0.36)),
    ])
}

/// `picture` is given offsets from the middle of the frame.
fn frame(picture: impl Fn(Vec2) -> Vec4 + Sync) -> Canvas {
    Canvas::supersampled(UVec2::splat(SIDE), 3, |p| picture(p - vec2(0.5, 0.5) * SIDE as f32))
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
