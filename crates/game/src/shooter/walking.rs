//! A player's steps: along walls, past other bodies, through portals and to the exit.

use cub3d_format::body::RADIUS;
use cub3d_format::grid::{SIDES, center};
use cub3d_format::maze::Role;
use cub3d_format::place::Place;
use cub3d_format::portal::Portal;
use cub3d_format::zones::MAX_STEP_HEIGHT;
use glam::{DVec2, IVec2};

use super::movement::{Body, WHOLE_CELL};
use super::player::wrap_angle;
use super::playfield::AtLedge;
use super::{Player, PlayerId, Shooter, portals};
use crate::events::{EventKind, Events};
use crate::{Input, Mode, TICKS_PER_SECOND, Ticks};

/// The distance between footsteps, in cells.
pub const STEP_LENGTH: f64 = 1.7;
/// The fraction of the way to the current speed that `Motion::pace` moves each tick.
const PACE_SMOOTHING: f64 = 0.15;
/// In cells, from the player's body.
const EXIT_REACH: f64 = 0.1;
/// How often touching an exit that a living boss seals is reported.
const SEALED_NOTICE_PERIOD: Ticks = TICKS_PER_SECOND / 2;

impl Shooter {
    pub(super) fn walk(&mut self, id: PlayerId, input: Input, events: &mut Events) {
        let player = &self.players[id];
        let step = player.wanted_step(input, self.features);
        let from = player.pose.position;
        let mut to = from;
        if step != DVec2::ZERO {
            let is_solid = |other: &&Player| other.id != id && self.mode() != Some(Mode::Coop);
            let players = self.players.living().filter(is_solid).map(Player::body);
            let others = self.actors.bodies_near(&self.portals, from, None, players);
            to = self
                .field()
                .slide(player.body(), step, &others, AtLedge::Falls);
        }
        self.players[id].pose.position = to;
        self.players[id].motion.step = to - from;
        if let Some(portal) = portals::entered(&self.maze, to) {
            self.go_through(id, portal, events);
        }
        let Player {
            motion, footing, ..
        } = &mut self.players[id];
        let distance = motion.step.length();
        motion.pace += (distance - motion.pace) * PACE_SMOOTHING;
        if motion.walked % STEP_LENGTH + distance >= STEP_LENGTH && footing.is_grounded {
            events.report(EventKind::Step, from);
        }
        motion.walked += distance;
    }

    fn go_through(&mut self, id: PlayerId, portal: Portal, events: &mut Events) {
        let Player { pose, motion, .. } = &mut self.players[id];
        *pose = portals::emerge_facing(portal, *pose);
        pose.angle = wrap_angle(pose.angle);
        motion.step = portal.turn(motion.step);
        events.report(EventKind::Warp, pose.position);
        // Enemies that were watching would otherwise lose the player until their next line-of-sight
        // check.
        for index in 0..self.actors.list.len() {
            let actor = &self.actors.list[index];
            if actor.target == id && actor.sees_target {
                self.look(index);
            }
        }
    }

    /// Whether a place's floor is within a step of a player's feet.
    pub(super) fn is_level_with(&self, player: &Player, place: Place) -> bool {
        let nearest = self.maze.nearest(place, player.pose.position);
        (self.field().room(place, nearest).floor - player.footing.feet).abs() <= MAX_STEP_HEIGHT
    }

    /// Returns whether the player has walked up to an exit, and no boss lives to seal it.
    pub(super) fn try_exit(&self, id: PlayerId, events: &mut Events) -> bool {
        let player = &self.players[id];
        let own = player.pose.cell();
        if !self.is_level_with(player, self.field().place_of(player.body())) {
            return false;
        }
        let reach = Body {
            radius: RADIUS + EXIT_REACH,
            ..player.body()
        };
        let is_touched = |&cell: &IVec2| {
            self.maze.properties(cell).role == Some(Role::Exit) && reach.overlaps(cell, WHOLE_CELL)
        };
        let Some(exit) = SIDES.map(|side| own + side).into_iter().find(is_touched) else {
            return false;
        };
        let is_sealed = self.actors.has_boss_left();
        if is_sealed && self.time.is_multiple_of(SEALED_NOTICE_PERIOD) {
            events.report(EventKind::Sealed, center(exit));
        }
        !is_sealed
    }
}
