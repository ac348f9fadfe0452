//! The shell's methods for the web page, which has its own modes and buttons around the canvas.

use std::mem;

use cub3d_format::Level;
use cub3d_game::Game;
use cub3d_input::Device;
use cub3d_store::saves::SaveSlot;
use cub3d_ui::editor::{Hotspot, Widget};
use glam::Vec2;

use super::{Shell, backdrop};
use crate::screen::{Effect, Message, Screen};
use crate::screens::Play;
use crate::shortcuts::{Intent, ScreenKind};
use crate::toast::Toast;

/// A level and the screens over it, set aside while the page checks or edits.
pub struct Parked(Vec<Box<dyn Screen>>);

impl Parked {
    pub fn game(&mut self) -> &Game {
        backdrop(&mut self.0).game()
    }
}

impl Shell {
    pub fn ask(&mut self, intent: Intent) {
        self.send(Message::Intent(intent));
    }

    pub fn device(&self) -> Device {
        self.context.device
    }

    pub fn clear_toast(&mut self) {
        self.toast = Toast::default();
    }

    pub fn keep_place(&mut self) {
        self.send(Message::SaveProgress);
    }

    /// Sets all open screens aside, and shows a preview of `stand_in` instead.
    pub fn park(&mut self, stand_in: Game) -> Parked {
        self.leave_any_match();
        self.keep_place();
        if self.place() == ScreenKind::Playing {
            self.ask(Intent::OpenMenu);
        }
        let parked = Parked(mem::take(&mut self.stack));
        self.preview_game(stand_in);
        parked
    }

    pub fn unpark(&mut self, Parked(stack): Parked) {
        self.close_from(0);
        self.clear_toast();
        self.stack = stack;
        self.refresh_context();
    }

    /// Replaces all open screens with a preview of the level.
    pub fn preview(&mut self, level: &Level) {
        self.preview_game(Game::starting(level, self.context.setup));
    }

    fn preview_game(&mut self, game: Game) {
        let mut play = Play::new(game, &self.context);
        play.is_preview = true;
        self.clear_toast();
        self.apply(0, vec![Effect::Replace(Box::new(play))]);
    }

    /// Whether the editor is open, even beneath a playtest.
    pub fn has_editor(&self) -> bool {
        self.stack[0].place() == ScreenKind::Editing
    }

    /// The path of a save's map.
    pub fn home_of(&self, slot: SaveSlot) -> Option<&str> {
        Some(&self.context.saves.get(slot)?.label.as_ref()?.home)
    }

    /// Whether a finger that moves up or down from here scrolls something.
    pub fn scrolls_at(&mut self, pixel: Vec2) -> bool {
        let is_list = |spot: &Hotspot| {
            matches!(spot.widget, Widget::List { .. }) && spot.rect.contains(pixel)
        };
        match self.place() {
            ScreenKind::Editing => self.hotspots().iter().any(is_list),
            _ => self.card().is_some(),
        }
    }
}
