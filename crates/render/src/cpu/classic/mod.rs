//! The classic look: the nearest texel, byte for byte.

mod brush;
mod fetches;
mod flat;
mod plan;
mod planes;
mod scanline;
mod slices;
mod texels;
mod walls;

pub(super) use self::plan::ClassicPlan;
pub(super) use self::texels::Texels;
