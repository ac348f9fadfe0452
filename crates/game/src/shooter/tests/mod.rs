mod arms;
mod bosses;
mod campaign;
mod deep_works;
mod reach;
mod shapes;
mod triggers;
mod world;

use cub3d_format::Features;
use cub3d_format::grid::positions;
use cub3d_format::testing::{KEYS, level, level_with, random_rows, seeded};
use glam::{dvec2, ivec2};
use proptest::prelude::*;

use super::RADIUS;
use super::doors::{HOLD_OPEN_TIME, SLIDE_TIME};
use super::weapons::Weapon;
use crate::events::EventKind;
use crate::testing::{commands, play};
use crate::{Game, Recorder, Script, Setup};

fn game(rows: &[&str]) -> Game {
    Game::new(&level(rows))
}

/// 41 cells square, with the player in the middle facing north.
fn hall(features: Features) -> Game {
    let row = |middle: &str| format!("1{0}{middle}{0}1\n", "0".repeat(19));
    let rows = [
        "1".repeat(41) + "\n",
        row("0").repeat(19),
        row("N"),
        row("0").repeat(19),
        "1".repeat(41),
    ]
    .concat();
    Game::new(&level_with(features, &format!("{KEYS}{rows}")))
}

/// The player faces east, `distance` cells from the panel of a door.
fn corridor(distance: usize) -> Game {
    let wall = "1".repeat(distance + 5);
    game(&[&wall, &format!("1E{}D001", "0".repeat(distance - 1)), &wall])
}

fn openness(game: &Game) -> f64 {
    game.shooter()
        .doors
        .ajar(1.0)
        .map(|(_, open)| f64::from(open))
        .sum()
}

fn travelled(features: Features, script: &str) -> [f64; 2] {
    play(&mut hall(features), script)
        .position()
        .map(|place| ((place - 20.5) * 1e6).round() / 1e6)
}

#[test]
fn walking_is_three_and_a_half_cells_a_second_each_way() {
    assert_eq!(travelled(Features::ALL, "60 forward"), [0.0, -3.5]);
    assert_eq!(travelled(Features::ALL, "60 back"), [0.0, 3.5]);
    assert_eq!(travelled(Features::ALL, "60 left"), [-3.5, 0.0]);
    assert_eq!(travelled(Features::ALL, "1 turn=90; 60 right"), [0.0, 3.5]);
    assert_eq!(travelled(Features::ALL, "60 forward back"), [0.0, 0.0]);
}

#[test]
fn diagonals_are_no_faster() {
    let [x, y] = travelled(Features::ALL, "60 forward right");
    assert!((libm::hypot(x, y) - 3.5).abs() < 1e-5);
    assert_eq!(x, -y);
}

#[test]
fn sprinting_doubles_the_speed_only_with_its_feature() {
    assert_eq!(travelled(Features::ALL, "60 forward sprint"), [0.0, -7.0]);
    assert_eq!(travelled(Features::NONE, "60 forward sprint"), [0.0, -3.5]);
}

#[test]
fn turning_is_clockwise_and_wraps() {
    assert_eq!(play(&mut hall(Features::ALL), "30 turn=3").angle(), 90.0);
    assert_eq!(
        play(&mut hall(Features::ALL), "12 turn-left").angle(),
        330.0
    );
    assert_eq!(play(&mut hall(Features::ALL), "1 turn=-1e-20").angle(), 0.0);
}

#[test]
fn the_player_slides_along_a_wall_without_catching() {
    let mut game = game(&["11111111111", "1N000000001", "11111111111"]);
    let [x, y] = play(&mut game, "1 turn=45; 120 forward").position();
    assert!((x - 1.5 - 7.0 * 0.5f64.sqrt()).abs() < 1e-6, "{x}");
    assert!((y - 1.0 - RADIUS).abs() < 1e-6, "{y}");
}

#[test]
fn the_player_cannot_slip_between_walls_that_meet_at_a_corner() {
    let mut game = game(&["1111", "1101", "1N11", "1111"]);
    play(&mut game, "1 turn=45; 300 forward sprint");
    assert_eq!(game.shooter().player().pose.cell(), ivec2(1, 2));
}

#[test]
fn a_start_in_a_wall_is_refused_and_one_against_a_wall_is_safe() {
    let level = level(&["1111", "1N01", "1111"]);
    let at = |x, y| {
        let setup = Setup {
            position: Some(dvec2(x, y)),
            ..Setup::default()
        };
        Game::with_setup(&level, setup)
    };
    let refusal = |x, y| at(x, y).unwrap_err().to_string();
    assert!(refusal(0.5, 0.5).contains("in a wall"));
    assert!(refusal(-1e300, 9.0).contains("outside the map"));
    let mut cornered = at(1.0, 1.0).unwrap();
    play(&mut cornered, "9 forward left sprint");
    assert_eq!(cornered.shooter().player().pose.cell(), ivec2(1, 1));
}

#[test]
fn a_shut_door_blocks_and_an_open_one_lets_through() {
    let mut game = corridor(1);
    assert_eq!(
        play(&mut game, "60 forward sprint").position(),
        [2.0 - RADIUS, 1.5]
    );
    assert_eq!(openness(play(&mut game, "1 use; 14")), 0.5);
    assert_eq!(
        play(&mut game, "90 forward").shooter().player().pose.cell(),
        ivec2(4, 1)
    );
}

#[test]
fn holding_use_presses_it_once_and_a_second_press_shuts_the_door() {
    let mut game = corridor(1);
    assert_eq!(openness(play(&mut game, "40 use")), 1.0);
    assert_eq!(openness(play(&mut game, "1; 30 use")), 0.0);
    assert_eq!(openness(play(&mut corridor(2), "40 use")), 0.0);
}

#[test]
fn a_door_shuts_by_itself() {
    let mut game = corridor(1);
    play(&mut game, &format!("1 use; {HOLD_OPEN_TIME}"));
    assert_eq!(openness(&game), 1.0);
    play(&mut game, &format!("{}", 2 * SLIDE_TIME));
    assert_eq!(openness(&game), 0.0);
}

#[test]
fn a_door_never_shuts_on_the_player() {
    for steps in [6, 17, 28] {
        let mut game = corridor(1);
        play(&mut game, &format!("1 use; 30; {steps} forward"));
        for attempt in ["1000", "1 use; 30", "1 attack; 30"] {
            play(&mut game, attempt);
            assert_eq!(openness(&game), 1.0, "{attempt} after {steps} steps");
        }
    }
}

#[test]
fn each_weapon_opens_and_shuts_doors_within_its_own_reach() {
    for (weapon, reached, missed) in [(1, 1, 2), (2, 50, 51), (3, 5, 6)] {
        let attack = format!("1 weapon{weapon}; 24; 1 attack; 50");
        let mut near = corridor(reached);
        assert_eq!(openness(play(&mut near, &attack)), 1.0, "weapon {weapon}");
        assert_eq!(openness(play(&mut near, &attack)), 0.0, "weapon {weapon}");
        assert_eq!(
            openness(play(&mut corridor(missed), &attack)),
            0.0,
            "weapon {weapon}"
        );
    }
}

#[test]
fn a_wall_stops_a_shot_and_shows_where() {
    let mut game = game(&["11111111", "1E010D01", "11111111"]);
    let decals = &play(&mut game, "1 attack").shooter().decals;
    assert_eq!(decals.len(), 1);
    assert_eq!(decals[0].position, dvec2(3.0, 1.5));
    assert_eq!(decals[0].normal, dvec2(-1.0, 0.0));
    let puff = game.events.latest(EventKind::Impact { height: 0.5 });
    assert_eq!(puff.unwrap().position, dvec2(3.0, 1.5));
    assert_eq!(openness(play(&mut game, "60")), 0.0);
}

#[test]
fn looking_up_and_down_has_a_limit_and_moves_where_a_shot_lands() {
    let mut game = corridor(9);
    assert_eq!(
        play(&mut game, "9 pitch=-10; 1 attack")
            .shooter()
            .player()
            .pitch,
        -30.0
    );
    let puff = game
        .events
        .iter()
        .find(|event| matches!(event.kind, EventKind::Impact { .. }))
        .unwrap();
    assert!((puff.position.x - 1.5 - 0.75f64.sqrt()).abs() < 1e-9);
}

#[test]
fn a_stick_walks_in_proportion_and_never_faster_than_keys() {
    assert_eq!(travelled(Features::ALL, "60 move=0.5,0"), [1.75, 0.0]);
    assert_eq!(travelled(Features::ALL, "60 forward move=0,9"), [0.0, -3.5]);
}

#[test]
fn a_weapon_is_ready_within_0_4_seconds_of_choosing_it_even_in_mid_attack() {
    let weapon_state = play(&mut corridor(9), "1 attack; 1 weapon3; 23")
        .shooter()
        .player()
        .weapon_state;
    assert_eq!(weapon_state.held, Weapon::Shotgun);
    assert_eq!(weapon_state.lowered, 0);
    assert_eq!(weapon_state.attack, None);
}

#[test]
fn without_their_features_attacks_do_nothing_and_doors_are_floor() {
    let text = format!("{KEYS}11111\n1ED01\n11111");
    let no_weapons = Features::all_but("weapons");
    let mut unarmed = Game::new(&level_with(no_weapons, &text));
    assert_eq!(openness(play(&mut unarmed, "60 attack")), 0.0);
    let mut doorless = Game::new(&level_with(Features::NONE, &text));
    assert_eq!(
        play(&mut doorless, "60 forward")
            .shooter()
            .player()
            .pose
            .cell(),
        ivec2(3, 1)
    );
}

#[test]
fn only_the_latest_bullet_holes_are_kept() {
    let mut game = game(&["1111", "1E01", "1111"]);
    play(&mut game, "2400 attack; 30; 1 turn=180; 1 attack");
    let decals = &game.shooter().decals;
    assert_eq!(decals.len(), 96);
    assert_eq!(decals[95].normal, dvec2(1.0, 0.0));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn no_input_takes_the_player_off_the_floor(
        rows in random_rows("00001D"),
        commands in commands(),
    ) {
        let mut game = Game::new(&level(&rows));
        for command in commands {
            let from = game.shooter().player().pose.cell();
            game.step(command);
            let shooter = game.shooter();
            let at = shooter.player().pose.position;
            for cell in positions(ivec2(3, 3)).map(|offset| from + offset - 1) {
                if shooter.field().obstacle(cell).is_some() {
                    let nearest = at.clamp(cell.as_dvec2(), cell.as_dvec2() + 1.0);
                    prop_assert!(at.distance(nearest) > RADIUS - 1e-6);
                }
            }
        }
    }

    #[test]
    fn a_recording_replays_to_the_same_hash(
        rows in random_rows("00001D"),
        commands in commands(),
    ) {
        let level = level(&rows);
        let setup = Setup { seed: 7, angle: Some(12.345), ..Setup::default() };
        let mut live = Game::with_setup(&level, setup).unwrap();
        let mut text = live.header().to_string().into_bytes();
        let mut recorder = Recorder::new(&mut text);
        for &command in &commands {
            live.step(command);
            recorder.record(&[command]).unwrap();
        }
        recorder.flush().unwrap();

        let script = Script::parse(&text).unwrap();
        prop_assert_eq!(script.header, live.header());
        let mut replayed = Game::with_setup(&level, script.header.setup).unwrap();
        for command in script.commands() {
            replayed.step(command);
        }
        prop_assert_eq!(replayed.state_hash(), live.state_hash());
        prop_assert_ne!(replayed.state_hash(), play(&mut live, "1").state_hash());
    }
}
