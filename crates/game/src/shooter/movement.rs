//! Collision of a round body with square cells and other round bodies.
//!
//! The body moves, and is then pushed out of whatever it overlaps, which makes it slide along walls
//! and roll round corners. A step is shorter than the radius, so its centre never reaches a blocked
//! cell. If the pushes disagree, as in a gap that is too narrow, it stays where it was.

use cub3d_format::grid::SIDES;
use cub3d_format::zones::BODY_HEIGHT;
use glam::{DVec2, IVec2, ivec2};

/// The body's own cell and the diagonals come after the sides. Otherwise the seams of a flat wall
/// would catch like corners.
const AROUND: [IVec2; 9] = [
    SIDES[0],
    SIDES[1],
    SIDES[2],
    SIDES[3],
    IVec2::ZERO,
    ivec2(-1, -1),
    ivec2(1, -1),
    ivec2(1, 1),
    ivec2(-1, 1),
];
/// Rounding leaves a body that has just been pushed clear this close to touching.
const SLACK: f64 = 1e-9;
/// In cells: how much further than its step other bodies may push a body.
const MAX_EXTRA_PUSH: f64 = 0.01;
/// The inset of an obstacle that fills its cell.
pub(super) const WHOLE_CELL: DVec2 = DVec2::ZERO;

#[derive(Clone, Copy, Debug)]
pub(super) struct Body {
    pub position: DVec2,
    pub radius: f64,
    pub feet: f64,
}

impl Body {
    pub fn cell(self) -> IVec2 {
        self.position.floor().as_ivec2()
    }

    /// The nearest point of a cell that is shrunk by `inset` on each side.
    fn nearest(self, cell: IVec2, inset: DVec2) -> DVec2 {
        self.position
            .clamp(cell.as_dvec2() + inset, cell.as_dvec2() + (1.0 - inset))
    }

    pub fn overlaps(self, cell: IVec2, inset: DVec2) -> bool {
        self.position.distance_squared(self.nearest(cell, inset))
            < self.radius * self.radius - SLACK
    }

    fn touches(self, other: Self) -> bool {
        let reach = self.radius + other.radius;
        self.position.distance_squared(other.position) < reach * reach - SLACK
            && (self.feet - other.feet).abs() < BODY_HEIGHT
    }

    pub fn around(self) -> [IVec2; 9] {
        let own = self.cell();
        AROUND.map(|offset| own + offset)
    }

    fn pushed_clear(mut self, obstacle: &impl Fn(IVec2) -> Option<DVec2>) -> Self {
        for (cell, offset) in self.around().into_iter().zip(AROUND) {
            if self.overlaps(cell, WHOLE_CELL)
                && let Some(inset) = obstacle(cell)
                && self.overlaps(cell, inset)
            {
                let touch = self.nearest(cell, inset);
                let away_from_cell = -offset.as_dvec2().normalize_or_zero();
                let outwards = (self.position - touch).normalize_or(away_from_cell);
                self.position = touch + outwards * self.radius;
            }
        }
        self
    }
}

/// Where a body ends up after `step`. `obstacle` gives a blocking cell's inset, or `None` for an
/// open cell.
pub(super) fn slide(
    body: Body,
    step: DVec2,
    others: &[Body],
    obstacle: impl Fn(IVec2) -> Option<DVec2>,
) -> DVec2 {
    // This push matters only for a start that was placed closer to a wall than the radius.
    let start = body.pushed_clear(&obstacle);
    let mut moved = Body {
        position: start.position + step,
        ..body
    };
    // A body or an obstacle that already overlaps at the start does not block, so it can be walked
    // out of.
    let others = others
        .iter()
        .copied()
        .filter(|&other| !start.touches(other));
    for other in others.clone() {
        if moved.touches(other) {
            let outwards = (moved.position - other.position).normalize();
            moved.position = other.position + outwards * (moved.radius + other.radius);
        }
    }
    let longest = step.length() + MAX_EXTRA_PUSH;
    moved.position = start.position + (moved.position - start.position).clamp_length_max(longest);
    moved = moved.pushed_clear(&obstacle);
    let is_entered = |cell: IVec2| {
        moved.overlaps(cell, WHOLE_CELL)
            && obstacle(cell)
                .is_some_and(|inset| moved.overlaps(cell, inset) && !start.overlaps(cell, inset))
    };
    let is_wedged = moved.around().into_iter().any(is_entered)
        || others.clone().any(|other| moved.touches(other));
    if is_wedged {
        start.position
    } else {
        moved.position
    }
}
