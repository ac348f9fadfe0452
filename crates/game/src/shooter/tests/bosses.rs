//! The phases of a boss, their tactics and their wards.

use super::shapes::assert_bot_wins;
use super::world::has;
use crate::Game;
use crate::events::EventKind;
use crate::shooter::{Actor, PlayerId};
use crate::testing::{play, world};

fn boss(game: &Game) -> &Actor {
    let mut actors = game.shooter().actors.list.iter();
    actors.find(|actor| actor.species.is_boss).unwrap()
}

fn strike(game: &mut Game, damage: i32) -> i32 {
    let mut events = game.events.clone();
    let shooter = game.shooter_mut();
    let index = shooter.actors.list.iter().position(|it| it.species.is_boss);
    shooter.hurt_actor(index.unwrap(), damage, PlayerId::FIRST, &mut events);
    game.events = events;
    boss(game).health
}

/// The health that is left after a script, against a boss that has just taken up a tactic.
fn health_against(tactic: &str, row: &str, script: &str) -> u32 {
    let legend = format!("TILE B enemy warden; health 100; speed 0; phase 50 {tactic}");
    let floor = "0".repeat(row.len());
    let rows = [&[&floor[..]; 8][..], &[row], &[&floor[..]; 8]].concat();
    let mut game = world(&legend, &rows, &[&floor[..]; 17]);
    strike(&mut game, 50);
    play(&mut game, script).players()[0].health()
}

#[test]
fn no_blow_skips_a_phase_in_whatever_order_they_are_written() {
    let legend = "TILE B enemy warden; health 1000; phase 30% ring; phase 60 fan";
    let mut game = world(legend, &["E0000B"], &[]);
    assert_eq!(
        [399, 900, 900].map(|it| strike(&mut game, it)),
        [601, 600, 300]
    );
    assert!(has(&game, |kind| kind == EventKind::Rage));
    assert!(strike(&mut game, 900) <= 0);
}

const WARDED: &str = "TILE B enemy warden; health 100; speed 0; damage 1; phase 50 ring call slain
TILE A enemy hound; health 1; speed 0; name call; trigger slain";

#[test]
fn a_ward_stops_all_harm_until_those_whom_the_phase_brought_are_dead() {
    let mut game = world(WARDED, &["E00A00B"], &[]);
    assert_eq!([50, 20].map(|it| strike(&mut game, it)), [50, 50]);
    assert!(has(&game, |kind| kind == EventKind::Warded));
    let mut restored = Game::new(&game.level);
    restored.restore(&game.snapshot()).unwrap();
    for game in [&mut game, &mut restored] {
        play(game, "1 attack; 5");
        assert!(has(game, |kind| kind == EventKind::WardFalls));
        assert_eq!(strike(game, 20), 30);
    }
    assert_eq!(
        play(&mut game, "200").checksum(),
        play(&mut restored, "200").checksum()
    );
}

#[test]
fn the_bot_goes_for_what_feeds_a_ward() {
    assert_bot_wins(world(WARDED, &["E00000Bx", "01111111", "00A11111"], &[]));
}

#[test]
fn check_finds_a_ward_that_cannot_be_lifted() {
    let findings = |rows: &[&str]| {
        let game = world(WARDED, rows, &[]);
        Vec::from_iter(game.level.warnings().findings().iter().map(|it| it.code()))
    };
    assert_eq!(findings(&["E00Bx", "0A111"]), [""; 0]);
    assert_eq!(findings(&["E00Bx", "11111", "0A111"]), ["unreachable"]);
}

#[test]
fn a_ring_is_jumped_over() {
    let row = "00E000B00";
    assert_eq!(health_against("ring", row, "130"), 86);
    assert_eq!(health_against("ring", row, "90; 1 jump; 39"), 100);
}

#[test]
fn a_volley_follows_a_player_who_stops_but_not_one_who_keeps_moving() {
    let row = "00E000B00";
    assert_eq!(health_against("volley", row, "125"), 64);
    assert_eq!(health_against("volley", row, "50; 75 left"), 100);
    assert!(health_against("volley", row, "50; 25 left; 50") < 100);
}

#[test]
fn a_charging_boss_is_shielded_until_it_strikes() {
    let legend = "TILE B enemy warden W; health 100; phase 50 charge";
    let mut game = world(legend, &["E000000000B"], &[]);
    strike(&mut game, 50);
    assert_eq!(boss(play(&mut game, "30; 60 attack")).health, 50);
    assert!(boss(play(&mut game, "120 attack")).health < 50);
}

#[test]
fn a_lich_that_hovers_keeps_its_head_in_view_of_a_player_who_walks_at_it() {
    let floor = "0".repeat(50);
    let row = format!("E0B{}", &floor[3..]);
    let rows = [&[&floor[..]; 7][..], &[&row[..]], &[&floor[..]; 7]].concat();
    let mut game = world(
        "TILE B enemy lich; hovers; damage 1",
        &rows,
        &[&floor[..]; 15],
    );
    play(&mut game, "60");
    for _ in 0..20 {
        play(&mut game, "30 forward");
        let (lich, eye) = (boss(&game), game.shooter().player().eye_position());
        let rise = lich.footing.feet + f64::from(lich.species.size.y) - eye.z;
        // The usual focal length is the picture's height.
        assert!(rise / lich.position.distance(eye.truncate()) < 0.5);
    }
}

#[test]
fn an_enemy_that_hovers_goes_round_a_wall_and_not_over_it() {
    let rows = ["000000000", "000000000", "E0000000B", "000000000"];
    let zones = ["_________", "____8____", "____8____", "____8____"];
    let mut game = world("TILE B enemy lich; hovers; damage 1", &rows, &zones);
    strike(&mut game, 1);
    for _ in 0..60 {
        assert!(boss(play(&mut game, "20")).footing.feet < 0.3);
    }
    assert!(game.players()[0].health() < 100);
}
