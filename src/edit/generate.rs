//! New maps: a room in each sector of a lattice, and straight corridors between the sectors' middles.
//!
//! Each room is joined to the one on its left or the one above, so all are connected. Corridors never meet a room at
//! a corner, which leaves the corners free for things that would otherwise block the way.

use glam::{IVec2, ivec2};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::grid::{Grid, SIDES, positions};

/// One room of 3x3 and its walls.
pub(crate) const SMALLEST_SIDE: i32 = 5;
const SECTOR: IVec2 = ivec2(9, 8);
/// More would pass the limit on moving things in the largest maps.
const MOST_ENEMIES: usize = 500;

const THEMES: [[&str; 5]; 3] = [
    ["stone-banner", "stone", "stone-moss", "flagstone", "beams"],
    ["metal-pipes", "metal", "metal-vent", "tread", "panels"],
    ["bookcase", "brick", "wood", "planks", "beams"],
];

#[derive(Clone, Copy)]
struct Room {
    min: IVec2,
    max: IVec2,
    middle: IVec2,
}

struct Builder {
    cells: Grid<u8>,
    random: Pcg32,
}

impl Builder {
    fn below(&mut self, limit: i32) -> i32 {
        (self.random.next_u32() % limit as u32) as i32
    }

    fn carve(&mut self, min: IVec2, max: IVec2) {
        positions(max - min + 1).for_each(|offset| self.cells[min + offset] = b'0');
    }

    fn rooms(&mut self, has_doors: bool) -> Grid<Room> {
        let inner = self.cells.size() - 1;
        let count = (inner / SECTOR).max(IVec2::ONE);
        let rooms = Grid::from_fn(count, |sector| {
            let [from, to] = [sector, sector + 1].map(|edge| {
                (edge.as_i64vec2() * inner.as_i64vec2() / count.as_i64vec2()).as_ivec2()
            });
            let middle = (from + to) / 2;
            let mut reach = |room: IVec2| {
                if count == IVec2::ONE {
                    room
                } else {
                    room.map(|most| most - self.below((most + 1) / 2))
                }
            };
            Room {
                min: middle - reach(middle - from - 1),
                max: middle + reach(to - middle - 1),
                middle,
            }
        });
        rooms
            .cells()
            .iter()
            .for_each(|room| self.carve(room.min, room.max));
        for (sector, room) in rooms.iter() {
            let (first, has_both) = (self.below(2) as usize, self.below(4) == 0);
            let sides =
                [[IVec2::NEG_X, IVec2::NEG_Y], [IVec2::NEG_Y, IVec2::NEG_X]][first].into_iter();
            for (side, other) in sides
                .filter_map(|side| Some((side, rooms.get(sector + side)?)))
                .take(1 + usize::from(has_both))
            {
                self.carve(other.middle, room.middle);
                if has_doors && self.below(4) > 0 {
                    self.cells[if side.x != 0 {
                        room.middle.with_x(room.min.x - 1)
                    } else {
                        room.middle.with_y(room.min.y - 1)
                    }] = b'D';
                }
            }
        }
        rooms
    }

    fn text(&self) -> String {
        self.cells
            .cells()
            .chunks(self.cells.size().x as usize)
            .flat_map(|row| row.iter().copied().map(char::from).chain(['\n']))
            .collect()
    }
}

/// `size` must be at least [`SMALLEST_SIDE`] each way.
pub(crate) fn map(size: IVec2, seed: u64, is_ber: bool) -> String {
    let mut builder = Builder {
        cells: Grid::new(size, b'1'),
        random: Pcg32::seed_from_u64(seed),
    };
    let rooms = builder.rooms(!is_ber);
    let (rooms, cells) = (rooms.cells(), &mut builder.cells);
    if is_ber {
        rooms.iter().for_each(|room| cells[room.min] = b'C');
        rooms
            .iter()
            .skip(1)
            .step_by(2)
            .take(MOST_ENEMIES)
            .for_each(|room| cells[room.min.with_x(room.max.x)] = b'Z');
        (cells[rooms[0].middle], cells[rooms[rooms.len() - 1].max]) = (b'P', b'E');
        return builder.text();
    }
    rooms.iter().for_each(|room| {
        [room.min, room.max]
            .into_iter()
            .for_each(|corner| cells[corner] = b't')
    });
    let is_way_out = |&(side, _): &(IVec2, u8)| {
        cells[(rooms[0].middle + side * SECTOR).clamp(rooms[0].min - 1, rooms[0].max + 1)] != b'1'
    };
    cells[rooms[0].middle] = SIDES
        .into_iter()
        .zip(*b"NESW")
        .find(is_way_out)
        .map_or(b'N', |(_, letter)| letter);
    let [feature, plain, other, floor, ceiling] =
        THEMES[builder.below(THEMES.len() as i32) as usize];
    let keys = [
        ("NO", feature),
        ("SO", plain),
        ("WE", plain),
        ("EA", other),
        ("F", floor),
        ("C", ceiling),
    ];
    let keys: String = keys
        .iter()
        .map(|(key, name)| format!("{key} builtin:{name}\n"))
        .collect();
    format!(
        "{keys}AMBIENT 140,136,150\nTILE t sprite builtin:torch; glow; light 255,180,110 5 flicker\n\n{}",
        builder.text()
    )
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
        fn every_generated_map_passes_check_and_is_connected(width in 5..70, height in 5..50, seed: u64) {
            let size = ivec2(width, height);
            // Strict also wants every collectible and the exit within reach, without passing an enemy.
            let ber = Loader::new(Rules::Strict, Features::ALL).parse(map(size, seed, true).as_bytes(), "a.ber".as_ref());
            prop_assert!(ber.is_ok(), "{}", ber.unwrap_err());
            let level = Loader::new(Rules::Normal, Features::ALL).parse(map(size, seed, false).as_bytes(), "a.cub".as_ref()).unwrap();
            let maze = level.maze();
            let is_open = |cell| !matches!(maze.tile(cell), Tile::Wall(_));
            let reached = crate::grid::flood(size, [maze.start.cell()], |_, to| is_open(to));
            prop_assert!(level.warnings().findings().is_empty() && maze.cells.size() == size && reached.iter().all(|(cell, reached)| reached == is_open(cell)));
        }
    }
}
