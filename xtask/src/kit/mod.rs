//! The painter's tools. Nothing in here knows about any one picture.
//!
//! Tiles are height maps: [`flat`] shapes lit by [`relief`]. Sprites are distance fields: [`solid`]
//! shapes gathered into a [`model`] and rendered by [`march`]. The flat games are pixel art,
//! drawn with [`cel`].

pub mod autotile;
pub mod canvas;
pub mod cel;
pub mod color;
pub mod curve;
pub mod flat;
pub mod jewel;
pub mod march;
pub mod material;
pub mod model;
pub mod noise;
pub mod peaks;
pub mod relief;
pub mod solid;
pub mod stage;
pub mod vapour;
