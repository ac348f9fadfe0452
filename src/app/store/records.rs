//! Best times.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Format;
use crate::Game;
use crate::format::board::TileGame;

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(in crate::app) struct Records {
    /// In ticks, by the map's hash and all else that makes two runs comparable.
    pub best: BTreeMap<String, u64>,
}

impl Format for Records {
    const FILE: &str = "best-times.toml";
    const VERSION: u32 = 1;
}

impl Records {
    /// Enters a win, and returns the best time before it. A run that began elsewhere than at the start does not count.
    pub fn enter(&mut self, game: &Game) -> Option<u64> {
        let variant = match game.level.tile_game() {
            None => game.setup.difficulty.name().into(),
            Some(TileGame::Celeste) => format!("celeste-{}", game.setup.dashes),
            Some(other) => other.name().to_owned(),
        };
        let key = format!("{:016x}-{variant}", game.level.hash());
        let before = self.best.get(&key).copied();
        if game.setup.position.is_none() && before.is_none_or(|best| game.ticks() < best) {
            self.best.insert(key, game.ticks());
        }
        before
    }
}

#[test]
fn only_a_faster_win_replaces_the_best() {
    use crate::testing::{board, play};
    let (mut records, level) = (Records::default(), board(None, &["PCE"]));
    let before =
        [5, 9, 2, 7].map(|wait| records.enter(play(&mut Game::new(&level), &format!("1 right; {wait}; 1 right"))));
    assert_eq!(before, [None, Some(7), Some(7), Some(4)]);
}
