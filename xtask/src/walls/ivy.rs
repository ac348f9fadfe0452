//! A garden wall that ivy has all but swallowed.

use glam::{Vec2, ivec2, vec2};

use super::masonry::mossy_stone;
use crate::kit::color::{Color, gradient, palette, rgb};
use crate::kit::curve::{repeat, smoothstep};
use crate::kit::height_field::Texel;
use crate::kit::noise::{Noise, TILE};
use crate::kit::sdf2::{polygon, segment};

const GREENS: [Color; 4] = palette([0x1c4028, 0x306430, 0x4c8838, 0x88ac4c]);
const LEAVES_ACROSS: i32 = 20;
const PITCH: f32 = TILE / LEAVES_ACROSS as f32;
const UNDERGROWTH: Color = rgb(0x14200f);
const VINE: Color = rgb(0x6c5034);
const WARM_TINT: Color = Color::new(1.1, 1.05, 0.9);

pub fn overgrown(p: Vec2) -> Texel {
    let mut texel = mossy_stone(p);
    texel.color *= WARM_TINT;
    texel.stain(UNDERGROWTH, 0.9 * smoothstep(0.0, 0.45, vigour(p)));
    vines(&mut texel, p);
    let home = (p / PITCH).floor().as_ivec2();
    for down in -2..=2 {
        for across in -2..=2 {
            let index = home + ivec2(across, down);
            let seed = Noise(401).fork_tiled(index, LEAVES_ACROSS);
            let jitter = vec2(seed.random(0), seed.random(1)) * 0.45;
            let root = (index.as_vec2() + 0.5 + jitter) * PITCH;
            if p.distance(root) < 8.0 && vigour(root) > 0.22 * seed.random(2) {
                leaf(&mut texel, p - root, seed);
            }
        }
    }
    texel
}

fn vines(texel: &mut Texel, p: Vec2) {
    for (index, radius) in (0..).zip([1.6, 1.0]) {
        let seed = Noise(400).fork(index);
        let meander = 13.0 * seed.perlin(p, [2, 4]);
        let across = repeat(p.x + 23.0 * index as f32 + meander, TILE / 3.0);
        let bark = VINE * (1.0 + 0.4 * seed.fbm(p, [30, 12]));
        texel.dome(across, radius, Texel::new(3.8, bark));
    }
}

/// Positive where the ivy has taken hold. It hangs thickest from the top.
fn vigour(p: Vec2) -> f32 {
    let patches = Noise(402).perlin(p, [4, 2]);
    let near_top = smoothstep(60.0, 0.0, repeat(p.y - 8.0, TILE).abs());
    0.75 * patches + 0.75 * near_top - 0.08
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
    let size = 1.05 + 0.2 * seed.random(4);
    let upright = Vec2::from_angle(0.8 * seed.random(3)).rotate(offset) / size;
    let q = vec2(upright.x.abs(), upright.y);
    let height = 7.0 + 1.6 * seed.random(5) + 0.3 * q.y - 0.22 * q.x;
    if polygon(q, HALF) < 0.0 && height > texel.height {
        let midrib = segment(q, [0.0, -2.0], [0.0, 4.0]);
        let side_vein = segment(q, [0.0, -2.0], [3.2, 0.4]);
        let vein = midrib.min(side_vein);
        let on_vein = smoothstep(0.6, 0.1, vein);
        let tone = 0.5 + 0.2 * seed.random(5) + 0.2 * seed.random(6) + 0.22 * on_vein;
        *texel = Texel::new(height, gradient(&GREENS, tone)).glossy(0.25);
    }
}
