//! A hit on metal or bone: a white star, then sparks that arc out and cool.

use glam::{Vec2, Vec4};

use super::played;
use super::spray::Spray;
use crate::kit::canvas::{Canvas, over};
use crate::kit::color::{Color, band, palette};
use crate::kit::curve::smoothstep;
use crate::kit::noise::Noise;
use crate::kit::sdf2::rotated;

const HEATS: [Color; 5] = palette([0xb02c08, 0xf87014, 0xffb830, 0xffec88, 0xffffff]);
const SPARKS: Spray = Spray {
    drops: 30,
    fan: 5.2,
    reach: [0.45, 0.97],
    size: [0.026, 0.038],
    trail: 0.36,
    lift: 0.08,
    fall: 0.56,
};
/// The age at which the star has gone.
const STAR_LIFE: f32 = 0.42;

pub fn strip() -> Canvas {
    let ages = [0.1, 0.21, 0.35, 0.52, 0.72, 0.92];
    played(96, &ages, |q, age| shower(q, age, Noise(720)))
}

/// The pixel at `q`, in radii of the effect. `age` runs from 0 to 1.
pub fn shower(q: Vec2, age: f32, seed: Noise) -> Vec4 {
    let sparks = SPARKS.at(q, age, seed).map_or(Vec4::ZERO, |streak| {
        let heat = 0.3 + 0.62 * streak.along + 0.15 * streak.variation - 0.62 * age;
        band(&HEATS, heat).extend(1.0)
    });
    over(star(q, age), sparks)
}

fn star(q: Vec2, age: f32) -> Vec4 {
    let rays = |angle: f32, length: f32| {
        let folded = rotated(q, [0.0; 2], angle).abs() / length;
        folded.x.sqrt() + folded.y.sqrt()
    };
    let length = (0.8 * smoothstep(STAR_LIFE, 0.0, age)).max(f32::EPSILON);
    let reach = rays(0.25, length).min(rays(1.04, 0.6 * length));
    if reach > 1.0 {
        return Vec4::ZERO;
    }
    band(&HEATS, 2.4 - 2.0 * reach).extend(1.0)
}
