//! The bubble about a boss who cannot be hurt. It is clear in the middle, so that he still shows.

use std::f32::consts::TAU;

use glam::{UVec2, Vec2, Vec4, vec2};

use crate::kit::canvas::{Canvas, over, translucent};
use crate::kit::color::{Color, gradient, palette, rgb};
use crate::kit::curve::{repeat, smoothstep, wave};
use crate::kit::sdf2::polylines;

const SIDE: u32 = 128;
const FRAMES: usize = 6;
/// In pixels, as is `RUNE_ORBIT`.
const RADIUS: f32 = 60.0;
const RUNE_ORBIT: f32 = 50.0;
const RUNES: usize = 12;
/// How far a rune drifts while it shines, in turns.
const DRIFT: f32 = 0.035;
const VIOLETS: [Color; 3] = palette([0x5818c0, 0x9848f8, 0xe4c0ff]);
const GOLD: Color = rgb(0xffd458);
const RUNE_SHADOW: Color = rgb(0x38107c);

#[rustfmt::skip]
const GLYPHS: [&[&[[f32; 2]]]; 6] = [
    &[&[[-3.5, 3.5], [0.0, -4.0], [3.5, 3.5], [-3.5, 3.5]], &[[-3.5, -1.5], [3.5, -1.5]]],
    &[&[[3.0, 4.0], [-3.0, 4.0], [-3.0, -4.0], [3.0, -4.0], [3.0, 0.5], [0.0, 0.5]]],
    &[&[[0.0, -4.5], [3.8, 0.0], [0.0, 4.5], [-3.8, 0.0], [0.0, -4.5]], &[[0.0, 0.0], [0.0, 0.2]]],
    &[&[[-3.5, -4.0], [-3.5, 0.0], [3.5, 0.0], [3.5, -4.0]], &[[0.0, -3.0], [0.0, 4.5]]],
    &[&[[2.0, -4.0], [-1.5, -3.0], [-3.0, 0.0], [-1.5, 3.0], [2.0, 4.0]], &[[0.5, 0.0], [3.5, 0.0]]],
    &[&[[-3.0, -4.0], [3.0, -4.0], [-3.0, 4.0], [3.0, 4.0], [-3.0, -4.0]]],
];

pub fn strip() -> Canvas {
    Canvas::looping(FRAMES, |phase| {
        Canvas::supersampled(UVec2::splat(SIDE), 2, |pixel| {
            let q = pixel - SIDE as f32 / 2.0;
            let runes = (0..RUNES).map(|index| rune(q, index, phase));
            let runes = runes.fold(Vec4::ZERO, over);
            over(over(runes, ring(q, phase)), film(q, phase))
        })
    })
}

/// Each rune fades in, drifts clockwise and fades out, at a time of its own.
fn rune(q: Vec2, index: usize, phase: f32) -> Vec4 {
    let age = (phase + (index * 5) as f32 / RUNES as f32).fract();
    let turns = index as f32 / RUNES as f32 + DRIFT * age;
    let offset = q - Vec2::from_angle(turns * TAU) * RUNE_ORBIT;
    let opacity = smoothstep(0.56, 0.25, (age - 0.5).abs());
    match polylines(offset, GLYPHS[index % GLYPHS.len()]) {
        ..0.85 => translucent(GOLD, opacity),
        ..1.9 => translucent(RUNE_SHADOW, 0.6 * opacity),
        _ => Vec4::ZERO,
    }
}

/// Gold dashes that run round the rim against the runes.
fn ring(q: Vec2, phase: f32) -> Vec4 {
    let along = repeat(q.to_angle() / TAU * 8.0 + phase, 1.0);
    let width = 1.5 - 4.0 * along.abs();
    let is_dash = (q.length() - RADIUS).abs() < width;
    translucent(GOLD, f32::from(u8::from(is_dash)))
}

/// The skin of the bubble, which shows most where it is seen edge on.
fn film(q: Vec2, phase: f32) -> Vec4 {
    let reach = q.length() / RADIUS;
    if reach > 1.0 {
        return translucent(VIOLETS[1], 0.6 * smoothstep(1.06, 1.0, reach));
    }
    let edge_on = 1.0 - (1.0 - reach * reach).sqrt();
    let ripple = wave(q.y / (RADIUS * (1.6 - edge_on)) * 2.5 + phase, 1.0);
    let towards_light = q.normalize_or_zero().dot(vec2(-0.6, -0.8));
    let gleam =
        smoothstep(0.88, 0.98, towards_light) * smoothstep(0.04, 0.01, (reach - 0.68).abs());
    let alpha = smoothstep(0.06, 0.95, edge_on * (1.0 + 0.25 * ripple)) * 0.85;
    let skin = translucent(gradient(&VIOLETS, edge_on), alpha);
    over(translucent(VIOLETS[2], 0.5 * gleam), skin)
}
