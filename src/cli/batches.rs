//! What `bench --batch` measures.

use cub3d_engine::{Batch, BatchOptions};
use cub3d_format::{Error, memory};
use cub3d_game::{Command, Game, Sight};
use glam::{UVec2, uvec2};
use image::{Rgba, RgbaImage};
use indicatif::{ProgressBar, ProgressFinish};
use serde_json::{Value, json};

use super::timing::{Movement, percentile, time};

/// Untimed batches, in which shaders are compiled and light is baked.
const WARM_UP_BATCHES: usize = 3;
/// In degrees: how far a camera turns from one batch to the next.
const TURN: f64 = 1.0;

/// Games that are spread evenly along a movement, and go on along it.
pub(super) struct Fleet {
    /// Each game, and how many of the commands it has played.
    games: Vec<(Game, usize)>,
    /// Empty for a circle.
    commands: Vec<Vec<Command>>,
}

pub(super) struct BatchTimes {
    renderer: (&'static str, String),
    size: UVec2,
    views: usize,
    /// In milliseconds, for each batch.
    times: Vec<f64>,
    /// The last batch, in RGB.
    pixels: Vec<u8>,
}

impl Fleet {
    pub fn new(mut game: Game, movement: Movement, count: usize) -> Self {
        let commands = match movement {
            Movement::Circle(_) => Vec::new(),
            Movement::Ticks(commands) => commands,
        };
        let mut played = 0;
        let place = |nth: usize| {
            if commands.is_empty() {
                let mut turned = game.clone();
                turned.step(Command::default().turn(360.0 * nth as f64 / count as f64 - 180.0));
                return (turned, 0);
            }
            while played < nth * commands.len() / count {
                game.step_all(&commands[played]);
                played += 1;
            }
            (game.clone(), played)
        };
        Self {
            games: (0..count).map(place).collect(),
            commands,
        }
    }

    fn step(&mut self) {
        for (game, played) in &mut self.games {
            match self.commands.get(*played) {
                Some(commands) => game.step_all(commands),
                None => game.step(Command::default().turn(TURN)),
            }
            *played += 1;
        }
    }

    pub fn measure(mut self, options: BatchOptions, batches: usize) -> Result<BatchTimes, Error> {
        let mut batch = Batch::new(options)?;
        let (size, views) = (options.picture.size(), self.games.len());
        let bytes = views as u64 * batch.picture_bytes() as u64;
        if !memory::can_allocate(bytes) {
            return Err(Error::System(format!(
                "there is not enough memory for {views} pictures of {}x{}",
                size.x, size.y
            )));
        }
        let mut pixels = vec![0; bytes as usize];
        let count = WARM_UP_BATCHES + batches;
        let progress = ProgressBar::new(count as u64).with_finish(ProgressFinish::AndClear);
        let mut times = Vec::new();
        for _ in 0..count {
            self.step();
            let sights = Vec::from_iter(self.games.iter().map(|(game, _)| Sight::from(game)));
            times.push(time(|| batch.draw(&sights, &mut pixels))?);
            progress.inc(1);
        }
        Ok(BatchTimes {
            renderer: batch.renderer(),
            size,
            views,
            times: times.split_off(WARM_UP_BATCHES),
            pixels,
        })
    }
}

impl BatchTimes {
    pub fn description(&self) -> String {
        format!("{}, {}", self.renderer.0, self.renderer.1)
    }

    /// The last batch's pictures, side by side.
    pub fn sheet(&self) -> Result<RgbaImage, Error> {
        let across = self.views.isqrt() as u32;
        let whole = uvec2(across, (self.views as u32).div_ceil(across)) * self.size;
        if !memory::can_allocate(4 * whole.as_u64vec2().element_product()) {
            return Err(memory::no_memory_for_picture(whole));
        }
        let pixel = |x: u32, y: u32| {
            let (tile, within) = (uvec2(x, y) / self.size, uvec2(x, y) % self.size);
            let row =
                (tile.y * across + tile.x) as usize * self.size.y as usize + within.y as usize;
            let colors = self.pixels.as_chunks().0;
            let found = colors.get(row * self.size.x as usize + within.x as usize);
            let [red, green, blue] = found.copied().unwrap_or_default();
            Rgba([red, green, blue, 255])
        };
        Ok(RgbaImage::from_fn(whole.x, whole.y, pixel))
    }

    pub fn table(&mut self) -> String {
        let median = percentile(&mut self.times, 50);
        let each = 1000.0 * median / self.views as f64;
        let UVec2 { x, y } = self.size;
        [
            format!(
                "{} batches of {} views at {x}x{y}\n",
                self.times.len(),
                self.views
            ),
            format!("median batch     {median:8.3} ms"),
            format!(
                "99th percentile  {:8.3} ms",
                percentile(&mut self.times, 99)
            ),
            format!(
                "each view        {each:8.3} µs   {:.0} views a second",
                1e6 / each
            ),
        ]
        .join("\n")
    }

    pub fn json(&mut self) -> Value {
        let median = percentile(&mut self.times, 50);
        json!({
            "renderer": self.renderer.0,
            "adapter": self.renderer.1,
            "width": self.size.x,
            "height": self.size.y,
            "frames": self.times.len(),
            "views": self.views,
            "median_ms": median,
            "p99_ms": percentile(&mut self.times, 99),
            "views_per_second": 1000.0 * self.views as f64 / median,
        })
    }
}
