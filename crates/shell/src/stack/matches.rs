//! The shell's ways into a match, and out of it.

use cub3d_format::{Loader, Rules, Source};
use cub3d_net::{Introduction, Link};

use super::Shell;
use crate::screen::Effect;
use crate::screens::{Admission, Joining, Menu, MenuPage, Play, sentence};
use crate::shortcuts::Intent;

impl Shell {
    /// Joins the match of a link that the user has given.
    pub fn join(&mut self, link: &str) {
        if link.trim().is_empty() {
            return;
        }
        let link: Link = match link.parse() {
            Ok(link) => link,
            Err(cause) => return self.toast.say(&sentence(cause)),
        };
        self.leave_any_match();
        let introduction = Introduction {
            name: self.context.settings.name.clone().unwrap_or_default(),
            ..Introduction::default()
        };
        self.apply(self.stack.len() - 1, Joining::connect(link, introduction));
    }

    /// Goes on with a connection that the platform has made already.
    pub fn enter(&mut self, admission: Admission) {
        let effects = admission.begin(&self.context);
        self.apply(self.stack.len() - 1, effects);
    }

    /// The link of the match that is being joined or played.
    pub fn match_link(&self) -> Option<&Link> {
        self.context.match_status.as_ref()?.link.as_ref()
    }

    pub(super) fn leave_any_match(&mut self) {
        if self.context.match_status.is_some() {
            self.ask(Intent::LeaveMatch);
        }
    }

    pub(super) fn match_screen(&self) -> Option<usize> {
        let is_match = self.context.match_status.is_some();
        let mut screens = self.stack.iter().filter(|_| is_match);
        screens.position(|screen| screen.match_status().is_some())
    }

    /// Goes back to the title menu, over the first level.
    pub(super) fn leave_match(&self) -> Vec<Effect> {
        let mut loader = Loader::new(Rules::Lenient, self.context.scope.build.features);
        let level = Source::first_built_in().load(&mut loader);
        let play = Play::start(&level.expect("a built-in level loads"), &self.context);
        let mut effects = vec![Effect::Replace(Box::new(play))];
        effects.extend(Menu::open(MenuPage::Title));
        effects
    }
}
