//! Where the map's cells fall on the screen.

use cub3d_format::maze::Maze;
use cub3d_render::scene::Color;
use glam::{DVec2, Vec2, vec2};

use crate::view::pen::{Pen, Rect};

/// In units.
pub(super) const PANEL_SIDE: f32 = 85.0;
pub(super) const MARGIN: f32 = 8.0;
const CELL_SIDE: f32 = 5.0;
const LARGEST_CELL_SIDE: f32 = 14.0;
/// In pixels. Larger cells are rounded down to whole pixels, so that they all look alike.
const SNAPPED_CELL_SIDE: f32 = 2.0;
/// The largest fraction of its area's width and height that the whole map takes.
const WHOLE_MAP_SHARE: f32 = 0.85;

pub(in crate::view) struct MapView {
    pub panel: Rect,
    /// The point of the map in the middle of the panel.
    pub center: DVec2,
    pub pixels_per_cell: f64,
}

impl MapView {
    pub fn around(center: DVec2, pen: &Pen<'_>) -> Self {
        let corner = vec2(
            pen.screen.max.x - (PANEL_SIDE + MARGIN) * pen.unit,
            MARGIN * pen.unit,
        );
        let panel = Rect::at(corner, Vec2::splat(PANEL_SIDE * pen.unit));
        Self {
            panel,
            center,
            pixels_per_cell: f64::from(CELL_SIDE * pen.unit),
        }
    }

    pub fn whole(maze: &Maze, area: Rect, pen: &Pen<'_>) -> Self {
        let cells = maze.cells.size().as_vec2();
        let fit = (area.size() * WHOLE_MAP_SHARE / cells)
            .min_element()
            .min(LARGEST_CELL_SIDE * pen.unit);
        let side = if fit > SNAPPED_CELL_SIDE {
            fit.floor()
        } else {
            fit
        };
        let panel = Rect::around(area.center(), (cells * side).max(Vec2::ONE));
        Self {
            panel,
            center: cells.as_dvec2() / 2.0,
            pixels_per_cell: side.into(),
        }
    }

    pub fn to_screen(&self, point: DVec2) -> Vec2 {
        self.panel.center() + ((point - self.center) * self.pixels_per_cell).as_vec2()
    }

    pub fn fill(&self, from: DVec2, to: DVec2, color: Color, pen: &mut Pen<'_>) {
        let rect = Rect {
            min: self.to_screen(from),
            max: self.to_screen(to),
        };
        pen.fill(rect.clipped(self.panel), color);
    }
}
