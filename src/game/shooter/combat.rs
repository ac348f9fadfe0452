//! Shots, fireballs and blasts, and the harm that they do.

use glam::{DVec2, IVec2};

use super::bestiary::Phase;
use super::trace::{self, Met};
use super::weapons::Weapon;
use super::{RADIUS, Shooter};
use crate::format::maze::{Pose, Tile};
use crate::game::events::{EventKind, Events};
use crate::game::{Input, TICKS_PER_SECOND};

/// A fist that an enemy does not see coming does this many times the damage.
const AMBUSH_FACTOR: i32 = 4;
/// In cells: a target counts as this much wider than it is.
const AIM_HELP: f64 = 0.06;
const FIREBALL_SPEED: f64 = 5.5 / TICKS_PER_SECOND as f64;
const FIREBALL_RADIUS: f64 = 0.12;
/// Between the fireballs of a fan, as a slope.
const FAN_SPREAD: f64 = 0.22;
const MOST_MARKS: usize = 96;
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

impl Shooter {
    pub(super) fn handle_weapon(&mut self, input: Input, events: &mut Events) {
        let is_loaded =
            |weapon: Weapon| !self.is_campaign || self.supplies.ammunition(weapon) != Some(0);
        if let Some(weapon) = self.hands.tick(input, is_loaded, || {
            events.report(EventKind::Empty, self.pose.position)
        }) {
            self.strike(weapon, events);
        }
    }

    fn strike(&mut self, weapon: Weapon, events: &mut Events) {
        let stats = weapon.stats();
        events.report(EventKind::Attack(weapon), self.pose.position);
        if self.is_campaign {
            self.supplies.spend(weapon);
        }
        let door = trace::shoot(
            &self.maze,
            &self.doors,
            self.pose.position,
            self.pose.forward(),
            stats.reach,
        )
        .door;
        let hits = stats
            .pellets
            .iter()
            .filter(|&&pellet| self.fire(weapon, pellet, events))
            .count();
        if weapon != Weapon::Fist {
            self.make_noise(events);
        }
        // In a fight, a stray shot would slam the door between the player and the enemy.
        let is_calm = hits == 0
            && !self
                .horde
                .actors
                .iter()
                .any(|actor| actor.is_awake() && actor.sees_player);
        if let Some(door) = door.filter(|door| is_calm && door.distance <= stats.door_reach) {
            self.work_door(door.cell, events);
        }
    }

    /// Returns whether the pellet hit an enemy or a barrel.
    fn fire(&mut self, weapon: Weapon, [aside, up]: [f64; 2], events: &mut Events) -> bool {
        let (from, ahead) = (
            self.pose.position,
            Pose {
                angle: self.pose.angle + aside,
                ..self.pose
            }
            .forward(),
        );
        let stop = trace::shoot(&self.maze, &self.doors, from, ahead, weapon.stats().reach).stop;
        let range = stop.map_or(weapon.stats().reach, |stop| stop.distance);
        let targets = self
            .horde
            .actors
            .iter()
            .enumerate()
            .filter_map(|(index, actor)| {
                let (offset, width) = (actor.position - from, actor.species.radius + AIM_HELP);
                let is_hit = actor.is_alive()
                    && ahead.perp_dot(offset).abs() < width
                    && (0.0..range + actor.species.radius).contains(&ahead.dot(offset));
                is_hit.then_some((index, ahead.dot(offset) - actor.species.radius))
            });
        if let Some((index, distance)) = targets.min_by(|a, b| a.1.total_cmp(&b.1)) {
            let actor = &self.horde.actors[index];
            let (height, bleeds) = (
                0.38 + distance.min(4.0) * up.to_radians(),
                !actor.species.is_barrel() && !actor.species.is_boss,
            );
            events.report(
                if bleeds {
                    EventKind::Wound { height }
                } else {
                    EventKind::Impact { height }
                },
                from + ahead * distance,
            );
            let factor = if weapon == Weapon::Fist && actor.phase == Phase::Idle {
                AMBUSH_FACTOR
            } else {
                1
            };
            self.hurt_actor(index, weapon.stats().damage * factor, events);
            return true;
        }

        let slope = libm::tan((self.pitch + up).to_radians());
        let distance = range.min(0.5 / slope.abs());
        if distance < range || stop.is_some() {
            events.report(
                EventKind::Impact {
                    height: 0.5 + slope * distance,
                },
                from + ahead * distance,
            );
        }
        if let Some(wall) = stop.filter(|_| distance == range && weapon != Weapon::Fist) {
            self.mark(wall, from + ahead * distance, 0.5 + slope * distance);
        }
        false
    }

    /// Doors move, so they keep none.
    fn mark(&mut self, wall: Met, position: DVec2, height: f64) {
        if matches!(self.maze.tile(wall.cell), Tile::Wall(_)) {
            let (corner, margin) = (
                wall.cell.as_dvec2(),
                wall.step.perp().abs().as_dvec2() * DECAL_SIZE / 2.0,
            );
            let position = position.clamp(corner + margin, corner + 1.0 - margin);
            self.decals.push_back(Decal {
                position,
                height: height.clamp(DECAL_SIZE, 1.0 - DECAL_SIZE),
                normal: -wall.step,
            });
            self.decals
                .drain(..self.decals.len().saturating_sub(MOST_MARKS));
        }
    }

    fn hurt_actor(&mut self, index: usize, damage: i32, events: &mut Events) {
        self.wake(index, events);
        let luck = self.roll();
        let actor = &mut self.horde.actors[index];
        actor.health -= damage;
        let (position, species) = (actor.position, actor.species);
        if !actor.is_alive() {
            self.enter(index, Phase::Dying, events);
            if !species.is_barrel() {
                self.kills.done += 1;
                events.report(EventKind::Kill, position);
            }
            if let Some(item) = species
                .drops
                .filter(|_| matches!(self.maze.tile(position.as_ivec2()), Tile::Floor))
            {
                self.supplies.drop_item(position.as_ivec2(), item);
            }
        } else if luck < species.flinches {
            self.enter(index, Phase::Pain, events);
        }
    }

    pub(super) fn hurt_player(&mut self, damage: i32, from: DVec2, events: &mut Events) {
        self.supplies.health = (self.supplies.health
            - (f64::from(damage) * self.difficulty.damage_factor()).ceil() as i32)
            .max(0);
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
            let way = (ahead + ahead.perp() * FAN_SPREAD * f64::from(2 * place + 1 - count) / 2.0)
                .normalize();
            self.missiles.push(Missile {
                position: from,
                velocity: way * FIREBALL_SPEED,
                damage,
            });
        }
    }

    /// Fireballs pass through enemies, but set off barrels.
    pub(super) fn move_missiles(&mut self, events: &mut Events) {
        let mut missiles = std::mem::take(&mut self.missiles);
        missiles.retain_mut(|missile| {
            let (from, to) = (missile.position, missile.position + missile.velocity);
            let is_struck =
                |position: DVec2, radius: f64| position.distance(to) < radius + FIREBALL_RADIUS;
            let barrel = self.horde.near(to).find(|(_, actor)| {
                actor.species.is_barrel() && is_struck(actor.position, actor.species.radius)
            });
            if let Some(index) = barrel.map(|(index, _)| index) {
                self.hurt_actor(index, missile.damage, events);
            } else if is_struck(self.pose.position, RADIUS) {
                self.hurt_player(missile.damage, from - missile.velocity * 30.0, events);
            } else if trace::is_clear(&self.maze, &self.doors, from, to) {
                missile.position = to;
                return true;
            }
            events.report(EventKind::Impact { height: 0.45 }, from);
            false
        });
        self.missiles = missiles;
    }

    /// The damage falls off to nothing at `radius`, walls give shelter, and the player takes half.
    pub(super) fn explode(&mut self, middle: DVec2, damage: i32, radius: f64, events: &mut Events) {
        events.report(EventKind::Blast, middle);
        let share = |game: &Self, at: DVec2| {
            let is_hit = at.distance(middle) < radius
                && trace::is_clear(&game.maze, &game.doors, middle, at);
            is_hit.then(|| (f64::from(damage) * (1.0 - at.distance(middle) / radius)).ceil() as i32)
        };
        for index in 0..self.horde.actors.len() {
            let actor = &self.horde.actors[index];
            if let Some(damage) = actor
                .is_alive()
                .then(|| share(self, actor.position))
                .flatten()
            {
                self.hurt_actor(index, damage, events);
            }
        }
        if let Some(damage) = share(self, self.pose.position) {
            self.hurt_player(damage / 2, middle, events);
        }
    }
}
