//! Plain glass between thin iron mullions.

use glam::{Vec2, Vec4};

use super::{from_edges, glint};
use crate::kit::canvas::{Canvas, over, translucent};
use crate::kit::color::{Color, rgb};
use crate::kit::curve::smoothstep;
use crate::kit::height_field::{Texel, flat_tile, tile};

const TINT: Color = rgb(0x80d0cc);
const GLINT: Color = rgb(0xf0ffff);
const MULLION: Color = rgb(0x30383c);
const OPACITY: f32 = 0.17;

pub fn pane() -> Canvas {
    tile(mullions).over(&flat_tile(sheet))
}

fn mullions(p: Vec2) -> Texel {
    let q = from_edges(p);
    let metal = |height| Texel::new(height, MULLION).glossy(0.6);
    let mut texel = Texel::CLEAR;
    texel.lay(q.min_element() - 2.0, 1.2, metal(1.2));
    let boss = q.element_sum() - 8.0;
    texel.lay(boss, 1.5, metal(2.2));
    texel
}

fn sheet(p: Vec2) -> Vec4 {
    // Glass looks greener near its edges.
    let rim = smoothstep(9.0, 2.0, from_edges(p).min_element());
    let glass = translucent(TINT, OPACITY + 0.07 * rim);
    over(translucent(GLINT, 0.1 * glint(p)), glass)
}
