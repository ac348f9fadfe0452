use std::path::PathBuf;
use std::time::Instant;

use clap::Args;
use glam::{UVec2, uvec2};
use indicatif::{ProgressBar, ProgressFinish};
use serde_json::{Value, json};

use super::options::{MapOptions, PictureOptions, ScaleOption, ending_in};
use crate::game::State;
use crate::output::{Output, refuse_clash};
use crate::render::scene::Scene;
use crate::render::{Canvas, PASSES, PassTimes, open_canvas};
use crate::view::{Framing, ShellUi, View};
use crate::{Button, Command, Error, Game, console};

const DEFAULT_SIZE: UVec2 = uvec2(1920, 1080);
const TICKS: u32 = 600;
/// Shaders are compiled and memory is first touched in these.
const WARM_UP_FRAMES: u32 = 3;
/// Passes are timed on a separate, shorter turn, since timing them changes how a frame is
/// submitted.
const MOST_PASS_FRAMES: u32 = 60;

/// Time the renderer while the camera turns one full circle at the map's start
#[derive(Args)]
#[command(after_help = "\
Examples:
  cub3d bench maps/01.cub
  cub3d bench maps/01.cub --look classic --size 3840x2160 --json
  cub3d bench maps/01.cub --renderer cpu --threads 1")]
pub(super) struct Bench {
    /// The map to draw
    map: PathBuf,
    #[command(flatten)]
    map_options: MapOptions,
    /// How many frames the circle takes
    #[arg(long, value_name = "N", default_value_t = 360)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    frames: u32,
    /// How many threads the CPU renderer uses [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
    threads: Option<u8>,
    /// Draw the weapon and the minimap too
    #[arg(long, conflicts_with = "no_hud")]
    hud: bool,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    /// Write the last frame as a PNG file
    #[arg(short, long, value_name = "FILE", value_parser = ending_in(&["png"]))]
    output: Option<PathBuf>,
    #[command(flatten)]
    picture: PictureOptions,
    #[command(flatten)]
    scale: ScaleOption,
}

/// The camera's circle.
struct Turn {
    game: Game,
    view: View,
    framing: Framing,
}

impl Turn {
    fn scene(&mut self, frame: u32, frames: u32) -> &Scene {
        let framing = Framing {
            unconsumed_turn: 360.0 * f64::from(frame) / f64::from(frames),
            ..self.framing
        };
        self.view.compose(&self.game, &framing, &ShellUi::default())
    }
}

/// In milliseconds.
struct Results {
    median: f64,
    p99: f64,
    floor: f64,
    passes: Option<PassTimes>,
    /// Of the rules, with every enemy awake. Only for a map that has some.
    tick: Option<f64>,
}

impl Bench {
    pub fn run(self) -> Result<(), Error> {
        let options = self
            .picture
            .resolve(&self.map_options, self.threads.map(usize::from));
        let scale = self.scale.resolve(&options).unwrap_or(1.0);
        let level = self.map_options.load(&self.map)?;
        if let Some(path) = &self.output {
            refuse_clash(path, level.files())?;
        }
        let output = self.output.as_deref().map(Output::create).transpose()?;

        let size = self.picture.size.unwrap_or(DEFAULT_SIZE);
        let mut canvas = pollster::block_on(open_canvas(options.choice()))?;
        let mut turn = Turn {
            game: Game::new(&level),
            view: View::new(&level, self.hud),
            framing: Framing {
                scale,
                size,
                ..options.framing()
            },
        };

        let results = measure(&mut *canvas, &mut turn, self.frames)?;
        if let Some(output) = output {
            output.write_png(&canvas.picture(turn.scene(self.frames - 1, self.frames))?)?;
        }
        console::report(level.warnings());
        super::render::announce(&mut *canvas);
        if self.json {
            console::json(&self.to_json(&*canvas, size, &results))
        } else {
            console::out(self.table(size, &results))
        }
    }

    fn to_json(&self, canvas: &dyn Canvas, size: UVec2, results: &Results) -> Value {
        let passes = results
            .passes
            .map(|times| Value::from_iter(PASSES.into_iter().zip(times)));
        json!({
            "renderer": canvas.renderer(),
            "adapter": canvas.adapter(),
            "width": size.x,
            "height": size.y,
            "frames": self.frames,
            "median_ms": results.median,
            "p99_ms": results.p99,
            "floor_ms": results.floor,
            "passes_ms": passes,
            "tick_ms": results.tick,
        })
    }

    fn table(&self, size: UVec2, results: &Results) -> String {
        let Results {
            median,
            p99,
            floor,
            passes,
            tick,
        } = *results;
        let rate = 1000.0 / median;
        let cost = median / floor;
        let mut lines = vec![
            format!("{} frames at {}x{}\n", self.frames, size.x, size.y),
            format!("median frame     {median:8.3} ms   {rate:.0} frames a second"),
            format!("99th percentile  {p99:8.3} ms"),
            format!("one flat colour  {floor:8.3} ms   a frame costs {cost:.2} times this"),
        ];
        if let Some(tick) = tick {
            lines.push(format!(
                "median tick      {tick:8.3} ms   with every enemy awake"
            ));
        }
        lines.push(String::new());
        match passes {
            Some(times) => {
                for (pass, time) in PASSES.iter().zip(times) {
                    lines.push(format!("{pass:<7} pass     {time:8.3} ms"));
                }
            }
            None => lines.push("pass times are unavailable on this adapter".into()),
        }
        lines.join("\n")
    }
}

fn measure(canvas: &mut dyn Canvas, turn: &mut Turn, frames: u32) -> Result<Results, Error> {
    let size = turn.framing.size;
    for _ in 0..WARM_UP_FRAMES {
        canvas.draw(turn.scene(0, frames), false)?;
        canvas.draw_flat(size)?;
    }
    let pass_frames = frames.min(MOST_PASS_FRAMES);
    let progress =
        ProgressBar::new((frames + pass_frames).into()).with_finish(ProgressFinish::AndClear);
    let mut full = Vec::new();
    let mut flat = Vec::new();
    let mut passes = Vec::new();
    // Alternating, so that a busy machine slows both alike and their ratio holds.
    for frame in 0..frames {
        full.push(time(|| {
            canvas.draw(turn.scene(frame, frames), false).map(drop)
        })?);
        flat.push(time(|| canvas.draw_flat(size))?);
        progress.inc(1);
    }
    for frame in 0..pass_frames {
        passes.extend(canvas.draw(turn.scene(frame, pass_frames), true)?);
        progress.inc(1);
    }
    let pass_median = |pass: usize| {
        percentile(
            &mut passes.iter().map(|times| times[pass]).collect::<Vec<f64>>(),
            50,
        )
    };
    Ok(Results {
        median: percentile(&mut full, 50),
        p99: percentile(&mut full, 99),
        floor: percentile(&mut flat, 50),
        passes: (!passes.is_empty()).then(|| std::array::from_fn(pass_median)),
        tick: median_tick(turn.game.clone())?,
    })
}

fn median_tick(mut game: Game) -> Result<Option<f64>, Error> {
    match &mut game.state {
        State::Shooter(shooter) if shooter.kills.total > 0 => shooter.provoke_everyone(),
        _ => return Ok(None),
    }
    // Walking in a small circle keeps the paths being searched.
    let mut tick = || {
        game.step(Command::default().hold(Button::Forward).turn(3.0));
        Ok(())
    };
    let mut times = (0..TICKS)
        .map(|_| time(&mut tick))
        .collect::<Result<Vec<f64>, Error>>()?;
    Ok(Some(percentile(&mut times, 50)))
}

fn time(work: impl FnOnce() -> Result<(), Error>) -> Result<f64, Error> {
    let start = Instant::now();
    work().map(|()| start.elapsed().as_secs_f64() * 1000.0)
}

/// By nearest rank.
fn percentile(times: &mut [f64], percent: usize) -> f64 {
    let rank = (times.len() * percent).div_ceil(100);
    let (_, time, _) = times.select_nth_unstable_by(rank - 1, f64::total_cmp);
    *time
}

#[test]
fn percentiles_are_by_nearest_rank() {
    let mut times: Vec<f64> = (1..=200).rev().map(f64::from).collect();
    assert_eq!(
        [
            percentile(&mut times, 50),
            percentile(&mut times, 99),
            percentile(&mut [7.0], 99)
        ],
        [100.0, 198.0, 7.0]
    );
}
