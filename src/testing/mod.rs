//! What the unit tests share.

mod left_out;
pub mod worlds;

use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub use self::left_out::left_out;
use crate::features::Features;
use crate::format::board::TileGame;
use crate::format::maze::Maze;
use crate::format::{Layout, Loader};
use crate::game::shooter::Shooter;
use crate::game::{Script, State};
use crate::{Button, Command, Game, Level, Rules};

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

/// Zones 1 to 8 are that many quarters high, and `_` is a tall room.
const WORLD_LEGEND: &str = "\
TILE = pane builtin:door
TILE | pane builtin:door; solid
TILE + pane builtin:door; breaks
TILE m mirror
TILE p portal
TILE q portal
TILE ! switch power
TILE g enemy guard
TILE a enemy guard E
TILE h enemy hound
TILE c enemy cultist
TILE o barrel
TILE k item key-red
TILE x exit
ZONE 0 height 0 4
ZONE 1 height 0.25 4
ZONE 2 height 0.5 4
ZONE 3 height 0.75 4
ZONE 4 height 1 4
ZONE 8 height 2 4";

/// A game in a map that is walled in on all sides, with more lines for its legend. It has `ZONES`
/// unless `zones` is empty.
pub fn world_with(features: Features, legend: &str, rows: &[&str], zones: &[&str]) -> Game {
    let wall = "1".repeat(rows[0].len() + 2);
    let mut text = format!("{KEYS}{WORLD_LEGEND}\n{legend}\n\n{wall}\n");
    for row in rows {
        text += &format!("1{row}1\n");
    }
    text += &wall;
    if !zones.is_empty() {
        text += &format!("\n\nZONES\n.\n.{}", zones.join("\n.").replace('_', "0"));
    }
    Game::new(&level_with(features, &text))
}

pub fn world(legend: &str, rows: &[&str], zones: &[&str]) -> Game {
    world_with(Features::ALL, legend, rows, zones)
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
    pub(crate) fn maze(&self) -> std::sync::Arc<Maze> {
        let Layout::Maze(maze) = &self.layout else {
            panic!("not a .cub map")
        };
        maze.clone()
    }
}

impl Game {
    pub(crate) fn shooter(&self) -> &Shooter {
        let State::Shooter(shooter) = &self.state else {
            panic!("not a .cub map")
        };
        shooter
    }
}

/// Plays a script whose lines are separated by `;`.
pub fn play<'a>(game: &'a mut Game, script: &str) -> &'a mut Game {
    Script::parse(script.replace(';', "\n").as_bytes())
        .unwrap()
        .commands()
        .for_each(|command| game.step(command));
    game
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

/// Runs of held buttons, each after a turn and a look up or down. Half of them walk ahead.
pub fn commands() -> impl Strategy<Value = Vec<Command>> {
    let buttons = prop::collection::vec(prop::sample::select(&Button::NAMED), 0..5);
    let run = (
        buttons,
        any::<bool>(),
        -180.0..180.0,
        -20.0..20.0,
        1..40usize,
    );
    prop::collection::vec(run, 1..40).prop_map(|runs| {
        let mut commands = Vec::new();
        for (buttons, walks, turn, pitch, ticks) in runs {
            let mut held = Command::default().walk(0.0, walks.into());
            for (_, button) in buttons {
                held = held.hold(button);
            }
            commands.push(held.turn(turn).pitch(pitch));
            commands.extend(std::iter::repeat_n(held, ticks));
        }
        commands
    })
}

pub fn samples() -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples")
}
