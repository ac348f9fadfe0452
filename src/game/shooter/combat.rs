//! Shots, fireballs and blasts, and the harm that they do.

use glam::{DVec2, IVec2};

use super::bestiary::Phase;
use super::trace::{self, CellHit, Shot};
use super::weapons::{Trigger, Weapon};
use super::{Actor, RADIUS, Shooter};
use crate::format::maze::{Pose, Tile};
use crate::game::events::{EventKind, Events};
use crate::game::weapon::Pellet;
use crate::game::{Input, TICKS_PER_SECOND};

/// A fist that an enemy does not see coming does this many times the damage.
const AMBUSH_FACTOR: i32 = 4;
/// In cells: a target counts as this much wider than it is.
const AIM_HELP: f64 = 0.06;
const FIREBALL_SPEED: f64 = 5.5 / TICKS_PER_SECOND as f64;
const FIREBALL_RADIUS: f64 = 0.12;
/// Between the fireballs of a fan, as a slope.
const FAN_SPREAD: f64 = 0.22;
/// How far back along its flight a fireball's harm seems to come from, in ticks.
const FIREBALL_TRACEBACK: f64 = 30.0;
// In cells above the floor.
const EYE_HEIGHT: f64 = 0.5;
const WOUND_HEIGHT: f64 = 0.38;
const FIREBALL_HEIGHT: f64 = 0.45;
/// In cells: beyond this, wounds spread no further up and down, so they stay on the body.
const WOUND_SPREAD_RANGE: f64 = 4.0;
const MOST_DECALS: usize = 96;
/// In cells.
pub(crate) const DECAL_SIZE: f64 = 0.06;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Missile {
    pub position: DVec2,
    pub velocity: DVec2,
    damage: i32,
}

/// A bullet hole.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Decal {
    pub position: DVec2,
    pub height: f64,
    /// The way that its wall faces.
    pub normal: IVec2,
}

/// The flight of one pellet.
#[derive(Clone, Copy)]
struct PelletPath {
    from: DVec2,
    ahead: DVec2,
    /// In degrees above the crosshair.
    up: f64,
    /// The wall or panel that ends it, if one is within the weapon's reach.
    stop: Option<CellHit>,
    length: f64,
}

impl PelletPath {
    fn at(self, distance: f64) -> DVec2 {
        self.from + self.ahead * distance
    }
}

impl Shooter {
    pub(super) fn handle_weapon(&mut self, input: Input, events: &mut Events) {
        let is_loaded =
            |weapon: Weapon| !self.is_campaign || self.supplies.ammunition(weapon) != Some(0);
        match self.hands.tick(input, is_loaded) {
            Some(Trigger::Strike(weapon)) => self.strike(weapon, events),
            Some(Trigger::DryFire) => events.report(EventKind::Empty, self.pose.position),
            None => {}
        }
    }

    fn trace_shot(&self, ahead: DVec2, reach: f64) -> Shot {
        trace::shoot(&self.maze, &self.doors, self.pose.position, ahead, reach)
    }

    fn strike(&mut self, weapon: Weapon, events: &mut Events) {
        let stats = weapon.stats();
        events.report(EventKind::Attack(weapon), self.pose.position);
        if self.is_campaign {
            self.supplies.spend(weapon);
        }
        let door = self.trace_shot(self.pose.forward(), stats.reach).door;
        let mut has_hit = false;
        for &pellet in stats.pellets {
            has_hit |= self.fire(weapon, pellet, events);
        }
        if weapon != Weapon::Fist {
            self.make_noise(events);
        }
        // In a fight, a stray shot would slam the door between the player and the enemy.
        let is_watching = |actor: &Actor| actor.is_awake() && actor.sees_player;
        let is_calm = !has_hit && !self.horde.actors.iter().any(is_watching);
        if is_calm
            && let Some(door) = door
            && door.distance <= stats.door_reach
        {
            self.work_door(door.cell, events);
        }
    }

    /// Returns whether the pellet hit an enemy or a barrel.
    fn fire(&mut self, weapon: Weapon, pellet: Pellet, events: &mut Events) -> bool {
        let aim = Pose {
            angle: self.pose.angle + pellet.aside,
            ..self.pose
        };
        let ahead = aim.forward();
        let reach = weapon.stats().reach;
        let stop = self.trace_shot(ahead, reach).stop;
        let path = PelletPath {
            from: self.pose.position,
            ahead,
            up: pellet.up,
            stop,
            length: stop.map_or(reach, |stop| stop.distance),
        };
        let target = self.first_target(path);
        match target {
            Some((index, distance)) => self.hit_actor(weapon, path, index, distance, events),
            None => self.hit_scenery(weapon, path, events),
        }
        target.is_some()
    }

    /// The index of the nearest actor in a pellet's way, and the distance to its surface.
    fn first_target(&self, path: PelletPath) -> Option<(usize, f64)> {
        let mut first: Option<(usize, f64)> = None;
        for (index, actor) in self.horde.actors.iter().enumerate() {
            let offset = actor.position - path.from;
            let radius = actor.species.radius;
            let along = path.ahead.dot(offset);
            let aside = path.ahead.perp_dot(offset).abs();
            let is_in_way =
                aside < radius + AIM_HELP && (0.0..path.length + radius).contains(&along);
            let distance = along - radius;
            let is_nearer = first.is_none_or(|(_, nearest)| distance < nearest);
            if actor.is_alive() && is_in_way && is_nearer {
                first = Some((index, distance));
            }
        }
        first
    }

    fn hit_actor(
        &mut self,
        weapon: Weapon,
        path: PelletPath,
        index: usize,
        distance: f64,
        events: &mut Events,
    ) {
        let actor = &self.horde.actors[index];
        let height = WOUND_HEIGHT + distance.min(WOUND_SPREAD_RANGE) * path.up.to_radians();
        let bleeds = !actor.species.is_barrel() && !actor.species.is_boss;
        let kind = if bleeds {
            EventKind::Wound { height }
        } else {
            EventKind::Impact { height }
        };
        events.report(kind, path.at(distance));

        let mut damage = weapon.stats().damage;
        if weapon == Weapon::Fist && actor.phase == Phase::Idle {
            damage *= AMBUSH_FACTOR;
        }
        self.hurt_actor(index, damage, events);
    }

    /// The pellet ends on the floor, the ceiling or a wall, or runs out of reach.
    fn hit_scenery(&mut self, weapon: Weapon, path: PelletPath, events: &mut Events) {
        let slope = libm::tan((self.pitch + path.up).to_radians());
        let to_floor_or_ceiling = EYE_HEIGHT / slope.abs();
        let distance = path.length.min(to_floor_or_ceiling);
        let position = path.at(distance);
        let height = EYE_HEIGHT + slope * distance;
        if distance < path.length || path.stop.is_some() {
            events.report(EventKind::Impact { height }, position);
        }
        if let Some(wall) = path.stop
            && distance == path.length
            && weapon != Weapon::Fist
        {
            self.add_decal(wall, position, height);
        }
    }

    fn add_decal(&mut self, wall: CellHit, position: DVec2, height: f64) {
        // Doors move, so they keep none.
        if !matches!(self.maze.tile(wall.cell), Tile::Wall(_)) {
            return;
        }
        let corner = wall.cell.as_dvec2();
        let margin = wall.step.perp().abs().as_dvec2() * DECAL_SIZE / 2.0;
        let position = position.clamp(corner + margin, corner + 1.0 - margin);
        self.decals.push_back(Decal {
            position,
            height: height.clamp(DECAL_SIZE, 1.0 - DECAL_SIZE),
            normal: -wall.step,
        });
        if self.decals.len() > MOST_DECALS {
            self.decals.pop_front();
        }
    }

    fn hurt_actor(&mut self, index: usize, damage: i32, events: &mut Events) {
        self.wake(index, events);
        let luck = self.roll();
        let actor = &mut self.horde.actors[index];
        actor.health -= damage;
        let position = actor.position;
        let species = actor.species;
        if !actor.is_alive() {
            self.enter(index, Phase::Dying, events);
            if !species.is_barrel() {
                self.kills.done += 1;
                events.report(EventKind::Kill, position);
            }
            let cell = position.as_ivec2();
            if let Some(item) = species.drops
                && matches!(self.maze.tile(cell), Tile::Floor)
            {
                self.supplies.drop_item(cell, item);
            }
        } else if luck < species.flinches {
            self.enter(index, Phase::Pain, events);
        }
    }

    pub(super) fn hurt_player(&mut self, damage: i32, from: DVec2, events: &mut Events) {
        let damage = (f64::from(damage) * self.difficulty.damage_factor()).ceil() as i32;
        self.supplies.health = (self.supplies.health - damage).max(0);
        events.report(EventKind::Hurt, from);
    }

    pub(super) fn hurl(
        &mut self,
        from: DVec2,
        ahead: DVec2,
        damage: i32,
        count: i32,
        events: &mut Events,
    ) {
        events.report(EventKind::Hurl, from);
        for place in 0..count {
            let half_steps_aside = f64::from(2 * place + 1 - count);
            let aside = ahead.perp() * FAN_SPREAD * half_steps_aside / 2.0;
            let way = (ahead + aside).normalize();
            self.missiles.push(Missile {
                position: from,
                velocity: way * FIREBALL_SPEED,
                damage,
            });
        }
    }

    pub(super) fn move_missiles(&mut self, events: &mut Events) {
        let mut missiles = std::mem::take(&mut self.missiles);
        missiles.retain_mut(|missile| self.move_missile(missile, events));
        self.missiles = missiles;
    }

    /// Returns whether it flies on. Fireballs pass through enemies, but set off barrels.
    fn move_missile(&mut self, missile: &mut Missile, events: &mut Events) -> bool {
        let from = missile.position;
        let to = from + missile.velocity;
        let is_struck =
            |position: DVec2, radius: f64| position.distance(to) < radius + FIREBALL_RADIUS;
        let barrel = self.horde.near(to).find(|(_, actor)| {
            actor.species.is_barrel() && is_struck(actor.position, actor.species.radius)
        });
        if let Some((index, _)) = barrel {
            self.hurt_actor(index, missile.damage, events);
        } else if is_struck(self.pose.position, RADIUS) {
            let source = from - missile.velocity * FIREBALL_TRACEBACK;
            self.hurt_player(missile.damage, source, events);
        } else if self.is_clear(from, to) {
            missile.position = to;
            return true;
        }
        let height = FIREBALL_HEIGHT;
        events.report(EventKind::Impact { height }, from);
        false
    }

    /// The damage falls off to nothing at `radius`, walls give shelter, and the player takes half.
    pub(super) fn explode(&mut self, middle: DVec2, damage: i32, radius: f64, events: &mut Events) {
        events.report(EventKind::Blast, middle);
        let damage_at = |game: &Self, at: DVec2| {
            let distance = at.distance(middle);
            if distance >= radius || !game.is_clear(middle, at) {
                return None;
            }
            let share = 1.0 - distance / radius;
            Some((f64::from(damage) * share).ceil() as i32)
        };
        for index in 0..self.horde.actors.len() {
            let actor = &self.horde.actors[index];
            if actor.is_alive()
                && let Some(damage) = damage_at(self, actor.position)
            {
                self.hurt_actor(index, damage, events);
            }
        }
        if let Some(damage) = damage_at(self, self.pose.position) {
            self.hurt_player(damage / 2, middle, events);
        }
    }
}
