//! Worlds that are more than one flat storey: heights, panes, mirrors and portals.
//!
//! A ray is walked from border to border, near to far. Each border takes some of the column's free
//! rows, from above and from below, so no pixel is drawn twice. Anything see-through is a
//! *translucent span*, which is blended over the picture afterwards.

mod orientation;
mod packing;
mod portal_views;
mod rows;
mod walk;

#[cfg(feature = "gpu")]
pub(super) use self::orientation::{FLIP_X, FLIP_Y, SWAP};
pub(crate) use self::packing::PackedTerrain;
#[cfg(feature = "gpu")]
pub(super) use self::packing::PackedTile;
pub(super) use self::packing::{PackedCell, PackedZone, TileKind};
pub(super) use self::portal_views::{PortalView, PortalViews};
pub(super) use self::rows::{FreeRows, TakenRows};
pub(super) use self::walk::{Border, FAR_ABOVE, Leg, World};
#[cfg(feature = "gpu")]
pub(super) use self::walk::{KEY_BITS, MAX_BOUNCES, MAX_PANES, MAX_STEPS, MAX_ZONE_CHANGES};
