//! The items on the floor, and what they give to the player who takes them.

use cub3d_format::grid::{center, positions};
use cub3d_format::maze::{Item, Maze, Role};
use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::{Count, PlayerId, Shooter};
use crate::cell_map::CellMap;
use crate::events::{EventKind, Events};
use crate::loadout::{FULL_ARMOUR, FULL_HEALTH, top_up};

const MEDKIT: i32 = 25;
const BREASTPLATE: i32 = 50;
/// In cells, from the item's middle.
const PICKUP_REACH: f64 = 0.62;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Supplies {
    pub treasure: Count,
    lying: CellMap<LyingItem>,
    /// The id of the next item that is dropped.
    next_id: u16,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct LyingItem {
    pub item: Item,
    /// Ids start with the indices of enemies and barrels. Items are numbered after those.
    pub id: u16,
}

impl Supplies {
    pub(super) fn new(maze: &Maze) -> Self {
        // The capacity leaves room for what each enemy may drop.
        let mut lying = CellMap::with_capacity(maze.roles().count());
        let mut treasure = Count::default();
        let has_body = |(_, role): &(IVec2, Role)| matches!(role, Role::Enemy(..) | Role::Barrel);
        let mut next_id = maze.roles().filter(has_body).count() as u16;
        for (cell, role) in maze.roles() {
            let item = match role {
                Role::Item(item) => {
                    lying.insert(cell, LyingItem { item, id: next_id });
                    next_id += 1;
                    Some(item)
                }
                Role::Enemy(..) => maze.breeds[&maze.cells[cell]].drops,
                _ => None,
            };
            treasure.total += u32::from(item == Some(Item::Treasure));
        }
        Self {
            treasure,
            lying,
            next_id,
        }
    }

    pub fn lying(&self) -> impl Iterator<Item = (IVec2, LyingItem)> {
        self.lying.iter()
    }

    pub fn items(&self) -> impl Iterator<Item = (IVec2, Item)> {
        self.lying().map(|(cell, lying)| (cell, lying.item))
    }

    pub(super) fn drop_item(&mut self, cell: IVec2, item: Item) {
        let id = self.next_id;
        self.next_id += 1;
        self.lying.get_or_insert(cell, LyingItem { item, id });
    }
}

impl Shooter {
    /// Picks up the items in reach, except those that would be wasted.
    pub(super) fn pick_up(&mut self, id: PlayerId, events: &mut Events) {
        let position = self.players[id].pose.position;
        let before = self.players[id].loadout.arsenal;
        for cell in positions(IVec2::splat(3)).map(|offset| position.as_ivec2() + offset - 1) {
            if center(cell).distance(position) >= PICKUP_REACH {
                continue;
            }
            let lying = self.supplies.lying.get(cell);
            let Some(lying) = lying.filter(|_| self.is_level_with(&self.players[id], cell)) else {
                continue;
            };
            let is_taken = self.give(id, lying.item);
            if is_taken {
                self.supplies.lying.remove(cell);
                events.report(EventKind::Pickup(lying.item), position);
            }
        }
        let player = &mut self.players[id];
        let mut weapons = player.loadout.arsenal.weapons();
        if let Some(weapon) = weapons.find(|&weapon| !before.has(weapon)) {
            player.weapon_state.chosen = weapon;
            events.report(EventKind::NewWeapon(weapon), position);
        }
    }

    /// Gives an item to a player. Returns whether it was of any use.
    pub(super) fn give(&mut self, id: PlayerId, item: Item) -> bool {
        let loadout = &mut self.players[id].loadout;
        match item {
            Item::Medkit => top_up(&mut loadout.health, MEDKIT, FULL_HEALTH),
            Item::Armour => top_up(&mut loadout.armour, BREASTPLATE, FULL_ARMOUR),
            Item::Ammunition(kind) => loadout.add_box(kind, self.difficulty),
            Item::Weapon(weapon) => loadout.add_weapon(weapon),
            Item::Treasure => {
                self.supplies.treasure.done += 1;
                true
            }
            Item::Key(key) => {
                for player in self.players.iter_mut() {
                    player.keys[key as usize] = true;
                }
                true
            }
            _ => false,
        }
    }
}
