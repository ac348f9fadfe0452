//! The map in its current state, and where a body can go in it.
//!
//! Walls, doors, panes and solid sprites block at every height, even under the sky. An open cell
//! blocks a body if its floor is more than a step up, or if the body would not fit under its roof.
//! `contacts.rs` extends this to pieces, ramps and decks.

use cub3d_format::body::{HEIGHT_EPSILON, Headroom, Obstacle};
use cub3d_format::maze::{Maze, PanelAxis, Tile};
use cub3d_format::place::Place;
use cub3d_format::zones::MAX_STEP_HEIGHT;
use glam::{DVec2, IVec2};

use super::contacts::Contact;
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
    pub fn room(self, place: Place, point: DVec2) -> Headroom {
        let id = self.maze.zone_id(place);
        let zone = self.maze.zones.get(id);
        zone.headroom(place.is_upper, self.floors.height(id), point)
    }

    /// Where a body's centre is.
    #[inline]
    pub fn place_of(self, body: Body) -> Place {
        self.maze
            .storey_for(self.maze.part_at(body.position), body.feet)
    }

    /// The headroom at a body's centre alone.
    pub fn room_under(self, body: Body) -> Headroom {
        self.room(self.place_of(body), body.position)
    }

    /// A zone's own floor height, whatever ramp or deck it has.
    #[inline]
    pub fn floor(self, cell: IVec2) -> f64 {
        self.floors.height(self.maze.zones.id_at(cell))
    }

    /// A zone's own heights, whatever ramp or deck it has.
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

    /// A cell's obstacle, if it blocks this storey.
    pub fn obstacle_at(self, place: Place) -> Option<Obstacle> {
        let obstacle = self.obstacle(place.cell);
        obstacle.filter(|&it| !self.maze.has_shapes || self.maze.blocks_storey(it, place))
    }

    /// The cell that a step to one side leads to, through a portal if there is one.
    pub fn neighbour(self, cell: IVec2, side: IVec2) -> IVec2 {
        let portal = portals::at(self.maze, cell + side);
        portal.map_or(cell + side, |portal| portal.exit.front())
    }

    /// Visits the open cells that a body overlaps, including beyond a portal. A cell that the body
    /// could not have entered is left out: only a start position can overlap one.
    #[inline]
    fn visit_cells_under(self, body: Body, mut visit: impl FnMut(Place, Headroom)) {
        let own = body.cell();
        for cell in body
            .around()
            .filter(|&cell| body.overlaps(cell, WHOLE_CELL))
        {
            let portal = portals::open_to(self.maze, own, cell);
            let cell = portal.map_or(cell, |portal| portal.exit.front());
            let room = self.headroom(cell);
            if cell == own || (!self.maze.tile(cell).is_wall() && room.admits(body.feet)) {
                visit(cell.into(), room);
            }
        }
    }

    /// Visits the places that a body stands or flies in, each with its headroom.
    #[inline]
    pub fn visit_supports(self, body: Body, mut visit: impl FnMut(Place, Headroom)) {
        if !self.maze.has_shapes {
            return self.visit_cells_under(body, visit);
        }
        let own = self.place_of(body);
        self.visit_contacts(body, body.cell(), |Contact { place, room, .. }| {
            if place == own || (!self.maze.is_wall(place) && room.admits(body.feet)) {
                visit(place, room);
            }
        });
    }

    /// The first of a body's supports that `is_wanted`.
    pub fn find_support(
        self,
        body: Body,
        is_wanted: impl Fn(Place, Headroom) -> bool,
    ) -> Option<Place> {
        let mut found = None;
        self.visit_supports(body, |place, room| {
            found = found.or(is_wanted(place, room).then_some(place));
        });
        found
    }

    pub fn headroom_of(self, body: Body) -> Headroom {
        let mut shared = Headroom::BOUNDLESS;
        self.visit_supports(body, |_, room| shared = shared.shared_with(room));
        shared
    }

    /// The body's position after a step. That may be just inside a portal, and the caller then
    /// moves the body through.
    pub fn slide(self, body: Body, step: DVec2, others: &[Body], at_ledge: AtLedge) -> DVec2 {
        let to = if self.maze.has_shapes {
            self.slide_among_shapes(body, step, others, at_ledge)
        } else if self.maze.zones.has_grid() {
            self.slide_among_heights(body, step, others, at_ledge)
        } else {
            return movement::slide(body, step, others, |cell| self.met_by(body, cell).1);
        };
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

    fn slide_among_heights(
        self,
        body: Body,
        step: DVec2,
        others: &[Body],
        at_ledge: AtLedge,
    ) -> DVec2 {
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
        movement::slide(body, step, others, obstacle)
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
