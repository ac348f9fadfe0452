//! Starting a program so that it and all its children can be killed at any moment.

mod clock;
#[cfg(target_os = "linux")]
mod orphans;
#[cfg(unix)]
mod unix;
mod usage;
#[cfg(windows)]
mod windows;

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

pub(super) use self::clock::{ProcessClock, ProcessInstant};
pub(super) use self::system::tie_to_parent;
#[cfg(unix)]
use self::unix as system;
#[cfg(windows)]
use self::windows as system;

pub(super) const POLL_INTERVAL: Duration = Duration::from_millis(5);

/// The running programs, by process id. Locked while one is started or killed, so that none is
/// missed.
static RUNNING: Mutex<BTreeMap<u32, Child>> = Mutex::new(BTreeMap::new());

fn running() -> MutexGuard<'static, BTreeMap<u32, Child>> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// How a run ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    StillRunning,
    Exited(i32),
    /// Holds the name of the signal, or on Windows of the exception.
    Crashed(String),
}

/// The read end of a program's output.
pub(super) type OutputStream = Box<dyn Read + Send>;

/// What a program's standard output is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum OutputKind {
    Pipe,
    /// A pseudo-terminal, so that `printf` flushes each line.
    Terminal,
}

/// A program and its children, which are killed when this is dropped.
pub(super) struct ProcessGroup {
    id: u32,
}

impl ProcessGroup {
    /// Starts the program with empty standard input, so that it waits for none. Also returns its
    /// standard output and error.
    pub fn start(
        mut command: Command,
        output: OutputKind,
    ) -> io::Result<(Self, [OutputStream; 2])> {
        let (stdout, writer) = match output {
            OutputKind::Pipe => pipe()?,
            OutputKind::Terminal => system::terminal()?,
        };
        command.stdin(Stdio::null());
        command.stdout(writer).stderr(Stdio::piped());
        system::isolate(&mut command);
        #[cfg(target_os = "linux")]
        orphans::adopt();

        let mut running = running();
        let mut child = command.spawn()?;
        let stderr = child.stderr.take().expect("it is piped");
        let id = child.id();
        running.insert(id, child);
        Ok((Self { id }, [stdout, Box::new(stderr)]))
    }

    pub fn id(&self) -> u32 {
        self.id
    }

    pub fn has_member(&self, process: u32) -> bool {
        usage::process_tree(self.id).contains(&process)
    }

    pub fn ending(&self) -> Ending {
        self.status().map_or(Ending::StillRunning, system::ending)
    }

    fn status(&self) -> Option<ExitStatus> {
        running().get_mut(&self.id)?.try_wait().ok().flatten()
    }

    /// Sends SIGTERM, which a program may ignore.
    pub fn ask_to_end(&self) {
        system::ask_to_end(self.id);
    }

    /// Kills the group, and returns its state before the kill. A program that is still dumping core
    /// seems to be running, and only its status after the kill shows the crash.
    pub fn kill(&self) -> Ending {
        let before = self.ending();
        if let Some(child) = running().get_mut(&self.id) {
            system::kill(child);
        }
        // On a busy machine dying takes a while, so poll: other threads need the lock meanwhile.
        let is_alive = |child: &mut Child| matches!(child.try_wait(), Ok(None));
        while running().get_mut(&self.id).is_some_and(is_alive) {
            thread::sleep(POLL_INTERVAL);
        }
        match self.status() {
            Some(status) if !system::is_by_our_signal(status) => system::ending(status),
            _ => before,
        }
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        self.kill();
        running().remove(&self.id);
    }
}

pub(super) fn pipe() -> io::Result<(OutputStream, Stdio)> {
    let (reader, writer) = io::pipe()?;
    Ok((Box::new(reader), writer.into()))
}

/// Kills the processes that have left their group. Call it once no group is running.
pub(super) fn kill_orphans() {
    #[cfg(target_os = "linux")]
    orphans::kill_all();
}

/// Kills every process, and lets no other start. For when we are about to exit.
pub(super) fn abandon_all() {
    let mut running = running();
    for child in running.values_mut() {
        system::kill(child);
    }
    for child in running.values_mut() {
        _ = child.wait();
    }
    kill_orphans();
    // Keep the lock, so that threads that watch a group block instead of reporting our kill as a
    // crash.
    std::mem::forget(running);
}

/// Ends a helper that was started with [`tie_to_parent`], and gives it a moment to clean up.
pub(super) fn terminate_gracefully(helper: &mut Child) {
    const POLLS: u32 = 400;
    system::ask_to_end(helper.id());
    for _ in 0..POLLS {
        if !matches!(helper.try_wait(), Ok(None)) {
            return;
        }
        thread::sleep(POLL_INTERVAL);
    }
    system::kill(helper);
    _ = helper.wait();
}
