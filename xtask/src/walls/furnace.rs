//! The barred mouth of a furnace, set in firebrick.

use glam::{Vec2, vec2};

use super::cave::LAVA;
use super::masonry::brick;
use super::steel::{iron, rivet};
use crate::kit::color::{Color, gradient, rgb};
use crate::kit::curve::{repeat, smoothstep};
use crate::kit::height_field::Texel;
use crate::kit::noise::{Noise, TILE};
use crate::kit::sdf2::{disc, polar_repeat, rect};

/// The middle of the arch.
const SPRING: [f32; 2] = [64.0, 62.0];
const RADIUS: f32 = 33.0;
const SILL: f32 = 100.0;
const SOOT: Color = rgb(0x201c1c);
const FIRELIGHT: Color = Color::new(2.4, 0.7, 0.1);

pub fn mouth(p: Vec2, phase: f32) -> Texel {
    let jambs = rect(
        p,
        [SPRING[0] - RADIUS, SPRING[1]],
        [SPRING[0] + RADIUS, SILL],
    );
    let opening = disc(p, SPRING, RADIUS).min(jambs);
    let mut texel = brick(p);
    let above = smoothstep(46.0, 10.0, (p.x - SPRING[0]).abs()) * smoothstep(60.0, 20.0, p.y);
    texel.stain(SOOT, 0.6 * above);
    ironwork(&mut texel, p, opening);
    let warmth = smoothstep(24.0, -4.0, opening);
    texel.glow = texel.color * FIRELIGHT * warmth * warmth;

    let fire = Texel::new(0.0, Color::ZERO).glowing(gradient(&LAVA, heat(p, phase)));
    texel.lay(opening, 1.0, fire);
    if opening < 0.0 {
        let bar = iron(p, 2.0).tinted(0.6).glowing(LAVA[0]);
        texel.dome(repeat(p.x - SPRING[0], 13.0), 1.9, bar);
        texel.dome(p.y - 84.0, 2.2, bar);
    }
    texel
}

/// The frame about the `opening`, and the straps that hold the bricks together.
fn ironwork(texel: &mut Texel, p: Vec2, opening: f32) {
    let mut plate = iron(p, 4.5).tinted(1.5);
    let from_spring = p - Vec2::from(SPRING);
    let from_rivet = if p.y < SPRING[1] {
        polar_repeat(from_spring, 16) - Vec2::X * (RADIUS + 5.0)
    } else {
        let along = repeat(from_spring.y, 14.5);
        vec2(from_spring.x.abs() - RADIUS - 5.0, along)
    };
    rivet(&mut plate, p, from_rivet, 1.9);
    texel.lay(opening - 10.0, 1.5, plate);

    for middle in [6.0, 121.0] {
        let mut strap = iron(p, 4.0).tinted(1.5);
        let from_rivet = vec2(repeat(p.x - 8.0, 16.0), p.y - middle);
        rivet(&mut strap, p, from_rivet, 2.0);
        texel.lay((p.y - middle).abs() - 6.0, 1.4, strap);
    }
}

/// From 0 to 1: flames over a bed of coals.
fn heat(p: Vec2, phase: f32) -> f32 {
    let rising = vec2(p.x, p.y * 2.0 + phase * TILE);
    let tongues = Noise(900).fbm(rising, [12, 1]);
    let flames = 0.2 + 0.7 * smoothstep(24.0, 92.0, p.y) + 0.34 * tongues;
    let coal = Noise(901).voronoi(p, 16);
    let coals = 0.8 - 0.65 * smoothstep(0.0, 2.0, coal.border);
    let is_bed = p.y - coal.offset.y > 89.0;
    if is_bed { coals } else { flames }
}
