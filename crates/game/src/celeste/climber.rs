//! How the climber moves. The order of the steps and the rounding are part of the feel, and of
//! every replay.

use cub3d_format::digest::Digest;
use glam::{DVec2, IVec2, Vec2, ivec2, vec2};
use serde::{Deserialize, Serialize};

use super::course::Course;
use super::hitbox::{Area, BODY, OUTER, TILE};
use crate::events::{EventKind, Events};
use crate::{Button, Input, Ticks};

// In pixels a tick, or in pixels a tick squared.
const RUN_SPEED: f32 = 4.0;
const GROUND_ACCELERATION: f32 = 2.4;
const AIR_ACCELERATION: f32 = 0.6;
const OVERSPEED_BRAKE: f32 = 0.6;
const GRAVITY: f32 = 0.42;
/// Gravity is weaker below `APEX_SPEED`, which gives the top of a jump its hang.
const APEX_GRAVITY: f32 = 0.126;
const APEX_SPEED: f32 = 0.3;
const FALL_SPEED: f32 = 5.6;
const SLIDE_SPEED: f32 = 1.5;
const JUMP_SPEED: f32 = 7.5;
const WALL_JUMP_SPEED: Vec2 = vec2(9.4, 7.1);
const DASH_SPEED: Vec2 = vec2(11.5, 10.35);
const DIAGONAL_DASH_SPEED: f32 = 9.775;
const DASH_END_SPEED: i32 = 3;
const DASH_BRAKE: f32 = 0.75;
const RECOIL_SPEED: Vec2 = vec2(7.0, 5.0);
const SPRING_SPEED: f32 = 10.7;
/// The fraction of horizontal speed that is kept after a spring bounce.
const SPRING_DRAG: f32 = 0.2;

/// In pixels.
const WALL_JUMP_REACH: i32 = 6;
/// How long a dash lasts after the tick of the press.
const DASH_TIME: Ticks = 5;
/// Coyote time and jump buffer: a jump works this long after leaving the ground, and a press is
/// kept this long before landing.
const GRACE: Ticks = 6;

/// A dash breaks a secret wall while at least this much of the dash is left.
const RAM_TIME: Ticks = 2;

/// The climber's centre, in pixels from the top left of her sprite.
const MIDDLE: IVec2 = ivec2(16, 20);
/// In pixels: the sprite's left edge stays this far inside the map's left and right edges.
const LEFT_MARGIN: i32 = -3;
const RIGHT_MARGIN: i32 = 29;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Climber {
    pub at: IVec2,
    pub speed: Vec2,
    /// -1 or 1.
    pub facing: i32,
    pub dashes: u32,
    /// The pixels moved sideways, which is the game's move count.
    pub distance: u32,
    pub dash_timer: Ticks,
    dash_way: IVec2,
    most_dashes: u32,
    coyote_time: Ticks,
    jump_buffer: Ticks,
    /// `grounded` and `steering` are recomputed each tick. Between ticks they choose the sprite.
    pub grounded: bool,
    pub steering: IVec2,
}

fn ease(value: f32, target: f32, step: f32) -> f32 {
    if value > target {
        (value - step).max(target)
    } else {
        (value + step).min(target)
    }
}

fn sign(value: f32) -> i32 {
    i32::from(value > 0.0) - i32::from(value < 0.0)
}

impl Climber {
    pub(super) fn new(at: IVec2, dashes: u32) -> Self {
        Self {
            at,
            speed: Vec2::ZERO,
            facing: 1,
            dashes,
            distance: 0,
            dash_timer: 0,
            dash_way: IVec2::ZERO,
            most_dashes: dashes,
            coyote_time: 0,
            jump_buffer: 0,
            grounded: false,
            steering: IVec2::ZERO,
        }
    }

    /// The climber's centre, in cells.
    pub fn middle(&self) -> DVec2 {
        (self.at + MIDDLE).as_dvec2() / f64::from(TILE)
    }

    pub(super) fn body(&self) -> Area {
        Area::between(self.at + BODY.first, self.at + BODY.last + 1)
    }

    /// The box that touches strawberries and the flag.
    pub(super) fn reach(&self) -> Area {
        Area::between(self.at, self.at + OUTER.last)
    }

    pub(super) fn is_rising(&self) -> bool {
        self.speed.y < 0.0
    }

    pub fn is_sliding(&self, course: &Course) -> bool {
        self.steering.x != 0 && course.blocks(self.at + self.steering.with_y(0))
    }

    /// `ride` is how far the platform under her has just moved.
    pub(super) fn tick(&mut self, input: Input, course: &Course, ride: i32, events: &mut Events) {
        self.shift(course, ivec2(ride, 0));
        self.steering = ivec2(
            input.axis(Button::Left, Button::Right),
            input.axis(Button::Up, Button::Down),
        );
        self.feel_ground(course, events);
        self.jump_buffer = if input.pressed(Button::Jump) {
            GRACE
        } else {
            self.jump_buffer.saturating_sub(1)
        };

        if self.dash_timer > 0 {
            self.dash_timer -= 1;
            let target = (self.dash_way * DASH_END_SPEED).as_vec2();
            self.speed = vec2(
                ease(self.speed.x, target.x, DASH_BRAKE),
                ease(self.speed.y, target.y, DASH_BRAKE),
            );
        } else {
            self.run();
            self.fall(course);
            self.jump(course, events);
            if input.pressed(Button::Dash) && self.dashes > 0 {
                self.dash();
                events.report(EventKind::Dash, self.middle());
            }
        }
        self.travel(course);
    }

    fn feel_ground(&mut self, course: &Course, events: &mut Events) {
        let grounded = course.supports(self.at, self.speed.y);
        if grounded && !self.grounded {
            events.report(EventKind::Land, self.middle());
        }
        self.grounded = grounded;
        if grounded {
            self.coyote_time = GRACE;
            self.refill();
        } else {
            self.coyote_time = self.coyote_time.saturating_sub(1);
        }
    }

    fn run(&mut self) {
        if self.speed.x.abs() > RUN_SPEED {
            let target = RUN_SPEED.copysign(self.speed.x);
            self.speed.x = ease(self.speed.x, target, OVERSPEED_BRAKE);
            return;
        }
        let target = RUN_SPEED * self.steering.x as f32;
        let acceleration = if self.grounded {
            GROUND_ACCELERATION
        } else {
            AIR_ACCELERATION
        };
        self.speed.x = ease(self.speed.x, target, acceleration);
    }

    fn fall(&mut self, course: &Course) {
        if self.grounded {
            return;
        }
        let gravity = if self.speed.y.abs() <= APEX_SPEED {
            APEX_GRAVITY
        } else {
            GRAVITY
        };
        let target = if self.is_sliding(course) {
            SLIDE_SPEED
        } else {
            FALL_SPEED
        };
        self.speed.y = ease(self.speed.y, target, gravity);
    }

    fn jump(&mut self, course: &Course, events: &mut Events) {
        if self.jump_buffer == 0 {
            return;
        }
        let has_wall = |side: &i32| course.blocks(self.at + ivec2(side * WALL_JUMP_REACH, 0));
        if self.coyote_time > 0 {
            self.speed.y = -JUMP_SPEED;
            self.coyote_time = 0;
        } else if let Some(side) = [1, -1].into_iter().find(has_wall) {
            self.speed = -WALL_JUMP_SPEED * vec2(side as f32, 1.0);
        } else {
            return;
        }
        self.jump_buffer = 0;
        events.report(EventKind::Jump, self.middle());
    }

    fn dash(&mut self) {
        self.dash_way = if self.steering == IVec2::ZERO {
            ivec2(self.facing, 0)
        } else {
            self.steering
        };
        let is_diagonal = self.dash_way.x != 0 && self.dash_way.y != 0;
        let speed = if is_diagonal {
            Vec2::splat(DIAGONAL_DASH_SPEED)
        } else {
            DASH_SPEED
        };
        self.speed = self.dash_way.as_vec2() * speed;
        self.dashes -= 1;
        self.dash_timer = DASH_TIME;
    }

    /// Moves by the speed, rounded away from zero. No fraction is carried over.
    fn travel(&mut self, course: &Course) {
        if self.speed.x != 0.0 {
            self.facing = sign(self.speed.x);
        }
        let from = self.at;
        let way = (self.speed.abs().ceil() * self.speed.signum()).as_ivec2();
        let was_free_across = self.shift(course, way.with_y(0));
        if !was_free_across {
            self.speed.x = 0.0;
        }
        let was_free_upright = self.shift(course, way.with_x(0));
        if !was_free_upright {
            self.speed.y = 0.0;
        }
        self.distance += self.at.x.abs_diff(from.x);
    }

    /// Moves along one axis, pixel by pixel. Returns whether the whole move was made.
    fn shift(&mut self, course: &Course, way: IVec2) -> bool {
        let step = way.signum();
        let span = LEFT_MARGIN..=course.size().x - RIGHT_MARGIN;
        for _ in 0..way.abs().max_element() {
            let stopped = if step.y > 0 {
                course.supports(self.at, 0.0)
            } else {
                course.blocks(self.at + step)
            };
            if stopped || !span.contains(&(self.at.x + step.x)) {
                return false;
            }
            self.at += step;
        }
        true
    }

    pub(super) fn is_dead(&self, course: &Course) -> bool {
        let has_fallen_out = self.at.y + OUTER.first.y >= course.size().y - 1;
        let mut corners = BODY.corners().into_iter().zip(OUTER.corners());
        has_fallen_out || corners.any(|(body, outer)| self.is_stabbed(course, body, outer))
    }

    /// Spikes are judged by the outer corners, so that she is safe when flush with the surface that
    /// carries them.
    fn is_stabbed(&self, course: &Course, body_corner: IVec2, outer_corner: IVec2) -> bool {
        let outer = self.at + outer_corner;
        let Some(pointing) = course.spikes_at(outer) else {
            return false;
        };
        let from_middle = outer.rem_euclid(IVec2::splat(TILE)) - TILE / 2;
        let is_among_spikes = from_middle.dot(pointing) <= 0;
        let is_leaving = self.speed.dot(pointing.as_vec2()) > 0.0;
        is_among_spikes && !is_leaving && course.spikes_at(self.at + body_corner).is_some()
    }

    /// The position that the dash is heading for, while it can still break a wall.
    pub(super) fn ram(&self) -> Option<IVec2> {
        (self.dash_timer >= RAM_TIME).then_some(self.at + self.dash_way * DASH_END_SPEED)
    }

    pub(super) fn recoil(&mut self) {
        self.dash_timer = 0;
        self.speed = -RECOIL_SPEED * vec2(sign(self.speed.x) as f32, 1.0);
    }

    /// Bounces off a spring. The climber first sinks to `y`, so that every bounce is equally high.
    pub(super) fn bounce(&mut self, y: i32, course: &Course) {
        self.shift(course, ivec2(0, y - self.at.y));
        self.speed = vec2(self.speed.x * SPRING_DRAG, -SPRING_SPEED);
        self.dash_timer = 0;
        self.refill();
    }

    pub(super) fn lacks_a_dash(&self) -> bool {
        self.dashes < self.most_dashes
    }

    pub(super) fn refill(&mut self) {
        self.dashes = self.most_dashes;
    }

    pub(super) fn digest(&self, digest: &mut Digest) {
        digest.cells([self.at, self.dash_way, ivec2(self.facing, 0)]);
        digest.floats(self.speed.as_dvec2().to_array());
        digest.ints(
            [
                self.dashes,
                self.distance,
                self.dash_timer,
                self.coyote_time,
                self.jump_buffer,
            ]
            .map(i64::from),
        );
    }
}
