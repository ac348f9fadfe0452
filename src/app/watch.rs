//! Noticing that a map or one of its images has been saved.
//!
//! A map has few files, so they are simply polled. That also works where notifications do not: for editors that save
//! by renaming, and in network, WSL and virtual machines' shared folders.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::{Duration, SystemTime};
use std::{fs, thread};

const PERIOD: Duration = Duration::from_millis(25);

type Stamp = Option<(SystemTime, u64)>;

/// Stops when it is dropped.
pub(super) struct Watcher(Sender<Vec<(PathBuf, Stamp)>>);

fn stamp(path: &Path) -> Stamp {
    fs::metadata(path)
        .and_then(|metadata| Ok((metadata.modified()?, metadata.len())))
        .ok()
}

impl Watcher {
    /// `on_change` is called once files have changed and then stayed the same for a moment.
    pub fn start(on_change: impl Fn() + Send + 'static) -> Self {
        let (sender, lists) = mpsc::channel::<Vec<(PathBuf, Stamp)>>();
        thread::spawn(move || {
            let (mut files, mut is_unreported) = (Vec::new(), false);
            loop {
                match lists.recv_timeout(PERIOD) {
                    // A file that was watched before keeps its stamp, so a save in between is not missed.
                    Ok(list) => {
                        files = list
                            .into_iter()
                            .map(|new| {
                                files
                                    .iter()
                                    .find(|(path, _)| *path == new.0)
                                    .cloned()
                                    .unwrap_or(new)
                            })
                            .collect()
                    }
                    Err(RecvTimeoutError::Disconnected) => return,
                    Err(RecvTimeoutError::Timeout) => {
                        let changed = files
                            .iter_mut()
                            .map(|(path, known)| std::mem::replace(known, stamp(path)) != *known)
                            .filter(|&changed| changed)
                            .count()
                            > 0;
                        if std::mem::replace(&mut is_unreported, changed) && !changed {
                            on_change();
                        }
                    }
                }
            }
        });
        Self(sender)
    }

    pub fn watch(&self, paths: impl IntoIterator<Item = PathBuf>) {
        // The thread ends only once the sender is gone.
        _ = self.0.send(
            paths
                .into_iter()
                .map(|path| (stamp(&path), path))
                .map(|(stamp, path)| (path, stamp))
                .collect(),
        );
    }
}
