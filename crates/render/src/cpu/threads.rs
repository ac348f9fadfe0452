//! Sharing the parts of one frame among threads.

use rayon::prelude::*;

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
