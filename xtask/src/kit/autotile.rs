//! Strips of five tiles, from whose quarters the engine builds walls of any shape.
//!
//! The quarters join as long as patterns repeat with the tile and edges leave its middle alone.

use glam::{Vec2, vec2};

use super::canvas::Canvas;
use super::cel::{Cel, FRAME, MIDDLE, SIDE, picture};
use super::curve::smoothstep;
use super::noise::{Noise, TILE};
use super::sdf2::rect;

const TOWARDS_LIGHT: Vec2 = vec2(-0.55, -0.83);
/// Of the dark gap between stones, in pixels.
const JOINT_HALF_WIDTH: f32 = 0.45;
const JOINT_TONE: f32 = 0.08;

#[derive(Clone, Copy)]
pub enum Piece {
    Lone,
    Across,
    Down,
    Cross,
    Fill,
}

impl Piece {
    pub const ALL: [Self; 5] = [
        Self::Lone,
        Self::Across,
        Self::Down,
        Self::Cross,
        Self::Fill,
    ];

    /// How far `p` lies inside the wall, whose outer corners have a radius of `rounding`.
    pub fn depth(self, p: Vec2, rounding: f32) -> f32 {
        let from_corner = MIDDLE - (p - MIDDLE).abs();
        match self {
            Self::Lone => rounding - rect(p, [rounding; 2], [SIDE - rounding; 2]),
            Self::Across => from_corner.y,
            Self::Down => from_corner.x,
            Self::Cross => rect(from_corner, [-SIDE; 2], [0.0; 2]),
            Self::Fill => SIDE,
        }
    }
}

pub fn autotile(draw: impl Fn(&mut Cel, Piece) + Sync) -> Canvas {
    Canvas::strip(&Piece::ALL.map(|piece| picture(FRAME, |cel| draw(cel, piece))))
}

/// Smooth noise that repeats with these small tiles.
pub fn ripple(p: Vec2, seed: Noise, cells: [i32; 2]) -> f32 {
    seed.perlin(p * (TILE / SIDE), cells)
}

/// The tone, from 0 to 1, of packed stones that lie `cells` by `cells` to the tile.
pub fn stones(p: Vec2, seed: Noise, cells: i32) -> f32 {
    let cell = seed.voronoi(p * (TILE / SIDE), cells);
    let border = cell.border * (SIDE / TILE);
    let facing = cell.offset.normalize_or_zero().dot(TOWARDS_LIGHT);
    let face = 0.56 + 0.12 * cell.seed.random(0) + 0.3 * facing * smoothstep(3.0, 1.0, border);
    if border < JOINT_HALF_WIDTH {
        JOINT_TONE
    } else {
        face + 0.06 * ripple(p, cell.seed, [9, 12])
    }
}
