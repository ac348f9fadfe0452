//! The kinds of match, and their options.

use cub3d_format::names::name_in;
use serde::{Deserialize, Serialize};

/// A kind of match. In a match, the dead return.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Mode {
    /// All play the level together, until one of them reaches the exit.
    Coop,
    /// Each plays against the rest, with no enemies, until a limit is reached.
    Deathmatch,
}

impl Mode {
    #[doc(hidden)]
    pub const NAMED: [(&str, Self); 2] = [("coop", Self::Coop), ("deathmatch", Self::Deathmatch)];

    /// The mode's name on the command line, and in a recording.
    pub fn name(self) -> &'static str {
        name_in(&Self::NAMED, self)
    }
}

/// What can be chosen for a match besides its [`Mode`]. Start from the default.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MatchOptions {
    /// The frags that win a deathmatch: 20 by default, or 0 for no limit.
    pub frags: u16,
    /// The minutes after which a deathmatch ends. The default is 0, for no limit.
    pub minutes: u16,
    /// Whether players can hurt each other in co-op. By default they cannot.
    pub friendly_fire: bool,
    /// The seats start empty, and a deathmatch goes on from round to round.
    #[doc(hidden)]
    pub is_hosted: bool,
}

impl Default for MatchOptions {
    fn default() -> Self {
        Self {
            frags: 20,
            minutes: 0,
            friendly_fire: false,
            is_hosted: false,
        }
    }
}
