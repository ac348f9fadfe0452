//! What the unit tests of all crates share.

mod drivers;
mod left_out;
pub mod worlds;

use std::path::{Path, PathBuf};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub use self::drivers::is_driver_complaint;
pub use self::left_out::left_out;
use crate::board::TileGame;
use crate::maze::Maze;
use crate::{Features, Layout, Level, Loader, Rules};

pub const KEYS: &str = "NO builtin:stone\nSO builtin:brick\nWE builtin:wood\nEA builtin:metal\n\
                        F 10,20,30\nC 40,50,60\n";

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(42),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

pub fn level_with(features: Features, text: &str) -> Level {
    Loader::new(Rules::Lenient, features)
        .parse(text.as_bytes(), Path::new("test.cub"))
        .unwrap_or_else(|r| panic!("{r}"))
}

pub fn level(rows: &[impl AsRef<str>]) -> Level {
    level_with(
        Features::ALL,
        &rows
            .iter()
            .fold(KEYS.to_owned(), |text, row| text + row.as_ref() + "\n"),
    )
}

pub fn board(game: Option<TileGame>, rows: &[impl AsRef<str>]) -> Level {
    let text = rows
        .iter()
        .fold(String::new(), |text, row| text + row.as_ref() + "\n");
    Loader::new(Rules::Lenient, Features::ALL)
        .playing(game)
        .parse(text.as_bytes(), Path::new("test.ber"))
        .unwrap_or_else(|r| panic!("{r}"))
}

impl Level {
    #[doc(hidden)]
    pub fn maze(&self) -> std::sync::Arc<Maze> {
        let Layout::Maze(maze) = &self.layout else {
            panic!("not a .cub map")
        };
        maze.clone()
    }
}

/// A closed map of the cells given, with the start in the middle.
pub fn random_rows(cells: &'static str) -> impl Strategy<Value = Vec<String>> {
    (3..24usize, 3..24usize).prop_flat_map(move |(width, height)| {
        prop::collection::vec(prop::sample::select(cells.as_bytes()), width * height).prop_map(
            move |mut cells| {
                cells[height / 2 * width + width / 2] = b'N';
                let rows = cells
                    .chunks(width)
                    .map(|row| format!("1{}1", String::from_utf8_lossy(row)));
                let border = ["1".repeat(width + 2)];
                border
                    .clone()
                    .into_iter()
                    .chain(rows)
                    .chain(border)
                    .collect()
            },
        )
    })
}

/// A path from the top of the repository.
pub fn in_repository(path: impl AsRef<Path>) -> PathBuf {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2);
    root.unwrap().join(path)
}

pub fn samples() -> PathBuf {
    in_repository("tests/samples")
}

impl Features {
    #[doc(hidden)]
    pub fn all_but(name: &str) -> Self {
        let mut names = Self::ALL.names();
        names.remove(names.iter().position(|&known| known == name).unwrap());
        Self::from_names(names).unwrap()
    }
}
