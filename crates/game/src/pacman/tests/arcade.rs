use cub3d_format::board::TileGame;
use cub3d_format::testing::{board, seeded};
use cub3d_format::{Features, Loader, Rules, Source};
use glam::ivec2;
use proptest::prelude::*;

use crate::pacman::*;
use crate::testing::play;
use crate::{Button, Command, Game, Script, Setup, State};

fn arcade(level: &cub3d_format::Level) -> Game {
    Game::starting(
        level,
        Setup {
            is_arcade: true,
            ..Setup::default()
        },
    )
}

fn chase(game: &Game) -> &Pacman {
    let State::Pacman(pacman) = &game.state else {
        panic!("not pacman")
    };
    pacman
}

fn lives(game: &Game) -> u32 {
    game.state.arcade().unwrap().lives
}

#[test]
fn a_map_asks_for_it_with_a_pellet_which_needs_a_ghost_and_is_not_strict() {
    let load = |rules, row: &str| {
        let text = format!("1111111\n{row}\n1111111\n");
        Loader::new(rules, Features::ALL).parse(text.as_bytes(), "a.ber".as_ref())
    };
    let is_arcade = |row| {
        Game::new(&load(Rules::Normal, row).unwrap())
            .state
            .arcade()
            .is_some()
    };
    assert!(is_arcade("1EoPCG1") && !is_arcade("1ECPCG1"));
    assert!(load(Rules::Normal, "1EoPC01").is_err() && load(Rules::Strict, "1EoPCG1").is_err());
}

#[test]
fn without_pellets_of_its_own_a_map_has_one_in_each_corner() {
    let game = arcade(&board(
        None,
        &["111111", "1CCCC1", "1CPGE1", "1CCCC1", "111111"],
    ));
    let cells = cub3d_format::grid::positions(ivec2(6, 5));
    let pellets = cells.filter(|&cell| game.state.arcade().unwrap().is_pellet(cell));
    assert_eq!(
        Vec::from_iter(pellets),
        [(1, 1), (4, 1), (1, 3), (4, 3)].map(IVec2::from)
    );
}

#[test]
fn ghosts_that_are_eaten_double_in_worth_and_come_home_to_hunt() {
    let mut game = Game::new(&board(
        None,
        &["1111111111111", "1EPCo0G0G00C1", "1111111111111"],
    ));
    play(&mut game, "1 right; 100");
    assert_eq!(chase(&game).score, 10 + 50 + 200 + 400 + 10);
    assert!(matches!(
        [0, 1].map(|ghost| chase(&game).mode(ghost)),
        [GhostMode::Eaten(_), GhostMode::Eaten(_)]
    ));
    play(&mut game, "320");
    assert_eq!(lives(&game), 2, "they are back, and have caught him");
}

#[test]
fn a_fright_wears_off() {
    let mut game = Game::new(&board(None, &["111111111", "1EPo1G001", "111111111"]));
    assert_eq!(
        chase(play(&mut game, "1 right; 355")).mode(0),
        GhostMode::Frightened
    );
    assert_eq!(chase(play(&mut game, "10")).mode(0), GhostMode::Hunting);
}

#[test]
fn a_death_costs_a_life_and_keeps_the_score_and_the_third_ends_the_game() {
    let mut game = Game::new(&board(None, &["111111111", "1oEPC0G11", "111111111"]));
    for left in [2, 1] {
        play(&mut game, "1 right; 200");
        let pacman = chase(&game);
        assert_eq!(
            (lives(&game), pacman.score, pacman.collectibles.left),
            (left, 10, 1)
        );
        assert_eq!([pacman.pacmen[0].cell.x, pacman.ghosts[0].cell.x], [3, 6]);
    }
    assert_eq!(play(&mut game, "1 right; 200").outcome(), Outcome::Lost);
}

#[test]
fn ten_thousand_points_bring_a_life() {
    let row = format!("1EP{}1G1o1", "C".repeat(1000));
    let mut game = Game::new(&board(None, &["1", &row, "1"]));
    assert_eq!(lives(play(&mut game, "1 right; 7980")), 3);
    assert_eq!(
        (lives(play(&mut game, "20")), chase(&game).score),
        (4, 10_000)
    );
}

#[test]
fn each_ghost_has_a_corner_and_then_a_habit_of_its_own() {
    let level = board(
        Some(TileGame::Pacman),
        &["1111111111", "1GGGG0PCE1", "1111111111"],
    );
    let game = arcade(&level);
    let (mut rules, ghosts) = (chase(&game).arcade.clone().unwrap(), &chase(&game).ghosts);
    let targets = |rules: &Arcade, prey: (i32, i32)| -> [(i32, i32); 4] {
        [0, 1, 2, 3].map(|ghost| rules.target(ghost, ghosts, prey.into(), IVec2::X).into())
    };
    assert_eq!(targets(&rules, (6, 1)), [(9, 0), (0, 0), (9, 2), (0, 2)]);
    (0..300).for_each(|_| rules.tick());
    assert_eq!(targets(&rules, (6, 1)), [(6, 1), (10, 1), (15, 1), (0, 2)]);
    assert_eq!(targets(&rules, (20, 1))[3], (20, 1));
}

#[test]
fn a_recording_of_the_arcade_ends_as_it_did_when_that_was_new() {
    let text = "cub3d-replay 1\nrevision 2\ngame pacman\nmode arcade\n\
                1 left\n70\n1 up\n60\n1 right\n90\n1 down\n400\n";
    let script = Script::parse(text.as_bytes()).unwrap();
    let map = cub3d_format::testing::samples().join("8ef5457/maps/pacman/1-warm-up.ber");
    let level = script.header.loader().load(&map).unwrap();
    let game = script.play(Game::starting(&level, script.header.setup));
    assert_eq!(
        (chase(&game).score, game.state_hash()),
        (300, 0x804f_c57c_d6b7_8910)
    );
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn nobody_shares_a_cell_the_score_only_rises_and_a_recording_ends_the_same(
        nth in 0..5usize,
        turns in prop::collection::vec((prop::sample::select(&Button::DIRECTIONS), 1..40), 120),
    ) {
        let (_, source) = &Source::built_in(Some(TileGame::Pacman))[nth];
        let level = source.load(&mut Loader::new(Rules::Normal, Features::ALL)).unwrap();
        let mut game = arcade(&level);
        let mut script = Script::new(game.header());
        for (button, ticks) in turns {
            for _ in 0..ticks {
                let before = chase(&game).score;
                game.step(Command::default().hold(button));
                script.push(Command::default().hold(button));
                let now = chase(&game);
                let is_there = |&(index, _): &(usize, _)| !matches!(now.mode(index), GhostMode::Eaten(_));
                let ghosts = now.ghosts.iter().enumerate().filter(is_there).map(|(_, ghost)| ghost);
                let cells: Vec<IVec2> = ghosts.chain(&now.pacmen).map(|runner| runner.cell).collect();
                let owned = now.owners.cells().iter().filter(|&&owner| owner != Owner::Nobody);
                prop_assert_eq!(owned.count(), cells.len());
                prop_assert!(now.score >= before && cells.iter().all(|&cell| now.owner(cell) != Owner::Nobody));
            }
        }
        let read = Script::parse(script.to_string().as_bytes()).unwrap();
        let again = read.play(Game::starting(&level, read.header.setup));
        prop_assert_eq!(again.state_hash(), game.state_hash());
    }
}
