//! What an enemy does on entering a row of its state table.

use cub3d_format::zones::EYE_HEIGHT;
use glam::{DVec2, DVec3};

use super::bestiary::EnemyAction;
use super::missiles::Owner;
use super::trace::{Ray, TraceMask};
use super::{Cause, RADIUS, Shooter, portals};
use crate::events::{EventKind, Events};

/// In cells: an enemy's bullet hits if it passes this near the player's centre.
const BULLET_WIDTH: f64 = RADIUS + 0.05;
/// In cells: a bite still lands on a player who has backed this far out of range.
const BITE_LUNGE: f64 = 0.15;

impl Shooter {
    pub(super) fn act(&mut self, index: usize, events: &mut Events) {
        let actor = &self.actors.list[index];
        let from = actor.position;
        let (aimed, _) = Ray::between(actor.eye(), actor.aim + DVec3::Z * EYE_HEIGHT);
        match actor.row().action {
            EnemyAction::Nothing => {}
            EnemyAction::Warn => events.report(EventKind::WindUp, from),
            EnemyAction::TakeAim => self.take_aim(index),
            EnemyAction::Shoot { damage } => self.shoot(index, aimed, damage, events),
            EnemyAction::Volley { damage } => {
                self.shoot(index, aimed, damage, events);
                self.take_aim(index);
            }
            EnemyAction::Bite { damage } => {
                events.report(EventKind::Bite, from);
                let distance = self.target_seen_by(actor).distance(from);
                if distance < actor.species.range + BITE_LUNGE && self.is_at_biting_height(actor) {
                    self.land_attack(index, damage, TraceMask::Touch, events);
                }
            }
            EnemyAction::Hurl { damage, count } => self.hurl(index, aimed, damage, count, events),
            EnemyAction::Ring { damage } => {
                events.report(EventKind::Hurl, from);
                let floor = self.field().headroom_of(actor.body()).floor;
                // Over a pit, the ring spreads at the level of the player's floor.
                let targets_floor = self.field().headroom_of(self.target_of(actor).body()).floor;
                let floor = floor.max(targets_floor.min(actor.footing.feet));
                self.hurl_ring(index, aimed.ahead, floor, damage);
            }
            EnemyAction::Burst { .. } => self.hurt_actor(index, actor.health, actor.target, events),
            EnemyAction::Explode { damage, radius } => {
                events.report_at(EventKind::Blast, from, actor.footing.feet);
                self.explode(actor.eye(), damage, radius, Owner::Actor(index), events);
            }
        }
    }

    fn take_aim(&mut self, index: usize) {
        let player = self.target_seen_by(&self.actors.list[index]);
        let actor = &mut self.actors.list[index];
        actor.aim = player.extend(self.players[actor.target].footing.feet);
        actor.facing = (player - actor.position).normalize_or(DVec2::X);
    }

    fn shoot(&mut self, index: usize, aimed: Ray, damage: i32, events: &mut Events) {
        let actor = &self.actors.list[index];
        events.report_at(EventKind::EnemyShot, actor.position, actor.footing.feet);
        let to_target = self.target_seen_by(actor) - actor.position;
        let is_in_line = aimed.ahead.perp_dot(to_target).abs() < BULLET_WIDTH;
        let is_ahead = aimed.ahead.dot(to_target) > 0.0;
        if is_in_line && is_ahead {
            self.land_attack(index, damage, TraceMask::Shot, events);
        }
        self.send_shot(aimed, to_target.length(), TraceMask::Shot, events);
    }

    /// Hurts the player, unless something is in the way.
    fn land_attack(&mut self, index: usize, damage: i32, mask: TraceMask, events: &mut Events) {
        let actor = &self.actors.list[index];
        let eye_height = self.target_of(actor).eye_position().z;
        let image = self.target_seen_by(actor).extend(eye_height);
        if self.field().is_clear(actor.eye(), image, actor.via, mask) {
            let from = portals::beyond(actor.via, actor.position);
            self.hurt_player(actor.target, damage, from, Cause::Enemy(index), events);
        }
    }
}
