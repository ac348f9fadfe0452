//! Converts real time to game ticks.

use std::time::Duration;

use cub3d_game::TICKS_PER_SECOND;

/// A longer gap between frames is a stall, such as a dragged window, and the game does not race to
/// make it up.
const LONGEST_STEP: Duration = Duration::from_millis(500);

#[derive(Default)]
pub(super) struct Clock {
    /// The time of the last advance. `None` while the clock is stopped.
    last: Option<Duration>,
    /// The part of a tick that has passed since the last one.
    fraction: f64,
}

impl Clock {
    /// How many ticks are due.
    pub fn advance(&mut self, now: Duration) -> u32 {
        let passed = now - self.last.unwrap_or(now);
        self.last = Some(now);
        let seconds = passed.min(LONGEST_STEP).as_secs_f64();
        let ticks = self.fraction + seconds * f64::from(TICKS_PER_SECOND);
        self.fraction = ticks.fract();
        ticks as u32
    }

    pub fn stop(&mut self) {
        self.last = None;
    }

    pub fn blend(&self) -> f32 {
        self.fraction as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ten_seconds_are_600_ticks_at_any_frame_rate() {
        for fps in [4, 24, 60, 144, 1000] {
            let mut clock = Clock::default();
            let frames = (0..=10 * fps).map(|frame| Duration::from_secs(1) * frame / fps);
            let ticks: u32 = frames.map(|now| clock.advance(now)).sum();
            let error = f64::from(ticks) + clock.fraction - 600.0;
            assert!(error.abs() < 1e-3, "{ticks} ticks at {fps} frames a second");
        }
    }

    #[test]
    fn a_stall_is_cut_short_and_a_pause_is_not_counted() {
        let mut clock = Clock::default();
        clock.advance(Duration::ZERO);
        assert_eq!(clock.advance(Duration::from_secs(60)), 30);
        clock.stop();
        assert_eq!(clock.advance(Duration::from_secs(120)), 0);
    }
}
