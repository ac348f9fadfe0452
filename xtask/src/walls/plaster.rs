//! Limewashed plaster in an oak frame. Posts and beams straddle the edges, so storeys stack.

use glam::{Vec2, Vec2Swizzles, vec2};

use super::timber::board;
use super::weathering::{crack, streaks};
use crate::kit::color::{Color, gradient, palette, rgb};
use crate::kit::curve::{repeat, smoothstep};
use crate::kit::height_field::Texel;
use crate::kit::noise::{Noise, TILE};

const LIMES: [Color; 3] = palette([0xc8b898, 0xdcd0b4, 0xe8e0c8]);
const DAMP: Color = rgb(0x9c8864);
const PEG: Color = rgb(0x84603c);
const MIDDLE: f32 = TILE / 2.0;

pub fn half_timbered(p: Vec2) -> Texel {
    let from_post = repeat(p.x, TILE).abs();
    let from_beam = repeat(p.y, TILE).abs();
    let hewn = 0.7 * Noise(900).fbm(p, [8, 8]);
    let oak = |grain, index, height| board(grain, Noise(901).fork(index), height).tinted(0.55);

    let mut texel = limewash(p);
    // A brace rises from the foot of each post to the head of the stud between them.
    let across_brace = (from_post - 0.46 * (TILE - p.y) - 2.0) * 0.9;
    let brace = across_brace.abs() - 3.8;
    let stud = (p.x - MIDDLE).abs() - 4.0;
    let from_timber = brace.min(stud).min(from_post - 7.0).min(from_beam - 7.0);
    texel.stain(DAMP, 0.3 * smoothstep(7.0, 0.0, from_timber + 4.0 * hewn));
    texel.lay(brace + hewn, 1.2, oak(vec2(across_brace, p.y), 0, 1.8));
    texel.lay(stud + hewn, 1.2, oak(p, 1, 2.4));
    texel.lay(from_beam - 7.0 + hewn, 1.4, oak(p.yx(), 2, 3.0));
    texel.lay(from_post - 7.0 + hewn, 1.4, oak(p, 3, 3.8));
    for x in [12.0, MIDDLE] {
        let from_peg = vec2(from_post - x, from_beam - 3.0).length();
        texel.dome(from_peg, 1.5, Texel::new(2.6, PEG));
    }
    texel
}

fn limewash(p: Vec2) -> Texel {
    let trowelled = Noise(902).fbm(p, [9, 9]);
    let tone = 0.6 + 0.35 * Noise(903).fbm(p, [4, 4]);
    let mut texel = Texel::new(0.35 * trowelled, gradient(&LIMES, tone));
    crack(&mut texel, p, Noise(904), 0.06);
    texel.stain(DAMP, 0.2 * streaks(p, Noise(905)));
    texel
}
