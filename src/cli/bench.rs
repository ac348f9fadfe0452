use std::num::NonZero;
use std::path::PathBuf;

use clap::Args;
use cub3d_engine::view::{View, Viewport};
use cub3d_engine::{BatchOptions, RenderOptions};
use cub3d_format::output::{Output, refuse_overwriting_input};
use cub3d_format::{Error, Level};
use cub3d_game::Game;
use cub3d_render::{Canvas, PASSES, open_canvas};
use cub3d_shell::WindowSize;
use glam::{UVec2, uvec2};
use serde_json::{Value, json};

use super::batches::{BatchTimes, Fleet};
use super::options::{
    MapOptions, PictureOptions, ScaleOption, StartOptions, ending_in, need_feature,
};
use super::scripted::ScriptedRun;
use super::strokes::StrokeTimes;
use super::timing::{Benchmark, Movement, Results};
use crate::built::BUILD;
use crate::console;
use crate::platform::HeadlessEditor;

const DEFAULT_SIZE: UVec2 = uvec2(1920, 1080);
const CIRCLE_FRAMES: u32 = 360;
const STROKES: u32 = 60;
const BATCH_SIZE: UVec2 = uvec2(160, 120);
const BATCHES: u32 = 30;

/// Time the renderer while the camera turns a circle at the map's start, or follows a replay
#[derive(Args)]
#[command(mut_arg("size", |size| size.help("In pixels [default: 1920x1080]")))]
#[command(after_help = "\
Examples:
  cub3d bench maps/01.cub
  cub3d bench maps/01.cub --look classic --size 3840x2160 --json
  cub3d bench maps/01.cub --renderer cpu --look classic --threads 1
  cub3d bench maps/01.cub --replay run.replay --from 600 --hud
  cub3d bench maps/01.cub --batch 256 --look classic")]
pub(super) struct Bench {
    /// The map to draw
    map: PathBuf,
    #[command(flatten)]
    map_options: MapOptions,
    /// Follow this script, with a frame for each tick
    #[arg(long, value_name = "SCRIPT")]
    replay: Option<PathBuf>,
    /// Play so many of its ticks before the first frame
    #[arg(long, value_name = "TICKS", requires = "replay", default_value_t = 0)]
    from: u32,
    /// How many frames the circle takes [default: 360]; the most to draw of a replay
    #[arg(long, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    frames: Option<u32>,
    /// How many threads the CPU renderer, or a batch, uses [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
    threads: Option<u8>,
    /// Draw the weapon and the minimap too
    #[arg(long, conflicts_with = "no_hud")]
    hud: bool,
    /// Time strokes of the editor's pencil instead, as many as `--frames` [default: 60]. The map's
    /// file stays as it is
    #[arg(long, conflicts_with_all = ["replay", "hud"])]
    edit: bool,
    /// Time batches of N games instead, which are spread along the circle or the replay. Draws as
    /// many batches as `--frames` [default: 30], at 160x120 unless `--size` is given
    #[arg(long, value_name = "N", conflicts_with_all = ["edit", "scale"])]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=65_536))]
    batch: Option<u32>,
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

impl Bench {
    pub fn run(self) -> Result<(), Error> {
        let options = self
            .picture
            .resolve(&self.map_options, self.threads.map(usize::from));
        let scale = self.scale.resolve(&options).unwrap_or(1.0);
        if self.edit {
            return self.time_strokes(&options, scale);
        }
        let as_recorded = StartOptions::default();
        let run = (self.replay.as_deref())
            .map(|script| {
                ScriptedRun::load(&self.map, script, &self.map_options, &as_recorded, None)
            })
            .transpose()?;
        let (start, motion) = match &run {
            Some(run) => self.follow(run)?,
            None => self.circle()?,
        };
        let output = self.output.as_deref().map(Output::create).transpose()?;

        if let Some(views) = self.batch {
            let level = start.level.clone();
            let times =
                self.time_batches(options, Fleet::new(start, motion, views as usize), output)?;
            report(run, &level);
            return self.print_batches(times);
        }
        let size = self.picture.size.unwrap_or(DEFAULT_SIZE);
        let mut canvas = pollster::block_on(open_canvas(options.choice()))?;
        let level = start.level.clone();
        let viewport = Viewport {
            scale,
            size,
            ..options.viewport()
        };
        let mut take = Benchmark::new(start, motion, View::new(&level, self.hud), viewport);
        let frames = take.frames();
        let results = take.measure(&mut *canvas)?;
        if let Some(output) = output {
            output.write_png(&canvas.picture(take.scene(frames - 1))?)?;
        }
        report(run, &level);
        super::render::announce(&mut *canvas);
        if self.json {
            console::json(&to_json(&*canvas, size, frames, &results))
        } else {
            console::out(self.table(size, frames, &results))
        }
    }

    fn time_batches(
        &self,
        mut picture: RenderOptions,
        fleet: Fleet,
        output: Option<Output>,
    ) -> Result<BatchTimes, Error> {
        (picture.width, picture.height) = self.picture.size.unwrap_or(BATCH_SIZE).into();
        picture.hud = self.hud;
        let mut options = BatchOptions::default();
        options.picture = picture;
        options.threads = self
            .threads
            .and_then(|threads| NonZero::new(threads.into()));
        let times = fleet.measure(options, self.frames.unwrap_or(BATCHES) as usize)?;
        if let Some(output) = output {
            output.write_png(&times.sheet()?)?;
        }
        Ok(times)
    }

    fn print_batches(&self, mut times: BatchTimes) -> Result<(), Error> {
        super::render::name_renderer(&times.description());
        if self.json {
            console::json(&times.json())
        } else {
            console::out(times.table())
        }
    }

    fn time_strokes(&self, options: &RenderOptions, render_scale: f32) -> Result<(), Error> {
        need_feature(BUILD.has_editor, "editor")?;
        let (start, _) = self.circle()?;
        let output = self.output.as_deref().map(Output::create).transpose()?;
        let window_size = WindowSize {
            size: self.picture.size.unwrap_or(DEFAULT_SIZE),
            scale_factor: 1.0,
            render_scale,
        };
        let mut editor =
            HeadlessEditor::open(&start.level, self.map_options.load_options(), window_size)?;
        let mut canvas = pollster::block_on(open_canvas(options.choice()))?;
        let strokes = self.frames.unwrap_or(STROKES);
        let mut times = StrokeTimes::measure(&mut editor, &mut *canvas, strokes)?;
        if let Some(output) = output {
            output.write_png(&canvas.picture(editor.scene())?)?;
        }
        super::render::announce(&mut *canvas);
        if self.json {
            console::json(&times.json())
        } else {
            console::out(times.table())
        }
    }

    fn circle(&self) -> Result<(Game, Movement), Error> {
        let level = self.map_options.load(&self.map)?;
        if let Some(path) = &self.output {
            refuse_overwriting_input(path, level.files())?;
        }
        let frames = self.frames.unwrap_or(CIRCLE_FRAMES);
        Ok((Game::new(&level), Movement::Circle(frames as usize)))
    }

    fn follow(&self, run: &ScriptedRun<'_>) -> Result<(Game, Movement), Error> {
        if let Some(path) = &self.output {
            run.refuse_overwriting_input(path)?;
        }
        let ticks = run.script.play(run.start.clone()).ticks();
        if ticks <= self.from.into() {
            let message = format!("the run ends after {ticks} ticks, so there is no frame to time");
            return Err(Error::Input(message));
        }
        let mut commands = run.script.all_commands().take(ticks as usize);
        let mut start = run.start.clone();
        for commands in commands.by_ref().take(self.from as usize) {
            start.step_all(commands);
        }
        let most = self
            .frames
            .filter(|_| self.batch.is_none())
            .unwrap_or(u32::MAX) as usize;
        Ok((
            start,
            Movement::Ticks(commands.take(most).map(Vec::from).collect()),
        ))
    }

    fn table(&self, size: UVec2, frames: usize, results: &Results) -> String {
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
            format!("{frames} frames at {}x{}\n", size.x, size.y),
            format!("median frame     {median:8.3} ms   {rate:.0} frames a second"),
            format!("99th percentile  {p99:8.3} ms"),
            format!("one flat colour  {floor:8.3} ms   a frame costs {cost:.2} times this"),
        ];
        if let Some(tick) = tick {
            let how = match self.replay {
                Some(_) => "which a frame's time leaves out",
                None => "with every enemy awake",
            };
            lines.push(format!("median tick      {tick:8.3} ms   {how}"));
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

fn report(run: Option<ScriptedRun<'_>>, level: &Level) {
    match run {
        Some(run) => run.report(),
        None => console::report(level.warnings()),
    }
}

fn to_json(canvas: &dyn Canvas, size: UVec2, frames: usize, results: &Results) -> Value {
    let passes = results
        .passes
        .map(|times| Value::from_iter(PASSES.into_iter().zip(times)));
    json!({
        "renderer": canvas.renderer(),
        "adapter": canvas.adapter(),
        "width": size.x,
        "height": size.y,
        "frames": frames,
        "median_ms": results.median,
        "p99_ms": results.p99,
        "floor_ms": results.floor,
        "passes_ms": passes,
        "tick_ms": results.tick,
    })
}
