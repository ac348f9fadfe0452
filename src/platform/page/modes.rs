//! What the picture shows in each of the page's modes. The level that is being played is parked
//! while a map is checked or edited.

use std::path::Path;

use cub3d_format::{Level, Loader, Rules, Source};
use cub3d_game::Game;
use cub3d_shell::protocol::{EditorRequest, Reply, ServiceRequest};
use wasm_bindgen::prelude::*;

use super::Page;
use super::files::read_file;
use super::maps::{MapChecker, rules_named};
use crate::built::FEATURES;

#[wasm_bindgen]
impl Page {
    /// Plays a built-in level by its name, or else a project's map by its path. Resumes the level
    /// if it is already in play. Returns whether it is playable.
    pub fn play(&mut self, name: &str) -> bool {
        let source = Source::built_in_named(name).unwrap_or(Source::File(name.into()));
        let Ok(level) = source.load(&mut Loader::new(Rules::Lenient, FEATURES)) else {
            return false;
        };
        let running = self.running_level();
        let is_same = running.source == source && running.text == level.text;
        if is_same && self.has_played {
            self.resume();
        } else {
            // The editor's last message is not about this level.
            self.shell.clear_toast();
            self.shell.answer(Reply::Level(Box::new(level)));
            self.serve();
        }
        true
    }

    /// Resumes the parked level where it was left.
    pub fn resume(&mut self) {
        if let Some(parked) = self.parked.take() {
            self.shell.unpark(parked);
            self.ask_services(ServiceRequest::ListSaves);
            self.serve();
        }
    }

    /// Shows an empty level, for when the picture is hidden.
    #[wasm_bindgen(js_name = showNothing)]
    pub fn show_nothing(&mut self) {
        let level = Level::placeholder();
        if !self.park(|_| Game::new(&level)) {
            self.shell.preview(&level);
        }
        self.serve();
    }

    /// Previews a map, and returns whether it is playable. A player who has moved in the preview
    /// keeps their position.
    pub fn preview(&mut self, checker: &mut MapChecker, path: &str) -> bool {
        let source = Source::File(path.into());
        let is_shown = self.parked.is_some()
            && !self.shell.has_editor()
            && self.shell.game().level.source == source;
        if !is_shown {
            self.show_nothing();
        }
        let Ok(level) = checker.lenient.load(Path::new(path)) else {
            return false;
        };
        let shown = self.shell.game();
        let has_moved = shown.position() != shown.restarted().position();
        self.has_walked = is_shown && (self.has_walked || has_moved);
        if self.has_walked {
            self.shell.answer(Reply::Reloaded(Box::new(level)));
        } else {
            self.shell.preview(&level);
        }
        self.serve();
        true
    }

    /// Opens a map in the editor. The error says why it cannot be edited.
    pub fn edit(&mut self, path: &str, rules: &str) -> Result<(), JsError> {
        // The editor's live view starts where the player stands.
        self.park(Game::clone);
        if self.shell.has_editor() {
            self.show_nothing();
        }
        self.services
            .open_editor_by(&Source::File(path.into()), rules_named(rules))?;
        self.serve();
        Ok(())
    }

    /// Tells the editor that something else has changed its map.
    #[wasm_bindgen(js_name = mapChanged)]
    pub fn map_changed(&mut self, path: &str) {
        self.shell.answer(Reply::OnDisk(read_file(path)));
        self.serve();
    }

    /// Tells the editor that a project's images have changed. A level in play keeps its old images,
    /// so it restarts the next time that it is played.
    #[wasm_bindgen(js_name = imagesChanged)]
    pub fn images_changed(&mut self, project: &str) {
        if self.running_level().source.path().starts_with(project) {
            self.has_played = false;
        }
        self.ask_services(ServiceRequest::Editor(EditorRequest::CheckDisk));
        self.serve();
    }

    /// The text of the level that is being played, whose file may be gone.
    #[wasm_bindgen(js_name = levelText)]
    pub fn level_text(&mut self) -> String {
        self.running_level().text.to_string()
    }
}

impl Page {
    fn running_level(&mut self) -> &Level {
        match &mut self.parked {
            Some(parked) => &parked.game().level,
            None => &self.shell.game().level,
        }
    }

    /// Parks the level in play behind a stand-in game. Returns `false` if one is parked already.
    fn park(&mut self, stand_in: impl FnOnce(&Game) -> Game) -> bool {
        if self.parked.is_some() {
            return false;
        }
        let game = stand_in(self.shell.game());
        self.parked = Some(self.shell.park(game));
        self.serve();
        true
    }
}
