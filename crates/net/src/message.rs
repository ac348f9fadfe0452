//! What host and guest say to each other. Each is one binary WebSocket message, in postcard.
//!
//! Two things never change, so that any two releases can tell that they differ: a guest's first
//! message starts with its [`Version`], and [`ToGuest::End`] is the first variant.

use std::cmp::Ordering;

use arrayvec::ArrayVec;
use cub3d_game::{MAX_PLAYERS, PlayerId, Revision, SNAPSHOT_VERSION, SeatChange};
use serde::{Deserialize, Serialize};

use crate::Secret;
use crate::limits::{Frames, MAX_MEMBERS};
use crate::parcel::MapText;
use crate::wire_command::WireCommand;

/// Raise it with any change to a message, or to how a match or a map plays.
const PROTOCOL: u32 = 1;

/// No part ever falls, so the greater version is the newer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Version(pub [u32; 3]);

impl Version {
    pub const OWN: Self = Self([PROTOCOL, SNAPSHOT_VERSION, Revision::LATEST.0]);

    /// What a host tells a guest of this version, if the two cannot play together.
    pub fn objection(self) -> Option<&'static str> {
        match self.cmp(&Self::OWN) {
            Ordering::Equal => None,
            Ordering::Less => Some("your cub3d is older than the host's; update yours"),
            Ordering::Greater => {
                Some("the host's cub3d is older than yours; ask them to update it")
            }
        }
    }
}

/// A guest or a bot. No number is given twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct GuestId(pub(crate) u32);

/// What a guest says of itself as it joins.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Introduction {
    /// If it is empty, the host chooses one.
    pub name: String,
    pub only_watches: bool,
    pub is_bot: bool,
}

/// A guest's first message.
pub(crate) type Hello = (Version, Secret, Introduction);

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum ToHost<'a> {
    Command(WireCommand),
    /// The checksum of the confirmed game after this frame.
    Report(Frames, u64),
    Chat(&'a str),
    Rename(&'a str),
    /// Only from the host's own window.
    Remove(GuestId),
}

#[derive(Serialize, Deserialize)]
pub(crate) enum ToGuest<'a> {
    /// Why the guest is refused or dropped, or why the match is over.
    End(&'a str),
    /// A level's images, its map and a snapshot follow.
    Loading,
    /// The name that the map has for an image, and its file.
    Image(&'a str, &'a [u8]),
    Map(MapText<'a>),
    /// The game after this frame. Unless a level is loading, it corrects the guest's.
    Snapshot(Frames, &'a [u8]),
    /// A frame's commands, and how many of this guest's they have used up.
    Tick(Tick, u8),
    /// Everyone, and which of them this guest is.
    Roster(Box<Roster>, GuestId),
    Chat(GuestId, &'a str),
    Notice(&'a str),
    /// The link has changed, and now has this secret.
    NewSecret(Secret),
}

pub(crate) type Roster = ArrayVec<Member, MAX_MEMBERS>;

/// Someone who plays or watches.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Member {
    pub id: GuestId,
    pub name: String,
    /// `None` for a watcher.
    pub seat: Option<PlayerId>,
    pub is_bot: bool,
}

/// One frame's input, by seat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tick(pub [SeatInput; MAX_PLAYERS]);

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct SeatInput {
    pub command: WireCommand,
    pub change: Option<SeatChange>,
}

impl Tick {
    pub fn commands(&self) -> [cub3d_game::Command; MAX_PLAYERS] {
        self.0
            .map(|seat| seat.command.command().with_seat_change(seat.change))
    }
}

pub(crate) fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(message).expect("every message can be written")
}

/// `None` unless the bytes are exactly one message.
pub(crate) fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Option<T> {
    let (message, rest) = postcard::take_from_bytes(bytes).ok()?;
    rest.is_empty().then_some(message)
}
