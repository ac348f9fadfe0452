//! The player's inventory, and the items on the floor.

use std::collections::BTreeMap;

use cub3d_format::digest::Digest;
use cub3d_format::grid::{center, positions};
use cub3d_format::maze::{Ammunition, Arsenal, Item, KeyColor, Maze, Role};
use glam::{DVec2, IVec2, ivec2};

use super::Count;
use super::weapons::Weapon;
use crate::events::{EventKind, Events};
use crate::loadout::{FULL_ARMOUR, FULL_HEALTH, top_up};
use crate::{Difficulty, Loadout};

const MEDKIT: i32 = 25;
const BREASTPLATE: i32 = 50;
/// In cells, from the item's middle.
const PICKUP_REACH: f64 = 0.62;

#[derive(Clone, Debug)]
pub struct Supplies {
    pub loadout: Loadout,
    pub keys: [bool; KeyColor::NAMED.len()],
    pub treasure: Count,
    /// The items on the floor, by row and column.
    lying: BTreeMap<(i32, i32), LyingItem>,
    /// The id of the next item that is dropped.
    next_id: u16,
}

#[derive(Clone, Copy, Debug)]
pub struct LyingItem {
    pub item: Item,
    /// Ids start with the indices of enemies and barrels. Items are numbered after those.
    pub id: u16,
}

impl Supplies {
    pub(super) fn new(maze: &Maze, carried: Option<Loadout>) -> Self {
        let mut lying = BTreeMap::new();
        let mut treasure = Count::default();
        let has_body = |(_, role): &(IVec2, Role)| matches!(role, Role::Enemy(..) | Role::Barrel);
        let mut next_id = maze.roles().filter(has_body).count() as u16;
        for (cell, role) in maze.roles() {
            let item = match role {
                Role::Item(item) => {
                    lying.insert((cell.y, cell.x), LyingItem { item, id: next_id });
                    next_id += 1;
                    Some(item)
                }
                Role::Enemy(..) => maze.breeds[&maze.cells[cell]].drops,
                _ => None,
            };
            treasure.total += u32::from(item == Some(Item::Treasure));
        }
        let fresh = Loadout::fresh(maze.mission.weapons.unwrap_or(Arsenal::DEFAULT));
        let carried = carried.filter(|_| maze.mission.weapons.is_some());
        Self {
            loadout: carried.map_or(fresh, |carried| carried.entering(fresh)),
            keys: Default::default(),
            treasure,
            lying,
            next_id,
        }
    }

    pub fn lying(&self) -> impl Iterator<Item = (IVec2, LyingItem)> {
        self.lying
            .iter()
            .map(|(&(y, x), &lying)| (ivec2(x, y), lying))
    }

    pub fn items(&self) -> impl Iterator<Item = (IVec2, Item)> {
        self.lying().map(|(cell, lying)| (cell, lying.item))
    }

    pub(super) fn drop_item(&mut self, cell: IVec2, item: Item) {
        let id = self.next_id;
        self.next_id += 1;
        self.lying
            .entry((cell.y, cell.x))
            .or_insert(LyingItem { item, id });
    }

    /// Picks up the items in reach, except those that would be wasted. `is_level` tells whether a
    /// cell is at the player's height. Returns a weapon that is new to the player.
    pub(super) fn pick_up(
        &mut self,
        player: DVec2,
        is_level: impl Fn(IVec2) -> bool,
        difficulty: Difficulty,
        events: &mut Events,
    ) -> Option<Weapon> {
        let before = self.loadout.arsenal;
        for cell in positions(IVec2::splat(3)).map(|offset| player.as_ivec2() + offset - 1) {
            let Some(&LyingItem { item, .. }) = self.lying.get(&(cell.y, cell.x)) else {
                continue;
            };
            if center(cell).distance(player) >= PICKUP_REACH || !is_level(cell) {
                continue;
            }
            let is_taken = self.take(item, difficulty);
            if is_taken {
                self.lying.remove(&(cell.y, cell.x));
                events.report(EventKind::Pickup(item), player);
            }
        }
        let mut weapons = self.loadout.arsenal.weapons();
        weapons.find(|&weapon| !before.has(weapon))
    }

    /// Gives an item to the player. Returns whether it was of any use.
    pub(super) fn take(&mut self, item: Item, difficulty: Difficulty) -> bool {
        let loadout = &mut self.loadout;
        match item {
            Item::Medkit => top_up(&mut loadout.health, MEDKIT, FULL_HEALTH),
            Item::Armour => top_up(&mut loadout.armour, BREASTPLATE, FULL_ARMOUR),
            Item::Ammunition(kind) => loadout.add_box(kind, difficulty),
            Item::Weapon(weapon) => loadout.add_weapon(weapon),
            Item::Treasure => {
                self.treasure.done += 1;
                true
            }
            Item::Key(key) => {
                self.keys[key as usize] = true;
                true
            }
            _ => false,
        }
    }

    pub(super) fn digest(&self, digest: &mut Digest) {
        let loadout = &self.loadout;
        let [bullets, shells, bolts, rockets] =
            Ammunition::NAMED.map(|(_, kind)| i64::from(loadout.rounds(kind)));
        digest.ints([loadout.health.into(), bullets, shells]);
        digest.ints(self.keys.map(i64::from));
        digest.cells(self.items().map(|(cell, _)| cell));
        // A player with none of these adds nothing to the hash. Recordings depend on that.
        let more = [
            loadout.armour.into(),
            bolts,
            rockets,
            self.treasure.done.into(),
        ];
        if more != [0; 4] || loadout.arsenal != Arsenal::DEFAULT {
            digest.ints(more);
            digest.ints(Weapon::NAMED.map(|(_, weapon)| loadout.arsenal.has(weapon).into()));
        }
    }
}
