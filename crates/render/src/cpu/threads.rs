//! Sharing the parts of one frame among threads.

use std::num::NonZero;
use std::thread::available_parallelism;

use cub3d_format::Error;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

const MAX_THREADS: usize = 1024;

/// Who draws a frame.
#[derive(Clone, Copy, PartialEq)]
pub enum Threads {
    /// The calling thread alone.
    One,
    /// The threads of rayon's current pool.
    All,
}

impl Threads {
    /// Calls `work` with each item and its index. A thread takes at least `least` items at a time.
    pub(super) fn for_each<T: Send>(
        self,
        items: &mut [T],
        least: usize,
        work: impl Fn(usize, &mut T) + Sync,
    ) {
        let work = |(index, item)| work(index, item);
        match self {
            Self::One => items.iter_mut().enumerate().for_each(work),
            Self::All => {
                let items = items.par_iter_mut().enumerate();
                items.with_min_len(least).for_each(work);
            }
        }
    }
}

/// Threads that belong to one batch. It has none if the calling thread is enough.
pub struct Pool {
    pool: Option<ThreadPool>,
    threads: usize,
}

/// What the thread that calls a pool does meanwhile.
#[derive(Clone, Copy, PartialEq)]
pub enum Caller {
    /// It counts as one of the threads, which saves waking one and being woken.
    Works,
    Waits,
}

impl Pool {
    /// The default is one thread for each core.
    pub fn new(threads: Option<NonZero<usize>>, caller: Caller) -> Result<Self, Error> {
        if threads.is_some_and(|threads| threads.get() > MAX_THREADS) {
            return Err(Error::Input(format!(
                "a batch has at most {MAX_THREADS} threads"
            )));
        }
        let threads = threads.or_else(|| available_parallelism().ok());
        let threads = threads.map_or(1, NonZero::get);
        let started = threads - usize::from(caller == Caller::Works);
        let pool = (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(started).build());
        let failure = |error| Error::System(format!("cannot start {threads} threads: {error}"));
        let pool = pool.transpose().map_err(failure)?;
        Ok(Self { pool, threads })
    }

    pub fn threads(&self) -> usize {
        self.threads
    }

    /// Runs `work` so that rayon's parallel calls in it use these threads.
    pub fn run<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        match &self.pool {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }

    /// Calls `work` with each item, all at once: the first on this thread, and the others on the
    /// pool's.
    pub fn spread<T: Send>(&self, items: &mut [T], work: impl Fn(&mut T) + Sync) {
        let (Some(pool), [first, others @ ..]) = (&self.pool, &mut *items) else {
            return items.iter_mut().for_each(work);
        };
        pool.in_place_scope(|scope| {
            for item in others {
                scope.spawn(|_| work(item));
            }
            work(first);
        });
    }
}
