//! What `bench` measures.

use std::time::Instant;

use cub3d_engine::view::{View, Viewport};
use cub3d_format::Error;
use cub3d_game::{Button, Command, Game, State};
use cub3d_render::scene::Scene;
use cub3d_render::{Canvas, PassTimes};
use indicatif::{ProgressBar, ProgressFinish};

const TICKS: u32 = 600;
/// Untimed frames, in which shaders are compiled and memory is first touched.
const WARM_UP_FRAMES: u32 = 3;
/// Passes are timed on a separate, shorter run, since timing them changes how a frame is submitted.
const MAX_PASS_FRAMES: usize = 60;

pub(super) enum Movement {
    /// The camera makes one full turn in this many frames.
    Circle(usize),
    /// One frame is drawn after each tick, which has a command for each player.
    Ticks(Vec<Vec<Command>>),
}

/// The sequence of frames that is timed.
pub(super) struct Benchmark {
    start: Game,
    motion: Movement,
    view: View,
    viewport: Viewport,
    /// The current game, and the number of ticks played since `start`.
    game: Game,
    played: usize,
}

/// Timings in milliseconds.
pub(super) struct Results {
    pub median: f64,
    pub p99: f64,
    pub floor: f64,
    pub passes: Option<PassTimes>,
    /// The median game tick: of the replay, or else with every enemy awake. `None` for a circle on
    /// a map with no enemies.
    pub tick: Option<f64>,
}

impl Benchmark {
    pub fn new(start: Game, motion: Movement, view: View, viewport: Viewport) -> Self {
        Self {
            game: start.clone(),
            played: 0,
            start,
            motion,
            view,
            viewport,
        }
    }

    pub fn frames(&self) -> usize {
        match &self.motion {
            Movement::Circle(frames) => *frames,
            Movement::Ticks(commands) => commands.len(),
        }
    }

    /// Plays the ticks that come before a frame.
    fn seek(&mut self, frame: usize) {
        let Movement::Ticks(commands) = &self.motion else {
            return;
        };
        if self.played > frame + 1 {
            self.game = self.start.clone();
            self.played = 0;
        }
        for commands in &commands[self.played..=frame] {
            self.game.step_all(commands);
        }
        self.played = frame + 1;
    }

    pub fn scene(&mut self, frame: usize) -> &Scene {
        self.seek(frame);
        let unconsumed_turn = match self.motion {
            Movement::Circle(frames) => 360.0 * frame as f64 / frames as f64,
            Movement::Ticks(_) => 0.0,
        };
        let viewport = Viewport {
            unconsumed_turn,
            ..self.viewport
        };
        self.view.compose(&self.game, &viewport)
    }

    pub fn measure(&mut self, canvas: &mut dyn Canvas) -> Result<Results, Error> {
        let size = self.viewport.size;
        for _ in 0..WARM_UP_FRAMES {
            canvas.draw(self.scene(0), false)?;
            canvas.draw_flat(size)?;
        }
        let frames = self.frames();
        let pass_frames = frames.min(MAX_PASS_FRAMES);
        let progress =
            ProgressBar::new((frames + pass_frames) as u64).with_finish(ProgressFinish::AndClear);
        let mut ticks = Vec::new();
        let mut full = Vec::new();
        let mut flat = Vec::new();
        // Alternating, so that a busy machine slows both alike and their ratio holds.
        for frame in 0..frames {
            ticks.push(time(|| {
                self.seek(frame);
                Ok(())
            })?);
            full.push(time(|| canvas.draw(self.scene(frame), false).map(drop))?);
            flat.push(time(|| canvas.draw_flat(size))?);
            progress.inc(1);
        }
        let mut passes = Vec::new();
        for nth in 0..pass_frames {
            passes.extend(canvas.draw(self.scene(nth * frames / pass_frames), true)?);
            progress.inc(1);
        }
        let pass_median = |pass: usize| {
            let mut times: Vec<f64> = passes.iter().map(|times| times[pass]).collect();
            percentile(&mut times, 50)
        };
        Ok(Results {
            median: percentile(&mut full, 50),
            p99: percentile(&mut full, 99),
            floor: percentile(&mut flat, 50),
            passes: (!passes.is_empty()).then(|| std::array::from_fn(pass_median)),
            tick: match self.motion {
                Movement::Circle(_) => median_tick(self.start.clone())?,
                Movement::Ticks(_) => Some(percentile(&mut ticks, 50)),
            },
        })
    }
}

fn median_tick(mut game: Game) -> Result<Option<f64>, Error> {
    match &mut game.state {
        State::Shooter(shooter) if shooter.kills.total > 0 => shooter.provoke_everyone(),
        _ => return Ok(None),
    }
    // Walking in a small circle keeps the enemies' pathfinding busy.
    let mut tick = || {
        game.step(Command::default().hold(Button::Forward).turn(3.0));
        Ok(())
    };
    let mut times = (0..TICKS)
        .map(|_| time(&mut tick))
        .collect::<Result<Vec<f64>, Error>>()?;
    Ok(Some(percentile(&mut times, 50)))
}

pub(super) fn time(work: impl FnOnce() -> Result<(), Error>) -> Result<f64, Error> {
    let start = Instant::now();
    work().map(|()| start.elapsed().as_secs_f64() * 1000.0)
}

/// The nearest-rank percentile.
pub(super) fn percentile(times: &mut [f64], percent: usize) -> f64 {
    let rank = (times.len() * percent).div_ceil(100);
    let (_, time, _) = times.select_nth_unstable_by(rank - 1, f64::total_cmp);
    *time
}

#[cfg(test)]
mod tests {
    use super::*;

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
}
