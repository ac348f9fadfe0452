//! What time does to any wall.

use glam::Vec2;

use crate::kit::color::{Color, gradient, palette, rgb};
use crate::kit::curve::smoothstep;
use crate::kit::height_field::Texel;
use crate::kit::noise::Noise;

const HAZARD_YELLOW: Color = rgb(0xd2a426);
const HAZARD_BLACK: Color = rgb(0x282624);

/// Cracks about `share` of the surface.
pub fn crack(texel: &mut Texel, p: Vec2, seed: Noise, share: f32) {
    let threshold = 0.6 - share * 1.2;
    let width = smoothstep(threshold, threshold + 0.4, seed.fork(1).perlin(p, [3, 3])) * 0.8;
    if width > 0.1 {
        let ragged = seed.warp(p, 10, 2.5);
        texel.score(seed.voronoi(ragged, 4).border, width);
    }
}

/// Scatters small holes.
pub fn pit(texel: &mut Texel, p: Vec2, seed: Noise) {
    let cell = seed.voronoi(p, 18);
    let radius = cell.seed.random(0) * 2.2 - 0.7;
    if radius > 0.4 {
        texel.score(cell.offset.length(), radius);
    }
}

/// Dirt that rain has drawn downwards, between 0 and 1.
pub fn streaks(p: Vec2, seed: Noise) -> f32 {
    let runs = seed.fbm(p, [14, 1]);
    let patches = seed.fork(9).fbm(p, [3, 2]);
    smoothstep(-0.1, 0.8, runs * 0.7 + patches * 0.6)
}

pub fn rust_color(p: Vec2) -> Color {
    const RUSTS: [Color; 4] = palette([0x3e2418, 0x683c22, 0x8a542e, 0xa67440]);
    gradient(&RUSTS, 0.5 + 0.55 * Noise(70).fbm(p, [10, 7]))
}

/// Paints over the surface, except where the paint has flaked off.
pub fn worn_paint(texel: &mut Texel, p: Vec2, color: Color) {
    let intact = smoothstep(0.52, 0.4, Noise(71).fbm(p, [11, 11]));
    let faded = color * (1.0 + 0.25 * Noise(72).fbm(p, [6, 6]));
    texel.stain(faded, intact * 0.94);
    texel.height += intact * 0.15;
}

/// Worn black and yellow diagonals.
pub fn hazard_stripes(texel: &mut Texel, p: Vec2, period: f32) {
    let is_yellow = (p.x + p.y).rem_euclid(period) < period / 2.0;
    let color = if is_yellow {
        HAZARD_YELLOW
    } else {
        HAZARD_BLACK
    };
    worn_paint(texel, p, color);
}
