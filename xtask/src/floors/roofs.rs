//! Roofs, as they are seen from above and from below.

use glam::{Vec2, vec2};

use crate::kit::color::{Color, gradient, palette};
use crate::kit::curve::repeat;
use crate::kit::height_field::Texel;
use crate::kit::noise::{Noise, TILE};
use crate::kit::sdf2::{polar_repeat, segment};
use crate::walls::fittings::{brass, freestone};

pub fn shingles(p: Vec2) -> Texel {
    const CLAYS: [Color; 4] = palette([0x70342a, 0x90402e, 0xa45034, 0xb46c44]);
    const PITCH: f32 = TILE / 8.0;
    let mut texel = Texel::new(0.0, CLAYS[0] * 0.4);
    // A tile's round tail lies over the head of the row below it, so the upper row is laid last.
    for row in [0.0, -1.0].map(|above| (p.y / PITCH).floor() + above) {
        let shifted = p.x + PITCH / 2.0 * row;
        let seed = Noise(1080).fork_tiled(vec2((shifted / PITCH).round(), row).as_ivec2(), 8);
        let q = vec2(repeat(shifted, PITCH), p.y - row * PITCH);
        let edge = segment(q, [0.0, -PITCH], [0.0, 14.0 + seed.random(1)]) - 7.6;
        let tone = 0.3 + 0.3 * seed.random(0) + 0.018 * q.y + 0.15 * Noise(1081).perlin(p, [14, 8]);
        texel.lay(
            edge,
            0.8,
            Texel::new(0.5 + 0.14 * q.y, gradient(&CLAYS, tone)),
        );
    }
    texel
}

/// One bay of a rib vault, with a gilt boss where the ribs cross.
pub fn vault(p: Vec2) -> Texel {
    let q = (p - 64.0).abs();
    let from_diagonal = (q.x - q.y).abs() * std::f32::consts::FRAC_1_SQRT_2;
    let course = q.max_element() / 9.0;
    let along = q.min_element() / 18.0 + 0.5 * course.floor();
    let tone =
        0.72 - 0.004 * q.length() + 0.07 * Noise(1082).fork(course as i32).random(along as i32);
    let mut texel = freestone(p, -0.06 * from_diagonal).tinted(tone);
    texel.score(
        (9.0 * repeat(course, 1.0))
            .abs()
            .min((18.0 * repeat(along, 1.0)).abs()),
        0.8,
    );
    for from_rib in [from_diagonal, 64.0 - q.max_element()] {
        texel.dome(from_rib - 4.2, 1.8, freestone(p, 1.0).tinted(0.8));
        texel.dome(from_rib, 3.4, freestone(p, 1.6));
    }
    texel.dome(
        polar_repeat(q, 8).distance(Vec2::X * 7.5),
        3.8,
        brass(p, 4.0),
    );
    texel.dome(q.length(), 4.6, brass(p, 5.0));
    texel
}
