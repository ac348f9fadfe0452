//! The collectibles of a top-down board.

use cub3d_format::board::{Board, Marker};
use cub3d_format::digest::Digest;
use cub3d_format::grid::{Grid, center};
use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::events::{EventKind, Events};

/// Whether the exit acts as a wall or as floor while a collectible is left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum ShutExit {
    Wall,
    Floor,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Collectibles {
    lying: Grid<bool>,
    pub total: u32,
    pub left: u32,
}

impl Collectibles {
    pub(super) fn new(board: &Board) -> Self {
        let lying = Grid::from_fn(board.squares.size(), |cell| {
            board.at(cell).marker == Marker::Collectible
        });
        let total = lying.cells().iter().filter(|&&lying| lying).count() as u32;
        Self {
            lying,
            total,
            left: total,
        }
    }

    pub fn lies_at(&self, cell: IVec2) -> bool {
        self.lying.get(cell) == Some(true)
    }

    /// Takes the collectible in `cell`. Returns whether there was one.
    pub(super) fn take(&mut self, cell: IVec2, events: &mut Events) -> bool {
        if !self.lies_at(cell) {
            return false;
        }
        self.lying[cell] = false;
        self.left -= 1;
        let kind = if self.left == 0 {
            EventKind::ExitOpens
        } else {
            EventKind::Collect
        };
        events.report(kind, center(cell));
        true
    }

    pub(super) fn taken(&self) -> u32 {
        self.total - self.left
    }

    /// Whether these, from a snapshot, are the collectibles of the same level as `other`.
    pub(super) fn fits(&self, other: &Self) -> bool {
        let lying = self.lying.cells().iter().filter(|&&lying| lying).count();
        self.lying.has_shape_of(&other.lying)
            && self.total == other.total
            && self.left <= self.total
            && self.left as usize == lying
    }

    pub(super) fn digest(&self, digest: &mut Digest) {
        for &lying in self.lying.cells() {
            digest.bytes(&[lying.into()]);
        }
    }
}
