//! The first-person game.

mod doors;
mod movement;
#[cfg(test)]
mod tests;
mod trace;
pub(crate) mod weapons;

use std::sync::Arc;

use glam::{DVec2, dvec2};

use self::doors::Doors;
use self::weapons::{Hands, Weapon};
use super::{Button, Input, TICKS_PER_SECOND, Ticks, millis};
use crate::digest::Digest;
use crate::features::Features;
use crate::format::maze::{Maze, Pose};

/// In cells a tick.
pub(crate) const WALK_SPEED: f64 = 3.5 / TICKS_PER_SECOND as f64;
const SPRINT_FACTOR: f64 = 2.0;
/// In degrees a tick.
const KEY_TURN_SPEED: f64 = 150.0 / TICKS_PER_SECOND as f64;
/// In cells: enough to reach a door from anywhere in the cell before it, at a slant.
const USE_REACH: f64 = 1.75;
pub(crate) const IMPACT_TIME: Ticks = millis(330);

/// Where a shot or a blow landed a moment ago.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Impact {
    pub position: DVec2,
    /// Above the floor, in wall heights.
    pub height: f64,
    pub age: Ticks,
}

/// What the last tick changed, for drawing between two ticks.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Motion {
    pub step: DVec2,
    /// The mouse's share is left out: it is shown before the tick that consumes it.
    pub key_turn: f64,
    /// The distance walked so far, and the recent speed. They time and size the weapon's bob.
    pub walked: f64,
    pub pace: f64,
}

#[derive(Clone, Debug)]
pub(crate) struct Shooter {
    pub maze: Arc<Maze>,
    pub features: Features,
    pub pose: Pose,
    pub motion: Motion,
    pub doors: Doors,
    pub hands: Hands,
    pub impacts: Vec<Impact>,
}

impl Shooter {
    pub fn new(maze: Arc<Maze>, features: Features, pose: Pose) -> Self {
        let hands = Hands::holding(if features.weapons { Weapon::Pistol } else { Weapon::Fist });
        Self { maze, features, pose, motion: Motion::default(), doors: Doors::default(), hands, impacts: Vec::new() }
    }

    pub fn tick(&mut self, input: Input) {
        self.impacts.iter_mut().for_each(|impact| impact.age += 1);
        self.impacts.retain(|impact| impact.age < IMPACT_TIME);
        self.turn(input);
        self.walk(input);
        if input.pressed(Button::Use)
            && let Some(door) = self.door_in_reach()
        {
            self.doors.toggle(door, self.pose.position);
        }
        if self.features.weapons
            && let Some(weapon) = self.hands.tick(input)
        {
            self.strike(weapon);
        }
        self.doors.tick(self.pose.position);
    }

    /// The door that the use key would work.
    pub fn door_in_reach(&self) -> Option<glam::IVec2> {
        trace::doorway_ahead(&self.maze, self.pose, USE_REACH)
    }

    fn turn(&mut self, input: Input) {
        self.motion.key_turn = KEY_TURN_SPEED * f64::from(input.axis(Button::TurnLeft, Button::TurnRight));
        // A tiny negative angle rounds up to 360 itself, hence the second remainder.
        self.pose.angle = (self.pose.angle + self.motion.key_turn + input.command.turn).rem_euclid(360.0) % 360.0;
    }

    fn walk(&mut self, input: Input) {
        let wish =
            dvec2(input.axis(Button::Back, Button::Forward).into(), input.axis(Button::Left, Button::Right).into());
        let factor = if self.features.sprint && input.holds(Button::Sprint) { SPRINT_FACTOR } else { 1.0 };
        let step = self.pose.forward().rotate(wish.clamp_length_max(1.0)) * WALK_SPEED * factor;
        let from = self.pose.position;
        if step != DVec2::ZERO {
            self.pose.position = movement::slide(from, step, |cell| self.doors.blocks(&self.maze, cell));
        }
        self.motion.step = self.pose.position - from;
        self.motion.walked += self.motion.step.length();
        self.motion.pace += (self.motion.step.length() - self.motion.pace) * 0.15;
    }

    fn strike(&mut self, weapon: Weapon) {
        let shot = trace::shoot(&self.maze, &self.doors, self.pose, weapon.stats().reach);
        if let Some(door) = shot.door.filter(|door| door.distance <= weapon.stats().door_reach) {
            self.doors.toggle(door.cell, self.pose.position);
        }
        for &[aside, up] in weapon.stats().pellets {
            let aim = Pose { angle: self.pose.angle + aside, ..self.pose };
            if let Some(distance) = trace::shoot(&self.maze, &self.doors, aim, weapon.stats().reach).distance {
                let height = (0.5 + distance * up.to_radians()).clamp(0.05, 0.95);
                self.impacts.push(Impact { position: aim.position + aim.forward() * distance, height, age: 0 });
            }
        }
    }

    /// Motion and impacts are only drawn, so they are left out.
    pub fn digest(&self, digest: &mut Digest) {
        digest.floats([self.pose.position.x, self.pose.position.y, self.pose.angle]);
        self.doors.digest(digest);
        self.hands.digest(digest);
    }
}
