//! A picture as spans. Each column is a stack of them, and those that lie side by side in sixteen
//! columns are drawn together. How they are drawn is up to a look's [`SpanBrush`].

mod bundles;
mod edges;
mod group;
mod plan;
mod sightlines;
mod surfaces;

pub(super) use self::bundles::{Extent, Solids, SpanPlace};
pub(super) use self::edges::Edges;
pub(super) use self::group::{Group, SpanBrush};
pub(super) use self::plan::Spans;
pub(super) use self::sightlines::Sightline;
pub(super) use self::surfaces::{Face, PlaneSide, PlaneView, sky_shares, visible_shares};
