//! Files to levels and findings. Knows no game, window or GPU.

mod ber;
pub(crate) mod board;
mod cub;
pub(crate) mod file;
mod finding;
pub(crate) mod identity;
pub(crate) mod image;
mod level;
pub(crate) mod limits;
mod loader;
pub(crate) mod maze;
pub(crate) mod names;
mod playlist;
mod report;
mod source;
pub(crate) mod text;

pub(crate) use ber::is_hex;
pub use finding::{Finding, Rules, Severity};
pub(crate) use level::Layout;
pub use level::Level;
pub(crate) use loader::{LoadOptions, Loader, is_ber_name, is_map_name, row_numbers};
pub(crate) use playlist::next_level;
pub use report::Report;
pub(crate) use source::Source;
pub(crate) use text::{printable, printable_path};
