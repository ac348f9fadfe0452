//! The map in its current state, and where a body can go in it.
//!
//! Walls, doors, panes and solid sprites block at every height, even under the sky. An open cell
//! blocks a body if its floor is more than a step up, or if the body would not fit under its roof.

use cub3d_format::body::{HEIGHT_EPSILON, Headroom, Obstacle};
use cub3d_format::maze::{Maze, PanelAxis, Tile};
use cub3d_format::zones::MAX_STEP_HEIGHT;
use glam::{DVec2, IVec2};

use super::doors::Doors;
use super::floors::Floors;
use super::movement::{self, Body, WHOLE_CELL};
use super::portals;
use crate::cell_map::CellMap;

/// The panes that have been broken.
pub(crate) type BrokenPanes = CellMap<()>;

/// What a body does at the top of a ledge.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum AtLedge {
    Falls,
    Stops,
}

#[derive(Clone, Copy)]
pub(super) struct Playfield<'a> {
    pub maze: &'a Maze,
    pub doors: &'a Doors,
    pub floors: &'a Floors,
    pub broken: &'a BrokenPanes,
}

impl Playfield<'_> {
    #[inline]
    pub fn floor(self, cell: IVec2) -> f64 {
        self.floors.height(self.maze.zones.id_at(cell))
    }

    #[inline]
    pub fn headroom(self, cell: IVec2) -> Headroom {
        let zone = self.maze.zones.id_at(cell);
        Headroom {
            floor: self.floors.height(zone),
            roof: self.maze.zones.get(zone).roof(),
        }
    }

    /// The orientation of a cell's pane, if it has one that is not broken.
    pub fn pane(self, cell: IVec2) -> Option<PanelAxis> {
        match *self.maze.tile(cell) {
            Tile::Pane { span, .. } if !self.broken.contains(cell) => Some(span),
            _ => None,
        }
    }

    pub fn obstacle(self, cell: IVec2) -> Option<Obstacle> {
        match self.maze.tile(cell) {
            Tile::Door { .. } if self.doors.is_passable(cell) => None,
            Tile::Pane { .. } if self.pane(cell).is_none() => None,
            tile => Obstacle::of(tile, &self.maze.properties(cell)),
        }
    }

    /// The cell that a step to one side leads to, through a portal if there is one.
    pub fn neighbour(self, cell: IVec2, side: IVec2) -> IVec2 {
        let portal = portals::at(self.maze, cell + side);
        portal.map_or(cell + side, |portal| portal.exit.front())
    }

    /// Whether heights let a body walk both ways between two cells.
    pub fn is_walkable(self, one: IVec2, other: IVec2) -> bool {
        let [one, other] = [one, other].map(|cell| self.headroom(cell));
        one.shared_with(other).admits(one.floor.min(other.floor))
    }

    /// The open cells that a body overlaps, including beyond a portal. A cell that the body could
    /// not have entered is left out: only a start position can overlap one.
    pub fn cells_under(self, body: Body) -> impl Iterator<Item = IVec2> {
        let own = body.cell();
        let overlapped = body.around().into_iter();
        overlapped
            .filter(move |&cell| body.overlaps(cell, WHOLE_CELL))
            .map(move |cell| {
                let portal = portals::open_to(self.maze, own, cell);
                portal.map_or(cell, |portal| portal.exit.front())
            })
            .filter(move |&cell| {
                let is_open = !self.maze.tile(cell).is_wall();
                cell == own || (is_open && self.headroom(cell).admits(body.feet))
            })
    }

    pub fn headroom_of(self, body: Body) -> Headroom {
        self.cells_under(body)
            .map(|cell| self.headroom(cell))
            .fold(self.headroom(body.cell()), Headroom::shared_with)
    }

    /// The body's position after a step. That may be just inside a portal, and the caller then
    /// moves the body through.
    pub fn slide(self, body: Body, step: DVec2, others: &[Body], at_ledge: AtLedge) -> DVec2 {
        if !self.maze.zones.has_grid() {
            let obstacle = |cell: IVec2| self.met_by(body, cell).1;
            return movement::slide(body, step, others, obstacle);
        }
        let roof = self.headroom_of(body).roof;
        let lowest = self.floor(body.cell()) - MAX_STEP_HEIGHT - HEIGHT_EPSILON;
        let obstacle = |cell: IVec2| {
            let (real, inset) = self.met_by(body, cell);
            let mut room = self.headroom(real);
            room.roof = room.roof.min(roof);
            let is_drop = at_ledge == AtLedge::Stops && room.floor < lowest;
            let is_over_portal =
                real != cell && body.feet >= self.maze.zones.at(real).ceiling_height;
            // A drop, or a portal below the feet, never pushes out a body that a step or a lift has
            // brought over its edge.
            let is_shunned = (is_drop || is_over_portal) && !body.overlaps(cell, WHOLE_CELL);
            if is_shunned || !room.admits(body.feet) {
                Some(WHOLE_CELL)
            } else {
                inset
            }
        };
        let to = movement::slide(body, step, others, obstacle);
        // The body may have entered two cells at once, and fit each but not both.
        let entered = portals::entered(self.maze, to);
        let moved = Body {
            position: entered.map_or(to, |portal| portals::emerge(portal, to)),
            ..body
        };
        if self.headroom_of(moved).admits(body.feet) {
            to
        } else {
            body.position
        }
    }

    /// The cell that a body really meets at `cell`, which differs at a portal, and that cell's
    /// obstacle inset as seen from the body.
    fn met_by(self, body: Body, cell: IVec2) -> (IVec2, Option<DVec2>) {
        let Some(portal) = portals::open_to(self.maze, body.cell(), cell) else {
            return (cell, self.obstacle(cell).map(Obstacle::inset));
        };
        let beyond = portal.exit.front();
        let inset = self.obstacle(beyond).map(Obstacle::inset);
        (beyond, inset.map(|inset| portal.turn(inset).abs()))
    }
}
