//! Where things are between two ticks.
//!
//! Tracing back the step of something that has just left a portal puts it inside the portal's wall.
//! It is then drawn in front of the other mouth, where it really was.

use cub3d_format::body::Headroom;
use cub3d_format::place::Place;
use std::f64::consts::TAU;

use cub3d_format::maze::Pose;
use cub3d_format::zones::EYE_HEIGHT;
use cub3d_game::shooter::{Player, STEP_LENGTH, Shooter, WALK_SPEED, portals};
use cub3d_game::{Game, Outcome};
use glam::{DVec2, Vec2, vec2};

use crate::view::Viewport;
use crate::view::comfort::Bob;

/// In cells: the nearest that the eye comes to a floor or a ceiling.
const EYE_CLEARANCE: f64 = 0.05;
/// In cells: how far the eye dips with each step.
const HEAD_BOB: f64 = 0.022;
/// In cells: two steps, and one swing from side to side.
const STRIDE: f64 = 2.0 * STEP_LENGTH;
/// The largest swing when running, relative to walking.
const WIDEST_SWING: f64 = 1.4;

#[derive(Clone, Copy)]
pub(super) struct Snapshot<'a> {
    pub shooter: &'a Shooter,
    /// Whose view it is.
    pub player: &'a Player,
    /// From the tick before (0) to the last tick (1).
    pub blend: f32,
}

impl<'a> Snapshot<'a> {
    /// `None` in a tile game.
    pub fn of(game: &'a Game, viewport: &Viewport) -> Option<Self> {
        let shooter = game.state.shooter()?;
        // Everything stands still once the level or the round is over.
        let is_playing = game.outcome() == Outcome::Playing && !shooter.is_in_intermission();
        Some(Self {
            shooter,
            player: &shooter.players[viewport.player],
            blend: if is_playing { viewport.blend } else { 1.0 },
        })
    }

    /// How much of the last tick is still to come.
    pub fn behind(self) -> f64 {
        f64::from(1.0 - self.blend)
    }

    /// The player's pose, turned by a further `turn` degrees.
    pub fn pose(self, turn: f64) -> Pose {
        let Player { pose, motion, .. } = self.player;
        let pose = Pose {
            position: pose.position - motion.step * self.behind(),
            angle: pose.angle - motion.key_turn * self.behind() + turn,
        };
        let portal = portals::entered(&self.shooter.maze, pose.position);
        portal.map_or(pose, |portal| portals::emerge_facing(portal, pose))
    }

    /// The place and the facing of something that the last tick moved by `step`.
    pub fn place(self, position: DVec2, step: DVec2, facing: DVec2) -> (DVec2, DVec2) {
        let position = position - step * self.behind();
        match portals::entered(&self.shooter.maze, position) {
            Some(portal) => (portals::emerge(portal, position), portal.turn(facing)),
            None => (position, facing),
        }
    }

    pub fn room(self, place: Place, point: DVec2) -> Headroom {
        let maze = &self.shooter.maze;
        let floor = self.shooter.floors.shown(maze.zone_id(place), self.blend);
        maze.zone(place).headroom(place.is_upper, floor, point)
    }

    pub fn floor(self, place: Place, point: DVec2) -> f32 {
        self.room(place, point).floor as f32
    }

    /// The swing of the player's steps: to the right from -1 to 1, and down from 0 to 1, when
    /// walking.
    pub fn swing(self) -> Vec2 {
        let motion = self.player.motion;
        let walked = motion.walked - motion.step.length() * self.behind();
        let phase = (walked / STRIDE * TAU % TAU) as f32;
        let strength = (motion.pace / WALK_SPEED).min(WIDEST_SWING) as f32;
        vec2(phase.sin(), phase.cos().powi(2)) * strength
    }

    /// `position` is the eye's.
    pub fn eye_height(self, position: DVec2, bob: Bob) -> f32 {
        let dip = if bob == Bob::Head {
            HEAD_BOB * f64::from(self.swing().y)
        } else {
            0.0
        };
        let eye = self.player.footing.shown(self.blend) + EYE_HEIGHT - dip;
        let maze = &self.shooter.maze;
        let place = maze.storey_at(maze.part_at(position), eye);
        let lowest = f64::from(self.floor(place, position)) + EYE_CLEARANCE;
        let highest = self.room(place, position).roof - EYE_CLEARANCE;
        eye.max(lowest).min(highest) as f32
    }
}
