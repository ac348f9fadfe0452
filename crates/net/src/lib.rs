//! A match over a network, with no socket or clock: bytes go in, and bytes come out.
//!
//! The [`Host`] owns the game. In each *frame* it takes a command from each guest, fills in those
//! that are late, plays a tick, and sends that tick's commands to all. A [`Guest`] plays them on its
//! *confirmed* game. It shows a copy on which its own unconfirmed commands have been played too,
//! and makes that copy afresh when the host's commands differ from its guess.

mod guest;
mod host;
pub mod limits;
mod link;
mod message;
mod parcel;
mod snapshot;
#[cfg(test)]
mod tests;
mod text;
mod wire_command;

pub use self::guest::{Guest, GuestStats, News};
pub use self::host::{Host, HostOutput, Secrets, leader_among};
pub use self::link::{Link, Secret};
pub use self::message::{GuestId, Introduction, Member};
pub use self::text::{clean_chat, clean_name};
