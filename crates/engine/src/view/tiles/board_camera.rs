//! Where a board's cells fall on the screen, and drawing on them.
//!
//! A texel is a whole number of pixels, or one and a half, since the step from one to two is so
//! large. A board that fits is as large as that allows, and one that does not scrolls with the
//! player. A maze chase is unfair with its ghosts out of sight, so it shrinks further to fit.

use cub3d_format::grid::positions;
use cub3d_render::scene::{Color, Patch, WHITE};
use glam::{DVec2, IVec2, UVec2, Vec2, ivec2, vec2};

use crate::view::pen::{Pen, Rect};
use crate::view::sheets::Strip;

/// In texels.
pub(super) const TILE: f32 = 32.0;

/// In pixels.
const SMALLEST_CELL: f32 = 12.0;
/// About this many rows are in view on a board that scrolls.
const ROWS_IN_VIEW: f32 = 20.0;

fn fitting_zoom(cells: IVec2, room: Rect) -> f32 {
    (room.size() / (cells.as_vec2() * TILE)).min_element()
}

fn usual_zoom(cells: IVec2, room: Rect) -> f32 {
    let fitting = fitting_zoom(cells, room);
    let crisp = if (1.5..2.0).contains(&fitting) {
        1.5
    } else {
        fitting.floor()
    };
    let scrolling = (room.size().y / (ROWS_IN_VIEW * TILE)).floor().max(1.0);
    crisp.clamp(scrolling, 4.0 * scrolling)
}

pub(super) struct BoardCamera {
    /// The part of the screen that shows the board.
    pub window: Rect,
    /// Pixels per texel.
    pub zoom: f32,
    /// The screen position of the board's top left corner.
    origin: DVec2,
    cells: IVec2,
}

impl BoardCamera {
    /// `focus` is the point, in cells, to keep in view.
    pub fn new(cells: IVec2, room: Rect, focus: DVec2) -> Self {
        Self::zoomed(cells, room, focus, usual_zoom(cells, room))
    }

    /// Like [`Self::new`], but with the whole board in view unless its cells would be too small.
    pub fn whole(cells: IVec2, room: Rect, focus: DVec2) -> Self {
        // An even number of pixels, since a cell is drawn in quarters.
        let cell_pixels = (fitting_zoom(cells, room) * TILE / 2.0).floor() * 2.0;
        let usual = usual_zoom(cells, room);
        let zoom = if cell_pixels >= SMALLEST_CELL {
            usual.min(cell_pixels / TILE)
        } else {
            usual
        };
        Self::zoomed(cells, room, focus, zoom)
    }

    fn zoomed(cells: IVec2, room: Rect, focus: DVec2, zoom: f32) -> Self {
        let tile = f64::from(TILE * zoom);
        let space = room.size().as_dvec2();
        let board = cells.as_dvec2() * tile;
        let spare = space - board;
        let following = (space / 2.0 - focus * tile).clamp(spare.min(DVec2::ZERO), DVec2::ZERO);
        let offset = DVec2::select(spare.cmpge(DVec2::ZERO), spare / 2.0, following);
        let origin = (room.min.as_dvec2() + offset).round();
        let window = Rect {
            min: origin.as_vec2(),
            max: (origin + board).as_vec2(),
        }
        .clipped(room);
        Self {
            window,
            zoom,
            origin,
            cells,
        }
    }

    pub fn to_screen(&self, point: DVec2) -> Vec2 {
        (self.origin + point * f64::from(TILE * self.zoom))
            .round()
            .as_vec2()
    }

    /// The cells in view, with one more row and column up and left for sprites larger than their
    /// cell.
    pub fn visible(&self) -> impl Iterator<Item = IVec2> + use<> {
        let cell_at = |pixel: Vec2| {
            ((pixel.as_dvec2() - self.origin) / f64::from(TILE * self.zoom))
                .floor()
                .as_ivec2()
        };
        let min = (cell_at(self.window.min) - 1).max(IVec2::ZERO);
        let max = (cell_at(self.window.max) + 2).min(self.cells);
        positions((max - min).max(IVec2::ZERO)).map(move |offset| min + offset)
    }

    /// Draws a patch at its own size, centred on a point in cells.
    pub fn sprite(&self, pen: &mut Pen<'_>, patch: Patch, middle: DVec2) {
        self.turned(pen, patch, middle, IVec2::X, WHITE);
    }

    /// Like [`Self::sprite`], scaled by `scale`.
    pub fn enlarged(&self, pen: &mut Pen<'_>, patch: Patch, middle: DVec2, scale: f32) {
        let size = patch.size.as_vec2() * self.zoom * scale;
        pen.image(patch, Rect::around(self.to_screen(middle), size), WHITE);
    }

    /// Like [`Self::sprite`], for a patch that faces right, turned to face `way`. Facing left it is
    /// mirrored, not upside down.
    pub fn turned(&self, pen: &mut Pen<'_>, patch: Patch, middle: DVec2, way: IVec2, tint: Color) {
        let size = patch.size.as_vec2() * self.zoom;
        let middle = self.to_screen(middle);
        let down = if way == IVec2::NEG_X {
            IVec2::Y
        } else {
            way.perp()
        };
        if Rect::around(middle, size)
            .clipped(self.window)
            .size()
            .min_element()
            > 0.0
        {
            pen.oriented_quad(
                patch,
                middle,
                [way.as_vec2() * size.x, down.as_vec2() * size.y],
                tint,
            );
        }
    }

    /// Draws one cell of a connected area. Its edges and corners depend on which neighbours belong
    /// to the area too.
    ///
    /// `tiles` has a lone block, a level run, an upright run, a crossing and a solid fill. Each
    /// quarter of the cell is cut from whichever of them looks the same on that side.
    pub fn autotile(
        &self,
        pen: &mut Pen<'_>,
        tiles: &Strip,
        cell: IVec2,
        belongs: impl Fn(IVec2) -> bool,
    ) {
        let quarters = [ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(1, 1)];
        let kinds = quarters.map(|quarter| {
            let out = 2 * quarter - 1;
            let beside = belongs(cell + out.with_y(0));
            let above = belongs(cell + out.with_x(0));
            u32::from(beside)
                + 2 * u32::from(above)
                + u32::from(beside && above && belongs(cell + out))
        });
        if kinds == [kinds[0]; 4] {
            return self.sprite(pen, tiles.frame(kinds[0]), cell.as_dvec2() + 0.5);
        }
        for (quarter, tile) in quarters
            .into_iter()
            .zip(kinds.map(|kind| tiles.frame(kind)))
        {
            let size: UVec2 = tile.size / 2;
            let patch = Patch {
                corner: tile.corner + quarter.as_uvec2() * size,
                size,
                ..tile
            };
            self.sprite(
                pen,
                patch,
                cell.as_dvec2() + 0.25 + quarter.as_dvec2() / 2.0,
            );
        }
    }

    /// Covers anything that was drawn outside the board's window.
    pub fn mask(&self, pen: &mut Pen<'_>, color: Color) {
        let screen = pen.screen;
        let window = self.window;
        pen.fill(
            Rect {
                max: screen.max.with_y(window.min.y),
                ..screen
            },
            color,
        );
        pen.fill(
            Rect {
                min: screen.min.with_y(window.max.y),
                ..screen
            },
            color,
        );
        pen.fill(
            Rect {
                min: vec2(0.0, window.min.y),
                max: vec2(window.min.x, window.max.y),
            },
            color,
        );
        pen.fill(
            Rect {
                min: vec2(window.max.x, window.min.y),
                max: vec2(screen.max.x, window.max.y),
            },
            color,
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_maze_that_can_fit_does_and_a_huge_one_scrolls() {
        for size in [
            vec2(640.0, 308.0),
            vec2(1280.0, 668.0),
            vec2(3840.0, 2004.0),
        ] {
            let room = Rect::at(Vec2::ZERO, size);
            let in_view = |cells: IVec2| {
                let camera = BoardCamera::whole(cells, room, DVec2::ZERO);
                camera.window.size() / (TILE * camera.zoom)
            };
            assert_eq!(in_view(ivec2(31, 17)), vec2(31.0, 17.0));
            assert_eq!(in_view(ivec2(49, 25)), vec2(49.0, 25.0));
            assert!(in_view(ivec2(500, 500)).y < 2.0 * ROWS_IN_VIEW);
        }
    }
}
