//! The first-person game. A map with no campaign tiles is a quiet maze: nothing hurts, and
//! ammunition never runs out.

pub(crate) mod bestiary;
#[cfg(test)]
mod campaign_tests;
mod combat;
mod doors;
mod enemies;
mod horde;
mod movement;
mod paths;
pub(crate) mod supplies;
#[cfg(test)]
mod tests;
mod trace;
pub(crate) mod weapons;

use std::collections::VecDeque;
use std::sync::Arc;

use glam::{DVec2, IVec2, dvec2};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

pub(crate) use self::combat::DECAL_SIZE;
use self::combat::{Decal, Missile};
use self::doors::Doors;
pub(crate) use self::horde::Actor;
use self::horde::Horde;
use self::movement::Body;
use self::paths::Paths;
use self::supplies::Supplies;
use self::weapons::{Hands, Weapon};
use super::events::{EventKind, Events};
use super::{Button, Difficulty, Input, Outcome, Setup, TICKS_PER_SECOND, Ticks};
use crate::digest::Digest;
use crate::features::Features;
use crate::format::maze::{Maze, Pose, Role};
use crate::grid::{SIDES, center};

/// In cells a tick.
pub(crate) const WALK_SPEED: f64 = 3.5 / TICKS_PER_SECOND as f64;
const SPRINT_FACTOR: f64 = 2.0;
/// In degrees a tick.
const KEY_TURN_SPEED: f64 = 150.0 / TICKS_PER_SECOND as f64;
/// In degrees. The picture is sheared, not turned, which looks wrong much beyond this.
pub(crate) const STEEPEST_PITCH: f64 = 30.0;
/// In cells: enough to reach a door from anywhere in the cell before it, at a slant.
const USE_REACH: f64 = 1.75;
/// In cells. Small enough to take a doorway without aiming.
const RADIUS: f64 = 0.25;
/// In cells.
pub(crate) const STEP_LENGTH: f64 = 1.7;
/// The share of the way to the current speed that [`Motion::pace`] moves each tick.
const PACE_SMOOTHING: f64 = 0.15;
/// In cells, from the player's body.
const EXIT_REACH: f64 = 0.1;
/// How often an exit that a boss holds shut says so.
const SEALED_NOTICE_PERIOD: Ticks = TICKS_PER_SECOND / 2;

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

/// How many of something have been dealt with, and how many there are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Count {
    pub done: u32,
    pub total: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Shooter {
    pub maze: Arc<Maze>,
    pub features: Features,
    pub is_campaign: bool,
    pub pose: Pose,
    /// In degrees upwards. It aims no shot at an enemy, so that keys alone are enough to play.
    pub pitch: f64,
    pub motion: Motion,
    pub hands: Hands,
    pub supplies: Supplies,
    pub doors: Doors,
    pub horde: Horde,
    pub missiles: Vec<Missile>,
    /// Bullet holes, oldest first.
    pub decals: VecDeque<Decal>,
    pub kills: Count,
    pub secrets: Count,
    pub outcome: Outcome,
    time: Ticks,
    difficulty: Difficulty,
    paths: Paths,
    random: Pcg32,
}

impl Shooter {
    pub(super) fn new(maze: Arc<Maze>, features: Features, setup: Setup) -> Self {
        let angle = wrap_angle(setup.angle.unwrap_or(maze.start.angle));
        let mut roles = maze
            .properties
            .iter()
            .filter_map(|properties| properties.role);
        let is_campaign = roles.any(Role::is_actor);
        let weapon = if features.weapons {
            Weapon::Pistol
        } else {
            Weapon::Fist
        };
        let count = |wanted: fn(Role) -> bool| Count {
            done: 0,
            total: maze.roles().filter(|&(_, role)| wanted(role)).count() as u32,
        };
        Self {
            features,
            is_campaign,
            pose: Pose {
                position: setup.position.unwrap_or(maze.start.position),
                angle,
            },
            pitch: 0.0,
            motion: Motion::default(),
            hands: Hands::holding(weapon),
            supplies: Supplies::new(&maze),
            doors: Doors::default(),
            horde: Horde::new(&maze),
            missiles: Vec::new(),
            decals: VecDeque::new(),
            kills: count(|role| matches!(role, Role::Enemy(..))),
            secrets: count(|role| role == Role::Secret),
            outcome: Outcome::Playing,
            time: 0,
            difficulty: setup.difficulty,
            paths: Paths::default(),
            random: Pcg32::seed_from_u64(setup.seed),
            maze,
        }
    }

    pub(super) fn tick(&mut self, input: Input, events: &mut Events) {
        self.time += 1;
        self.turn(input);
        self.walk(input, events);
        self.supplies
            .pick_up(self.pose.position, self.difficulty, events);
        if input.pressed(Button::Use)
            && let Some(door) = self.door_in_reach()
        {
            self.work_door(door, events);
        }
        if self.features.weapons {
            self.handle_weapon(input, events);
        }
        self.move_enemies(events);
        self.move_missiles(events);
        let player = self.body();
        self.doors
            .tick(|cell| is_occupied(cell, player, &self.horde), events);
        self.try_exit(events);
        if self.supplies.health <= 0 {
            self.outcome = Outcome::Lost;
        }
    }

    /// The door that the use key would work.
    pub fn door_in_reach(&self) -> Option<IVec2> {
        trace::doorway_ahead(
            &self.maze,
            self.pose.position,
            self.pose.forward(),
            USE_REACH,
        )
    }

    /// Whether no wall or door panel stands between two points.
    fn is_clear(&self, from: DVec2, to: DVec2) -> bool {
        let ahead = (to - from).normalize_or(DVec2::X);
        let shot = trace::shoot(&self.maze, &self.doors, from, ahead, from.distance(to));
        shot.stop.is_none()
    }

    fn turn(&mut self, input: Input) {
        self.motion.key_turn =
            KEY_TURN_SPEED * f64::from(input.axis(Button::TurnLeft, Button::TurnRight));
        self.pose.angle = wrap_angle(self.pose.angle + self.motion.key_turn + input.command.turn);
        self.pitch = (self.pitch + input.command.pitch).clamp(-STEEPEST_PITCH, STEEPEST_PITCH);
    }

    /// The step that the player asks for.
    fn wanted_step(&self, input: Input) -> DVec2 {
        let [right, ahead] = input.command.stick;
        let keys = dvec2(
            input.axis(Button::Back, Button::Forward).into(),
            input.axis(Button::Left, Button::Right).into(),
        );
        let factor = if self.features.sprint && input.holds(Button::Sprint) {
            SPRINT_FACTOR
        } else {
            1.0
        };
        let wish = (keys + dvec2(ahead, right)).clamp_length_max(1.0);
        self.pose.forward().rotate(wish) * WALK_SPEED * factor
    }

    fn walk(&mut self, input: Input, events: &mut Events) {
        let step = self.wanted_step(input);
        let from = self.pose.position;
        if step != DVec2::ZERO {
            let others = self.horde.near(from).map(|(_, actor)| actor.body());
            self.pose.position = movement::slide(self.body(), step, others, |cell| {
                self.doors.obstacle(&self.maze, cell)
            });
        }
        let motion = &mut self.motion;
        motion.step = self.pose.position - from;
        let distance = motion.step.length();
        motion.pace += (distance - motion.pace) * PACE_SMOOTHING;
        if motion.walked % STEP_LENGTH + distance >= STEP_LENGTH {
            events.report(EventKind::Step, from);
        }
        motion.walked += distance;
    }

    fn body(&self) -> Body {
        Body {
            position: self.pose.position,
            radius: RADIUS,
        }
    }

    fn work_door(&mut self, cell: IVec2, events: &mut Events) {
        match self.maze.properties(cell).role {
            Some(Role::Lock(key)) if !self.supplies.keys[key as usize] => {
                events.report(EventKind::Locked(key), center(cell))
            }
            Some(Role::Secret) => {
                let is_new = self.doors.push_secret(cell);
                if is_new {
                    self.secrets.done += 1;
                    events.report(EventKind::Secret, center(cell));
                }
            }
            _ => {
                let player = self.body();
                self.doors
                    .toggle(cell, |cell| is_occupied(cell, player, &self.horde), events);
            }
        }
    }

    /// Walking up to an exit ends the level, unless a boss lives.
    fn try_exit(&mut self, events: &mut Events) {
        let reach = Body {
            radius: RADIUS + EXIT_REACH,
            ..self.body()
        };
        let is_touched = |&cell: &IVec2| {
            self.maze.properties(cell).role == Some(Role::Exit) && reach.overlaps(cell, 0.0)
        };
        let neighbours = SIDES.map(|side| self.pose.cell() + side);
        let Some(exit) = neighbours.into_iter().find(is_touched) else {
            return;
        };
        if self.horde.boss().is_none() {
            self.outcome = Outcome::Won;
        } else if self.time.is_multiple_of(SEALED_NOTICE_PERIOD) {
            events.report(EventKind::Sealed, center(exit));
        }
    }

    /// From 0 up to 1.
    fn roll(&mut self) -> f64 {
        f64::from(self.random.next_u32()) / 2f64.powi(32)
    }

    /// Motion and decals are only drawn, so they are left out.
    pub(super) fn digest(&self, digest: &mut Digest) {
        digest.floats([
            self.pose.position.x,
            self.pose.position.y,
            self.pose.angle,
            self.pitch,
        ]);
        let next_random = self.random.clone().next_u32();
        digest.ints([
            self.kills.done.into(),
            self.secrets.done.into(),
            self.difficulty as i64,
            next_random.into(),
        ]);
        for missile in &self.missiles {
            digest.floats(missile.position.to_array());
        }
        self.doors.digest(digest);
        self.hands.digest(digest);
        self.supplies.digest(digest);
        self.horde.digest(digest);
    }
}

/// From 0 up to 360 degrees.
fn wrap_angle(degrees: f64) -> f64 {
    // A tiny negative angle rounds up to 360 itself, hence the second remainder.
    degrees.rem_euclid(360.0) % 360.0
}

fn is_occupied(cell: IVec2, player: Body, horde: &Horde) -> bool {
    horde
        .near(center(cell))
        .map(|(_, actor)| actor.body())
        .chain([player])
        .any(|body| body.overlaps(cell, 0.0))
}
