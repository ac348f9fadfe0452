//! Random maps that use every part of the extension: zones, panes, mirrors, portals, lifts and
//! switches, and for a shaped world also pieces, ramps, decks, ornaments and triggers. Each is the
//! text of a `.cub` that loads under lenient rules, and depends only on its seed.

use std::fmt::Write;

use glam::{IVec2, ivec2};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use super::KEYS;
use crate::grid::{Grid, SIDES, positions};

const LEGEND: &str = "\
TILE = pane builtin:door
TILE + pane builtin:door; breaks
TILE | pane builtin:door; solid
TILE m mirror
TILE p portal
TILE q portal
TILE r portal
TILE ! switch power
TILE d door; name power
TILE i sprite builtin:column; solid; size 0.75 1.5
TILE g enemy guard
TILE h enemy hound
TILE c enemy cultist
TILE w enemy warden
TILE o barrel
TILE k item medkit
";
/// What is strewn over the floor, each as often as it stands here.
const FITTINGS: &[u8] = b"1111==+|m!Ddi";
const ACTORS: &[u8] = b"ghhcwok";
const PORTALS: &[u8] = b"pqr";
const ZONE_NAMES: &[u8] = b"abcdefghijkl";
/// In sixteenths of a cell. Most floors are a step or a jump apart, and some gaps are too low.
const FLOORS: [i32; 12] = [0, 0, 0, 4, 4, -4, 2, 8, 8, 12, -8, 20];
const GAPS: [i32; 8] = [8, 12, 13, 16, 24, 32, 40, 56];
const SPEEDS: [f64; 4] = [0.5, 1.0, 3.0, 8.0];

const SHAPES_LEGEND: &str = "\
TILE B ornament builtin:pennant 0.25 1.5; ornament builtin:plinth -1 0.5
TILE J sprite builtin:column; size 0.5; upper
TILE K item key-red; trigger ambush
TILE L enemy hound; name ambush
TILE M door; shuts ambush; name power
TILE O enemy guard; upper
";
const SHAPED_FITTINGS: &[u8] = b"BBJM";
const SHAPED_ACTORS: &[u8] = b"KLO";
const PIECE_NAMES: &[u8] = b"3456789PQTUVXYZ";
const RAMP_NAMES: &[u8] = b"rstu";

/// Whether a world has enemies, barrels and items.
#[derive(Clone, Copy, PartialEq)]
pub enum Population {
    Empty,
    Hostile,
}

struct Dice(Pcg32);

impl Dice {
    fn below(&mut self, limit: i32) -> i32 {
        (self.0.next_u32() % limit as u32) as i32
    }

    fn one_in(&mut self, count: i32) -> bool {
        self.below(count) == 0
    }

    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len() as i32) as usize]
    }

    /// One that is not on the map's edge.
    fn inner_cell(&mut self, size: IVec2) -> IVec2 {
        ivec2(self.below(size.x - 2), self.below(size.y - 2)) + 1
    }
}

/// A world before it is written.
struct Sketch {
    legend: String,
    tiles: Grid<u8>,
    zones: Grid<u8>,
}

pub fn random_world(seed: u64, population: Population) -> String {
    make_world(seed, population, false)
}

pub fn random_shaped_world(seed: u64, population: Population) -> String {
    make_world(seed, population, true)
}

/// A shaped world for two seeds in three.
pub fn any_random_world(seed: u64, population: Population) -> String {
    make_world(seed, population, !seed.is_multiple_of(3))
}

fn make_world(seed: u64, population: Population, has_shapes: bool) -> String {
    let dice = &mut Dice(Pcg32::seed_from_u64(seed));
    let size = ivec2(7 + dice.below(8), 7 + dice.below(8));
    let mut sketch = Sketch {
        legend: format!("{KEYS}{LEGEND}"),
        tiles: strew(size, population, dice),
        zones: patches(size, dice),
    };
    if has_shapes {
        sketch.add_pieces(population, dice);
        sketch.add_ramps(dice);
    }
    let Sketch {
        legend: mut text,
        mut tiles,
        mut zones,
    } = sketch;
    for &portal in PORTALS {
        add_portals(portal, &mut tiles, &mut zones, dice);
    }
    let start = dice.inner_cell(size - 2) + 1;
    tiles[start] = dice.pick(b"NESW");
    zones[start] = b'.';

    let has_sky = dice.one_in(2);
    if has_sky {
        text += "SKY builtin:dusk\n";
    }
    for &name in ZONE_NAMES {
        writeln!(
            text,
            "ZONE {} {}",
            char::from(name),
            zone_clauses(has_shapes, dice)
        )
        .unwrap();
    }
    format!("{text}\n{}\nZONES\n{}", rows(&tiles), rows(&zones))
}

impl Sketch {
    fn add_pieces(&mut self, population: Population, dice: &mut Dice) {
        self.legend += SHAPES_LEGEND;
        for &name in PIECE_NAMES {
            let shape = match dice.pick(&["diagonal", "round", "hollow", "pillar"]) {
                "pillar" => format!("pillar {}", in_cells(1 + dice.below(8))),
                word => format!("{word} {}", dice.pick(&["NE", "SE", "SW", "NW"])),
            };
            let of_zone = format!("zone {}", char::from(dice.pick(ZONE_NAMES)));
            let filling = dice.pick(&[
                "",
                "wall builtin:wood",
                "ornament builtin:pennant 0 1",
                &of_zone,
                &of_zone,
            ]);
            writeln!(
                self.legend,
                "TILE {} shape {shape}; {filling}",
                char::from(name)
            )
            .unwrap();
        }
        for cell in positions(self.tiles.size()) {
            if self.tiles[cell] != b'0' {
                continue;
            } else if dice.one_in(6) {
                self.tiles[cell] = dice.pick(PIECE_NAMES);
            } else if dice.one_in(20) {
                self.tiles[cell] = dice.pick(SHAPED_FITTINGS);
            } else if population == Population::Hostile && dice.one_in(20) {
                self.tiles[cell] = dice.pick(SHAPED_ACTORS);
            }
        }
    }

    fn add_ramps(&mut self, dice: &mut Dice) {
        let size = self.zones.size();
        for &name in RAMP_NAMES {
            let corner = dice.inner_cell(size);
            for offset in positions(ivec2(1 + dice.below(3), 1 + dice.below(3))) {
                self.zones[(corner + offset).min(size - 1)] = name;
            }
            let floor = dice.pick(&FLOORS);
            let end = floor + dice.pick(&[-16, -6, 3, 8, 16]);
            let ceiling = floor.max(end) + dice.pick(&GAPS);
            let [floor, end, ceiling] = [floor, end, ceiling].map(in_cells);
            let heading = dice.pick(&["N", "E", "S", "W"]);
            let clauses = format!("height {floor} {ceiling}; ramp {heading} {end}");
            writeln!(
                self.legend,
                "ZONE {} {clauses}; floor builtin:stone",
                char::from(name)
            )
            .unwrap();
        }
    }
}

fn in_cells(sixteenths: i32) -> f64 {
    f64::from(sixteenths) / 16.0
}

fn strew(size: IVec2, population: Population, dice: &mut Dice) -> Grid<u8> {
    Grid::from_fn(size, |cell| {
        if cell.min_element() == 0 || cell.cmpeq(size - 1).any() {
            dice.pick(b"11111m!")
        } else if dice.one_in(7) {
            dice.pick(FITTINGS)
        } else if population == Population::Hostile && dice.one_in(12) {
            dice.pick(ACTORS)
        } else {
            b'0'
        }
    })
}

/// Rectangles of zones, laid over each other.
fn patches(size: IVec2, dice: &mut Dice) -> Grid<u8> {
    let mut zones = Grid::new(size, b'.');
    for _ in 0..size.element_product() / 4 {
        let name = dice.pick(ZONE_NAMES);
        let corner = dice.inner_cell(size);
        for offset in positions(ivec2(1 + dice.below(3), 1 + dice.below(3))) {
            zones[(corner + offset).min(size - 1)] = name;
        }
    }
    zones
}

/// A pair in the outer wall, with one zone before both. It is left out if another is in its way.
fn add_portals(portal: u8, tiles: &mut Grid<u8>, zones: &mut Grid<u8>, dice: &mut Dice) {
    let size = tiles.size();
    let mouths = [(); 2].map(|()| {
        let outwards = dice.pick(&SIDES);
        let front = (dice.inner_cell(size) + outwards * size).clamp(IVec2::ONE, size - 2);
        (front + outwards, front)
    });
    let is_taken = |&(_, front): &(IVec2, IVec2)| {
        SIDES
            .iter()
            .any(|&side| PORTALS.contains(&tiles[front + side]))
    };
    if mouths[0] == mouths[1] || mouths.iter().any(is_taken) {
        return;
    }
    let zone = zones[mouths[0].1];
    for (cell, front) in mouths {
        tiles[cell] = portal;
        tiles[front] = dice.pick(b"0000000=D");
        zones[front] = zone;
    }
}

fn zone_clauses(has_shapes: bool, dice: &mut Dice) -> String {
    let floor = dice.pick(&FLOORS);
    let ceiling = floor + dice.pick(&GAPS);
    let mut clauses = format!("height {} {}", in_cells(floor), in_cells(ceiling));
    if dice.one_in(2) {
        clauses += dice.pick(&["; ceiling builtin:wood", "; ceiling 90,80,70"]);
    }
    if dice.one_in(2) {
        clauses += dice.pick(&["; floor builtin:stone", "; side builtin:brick"]);
    }
    if has_shapes && dice.one_in(4) {
        clauses += "; ornament builtin:pennant 0 0.75";
    }
    if has_shapes && ceiling - floor > 20 && !dice.one_in(3) {
        let bottom = floor + dice.pick(&[1, 6, 12, 12, 16]);
        let top = (bottom + dice.pick(&[1, 2, 4, 16])).min(ceiling);
        let image = dice.pick(&["", "builtin:planks"]);
        write!(
            clauses,
            "; deck {} {} {image}",
            in_cells(bottom),
            in_cells(top)
        )
        .unwrap();
    } else if dice.one_in(3) {
        let to = dice.pick(&[ceiling, ceiling - 6, floor + 4, floor - 16]);
        let kind = dice.pick(&["lift", "moves"]);
        write!(clauses, "; {kind} {} {}", in_cells(to), dice.pick(&SPEEDS)).unwrap();
        if dice.one_in(3) {
            clauses += "; name power";
        }
    }
    if dice.one_in(10) {
        clauses += "; hurts 2";
    }
    clauses
}

fn rows(grid: &Grid<u8>) -> String {
    let rows = grid.cells().chunks(grid.size().x as usize);
    rows.map(|row| String::from_utf8_lossy(row) + "\n")
        .collect()
}
