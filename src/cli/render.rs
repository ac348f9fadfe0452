use std::path::{Path, PathBuf, absolute};

use clap::Args;
use cub3d_engine::view::{View, Viewport};
use cub3d_format::output::{Output, refuse_overwriting_input};
use cub3d_format::{Error, Level};
use cub3d_game::shooter::STEEPEST_PITCH;
use cub3d_game::{Game, parse_number};
use cub3d_render::{Canvas, Look, open_canvas};

use super::compare::TheirPicture;
use super::geometry::TracedScene;
use super::options::{MapOptions, PictureOptions, PlaneOption, StartOptions, bad_usage, ending_in};
use crate::console;

/// Draw one frame into a PNG file, without a window
#[derive(Args)]
#[command(after_help = "\
Examples:
  cub3d render maps/01.cub -o view.png
  cub3d render my.cub -o exact.png --look classic --no-hud --pos 3.5,2.5 --angle 90
  cub3d render my.cub -o view.png --depth depth.png --labels labels.png
  cub3d render my.cub --plane 0.66 --compare screenshot.png -o difference.png")]
pub(super) struct Render {
    /// The map to draw
    map: PathBuf,
    /// The PNG file to write
    #[arg(short, long, value_name = "FILE", value_parser = ending_in(&["png"]))]
    #[arg(required_unless_present_any = ["compare", "depth", "labels"])]
    output: Option<PathBuf>,
    /// Write each pixel's depth as a 16-bit PNG, in 256ths of a cell
    #[arg(long, value_name = "FILE", value_parser = ending_in(&["png"]))]
    depth: Option<PathBuf>,
    /// Write what each pixel shows as a 16-bit PNG: 0 sky, 1 ceiling, 2 floor, 3 wall, 4 door,
    /// 5 pane, 6 scenery, 7 effect, 8 player, and 16 more than a thing's id
    #[arg(long, value_name = "FILE", value_parser = ending_in(&["png"]))]
    labels: Option<PathBuf>,
    /// Draw where your own program's picture differs from the classic look at its size, and name
    /// the usual faults
    #[arg(long, value_name = "THEIRS")]
    compare: Option<PathBuf>,
    #[command(flatten)]
    map_options: MapOptions,
    #[command(flatten)]
    start: StartOptions,
    /// Look up by so many degrees, or down if negative; at most 30
    #[arg(long, value_name = "DEG", value_parser = parse_pitch)]
    #[arg(allow_negative_numbers = true, help_heading = "Start")]
    pitch: Option<f64>,
    #[command(flatten)]
    picture: PictureOptions,
    #[command(flatten)]
    plane: PlaneOption,
}

fn parse_pitch(text: &str) -> Result<f64, String> {
    let pitch = parse_number(text)?;
    if pitch.abs() > STEEPEST_PITCH {
        return Err(format!("it is from -{STEEPEST_PITCH} to {STEEPEST_PITCH}"));
    }
    Ok(pitch)
}

impl Render {
    pub fn run(self) -> Result<(), Error> {
        let mut options = self.picture.resolve(&self.map_options, None);
        let level = self.map_options.load(&self.map)?;
        let is_traced = self.depth.is_some() || self.labels.is_some();
        let needs_maze = self.compare.is_some() || self.pitch.is_some() || is_traced;
        if level.tile_game().is_some() && needs_maze {
            let message = "`--compare`, `--pitch`, `--depth` and `--labels` are for `.cub` maps";
            return Err(Error::Input(message.into()));
        }
        let game = Game::with_setup(&level, self.start.setup(&self.map_options))?;
        let theirs = (self.compare.as_deref())
            .map(|path| TheirPicture::read(path, self.picture.size))
            .transpose()?;
        if let Some(theirs) = &theirs {
            options.width = theirs.size().x;
            options.height = theirs.size().y;
            options.look = self.picture.look.unwrap_or(Look::Classic);
            options.hud = false;
        }
        let [output, depth, labels] = self.create_outputs(&level)?;

        let mut canvas = pollster::block_on(open_canvas(options.choice()))?;
        let viewport = Viewport {
            plane: self.plane.plane,
            unconsumed_pitch: self.pitch.unwrap_or(0.0),
            ..options.viewport()
        };
        let mut view = View::new(&level, options.hud);
        let scene = view.compose(&game, &viewport);
        let ours = canvas.picture(scene)?;
        let comparison = theirs.map(|theirs| theirs.compare(scene, &ours));
        if let Some(output) = output {
            output.write_png(comparison.as_ref().map_or(&ours, |both| both.picture()))?;
        }
        if is_traced {
            let traced = TracedScene::of(scene)?;
            depth.map_or(Ok(()), |file| file.write_bytes(&traced.depth_png()))?;
            labels.map_or(Ok(()), |file| file.write_bytes(&traced.labels_png()))?;
        }
        console::report(level.warnings());
        announce(&mut *canvas);
        comparison.map_or(Ok(()), console::out)
    }

    fn create_outputs(&self, level: &Level) -> Result<[Option<Output>; 3], Error> {
        let paths = [&self.output, &self.depth, &self.labels].map(Option::as_deref);
        let mut outputs = [None, None, None];
        for (index, path) in paths.into_iter().enumerate() {
            let Some(path) = path else {
                continue;
            };
            let is_same = |other: &Path| absolute(other).ok() == absolute(path).ok();
            if paths[..index].iter().copied().flatten().any(is_same) {
                bad_usage("`-o`, `--depth` and `--labels` each need a file of their own");
            }
            let compared = self.compare.as_deref().map(|path| ("your picture", path));
            refuse_overwriting_input(path, level.files().chain(compared))?;
            outputs[index] = Some(Output::create(path)?);
        }
        Ok(outputs)
    }
}

/// Prints the renderer's name and its warnings.
pub(super) fn announce(canvas: &mut dyn Canvas) {
    name_renderer(&canvas.description());
    console::warn(canvas.take_warnings());
}

pub(super) fn name_renderer(description: &str) {
    console::note(format_args!("renderer: {description}"));
}
