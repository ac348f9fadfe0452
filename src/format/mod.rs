//! Files to levels and findings. Knows no game, window or GPU.

mod cub;
pub(crate) mod file;
mod finding;
pub(crate) mod image;
mod level;
pub(crate) mod limits;
pub(crate) mod maze;
mod report;
pub(crate) mod text;

pub use finding::{Finding, Rules, Severity};
pub use level::Level;
pub(crate) use level::{Loader, is_map_name};
pub use report::Report;
pub(crate) use text::printable;
