//! A batch's threads. Each draws whole pictures.

use std::collections::VecDeque;
use std::iter;
use std::sync::Mutex;

use cub3d_format::{Error, Label};
use cub3d_game::Sight;
use cub3d_render::cpu::{Caller, Offscreen, Pool, Threads};
use cub3d_render::{Geometry, PixelFormat};

use super::{BatchOptions, about_sight};
use crate::composer::Composer;

pub(super) struct Workers {
    pub pool: Pool,
    pub each: Vec<Worker>,
}

/// What one thread draws with. It shares no cache line with the next.
#[repr(align(128))]
pub(super) struct Worker {
    pub composer: Composer,
    pub geometry: Geometry,
    canvas: Offscreen,
}

/// The caller's buffers, or the part of them for some pictures.
pub(super) struct Outputs<'a> {
    pub pixels: Option<&'a mut [u8]>,
    pub traces: Option<(&'a mut [f32], &'a mut [Label])>,
    pub format: PixelFormat,
    pub pixels_each: usize,
}

impl<'a> Outputs<'a> {
    /// Takes off the part for the next `count` pictures.
    pub fn take(&mut self, count: usize) -> Self {
        let pixels = count * self.pixels_each;
        let bytes = pixels * self.format.bytes();
        let traces = self.traces.as_mut();
        Self {
            pixels: self.pixels.as_mut().map(|all| front(all, bytes)),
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
    pub fn new(options: BatchOptions, caller: Caller) -> Result<Self, Error> {
        let pool = Pool::new(options.threads, caller)?;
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
            match outputs.pixels {
                Some(pixels) => worker.canvas.draw_as(scene, outputs.format, pixels),
                None => Ok(()),
            }
        };
        share(&self.pool, &mut self.each, (0..).zip(jobs), draw)
    }
}

/// Has the workers do the jobs, each of which comes with the index of its sight. Returns the error
/// of the first that fails.
///
/// Each worker starts on a stretch of the jobs that is the same in every batch, so that its games
/// and its part of the buffer stay in its core's cache. Then it takes from the ends of the others'.
pub(super) fn share<T: Send>(
    pool: &Pool,
    workers: &mut [Worker],
    mut jobs: impl Iterator<Item = (usize, T)> + Send,
    work: impl Fn(&mut Worker, T) -> Result<(), Error> + Sync,
) -> Result<(), Error> {
    let total = jobs.size_hint().0;
    let count = total.clamp(1, workers.len());
    let try_job = |worker: &mut Worker, (index, job)| Some((index, work(worker, job).err()?));
    let failure = if count == 1 {
        jobs.find_map(|job| try_job(&mut workers[0], job))
    } else {
        let mut stretch = |nth| {
            let length = if nth + 1 == count {
                usize::MAX
            } else {
                (total + nth) / count
            };
            Stretch(Mutex::new(jobs.by_ref().take(length).collect()))
        };
        let stretches = Vec::from_iter((0..count).map(&mut stretch));
        let mut turns =
            Vec::from_iter(workers[..count].iter_mut().enumerate().map(|it| (it, None)));
        pool.spread(&mut turns, |((nth, worker), failure)| {
            let (before, from_own) = stretches.split_at(*nth);
            let own = iter::from_fn(|| from_own[0].0.lock().ok()?.pop_front());
            let others = from_own[1..].iter().chain(before);
            let stolen = others.flat_map(|other| iter::from_fn(|| other.0.lock().ok()?.pop_back()));
            *failure = own.chain(stolen).find_map(|job| try_job(worker, job));
        });
        let failures = turns.into_iter().filter_map(|(_, failure)| failure);
        failures.min_by_key(|(index, _)| *index)
    };
    failure.map_or(Ok(()), |(index, error)| Err(about_sight(error, index)))
}

/// The jobs that are left of one worker's share, on cache lines of their own.
#[repr(align(128))]
struct Stretch<T>(Mutex<VecDeque<T>>);
