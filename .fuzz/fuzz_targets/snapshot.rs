//! Forges a snapshot of a game under way, seals it, and plays on if it is taken. The input's first
//! byte picks the game, and each three after that are an offset and the byte to put there.
//!
//! Run it with `-O`: a forged counter may wrap round, which does no harm.

#![no_main]

use std::sync::LazyLock;

use cub3d_format::Level;
use cub3d_game::{Button, Command, Game, MAX_PLAYERS, Mode, Setup, sealed};

const SEAL_BYTES: usize = 8;

fn play(game: &mut Game, ticks: u32) {
    let held = Command::default().hold(Button::Forward).turn(3.0);
    let buttons = [Button::Attack, Button::Use, Button::Jump, Button::Bomb];
    for tick in 0..ticks as usize {
        let way = Button::DIRECTIONS[tick / 9 % 4];
        game.step_all(&[held.hold(way).hold(buttons[tick / 5 % 4]); MAX_PLAYERS]);
    }
}

static GAMES: LazyLock<Vec<Game>> = LazyLock::new(|| {
    let alone = Level::built_in_names().map(|name| Game::new(&Level::built_in(&name).unwrap()));
    let in_match = |(name, mode): (&str, Mode)| {
        let setup = Setup {
            players: MAX_PLAYERS as u8,
            mode: Some(mode),
            ..Setup::default()
        };
        Game::starting(&Level::built_in(name).unwrap(), setup)
    };
    let matches = [("01", Mode::Coop), ("arenas/1-moonwell", Mode::Deathmatch)];
    let mut games = Vec::from_iter(alone.chain(matches.map(in_match)));
    games.iter_mut().for_each(|game| play(game, 100));
    games
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&which, patches)) = bytes.split_first() else {
        return;
    };
    let mut game = GAMES[usize::from(which) % GAMES.len()].clone();
    let mut contents = game.snapshot().split_off(SEAL_BYTES);
    for &[low, high, byte] in patches.as_chunks().0 {
        let offset = usize::from(u16::from_le_bytes([low, high])) % contents.len();
        contents[offset] = byte;
    }
    if game.restore(&sealed(&contents)).is_ok() {
        play(&mut game, 60);
        game.state_hash();
    }
});
