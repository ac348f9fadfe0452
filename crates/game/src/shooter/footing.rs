//! A body's vertical movement: standing, stepping, jumping and falling.
//!
//! A body stands on the highest floor under any part of it. It takes a step up or down at once, and
//! its drawn height catches up. A jump can end in a step too, so a body can get onto a ledge that
//! is higher than the jump itself.

use cub3d_format::body::{
    GRAVITY, HEIGHT_EPSILON, Headroom, JUMP_HEIGHT, MAX_FALL_SPEED, MAX_STEP_HEIGHT,
};
use cub3d_format::digest::Digest;
use serde::{Deserialize, Serialize};

use super::restore::is_height;
use crate::TICKS_PER_SECOND;

/// In cells a tick: a landing any slower makes no sound.
const SOFTEST_THUD: f64 = 2.0 / TICKS_PER_SECOND as f64;
/// The fraction of `lag` that remains after each tick.
const LAG_KEPT: f64 = 0.82;
/// In cells. Less than the eye height, so that the eye stays above the floor.
const MAX_LAG: f64 = 0.35;
const MIN_LAG: f64 = 1e-4;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Footing {
    pub feet: f64,
    pub(super) is_grounded: bool,
    /// Upwards, in cells a tick.
    speed: f64,
    /// Step smoothing: how far below `feet` the body is drawn.
    lag: f64,
    /// The drawn height when the last tick began.
    shown_before: f64,
}

impl Footing {
    pub(super) fn on(floor: f64) -> Self {
        Self {
            feet: floor,
            is_grounded: true,
            speed: 0.0,
            lag: 0.0,
            shown_before: floor,
        }
    }

    /// The height to draw the feet at, `blend` of the way through the last tick.
    pub fn shown(self, blend: f32) -> f64 {
        let now = self.feet - self.lag;
        now - (now - self.shown_before) * f64::from(1.0 - blend)
    }

    pub(super) fn start_tick(&mut self) {
        self.shown_before = self.feet - self.lag;
    }

    /// Follows a floor that has moved.
    pub(super) fn ride(&mut self, room: Headroom) {
        if self.is_grounded || self.feet < room.floor {
            self.feet = room.floor;
        }
    }

    pub(super) fn jump(&mut self) {
        self.is_grounded = false;
        self.speed = (2.0 * GRAVITY * JUMP_HEIGHT).sqrt();
    }

    /// Replaces [`Self::settle`] for a flying body: moves at most `climb` towards `height`.
    pub(super) fn hover(&mut self, height: f64, climb: f64, room: Headroom) {
        self.is_grounded = false;
        self.speed = 0.0;
        self.lag *= LAG_KEPT;
        let feet = self.feet + (height - self.feet).clamp(-climb, climb);
        self.feet = feet.min(room.highest_feet()).max(room.floor);
    }

    /// Applies steps and gravity after the tick's walking. Returns whether the body landed hard
    /// enough to make a sound. A rise or fall of up to `by_slope` is a ramp's, and needs no
    /// smoothing.
    pub(super) fn settle(&mut self, room: Headroom, by_slope: f64) -> bool {
        let rise = room.floor - self.feet;
        let is_step_down = self.is_grounded && -rise <= MAX_STEP_HEIGHT + HEIGHT_EPSILON;
        let speed_before = self.speed;
        if rise > 0.0 || is_step_down {
            let step = rise - rise.clamp(-by_slope, by_slope);
            self.lag = (self.lag + step).clamp(-MAX_LAG, MAX_LAG);
            self.land(room.floor);
        } else {
            self.fly(room);
        }
        self.lag *= LAG_KEPT;
        if self.lag.abs() < MIN_LAG {
            self.lag = 0.0;
        }
        self.is_grounded && speed_before < -SOFTEST_THUD
    }

    fn fly(&mut self, room: Headroom) {
        self.is_grounded = false;
        self.feet += self.speed - GRAVITY / 2.0;
        self.speed = (self.speed - GRAVITY).max(-MAX_FALL_SPEED);
        if self.feet > room.highest_feet() {
            self.feet = room.highest_feet();
            self.speed = self.speed.min(0.0);
        }
        if self.feet <= room.floor {
            self.land(room.floor);
        }
    }

    fn land(&mut self, floor: f64) {
        self.feet = floor;
        self.speed = 0.0;
        self.is_grounded = true;
    }

    pub(super) fn is_valid(self) -> bool {
        [self.feet, self.speed, self.lag, self.shown_before]
            .into_iter()
            .all(is_height)
    }

    pub(super) fn digest(self, digest: &mut Digest) {
        digest.floats([self.feet, self.speed]);
    }
}
