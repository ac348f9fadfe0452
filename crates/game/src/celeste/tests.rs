use cub3d_format::board::TileGame;
use cub3d_format::testing::board;
use glam::{IVec2, ivec2};

use super::Celeste;
use crate::testing::play;
use crate::{Game, Outcome, Script, Setup, State};

/// A hex map from one character a cell: `#` rock, `^` spikes, and the markers' own letters. The
/// climber has landed.
fn game(rows: &[&str]) -> Game {
    let cell = |character| match character {
        '#' => "01".to_owned(),
        '.' => "00".to_owned(),
        '^' => "30".to_owned(),
        marker => format!("x{marker}"),
    };
    let rows: Vec<String> = rows
        .iter()
        .map(|row| row.chars().map(cell).collect())
        .collect();
    let mut game = Game::new(&board(None, &rows));
    play(&mut game, "20");
    game
}

fn state(game: &Game) -> &Celeste {
    let State::Celeste(celeste) = &game.state else {
        panic!()
    };
    celeste
}

/// The climber's position after each tick, relative to where she began.
fn path(mut game: Game, script: &str) -> Vec<IVec2> {
    let start = state(&game).climber.at;
    let script = Script::parse(script.replace(';', "\n").as_bytes()).unwrap();
    let mut path = Vec::new();
    for command in script.commands() {
        game.step(command);
        path.push(state(&game).climber.at - start);
    }
    path
}

fn on_flat_ground(script: &str) -> Vec<IVec2> {
    path(
        game(&[
            "E..................C",
            ".P..................",
            "####################",
        ]),
        script,
    )
}

fn top(path: &[IVec2]) -> i32 {
    -path.iter().map(|at| at.y).min().unwrap()
}

fn landing(path: &[IVec2]) -> usize {
    path.iter().position(|at| at.y == 0).unwrap()
}

#[test]
fn running_covers_239_pixels_in_a_second() {
    let run = on_flat_ground("60 right");
    assert_eq!([0, 1, 2, 59].map(|tick| run[tick].x), [3, 7, 11, 239]);
}

#[test]
fn a_jump_tops_80_pixels_on_tick_18_and_lands_on_tick_39() {
    let jump = path(game(&["..EC", "P...", "####"]), "50 jump");
    assert_eq!(top(&jump), 80);
    assert_eq!(jump.iter().position(|at| at.y == -80), Some(17));
    assert_eq!(landing(&jump), 38);
    let long = on_flat_ground("5 right; 50 right jump");
    assert_eq!(long[5 + landing(&long[5..])].x - long[4].x, 156);
}

#[test]
fn dashes_carry_their_stated_distances() {
    let sideways = on_flat_ground("1 dash; 40");
    assert_eq!((sideways[5].x, sideways[40].x), (60, 103));
    let up = on_flat_ground("1 up dash; 60");
    assert_eq!(up[5].y, -54);
    assert_eq!(top(&up), 112);
    assert_eq!(top(&on_flat_ground("18 jump; 1 up dash; 60")), 192);
    let diagonal = on_flat_ground("1 up right dash; 60");
    assert_eq!(diagonal[5], ivec2(51, -51));
    assert_eq!(top(&diagonal), 99);
    assert_eq!(diagonal[landing(&diagonal)].x, 86);
    let held = on_flat_ground("1 up right dash; 60 right");
    assert_eq!(held[landing(&held)].x, 211);
}

#[test]
fn a_wall_slows_the_fall_and_a_wall_jump_rises_72_and_goes_86_out() {
    let shaft = || {
        game(&[
            "#......E", "#.......", "#.......", "#.......", "#.......", "#.......", "#P.....C",
            "########",
        ])
    };
    let slide = path(shaft(), "9 left; 40 left jump");
    assert_eq!(slide[45].y - slide[44].y, 2);
    let jump = path(shaft(), "9 left; 17 jump; 1; 60 jump");
    assert_eq!(top(&jump) + jump[26].y, 72);
    assert_eq!(jump[86].x - jump[26].x, 86);
}

#[test]
fn a_jump_works_on_the_fifth_airborne_tick_and_a_press_is_kept_for_landing() {
    let ledge = || game(&["P.....EC", "#.......", "........", "........", "########"]);
    let leaves = path(ledge(), "20 right")
        .iter()
        .position(|at| at.y > 0)
        .unwrap();
    assert!(top(&path(ledge(), &format!("{} right; 9 jump", leaves + 4))) > 0);
    assert_eq!(
        top(&path(ledge(), &format!("{} right; 9 jump", leaves + 5))),
        0
    );
    assert!(on_flat_ground("1 jump; 33; 12 jump")[45].y < 0);
    assert_eq!(on_flat_ground("1 jump; 32; 13 jump")[45].y, 0);
}

#[test]
fn only_the_ground_or_a_refill_gives_dashes_back() {
    let rows = [
        "E........C",
        "..D.......",
        "..........",
        "..P.......",
        "##########",
    ];
    let mut missed = game(&rows);
    play(&mut missed, "9 right; 1 up right dash; 9");
    assert_eq!(state(&missed).climber.dashes, 0);
    let mut refilled = game(&rows);
    assert_eq!(state(play(&mut refilled, "1 up dash; 5")).climber.dashes, 1);
    assert!(!state(&refilled).course.is_present(ivec2(2, 1)));
    play(&mut refilled, "120");
    assert!(state(&refilled).course.is_present(ivec2(2, 1)));
    let setup = Setup {
        dashes: 2,
        ..Setup::default()
    };
    let mut double = Game::with_setup(&refilled.level, setup).unwrap();
    assert_eq!(state(play(&mut double, "1 right dash")).climber.dashes, 1);
}

#[test]
fn spikes_kill_a_fall_but_not_a_walk_and_death_puts_everything_back() {
    let rows = [".......E", "PC^^^^..", "########"];
    assert_eq!(state(play(&mut game(&rows), "52 right")).deaths, 0);
    let mut fallen = game(&rows);
    assert_eq!(state(play(&mut fallen, "24 right")).course.collected, 1);
    let after = state(play(&mut fallen, "60 jump"));
    assert_eq!(after.deaths, 1);
    assert_eq!(after.course.collected, 0);
    assert_eq!(after.climber.distance, 0);
    assert_eq!(after.climber.at.x, 0);
    assert_eq!(
        state(play(&mut game(&["P..EC", "#...."]), "12 right; 30")).deaths,
        1
    );
}

#[test]
fn only_a_dash_breaks_a_secret_wall_and_frees_its_strawberry() {
    let mut game = game(&["..W...", "P....E", "######"]);
    assert_eq!(state(play(&mut game, "40 right")).climber.at.x, 36);
    play(&mut game, "1 dash; 30; 12 right");
    assert_eq!(state(&game).course.collected, 1);
}

#[test]
fn a_spring_throws_156_pixels_and_a_platform_carries_its_rider() {
    assert_eq!(
        top(&path(game(&["....EC", "PS....", "######"]), "3 right; 50")),
        156
    );
    let ride = path(game(&["P.......EC", "R........."]), "100");
    assert_eq!(ride[99], ivec2(130, 0));
}

#[test]
fn strawberries_are_optional_only_on_hex_maps() {
    assert_eq!(
        play(&mut game(&["P.E...C", "#######"]), "15 right").outcome(),
        Outcome::Won
    );
    let mut plain = Game::new(&board(
        Some(TileGame::Celeste),
        &["11111111", "1P0E00C1", "11111111"],
    ));
    assert_eq!(play(&mut plain, "60 right").outcome(), Outcome::Playing);
    assert_eq!(play(&mut plain, "60 left").outcome(), Outcome::Won);
}

#[test]
fn a_refill_waits_until_a_dash_is_missing() {
    let mut game = game(&["PD....EC", "########"]);
    play(&mut game, "16 right");
    assert!(state(&game).climber.at.x > 32);
    assert!(state(&game).course.is_present(ivec2(1, 0)));
}
