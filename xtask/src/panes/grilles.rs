//! Iron bars and a wooden lattice, with nothing in their gaps.

use glam::{Vec2, Vec2Swizzles, vec2};

use super::from_edges;
use crate::kit::curve::{repeat, wave};
use crate::kit::height_field::Texel;
use crate::kit::noise::{Noise, TILE};
use crate::walls::steel::iron;
use crate::walls::timber::board;

/// Whole pixels, so that every bar is equally sharp.
const BAR_PITCH: f32 = 16.0;
const RAIL_PITCH: f32 = TILE / 2.0;
const LATHS: i32 = 4;
const LATH_PITCH: f32 = TILE / LATHS as f32;

pub fn bars(p: Vec2) -> Texel {
    let forged = |height| iron(p, height).tinted(1.5);
    let from_bar = repeat(p.x - BAR_PITCH / 2.0, BAR_PITCH);
    let from_rail = repeat(p.y - RAIL_PITCH / 2.0, RAIL_PITCH);
    let is_twisted = (p.x / BAR_PITCH) as i32 % 2 == 1;
    let twist = if is_twisted {
        0.5 * wave(p.y + 1.5 * from_bar, 8.0)
    } else {
        0.0
    };
    let mut texel = Texel::CLEAR;
    texel.dome(from_bar, 2.2, forged(1.0 + twist));
    texel.lay(from_rail.abs() - 3.0, 1.2, forged(3.8));
    let from_rivet = vec2(from_bar, from_rail).length();
    texel.dome(from_rivet, 1.9, forged(3.6).tinted(1.6));
    texel
}

pub fn lattice(p: Vec2) -> Texel {
    let mut texel = Texel::CLEAR;
    let rising = p.x + p.y;
    let falling = p.x - p.y;
    lath(&mut texel, vec2(rising, p.x), Noise(810), 1.2);
    lath(&mut texel, vec2(falling, p.x), Noise(811), 2.6);
    let crossing = vec2(repeat(rising, LATH_PITCH), repeat(falling, LATH_PITCH));
    texel.dome(crossing.length(), 1.7, iron(p, 2.2));

    let q = from_edges(p);
    let rail = board(p.yx(), Noise(812), 4.0).tinted(0.85);
    texel.lay(q.y - 4.0, 1.2, rail);
    let post = board(p, Noise(813), 5.2).tinted(0.85);
    texel.lay(q.x - 5.0, 1.2, post);
    texel.dome(q.length(), 2.4, iron(p, 5.0));
    texel
}

/// A set of parallel laths; `q` is the position across them and along them.
fn lath(texel: &mut Texel, q: Vec2, seed: Noise, height: f32) {
    let index = ((q.x / LATH_PITCH).round() as i32).rem_euclid(LATHS);
    let across = repeat(q.x, LATH_PITCH);
    let wood = board(q.with_x(across), seed.fork(index), height).tinted(1.3);
    texel.lay(across.abs() - 4.0, 1.2, wood);
}
