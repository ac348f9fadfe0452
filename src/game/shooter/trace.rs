//! What lies along a line of sight, for the rules. Drawing casts its own rays. Directions are of
//! unit length.

use std::iter;

use glam::{DVec2, IVec2};

use super::doors::Doors;
use crate::format::maze::{Maze, Role, Span, Tile};

/// A cell on a ray, and how far along the ray it is met.
#[derive(Clone, Copy, Debug)]
pub(super) struct CellHit {
    pub cell: IVec2,
    pub distance: f64,
    /// The step by which the ray entered it.
    pub step: IVec2,
}

pub(super) struct Shot {
    /// The first door whose doorway it reached, open or not, but for one that the shooter stands
    /// in.
    pub door: Option<CellHit>,
    /// The wall or panel that stopped it, if one did within reach.
    pub stop: Option<CellHit>,
}

/// The cells that a ray enters within `reach`, starting with its own.
fn cells_along(from: DVec2, ahead: DVec2, reach: f64) -> impl Iterator<Item = CellHit> {
    let step = ahead.signum().as_ivec2();
    let start = CellHit {
        cell: from.floor().as_ivec2(),
        distance: 0.0,
        step: IVec2::ZERO,
    };
    let next = move |&CellHit { cell, .. }: &CellHit| {
        let to_edge = (cell + step.max(IVec2::ZERO)).as_dvec2() - from;
        let exit = DVec2::select(ahead.cmpeq(DVec2::ZERO), DVec2::INFINITY, to_edge / ahead);
        let step = if exit.x < exit.y {
            step.with_y(0)
        } else {
            step.with_x(0)
        };
        Some(CellHit {
            cell: cell + step,
            distance: exit.min_element(),
            step,
        })
    };
    iter::successors(Some(start), next).take_while(move |hit| hit.distance <= reach)
}

/// Where a ray crosses the middle of a door's cell.
struct PanelCrossing {
    distance: f64,
    /// The place along the panel, from 0 to 1.
    along: f64,
}

fn cross_doorway(from: DVec2, ahead: DVec2, cell: IVec2, span: Span) -> Option<PanelCrossing> {
    let (start_along, start_through) = span.along_and_through(from - cell.as_dvec2());
    let (ahead_along, ahead_through) = span.along_and_through(ahead);
    let distance = (0.5 - start_through) / ahead_through;
    let along = start_along + ahead_along * distance;
    let crosses = distance > 0.0 && (0.0..=1.0).contains(&along);
    crosses.then_some(PanelCrossing { distance, along })
}

pub(super) fn shoot(maze: &Maze, doors: &Doors, from: DVec2, ahead: DVec2, reach: f64) -> Shot {
    let mut door = None;
    for hit in cells_along(from, ahead, reach) {
        let stop = match *maze.tile(hit.cell) {
            Tile::Floor | Tile::Sprite(_) => continue,
            Tile::Wall(_) => hit,
            Tile::Door { .. } if maze.properties(hit.cell).role == Some(Role::Secret) => {
                if doors.obstacle(maze, hit.cell).is_none() {
                    continue;
                }
                hit
            }
            Tile::Door { span, .. } => {
                let Some(crossing) = cross_doorway(from, ahead, hit.cell, span) else {
                    continue;
                };
                let panel = CellHit {
                    distance: crossing.distance,
                    ..hit
                };
                if door.is_none() && hit.step != IVec2::ZERO {
                    door = Some(panel);
                }
                if crossing.along < doors.openness(hit.cell) || panel.distance > reach {
                    continue;
                }
                panel
            }
        };
        return Shot {
            door,
            stop: Some(stop),
        };
    }
    Shot { door, stop: None }
}

/// The door ahead whose panel is within about `reach`. Facing its jamb is good enough.
pub(super) fn doorway_ahead(maze: &Maze, from: DVec2, ahead: DVec2, reach: f64) -> Option<IVec2> {
    let cells = cells_along(from, ahead, reach - 0.5)
        .skip(1)
        .map(|hit| hit.cell);
    cells
        .take_while(|&cell| !matches!(maze.tile(cell), Tile::Wall(_)))
        .find(|&cell| matches!(maze.tile(cell), Tile::Door { .. }))
}
