//! Walls of stone blocks and of brick.

use glam::{Vec2, vec2};

use super::weathering::{crack, pit, streaks};
use crate::kit::color::{Color, gradient, palette, rgb};
use crate::kit::curve::smoothstep;
use crate::kit::height_field::Texel;
use crate::kit::noise::{Noise, TILE};
use crate::kit::sdf2::rect;

const GREYS: [Color; 4] = palette([0x6c7074, 0x85847f, 0x928c80, 0xa29f96]);
const CLAYS: [Color; 5] = palette([0x5e342c, 0x804234, 0x924c3a, 0x9c5a40, 0xac7250]);
pub const MOSSES: [Color; 4] = palette([0x28341e, 0x42542a, 0x607438, 0x88944c]);
const STONE_MORTAR: Color = rgb(0x5c564c);
const DIRT: Color = rgb(0x403c32);
const ALGAE: Color = rgb(0x34422e);
const BRICK_MORTAR: Color = rgb(0x8a7c68);
const SALT_BLOOM: Color = rgb(0xc0ac98);
const SOOT: Color = rgb(0x2e2220);

/// A row of the ashlar.
struct Course {
    top: f32,
    bottom: f32,
    /// The x of each upright joint.
    joints: &'static [f32],
}

#[rustfmt::skip]
const COURSES: [Course; 5] = [
    Course { top: 0.0, bottom: 27.0, joints: &[10.0, 58.0, 94.0] },
    Course { top: 27.0, bottom: 49.0, joints: &[34.0, 76.0, 118.0] },
    Course { top: 49.0, bottom: 79.0, joints: &[6.0, 50.0, 102.0] },
    Course { top: 79.0, bottom: 100.0, joints: &[24.0, 62.0, 86.0, 120.0] },
    Course { top: 100.0, bottom: 128.0, joints: &[42.0, 100.0] },
];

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
        let tilt = vec2(self.seed.random(1) * 0.025, self.seed.random(2) * 0.04);
        self.seed.random(3) * 0.5 + self.offset.dot(tilt)
    }
}

fn ashlar(p: Vec2) -> Block {
    let p = Noise(1).warp(p, 6, 0.9).rem_euclid(Vec2::splat(TILE));
    let row = COURSES
        .iter()
        .rposition(|course| course.top <= p.y)
        .unwrap_or(0);
    let Course {
        top,
        bottom,
        joints,
    } = COURSES[row];
    let column = joints
        .iter()
        .rposition(|&x| x <= p.x)
        .unwrap_or(joints.len() - 1);
    let left = joints[column];
    let right = joints[(column + 1) % joints.len()];
    let seed = Noise(5).fork(row as i32).fork(column as i32);
    let within = vec2((p.x - left).rem_euclid(TILE), p.y - top);
    let size = vec2((right - left).rem_euclid(TILE), bottom - top);
    Block::new(seed, within, size, 3.0)
}

/// Equal blocks, `columns` by `rows` to the tile, each row about half a block along from the last.
pub fn running_bond(p: Vec2, seed: Noise, [columns, rows]: [i32; 2]) -> Block {
    let size = TILE / vec2(columns as f32, rows as f32);
    let ragged = seed.warp(p, 6, 0.6);
    let row = ((ragged.y / size.y).floor() as i32).rem_euclid(rows);
    let stagger = 0.25 + 0.5 * row as f32 + 0.12 * seed.random(row);
    let shifted = ragged + Vec2::X * stagger * size.x;
    let column = ((shifted.x / size.x).floor() as i32).rem_euclid(columns);
    let block_seed = seed.fork(row).fork(column);
    Block::new(block_seed, shifted.rem_euclid(size), size, 2.0)
}

/// A roughly chiselled grey block in its mortar.
pub fn dressed(p: Vec2, block: &Block) -> Texel {
    let seed = block.seed;
    let grit = Noise(2).perlin(p, [90, 90]);
    let facet = seed.voronoi(seed.warp(p, 8, 2.0), 11);
    let slope = vec2(facet.seed.random(0), facet.seed.random(1));
    let chisel = facet.offset.dot(slope) * 0.13 * smoothstep(0.0, 0.8, facet.border);
    let height = 3.0 + block.lean() + chisel + seed.fbm(p, [7, 10]) * 0.6;
    let tone = 0.5 + 0.48 * seed.random(0) + 0.3 * seed.fork(4).fbm(p, [5, 7]);
    let color = gradient(&GREYS, tone);
    let scuffed = 1.0 + 0.2 * smoothstep(5.0, 2.0, block.inset) - block.offset.y * 0.008;
    let mut face = Texel::new(height, color * (scuffed + grit * 0.12));
    pit(&mut face, p, seed);
    crack(&mut face, p, seed, 0.2);

    let chipped = smoothstep(0.2, 0.8, seed.fork(5).fbm(p, [10, 10]));
    let mut texel = Texel::new(grit * 0.25, STONE_MORTAR);
    let edge = 0.9 + chipped * 0.9 - block.inset;
    texel.lay(edge, 2.0 + chipped * 3.5, face);
    texel
}

pub fn stone(p: Vec2) -> Texel {
    let mut texel = dressed(p, &ashlar(p));
    texel.stain(DIRT, 0.38 * streaks(p, Noise(3)));
    texel
}

pub fn mossy_stone(p: Vec2) -> Texel {
    let mut texel = stone(p);
    let damp = streaks(p, Noise(6));
    texel.stain(ALGAE, 0.08 + 0.55 * damp);
    texel.gloss = damp * 0.3;

    moss(&mut texel, p, &ashlar(p));
    texel
}

/// It roots in the joints and hangs over the block below.
fn moss(texel: &mut Texel, p: Vec2, block: &Block) {
    let tufts = Noise(8).fbm(p, [32, 26]);
    let foothold = 0.42 * smoothstep(7.0, 0.0, block.inset) - block.offset.y * 0.014;
    let strands = 0.22 * Noise(9).perlin(p, [40, 6]);
    let growth = 0.6 * Noise(17).fbm(p, [4, 4]) - 0.1 + foothold + strands + 0.2 * tufts;
    texel.stain(MOSSES[1], 0.45 * smoothstep(-0.1, 0.35, growth));
    let cover = smoothstep(0.3, 0.42, growth);
    let tone = 0.25 + 0.4 * growth + 0.35 * tufts;
    texel.stain(gradient(&MOSSES, tone), cover);
    texel.height += cover * (0.7 + tufts * 0.6 + (3.0 - texel.height) * 0.55);
}

pub fn brick(p: Vec2) -> Texel {
    const ROWS: i32 = 12;
    const COLUMNS: i32 = 5;
    const SIZE: Vec2 = vec2(TILE / COLUMNS as f32, TILE / ROWS as f32);
    let ragged = Noise(10).warp(p, 10, 0.5);
    let row = ((ragged.y / SIZE.y).floor() as i32).rem_euclid(ROWS);
    let stagger = SIZE.x / 2.0 * row as f32 + 2.0 * Noise(11).random(row) + 6.0;
    let shifted = ragged + Vec2::X * stagger;
    let column = ((shifted.x / SIZE.x).floor() as i32).rem_euclid(COLUMNS);
    let seed = Noise(12).fork(row).fork(column);
    let block = Block::new(seed, shifted.rem_euclid(SIZE), SIZE, 1.6);

    let grit = Noise(13).perlin(p, [80, 80]);
    let spalled = smoothstep(0.45, 0.6, seed.fork(6).fbm(p, [9, 12]));
    let height = 1.9 + block.lean() * 0.8 + seed.fbm(p, [14, 18]) * 0.35 - spalled * 0.7;
    let firing = 0.5 + 0.44 * seed.random(0) + 0.2 * seed.fork(4).fbm(p, [8, 14]) + spalled * 0.2;
    let mut face = Texel::new(height, gradient(&CLAYS, firing) * (1.05 + grit * 0.16));
    pit(&mut face, p, seed);

    let chipped = smoothstep(0.2, 0.8, seed.fork(5).fbm(p, [16, 16]));
    let mut texel = Texel::new(0.4 + grit * 0.2, BRICK_MORTAR);
    texel.lay(0.8 + chipped * 0.8 - block.inset, 1.1 + chipped, face);
    crack(&mut texel, p, Noise(14), 0.16);
    let bloom = smoothstep(0.2, 0.9, Noise(16).fbm(p, [3, 4]));
    texel.stain(SALT_BLOOM, 0.2 * bloom);
    texel.stain(SOOT, 0.5 * streaks(p, Noise(15)));
    texel
}
