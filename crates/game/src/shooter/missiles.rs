//! Fireballs and rockets, which fly straight. A fireball passes through enemies, but sets off
//! barrels. A rocket bursts on whatever it meets.

use std::f64::consts::TAU;

use cub3d_format::Weapon;
use cub3d_format::zones::{BODY_HEIGHT, EYE_HEIGHT};
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use super::trace::{Barrier, Ray, Segment, TraceMask};
use super::{Actor, Cause, Player, PlayerId, RADIUS, Shooter};
use crate::TICKS_PER_SECOND;
use crate::events::{EventKind, Events};

const FIREBALL_SPEED: f64 = 5.5 / TICKS_PER_SECOND as f64;
const FIREBALL_RADIUS: f64 = 0.12;
/// In cells above the thrower's feet.
const FIREBALL_HEIGHT: f64 = 0.45;
/// The spacing between the fireballs of a fan, as a slope.
const FAN_SPREAD: f64 = 0.22;
/// Enough that a player fits between two only from four cells away.
const RING_FIREBALLS: i32 = 30;
/// In cells above the floor: low enough to jump over.
const RING_HEIGHT: f64 = 0.18;
/// How far back along its flight a fireball's damage seems to come from, in ticks.
const FIREBALL_TRACEBACK: f64 = 30.0;
/// Without this limit, a missile between two facing portals would fly for ever.
const MAX_PASSAGES: u8 = 16;
const ROCKET_SPEED: f64 = 13.0 / TICKS_PER_SECOND as f64;
/// In cells below the eye, so that a rocket does not hide its own target.
const ROCKET_DROP: f64 = 0.08;
const ROCKET_BLAST: i32 = 110;
/// In cells.
pub(super) const ROCKET_BLAST_RADIUS: f64 = 2.6;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum MissileKind {
    Fireball,
    Rocket,
}

/// Who fired a missile, or caused a blast.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Owner {
    Player(PlayerId),
    /// An enemy or a barrel, by its index.
    Actor(usize),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Missile {
    pub(super) owner: Owner,
    pub kind: MissileKind,
    pub position: DVec3,
    pub velocity: DVec3,
    damage: i32,
    /// How often the missile has passed through a portal or breaking glass.
    passages: u8,
}

impl Missile {
    /// Moves to the end of `last`, this tick's final segment. Returns whether the missile may go
    /// further.
    fn fly_on(&mut self, last: Segment) -> bool {
        let has_passed_something = last.line.from != self.position.truncate();
        self.position += self.velocity;
        if has_passed_something {
            let speed_on_map = self.velocity.truncate().length();
            self.position = last.line.at(last.length).extend(self.position.z);
            self.velocity = (last.line.ahead * speed_on_map).extend(self.velocity.z);
            self.passages += 1;
        }
        self.passages <= MAX_PASSAGES
    }
}

impl Shooter {
    /// Throws a fan of fireballs. `aimed` starts at the thrower's eye.
    pub(super) fn hurl(
        &mut self,
        thrower: usize,
        aimed: Ray,
        damage: i32,
        count: i32,
        events: &mut Events,
    ) {
        let Ray {
            from, ahead, slope, ..
        } = aimed;
        events.report(EventKind::Hurl, from);
        let speed_on_map = FIREBALL_SPEED / (1.0 + slope * slope).sqrt();
        for place in 0..count {
            let half_steps_aside = f64::from(2 * place + 1 - count);
            let aside = ahead.perp() * FAN_SPREAD * half_steps_aside / 2.0;
            let way = (ahead + aside).normalize();
            self.missiles.push(Missile {
                owner: Owner::Actor(thrower),
                kind: MissileKind::Fireball,
                position: from.extend(aimed.height - EYE_HEIGHT + FIREBALL_HEIGHT),
                velocity: way.extend(slope) * speed_on_map,
                damage,
                passages: 0,
            });
        }
    }

    /// Sends fireballs out in all directions, low over a floor at this height. One goes `ahead`.
    pub(super) fn hurl_ring(&mut self, thrower: usize, ahead: DVec2, floor: f64, damage: i32) {
        let from = self.actors.list[thrower].position;
        for place in 0..RING_FIREBALLS {
            let (sin, cos) = libm::sincos(TAU * f64::from(place) / f64::from(RING_FIREBALLS));
            self.missiles.push(Missile {
                owner: Owner::Actor(thrower),
                kind: MissileKind::Fireball,
                position: from.extend(floor + RING_HEIGHT),
                velocity: ahead.rotate(DVec2::new(cos, sin)).extend(0.0) * FIREBALL_SPEED,
                damage,
                passages: 0,
            });
        }
    }

    /// Fires a rocket. `aimed` starts at the player's eye.
    pub(super) fn launch(&mut self, id: PlayerId, aimed: Ray, damage: i32) {
        self.missiles.push(Missile {
            owner: Owner::Player(id),
            kind: MissileKind::Rocket,
            position: aimed.from.extend(aimed.height - ROCKET_DROP),
            velocity: aimed.ahead.extend(aimed.slope).normalize() * ROCKET_SPEED,
            damage,
            passages: 0,
        });
    }

    /// The player whom an attack's victims turn on: its owner, or the owner's target.
    pub(super) fn player_behind(&self, owner: Owner) -> PlayerId {
        match owner {
            Owner::Player(id) => id,
            Owner::Actor(index) => self.actors.list[index].target,
        }
    }

    /// What a missile or a blast counts as, for a player whom it hurts.
    pub(super) fn cause_of(&self, owner: Owner) -> Cause {
        match owner {
            Owner::Player(id) => Cause::Weapon(id, Weapon::Launcher),
            Owner::Actor(index) if self.actors.list[index].species.is_barrel() => {
                Cause::Barrel(self.player_behind(owner))
            }
            Owner::Actor(index) => Cause::Enemy(index),
        }
    }

    pub(super) fn move_missiles(&mut self, events: &mut Events) {
        let mut missiles = std::mem::take(&mut self.missiles);
        missiles.retain_mut(|missile| self.move_missile(missile, events));
        self.missiles = missiles;
    }

    /// Returns whether the missile is still in flight.
    fn move_missile(&mut self, missile: &mut Missile, events: &mut Events) -> bool {
        let attacker = self.player_behind(missile.owner);
        events.subject = Some(attacker);
        let from = missile.position;
        let to = from + missile.velocity;
        let is_rocket = missile.kind == MissileKind::Rocket;
        let is_struck = |foot: DVec3, radius: f64, height: f64| {
            let heights = foot.z - FIREBALL_RADIUS..foot.z + height + FIREBALL_RADIUS;
            foot.truncate().distance(to.truncate()) < radius + FIREBALL_RADIUS
                && heights.contains(&to.z)
        };
        let is_in_way = |actor: &Actor| {
            let foot = actor.position.extend(actor.footing.feet);
            (is_rocket || actor.species.is_barrel())
                && is_struck(foot, actor.species.radius, actor.species.height())
        };
        let struck = self
            .actors
            .near(to.truncate())
            .find(|(_, actor)| is_in_way(actor));
        let is_hit = |player: &&Player| {
            let is_spared = is_rocket && (player.id == attacker || !self.players_can_be_hit());
            !is_spared && is_struck(player.feet(), RADIUS, BODY_HEIGHT)
        };
        let victim = self.players.living().find(is_hit).map(Player::id);
        if let Some((index, actor)) = struck {
            if !actor.species.is_barrel() && !actor.is_warded() {
                events.report(EventKind::HitLands, self.players[attacker].pose.position);
            }
            self.hurt_actor(index, missile.damage, attacker, events);
        } else if let Some(victim) = victim {
            let source = from - missile.velocity * FIREBALL_TRACEBACK;
            let cause = self.cause_of(missile.owner);
            self.hurt_player(victim, missile.damage, source.truncate(), cause, events);
        } else {
            let (line, length) = Ray::between(from, to);
            let last = self.send_shot(line, length, TraceMask::Shot, events);
            match last.end {
                None => return missile.fly_on(last),
                Some((Barrier::Sky, _)) => return false,
                Some(_) => {}
            }
        }
        if is_rocket {
            events.report_at(EventKind::Blast, from.truncate(), from.z - EYE_HEIGHT);
            self.explode(
                from,
                ROCKET_BLAST,
                ROCKET_BLAST_RADIUS,
                missile.owner,
                events,
            );
        } else {
            events.report(EventKind::Impact { height: from.z }, from.truncate());
        }
        false
    }
}
