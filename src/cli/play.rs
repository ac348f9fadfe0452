use std::path::PathBuf;

use clap::Args;
use cub3d_format::output::refuse_overwriting_input;
use cub3d_format::{Error, Source};
use cub3d_game::{Game, Setup};
use cub3d_shell::Opening;
use cub3d_shell::settings::Overrides;

use super::options::{
    MapOptions, PictureOptions, PlaneOption, ScaleOption, StartOptions, WindowOptions,
    need_feature, not_a_map,
};
use crate::built::BUILD;
use crate::platform::{self, Launch};

/// Play a map. The same as `cub3d MAP`
#[derive(Args)]
pub(super) struct PlayCommand {
    /// The map to play, or a zip of maps [default: a menu of the built-in levels]
    map: Option<PathBuf>,
    #[command(flatten)]
    map_options: MapOptions,
    #[command(flatten)]
    start: StartOptions,
    /// Skip the title card or menu
    #[arg(long, help_heading = "Window")]
    no_title: bool,
    #[command(flatten)]
    window: WindowOptions,
    /// Play on in the new map whenever it or one of its images is saved
    #[arg(long, requires = "map")]
    watch: bool,
    /// Write the run as a replay script
    #[arg(long, value_name = "FILE", value_parser = not_a_map())]
    record: Option<PathBuf>,
    /// The random seed
    #[arg(long, value_name = "N", default_value_t = 0, help_heading = "Start")]
    seed: u64,
    #[command(flatten)]
    picture: PictureOptions,
    #[command(flatten)]
    plane: PlaneOption,
    #[command(flatten)]
    scale: ScaleOption,
}

impl PlayCommand {
    fn describes_a_new_run(&self) -> bool {
        let has_start = self.start.pos.is_some() || self.start.angle.is_some();
        let has_setup = self.seed != 0 || self.map_options.difficulty.is_some();
        has_start || has_setup || self.watch || self.record.is_some()
    }

    pub fn run(self) -> Result<(), Error> {
        let picture = self.picture.resolve(&self.map_options, None);
        let scale = self.scale.resolve(&picture);
        need_feature(BUILD.has_editor || !self.watch, "editor")?;
        let opening = if self.no_title {
            Opening::Nothing
        } else if self.map.is_some() && !self.describes_a_new_run() {
            Opening::OfferOrTitleCard
        } else if self.map.is_some() || self.record.is_some() {
            Opening::TitleCard
        } else {
            Opening::TitleMenu
        };
        let load_options = self.map_options.load_options();
        let level = self
            .map
            .map_or_else(Source::first_built_in, Source::File)
            .load(&mut load_options.loader())
            .map_err(Error::Map)?;
        if let Some(path) = &self.record {
            refuse_overwriting_input(path, level.files())?;
        }
        platform::run(Launch {
            game: Game::with_setup(
                &level,
                Setup {
                    seed: self.seed,
                    ..self.start.setup(&self.map_options)
                },
            )?,
            load_options,
            opening,
            edit: false,
            picture,
            overrides: Overrides {
                difficulty: self.map_options.difficulty,
                render_scale: scale,
                no_vsync: self.window.no_vsync,
                ..self.picture.overrides()
            },
            watch: self.watch,
            exact_size: self.picture.size.is_some(),
            plane: self.plane.plane,
            fullscreen: self.window.fullscreen,
            record: self.record,
            pointer: self.window.pointer,
            joined: None,
        })
    }
}
