//! A garden wall that ivy has all but swallowed.

use glam::{Vec2, ivec2, vec2};

use super::masonry::mossy_stone;
use crate::kit::color::{Color, gradient, palette, rgb};
use crate::kit::curve::{ramp, repeat};
use crate::kit::flat::{polygon, segment};
use crate::kit::noise::{Noise, TILE};
use crate::kit::relief::Texel;

const GREENS: [Color; 4] = palette([0x1c4028, 0x306430, 0x4c8838, 0x88ac4c]);
const LEAVES_ACROSS: i32 = 20;
const PITCH: f32 = TILE / LEAVES_ACROSS as f32;

pub fn overgrown(p: Vec2) -> Texel {
    let mut texel = mossy_stone(p);
    texel.color *= Color::new(1.1, 1.05, 0.9);
    texel.stain(rgb(0x14200f), 0.9 * ramp(0.0, 0.45, vigour(p)));
    for (index, radius) in (0..).zip([1.6, 1.0]) {
        let seed = Noise(400).fork(index);
        let across = repeat(
            p.x + 23.0 * index as f32 + 13.0 * seed.smooth(p, [2, 4]),
            TILE / 3.0,
        );
        texel.dome(
            across,
            radius,
            Texel::new(3.8, rgb(0x6c5034) * (1.0 + 0.4 * seed.cloud(p, [30, 12]))),
        );
    }
    let home = (p / PITCH).floor().as_ivec2();
    for neighbour in 0..25 {
        let index = home + ivec2(neighbour % 5 - 2, neighbour / 5 - 2);
        let seed = Noise(401)
            .fork(index.x.rem_euclid(LEAVES_ACROSS))
            .fork(index.y.rem_euclid(LEAVES_ACROSS));
        let root = (index.as_vec2() + 0.5 + vec2(seed.pick(0), seed.pick(1)) * 0.45) * PITCH;
        if p.distance(root) < 8.0 && vigour(root) > 0.22 * seed.pick(2) {
            leaf(&mut texel, p - root, seed);
        }
    }
    texel
}

/// Positive where the ivy has taken hold. It hangs thickest from the top.
fn vigour(p: Vec2) -> f32 {
    0.75 * Noise(402).smooth(p, [4, 2]) + 0.75 * ramp(60.0, 0.0, repeat(p.y - 8.0, TILE).abs())
        - 0.08
}

fn leaf(texel: &mut Texel, offset: Vec2, seed: Noise) {
    const HALF: &[[f32; 2]] = &[
        [-1.0, -2.4],
        [2.2, -3.8],
        [4.8, -1.0],
        [4.2, 1.6],
        [2.2, 1.8],
        [0.0, 5.8],
        [-1.0, 3.0],
    ];
    let turned = Vec2::from_angle(0.8 * seed.pick(3)).rotate(offset) / (1.05 + 0.2 * seed.pick(4));
    let q = vec2(turned.x.abs(), turned.y);
    let height = 7.0 + 1.6 * seed.pick(5) + 0.3 * q.y - 0.22 * q.x;
    if polygon(q, HALF) < 0.0 && height > texel.height {
        let vein = segment(q, [0.0, -2.0], [0.0, 4.0]).min(segment(q, [0.0, -2.0], [3.2, 0.4]));
        let tone = 0.5 + 0.2 * seed.pick(5) + 0.2 * seed.pick(6) + 0.22 * ramp(0.6, 0.1, vein);
        *texel = Texel::new(height, gradient(&GREENS, tone)).glossy(0.25);
    }
}
