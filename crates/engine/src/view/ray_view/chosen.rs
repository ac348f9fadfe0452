//! The ray that is laid open, as the plan and the numbers both see it.

use cub3d_render::probe::{RayProbe, Segment};
use cub3d_render::scene::{Color, Scene};

/// For a step along x, and for one along y.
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
