//! Drifts of volcanic ash, strewn with cinders, a few of which still glow.

use glam::Vec2;

use crate::kit::color::{Color, gradient, palette, rgb};
use crate::kit::curve::{smoothstep, wave};
use crate::kit::height_field::Texel;
use crate::kit::noise::{Noise, TILE};

const ASHES: [Color; 3] = palette([0x545050, 0x6c6664, 0x88807a]);
const CINDER: Color = rgb(0x484244);
const EMBER: Color = rgb(0xe86018);

pub fn drifts(p: Vec2) -> Texel {
    let blown = Noise(950).warp(p, 3, 6.0);
    let banks = Noise(951).fbm(p, [4, 4]);
    let ripples = wave(blown.x + 2.0 * blown.y, TILE / 5.0) * smoothstep(-0.5, 0.5, banks);
    let grit = Noise(952).perlin(p, [70, 70]);
    let height = 1.2 * banks + 0.45 * ripples + 0.1 * grit;
    let mut texel = Texel::new(height, gradient(&ASHES, 0.5 + 0.25 * banks + 0.12 * grit));

    let cinder = Noise(953).voronoi(Noise(954).warp(p, 20, 1.2), 11);
    let radius = 2.8 * cinder.seed.random(0);
    let from_middle = cinder.offset.length();
    texel.dome(from_middle, radius, Texel::new(height - 0.4, CINDER));
    if radius > 1.2 && cinder.seed.random(1) > 0.6 {
        texel.glow = EMBER * smoothstep(radius * 0.8, 0.0, from_middle);
    }
    texel
}
