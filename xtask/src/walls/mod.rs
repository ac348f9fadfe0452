//! Wall surfaces: each maps a position on the tile, in pixels from the top left, to a texel.

pub mod basalt;
pub mod cave;
pub mod concrete;
pub mod console;
pub mod door;
pub mod exit;
pub mod furnace;
pub mod girder;
pub mod ivy;
pub mod library;
pub mod lift;
pub mod lock;
pub mod machinery;
pub mod masonry;
pub mod neon;
pub mod ornaments;
pub mod plaster;
pub mod sandstone;
pub mod steel;
pub mod temple;
pub mod timber;
pub mod wallpaper;
pub mod weathering;
pub mod window;
