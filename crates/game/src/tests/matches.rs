//! Co-op and deathmatch.

use cub3d_format::{Features, KeyColor, Level, LoadOptions, Source, Weapon};
use proptest::prelude::*;

use super::players::{SECOND, healths, pair_with, play};
use crate::shooter::bot::{Bot, Familiarity};
use crate::testing::worlds::{Population, any_random_world};
use crate::testing::{commands, level_with, seeded, world};
use crate::{
    Command, Game, MatchOptions, Mode, Outcome, Player, PlayerId, Recording, SeatChange, Setup,
    ThingKind,
};

const HOSTED: MatchOptions = MatchOptions {
    frags: 1,
    minutes: 0,
    friendly_fire: false,
    is_hosted: true,
};

fn setup(mode: Mode, players: u8) -> Setup {
    Setup {
        mode: Some(mode),
        players,
        ..Setup::default()
    }
}

/// Two players whose protection has worn off. The second stands on `@`, and faces west.
fn duel(mode: Mode, legend: &str, rows: &[&str]) -> Game {
    let mut game = pair_with(setup(mode, 2), legend, rows, &[], 270.0);
    play(&mut game, ["100", ""]);
    game
}

fn each<T>(game: &Game, read: impl Fn(&Player) -> T) -> Vec<T> {
    game.players().iter().map(read).collect()
}

fn bots(game: &Game) -> Vec<Bot> {
    let bot = |id: PlayerId| Bot::new(game.shooter(), id, Familiarity::KnowsTheWay, id.0.into());
    each(game, |player| bot(player.id))
}

fn commands_of(bots: &mut [Bot], game: &Game) -> Vec<Command> {
    let commands = bots
        .iter_mut()
        .map(|bot| bot.command(game.shooter(), &game.events));
    commands.collect()
}

#[test]
fn every_weapon_frags_a_rival_who_then_returns_with_a_fresh_loadout() {
    for (name, weapon) in Weapon::NAMED {
        let row = if weapon == Weapon::Fist {
            "E@0000"
        } else {
            "E0000@"
        };
        let mut game = duel(Mode::Deathmatch, &format!("WEAPONS {name}"), &[row]);
        let events = play(&mut game, ["200 attack", ""]);
        assert!(events.contains(&("hit", Some(0))) && events.contains(&("death", Some(1))));
        assert_eq!(each(&game, Player::frags), [1, 0], "{name}");
        assert_eq!(each(&game, Player::deaths), [0, 1], "{name}");
        play(&mut game, ["", "60; 1 use"]);
        assert_eq!(healths(&game), [100, 100], "{name}");
    }
}

#[test]
fn a_player_who_has_just_arrived_is_protected_until_attacking() {
    let start = || pair_with(setup(Mode::Deathmatch, 2), "", &["E000@"], &[], 0.0);
    let [mut peaceful, mut eager] = [start(), start()];
    play(&mut peaceful, ["60 attack", ""]);
    play(&mut eager, ["60 attack", "60 attack"]);
    assert!(healths(&peaceful)[1] == 100 && healths(&eager)[1] < 100);
}

#[test]
fn a_barrel_scores_for_whoever_shot_it_and_ones_own_rocket_costs_a_frag() {
    let mut game = duel(Mode::Deathmatch, "", &["E0000o", "00000@"]);
    game.shooter_mut().players[SECOND].loadout.health = 1;
    play(&mut game, ["40 attack", ""]);
    assert_eq!(each(&game, Player::frags), [1, 0]);

    let mut game = duel(Mode::Deathmatch, "WEAPONS launcher", &["E1@"]);
    play(&mut game, ["150 attack", ""]);
    assert_eq!(each(&game, Player::frags), [-1, 0]);
}

#[test]
fn a_deathmatch_has_no_enemies_or_exit_and_every_key() {
    let mut game = duel(Mode::Deathmatch, "", &["E0x", "gko", "@11"]);
    let things = Vec::from_iter(game.things().map(|thing| thing.kind()));
    assert_eq!(things, [ThingKind::Barrel]);
    play(&mut game, ["60 forward", ""]);
    assert_eq!(game.outcome(), Outcome::Playing);
    assert!(game.players()[1].has_key(KeyColor::Gold));
}

#[test]
fn an_item_returns_in_a_deathmatch_and_is_there_once_for_each_in_co_op() {
    let armours = |game: &Game| each(game, Player::armour);
    let legend = "TILE A item armour";
    let fetch = "17 forward; 17 back";
    let mut game = duel(Mode::Deathmatch, legend, &["EA@"]);
    play(&mut game, [fetch, &format!("60; {fetch}")]);
    assert_eq!(armours(&game), [50, 0]);
    play(&mut game, ["", &format!("1800; {fetch}")]);
    assert_eq!(armours(&game), [50, 50]);

    let mut game = duel(Mode::Coop, legend, &["EA@"]);
    play(
        &mut game,
        [&format!("{fetch}; 2000; {fetch}"), &format!("60; {fetch}")],
    );
    assert_eq!(armours(&game), [50, 50]);
}

#[test]
fn a_deathmatch_ends_at_either_limit_and_a_hosted_one_goes_on_to_a_new_round() {
    let with = |match_options: MatchOptions| {
        let setup = Setup {
            match_options,
            ..setup(Mode::Deathmatch, 2)
        };
        pair_with(setup, "WEAPONS crossbow", &["E000@"], &[], 0.0)
    };
    let mut game = with(MatchOptions {
        is_hosted: false,
        ..HOSTED
    });
    assert!(play(&mut game, ["100; 70 attack", ""]).contains(&("win", Some(0))));
    assert_eq!(game.outcome(), Outcome::Won);

    let mut game = with(MatchOptions {
        minutes: 1,
        ..MatchOptions::default()
    });
    play(&mut game, ["5000", ""]);
    assert_eq!((game.outcome(), game.ticks()), (Outcome::Won, 3600));

    let mut game = with(HOSTED);
    play(&mut game, ["1 join; 100", "1 join"]);
    game.shooter_mut().players[SECOND].standing.frags = 1;
    let frozen = each(&game, Player::position);
    play(&mut game, ["1; 400 forward", ""]);
    assert!(game.shooter().is_in_intermission() && each(&game, Player::position) == frozen);
    play(&mut game, ["100", ""]);
    assert!(!game.shooter().is_in_intermission());
    assert_eq!(
        each(&game, |it| (it.is_alive(), it.frags())),
        [(true, 0); 2]
    );
}

#[test]
fn a_seat_keeps_its_score_for_whoever_rejoins_but_not_for_a_newcomer() {
    let mut game = duel(Mode::Deathmatch, "", &["E000@"]);
    play(&mut game, ["200 attack; 1 leave; 600", ""]);
    assert!(!game.players()[0].is_present() && !game.players()[0].is_alive());
    play(&mut game, ["1 rejoin", ""]);
    assert!(game.players()[0].is_alive() && game.players()[0].frags() == 1);
    play(&mut game, ["1 leave; 1 join", ""]);
    assert!(game.players()[0].is_alive() && game.players()[0].frags() == 0);
}

#[test]
fn friends_walk_through_each_other_and_are_hurt_only_with_friendly_fire() {
    let mut game = duel(Mode::Coop, "", &["E0@00"]);
    play(&mut game, ["60 attack; 90 forward", ""]);
    assert!(game.position()[0] > 5.0 && healths(&game) == [100, 100]);

    let mut setup = setup(Mode::Coop, 2);
    setup.match_options.friendly_fire = true;
    let mut game = pair_with(setup, "", &["E0@00"], &[], 0.0);
    play(&mut game, ["200 attack", ""]);
    assert_eq!(each(&game, Player::frags), [-1, 0]);
}

#[test]
fn in_co_op_the_dead_return_beside_a_friend_with_their_weapons_and_keys() {
    let mut game = duel(Mode::Coop, "TILE X item crossbow", &["E00000000Xk@"]);
    play(&mut game, ["", "40 forward"]);
    game.shooter_mut().players[SECOND].loadout.health = 0;
    play(&mut game, ["310", ""]);
    let back = game.players()[1];
    assert!(back.is_alive() && back.position()[0] == 2.5);
    assert!(back.has_weapon(Weapon::Crossbow) && back.has_key(KeyColor::Red));
}

#[test]
fn a_door_that_shuts_brings_everyone_inside_also_after_all_have_died() {
    let legend = "TILE H door; shuts trap\nTILE t trigger trap";
    let mut game = duel(Mode::Coop, legend, &["@E0H0t00", "00010000"]);
    let are_inside = |game: &Game| each(game, |it| it.is_alive() && it.position()[0] > 5.0);
    play(&mut game, ["70 forward; 60", ""]);
    assert_eq!(are_inside(&game), [true, true]);
    for player in game.shooter_mut().players.iter_mut() {
        player.loadout.health = 0;
    }
    play(&mut game, ["310", ""]);
    assert_eq!(are_inside(&game), [true, true]);
}

#[test]
fn each_player_carries_their_own_loadout_into_the_next_level() {
    let mut game = duel(
        Mode::Coop,
        "WEAPONS pistol\nTILE X item crossbow",
        &["E0x", "0X@"],
    );
    play(&mut game, ["40; 60 forward", "20 forward"]);
    assert_eq!(game.outcome(), Outcome::Won);
    let next = game.followed_by(&game.level, game.setup);
    assert_eq!(
        each(&next, |it| it.has_weapon(Weapon::Crossbow)),
        [false, true]
    );
    let again: Recording = Recording::new(&next).to_string().parse().unwrap();
    assert_eq!(
        again.start(&game.level).unwrap().checksum(),
        next.checksum()
    );
}

#[test]
fn further_starts_are_used_with_their_headings_and_storeys() {
    let legend = "TILE s start S; upper\nTILE t start\nZONE d height 0 4; deck 1 1.25";
    let level = world(legend, &["E000s000t"], &["____d____"]).level;
    for mode in [Mode::Coop, Mode::Deathmatch] {
        let game = Game::starting(&level, setup(mode, 3));
        let mut starts = each(&game, |it| {
            (it.position()[0], it.position()[2], it.pose.angle)
        });
        starts.sort_by(|a, b| a.0.total_cmp(&b.0));
        assert_eq!(
            starts,
            [(1.5, 0.0, 90.0), (5.5, 1.25, 180.0), (9.5, 0.0, 270.0)]
        );
    }
}

#[test]
fn eight_rivals_start_well_apart_in_every_level_of_the_campaign() {
    for number in 1..=10 {
        let level = Level::built_in(&format!("{number:02}")).unwrap();
        let game = Game::starting(&level, setup(Mode::Deathmatch, 8));
        for (index, one) in game.players().iter().enumerate() {
            for other in &game.players()[..index] {
                let distance = one.pose.position.distance(other.pose.position);
                assert!(distance >= 2.0, "{distance} in level {number}");
            }
        }
    }
}

#[test]
fn a_bot_that_follows_keeps_up_and_leaves_the_exit_to_its_leader() {
    let mut game = duel(Mode::Coop, "", &["x@E000000000000"]);
    let mut bot = bots(&game).remove(1);
    bot.follow(Some(PlayerId::FIRST));
    for _ in 0..600 {
        let ahead = Command::default().walk(0.0, 1.0);
        game.step_all(&[ahead, bot.command(game.shooter(), &game.events)]);
    }
    assert_eq!(game.outcome(), Outcome::Playing);
    assert!(game.players()[1].position()[0] > 11.0);
}

#[test]
fn in_each_arena_every_bot_frags_and_a_round_is_won_within_five_minutes() {
    for (title, source) in Source::arenas() {
        let level = source
            .load(&mut LoadOptions::default().loader().thorough())
            .unwrap();
        assert!(level.warnings().findings().is_empty(), "{title}");
        let mut game = Game::starting(&level, setup(Mode::Deathmatch, 6));
        let mut bots = bots(&game);
        while game.outcome() == Outcome::Playing && game.ticks() < 18_000 {
            game.step_all(&commands_of(&mut bots, &game));
        }
        let frags = each(&game, Player::frags);
        assert!(
            game.outcome() == Outcome::Won && frags.iter().all(|&it| it > 0),
            "{title}: {frags:?}"
        );
    }
}

#[test]
fn bots_win_the_first_level_in_co_op() {
    let mut game = Game::starting(&Level::built_in("01").unwrap(), setup(Mode::Coop, 4));
    let mut bots = bots(&game);
    while game.outcome() == Outcome::Playing && game.ticks() < 40_000 {
        game.step_all(&commands_of(&mut bots, &game));
    }
    assert_eq!(game.outcome(), Outcome::Won);
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_match_with_comings_and_goings_is_kept_whole_by_snapshots_and_by_its_recording(
        seed: u64,
        (_, mode) in prop::sample::select(&Mode::NAMED),
        scripts in [commands(), commands(), commands()],
    ) {
        let level = level_with(Features::ALL, &any_random_world(seed, Population::Hostile));
        let match_options = MatchOptions { friendly_fire: true, ..HOSTED };
        let mut game = Game::starting(&level, Setup { match_options, ..setup(mode, 3) });
        let mut recording = Recording::new(&game);
        let mut restored = Game::new(&level);
        for tick in 0..900 {
            let commands: [Command; 3] = std::array::from_fn(|seat| {
                let change = match (tick + 250 - 5 * seat) % 250 {
                    0 if tick < 500 => Some(SeatChange::Join),
                    0 => Some(SeatChange::Rejoin),
                    200 => Some(SeatChange::Leave),
                    _ => None,
                };
                scripts[seat][tick % scripts[seat].len()].with_seat_change(change)
            });
            if tick % 100 == 0 {
                prop_assert_eq!(restored.restore(&game.snapshot()).ok(), Some(()));
            }
            game.step_all(&commands);
            restored.step_all(&commands);
            recording.push_all(&commands);
        }
        prop_assert_eq!(restored.checksum(), game.checksum());
        let read: Recording = recording.to_string().parse().unwrap();
        prop_assert_eq!(read.play(&level).unwrap().state_hash(), game.state_hash());
    }
}
