//! The classic look: the nearest texel, byte for byte.

mod brush;
mod fetches;
mod flat;
mod grounds;
mod plan;
mod scanline;
mod slices;
mod texels;
mod uprights;

pub(super) use self::plan::ClassicPlan;
