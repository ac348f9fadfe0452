//! Poured and plastered walls.

use glam::{Vec2, vec2};

use super::weathering::{crack, hazard_stripes, pit, rust_color, streaks};
use crate::kit::color::{Color, gradient, palette, rgb};
use crate::kit::curve::{repeat, smoothstep};
use crate::kit::height_field::Texel;
use crate::kit::noise::Noise;
use crate::kit::sdf2::octagon;

const CEMENTS: [Color; 3] = palette([0x74746e, 0x949288, 0xaca89c]);
const TIE_HOLE: Color = rgb(0x605a52);
const DIRT: Color = rgb(0x38362e);
const NEUTRAL_GREY: Color = rgb(0x8c8c90);
const GREY_DIRT: Color = rgb(0x48484a);

fn cement(p: Vec2, seed: Noise) -> Texel {
    let grit = seed.perlin(p, [96, 96]);
    let tone = 0.55 + 0.4 * seed.fbm(p, [4, 5]) + 0.13 * grit;
    let height = 0.3 * seed.fork(1).fbm(p, [10, 10]) + 0.06 * grit;
    Texel::new(height, gradient(&CEMENTS, tone))
}

pub fn striped(p: Vec2) -> Texel {
    let mut texel = cement(p, Noise(100));
    // Each board of the formwork left its own shade.
    texel.color *= 1.0 + 0.08 * Noise(101).random((p.y / 12.0) as i32);
    pit(&mut texel, p, Noise(102));
    let ragged = Noise(103).warp(p, 12, 0.6);
    let band = (ragged.y - 86.0).abs() - 10.0;
    if band < 0.0 {
        hazard_stripes(&mut texel, ragged, 128.0 / 5.0);
    } else {
        texel.score(repeat(ragged.x, 64.0), 1.3);
    }
    texel.score(band - 2.0, 1.4);
    texel.score(repeat(ragged.y, 128.0), 1.5);
    let skirting = smoothstep(114.0, 116.5, ragged.y);
    texel.height += 2.2 * skirting * smoothstep(128.0, 126.5, p.y);

    for y in [16.0, 56.0] {
        tie_holes(&mut texel, p, y);
    }

    spall(&mut texel, p);
    crack(&mut texel, p, Noise(107), 0.3);
    let drips = streaks(p, Noise(108)) * (0.35 + 0.45 * smoothstep(60.0, 0.0, p.y));
    let splashes = 0.4 * smoothstep(100.0, 128.0, p.y);
    let dirt = drips + splashes;
    texel.stain(DIRT, dirt);
    texel
}

/// Patches where the face has broken away from the gravel.
fn spall(texel: &mut Texel, p: Vec2) {
    let patch = (0.66 - Noise(115).fbm(p, [4, 4])) * 14.0;
    let gravel = Noise(106).voronoi(p, 40);
    let color = CEMENTS[1] * (0.8 + 0.25 * gravel.seed.random(0));
    let aggregate = Texel::new(gravel.border.min(0.8) - 1.8, color);
    texel.lay(patch, 0.8, aggregate);
}

/// A row of the holes that the formwork's ties left, with rust running from them.
fn tie_holes(texel: &mut Texel, p: Vec2, y: f32) {
    let tie = vec2(repeat(p.x - 16.0, 32.0), p.y - y);
    let run = smoothstep(3.2, 0.0, tie.x.abs())
        * smoothstep(26.0, 0.0, tie.y)
        * smoothstep(-1.0, 1.0, tie.y);
    let patchy = smoothstep(-0.5, 0.5, Noise(104).perlin(p, [7, 3]));
    texel.stain(rust_color(p), 0.7 * run * patchy);
    texel.lay(tie.length() - 2.7, 1.5, Texel::new(-1.8, TIE_HOLE));
}

/// Quiet enough to stand beside any wall without belonging to a set.
pub fn panelled(p: Vec2) -> Texel {
    let mut texel = cement(p, Noise(110));
    texel.color = texel.color.lerp(NEUTRAL_GREY, 0.55);
    let q = vec2(repeat(p.x - 32.0, 64.0), repeat(p.y - 32.0, 64.0));
    let panel = octagon(q, [-25.0; 2], [25.0; 2], 6.0);
    let lozenge = q.abs().element_sum() - 13.0;
    let sunk = smoothstep(0.0, -3.0, panel) * smoothstep(-3.0, 0.0, lozenge);
    texel.height += 0.25 * (-lozenge).max(0.0) - 2.4 * sunk;
    texel.color *= 1.0 - 0.2 * sunk;
    texel.score(panel + 7.0, 0.8);
    texel.score(32.0 - q.abs().max_element(), 1.5);
    pit(&mut texel, p, Noise(111));
    texel.stain(GREY_DIRT, 0.3 * streaks(p, Noise(112)));
    texel
}
