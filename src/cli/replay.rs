use std::path::{Path, PathBuf};

use clap::Args;
use cub3d_engine::Renderer;
use cub3d_format::Error;
use cub3d_format::output::Output;
use cub3d_game::Game;

use super::options::{
    MapOptions, PictureOptions, StartOptions, bad_usage, ending_in, has_extension,
};
use super::replay_json::Status;
use super::scripted::{STANDARD_INPUT, ScriptedRun};
use super::{animation, follow};
use crate::console;

/// Run a replay script, without a window, and print where it ends
#[derive(Args)]
#[command(after_help = "\
A script has a number of ticks (60 a second) and the actions held on each line:
  40 forward sprint
  1 use
  30 turn=3

Examples:
  cub3d replay maps/01.cub run.replay --json
  cub3d replay maps/01.cub run.replay -o run.gif --size 480x270
  cub3d replay maps/01.cub - --json --follow")]
pub(super) struct Replay {
    /// The map to play
    map: PathBuf,
    /// A typed script, or one written by --record; `-` is standard input
    script: PathBuf,
    #[command(flatten)]
    map_options: MapOptions,
    #[command(flatten)]
    start: StartOptions,
    /// The random seed [default: the script's, then 0]
    #[arg(long, value_name = "N", help_heading = "Start")]
    seed: Option<u64>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    /// Answer each line of standard input at once, with a JSON object that also has its events
    #[arg(long, requires = "json", conflicts_with = "output")]
    follow: bool,
    /// Draw the last frame (.png) or the whole run (.gif, .apng)
    #[arg(short, long, value_name = "FILE", value_parser = ending_in(&["png", "gif", "apng"]))]
    output: Option<PathBuf>,
    /// Frames a second in a .gif or .apng
    #[arg(long, value_name = "N", default_value_t = 20)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=60))]
    fps: u32,
    #[command(flatten)]
    picture: PictureOptions,
}

impl Replay {
    pub fn run(self) -> Result<(), Error> {
        if self.follow {
            return self.follow_input();
        }
        let options = self.picture.resolve(&self.map_options, None);
        let run = ScriptedRun::load(
            &self.map,
            &self.script,
            &self.map_options,
            &self.start,
            self.seed,
        )?;
        if let Some(path) = &self.output {
            run.refuse_overwriting_input(path)?;
        }
        let ScriptedRun { script, start, .. } = &run;
        let end = script.play(start.clone());

        if let Some(path) = &self.output {
            let output = Output::create(path)?;
            let mut renderer = Renderer::new(options)?;
            if has_extension(path, "png") {
                output.write_png(&renderer.draw(&end)?.0)?;
            } else {
                animation::write(
                    output,
                    &mut renderer,
                    start.clone(),
                    script,
                    end.ticks(),
                    self.fps,
                )?;
            }
            super::render::announce(&mut *renderer.canvas);
        }
        run.report();
        if self.json {
            console::json(&Status::of(&end))
        } else {
            console::out(summary(&end))
        }
    }

    fn follow_input(&self) -> Result<(), Error> {
        if self.script != Path::new(STANDARD_INPUT) {
            bad_usage("`--follow` reads standard input, so the script must be `-`");
        }
        follow::answer_lines(|script| {
            let Self {
                map,
                map_options,
                start,
                seed,
                ..
            } = self;
            ScriptedRun::of(script, map, &self.script, map_options, start, *seed)
        })
    }
}

fn summary(game: &Game) -> String {
    let [x, y] = game.position();
    let outcome = game.outcome().name();
    let ticks = game.ticks();
    let detail = match game.state.score() {
        Some(score) => format!(
            "with {} of {} collected in {} moves",
            score.collected, score.total, score.moves
        ),
        None => format!("facing {:.1} degrees", game.angle()),
    };
    format!(
        "{outcome} after {ticks} ticks, at {x:.3},{y:.3} {detail}; hash {:016x}",
        game.state_hash()
    )
}
