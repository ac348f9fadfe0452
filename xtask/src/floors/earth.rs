//! Trodden earth, and the mine track that is laid on it.

use glam::{Vec2, Vec2Swizzles, vec2};

use crate::kit::color::{Color, gradient, palette};
use crate::kit::curve::repeat;
use crate::kit::height_field::Texel;
use crate::kit::noise::{Noise, TILE};
use crate::kit::sdf2::rect;
use crate::walls::fittings::{flat, wrought};
use crate::walls::steel::iron;
use crate::walls::timber::board;

const SOILS: [Color; 3] = palette([0x544030, 0x6c543c, 0x806848]);
const HALF_GAUGE: f32 = 28.0;
const SLEEPER_PITCH: f32 = TILE / 4.0;

pub fn dirt(p: Vec2) -> Texel {
    let clods = Noise(1060).fbm(p, [7, 7]);
    let mut texel = Texel::new(
        0.8 * clods,
        gradient(
            &SOILS,
            0.5 + 0.25 * clods + 0.15 * Noise(1061).perlin(p, [3, 3]),
        ),
    );
    let pebble = Noise(1062).voronoi(p, 11);
    let radius = 3.0 * pebble.seed.random(0);
    if radius > 1.0 {
        let stone = flat(texel.height + 1.0, 0x807464).tinted(1.0 + 0.3 * pebble.seed.random(1));
        texel.lay(
            (pebble.offset * vec2(0.8, 1.1)).length() - radius,
            1.6,
            stone,
        );
    }
    texel
}

pub fn rails(p: Vec2) -> Texel {
    track(dirt(p), p)
}

pub fn rails_across(p: Vec2) -> Texel {
    track(dirt(p), p.yx())
}

/// Lays a track that runs along y.
fn track(mut texel: Texel, p: Vec2) -> Texel {
    let seed = Noise(1063).fork((p.y / SLEEPER_PITCH) as i32);
    let along = repeat(p.y + SLEEPER_PITCH / 2.0, SLEEPER_PITCH);
    let sleeper = rect(
        vec2(p.x + 3.0 * seed.random(1), along),
        [18.0, -6.5],
        [110.0, 6.5],
    );
    texel.lay(sleeper, 1.2, board(p.yx(), seed, 2.6).tinted(0.6));
    let q = vec2((p.x - 64.0).abs() - HALF_GAUGE, along).abs();
    texel.lay(rect(q, [-8.0; 2], [8.0, 4.0]), 0.8, iron(p, 3.4));
    texel.dome(q.distance(Vec2::X * 6.0), 1.5, wrought(p, 3.4));
    texel.lay(q.x - 3.6, 1.0, wrought(p, 5.0));
    texel.lay(q.x - 2.0, 0.8, flat(5.6, 0xa0a4a8).glossy(0.5));
    texel
}
