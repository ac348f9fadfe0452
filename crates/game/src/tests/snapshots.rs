use cub3d_format::board::TileGame;
use cub3d_format::{Features, Level, LoadOptions};
use proptest::prelude::*;

use super::wins;
use crate::snapshot::sealed;
use crate::testing::worlds::{Population, any_random_world};
use crate::testing::{board, commands, level_with, play, seeded, world};
use crate::{Button, Command, Game, Outcome, Setup};

/// Each tick is played by a copy of the game's start that has been given the snapshot, so whatever
/// a snapshot missed would be lost.
#[test]
fn a_win_restored_on_every_tick_ends_on_the_same_checksum() {
    for (start, win) in wins() {
        let mut straight = start.clone();
        let mut restored = start.clone();
        for command in win.commands() {
            let snapshot = restored.snapshot();
            restored = start.clone();
            restored.restore(&snapshot).unwrap();
            restored.step(command);
            straight.step(command);
            // Unlike the checksum, `Debug` also shows any field that serde skips.
            if straight.ticks().is_multiple_of(500) {
                assert!(format!("{:?}", restored.state) == format!("{:?}", straight.state));
            }
        }
        assert_eq!(restored.outcome(), Outcome::Won, "{restored:?}");
        assert_eq!(restored.checksum(), straight.checksum(), "{restored:?}");
        assert_eq!(restored.state_hash(), straight.state_hash());
    }
}

/// Games in the middle of things, on maps that no new level can change.
fn samples() -> [Game; 4] {
    let legend = "TILE G door; name power\nZONE l height 0 4; moves 1";
    let rows = ["p000g0c0p", "0E0+0o0D0", "!0k00h0G0"];
    let level = world(legend, &rows, &["_________", "_____l___", "_1_______"]).level;
    let setup = Setup {
        players: 2,
        ..Setup::default()
    };
    let mut shooter = Game::starting(&level, setup);
    play(&mut shooter, "50 attack; 20 forward");
    let tiles = |game: TileGame| {
        let rows = ["111111111", "1C000K0C1", "1PC0000E1", "111111111"];
        let rows = rows.map(|row| {
            if game == TileGame::Celeste {
                row.replace('K', "0")
            } else {
                row.into()
            }
        });
        let mut game = Game::new(&board(Some(game), &rows));
        play(&mut game, "1 right; 9 bomb");
        game
    };
    let [classic, pacman, celeste] = TileGame::NAMED.map(|(_, game)| tiles(game));
    [shooter, classic, pacman, celeste]
}

#[test]
fn the_layout_of_a_snapshot_is_that_of_its_version() {
    assert_eq!(
        samples().map(|game| format!("{:016x}", game.checksum())),
        [
            "9cade841c8c1c73c",
            "62fd957c205ff4e4",
            "93cf82e71d0ef8b9",
            "6cbca91392793fd7"
        ],
        "raise `VERSION` in snapshot.rs, and put the new checksums here"
    );
}

#[test]
fn the_checksum_tells_apart_what_the_state_hash_leaves_out() {
    let mut holed = world("", &["E00"], &[]);
    let mut plain = play(&mut holed, "1 attack").clone();
    plain.shooter_mut().decals.clear();
    assert_eq!(plain.state_hash(), holed.state_hash());
    assert_ne!(plain.checksum(), holed.checksum());
}

#[test]
fn a_damaged_or_foreign_snapshot_is_refused_and_changes_nothing() {
    let [mut game, classic, ..] = samples();
    let (own, checksum) = (game.snapshot(), game.checksum());
    let mut flipped = own.clone();
    flipped[own.len() / 2] ^= 1;
    let mut later = own[8..].to_vec();
    later[0] += 1;
    for (bytes, cause) in [
        (&[][..], "damaged"),
        (&own[..own.len() - 1], "damaged"),
        (&flipped, "damaged"),
        (&sealed(&later), "another version"),
        (&classic.snapshot(), "another map"),
    ] {
        let message = game.restore(bytes).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
        assert_eq!(game.checksum(), checksum);
    }

    let mut options = LoadOptions::default();
    options.features = Features::NONE;
    let mandatory = Game::new(&Level::built_in_with("01", options).unwrap());
    let mut whole = Game::new(&Level::built_in("01").unwrap());
    assert!(whole.restore(&mandatory.snapshot()).is_err());
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn two_players_at_random_go_on_alike_from_a_snapshot(one in commands(), two in commands()) {
        let [start, ..] = samples();
        let (mut straight, mut restored) = (start.clone(), start.clone());
        for (tick, (&one, &two)) in one.iter().zip(two.iter().cycle()).enumerate() {
            if tick % 7 == 0 {
                let snapshot = restored.snapshot();
                restored = start.clone();
                restored.restore(&snapshot).unwrap();
            }
            straight.step_all(&[one, two]);
            restored.step_all(&[one, two]);
        }
        prop_assert_eq!(restored.checksum(), straight.checksum());
    }

    #[test]
    fn no_state_that_play_can_reach_is_refused(seed: u64, commands in commands()) {
        let level = level_with(Features::ALL, &any_random_world(seed, Population::Hostile));
        let crowded = Game::starting(&level, Setup { players: 3, ..Setup::default() });
        let [_, tile_games @ ..] = samples();
        for mut game in tile_games.into_iter().chain([crowded]) {
            for (tick, window) in commands.windows(3).enumerate() {
                game.step_all(window);
                if tick % 20 == 0 {
                    game.restore(&game.snapshot()).unwrap();
                }
            }
        }
    }
}

/// Each forgery has a true seal, so that it reaches the decoder and the checks behind it.
#[test]
fn a_forged_snapshot_is_refused_or_plays_without_a_panic() {
    /// The value of a cell that no path reaches, which most of a snapshot's bytes are part of.
    const UNREACHED: [u8; 3] = [0xff, 0xff, 0x03];
    let command = Command::default().hold(Button::Right).hold(Button::Attack);
    for start in samples() {
        let contents = start.snapshot().split_off(8);
        let is_filler = |index: usize| {
            let around = &contents[index.saturating_sub(2)..contents.len().min(index + 3)];
            around.windows(3).any(|bytes| bytes == UNREACHED)
        };
        let mut refused = 0;
        for index in (0..contents.len()).filter(|&index| !is_filler(index)) {
            for mask in [0x01, 0x40] {
                let mut forged = contents.clone();
                forged[index] ^= mask;
                let mut game = start.clone();
                refused += u32::from(game.restore(&sealed(&forged)).is_err());
                (0..20).for_each(|_| game.step(command));
            }
        }
        assert!(refused > 0);
    }
}
