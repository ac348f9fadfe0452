//! A first-person level, free of the file it came from.

use glam::{DVec2, IVec2, dvec2};

use super::image::Image;
use crate::grid::Grid;

pub(crate) type Rgb = [u8; 3];

/// A place and a heading. x runs east and y south, in cells; the angle is in compass degrees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pose {
    pub position: DVec2,
    pub angle: f64,
}

impl Pose {
    pub fn cell(self) -> IVec2 {
        self.position.floor().as_ivec2()
    }

    /// The unit vector ahead: exact along the axes, and the same on every machine.
    pub fn forward(self) -> DVec2 {
        let angle = self.angle.rem_euclid(360.0);
        let (sin, cos) = libm::sincos((angle % 90.0).to_radians());
        (0..(angle / 90.0) as u32).fold(dvec2(sin, -cos), |ahead, _| ahead.perp())
    }
}

/// The way a door's panel runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Span {
    EastWest,
    NorthSouth,
}

impl Span {
    /// Splits a vector into its part along the panel and its part through it.
    pub fn along_and_through(self, vector: DVec2) -> (f64, f64) {
        match self {
            Self::EastWest => (vector.x, vector.y),
            Self::NorthSouth => (vector.y, vector.x),
        }
    }
}

/// What fills a cell.
#[derive(Clone, Debug)]
pub(crate) enum Tile {
    Floor,
    /// Floor with a billboard on it.
    Sprite(Image),
    /// What one sees looking north, east, south and west.
    Wall([Image; 4]),
    Door {
        span: Span,
        panel: Image,
        jamb: Image,
    },
}

/// A floor or a ceiling.
#[derive(Clone, Debug)]
pub(crate) enum Surface {
    Color(Rgb),
    Image(Image),
}

#[derive(Debug)]
pub(crate) struct Maze {
    /// Indices into `tiles`.
    pub cells: Grid<u8>,
    /// The first is a wall, which also stands for everything outside the map.
    pub tiles: Vec<Tile>,
    pub floor: Surface,
    pub ceiling: Surface,
    pub start: Pose,
}

impl Maze {
    pub const OUTSIDE: u8 = 0;

    pub fn tile(&self, cell: IVec2) -> &Tile {
        &self.tiles[usize::from(self.cells.get(cell).unwrap_or(Self::OUTSIDE))]
    }
}
