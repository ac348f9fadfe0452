//! What the shell asks of its platform, and what it is told in return.
//!
//! A reply may come at once or much later. A request that fails is answered with a notice.

use std::path::PathBuf;

use cub3d_edit::{Dialect, Document, Draft, Fingerprint, Link, Thumbnail};
use cub3d_format::{Level, Report, Source};
use cub3d_game::{Command, Game, Setup};
use cub3d_render::Look;
use cub3d_store::saves::{Claim, SaveList, SaveSlot, SaveTarget, SavedGame, Stamp};
use cub3d_ui::ScreenView;

use super::settings::SettingsChange;
use super::sound::Cue;

pub enum Request {
    Window(WindowRequest),
    Sound(Cue),
    Service(ServiceRequest),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum WindowRequest {
    Quit,
    ToggleFullScreen,
    ToggleFrameTimes,
    Screenshot,
    Copy(String),
    /// The clipboard's text comes as input.
    Paste,
    /// Undo or redo, where the platform keeps the history.
    StepHistory(i32),
}

/// Those that need no window.
pub enum ServiceRequest {
    /// A line for the terminal.
    Print(String),
    StoreSettings(Vec<SettingsChange>),
    LoadLevel(Source),
    /// So that the platform can watch its files.
    LevelStarted(Level),
    EnterWin(Box<Win>),
    Save(SaveTarget, Box<SavedGame>, PictureStyle),
    Load(SaveSlot),
    /// Another window may have saved.
    ListSaves,
    Record(Command),
    StopRecording,
    OpenEditor(Source),
    Editor(EditorRequest),
}

/// About the map that is open in the editor.
pub enum EditorRequest {
    /// One at a time: the next waits for the reply.
    Check(Box<CheckJob>),
    Save {
        bytes: Vec<u8>,
        over: Overwrite,
    },
    /// An offered draft becomes this editor's own.
    Adopt(Draft),
    Decline(Draft),
    LoadPlaytest(Vec<u8>),
    /// Its file or its images may have changed.
    LookAgain,
    /// An image from anywhere joins those that the inspector offers.
    OfferImage(PathBuf),
    /// With the unsaved work, if there is any.
    Close(Option<Draft>),
}

/// What a save may replace without asking.
#[derive(Clone, Copy)]
pub enum Overwrite {
    /// Only a file with this fingerprint. If it is unknown, none.
    Base(Option<Fingerprint>),
    Anything,
}

pub enum Reply {
    /// Something has failed or is amiss, and the program goes on.
    Notice(String),
    Done(String),
    /// A game that the player has saved is written.
    Saved,
    Level(Box<Level>),
    /// The one after the level that has been won.
    NextLevel(Box<Level>),
    /// The best time of the level that has been won, before this win.
    BestTime(u64),
    Saves(SaveList),
    /// `None` if it failed.
    Loaded(Option<Box<LoadedGame>>),
    /// The watched map has been saved.
    Reloaded(Box<Level>),
    /// The same, but it is refused for these reasons.
    Broken(Vec<String>),
    EditorOpened(Box<OpenedMap>),
    Checked(Box<Checked>),
    MapSaved(Vec<u8>),
    /// A save has been held back.
    ChangedOnDisk,
    /// The edited map, or an image near it, has been saved. This is what the map's file holds.
    OnDisk(Option<Vec<u8>>),
    Playtest(Box<Level>),
}

pub struct LoadedGame {
    pub saved: SavedGame,
    /// The stamp of the save, if it is an autosave.
    pub autosave: Option<Stamp>,
}

/// How a save's picture is drawn.
#[derive(Clone, Copy)]
pub struct PictureStyle {
    pub look: Look,
    pub brightness: f64,
}

/// The start of the next level is saved at once, in the place of this level's autosave.
pub struct Win {
    pub game: Game,
    pub claim: Claim,
    /// The setup of the next level, but for what is carried.
    pub next_setup: Setup,
    pub next_claim: Claim,
    pub style: PictureStyle,
}

pub struct OpenedMap {
    pub name: String,
    /// What the file holds.
    pub saved: Vec<u8>,
    pub document: Document,
    pub checked: Checked,
    /// What other editors have left unsaved, newest last.
    pub drafts: Vec<Draft>,
}

/// The editor's background work: keeping the draft, judging the map and preparing its view.
pub struct CheckJob {
    pub work: Draft,
    pub is_unsaved: bool,
    pub dialect: Dialect,
    pub header: String,
}

impl CheckJob {
    pub fn new(document: &Document, work: Draft, is_unsaved: bool) -> Self {
        Self {
            work,
            is_unsaved,
            dialect: document.dialect(),
            header: document.header(),
        }
    }
}

pub struct Checked {
    pub report: Report,
    /// The last one that could be played at all.
    pub level: Level,
    pub view: ScreenView,
    pub links: Vec<Link>,
    pub thumbnails: Vec<Thumbnail>,
}
