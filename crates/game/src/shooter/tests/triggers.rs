//! Triggers, what answers them, and messages.

use glam::ivec2;

use super::shapes::assert_bot_wins;
use super::world::{column, feet, has, is_wounded, provoked};
use crate::Game;
use crate::events::EventKind;
use crate::testing::{play, world};

fn is_open(game: &Game, x: i32) -> bool {
    game.shooter().doors.openness(ivec2(x, 1)) == 1.0
}

#[test]
fn what_has_a_name_is_absent_until_a_key_is_taken() {
    let legend = "TILE K item key-gold; trigger trap\nTILE A enemy hound; name trap\n\
                  TILE M item medkit; name trap";
    let mut game = world(legend, &["E0K0A0M"], &[]);
    assert!(!is_wounded(play(&mut provoked(game.clone()), "200")));
    assert_eq!(play(&mut game, "60 attack").things().count(), 1);
    assert_eq!(play(&mut game, "35 forward").things().count(), 2);
    assert!(has(&game, |kind| kind == EventKind::Arrival));
    assert!(play(&mut game, "120").shooter().player().loadout.health < 100);
}

#[test]
fn enemies_set_their_trigger_off_when_the_last_is_dead() {
    let legend = "TILE A enemy hound; health 1; speed 0; trigger clear\nTILE d door; name clear";
    let mut game = world(legend, &["0dE00A0A"], &[]);
    assert!(!is_open(play(&mut game, "1 attack; 60"), 2));
    assert_eq!(game.shooter().kills.done, 1);
    assert!(is_open(play(&mut game, "1 attack; 60"), 2));
}

#[test]
fn entering_a_tile_or_a_zone_sets_a_name_off_once() {
    let lift = "ZONE z height 0 4; lift 1; name up";
    for (source, rows, zones) in [
        ("TILE t trigger up", "E0t0", "___z"),
        ("ZONE t height 0 4; trigger up", "E000", "__tz"),
    ] {
        let mut game = world(&format!("{lift}\n{source}"), &[rows], &[zones]);
        assert_eq!(feet(play(&mut game, "50 forward; 200")), 1.0, "{source}");
        play(&mut game, "60 back; 25 forward; 200");
        assert_eq!(game.shooter().field().floor(ivec2(4, 1)), 1.0, "{source}");
    }
}

const ARENA: &str = "TILE d door; shuts in; name out\nTILE t trigger in\n\
                     TILE A enemy hound; health 1; speed 0; name in; trigger out";

#[test]
fn an_arena_shuts_behind_the_player_and_opens_when_it_is_cleared() {
    let mut game = world(ARENA, &["Ed0t000A"], &[]);
    assert!(is_open(&game, 2));
    assert!(!is_open(play(&mut game, "50 forward; 40"), 2));
    assert_eq!(
        column(play(&mut game, "60 back; 1 turn=180 use; 60 forward")),
        3
    );
    assert!(is_open(play(&mut game, "1 turn=180; 1 attack; 60"), 2));
}

#[test]
fn the_bot_steps_on_a_trigger_and_clears_an_arena_to_get_out() {
    let legend = format!("{ARENA}\nTILE o door; name out").replace("TILE o", "TILE e");
    let game = world(&legend, &["Ed0000e0x", "11t00A111"], &[]);
    assert_bot_wins(game);
}

#[test]
fn a_message_shows_when_it_is_used_taken_or_entered_and_then_goes() {
    let legend = "TILE s wall builtin:brick; message wall\nTILE K item key-gold; message key\n\
                  TILE t sprite builtin:statue; solid; message statue\n\
                  ZONE z height 0 4; message zone";
    let mut game = world(legend, &["sW0K00t"], &["_____z_"]);
    assert_eq!(game.message(0), None);
    for (script, expected) in [
        ("1 use", Some("wall")),
        ("1 turn=180; 35 forward", Some("key")),
        ("40 forward", Some("zone")),
        ("1 use", Some("statue")),
        ("300", None),
    ] {
        assert_eq!(play(&mut game, script).message(0), expected, "{script}");
    }
}

#[test]
fn a_zone_repeats_its_message_unless_it_has_a_trigger() {
    for (clause, again) in [("", Some("zone")), ("; trigger power", None)] {
        let legend = format!("TILE H door; name power\nZONE z height 0 4; message zone{clause}");
        let mut game = world(&legend, &["!E00H0"], &["__z___"]);
        assert_eq!(play(&mut game, "20 forward").message(0), Some("zone"));
        let message = play(&mut game, "30 back; 300; 20 forward").message(0);
        assert_eq!(message, again);
    }
}

#[test]
fn a_lock_shows_its_message_only_to_one_who_lacks_the_key() {
    let legend = "TILE G lock red; message locked";
    for (row, expected) in [("E0G0", Some("locked")), ("EkG0", None)] {
        let mut game = world(legend, &[row], &[]);
        assert_eq!(play(&mut game, "40 forward; 1 use").message(0), expected);
    }
}
