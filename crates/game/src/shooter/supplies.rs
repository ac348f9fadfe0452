//! The items on the floor, and what they give to the player who takes them.

use cub3d_format::digest::Digest;
use cub3d_format::grid::{center, positions};
use cub3d_format::maze::{Item, Maze, Role, Weapon};
use cub3d_format::place::Place;
use cub3d_format::zones::Circuit;
use glam::{DVec2, IVec2};
use serde::{Deserialize, Serialize};

use super::{Count, PlayerId, Shooter};
use crate::cell_map::CellMap;
use crate::events::{EventKind, Events};
use crate::loadout::{FULL_ARMOUR, FULL_HEALTH, top_up};
use crate::{Mode, Ticks, millis};

const MEDKIT: i32 = 25;
const BREASTPLATE: i32 = 50;
pub const FURY_TIME: Ticks = millis(20_000);
/// In cells, from the item's middle.
const PICKUP_REACH: f64 = 0.62;

/// How long an item is gone in a deathmatch.
fn return_time(item: Item) -> Ticks {
    match item {
        Item::Fury => millis(60_000),
        Item::Armour | Item::Weapon(Weapon::Launcher) => millis(30_000),
        Item::Weapon(_) => millis(10_000),
        _ => millis(20_000),
    }
}

/// Whether an item counts for all players at once.
fn is_shared(item: Item) -> bool {
    matches!(item, Item::Key(_) | Item::Treasure)
}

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
    /// In co-op, a bit for each player who has taken the item.
    taken_by: u8,
    /// In a deathmatch, the tick at which the item is back.
    returns_at: Option<Ticks>,
}

impl LyingItem {
    fn is_present(&self) -> bool {
        self.awaits.is_none() && self.returns_at.is_none()
    }

    fn is_there_for(&self, id: PlayerId) -> bool {
        self.is_present() && self.taken_by & 1 << id.0 == 0
    }
}

impl Supplies {
    /// A deathmatch has no keys or treasure.
    pub(super) fn new(maze: &Maze, mode: Option<Mode>) -> Self {
        let is_deathmatch = mode == Some(Mode::Deathmatch);
        // The capacity leaves room for what each enemy may drop.
        let mut lying = CellMap::with_capacity(maze.roles().count());
        let mut treasure = Count::default();
        let has_body = |(_, role): &(IVec2, Role)| matches!(role, Role::Enemy(..) | Role::Barrel);
        let mut next_id = maze.roles().filter(has_body).count() as u16;
        for (cell, role) in maze.roles() {
            let item = match role {
                Role::Item(item) if is_deathmatch && is_shared(item) => None,
                Role::Item(item) => {
                    let lying_item = LyingItem {
                        item,
                        id: next_id,
                        place: maze.home(cell),
                        position: center(cell),
                        awaits: maze.properties(cell).awaits,
                        is_dropped: false,
                        taken_by: 0,
                        returns_at: None,
                    };
                    lying.insert(cell, lying_item);
                    next_id += 1;
                    Some(item)
                }
                Role::Enemy(..) if !is_deathmatch => maze.breeds[&maze.cells[cell]].drops,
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
        self.lying.iter().filter(|(_, lying)| lying.is_present())
    }

    /// The items that one player can take.
    pub fn lying_for(&self, id: PlayerId) -> impl Iterator<Item = (IVec2, LyingItem)> {
        (self.lying.iter()).filter(move |(_, lying)| lying.is_there_for(id))
    }

    fn take(&mut self, cell: IVec2, id: PlayerId, mode: Option<Mode>, now: Ticks) {
        match (mode, self.lying.get_mut(cell)) {
            (Some(Mode::Coop), Some(lying)) if !is_shared(lying.item) => {
                lying.taken_by |= 1 << id.0;
            }
            (Some(Mode::Deathmatch), Some(lying)) => {
                lying.returns_at = Some(now.saturating_add(return_time(lying.item)));
            }
            _ => self.lying.remove(cell),
        }
    }

    pub(super) fn return_items(&mut self, now: Ticks) {
        for (_, lying) in self.lying.iter_mut() {
            lying.returns_at.take_if(|time| *time <= now);
        }
    }

    /// Gives a newcomer the items that the seat's last player has taken.
    pub(super) fn restock_for(&mut self, id: PlayerId) {
        for (_, lying) in self.lying.iter_mut() {
            lying.taken_by &= !(1 << id.0);
        }
    }

    pub(super) fn digest_takers(&self, digest: &mut Digest) {
        for (_, lying) in self.lying.iter() {
            digest.ints([lying.taken_by.into(), lying.returns_at.unwrap_or(0).into()]);
        }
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
            taken_by: 0,
            returns_at: None,
        };
        let lying = self.lying.get_or_insert(place.cell, dropped);
        // In co-op a drop stays for those who have not taken it, and must not block later ones.
        if lying.is_dropped && lying.taken_by != 0 {
            *lying = dropped;
        }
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
                lying.is_there_for(id)
                    && lying.position.distance(position) < PICKUP_REACH
                    && self.is_level_with(&self.players[id], lying.place)
            };
            let Some(lying) = self.supplies.lying.get(cell).filter(is_in_reach) else {
                continue;
            };
            let trigger = self.trigger_of(&lying);
            let is_of_use = self.give(id, lying.item);
            if is_of_use || trigger.is_some() {
                self.supplies.take(cell, id, self.mode(), self.time);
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
            Item::Fury => {
                self.players[id].fury = FURY_TIME;
                true
            }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::world;

    #[test]
    fn in_co_op_a_drop_that_one_player_has_taken_does_not_block_the_next() {
        let mut supplies = world("", &["E0"], &[]).shooter().supplies.clone();
        let (cell, taker) = (IVec2::new(2, 1), PlayerId(0));
        for _ in 0..2 {
            supplies.drop_item(cell.into(), center(cell), Item::Medkit);
            assert!(supplies.lying.get(cell).unwrap().is_there_for(taker));
            supplies.take(cell, taker, Some(Mode::Coop), 0);
            assert!(!supplies.lying.get(cell).unwrap().is_there_for(taker));
        }
    }
}
