//! Reachability analysis: where a player can get to in a maze, and get back from.
//!
//! [`ground`] describes each spot, [`areas`] groups the spots between which a body moves freely,
//! [`leaps`] finds the transitions between areas, and [`explorer`] follows them.
//!
//! Approximations are optimistic, so that a winnable map is never reported: unlocks found on two
//! routes to one place count as found together, and a moving floor is always where it is needed.

mod areas;
mod explorer;
mod goals;
mod ground;
mod leaps;
mod required_enemies;
mod spot_graph;
mod traps;

pub(super) use self::explorer::Explorer;
pub(super) use self::ground::{MoveMode, Waiver};
pub(super) use self::traps::Trap;
