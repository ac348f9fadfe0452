mod ray_report;

use std::path::PathBuf;

use clap::Args;
use cub3d_engine::RenderOptions;
use cub3d_engine::view::{ChosenColumn, View, Viewport};
use cub3d_format::output::{Output, refuse_overwriting_input};
use cub3d_format::{Error, Layout};
use cub3d_game::Game;
use cub3d_render::{Look, open_canvas};

use self::ray_report::RayReport;
use super::options::{MapOptions, PictureOptions, PlaneOption, StartOptions, bad_usage, ending_in};
use crate::console;

/// Print the numbers of one column's ray, under the names that tutorials give them
#[derive(Args)]
#[command(after_help = "\
Examples:
  cub3d explain my.cub --column 100
  cub3d explain my.cub --column 0 --size 640x480 --plane 0.66 --json
  cub3d explain my.cub --pos 3.5,2.5 --angle 30 -o rays.png")]
pub(super) struct Explain {
    /// The .cub map
    map: PathBuf,
    /// Counted from 0 at the left [default: the middle one]
    #[arg(long, value_name = "N")]
    column: Option<u32>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    /// Draw the rays from above beside the view, as F4 does, in a picture of twice the size
    #[arg(short, long, value_name = "FILE", value_parser = ending_in(&["png"]))]
    output: Option<PathBuf>,
    #[command(flatten)]
    map_options: MapOptions,
    #[command(flatten)]
    start: StartOptions,
    #[command(flatten)]
    picture: PictureOptions,
    #[command(flatten)]
    plane: PlaneOption,
}

impl Explain {
    pub fn run(self) -> Result<(), Error> {
        let options = self.picture.resolve(&self.map_options, None);
        let column = self.column.unwrap_or(options.width / 2);
        if column >= options.width {
            bad_usage(&format!(
                "the picture's columns are 0 to {}; for more, give a larger `--size`",
                options.width - 1
            ));
        }
        let level = self.map_options.load(&self.map)?;
        let Layout::Maze(maze) = &level.layout else {
            return Err(Error::Input("only a `.cub` map has rays to explain".into()));
        };
        let game = Game::with_setup(&level, self.start.setup(&self.map_options))?;
        let viewport = Viewport {
            plane: self.plane.plane,
            ..options.viewport()
        };
        let mut view = View::new(&level, false);
        let scene = view.compose(&game, &viewport);
        let ray_report = RayReport::of(maze, scene, column);

        if let Some(path) = &self.output {
            let size = RenderOptions::check_size(2 * viewport.size).map_err(Error::Input)?;
            refuse_overwriting_input(path, level.files())?;
            let output = Output::create(path)?;
            let mut options = options;
            options.look = self.picture.look.unwrap_or(Look::Classic);
            let mut canvas = pollster::block_on(open_canvas(options.choice()))?;
            let column = ChosenColumn::at(column, options.width);
            let viewport = Viewport { size, ..viewport };
            let scene = view.compose_rays(&game, &viewport, column, options.size());
            output.write_png(&canvas.picture(scene)?)?;
            super::render::announce(&mut *canvas);
        }
        console::report(level.warnings());
        if self.json {
            console::json(&ray_report)
        } else {
            console::out(ray_report)
        }
    }
}
