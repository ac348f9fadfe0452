//! Dark slabs for roofs and ramparts, split along their grain.

use glam::{Vec2, vec2};

use crate::kit::color::{Color, gradient, palette, rgb};
use crate::kit::curve::smoothstep;
use crate::kit::height_field::Texel;
use crate::kit::noise::Noise;
use crate::walls::masonry::running_bond;
use crate::walls::weathering::crack;

const SLATES: [Color; 4] = palette([0x383e4c, 0x444c58, 0x4c5660, 0x5c6068]);
const JOINT: Color = rgb(0x2c2e30);
const LICHEN: Color = rgb(0x747c5c);
/// How many layers show across the range of the noise.
const LAYERS: f32 = 2.5;

pub fn slabs(p: Vec2) -> Texel {
    let block = running_bond(p, Noise(880), [3, 4]);
    let seed = block.seed;
    let grain = seed.fbm(p + vec2(p.y, 0.0), [3, 7]);
    let layer = (grain * LAYERS).floor() / LAYERS;
    let tone = 0.52 + 0.27 * seed.random(0) + 0.15 * layer;
    let mut slab = Texel::new(1.5 + 0.45 * layer, gradient(&SLATES, tone)).glossy(0.12);
    crack(&mut slab, p, seed, 0.08);

    let chipped = smoothstep(0.1, 0.8, seed.fork(5).fbm(p, [12, 12]));
    let mut texel = Texel::new(0.0, JOINT);
    texel.lay(0.7 + chipped - block.inset, 1.3 + 2.0 * chipped, slab);
    let growth = Noise(881).fbm(p, [9, 9]) + 0.3 * smoothstep(5.0, 0.0, block.inset);
    texel.stain(LICHEN, 0.35 * smoothstep(0.6, 0.85, growth));
    texel
}
