//! The card after an episode's last level.

use cub3d_format::Level;
use cub3d_format::theme::{Music, Theme};
use cub3d_ui::{Card, CardStyle};

use super::menu::{Menu, MenuPage};
use crate::screen::{Effect, Message, MessageResult, Screen, ScreenContext};
use crate::shortcuts::{Intent, ScreenKind};

pub(super) struct EndingCard {
    pub text: String,
    /// The first level of the next episode.
    pub next: Option<Box<Level>>,
}

impl Screen for EndingCard {
    fn place(&self) -> ScreenKind {
        ScreenKind::ResultCard
    }

    fn receive(&mut self, message: Message, _: &ScreenContext) -> MessageResult {
        match message {
            Message::Intent(Intent::Accept) => Ok(match self.next.take() {
                Some(next) => vec![Effect::Send(Message::NextLevel(next))],
                None => Menu::open(MenuPage::Title),
            }),
            other => Err(other),
        }
    }

    fn card(&self, context: &ScreenContext) -> Option<Card> {
        let enter = context.keys_at(self.place()).label(Intent::Accept);
        let (heading, prompt) = match &self.next {
            Some(next) => (
                "Episode complete",
                format!("Press {enter} for {}", next.title()),
            ),
            None => ("The end", format!("Press {enter} for the title menu")),
        };
        Some(Card {
            style: CardStyle::Poster,
            heading: Some(heading.into()),
            prose: self.text.clone(),
            prompt,
            ..Card::default()
        })
    }

    fn buttons(&self, _: &ScreenContext) -> Vec<(Intent, &'static str)> {
        let label = if self.next.is_some() {
            "Next episode"
        } else {
            "Title menu"
        };
        vec![(Intent::Accept, label)]
    }

    fn music(&self) -> Option<Music> {
        Some(Music::of(Some(Theme::Title)))
    }
}
