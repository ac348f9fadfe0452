//! The card before a level: its briefing, and the keys that do something in this game and this
//! build.

use crate::Button::{self, *};
use crate::Level;
use crate::format::board::TileGame;
use crate::format::maze::Weapon;
use crate::format::mission::Mission;
use crate::game::{GameKind, minutes_and_seconds, ticks_in};
use crate::shell::keymap::Keymap;
use crate::shell::screen::{Effect, Message, Screen, Surroundings, Taken};
use crate::shell::shortcuts::{Intent, Place};
use crate::view::Card;

pub(in crate::shell) struct TitleCard {
    level: Level,
    lists_keys: bool,
}

impl TitleCard {
    pub fn new(level: &Level) -> Self {
        Self {
            level: level.clone(),
            lists_keys: true,
        }
    }

    /// For a player who knows the keys by now. `None` if the level has nothing to tell.
    pub fn briefing(level: &Level) -> Option<Self> {
        let Mission {
            title, briefing, ..
        } = level.mission();
        (title.is_some() || briefing.is_some()).then(|| Self {
            level: level.clone(),
            lists_keys: false,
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
    fn place(&self) -> Place {
        Place::TitleCard
    }

    fn receive(&mut self, message: Message, _: &Surroundings) -> Taken {
        match message {
            Message::Intent(Intent::Accept) => Ok(vec![Effect::Close]),
            other => Err(other),
        }
    }

    fn card(&self, around: &Surroundings) -> Option<Card> {
        let in_play = around.keys_at(Place::Playing);
        let mut rows = Vec::new();
        if self.lists_keys {
            rows.extend(actions(&in_play, &self.level));
            rows.extend(in_play.help());
        }
        let mission = self.level.mission();
        let enter = around.keys_at(self.place()).label(Intent::Accept);
        Some(Card {
            heading: mission.title.clone(),
            subtitle: self.subtitle(),
            prose: mission.briefing.clone().unwrap_or_default(),
            rows,
            prompt: format!("Press {enter} to play"),
            ..Card::default()
        })
    }
}

/// The keys that can be rebound.
fn actions(keymap: &Keymap<'_>, level: &Level) -> Vec<(String, String)> {
    let features = keymap.scope.features;
    let keys = |buttons: &[Button]| match buttons {
        [button] => keymap.bindings.label(*button, keymap.keyboard),
        several => keymap.bindings.first_labels(several, keymap.keyboard),
    };
    let mut rows = Vec::new();
    let mut add = |keys: String, does: &str| rows.push((keys, does.to_owned()));
    let GameKind::Tiles(game) = keymap.scope.game else {
        add(keys(&[Forward, Left, Back, Right]), "walk");
        add(keys(&[TurnLeft, TurnRight]), "turn");
        if features.sprint {
            add(keys(&[Sprint]), "sprint");
        }
        if keymap.scope.has_jumping {
            add(keys(&[Jump]), "jump");
        }
        if features.mouse_look {
            add("Mouse, wheel".into(), "look, sensitivity");
        }
        if features.weapons {
            add(keys(&[Attack]), "attack");
            if level.may_give(Weapon::Crossbow) || level.may_give(Weapon::Launcher) {
                let buttons = [Weapon1, Weapon2, Weapon3, Weapon4, Weapon5];
                add(keys(&buttons), "the weapons that you have found");
            } else {
                add(keys(&[Weapon1, Weapon2, Weapon3]), "fist, pistol, shotgun");
            }
        }
        if keymap.scope.has_jumping {
            add(keys(&[Use]), "work a door, switch or lift");
        } else if features.doors {
            add(keys(&[Use]), "open a door");
        }
        return rows;
    };
    add(keys(&[Up, Left, Down, Right]) + ", arrows", "move");
    match game {
        TileGame::Classic => add(keys(&[Bomb]), "drop a bomb behind you"),
        TileGame::Pacman => {}
        TileGame::Celeste => {
            add(keys(&[Jump]), "jump, also off a wall");
            add(keys(&[Dash]), "dash the way you hold");
        }
    }
    add(keys(&[Restart]), "restart");
    rows
}
