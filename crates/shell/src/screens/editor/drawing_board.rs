//! Panning and zooming the editor's grid.

use cub3d_ui::editor::{Panes, Tab, Zoom};
use glam::{DVec2, IVec2, UVec2, Vec2};

const ZOOM_PER_NOTCH: f64 = 1.2;
/// Limit on the cursor's cell coordinates: past the largest map, yet far from overflowing.
const FARTHEST: f64 = 1e5;

pub(super) struct DrawingBoard {
    pub panes: Panes,
    zoom: Zoom,
    /// The zoom that the map was last fitted with. `None` asks for a new fit.
    fitted: Option<Zoom>,
    cursor: Vec2,
    pub is_panning: bool,
}

impl DrawingBoard {
    pub fn new(cursor: Vec2) -> Self {
        let panes = Panes::new(UVec2::ONE, 1.0, false, Tab::default());
        Self {
            panes,
            zoom: Zoom::fitting(IVec2::ONE, &panes),
            fitted: None,
            cursor,
            is_panning: false,
        }
    }

    /// Call before each frame. `cells` is the map's size.
    pub fn lay_out(&mut self, panes: Panes, cells: IVec2) {
        // The map stays fitted as the window changes, until the user pans or zooms.
        let is_resized = panes.grid.size() != self.panes.grid.size();
        self.panes = panes;
        if self
            .fitted
            .is_none_or(|fitted| is_resized && fitted == self.zoom)
        {
            self.zoom = Zoom::fitting(cells, &panes);
            self.fitted = Some(self.zoom);
        }
    }

    pub fn fit(&mut self) {
        self.fitted = None;
    }

    pub fn zoom(&self) -> Zoom {
        self.zoom
    }

    pub fn move_cursor(&mut self, to: Vec2) {
        if self.is_panning {
            self.zoom.middle += (self.cursor - to).as_dvec2() / self.zoom.pixels_per_cell;
        }
        self.cursor = to;
    }

    /// Zooms about the cursor.
    pub fn zoom_in(&mut self, notches: i32) {
        self.zoom = self
            .zoom
            .magnified(ZOOM_PER_NOTCH.powi(notches), self.cursor, self.panes.grid);
    }

    pub fn follow_shift(&mut self, shift: IVec2) {
        self.zoom.middle += shift.as_dvec2();
    }

    pub fn go_to(&mut self, cell: IVec2) {
        self.zoom = self.zoom.on(cell, &self.panes);
    }

    pub fn point_at_cursor(&self) -> DVec2 {
        let point = self.zoom.point_at(self.cursor, self.panes.grid);
        point.clamp(DVec2::splat(-FARTHEST), DVec2::splat(FARTHEST))
    }

    /// The cell at the cursor even outside the grid's pane, since a stroke continues there.
    pub fn cell_at_cursor(&self) -> IVec2 {
        self.point_at_cursor().floor().as_ivec2()
    }

    pub fn hovered(&self) -> Option<IVec2> {
        let is_in_grid = self.panes.grid.contains(self.cursor);
        is_in_grid.then(|| self.cell_at_cursor())
    }
}
