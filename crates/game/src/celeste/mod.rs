//! The platformer. Positions are whole pixels, 32 to a cell, and speeds are pixels a tick.
//!
//! Reach the flag. On a one-character map it works only once every strawberry is taken. Death is
//! instant and free: the climber, the strawberries and the secret walls are back where they began.

mod climber;
mod course;
mod hitbox;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use cub3d_format::board::{Board, Marker};
use cub3d_format::digest::Digest;
use cub3d_format::grid::center;
use glam::{DVec2, IVec2, ivec2};
use serde::{Deserialize, Serialize};

pub(crate) use self::climber::Climber;
pub use self::course::Course;
use self::course::{REFILL_RETURN_TIME, SPRING_RESET_TIME};
use self::hitbox::Area;
pub use self::hitbox::TILE;

use super::events::{EventKind, Events};
use super::{Input, Outcome};

/// How many past positions are kept, for drawing the hair.
const TRAIL: usize = 8;
/// In pixels: the climber starts this far above the start cell.
const START_LIFT: i32 = 5;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Celeste {
    pub course: Course,
    pub climber: Climber,
    pub outcome: Outcome,
    pub deaths: u32,
    /// Ticks since the start. A death does not reset it.
    pub time: u32,
    /// Where the climber was on the last few ticks, latest first. Only drawn.
    pub trail: [IVec2; TRAIL],
    start: Climber,
}

impl Celeste {
    pub(super) fn new(board: Arc<Board>, start: IVec2, dashes: u32) -> Self {
        let climber = Climber::new(start * TILE - ivec2(0, START_LIFT), dashes);
        Self {
            course: Course::new(board),
            climber,
            outcome: Outcome::Playing,
            deaths: 0,
            time: 0,
            trail: [climber.at; TRAIL],
            start: climber,
        }
    }

    pub(super) fn tick(&mut self, input: Input, events: &mut Events) {
        self.time += 1;
        if self.climber.is_dead(&self.course) {
            self.respawn(events);
        }
        self.trail.rotate_right(1);
        self.trail[0] = self.climber.at;

        let ride = if self.climber.is_rising() {
            0
        } else {
            self.course.platform_under(self.climber.at).unwrap_or(0)
        };
        self.course.tick();
        self.climber.tick(input, &self.course, ride, events);
        self.touch_flag();
        self.take_berries(events);
        self.break_secret_walls(events);
        self.use_gadgets(events);
    }

    fn respawn(&mut self, events: &mut Events) {
        events.report(EventKind::Death, self.climber.middle());
        self.climber = self.start;
        self.trail = [self.start.at; TRAIL];
        self.course.reset();
        self.deaths += 1;
    }

    /// The first cell with this marker whose `area` overlaps `hitbox`.
    fn touched(&self, marker: Marker, area: fn(IVec2) -> Area, hitbox: Area) -> Option<IVec2> {
        self.course
            .near(self.climber.at, marker)
            .find(|&cell| area(cell).overlaps(hitbox))
    }

    fn touch_flag(&mut self) {
        let works = self.course.board.hex || self.course.collected == self.course.berry_count;
        let flag = self.touched(Marker::Exit, Area::of_cell, self.climber.reach());
        if works && flag.is_some() {
            self.outcome = Outcome::Won;
        }
    }

    fn take_berries(&mut self, events: &mut Events) {
        let taken = self
            .course
            .take_berries(self.climber.at, self.climber.reach());
        for _ in 0..taken {
            events.report(EventKind::Collect, self.climber.middle());
        }
    }

    fn break_secret_walls(&mut self, events: &mut Events) {
        if let Some(at) = self.climber.ram()
            && let Some(cell) = self.course.secret_wall_at(at)
        {
            self.course.shatter(cell);
            self.climber.recoil();
            events.report(EventKind::Shatter, cell.as_dvec2() + DVec2::ONE);
        }
    }

    fn use_gadgets(&mut self, events: &mut Events) {
        let body = self.climber.body();
        let spring = self.touched(Marker::Spring, Area::of_spring, body);
        let refill = self.touched(Marker::Refill, Area::of_refill, body);
        if let Some(cell) = spring
            && !self.climber.is_rising()
        {
            self.climber.bounce(cell.y * TILE, &self.course);
            self.course.spend(cell, SPRING_RESET_TIME);
            events.report(EventKind::Bounce, self.climber.middle());
        }
        if let Some(cell) = refill
            && self.climber.lacks_a_dash()
        {
            self.climber.refill();
            self.course.spend(cell, REFILL_RETURN_TIME);
            events.report(EventKind::Refill, center(cell));
        }
    }

    /// Takes the board from `other`, a game of the same level. Returns whether the result is valid.
    pub(super) fn attach(&mut self, other: &Self) -> bool {
        self.course.board = other.course.board.clone();
        /// In pixels, and pixels a tick: far more than any jump or fall comes to.
        const MAX_OUTSIDE: f32 = 100_000.0;
        const MAX_SPEED: f32 = 1000.0;
        let farthest = self.course.size().as_vec2().length() + MAX_OUTSIDE;
        let is_near_map = |climber: &Climber| {
            climber.at.as_vec2().length() < farthest && climber.speed.length() < MAX_SPEED
        };
        is_near_map(&self.climber) && is_near_map(&self.start)
    }

    pub(super) fn digest(&self, digest: &mut Digest) {
        digest.ints([self.deaths.into(), self.time.into()]);
        self.climber.digest(digest);
        self.course.digest(digest);
    }
}
