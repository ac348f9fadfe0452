//! Green damask paper over a panelled wainscot.

use glam::{Vec2, Vec2Swizzles, vec2};

use super::timber::board;
use super::weathering::streaks;
use crate::kit::color::{Color, rgb};
use crate::kit::curve::{repeat, smoothstep, wave};
use crate::kit::height_field::Texel;
use crate::kit::noise::Noise;
use crate::kit::sdf2::{disc, ellipse, rect, rotated};

const GREEN: Color = rgb(0x4c7860);
const GILT: Color = rgb(0xb8ac70);
const DAMP: Color = rgb(0x504c34);
const MAHOGANY: Color = Color::new(1.0, 0.72, 0.68);
const REPEAT: Vec2 = vec2(32.0, 40.0);
/// The top of the wainscot.
const DADO: f32 = 86.0;

pub fn damask(p: Vec2) -> Texel {
    let fading = 1.0 + 0.14 * Noise(930).perlin(p, [4, 3]);
    let mut texel = Texel::new(0.0, GREEN * fading);
    let ogee = repeat(p.x, REPEAT.x).abs() - 8.0 - 6.0 * wave(p.y - 16.0, REPEAT.y);
    texel.stain(GILT, 0.35 * smoothstep(1.1, 0.5, ogee.abs()));
    for origin in [vec2(0.0, 26.0), vec2(16.0, 46.0)] {
        let q = p - origin;
        let within = vec2(repeat(q.x, REPEAT.x).abs(), repeat(q.y, REPEAT.y));
        texel.stain(GILT, 0.8 * smoothstep(0.3, -0.3, lily(within)));
    }
    texel.stain(DAMP, 0.3 * streaks(p, Noise(931)));
    wainscot(&mut texel, p);
    texel
}

/// The half at +x of a stylised lily.
fn lily(q: Vec2) -> f32 {
    let bud = ellipse(q, [0.0, -3.5], [2.0, 6.0]);
    let petal = ellipse(rotated(q, [0.0, 3.0], 0.8), [0.0, -2.5], [1.4, 4.2]);
    let curl = disc(q, [6.2, 0.0], 1.4);
    let tie = rect(q, [-1.0, 3.0], [3.0, 4.2]);
    let stem = ellipse(q, [0.0, 7.0], [1.2, 2.6]);
    bud.min(petal).min(curl).min(tie).min(stem)
}

fn wainscot(texel: &mut Texel, p: Vec2) {
    let rail = |height| board(p.yx(), Noise(932), height).tinted(MAHOGANY);
    let q = vec2(repeat(p.x - 16.0, 32.0), p.y);
    let recess = rect(q, [-12.0, DADO + 8.0], [12.0, 116.0]);
    let panel = |height| board(p, Noise(933), height).tinted(MAHOGANY * 1.2);
    texel.lay(DADO - p.y, 1.0, rail(2.5));
    texel.lay(recess, 1.2, panel(0.5).tinted(0.6));
    texel.lay(recess + 2.2, 2.0, panel(2.0));
    texel.lay(120.0 - p.y, 1.5, rail(4.0).tinted(0.8));
    texel.dome(p.y - DADO, 2.8, rail(2.0).glossy(0.4));
    texel.lay(p.y - 6.0, 2.5, rail(3.0));
}
