//! What the keep's builders added to the plain stone wall.

use std::f32::consts::PI;

use glam::{Vec2, vec2};

use super::masonry::{Block, dressed, stone};
use super::steel::iron;
use crate::kit::color::{Color, rgb};
use crate::kit::curve::{repeat, sine, smoothstep, wave};
use crate::kit::height_field::Texel;
use crate::kit::noise::Noise;
use crate::kit::sdf2::{polar_repeat, polygon, rect};

const CRIMSON: Color = rgb(0x9a1c20);
pub const GOLD: Color = rgb(0xdcaa3c);
const WARM_STONE_TINT: Color = Color::new(1.3, 1.22, 1.05);
const GLOOM_TINT: Color = Color::new(0.2, 0.22, 0.28);

pub fn banner(p: Vec2) -> Texel {
    hang_banner(stone(p), p)
}

/// Hangs the banner over what is behind it.
pub fn hang_banner(mut texel: Texel, p: Vec2) -> Texel {
    let mirrored = vec2((p.x - 64.0).abs(), p.y);
    texel.dome(rect(mirrored, [0.0, 11.0], [38.0, 11.0]), 1.9, iron(p, 6.0));
    let finial = Texel::new(5.5, GOLD * 0.7).glossy(0.9);
    texel.dome(mirrored.distance(vec2(39.0, 11.0)), 3.6, finial);

    hanging_cloth(&mut texel, p);

    let loop_offset = vec2(repeat(p.x - 64.0, 12.2), p.y);
    let loops = rect(loop_offset, [-3.6, 8.0], [3.6, 16.0]);
    let bulge = 9.0 - (p.y - 11.0) * (p.y - 11.0) * 0.09;
    let tab = Texel::new(bulge, CRIMSON);
    texel.lay(loops.max(mirrored.x - 29.0), 0.8, tab);
    texel
}

fn hanging_cloth(texel: &mut Texel, p: Vec2) {
    // The folds deepen away from the rod, and drag the embroidery with them.
    let slack = smoothstep(-10.0, 90.0, p.y);
    let frequency = 0.42 - p.y * 0.0009;
    let wander = 1.6 * Noise(20).perlin(p, [5, 1]);
    let folds = sine((p.x - 64.0) * frequency + wander);
    let sway = 0.6 * wave(p.y, 70.0);
    let on_cloth = vec2(p.x - 64.0 + sway, p.y + folds * slack * 0.9);
    let half = vec2(on_cloth.x.abs(), on_cloth.y);
    let outline = [
        [-30.0, 15.0],
        [29.0, 15.0],
        [28.0, 98.0],
        [0.0, 118.0],
        [-30.0, 118.0],
    ];
    let hem = polygon(half, &outline);

    let is_fringe = p.y > 97.0 && hem < 3.5 + Noise(21).perlin(p, [50, 1]) * 1.5;
    if is_fringe {
        texel.dome(repeat(p.x, 2.0), 0.85, Texel::new(5.0, GOLD * 0.8));
    }
    let mut cloth = Texel::new(7.0 + folds * slack * 1.5, CRIMSON * (1.0 + folds * 0.12));
    let broad_stripe = (hem + 3.6).abs() - 1.3;
    let thin_stripe = (hem + 7.0).abs() - 0.4;
    let trim = broad_stripe.min(thin_stripe);
    let embroidery = trim.min(emblem(half - vec2(0.0, 58.0)));
    cloth.color *= 0.55 + 0.45 * smoothstep(0.3, 1.6, embroidery);
    let thread = Texel::new(cloth.height + 0.5, GOLD).glossy(0.2);
    cloth.lay(embroidery, 0.8, thread);
    let weave = Noise(22).perlin(p, [110, 80]);
    let fading = Noise(23).fbm(p, [5, 4]);
    cloth.color *= 1.0 + 0.1 * weave + 0.18 * fading;
    texel.lay(hem, 0.6, cloth);
}

/// The right half of the keep's arms: a tower under a sun.
fn emblem(p: Vec2) -> f32 {
    #[rustfmt::skip]
    const TOWER: &[[f32; 2]] = &[
        [-2.0, -6.0], [2.5, -6.0], [2.5, -2.0], [6.5, -2.0], [6.5, -6.0], [12.0, -6.0], [12.0, 2.0],
        [8.0, 6.0], [9.5, 24.0], [13.0, 27.0], [13.0, 30.0], [-2.0, 30.0],
    ];
    let gate = rect(p, [0.0, 22.0], [0.0, 40.0]) - 3.8;
    let loophole = rect(p, [0.0, 8.0], [0.0, 12.0]) - 1.3;
    let tower = polygon(p, TOWER).max(-gate).max(-loophole);
    let sun = p + vec2(0.0, 20.0);
    let ray = [[5.8, -2.3], [12.0, 0.0], [5.8, 2.3]];
    let rays = polygon(polar_repeat(sun, 8), &ray);
    tower.min(sun.length() - 4.4).min(rays)
}

/// Where the arch springs from its piers.
const SPRING: Vec2 = vec2(64.0, 50.0);
const OPENING_RADIUS: f32 = 27.0;
const SURROUND_WIDTH: f32 = 14.0;
const SILL_TOP: f32 = 101.0;

pub fn arch(p: Vec2) -> Texel {
    let mut texel = stone(p);
    let q = p - SPRING;
    let radius = vec2(q.x, q.y.min(0.0)).length();
    if p.y < SILL_TOP {
        if radius < OPENING_RADIUS {
            texel = barred_niche(p, radius);
        } else {
            surround(&mut texel, p, radius);
        }
    }
    let ragged = Noise(25).warp(p, 8, 0.5);
    let inset = -rect(ragged, [18.0, SILL_TOP - 1.0], [110.0, SILL_TOP + 11.0]);
    let sill = Block {
        seed: Noise(31),
        inset,
        offset: vec2(0.0, p.y - 106.0),
    };
    set_proud(&mut texel, p, &sill, 4.0);
    texel
}

/// Wedges over the arch, with a taller keystone, and square blocks down the piers.
fn surround(texel: &mut Texel, p: Vec2, radius: f32) {
    const WEDGE: f32 = PI / 9.0;
    const KEYSTONE: i32 = 4;
    const PIER_BLOCK: f32 = 17.0;
    let q = Noise(25).warp(p, 8, 0.5) - SPRING;
    let across = radius - OPENING_RADIUS;
    let block = |index: i32, from_joint: f32, extra_width: f32| {
        let from_outside = SURROUND_WIDTH + extra_width - across;
        Block {
            seed: Noise(26).fork(index),
            inset: from_joint.min(across + 0.8).min(from_outside),
            offset: Vec2::ZERO,
        }
    };
    let block = if q.y < 0.0 {
        let angle = -q.to_angle();
        let index = (angle / WEDGE) as i32;
        let extra_width = if index == KEYSTONE { 5.0 } else { 0.0 };
        block(index, repeat(angle, WEDGE).abs() * radius, extra_width)
    } else {
        let row = (q.y / PIER_BLOCK) as i32;
        let index = (10 + row) * q.x.signum() as i32;
        let extra_width = if row % 2 == 0 { 3.0 } else { -1.0 };
        block(index, repeat(q.y, PIER_BLOCK).abs(), extra_width)
    };
    set_proud(texel, p, &block, 2.5);
}

/// Sets a block of paler, warmer stone that stands `proud` of the wall.
pub fn set_proud(texel: &mut Texel, p: Vec2, block: &Block, proud: f32) {
    if block.inset >= 0.0 {
        *texel = dressed(p, block);
        texel.height += proud;
        texel.color *= WARM_STONE_TINT;
    }
}

fn barred_niche(p: Vec2, radius: f32) -> Texel {
    let mut texel = stone(p * 2.0);
    texel.height = texel.height * 0.4 - 5.0;
    texel.color *= GLOOM_TINT * smoothstep(5.0, 110.0, p.y);
    let reveal = smoothstep(OPENING_RADIUS - 4.0, OPENING_RADIUS - 3.0, radius);
    texel.stain(stone(p).color * 0.5, reveal);
    texel.height += (radius - OPENING_RADIUS + 4.0).max(0.0) * 1.8;

    let bar = repeat(p.x - SPRING.x, 9.5);
    let lit_iron = |height| iron(p, height).tinted(1.7);
    texel.dome(bar, 1.8, lit_iron(2.0));
    for rail in [48.0, 84.0] {
        texel.lay((p.y - rail).abs() - 2.4, 0.8, lit_iron(4.4));
        texel.dome(vec2(bar, p.y - rail).length(), 1.5, lit_iron(4.2));
    }
    texel
}
