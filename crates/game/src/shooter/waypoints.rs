//! The places that routes go by, and the crossings between them.
//!
//! A *waypoint* is a storey of the part that holds a cell's middle, or of either half of a
//! diagonal. The other part of a curved cell is too thin to stand in, and is only crossed.

use arrayvec::ArrayVec;
use cub3d_format::body::{Headroom, MAX_STEP_HEIGHT};
use cub3d_format::grid::{SIDES, center};
use cub3d_format::place::Place;
use cub3d_format::shape::{Corner, Shape};
use glam::{DVec2, IVec2};

use super::movement::Body;
use super::playfield::Playfield;
use super::portals;

/// In cells: how far from a border's middle a body may cross it, which matters beside a ramp.
const STRAYING: f64 = 0.125;
/// In cells: a little more than the radius of a player, a guard or a hound.
const USUAL_RADIUS: f64 = 0.3;

/// A way out of a waypoint.
#[derive(Clone, Copy)]
pub(super) struct Way {
    /// Zero for the other half of the same cell.
    pub side: IVec2,
    to_upper: bool,
}

/// The first four are all that a map without shapes has.
const WAYS: [Way; 10] = {
    let sides = [SIDES[0], SIDES[1], SIDES[2], SIDES[3], IVec2::ZERO];
    let mut ways = [Way {
        side: IVec2::ZERO,
        to_upper: false,
    }; 10];
    let mut index = 0;
    while index < ways.len() {
        ways[index].side = sides[index % sides.len()];
        ways[index].to_upper = index >= sides.len();
        index += 1;
    }
    ways
};

/// The places from one waypoint to the next, both included, each with its headroom at the border.
pub(super) struct Crossing(ArrayVec<(Place, Headroom), 4>);

impl Crossing {
    pub fn to(&self) -> Place {
        self.0[self.0.len() - 1].0
    }

    /// Each place with the one after it.
    pub fn steps(&self) -> impl Iterator<Item = [(Place, Headroom); 2]> {
        self.0.windows(2).map(|pair| [pair[0], pair[1]])
    }

    /// The space that all the places have in common.
    pub fn opening(&self) -> Headroom {
        let rooms = self.0.iter().map(|&(_, room)| room);
        rooms.fold(Headroom::BOUNDLESS, Headroom::shared_with)
    }

    /// Whether heights let a body walk it both ways.
    pub fn is_walkable(&self) -> bool {
        self.steps()
            .all(|[(_, near), (_, far)]| near.is_walkable_with(far))
    }
}

impl Playfield<'_> {
    pub fn ways(self) -> &'static [Way] {
        if self.maze.has_shapes {
            &WAYS
        } else {
            &WAYS[..SIDES.len()]
        }
    }

    /// The corner of a cell's piece, if a diagonal halves the cell.
    fn diagonal(self, cell: IVec2) -> Option<Corner> {
        match self.maze.piece(cell)?.shape {
            Shape::Diagonal(corner) => Some(corner),
            _ => None,
        }
    }

    /// The point that a route goes through.
    pub fn anchor(self, place: Place) -> DVec2 {
        let towards_piece = self.diagonal(place.cell).map_or(IVec2::ZERO, Corner::step);
        let share = if place.is_piece { 0.25 } else { -0.25 };
        center(place.cell) + towards_piece.as_dvec2() * share
    }

    /// The part whose waypoints a part of the same cell leads to.
    fn main_part(self, part: Place) -> Place {
        match self.maze.piece(part.cell) {
            Some(_) if self.diagonal(part.cell).is_none() => self.maze.part_at(center(part.cell)),
            _ => part,
        }
    }

    /// Whether a body gets from a waypoint to one side of its cell, as far as walls go.
    pub fn reaches_side(self, from: Place, side: IVec2) -> bool {
        let near = self.maze.part_beside(from.cell, side);
        self.main_part(near).is_piece == from.is_piece && !self.maze.is_wall(near)
    }

    /// `None` if the way is not there, or a piece of wall is in it. A whole wall is a cell's
    /// obstacle, and is left to the caller.
    #[inline]
    pub fn crossing(self, from: Place, way: Way) -> Option<Crossing> {
        if self.maze.has_shapes {
            return self.crossing_among_shapes(from, way);
        }
        let cells = [from.cell, self.neighbour(from.cell, way.side)];
        let places = cells.map(|cell| (cell.into(), self.headroom(cell)));
        Some(Crossing(ArrayVec::from_iter(places)))
    }

    /// Where a way leads, if heights let a body walk it both ways.
    #[inline]
    pub fn walk(self, from: Place, way: Way) -> Option<Place> {
        if self.maze.has_shapes {
            let crossing = self.crossing_among_shapes(from, way)?;
            return crossing.is_walkable().then(|| crossing.to());
        }
        let to = self.neighbour(from.cell, way.side);
        self.headroom(from.cell)
            .is_walkable_with(self.headroom(to))
            .then_some(to.into())
    }

    #[inline(never)]
    fn crossing_among_shapes(self, from: Place, way: Way) -> Option<Crossing> {
        let maze = self.maze;
        let here = center(from.cell) + way.side.as_dvec2() / 2.0;
        let (near, far, there) = if way.side == IVec2::ZERO {
            self.diagonal(from.cell)?;
            let is_piece = !from.is_piece;
            (from, Place { is_piece, ..from }, here)
        } else {
            let near = maze.part_beside(from.cell, way.side);
            match portals::at(maze, from.cell + way.side).map(|portal| portal.exit) {
                Some(exit) => (
                    near,
                    maze.part_beside(exit.front(), -exit.side),
                    exit.middle(),
                ),
                None => (
                    near,
                    maze.part_beside(from.cell + way.side, -way.side),
                    here,
                ),
            }
        };
        let to = Place {
            is_upper: way.to_upper,
            ..self.main_part(far)
        };
        let is_wall_piece = |place: &Place| place.is_piece && maze.is_wall(*place);
        if self.main_part(near).is_piece != from.is_piece
            || (to.is_upper && maze.zone(to).deck.is_none())
            || [near, far, to].iter().any(is_wall_piece)
        {
            return None;
        }
        let is_straight = here == there;
        let rooms = |aside: f64| {
            let shift = way.side.perp().as_dvec2() * if is_straight { aside } else { 0.0 };
            [
                (from, self.room(from, here + shift)),
                (to, self.room(to, there + shift)),
            ]
        };
        let rise = |[(_, near), (_, far)]: [(Place, Headroom); 2]| (near.floor - far.floor).abs();
        let [left, right] = [-STRAYING, STRAYING].map(rooms);
        let ends = if rise(left) > rise(right) {
            left
        } else {
            right
        };
        let lowest_roof = ends[0].1.roof.min(ends[1].1.roof);
        if !self.clears(from, here, lowest_roof) || !self.clears(to, there, lowest_roof) {
            return None;
        }
        let feet = ends[0].1.floor.max(ends[1].1.floor);
        let thin = |part: Place, end: Place, point: DVec2| {
            let place = maze.storey_for(part, feet);
            (part.is_piece != end.is_piece).then(|| (place, self.room(place, point)))
        };
        let places = [
            Some(ends[0]),
            thin(near, from, here),
            thin(far, to, there),
            Some(ends[1]),
        ];
        Some(Crossing(places.into_iter().flatten().collect()))
    }

    /// Whether a body on a waypoint's ramp fits there, and under `roof` as it nears a border.
    fn clears(self, place: Place, border: DVec2, roof: f64) -> bool {
        let anchor = self.anchor(place);
        let floor = || {
            self.room(place, border.move_towards(anchor, USUAL_RADIUS))
                .floor
        };
        self.maze.zone(place).ramp.is_none()
            || (self.room(place, anchor).fits_body()
                && Headroom {
                    floor: floor(),
                    roof,
                }
                .fits_body())
    }

    /// The crossing from one waypoint to another, and the side that it goes through.
    pub fn crossing_to(self, from: Place, to: Place) -> Option<(IVec2, Crossing)> {
        let crossing = |&way: &Way| Some((way.side, self.crossing(from, way)?));
        let mut crossings = self.ways().iter().filter_map(crossing);
        crossings.find(|(_, crossing)| crossing.to() == to)
    }

    /// A body's own place if that is a waypoint, and otherwise the nearest that it can walk to.
    #[inline]
    pub fn waypoint_of(self, body: Body) -> Place {
        self.waypoint_near(self.place_of(body), body.position)
    }

    /// The waypoint of a ledge that holds a body up, while its centre is over a lower floor.
    pub fn ledge_under(self, body: Body) -> Option<Place> {
        let highest_step = self.room_under(body).floor + MAX_STEP_HEIGHT;
        let ledge = self.find_support(body, |_, room| room.floor > highest_step)?;
        Some(self.waypoint_near(ledge, body.position))
    }

    fn waypoint_near(self, place: Place, position: DVec2) -> Place {
        let maze = self.maze;
        if self.main_part(place).is_piece == place.is_piece {
            return place;
        }
        let room = self.room(place, position);
        let is_own = |&side: &IVec2| maze.part_beside(place.cell, side).is_piece == place.is_piece;
        let beyond = |side: IVec2| maze.part_beside(place.cell + side, -side);
        let parts = SIDES.into_iter().filter(is_own).map(beyond).chain([place]);
        let is_open = |&other: &Place| {
            let there = self.room(other, maze.nearest(other, position));
            !maze.is_wall(other)
                && self.obstacle_at(other).is_none()
                && room.is_walkable_with(there)
        };
        let distance = |other: &Place| self.anchor(*other).distance_squared(position);
        parts
            .map(|part| maze.storey_for(self.main_part(part), room.floor))
            .filter(is_open)
            .min_by(|one, other| distance(one).total_cmp(&distance(other)))
            .unwrap_or(place)
    }
}
