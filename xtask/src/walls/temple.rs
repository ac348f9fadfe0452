//! Polished marble, and the temple wall that is faced with it.

use glam::{Vec2, vec2};

use super::ornaments::GOLD;
use super::weathering::{crack, streaks};
use crate::kit::color::{Color, rgb};
use crate::kit::curve::{repeat, smoothstep, wave};
use crate::kit::height_field::Texel;
use crate::kit::noise::{Noise, TILE};
use crate::kit::sdf2::polyline;

const PALE_MARBLE: Color = rgb(0xd0c8b8);
const PALE_VEIN: Color = rgb(0x8c8884);
const JOINT: Color = rgb(0x787064);
const LAPIS: Color = rgb(0x28406c);
const PLINTH_MARBLE: Color = rgb(0x7c847c);
const PLINTH_VEIN: Color = rgb(0xb4b8ac);
const DIRT: Color = rgb(0x70644c);
const MEANDER: &[[f32; 2]] = &[
    [-8.0, 6.0],
    [8.0, 6.0],
    [-6.0, 6.0],
    [-6.0, -6.0],
    [6.0, -6.0],
    [6.0, 2.0],
    [-2.0, 2.0],
    [-2.0, -2.0],
    [2.0, -2.0],
];

/// Each `seed` is cut from a different part of the quarry.
pub fn marble(p: Vec2, seed: Noise, ground: Color, vein: Color) -> Color {
    let drift = p.x + p.y * seed.random(0).signum() + 24.0 * seed.fbm(p, [4, 4]);
    let seam = wave(drift + 64.0 * seed.random(1), TILE / 2.0).abs();
    let hairline = seed.fork(7).fbm(p, [6, 6]).abs();
    let veining = 0.55 * smoothstep(0.2, 0.0, seam)
        + 0.25 * smoothstep(0.9, 0.0, seam)
        + 0.3 * smoothstep(0.06, 0.0, hairline);
    (ground * (1.0 + 0.07 * seed.random(2))).lerp(vein, veining.min(1.0))
}

pub fn frieze(p: Vec2) -> Texel {
    let row = ((p.y - 10.0) / 25.0).floor();
    let x = (p.x + row * 32.0).rem_euclid(TILE);
    let inset = repeat(x, 64.0).abs().min(repeat(p.y - 10.0, 25.0).abs());
    let mut texel = Texel::new(0.0, JOINT);
    let seed = Noise(421).fork(row as i32).fork((x / 64.0) as i32);
    texel.lay(0.5 - inset, 1.4, pale(p, seed, 1.4));
    crack(&mut texel, p, Noise(422), 0.05);

    meander_band(&mut texel, p);
    cornice(&mut texel, p);

    plinth(&mut texel, p);
    texel.stain(DIRT, 0.2 * streaks(p, Noise(427)));
    texel
}

fn meander_band(texel: &mut Texel, p: Vec2) {
    let ground = LAPIS * (1.0 + 0.3 * Noise(423).fbm(p, [16, 16]));
    texel.lay((p.y - 21.0).abs() - 13.0, 0.5, Texel::new(1.5, ground));
    let repeated = vec2(repeat(p.x - 8.0, 16.0), p.y - 22.0);
    texel.lay(polyline(repeated, MEANDER) - 1.15, 0.7, gilt(p, 2.4));
    texel.dome((p.y - 22.0).abs() - 11.5, 1.7, gilt(p, 2.0));
}

fn cornice(texel: &mut Texel, p: Vec2) {
    texel.lay(p.y - 8.5, 1.5, pale(p, Noise(424), 2.5));
    let dentils = (repeat(p.x, 8.0).abs() - 2.5).max(p.y - 7.5);
    texel.lay(dentils, 0.8, pale(p, Noise(424), 4.0));
    texel.lay(p.y - 3.0, 1.0, pale(p, Noise(424), 4.5));
}

fn plinth(texel: &mut Texel, p: Vec2) {
    let color = marble(p, Noise(425), PLINTH_MARBLE, PLINTH_VEIN);
    let mut plinth = Texel::new(3.0, color).glossy(0.15);
    plinth.score(repeat(p.x - 32.0, 64.0), 0.9);
    texel.lay(112.0 - p.y, 1.0, plinth);
    texel.dome(p.y - 111.0, 3.0, pale(p, Noise(426), 2.0));
}

fn pale(p: Vec2, seed: Noise, height: f32) -> Texel {
    Texel::new(height, marble(p, seed, PALE_MARBLE, PALE_VEIN)).glossy(0.12)
}

fn gilt(p: Vec2, height: f32) -> Texel {
    let tarnish = Noise(420).fbm(p, [12, 12]);
    Texel::new(height, GOLD * (0.9 + 0.25 * tarnish)).glossy(0.9)
}
