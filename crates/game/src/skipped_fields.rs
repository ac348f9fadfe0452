//! Fields of a game that are not part of its state. Snapshots and checksums skip them.

use std::fmt::{self, Debug, Formatter};
use std::ops::Deref;
use std::sync::Arc;

/// Data that comes from the level and never changes. A game's clones share it, and a restored
/// snapshot takes it from the game that it replaces.
pub struct Constant<T>(Option<Arc<T>>);

impl<T> From<Arc<T>> for Constant<T> {
    fn from(value: Arc<T>) -> Self {
        Self(Some(value))
    }
}

impl<T> From<T> for Constant<T> {
    fn from(value: T) -> Self {
        Arc::new(value).into()
    }
}

impl<T> Constant<T> {
    pub(crate) fn shared(&self) -> &Arc<T> {
        self.0
            .as_ref()
            .expect("`Game::restore` attaches every constant")
    }
}

/// A constant is empty only between reading a snapshot and attaching it to its level.
impl<T> Default for Constant<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> Clone for Constant<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> Deref for Constant<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.shared()
    }
}

impl<T> Debug for Constant<T> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.write_str(if self.0.is_some() {
            "constant"
        } else {
            "detached"
        })
    }
}

/// Working memory that is kept between ticks, so that they need not allocate. Its contents mean
/// nothing, so a clone starts empty.
#[derive(Default)]
pub(crate) struct Scratch<T>(pub T);

impl<T: Default> Clone for Scratch<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl<T> Debug for Scratch<T> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.write_str("scratch")
    }
}
