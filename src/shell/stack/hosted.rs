//! What a web page asks of the shell, since it has buttons of its own round the picture.

use super::{Shell, backdrop};
use crate::shell::screen::{Effect, Message};
use crate::shell::screens::{Menu, MenuPage, Play};
use crate::shell::shortcuts::{Intent, Place};

impl Shell {
    pub fn ask(&mut self, intent: Intent) {
        self.send(Message::Intent(intent));
    }

    /// In the place of all that is open, with no card.
    pub fn show(&mut self, level: &crate::Level) {
        let effects = Play::start(level, &self.around).instead_of_all();
        self.apply(0, effects);
    }

    /// Over the level, in the place of any other card or menu.
    pub fn open_title_menu(&mut self) {
        self.apply(0, vec![Effect::Uncover]);
        self.apply(0, Menu::open(MenuPage::Title));
    }

    pub fn keep_place(&mut self) {
        self.send(Message::KeepPlace);
    }

    /// That of the editor, if one is open.
    pub fn map_bytes(&mut self) -> Vec<u8> {
        backdrop(&mut self.stack[..1]).map_bytes()
    }

    /// Also under a playtest.
    pub fn has_editor(&self) -> bool {
        self.stack[0].place() == Place::Editing
    }
}
