//! Checking the edited map, preparing its view and keeping its draft, on another thread so that
//! drawing stays smooth.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

use cub3d_edit::{
    BrushId, Dialect, Fingerprint, Gallery, Thumbnail, brush_pictures, landmarks, links,
};
use cub3d_format::{IS_IN_PAGE, Layout, Level, LoadOptions, Loader, Rules};
use cub3d_shell::protocol::{CheckJob, Checked, Reply};
use cub3d_store::Drafts;
use cub3d_ui::ScreenView;
use image::RgbaImage;

use super::Waker;

pub(super) struct Checker {
    path: PathBuf,
    load_options: LoadOptions,
    /// Loads by the user's rules, for the findings.
    judging: Loader,
    /// Loads leniently, for the view.
    lenient: Loader,
    level: Level,
    pictures: Vec<(BrushId, RgbaImage)>,
    /// The dialect and the header, without zones, that `pictures` were made for.
    painted: Option<(Dialect, String)>,
    gallery: Gallery,
    thumbnails: Vec<Thumbnail>,
}

pub(super) enum CheckerTask {
    Check(Box<CheckJob>),
    /// Reloads images for the next check. The path, if given, is added to the gallery.
    ForgetImages(Option<PathBuf>),
}

pub(super) fn lenient(load_options: LoadOptions) -> Loader {
    load_options.with_rules(Rules::Lenient).loader()
}

impl Checker {
    pub fn new(path: &Path, load_options: LoadOptions) -> Self {
        let mut gallery = Gallery::new(path);
        Self {
            path: path.to_owned(),
            load_options,
            judging: load_options.loader().thorough(),
            lenient: lenient(load_options),
            level: Level::placeholder(),
            pictures: Vec::new(),
            painted: None,
            thumbnails: gallery.thumbnails(),
            gallery,
        }
    }

    fn forget_images(&mut self, dropped: Option<PathBuf>) {
        if let Some(image) = dropped {
            self.gallery.add(&image);
        }
        self.judging = self.load_options.loader().thorough();
        self.lenient = lenient(self.load_options);
        self.painted = None;
        self.thumbnails = self.gallery.thumbnails();
    }

    pub fn check(&mut self, job: &CheckJob) -> Checked {
        let judged = self.judging.parse(&job.work.map, &self.path);
        let report = match &judged {
            Ok(level) => level.warnings().clone(),
            Err(report) => report.clone(),
        };
        let shown = judged.or_else(|_| self.lenient.parse(&job.work.map, &self.path));
        if let Ok(level) = shown {
            self.level = level;
        }
        let lines = job.header.split_inclusive('\n');
        let header: String = lines.filter(|line| !line.starts_with("ZONE ")).collect();
        let painted = Some((job.dialect, header.clone()));
        if self.painted != painted {
            self.pictures = brush_pictures(job.dialect, &header, &self.path, &mut self.lenient);
            self.painted = painted;
        }
        let (links, landmarks) = match &self.level.layout {
            Layout::Maze(maze) => (links(maze), landmarks(maze)),
            Layout::Board(_) => Default::default(),
        };
        Checked {
            report,
            level: self.level.clone(),
            view: ScreenView::for_editor(&self.level, &self.pictures, &self.thumbnails),
            links,
            landmarks,
            thumbnails: self.thumbnails.clone(),
        }
    }

    pub fn start(mut self, drafts: Drafts, waker: Waker) -> CheckerQueue {
        let (answer, replies) = mpsc::channel();
        let mut was_failing = false;
        let mut last_stamp = None;
        let work = move |task: CheckerTask| {
            let job = match task {
                CheckerTask::Check(job) => job,
                CheckerTask::ForgetImages(dropped) => return self.forget_images(dropped),
            };
            let draft = job.is_unsaved.then_some(&job.work);
            // Skip an unchanged draft: writing it again would trigger the editor's file watcher.
            let stamp = draft.map(|draft| (draft.base, Fingerprint::of(&draft.map)));
            let is_kept = !was_failing && stamp.is_some() && stamp == last_stamp;
            let kept = if is_kept {
                Ok(())
            } else {
                drafts.update(draft)
            };
            last_stamp = stamp;
            // Report a failure once, not at every stroke.
            if !was_failing && let Err(error) = &kept {
                _ = answer.send(Reply::Notice(error.to_string()));
            }
            was_failing = kept.is_err();
            _ = answer.send(Reply::Checked(Box::new(self.check(&job))));
            waker();
        };
        let worker = if IS_IN_PAGE {
            Worker::Inline(Box::new(work))
        } else {
            let (jobs, queue) = mpsc::channel();
            Worker::OnThread(
                jobs,
                thread::spawn(move || queue.into_iter().for_each(work)),
            )
        };
        CheckerQueue { worker, replies }
    }
}

enum Worker {
    OnThread(Sender<CheckerTask>, JoinHandle<()>),
    /// A web page has no threads.
    Inline(Box<dyn FnMut(CheckerTask)>),
}

pub(super) struct CheckerQueue {
    worker: Worker,
    pub replies: Receiver<Reply>,
}

impl CheckerQueue {
    pub fn send(&mut self, job: CheckerTask) {
        match &mut self.worker {
            Worker::OnThread(jobs, _) => _ = jobs.send(job),
            Worker::Inline(work) => work(job),
        }
    }

    /// Waits until the worker has finished writing.
    pub fn stop(self) {
        if let Worker::OnThread(jobs, thread) = self.worker {
            drop(jobs);
            _ = thread.join();
        }
    }
}
