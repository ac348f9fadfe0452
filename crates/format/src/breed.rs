//! A map's custom enemy: the stats that override those of its base kind.

use glam::Vec2;

use super::image::Clip;
use super::role::{EnemyKind, Item};
use super::zones::Circuit;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attack {
    Shoot,
    Bite,
    /// Throws a fan of this many fireballs.
    Hurl(i32),
    /// Shoots several bullets in a row, and follows the player with them.
    Volley,
    /// Explodes beside the player, or wherever it dies.
    Burst,
}

/// How an enemy fights from one of its phases on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tactic {
    Fan,
    Volley,
    Charge,
    Ring,
}

/// A change that comes over an enemy as it loses health.
#[derive(Clone, Copy, Debug)]
pub struct BossPhase {
    /// The share of its health that the enemy has left when the phase begins.
    pub percent: i32,
    pub tactic: Tactic,
    pub sets_off: Option<Circuit>,
    /// The enemy cannot be hurt until this circuit is on.
    pub ward: Option<Circuit>,
}

#[derive(Clone, Debug, Default)]
pub struct Breed {
    pub skin: Option<Clip>,
    /// In cells.
    pub size: Option<Vec2>,
    pub health: Option<i32>,
    /// In cells per second.
    pub speed: Option<f64>,
    pub attack: Option<Attack>,
    pub damage: Option<i32>,
    /// Attack range, in cells.
    pub range: Option<f64>,
    pub drops: Option<Item>,
    pub flies: bool,
    pub has_shield: bool,
    pub is_boss: bool,
    /// It flies at the player's level, and keeps its distance.
    pub hovers: bool,
    /// A hit on it throws sparks.
    pub is_bloodless: bool,
    /// The name on a boss's bar.
    pub title: Option<String>,
    /// In the order that they come.
    pub phases: Vec<BossPhase>,
}

impl Breed {
    /// Whether an enemy of this kind and breed seals the exit while it lives.
    pub fn makes_boss(&self, kind: EnemyKind) -> bool {
        self.is_boss || matches!(kind, EnemyKind::Warden | EnemyKind::Lich)
    }
}
