//! What the shell asks of its platform, and what it is told in return.
//!
//! A reply may come at once or much later. A request that fails is answered with a notice.

use std::path::PathBuf;

use super::saves::{SaveLabel, SaveList, SaveSlot};
use super::settings::SettingsChange;
use super::sound::Cue;
use crate::edit::{Dialect, Document, Draft, Fingerprint, Link, Thumbnail};
use crate::format::Source;
use crate::game::Script;
use crate::view::View;
use crate::{Command, Game, Level, Report};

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
}

/// Those that need no window.
pub(crate) enum ServiceRequest {
    /// A line for the terminal.
    Print(String),
    StoreSettings(Vec<SettingsChange>),
    LoadLevel(Source),
    /// So that the platform can watch its files.
    LevelStarted(Level),
    EnterWin(Box<Game>),
    Save(SaveSlot, Box<SavedGame>, SaveLabel),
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
    Level(Box<Level>),
    WinEntered {
        best: Option<u64>,
        next: Option<Box<Level>>,
    },
    Saves(SaveList),
    /// `None` if it failed.
    Loaded(Option<Box<SavedGame>>),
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
