//! Frame pacing and the automatic render scale.

use std::time::Duration;

use web_time::Instant;

const GOAL: Duration = Duration::from_nanos(1_000_000_000 / 60);
/// How long frames are watched before the scale changes.
const PERIOD: Duration = Duration::from_millis(300);
/// The fewest frames in a period, so that one hitch is not taken for a slow adapter.
const MIN_FRAMES: u32 = 3;
const TOLERATED_SLOWNESS: f32 = 1.08;
/// The render scale goes in steps of 1/20, and never below half.
const MAX_STEPS: u32 = 20;
const MIN_STEPS: u32 = MAX_STEPS / 2;
/// How many periods without slow frames pass before a larger scale is tried.
const MIN_PATIENCE: u32 = 4;
const MAX_PATIENCE: u32 = 64;

/// When to draw next, to match the refresh rate with a renderer that does not block on vsync.
#[cfg(not(target_family = "wasm"))]
pub(super) fn next_frame(due: Option<Instant>, now: Instant, refresh: Duration) -> Instant {
    // Counted from when the frame was due, so that waking late does not add up.
    due.filter(|&due| due <= now && now - due < refresh)
        .unwrap_or(now)
        + refresh
}

/// Lowers the render scale while frames are slow.
///
/// Under vsync a fast frame looks like one that only just made it, so the scale can only be raised
/// by trial. Each failed trial doubles the wait for the next, which keeps the scale from
/// oscillating.
pub(super) struct AutoScale {
    steps: u32,
    period: Option<(Instant, u32)>,
    calm_periods: u32,
    patience: u32,
    trying: bool,
}

impl AutoScale {
    pub fn new() -> Self {
        Self {
            steps: MAX_STEPS,
            period: None,
            calm_periods: 0,
            patience: MIN_PATIENCE,
            trying: false,
        }
    }

    pub fn scale(&self) -> f32 {
        self.steps as f32 / MAX_STEPS as f32
    }

    /// Forgets the time since the last frame, which was spent idle.
    pub fn pause(&mut self) {
        self.period = None;
    }

    /// `refresh` is the display's period: no scale makes frames come faster than that.
    pub fn count_frame(&mut self, now: Instant, refresh: Duration) {
        let (since, frames) = self
            .period
            .map_or((now, 0), |(since, frames)| (since, frames + 1));
        if now - since < PERIOD || frames < MIN_FRAMES {
            self.period = Some((since, frames));
            return;
        }
        self.period = Some((now, 0));
        let frame_time = (now - since) / frames;
        self.judge_period(frame_time.div_duration_f32(GOAL.max(refresh)));
    }

    /// `slowness` is the time that a frame took, as a multiple of the goal.
    fn judge_period(&mut self, slowness: f32) {
        let was_trying = self.trying;
        self.trying = false;
        self.calm_periods += 1;
        if slowness > TOLERATED_SLOWNESS {
            self.calm_periods = 0;
            if was_trying {
                self.steps -= 1;
                self.patience = (2 * self.patience).min(MAX_PATIENCE);
            } else {
                // A frame's cost is proportional to its area.
                self.steps = ((self.steps as f32 / slowness.sqrt()) as u32).max(MIN_STEPS);
            }
        } else if self.calm_periods >= self.patience && self.steps < MAX_STEPS {
            self.steps += 1;
            self.calm_periods = 0;
            self.trying = true;
        } else if was_trying {
            self.patience = MIN_PATIENCE;
        }
    }
}

/// Measures the refresh period from idle refreshes, where the platform does not report it. A phone
/// in power-saving mode refreshes at 30 Hz, however cheap a frame is.
#[cfg(any(test, target_family = "wasm"))]
#[derive(Default)]
pub(super) struct RefreshMeter {
    last: Option<Instant>,
    gaps: Vec<Duration>,
    period: Option<Duration>,
}

#[cfg(any(test, target_family = "wasm"))]
impl RefreshMeter {
    pub fn period(&self) -> Duration {
        self.period.unwrap_or(GOAL)
    }

    /// A frame has been drawn, so the next gap says nothing of the display.
    pub fn pause(&mut self) {
        self.last = None;
    }

    pub fn count_idle_frame(&mut self, now: Instant) {
        /// The period is the median of this many gaps, so a single hitch does not affect it.
        const GAPS: usize = 9;
        /// A longer gap means that the tab is in the background.
        const LONGEST: Duration = Duration::from_millis(50);
        let gap = self.last.replace(now).map(|last| now - last);
        self.gaps.extend(gap.filter(|&gap| gap <= LONGEST));
        if self.gaps.len() == GAPS {
            self.gaps.sort();
            self.period = Some(self.gaps[GAPS / 2]);
            self.gaps.clear();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Plays a minute on an adapter whose full frame takes `cost` ms, and returns the scale at each
    /// frame.
    fn simulate(auto: &mut AutoScale, cost: f32, refresh: Duration) -> Vec<f32> {
        let (start, mut time, mut scales) = (Instant::now(), Duration::ZERO, Vec::new());
        auto.pause();
        while time < Duration::from_secs(60) {
            auto.count_frame(start + time, refresh);
            time += Duration::from_secs_f32(cost * auto.scale().powi(2) / 1000.0).max(refresh);
            scales.push(auto.scale());
        }
        scales
    }

    #[test]
    fn the_scale_settles_at_60_frames_a_second_and_comes_back_when_it_can() {
        let mut auto = AutoScale::new();
        let scales = simulate(&mut auto, 34.0, GOAL);
        assert!(scales.len() > 3500 && scales.iter().filter(|&&scale| scale == 0.7).count() > 3200);
        assert_eq!(simulate(&mut auto, 5.0, GOAL).last(), Some(&1.0));
    }

    #[test]
    fn the_scale_stops_at_half_and_a_slow_display_does_not_lower_it() {
        assert_eq!(
            simulate(&mut AutoScale::new(), 500.0, GOAL)
                .into_iter()
                .reduce(f32::min),
            Some(0.5)
        );
        assert!(
            simulate(&mut AutoScale::new(), 5.0, 2 * GOAL)
                .iter()
                .all(|&scale| scale == 1.0)
        );
    }

    #[test]
    fn idle_refreshes_tell_the_displays_period_and_drawn_frames_do_not() {
        let mut meter = RefreshMeter::default();
        let start = Instant::now();
        for frame in 0..20 {
            meter.count_idle_frame(start + 2 * GOAL * frame);
        }
        assert_eq!(meter.period(), 2 * GOAL);
        for frame in 20..40 {
            meter.pause();
            meter.count_idle_frame(start + Duration::from_millis(45) * frame);
        }
        assert_eq!(meter.period(), 2 * GOAL);
    }

    #[test]
    fn waking_late_does_not_slow_the_pace_and_a_stall_is_not_made_up() {
        let due = Instant::now();
        assert_eq!(next_frame(Some(due), due + GOAL / 4, GOAL), due + GOAL);
        assert_eq!(next_frame(Some(due), due + 5 * GOAL, GOAL), due + 6 * GOAL);
    }
}
