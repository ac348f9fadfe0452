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
/// Of bullets and of shells: at the start, in a box, and at most.
const FIRST_AMMUNITION: [i32; 2] = [24, 6];
const BOX: [f64; 2] = [8.0, 4.0];
const MOST_AMMUNITION: [i32; 2] = [99, 30];
/// In cells, from the item's middle.
const PICKUP_REACH: f64 = 0.62;

#[derive(Clone, Debug)]
pub(crate) struct Supplies {
    pub health: i32,
    pub keys: [bool; KeyColor::NAMED.len()],
    ammunition: [i32; 2],
    /// By row and column.
    lying: BTreeMap<(i32, i32), Item>,
}

fn pouch(weapon: Weapon) -> Option<usize> {
    (weapon as usize).checked_sub(1)
}

impl Supplies {
    pub(super) fn new(maze: &Maze) -> Self {
        let item = |(cell, role): (IVec2, Role)| {
            if let Role::Item(item) = role {
                Some(((cell.y, cell.x), item))
            } else {
                None
            }
        };
        Self {
            health: FULL_HEALTH,
            keys: Default::default(),
            ammunition: FIRST_AMMUNITION,
            lying: maze.roles().filter_map(item).collect(),
        }
    }

    /// `None` for the fist.
    pub fn ammunition(&self, weapon: Weapon) -> Option<i32> {
        pouch(weapon).map(|pouch| self.ammunition[pouch])
    }

    pub(super) fn spend(&mut self, weapon: Weapon) {
        pouch(weapon)
            .into_iter()
            .for_each(|pouch| self.ammunition[pouch] -= 1);
    }

    pub fn items(&self) -> impl Iterator<Item = (IVec2, Item)> {
        self.lying
            .iter()
            .map(|(&(y, x), &item)| (ivec2(x, y), item))
    }

    pub(super) fn drop_item(&mut self, cell: IVec2, item: Item) {
        self.lying.entry((cell.y, cell.x)).or_insert(item);
    }

    /// What would be wasted is left lying.
    pub(super) fn pick_up(&mut self, player: DVec2, difficulty: Difficulty, events: &mut Events) {
        for cell in positions(IVec2::splat(3)).map(|offset| player.as_ivec2() + offset - 1) {
            let Some(&item) = self
                .lying
                .get(&(cell.y, cell.x))
                .filter(|_| center(cell).distance(player) < PICKUP_REACH)
            else {
                continue;
            };
            let top_up = |held: &mut i32, more: i32, most: i32| {
                *held < most && std::mem::replace(held, (*held + more).min(most)) < most
            };
            let mut load = |pouch: usize| {
                top_up(
                    &mut self.ammunition[pouch],
                    (BOX[pouch] * difficulty.supply_factor()) as i32,
                    MOST_AMMUNITION[pouch],
                )
            };
            let is_taken = match item {
                Item::Medkit => top_up(&mut self.health, MEDKIT, FULL_HEALTH),
                Item::Bullets => load(0),
                Item::Shells => load(1),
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
        digest.ints([self.health, self.ammunition[0], self.ammunition[1]].map(i64::from));
        digest.ints(self.keys.map(i64::from));
        digest.cells(self.items().map(|(cell, _)| cell));
    }
}
