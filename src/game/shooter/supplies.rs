//! Health, ammunition and keys, and the items that give them. Every level starts with the same.

use std::collections::BTreeMap;

use glam::{DVec2, IVec2, ivec2};

use super::weapons::Weapon;
use crate::digest::Digest;
use crate::format::maze::{Item, KeyColor, Maze, Role};
use crate::game::Difficulty;
use crate::game::events::{EventKind, Events};
use crate::grid::{center, positions};

pub(crate) const FULL_HEALTH: i32 = 100;
const MEDKIT: i32 = 25;
const BULLETS: Pouch = Pouch {
    held: 24,
    in_a_box: 8.0,
    most: 99,
};
const SHELLS: Pouch = Pouch {
    held: 6,
    in_a_box: 4.0,
    most: 30,
};
/// In cells, from the item's middle.
const PICKUP_REACH: f64 = 0.62;

/// One kind of ammunition.
#[derive(Clone, Copy, Debug)]
struct Pouch {
    held: i32,
    in_a_box: f64,
    most: i32,
}

impl Pouch {
    /// Returns whether there was room.
    fn add_box(&mut self, difficulty: Difficulty) -> bool {
        let more = (self.in_a_box * difficulty.supply_factor()) as i32;
        top_up(&mut self.held, more, self.most)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Supplies {
    pub health: i32,
    pub keys: [bool; KeyColor::NAMED.len()],
    bullets: Pouch,
    shells: Pouch,
    /// By row and column.
    lying: BTreeMap<(i32, i32), Item>,
}

/// Returns whether there was room.
fn top_up(held: &mut i32, more: i32, most: i32) -> bool {
    if *held >= most {
        return false;
    }
    *held = (*held + more).min(most);
    true
}

impl Supplies {
    pub(super) fn new(maze: &Maze) -> Self {
        let mut lying = BTreeMap::new();
        for (cell, role) in maze.roles() {
            if let Role::Item(item) = role {
                lying.insert((cell.y, cell.x), item);
            }
        }
        Self {
            health: FULL_HEALTH,
            keys: Default::default(),
            bullets: BULLETS,
            shells: SHELLS,
            lying,
        }
    }

    /// `None` for the fist.
    pub fn ammunition(&self, weapon: Weapon) -> Option<i32> {
        match weapon {
            Weapon::Fist => None,
            Weapon::Pistol => Some(self.bullets.held),
            Weapon::Shotgun => Some(self.shells.held),
        }
    }

    pub(super) fn spend(&mut self, weapon: Weapon) {
        match weapon {
            Weapon::Fist => {}
            Weapon::Pistol => self.bullets.held -= 1,
            Weapon::Shotgun => self.shells.held -= 1,
        }
    }

    pub fn items(&self) -> impl Iterator<Item = (IVec2, Item)> {
        self.lying
            .iter()
            .map(|(&(y, x), &item)| (ivec2(x, y), item))
    }

    pub(super) fn drop_item(&mut self, cell: IVec2, item: Item) {
        self.lying.entry((cell.y, cell.x)).or_insert(item);
    }

    /// What would be wasted is left lying. `is_level` tells whether a cell is at the player's
    /// height.
    pub(super) fn pick_up(
        &mut self,
        player: DVec2,
        is_level: impl Fn(IVec2) -> bool,
        difficulty: Difficulty,
        events: &mut Events,
    ) {
        for cell in positions(IVec2::splat(3)).map(|offset| player.as_ivec2() + offset - 1) {
            let Some(&item) = self.lying.get(&(cell.y, cell.x)) else {
                continue;
            };
            if center(cell).distance(player) >= PICKUP_REACH || !is_level(cell) {
                continue;
            }
            let is_taken = match item {
                Item::Medkit => top_up(&mut self.health, MEDKIT, FULL_HEALTH),
                Item::Bullets => self.bullets.add_box(difficulty),
                Item::Shells => self.shells.add_box(difficulty),
                Item::Key(key) => {
                    self.keys[key as usize] = true;
                    true
                }
            };
            if is_taken {
                self.lying.remove(&(cell.y, cell.x));
                events.report(EventKind::Pickup(item), player);
            }
        }
    }

    pub(super) fn digest(&self, digest: &mut Digest) {
        digest.ints([self.health, self.bullets.held, self.shells.held].map(i64::from));
        digest.ints(self.keys.map(i64::from));
        digest.cells(self.items().map(|(cell, _)| cell));
    }
}
