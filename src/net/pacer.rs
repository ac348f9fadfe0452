//! Sixty ticks a second, for a program without frames.

use std::time::{Duration, Instant};

use cub3d_game::TICKS_PER_SECOND;

const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);
/// After a longer stall, the game does not race to make it up.
const MAX_DUE_TICKS: u32 = TICKS_PER_SECOND / 2;

pub(crate) struct Pacer {
    next: Instant,
}

impl Pacer {
    pub fn new() -> Self {
        Self {
            next: Instant::now(),
        }
    }

    pub fn time_to_next(&self) -> Duration {
        self.next.saturating_duration_since(Instant::now())
    }

    /// How many ticks are due. They count as played.
    pub fn due_ticks(&mut self) -> u32 {
        let Some(late) = Instant::now().checked_duration_since(self.next) else {
            return 0;
        };
        let ticks = late.div_duration_f64(TICK) as u32 + 1;
        self.next += TICK * ticks;
        ticks.min(MAX_DUE_TICKS)
    }
}
