//! Checking the map, preparing its view and keeping its draft, on another thread so that drawing stays smooth.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use super::drafts::{Draft, Drafts};
use super::file::MapFile;
use crate::edit::{Brush, Dialect, Document, brushes};
use crate::format::{LoadOptions, Loader};
use crate::view::View;
use crate::{Error, Level, Report, Rules};

pub(super) struct Checked {
    pub report: Report,
    /// The last one that could be played at all.
    pub level: Level,
    pub view: View,
    pub brushes: Vec<Brush>,
    pub draft_failure: Option<Error>,
    /// Of the job that it answers.
    number: u64,
}

struct Job {
    number: u64,
    bytes: Vec<u8>,
    /// What the live view shows, if not the same.
    shown: Option<Vec<u8>>,
    dialect: Dialect,
    header: String,
    draft: Option<Draft>,
}

pub(super) struct Checker {
    jobs: Sender<Job>,
    results: Receiver<Checked>,
    sent: u64,
    received: u64,
    path: PathBuf,
    load_options: LoadOptions,
}

struct Worker {
    path: PathBuf,
    load_options: LoadOptions,
    /// By the user's rules for the findings, and lenient for the view.
    loaders: [Loader; 2],
    level: Level,
    /// With the header that it was made for.
    palette: Option<(String, Vec<Brush>)>,
}

fn lenient(load_options: LoadOptions) -> Loader {
    LoadOptions {
        rules: Rules::Lenient,
        ..load_options
    }
    .loader()
}

impl Checker {
    /// Returns with the first result.
    pub fn start(
        document: &Document,
        file: &MapFile,
        load_options: LoadOptions,
        on_checked: impl Fn() + Send + 'static,
    ) -> (Self, Checked) {
        let mut worker = Worker {
            path: file.path.clone(),
            load_options,
            loaders: [load_options.loader(), lenient(load_options)],
            level: Level::bare_cell(),
            palette: None,
        };
        let first = worker.run(&Job {
            number: 0,
            bytes: document.bytes(),
            shown: document.bytes_without_empty_rows(),
            dialect: document.dialect,
            header: document.header(),
            draft: None,
        });
        let ((jobs, queue), (done, results)) = (mpsc::channel::<Job>(), mpsc::channel());
        let drafts: Drafts = file.drafts.clone();
        thread::spawn(move || {
            let mut has_failed = false;
            while let Ok(job) = queue.recv() {
                let job = queue.try_iter().last().unwrap_or(job);
                let failure = match &job.draft {
                    Some(draft) => drafts.keep(draft).err(),
                    None => {
                        drafts.remove_own();
                        None
                    }
                };
                let is_news = !std::mem::replace(&mut has_failed, failure.is_some());
                _ = done.send(Checked {
                    draft_failure: failure.filter(|_| is_news),
                    ..worker.run(&job)
                });
                on_checked();
            }
        });
        (
            Self {
                jobs,
                results,
                sent: 0,
                received: 0,
                path: file.path.clone(),
                load_options,
            },
            first,
        )
    }

    pub fn check(&mut self, document: &Document, bytes: Vec<u8>, draft: Option<Draft>) {
        self.sent += 1;
        _ = self.jobs.send(Job {
            number: self.sent,
            bytes,
            shown: document.bytes_without_empty_rows(),
            dialect: document.dialect,
            header: document.header(),
            draft,
        });
    }

    pub fn latest(&mut self) -> Option<Checked> {
        self.results
            .try_iter()
            .last()
            .inspect(|checked| self.received = checked.number)
    }

    /// Until the thread has nothing more to write.
    pub fn wait(&mut self) {
        while self.received < self.sent {
            self.received = self
                .results
                .recv()
                .map_or(self.sent, |checked| checked.number);
        }
    }

    pub fn load(&self, bytes: &[u8]) -> Result<Level, Report> {
        lenient(self.load_options).parse(bytes, &self.path)
    }
}

impl Worker {
    fn run(&mut self, job: &Job) -> Checked {
        let judged = self.loaders[0].parse(&job.bytes, &self.path);
        let report = judged
            .as_ref()
            .map_or_else(Report::clone, |level| level.warnings().clone());
        let shown = match (&job.shown, judged) {
            (None, Ok(level)) => Ok(level),
            (shown, _) => self.loaders[1].parse(shown.as_ref().unwrap_or(&job.bytes), &self.path),
        };
        if let Ok(level) = shown {
            self.level = level;
        }
        self.palette.take_if(|(header, _)| *header != job.header);
        let (_, brushes) = self.palette.get_or_insert_with(|| {
            (
                job.header.clone(),
                brushes(job.dialect, &job.header, &self.path, self.load_options),
            )
        });
        let view = View::with_pictures(
            &self.level,
            false,
            brushes.iter().map(|brush| brush.picture.clone()),
        );
        Checked {
            report,
            level: self.level.clone(),
            view,
            brushes: brushes.clone(),
            draft_failure: None,
            number: job.number,
        }
    }
}
