//! The tasks' maps. Each is written as the text of a `.cub` file, so an episode can be replayed,
//! played and edited as any other map.
//!
//! All the maps of one task use the same images, so that they share their textures.

mod arenas;
mod mazes;
mod memory;

use std::fmt::Write;
use std::ops::Range;

use cub3d_engine::{Features, Level, LoadOptions, Rules};
use cub3d_format::grid::Grid;
use glam::{DVec2, IVec2};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

pub(crate) use self::arenas::{corridor, defend, gather, target};
pub(crate) use self::mazes::{key_door, maze};
pub(crate) use self::memory::memory;

const WALL: u8 = b'1';
const FLOOR: u8 = b'0';
/// A start that faces north.
const START: u8 = b'N';

/// A map, and what a task knows of it besides.
pub(crate) struct Layout {
    pub level: Level,
    /// The player's place and heading, if they are not the map's.
    pub position: Option<DVec2>,
    pub angle: Option<f64>,
    /// The middle of an exit that loses.
    pub wrong_exit: Option<DVec2>,
}

impl Layout {
    pub fn of(level: Level) -> Self {
        Self {
            level,
            position: None,
            angle: None,
            wrong_exit: None,
        }
    }

    fn facing(level: Level, angle: f64) -> Self {
        Self {
            angle: Some(angle),
            ..Self::of(level)
        }
    }
}

/// A map's random numbers.
struct Dice(Pcg32);

impl Dice {
    fn new(seed: u64) -> Self {
        /// Any stream but the game's own, which has the same seed.
        const STREAM: u64 = 42;
        Self(Pcg32::new(seed, STREAM))
    }

    fn within(&mut self, range: Range<i32>) -> i32 {
        range.start + (self.0.next_u32() % range.len() as u32) as i32
    }

    fn choose<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.within(0..choices.len() as i32) as usize]
    }

    /// Takes one of the choices out.
    fn draw<T>(&mut self, choices: &mut Vec<T>) -> T {
        choices.swap_remove(self.within(0..choices.len() as i32) as usize)
    }

    fn angle(&mut self) -> f64 {
        self.within(0..360).into()
    }
}

/// A map that is being written.
struct Sketch {
    keys: String,
    cells: Grid<u8>,
    /// The characters that have no meaning yet.
    free: std::ops::RangeInclusive<u8>,
    /// The zone of every cell, if not the default one.
    zone: Option<char>,
}

impl Sketch {
    /// A map that is all wall. `wall` is a built-in image, and the others are as `F` and `C` take them.
    fn new(size: IVec2, [wall, floor, ceiling]: [&str; 3]) -> Self {
        let mut sketch = Self {
            keys: String::new(),
            cells: Grid::new(size, WALL),
            free: b'!'..=b'~',
            zone: None,
        };
        for key in ["NO", "SO", "WE", "EA"] {
            sketch.key(format_args!("{key} builtin:{wall}"));
        }
        sketch.key(format_args!("F {floor}"));
        sketch.key(format_args!("C {ceiling}"));
        sketch.key("WEAPONS pistol");
        sketch
    }

    fn key(&mut self, line: impl std::fmt::Display) {
        writeln!(self.keys, "{line}").expect("a string can be written to");
    }

    /// Adds a tile to the legend, and returns its character.
    fn tile(&mut self, clauses: impl std::fmt::Display) -> u8 {
        let character = self.free.find(|&it| cub3d_format::is_free(&it.into()));
        let character = character.expect("no task has that many tiles");
        self.key(format_args!("TILE {} {clauses}", char::from(character)));
        character
    }

    /// Gives one cell a tile of its own.
    fn place(&mut self, cell: IVec2, clauses: impl std::fmt::Display) {
        self.cells[cell] = self.tile(clauses);
    }

    /// Makes floor of the cells from `min` to `max`, both included, and returns them.
    fn carve(&mut self, min: IVec2, max: IVec2) -> Vec<IVec2> {
        let offsets = cub3d_format::grid::positions(max - min + 1);
        let cells = Vec::from_iter(offsets.map(|offset| min + offset));
        for &cell in &cells {
            self.cells[cell] = FLOOR;
        }
        cells
    }

    fn load(self, name: &str) -> Level {
        let mut text = self.keys;
        let size = self.cells.size();
        for row in self.cells.cells().chunks(size.x as usize) {
            text.push('\n');
            text.extend(row.iter().copied().map(char::from));
        }
        if let Some(zone) = self.zone {
            let row = format!("\n{}", String::from(zone).repeat(size.x as usize));
            text += "\n\nZONES";
            text += &row.repeat(size.y as usize);
        }
        text.push('\n');
        let mut features = Features::ALL;
        // It would give mazes away.
        features.minimap = false;
        let mut loader = LoadOptions::new(Rules::Normal, features, None).loader();
        let level = loader.parse(text.as_bytes(), name.as_ref());
        level.unwrap_or_else(|report| panic!("a task made a bad map:\n{text}\n{report}"))
    }
}
