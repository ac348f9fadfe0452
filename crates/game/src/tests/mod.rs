//! What holds for a whole `Game`, whichever rules it has.

mod matches;
mod players;
mod snapshots;
mod tile_games;

use std::fs;

use cub3d_format::{Level, Source};

use crate::testing::in_repository;
use crate::{Game, Script};

/// Each built-in level that can be won alone, at its start, with its recorded win.
fn wins() -> impl Iterator<Item = (Game, Script)> {
    let names = Level::built_in_names().filter(|name| !name.starts_with("arenas/"));
    names.map(|name| {
        let text = fs::read(in_repository(format!("tests/replays/{name}.replay"))).unwrap();
        let script = Script::parse(&text).unwrap();
        let source = Source::built_in_named(&name).unwrap();
        let level = source.load(&mut script.header.loader()).unwrap();
        (
            Game::with_setup(&level, script.header.setup).unwrap(),
            script,
        )
    })
}

#[test]
fn no_tick_of_a_recorded_win_allocates() {
    for (mut game, win) in wins() {
        for command in win.commands() {
            let allocations = allocation_counter::measure(|| game.step(command)).count_total;
            assert_eq!(allocations, 0, "{game:?}");
        }
        assert_eq!(game.outcome(), crate::Outcome::Won);
    }
}
