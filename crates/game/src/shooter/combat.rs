//! Shots, explosions and damage.

use arrayvec::ArrayVec;
use cub3d_format::grid::{center, positions};
use cub3d_format::maze::{Item, Tile};
use cub3d_format::place::Place;
use glam::{DVec2, DVec3, IVec2};
use serde::{Deserialize, Serialize};

use super::aim::{Target, Targets, Victim};
use super::bestiary::Phase;
use super::missiles::Owner;
use super::movement::Body;
use super::trace::{Barrier, CellHit, MAX_SEGMENTS, Ray, Segment, TraceMask};
use super::weapons::{Trigger, Weapon};
use super::{Actor, Cause, PlayerId, Shooter, portals};
use crate::Input;
use crate::events::{EventKind, Events};
use crate::weapon::{Pellet, Round, Stats};

/// Multiplies the damage of a punch on an enemy that is not yet awake.
const AMBUSH_FACTOR: i32 = 4;
/// Where a wound is shown, in cells above the feet.
const WOUND_HEIGHT: f64 = 0.38;
/// In cells: beyond this, wounds spread no further up and down, so they stay on the body.
const WOUND_SPREAD_RANGE: f64 = 4.0;
pub(super) const MAX_DECALS: usize = 96;
/// In cells.
pub const DECAL_SIZE: f64 = 0.06;
pub const SHARDS_SIZE: f64 = 1.0;

/// A bullet hole.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Decal {
    pub position: DVec2,
    pub height: f64,
    /// The direction that the wall faces.
    pub normal: DVec2,
}

fn trace_mask_of(weapon: Weapon) -> TraceMask {
    match Stats::of(weapon).round {
        Round::Melee => TraceMask::Touch,
        Round::Bullet | Round::Bolt | Round::Rocket => TraceMask::Shot,
    }
}

impl Shooter {
    pub(super) fn handle_weapon(&mut self, id: PlayerId, input: Input, events: &mut Events) {
        let player = &mut self.players[id];
        let loadout = &player.loadout;
        let is_loaded = |weapon: Weapon| !self.is_campaign || loadout.ammunition(weapon) != Some(0);
        match player.weapon_state.tick(input, loadout.arsenal, is_loaded) {
            Some(Trigger::Strike(weapon)) => self.strike(id, weapon, events),
            Some(Trigger::DryFire) => events.report(EventKind::Empty, player.pose.position),
            None => {}
        }
    }

    /// The first door that an attack is aimed at, if the weapon can operate it from here.
    fn door_aimed_at(&self, id: PlayerId, weapon: Weapon) -> Option<IVec2> {
        let player = &self.players[id];
        let stats = Stats::of(weapon);
        // In a map without heights, the pitch is ignored.
        let up = if self.maze.zones.has_grid() {
            player.pitch
        } else {
            0.0
        };
        let line = player.eye_line(0.0, up);
        let mut segments = self
            .field()
            .segments(line, stats.reach, trace_mask_of(weapon));
        let (start, door) = segments.find_map(|segment| Some((segment.start, segment.door?)))?;
        (start + door.distance <= stats.door_reach).then_some(door.cell)
    }

    fn strike(&mut self, id: PlayerId, weapon: Weapon, events: &mut Events) {
        let player = &mut self.players[id];
        let stats = Stats::of(weapon);
        events.report_at(
            EventKind::Attack(weapon),
            player.pose.position,
            player.footing.feet,
        );
        player.standing.protection = 0;
        if self.is_campaign && player.fury == 0 {
            player.loadout.spend(weapon);
        }
        let door = self.door_aimed_at(id, weapon);
        let mut has_hit = false;
        for &pellet in stats.pellets {
            let pellet = self.scattered(pellet, stats.scatter);
            has_hit |= self.fire(id, weapon, pellet, events);
        }
        if matches!(stats.round, Round::Bullet | Round::Rocket) {
            self.make_noise(id, events);
        }
        // In a fight, a stray shot would slam the door between the player and the enemy.
        let is_watching = |actor: &Actor| actor.is_awake() && actor.sees_target;
        let is_calm =
            !has_hit && !self.is_deathmatch() && !self.actors.list.iter().any(is_watching);
        if is_calm && let Some(door) = door {
            self.work_door(id, door, events);
        }
    }

    fn scattered(&mut self, pellet: Pellet, scatter: f64) -> Pellet {
        // Recordings depend on an exact weapon using no random numbers.
        if scatter == 0.0 {
            return pellet;
        }
        let mut stray = || scatter * (2.0 * self.roll() - 1.0);
        Pellet {
            aside: pellet.aside + stray(),
            up: pellet.up + stray(),
        }
    }

    /// Returns whether the pellet hit anyone.
    fn fire(&mut self, id: PlayerId, weapon: Weapon, pellet: Pellet, events: &mut Events) -> bool {
        let player = &self.players[id];
        let line = player.eye_line(pellet.aside, player.pitch + pellet.up);
        let stats = Stats::of(weapon);
        let mask = trace_mask_of(weapon);
        let target = self.target(id, line, stats.reach, mask);
        if stats.round == Round::Rocket {
            let damage = player.damage_dealt(stats.damage);
            self.launch(id, target.map_or(line, |target| target.line), damage);
            return target.is_some();
        }
        let Some(target) = target else {
            let last = self.send_shot(line, stats.reach, mask, events);
            self.hit_scenery(weapon, last, events);
            return false;
        };
        let behind = match stats.round {
            Round::Bolt => self.behind(id, target, stats.reach, mask),
            _ => Targets::new(),
        };
        for target in [target].into_iter().chain(behind) {
            let last = self.send_shot(target.line, target.distance, mask, events);
            self.hit_victim(id, weapon, pellet, target, last, events);
        }
        true
    }

    /// Breaks the glass along a ray, and returns the ray's last segment.
    pub(super) fn send_shot(
        &mut self,
        line: Ray,
        reach: f64,
        mask: TraceMask,
        events: &mut Events,
    ) -> Segment {
        let mut segments = ArrayVec::<Segment, MAX_SEGMENTS>::new();
        segments.extend(self.field().segments(line, reach, mask));
        for segment in &segments {
            if let Some((Barrier::Glass { .. }, hit)) = segment.end {
                self.shatter(hit.cell, segment.line.height_at(hit.distance), events);
            }
        }
        segments[segments.len() - 1]
    }

    pub(super) fn shatter(&mut self, cell: IVec2, height: f64, events: &mut Events) {
        if !self.broken.contains(cell) {
            self.broken.insert(cell, ());
            let height = self.within_pane(cell, height);
            events.report(EventKind::Shards { height }, center(cell));
        }
    }

    /// Clamps a height so that the shards around it fit within the pane.
    fn within_pane(&self, cell: IVec2, height: f64) -> f64 {
        let foot = self.field().room(cell.into(), center(cell)).floor;
        let top = self.maze.zones.at(cell).ceiling_height;
        let margin = (top - foot).min(SHARDS_SIZE) / 2.0;
        height.min(top - margin).max(foot + margin)
    }

    fn hit_victim(
        &mut self,
        id: PlayerId,
        weapon: Weapon,
        pellet: Pellet,
        target: Target,
        last: Segment,
        events: &mut Events,
    ) {
        let wound = last.line.at(last.length);
        let hitbox = self.hitbox(target.victim);
        let spread = target.distance.min(WOUND_SPREAD_RANGE) * pellet.up.to_radians();
        let height = hitbox.feet.z + WOUND_HEIGHT * hitbox.scale + spread;
        let mut damage = self.players[id].damage_dealt(Stats::of(weapon).damage);
        let index = match target.victim {
            Victim::Actor(index) => index,
            Victim::Player(victim) => {
                events.report(EventKind::Wound { height }, wound);
                let cause = Cause::Weapon(id, weapon);
                return self.hurt_player(victim, damage, last.line.from, cause, events);
            }
        };
        let actor = &self.actors.list[index];
        if actor.is_warded() {
            events.report(EventKind::Sparks { height }, wound);
            return self.hurt_actor(index, damage, id, events);
        }
        if Stats::of(weapon).round != Round::Bolt && actor.parries(last.line.ahead) {
            events.report(EventKind::Sparks { height }, wound);
            events.report(EventKind::Parry, wound);
            return self.provoke(index, id, events);
        }
        let kind = if actor.species.bleeds {
            EventKind::Wound { height }
        } else {
            EventKind::Sparks { height }
        };
        events.report(kind, wound);
        if !actor.species.is_barrel() {
            events.report(EventKind::HitLands, self.players[id].pose.position);
        }

        if weapon == Weapon::Fist && actor.phase == Phase::Idle {
            damage *= AMBUSH_FACTOR;
        }
        self.hurt_actor(index, damage, id, events);
    }

    /// A pellet that ends in the sky, or runs out of reach, leaves no trace.
    fn hit_scenery(&mut self, weapon: Weapon, last: Segment, events: &mut Events) {
        let Some((barrier @ (Barrier::Face(..) | Barrier::Other), hit)) = last.end else {
            return;
        };
        let position = last.line.at(hit.distance);
        let height = last.line.height_at(hit.distance);
        events.report(EventKind::Impact { height }, position);
        if let Barrier::Face(foot, top) = barrier
            && weapon != Weapon::Fist
            && self.takes_decals(hit.part())
        {
            let height = height.min(top - DECAL_SIZE).max(foot + DECAL_SIZE);
            self.add_decal(last.line, hit, height);
        }
    }

    /// Moving surfaces and mirrors take no bullet holes.
    fn takes_decals(&self, part: Place) -> bool {
        match self.maze.tile(part.cell) {
            Tile::Mirror(_) | Tile::Portal { .. } => false,
            _ => self.maze.is_wall(part) || self.maze.zone(part).mover.is_none(),
        }
    }

    fn add_decal(&mut self, line: Ray, wall: CellHit, height: f64) {
        let position = line.at(wall.distance);
        let corner = wall.cell.as_dvec2();
        let margin = wall.step.perp().abs().as_dvec2() * DECAL_SIZE / 2.0;
        let position = position.clamp(corner + margin, corner + 1.0 - margin);
        if self.decals.len() >= MAX_DECALS {
            self.decals.pop_front();
        }
        self.decals.push_back(Decal {
            position,
            height,
            normal: self.field().normal(line, wall),
        });
    }

    pub(super) fn hurt_actor(
        &mut self,
        index: usize,
        damage: i32,
        attacker: PlayerId,
        events: &mut Events,
    ) {
        self.provoke(index, attacker, events);
        let luck = self.roll();
        let actor = &mut self.actors.list[index];
        if actor.is_warded() {
            return events.report_about(attacker, EventKind::Warded, actor.position);
        }
        actor.health -= damage;
        if self.begin_due_phase(index, attacker, events) {
            return;
        }
        let actor = &self.actors.list[index];
        let position = actor.position;
        let species = actor.species.clone();
        if !actor.is_alive() {
            self.enter(index, Phase::Dying, events);
            if !species.is_barrel() {
                self.kills.done += 1;
                let kills = &mut self.players[attacker].standing.kills;
                *kills = kills.saturating_add(1);
                events.report(EventKind::Kill, position);
            }
            if let Some(item) = species.drops {
                self.leave(item, self.actors.list[index].body(), attacker, events);
            }
            self.note_death(index, attacker, events);
        } else if luck < species.pain_chance {
            self.enter(index, Phase::Pain, events);
        }
    }

    /// Drops a dead enemy's item. A key or treasure goes straight to the killer, since it might
    /// fall out of reach.
    fn leave(&mut self, item: Item, body: Body, killer: PlayerId, events: &mut Events) {
        let place = self.field().waypoint_of(body);
        if matches!(item, Item::Key(_) | Item::Treasure) {
            self.give(killer, item);
            events.report(EventKind::Pickup(item), self.players[killer].pose.position);
        } else if matches!(self.maze.tile(place.cell), Tile::Floor | Tile::Piece(_)) {
            self.supplies
                .drop_item(place, self.field().anchor(place), item);
        }
    }

    pub(super) fn hurt_player(
        &mut self,
        id: PlayerId,
        damage: i32,
        from: DVec2,
        cause: Cause,
        events: &mut Events,
    ) {
        let factor = if self.is_deathmatch() {
            1.0
        } else {
            self.difficulty.damage_factor()
        };
        let player = &mut self.players[id];
        if player.standing.protection > 0 {
            return;
        }
        // The blow that kills gets the frag, and not a later one in the same tick.
        if player.loadout.health > 0 {
            player.standing.cause = cause;
        }
        player
            .loadout
            .wound((f64::from(damage) * factor).ceil() as i32);
        events.report_about(id, EventKind::Hurt, from);
        if let Cause::Weapon(attacker, _) = cause
            && attacker != id
        {
            let position = self.players[attacker].pose.position;
            events.report_about(attacker, EventKind::HitLands, position);
        }
    }

    /// The damage falls off to nothing at `radius`, walls give shelter, and players take half. A
    /// player's rocket spares friends, and does its whole damage to rivals.
    pub(super) fn explode(
        &mut self,
        middle: DVec3,
        damage: i32,
        radius: f64,
        owner: Owner,
        events: &mut Events,
    ) {
        let attacker = self.player_behind(owner);
        self.shatter_around(middle, radius, events);
        let dealt = |game: &Self, damage: i32| match owner {
            Owner::Player(id) => game.players[id].damage_dealt(damage),
            Owner::Actor(_) => damage,
        };
        let blow_at = |game: &Self, at: DVec3| {
            let line_of_sight = game.line_of_sight(middle, at, radius, TraceMask::Shot)?;
            let share = 1.0 - line_of_sight.image.distance(middle) / radius;
            Some(((f64::from(damage) * share).ceil() as i32, line_of_sight.via))
        };
        for index in 0..self.actors.list.len() {
            let actor = &self.actors.list[index];
            if actor.is_alive()
                && let Some((damage, _)) = blow_at(self, actor.eye())
            {
                self.hurt_actor(index, dealt(self, damage), attacker, events);
            }
        }
        for id in self.players.ids() {
            let player = &self.players[id];
            let is_of_other = matches!(owner, Owner::Player(other) if other != id);
            if player.is_alive
                && (self.players_can_be_hit() || !is_of_other)
                && let Some((damage, via)) = blow_at(self, player.eye_position())
            {
                let is_whole = is_of_other && self.is_deathmatch();
                let damage = if is_whole {
                    dealt(self, damage)
                } else {
                    damage / 2
                };
                let from = portals::beyond(via, middle.truncate());
                self.hurt_player(id, damage, from, self.cause_of(owner), events);
            }
        }
    }

    fn shatter_around(&mut self, middle: DVec3, radius: f64, events: &mut Events) {
        let reach = radius.ceil() as i32;
        let corner = middle.truncate().as_ivec2() - reach;
        for cell in positions(IVec2::splat(2 * reach + 1)).map(|offset| corner + offset) {
            if !self.maze.properties(cell).breaks {
                continue;
            }
            let height = self.within_pane(cell, middle.z);
            let pane = center(cell).extend(height);
            if self
                .line_of_sight(middle, pane, radius, TraceMask::Sight)
                .is_some()
            {
                self.shatter(cell, height, events);
            }
        }
    }
}
