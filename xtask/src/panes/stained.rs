//! Leaded glass: a rose in each cell, and a roundel where four cells meet.

use std::f32::consts::PI;

use glam::{Vec2, Vec4, vec2};

use super::from_edges;
use crate::kit::canvas::{Canvas, translucent};
use crate::kit::color::{Color, gradient, palette, rgb};
use crate::kit::curve::{repeat, smoothstep};
use crate::kit::height_field::{Texel, flat_tile, tile};
use crate::kit::noise::{Noise, TILE};
use crate::kit::sdf2::{disc, ellipse, polar_repeat};

const RUBY: Color = rgb(0xe82838);
const AMBER: Color = rgb(0xffc030);
const EMERALD: Color = rgb(0x30b860);
const VIOLET: Color = rgb(0x9848d8);
const PEARL: Color = rgb(0xf8f0c8);
const BLUES: [Color; 3] = palette([0x2850d8, 0x3080f0, 0x68c0f8]);
const LEAD: Color = rgb(0x34343c);
const PETALS: u32 = 8;
const ROSE_RADIUS: f32 = 42.0;
const QUARRIES: i32 = 4;
const QUARRY_PITCH: f32 = TILE / QUARRIES as f32;

pub fn pane() -> Canvas {
    tile(leads).over(&flat_tile(glass))
}

fn leads(p: Vec2) -> Texel {
    let (_, from_lead) = piece(p);
    let lead = Texel::new(0.0, LEAD).glossy(0.4);
    let mut texel = Texel::CLEAR;
    texel.dome(from_lead, 0.9, lead);
    texel.dome(from_edges(p).min_element(), 1.6, lead);
    texel
}

fn glass(p: Vec2) -> Vec4 {
    let (tint, from_lead) = piece(p);
    let ripples = 1.0 + 0.2 * Noise(820).perlin(p, [14, 9]);
    // Each piece is clearest in its middle.
    let opacity = 0.38 + 0.2 * smoothstep(4.0, 1.0, from_lead);
    translucent(tint * ripples, opacity)
}

/// The colour of the glass at `p`, and how far off the nearest strip of lead is.
fn piece(p: Vec2) -> (Color, f32) {
    let q = p - TILE / 2.0;
    let on_petal = polar_repeat(q, PETALS);
    let half_petal = Vec2::from_angle(PI / PETALS as f32);
    let between_petals = polar_repeat(half_petal.rotate(q), PETALS);
    let from_corner = from_edges(p).length();
    let front_to_back = [
        (q.length() - 8.0, AMBER),
        (ellipse(on_petal, [21.0, 0.0], [15.0, 7.0]), RUBY),
        (disc(between_petals, [ROSE_RADIUS - 3.0, 0.0], 5.5), EMERALD),
        (q.length() - ROSE_RADIUS + 6.0, PEARL),
        (q.length() - ROSE_RADIUS, AMBER),
        (from_corner - 10.0, AMBER),
        (from_corner - 18.0, VIOLET),
    ];
    let mut from_lead = f32::MAX;
    for (distance, tint) in front_to_back {
        from_lead = from_lead.min(distance.abs());
        if distance < 0.0 {
            return (tint, from_lead);
        }
    }
    let (tint, from_quarry_lead) = quarry(p);
    (tint, from_lead.min(from_quarry_lead))
}

/// As [`piece`], for the diamonds that fill the ground.
fn quarry(p: Vec2) -> (Color, f32) {
    let diagonal = vec2(p.x + p.y, p.x - p.y);
    let seed = Noise(821).fork_tiled((diagonal / QUARRY_PITCH).floor().as_ivec2(), QUARRIES);
    let from_leads = diagonal.map(|x| repeat(x, QUARRY_PITCH).abs());
    let tint = gradient(&BLUES, 0.5 + 0.5 * seed.random(0));
    (tint, from_leads.min_element() * 0.8)
}
