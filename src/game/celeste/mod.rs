//! The platformer. Positions are whole pixels, 32 to a cell, and speeds are pixels a tick.
//!
//! Reach the flag. On a one-character map it works only once every strawberry is taken. Death is instant and free:
//! the climber, the strawberries and the secret walls are back where they began.

mod climber;
mod course;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use glam::{DVec2, IVec2, ivec2};

pub(crate) use self::climber::Climber;
use self::course::{Area, REFILL_RETURN_TIME, SPRING_RESET_TIME};
pub(crate) use self::course::{Course, TILE};
use super::events::{EventKind, Events};
use super::{Input, Outcome};
use crate::digest::Digest;
use crate::format::board::{Board, Marker};

/// How many past positions the hair hangs on.
const TRAIL: usize = 8;

#[derive(Clone, Debug)]
pub(crate) struct Celeste {
    pub course: Course,
    pub climber: Climber,
    pub outcome: Outcome,
    pub deaths: u32,
    /// Since the start, through every death.
    pub time: u32,
    /// Where the climber was on the last few ticks, latest first. Only drawn.
    pub trail: [IVec2; TRAIL],
    start: Climber,
}

impl Celeste {
    pub(super) fn new(board: Arc<Board>, start: IVec2, dashes: u32) -> Self {
        let climber = Climber::new(start * TILE - ivec2(0, 5), dashes);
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
            events.report(EventKind::Death, self.climber.middle());
            (self.climber, self.trail) = (self.start, [self.start.at; TRAIL]);
            self.course.reset();
            self.deaths += 1;
        }
        self.trail.rotate_right(1);
        self.trail[0] = self.climber.at;

        let ride = self
            .course
            .platform_under(self.climber.at)
            .filter(|_| self.climber.speed.y >= 0.0);
        self.course.tick();
        self.climber
            .tick(input, &self.course, ride.unwrap_or(0), events);
        self.touch_flag();
        self.take_berries(events);
        self.break_secret_walls(events);
        self.use_gadgets(events);
    }

    fn touch_flag(&mut self) {
        let works = self.course.board.hex || self.course.collected == self.course.berry_count;
        let reach = self.climber.reach();
        if works
            && self
                .course
                .near(self.climber.at, Marker::Exit)
                .any(|cell| Area::of_cell(cell).overlaps(reach))
        {
            self.outcome = Outcome::Won;
        }
    }

    fn take_berries(&mut self, events: &mut Events) {
        for _ in 0..self
            .course
            .take_berries(self.climber.at, self.climber.reach())
        {
            events.report(EventKind::Collect, self.climber.middle());
        }
    }

    fn break_secret_walls(&mut self, events: &mut Events) {
        if let Some(cell) = self
            .climber
            .ram()
            .and_then(|at| self.course.secret_wall_at(at))
        {
            self.course.shatter(cell);
            self.climber.recoil();
            events.report(EventKind::Shatter, cell.as_dvec2() + DVec2::ONE);
        }
    }

    fn use_gadgets(&mut self, events: &mut Events) {
        let body = self.climber.body();
        let touched = |course: &Course, marker: Marker, area: fn(IVec2) -> Area| {
            course
                .near(self.climber.at, marker)
                .find(|&cell| area(cell).overlaps(body))
        };
        let (spring, refill) = (
            touched(&self.course, Marker::Spring, Area::of_spring),
            touched(&self.course, Marker::Refill, Area::of_refill),
        );
        if let Some(cell) = spring.filter(|_| self.climber.speed.y >= 0.0) {
            self.climber.bounce(cell.y * TILE, &self.course);
            self.course.spend(cell, SPRING_RESET_TIME);
            events.report(EventKind::Bounce, self.climber.middle());
        }
        if let Some(cell) = refill.filter(|_| self.climber.refill()) {
            self.course.spend(cell, REFILL_RETURN_TIME);
            events.report(EventKind::Refill, crate::grid::center(cell));
        }
    }

    pub(super) fn digest(&self, digest: &mut Digest) {
        digest.ints([self.deaths.into(), self.time.into()]);
        self.climber.digest(digest);
        self.course.digest(digest);
    }
}
