//! What holds in all three tile games.

use std::path::Path;

use cub3d_format::board::TileGame;
use cub3d_format::{Features, Loader, Rules};
use proptest::prelude::*;

use crate::testing::{board, play, seeded};
use crate::{Game, Outcome};

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_text_plays_or_is_refused_with_an_error(
        text in "(x[PECWSDLR]|[01]{1,4}|3[0-3]|[PECGZ\n\n é]){0,40}",
    ) {
        let mut loader = Loader::new(Rules::Lenient, Features::ALL);
        match loader.parse(text.as_bytes(), Path::new("a.ber")) {
            Ok(level) => {
                // It must not panic.
                let script = "9 right jump; 9 down dash; 40 left bomb; 9 up";
                play(&mut Game::new(&level), script);
            }
            Err(report) => prop_assert!(report.to_string().contains("error[")),
        }
    }
}

#[test]
fn with_no_collectible_the_exit_is_open() {
    for (_, game) in TileGame::NAMED {
        let mut game = Game::new(&board(Some(game), &["11111", "1P0E1", "11111"]));
        play(&mut game, "1 right; 1; 60 right");
        assert_eq!(game.outcome(), Outcome::Won, "{game:?}");
    }
}
