//! A red carpet with a golden trellis. It has no border, so that it can cover any room.

use glam::Vec2;

use crate::kit::color::{Color, rgb};
use crate::kit::curve::repeat;
use crate::kit::height_field::Texel;
use crate::kit::noise::{Noise, TILE};
use crate::kit::sdf2::{disc, ellipse, polar_repeat};

const CRIMSON: Color = rgb(0x941c24);
const WINE: Color = rgb(0x6c141e);
const GOLD: Color = rgb(0xc0903c);
const NAVY: Color = rgb(0x28284c);
const CREAM: Color = rgb(0xd0b888);

pub fn woven(p: Vec2) -> Texel {
    let pile = 0.16 * Noise(870).perlin(p, [70, 70]);
    let wear = 0.1 * Noise(871).perlin(p, [4, 4]);
    Texel::new(0.0, dye(p) * (1.0 + pile + wear))
}

fn dye(p: Vec2) -> Color {
    let from_middle = (p - TILE / 2.0).abs();
    let from_corner = TILE / 2.0 - from_middle;
    let trellis = from_middle.element_sum() - TILE / 2.0;
    let from_stud = repeat(from_middle.x - from_middle.y, 16.0).abs() + trellis.abs();
    match trellis.abs() {
        _ if from_stud < 3.5 => CREAM,
        ..4.5 => NAVY,
        ..6.5 => GOLD,
        ..11.0 => CRIMSON,
        ..13.0 => WINE,
        _ if trellis < 0.0 => medallion(from_middle),
        _ => fleuron(from_corner),
    }
}

fn medallion(offset: Vec2) -> Color {
    let q = polar_repeat(offset, 8);
    let lobes = disc(q, [18.0, 0.0], 9.0).min(q.length() - 18.0);
    let front_to_back = [
        (q.length() - 3.0, CREAM),
        (q.length() - 6.0, CRIMSON),
        (ellipse(q, [14.0, 0.0], [8.0, 3.0]), GOLD),
        (lobes + 2.5, NAVY),
        (lobes, CRIMSON),
        (lobes - 1.5, GOLD),
        (
            ellipse(polar_repeat(offset, 4), [37.0, 0.0], [5.0, 2.6]),
            GOLD,
        ),
    ];
    topmost(&front_to_back, CRIMSON)
}

fn fleuron(offset: Vec2) -> Color {
    let q = polar_repeat(offset, 4);
    let front_to_back = [
        (q.length() - 3.5, CREAM),
        (ellipse(q, [16.0, 0.0], [7.0, 2.2]), CRIMSON),
        (ellipse(q, [17.0, 0.0], [12.0, 5.0]), GOLD),
        (disc(q.abs(), [11.0, 11.0], 3.0), GOLD),
        (disc(q, [35.0, 0.0], 2.2), CREAM),
        (disc(q, [17.0, 0.0], 14.0), WINE),
    ];
    topmost(&front_to_back, CRIMSON)
}

/// The colour of the first shape whose distance is negative.
fn topmost(shapes: &[(f32, Color)], ground: Color) -> Color {
    let shape = shapes.iter().find(|(distance, _)| *distance < 0.0);
    shape.map_or(ground, |&(_, color)| color)
}
