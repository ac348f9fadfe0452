//! Fireballs and rockets, which fly straight. A fireball passes through enemies, but sets off
//! barrels. A rocket bursts on whatever it meets.

use cub3d_format::zones::{BODY_HEIGHT, EYE_HEIGHT};
use glam::DVec3;

use super::trace::{Barrier, Ray, Segment, TraceMask};
use super::{Actor, RADIUS, Shooter};
use crate::TICKS_PER_SECOND;
use crate::events::{EventKind, Events};

const FIREBALL_SPEED: f64 = 5.5 / TICKS_PER_SECOND as f64;
const FIREBALL_RADIUS: f64 = 0.12;
/// In cells above the thrower's feet.
const FIREBALL_HEIGHT: f64 = 0.45;
/// The spacing between the fireballs of a fan, as a slope.
const FAN_SPREAD: f64 = 0.22;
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

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MissileKind {
    Fireball,
    Rocket,
}

#[derive(Clone, Copy, Debug)]
pub struct Missile {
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
    pub(super) fn hurl(&mut self, aimed: Ray, damage: i32, count: i32, events: &mut Events) {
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
                kind: MissileKind::Fireball,
                position: from.extend(aimed.height - EYE_HEIGHT + FIREBALL_HEIGHT),
                velocity: way.extend(slope) * speed_on_map,
                damage,
                passages: 0,
            });
        }
    }

    /// Fires a rocket. `aimed` starts at the player's eye.
    pub(super) fn launch(&mut self, aimed: Ray, damage: i32) {
        self.missiles.push(Missile {
            kind: MissileKind::Rocket,
            position: aimed.from.extend(aimed.height - ROCKET_DROP),
            velocity: aimed.ahead.extend(aimed.slope).normalize() * ROCKET_SPEED,
            damage,
            passages: 0,
        });
    }

    pub(super) fn move_missiles(&mut self, events: &mut Events) {
        let mut missiles = std::mem::take(&mut self.missiles);
        missiles.retain_mut(|missile| self.move_missile(missile, events));
        self.missiles = missiles;
    }

    /// Returns whether the missile is still in flight.
    fn move_missile(&mut self, missile: &mut Missile, events: &mut Events) -> bool {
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
        let player = self.pose.position.extend(self.footing.feet);
        if let Some((index, actor)) = struck {
            if !actor.species.is_barrel() {
                events.report(EventKind::HitLands, self.pose.position);
            }
            self.hurt_actor(index, missile.damage, events);
        } else if !is_rocket && is_struck(player, RADIUS, BODY_HEIGHT) {
            let source = from - missile.velocity * FIREBALL_TRACEBACK;
            self.hurt_player(missile.damage, source.truncate(), events);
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
            self.explode(from, ROCKET_BLAST, ROCKET_BLAST_RADIUS, events);
        } else {
            events.report(EventKind::Impact { height: from.z }, from.truncate());
        }
        false
    }
}
