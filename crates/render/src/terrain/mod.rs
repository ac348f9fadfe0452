//! Worlds that are more than one flat storey: heights, pieces, ramps, decks, panes, mirrors and
//! portals.
//!
//! A ray is walked from border to border, near to far. Each border takes some of the column's free
//! rows, so no pixel is drawn twice. Anything see-through is a *translucent span*, which is blended
//! over the picture afterwards.

mod border;
mod orientation;
mod packing;
mod piece;
mod portal_views;
mod rows;
mod walk;
mod zone;

pub(super) use self::border::Border;
#[cfg(feature = "gpu")]
pub(super) use self::orientation::{FLIP_X, FLIP_Y, SWAP};
pub(crate) use self::packing::PackedTerrain;
#[cfg(feature = "gpu")]
pub(super) use self::packing::{Ornaments, PackedTile};
pub(super) use self::packing::{PackedCell, TileKind};
#[cfg(feature = "gpu")]
pub(super) use self::piece::DIAGONAL_REPEATS;
pub(super) use self::piece::PackedPiece;
pub(super) use self::portal_views::{PortalView, PortalViews};
#[cfg(feature = "gpu")]
pub(super) use self::rows::MAX_GAPS;
pub(super) use self::rows::{FreeRows, Gap, TakenRows};
pub(super) use self::walk::{FAR_ABOVE, Leg, MAX_TRANSLUCENT_SPANS, World};
#[cfg(feature = "gpu")]
pub(super) use self::walk::{KEY_BITS, MAX_BOUNCES, MAX_PANES, MAX_STEPS, MAX_ZONE_CHANGES};
pub(super) use self::zone::{FloorLine, PackedZone};
