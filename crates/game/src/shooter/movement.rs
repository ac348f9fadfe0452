//! Collision of a round body with square cells, outlines and other round bodies.
//!
//! The body moves, and is then pushed out of whatever it overlaps, which makes it slide along walls
//! and roll round corners. A step is shorter than the radius, so its centre never reaches a blocked
//! cell. If the pushes disagree, as in a gap that is too narrow, it stays where it was.

use cub3d_format::grid::SIDES;
use cub3d_format::zones::BODY_HEIGHT;
use glam::{DVec2, IVec2, ivec2};

/// The body's own cell and the diagonals come after the sides. Otherwise the seams of a flat wall
/// would catch like corners.
pub(super) const AROUND: [IVec2; 9] = [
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
/// Pushes that leave a body in an outline after so many are taken to disagree.
const MAX_PUSHES: usize = 6;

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
    pub fn nearest(self, cell: IVec2, inset: DVec2) -> DVec2 {
        self.position
            .clamp(cell.as_dvec2() + inset, cell.as_dvec2() + (1.0 - inset))
    }

    pub fn overlaps(self, cell: IVec2, inset: DVec2) -> bool {
        self.holds(self.nearest(cell, inset))
    }

    /// Whether a point is within the body, seen from above.
    pub fn holds(self, point: DVec2) -> bool {
        self.position.distance_squared(point) < self.radius * self.radius - SLACK
    }

    fn touches(self, other: Self) -> bool {
        let reach = self.radius + other.radius;
        self.position.distance_squared(other.position) < reach * reach - SLACK
            && (self.feet - other.feet).abs() < BODY_HEIGHT
    }

    pub fn around(self) -> impl Iterator<Item = IVec2> {
        let own = self.cell();
        AROUND.iter().map(move |offset| own + offset)
    }

    fn pushed_clear(mut self, obstacle: &impl Fn(IVec2) -> Option<DVec2>) -> Self {
        for (cell, offset) in self.around().zip(AROUND) {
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
    let is_wedged = |start: Body, moved: Body| {
        moved.around().any(|cell| {
            moved.overlaps(cell, WHOLE_CELL)
                && obstacle(cell).is_some_and(|inset| {
                    moved.overlaps(cell, inset) && !start.overlaps(cell, inset)
                })
        })
    };
    push_along(
        body,
        step,
        others,
        |body| body.pushed_clear(&obstacle),
        is_wedged,
    )
}

/// As [`slide`], among obstacles of any shape. `deepest` gives the nearest blocking point within a
/// body. Pushing from that first keeps the seams of a slanted or curved wall from catching.
pub(super) fn slide_along(
    body: Body,
    step: DVec2,
    others: &[Body],
    deepest: impl Fn(Body) -> Option<DVec2>,
) -> DVec2 {
    let pushed_clear = |body: Body| {
        let mut pushed = body;
        for _ in 0..MAX_PUSHES {
            let Some(touch) = deepest(pushed) else {
                return pushed;
            };
            let outwards = (pushed.position - touch).normalize_or_zero();
            pushed.position = touch + outwards * body.radius;
        }
        body
    };
    let room = |body: Body| deepest(body).map_or(body.radius, |it| it.distance(body.position));
    let is_wedged = |start: Body, moved: Body| {
        let is_thrown =
            moved.position.distance(start.position) > step.length() + 2.0 * MAX_EXTRA_PUSH;
        is_thrown || room(moved) < room(start)
    };
    push_along(body, step, others, pushed_clear, is_wedged)
}

/// `is_wedged` gets the body before and after its step, and says whether it has entered an
/// obstacle.
fn push_along(
    body: Body,
    step: DVec2,
    others: &[Body],
    pushed_clear: impl Fn(Body) -> Body,
    is_wedged: impl Fn(Body, Body) -> bool,
) -> DVec2 {
    // This push matters only for a start that was placed closer to a wall than the radius.
    let start = pushed_clear(body);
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
    moved = pushed_clear(moved);
    if is_wedged(start, moved) || others.clone().any(|other| moved.touches(other)) {
        start.position
    } else {
        moved.position
    }
}
