//! The time that a program has had to itself: what it has computed, and what it has slept.
//!
//! Waiting for a busy processor does not count, so a verdict does not depend on what else the
//! machine does. Only Linux tells; elsewhere this is the time on the wall.

use std::time::{Duration, Instant};

use super::usage::Usage;

/// Processor time is counted in steps of 10 ms.
const SAMPLE_INTERVAL: Duration = Duration::from_millis(20);
/// When the wall's time is so many times what the program is to have, waiting ends.
const STARVATION: u32 = 40;

/// When a stretch of time began.
#[derive(Clone, Copy)]
pub struct OwnInstant {
    own: Duration,
    wall: Instant,
}

impl OwnInstant {
    /// Whether the machine is too busy for the program ever to get `time` after this.
    pub fn is_starved_of(self, time: Duration) -> bool {
        self.wall.elapsed() > STARVATION * time.max(SAMPLE_INTERVAL * 10)
    }
}

pub struct OwnClock {
    program: u32,
    /// The X server, which works for the program while that waits.
    server: Option<u32>,
    last: [Usage; 2],
    now: OwnInstant,
    /// When the program itself last wanted the processor.
    last_active: Instant,
}

impl OwnClock {
    pub fn start(program: u32, server: Option<u32>) -> Self {
        let wall = Instant::now();
        Self {
            program,
            server,
            last: [Usage::default(), server.map(Usage::of).unwrap_or_default()],
            now: OwnInstant {
                own: Duration::ZERO,
                wall,
            },
            last_active: wall,
        }
    }

    pub fn now(&mut self) -> OwnInstant {
        let passed = self.now.wall.elapsed();
        if passed < SAMPLE_INTERVAL {
            return self.now;
        }
        let server = self.server.map(Usage::of).unwrap_or_default();
        let usages = [Usage::of(self.program), server];
        let computed = [0, 1].map(|it| usages[it].computed.saturating_sub(self.last[it].computed));
        self.now.own += computed[0] + computed[1];
        if !usages.iter().any(|usage| usage.is_runnable) {
            self.now.own += passed;
        }
        self.now.wall += passed;
        if usages[0].is_runnable || !computed[0].is_zero() {
            self.last_active = self.now.wall;
        }
        self.last = usages;
        self.now
    }

    /// Never more than has passed on the wall, however many cores the program uses.
    pub fn since(&mut self, start: OwnInstant) -> Duration {
        let now = self.now();
        (now.own - start.own).min(now.wall - start.wall)
    }

    /// For how long it has not wanted the processor, as far as is known.
    pub fn asleep_for(&self) -> Duration {
        if cfg!(target_os = "linux") {
            self.now.wall - self.last_active
        } else {
            Duration::ZERO
        }
    }
}
