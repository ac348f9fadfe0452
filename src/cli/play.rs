use std::path::PathBuf;

use clap::Args;
use clap::builder::{PathBufValueParser, TypedValueParser};

use super::options::{MapOptions, PictureOptions, ScaleOption, StartOptions, one_of};
use crate::app::{self, Launch, PointerKind};
use crate::format::{Source, is_map_name};
use crate::game::Setup;
use crate::{Error, Game};

#[derive(Args)]
pub(super) struct Play {
    /// The map to play [default: the built-in level]
    map: Option<PathBuf>,
    #[command(flatten)]
    map_options: MapOptions,
    #[command(flatten)]
    start: StartOptions,
    /// Skip the title card
    #[arg(long)]
    no_title: bool,
    /// Fill the screen
    #[arg(long)]
    fullscreen: bool,
    /// Draw as many frames as possible, and not one for each refresh of the display
    #[arg(long)]
    no_vsync: bool,
    /// Write the run as a replay script
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(not_a_map))]
    record: Option<PathBuf>,
    /// The random seed
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// What the mouse sends. Virtual machines and tablets send positions (`absolute`), not movements
    #[arg(long, default_value = "auto", value_parser = one_of(&PointerKind::NAMED))]
    pointer: PointerKind,
    #[command(flatten)]
    picture: PictureOptions,
    #[command(flatten)]
    scale: ScaleOption,
}

fn not_a_map(path: PathBuf) -> Result<PathBuf, &'static str> {
    if is_map_name(&path) { Err("that is a map's name; name the script something like run.replay") } else { Ok(path) }
}

impl Play {
    pub fn run(self) -> Result<(), Error> {
        let picture = self.picture.resolve(&self.map_options, None);
        let scale = self.scale.resolve(&picture);
        let mut loader = self.map_options.loader();
        let level = self.map.map_or_else(Source::first_built_in, Source::File).load(&mut loader).map_err(Error::Map)?;
        app::run(Launch {
            game: Game::with_setup(&level, Setup { seed: self.seed, ..self.start.setup(&self.map_options) })?,
            loader,
            picture,
            scale,
            vsync: !self.no_vsync,
            exact_size: self.picture.size.is_some(),
            title_card: !self.no_title,
            fullscreen: self.fullscreen,
            record: self.record,
            pointer: self.pointer,
        })
    }
}
