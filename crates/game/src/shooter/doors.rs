//! Sliding doors: shut, opening, open, closing.
//!
//! A door blocks its cell until it is fully open, and never starts to close on anyone, so nothing
//! ends up inside one. A secret wall is a slow door that stays open, and a switch holds its doors
//! open. Only doors that are not shut are stored, so a tick costs the same however many a map has.

use cub3d_format::digest::Digest;
use cub3d_format::grid::center;
use cub3d_format::maze::Maze;
use glam::IVec2;
use serde::{Deserialize, Serialize};

use crate::cell_map::CellMap;
use crate::events::{EventKind, Events};
use crate::{Ticks, millis};

pub(super) const SLIDE_TIME: Ticks = millis(500);
pub(super) const HOLD_OPEN_TIME: Ticks = millis(4000);
const SECRET_SLIDE_TIME: Ticks = millis(1600);

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct DoorState {
    /// From 0 (shut) to the slide time (fully open).
    slid: Ticks,
    slid_before: Ticks,
    closing: bool,
    is_secret: bool,
    is_held: bool,
    /// The door closes as soon as nobody is in it.
    is_slammed: bool,
    /// How long the door has stood open with nobody in it.
    idle: Ticks,
}

impl DoorState {
    fn slide_time(self) -> Ticks {
        if self.is_secret {
            SECRET_SLIDE_TIME
        } else {
            SLIDE_TIME
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Doors(CellMap<DoorState>);

impl Doors {
    /// The doors that a circuit shuts start open. There is room for `spare` more.
    pub(super) fn new(maze: &Maze, spare: usize) -> Self {
        let open = Vec::from_iter(maze.find(|tile| tile.shut_by).map(|(cell, _)| cell));
        let held = DoorState {
            slid: SLIDE_TIME,
            slid_before: SLIDE_TIME,
            is_held: true,
            ..DoorState::default()
        };
        let mut doors = CellMap::with_capacity(open.len() + spare);
        doors.insert_missing(&open, held);
        Self(doors)
    }

    fn get(&self, cell: IVec2) -> Option<DoorState> {
        self.0.get(cell)
    }

    /// From 0 (shut) to 1 (fully open).
    pub fn openness(&self, cell: IVec2) -> f64 {
        self.get(cell).map_or(0.0, |door| {
            f64::from(door.slid) / f64::from(door.slide_time())
        })
    }

    /// The doors that are not shut, in reading order, as they stand `blend` of the way through the
    /// last tick.
    pub fn ajar(&self, blend: f32) -> impl Iterator<Item = (IVec2, f32)> {
        self.0.iter().map(move |(cell, door)| {
            let before = door.slid_before as f32;
            let slid = before + (door.slid as f32 - before) * blend;
            (cell, slid / door.slide_time() as f32)
        })
    }

    pub(super) fn is_passable(&self, cell: IVec2) -> bool {
        self.get(cell)
            .is_some_and(|door| !door.closing && door.slid >= door.slide_time())
    }

    pub(super) fn is_shut_or_closing(&self, cell: IVec2) -> bool {
        self.get(cell).is_none_or(|door| door.closing)
    }

    pub(super) fn open(&mut self, cell: IVec2, events: &mut Events) {
        if self.is_shut_or_closing(cell) {
            let door = self.0.get_or_insert(cell, DoorState::default());
            door.idle = 0;
            door.closing = false;
            events.report(EventKind::Door, center(cell));
        }
    }

    /// Opens or closes a door. If someone stands in an open door, only its timer restarts.
    pub(super) fn toggle(
        &mut self,
        cell: IVec2,
        is_occupied: impl Fn(IVec2) -> bool,
        events: &mut Events,
    ) {
        if self.is_shut_or_closing(cell) {
            self.open(cell, events);
        } else if let Some(door) = self.0.get_mut(cell) {
            door.idle = 0;
            if !is_occupied(cell) {
                door.closing = true;
                events.report(EventKind::Door, center(cell));
            }
        }
    }

    /// Stores these doors all at once, still shut, before each of them is opened.
    pub(super) fn prepare_to_open(&mut self, cells: &[IVec2]) {
        let shut = DoorState {
            closing: true,
            ..DoorState::default()
        };
        self.0.insert_missing(cells, shut);
    }

    pub(super) fn hold_open(&mut self, cell: IVec2, events: &mut Events) {
        self.open(cell, events);
        self.0.get_or_insert(cell, DoorState::default()).is_held = true;
    }

    /// Releases a held door, which closes as soon as nobody is in it.
    pub(super) fn slam(&mut self, cell: IVec2) {
        if let Some(door) = self.0.get_mut(cell) {
            door.is_held = false;
            door.is_slammed = true;
        }
    }

    /// Releases a held door. It closes now, or after the usual wait if someone stands in it.
    pub(super) fn let_go(
        &mut self,
        cell: IVec2,
        is_occupied: impl Fn(IVec2) -> bool,
        events: &mut Events,
    ) {
        if let Some(door) = self.0.get_mut(cell) {
            door.is_held = false;
            self.toggle(cell, is_occupied, events);
        }
    }

    /// Starts a secret wall sliding. Returns whether this is its first push.
    pub(super) fn push_secret(&mut self, cell: IVec2) -> bool {
        let door = self.0.get_or_insert(cell, DoorState::default());
        let is_new = !door.is_secret;
        door.is_secret = true;
        door.closing = false;
        is_new
    }

    pub(super) fn tick(&mut self, is_occupied: impl Fn(IVec2) -> bool, events: &mut Events) {
        for (cell, door) in self.0.iter_mut() {
            door.slid_before = door.slid;
            if door.closing {
                door.slid = door.slid.saturating_sub(1);
            } else if door.slid < door.slide_time() {
                door.slid += 1;
            } else if !door.is_secret && !door.is_held {
                door.idle = if is_occupied(cell) { 0 } else { door.idle + 1 };
                door.closing = door.idle >= if door.is_slammed { 1 } else { HOLD_OPEN_TIME };
                if door.closing {
                    events.report(EventKind::Door, center(cell));
                }
            }
        }
        self.0.retain(|door| door.slid > 0 || door.slid_before > 0);
    }

    pub(super) fn digest(&self, digest: &mut Digest) {
        for (cell, door) in self.0.iter() {
            digest.ints([
                cell.x.into(),
                cell.y.into(),
                door.slid.into(),
                door.closing.into(),
                door.idle.into(),
            ]);
        }
    }
}
