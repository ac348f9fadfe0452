use std::path::PathBuf;

use clap::Args;

use super::options::{MapOptions, PictureOptions, StartOptions, ending_in};
use crate::output::{Output, refuse_clash};
use crate::render::Canvas;
use crate::{Error, Game, Renderer, console};

/// Draw one frame into a PNG file, without a window
#[derive(Args)]
#[command(after_help = "\
Examples:
  cub3d render maps/01.cub -o view.png
  cub3d render my.cub -o exact.png --look classic --no-hud --pos 3.5,2.5 --angle 90")]
pub(super) struct Render {
    /// The map to draw
    map: PathBuf,
    /// The PNG file to write
    #[arg(short, long, value_name = "FILE", value_parser = ending_in(&["png"]))]
    output: PathBuf,
    #[command(flatten)]
    map_options: MapOptions,
    #[command(flatten)]
    start: StartOptions,
    #[command(flatten)]
    picture: PictureOptions,
}

impl Render {
    pub fn run(self) -> Result<(), Error> {
        let options = self.picture.resolve(&self.map_options, None);
        let level = self.map_options.load(&self.map)?;
        let game = Game::with_setup(&level, self.start.setup(&self.map_options))?;
        refuse_clash(&self.output, level.files())?;
        let output = Output::create(&self.output)?;
        let mut renderer = Renderer::new(options)?;
        output.write_png(&renderer.draw(&game)?.0)?;
        console::report(level.warnings());
        announce(&mut *renderer.canvas);
        Ok(())
    }
}

/// Says what drew the pictures, and what it had to complain of.
pub(super) fn announce(canvas: &mut dyn Canvas) {
    console::note(format_args!("renderer: {}", canvas.description()));
    console::warn(canvas.take_warnings());
}
