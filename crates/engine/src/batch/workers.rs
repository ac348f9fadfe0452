//! A batch's threads. Each takes the next picture, and draws all of it.

use std::sync::Mutex;

use cub3d_format::{Error, Label};
use cub3d_game::Sight;
use cub3d_render::cpu::{Offscreen, Pool, Threads};
use cub3d_render::{Geometry, PixelFormat};
use rayon::prelude::*;

use super::{BatchOptions, about_sight};
use crate::composer::Composer;

pub(super) struct Workers {
    pub pool: Pool,
    pub each: Vec<Worker>,
}

/// What one thread draws with.
pub(super) struct Worker {
    pub composer: Composer,
    pub geometry: Geometry,
    canvas: Offscreen,
}

/// The caller's buffers, or the part of them for some pictures.
pub(super) struct Outputs<'a> {
    pub pixels: &'a mut [u8],
    pub traces: Option<(&'a mut [f32], &'a mut [Label])>,
    pub format: PixelFormat,
    pub pixels_each: usize,
}

impl<'a> Outputs<'a> {
    /// Takes off the part for the next `count` pictures.
    pub fn take(&mut self, count: usize) -> Self {
        let pixels = count * self.pixels_each;
        let traces = self.traces.as_mut();
        Self {
            pixels: front(&mut self.pixels, pixels * self.format.bytes()),
            traces: traces.map(|(depths, labels)| (front(depths, pixels), front(labels, pixels))),
            ..*self
        }
    }
}

fn front<'a, T>(items: &mut &'a mut [T], count: usize) -> &'a mut [T] {
    items
        .split_off_mut(..count)
        .expect("the lengths were checked")
}

impl Workers {
    pub fn new(options: BatchOptions) -> Result<Self, Error> {
        let pool = Pool::new(options.threads)?;
        let worker = |_| {
            let mut canvas = Offscreen::best(options.picture.look);
            canvas.painter.threads = Threads::One;
            Ok(Worker {
                composer: Composer::new(options.picture)?,
                geometry: Geometry::default(),
                canvas,
            })
        };
        let each = (0..pool.threads())
            .map(worker)
            .collect::<Result<_, Error>>()?;
        Ok(Self { pool, each })
    }

    pub fn description(&self) -> String {
        self.each[0].canvas.painter.describe(self.each.len())
    }

    pub fn draw(&mut self, sights: &[Sight<'_>], mut outputs: Outputs<'_>) -> Result<(), Error> {
        let jobs = sights.iter().map(|&sight| (sight, outputs.take(1)));
        let draw = |worker: &mut Worker, (sight, outputs): (Sight<'_>, Outputs<'_>)| {
            let size = worker.composer.options.size();
            let scene = worker.composer.compose(sight, size)?;
            if let Some((depths, labels)) = outputs.traces {
                worker.geometry.trace(scene, depths, labels);
            }
            worker.canvas.draw_as(scene, outputs.format, outputs.pixels)
        };
        self.pool
            .run(|| share(&mut self.each, (0..).zip(jobs), draw))
    }
}

/// Has the workers do the jobs, each of which comes with the index of its sight. Returns the error
/// of the first that fails.
pub(super) fn share<T: Send>(
    workers: &mut [Worker],
    jobs: impl Iterator<Item = (usize, T)> + Send,
    work: impl Fn(&mut Worker, T) -> Result<(), Error> + Sync,
) -> Result<(), Error> {
    let jobs = Mutex::new(jobs);
    let next = || jobs.lock().ok()?.next();
    let until_failure = |worker: &mut Worker| {
        let mut left = std::iter::from_fn(next);
        left.find_map(|(index, job)| Some((index, work(worker, job).err()?)))
    };
    let failure = match workers {
        [only] => until_failure(only),
        _ => {
            let each = workers.par_iter_mut().with_max_len(1);
            each.filter_map(until_failure)
                .min_by_key(|(index, _)| *index)
        }
    };
    failure.map_or(Ok(()), |(index, error)| Err(about_sight(error, index)))
}
