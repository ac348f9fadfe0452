//! The parsers, as the targets in `.fuzz/` call them. Compiled only by cargo-fuzz.

use crate::game::Script;
use crate::{Button, Command, Game, Level, Rules};

/// Loads a map, prints its findings, and plays a little of it.
pub fn map(name: &str, bytes: &[u8]) {
    match Level::from_bytes(bytes, name, Rules::Lenient) {
        Ok(level) => {
            _ = level.warnings().to_string();
            let mut game = Game::new(&level);
            (0..30).for_each(|_| {
                game.step(
                    Command::default()
                        .hold(Button::Forward)
                        .hold(Button::Attack)
                        .turn(7.0),
                )
            });
        }
        Err(error) => _ = error.to_string(),
    }
}

/// Decodes an image that claims to be an XPM.
pub fn xpm(bytes: &[u8]) {
    if bytes.starts_with(b"/*") || bytes.starts_with(b"!") {
        _ = crate::format::image::decode(bytes);
    }
}

/// Parses a replay script.
pub fn script(bytes: &[u8]) {
    _ = Script::parse(bytes).map(|script| script.header.to_string());
}
