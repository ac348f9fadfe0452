//! The frame statistics that F3 shows, averaged so that they can be read.

use std::time::Duration;

use cub3d_render::{PASSES, PassTimes};
use cub3d_shell::WindowSize;
use web_time::Instant;

const PERIOD: Duration = Duration::from_millis(500);

pub(super) struct Readout {
    since: Instant,
    frames: u32,
    passes: Option<PassTimes>,
    pub lines: Vec<String>,
}

impl Readout {
    pub fn new(now: Instant) -> Self {
        Self {
            since: now,
            frames: 0,
            passes: None,
            lines: vec!["measuring...".into()],
        }
    }

    /// Forgets the time since the last frame, which was spent idle.
    pub fn restart(&mut self, now: Instant) {
        self.since = now;
        self.frames = 0;
        self.passes = None;
    }

    pub fn count_frame(
        &mut self,
        now: Instant,
        passes: Option<PassTimes>,
        window_size: WindowSize,
        renderer: String,
    ) {
        self.frames += 1;
        if let Some(times) = passes {
            for (sum, time) in self.passes.get_or_insert_default().iter_mut().zip(times) {
                *sum += time;
            }
        }
        if now - self.since < PERIOD {
            return;
        }
        let frames = f64::from(self.frames);
        let frame = (now - self.since).as_secs_f64() * 1000.0 / frames;
        self.lines = vec![format!(
            "{frame:.1} ms a frame, {:.0} a second",
            1000.0 / frame
        )];
        match self.passes {
            Some(sums) => {
                for (pass, sum) in PASSES.iter().zip(sums) {
                    self.lines.push(format!("{:.2} ms {pass}", sum / frames));
                }
            }
            None => self.lines.push("pass times unavailable".into()),
        }
        let WindowSize {
            size, render_scale, ..
        } = window_size;
        let picture = format!("{}x{} at {:.0}%", size.x, size.y, 100.0 * render_scale);
        self.lines.extend([picture, renderer]);
        self.restart(now);
    }
}
