//! What one check found.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

/// How this program's messages set their advice apart from their cause.
const HELP: &str = "\n help: ";

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Status {
    Ok,
    /// It is not there, and the program does without.
    Missing,
    /// It is there, but fails, crashes or does not answer.
    Broken,
    /// It draws a wrong picture.
    Wrong,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Diagnosis {
    /// The kind of thing, for scripts.
    pub check: String,
    pub name: String,
    pub status: Status,
    pub message: String,
    pub help: Vec<String>,
    #[serde(flatten)]
    pub drawing: Option<Drawing>,
}

/// What a renderer made of the known frames.
#[derive(Serialize, Deserialize)]
pub(super) struct Drawing {
    pub frames: Vec<Frame>,
    pub median_ms: f64,
    /// Why `--renderer auto` would not use it.
    pub passed_over: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Frame {
    pub name: String,
    pub is_right: bool,
    pub wrong_share: f32,
}

impl Diagnosis {
    pub fn new(check: &str, name: impl Display) -> Self {
        Self {
            check: check.into(),
            name: name.to_string(),
            status: Status::Ok,
            message: String::new(),
            help: Vec::new(),
            drawing: None,
        }
    }

    /// `message` may end in lines of help, as an error does.
    pub fn is(mut self, status: Status, message: impl Display) -> Self {
        let message = message.to_string();
        let mut parts = message.split(HELP).map(String::from);
        self.status = status;
        self.message = parts.next().unwrap_or_default();
        self.help.extend(parts);
        self
    }

    pub fn help(mut self, help: impl Display) -> Self {
        self.help.push(help.to_string());
        self
    }
}

impl Display for Diagnosis {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let status = match self.status {
            Status::Ok => "ok",
            Status::Missing => "missing",
            Status::Broken => "BROKEN",
            Status::Wrong => "WRONG",
        };
        let mut lines = self.message.lines();
        let first = lines.next().unwrap_or_default();
        write!(out, "{status:8} {}: {first}", self.name)?;
        lines.try_for_each(|line| write!(out, "\n{:8} {line}", ""))?;
        (self.help.iter()).try_for_each(|help| write!(out, "\n{:8} help: {help}", ""))
    }
}
