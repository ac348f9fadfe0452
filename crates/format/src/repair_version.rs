//! Versions of the loader's fault repairs, which decide the level that `lenient` plays.

/// A recording must load its map exactly as it did before, so a better repair of a map that was
/// already playable needs a new variant. A map that `normal` accepted under one variant loads the
/// same under all later ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RepairVersion {
    First,
    Second,
    Third,
}

impl RepairVersion {
    pub const LATEST: Self = Self::Third;
}
