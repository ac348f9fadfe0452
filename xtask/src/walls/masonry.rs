//! Walls of stone blocks and of brick.

use glam::{Vec2, vec2};

use super::weathering::{crack, pit, streaks};
use crate::kit::color::{Color, gradient, rgb};
use crate::kit::curve::ramp;
use crate::kit::flat::rect;
use crate::kit::noise::{Noise, TILE};
use crate::kit::relief::Texel;

/// Each course of the ashlar: its top, its bottom and where its upright joints are.
const COURSES: [(f32, f32, &[f32]); 5] = [
    (0.0, 27.0, &[10.0, 58.0, 94.0]),
    (27.0, 49.0, &[34.0, 76.0, 118.0]),
    (49.0, 79.0, &[6.0, 50.0, 102.0]),
    (79.0, 100.0, &[24.0, 62.0, 86.0, 120.0]),
    (100.0, 128.0, &[42.0, 100.0]),
];
const GREYS: [Color; 4] = [rgb(0x6c7074), rgb(0x85847f), rgb(0x928c80), rgb(0xa29f96)];
const CLAYS: [Color; 5] = [
    rgb(0x5e342c),
    rgb(0x804234),
    rgb(0x924c3a),
    rgb(0x9c5a40),
    rgb(0xac7250),
];
pub const MOSSES: [Color; 4] = [rgb(0x28341e), rgb(0x42542a), rgb(0x607438), rgb(0x88944c)];

/// One block of a wall, as seen from a point on it.
pub struct Block {
    pub seed: Noise,
    /// How far the point is from the middle of the nearest joint.
    pub inset: f32,
    /// From the block's centre to the point.
    pub offset: Vec2,
}

impl Block {
    /// A block of `size`, seen from `within` it.
    pub fn new(seed: Noise, within: Vec2, size: Vec2, rounding: f32) -> Self {
        let inset = rounding - rect(within, [rounding; 2], (size - rounding).into());
        Self {
            seed,
            inset,
            offset: within - size / 2.0,
        }
    }

    /// No block is set quite level with its neighbours.
    fn lean(&self) -> f32 {
        let tilt = vec2(self.seed.pick(1) * 0.025, self.seed.pick(2) * 0.04);
        self.seed.pick(3) * 0.5 + self.offset.dot(tilt)
    }
}

fn ashlar(p: Vec2) -> Block {
    let p = Noise(1).warp(p, 6, 0.9).rem_euclid(Vec2::splat(TILE));
    let row = COURSES
        .iter()
        .rposition(|course| course.0 <= p.y)
        .unwrap_or(0);
    let (top, bottom, joints) = COURSES[row];
    let column = joints
        .iter()
        .rposition(|&x| x <= p.x)
        .unwrap_or(joints.len() - 1);
    let (left, right) = (joints[column], joints[(column + 1) % joints.len()]);
    Block::new(
        Noise(5).fork(row as i32).fork(column as i32),
        vec2((p.x - left).rem_euclid(TILE), p.y - top),
        vec2((right - left).rem_euclid(TILE), bottom - top),
        3.0,
    )
}

/// A roughly chiselled grey block in its mortar.
pub fn dressed(p: Vec2, block: &Block) -> Texel {
    let seed = block.seed;
    let grit = Noise(2).smooth(p, [90, 90]);
    let facet = seed.cell(seed.warp(p, 8, 2.0), 11);
    let slope = vec2(facet.seed.pick(0), facet.seed.pick(1));
    let chisel = facet.offset.dot(slope) * 0.13 * ramp(0.0, 0.8, facet.border);
    let height = 3.0 + block.lean() + chisel + seed.cloud(p, [7, 10]) * 0.6;
    let color = gradient(
        &GREYS,
        0.5 + 0.48 * seed.pick(0) + 0.3 * seed.fork(4).cloud(p, [5, 7]),
    );
    let scuffed = 1.0 + 0.2 * ramp(5.0, 2.0, block.inset) - block.offset.y * 0.008;
    let mut face = Texel::new(height, color * (scuffed + grit * 0.12));
    pit(&mut face, p, seed);
    crack(&mut face, p, seed, 0.2);

    let chipped = ramp(0.2, 0.8, seed.fork(5).cloud(p, [10, 10]));
    let mut texel = Texel::new(grit * 0.25, rgb(0x5c564c));
    texel.lay(0.9 + chipped * 0.9 - block.inset, 2.0 + chipped * 3.5, face);
    texel
}

pub fn stone(p: Vec2) -> Texel {
    let mut texel = dressed(p, &ashlar(p));
    texel.stain(rgb(0x403c32), 0.38 * streaks(p, Noise(3)));
    texel
}

pub fn mossy_stone(p: Vec2) -> Texel {
    let block = ashlar(p);
    let mut texel = stone(p);
    let damp = streaks(p, Noise(6));
    texel.stain(rgb(0x34422e), 0.08 + 0.55 * damp);
    texel.gloss = damp * 0.3;

    // Moss roots in the joints and hangs over the block below.
    let tufts = Noise(8).cloud(p, [32, 26]);
    let foothold = 0.42 * ramp(7.0, 0.0, block.inset) - block.offset.y * 0.014;
    let strands = 0.22 * Noise(9).smooth(p, [40, 6]);
    let growth = 0.6 * Noise(17).cloud(p, [4, 4]) - 0.1 + foothold + strands + 0.2 * tufts;
    texel.stain(MOSSES[1], 0.45 * ramp(-0.1, 0.35, growth));
    let cover = ramp(0.3, 0.42, growth);
    texel.stain(gradient(&MOSSES, 0.25 + 0.4 * growth + 0.35 * tufts), cover);
    texel.height += cover * (0.7 + tufts * 0.6 + (3.0 - texel.height) * 0.55);
    texel
}

pub fn brick(p: Vec2) -> Texel {
    const SIZE: Vec2 = vec2(TILE / 5.0, TILE / 12.0);
    let ragged = Noise(10).warp(p, 10, 0.5);
    let row = ((ragged.y / SIZE.y).floor() as i32).rem_euclid(12);
    let shifted = ragged + Vec2::X * (SIZE.x / 2.0 * row as f32 + 2.0 * Noise(11).pick(row) + 6.0);
    let column = ((shifted.x / SIZE.x).floor() as i32).rem_euclid(5);
    let seed = Noise(12).fork(row).fork(column);
    let block = Block::new(seed, shifted.rem_euclid(SIZE), SIZE, 1.6);

    let grit = Noise(13).smooth(p, [80, 80]);
    let spalled = ramp(0.45, 0.6, seed.fork(6).cloud(p, [9, 12]));
    let height = 1.9 + block.lean() * 0.8 + seed.cloud(p, [14, 18]) * 0.35 - spalled * 0.7;
    let firing = 0.5 + 0.44 * seed.pick(0) + 0.2 * seed.fork(4).cloud(p, [8, 14]) + spalled * 0.2;
    let mut face = Texel::new(height, gradient(&CLAYS, firing) * (1.05 + grit * 0.16));
    pit(&mut face, p, seed);

    let chipped = ramp(0.2, 0.8, seed.fork(5).cloud(p, [16, 16]));
    let mut texel = Texel::new(0.4 + grit * 0.2, rgb(0x8a7c68));
    texel.lay(0.8 + chipped * 0.8 - block.inset, 1.1 + chipped, face);
    crack(&mut texel, p, Noise(14), 0.16);
    texel.stain(
        rgb(0xc0ac98),
        0.2 * ramp(0.2, 0.9, Noise(16).cloud(p, [3, 4])),
    );
    texel.stain(rgb(0x2e2220), 0.5 * streaks(p, Noise(15)));
    texel
}
