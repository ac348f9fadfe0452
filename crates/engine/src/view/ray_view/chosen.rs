//! The selected ray, shared by the plan and the numbers panel.

use cub3d_render::probe::{RayProbe, Segment};
use cub3d_render::scene::{Color, Scene};

/// The colours of a DDA step along x, and along y.
pub(super) const SIDE_COLORS: [Color; 2] = [[255, 110, 110, 255], [96, 200, 255, 255]];

#[derive(Clone, Copy)]
pub(super) struct ChosenRay<'a> {
    pub scene: &'a Scene,
    pub probe: &'a RayProbe,
    pub column: u32,
}

impl ChosenRay<'_> {
    pub fn follow(self, visit: impl FnMut(Segment)) {
        self.probe.follow(self.scene, self.column, visit);
    }
}
