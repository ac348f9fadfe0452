//! How faults are mended, which decides the level that `lenient` plays.

/// A recording must find its map as it was, so a better guess at a map that could already be
/// played is made only under a new variant. A map that `normal` accepted under one variant is the
/// same under all later ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Guesses {
    First,
    Second,
    Third,
}

impl Guesses {
    pub const LATEST: Self = Self::Third;
}
