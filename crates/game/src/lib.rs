//! The rules, one fixed tick at a time.
//!
//! A game is a pure function of its level, its setup and its commands: no clock, file or GPU, no
//! hash-map order, and no trigonometry from the platform. That is what makes a replay give the same
//! hash everywhere.
//!
//! Programs use `cub3d-engine`, which re-exports the stable part of this crate.

#![warn(clippy::disallowed_methods)]

pub mod attempt;
pub mod celeste;
mod cell_map;
#[warn(missing_docs)]
mod cells;
pub mod classic;
pub mod collectibles;
mod command;
mod difficulty;
pub mod events;
mod game;
mod header;
mod kind;
pub mod loadout;
#[warn(missing_docs)]
mod mode;
mod nearest;
#[warn(missing_docs)]
mod options;
pub mod pacman;
#[warn(missing_docs)]
mod rays;
mod recorder;
#[warn(missing_docs)]
mod recording;
mod revision;
mod script;
pub mod shooter;
#[warn(missing_docs)]
mod sight;
mod skipped_fields;
#[warn(missing_docs)]
mod snapshot;
mod state;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
#[cfg(test)]
mod tests;
#[warn(missing_docs)]
mod things;
pub mod weapon;

pub use self::command::Input;
pub use self::command::{Button, Command, SeatChange};
pub use self::difficulty::Difficulty;
pub use self::events::Event;
pub use self::game::{Game, MAX_PLAYERS, Outcome, Setup};
pub use self::header::{Header, StartPoint, parse_dashes, parse_number};
pub use self::kind::GameKind;
pub(crate) use self::loadout::Loadout;
pub use self::mode::{MatchOptions, Mode};
pub use self::options::GameOptions;
pub use self::rays::RayHit;
pub use self::recorder::Recorder;
pub use self::recording::Recording;
pub use self::revision::Revision;
pub use self::script::Script;
pub use self::shooter::{Player, PlayerId};
pub use self::sight::{Sight, Viewpoint};
pub use self::snapshot::VERSION as SNAPSHOT_VERSION;
#[cfg(fuzzing)]
pub use self::snapshot::sealed;
pub use self::state::State;
pub use self::things::{Thing, ThingKind};

/// How many times a second [`Game::step`] is meant to be called.
pub const TICKS_PER_SECOND: u32 = cub3d_format::body::TICKS_PER_SECOND;

/// A number of ticks.
pub type Ticks = u32;

pub const fn millis(time: u32) -> Ticks {
    time * TICKS_PER_SECOND / 1000
}

pub fn ticks_in(seconds: u32) -> u64 {
    u64::from(seconds) * u64::from(TICKS_PER_SECOND)
}

/// Formats ticks as a time, such as `2:05`.
pub fn minutes_and_seconds(ticks: u64) -> String {
    let seconds = ticks / u64::from(TICKS_PER_SECOND);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
