//! `--watch`: playing on in a map that has just been saved.

use std::path::Path;

use glam::DVec2;

use super::{Mode, Shell};
use crate::format::Source;
use crate::game::Setup;
use crate::{Game, console};

/// Of a report, on screen. The terminal gets all of it.
const MOST_LINES: usize = 12;

impl Shell {
    pub(super) fn watch_level(&mut self) {
        let level = &self.session.game.level;
        self.problem.clear();
        if let (Some(watcher), Source::File(map)) = (&self.watcher, &level.source) {
            watcher.watch(level.warnings().images.iter().chain([map]).cloned());
        }
    }

    pub(super) fn reload(&mut self) {
        let old = &self.session.game;
        let Source::File(map) = &old.level.source else {
            return;
        };
        // The editor has a copy of its own, and asks before it saves over a change.
        if matches!(self.mode, Mode::Editing) {
            return;
        }
        match self.load_options.loader().load(map) {
            Ok(level) => {
                console::report(level.warnings());
                // A tile game's position may be the corner of a picture; a little further in, it is in the right cell.
                let position = DVec2::from(old.position())
                    + if old.level.tile_game().is_some() {
                        0.49
                    } else {
                        0.0
                    };
                let game = Game::at_or_near(
                    &level,
                    Setup {
                        position: Some(position),
                        angle: Some(old.angle()),
                        ..old.setup
                    },
                );
                let mode = match std::mem::replace(&mut self.mode, Mode::Playing) {
                    Mode::Result(..) => Mode::Playing,
                    mode => mode,
                };
                self.start(game, None, mode);
                self.say("Reloaded");
            }
            Err(report) => {
                console::report(&report);
                self.problem = report
                    .to_string()
                    .lines()
                    .take(MOST_LINES)
                    .map(|line| line.replace(&*map.to_string_lossy(), &old.level.name()))
                    .collect();
                // The mend may be an image that does not exist yet, which shows as a change to its folder.
                let files = || {
                    old.level
                        .warnings()
                        .images
                        .iter()
                        .chain(&report.images)
                        .chain([map])
                        .cloned()
                };
                let folders =
                    || files().filter_map(|file| Some(Path::new(".").join(file.parent()?)));
                self.watcher
                    .iter()
                    .for_each(|watcher| watcher.watch(files().chain(folders())));
            }
        }
    }
}
