use std::path::PathBuf;

use clap::Args;
use cub3d_edit::generate::Design;
use cub3d_format::{Error, Level, Source};
use cub3d_game::Game;
use cub3d_input::PointerKind;
use cub3d_shell::Opening;
use cub3d_shell::settings::Overrides;
use glam::ivec2;

use super::new;
use super::options::{MapOptions, PictureOptions, ending_in, need_feature};
use crate::built::BUILD;
use crate::platform::{self, Launch};

/// Edit a map beside a live view of it
#[derive(Args)]
#[command(after_help = "\
Examples:
  cub3d edit my.cub
  cub3d edit climb.ber --game celeste")]
pub(super) struct Edit {
    /// The map to edit. One that does not exist is made: a room to start from, or a small map
    /// of the game given
    #[arg(value_parser = ending_in(&["cub", "ber"]))]
    map: PathBuf,
    #[command(flatten)]
    map_options: MapOptions,
    #[command(flatten)]
    picture: PictureOptions,
}

impl Edit {
    pub fn run(self) -> Result<(), Error> {
        let picture = self.picture.resolve(&self.map_options, None);
        let load_options = self.map_options.load_options();
        need_feature(BUILD.has_editor, "editor")?;
        if self.map.symlink_metadata().is_err() {
            let design = new::design(&self.map, &self.map_options, Design::Starter);
            let cells = match design {
                Design::Pacman | Design::Celeste => ivec2(21, 15),
                _ => ivec2(11, 9),
            };
            new::create(&self.map, design, cells, 0)?;
        }
        // The map may be too broken to play, so a one-cell level stands in behind the editor until
        // the first playtest.
        let mut level = Level::placeholder();
        level.source = Source::File(self.map);
        platform::run(Launch {
            game: Game::with_setup(&level, self.map_options.setup())?,
            load_options,
            opening: Opening::Nothing,
            edit: true,
            picture,
            overrides: Overrides {
                difficulty: self.map_options.difficulty,
                ..self.picture.overrides()
            },
            exact_size: self.picture.size.is_some(),
            plane: None,
            fullscreen: false,
            watch: false,
            record: None,
            pointer: PointerKind::Auto,
            joined: None,
        })
    }
}
