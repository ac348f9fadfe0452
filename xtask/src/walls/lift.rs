//! The side of a lift: banded timber, with the chain that hauls it running up a channel.

use glam::{Vec2, vec2};

use super::door::{BRONZE, GRIME};
use super::steel::iron;
use super::timber::board;
use super::weathering::streaks;
use crate::kit::color::{Color, rgb};
use crate::kit::curve::repeat;
use crate::kit::height_field::Texel;
use crate::kit::noise::{Noise, TILE};
use crate::kit::sdf2::{rect, segment};

const GAP: Color = rgb(0x20160e);
const CHANNEL: Color = rgb(0x282424);
const CHAIN: Color = rgb(0x8c9098);
const PLANK_WIDTH: f32 = TILE / 8.0;
const BAND_PITCH: f32 = TILE / 2.0;
/// A link seen flat and one seen edge on.
const CHAIN_PITCH: f32 = TILE / 5.0;

pub fn side(p: Vec2) -> Texel {
    let from_middle = (p.x - TILE / 2.0).abs();
    let mut texel = Texel::new(-1.0, GAP);
    let plank = board(p, Noise(910).fork((p.x / PLANK_WIDTH) as i32), 1.2);
    texel.lay(0.6 - repeat(p.x, PLANK_WIDTH).abs(), 1.4, plank);
    texel.stain(GRIME, 0.4 * streaks(p, Noise(911)));

    let forged = |height| iron(p, height).tinted(1.3);
    let from_band = repeat(p.y - BAND_PITCH / 2.0, BAND_PITCH);
    texel.lay(from_band.abs() - 6.0, 1.2, forged(3.0));
    let from_rivet = vec2(repeat(p.x - PLANK_WIDTH / 2.0, PLANK_WIDTH), from_band).length();
    texel.dome(from_rivet, 2.3, Texel::new(2.6, BRONZE).glossy(0.8));

    texel.lay(from_middle - 18.0, 1.2, forged(4.6));
    texel.lay(from_middle - 12.5, 1.0, Texel::new(1.0, CHANNEL));
    let tooth = rect(
        vec2(from_middle, repeat(p.y, 8.0)),
        [9.5, -2.0],
        [14.0, 2.0],
    );
    texel.lay(tooth, 0.9, Texel::new(4.6, BRONZE).glossy(0.6));
    chain(&mut texel, vec2(from_middle, p.y));
    texel
}

/// `q.x` is the distance from its axis.
fn chain(texel: &mut Texel, q: Vec2) {
    let steel = |height| Texel::new(height, CHAIN).glossy(1.0);
    let on_flat = q.with_y(repeat(q.y, CHAIN_PITCH));
    let from_ring = segment(on_flat, [0.0, -4.5], [0.0, 4.5]) - 4.4;
    texel.dome(from_ring, 1.8, steel(3.0));
    let on_edge = q.with_y(repeat(q.y - CHAIN_PITCH / 2.0, CHAIN_PITCH));
    texel.dome(segment(on_edge, [0.0, -7.0], [0.0, 7.0]), 1.9, steel(4.8));
}
