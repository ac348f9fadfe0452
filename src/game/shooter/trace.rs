//! What lies along a line of sight, for the rules. Drawing casts its own rays. Directions are of unit length.

use std::iter;

use glam::{DVec2, IVec2};

use super::doors::Doors;
use crate::format::maze::{Maze, Role, Span, Tile};

/// A cell on a ray, and how far along the ray it is met.
#[derive(Clone, Copy, Debug)]
pub(super) struct Met {
    pub cell: IVec2,
    pub distance: f64,
    /// The step by which the ray entered it.
    pub step: IVec2,
}

pub(super) struct Shot {
    /// The first door whose doorway it reached, open or not, but for one that the shooter stands in.
    pub door: Option<Met>,
    /// The wall or panel that stopped it, if one did within reach.
    pub stop: Option<Met>,
}

/// The cells that a ray enters within `reach`, starting with its own.
fn cells_along(from: DVec2, ahead: DVec2, reach: f64) -> impl Iterator<Item = Met> {
    let step = ahead.signum().as_ivec2();
    iter::successors(
        Some(Met {
            cell: from.floor().as_ivec2(),
            distance: 0.0,
            step: IVec2::ZERO,
        }),
        move |&Met { cell, .. }| {
            let to_edge = (cell + step.max(IVec2::ZERO)).as_dvec2() - from;
            let exit = DVec2::select(ahead.cmpeq(DVec2::ZERO), DVec2::INFINITY, to_edge / ahead);
            let step = if exit.x < exit.y {
                step.with_y(0)
            } else {
                step.with_x(0)
            };
            Some(Met {
                cell: cell + step,
                distance: exit.min_element(),
                step,
            })
        },
    )
    .take_while(move |met| met.distance <= reach)
}

/// Where a ray crosses the middle of a door's cell: the distance, and the place along the panel from 0 to 1.
fn cross_doorway(from: DVec2, ahead: DVec2, cell: IVec2, span: Span) -> Option<(f64, f64)> {
    let (start_along, start_through) = span.along_and_through(from - cell.as_dvec2());
    let (ahead_along, ahead_through) = span.along_and_through(ahead);
    let distance = (0.5 - start_through) / ahead_through;
    let along = start_along + ahead_along * distance;
    (distance > 0.0 && (0.0..=1.0).contains(&along)).then_some((distance, along))
}

pub(super) fn shoot(maze: &Maze, doors: &Doors, from: DVec2, ahead: DVec2, reach: f64) -> Shot {
    let mut door = None;
    let stop = cells_along(from, ahead, reach).find_map(|met| match *maze.tile(met.cell) {
        Tile::Floor | Tile::Sprite(_) => None,
        Tile::Wall(_) => Some(met),
        Tile::Door { .. } if maze.properties(met.cell).role == Some(Role::Secret) => {
            doors.obstacle(maze, met.cell).map(|_| met)
        }
        Tile::Door { span, .. } => {
            let (distance, along) = cross_doorway(from, ahead, met.cell, span)?;
            if met.step != IVec2::ZERO {
                door.get_or_insert(Met { distance, ..met });
            }
            (along >= doors.openness(met.cell) && distance <= reach)
                .then_some(Met { distance, ..met })
        }
    });
    Shot { door, stop }
}

pub(super) fn is_clear(maze: &Maze, doors: &Doors, from: DVec2, to: DVec2) -> bool {
    shoot(
        maze,
        doors,
        from,
        (to - from).normalize_or(DVec2::X),
        from.distance(to),
    )
    .stop
    .is_none()
}

/// The door ahead whose panel is within about `reach`. Facing its jamb is good enough.
pub(super) fn doorway_ahead(maze: &Maze, from: DVec2, ahead: DVec2, reach: f64) -> Option<IVec2> {
    let cells = cells_along(from, ahead, reach - 0.5)
        .skip(1)
        .map(|met| met.cell);
    cells
        .take_while(|&cell| !matches!(maze.tile(cell), Tile::Wall(_)))
        .find(|&cell| matches!(maze.tile(cell), Tile::Door { .. }))
}
