//! The way out: a lift full of green light, behind a half-open gate, under a lit sign.

use glam::{Vec2, vec2};

use super::door::BRONZE;
use super::masonry::stone;
use super::steel::{iron, rivet, sheet};
use super::weathering::hazard_stripes;
use crate::kit::color::{Color, gradient, palette, rgb};
use crate::kit::curve::{repeat, smoothstep};
use crate::kit::height_field::Texel;
use crate::kit::noise::Noise;
use crate::kit::sdf2::{octagon, polyline, polylines, rect};

const LIGHT: [Color; 5] = palette([0x082820, 0x14784c, 0x40d884, 0xb8ffd0, 0xffffff]);

/// The strokes of the word, on a grid 12 high.
#[rustfmt::skip]
const LETTERS: [&[[f32; 2]]; 9] = [
    &[[8.0, 0.0], [0.0, 0.0], [0.0, 12.0], [8.0, 12.0]], &[[0.0, 6.0], [6.0, 6.0]],
    &[[15.0, 0.0], [24.0, 12.0]], &[[24.0, 0.0], [15.0, 12.0]],
    &[[34.0, 0.0], [34.0, 12.0]], &[[31.0, 0.0], [37.0, 0.0]], &[[31.0, 12.0], [37.0, 12.0]],
    &[[43.0, 0.0], [53.0, 0.0]], &[[48.0, 0.0], [48.0, 12.0]],
];
const GATE_IRON: Color = rgb(0x343c3c);
const SIGN_FACE: Color = rgb(0x0c1410);

pub fn lift(p: Vec2) -> Texel {
    let half = vec2((p.x - 64.0).abs(), p.y);
    let opening = octagon(half, [-34.0, 41.0], [34.0, 150.0], 9.0);
    let mut texel = stone(p);
    texel.lay(opening - 15.0, 1.5, iron(p, 6.0));
    if p.y > 50.0 {
        rivet(&mut texel, p, vec2(half.x - 44.5, repeat(p.y, 12.0)), 1.9);
    }
    let mut surround = sheet(p, Noise(760), 7.5);
    hazard_stripes(&mut surround, half, 14.0);
    texel.lay(opening - 6.5, 1.0, surround);
    texel.glow += LIGHT[2] * texel.color * 1.1 * smoothstep(26.0, 0.0, opening);
    texel.lay(opening, 1.0, cabin(p, half));
    sign(&mut texel, p, half);
    texel
}

fn cabin(p: Vec2, half: Vec2) -> Texel {
    // Nested frames that brighten inwards make the shaft look deep.
    let depth = -rect(half, [-34.0, 41.0], [34.0, 128.0]);
    let rays = 0.1 * Noise(761).perlin(p, [26, 1]);
    let frame = (depth / 4.5).floor().min(5.0);
    let brightness = 0.3 + 0.1 * frame + 0.006 * depth + rays;
    let stacked = vec2(half.x, repeat(p.y - 8.0, 15.0));
    let arrows = polyline(stacked, &[[0.0, -4.0], [8.0, 3.5]]) - 2.2;
    let is_arrow = arrows < 0.0 && (60.0..105.0).contains(&p.y);
    let tone = if is_arrow { 0.33 } else { brightness };
    let mut texel = Texel::new(0.0, Color::ZERO).glowing(gradient(&LIGHT, tone));

    let bar = Texel::new(2.5, GATE_IRON).glossy(0.6);
    if half.x > 20.0 {
        let lattice = repeat(half.x - 21.0, 6.5).abs() - repeat(p.y, 16.0).abs() * 0.41;
        texel.dome(lattice, 0.9, bar);
    }
    let post = Texel::new(3.0, BRONZE).glossy(0.8);
    texel.dome(half.x - 20.0, 1.7, post);
    let threshold = sheet(p, Noise(762), 5.0).glowing(LIGHT[1] * 0.5);
    texel.lay(123.0 - p.y, 1.0, threshold);
    texel
}

fn sign(texel: &mut Texel, p: Vec2, half: Vec2) {
    let board = octagon(half, [-43.0, 3.0], [43.0, 32.0], 3.0);
    texel.lay(board, 1.2, sheet(p, Noise(763), 10.0));
    let q = (p - vec2(31.0, 10.0)) / 1.25;
    let from_tube = polylines(q, &LETTERS);
    let light = 0.25 * smoothstep(5.0, 1.0, from_tube) + 0.62 * smoothstep(2.0, 0.9, from_tube);
    let glow = gradient(&LIGHT, light) * smoothstep(7.0, 2.0, from_tube);
    let face = Texel::new(8.5, SIGN_FACE).glowing(glow);
    texel.lay(board + 2.8, 0.8, face);
}
