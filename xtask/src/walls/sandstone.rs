//! Warm ashlar for towers. Its courses are equal and evenly toned, so that no band repeats up them.

use glam::Vec2;

use super::masonry::running_bond;
use super::weathering::{crack, pit, streaks};
use crate::kit::color::{Color, gradient, palette, rgb};
use crate::kit::curve::smoothstep;
use crate::kit::height_field::Texel;
use crate::kit::noise::Noise;

const SANDS: [Color; 4] = palette([0xb48c5c, 0xc4a06c, 0xd0b07c, 0xdcc494]);
const MORTAR: Color = rgb(0xa08c6c);
const RAIN_STAIN: Color = rgb(0x8c704c);

pub fn ashlar(p: Vec2) -> Texel {
    let block = running_bond(p, Noise(890), [3, 6]);
    let seed = block.seed;
    let grit = Noise(891).perlin(p, [80, 80]);
    let bedding = seed.fbm(seed.warp(p, 4, 2.0), [2, 22]);
    let height = 2.0 + 0.3 * seed.random(1) + 0.18 * bedding + 0.4 * seed.fbm(p, [8, 8]);
    let tone = 0.55 + 0.28 * seed.random(0) + 0.2 * bedding;
    let mut face = Texel::new(height, gradient(&SANDS, tone) * (1.0 + 0.07 * grit));
    if seed.random(2) > 0.3 {
        pit(&mut face, p, seed);
    }
    crack(&mut face, p, seed, 0.04);

    let worn = smoothstep(0.1, 0.8, seed.fork(5).fbm(p, [12, 12]));
    let mut texel = Texel::new(0.5 + 0.15 * grit, MORTAR);
    texel.lay(0.7 + 0.6 * worn - block.inset, 1.5 + 2.5 * worn, face);
    texel.stain(RAIN_STAIN, 0.16 * streaks(p, Noise(892)));
    texel
}
