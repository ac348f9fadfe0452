//! Fireballs. They fly straight, and pass through enemies, but set off barrels.

use glam::DVec3;

use super::Shooter;
use super::movement::Body;
use super::trace::{Barrier, Probe, Sightline, Stretch};
use crate::format::zones::{BODY_HEIGHT, EYE_HEIGHT};
use crate::game::TICKS_PER_SECOND;
use crate::game::events::{EventKind, Events};

const FIREBALL_SPEED: f64 = 5.5 / TICKS_PER_SECOND as f64;
const FIREBALL_RADIUS: f64 = 0.12;
/// In cells above the thrower's feet.
const FIREBALL_HEIGHT: f64 = 0.45;
/// Between the fireballs of a fan, as a slope.
const FAN_SPREAD: f64 = 0.22;
/// How far back along its flight a fireball's harm seems to come from, in ticks.
const FIREBALL_TRACEBACK: f64 = 30.0;
/// Between two portals that face each other, it would fly for ever.
const MOST_PASSAGES: u8 = 16;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Missile {
    pub position: DVec3,
    pub velocity: DVec3,
    damage: i32,
    /// Through portals and breaking glass.
    passages: u8,
}

impl Missile {
    /// To the end of this tick's `last` stretch. Returns whether it may go further.
    fn fly_on(&mut self, last: Stretch) -> bool {
        let has_passed_something = last.line.from != self.position.truncate();
        self.position += self.velocity;
        if has_passed_something {
            let speed_on_map = self.velocity.truncate().length();
            self.position = last.line.at(last.length).extend(self.position.z);
            self.velocity = (last.line.ahead * speed_on_map).extend(self.velocity.z);
            self.passages += 1;
        }
        self.passages <= MOST_PASSAGES
    }
}

impl Shooter {
    /// `aimed` is from the thrower's eye.
    pub(super) fn hurl(&mut self, aimed: Sightline, damage: i32, count: i32, events: &mut Events) {
        let Sightline {
            from, ahead, slope, ..
        } = aimed;
        events.report(EventKind::Hurl, from);
        let speed_on_map = FIREBALL_SPEED / (1.0 + slope * slope).sqrt();
        for place in 0..count {
            let half_steps_aside = f64::from(2 * place + 1 - count);
            let aside = ahead.perp() * FAN_SPREAD * half_steps_aside / 2.0;
            let way = (ahead + aside).normalize();
            self.missiles.push(Missile {
                position: from.extend(aimed.height - EYE_HEIGHT + FIREBALL_HEIGHT),
                velocity: way.extend(slope) * speed_on_map,
                damage,
                passages: 0,
            });
        }
    }

    pub(super) fn move_missiles(&mut self, events: &mut Events) {
        let mut missiles = std::mem::take(&mut self.missiles);
        missiles.retain_mut(|missile| self.move_missile(missile, events));
        self.missiles = missiles;
    }

    /// Returns whether it flies on.
    fn move_missile(&mut self, missile: &mut Missile, events: &mut Events) -> bool {
        let from = missile.position;
        let to = from + missile.velocity;
        let is_struck = |body: Body| {
            let heights = body.feet - FIREBALL_RADIUS..body.feet + BODY_HEIGHT + FIREBALL_RADIUS;
            body.position.distance(to.truncate()) < body.radius + FIREBALL_RADIUS
                && heights.contains(&to.z)
        };
        let barrel = self
            .horde
            .near(to.truncate())
            .find(|(_, actor)| actor.species.is_barrel() && is_struck(actor.body()));
        if let Some((index, _)) = barrel {
            self.hurt_actor(index, missile.damage, events);
        } else if is_struck(self.body()) {
            let source = from - missile.velocity * FIREBALL_TRACEBACK;
            self.hurt_player(missile.damage, source.truncate(), events);
        } else {
            let (line, length) = Sightline::between(from, to);
            let last = self.send_shot(line, length, Probe::Shot, events);
            match last.end {
                None => return missile.fly_on(last),
                Some((Barrier::Sky, _)) => return false,
                Some(_) => {}
            }
        }
        events.report(EventKind::Impact { height: from.z }, from.truncate());
        false
    }
}
