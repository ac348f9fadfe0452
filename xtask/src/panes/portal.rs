//! What lies over the view through a portal: energy that climbs its two sides.

use glam::{Vec2, Vec4, vec2};

use super::from_edges;
use crate::kit::canvas::{Canvas, over, translucent};
use crate::kit::color::{Color, gradient, palette, rgb};
use crate::kit::curve::{repeat, smoothstep, wave};
use crate::kit::height_field::flat_tile;
use crate::kit::noise::{Noise, TILE};

const FRAMES: usize = 8;
const ENERGY: [Color; 6] = palette([0x6828d8, 0x8030f0, 0xa850ff, 0x58a0ff, 0x60f0ff, 0xf0ffff]);
const ARC: Color = rgb(0xb0f8ff);
/// How far the haze spreads from each side.
const REACH: f32 = 40.0;
const MIDDLE_OPACITY: f32 = 0.04;
/// Half a tile, so that eight frames are enough to follow the pattern up.
const CLIMB: f32 = TILE / 2.0;

pub fn strip() -> Canvas {
    Canvas::looping(FRAMES, |phase| flat_tile(|p| energy(p, phase)))
}

fn energy(p: Vec2, phase: f32) -> Vec4 {
    let inset = from_edges(p).x;
    let climbing = p + Vec2::Y * phase * CLIMB;
    let sparks = arcs(p, phase).max(motes(climbing) * smoothstep(REACH, 15.0, inset));
    over(translucent(ARC, sparks), haze(climbing, inset))
}

fn haze(climbing: Vec2, inset: f32) -> Vec4 {
    let tongues = Noise(830).fbm(climbing * vec2(1.0, TILE / CLIMB), [12, 2]);
    let nearness = (1.0 - inset / REACH).max(0.0);
    let strength = nearness * nearness * (1.0 + 0.9 * tongues * smoothstep(0.0, 8.0, inset));
    let opacity = (MIDDLE_OPACITY + 1.7 * strength).min(1.0);
    translucent(gradient(&ENERGY, 1.1 * strength - 0.15), opacity)
}

/// Two threads that wind about each other, one running up and one down.
fn arcs(p: Vec2, phase: f32) -> f32 {
    let inset = from_edges(p).x;
    let flutter = 1.5 * wave(p.y - phase * TILE / 5.0, TILE / 5.0);
    let thread = |middle: f32| smoothstep(1.4, 0.2, (inset - middle - flutter).abs());
    let rising = thread(10.0 + 5.0 * wave(p.y + phase * CLIMB, CLIMB));
    let falling = thread(12.0 + 7.0 * wave(p.y - phase * TILE, TILE));
    rising.max(0.6 * falling)
}

fn motes(climbing: Vec2) -> f32 {
    const COLUMN_WIDTH: f32 = 8.0;
    let seed = Noise(831).fork((climbing.x / COLUMN_WIDTH) as i32);
    let across = climbing.x % COLUMN_WIDTH - COLUMN_WIDTH / 2.0;
    let along = repeat(climbing.y + seed.random(0) * CLIMB, CLIMB);
    smoothstep(1.4, 0.4, vec2(across, along * 0.45).length())
}
