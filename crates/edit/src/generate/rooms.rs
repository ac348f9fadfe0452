//! A room in each sector of a lattice, and straight corridors between the sectors' middles.
//!
//! Each room is joined to the one on its left or the one above, so all are connected, and the last
//! has one way in. Corridors meet a room only on the cross through its middle, which leaves the
//! rest free for things that would otherwise block the way.

use cub3d_format::grid::{Grid, SIDES};
use glam::{IVec2, ivec2};

use super::rng::SeededRng;
use crate::HEADINGS;
use crate::cells::Block;

const SECTOR: IVec2 = ivec2(9, 8);

#[derive(Clone, Copy)]
pub(super) struct Room {
    pub block: Block,
    pub middle: IVec2,
}

impl Room {
    /// The wall cell that a corridor on this side goes through.
    pub fn doorway(self, side: IVec2) -> IVec2 {
        (self.middle + side * (self.block.size() + 1)).clamp(self.block.min - 1, self.block.max + 1)
    }

    /// Whether the room extends at least two cells from its middle in every direction.
    pub fn is_spacious(self) -> bool {
        let reach = (self.middle - self.block.min).min(self.block.max - self.middle);
        reach.min_element() >= 2
    }
}

pub(super) struct RoomLayout {
    pub cells: Grid<u8>,
    pub rooms: Grid<Room>,
    /// Where corridors enter rooms from the left or from above. The last entry belongs to the last
    /// room.
    pub doorways: Vec<IVec2>,
}

impl RoomLayout {
    pub fn new(size: IVec2, rng: &mut SeededRng) -> Self {
        let mut layout = Self {
            cells: Grid::new(size, b'1'),
            rooms: lay_out(size, rng),
            doorways: Vec::new(),
        };
        for room in layout.rooms.cells() {
            carve(&mut layout.cells, room.block);
        }
        layout.join(rng);
        layout
    }

    fn join(&mut self, rng: &mut SeededRng) {
        for (sector, room) in self.rooms.iter() {
            let mut sides = [IVec2::NEG_X, IVec2::NEG_Y];
            if rng.one_in(2) {
                sides.reverse();
            }
            let is_last = sector == self.rooms.size() - 1;
            let corridors = if !is_last && rng.one_in(3) { 2 } else { 1 };
            let neighbours = sides
                .into_iter()
                .filter_map(|side| Some((side, self.rooms.get(sector + side)?)));
            for (side, other) in neighbours.take(corridors) {
                carve(&mut self.cells, Block::between(other.middle, room.middle));
                self.doorways.push(room.doorway(side));
            }
        }
    }

    pub fn first(&self) -> Room {
        self.rooms[IVec2::ZERO]
    }

    pub fn last(&self) -> Room {
        self.rooms[self.rooms.size() - 1]
    }

    /// Puts the start in the middle of the first room, facing a way out.
    pub fn place_start(&mut self) {
        let first = self.first();
        let mut headings = SIDES.into_iter().zip(HEADINGS);
        let way_out = headings.find(|&(side, _)| self.cells[first.doorway(side)] != b'1');
        self.cells[first.middle] = way_out.map_or('N', |(_, letter)| letter) as u8;
    }
}

fn carve(cells: &mut Grid<u8>, block: Block) {
    for cell in block.cells() {
        cells[cell] = b'0';
    }
}

fn lay_out(size: IVec2, rng: &mut SeededRng) -> Grid<Room> {
    let inner = size - 1;
    let count = (inner / SECTOR).max(IVec2::ONE);
    // In 64 bits, since the product of two sides may not fit in 32.
    let corner =
        |sector: IVec2| (sector.as_i64vec2() * inner.as_i64vec2() / count.as_i64vec2()).as_ivec2();
    // A room's extent is random, from the maximum down to about half of it. A single room fills the
    // map.
    let mut reach = |most: IVec2| match count {
        IVec2::ONE => most,
        _ => most.map(|most| most - rng.below((most + 1) / 2)),
    };
    Grid::from_fn(count, |sector| {
        let from = corner(sector);
        let to = corner(sector + 1);
        let middle = (from + to) / 2;
        let min = middle - reach(middle - from - 1);
        // No two rooms share a wall, so each can have its own wall texture.
        let walls = IVec2::select(sector.cmplt(count - 1), IVec2::splat(2), IVec2::ONE);
        let max = middle + reach(to - middle - walls);
        Room {
            block: Block { min, max },
            middle,
        }
    })
}

/// A line for each row.
pub(super) fn rows(cells: &Grid<u8>) -> impl Iterator<Item = String> {
    let rows = cells.cells().chunks(cells.size().x as usize);
    rows.map(|row| row.iter().copied().map(char::from).chain(['\n']).collect())
}
