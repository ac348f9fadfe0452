//! Where a player can get to in a maze, and get away from.
//!
//! [`ground`] says what a body meets at each spot, [`areas`] joins the spots between which it moves
//! freely, [`leaps`] finds the ways from area to area, and [`explorer`] follows them.
//!
//! Where this is not exact it is generous, so that a map that can be won is never blamed: what is
//! found on two ways to one place counts as found together, and a floor that can move is always
//! where it is needed.

mod areas;
mod explorer;
mod goals;
mod ground;
mod keepers;
mod leaps;
mod spot_graph;
mod traps;

pub(super) use self::explorer::Explorer;
pub(super) use self::ground::{Gait, Waiver};
pub(super) use self::traps::Trap;
