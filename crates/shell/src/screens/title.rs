//! The card before a level: its briefing, and the controls to start with.

use cub3d_format::Level;
use cub3d_format::campaign::CampaignLevel;
use cub3d_format::mission::Mission;
use cub3d_game::{GameKind, minutes_and_seconds, ticks_in};
use cub3d_ui::{Card, CardStyle};

use super::controls;
use crate::screen::{Effect, Message, MessageResult, Screen, ScreenContext};
use crate::shortcuts::{Intent, ScreenKind};

pub struct TitleCard {
    level: Level,
    kicker: String,
    lists_keys: bool,
}

/// The episode and the number of one of our levels. Empty for any other.
pub(super) fn place_in_campaign(level: &Level) -> String {
    let words = |ours: &CampaignLevel| format!("{}, level {}", ours.episode_title(), ours.number);
    CampaignLevel::of(level).map(words).unwrap_or_default()
}

impl TitleCard {
    pub fn new(level: &Level) -> Self {
        Self {
            level: level.clone(),
            kicker: place_in_campaign(level),
            lists_keys: true,
        }
    }

    /// The card without the list of keys. `None` if the level has no title or briefing.
    pub fn briefing(level: &Level) -> Option<Self> {
        let Mission {
            title, briefing, ..
        } = level.mission();
        (title.is_some() || briefing.is_some()).then(|| Self {
            lists_keys: false,
            ..Self::new(level)
        })
    }

    fn subtitle(&self) -> String {
        let name = self.level.name();
        if let Some(par) = self.level.mission().par {
            return format!("{name}, par {}", minutes_and_seconds(ticks_in(par)));
        }
        match GameKind::of(&self.level) {
            GameKind::Tiles(game) => format!("{name}, played as {}", game.name()),
            GameKind::Shooter if self.level.has_goal() => format!("{name}: find the exit"),
            GameKind::Shooter => name,
        }
    }
}

impl Screen for TitleCard {
    fn place(&self) -> ScreenKind {
        ScreenKind::TitleCard
    }

    fn receive(&mut self, message: Message, _: &ScreenContext) -> MessageResult {
        match message {
            Message::Intent(Intent::Accept) => Ok(vec![Effect::Close]),
            other => Err(other),
        }
    }

    fn card(&self, context: &ScreenContext) -> Option<Card> {
        let rows = if self.lists_keys {
            controls::basic_rows(&context.keys_at(ScreenKind::Playing))
        } else {
            Vec::new()
        };
        let mission = self.level.mission();
        let offers = [
            (Intent::Accept, "plays"),
            (Intent::ShowHelp, "lists all controls"),
        ];
        Some(Card {
            style: CardStyle::Poster,
            kicker: self.kicker.clone(),
            heading: mission.title.clone(),
            subtitle: self.subtitle(),
            prose: mission.briefing.clone().unwrap_or_default(),
            rows,
            prompt: context.keys_at(self.place()).prompt(&offers),
            ..Card::default()
        })
    }

    fn buttons(&self, _: &ScreenContext) -> Vec<(Intent, &'static str)> {
        vec![
            (Intent::Accept, "Play"),
            (Intent::ShowHelp, "Controls"),
            (Intent::OpenMenu, "Menu"),
        ]
    }
}
