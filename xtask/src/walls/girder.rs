//! A braced frame of girders in red lead, over sheet steel.

use glam::{Vec2, vec2};

use super::steel::{iron, rivet, sheet};
use super::weathering::{streaks, worn_paint};
use crate::kit::color::{Color, rgb};
use crate::kit::curve::{repeat, smoothstep};
use crate::kit::height_field::Texel;
use crate::kit::noise::{Noise, TILE};
use crate::kit::sdf2::octagon;

const RED_LEAD: Color = rgb(0xa85030);
const GRIME: Color = rgb(0x2c2826);

pub fn braced(p: Vec2) -> Texel {
    let mut texel = sheet(p, Noise(910), 0.0).tinted(0.8);
    texel.score(repeat(p.x - 16.0, 32.0), 1.0);

    let q = (p - TILE / 2.0).abs();
    let diagonal = vec2(q.x - q.y, q.x + q.y) * std::f32::consts::FRAC_1_SQRT_2;
    let mut brace = painted(p, 3.0).tinted(0.85);
    brace.height += 1.2 * smoothstep(1.8, 0.8, diagonal.x.abs());
    texel.lay(diagonal.x.abs() - 5.5, 1.0, brace);

    let mut gusset = painted(p, 5.0);
    rivet(&mut gusset, p, q - 6.5, 1.9);
    rivet(&mut gusset, p, q - vec2(48.0, 40.0), 1.9);
    rivet(&mut gusset, p, q - vec2(40.0, 48.0), 1.9);
    let corner = (80.0 - q.x - q.y).max(35.0 - q.min_element());
    let middle = octagon(q, [-13.0; 2], [13.0; 2], 5.0);
    texel.lay(middle.min(corner), 1.0, gusset);

    // Each girder straddles an edge of the tile, so that two halves meet as one.
    let from_edge = vec2(repeat(p.x, TILE), repeat(p.y, TILE));
    i_beam(&mut texel, p, vec2(from_edge.y, p.x), 6.5);
    i_beam(&mut texel, p, vec2(from_edge.x, p.y), 8.0);
    texel.stain(GRIME, 0.4 * streaks(p, Noise(911)));
    texel
}

/// `q` runs across it and along it.
fn i_beam(texel: &mut Texel, p: Vec2, q: Vec2, height: f32) {
    let web = smoothstep(9.5, 8.5, q.x.abs());
    let mut beam = painted(p, height - 2.0 * web).tinted(1.15 - 0.3 * web);
    let from_rivet = vec2(q.x.abs() - 4.5, repeat(q.y - 8.0, 16.0));
    rivet(&mut beam, p, from_rivet, 1.8);
    texel.lay(q.x.abs() - 12.5, 1.0, beam);
}

fn painted(p: Vec2, height: f32) -> Texel {
    let mut texel = iron(p, height);
    worn_paint(&mut texel, p, RED_LEAD);
    texel
}
