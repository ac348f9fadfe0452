//! Which part of the map the grid shows.

use cub3d_edit::cells::Block;
use cub3d_engine::view::pen::Rect;
use glam::{DVec2, IVec2, Vec2};

use super::panes::Panes;

const PIXELS_PER_CELL_RANGE: [f64; 2] = [0.005, 256.0];
/// In units.
const LARGEST_FITTED_CELL: f64 = 36.0;
const READABLE_CELL: f64 = 20.0;

#[derive(Clone, Copy, PartialEq)]
pub struct Zoom {
    /// The point of the map, in cells, that is in the grid's middle.
    pub middle: DVec2,
    pub pixels_per_cell: f64,
}

impl Zoom {
    /// The zoom that fits the map, with a margin of one cell.
    pub fn fitting(cells: IVec2, panes: &Panes) -> Self {
        let fitting = (panes.grid.size().as_dvec2() / (cells + 2).as_dvec2()).min_element();
        let largest = LARGEST_FITTED_CELL * f64::from(panes.unit);
        Self {
            middle: cells.as_dvec2() / 2.0,
            pixels_per_cell: fitting.clamp(PIXELS_PER_CELL_RANGE[0], largest),
        }
    }

    /// Centres on a cell, zooming in if needed to make it readable.
    pub fn on(self, cell: IVec2, panes: &Panes) -> Self {
        Self {
            middle: cell.as_dvec2() + 0.5,
            pixels_per_cell: self
                .pixels_per_cell
                .max(READABLE_CELL * f64::from(panes.unit)),
        }
    }

    /// Zooms by `factor`, keeping the point at `pixel` fixed.
    pub fn magnified(self, factor: f64, pixel: Vec2, grid: Rect) -> Self {
        let [least, most] = PIXELS_PER_CELL_RANGE;
        let pixels_per_cell = (self.pixels_per_cell * factor).clamp(least, most);
        let fixed = self.point_at(pixel, grid);
        Self {
            middle: fixed + (self.middle - fixed) * self.pixels_per_cell / pixels_per_cell,
            pixels_per_cell,
        }
    }

    pub fn point_at(&self, pixel: Vec2, grid: Rect) -> DVec2 {
        self.middle + (pixel - grid.center()).as_dvec2() / self.pixels_per_cell
    }

    pub(super) fn pixel_at(&self, point: DVec2, grid: Rect) -> Vec2 {
        grid.center() + ((point - self.middle) * self.pixels_per_cell).as_vec2()
    }

    pub fn rect(&self, block: Block, grid: Rect) -> Rect {
        let [min, max] =
            [block.min, block.max + 1].map(|corner| self.pixel_at(corner.as_dvec2(), grid).round());
        Rect { min, max }
    }
}
