//! Revisions of the rules, so that a recording plays for good as it was played.
//!
//! Every difference between two revisions is a method of [`Revision`], named for the behaviour,
//! which the rules ask at the one place where it matters. So far there is one revision, and no
//! difference.
//!
//! Before adding one, see whether a map could ask for the new behaviour instead: that changes no
//! old run. A new revision also needs best times of its own, and runs of its own under
//! `tests/samples/`.

use std::fmt::{self, Display, Formatter};

use crate::format::text::quoted;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Revision(u32);

impl Revision {
    /// For a script that names none, and for the library's games, whose hashes must never change.
    pub const FIRST: Self = Self(1);
    /// For a level that is started in the window.
    pub const LATEST: Self = Self(1);

    pub fn parse(text: &str) -> Result<Self, String> {
        match text.parse().map(Self) {
            Ok(revision) if revision > Self::LATEST => Err(format!(
                "this was played under revision {revision} of the rules, and this cub3d knows \
                 only up to {}; update it",
                Self::LATEST
            )),
            Ok(revision) if revision >= Self::FIRST => Ok(revision),
            _ => Err(format!(
                "`revision` takes a number such as 1, not {}",
                quoted(text)
            )),
        }
    }
}

impl Display for Revision {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}
