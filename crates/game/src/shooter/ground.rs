//! What floors do to bodies: they support them, carry them, and may hurt the player.

use super::movement::AROUND;
use std::mem;

use arrayvec::ArrayVec;
use cub3d_format::body::{HEIGHT_EPSILON, Headroom};
use cub3d_format::place::Place;
use cub3d_format::zones::{MoverKind, ZoneId};
use serde::{Deserialize, Serialize};

use super::actors::Actor;
use super::floors::Passenger;
use super::movement::Body;
use super::{Cause, Player, PlayerId, Shooter};
use crate::events::{EventKind, Events};
use crate::{Button, Input, MAX_PLAYERS, TICKS_PER_SECOND, Ticks, millis};

/// A jump that is asked for this long before landing still happens.
const JUMP_BUFFER_TIME: Ticks = millis(100);
/// How often a damaging floor reports an event, for its flash and sound.
const HURT_EVENT_PERIOD: Ticks = millis(500);

/// The player's jump buffer and floor damage, kept between ticks.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct GroundState {
    /// Ticks for which a jump press stays buffered.
    pub jump_buffer: Ticks,
    /// Floor damage that has not yet added up to a whole point of health, in sixtieths.
    pub damage_remainder: u32,
    /// Ticks until floor damage is next reported.
    hurt_cooldown: Ticks,
}

impl Shooter {
    /// Runs before anyone walks.
    pub(super) fn move_floors(&mut self, events: &mut Events) {
        for player in self.players.iter_mut() {
            player.footing.start_tick();
        }
        for actor in &mut self.actors.list {
            actor.footing.start_tick();
        }
        if !self.floors.can_move() {
            return;
        }
        let passengers = self.players.living().map(|player| self.passenger(player));
        let passengers = ArrayVec::<_, MAX_PLAYERS>::from_iter(passengers);
        let mut limits = mem::take(&mut self.floor_limits.0);
        self.find_floor_limits(&mut limits);
        let highest = |zone: ZoneId| limits[usize::from(zone.0)];
        let is_on = |circuit| self.switches.is_on(circuit);
        let has_moved = self.floors.tick(&passengers, is_on, highest, events);
        self.floor_limits.0 = limits;
        if has_moved {
            for id in self.players.ids() {
                let room = self.field().headroom_of(self.players[id].body());
                self.players[id].footing.ride(room);
            }
            for index in 0..self.actors.list.len() {
                let room = self.field().headroom_of(self.actors.list[index].body());
                self.actors.list[index].footing.ride(room);
            }
        }
    }

    /// The lowest and the highest that a zone's floor will be, if no switch is thrown.
    pub fn floor_range(&self, id: ZoneId) -> (f64, f64) {
        let zone = self.maze.zones.get(id);
        let Some((mover, circuit)) = zone.mover.and_then(|mover| Some((mover, mover.circuit?)))
        else {
            return zone.floor_range();
        };
        let height = match (mover.kind, self.switches.is_on(circuit)) {
            (MoverKind::Shuttle, true) => return zone.floor_range(),
            (MoverKind::Shuttle, false) => self.floors.height(id),
            (MoverKind::Lift, true) => mover.to,
            (MoverKind::Lift, false) => zone.floor_height,
        };
        (height, height)
    }

    fn passenger(&self, player: &Player) -> Passenger {
        let field = self.field();
        let maze = &self.maze;
        let body = player.body();
        let zone = maze.zone_id(field.place_of(body));
        let holds_up = |place, room: Headroom| {
            maze.zone_id(place) != zone && room.floor >= body.feet - HEIGHT_EPSILON
        };
        // Of a cell's two parts, it is the one that moves that a lift needs to know of.
        let zone_of = |cell| {
            let open = maze.parts(cell).filter(|&part| !maze.is_wall(part));
            let part = open.max_by_key(|&part| maze.zone(part).mover.is_some());
            part.map(|part| maze.zone_id(part))
        };
        Passenger {
            position: body.position,
            standing_at: player.footing.is_grounded.then_some(body.feet),
            zone,
            is_held_up: field.find_support(body, holds_up).is_some(),
            near: AROUND.map(|offset| zone_of(body.cell() + offset)),
        }
    }

    /// Finds how far each zone's floor can rise before it squeezes a body.
    fn find_floor_limits(&self, limits: &mut Vec<f64>) {
        let field = self.field();
        let living = self.actors.list.iter().filter(|actor| actor.is_alive());
        limits.clear();
        limits.resize(self.maze.zones.all.len(), f64::INFINITY);
        for body in living
            .map(Actor::body)
            .chain(self.players.living().map(Player::body))
        {
            field.visit_supports(body, |place, _| {
                let zone = self.maze.zone_id(place);
                if self.maze.zones.get(zone).mover.is_some() {
                    let limit = &mut limits[usize::from(zone.0)];
                    *limit = limit.min(field.headroom_of(body).highest_feet());
                }
            });
        }
    }

    /// Runs after the player has walked.
    pub(super) fn settle_player(&mut self, id: PlayerId, input: Input, events: &mut Events) {
        let body = self.players[id].body();
        let room = self.field().headroom_of(body);
        let by_slope = self.field().slope_under(body) * self.players[id].motion.step.length();
        let Player {
            pose,
            footing,
            ground_state,
            ..
        } = &mut self.players[id];
        ground_state.jump_buffer = if input.pressed(Button::Jump) {
            JUMP_BUFFER_TIME
        } else {
            ground_state.jump_buffer.saturating_sub(1)
        };
        let has_thudded = footing.settle(room, by_slope);
        if has_thudded {
            events.report(EventKind::Thud, pose.position);
        }
        if ground_state.jump_buffer > 0 && footing.is_grounded {
            ground_state.jump_buffer = 0;
            footing.jump();
            footing.settle(room, 0.0);
            events.report(EventKind::Leap, pose.position);
        }
        self.apply_floor_damage(id, events);
    }

    pub(super) fn settle_corpse(&mut self, id: PlayerId) {
        let room = self.field().headroom_of(self.players[id].body());
        self.players[id].footing.settle(room, 0.0);
    }

    /// Runs after the enemies have moved.
    pub(super) fn settle_actors(&mut self) {
        for index in 0..self.actors.list.len() {
            let actor = &self.actors.list[index];
            let room = self.field().headroom_of(actor.body());
            if actor.is_flying() {
                self.hover(index, room);
            } else {
                let by_slope = self.field().slope_under(actor.body()) * actor.step.length();
                self.actors.list[index].footing.settle(room, by_slope);
            }
        }
    }

    /// On a ramp, the feet and the floor are worked out in different ways.
    fn slack_on(&self, part: Place) -> f64 {
        self.maze.zone(part).ramp.map_or(0.0, |_| HEIGHT_EPSILON)
    }

    /// Difficulty does not scale floor damage: the map gives the exact number.
    fn apply_floor_damage(&mut self, id: PlayerId, events: &mut Events) {
        let Body { position, feet, .. } = self.players[id].body();
        let part = self.maze.part_at(position);
        let harm = self.maze.zone(part).harm;
        let is_touching = feet <= self.field().room(part, position).floor + self.slack_on(part);
        let Player {
            pose,
            loadout,
            ground_state,
            standing,
            ..
        } = &mut self.players[id];
        ground_state.hurt_cooldown = ground_state.hurt_cooldown.saturating_sub(1);
        if harm == 0 || !is_touching {
            return;
        }
        ground_state.damage_remainder += harm;
        let lost = (ground_state.damage_remainder / TICKS_PER_SECOND) as i32;
        ground_state.damage_remainder %= TICKS_PER_SECOND;
        if loadout.health > 0 {
            standing.cause = Cause::Floor;
        }
        loadout.health = (loadout.health - lost).max(0);
        if ground_state.hurt_cooldown == 0 {
            ground_state.hurt_cooldown = HURT_EVENT_PERIOD;
            events.report(EventKind::Scald, pose.position);
        }
    }
}
