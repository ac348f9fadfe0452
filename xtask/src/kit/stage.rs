//! A square frame, one wall high, seen from an eye at half its height. It is 33 units across.

use glam::{Affine3A, UVec2, Vec2, vec2};

use super::model::place;
use super::raymarch::Camera;

const DISTANCE: f32 = 100.0;

pub struct Stage {
    pub camera: Camera,
}

impl Stage {
    pub const fn new(side: u32) -> Self {
        let pixels = side as f32;
        Self {
            camera: Camera {
                size: UVec2::splat(side),
                centre: Vec2::splat(pixels / 2.0),
                focal_length: 3.0 * pixels,
            },
        }
    }

    /// The floor, tipped `tip` degrees towards the eye. Its origin is `margin` units above the
    /// bottom edge, which leaves room for whatever lies in front.
    pub fn floor(&self, margin: f32, tip: f32) -> Affine3A {
        let pixel = self.camera.centre * vec2(1.0, 2.0);
        let bottom = self.camera.unproject(pixel, DISTANCE);
        place(bottom.with_y(bottom.y + margin), [0.0, tip, 0.0])
    }

    pub fn pixels_per_unit(&self) -> f32 {
        self.camera.focal_length / DISTANCE
    }
}
