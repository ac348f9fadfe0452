//! Files to levels and findings, and the small parts that every other crate shares. Knows no game,
//! window or GPU.
//!
//! Programs use `cub3d-engine`, which re-exports the stable part of this crate.

#![warn(clippy::disallowed_methods)]

mod ber;
pub mod board;
pub mod body;
pub mod breed;
pub mod campaign;
#[warn(missing_docs)]
mod cell;
mod cub;
pub mod digest;
#[warn(missing_docs)]
mod error;
#[warn(missing_docs)]
mod features;
pub mod file;
mod finding;
pub mod grid;
pub mod identity;
pub mod image;
#[warn(missing_docs)]
mod label;
#[warn(missing_docs)]
mod level;
pub mod limits;
pub mod link;
#[warn(missing_docs)]
mod load;
mod loader;
pub mod maze;
pub mod memory;
pub mod mission;
pub mod names;
pub mod output;
mod pack;
pub mod place;
mod playlist;
pub mod portal;
mod reach;
pub mod reading;
mod repair_version;
mod report;
mod role;
pub mod shape;
mod source;
pub mod spot;
pub mod storage;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
#[cfg(test)]
mod tests;
pub mod text;
pub mod theme;
pub mod zones;

pub use self::cell::{MapCell, MapCellKind};
pub use self::cub::{
    Cell as CellClass, circuit_name, class_of_tile, color, is_free, mission as mission_keys,
    shape_of, specs, with_row_key, zone_heights,
};
pub use self::error::Error;
pub use self::features::Features;
pub use self::file::{archive, is_ber_name, is_map_name};
pub use self::finding::{Finding, Rules, Severity};
pub use self::label::Label;
pub use self::level::{Layout, Level};
pub use self::load::LoadOptions;
pub use self::loader::{Loader, extension_for};
pub use self::pack::Pack;
pub use self::playlist::next_level;
pub use self::repair_version::RepairVersion;
pub use self::report::Report;
pub use self::role::{Ammunition, EnemyKind, Item, KeyColor, Weapon};
pub use self::source::{Source, title_of};
pub use self::text::{printable, printable_path};

/// Whether this is the build for a web page, which has no threads and cannot be quit.
pub const IS_IN_PAGE: bool = cfg!(target_family = "wasm");
