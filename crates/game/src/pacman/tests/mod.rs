mod arcade;

use cub3d_format::board::TileGame;
use cub3d_format::testing::board;
use glam::ivec2;

use super::*;
use crate::testing::play;
use crate::{Game, State};

fn after(rows: &[&str], script: &str) -> Pacman {
    let mut game = Game::new(&board(Some(TileGame::Pacman), rows));
    play(&mut game, script);
    let State::Pacman(pacman) = game.state else {
        panic!("not pacman")
    };
    pacman
}

#[test]
fn the_smallest_map_is_won_in_two_steps_with_a_score_of_one() {
    let rows = ["11111", "1PCE1", "11111"];
    assert_eq!(after(&rows, "1 right; 7").outcome, Outcome::Playing);
    let won = after(&rows, "1 right; 8");
    assert_eq!((won.outcome, won.score), (Outcome::Won, 1));
}

#[test]
fn speeds_are_as_stated_with_and_without_panic() {
    for (dots, speeds) in [("CCCCCCCC", [7.5, 6.98]), ("C", [11.11, 10.34])] {
        let rows = [
            format!("P{}", "0".repeat(200)),
            "1".into(),
            format!("G{}", "0".repeat(200)),
            "1".into(),
            format!("E{dots}"),
        ];
        let game = after(&rows.each_ref().map(String::as_str), "601 right");
        let measured = [game.pacmen[0], game.ghosts[0]]
            .map(|actor| ((actor.position(0.0).x - 0.5) * 10.0).round() / 100.0);
        assert_eq!(measured, speeds);
    }
}

#[test]
fn a_turn_is_remembered_and_only_a_changed_request_scores() {
    let game = after(
        &["1111111", "1P000C1", "111011E", "1111111"],
        "1 right; 1; 1 right; 1 down; 60",
    );
    assert_eq!((game.pacmen[0].cell, game.score), (ivec2(3, 2), 2));
}

#[test]
fn pacmen_share_the_steering_queue_up_and_all_have_to_leave() {
    let rows = ["11111111", "1CPP00E1", "11111111"];
    let queued = after(&rows, "60 right");
    assert_eq!([queued.pacmen[0].cell.x, queued.pacmen[1].cell.x], [4, 5]);
    assert_eq!(after(&rows, "20 left; 30 right").pacmen.len(), 1);
    assert_eq!(after(&rows, "20 left; 60 right").outcome, Outcome::Won);
}

#[test]
fn ghosts_rest_until_the_start_break_ties_northwards_and_do_not_turn_back() {
    let rows = [
        "111111111",
        "100000001",
        "1P0110G11",
        "100000001",
        "1EC111111",
    ];
    assert_eq!(after(&rows, "60; 60 left").ghosts[0].cell, ivec2(6, 2));
    let open = ["1111111", "1100001", "P0111G1", "1100001", "1EC1111"];
    let ghost = after(&open, "1 right").ghosts[0];
    assert_eq!((ghost.cell, ghost.heading), (ivec2(5, 1), IVec2::NEG_Y));
    let away = after(&["P0EC", "1111", "G000000"], "30 right").ghosts[0];
    assert_eq!(away.heading, IVec2::X);
}

#[test]
fn death_takes_40_ticks_and_ignores_restart_which_otherwise_restores_everything() {
    let rows = ["1111111111", "1EPC000GC1", "1111111111"];
    assert!(after(&rows, "1 right; 30").dying.is_some());
    assert_eq!(
        after(&rows, "1 right; 30; 1 restart; 40").outcome,
        Outcome::Lost
    );
    let fresh = after(&rows, "5 right; 1 restart");
    assert_eq!(fresh.score, 0);
    assert_eq!(fresh.collectibles.left, 2);
    assert_eq!(fresh.pacmen[0].cell, ivec2(2, 1));
    assert_eq!(fresh.ghosts[0].cell, ivec2(7, 1));
}
