//! Noticing that a map or one of its images has been saved.
//!
//! A map has few files, so they are simply polled. That also works where notifications do not: for
//! editors that save by renaming, and in network, WSL and virtual machines' shared folders.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, SystemTime};
use std::{fs, thread};

const PERIOD: Duration = Duration::from_millis(25);

/// A file, with its modification time and length at the last poll.
#[derive(Clone)]
struct Watched {
    path: PathBuf,
    stamp: Option<(SystemTime, u64)>,
}

impl Watched {
    fn new(path: PathBuf) -> Self {
        let stamp = fs::metadata(&path)
            .ok()
            .and_then(|file| Some((file.modified().ok()?, file.len())));
        Self { path, stamp }
    }

    /// Returns whether the file has changed.
    fn look_again(&mut self) -> bool {
        let before = self.stamp;
        *self = Self::new(self.path.clone());
        self.stamp != before
    }
}

/// Polls files on a thread, which stops when this is dropped.
pub(super) struct Watcher(Sender<Vec<Watched>>);

impl Watcher {
    /// `on_change` is called once files have changed and then stayed the same for a moment.
    pub fn start(on_change: impl Fn() + Send + 'static) -> Self {
        let (sender, lists) = mpsc::channel();
        thread::spawn(move || poll(&lists, on_change));
        Self(sender)
    }

    pub fn watch(&self, paths: impl IntoIterator<Item = PathBuf>) {
        // A thousand zones may all name one image.
        let paths = BTreeSet::from_iter(paths);
        // The thread ends only once the sender is gone.
        _ = self.0.send(paths.into_iter().map(Watched::new).collect());
    }
}

/// Each list is sorted by path.
fn poll(lists: &Receiver<Vec<Watched>>, on_change: impl Fn()) {
    let mut files: Vec<Watched> = Vec::new();
    let mut was_changing = false;
    loop {
        match lists.recv_timeout(PERIOD) {
            Ok(list) => {
                // A file that was watched before keeps its stamp, so no save in between is missed.
                let known = |new: Watched| {
                    let found = files.binary_search_by(|old| old.path.cmp(&new.path));
                    found.map_or(new, |index| files[index].clone())
                };
                files = list.into_iter().map(known).collect();
            }
            Err(RecvTimeoutError::Disconnected) => return,
            Err(RecvTimeoutError::Timeout) => {
                let mut is_changing = false;
                for file in &mut files {
                    is_changing |= file.look_again();
                }
                if was_changing && !is_changing {
                    on_change();
                }
                was_changing = is_changing;
            }
        }
    }
}
