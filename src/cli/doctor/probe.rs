//! Running a check in a child process, which answers with one line of JSON.

use std::io::{self, BufRead, BufReader};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{env, thread};

use cub3d_format::Error;
use serde::{Deserialize, Serialize};

use super::diagnosis::{Diagnosis, Status};
use super::{pictures, system};
use crate::console;

/// Long enough for a slow shader compiler.
const DRAWING_TIME: Duration = Duration::from_secs(90);
const OTHER_TIME: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) enum Probe {
    Cpu,
    /// Only lists them.
    Adapters,
    /// By its place in that list.
    Adapter(usize),
    Display,
    Sound,
    Gamepads,
    Folders,
    Tester,
}

impl Probe {
    pub const OF_SYSTEM: [Self; 5] = [
        Self::Display,
        Self::Sound,
        Self::Gamepads,
        Self::Folders,
        Self::Tester,
    ];

    pub fn parse(text: &str) -> serde_json::Result<Self> {
        serde_json::from_str(text)
    }

    /// What the probe looks at, with nothing found yet.
    pub fn subject(self) -> Diagnosis {
        match self {
            Self::Cpu => Diagnosis::new("cpu", "the CPU renderer"),
            Self::Adapters | Self::Adapter(_) => Diagnosis::new("adapter", "graphics drivers"),
            Self::Display => Diagnosis::new("display", "display"),
            Self::Sound => Diagnosis::new("sound", "sound"),
            Self::Gamepads => Diagnosis::new("gamepads", "gamepads"),
            Self::Folders => Diagnosis::new("folder", "folders"),
            Self::Tester => Diagnosis::new("test", "`cub3d test`"),
        }
    }

    /// The child's side.
    pub fn answer(self) -> Result<(), Error> {
        let subject = self.subject();
        console::json(&match self {
            Self::Cpu => vec![pictures::of_cpu(subject)],
            Self::Adapters => pictures::adapters(subject),
            Self::Adapter(index) => vec![pictures::of_adapter(subject, index)],
            Self::Display => vec![system::display(subject)],
            Self::Sound => vec![system::sound(subject)],
            Self::Gamepads => vec![system::gamepads(subject)],
            Self::Folders => system::folders(),
            Self::Tester => system::tester(subject),
        })
    }

    /// The parent's side. If the child gives no answer, `subject` is broken.
    pub fn ask_or(self, subject: Diagnosis) -> Vec<Diagnosis> {
        self.ask().unwrap_or_else(|cause| {
            let broken = subject.is(Status::Broken, cause);
            vec![match self {
                Self::Adapters | Self::Adapter(_) => broken.help(pictures::AVOID_DRIVER),
                Self::Display => broken.help("if a driver is to blame, play with `--renderer cpu`"),
                Self::Sound => broken.help("restart the sound server, or log out and in again"),
                _ => broken,
            }]
        })
    }

    fn ask(self) -> io::Result<Vec<Diagnosis>> {
        let time = match self {
            Self::Cpu | Self::Adapter(_) | Self::Display => DRAWING_TIME,
            _ => OTHER_TIME,
        };
        let mut command = Command::new(env::current_exe()?);
        command.args(["doctor", "--probe", &serde_json::to_string(&self)?]);
        // What drivers print would come before `Error`, so it is shown only with the log.
        if env::var_os("RUST_LOG").is_none() {
            command.stderr(Stdio::null());
        }
        let mut child = command
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .spawn()?;
        let output = BufReader::new(child.stdout.take().expect("it is piped"));
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || {
            // A driver or a validation layer may print lines of its own.
            let mut lines = output.split(b'\n').map_while(Result::ok);
            let answer = lines.find_map(|line| serde_json::from_slice(&line).ok());
            answer.map(|answer| sender.send(answer))
        });
        let answer = receiver.recv_timeout(time);
        if !matches!(answer, Err(RecvTimeoutError::Disconnected)) {
            _ = child.kill();
        }
        let status = child.wait()?;
        answer.map_err(|error| {
            io::Error::other(match error {
                RecvTimeoutError::Timeout => format!("no answer in {} s", time.as_secs()),
                RecvTimeoutError::Disconnected => format!("the check crashed ({status})"),
            })
        })
    }
}
