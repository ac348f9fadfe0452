//! Going through portals.
//!
//! To a body in front of a portal, the portal's cell is the cell in front of the other mouth. The
//! body goes through when its centre does, so no centre is ever left in a wall.

use cub3d_format::grid::{SIDES, center, compass};
use cub3d_format::maze::{Maze, Pose, Tile};
use cub3d_format::portal::Portal;
use glam::{DVec2, IVec2};

/// In cells. A point right on the exit's face might count as being in its wall.
const CLEARANCE: f64 = 1e-6;

/// Every portal. Each pair appears once in each direction.
pub fn all(maze: &Maze) -> impl Iterator<Item = Portal> {
    maze.tiles.iter().filter_map(of_tile)
}

fn of_tile(tile: &Tile) -> Option<Portal> {
    match *tile {
        Tile::Portal { portal, .. } => Some(portal),
        _ => None,
    }
}

pub(super) fn at(maze: &Maze, cell: IVec2) -> Option<Portal> {
    of_tile(maze.tile(cell))
}

/// The portal whose cell contains `point`.
pub fn entered(maze: &Maze, point: DVec2) -> Option<Portal> {
    at(maze, point.floor().as_ivec2())
}

/// The portals that can be entered from an open cell.
pub(super) fn beside(maze: &Maze, cell: IVec2) -> impl Iterator<Item = Portal> {
    SIDES
        .into_iter()
        .filter_map(move |side| at(maze, cell + side))
}

/// The portal in `cell`, if it is open to a body in the cell `own`. Portals that lie side by side
/// at both ends make one wide gate.
pub(super) fn open_to(maze: &Maze, own: IVec2, cell: IVec2) -> Option<Portal> {
    let portal = at(maze, cell)?;
    let faced = at(maze, own - portal.entrance.side)?;
    let is_same_way = faced.entrance.side == portal.entrance.side
        && faced.exit.side == portal.exit.side
        && faced.carry(center(cell)) == center(portal.exit.front());
    is_same_way.then_some(portal)
}

fn reversed(portal: Portal) -> Portal {
    Portal {
        entrance: portal.exit,
        exit: portal.entrance,
    }
}

/// Where a point that has just entered `portal` comes out.
pub fn emerge(portal: Portal, point: DVec2) -> DVec2 {
    let corner = portal.exit.front().as_dvec2();
    portal
        .carry(point)
        .clamp(corner + CLEARANCE, corner + (1.0 - CLEARANCE))
}

/// Like `emerge`, and also turns the heading. The angle is not wrapped.
pub fn emerge_facing(portal: Portal, pose: Pose) -> Pose {
    let turn = compass(portal.exit.side) - compass(-portal.entrance.side);
    Pose {
        position: emerge(portal, pose.position),
        angle: pose.angle + turn,
    }
}

/// The apparent position of a point that is seen through `via`.
pub(super) fn image(via: Option<Portal>, point: DVec2) -> DVec2 {
    via.map_or(point, |portal| reversed(portal).carry(point))
}

/// The inverse of `image`: the apparent position of a point in front of `via`, seen from the far
/// side.
pub(super) fn beyond(via: Option<Portal>, point: DVec2) -> DVec2 {
    via.map_or(point, |portal| portal.carry(point))
}

/// The apparent position of `source` for `listener`, by the shortest path, direct or through a
/// portal. Walls are ignored.
pub fn apparent(portals: &[Portal], listener: DVec2, source: DVec2) -> DVec2 {
    let mut nearest = source;
    for &portal in portals {
        let to_mouth = portal.entrance.middle() - listener;
        let length = to_mouth.length() + portal.exit.middle().distance(source);
        if length < nearest.distance(listener) {
            let inwards = -portal.entrance.side.as_dvec2();
            nearest = listener + to_mouth.normalize_or(inwards) * length;
        }
    }
    nearest
}
