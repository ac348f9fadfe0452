//! How a body meets a map that has pieces, ramps or decks.
//!
//! Each part of a cell that the body overlaps is a *contact*, at the part's nearest point. A body
//! on a ramp measures the floors uphill of it from the ramp's own surface there. So its feet are at
//! the height under its centre, and the floor at the top is no step.

use cub3d_format::body::{HEIGHT_EPSILON, Headroom, MAX_STEP_HEIGHT};
use cub3d_format::place::Place;
use cub3d_format::portal::Portal;
use glam::{DVec2, IVec2};

use super::movement::{self, Body, WHOLE_CELL};
use super::playfield::{AtLedge, Playfield};
use super::portals;

pub(super) struct Contact {
    pub place: Place,
    /// The headroom at `touch`, as the body measures it.
    pub room: Headroom,
    /// The cell in which the body sees the place, and the portal that is in between.
    cell: IVec2,
    via: Option<Portal>,
    touch: DVec2,
    /// How far the ramp under the body's centre falls towards `touch`.
    descent: f64,
}

impl Playfield<'_> {
    /// The nearest point of a part, as it is seen through `via`.
    fn touch(self, part: Place, via: Option<Portal>, position: DVec2) -> DVec2 {
        portals::image(via, self.maze.nearest(part, portals::beyond(via, position)))
    }

    /// Visits a body's contacts. `own` is the cell in which it began its step.
    #[inline(never)]
    pub(super) fn visit_contacts(self, body: Body, own: IVec2, mut visit: impl FnMut(Contact)) {
        let maze = self.maze;
        let underfoot = maze.part_at(body.position);
        let ramp = maze
            .zone(underfoot)
            .ramp
            .filter(|_| !maze.is_wall(underfoot));
        let climb_to = |point| ramp.map_or(0.0, |it| it.rise_at(point) - it.rise_at(body.position));
        for cell in body.around() {
            if !body.overlaps(cell, WHOLE_CELL) {
                continue;
            }
            let via = portals::open_to(maze, own, cell);
            for part in maze.parts(via.map_or(cell, |portal| portal.exit.front())) {
                let touch = self.touch(part, via, body.position);
                if !body.holds(touch) {
                    continue;
                }
                let climb = climb_to(touch).max(0.0);
                let place = maze.storey_for(part, body.feet + climb);
                let mut room = self.room(place, portals::beyond(via, touch));
                room.floor -= climb;
                visit(Contact {
                    place,
                    room,
                    cell,
                    via,
                    touch,
                    descent: (-climb_to(touch)).max(0.0),
                });
            }
        }
    }

    /// As [`Self::slide`].
    pub(super) fn slide_among_shapes(
        self,
        body: Body,
        step: DVec2,
        others: &[Body],
        at_ledge: AtLedge,
    ) -> DVec2 {
        let roof = self.headroom_of(body).roof;
        let own = self.place_of(body);
        let blocking_point = |moved: Body, contact: Contact| {
            let Contact {
                place, cell, via, ..
            } = contact;
            let mut room = contact.room;
            room.roof = room.roof.min(roof);
            let lowest = self.room(own, moved.position).floor - MAX_STEP_HEIGHT - HEIGHT_EPSILON;
            let is_drop = at_ledge == AtLedge::Stops && room.floor + contact.descent < lowest;
            let is_over_portal = via.is_some() && body.feet >= self.maze.zone(place).ceiling_height;
            let is_shunned =
                (is_drop || is_over_portal) && !body.holds(self.touch(place, via, body.position));
            if is_shunned || self.maze.is_wall(place) || !room.admits(body.feet) {
                return Some(contact.touch);
            }
            let inset = self.obstacle_at(place)?.inset();
            let inset = via.map_or(inset, |portal| portal.turn(inset).abs());
            Some(moved.nearest(cell, inset)).filter(|&touch| moved.holds(touch))
        };
        movement::slide_along(body, step, others, |moved| {
            let distance = |touch: DVec2| touch.distance_squared(moved.position);
            let mut nearest: Option<DVec2> = None;
            self.visit_contacts(moved, body.cell(), |contact| {
                if let Some(touch) = blocking_point(moved, contact)
                    && nearest.is_none_or(|other| distance(touch) < distance(other))
                {
                    nearest = Some(touch);
                }
            });
            nearest
        })
    }

    /// How much the steepest ramp under a body rises in one cell.
    pub(super) fn slope_under(self, body: Body) -> f64 {
        let mut steepest: f64 = 0.0;
        if self.maze.has_shapes {
            self.visit_supports(body, |place, _| {
                let slope = self
                    .maze
                    .zone(place)
                    .ramp
                    .map(|ramp| ramp.gradient().length());
                steepest = steepest.max(slope.unwrap_or(0.0));
            });
        }
        steepest
    }
}
