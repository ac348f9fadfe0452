//! The enemies, the weapon and the power-up of the second episode, and changing weapons in turn.

use super::world::has;
use crate::events::EventKind;
use crate::shooter::weapons::Weapon;
use crate::shooter::{Cause, FURY_TIME};
use crate::testing::{play, world};
use crate::{Game, Player};

const DUMMY: &str = "TILE B enemy hound; health 1000; speed 0";

fn player(game: &Game) -> &Player {
    game.shooter().player()
}

fn harm_to_first(game: &Game) -> i32 {
    let actor = &game.shooter().actors.list[0];
    actor.species.health - actor.health
}

#[test]
fn a_cinder_bursts_beside_a_player_who_stands_and_is_the_cause() {
    let mut game = world("TILE B enemy cinder", &["E0000B"], &[]);
    play(&mut game, "150");
    assert!((65..85).contains(&player(&game).health()));
    assert_eq!(player(&game).standing.cause, Cause::Enemy(0));
    assert_eq!(game.shooter().kills.done, 1);
}

#[test]
fn a_cinder_that_is_shot_takes_its_neighbour_with_it() {
    let mut game = world(
        "TILE B enemy cinder; speed 0\nTILE A enemy hound; speed 0",
        &["E0000BA"],
        &[],
    );
    play(&mut game, "21 attack; 30");
    assert_eq!(
        (game.shooter().kills.done, player(&game).health()),
        (2, 100)
    );
}

#[test]
fn an_automaton_fires_six_bullets_in_a_row() {
    let mut game = world("TILE B enemy automaton; speed 0", &["E0000B"], &[]);
    assert_eq!(player(play(&mut game, "160")).health(), 100 - 6 * 4);
}

#[test]
fn the_repeater_fires_while_the_button_is_held_and_leaves_doors_alone() {
    let legend = format!("WEAPONS repeater\n{DUMMY}");
    let mut game = world(&legend, &["E00B"], &[]);
    play(&mut game, "70 attack");
    assert_eq!(player(&game).ammunition(Weapon::Pistol), Some(14));
    assert_eq!(harm_to_first(&game), 120);
    let mut game = world(&legend, &["E0D0"], &[]);
    assert_eq!(
        play(&mut game, "1 attack; 20")
            .shooter()
            .doors
            .ajar(1.0)
            .count(),
        0
    );
}

#[test]
fn fury_doubles_damage_and_spends_nothing_until_it_ends() {
    let mut game = world(&format!("TILE U item fury\n{DUMMY}"), &["EU000B"], &[]);
    let state = |game: &Game| (harm_to_first(game), player(game).ammunition(Weapon::Pistol));
    assert_eq!(
        state(play(&mut game, "15 forward; 1 attack")),
        (28, Some(24))
    );
    assert_eq!(
        state(play(&mut game, &format!("{FURY_TIME}; 1 attack"))),
        (42, Some(23))
    );
}

#[test]
fn next_and_previous_go_round_the_weapons_that_are_owned_and_loaded() {
    use Weapon::{Fist, Pistol, Repeater, Shotgun};
    let mut game = world(
        &format!("WEAPONS pistol shotgun repeater\n{DUMMY}"),
        &["W00B"],
        &[],
    );
    let mut after = |script: &str| player(play(&mut game, script)).weapon();
    assert_eq!(
        [(); 4].map(|()| after("1 next-weapon; 1")),
        [Shotgun, Repeater, Fist, Pistol]
    );
    assert_eq!(
        [(); 2].map(|()| after("1 previous-weapon; 1")),
        [Fist, Repeater]
    );
    after("30 weapon3; 260 attack; 30 weapon2");
    assert_eq!(after("1 next-weapon"), Repeater);
}

#[test]
fn a_hit_on_a_bloodless_enemy_throws_sparks() {
    let effects = |clause: &str| {
        let legend = format!("TILE B enemy cultist; speed 0{clause}");
        let mut game = world(&legend, &["E00B"], &[]);
        play(&mut game, "1 attack; 5");
        let has_blood = has(&game, |kind| matches!(kind, EventKind::Wound { .. }));
        let has_sparks = has(&game, |kind| matches!(kind, EventKind::Sparks { .. }));
        (has_blood, has_sparks)
    };
    assert_eq!(effects(""), (true, false));
    assert_eq!(effects("; bloodless"), (false, true));
}
