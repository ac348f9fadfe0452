//! Best times. The key is the map's hash without its comments, plus whatever else makes two runs
//! comparable.
//!
//! A stored time may be under another of its map's hashes. It is copied to this key when the map is
//! next played.

use std::collections::BTreeMap;
use std::path::Path;

use cub3d_format::board::TileGame;
use cub3d_format::{Error, Level, identity, limits};
use cub3d_game::{Difficulty, Game};
use serde::{Deserialize, Serialize};

use super::toml_file::TomlFile;

const NAME: &str = "best-times.toml";
const VERSION: u32 = 1;

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Records {
    /// `TomlFile` checks and writes the version.
    #[serde(rename = "version", skip_serializing)]
    _version: u32,
    /// In ticks.
    best: BTreeMap<String, u64>,
}

/// The best times as they were when they were read.
#[derive(Default)]
pub struct TimeList(Records);

impl TimeList {
    /// In ticks: the best win of the `.cub` map with this hash without comments.
    pub fn of_maze(&self, hash: u64, difficulty: Difficulty) -> Option<u64> {
        self.0.best.get(&key_of(hash, difficulty.name())).copied()
    }
}

#[derive(Clone)]
pub struct BestTimes(TomlFile);

impl BestTimes {
    pub fn new(folder: Option<&Path>) -> Self {
        Self(TomlFile::new(
            folder,
            NAME,
            VERSION,
            limits::TEXT_FILE_BYTES,
        ))
    }

    /// Copies times stored under the level's other hashes. Call it when a level starts, so that its
    /// times outlive a later change to its comments.
    pub fn carry_over(&self, level: &Level) -> Result<(), Error> {
        self.update(|records| records.carry_over(level))
    }

    /// Records a win, and returns the previous best time. A run from a custom start position does
    /// not count.
    pub fn enter(&self, game: &Game) -> Result<Option<u64>, Error> {
        self.update(|records| {
            records.carry_over(&game.level);
            let key = key(game);
            let before = records.best.get(&key).copied();
            if game.setup.position.is_none() {
                records.offer(key, game.ticks());
            }
            before
        })
    }

    pub fn list(&self) -> Result<TimeList, Error> {
        Ok(TimeList(self.0.read()?.unwrap_or_default()))
    }

    fn update<R>(&self, change: impl FnOnce(&mut Records) -> R) -> Result<R, Error> {
        self.0.update(|text| self.0.parse(text), change)
    }
}

fn key(game: &Game) -> String {
    let variant = match game.level.tile_game() {
        None => game.setup.difficulty.name().into(),
        Some(TileGame::Celeste) => format!("celeste-{}", game.setup.dashes),
        Some(_) if game.state.arcade().is_some() => "pacman-arcade".into(),
        Some(other) => other.name().to_owned(),
    };
    key_of(game.level.hash_without_comments(), &variant)
}

fn key_of(hash: u64, variant: &str) -> String {
    format!("{hash:016x}-{variant}")
}

impl Records {
    fn offer(&mut self, key: String, ticks: u64) {
        let best = self.best.entry(key).or_insert(ticks);
        *best = ticks.min(*best);
    }

    fn carry_over(&mut self, level: &Level) {
        if self.best.is_empty() {
            return;
        }
        let hash = level.hash_without_comments();
        let twins =
            identity::all_released().filter(|text| identity::hash_without_comments(text) == hash);
        for old_hash in twins.map(identity::hash).chain(level.stored_hashes()) {
            let prefix = format!("{old_hash:016x}");
            for (key, ticks) in self.best.clone() {
                if let Some(variant) = key.strip_prefix(&prefix) {
                    self.offer(format!("{hash:016x}{variant}"), ticks);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use cub3d_format::Features;
    use cub3d_format::testing::{KEYS, board, level_with, samples};
    use cub3d_game::Script;
    use cub3d_game::testing::play;

    use super::*;

    fn win(text: &str, script: &str) -> Game {
        Script::parse(script.as_bytes())
            .unwrap()
            .play(Game::new(&level_with(Features::ALL, text)))
    }

    #[test]
    fn only_a_faster_win_replaces_the_best() {
        let folder = tempfile::tempdir().unwrap();
        let (times, level) = (BestTimes::new(Some(folder.path())), board(None, &["PCE"]));
        let enter = |wait| {
            times
                .enter(play(
                    &mut Game::new(&level),
                    &format!("1 right; {wait}; 1 right"),
                ))
                .unwrap()
        };
        assert_eq!([5, 9, 2, 7].map(enter), [None, Some(7), Some(7), Some(4)]);
    }

    #[test]
    fn the_version_1_sample_opens_whole() {
        let records: Records = BestTimes::new(Some(&samples().join("v1")))
            .0
            .read()
            .unwrap()
            .unwrap();
        assert_eq!(
            records.best,
            [("0123456789abcdef-normal".to_owned(), 1234)].into()
        );
    }

    #[test]
    fn a_released_time_stays_with_its_level_whatever_its_comments() {
        let folder = tempfile::tempdir().unwrap();
        fs::copy(
            samples().join("8ef5457/stored").join(NAME),
            folder.path().join(NAME),
        )
        .unwrap();
        let [map, script] = ["maps/01.cub", "wins/01.replay"]
            .map(|name| fs::read_to_string(samples().join("8ef5457").join(name)).unwrap());
        let times = BestTimes::new(Some(folder.path()));
        assert_eq!(
            times
                .enter(&win(&map.replace("# The Gate", "# A door"), &script))
                .unwrap(),
            Some(2904)
        );
        assert_eq!(
            times
                .enter(&win(&map.replace("FOG 92", "FOG 93"), &script))
                .unwrap(),
            None
        );
    }

    #[test]
    fn an_old_time_of_a_users_map_outlives_a_new_comment() {
        let folder = tempfile::tempdir().unwrap();
        let map = |comment: &str| format!("{comment}\n{KEYS}TILE X exit\n1111\n1E0X\n1111");
        let old = level_with(Features::ALL, &map("# old"));
        fs::write(
            folder.path().join(NAME),
            format!("version = 1\n[best]\n{:016x}-normal = 5\n", old.hash()),
        )
        .unwrap();
        let times = BestTimes::new(Some(folder.path()));
        times.carry_over(&old).unwrap();
        assert_eq!(
            times.enter(&win(&map("// new"), "99 forward")).unwrap(),
            Some(5)
        );
    }
}
