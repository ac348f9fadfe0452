//! The way out: steps that climb into warm light, through a stone arch.

use glam::{Vec2, vec2};

use super::fittings::{arch, freestone, voussoirs};
use super::masonry::stone;
use crate::kit::color::{Color, gradient, palette};
use crate::kit::curve::{sine, smoothstep};
use crate::kit::height_field::Texel;
use crate::kit::noise::TILE;
use crate::kit::sdf2::polygon;

const LIGHT: [Color; 5] = palette([0x40200c, 0xa85c1c, 0xf0a838, 0xffe490, 0xfffff0]);
const SPRING: f32 = 56.0;
/// The y of the top step, behind which there is only light.
const LANDING: f32 = 72.0;
const STEPS: f32 = 7.0;

pub fn stairway(p: Vec2) -> Texel {
    let opening = arch(p, 39.0, SPRING, 0.0);
    let mut texel = stone(p).tinted(0.6);
    texel.lay(opening - 14.0, 2.0, voussoirs(p, SPRING, 7.0));
    let keystone = polygon(p, &[[55.0, 1.0], [73.0, 1.0], [70.0, 20.0], [58.0, 20.0]]);
    texel.glow += LIGHT[2] * texel.color * 1.1 * smoothstep(17.0, -2.0, opening);
    texel.lay(
        opening,
        1.5,
        Texel::new(0.0, Color::ZERO).glowing(gradient(&LIGHT, passage(p))),
    );
    texel.lay(keystone, 2.0, freestone(p, 10.0).glowing(LIGHT[1] * 0.25));
    texel
}

/// How bright the stairwell is, from 0 to 1.
fn passage(p: Vec2) -> f32 {
    let x = (p.x - 64.0).abs();
    let descent = (p.y - LANDING) / (TILE - LANDING);
    // Nearer steps are taller, and wider.
    let step = ((1.0 + 1.25 * descent.max(0.0)).sqrt() - 1.0) * 2.0 * STEPS;
    if descent > 0.0 && x < 22.0 + 2.7 * step.ceil() {
        let tread = smoothstep(0.42, 0.3, step.fract());
        return 0.55 - 0.36 * descent + 0.42 * tread - 0.004 * x;
    }
    let doorway = arch(p, 21.0, 50.0, 0.0);
    let ribs = (doorway / 6.0).ceil().max(0.0);
    let rays = 0.04 * sine((p - vec2(64.0, 62.0)).to_angle() * 18.0);
    let shade = 0.4 * descent.max(0.0) + 0.15 * ribs;
    0.86 + 0.2 * smoothstep(0.0, -14.0, doorway) + rays - shade
}
