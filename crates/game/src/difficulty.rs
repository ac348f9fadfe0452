//! How hard the campaign is. It changes no map, only numbers.

use cub3d_format::names::name_in;
use serde::{Deserialize, Serialize};

/// How hard the enemies are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Difficulty {
    /// Enemies do half the damage, and attack less often.
    Easy,
    /// The default.
    #[default]
    Normal,
    /// Enemies do 1.5 times the damage, and attack more often.
    Hard,
}

impl Difficulty {
    #[doc(hidden)]
    pub const NAMED: [(&str, Self); 3] = [
        ("easy", Self::Easy),
        ("normal", Self::Normal),
        ("hard", Self::Hard),
    ];

    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        name_in(&Self::NAMED, self)
    }

    /// Multiplies the damage that the player takes.
    pub(super) fn damage_factor(self) -> f64 {
        match self {
            Self::Easy => 0.5,
            Self::Normal => 1.0,
            Self::Hard => 1.5,
        }
    }

    /// Multiplies the time between an enemy's attacks.
    pub(super) fn rest_factor(self) -> f64 {
        match self {
            Self::Easy => 1.5,
            Self::Normal => 1.0,
            Self::Hard => 0.6,
        }
    }

    /// Multiplies the rounds in a box of ammunition.
    pub(super) fn supply_factor(self) -> f64 {
        match self {
            Self::Easy => 1.5,
            Self::Normal => 1.0,
            Self::Hard => 0.75,
        }
    }
}
