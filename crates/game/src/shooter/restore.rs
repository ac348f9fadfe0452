//! Attaching a snapshot to its level, and checking that the rules can run on it.

use cub3d_format::limits::MAX_ZONE_HEIGHT;
use glam::DVec2;

use super::missiles::{Missile, Owner};
use super::starts::Start;
use super::{Actor, Cause, Player, PlayerId, Shooter};

/// Whether a number could be the height or the vertical speed of a body or a floor.
pub(super) fn is_height(value: f64) -> bool {
    value.abs() <= 4.0 * f64::from(MAX_ZONE_HEIGHT)
}

impl Shooter {
    /// Takes what a snapshot leaves out from `other`, a game of the same level. Returns whether the
    /// result is valid.
    pub(crate) fn attach(&mut self, other: &Self) -> bool {
        self.maze = other.maze.clone();
        self.portals = other.portals.clone();
        self.features = other.features;
        self.switches.wiring = other.switches.wiring.clone();
        if let (Some(own), Some(other)) = (&mut self.match_state, &other.match_state) {
            own.starts = other.starts.clone();
        }
        let has_same_survey = match (&self.seen, &other.seen) {
            (Some(own), Some(other)) => own.has_shape_of(other),
            (own, other) => own.is_none() && other.is_none(),
        };
        let is_of_level = self.actors.attach(&other.actors)
            && has_same_survey
            && self.mode() == other.mode()
            && self.floors.fits(&other.floors)
            && self.switches.fits(&other.switches)
            && self.is_campaign == other.is_campaign;
        is_of_level && self.is_valid()
    }

    fn is_valid(&self) -> bool {
        let Self {
            players,
            actors,
            missiles,
            ..
        } = self;
        let doors = self.doors.ajar(1.0).map(|(cell, _)| cell);
        let mut cells = doors.chain(self.broken.cells());
        cells.all(|cell| self.maze.cells.contains(cell))
            && self.supplies.fits(&self.maze)
            && (self.match_state.iter()).all(|it| self.is_valid_start(it.rally_point))
            && self.routes.len() == players.len()
            && players.ids().eq(players.iter().map(Player::id))
            && players.iter().all(|player| self.is_valid_player(player))
            && actors.list.iter().all(|actor| self.is_valid_actor(actor))
            && missiles.iter().all(|it| self.is_valid_missile(it))
    }

    fn is_in_map(&self, point: DVec2) -> bool {
        point.is_finite() && self.maze.cells.contains(point.floor().as_ivec2())
    }

    fn has_player(&self, id: PlayerId) -> bool {
        id.index() < self.players.len()
    }

    fn is_valid_start(&self, Start { pose, feet }: Start) -> bool {
        self.is_in_map(pose.position) && (0.0..360.0).contains(&pose.angle) && is_height(feet)
    }

    fn is_valid_player(&self, player: &Player) -> bool {
        self.is_in_map(player.pose.position)
            && (0.0..360.0).contains(&player.pose.angle)
            && player.pitch.abs() <= super::STEEPEST_PITCH
            && player.motion.step.length() < 1.0
            && player.footing.is_valid()
            && player.weapon_state.is_valid()
            && self.is_valid_cause(player.standing.cause)
    }

    fn is_valid_cause(&self, cause: Cause) -> bool {
        match cause {
            Cause::Enemy(index) => index < self.actors.list.len(),
            _ => cause.player().is_none_or(|id| self.has_player(id)),
        }
    }

    fn is_valid_actor(&self, actor: &Actor) -> bool {
        self.is_in_map(actor.position)
            && self.has_player(actor.target)
            && actor.aim.is_finite()
            && actor.facing.length() < 2.0
            && actor.step.length() < 1.0
            && actor.footing.is_valid()
            && actor
                .via
                .is_none_or(|portal| self.portals.contains(&portal))
    }

    fn is_valid_missile(&self, missile: &Missile) -> bool {
        let has_owner = match missile.owner {
            Owner::Player(id) => self.has_player(id),
            Owner::Actor(index) => index < self.actors.list.len(),
        };
        // Under the sky, a missile may leave the map.
        has_owner && missile.position.is_finite() && missile.velocity.length() < 1.0
    }
}
