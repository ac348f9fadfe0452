//! Where a board's cells fall on the screen, and drawing on them.
//!
//! A texel is a whole number of pixels, or one and a half, since the step from one to two is so large. A board that
//! fits is as large as that allows, and one that does not scrolls with the player.

use glam::{DVec2, IVec2, UVec2, Vec2, ivec2, vec2};

use crate::grid::positions;
use crate::render::scene::{Color, Patch, WHITE};
use crate::view::pen::{Pen, Rect};
use crate::view::sheets::Strip;

/// In texels.
pub(super) const TILE: f32 = 32.0;

pub(super) struct BoardCamera {
    /// The part of the screen that shows the board.
    pub window: Rect,
    /// Pixels a texel.
    pub zoom: f32,
    /// The screen position of the board's top left corner.
    origin: DVec2,
    cells: IVec2,
}

impl BoardCamera {
    /// `focus` is the point, in cells, to keep in view.
    pub fn new(cells: IVec2, room: Rect, focus: DVec2) -> Self {
        let fitting = (room.size() / (cells.as_vec2() * TILE)).min_element();
        let fitting = if (1.5..2.0).contains(&fitting) {
            1.5
        } else {
            fitting.floor()
        };
        let scrolling = (room.size().y / (20.0 * TILE)).floor().max(1.0);
        let zoom = fitting.clamp(scrolling, scrolling * 4.0);
        let (tile, space) = (f64::from(TILE * zoom), room.size().as_dvec2());
        let spare = space - cells.as_dvec2() * tile;
        let following = (space / 2.0 - focus * tile).clamp(spare.min(DVec2::ZERO), DVec2::ZERO);
        let origin = (room.min.as_dvec2()
            + DVec2::select(spare.cmpge(DVec2::ZERO), spare / 2.0, following))
        .round();
        let window = Rect {
            min: origin.as_vec2(),
            max: (origin + cells.as_dvec2() * tile).as_vec2(),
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

    /// The cells in view, with one more up and left for what is larger than its cell.
    pub fn visible(&self) -> impl Iterator<Item = IVec2> + use<> {
        let cell_at = |pixel: Vec2| {
            ((pixel.as_dvec2() - self.origin) / f64::from(TILE * self.zoom))
                .floor()
                .as_ivec2()
        };
        let (min, max) = (
            (cell_at(self.window.min) - 1).max(IVec2::ZERO),
            (cell_at(self.window.max) + 2).min(self.cells),
        );
        positions((max - min).max(IVec2::ZERO)).map(move |offset| min + offset)
    }

    /// A patch at its own size, with its middle at a point in cells.
    pub fn sprite(&self, pen: &mut Pen<'_>, patch: Patch, middle: DVec2) {
        self.turned(pen, patch, middle, IVec2::X, WHITE);
    }

    /// The same for a patch that faces right, made to face `way`. Facing left it is mirrored, not upside down.
    pub fn turned(&self, pen: &mut Pen<'_>, patch: Patch, middle: DVec2, way: IVec2, tint: Color) {
        let (size, middle) = (patch.size.as_vec2() * self.zoom, self.to_screen(middle));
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
            pen.spanned(
                patch,
                middle,
                [way.as_vec2() * size.x, down.as_vec2() * size.y],
                tint,
            );
        }
    }

    /// A cell of a mass, whose edges and corners follow from which neighbours belong to the mass too.
    ///
    /// `tiles` has a lone block, a level run, an upright run, a crossing and a solid fill. Each quarter of the cell is
    /// cut from whichever of them looks the same on that side.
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
            let (beside, above) = (belongs(cell + out.with_y(0)), belongs(cell + out.with_x(0)));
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

    /// Covers what has spilt out of the window.
    pub fn mask(&self, pen: &mut Pen<'_>, color: Color) {
        let (screen, window) = (pen.screen, self.window);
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
