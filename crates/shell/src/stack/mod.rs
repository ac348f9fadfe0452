//! The stack of screens, and the routing of input, messages and effects through it.

mod clicks;
mod matches;
mod web_page;

use std::mem;
use std::time::Duration;

use cub3d_engine::view::View;
use cub3d_format::theme::Music;
use cub3d_format::{Source, printable};
use cub3d_game::{Game, GameKind, Outcome, Setup};
use cub3d_input::{
    Control, Device, InputEvent, Keyboard, MouseButton, Pad, PadEvent, Press, Sticks, System,
};
use cub3d_render::scene::Scene;
use cub3d_store::TimeList;
use cub3d_store::saves::{SaveList, SaveSlot};
use cub3d_store::settings::Settings;
use cub3d_ui::ShellUi;
use glam::Vec2;

use crate::Build;

pub use self::web_page::Parked;

use self::clicks::Clicks;
use super::protocol::{Reply, Request, ServiceRequest, WindowRequest};
use super::screen::{
    Backdrop, Effect, Interaction, Message, PlayOptions, Screen, ScreenContext, WindowSize,
};
use super::screens::{Editor, Menu, MenuPage, Play, TitleCard, store_name};
use super::settings::SettingsChange;
use super::shortcuts::{Intent, Scope, ScreenKind};
use super::toast::Toast;

/// The screen that opens over the first game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Opening {
    Nothing,
    TitleCard,
    /// The title card, after an offer to continue if the level has been left unfinished.
    OfferOrTitleCard,
    TitleMenu,
}

/// The shell's initial state.
pub struct Start {
    pub game: Game,
    pub view: View,
    pub opening: Opening,
    pub is_recorded: bool,
    pub settings: Settings,
    pub options: PlayOptions,
    pub system: System,
    pub build: Build,
}

pub struct Shell {
    /// The bottom screen is always a backdrop.
    stack: Vec<Box<dyn Screen>>,
    context: ScreenContext,
    pad: Pad,
    /// Whether to offer an unfinished level when the saves are first listed.
    may_offer: bool,
    clicks: Clicks,
    /// Counts the changes of the top screen.
    serial: u64,
    toast: Toast,
    /// Changes are held back while a toast shows, so that a spin of the wheel is stored once.
    pending_settings: Vec<SettingsChange>,
    requests: Vec<Request>,
}

impl Shell {
    pub fn new(start: Start) -> Self {
        let level = start.game.level.clone();
        let scope = Scope {
            place: ScreenKind::Playing,
            game: GameKind::of(&level),
            features: level.features,
            build: start.build,
            has_jumping: level.has_jumping(),
            is_playtest: false,
            is_match: false,
            system: start.system,
        };
        let context = ScreenContext {
            settings: start.settings,
            keyboard: Keyboard::new(start.system),
            options: start.options,
            scope,
            setup: start.game.setup,
            saves: SaveList::default(),
            best_times: TimeList::default(),
            level_in_progress: None,
            own_map: None,
            match_status: None,
            is_active: true,
            window_size: WindowSize::default(),
            sticks: Sticks::default(),
            cursor: Vec2::NEG_ONE,
            pointed: None,
            device: Device::Keys,
            is_double_click: false,
            now: Duration::ZERO,
        };
        let title_card = Box::new(TitleCard::new(&level));
        let mut play = Play::with_view(start.game, start.view.into(), &context);
        if start.is_recorded {
            play.session.start_recording();
        }
        let mut shell = Self {
            stack: vec![Box::new(play)],
            context,
            pad: Pad::default(),
            may_offer: start.opening == Opening::OfferOrTitleCard,
            clicks: Clicks::default(),
            serial: 0,
            toast: Toast::default(),
            pending_settings: Vec::new(),
            requests: vec![Request::Service(ServiceRequest::LevelStarted(level))],
        };
        match start.opening {
            Opening::Nothing => {}
            Opening::TitleCard | Opening::OfferOrTitleCard => shell.stack.push(title_card),
            Opening::TitleMenu => shell.stack.push(Box::new(Menu::new(MenuPage::Title))),
        }
        shell.refresh_context();
        shell
    }

    pub fn handle(&mut self, event: InputEvent) {
        // Typing does not change the device, since the keys may be a phone's on-screen keyboard.
        if let Some(device) = event
            .device()
            .filter(|_| self.place() != ScreenKind::Typing)
        {
            self.context.device = device;
        }
        self.take_input(event);
    }

    /// Handles touch input that has been translated to mouse or gamepad events.
    pub fn handle_touch(&mut self, event: InputEvent) {
        self.context.device = Device::Touch;
        self.take_input(event);
    }

    fn take_input(&mut self, event: InputEvent) {
        match event {
            InputEvent::Press(press) => self.press(press),
            InputEvent::Release(control) => self.interact(Interaction::Release(control)),
            InputEvent::Text(text) => self.interact(Interaction::Text(text)),
            InputEvent::Legend(key, legend) => self.context.keyboard.learn(key, legend),
            InputEvent::RestingCursor(position) => self.context.cursor = position,
            InputEvent::Cursor(position) if position == self.context.cursor => {}
            InputEvent::Cursor(position) => {
                self.context.cursor = position;
                self.interact(Interaction::CursorMoved);
            }
            InputEvent::Motion { delta, is_doubled } => {
                self.interact(Interaction::Motion { delta, is_doubled })
            }
            InputEvent::Scroll(scroll) => self.scroll(scroll),
            InputEvent::Pad(event) => self.handle_pad(&event),
            InputEvent::Active(is_active) => {
                self.context.is_active = is_active;
                if !is_active {
                    self.top().suspend();
                }
            }
        }
    }

    /// Call before input, since an idle window draws no frames that would update the time.
    pub fn set_time(&mut self, now: Duration) {
        self.context.now = now;
    }

    pub fn answer(&mut self, reply: Reply) {
        self.send(Message::Reply(reply));
    }

    /// Call before each frame, with the time since the program began.
    pub fn advance(&mut self, now: Duration) {
        self.context.now = now;
        let top = Some(self.stack.len() - 1).filter(|_| self.context.is_active);
        if let Some(index) = self.match_screen().or(top) {
            let effects = self.stack[index].advance(&self.context);
            self.apply(index, effects);
        }
        self.toast.advance(now);
        if self.toast.text().is_none() {
            self.store_settings();
        }
    }

    /// `readout` is the platform's own lines for the top left corner.
    pub fn compose(&mut self, window_size: WindowSize, readout: Vec<String>) -> &Scene {
        self.context.window_size = window_size;
        let ui = ShellUi {
            readout,
            ..self.ui()
        };
        backdrop(&mut self.stack).compose(window_size, ui, &self.context)
    }

    /// Like [`Self::compose`], without the toast, for a screenshot.
    pub fn compose_without_toast(
        &mut self,
        window_size: WindowSize,
        readout: Vec<String>,
    ) -> &Scene {
        let ui = ShellUi {
            readout,
            toast: None,
            ..self.ui()
        };
        backdrop(&mut self.stack).compose(window_size, ui, &self.context)
    }

    pub fn take_requests(&mut self) -> Vec<Request> {
        mem::take(&mut self.requests)
    }

    /// Closes every screen. Returns the final requests, which save the user's work.
    pub fn close(mut self) -> Vec<Request> {
        self.close_from(0);
        self.requests
    }

    /// Whether the next frame will differ even with no input.
    pub fn is_moving(&self) -> bool {
        let status = self.context.match_status.as_ref();
        self.is_in_play() || status.is_some_and(|status| status.ending.is_none())
    }

    /// Whether input goes to a level.
    fn is_in_play(&self) -> bool {
        self.context.is_active && self.place() == ScreenKind::Playing
    }

    /// The time at which an idle window next needs a redraw.
    pub fn next_change(&self) -> Option<Duration> {
        let is_animating = self.stack.last().is_some_and(|top| top.is_animating());
        is_animating
            .then_some(self.context.now)
            .or(self.toast.until())
    }

    pub fn captures_cursor(&self) -> bool {
        let Scope { game, features, .. } = self.context.scope;
        self.is_in_play() && game == GameKind::Shooter && features.mouse_look
    }

    pub fn map_name(&mut self) -> String {
        backdrop(&mut self.stack).name()
    }

    pub fn settings(&self) -> &Settings {
        &self.context.settings
    }

    pub fn music(&self) -> Music {
        let wanted = self.stack.iter().rev().find_map(|screen| screen.music());
        let wanted = wanted.unwrap_or_default();
        let Settings { volume, music, .. } = self.context.settings;
        let share = if self.context.is_active {
            volume * music
        } else {
            0.0
        };
        Music {
            is_fight: wanted.is_fight && self.is_moving(),
            // Squared, as for sound effects, since hearing is logarithmic.
            loudness: wanted.loudness * (share * share) as f32,
            ..wanted
        }
    }

    pub fn place(&self) -> ScreenKind {
        self.context.scope.place
    }

    pub fn ui(&self) -> ShellUi {
        ShellUi {
            card: self.card(),
            card_serial: self.serial,
            is_for_touch: self.context.device == Device::Touch,
            match_ui: (self.stack.iter().filter(|_| self.context.options.hud))
                .find_map(|screen| screen.match_ui(&self.context)),
            text_box: self.stack.last().and_then(|top| top.text_box()),
            toast: self
                .toast
                .text()
                .filter(|_| self.context.options.hud)
                .map(String::from),
            ..ShellUi::default()
        }
    }

    pub fn game(&mut self) -> &Game {
        backdrop(&mut self.stack).game()
    }

    pub fn hotspots(&mut self) -> &[cub3d_ui::editor::Hotspot] {
        backdrop(&mut self.stack).hotspots()
    }

    fn top(&mut self) -> &mut dyn Screen {
        self.stack
            .last_mut()
            .expect("the first screen is never closed alone")
            .as_mut()
    }

    /// Updates the screens' context after the stack or the game has changed.
    fn refresh_context(&mut self) {
        let place = self.top().place();
        if (self.place(), place) == (ScreenKind::Playing, ScreenKind::ResultCard) {
            self.clicks.wait_for_quiet(self.context.now);
        }
        let has = |place: ScreenKind| self.stack.iter().any(|screen| screen.place() == place);
        let is_playtest = has(ScreenKind::Editing) && has(ScreenKind::Playing);
        self.context.match_status = self.stack.iter().find_map(|screen| screen.match_status());
        let is_match = self.context.match_status.is_some();
        let game = backdrop(&mut self.stack).game();
        self.context.scope = Scope {
            place,
            game: GameKind::of(&game.level),
            features: game.level.features,
            has_jumping: game.level.has_jumping(),
            is_playtest,
            is_match,
            ..self.context.scope
        };
        let is_under_way = game.ticks() > 0 && game.outcome() == Outcome::Playing;
        self.context.level_in_progress = is_under_way.then(|| (game.level.title(), game.ticks()));
        let is_own =
            matches!(game.level.source, Source::File(_)) && game.level.tile_game().is_none();
        self.context.own_map = is_own.then(|| game.level.source.clone());
        self.context.setup = Setup {
            position: None,
            height: None,
            angle: None,
            difficulty: self.context.settings.difficulty,
            carried: None,
            is_arcade: self.context.setup.is_arcade,
            players: 1,
            mode: None,
            carried_by_seat: Default::default(),
            ..game.fresh_setup()
        };
    }

    fn handle_pad(&mut self, event: &PadEvent) {
        match event {
            PadEvent::Connected(name) => self.toast.say(&format!("Connected: {}", printable(name))),
            PadEvent::Disconnected if self.is_in_play() => {
                self.send(Message::Intent(Intent::OpenMenu))
            }
            _ => {}
        }
        for (button, is_down) in self.pad.apply(event) {
            // Unlike keys, a pad also reaches a window that does not have the focus.
            if is_down && self.context.is_active {
                self.press(Press::of(Control::Pad(button)));
            } else {
                self.interact(Interaction::Release(Control::Pad(button)));
            }
        }
        self.context.sticks = self.pad.sticks();
    }

    fn press(&mut self, press: Press) {
        if press.control == Control::Mouse(MouseButton::Left) && self.consume_click() {
            return;
        }
        match self.context.keymap(self.context.scope).find(&press) {
            Some((_, intent)) if press.is_repeat && !intent.repeats() => {}
            Some((_, intent)) => self.send(Message::Intent(intent)),
            None => self.interact(Interaction::Press(press)),
        }
    }

    fn interact(&mut self, interaction: Interaction) {
        let cursor = self.context.cursor;
        self.context.pointed = self.card_view().spot_at(cursor);
        let top = self.stack.len() - 1;
        let effects = self.stack[top].interact(interaction, &self.context);
        self.apply(top, effects);
    }

    fn send(&mut self, mut message: Message) {
        for index in (0..self.stack.len()).rev() {
            match self.stack[index].receive(message, &self.context) {
                Ok(effects) => return self.apply(index, effects),
                Err(passed) => message = passed,
            }
        }
        let effects = match message {
            Message::Intent(intent) => self.follow(intent),
            Message::Reply(reply) => self.take_reply(reply),
            Message::Named(name) => vec![store_name(&name)],
            Message::Join(link) => return self.join(&link),
            // The screen that the message was for has closed.
            _ => Vec::new(),
        };
        self.apply(self.stack.len() - 1, effects);
    }

    /// Handles an intent that no screen has taken.
    fn follow(&mut self, intent: Intent) -> Vec<Effect> {
        let window = |request: WindowRequest| vec![Effect::Request(Request::Window(request))];
        match intent {
            Intent::Quit | Intent::QuitTileGame => window(WindowRequest::Quit),
            Intent::FrameTimes => window(WindowRequest::ToggleFrameTimes),
            Intent::FullScreen => window(WindowRequest::ToggleFullScreen),
            Intent::Screenshot => window(WindowRequest::Screenshot),
            Intent::Back => vec![Effect::Close],
            Intent::ScrollCard(steps) => {
                self.card_view().scroll_steps(steps);
                Vec::new()
            }
            Intent::LeaveMatch => self.leave_match(),
            Intent::OpenMenu => vec![Effect::push(Menu::new(MenuPage::Pause))],
            Intent::QuickLoad => vec![Effect::Send(Message::Load(SaveSlot::Quick))],
            Intent::OpenEditor => {
                let source = self.game().level.source.clone();
                vec![Effect::service(ServiceRequest::OpenEditor(source))]
            }
            Intent::ChooseArcade(is_arcade) => {
                self.context.setup.is_arcade = is_arcade;
                Vec::new()
            }
            Intent::SwitchView => {
                self.context.options.first_person = !self.context.options.first_person;
                Vec::new()
            }
            _ => Vec::new(),
        }
    }

    /// Handles a reply that no screen has taken.
    fn take_reply(&mut self, reply: Reply) -> Vec<Effect> {
        match reply {
            Reply::Notice(text) | Reply::Done(text) => vec![Effect::Say(text)],
            Reply::Saved => vec![Effect::say("Saved")],
            Reply::BestTimes(times) => {
                self.context.best_times = times;
                Vec::new()
            }
            Reply::Saves(saves) => {
                self.context.saves = saves;
                let level = self.game().level.clone();
                let may_offer = mem::take(&mut self.may_offer);
                Vec::from_iter(Menu::offer(&level, &self.context).filter(|_| may_offer))
            }
            Reply::Level(level) => {
                let mut effects = Play::start(&level, &self.context).replace_stack();
                effects.push(Effect::push(TitleCard::new(&level)));
                effects.extend(Menu::offer(&level, &self.context));
                effects
            }
            Reply::EditorOpened(map) => {
                let from = backdrop(&mut self.stack).game();
                Editor::open(*map, from, &self.context)
            }
            // The screen that asked has gone.
            _ => Vec::new(),
        }
    }

    /// `index` is that of the screen which returned the effects.
    fn apply(&mut self, index: usize, effects: Vec<Effect>) {
        for effect in effects {
            match effect {
                Effect::Push(screen) => {
                    self.top().suspend();
                    self.stack.push(screen);
                    self.serial += 1;
                }
                Effect::Close => self.close_at(index),
                Effect::CloseAbove => self.close_from(index + 1),
                Effect::Replace(screen) => {
                    self.close_from(0);
                    self.stack.push(screen);
                }
                Effect::Send(message) => self.send(message),
                Effect::Say(text) => self.toast.say(&text),
                Effect::Hint(text) => self.toast.say_once(text),
                Effect::ChangeSettings(change) => {
                    change(&mut self.context.settings);
                    self.pending_settings.push(change);
                }
                Effect::Request(request) => self.requests.push(request),
            }
            self.refresh_context();
        }
    }

    fn close_from(&mut self, first: usize) {
        for index in (first..self.stack.len()).rev() {
            self.close_at(index);
        }
    }

    fn close_at(&mut self, index: usize) {
        self.serial += 1;
        let last_requests = self.stack.remove(index).close(&self.context);
        self.requests
            .extend(last_requests.into_iter().map(Request::Service));
        self.store_settings();
    }

    /// Requests that the pending settings changes be stored.
    pub fn store_settings(&mut self) {
        if !self.pending_settings.is_empty() {
            let changes = mem::take(&mut self.pending_settings);
            self.requests
                .push(Request::Service(ServiceRequest::StoreSettings(changes)));
        }
    }
}

/// The topmost screen that fills the window.
fn backdrop(stack: &mut [Box<dyn Screen>]) -> &mut dyn Backdrop {
    let found = stack.iter_mut().rev().find_map(|screen| screen.backdrop());
    found.expect("the first screen is a backdrop")
}
