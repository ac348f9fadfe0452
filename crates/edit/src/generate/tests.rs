use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::fs;

use cub3d_format::grid::{Grid, flood};
use cub3d_format::maze::{Item, Maze, Role};
use cub3d_format::testing::seeded;
use cub3d_format::zones::MAX_STEP_HEIGHT;
use cub3d_format::{Layout, Level, Loader};
use cub3d_game::{Button, Command, Game, Outcome};
use glam::{DVec2, ivec2};
use proptest::prelude::*;

use super::*;

/// Generates a map in its own folder and loads it as `check` does. It must have no findings.
fn made(name: &str, options: LoadOptions, size: IVec2, seed: u64) -> Level {
    let usual = Design::Level(Features::ALL);
    let design = Design::passing(options, name.ends_with("ber"), usual).unwrap();
    let map = design.make(size, seed, "my map");
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in map.images {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    let loaded = Loader::new(options.rules, Features::ALL)
        .parse(map.text.as_bytes(), &folder.path().join(name));
    let level = loaded.unwrap_or_else(|report| panic!("{report}\n{}", map.text));
    assert!(
        level.warnings().findings().is_empty(),
        "{}\n{}",
        level.warnings(),
        map.text
    );
    level
}

/// The cells reachable on foot: without jumping, taking damage or passing anything solid.
fn walkable(maze: &Maze, is_shut: impl Fn(Role) -> bool) -> Grid<bool> {
    flood(maze.cells.size(), [maze.start.cell()], |from, to| {
        let properties = maze.properties(to);
        let rise = maze.zones.at(to).floor_height - maze.zones.at(from).floor_height;
        let is_free =
            !maze.tile(from).is_wall() && !properties.solid && maze.zones.at(to).harm == 0;
        is_free && rise <= MAX_STEP_HEIGHT && !properties.role.is_some_and(&is_shut)
    })
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_level_is_whole_and_its_exit_needs_its_key(width in 7..70, height in 7..50, seed: u64) {
        let size = ivec2(width, height);
        let maze = made("a.cub", LoadOptions::default(), size, seed).maze();
        let find = |is_wanted: fn(Role) -> bool| maze.roles().find(|&(_, role)| is_wanted(role));
        let (key, _) = find(|role| matches!(role, Role::Item(Item::Key(_)))).unwrap();
        let (exit, _) = find(|role| role == Role::Exit).unwrap();
        let (secret, _) = find(|role| role == Role::Secret).unwrap();
        let before = walkable(&maze, |role| matches!(role, Role::Lock(_) | Role::Secret));
        let after = walkable(&maze, |_| false);
        prop_assert!(before[key] && !before[exit] && after[exit]);
        prop_assert!(!before[secret - IVec2::X] && after[secret - IVec2::X]);
        prop_assert!(maze.find(|tile| tile.lamp).count() > 2 && maze.zones.all.len() > 2);
        let has_enemies = find(|role| matches!(role, Role::Enemy(..))).is_some();
        prop_assert_eq!(has_enemies, width > 18 || height > 16);
        prop_assert_eq!(maze.cells.size(), size);
    }

    #[test]
    fn every_design_passes_its_rules_and_is_known_as_its_game(
        width in prop_oneof![5..9, 5..70],
        height in prop_oneof![5..9, 5..50],
        seed: u64,
    ) {
        let size = ivec2(width, height);
        for rules in [Rules::Subject, Rules::Strict, Rules::Normal] {
            let options = |game| LoadOptions::new(rules, Features::ALL, game);
            made("a.cub", options(None), size, seed);
            for (_, game) in TileGame::NAMED {
                if rules != Rules::Subject || game == TileGame::Classic {
                    let level = made("a.ber", options(Some(game)), size, seed);
                    prop_assert_eq!(level.tile_game(), Some(game));
                }
            }
        }
    }
}

#[test]
fn a_level_has_only_what_its_features_can_play() {
    let mut features = Features::all_but("campaign");
    features.doors = false;
    let text = Design::Level(features).make(ivec2(37, 25), 1, "").text;
    let level = Loader::new(Rules::Normal, features).parse(text.as_bytes(), "a.cub".as_ref());
    assert!(level.unwrap().warnings().findings().is_empty());
}

/// Searches the real game for inputs that win. It heads for the nearest goal that its own path has
/// not visited.
fn can_be_won(level: &Level) -> bool {
    use cub3d_format::board::Marker;
    const MAX_TRIES: usize = 60_000;
    let Layout::Board(board) = &level.layout else {
        panic!("not a .ber map")
    };
    let hold = |buttons: &[Button]| {
        buttons
            .iter()
            .fold(Command::default(), |held, &button| held.hold(button))
    };
    let mut moves: Vec<Command> = Button::DIRECTIONS.map(|way| hold(&[way])).into();
    let mut goals: Vec<IVec2> = board.find(Marker::Collectible).collect();
    if board.game == TileGame::Celeste {
        moves = vec![
            hold(&[]),
            hold(&[Button::Right]),
            hold(&[Button::Right, Button::Jump]),
        ];
        goals.clear();
    }
    let exit = board.find(Marker::Exit).next().unwrap();
    let mut states = vec![(Game::new(level), goals)];
    let mut queue = BinaryHeap::from([(Reverse((0, 0)), 0)]);
    let mut seen = HashSet::new();
    while let Some((_, index)) = queue.pop().filter(|_| states.len() < MAX_TRIES) {
        for &command in &moves {
            let (mut game, mut goals) = states[index].clone();
            for tick in 0..8 {
                // In classic, each step needs a separate key press.
                let is_released = board.game == TileGame::Classic && tick > 0;
                game.step(if is_released {
                    Command::default()
                } else {
                    command
                });
                let place = DVec2::from(game.position());
                goals.retain(|goal| (goal.as_dvec2() + 0.5).distance(place) > 0.2);
            }
            let place = DVec2::from(game.position());
            let is_new = seen.insert((
                (place * 4.0).as_ivec2(),
                goals.clone(),
                game.ticks() / 8 % 4,
            ));
            match game.outcome() {
                Outcome::Won => return true,
                Outcome::Playing if is_new => {}
                _ => continue,
            }
            let distance = |goal: &IVec2| goal.distance_squared(place.as_ivec2());
            let nearest = goals.iter().map(distance).min().unwrap_or(distance(&exit));
            queue.push((Reverse((goals.len(), nearest)), states.len()));
            states.push((game, goals));
        }
    }
    false
}

#[test]
fn a_map_of_each_game_can_be_won() {
    for (_, game) in TileGame::NAMED {
        let options = LoadOptions::new(Rules::Normal, Features::ALL, Some(game));
        for (seed, size) in [(5, 5), (6, 9), (11, 9), (21, 15), (37, 25), (37, 25)]
            .into_iter()
            .enumerate()
        {
            let level = made("a.ber", options, size.into(), seed as u64);
            assert!(can_be_won(&level), "{game:?}, seed {seed}:\n{}", level.text);
        }
    }
}
