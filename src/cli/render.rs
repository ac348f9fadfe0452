use std::path::PathBuf;

use clap::Args;

use super::compare::TheirPicture;
use super::options::{MapOptions, PictureOptions, PlaneOption, StartOptions, ending_in};
use crate::game::parse_number;
use crate::game::shooter::STEEPEST_PITCH;
use crate::output::{Output, refuse_clash};
use crate::render::{Canvas, open_canvas};
use crate::view::{Framing, ShellUi, View};
use crate::{Error, Game, Look, console};

/// Draw one frame into a PNG file, without a window
#[derive(Args)]
#[command(after_help = "\
Examples:
  cub3d render maps/01.cub -o view.png
  cub3d render my.cub -o exact.png --look classic --no-hud --pos 3.5,2.5 --angle 90
  cub3d render my.cub --plane 0.66 --compare screenshot.png -o difference.png")]
pub(super) struct Render {
    /// The map to draw
    map: PathBuf,
    /// The PNG file to write
    #[arg(short, long, value_name = "FILE", value_parser = ending_in(&["png"]))]
    #[arg(required_unless_present = "compare")]
    output: Option<PathBuf>,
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
        if level.tile_game().is_some() && (self.compare.is_some() || self.pitch.is_some()) {
            let message = "`--compare` and `--pitch` are for `.cub` maps";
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
        if let Some(path) = &self.output {
            let compared = self.compare.as_deref().map(|path| ("your picture", path));
            refuse_clash(path, level.files().chain(compared))?;
        }
        let output = self.output.as_deref().map(Output::create).transpose()?;

        let mut canvas = pollster::block_on(open_canvas(options.choice()))?;
        let framing = Framing {
            plane: self.plane.plane,
            unconsumed_pitch: self.pitch.unwrap_or(0.0),
            ..options.framing()
        };
        let mut view = View::new(&level, options.hud);
        let scene = view.compose(&game, &framing, &ShellUi::default());
        let ours = canvas.picture(scene)?;
        let comparison = theirs.map(|theirs| theirs.compare(scene, &ours));
        if let Some(output) = output {
            output.write_png(comparison.as_ref().map_or(&ours, |both| both.picture()))?;
        }
        console::report(level.warnings());
        announce(&mut *canvas);
        comparison.map_or(Ok(()), console::out)
    }
}

/// Says what drew the pictures, and what it had to complain of.
pub(super) fn announce(canvas: &mut dyn Canvas) {
    console::note(format_args!("renderer: {}", canvas.description()));
    console::warn(canvas.take_warnings());
}
