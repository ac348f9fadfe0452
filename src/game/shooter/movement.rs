//! A round body among square cells.
//!
//! The body moves, and is then pushed out of whatever it overlaps, which makes it slide along walls and roll round
//! corners. A step is shorter than the radius, so its centre never reaches a blocked cell.

use glam::{DVec2, IVec2, ivec2};

use crate::grid::SIDES;

/// In cells. Small enough to take a doorway without aiming.
pub(super) const RADIUS: f64 = 0.25;

const CORNERS: [IVec2; 4] = [ivec2(-1, -1), ivec2(1, -1), ivec2(1, 1), ivec2(-1, 1)];

pub(super) fn slide(from: DVec2, step: DVec2, blocked: impl Fn(IVec2) -> bool) -> DVec2 {
    // The first push matters only for a start that was placed closer to a wall than the radius.
    push_clear(push_clear(from, &blocked) + step, &blocked)
}

pub(super) fn overlaps(position: DVec2, cell: IVec2) -> bool {
    position.distance_squared(nearest_point(cell, position)) < RADIUS * RADIUS - 1e-9
}

fn nearest_point(cell: IVec2, to: DVec2) -> DVec2 {
    to.clamp(cell.as_dvec2(), cell.as_dvec2() + 1.0)
}

fn push_clear(mut position: DVec2, blocked: &impl Fn(IVec2) -> bool) -> DVec2 {
    let own = position.floor().as_ivec2();
    // Sides first, or the joint between two cells of a flat wall would catch like a corner.
    for offset in SIDES.into_iter().chain(CORNERS) {
        if overlaps(position, own + offset) && blocked(own + offset) {
            let touch = nearest_point(own + offset, position);
            position = touch + (position - touch).normalize_or(-offset.as_dvec2().normalize()) * RADIUS;
        }
    }
    position
}
