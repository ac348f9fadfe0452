//! New maps: a room in each sector of a lattice, and straight corridors between the sectors'
//! middles.
//!
//! Each room is joined to the one on its left or the one above, so all are connected. Corridors
//! never meet a room at a corner, which leaves the corners free for things that would otherwise
//! block the way.

use glam::{IVec2, ivec2};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::grid::{Grid, SIDES, positions};

/// One room of 3x3 and its walls.
pub(crate) const SMALLEST_SIDE: i32 = 5;
const SECTOR: IVec2 = ivec2(9, 8);
/// More would pass the limit on moving things in the largest maps.
const MOST_ENEMIES: usize = 500;

/// The names of built-in images.
struct Theme {
    north: &'static str,
    south_and_west: &'static str,
    east: &'static str,
    floor: &'static str,
    ceiling: &'static str,
}

const THEMES: [Theme; 3] = [
    Theme {
        north: "stone-banner",
        south_and_west: "stone",
        east: "stone-moss",
        floor: "flagstone",
        ceiling: "beams",
    },
    Theme {
        north: "metal-pipes",
        south_and_west: "metal",
        east: "metal-vent",
        floor: "tread",
        ceiling: "panels",
    },
    Theme {
        north: "bookcase",
        south_and_west: "brick",
        east: "wood",
        floor: "planks",
        ceiling: "beams",
    },
];
const LIGHTING: &str =
    "AMBIENT 140,136,150\nTILE t sprite builtin:torch; glow; light 255,180,110 5 flicker\n";

#[derive(Clone, Copy)]
struct Room {
    min: IVec2,
    max: IVec2,
    middle: IVec2,
}

impl Room {
    /// The cell of its wall that a corridor on this side goes through.
    fn doorway(self, side: IVec2) -> IVec2 {
        (self.middle + side * SECTOR).clamp(self.min - 1, self.max + 1)
    }
}

struct Builder {
    cells: Grid<u8>,
    random: Pcg32,
    has_doors: bool,
}

impl Builder {
    fn below(&mut self, limit: i32) -> i32 {
        (self.random.next_u32() % limit as u32) as i32
    }

    fn one_in(&mut self, count: i32) -> bool {
        self.below(count) == 0
    }

    fn carve(&mut self, min: IVec2, max: IVec2) {
        for offset in positions(max - min + 1) {
            self.cells[min + offset] = b'0';
        }
    }

    /// From all of `most` down to about half of it.
    fn random_reach(&mut self, most: IVec2) -> IVec2 {
        most.map(|most| most - self.below((most + 1) / 2))
    }

    fn carve_rooms(&mut self) -> Grid<Room> {
        let inner = self.cells.size() - 1;
        let count = (inner / SECTOR).max(IVec2::ONE);
        // In 64 bits, since the product of two sides may not fit in 32.
        let corner = |sector: IVec2| {
            (sector.as_i64vec2() * inner.as_i64vec2() / count.as_i64vec2()).as_ivec2()
        };
        let rooms = Grid::from_fn(count, |sector| {
            let from = corner(sector);
            let to = corner(sector + 1);
            let middle = (from + to) / 2;
            let mut back = middle - from - 1;
            let mut ahead = to - middle - 1;
            // A lone room fills the map.
            if count != IVec2::ONE {
                back = self.random_reach(back);
                ahead = self.random_reach(ahead);
            }
            Room {
                min: middle - back,
                max: middle + ahead,
                middle,
            }
        });
        for room in rooms.cells() {
            self.carve(room.min, room.max);
        }
        rooms
    }

    fn join(&mut self, rooms: &Grid<Room>) {
        for (sector, room) in rooms.iter() {
            let mut sides = [IVec2::NEG_X, IVec2::NEG_Y];
            if !self.one_in(2) {
                sides.reverse();
            }
            let corridors = if self.one_in(4) { 2 } else { 1 };
            let neighbours = sides
                .into_iter()
                .filter_map(|side| Some((side, rooms.get(sector + side)?)));
            for (side, other) in neighbours.take(corridors) {
                self.carve(other.middle, room.middle);
                if self.has_doors && !self.one_in(4) {
                    self.cells[room.doorway(side)] = b'D';
                }
            }
        }
    }

    fn rows(&self) -> String {
        let rows = self.cells.cells().chunks(self.cells.size().x as usize);
        rows.flat_map(|row| row.iter().copied().map(char::from).chain(['\n']))
            .collect()
    }

    fn finish_ber(mut self, rooms: &[Room]) -> String {
        for room in rooms {
            self.cells[room.min] = b'C';
        }
        for room in rooms.iter().skip(1).step_by(2).take(MOST_ENEMIES) {
            self.cells[room.min.with_x(room.max.x)] = b'Z';
        }
        self.cells[rooms[0].middle] = b'P';
        self.cells[rooms[rooms.len() - 1].max] = b'E';
        self.rows()
    }

    fn finish_cub(mut self, rooms: &[Room]) -> String {
        for room in rooms {
            self.cells[room.min] = b't';
            self.cells[room.max] = b't';
        }
        let first = rooms[0];
        let mut headings = SIDES.into_iter().zip(*b"NESW");
        let way_out = headings.find(|&(side, _)| self.cells[first.doorway(side)] != b'1');
        self.cells[first.middle] = way_out.map_or(b'N', |(_, letter)| letter);

        let theme = &THEMES[self.below(THEMES.len() as i32) as usize];
        let images = [
            ("NO", theme.north),
            ("SO", theme.south_and_west),
            ("WE", theme.south_and_west),
            ("EA", theme.east),
            ("F", theme.floor),
            ("C", theme.ceiling),
        ];
        let keys = images
            .map(|(key, name)| format!("{key} builtin:{name}\n"))
            .concat();
        format!("{keys}{LIGHTING}\n{}", self.rows())
    }
}

/// `size` must be at least [`SMALLEST_SIDE`] each way.
pub(crate) fn map(size: IVec2, seed: u64, is_ber: bool) -> String {
    let mut builder = Builder {
        cells: Grid::new(size, b'1'),
        random: Pcg32::seed_from_u64(seed),
        has_doors: !is_ber,
    };
    let rooms = builder.carve_rooms();
    builder.join(&rooms);
    if is_ber {
        builder.finish_ber(rooms.cells())
    } else {
        builder.finish_cub(rooms.cells())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::Rules;
    use crate::features::Features;
    use crate::format::Loader;
    use crate::format::maze::Tile;

    proptest! {
        #![proptest_config(crate::testing::seeded(150))]

        #[test]
        fn every_generated_map_passes_check_and_is_connected(
            width in 5..70,
            height in 5..50,
            seed: u64,
        ) {
            let size = ivec2(width, height);
            let load = |rules: Rules, name: &str| {
                let text = map(size, seed, name.ends_with("ber"));
                Loader::new(rules, Features::ALL).parse(text.as_bytes(), name.as_ref())
            };
            // Strict also wants every collectible and the exit within reach, without passing an
            // enemy.
            let ber = load(Rules::Strict, "a.ber");
            prop_assert!(ber.is_ok(), "{}", ber.unwrap_err());
            let level = load(Rules::Normal, "a.cub").unwrap();
            let maze = level.maze();
            let is_open = |cell| !matches!(maze.tile(cell), Tile::Wall(_));
            let reached = crate::grid::flood(size, [maze.start.cell()], |_, to| is_open(to));
            prop_assert!(level.warnings().findings().is_empty());
            prop_assert_eq!(maze.cells.size(), size);
            prop_assert!(reached.iter().all(|(cell, reached)| reached == is_open(cell)));
        }
    }
}
