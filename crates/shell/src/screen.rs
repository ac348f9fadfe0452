//! The `Screen` trait. A screen owns its state, takes input and messages, and returns effects.

use std::time::Duration;

use cub3d_format::theme::Music;
use cub3d_format::{Level, Source};
use cub3d_game::{Game, Setup};
use cub3d_input::{Bindings, Control, Device, Keyboard, PointerKind, Press, Scroll, Sticks};
use cub3d_net::GuestId;
use cub3d_render::scene::Scene;
use cub3d_store::TimeList;
use cub3d_store::saves::{SaveList, SaveSlot, Stamp};
use cub3d_store::settings::Settings;
use cub3d_ui::{Card, CardSpot, MatchUi, ScreenView, ShellUi, TextBox};
use glam::{DVec2, UVec2, Vec2};

use super::keymap::Keymap;
use super::protocol::{LoadedGame, NetRequest, Reply, Request, ServiceRequest};
use super::screens::MatchStatus;
use super::settings::SettingsChange;
use super::shortcuts::{Intent, Scope, ScreenKind};

/// Input that is not a shortcut. It goes to the top screen.
pub(super) enum Interaction {
    Press(Press),
    Release(Control),
    Text(String),
    CursorMoved,
    Motion { delta: DVec2, is_doubled: bool },
    Scroll(Scroll),
}

/// A message is passed down the stack until a screen handles it.
pub(super) enum Message {
    Intent(Intent),
    Reply(Reply),
    /// The level after one that has been won.
    NextLevel(Box<Level>),
    Save(SaveSlot),
    Load(SaveSlot),
    /// Autosave now, since the player may not come back to the level.
    SaveProgress,
    /// A loaded game replaces the level that is being played.
    Resume(Box<LoadedGame>),
    /// The run that is about to start may overwrite this autosave.
    StartOver(Stamp),
    /// The text accepted in a text field.
    Typed(String),
    /// A line of chat, to be sent.
    Chat(String),
    /// The name that the player has typed.
    Named(String),
    /// The link that the player has typed.
    Join(String),
    /// The host's wish to remove someone from the match.
    Remove(GuestId),
    /// The answer to a question; true is yes.
    Answer(Topic, bool),
}

/// What a question is about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Topic {
    RestoreDraft,
    SaveOverChange,
    ReloadChangedFile,
}

/// A screen either takes a message, or hands it back for the one below.
pub(super) type MessageResult = Result<Vec<Effect>, Message>;

pub(super) enum Effect {
    Push(Box<dyn Screen>),
    /// Closes the screen that returns it.
    Close,
    /// Closes every screen above the one that returns it.
    CloseAbove,
    /// Closes every screen, and opens this one.
    Replace(Box<dyn Screen>),
    Send(Message),
    Say(String),
    /// Shows a toast, unless this hint has been shown before.
    Hint(String),
    ChangeSettings(SettingsChange),
    Request(Request),
}

impl Effect {
    pub fn push(screen: impl Screen + 'static) -> Self {
        Self::Push(Box::new(screen))
    }

    pub fn say(text: impl Into<String>) -> Self {
        Self::Say(text.into())
    }

    pub fn intend(intent: Intent) -> Self {
        Self::Send(Message::Intent(intent))
    }

    pub fn net(request: NetRequest) -> Self {
        Self::service(ServiceRequest::Net(request))
    }

    pub fn service(request: ServiceRequest) -> Self {
        Self::Request(Request::Service(request))
    }
}

/// What the command line has fixed for every level.
#[derive(Clone, Copy)]
pub struct PlayOptions {
    pub hud: bool,
    pub first_person: bool,
    pub pointer: PointerKind,
    /// See [`Viewport::plane`](cub3d_engine::view::Viewport::plane).
    pub plane: Option<f64>,
    /// The picture size that F4's numbers are computed for, even if the window has been resized.
    pub size: Option<UVec2>,
}

/// The window, as far as screens care.
#[derive(Clone, Copy)]
pub struct WindowSize {
    /// In pixels.
    pub size: UVec2,
    /// Physical pixels per point.
    pub scale_factor: f32,
    /// See [`Scene::scale`].
    pub render_scale: f32,
}

impl Default for WindowSize {
    fn default() -> Self {
        Self {
            size: UVec2::new(1280, 720),
            scale_factor: 1.0,
            render_scale: 1.0,
        }
    }
}

/// Shell state that every screen may read.
pub(super) struct ScreenContext {
    pub settings: Settings,
    pub keyboard: Keyboard,
    pub options: PlayOptions,
    pub scope: Scope,
    /// The setup for a level that starts now.
    pub setup: Setup,
    pub saves: SaveList,
    pub best_times: TimeList,
    /// The title and the ticks of the level that is in progress beneath the menus.
    pub level_in_progress: Option<(String, u64)>,
    /// The map beneath the menus, if it is a `.cub` file of the user's.
    pub own_map: Option<Source>,
    /// The match that is being joined or played.
    pub match_status: Option<MatchStatus>,
    /// Whether the window has the focus.
    pub is_active: bool,
    /// As of the last frame.
    pub window_size: WindowSize,
    pub sticks: Sticks,
    pub cursor: Vec2,
    /// The part of the card that the cursor is on.
    pub pointed: Option<CardSpot>,
    pub device: Device,
    /// Whether the last click came right after another, in the same place.
    pub is_double_click: bool,
    /// The time since the program began.
    pub now: Duration,
}

impl ScreenContext {
    pub fn keymap(&self, scope: Scope) -> Keymap<'_> {
        let bindings = Bindings::new(scope.game, self.keyboard.system, &self.settings.keys);
        let bindings = if scope.has_jumping {
            bindings.with_jumping()
        } else {
            bindings.without_jumping()
        };
        Keymap {
            scope,
            keyboard: &self.keyboard,
            bindings,
            device: self.device,
        }
    }

    /// The keymap for a kind of screen, in the game that is on the stack.
    pub fn keys_at(&self, place: ScreenKind) -> Keymap<'_> {
        self.keymap(Scope {
            place,
            ..self.scope
        })
    }
}

pub(super) trait Screen {
    fn place(&self) -> ScreenKind;

    fn interact(&mut self, _interaction: Interaction, _around: &ScreenContext) -> Vec<Effect> {
        Vec::new()
    }

    fn receive(&mut self, message: Message, _around: &ScreenContext) -> MessageResult {
        Err(message)
    }

    /// Called once a frame, while the screen is on top in an active window, or has a match.
    fn advance(&mut self, _around: &ScreenContext) -> Vec<Effect> {
        Vec::new()
    }

    /// `Some` for a screen that joins or plays a match, which goes on behind menus and without the
    /// focus.
    fn match_status(&self) -> Option<MatchStatus> {
        None
    }

    /// Whether the screen's next frame will differ even with no input. Play always does.
    fn is_animating(&self) -> bool {
        false
    }

    /// Called when the screen is covered or the window loses focus. No key releases will follow.
    fn suspend(&mut self) {}

    /// Called when the screen closes. Returns its final requests.
    fn close(&mut self, _around: &ScreenContext) -> Vec<ServiceRequest> {
        Vec::new()
    }

    /// The card to show while the screen is on top.
    fn card(&self, _around: &ScreenContext) -> Option<Card> {
        None
    }

    /// What to show of a match, unless a card is shown.
    fn match_ui(&self, _around: &ScreenContext) -> Option<MatchUi> {
        None
    }

    /// The touch buttons that replace the card's prompt.
    fn buttons(&self, _around: &ScreenContext) -> Vec<(Intent, &'static str)> {
        Vec::new()
    }

    /// The text box to show while the screen is on top.
    fn text_box(&self) -> Option<TextBox> {
        None
    }

    /// The music to play, at full loudness. `None` leaves the choice to the screen below.
    fn music(&self) -> Option<Music> {
        None
    }

    /// `Some` for a screen that fills the window.
    fn backdrop(&mut self) -> Option<&mut dyn Backdrop> {
        None
    }
}

/// A screen that fills the window, behind any cards.
pub(super) trait Backdrop {
    fn game(&self) -> &Game;

    fn view(&mut self) -> &mut ScreenView;

    /// The editor's hotspots, as of its last frame.
    fn hotspots(&self) -> &[cub3d_ui::editor::Hotspot] {
        &[]
    }

    /// The map's name, for the window's title.
    fn name(&self) -> String;

    fn compose(&mut self, window_size: WindowSize, ui: ShellUi, context: &ScreenContext) -> &Scene;
}
