//! The items on the floor, and what they give to the player who takes them.

use cub3d_format::grid::{center, positions};
use cub3d_format::maze::{Item, Maze, Role};
use cub3d_format::place::Place;
use cub3d_format::zones::Circuit;
use glam::{DVec2, IVec2};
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
    pub place: Place,
    pub position: DVec2,
    /// The circuit that has yet to bring the item. Until then it is absent.
    awaits: Option<Circuit>,
    /// An enemy left the item, so the tile's trigger and message are not its own.
    is_dropped: bool,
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
                    let lying_item = LyingItem {
                        item,
                        id: next_id,
                        place: maze.home(cell),
                        position: center(cell),
                        awaits: maze.properties(cell).awaits,
                        is_dropped: false,
                    };
                    lying.insert(cell, lying_item);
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
        self.lying
            .iter()
            .filter(|(_, lying)| lying.awaits.is_none())
    }

    /// Brings the items that wait for a circuit, and visits each.
    pub(super) fn bring(&mut self, circuit: Circuit, mut visit: impl FnMut(&LyingItem)) {
        for (_, lying) in self.lying.iter_mut() {
            if lying
                .awaits
                .take_if(|awaited| *awaited == circuit)
                .is_some()
            {
                visit(lying);
            }
        }
    }

    /// Whether these, from a snapshot, can be the items of a maze.
    pub(super) fn fits(&self, maze: &Maze) -> bool {
        self.lying.iter().all(|(cell, lying)| {
            let is_in_cell =
                lying.place.cell == cell && lying.position.distance(center(cell)) < 1.0;
            maze.cells.contains(cell) && is_in_cell && maze.has_role(Role::is_actor)
        })
    }

    pub fn items(&self) -> impl Iterator<Item = (IVec2, Item)> {
        self.lying().map(|(cell, lying)| (cell, lying.item))
    }

    pub(super) fn drop_item(&mut self, place: Place, position: DVec2, item: Item) {
        let id = self.next_id;
        self.next_id += 1;
        let dropped = LyingItem {
            item,
            id,
            place,
            position,
            awaits: None,
            is_dropped: true,
        };
        self.lying.get_or_insert(place.cell, dropped);
    }
}

impl Shooter {
    /// The circuit that taking an item sets off.
    pub(super) fn trigger_of(&self, lying: &LyingItem) -> Option<Circuit> {
        self.maze
            .properties(lying.place.cell)
            .trigger
            .filter(|_| !lying.is_dropped)
    }

    /// Picks up the items in reach, except those that would be wasted and have no trigger.
    pub(super) fn pick_up(&mut self, id: PlayerId, events: &mut Events) {
        let position = self.players[id].pose.position;
        let before = self.players[id].loadout.arsenal;
        for cell in positions(IVec2::splat(3)).map(|offset| position.as_ivec2() + offset - 1) {
            let is_in_reach = |lying: &LyingItem| {
                lying.awaits.is_none()
                    && lying.position.distance(position) < PICKUP_REACH
                    && self.is_level_with(&self.players[id], lying.place)
            };
            let Some(lying) = self.supplies.lying.get(cell).filter(is_in_reach) else {
                continue;
            };
            let trigger = self.trigger_of(&lying);
            let is_of_use = self.give(id, lying.item);
            if is_of_use || trigger.is_some() {
                self.supplies.lying.remove(cell);
                events.report(EventKind::Pickup(lying.item), position);
                self.show(
                    id,
                    self.maze.message_at(cell).filter(|_| !lying.is_dropped),
                    events,
                );
                self.set_off(trigger, id, events);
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
