//! What must be put right if a signal ends the program in the middle of a test.

use std::sync::{Mutex, PoisonError};

static TASKS: Mutex<Vec<Box<dyn FnOnce() + Send>>> = Mutex::new(Vec::new());

pub(crate) fn register(task: impl FnOnce() + Send + 'static) {
    let mut tasks = TASKS.lock().unwrap_or_else(PoisonError::into_inner);
    tasks.push(Box::new(task));
}

/// Runs the tasks in the order of their registration. The program calls it on a signal.
pub fn run() {
    let tasks = std::mem::take(&mut *TASKS.lock().unwrap_or_else(PoisonError::into_inner));
    for task in tasks {
        task();
    }
}
