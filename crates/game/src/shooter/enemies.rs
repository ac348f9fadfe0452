//! How enemies chase, and when they attack. What differs between them is in the bestiary.

use crate::millis;
use std::mem;
use std::sync::Arc;

use cub3d_format::grid::center;
use cub3d_format::maze::{PanelAxis, Tile};
use cub3d_format::place::Place;
use glam::{DVec2, IVec2};

use super::bestiary::Phase;
use super::paths::{Next, Paths, Routes, SearchMemory};
use super::playfield::AtLedge;
use super::targeting::is_noticeable;
use super::waypoints::Way;
use super::{Actor, Player, PlayerId, Shooter, portals};
use crate::Ticks;
use crate::events::Events;

/// Each enemy checks its line of sight this often. The checks are staggered to spread the cost.
const LOOK_PERIOD: Ticks = 8;
const SEARCH_PERIOD: Ticks = 30;
/// In a match, the ways to only one player are searched for in this many ticks. That bounds what a
/// guest's rollback costs.
const SEARCH_TURN: Ticks = 3;
/// In cells: the largest height difference between the enemy's feet and the player's at which a
/// bite lands.
const BITE_HEIGHT: f64 = 0.6;
/// How long an enemy circles one way.
const CIRCLING_TIME: Ticks = 70;
/// An enemy that moves no more than this fraction of a step is stuck, and turns by `DETOUR`.
const STUCK_SHARE: f64 = 0.3;
/// The cosine and sine of a stuck enemy's turn.
const DETOUR: DVec2 = DVec2::new(0.6, 0.8);
const DETOUR_TIME: Ticks = millis(500);
/// The fraction of the way to its new heading that an enemy turns each tick.
const TURN_RATE: f64 = 0.2;
/// The turn rate of an enemy with a shield: slow, so that the player can get round it.
const SHIELD_TURN_RATE: f64 = 0.025;
impl Shooter {
    pub(super) fn prepare_searches(&mut self) {
        let has_actors = !self.actors.list.is_empty();
        let ways = self.field().ways();
        let routes = || {
            if has_actors {
                Routes::reserved(ways)
            } else {
                Routes::default()
            }
        };
        self.routes.resize_with(self.players.len(), routes);
        if has_actors {
            self.search_memory.0 = SearchMemory::reserved(ways);
        }
    }

    fn ticks_between_search_turns(&self) -> Ticks {
        match self.mode() {
            Some(_) => SEARCH_TURN * self.players.len() as Ticks,
            None => 1,
        }
    }

    fn has_search_turn(&self, player: PlayerId) -> bool {
        let cycle = self.ticks_between_search_turns();
        self.time % cycle == SEARCH_TURN * Ticks::from(player.0) % cycle
    }

    /// Searches again for the ways to each hunted player who has changed place, and now and then
    /// for the others, since doors and floors move.
    fn update_routes(&mut self) {
        let mut all_routes = mem::take(&mut self.routes);
        let mut queue = mem::take(&mut self.search_memory.0.queue);
        for (player, routes) in self.players.iter().zip(&mut all_routes) {
            if !self.has_search_turn(player.id) || self.actors.hunting(player.id).next().is_none() {
                continue;
            }
            let goal = self.goal_of_paths(player);
            let is_refresh_due = self.time % SEARCH_PERIOD < self.ticks_between_search_turns();
            if routes.on_foot.goal == goal && !is_refresh_due {
                continue;
            }
            let ways = self.field().ways();
            let passable = |place| self.enemies_can_pass(place);
            let on_foot = |place, way| self.link_on_foot(place, way);
            Arc::make_mut(&mut routes.on_foot).search(
                goal,
                u16::MAX,
                &mut queue,
                ways,
                on_foot,
                passable,
            );
            if self.actors.hunting(player.id).any(|it| it.species.soars()) {
                let in_flight = |place, way| self.link_in_flight(place, way);
                let paths = Arc::make_mut(&mut routes.in_flight);
                paths.search(goal, u16::MAX, &mut queue, ways, in_flight, passable);
            }
        }
        self.routes = all_routes;
        self.search_memory.0.queue = queue;
    }

    /// The paths that lead an enemy to its target.
    pub(super) fn paths_of(&self, actor: &Actor) -> &Paths {
        let routes = &self.routes[actor.target.index()];
        if actor.species.soars() {
            &routes.in_flight
        } else {
            &routes.on_foot
        }
    }

    pub(super) fn move_enemies(&mut self, events: &mut Events) {
        self.update_routes();
        for index in 0..self.actors.list.len() {
            self.think(index, events);
            self.glide_back(index);
        }
        self.actors.sort();
    }

    /// The waypoint that the player stands on. If a pane divides it, the neighbour on the player's
    /// side.
    pub(super) fn goal_of_paths(&self, player: &Player) -> Place {
        let field = self.field();
        let body = player.body();
        if let Some(ledge) = field.ledge_under(body) {
            return ledge;
        }
        let place = field.waypoint_of(body);
        let half = (body.position - center(place.cell)).signum().as_ivec2();
        let side = match field.pane(place.cell) {
            Some(PanelAxis::EastWest) => half.with_x(0),
            Some(PanelAxis::NorthSouth) => half.with_y(0),
            None => return place,
        };
        let mut ways = field.ways().iter().filter(|way| way.side == side);
        let next = ways.find_map(|&way| self.link_on_foot(place, way));
        next.filter(|&next| self.enemies_can_pass(next))
            .unwrap_or(place)
    }

    /// Enemies take stairs and ramps, but neither jump nor drop.
    #[inline]
    pub(super) fn link_on_foot(&self, from: Place, way: Way) -> Option<Place> {
        let is_level = !self.maze.zones.has_grid() && !self.maze.has_shapes;
        if is_level && self.portals.is_empty() {
            return Some((from.cell + way.side).into());
        }
        self.field().walk(from, way)
    }

    /// Enemies open plain doors, but have no keys, throw no switches and know no secrets.
    pub(super) fn enemies_can_pass(&self, place: Place) -> bool {
        self.field().obstacle_at(place).is_none() || self.is_plain_door(place.cell)
    }

    pub fn is_plain_door(&self, cell: IVec2) -> bool {
        let properties = self.maze.properties(cell);
        matches!(self.maze.tile(cell), Tile::Door { .. })
            && properties.role.is_none()
            && !properties.is_wired()
    }

    fn think(&mut self, index: usize, events: &mut Events) {
        let actor = &mut self.actors.list[index];
        if actor.is_absent {
            return;
        }
        actor.ticks = actor.ticks.saturating_add(1);
        actor.rest = actor.rest.saturating_sub(1);
        actor.step = DVec2::ZERO;
        let is_due = (self.time + index as Ticks).is_multiple_of(LOOK_PERIOD);
        if is_due || !self.players[actor.target].is_alive {
            self.look(index);
        }

        let actor = &self.actors.list[index];
        events.subject = Some(actor.target);
        let to_target = self.target_seen_by(actor) - actor.position;
        let distance = to_target.length();
        let notices = actor.sees_target && is_noticeable(actor, to_target);
        let may_attack = actor.has_shot && actor.rest == 0 && distance <= actor.species.range;
        let row = actor.row();
        let is_over = row.ticks.is_some_and(|ticks| actor.ticks >= ticks);
        match actor.phase {
            Phase::Idle if notices => self.wake(index, events),
            Phase::Chase if may_attack => self.enter(index, Phase::WindUp, events),
            Phase::Chase => self.chase(index, events),
            _ if is_over => self.enter(index, row.next, events),
            _ if row.ticks_into_shot(actor.ticks) == Some(0) => self.act(index, events),
            _ => {}
        }
    }

    pub(super) fn is_at_biting_height(&self, actor: &Actor) -> bool {
        (self.target_of(actor).footing.feet - actor.footing.feet).abs() <= BITE_HEIGHT
    }

    fn chase(&mut self, index: usize, events: &mut Events) {
        let actor = &self.actors.list[index];
        let field = self.field();
        let next = if actor.species.soars() {
            self.next_in_flight(actor)
        } else {
            let link = |place, way| self.link_on_foot(place, way);
            let from = field.waypoint_of(actor.body());
            self.paths_of(actor).next_from(from, field.ways(), link)
        };
        let Some(way) = self.chase_direction(index, next) else {
            return;
        };
        let way = way.normalize_or(DVec2::X);
        let to = self.step_towards(index, way);
        if let Some(next) = next.map(|next| next.place.cell)
            && self.is_plain_door(next)
        {
            self.doors.open(next, events);
        }
        let facing = self.facing_after(&self.actors.list[index], way);
        let actor = &mut self.actors.list[index];
        actor.step = to - actor.position;
        actor.position = to;
        actor.facing = facing;
        if let Some(portal) = portals::entered(&self.maze, to) {
            actor.position = portals::emerge(portal, to);
            actor.step = portal.turn(actor.step);
            actor.facing = portal.turn(actor.facing);
            self.look(index);
        }
    }

    /// An enemy with a shield keeps facing the player, whichever way it walks.
    fn facing_after(&self, actor: &Actor, way: DVec2) -> DVec2 {
        if !(actor.species.has_shield && actor.sees_target) {
            return actor.facing.lerp(way, TURN_RATE).normalize_or(way);
        }
        let to_target = (self.target_seen_by(actor) - actor.position).normalize_or(way);
        // To face a player behind it, the enemy first turns to the side.
        let wanted = if actor.facing.dot(to_target) < 0.0 {
            actor.facing.perp() * actor.facing.perp_dot(to_target).signum()
        } else {
            to_target
        };
        actor
            .facing
            .lerp(wanted, SHIELD_TURN_RATE)
            .normalize_or(wanted)
    }

    /// The direction to move in, not normalised. `next` is the next step on the enemy's path to the
    /// player, if it has one.
    fn chase_direction(&self, index: usize, next: Option<Next>) -> Option<DVec2> {
        let actor = &self.actors.list[index];
        let to_target = self.target_seen_by(actor) - actor.position;
        let lap = self.time / CIRCLING_TIME + index as Ticks;
        let sense = if lap.is_multiple_of(2) { 1.0 } else { -1.0 };
        if let Some(way) = self.retreat(actor, sense) {
            return Some(way);
        }
        if actor.has_shot && to_target.length() < actor.species.closes_to {
            // Close enough: it circles, one way and then the other, which also makes it harder to
            // hit.
            return Some(to_target.perp() * sense);
        }
        let steps = self
            .paths_of(actor)
            .steps_from(self.field().waypoint_of(actor.body()));
        let is_portal_next = next.is_some_and(|next| next.cell != next.place.cell);
        if steps == Some(0) || (steps == Some(1) && !is_portal_next) {
            return Some(to_target);
        }
        match next {
            Some(next) if is_portal_next => Some(center(next.cell) - actor.position),
            Some(next) => Some(self.field().anchor(next.place) - actor.position),
            None if actor.sees_target => Some(to_target),
            None => None,
        }
    }

    /// The enemy's position after one step towards `way`.
    fn step_towards(&self, index: usize, way: DVec2) -> DVec2 {
        let actor = &self.actors.list[index];
        let speed = actor.species.speed;
        let players = self.players.living().map(Player::body);
        let others = self
            .actors
            .bodies_near(&self.portals, actor.position, Some(index), players);
        let field = self.field();
        let at_ledge = if actor.species.flies {
            AtLedge::Falls
        } else {
            AtLedge::Stops
        };
        let slide = |way: DVec2| field.slide(actor.body(), way * speed, &others, at_ledge);
        let ahead = slide(way);
        if ahead.distance(actor.position) > STUCK_SHARE * speed {
            return ahead;
        }
        // Paths assume the heights of the enemy's own cell, so it backs away from a step or a
        // lintel beside it.
        let body = actor.body();
        // Among shapes, only the line between two waypoints is known to be free. A body may be in
        // the way there, so a detour is tried by turns.
        let is_lost = self.maze.has_shapes && (self.time / DETOUR_TIME).is_multiple_of(2);
        if is_lost
            || (self.maze.zones.has_grid() && field.headroom_of(body) != field.room_under(body))
        {
            let anchor = field.anchor(field.waypoint_of(body));
            return slide((anchor - actor.position).normalize_or(way));
        }
        // Blocked head on by a barrel or another enemy, so try moving at an angle.
        let slant = if index.is_multiple_of(2) {
            DETOUR
        } else {
            DETOUR.with_y(-DETOUR.y)
        };
        slide(way.rotate(slant))
    }

    pub(super) fn enter(&mut self, index: usize, phase: Phase, events: &mut Events) {
        // Rolled for every phase, though only `Strike` uses it. Replays depend on that.
        let rest_factor = self.difficulty.rest_factor() * (1.0 + self.roll());
        let actor = &mut self.actors.list[index];
        actor.phase = phase;
        actor.ticks = 0;
        if phase == Phase::Strike {
            actor.rest = (f64::from(actor.species.rest) * rest_factor) as Ticks;
        }
        self.act(index, events);
    }
}
