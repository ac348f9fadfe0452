//! What a renderer has worked out for the levels that it drew last, such as their uploads, so
//! that levels can alternate.

use std::sync::{Arc, Weak};

use crate::scene::Assets;

pub(crate) struct RecentLevels<T> {
    /// The level that was drawn last is last. No level is kept alive by being here.
    entries: Vec<(Weak<Assets>, T)>,
    capacity: usize,
}

pub(crate) enum Lookup<T> {
    Found(T),
    /// The level has no value. Holds the evicted value, if any, whose parts can be reused.
    Missing(Option<T>),
}

impl<T> RecentLevels<T> {
    pub fn new(capacity: usize) -> Self {
        Self {
            entries: Vec::new(),
            capacity,
        }
    }

    /// Takes out a level's value, and drops those of levels that are gone.
    pub fn take(&mut self, assets: &Arc<Assets>) -> Lookup<T> {
        let gone = self
            .entries
            .extract_if(.., |(level, _)| level.strong_count() == 0);
        let spare = gone.last();
        let is_asked = |(level, _): &(Weak<Assets>, T)| level.as_ptr() == Arc::as_ptr(assets);
        if let Some(index) = self.entries.iter().position(is_asked) {
            return Lookup::Found(self.entries.remove(index).1);
        }
        let oldest = (self.entries.len() >= self.capacity).then(|| self.entries.remove(0));
        Lookup::Missing(spare.or(oldest).map(|(_, value)| value))
    }

    /// Puts in the value of a level, after [`Self::take`] for that level.
    pub fn put(&mut self, level: Weak<Assets>, value: T) {
        self.entries.push((level, value));
    }
}
