//! Starting a program so that all of it can be ended, at any moment.

#[cfg(target_os = "linux")]
mod strays;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::collections::BTreeMap;
use std::io;
use std::process::{Child, ChildStderr, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

#[cfg(unix)]
use self::unix as system;
#[cfg(windows)]
use self::windows as system;

const POLL_INTERVAL: Duration = Duration::from_millis(5);

/// By their ids. It is locked while one is started or ended, so none is ever missed.
static RUNNING: Mutex<BTreeMap<u32, Child>> = Mutex::new(BTreeMap::new());

fn running() -> MutexGuard<'static, BTreeMap<u32, Child>> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// How a run was over.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    StillRunning,
    Exited(i32),
    /// With the name of the signal, or on Windows of the exception.
    Crashed(String),
}

/// A program and its children, which are killed when this is dropped.
pub(super) struct ProcessGroup {
    id: u32,
}

impl ProcessGroup {
    /// Its standard input is empty, so it waits for none.
    pub fn start(mut command: Command) -> io::Result<(Self, ChildStdout, ChildStderr)> {
        command.stdin(Stdio::null());
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        system::isolate(&mut command);
        #[cfg(target_os = "linux")]
        strays::adopt();

        let mut running = running();
        let mut child = command.spawn()?;
        let stdout = child.stdout.take().expect("it is piped");
        let stderr = child.stderr.take().expect("it is piped");
        let id = child.id();
        running.insert(id, child);
        Ok((Self { id }, stdout, stderr))
    }

    pub fn wait(&self, patience: Duration) -> io::Result<Ending> {
        let deadline = Instant::now() + patience;
        loop {
            let is_late = Instant::now() >= deadline;
            match self.status()? {
                Some(status) => return Ok(system::ending(status)),
                None if is_late => return Ok(Ending::StillRunning),
                None => thread::sleep(POLL_INTERVAL),
            }
        }
    }

    fn status(&self) -> io::Result<Option<ExitStatus>> {
        running()
            .get_mut(&self.id)
            .map_or(Ok(None), Child::try_wait)
    }

    /// A program may ignore this.
    pub fn ask_to_end(&self) {
        system::ask_to_end(self.id);
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        if let Some(child) = running().get_mut(&self.id) {
            system::kill(child);
        }
        // On a busy machine dying takes a while, and the others need the lock meanwhile.
        while let Ok(None) = self.status() {
            thread::sleep(POLL_INTERVAL);
        }
        running().remove(&self.id);
    }
}

/// Kills whatever has left its group. Call it once no group is running.
pub(super) fn kill_strays() {
    #[cfg(target_os = "linux")]
    strays::kill_all();
}

/// For a program that is about to end: kills every process, and lets no other start.
pub(super) fn abandon_all() {
    let mut running = running();
    for child in running.values_mut() {
        system::kill(child);
    }
    for child in running.values_mut() {
        _ = child.wait();
    }
    kill_strays();
    // Whoever watches a group now waits for ever, and does not take our kill for a crash.
    std::mem::forget(running);
}
