//! Weapons and items that are found and carried over, and the enemies that call for them.

use cub3d_format::maze::{Ammunition, Weapon};

use crate::shooter::Actor;
use crate::shooter::bestiary::Phase;
use crate::testing::{play, world};
use crate::{Game, Loadout, Outcome, Script, Setup};

const LEGEND: &str = "\
TILE n enemy knight W
TILE b enemy knight E
TILE y enemy gargoyle
TILE 3 item shotgun
TILE 4 item crossbow
TILE 5 item launcher
TILE A item armour
TILE $ item treasure";

fn game(keys: &str, rows: &[&str]) -> Game {
    world(&format!("{LEGEND}\n{keys}"), rows, &[])
}

fn loadout(game: &Game) -> Loadout {
    game.shooter().player().loadout
}

fn actors(game: &Game) -> &[Actor] {
    &game.shooter().actors.list
}

fn wounds(game: &Game) -> Vec<i32> {
    let lost = |actor: &Actor| actor.species.health - actor.health;
    actors(game).iter().map(lost).collect()
}

#[test]
fn a_weapon_cannot_be_taken_until_it_is_found_and_then_is_in_hand_and_loaded() {
    let mut game = game("WEAPONS pistol", &["E030"]);
    let chosen = |game: &Game| game.shooter().player().weapon_state.chosen;
    assert_eq!(chosen(play(&mut game, "1 weapon3; 30")), Weapon::Pistol);
    assert_eq!(chosen(play(&mut game, "40 forward")), Weapon::Shotgun);
    assert_eq!(loadout(&game).rounds(Ammunition::Shells), 6);
}

#[test]
fn armour_takes_half_of_a_wound_and_treasure_is_counted() {
    let health_after = |row| loadout(play(&mut game("", &[row]), "30 forward; 120")).health;
    assert_eq!(health_after("E000000g"), 100 - 9);
    assert_eq!(health_after("EA00000g"), 100 - 5);
    let mut game = game("", &["E$00$"]);
    let treasure = play(&mut game, "30 forward").shooter().supplies.treasure;
    assert_eq!((treasure.done, treasure.total), (1, 2));
}

#[test]
fn a_shield_stops_bullets_from_the_front_but_not_from_behind_or_during_a_swing() {
    assert_eq!(wounds(play(&mut game("", &["E000n"]), "1 attack")), [0]);
    assert_eq!(wounds(play(&mut game("", &["E000b"]), "1 attack")), [14]);
    let mut game = game("", &["E000n"]);
    while actors(&game)[0].phase != Phase::WindUp {
        play(&mut game, "1");
    }
    assert_eq!(wounds(play(&mut game, "1 attack")), [14]);
}

#[test]
fn a_bolt_goes_through_a_shield_and_its_bearer_and_wakes_nobody_else() {
    let mut game = game("WEAPONS crossbow", &["E0n0a", "01111", "0000a"]);
    assert_eq!(wounds(play(&mut game, "1 attack")), [60, 60, 0]);
    assert_eq!(actors(&game)[2].phase, Phase::Idle);
}

#[test]
fn a_rocket_hurts_all_round_its_target_and_its_owner_if_that_is_near() {
    let mut far = game("WEAPONS launcher", &["E00000a", "000000a"]);
    play(&mut far, "1 attack; 30");
    assert_eq!((far.shooter().kills.done, loadout(&far).health), (2, 100));
    let mut near = game("WEAPONS launcher", &["E0a"]);
    assert!(loadout(play(&mut near, "1 attack; 30")).health < 85);
}

#[test]
fn a_gargoyle_reaches_a_ledge_across_a_pit_where_a_hound_cannot() {
    let health = |row| {
        let mut game = world(LEGEND, &[row], &["88___44"]);
        loadout(play(&mut game, "400")).health
    };
    assert_eq!(health("E00000h"), 100);
    assert!(health("E00000y") < 100);
}

#[test]
fn an_enemy_of_a_maps_own_has_its_numbers_and_hands_over_its_key() {
    let own =
        "TILE Q enemy hound; health 20; speed 0; attack shoot; damage 33; drops key-red; boss";
    let mut game = game(own, &["xE000Q"]);
    assert!(game.level.warnings().findings().is_empty());
    play(&mut game, "30 back; 70");
    assert_eq!(game.outcome(), Outcome::Playing);
    assert_eq!(loadout(&game).health, 100 - 33);
    assert_eq!(actors(&game)[0].position.x, 6.5);
    play(&mut game, "30 attack");
    assert!(game.shooter().player().keys[2]);
    assert_eq!(game.outcome(), Outcome::Won);
}

#[test]
fn what_is_carried_goes_only_to_a_level_that_asks_and_not_past_an_ending() {
    let won = |keys| play(&mut game(keys, &["E4A0x"]), "90 forward").clone();
    let asking = game("WEAPONS pistol", &["E0a"]).level;
    let carried = won("").carried_to(&asking).unwrap();
    assert!(carried.arsenal.has(Weapon::Crossbow) && carried.armour == 50);
    assert_eq!(won("").carried_to(&game("", &["E0a"]).level), None);
    assert_eq!(won("ENDING Over.").carried_to(&asking), None);
}

#[test]
fn a_level_is_entered_with_no_less_than_it_needs_and_a_recording_keeps_that() {
    let setup = Setup {
        carried: Some(Loadout::parse("health=3 bullets=1 bolts=9 crossbow").unwrap()),
        ..Setup::default()
    };
    let game = Game::starting(&game("WEAPONS pistol", &["E0a"]).level, setup);
    assert_eq!(
        loadout(&game).to_string(),
        "health=50 armour=0 bullets=24 shells=0 bolts=9 rockets=0 fist pistol crossbow"
    );
    let script = Script::parse(game.header().to_string().as_bytes()).unwrap();
    assert_eq!(script.header.setup, setup);
    for (line, cause) in [("carry shells=99", "0 to 30"), ("carry sword", "`sword`")] {
        assert!(Script::parse(line.as_bytes()).unwrap_err().contains(cause));
    }
}

#[test]
fn only_what_has_been_in_view_is_seen() {
    let mut game = game("AUTOMAP seen", &["000E00D00"]);
    let seen = |game: &Game| [1, 7, 9].map(|x| game.shooter().has_seen(glam::ivec2(x, 1)));
    assert_eq!(seen(&game), [false, true, false]);
    assert_eq!(
        seen(play(&mut game, "30 forward; 1 use; 40")),
        [false, true, true]
    );
    assert_eq!(seen(play(&mut game, "1 turn=180; 20")), [true; 3]);
}
