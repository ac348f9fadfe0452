//! Polished marble, and the temple wall that is faced with it.

use glam::{Vec2, vec2};

use super::ornaments::GOLD;
use super::weathering::{crack, streaks};
use crate::kit::color::{Color, rgb};
use crate::kit::curve::{ramp, repeat, wave};
use crate::kit::flat::polyline;
use crate::kit::noise::{Noise, TILE};
use crate::kit::relief::Texel;

/// Each `seed` is cut from a different part of the quarry.
pub fn marble(p: Vec2, seed: Noise, ground: Color, vein: Color) -> Color {
    let drift = p.x + p.y * seed.pick(0).signum() + 24.0 * seed.cloud(p, [4, 4]);
    let seam = wave(drift + 64.0 * seed.pick(1), TILE / 2.0).abs();
    let hairline = seed.fork(7).cloud(p, [6, 6]).abs();
    let veining =
        0.55 * ramp(0.2, 0.0, seam) + 0.25 * ramp(0.9, 0.0, seam) + 0.3 * ramp(0.06, 0.0, hairline);
    (ground * (1.0 + 0.07 * seed.pick(2))).lerp(vein, veining.min(1.0))
}

pub fn frieze(p: Vec2) -> Texel {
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
    let pale = |seed, height| {
        Texel::new(height, marble(p, seed, rgb(0xd0c8b8), rgb(0x8c8884))).glossy(0.12)
    };
    let gilt = |height| {
        Texel::new(height, GOLD * (0.9 + 0.25 * Noise(420).cloud(p, [12, 12]))).glossy(0.9)
    };

    let row = ((p.y - 10.0) / 25.0).floor();
    let x = (p.x + row * 32.0).rem_euclid(TILE);
    let inset = repeat(x, 64.0).abs().min(repeat(p.y - 10.0, 25.0).abs());
    let mut texel = Texel::new(0.0, rgb(0x787064));
    texel.lay(
        0.5 - inset,
        1.4,
        pale(Noise(421).fork(row as i32).fork((x / 64.0) as i32), 1.4),
    );
    crack(&mut texel, p, Noise(422), 0.05);

    texel.lay(
        (p.y - 21.0).abs() - 13.0,
        0.5,
        Texel::new(
            1.5,
            rgb(0x28406c) * (1.0 + 0.3 * Noise(423).cloud(p, [16, 16])),
        ),
    );
    texel.lay(
        polyline(vec2(repeat(p.x - 8.0, 16.0), p.y - 22.0), MEANDER) - 1.15,
        0.7,
        gilt(2.4),
    );
    texel.dome((p.y - 22.0).abs() - 11.5, 1.7, gilt(2.0));
    texel.lay(p.y - 8.5, 1.5, pale(Noise(424), 2.5));
    texel.lay(
        (repeat(p.x, 8.0).abs() - 2.5).max(p.y - 7.5),
        0.8,
        pale(Noise(424), 4.0),
    );
    texel.lay(p.y - 3.0, 1.0, pale(Noise(424), 4.5));

    let mut plinth =
        Texel::new(3.0, marble(p, Noise(425), rgb(0x7c847c), rgb(0xb4b8ac))).glossy(0.15);
    plinth.score(repeat(p.x - 32.0, 64.0), 0.9);
    texel.lay(112.0 - p.y, 1.0, plinth);
    texel.dome(p.y - 111.0, 3.0, pale(Noise(426), 2.0));
    texel.stain(rgb(0x70644c), 0.2 * streaks(p, Noise(427)));
    texel
}
