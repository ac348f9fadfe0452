//! Worlds that are more than one flat storey: heights, pieces, ramps, decks, panes, mirrors and
//! portals.
//!
//! Rays are walked, sixteen at a time, from border to border, near to far. Each border takes some
//! of a column's free rows, so no pixel is drawn twice. Anything see-through is a *translucent
//! span*, which is blended over the picture afterwards.

mod border;
mod orientation;
mod packet;
mod packing;
mod piece;
mod portal_views;
mod rows;
mod sweep;
mod walk;
mod zone;

pub(super) use self::border::{Border, Borders};
#[cfg(feature = "gpu")]
pub(super) use self::orientation::{FLIP_X, FLIP_Y, SWAP};
pub(super) use self::packet::Packet;
pub(crate) use self::packing::PackedTerrain;
#[cfg(feature = "gpu")]
pub(super) use self::packing::{Ornaments, PackedTile};
pub(super) use self::packing::{PackedCell, TileKind};
#[cfg(feature = "gpu")]
pub(super) use self::piece::DIAGONAL_REPEATS;
pub(super) use self::piece::PackedPiece;
pub(super) use self::portal_views::{PortalView, PortalViews, columns_with_bounces};
#[cfg(feature = "gpu")]
pub(super) use self::rows::MAX_GAPS;
pub(super) use self::rows::{FreeRows, Rows, TakenRows, Visit};
pub(super) use self::walk::{FAR_ABOVE, Leg, MAX_TRANSLUCENT_SPANS, World};
#[cfg(feature = "gpu")]
pub(super) use self::walk::{KEY_BITS, MAX_BOUNCES, MAX_PANES, MAX_STEPS, MAX_ZONE_CHANGES};
pub(super) use self::zone::{FloorLines, PackedZone};
