//! The toast: a message that shows for a few seconds.

use std::time::Duration;

const MIN_TIME: Duration = Duration::from_millis(1500);
const TIME_PER_CHARACTER: Duration = Duration::from_millis(60);
const MAX_TIME: Duration = Duration::from_secs(9);

#[derive(Default)]
pub(super) struct Toast {
    text: Option<String>,
    /// When the toast expires. `None` until its first frame.
    until: Option<Duration>,
    hints_given: Vec<String>,
}

impl Toast {
    /// Only the text's first line is shown.
    pub fn say(&mut self, text: &str) {
        self.text = text.lines().next().map(String::from);
        self.until = None;
    }

    pub fn say_once(&mut self, hint: String) {
        if !self.hints_given.contains(&hint) {
            self.say(&hint);
            self.hints_given.push(hint);
        }
    }

    pub fn advance(&mut self, now: Duration) {
        let Some(text) = &self.text else { return };
        let time_to_read = MIN_TIME + TIME_PER_CHARACTER * text.len() as u32;
        let until = *self.until.get_or_insert(now + time_to_read.min(MAX_TIME));
        if now >= until {
            self.text = None;
            self.until = None;
        }
    }

    pub fn text(&self) -> Option<&str> {
        self.text.as_deref()
    }

    pub fn until(&self) -> Option<Duration> {
        self.until
    }
}
