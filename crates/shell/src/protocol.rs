//! The shell's requests to its platform, and the platform's replies.
//!
//! A reply may come at once or much later. A request that fails is answered with a notice.

use glam::IVec2;
use std::path::PathBuf;

use cub3d_edit::{Dialect, Document, Draft, Fingerprint, Thumbnail};
use cub3d_format::{Level, Report, Source};
use cub3d_game::{Command, Game, Setup};
use cub3d_net::Link;
use cub3d_render::Look;
use cub3d_store::TimeList;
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
    /// The clipboard's text arrives later as an input event.
    Paste,
    /// Undo or redo, where the platform keeps the history.
    StepHistory(i32),
}

/// Requests that need no window.
pub enum ServiceRequest {
    /// A line for the terminal.
    Print(String),
    StoreSettings(Vec<SettingsChange>),
    LoadLevel(Source),
    /// Lets the platform watch the level's files.
    LevelStarted(Level),
    RecordWin(Box<Win>),
    Save(SaveTarget, Box<SavedGame>, PictureStyle),
    Load(SaveSlot),
    /// Lists the saves again, since another window may have saved.
    ListSaves,
    ListBestTimes,
    Record(Command),
    StopRecording,
    OpenEditor(Source),
    Editor(EditorRequest),
    Net(NetRequest),
}

/// Requests about a match. There is one connection at a time.
pub enum NetRequest {
    /// Starts a match on this computer.
    Host(Box<HostRequest>),
    Connect(Link),
    Send(Vec<u8>),
    /// Closes the connection, and ends the match if it is hosted here.
    HangUp,
}

pub struct HostRequest {
    pub source: Source,
    pub setup: Setup,
    pub bots: usize,
    /// Whether other computers of the local network may join.
    pub is_on_lan: bool,
}

/// The links of a match that is hosted here.
pub struct Hosting {
    /// The one to hand out.
    pub link: Link,
    /// The one that the host's own window joins by.
    pub own_link: Link,
}

pub enum NetReply {
    Hosting(Box<Hosting>),
    Received(Vec<u8>),
    /// The connection has ended, or could not be made, for this reason.
    Closed(String),
}

/// Requests about the map that is open in the editor.
pub enum EditorRequest {
    /// Only one check runs at a time: the next waits for the reply.
    Check(Box<CheckJob>),
    Save {
        bytes: Vec<u8>,
        over: Overwrite,
    },
    /// An offered draft becomes this editor's own.
    Adopt(Draft),
    Decline(Draft),
    LoadPlaytest(Vec<u8>),
    /// The map's file or its images may have changed.
    CheckDisk,
    /// Adds an image from any folder to those that the inspector offers.
    OfferImage(PathBuf),
    /// Closes the editor, with a draft of any unsaved work.
    Close(Option<Draft>),
}

/// What a save may replace without asking.
#[derive(Clone, Copy)]
pub enum Overwrite {
    /// Only a file with this fingerprint. With `None`, no existing file.
    Base(Option<Fingerprint>),
    Anything,
}

pub enum Reply {
    /// A non-fatal error or warning.
    Notice(String),
    Done(String),
    /// A manual save has been written.
    Saved,
    Level(Box<Level>),
    /// The level after the one that has been won.
    NextLevel(Box<Level>),
    /// The best time of the level that has been won, before this win.
    BestTime(u64),
    Saves(SaveList),
    BestTimes(TimeList),
    /// The loaded game, or `None` if loading failed.
    Loaded(Option<Box<LoadedGame>>),
    /// The watched map has been saved.
    Reloaded(Box<Level>),
    /// The watched map has been saved, but fails to load. These are the lines of the report.
    Broken(Vec<String>),
    EditorOpened(Box<OpenedMap>),
    Checked(Box<Checked>),
    MapSaved(Vec<u8>),
    /// The map was not saved, because its file has changed on disk.
    ChangedOnDisk,
    /// The edited map, or an image near it, has changed on disk. Holds the map file's contents.
    OnDisk(Option<Vec<u8>>),
    Playtest(Box<Level>),
    Net(NetReply),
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

/// A won level. The start of the next level is saved at once, replacing this level's autosave.
pub struct Win {
    pub game: Game,
    pub claim: Claim,
    /// The next level's setup, except for what the player carries over.
    pub next_setup: Setup,
    pub next_claim: Claim,
    pub style: PictureStyle,
}

pub struct OpenedMap {
    pub name: String,
    /// The contents of the map's file.
    pub saved: Vec<u8>,
    pub document: Document,
    pub checked: Checked,
    /// Unsaved drafts left by other editors, newest last.
    pub drafts: Vec<Draft>,
}

/// The editor's background work: writing the draft, checking the map and preparing its view.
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
    /// The last version of the map that was playable.
    pub level: Level,
    pub view: ScreenView,
    pub links: Vec<cub3d_edit::Link>,
    pub landmarks: Vec<IVec2>,
    pub thumbnails: Vec<Thumbnail>,
}
