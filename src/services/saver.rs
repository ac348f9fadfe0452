//! Saving and loading games, one after another on a thread of their own, so that the window never
//! waits for a disk or a picture.

use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::thread;

use cub3d_engine::view::View;
use cub3d_format::{Error, IS_IN_PAGE, Level};
use cub3d_game::{Game, Script};
use cub3d_shell::protocol::{LoadedGame, PictureStyle, Reply, Win};
use cub3d_store::saves::{SaveSlot, SaveTarget, SavedGame, Stamp};
use cub3d_store::{BestTimes, Restored, SaveReason, SaveStore};

use crate::console;

type SaveJob = Box<dyn FnOnce(&SaveContext) + Send>;

/// What a save job needs: the saves, and a way to reply.
#[derive(Clone)]
struct SaveContext {
    saves: SaveStore,
    answer: Arc<dyn Fn(Reply) + Send + Sync>,
}

pub(super) struct Saver {
    context: SaveContext,
    /// `None` in a web page, which has no threads.
    jobs: Option<Sender<SaveJob>>,
}

impl Saver {
    pub fn new(saves: SaveStore, answer: impl Fn(Reply) + Send + Sync + 'static) -> Self {
        let answer = Arc::new(answer);
        let context = SaveContext { saves, answer };
        let start = || {
            let (jobs, queue) = mpsc::channel::<SaveJob>();
            let context = context.clone();
            thread::spawn(move || queue.into_iter().for_each(|job| job(&context)));
            jobs
        };
        let jobs = (!IS_IN_PAGE).then(start);
        Self { context, jobs }
    }

    fn run(&self, job: impl FnOnce(&SaveContext) + Send + 'static) {
        match &self.jobs {
            Some(jobs) => _ = jobs.send(Box::new(job)),
            None => job(&self.context),
        }
    }

    /// Waits for all queued jobs, except a load.
    pub fn finish(&self) {
        let (done, wait) = mpsc::channel();
        self.run(move |_| _ = done.send(()));
        _ = wait.recv();
    }

    pub fn list(&self) {
        self.run(SaveContext::list);
    }

    pub fn save(
        &self,
        target: SaveTarget,
        reason: SaveReason,
        saved: SavedGame,
        style: PictureStyle,
    ) {
        self.run(move |context| {
            let Some(stamp) = context.save(&target, reason, &saved) else {
                return;
            };
            if !matches!(target, SaveTarget::Automatic(_)) {
                (context.answer)(Reply::Saved);
            }
            context.add_picture(stamp, &saved.game, style);
        });
    }

    pub fn enter_win(&self, win: Win, next: Option<Level>, times: BestTimes) {
        self.run(move |context| {
            if let Some(Some(best)) = context.ok_or_notify(times.enter(&win.game)) {
                (context.answer)(Reply::BestTime(best));
            }
            // A web page autosaves in any map. Outside the campaign, a win leaves nothing to
            // resume.
            if let Some(spent) = win
                .claim
                .get()
                .filter(|_| win.game.level.mission().title.is_none())
            {
                context.ok_or_notify(context.saves.retire(spent, &win.game));
                context.list();
            }
            let Some(next) = next.filter(|next| next.mission().title.is_some()) else {
                return;
            };
            let game = win.game.followed_by(&next, win.next_setup);
            let history = Script::new(game.header());
            let saved = SavedGame { game, history };
            let target = SaveTarget::Automatic(win.next_claim);
            if let Some(stamp) = context.save(&target, SaveReason::Earned, &saved) {
                if let Some(spent) = win.claim.get() {
                    context.ok_or_notify(context.saves.retire(spent, &win.game));
                }
                context.add_picture(stamp, &saved.game, win.style);
            }
        });
    }

    /// Loads after any save that is under way. The replay may be long, so later jobs do not wait
    /// for it.
    pub fn load(&self, slot: SaveSlot) {
        self.run(move |context| {
            let context = context.clone();
            if IS_IN_PAGE {
                context.load(slot);
            } else {
                thread::spawn(move || context.load(slot));
            }
        });
    }
}

impl SaveContext {
    /// A failure becomes a notice.
    fn ok_or_notify<T>(&self, result: Result<T, Error>) -> Option<T> {
        let ok_or_notify = |error: Error| (self.answer)(Reply::Notice(error.to_string()));
        result.map_err(ok_or_notify).ok()
    }

    fn list(&self) {
        (self.answer)(Reply::Saves(self.saves.list()));
    }

    fn save(&self, target: &SaveTarget, reason: SaveReason, saved: &SavedGame) -> Option<Stamp> {
        let stamp = self.ok_or_notify(self.saves.save(target, reason, saved));
        self.list();
        stamp.flatten()
    }

    /// Runs last, since it takes the longest and a save is complete without a picture.
    fn add_picture(&self, stamp: Stamp, game: &Game, style: PictureStyle) {
        let draw = || {
            View::with_brightness(&game.level, false, style.brightness).thumbnail(game, style.look)
        };
        // Use a separate thread: on the renderer's own threads, this would hold up a frame.
        let picture = match rayon::ThreadPoolBuilder::new().num_threads(1).build() {
            Ok(pool) => pool.install(draw),
            Err(_) => draw(),
        };
        if let Ok(picture) = picture {
            self.ok_or_notify(self.saves.add_picture(stamp, &picture));
        }
        self.list();
    }

    fn load(&self, slot: SaveSlot) {
        let Some((restored, stamp)) = self.ok_or_notify(self.saves.load(slot)) else {
            return (self.answer)(Reply::Loaded(None));
        };
        let Restored {
            game,
            history,
            warning,
        } = restored;
        // A player can do nothing about the findings of a built-in level that has since been fixed.
        if !game.level.source.is_ours(game.level.hash()) {
            console::report(game.level.warnings());
        }
        // The game has loaded, so a failure to reorder the menu is not worth reporting.
        _ = self.saves.put_first(slot);
        self.list();
        let loaded = LoadedGame {
            saved: SavedGame { game, history },
            autosave: slot.is_automatic().then_some(stamp),
        };
        (self.answer)(Reply::Loaded(Some(Box::new(loaded))));
        if let Some(warning) = warning {
            (self.answer)(Reply::Notice(warning));
        }
    }
}
