//! Working without the interpreter's lock, in a way that survives a fork and Ctrl+C.
//!
//! A forked process has only the thread that forked. So nothing here uses rayon's global pool, and
//! whatever owns threads is made again in the child.

use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc;
use std::time::{Duration, Instant};
use std::{mem, process};

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use rayon::ThreadPoolBuilder;

/// How often long work looks for Ctrl+C.
const SIGNAL_PERIOD: Duration = Duration::from_millis(50);

/// Runs `work` on this thread, with the lock released.
pub fn detached<T: Send>(py: Python<'_>, work: impl FnOnce() -> T + Send) -> T {
    py.detach(|| {
        if rayon::current_thread_index().is_none() {
            // From now on this thread is a pool of its own, and does its parallel calls itself.
            let alone = ThreadPoolBuilder::new().num_threads(1).use_current_thread();
            mem::forget(alone.build());
        }
        work()
    })
}

/// Runs work that cannot stop half way on another thread. Ctrl+C leaves it to finish unheeded.
pub fn abandonable<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce() -> T + Send + 'static,
) -> PyResult<T> {
    let pool = ThreadPoolBuilder::new().num_threads(1).build();
    let pool =
        pool.map_err(|error| PyOSError::new_err(format!("cannot start a thread: {error}")))?;
    let (sender, receiver) = mpsc::channel();
    pool.spawn(move || _ = sender.send(panic::catch_unwind(AssertUnwindSafe(work))));
    py.detach(move || {
        let mut signals = Signals::default();
        loop {
            match receiver.recv_timeout(SIGNAL_PERIOD) {
                Ok(result) => return Ok(result.unwrap_or_else(|cause| panic::resume_unwind(cause))),
                Err(_) => signals.check()?,
            }
        }
    })
}

/// Lets a loop without the lock be stopped by Ctrl+C.
pub struct Signals {
    last_check: Instant,
}

impl Default for Signals {
    fn default() -> Self {
        Self {
            last_check: Instant::now(),
        }
    }
}

impl Signals {
    pub fn check(&mut self) -> PyResult<()> {
        if self.last_check.elapsed() < SIGNAL_PERIOD {
            return Ok(());
        }
        self.last_check = Instant::now();
        Python::attach(|py| py.check_signals())
    }
}

/// A value that owns threads. In a forked child it is gone: dropping it there could wait for ever.
pub struct PerProcess<T> {
    value: Option<T>,
    process: u32,
}

impl<T> PerProcess<T> {
    pub fn empty() -> Self {
        Self {
            value: None,
            process: process::id(),
        }
    }

    fn forget_if_forked(&mut self) {
        let process = process::id();
        if self.process != process {
            self.process = process;
            mem::forget(self.value.take());
        }
    }

    pub fn get_or_make<E>(&mut self, make: impl FnOnce() -> Result<T, E>) -> Result<&mut T, E> {
        self.forget_if_forked();
        match &mut self.value {
            Some(value) => Ok(value),
            empty => Ok(empty.insert(make()?)),
        }
    }
}

impl<T> Drop for PerProcess<T> {
    fn drop(&mut self) {
        self.forget_if_forked();
    }
}
