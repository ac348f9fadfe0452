//! What a player has that lasts from one level to the next: health, armour, weapons and ammunition.

use std::fmt::{self, Display, Formatter};

use cub3d_format::maze::{Ammunition, Arsenal, Weapon};
use cub3d_format::names::value_in;
use cub3d_format::text::quoted;
use serde::{Deserialize, Serialize};

use super::Difficulty;
use crate::weapon::Stats;

pub const FULL_HEALTH: i32 = 100;
pub(crate) const FULL_ARMOUR: i32 = 100;
/// A level is autosaved at its start, so the player must never start it in a hopeless state.
const MIN_HEALTH_AT_START: i32 = 50;

/// For one kind of ammunition: the rounds in a box, the capacity, and the rounds at the start.
struct AmmoStats {
    in_a_box: f64,
    most: i32,
    at_start: i32,
}

/// In the order of [`Ammunition`]: bullets, shells, bolts and rockets.
const POUCHES: [(f64, i32, i32); Ammunition::NAMED.len()] =
    [(8.0, 99, 24), (4.0, 30, 6), (4.0, 20, 4), (2.0, 12, 2)];

fn ammo_stats(ammunition: Ammunition) -> AmmoStats {
    let (in_a_box, most, at_start) = POUCHES[ammunition as usize];
    AmmoStats {
        in_a_box,
        most,
        at_start,
    }
}

/// Adds `more` to `held`, up to the limit. Returns whether there was room.
pub(super) fn top_up(held: &mut i32, more: i32, most: i32) -> bool {
    if *held >= most {
        return false;
    }
    *held = (*held + more).min(most);
    true
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Loadout {
    pub health: i32,
    pub armour: i32,
    pub arsenal: Arsenal,
    rounds: [i32; Ammunition::NAMED.len()],
}

impl Loadout {
    const NOTHING: Self = Self {
        health: 0,
        armour: 0,
        arsenal: Arsenal::BARE_HANDS,
        rounds: [0; Ammunition::NAMED.len()],
    };

    /// Full health, and the starting ammunition for each weapon in `arsenal`.
    pub(super) fn fresh(arsenal: Arsenal) -> Self {
        let mut fresh = Self {
            health: FULL_HEALTH,
            arsenal,
            ..Self::NOTHING
        };
        for kind in arsenal
            .weapons()
            .filter_map(|weapon| Stats::of(weapon).ammunition)
        {
            fresh.rounds[kind as usize] = ammo_stats(kind).at_start;
        }
        fresh
    }

    /// This loadout on entering a level: it has no fewer weapons or rounds than `fresh`.
    pub(super) fn entering(self, fresh: Self) -> Self {
        Self {
            health: self.health.max(MIN_HEALTH_AT_START),
            armour: self.armour,
            arsenal: fresh.arsenal.weapons().fold(self.arsenal, Arsenal::with),
            rounds: std::array::from_fn(|kind| self.rounds[kind].max(fresh.rounds[kind])),
        }
    }

    pub fn rounds(&self, kind: Ammunition) -> i32 {
        self.rounds[kind as usize]
    }

    /// The rounds left for a weapon. `None` for the fist.
    pub fn ammunition(&self, weapon: Weapon) -> Option<i32> {
        Some(self.rounds(Stats::of(weapon).ammunition?))
    }

    pub fn has_room_for(&self, kind: Ammunition) -> bool {
        self.rounds(kind) < ammo_stats(kind).most
    }

    pub(super) fn spend(&mut self, weapon: Weapon) {
        if let Some(kind) = Stats::of(weapon).ammunition {
            self.rounds[kind as usize] -= 1;
        }
    }

    /// Returns whether there was room.
    pub(super) fn add_box(&mut self, kind: Ammunition, difficulty: Difficulty) -> bool {
        let AmmoStats { in_a_box, most, .. } = ammo_stats(kind);
        let more = (in_a_box * difficulty.supply_factor()) as i32;
        top_up(&mut self.rounds[kind as usize], more, most)
    }

    /// Adds a weapon with its starting rounds. Returns whether the weapon was new or any rounds
    /// fitted.
    pub(super) fn add_weapon(&mut self, weapon: Weapon) -> bool {
        let is_new = !self.arsenal.has(weapon);
        self.arsenal = self.arsenal.with(weapon);
        let had_room = Stats::of(weapon).ammunition.is_some_and(|kind| {
            let AmmoStats { at_start, most, .. } = ammo_stats(kind);
            top_up(&mut self.rounds[kind as usize], at_start, most)
        });
        is_new || had_room
    }

    /// Armour absorbs half the damage, for as long as it lasts.
    pub(super) fn wound(&mut self, damage: i32) {
        let taken = (damage / 2).min(self.armour);
        self.armour -= taken;
        self.health = (self.health - (damage - taken)).max(0);
    }

    /// Parses the `Display` format, such as `health=80 shells=12 shotgun`. An omitted count is 0.
    pub(super) fn parse(text: &str) -> Result<Self, String> {
        let mut loadout = Self::NOTHING;
        for word in text.split_whitespace() {
            if let Some(weapon) = value_in(&Weapon::NAMED, word) {
                loadout.arsenal = loadout.arsenal.with(weapon);
                continue;
            }
            let (name, count) = word.split_once('=').unwrap_or((word, ""));
            let (held, most) = match (name, value_in(&Ammunition::NAMED, name)) {
                ("health", _) => (&mut loadout.health, FULL_HEALTH),
                ("armour", _) => (&mut loadout.armour, FULL_ARMOUR),
                (_, Some(kind)) => (&mut loadout.rounds[kind as usize], ammo_stats(kind).most),
                (_, None) => {
                    return Err(format!(
                        "`carry` takes weapons and counts, such as `shotgun shells=12`, not {}",
                        quoted(word)
                    ));
                }
            };
            let count = count
                .parse()
                .ok()
                .filter(|count| (0..=most).contains(count));
            *held = count.ok_or_else(|| format!("`{name}` is a number from 0 to {most}"))?;
        }
        Ok(loadout)
    }
}

impl Display for Loadout {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "health={} armour={}", self.health, self.armour)?;
        for (name, kind) in Ammunition::NAMED {
            write!(out, " {name}={}", self.rounds(kind))?;
        }
        for weapon in self.arsenal.weapons() {
            write!(out, " {}", weapon.name())?;
        }
        Ok(())
    }
}
