//! The cells that view rays cross, and those near them. The editor bakes only these.

use cub3d_format::grid::Grid;
use glam::IVec2;

use super::{VIEW_MARGIN, square};
use crate::light::{WINDOW, Window};
use crate::probe::RayProbe;
use crate::scene::Scene;

pub(super) struct Seen {
    window: Window,
    probe: RayProbe,
    is_crossed: Grid<bool>,
    is_near: Grid<bool>,
}

impl Seen {
    pub fn new(window: Window) -> Self {
        Self {
            window,
            probe: RayProbe::default(),
            is_crossed: window.grid(false),
            is_near: window.grid(false),
        }
    }

    pub fn has(&self, cell: IVec2) -> bool {
        self.is_near[self.window.place(cell)]
    }

    pub fn find(&mut self, scene: &Scene) {
        self.is_crossed.fill(false);
        self.is_near.fill(false);
        self.probe.prepare(scene);
        let mut cross = |cell: IVec2| {
            if self.is_crossed[self.window.place(cell)] {
                return;
            }
            self.is_crossed[self.window.place(cell)] = true;
            for near in square(cell, VIEW_MARGIN as i32) {
                self.is_near[self.window.place(near)] = true;
            }
        };
        cross(scene.camera.cell());
        self.probe.follow_all(scene, |segment| {
            for step in segment.steps().take(WINDOW as usize) {
                cross(step.cell);
            }
        });
    }
}
