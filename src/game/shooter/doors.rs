//! Sliding doors: shut, opening, open, closing.
//!
//! A door blocks its cell until it is fully open, and never starts to close on anyone, so nothing ends up inside one.
//! Only doors that are not shut are stored, so a tick costs the same however many a map has.

use std::collections::BTreeMap;

use glam::{DVec2, IVec2, ivec2};

use super::movement;
use crate::digest::Digest;
use crate::format::maze::{Maze, Tile};
use crate::game::{Ticks, millis};

pub(super) const SLIDE_TIME: Ticks = millis(500);
pub(super) const HOLD_OPEN_TIME: Ticks = millis(4000);

#[derive(Clone, Copy, Debug, Default)]
struct Door {
    /// From 0, shut, to `SLIDE_TIME`.
    slid: Ticks,
    slid_before: Ticks,
    closing: bool,
    /// How long it has stood open with nobody in it.
    idle: Ticks,
}

/// Keyed by row and then column, which is reading order.
#[derive(Clone, Debug, Default)]
pub(crate) struct Doors(BTreeMap<(i32, i32), Door>);

impl Doors {
    /// From 0, shut, to 1.
    pub fn openness(&self, cell: IVec2) -> f64 {
        self.0.get(&(cell.y, cell.x)).map_or(0.0, |door| f64::from(door.slid) / f64::from(SLIDE_TIME))
    }

    /// The doors that are not shut, in reading order, as they stand `blend` of the way through the last tick.
    pub fn ajar(&self, blend: f32) -> impl Iterator<Item = (IVec2, f32)> {
        self.0.iter().map(move |(&(y, x), door)| {
            let slid = door.slid_before as f32 + (door.slid as f32 - door.slid_before as f32) * blend;
            (ivec2(x, y), slid / SLIDE_TIME as f32)
        })
    }

    /// Whether a body is kept out of this cell, by a door or by a wall.
    pub fn blocks(&self, maze: &Maze, cell: IVec2) -> bool {
        match maze.tile(cell) {
            Tile::Floor | Tile::Sprite(_) => false,
            Tile::Wall(_) => true,
            Tile::Door { .. } => {
                self.0.get(&(cell.y, cell.x)).is_none_or(|door| door.closing || door.slid < SLIDE_TIME)
            }
        }
    }

    pub(super) fn toggle(&mut self, cell: IVec2, player: DVec2) {
        let door = self.0.entry((cell.y, cell.x)).or_insert(Door { closing: true, ..Door::default() });
        door.closing = !door.closing && !movement::overlaps(player, cell);
        door.idle = 0;
    }

    pub(super) fn tick(&mut self, player: DVec2) {
        self.0.retain(|&(y, x), door| {
            door.slid_before = door.slid;
            if door.closing {
                door.slid = door.slid.saturating_sub(1);
            } else if door.slid < SLIDE_TIME {
                door.slid += 1;
            } else {
                door.idle = if movement::overlaps(player, ivec2(x, y)) { 0 } else { door.idle + 1 };
                door.closing = door.idle >= HOLD_OPEN_TIME;
            }
            door.slid > 0 || door.slid_before > 0
        });
    }

    pub(super) fn digest(&self, digest: &mut Digest) {
        for (&(y, x), door) in &self.0 {
            digest.ints([x.into(), y.into(), door.slid.into(), door.closing.into(), door.idle.into()]);
        }
    }
}
