//! Walls that can be seen through. They repeat upwards as well as sideways, so none has a top or
//! a foot, and none has a bar across the middle, where the eye is.

pub mod glass;
pub mod grilles;
pub mod mirror;
pub mod portal;
pub mod stained;

use glam::Vec2;

use crate::kit::curve::{repeat, smoothstep};
use crate::kit::noise::TILE;

/// A broad diagonal streak of light and a thin one beside it, from 0 to 1.
fn glint(p: Vec2) -> f32 {
    let from_streak = |at: f32| repeat(p.x + p.y - at, TILE).abs();
    let broad = smoothstep(20.0, 2.0, from_streak(76.0));
    let thin = smoothstep(5.0, 1.0, from_streak(104.0));
    broad + 0.7 * thin
}

/// The distances to the nearest upright edge of the tile and to the nearest level one.
fn from_edges(p: Vec2) -> Vec2 {
    p.min(TILE - p)
}
