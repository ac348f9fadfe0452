//! One page of a menu. An inner page is another screen on top of it.

mod levels;
mod matches;

use cub3d_format::board::TileGame;
use cub3d_format::theme::{Music, Theme};
use cub3d_format::{Features, IS_IN_PAGE, Level, Source};
use cub3d_game::{Button, GameKind, minutes_and_seconds};
use cub3d_input::{Bindings, Control, Device, MouseButton, Wheel};
use cub3d_net::GuestId;
use cub3d_store::saves::{ListedSave, SaveSlot, Stamp};
use cub3d_ui::{Card, CardRow, CardSpot, CardStyle, Illustration};

use self::matches::{HostForm, MatchTarget};
use super::rebinding::Rebinding;
use crate::protocol::ServiceRequest;
use crate::screen::{Effect, Interaction, Message, MessageResult, Screen, ScreenContext};
use crate::settings::Setting;
use crate::shortcuts::{Intent, ScreenKind};

const SAVES_PER_PAGE: usize = 9;
const CAMPAIGN: MenuPage = MenuPage::Levels(GameKind::Shooter);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum MenuPage {
    Title,
    Pause,
    /// The built-in levels of one game.
    Levels(GameKind),
    /// The pacman levels, played by the arcade rules.
    ArcadeLevels,
    TileGames,
    Save,
    /// A page of saves, starting at this index.
    Load(usize),
    /// Asks whether to continue from this autosave, or to start its level again.
    Offer(SaveSlot),
    Settings,
    Comfort,
    Keys(GameKind),
    Host,
    Join,
    /// Everyone in the match.
    Players,
    /// Says why a match has ended.
    MatchOver,
}

/// What choosing an entry does.
#[derive(Clone)]
enum Target {
    Intent(Intent),
    Level(Source),
    Page(MenuPage),
    Save(SaveSlot),
    Load(SaveSlot),
    StartOver(Stamp),
    Setting(Setting),
    Rebind(GameKind, Button),
    ResetKeys(GameKind),
    Match(MatchTarget),
}

impl Target {
    /// Whether left and right change the entry's value.
    fn is_setting(&self) -> bool {
        matches!(self, Self::Setting(_) | Self::Match(MatchTarget::Field(_)))
    }
}

struct Entry {
    row: CardRow,
    target: Target,
}

/// Builds the entries of a page.
struct Entries<'a> {
    list: Vec<Entry>,
    context: &'a ScreenContext,
}

impl Entries<'_> {
    fn add(&mut self, label: &str, target: Target) -> &mut CardRow {
        let value = match target {
            Target::Setting(setting) => setting.value(&self.context.settings),
            Target::Rebind(game, button) => self.keys_of(game, button),
            Target::Save(slot) | Target::Load(slot) => summary(self.context.saves.get(slot)),
            Target::Intent(Intent::Resume) => (self.context.level_in_progress.iter())
                .map(|(title, ticks)| title_and_time(title, *ticks))
                .collect(),
            _ => String::new(),
        };
        let row = CardRow::new(label, value);
        &mut self.list.push_mut(Entry { row, target }).row
    }

    fn features(&self) -> Features {
        self.context.scope.build.features
    }

    fn keys_of(&self, game: GameKind, button: Button) -> String {
        let keyboard = &self.context.keyboard;
        let bindings = Bindings::new(game, keyboard.system, &self.context.settings.keys);
        let keys = bindings.label(button, keyboard);
        if keys.is_empty() {
            "no key".into()
        } else {
            keys
        }
    }

    fn setting(&mut self, setting: Setting) {
        self.add(setting.name(), Target::Setting(setting));
    }

    fn load_page(&mut self) {
        if !self.context.saves.0.is_empty() {
            self.add("Load", Target::Page(MenuPage::Load(0)));
        }
    }

    fn quit(&mut self) {
        if !IS_IN_PAGE {
            self.add("Quit", Target::Intent(Intent::Quit));
        }
    }

    fn title(&mut self) {
        if self.context.level_in_progress.is_some() {
            self.add("Continue", Target::Intent(Intent::Resume));
        } else if let Some(last) = self.context.saves.0.first() {
            self.add("Continue", Target::Load(last.slot));
        }
        self.add("New game", Target::Level(Source::first_built_in()));
        if self.features().campaign {
            self.setting(Setting::Difficulty);
        }
        self.add("Choose a level", Target::Page(CAMPAIGN));
        self.load_page();
        self.ways_into_a_match();
        if self.features().so_long {
            self.add("so_long games", Target::Page(MenuPage::TileGames));
        }
        self.add("Settings", Target::Page(MenuPage::Settings));
        self.quit();
    }

    fn saves(&mut self, first: usize) {
        let saves = &self.context.saves.0;
        for save in saves.iter().skip(first).take(SAVES_PER_PAGE) {
            self.add(&save.slot.name(), Target::Load(save.slot));
        }
        if saves.len() > first + SAVES_PER_PAGE {
            self.add(
                "Older saves",
                Target::Page(MenuPage::Load(first + SAVES_PER_PAGE)),
            );
        }
    }

    fn offer(&mut self, slot: SaveSlot) {
        self.add("Continue", Target::Load(slot));
        if let Some(save) = self.context.saves.get(slot) {
            self.add("Start again, in its place", Target::StartOver(save.stamp));
        }
        self.add("Title menu", Target::Page(MenuPage::Title));
    }

    fn pause(&mut self) {
        self.add("Resume", Target::Intent(Intent::Back));
        self.add("Restart the level", Target::Intent(Intent::Restart));
        // A playtest cannot save or load, and has no entry that would close its editor.
        if self.context.scope.is_playtest {
            self.add("Back to the editor", Target::Intent(Intent::LeavePlaytest));
            self.add("Controls", Target::Intent(Intent::ShowHelp));
            self.add("Settings", Target::Page(MenuPage::Settings));
        } else {
            self.add("Quick save", Target::Intent(Intent::QuickSave));
            self.add("Save", Target::Page(MenuPage::Save));
            self.load_page();
            if self.context.scope.build.has_editor {
                self.add("Edit this map", Target::Intent(Intent::OpenEditor));
            }
            self.add("Controls", Target::Intent(Intent::ShowHelp));
            self.add("Settings", Target::Page(MenuPage::Settings));
            self.add("Title menu", Target::Page(MenuPage::Title));
        }
        self.quit();
    }

    fn settings(&mut self) {
        self.setting(Setting::Sensitivity);
        self.setting(Setting::Invert);
        self.setting(Setting::Fov);
        self.setting(Setting::Look);
        self.setting(Setting::RenderScale);
        if !IS_IN_PAGE {
            self.setting(Setting::Vsync);
        }
        if self.context.scope.build.has_audio {
            self.setting(Setting::Volume);
            self.setting(Setting::Music);
        }
        self.add("Comfort", Target::Page(MenuPage::Comfort));
        for game in built_games(self.features()).filter(|_| self.context.device != Device::Touch) {
            self.add(
                &format!("Keys: {}", game.name()),
                Target::Page(MenuPage::Keys(game)),
            );
        }
    }

    fn comfort(&mut self) {
        self.setting(Setting::Brightness);
        self.setting(Setting::Bob);
        self.setting(Setting::Flashes);
        if self.features().weapons {
            self.setting(Setting::Crosshair);
        }
    }

    fn keys(&mut self, game: GameKind) {
        for button in Bindings::defaults(game, self.context.keyboard.system).buttons() {
            self.add(button.name(), Target::Rebind(game, button));
        }
        self.add("Reset these keys", Target::ResetKeys(game));
    }
}

fn summary(save: Option<&ListedSave>) -> String {
    match save.map(|save| &save.label) {
        None => "empty".into(),
        Some(None) => String::new(),
        Some(Some(label)) => title_and_time(&label.title, label.ticks),
    }
}

fn title_and_time(title: &str, ticks: u64) -> String {
    format!("{title}, {}", minutes_and_seconds(ticks))
}

fn built_games(features: Features) -> impl Iterator<Item = GameKind> {
    GameKind::ALL
        .into_iter()
        .filter(move |&game| game == GameKind::Shooter || features.so_long)
}

pub(crate) struct Menu {
    page: MenuPage,
    chosen: usize,
    /// The filled slot that has just been chosen once. Choosing it again replaces its save.
    pending_overwrite: Option<SaveSlot>,
    /// The same, for the player whom the host is about to remove.
    pending_removal: Option<GuestId>,
    host_form: HostForm,
    has_been_clicked: bool,
    wheel: Wheel,
}

impl Menu {
    pub fn new(page: MenuPage) -> Self {
        Self {
            page,
            chosen: 0,
            pending_overwrite: None,
            pending_removal: None,
            host_form: HostForm::default(),
            has_been_clicked: false,
            wheel: Wheel::default(),
        }
    }

    /// Opens a page. Saves are listed again where needed, since another window may have saved.
    pub fn open(page: MenuPage) -> Vec<Effect> {
        let mut effects = vec![Effect::push(Self::new(page))];
        if page == MenuPage::Title {
            effects.push(Effect::Send(Message::SaveProgress));
        }
        if matches!(page, MenuPage::Title | MenuPage::Save | MenuPage::Load(0)) {
            effects.push(Effect::service(ServiceRequest::ListSaves));
        }
        if page == CAMPAIGN {
            effects.push(Effect::service(ServiceRequest::ListBestTimes));
        }
        effects
    }

    /// Offers to continue from an unfinished autosave of a level that is about to start afresh.
    pub fn offer(level: &Level, context: &ScreenContext) -> Option<Effect> {
        let save = context.saves.unfinished(level)?;
        Some(Effect::push(Self::new(MenuPage::Offer(save.slot))))
    }

    fn entries(&self, context: &ScreenContext) -> Vec<Entry> {
        let mut entries = Entries {
            list: Vec::new(),
            context,
        };
        match self.page {
            MenuPage::Title => entries.title(),
            MenuPage::Pause if context.scope.is_match => entries.match_menu(),
            MenuPage::Pause => entries.pause(),
            MenuPage::Levels(GameKind::Shooter) => entries.campaign(),
            MenuPage::Levels(GameKind::Tiles(game)) => entries.tile_levels(game),
            MenuPage::ArcadeLevels => entries.tile_levels(TileGame::Pacman),
            MenuPage::TileGames => entries.tile_games(),
            MenuPage::Save => {
                for slot in SaveSlot::numbered() {
                    entries.add(&slot.name(), Target::Save(slot));
                }
            }
            MenuPage::Load(first) => entries.saves(first),
            MenuPage::Offer(slot) => entries.offer(slot),
            MenuPage::Settings => entries.settings(),
            MenuPage::Comfort => entries.comfort(),
            MenuPage::Keys(game) => entries.keys(game),
            MenuPage::Host => entries.host(&self.host_form),
            MenuPage::Join => entries.join(),
            MenuPage::Players => entries.players(),
            MenuPage::MatchOver => entries.match_over(),
        }
        if self.place() == ScreenKind::InnerPage {
            entries.add("Back", Target::Intent(Intent::Back));
        }
        entries.list
    }

    /// Moves the selection, wrapping at both ends.
    fn move_choice(&mut self, steps: i32, context: &ScreenContext) {
        let entries = self.entries(context);
        self.chosen = (self.chosen as i32 + steps).rem_euclid(entries.len() as i32) as usize;
        // The window tests find a row by this.
        log::trace!("menu row: {}", entries[self.chosen].row.label);
        self.pending_overwrite = None;
        self.pending_removal = None;
    }

    fn target(&self, context: &ScreenContext) -> Option<Target> {
        Some(self.entries(context).get(self.chosen)?.target.clone())
    }

    fn change(&mut self, steps: i32, context: &ScreenContext) -> Vec<Effect> {
        match self.target(context) {
            Some(Target::Setting(setting)) => vec![Effect::ChangeSettings(
                setting.step(&context.settings, steps),
            )],
            Some(Target::Match(MatchTarget::Field(field))) => {
                self.host_form.step(field, steps, context);
                Vec::new()
            }
            _ => Vec::new(),
        }
    }

    fn accept(&mut self, context: &ScreenContext) -> Vec<Effect> {
        let Some(target) = self.target(context) else {
            return Vec::new();
        };
        match target {
            Target::Intent(intent) => vec![Effect::intend(intent)],
            Target::Level(source) => vec![
                Effect::intend(Intent::ChooseArcade(self.page == MenuPage::ArcadeLevels)),
                Effect::service(ServiceRequest::LoadLevel(source)),
            ],
            Target::Save(slot)
                if context.saves.get(slot).is_some() && self.pending_overwrite != Some(slot) =>
            {
                self.pending_overwrite = Some(slot);
                Vec::new()
            }
            Target::Save(slot) => vec![Effect::Close, Effect::Send(Message::Save(slot))],
            Target::Load(slot) => vec![Effect::Send(Message::Load(slot))],
            Target::StartOver(stamp) => {
                vec![Effect::Close, Effect::Send(Message::StartOver(stamp))]
            }
            Target::Page(page) => Self::open(page),
            Target::Setting(_) => self.change(1, context),
            Target::Match(target) => self.accept_for_match(target, context),
            Target::Rebind(game, button) => vec![Effect::push(Rebinding { game, button })],
            Target::ResetKeys(game) => {
                vec![Effect::ChangeSettings(Box::new(move |settings| {
                    _ = settings.keys.remove(game.name())
                }))]
            }
        }
    }

    fn heading(&self, context: &ScreenContext) -> Option<String> {
        Some(match self.page {
            MenuPage::Title => return None,
            MenuPage::Pause if context.scope.is_match => "The game goes on".into(),
            MenuPage::Pause => "Paused".into(),
            MenuPage::Host => "Host a game".into(),
            MenuPage::Join => "Join a game".into(),
            MenuPage::Players => "Players".into(),
            MenuPage::MatchOver => "The game is over".into(),
            MenuPage::Levels(GameKind::Shooter) => "The campaign".into(),
            MenuPage::Levels(_) | MenuPage::ArcadeLevels => {
                levels::tile_game_name(self.page)?.into()
            }
            MenuPage::TileGames => "so_long".into(),
            MenuPage::Save => "Save".into(),
            MenuPage::Load(_) => "Load".into(),
            MenuPage::Offer(_) => "Unfinished level".into(),
            MenuPage::Settings => "Settings".into(),
            MenuPage::Comfort => "Comfort".into(),
            MenuPage::Keys(game) => format!("Keys: {}", game.name()),
        })
    }

    /// The picture of the selected level or save. The frame is drawn even without one, so that the
    /// rows do not move.
    fn illustration(&self, context: &ScreenContext) -> Option<Illustration> {
        if self.page == CAMPAIGN {
            return Some(levels::illustration(self.chosen));
        }
        if !matches!(
            self.page,
            MenuPage::Save | MenuPage::Load(_) | MenuPage::Offer(_)
        ) {
            return None;
        }
        let label = match self.target(context) {
            Some(Target::Save(slot) | Target::Load(slot)) => context.saves.get(slot),
            _ => None,
        };
        let label = label.and_then(|save| save.label.as_ref());
        Some(Illustration {
            picture: label.and_then(|label| label.picture.clone()),
            caption: label.map(|label| label.details.clone()).unwrap_or_default(),
        })
    }

    fn prompt(&self, context: &ScreenContext) -> String {
        let target = self.target(context);
        let is_overwrite_pending =
            matches!(target, Some(Target::Save(slot)) if self.pending_overwrite == Some(slot));
        if context.device == Device::Touch {
            return match self.page {
                MenuPage::Save if is_overwrite_pending => {
                    "Tap it again to replace this save".into()
                }
                MenuPage::Save => "Tap a slot".into(),
                _ => String::new(),
            };
        }
        let way_out = match self.place() {
            ScreenKind::InnerPage => (Intent::Back, "goes back"),
            ScreenKind::PauseMenu if context.scope.is_playtest => (Intent::LeavePlaytest, "edits"),
            _ => (Intent::Quit, "quits"),
        };
        let keys = context.keys_at(self.place());
        let does = match target {
            Some(target) if target.is_setting() => {
                let mut parts = vec!["Left and right change it".into(), keys.prompt(&[way_out])];
                parts.retain(|part| !part.is_empty());
                return parts.join(", ");
            }
            Some(Target::Rebind(..)) => "rebinds",
            Some(Target::Match(MatchTarget::Remove(_))) => "removes",
            _ if is_overwrite_pending => "again replaces this save",
            _ => "chooses",
        };
        keys.prompt(&[(Intent::Accept, does), way_out])
    }
}

impl Screen for Menu {
    fn place(&self) -> ScreenKind {
        match self.page {
            MenuPage::Title | MenuPage::Offer(_) | MenuPage::MatchOver => ScreenKind::TitleMenu,
            MenuPage::Pause => ScreenKind::PauseMenu,
            _ => ScreenKind::InnerPage,
        }
    }

    fn interact(&mut self, interaction: Interaction, context: &ScreenContext) -> Vec<Effect> {
        // A click beside the menu may be meant only to focus the window.
        match (interaction, context.pointed.and_then(CardSpot::row)) {
            (Interaction::Scroll(scroll), _) => {
                let notches = self.wheel.notches(scroll);
                self.move_choice(-notches, context);
            }
            (Interaction::CursorMoved, Some(row)) => self.chosen = row,
            (Interaction::Press(press), Some(row))
                if press.control == Control::Mouse(MouseButton::Left) =>
            {
                self.chosen = row;
                // The first click of a double-click may have opened this page, or raised its
                // question.
                let is_setting = self.target(context).is_some_and(|it| it.is_setting());
                if !context.is_double_click || (is_setting && self.has_been_clicked) {
                    self.has_been_clicked = true;
                    return match context.pointed {
                        Some(CardSpot::Arrow(_, steps)) => self.change(steps, context),
                        _ => self.accept(context),
                    };
                }
            }
            (Interaction::Press(press), Some(row))
                if press.control == Control::Mouse(MouseButton::Right) =>
            {
                self.chosen = row;
                return self.change(-1, context);
            }
            _ => {}
        }
        Vec::new()
    }

    fn receive(&mut self, message: Message, context: &ScreenContext) -> MessageResult {
        match message {
            Message::Intent(Intent::MoveChoice(steps)) => {
                self.move_choice(steps, context);
                Ok(Vec::new())
            }
            Message::Intent(Intent::ChangeChoice(steps)) => Ok(self.change(steps, context)),
            Message::Intent(Intent::Accept) => Ok(self.accept(context)),
            other => Err(other),
        }
    }

    fn card(&self, context: &ScreenContext) -> Option<Card> {
        let entries = self.entries(context);
        // The list of players may have become shorter.
        let chosen = self.chosen.min(entries.len() - 1);
        let rows = entries.into_iter().map(|entry| CardRow {
            is_setting: entry.target.is_setting(),
            is_wide: self.page == MenuPage::Host,
            ..entry.row
        });
        let (style, subtitle) = match self.page {
            CAMPAIGN => (
                CardStyle::Poster,
                format!(
                    "With your best times on {}",
                    context.setup.difficulty.name()
                ),
            ),
            MenuPage::Title
            | MenuPage::TileGames
            | MenuPage::Levels(_)
            | MenuPage::ArcadeLevels => (CardStyle::Poster, String::new()),
            _ => (CardStyle::Panel, String::new()),
        };
        Some(Card {
            style,
            subtitle,
            heading: self.heading(context),
            prose: self.match_prose(context),
            illustration: self.illustration(context),
            rows: rows.collect(),
            chosen: Some(chosen),
            prompt: self.prompt(context),
            ..Card::default()
        })
    }

    fn music(&self) -> Option<Music> {
        (self.page == MenuPage::Title).then(|| Music::of(Some(Theme::Title)))
    }
}
