//! Forges a snapshot of a game under way, seals it, and plays on if it is taken. The input's first
//! byte picks the game, and each three after that are an offset and the byte to put there.
//!
//! Run it with `-O`: a forged counter may wrap round, which does no harm.

#![no_main]

use std::sync::LazyLock;

use cub3d_format::Level;
use cub3d_game::{Button, Command, Game, sealed};

const SEAL_BYTES: usize = 8;

fn play(game: &mut Game, ticks: u32) {
    let held = Command::default().hold(Button::Forward).turn(3.0);
    let buttons = [Button::Attack, Button::Use, Button::Jump, Button::Bomb];
    for tick in 0..ticks as usize {
        let way = Button::DIRECTIONS[tick / 9 % 4];
        game.step(held.hold(way).hold(buttons[tick / 5 % 4]));
    }
}

static GAMES: LazyLock<Vec<Game>> = LazyLock::new(|| {
    let under_way = |name: String| {
        let mut game = Game::new(&Level::built_in(&name).unwrap());
        play(&mut game, 100);
        game
    };
    Level::built_in_names().map(under_way).collect()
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
