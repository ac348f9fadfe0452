use cub3d_format::Features;
use cub3d_format::testing::{KEYS, level, level_with, random_rows, seeded};
use glam::ivec2;
use proptest::prelude::*;

use crate::shooter::Actor;
use crate::shooter::bestiary::Phase;
use crate::shooter::weapons::Weapon;
use crate::testing::play;
use crate::{Difficulty, Game, Outcome, Setup};

const LEGEND: &str = "\
TILE g enemy guard
TILE a enemy guard E
TILE h enemy hound
TILE c enemy cultist
TILE w enemy warden E
TILE o barrel
TILE m item medkit
TILE s item shells
TILE k item key-red
TILE L lock red
TILE ? secret
TILE x exit
TILE i sprite builtin:column; solid";

/// Walled in on all sides.
fn game(rows: &[&str]) -> Game {
    let wall = "1".repeat(rows[0].len() + 2);
    let rows: Vec<String> = rows.iter().map(|row| format!("1{row}1")).collect();
    Game::new(&level(&[LEGEND, &wall, &rows.join("\n"), &wall]))
}

fn first(game: &Game) -> &Actor {
    &game.shooter().actors.list[0]
}

/// The first enemy's phase, once the script is played.
fn phase_after(rows: &[&str], script: &str) -> Phase {
    first(play(&mut game(rows), script)).phase
}

fn health(game: &Game) -> i32 {
    game.shooter().player().loadout.health
}

#[test]
fn an_enemy_wakes_on_sight_but_not_through_a_wall_or_from_behind() {
    assert_ne!(phase_after(&["E000g"], "10"), Phase::Idle);
    assert_eq!(phase_after(&["E010g"], "200"), Phase::Idle);
    assert_eq!(phase_after(&["E000a"], "200"), Phase::Idle);
}

#[test]
fn a_shot_is_heard_round_a_corner_but_not_through_a_shut_door_and_a_punch_not_at_all() {
    let corner = ["W1g", "000"];
    assert_ne!(phase_after(&corner, "1 attack"), Phase::Idle);
    assert_eq!(phase_after(&["WD0g"], "1 attack"), Phase::Idle);
    assert_eq!(phase_after(&corner, "30 weapon1; 30 attack"), Phase::Idle);
}

#[test]
fn an_enemy_finds_its_way_round_walls_and_through_a_door() {
    let mut game = game(&["W0D00", "11110", "h0000"]);
    let crate::State::Shooter(shooter) = &mut game.state else {
        panic!()
    };
    shooter.wake(0, &mut game.events);
    assert!(health(play(&mut game, "400")) < 100);
}

#[test]
fn every_attack_is_signalled_for_a_third_of_a_second_and_a_bullet_can_be_dodged() {
    for enemy in ["E0000g", "E0000h", "E0000c", "w0000W"] {
        let mut game = game(&[enemy]);
        let mut warned = 0;
        play(&mut game, "1");
        while health(&game) == 100 {
            if matches!(first(&game).phase, Phase::WindUp | Phase::Aim) {
                warned += 1;
            }
            assert!(game.ticks() < 1000, "{enemy}");
            play(&mut game, "1");
        }
        assert!(warned >= 20, "{enemy}");
    }
    let mut game = game(&["0000000", "E00000g", "0000000"]);
    while first(&game).phase != Phase::Aim {
        assert!(game.ticks() < 1000, "the guard never takes aim");
        play(&mut game, "1");
    }
    assert_eq!(health(play(&mut game, "30 left")), 100);
}

#[test]
fn each_weapon_has_its_use() {
    let kills = |rows: &str, script: &str| play(&mut game(&[rows]), script).shooter().kills.done;
    // The fist, from behind.
    assert_eq!(kills("Ea", "30 weapon1; 1 attack; 20"), 1);
    // The shotgun, close up.
    assert_eq!(kills("E0a", "30 weapon3; 1 attack"), 1);
    assert_eq!(kills("E0a", "1 attack"), 0);
    // The pistol, from afar.
    let far = "E000000000000000a";
    assert_eq!(kills(far, "41 attack"), 1);
    assert_eq!(kills(far, "30 weapon3; 41 attack"), 0);
}

#[test]
fn ammunition_runs_out_only_in_a_campaign_and_a_box_refills_it() {
    let mut game = game(&["E0s"]);
    let shooter = play(&mut game, "30 weapon3; 300 attack; 30").shooter();
    assert_eq!(
        shooter.player().loadout.ammunition(Weapon::Shotgun),
        Some(0)
    );
    assert_eq!(shooter.player().weapon_state.chosen, Weapon::Pistol);
    let shooter = play(&mut game, "40 forward").shooter();
    assert_eq!(
        shooter.player().loadout.ammunition(Weapon::Shotgun),
        Some(4)
    );

    let mut quiet_maze = self::game(&["E00"]);
    let shooter = play(&mut quiet_maze, "30 weapon3; 900 attack").shooter();
    assert_eq!(shooter.player().weapon_state.chosen, Weapon::Shotgun);
}

#[test]
fn barrels_set_each_other_off_and_a_medkit_waits_until_it_is_needed() {
    let mut game = game(&["Emo0o0a"]);
    let shooter = play(&mut game, "14 forward").shooter();
    assert_eq!(shooter.supplies.items().count(), 1);

    let shooter = play(&mut game, "1 attack; 30").shooter();
    let [near_barrel, far_barrel, guard] = &shooter.actors.list[..] else {
        panic!("not three actors")
    };
    assert!(!near_barrel.is_alive());
    assert!(!far_barrel.is_alive());
    assert!(guard.health < guard.species.health);
    assert!(!shooter.supplies.items().any(|(cell, _)| cell.x == 2));
}

#[test]
fn a_lock_needs_its_key_and_a_secret_wall_is_counted_once_and_stays_open() {
    let mut game = game(&["kEL0?0"]);
    let shooter = play(&mut game, "1 use; 1 attack; 60 forward").shooter();
    assert_eq!(shooter.player().pose.cell(), ivec2(2, 1));
    let shooter = play(&mut game, "30 back; 30 forward; 1 use; 90 forward").shooter();
    assert_eq!(shooter.player().pose.cell(), ivec2(4, 1));
    let shooter = play(&mut game, "1 use; 600; 1 use; 60 forward").shooter();
    assert_eq!(shooter.player().pose.cell(), ivec2(6, 1));
    assert_eq!(shooter.secrets.done, 1);
    assert_eq!(shooter.secrets.total, 1);
}

#[test]
fn the_exit_wins_unless_a_boss_lives_and_death_loses_sooner_when_it_is_hard() {
    assert_eq!(
        play(&mut game(&["E0x"]), "60 forward").outcome(),
        Outcome::Won
    );
    assert_eq!(
        play(&mut game(&["w1E0x"]), "60 forward").outcome(),
        Outcome::Playing
    );
    let [easy, normal, hard] = Difficulty::NAMED.map(|(_, difficulty)| {
        let setup = Setup {
            difficulty,
            ..Setup::default()
        };
        let mut game = Game::with_setup(&game(&["E00h"]).level, setup).unwrap();
        assert_eq!(play(&mut game, "9000").outcome(), Outcome::Lost);
        game.ticks()
    });
    assert!(easy > normal);
    assert!(normal > hard);
}

#[test]
fn a_solid_sprite_and_an_enemy_block_the_way_and_a_door_does_not_shut_on_an_enemy() {
    assert!(play(&mut game(&["E0i0"]), "200 forward").position()[0] < 3.1);
    assert!(play(&mut game(&["E0o0"]), "200 forward").position()[0] < 3.1);
    let mut game = game(&["EDh"]);
    play(&mut game, "1 use; 30");
    let shooter = play(&mut game, "300; 1 use; 20").shooter();
    assert_eq!(shooter.doors.openness(ivec2(2, 1)), 1.0);
}

#[test]
fn without_the_feature_its_tiles_are_floor_and_plain_doors() {
    let level = level_with(
        Features::all_but("campaign"),
        &format!("{KEYS}{LEGEND}\n11111111\n1ELg?0x1\n11111111"),
    );
    let findings = level.warnings().findings();
    let codes: Vec<&str> = findings.iter().map(|finding| finding.code()).collect();
    assert_eq!(codes, ["feature-off"]);
    let mut game = Game::new(&level);
    play(&mut game, "1 use; 90 forward; 1 use; 90 forward");
    assert_eq!(game.shooter().player().pose.cell(), ivec2(5, 1));
    assert_eq!(game.outcome(), Outcome::Playing);
    assert_eq!(health(&game), 100);
}

#[test]
fn check_warns_of_a_key_behind_its_own_door_and_of_the_exit_beyond() {
    let warnings = |row: &str| {
        game(&[row])
            .level
            .warnings()
            .findings()
            .iter()
            .map(|finding| finding.message().to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        warnings("ELk0x"),
        [
            "this red key cannot be reached from the start",
            "this exit cannot be reached from the start"
        ]
    );
    assert!(warnings("k?EL0x").is_empty());
}

#[test]
fn a_bullet_hits_only_the_nearest_of_two_in_line() {
    let mut game = game(&["E0a0a"]);
    let actors = &play(&mut game, "1 attack").shooter().actors.list;
    assert!(actors[0].health < actors[0].species.health);
    assert_eq!(actors[1].health, actors[1].species.health);
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn enemies_stay_out_of_walls_and_of_each_other(rows in random_rows("000000000001Dghcwoi")) {
        let mut game = Game::new(&level(&[LEGEND.to_owned(), rows.join("\n")]));
        let crate::State::Shooter(shooter) = &mut game.state else { panic!() };
        shooter.provoke_everyone();
        for _ in 0..30 {
            let shooter = play(&mut game, "10 forward turn=2").shooter();
            let living = shooter.actors.list.iter().filter(|actor| actor.is_alive());
            let bodies: Vec<_> = living.map(Actor::body).chain([shooter.player().body()]).collect();
            for (index, body) in bodies.iter().enumerate() {
                let cell = body.position.as_ivec2();
                prop_assert_ne!(shooter.field().obstacle(cell), Some(cub3d_format::body::Obstacle::Block));
                for other in &bodies[..index] {
                    let distance = other.position.distance(body.position);
                    prop_assert!(distance > other.radius + body.radius - 1e-6);
                }
            }
        }
    }
}
