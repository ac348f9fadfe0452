use std::collections::HashSet;

use cub3d_engine::{Features, Level, MapCellKind, Rules};
use cub3d_format::Loader;
use cub3d_format::digest::Digest;
use cub3d_format::grid::positions;
use cub3d_game::events::EventKind;

use crate::*;

const NAMES: [&str; 7] = [
    "Target", "Corridor", "Defend", "Gather", "Maze", "KeyDoor", "Memory",
];

fn task(name: &str, size: Option<i32>) -> Task {
    Task::new(Scenario::named(name, size).unwrap(), TaskOptions::default()).unwrap()
}

fn assert_faultless(task: &Task, seed: u64) {
    let level = Episode::new(task, seed).game.level;
    let mut loader = Loader::new(Rules::Normal, Features::ALL).thorough();
    match loader.parse(level.text.as_bytes(), "a.cub".as_ref()) {
        Ok(checked) if checked.warnings().findings().is_empty() => {}
        Ok(checked) => panic!("{}\n{}", level.text, checked.warnings()),
        Err(report) => panic!("{}\n{report}", level.text),
    }
}

#[test]
fn every_map_passes_check_with_no_finding() {
    for name in NAMES {
        (0..100).for_each(|seed| assert_faultless(&task(name, None), seed));
    }
    for name in ["Maze", "KeyDoor", "Memory"] {
        for size in [2, 3, 11] {
            (0..100).for_each(|seed| assert_faultless(&task(name, Some(size)), seed));
        }
        assert_faultless(&task(name, Some(100)), 0);
    }
}

#[test]
fn the_exit_of_key_door_cannot_be_reached_without_its_key() {
    for seed in 0..100 {
        let text = Episode::new(&task("KeyDoor", None), seed)
            .game
            .level
            .text
            .replace("key-gold", "medkit");
        let level = Level::from_memory("a.cub", &text, &[], Rules::Normal).unwrap();
        let codes = Vec::from_iter(level.warnings().findings().iter().map(|it| it.code()));
        assert_eq!(codes, ["unreachable"], "{text}");
    }
}

#[test]
fn each_seed_has_a_maze_of_its_own_and_of_the_size_that_was_asked_for() {
    let task = task("Maze", Some(7));
    let walls = |seed| {
        let level = Episode::new(&task, seed).game.level;
        assert_eq!(level.size(), [15, 15]);
        let is_wall = |cell: glam::IVec2| level.cell(cell.into()).kind() == MapCellKind::Wall;
        Vec::from_iter(positions(level.size().into()).map(is_wall))
    };
    assert_eq!(HashSet::<_>::from_iter((0..200).map(walls)).len(), 200);
}

/// A change here needs a new version of the task, since people's results would no longer compare.
#[test]
fn version_0_of_each_task_stays_as_it_is() {
    let hash = |name| {
        let task = task(name, None);
        let mut environment = Environment::new(&task, 7);
        let mut digest = Digest::default();
        for step in 0..8000_usize {
            let action = (step / 25).pow(2) / 3 % task.commands.len();
            digest.floats([environment.step(&task, action as Action).reward]);
            let game = &environment.episode.game;
            digest.ints([game.level.hash() as i64, game.state_hash() as i64]);
        }
        format!("{:016x}", digest.finish())
    };
    assert_eq!(
        NAMES.map(hash),
        [
            "4e1b43b8c410e8db",
            "d8287453cccc45de",
            "a03759084bbb531c",
            "35fd5891c43a79cd",
            "a551447d8690662e",
            "ab2a2e586f3b85b4",
            "d5c5b3c2b4835ba9"
        ]
    );
}

#[test]
fn every_event_of_the_docs_can_be_rewarded() {
    let page = include_str!("../../../docs/library.md");
    let table = page.split("| Events of |").nth(1).unwrap();
    let table = table.split("| The tile games").next().unwrap();
    let documented = HashSet::<_>::from_iter(table.split('`').skip(1).step_by(2));
    let known = HashSet::from_iter(EventKind::of_shooter().map(|kind| kind.words().0));
    assert_eq!(documented, known);
}

#[test]
fn a_damaged_history_is_refused_or_plays() {
    let task = task("Target", None);
    let mut environment = Environment::new(&task, 1);
    for step in 0..400 {
        environment.step(&task, step % 2);
    }
    let bytes = environment.history().to_bytes();
    let mut refused = 0;
    for place in 0..bytes.len() {
        let mut damaged = bytes.clone();
        damaged[place] ^= 0x84;
        match History::from_bytes(&damaged, &task) {
            Ok(history) => _ = history.resume(&task, || Ok::<_, ()>(())).unwrap(),
            Err(_) => refused += 1,
        }
        assert!(History::from_bytes(&bytes[..place], &task).is_err());
    }
    assert!(refused > 0);
}
