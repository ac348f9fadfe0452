//! Flying enemies. They cross pits and ledges, and keep above the player. A flyer that bites
//! circles out of reach during its cooldown, and then dives. One that hovers keeps low and far
//! enough away for all of it to be in view.

use cub3d_format::body::Headroom;
use cub3d_format::grid::center;
use cub3d_format::place::Place;
use glam::DVec2;

use super::paths::Next;
use super::playfield::AtLedge;
use super::waypoints::Way;
use super::{Actor, Player, Shooter, WALK_SPEED, portals};
use crate::TICKS_PER_SECOND;

/// In cells above the player's feet.
const HOVER_HEIGHT: f64 = 1.5;
const LOW_HOVER_HEIGHT: f64 = 0.25;
/// In cells above a floor that a flyer crosses.
const CLEARANCE: f64 = 0.2;
/// In cells a tick.
const CLIMB_SPEED: f64 = 3.0 / TICKS_PER_SECOND as f64;
const GLIDE_SPEED: f64 = WALK_SPEED;
/// The height that a dive loses in each cell.
const DIVE_SLOPE: f64 = 0.5;
/// In cells: how far from the player a flyer circles. At that distance it is still in view at its
/// height.
const CIRCLE_RADIUS: f64 = 4.5;

impl Shooter {
    pub(super) fn link_in_flight(&self, from: Place, way: Way) -> Option<Place> {
        let crossing = self.field().crossing(from, way)?;
        crossing.opening().fits_body().then(|| crossing.to())
    }

    pub(super) fn next_in_flight(&self, actor: &Actor) -> Option<Next> {
        let field = self.field();
        let link = |place, way| self.link_in_flight(place, way);
        self.paths_of(actor)
            .next_from(field.waypoint_of(actor.body()), field.ways(), link)
    }

    /// The direction for a flyer that hovers, or bites and is on cooldown: round the player and
    /// away. `sense`, 1 or -1, picks the side.
    pub(super) fn retreat(&self, actor: &Actor, sense: f64) -> Option<DVec2> {
        let to_target = self.target_seen_by(actor) - actor.position;
        let is_resting = actor.species.flies && actor.species.bites() && actor.rest > 0;
        let keeps_away = is_resting || actor.species.keeps_its_distance();
        let nearness = 1.0 - to_target.length() / CIRCLE_RADIUS;
        let way = to_target.perp() * sense * (1.0 - nearness) - to_target * nearness;
        (keeps_away && actor.sees_target && nearness > 0.0).then_some(way)
    }

    /// Moves an enemy that hovers straight back from a player who is too near, whatever else it is
    /// doing.
    pub(super) fn glide_back(&mut self, index: usize) {
        let actor = &self.actors.list[index];
        let can_glide = actor.species.keeps_its_distance() && actor.species.speed > 0.0;
        if !(can_glide && actor.is_awake() && actor.sees_target) {
            return;
        }
        let away = actor.position - self.target_seen_by(actor);
        if away.length() >= CIRCLE_RADIUS {
            return;
        }
        let players = self.players.living().map(Player::body);
        let others = self
            .actors
            .bodies_near(&self.portals, actor.position, Some(index), players);
        let step = away.normalize_or_zero() * GLIDE_SPEED;
        let to = self
            .field()
            .slide(actor.body(), step, &others, AtLedge::Falls);
        // Only a chase takes an enemy through a portal.
        if portals::entered(&self.maze, to).is_none() {
            let actor = &mut self.actors.list[index];
            actor.step += to - actor.position;
            actor.position = to;
        }
    }

    pub(super) fn hover(&mut self, index: usize, room: Headroom) {
        let height = self.wanted_height(&self.actors.list[index]);
        let footing = &mut self.actors.list[index].footing;
        footing.hover(height, CLIMB_SPEED, room);
    }

    fn wanted_height(&self, actor: &Actor) -> f64 {
        let target = self.target_of(actor);
        if actor.species.hovers {
            return target.footing.feet + LOW_HOVER_HEIGHT;
        }
        let distance = self.target_seen_by(actor).distance(actor.position);
        let is_diving = actor.species.bites() && actor.rest == 0;
        let above = if is_diving {
            ((distance - actor.species.range) * DIVE_SLOPE).clamp(0.0, HOVER_HEIGHT)
        } else {
            HOVER_HEIGHT
        };
        let wanted = target.footing.feet + above;
        let field = self.field();
        let here = field.waypoint_of(actor.body());
        let is_there = here == field.waypoint_of(target.body());
        let Some(next) = self.next_in_flight(actor).filter(|_| !is_there) else {
            return wanted;
        };
        let own = field.room(here, actor.position);
        if next.cell != next.place.cell {
            return own.floor + CLEARANCE;
        }
        let room = |place| field.room(place, self.maze.nearest(place, actor.position));
        let mut opening = own.shared_with(room(next.place));
        if let Some((_, crossing)) = field.crossing_to(here, next.place) {
            opening = opening.shared_with(crossing.opening());
        } else {
            // A diagonal step passes two more cells.
            let height = opening.floor;
            for cell in [here.cell.with_x(next.cell.x), here.cell.with_y(next.cell.y)] {
                let part = self.maze.part_at(center(cell));
                opening = opening.shared_with(room(self.maze.storey_for(part, height)));
            }
        }
        wanted
            .max(opening.floor + CLEARANCE)
            .min(opening.highest_feet())
    }
}
