//! Where a thing arrives: a column of cold light, which thins out into rising sparks.

use glam::{UVec2, Vec2, Vec4, vec2};

use crate::kit::canvas::Canvas;
use crate::kit::color::{Color, rgb};
use crate::kit::curve::smoothstep;
use crate::kit::noise::Noise;

const SIDE: f32 = 64.0;
const FRAMES: usize = 7;
const SPARKS: i32 = 22;
const RIM: Color = rgb(0x4090ff);
const CORE: Color = rgb(0xf0faff);

pub fn strip() -> Canvas {
    Canvas::animation(FRAMES, |index| {
        let age = index as f32 / FRAMES as f32;
        Canvas::supersampled(UVec2::splat(SIDE as u32), 3, |p| {
            light(p / SIDE * 2.0 - 1.0, age)
        })
    })
}

/// `q` runs from -1 to 1 across the frame, and `age` from 0 to 1.
fn light(q: Vec2, age: f32) -> Vec4 {
    let half_width = 0.62 * (1.0 - age) * (1.0 - age) + 0.02;
    let column = smoothstep(1.0, 0.2, (q / vec2(half_width, 1.0)).length()) * (1.0 - 0.7 * age);
    let spark = |index: i32| {
        let seed = Noise(930).fork(index);
        let start = vec2(seed.random(0) - 0.5, 1.7 * seed.random(1) - 0.7);
        let at = start * vec2(1.0 + 0.7 * age, 1.0) - Vec2::Y * 0.3 * age;
        smoothstep(1.0, 0.3, ((q - at) / vec2(0.04, 0.1)).length()) * (1.0 - 0.6 * age)
    };
    let strength = (0..SPARKS).map(spark).fold(column, f32::max);
    (RIM.lerp(CORE, strength * strength) * strength).extend(strength)
}
