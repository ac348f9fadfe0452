//! What stands about in the first-person world.
//!
//! A frame is 33 units high: things are modelled at the size of a hand, which the renderer's
//! shadows and edge wear are tuned for. Those that stand have their origin on the floor.

pub mod barrel;
pub mod chapel;
pub mod clutter;
mod finishes;
pub mod foundry;
pub mod fountain;
pub mod furniture;
pub mod garrison;
pub mod greenery;
pub mod household;
pub mod lights;
pub mod mine;
mod shapes;
pub mod stonework;
pub mod switch;
pub mod village;
pub mod wilds;

use glam::{Affine3A, uvec2, vec2};

use crate::kit::model::place;
use crate::kit::raymarch::Camera;

const CAMERA: Camera = Camera {
    size: uvec2(128, 128),
    centre: vec2(64.0, 92.0),
    focal_length: 384.0,
};

/// The floor, tipped towards the eye, with its origin on `row` of the frame.
fn ground(row: f32) -> Affine3A {
    place(CAMERA.unproject(vec2(64.0, row), 100.0), [0.0, 11.0, 0.0])
}
