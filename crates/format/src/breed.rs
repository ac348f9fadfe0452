//! A map's custom enemy: the stats that override those of its base kind.

use glam::Vec2;

use super::image::Clip;
use super::role::{EnemyKind, Item};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attack {
    Shoot,
    Bite,
    /// Throws a fan of this many fireballs.
    Hurl(i32),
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
}

impl Breed {
    /// Whether an enemy of this kind and breed seals the exit while it lives.
    pub fn makes_boss(&self, kind: EnemyKind) -> bool {
        self.is_boss || matches!(kind, EnemyKind::Warden | EnemyKind::Lich)
    }
}
