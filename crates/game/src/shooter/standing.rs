//! A player's part in a match: the seat, the score, and who did the last harm.

use cub3d_format::Weapon;
use cub3d_format::digest::Digest;
use serde::{Deserialize, Serialize};

use super::PlayerId;
use crate::Ticks;

/// What has hurt a player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Cause {
    #[default]
    Floor,
    /// An enemy, by its index among the actors.
    Enemy(usize),
    Weapon(PlayerId, Weapon),
    /// A barrel, and whoever destroyed it.
    Barrel(PlayerId),
}

impl Cause {
    /// The player who is to blame.
    pub fn player(self) -> Option<PlayerId> {
        match self {
            Self::Weapon(id, _) | Self::Barrel(id) => Some(id),
            Self::Floor | Self::Enemy(_) => None,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Standing {
    /// Nobody has the seat. An absent player is not alive, and leaves no body.
    pub is_absent: bool,
    pub frags: i32,
    /// The enemies that the player has killed.
    pub kills: u32,
    pub deaths: u32,
    /// How long the player has been dead.
    pub ticks_dead: Ticks,
    /// Ticks for which a player who has just arrived cannot be hurt.
    pub protection: Ticks,
    /// Of the last wound, and so of a death.
    pub cause: Cause,
}

impl Standing {
    pub(super) fn digest(&self, digest: &mut Digest) {
        digest.ints([
            self.is_absent.into(),
            self.frags.into(),
            self.kills.into(),
            self.deaths.into(),
            self.ticks_dead.into(),
            self.protection.into(),
        ]);
    }
}
