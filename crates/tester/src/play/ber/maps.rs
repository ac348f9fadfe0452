//! The maps that a so_long is played in. None is square, and each has a way round its exit.

use std::path::PathBuf;

use cub3d_format::Error;
use glam::{IVec2, ivec2};

use crate::play::session::Harness;

/// The name of each of `grid::SIDES`.
pub(super) const WAYS: [&str; 4] = ["up", "right", "down", "left"];

/// The start has two cells of floor on each side, and then a wall.
const OPEN: &str = "\
1111111111
10000000C1
1000001001
100P001001
1000001001
10000000E1
1111111111
";
pub(super) const OPEN_SIZE: IVec2 = ivec2(10, 7);
pub(super) const OPEN_START: IVec2 = ivec2(3, 3);
/// Going right reaches the exit with one of two things collected.
const EARLY_EXIT: &str = "11111111\n1P0CE001\n10000C01\n11111111\n";
/// Going right wins.
const EARNED_EXIT: &str = "11111111\n1P0CE001\n10000001\n11111111\n";
/// Going right wins only through a wall.
const WALLED: &str = "1111111\n1P1C0E1\n1000001\n1111111\n";
/// For each direction, a map that is won only by going that way.
const CORRIDORS: [&str; 4] = [
    "111\n1E1\n1C1\n101\n1P1\n111\n",
    "111111\n1P0CE1\n111111\n",
    "111\n1P1\n101\n1C1\n1E1\n111\n",
    "111111\n1EC0P1\n111111\n",
];

pub(super) struct Maps {
    pub open: PathBuf,
    pub early_exit: PathBuf,
    pub earned_exit: PathBuf,
    pub walled: PathBuf,
    pub corridors: Vec<PathBuf>,
}

impl Maps {
    pub fn write(harness: Harness<'_>) -> Result<Self, Error> {
        let write = |name: &str, rows: &str| harness.write_map(&format!("{name}.ber"), rows);
        let corridors = (0..4).map(|way| write(&format!("corridor_{}", WAYS[way]), CORRIDORS[way]));
        Ok(Self {
            open: write("open", OPEN)?,
            early_exit: write("early_exit", EARLY_EXIT)?,
            earned_exit: write("earned_exit", EARNED_EXIT)?,
            walled: write("walled", WALLED)?,
            corridors: corridors.collect::<Result<_, _>>()?,
        })
    }
}
