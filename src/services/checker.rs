//! Checking the edited map, preparing its view and keeping its draft, on another thread so that
//! drawing stays smooth.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

use super::Waker;
use crate::edit::{Brush, brushes, images_beside};
use crate::format::{LoadOptions, Loader};
use crate::shell::protocol::{CheckJob, Checked, Reply};
use crate::store::Drafts;
use crate::view::View;
use crate::{Level, Rules};

pub(super) struct Checker {
    path: PathBuf,
    load_options: LoadOptions,
    /// By the user's rules, for the findings.
    judging: Loader,
    /// For the view.
    lenient: Loader,
    level: Level,
    palette: Vec<Brush>,
    /// What the palette was made for.
    header: Option<String>,
}

pub(super) fn lenient(load_options: LoadOptions) -> Loader {
    LoadOptions {
        rules: Rules::Lenient,
        ..load_options
    }
    .loader()
}

impl Checker {
    pub fn new(path: &Path, load_options: LoadOptions) -> Self {
        Self {
            path: path.to_owned(),
            load_options,
            judging: load_options.loader(),
            lenient: lenient(load_options),
            level: Level::bare_cell(),
            palette: Vec::new(),
            header: None,
        }
    }

    pub fn check(&mut self, job: &CheckJob) -> Checked {
        let judged = self.judging.parse(&job.work.map, &self.path);
        let report = match &judged {
            Ok(level) => level.warnings().clone(),
            Err(report) => report.clone(),
        };
        let shown = match (&job.shown, judged) {
            (None, Ok(level)) => Ok(level),
            (shown, _) => self
                .lenient
                .parse(shown.as_ref().unwrap_or(&job.work.map), &self.path),
        };
        if let Ok(level) = shown {
            self.level = level;
        }
        if self.header.as_ref() != Some(&job.header) {
            self.palette = brushes(job.dialect, &job.header, &self.path, self.load_options);
            self.header = Some(job.header.clone());
        }
        let pictures = self.palette.iter().map(|brush| brush.picture.clone());
        Checked {
            report,
            level: self.level.clone(),
            view: View::with_pictures(&self.level, false, pictures),
            brushes: self.palette.clone(),
            images: images_beside(&self.path),
        }
    }

    pub fn spawn(mut self, drafts: Drafts, waker: Waker) -> CheckerThread {
        let (jobs, queue) = mpsc::channel::<Box<CheckJob>>();
        let (answer, replies) = mpsc::channel();
        let thread = thread::spawn(move || {
            let mut was_failing = false;
            for job in queue {
                let kept = drafts.update(job.is_unsaved.then_some(&job.work));
                // Once, and not at every stroke.
                if !was_failing && let Err(error) = &kept {
                    _ = answer.send(Reply::Notice(error.to_string()));
                }
                was_failing = kept.is_err();
                _ = answer.send(Reply::Checked(Box::new(self.check(&job))));
                waker();
            }
        });
        CheckerThread {
            jobs,
            replies,
            thread,
        }
    }
}

pub(super) struct CheckerThread {
    pub jobs: Sender<Box<CheckJob>>,
    pub replies: Receiver<Reply>,
    thread: JoinHandle<()>,
}

impl CheckerThread {
    /// Waits until it has nothing more to write.
    pub fn stop(self) {
        drop(self.jobs);
        _ = self.thread.join();
    }
}
