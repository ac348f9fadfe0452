//! Metal stock, and the walls made of nothing else.

use glam::{Vec2, vec2};

use super::weathering::{pit, rust_color, streaks};
use crate::kit::color::{Color, gradient, palette, rgb};
use crate::kit::curve::{repeat, smoothstep, wave};
use crate::kit::height_field::Texel;
use crate::kit::noise::Noise;
use crate::kit::sdf2::{octagon, rect, segment};

const STEELS: [Color; 3] = palette([0x464e58, 0x6c767e, 0x929898]);
const IRON: Color = rgb(0x484b52);
const SEAM: Color = rgb(0x24262a);
const GRIME: Color = rgb(0x2c2c2a);
const SLOT: Color = rgb(0x1c1e22);
const OLD_PAINT: Color = rgb(0x6c7a72);
const RUST_STAIN: Color = rgb(0x94683c);
const HOLE: Color = rgb(0x1a1210);

/// Dark, hammered and a little rusty.
pub fn iron(p: Vec2, height: f32) -> Texel {
    let dents = Noise(50).fbm(p, [20, 20]);
    let color = IRON * (1.0 + dents * 0.25);
    let mut texel = Texel::new(height + dents * 0.16, color).glossy(0.7);
    let rust = smoothstep(0.15, 0.7, Noise(51).fbm(p, [9, 7]));
    texel.stain(rust_color(p) * 0.7, 0.55 * rust);
    texel
}

/// Brushed, scratched sheet; each `seed` is a different one.
pub fn sheet(p: Vec2, seed: Noise, height: f32) -> Texel {
    let tone = 0.5
        + 0.2 * seed.random(0)
        + 0.3 * seed.fbm(p, [4, 4])
        + 0.1 * seed.fork(2).fbm(p, [24, 24])
        + 0.07 * seed.perlin(p, [6, 100]);
    let buckle = 0.45 * seed.fork(1).perlin(p, [5, 5]);
    let mut texel = Texel::new(height + buckle, gradient(&STEELS, tone)).glossy(0.45);
    let cell = seed.voronoi(p, 7);
    let reach = vec2(cell.seed.random(0) * 7.0, cell.seed.random(1) * 4.0);
    let from_scratch = segment(cell.offset, (-reach).into(), reach.into());
    let scratch = smoothstep(0.6, 0.1, from_scratch);
    texel.color *= 1.0 + 0.7 * scratch * cell.seed.random(2).max(0.0);
    texel
}

/// Drives a rivet at the origin of `offset`, and lets rust run from it.
pub fn rivet(texel: &mut Texel, p: Vec2, offset: Vec2, radius: f32) {
    let run = smoothstep(radius * 1.3, 0.0, offset.x.abs())
        * smoothstep(13.0, 0.0, offset.y)
        * smoothstep(-2.0, 0.0, offset.y);
    let patchy = smoothstep(-0.3, 0.5, Noise(52).perlin(p, [11, 5]));
    texel.stain(rust_color(p), 0.85 * run * patchy);
    texel.color *= 1.0 - 0.35 * smoothstep(radius + 1.2, radius, offset.length());
    let head = Texel::new(texel.height, STEELS[2]).glossy(1.0);
    texel.dome(offset.length(), radius, head);
}

pub fn plates(p: Vec2) -> Texel {
    const HALF: Vec2 = vec2(32.0, 25.0);
    let is_upper = p.y < 62.0;
    let seed = Noise(53).fork((p.x / 64.0) as i32).fork(is_upper.into());
    let middle = if is_upper { 37.0 } else { 87.0 };
    let q = vec2(repeat(p.x - 32.0, 64.0), p.y - middle);
    let edge = octagon(q, (-HALF).into(), HALF.into(), 2.0);

    let mut plate = sheet(p, seed, 2.0);
    plate.color *= 1.0 - q.y * 0.009 + 0.3 * smoothstep(-3.0, -1.5, edge);
    let pressing = octagon(q, [-21.0, -14.0], [21.0, 14.0], 5.0);
    let sunk = smoothstep(0.0, -2.0, pressing);
    plate.height -= 1.3 * sunk;
    plate.color *= 1.0 - 0.14 * sunk;
    let corrosion = Noise(54).fbm(p, [6, 6]) + 0.6 * smoothstep(-8.0, 0.0, edge);
    plate.stain(rust_color(p) * 0.75, 0.7 * smoothstep(0.5, 1.0, corrosion));
    for y in [-19.5, 19.5] {
        rivet(&mut plate, p, vec2(repeat(q.x, 13.0), q.y - y), 1.8);
    }
    rivet(&mut plate, p, vec2(q.x.abs() - 26.0, q.y), 1.8);

    let mut texel = Texel::new(0.0, SEAM);
    texel.lay(edge + 0.6, 1.3, plate);
    girders(&mut texel, p);
    texel.stain(GRIME, 0.55 * streaks(p, Noise(55)));
    texel
}

/// The dark bands along the ceiling and the floor.
fn girders(texel: &mut Texel, p: Vec2) {
    let mut girder = sheet(p, Noise(56), 4.0);
    girder.color *= 0.55;
    let from_rivet = vec2(repeat(p.x - 8.0, 16.0), p.y - 6.0);
    rivet(&mut girder, p, from_rivet, 2.1);
    let from_slot = vec2(repeat(p.x - 4.0, 8.0), p.y);
    let slot = rect(from_slot, [0.0, 118.0], [0.0, 122.5]) - 1.7;
    girder.lay(slot, 0.8, Texel::new(1.5, SLOT));
    let upper = (p.y - 6.0).abs() - 6.0;
    let lower = (p.y - 120.0).abs() - 8.0;
    texel.lay(upper.min(lower), 1.4, girder);
}

pub fn corrugated(p: Vec2) -> Texel {
    const PITCH: f32 = 128.0 / 12.0;
    let ridges = wave(p.x, PITCH);
    // The upper sheet laps over the lower one, and its edge is eaten away.
    let eaten = smoothstep(0.2, 0.9, Noise(60).fbm(p, [9, 1]));
    let lap = 66.0 + 1.3 * ridges - 5.0 * eaten;
    let below_lap = (p.y - lap).rem_euclid(128.0);

    let height = 1.7 * ridges + below_lap * 0.02 + 0.7 * Noise(61).perlin(p, [4, 4]);
    let paint = OLD_PAINT * (1.0 + 0.25 * Noise(62).fbm(p, [8, 3]));
    let mut texel = Texel::new(height, paint).glossy(0.4);

    let near_edge = smoothstep(26.0, 0.0, repeat(below_lap, 128.0).abs());
    let patches = Noise(63).fbm(p, [4, 3]);
    let runs = Noise(64).fbm(p, [22, 4]);
    let decay = 0.8 * patches + 0.35 * runs + 0.45 * near_edge - 0.08 * ridges;
    texel.stain(RUST_STAIN, 0.7 * smoothstep(-0.4, 0.1, decay));
    let bare = smoothstep(0.02, 0.1, decay);
    let rust = rust_color(p) * (1.15 - 0.5 * smoothstep(0.4, 1.0, decay));
    texel.stain(rust, bare);
    texel.height += bare * (0.2 * Noise(65).fbm(p, [32, 32]) - 0.3);
    if decay > 0.3 {
        pit(&mut texel, p, Noise(66));
    }
    texel.lay((0.93 - decay) * 8.0, 0.6, Texel::new(-3.0, HOLE));
    for y in [8.0, 56.0, 118.0] {
        let from_rivet = vec2(repeat(p.x - PITCH / 4.0, PITCH * 2.0), p.y - y);
        rivet(&mut texel, p, from_rivet, 2.0);
    }
    texel
}
