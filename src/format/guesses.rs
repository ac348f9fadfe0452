//! How faults are mended, which decides the level that `lenient` plays.

/// A recording must find its map as it was, so a better guess at a map that could already be
/// played is made only under [`Guesses::Latest`]. A sound map is the same under both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Guesses {
    /// Those of the first release.
    First,
    Latest,
}
