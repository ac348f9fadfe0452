//! The climb up a snowy mountain, seen from the side.

pub mod backdrop;
pub mod climber;
pub mod items;
pub mod scenery;
pub mod terrain;

use crate::kit::cel::Tones;
use crate::kit::color::palette;

const SNOW: Tones = palette([0x8494c8, 0xb8c8ec, 0xecf4ff, 0xffffff]);
