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
use cub3d_store::{BestTimes, Occasion, Restored, SaveShelf};

use crate::console;

type SaveJob = Box<dyn FnOnce(&SaveDesk) + Send>;

/// What a save job needs: the saves, and a way to reply.
#[derive(Clone)]
struct SaveDesk {
    shelf: SaveShelf,
    answer: Arc<dyn Fn(Reply) + Send + Sync>,
}

pub(super) struct Saver {
    desk: SaveDesk,
    /// `None` in a web page, which has no threads.
    jobs: Option<Sender<SaveJob>>,
}

impl Saver {
    pub fn new(shelf: SaveShelf, answer: impl Fn(Reply) + Send + Sync + 'static) -> Self {
        let answer = Arc::new(answer);
        let desk = SaveDesk { shelf, answer };
        let start = || {
            let (jobs, queue) = mpsc::channel::<SaveJob>();
            let desk = desk.clone();
            thread::spawn(move || queue.into_iter().for_each(|job| job(&desk)));
            jobs
        };
        let jobs = (!IS_IN_PAGE).then(start);
        Self { desk, jobs }
    }

    fn run(&self, job: impl FnOnce(&SaveDesk) + Send + 'static) {
        match &self.jobs {
            Some(jobs) => _ = jobs.send(Box::new(job)),
            None => job(&self.desk),
        }
    }

    /// Waits for all queued jobs, except a load.
    pub fn finish(&self) {
        let (done, wait) = mpsc::channel();
        self.run(move |_| _ = done.send(()));
        _ = wait.recv();
    }

    pub fn list(&self) {
        self.run(SaveDesk::list);
    }

    pub fn save(
        &self,
        target: SaveTarget,
        occasion: Occasion,
        saved: SavedGame,
        style: PictureStyle,
    ) {
        self.run(move |desk| {
            let Some(stamp) = desk.save(&target, occasion, &saved) else {
                return;
            };
            if !matches!(target, SaveTarget::Automatic(_)) {
                (desk.answer)(Reply::Saved);
            }
            desk.add_picture(stamp, &saved.game, style);
        });
    }

    pub fn enter_win(&self, win: Win, next: Option<Level>, times: BestTimes) {
        self.run(move |desk| {
            if let Some(Some(best)) = desk.tell(times.enter(&win.game)) {
                (desk.answer)(Reply::BestTime(best));
            }
            // A web page autosaves in any map. Outside the campaign, a win leaves nothing to
            // resume.
            if let Some(spent) = win
                .claim
                .get()
                .filter(|_| win.game.level.mission().title.is_none())
            {
                desk.tell(desk.shelf.retire(spent, &win.game));
                desk.list();
            }
            let Some(next) = next.filter(|next| next.mission().title.is_some()) else {
                return;
            };
            let game = win.game.followed_by(&next, win.next_setup);
            let history = Script::new(game.header());
            let saved = SavedGame { game, history };
            let target = SaveTarget::Automatic(win.next_claim);
            if let Some(stamp) = desk.save(&target, Occasion::Earned, &saved) {
                if let Some(spent) = win.claim.get() {
                    desk.tell(desk.shelf.retire(spent, &win.game));
                }
                desk.add_picture(stamp, &saved.game, win.style);
            }
        });
    }

    /// Loads after any save that is under way. The replay may be long, so later jobs do not wait
    /// for it.
    pub fn load(&self, slot: SaveSlot) {
        self.run(move |desk| {
            let desk = desk.clone();
            if IS_IN_PAGE {
                desk.load(slot);
            } else {
                thread::spawn(move || desk.load(slot));
            }
        });
    }
}

impl SaveDesk {
    /// A failure becomes a notice.
    fn tell<T>(&self, result: Result<T, Error>) -> Option<T> {
        let tell = |error: Error| (self.answer)(Reply::Notice(error.to_string()));
        result.map_err(tell).ok()
    }

    fn list(&self) {
        (self.answer)(Reply::Saves(self.shelf.list()));
    }

    fn save(&self, target: &SaveTarget, occasion: Occasion, saved: &SavedGame) -> Option<Stamp> {
        let stamp = self.tell(self.shelf.save(target, occasion, saved));
        self.list();
        stamp.flatten()
    }

    /// Runs last, since it takes the longest and a save is complete without a picture.
    fn add_picture(&self, stamp: Stamp, game: &Game, style: PictureStyle) {
        let draw = || {
            View::with_brightness(&game.level, false, style.brightness).snapshot(game, style.look)
        };
        // Use a separate thread: on the renderer's own threads, this would hold up a frame.
        let picture = match rayon::ThreadPoolBuilder::new().num_threads(1).build() {
            Ok(pool) => pool.install(draw),
            Err(_) => draw(),
        };
        if let Ok(picture) = picture {
            self.tell(self.shelf.add_picture(stamp, &picture));
        }
        self.list();
    }

    fn load(&self, slot: SaveSlot) {
        let Some((restored, stamp)) = self.tell(self.shelf.load(slot)) else {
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
        _ = self.shelf.put_first(slot);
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
