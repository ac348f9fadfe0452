//! What lies over a reflection: a cool sheen between two gilded mouldings.

use glam::{Vec2, Vec4, vec2};

use super::{from_edges, glint};
use crate::kit::canvas::{Canvas, over, translucent};
use crate::kit::color::{Color, rgb};
use crate::kit::curve::{repeat, smoothstep};
use crate::kit::height_field::{Texel, flat_tile, tile};

const TINT: Color = rgb(0xa0c0e8);
const GLINT: Color = rgb(0xf4f8ff);
const GILT: Color = rgb(0xd8a840);
const TARNISH: Color = rgb(0x8c6424);
const MOULDING_WIDTH: f32 = 6.0;
const BEAD_PITCH: f32 = 4.0;

pub fn pane() -> Canvas {
    tile(moulding).over(&flat_tile(sheen))
}

fn moulding(p: Vec2) -> Texel {
    let x = from_edges(p).x;
    let gilt = Texel::new(1.0, GILT).glossy(1.0);
    let mut texel = Texel::CLEAR;
    texel.lay(x - MOULDING_WIDTH, 0.5, Texel::new(1.0, TARNISH));
    texel.dome(x, 2.0, gilt);
    let from_bead = vec2(x - 3.8, repeat(p.y, BEAD_PITCH)).length();
    texel.dome(from_bead, 1.8, gilt);
    texel
}

fn sheen(p: Vec2) -> Vec4 {
    let bevel = smoothstep(4.0, 3.0, from_edges(p).x - MOULDING_WIDTH);
    let shine = 0.07 * glint(p) + 0.08 * bevel;
    over(translucent(GLINT, shine), translucent(TINT, 0.09))
}
