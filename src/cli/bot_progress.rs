//! How far the bot has got with one row of its table, on standard error.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use cub3d_game::{minutes_and_seconds, ticks_in};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::console;

/// The time between progress lines when there is no terminal to redraw a bar on.
const LINE_PERIOD: Duration = Duration::from_secs(3);

pub(super) struct BotProgress {
    bar: ProgressBar,
    name: String,
    /// The seconds that have been played, and when the last line was written.
    played: Mutex<(u32, Instant)>,
}

impl BotProgress {
    pub fn new(name: String, attempts: u64) -> Self {
        let style = ProgressStyle::with_template("{msg} {wide_bar}").expect("a sound template");
        let bar = ProgressBar::new(attempts).with_style(style);
        Self {
            bar: bar.with_finish(ProgressFinish::AndClear),
            name,
            played: Mutex::new((0, Instant::now())),
        }
    }

    pub fn add_attempt(&self) {
        self.bar.inc(1);
    }

    /// Counts a second of play. One attempt at a large map may take minutes, so the time played is
    /// shown too.
    pub fn add_second(&self) {
        let mut played = self.played.lock().unwrap_or_else(PoisonError::into_inner);
        let (seconds, last_line) = &mut *played;
        *seconds += 1;
        let line = format!(
            "{}: {} of {} attempts done, {} played",
            self.name,
            self.bar.position(),
            self.bar.length().unwrap_or(0),
            minutes_and_seconds(ticks_in(*seconds)),
        );
        if !self.bar.is_hidden() {
            self.bar.set_message(line);
        } else if last_line.elapsed() >= LINE_PERIOD {
            *last_line = Instant::now();
            console::note(line);
        }
    }
}
