//! The menus: which entries each page has, and moving among them. The shell carries out what is chosen.

use super::bindings::{Bindings, game_name};
use super::controls::Controls;
use super::store::{Setting, Settings};
use crate::Button;
use crate::features::Features;
use crate::format::Source;
use crate::format::board::TileGame;
use crate::view::Card;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Page {
    Title,
    Pause,
    /// The built-in levels of one game. `None` is the episode.
    Levels(Option<TileGame>),
    TileGames,
    Settings,
    Keys(Option<TileGame>),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Action {
    Resume,
    Restart,
    Play(Source),
    QuickSave,
    QuickLoad,
    Edit,
    Open(Page),
    Back,
    ToTitle,
    Quit,
    Adjust(Setting),
    Rebind(Option<TileGame>, Button),
    ResetKeys(Option<TileGame>),
}

struct Entry(String, String, Action);

/// What a page's entries depend on.
pub(super) struct Context<'a> {
    pub settings: &'a Settings,
    pub controls: &'a Controls,
    pub has_save: bool,
}

pub(super) struct Menu {
    /// Each open page with its chosen entry. Never empty.
    stack: Vec<(Page, usize)>,
    /// The action that the next key will be bound to.
    pub awaiting: Option<(Option<TileGame>, Button)>,
}

impl Menu {
    pub fn new(page: Page) -> Self {
        Self {
            stack: vec![(page, 0)],
            awaiting: None,
        }
    }

    /// Whether a game waits behind it.
    pub fn is_pause(&self) -> bool {
        self.stack[0].0 == Page::Pause
    }

    fn top(&self) -> (Page, usize) {
        self.stack[self.stack.len() - 1]
    }

    pub fn open(&mut self, page: Page) {
        self.stack.push((page, 0));
    }

    /// Returns whether there was a page to go back to.
    pub fn back(&mut self) -> bool {
        self.stack.len() > 1 && self.stack.pop().is_some()
    }

    /// Wraps round.
    pub fn choose(&mut self, index: impl FnOnce(i32) -> i32, context: &Context<'_>) {
        let ((page, chosen), last) = (self.top(), self.stack.len() - 1);
        self.stack[last].1 =
            index(chosen as i32).rem_euclid(entries(page, context).len() as i32) as usize;
    }

    pub fn chosen(&self, context: &Context<'_>) -> Option<Action> {
        entries(self.top().0, context)
            .into_iter()
            .nth(self.top().1)
            .map(|Entry(.., action)| action)
    }

    pub fn card(&self, context: &Context<'_>) -> Card {
        let (page, chosen) = self.top();
        let heading = match page {
            Page::Title => None,
            Page::Pause => Some("Paused".into()),
            Page::Levels(game) => Some(game.map_or("The episode", TileGame::name).into()),
            Page::TileGames => Some("so_long".into()),
            Page::Settings => Some("Settings".into()),
            Page::Keys(game) => Some(format!("Keys: {}", game_name(game))),
        };
        let prompt = match (self.awaiting, self.chosen(context)) {
            (Some((_, button)), _) => {
                format!("Press a key for {}; Backspace cancels", button.name())
            }
            (None, Some(Action::Adjust(_))) => "Left and right change it".into(),
            _ if self.stack.len() > 1 => "Enter chooses, Backspace goes back".into(),
            _ => "Enter chooses, Esc quits".into(),
        };
        let rows = entries(page, context)
            .into_iter()
            .map(|Entry(label, value, _)| (label, value))
            .collect();
        Card {
            heading,
            subtitle: String::new(),
            rows,
            chosen: Some(chosen),
            prompt,
        }
    }
}

fn entries(
    page: Page,
    Context {
        settings,
        controls,
        has_save,
    }: &Context<'_>,
) -> Vec<Entry> {
    let features = Features::BUILT;
    let plain = |label: &str, action: Action| Some(Entry(label.into(), String::new(), action));
    let setting = |setting: Setting| {
        let (label, value) = setting.describe(settings);
        Some(Entry(
            label.into(),
            format!("< {value} >"),
            Action::Adjust(setting),
        ))
    };
    let tile_games = TileGame::NAMED.into_iter().filter(|_| features.so_long);
    let load = plain("Load the quick save", Action::QuickLoad).filter(|_| *has_save);
    let (open_settings, quit) = (
        plain("Settings", Action::Open(Page::Settings)),
        plain("Quit", Action::Quit),
    );
    let entries: Vec<Option<Entry>> = match page {
        Page::Title => vec![
            plain("Play the episode", Action::Play(Source::first_built_in())),
            setting(Setting::Difficulty).filter(|_| features.campaign),
            plain("Choose a level", Action::Open(Page::Levels(None))),
            load,
            plain("so_long games", Action::Open(Page::TileGames)).filter(|_| features.so_long),
            open_settings,
            quit,
        ],
        Page::Pause => vec![
            plain("Resume", Action::Resume),
            plain("Restart the level", Action::Restart),
            plain("Quick save", Action::QuickSave),
            load,
            plain("Edit this map", Action::Edit).filter(|_| features.editor),
            open_settings,
            plain("Title menu", Action::ToTitle),
            quit,
        ],
        Page::Levels(game) => Source::built_in(game)
            .into_iter()
            .map(|(name, source)| plain(&name, Action::Play(source)))
            .collect(),
        Page::TileGames => tile_games
            .map(|(name, game)| plain(name, Action::Open(Page::Levels(Some(game)))))
            .collect(),
        Page::Settings => {
            let picture = [
                Setting::Sensitivity,
                Setting::Invert,
                Setting::Fov,
                Setting::Look,
                Setting::RenderScale,
                Setting::Vsync,
            ]
            .map(setting);
            let games = [None]
                .into_iter()
                .chain(tile_games.map(|(_, game)| Some(game)));
            let keys = games.map(|game| {
                plain(
                    &format!("Keys: {}", game_name(game)),
                    Action::Open(Page::Keys(game)),
                )
            });
            picture
                .into_iter()
                .chain([setting(Setting::Volume).filter(|_| features.audio)])
                .chain(keys)
                .collect()
        }
        Page::Keys(game) => {
            let bindings = Bindings::new(game, settings);
            let row = |&(button, _): &(Button, _)| {
                Some(Entry(
                    button.name().into(),
                    controls.labels(&bindings, &[button]),
                    Action::Rebind(game, button),
                ))
            };
            bindings
                .table
                .iter()
                .map(row)
                .chain([plain("Reset these keys", Action::ResetKeys(game))])
                .collect()
        }
    };
    entries
        .into_iter()
        .chain([plain("Back", Action::Back).filter(|_| !matches!(page, Page::Title | Page::Pause))])
        .flatten()
        .collect()
}
