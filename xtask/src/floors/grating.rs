//! Panels of steel grating over a dark pit.

use glam::{Vec2, vec2};

use crate::kit::color::{Color, rgb};
use crate::kit::curve::{repeat, smoothstep};
use crate::kit::height_field::Texel;
use crate::kit::noise::Noise;
use crate::kit::sdf2::rect;
use crate::walls::steel::{rivet, sheet};
use crate::walls::weathering::rust_color;

/// Not black, or the floor would shimmer in the distance.
const PIT: Color = rgb(0x443c3c);
const PANEL: f32 = 64.0;

pub fn panels(p: Vec2) -> Texel {
    let q = p.map(|along| repeat(along - PANEL / 2.0, PANEL));
    let inset = PANEL / 2.0 - q.abs().max_element();
    let mut texel = sheet(p, Noise(940), 2.0).tinted(1.1);
    let rust = smoothstep(0.1, 0.8, Noise(941).fbm(p, [5, 5]));
    texel.stain(rust_color(p), 0.6 * rust);
    let within = vec2(repeat(q.x, 7.5), repeat(q.y - 6.5, 13.0));
    let hole = rect(within, [-1.4, -4.2], [1.4, 4.2]) - 0.9;
    texel.lay(hole.max(5.5 - inset), 0.8, Texel::new(0.0, PIT));
    rivet(&mut texel, p, q.abs() - 28.5, 1.6);
    texel.score(inset, 1.1);
    texel
}
