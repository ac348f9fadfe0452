//! Games of several players.

use cub3d_format::{Error, KeyColor, Level};
use glam::DVec2;

use crate::events::EventKind;
use crate::shooter::bot::{Bot, Familiarity};
use crate::testing::world;
use crate::{Command, Game, GameOptions, Outcome, PlayerId, Recording, Setup};

pub(super) const SECOND: PlayerId = PlayerId(1);

fn with_players(level: &Level, players: u8) -> Game {
    Game::starting(
        level,
        Setup {
            players,
            ..Setup::default()
        },
    )
}

/// Two players. `@` is floor, on which the second stands, facing `angle`.
fn pair(legend: &str, rows: &[&str], zones: &[&str], angle: f64) -> Game {
    pair_with(Setup::default(), legend, rows, zones, angle)
}

pub(super) fn pair_with(
    setup: Setup,
    legend: &str,
    rows: &[&str],
    zones: &[&str],
    angle: f64,
) -> Game {
    let y = rows.iter().position(|row| row.contains('@')).unwrap();
    let x = rows[y].find('@').unwrap();
    let rows = Vec::from_iter(rows.iter().map(|row| row.replace('@', "0")));
    let rows = Vec::from_iter(rows.iter().map(String::as_str));
    let level = world(legend, &rows, zones).level;
    let mut game = Game::starting(
        &level,
        Setup {
            players: 2,
            ..setup
        },
    );
    let shooter = game.shooter_mut();
    shooter.players[PlayerId::FIRST].pose = shooter.maze.start;
    let pose = &mut shooter.players[SECOND].pose;
    pose.position = DVec2::new(x as f64, y as f64) + 1.5;
    pose.angle = angle;
    game
}

/// Plays a script for each player, and returns the name and the subject of every event.
pub(super) fn play(game: &mut Game, scripts: [&str; 2]) -> Vec<(&'static str, Option<usize>)> {
    let [one, two] = scripts.map(|script| {
        let recording: Recording = script.replace(';', "\n").parse().unwrap();
        Vec::from_iter(recording.commands())
    });
    let mut events = Vec::new();
    for tick in 0..one.len().max(two.len()) {
        game.step_all(&[&one, &two].map(|all| all.get(tick).copied().unwrap_or_default()));
        events.extend(
            game.events()
                .map(|event| (event.name(), event.subject().map(PlayerId::index))),
        );
    }
    events
}

pub(super) fn healths(game: &Game) -> Vec<u32> {
    game.players()
        .iter()
        .map(|player| player.health())
        .collect()
}

#[test]
fn eight_players_start_apart_on_every_level_and_share_a_cell_only_if_they_must() {
    for number in 1..=10 {
        let game = with_players(&Level::built_in(&format!("{number:02}")).unwrap(), 8);
        let mut cells = Vec::from_iter(game.players().iter().map(|it| it.pose.cell().to_array()));
        cells.sort_unstable();
        cells.dedup();
        assert_eq!(cells.len(), 8, "level {number}");
    }
    let corridor = with_players(&world("", &["000E000"], &[]).level, 3);
    assert!(corridor.players().iter().all(|it| it.position()[0] <= 4.5));
    let cramped = with_players(&world("", &["E01"], &[]).level, 3);
    let columns = Vec::from_iter(cramped.players().iter().map(|it| it.position()[0]));
    assert_eq!(columns, [1.5, 2.5, 1.5]);
}

#[test]
fn a_wrong_number_of_players_is_refused_and_a_recording_keeps_the_right_one() {
    let start = |name: &str, players: usize| {
        let options = GameOptions {
            players,
            ..GameOptions::default()
        };
        Game::with_options(&Level::built_in(name).unwrap(), options)
    };
    assert!(matches!(start("01", 0), Err(Error::Input(_))));
    assert!(matches!(start("01", 257), Err(Error::Input(_))));
    assert!(matches!(
        start("pacman/1-warm-up", 2),
        Err(Error::Unsupported(_))
    ));
    let game = start("01", 3).unwrap();
    let again: Recording = Recording::new(&game).to_string().parse().unwrap();
    assert_eq!(
        again.start(game.level()).unwrap().checksum(),
        game.checksum()
    );
}

#[test]
fn each_player_has_a_command_and_neither_walks_through_the_other() {
    let mut game = pair("", &["E00@0"], &[], 270.0);
    let events = play(&mut game, ["90 forward", "1 use"]);
    let [one, two] = [0, 1].map(|index| game.players()[index].position()[0]);
    assert!(two == 4.5 && (3.9..4.1).contains(&one), "{one} {two}");
    assert!(events.contains(&("step", Some(0))) && !events.contains(&("step", Some(1))));
}

#[test]
fn an_enemy_goes_for_the_nearest_player_until_the_other_hits_it() {
    let mut game = pair(
        "TILE t enemy guard; health 500; speed 0",
        &["E000000t0@"],
        &[],
        270.0,
    );
    let events = play(&mut game, ["200", ""]);
    assert!(events.contains(&("alert", Some(1))) && events.contains(&("hurt", Some(1))));
    let before = healths(&game);
    assert!(before[0] == 100 && before[1] < 100);

    let events = play(&mut game, ["1 attack; 300", ""]);
    assert!(events.contains(&("hit", Some(0))));
    let after = healths(&game);
    assert!(after[0] < 100 && after[1] == before[1], "{after:?}");
}

#[test]
fn the_game_goes_on_until_the_last_player_dies() {
    let mut game = pair("", &["E00000", "111110", "h0@000"], &[], 90.0);
    game.shooter_mut().players[SECOND].loadout.health = 1;
    let events = play(&mut game, ["120", ""]);
    assert!(events.contains(&("death", Some(1))));
    assert_eq!(game.outcome(), Outcome::Playing);

    let corpse = game.players()[1].position();
    let events = play(&mut game, ["3000", "3000 forward attack"]);
    assert_eq!(game.players()[1].position(), corpse);
    assert!(!events.contains(&("attack", Some(1))) && events.contains(&("death", Some(0))));
    assert_eq!(game.outcome(), Outcome::Lost);
}

#[test]
fn a_rocket_hurts_its_owner_and_spares_a_friend_but_a_barrel_spares_nobody() {
    let mut game = pair("WEAPONS launcher", &["E0", "0@"], &[], 0.0);
    play(&mut game, ["1 attack; 60", ""]);
    assert!(
        matches!(healths(&game)[..], [..100, 100]),
        "{:?}",
        healths(&game)
    );

    let mut game = pair("", &["E0000o", "00000@"], &[], 0.0);
    play(&mut game, ["40 attack", ""]);
    assert!(
        matches!(healths(&game)[..], [100, ..100]),
        "{:?}",
        healths(&game)
    );
}

#[test]
fn a_key_is_everyones_and_either_player_wins_the_level() {
    let mut game = pair("", &["E0000", "@k00x"], &[], 90.0);
    let events = play(&mut game, ["", "120 forward"]);
    assert!(
        game.players()
            .iter()
            .all(|player| player.has_key(KeyColor::Red))
    );
    assert!(events.ends_with(&[("win", Some(1))]));
}

#[test]
fn a_player_dies_in_the_tick_that_another_wins() {
    let mut game = pair("", &["@0Ex"], &[], 0.0);
    let players = &mut game.shooter_mut().players;
    players[PlayerId::FIRST].pose.position.x = 3.7;
    players[SECOND].loadout.health = 0;
    assert_eq!(
        play(&mut game, ["1", ""]),
        [("win", Some(0)), ("death", Some(1))]
    );
}

#[test]
fn a_door_stays_open_on_the_second_player_and_closes_by_itself_after() {
    let mut game = pair("", &["E@D00"], &[], 90.0);
    let events = play(&mut game, ["", "1 use; 40; 17 forward; 600"]);
    assert_eq!(events.iter().filter(|(name, _)| *name == "door").count(), 1);
    assert_eq!(game.cell([3, 1]).openness(), 1.0);
    assert!(play(&mut game, ["", "40 forward; 300"]).contains(&("door", None)));
}

#[test]
fn a_lift_carries_the_second_player() {
    let mut game = pair("ZONE l height 0 4; lift 1", &["E000@"], &["____l"], 90.0);
    play(&mut game, ["120", ""]);
    assert_eq!(game.players()[1].position()[2], 1.0);
}

#[test]
fn two_bots_win_the_first_level_together() {
    let mut game = with_players(&Level::built_in("01").unwrap(), 2);
    let bot = |id: PlayerId| Bot::new(game.shooter(), id, Familiarity::FirstVisit, id.0.into());
    let mut bots = [PlayerId::FIRST, SECOND].map(bot);
    let mut kills = [0; 2];
    while game.outcome() == Outcome::Playing && game.ticks() < 40_000 {
        let commands: [Command; 2] = bots
            .each_mut()
            .map(|bot| bot.command(game.shooter(), &game.events));
        game.step_all(&commands);
        for kill in game.events().filter(|event| event.kind == EventKind::Kill) {
            kills[kill.subject().unwrap().index()] += 1;
        }
    }
    assert_eq!(game.outcome(), Outcome::Won, "{:?}", game.players());
    assert!(kills[0] > 0 && kills[1] > 0, "{kills:?}");
}
