//! A clock of process time: the time that a program has spent computing or sleeping.
//!
//! Waiting for a busy processor does not count, so a verdict does not depend on the machine's load.
//! Only Linux reports that; elsewhere this is wall-clock time.

use std::time::{Duration, Instant};

use super::usage::Usage;

/// Processor time is counted in steps of 10 ms.
const SAMPLE_INTERVAL: Duration = Duration::from_millis(20);
/// Waiting is given up when the wall-clock time is this many times the process time wanted.
const STARVATION: u32 = 40;

/// A moment, in both process time and wall-clock time.
#[derive(Clone, Copy)]
pub(crate) struct ProcessInstant {
    own: Duration,
    wall: Instant,
}

impl ProcessInstant {
    /// Whether the machine is too busy for the program to get `time` of process time from this
    /// moment.
    pub fn is_starved_of(self, time: Duration) -> bool {
        self.wall.elapsed() > STARVATION * time.max(SAMPLE_INTERVAL * 10)
    }
}

pub(crate) struct ProcessClock {
    program: u32,
    /// The X server's process id. Its work counts too, since the program waits for it.
    server: Option<u32>,
    last: [Usage; 2],
    now: ProcessInstant,
    /// When the program itself was last running or runnable.
    last_active: Instant,
}

impl ProcessClock {
    pub fn start(program: u32, server: Option<u32>) -> Self {
        let wall = Instant::now();
        Self {
            program,
            server,
            last: [Usage::default(), server.map(Usage::of).unwrap_or_default()],
            now: ProcessInstant {
                own: Duration::ZERO,
                wall,
            },
            last_active: wall,
        }
    }

    pub fn now(&mut self) -> ProcessInstant {
        let passed = self.now.wall.elapsed();
        if passed < SAMPLE_INTERVAL {
            return self.now;
        }
        let server = self.server.map(Usage::of).unwrap_or_default();
        let usages = [Usage::of(self.program), server];
        let cpu_time = [0, 1].map(|it| usages[it].cpu_time.saturating_sub(self.last[it].cpu_time));
        self.now.own += cpu_time[0] + cpu_time[1];
        if !usages.iter().any(|usage| usage.is_runnable) {
            self.now.own += passed;
        }
        self.now.wall += passed;
        if usages[0].is_runnable || !cpu_time[0].is_zero() {
            self.last_active = self.now.wall;
        }
        self.last = usages;
        self.now
    }

    /// The process time since `start`. It never exceeds wall-clock time, however many cores the
    /// program uses.
    pub fn since(&mut self, start: ProcessInstant) -> Duration {
        let now = self.now();
        (now.own - start.own).min(now.wall - start.wall)
    }

    /// How long the program has been asleep. Zero where the system does not report that.
    pub fn asleep_for(&self) -> Duration {
        if cfg!(target_os = "linux") {
            self.now.wall - self.last_active
        } else {
            Duration::ZERO
        }
    }
}
