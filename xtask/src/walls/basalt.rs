//! Columns of basalt, cracked across as they cooled.

use glam::Vec2;

use super::weathering::{crack, pit, streaks};
use crate::kit::color::{Color, gradient, palette, rgb};
use crate::kit::curve::{repeat, smoothstep};
use crate::kit::height_field::Texel;
use crate::kit::noise::{Noise, TILE};

const BASALTS: [Color; 4] = palette([0x484850, 0x5c5c64, 0x706e74, 0x888280]);
const OXIDE: Color = rgb(0x8c5838);
/// The x of each joint between columns.
const JOINTS: [f32; 7] = [0.0, 24.0, 42.0, 68.0, 85.0, 108.0, TILE];

pub fn columns(p: Vec2) -> Texel {
    let x = (p.x + 6.0 + 1.6 * Noise(920).fbm(p, [4, 4])).rem_euclid(TILE);
    let column = JOINTS[..6].iter().rposition(|&joint| joint <= x);
    let column = column.unwrap_or(0);
    let [left, right] = [JOINTS[column], JOINTS[column + 1]];
    let seed = Noise(921).fork(column as i32);
    let across = x - left.midpoint(right);
    let inset = (x - left).min(right - x);

    // Each column is a prism, with a face to the front and one to each side.
    let drums = 2 + column as i32 % 2;
    let pitch = TILE / drums as f32;
    let slant = 0.3 * seed.random(0) * across + 1.5 * Noise(922).fbm(p, [12, 6]);
    let y = p.y + 64.0 * seed.random(1) + slant;
    let drum = seed.fork(((y / pitch).floor() as i32).rem_euclid(drums));
    let from_break = repeat(y, pitch).abs();
    let prism = (0.8 * inset).min(0.23 * (right - left) + 0.1 * drum.random(0) * across);
    let grit = Noise(923).fbm(p, [26, 18]);
    let worn = 1.2 * smoothstep(3.0, 0.0, from_break);
    let height = prism + 2.4 * seed.random(2) + 0.8 * drum.random(1) + 0.3 * grit - worn;

    let tone = 0.55 + 0.22 * drum.random(2) + 0.2 * seed.fbm(p, [8, 3]) + 0.1 * grit;
    let mut texel = Texel::new(height, gradient(&BASALTS, tone)).glossy(0.15);
    texel.stain(OXIDE, 0.4 * streaks(p, Noise(924)));
    texel.score(inset, 1.1);
    texel.score(from_break, 0.7);
    crack(&mut texel, p, drum, 0.12);
    pit(&mut texel, p, Noise(925));
    texel
}
