//! Files to levels and findings. Knows no game, window or GPU.

mod ber;
pub(crate) mod board;
pub(crate) mod body;
pub(crate) mod breed;
mod cub;
pub(crate) mod file;
mod finding;
mod guesses;
pub(crate) mod identity;
pub(crate) mod image;
mod level;
pub(crate) mod limits;
#[cfg(any(test, fuzzing, target_family = "wasm"))]
pub(crate) mod link;
mod loader;
pub(crate) mod maze;
pub(crate) mod mission;
pub(crate) mod names;
mod pack;
mod playlist;
pub(crate) mod portal;
mod reach;
pub(crate) mod reading;
mod report;
mod role;
mod source;
pub(crate) mod spot;
#[cfg(test)]
mod subject_tests;
pub(crate) mod text;
pub(crate) mod theme;
pub(crate) mod zones;

#[cfg(test)]
pub(crate) use cub::vocabulary;
pub(crate) use cub::{
    Cell as CellClass, circuit_name, class_of_tile, color, is_free, mission as mission_keys,
    with_row_key, zone_heights,
};
#[cfg(any(fuzzing, target_family = "wasm"))]
pub(crate) use file::archive;
pub(crate) use file::{is_ber_name, is_map_name};
pub use finding::{Finding, Rules, Severity};
pub(crate) use guesses::Guesses;
pub(crate) use level::Layout;
pub use level::Level;
#[cfg(target_family = "wasm")]
pub(crate) use loader::extension_for;
pub(crate) use loader::{LoadOptions, Loader};
pub(crate) use pack::Pack;
pub(crate) use playlist::next_level;
pub use report::Report;
pub use role::{Ammunition, EnemyKind, Item, KeyColor, Weapon};
pub(crate) use source::{Source, title_of};
pub(crate) use text::{printable, printable_path};
