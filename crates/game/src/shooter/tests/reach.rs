//! `check` against a search that plays by the real rules, on seeded random worlds.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use cub3d_format::grid::{Grid, center, positions};
use cub3d_format::maze::Role;
use cub3d_format::testing::KEYS;
use cub3d_format::{Features, Level, Loader, Rules};
use glam::{DVec2, IVec2, ivec2};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::{Button, Command, Game, GameOptions, Outcome};

const LEGEND: &str = "\
SKY builtin:day
TILE X exit
TILE s sprite builtin:statue; solid
TILE = pane builtin:bars
TILE p portal
TILE k item key-red
TILE L lock red
TILE ! switch power
TILE H door; name power
";
const SIZE: IVec2 = ivec2(9, 5);
const ZONE_NAMES: &[u8] = b"abcdef";
/// In sixteenths of a cell.
const FLOORS: [i32; 12] = [0, 0, 4, 8, 12, 13, 16, 24, 32, -13, -16, -48];
const CEILINGS: [i32; 8] = [12, 14, 16, 16, 20, 32, 64, 64];
/// The search gives up after so many states.
const MAX_STATES: usize = 6000;

fn pick<T: Copy>(random: &mut Pcg32, options: &[T]) -> T {
    options[random.next_u32() as usize % options.len()]
}

/// The start is on the left, and the exit on the right.
fn random_course(seed: u64) -> String {
    let random = &mut Pcg32::seed_from_u64(seed);
    let fittings = pick(
        random,
        &[
            &b"0001"[..],
            b"00001ss",
            b"000001s=",
            b"0000000001kL",
            b"0000000001!H",
        ],
    );
    let is_edge = |cell: IVec2| cell.min_element() == 0 || cell.cmpeq(SIZE - 1).any();
    let mut tiles = Grid::from_fn(SIZE, |cell| {
        if is_edge(cell) {
            b'1'
        } else {
            pick(random, fittings)
        }
    });
    // Stripes make gaps to jump.
    let mut zones = Grid::new(SIZE, b'.');
    for cell in positions(SIZE).filter(|&cell| !is_edge(cell)) {
        let neighbours = [
            zones[cell - IVec2::X],
            zones[cell - IVec2::Y],
            zones[cell - IVec2::Y],
        ];
        let new = pick(random, ZONE_NAMES);
        zones[cell] = pick(
            random,
            &[new, neighbours[usize::from(cell.y > 1)], neighbours[0]],
        );
    }
    let row = |random: &mut Pcg32| pick(random, &[1, 2, 3]);
    let start = ivec2(1, row(random));
    (tiles[start], zones[start]) = (b'N', b'.');
    tiles[ivec2(SIZE.x - 1, row(random))] = b'X';
    if pick(random, &[true, false, false]) {
        let fronts = [ivec2(2, 1), ivec2(pick(random, &[4, 5, 6]), 3)];
        tiles[fronts[0] - IVec2::Y] = b'p';
        tiles[fronts[1] + IVec2::Y] = b'p';
        (tiles[fronts[0]], tiles[fronts[1]]) = (b'0', b'0');
        zones[fronts[1]] = zones[fronts[0]];
    }
    let mut text = format!("{KEYS}{LEGEND}");
    for &name in ZONE_NAMES {
        let floor = pick(random, &FLOORS);
        let ceiling = floor.max(0) + pick(random, &CEILINGS);
        let [floor, ceiling] = [floor, ceiling].map(|height| f64::from(height) / 16.0);
        let roof = pick(random, &["; ceiling 9,9,9", ""]);
        let lift = format!("; lift {} 8", floor - 1.0);
        let mover = pick(
            random,
            &[
                "",
                "",
                "",
                "",
                "",
                "",
                &lift,
                &format!("{lift}; name power"),
            ],
        )
        .to_owned();
        text += &format!(
            "ZONE {} height {floor} {ceiling}{roof}{mover}\n",
            char::from(name)
        );
    }
    let lines = |grid: &Grid<u8>| {
        let rows = grid.cells().chunks(SIZE.x as usize);
        Vec::from_iter(rows.map(String::from_utf8_lossy)).join("\n")
    };
    format!("{text}\n{}\n\nZONES\n{}\n", lines(&tiles), lines(&zones))
}

/// Each starts and ends facing north.
fn moves() -> Vec<Vec<Command>> {
    let idle = Command::default();
    let mut moves = vec![vec![idle; 3], vec![idle; 32]];
    for way in positions(IVec2::splat(3)).map(|offset| (offset - 1).as_dvec2()) {
        let run = idle.walk(way.x, way.y).hold(Button::Sprint);
        moves.push(vec![run.hold(Button::Jump), run]);
        if way != DVec2::ZERO {
            let degrees = libm::atan2(way.x, way.y).to_degrees();
            moves.push(vec![run, run]);
            moves.push(vec![
                idle.turn(degrees).hold(Button::Use),
                idle.turn(-degrees),
            ]);
        }
    }
    moves
}

/// States with the same key count as one, so the search may miss a win, but never finds a false
/// one.
fn key(game: &Game) -> Vec<i32> {
    let shooter = game.shooter();
    let footing = shooter.player().footing;
    let is_rising = footing.shown(1.0) > footing.shown(0.0);
    let mut key = Vec::from((shooter.player().pose.position * 6.0).as_ivec2().to_array());
    key.extend([(footing.feet * 8.0).floor() as i32, is_rising.into()]);
    key.extend(shooter.player().keys.map(i32::from));
    key.push(shooter.switches.thrown().count() as i32);
    key.extend(
        shooter
            .doors
            .ajar(1.0)
            .map(|(cell, open)| cell.x * 100 + cell.y * 10 + open as i32),
    );
    key.extend(
        shooter
            .floors
            .moved(1.0)
            .map(|(zone, height)| i32::from(zone.0) * 100 + height as i32),
    );
    key
}

fn search_wins(start: Game) -> bool {
    let maze = start.level.maze();
    let (exit, _) = maze.roles().find(|&(_, role)| role == Role::Exit).unwrap();
    let moves = moves();
    let mut seen = HashSet::new();
    let mut games = vec![Some(start)];
    let mut nearest = BinaryHeap::from([Reverse((0, 0))]);
    while let Some(Reverse((_, index))) = nearest.pop().filter(|_| games.len() < MAX_STATES) {
        let from = games[index].take().unwrap();
        for commands in &moves {
            let mut game = from.clone();
            commands.iter().for_each(|&command| game.step(command));
            if game.outcome() == Outcome::Won {
                return true;
            }
            let is_new = seen.insert(key(&game));
            if is_new {
                let distance = center(exit).distance(game.position().into());
                nearest.push(Reverse(((distance * 4.0) as i32, games.len())));
                games.push(Some(game));
            }
        }
    }
    false
}

/// The cell of the first finding whose message has this prefix.
fn found(level: &Level, start: &str) -> Option<IVec2> {
    let findings = level.warnings().findings();
    let finding = findings.iter().find(|it| it.message().starts_with(start))?;
    let first_row = level.text.lines().position(str::is_empty)? + 2;
    Some(ivec2(
        finding.column()? as i32 - 1,
        (finding.line()? - first_row) as i32,
    ))
}

#[test]
fn check_blames_no_map_that_a_search_wins_and_most_that_it_does_not() {
    let seeds = std::env::var("CUB3D_COURSES").map_or(60, |count| count.parse().unwrap());
    let [mut won, mut blamed, mut missed, mut traps] = [0; 4];
    for seed in 0..seeds {
        let text = random_course(seed);
        let loader = Loader::new(Rules::Lenient, Features::ALL);
        let mut loader = if seed % 2 == 0 {
            loader.thorough()
        } else {
            loader
        };
        let level = loader.parse(text.as_bytes(), "a.cub".as_ref()).unwrap();
        let is_blamed = found(&level, "this exit cannot").is_some();
        match (search_wins(Game::new(&level)), is_blamed) {
            (true, true) => panic!("seed {seed} can be won:\n{text}"),
            (true, false) => won += 1,
            (false, true) => blamed += 1,
            (false, false) => missed += 1,
        }
        if let Some(cell) = found(&level, "a player can get here, and") {
            let options = GameOptions {
                position: Some(center(cell).into()),
                ..GameOptions::default()
            };
            let is_in_post = level.maze().properties(cell).solid;
            if !is_in_post && let Ok(trapped) = Game::with_options(&level, options) {
                assert!(
                    !search_wins(trapped),
                    "seed {seed}: {cell} is no trap:\n{text}"
                );
                traps += 1;
            }
        }
    }
    let counts = format!("{won} won, {blamed} blamed, {missed} missed, {traps} traps");
    println!("{counts}");
    assert!(won >= 10 && traps > 0 && blamed > 3 * missed, "{counts}");
}
