//! The painter's tools. Nothing in here knows about any one picture.
//!
//! Tiles are [`sdf2`] shapes laid into a [`height_field`] and lit. Sprites are signed distance
//! fields: [`sdf3`] shapes gathered into a [`model`] and rendered by [`raymarch`]. The flat games
//! are pixel art, drawn with [`cel`].
//!
//! Painting is deterministic. Each pixel is a pure function of its position, and trigonometry goes
//! through glam's `libm` (see [`curve::sine`]), never through the platform's.

pub mod autotile;
pub mod canvas;
pub mod cel;
pub mod color;
pub mod curve;
pub mod height_field;
pub mod indexed;
pub mod jewel;
pub mod material;
pub mod model;
pub mod mountains;
pub mod noise;
pub mod raymarch;
pub mod sdf2;
pub mod sdf3;
pub mod stage;
pub mod vfx;
