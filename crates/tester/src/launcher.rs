//! Starting the program, and watching one run of it.

use std::path::PathBuf;
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};
use std::{io, thread};

use cub3d_format::{Error, printable_path};

use super::display::Display;
use super::observation::Observation;
use super::process::{
    Ending, OutputKind, OutputStream, POLL_INTERVAL, ProcessClock, ProcessGroup, ProcessInstant,
};
use super::program::Program;
use super::scratch_folder::ScratchFolder;
use super::transcript::Transcriber;
use super::valgrind::ValgrindLog;

/// How long to wait for the remaining output once the program has exited.
const DRAIN_TIME: Duration = Duration::from_secs(1);

/// Gives each valgrind log a unique number.
static LOG_NUMBER: AtomicUsize = AtomicUsize::new(0);

#[derive(Clone, Copy)]
pub struct Launcher<'a> {
    pub program: &'a Program,
    pub display: &'a Display,
    pub scratch: &'a ScratchFolder,
    pub uses_valgrind: bool,
}

impl Launcher<'_> {
    /// Starts the program. Its standard output and error pass through `tap` on their way to the
    /// transcripts.
    pub(super) fn start(
        self,
        arguments: &[PathBuf],
        output: OutputKind,
        tap: impl Fn(OutputStream) -> OutputStream,
    ) -> Result<Run, Error> {
        let start = || -> io::Result<Run> {
            let mut command = Command::new(&self.program.path);
            let mut log = None;
            if self.uses_valgrind {
                let number = LOG_NUMBER.fetch_add(1, Ordering::Relaxed);
                command = log
                    .insert(ValgrindLog::create(self.scratch.path(), number)?)
                    .command();
                command.arg(&self.program.path);
            }
            command.args(arguments);
            let server = self.display.attach(&mut command);
            let (group, [stdout, stderr]) = ProcessGroup::start(command, output)?;
            Ok(Run {
                clock: ProcessClock::start(group.id(), server),
                group,
                command: self.program.command_line(arguments, self.uses_valgrind),
                stdout: Transcriber::start(tap(stdout))?,
                stderr: Transcriber::start(tap(stderr))?,
                log,
            })
        };
        start().map_err(|error| {
            let program = printable_path(&self.program.path);
            Error::System(format!("cannot run {program}: {error}"))
        })
    }
}

/// The program is killed when this is dropped.
pub(super) struct Run {
    pub group: ProcessGroup,
    pub clock: ProcessClock,
    command: String,
    stdout: Transcriber,
    stderr: Transcriber,
    log: Option<ValgrindLog>,
}

impl Run {
    /// Waits until the program has ended, or `is_over` returns true.
    pub fn wait(
        &mut self,
        mut is_over: impl FnMut(&mut ProcessClock, ProcessInstant) -> bool,
    ) -> Ending {
        let start = self.clock.now();
        loop {
            let is_late = is_over(&mut self.clock, start);
            match self.group.ending() {
                Ending::StillRunning if !is_late => thread::sleep(POLL_INTERVAL),
                ending => return ending,
            }
        }
    }

    /// Kills the program if it still runs, and returns what was observed.
    pub fn finish(&self) -> Observation {
        let ending = self.group.kill();
        let deadline = Instant::now() + DRAIN_TIME;
        Observation {
            command: self.command.clone(),
            ending,
            wait: None,
            was_asleep: false,
            stdout: self.stdout.transcript(deadline),
            stderr: self.stderr.transcript(deadline),
            memory_errors: self.log.iter().flat_map(ValgrindLog::errors).collect(),
        }
    }
}
