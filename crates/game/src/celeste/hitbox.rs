//! Collision boxes for the climber and the things on a course, in pixels.

use glam::{DVec2, IVec2, ivec2};

/// The side of a cell, and of the climber's sprite.
pub const TILE: i32 = 32;

/// The climber's body, and the box a pixel further out.
pub(super) const BODY: Hitbox = Hitbox {
    first: ivec2(5, 13),
    last: ivec2(27, 31),
};
pub(super) const OUTER: Hitbox = Hitbox {
    first: ivec2(4, 12),
    last: ivec2(28, 32),
};

/// The first and last pixel of a box, from the top left of the climber's sprite.
#[derive(Clone, Copy)]
pub(super) struct Hitbox {
    pub first: IVec2,
    pub last: IVec2,
}

impl Hitbox {
    pub fn corners(self) -> [IVec2; 4] {
        let Self { first, last } = self;
        [first, first.with_x(last.x), first.with_y(last.y), last]
    }
}

/// A box on the course. Two that merely touch do not overlap.
#[derive(Clone, Copy)]
pub(super) struct Area {
    min: DVec2,
    max: DVec2,
}

impl Area {
    pub fn between(min: IVec2, max: IVec2) -> Self {
        Self {
            min: min.as_dvec2(),
            max: max.as_dvec2(),
        }
    }

    pub fn of_cell(cell: IVec2) -> Self {
        Self::between(cell * TILE, (cell + 1) * TILE)
    }

    /// A spring fills the bottom quarter of its cell.
    pub fn of_spring(cell: IVec2) -> Self {
        Self::between(cell * TILE + ivec2(2, 24), cell * TILE + ivec2(30, 32))
    }

    /// A refill's box is a little larger than its cell.
    pub fn of_refill(cell: IVec2) -> Self {
        Self::between(cell * TILE - 4, (cell + 1) * TILE + 4)
    }

    pub fn of_berry(corner: DVec2) -> Self {
        Self {
            min: corner,
            max: corner + f64::from(TILE),
        }
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.min.cmplt(other.max).all() && other.min.cmplt(self.max).all()
    }
}
