//! Wall surfaces: each maps a position on the tile, in pixels from the top left, to a texel.

pub mod concrete;
pub mod console;
pub mod door;
pub mod ivy;
pub mod machinery;
pub mod masonry;
pub mod neon;
pub mod ornaments;
pub mod steel;
pub mod timber;
mod weathering;
