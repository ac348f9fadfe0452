//! What the shell asks of its platform, and what it is told in return.
//!
//! A reply may come at once or much later. A request that fails is answered with a notice.

use std::path::PathBuf;

use super::saves::{Claim, SaveList, SaveSlot, Stamp};
use super::settings::SettingsChange;
use super::sound::Cue;
use crate::edit::{Dialect, Document, Draft, Fingerprint, Link, Thumbnail};
use crate::format::Source;
use crate::game::{Script, Setup};
use crate::view::View;
use crate::{Command, Game, Level, Look, Report};

pub(crate) enum Request {
    Window(WindowRequest),
    Sound(Cue),
    Service(ServiceRequest),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum WindowRequest {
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
pub(crate) enum ServiceRequest {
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
pub(crate) enum EditorRequest {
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
pub(crate) enum Overwrite {
    /// Only a file with this fingerprint. If it is unknown, none.
    Base(Option<Fingerprint>),
    Anything,
}

pub(crate) enum Reply {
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

/// A game, and the commands that led to it.
pub(crate) struct SavedGame {
    pub game: Game,
    pub history: Script,
}

pub(crate) struct LoadedGame {
    pub saved: SavedGame,
    /// The stamp of the save, if it is an autosave.
    pub autosave: Option<Stamp>,
}

pub(crate) enum SaveTarget {
    Quick,
    /// With what the player has seen in it, and agreed to replace.
    Numbered(SaveSlot, Option<Stamp>),
    Automatic(Claim),
}

/// How a save's picture is drawn.
#[derive(Clone, Copy)]
pub(crate) struct PictureStyle {
    pub look: Look,
    pub brightness: f64,
}

/// The start of the next level is saved at once, in the place of this level's autosave.
pub(crate) struct Win {
    pub game: Game,
    pub claim: Claim,
    /// The setup of the next level, but for what is carried.
    pub next_setup: Setup,
    pub next_claim: Claim,
    pub style: PictureStyle,
}

pub(crate) struct OpenedMap {
    pub name: String,
    /// What the file holds.
    pub saved: Vec<u8>,
    pub document: Document,
    pub checked: Checked,
    /// What other editors have left unsaved, newest last.
    pub drafts: Vec<Draft>,
}

/// The editor's background work: keeping the draft, judging the map and preparing its view.
pub(crate) struct CheckJob {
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

pub(crate) struct Checked {
    pub report: Report,
    /// The last one that could be played at all.
    pub level: Level,
    pub view: View,
    pub links: Vec<Link>,
    pub thumbnails: Vec<Thumbnail>,
}
