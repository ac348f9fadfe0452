//! What lies along a line of sight, for the rules. Drawing casts its own rays.

use std::iter;

use glam::{DVec2, IVec2};

use super::doors::Doors;
use crate::format::maze::{Maze, Pose, Span, Tile};

/// A cell on a ray, and how far along the ray it is met.
#[derive(Clone, Copy, Debug)]
pub(super) struct Met {
    pub cell: IVec2,
    pub distance: f64,
}

pub(super) struct Shot {
    /// The first door whose doorway it reached, open or not, but for one that the shooter stands in.
    pub door: Option<Met>,
    /// Where a wall or a panel stopped it, if one did within reach.
    pub distance: Option<f64>,
}

/// The cells that a ray enters within `reach`, starting with its own.
fn cells_along(from: Pose, reach: f64) -> impl Iterator<Item = Met> {
    let ahead = from.forward();
    let step = ahead.signum().as_ivec2();
    iter::successors(Some(Met { cell: from.cell(), distance: 0.0 }), move |&Met { cell, .. }| {
        let to_edge = (cell + step.max(IVec2::ZERO)).as_dvec2() - from.position;
        let exit = DVec2::select(ahead.cmpeq(DVec2::ZERO), DVec2::INFINITY, to_edge / ahead);
        let step = if exit.x < exit.y { step.with_y(0) } else { step.with_x(0) };
        Some(Met { cell: cell + step, distance: exit.min_element() })
    })
    .take_while(move |met| met.distance <= reach)
}

/// Where a ray crosses the middle of a door's cell: the distance, and the place along the panel from 0 to 1.
fn cross_doorway(from: Pose, cell: IVec2, span: Span) -> Option<(f64, f64)> {
    let (start_along, start_through) = span.along_and_through(from.position - cell.as_dvec2());
    let (ahead_along, ahead_through) = span.along_and_through(from.forward());
    let distance = (0.5 - start_through) / ahead_through;
    let along = start_along + ahead_along * distance;
    (distance > 0.0 && (0.0..=1.0).contains(&along)).then_some((distance, along))
}

pub(super) fn shoot(maze: &Maze, doors: &Doors, from: Pose, reach: f64) -> Shot {
    let mut shot = Shot { door: None, distance: None };
    for met in cells_along(from, reach) {
        shot.distance = match *maze.tile(met.cell) {
            Tile::Floor | Tile::Sprite(_) => None,
            Tile::Wall(_) => Some(met.distance),
            Tile::Door { span, .. } => cross_doorway(from, met.cell, span).and_then(|(distance, along)| {
                if met.cell != from.cell() {
                    shot.door.get_or_insert(Met { distance, ..met });
                }
                (along >= doors.openness(met.cell) && distance <= reach).then_some(distance)
            }),
        };
        if shot.distance.is_some() {
            break;
        }
    }
    shot
}

/// The door ahead whose panel is within about `reach`. Facing its jamb is good enough.
pub(super) fn doorway_ahead(maze: &Maze, from: Pose, reach: f64) -> Option<IVec2> {
    let cells = cells_along(from, reach - 0.5).skip(1).map(|met| met.cell);
    cells
        .take_while(|&cell| !matches!(maze.tile(cell), Tile::Wall(_)))
        .find(|&cell| matches!(maze.tile(cell), Tile::Door { .. }))
}
