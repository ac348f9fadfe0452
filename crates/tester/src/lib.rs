//! Running a student's cub3D or so_long on maps, described in `docs/testing.md`.
//!
//! A trial is one map and what the subject's rules expect for it. The program is run on each, and
//! its behaviour is compared with that expectation. The program is not trusted: it may hang, flood
//! its output, or leave children behind.
//!
//! The program is then played in its window.

mod cases;
mod causes;
pub mod cleanup;
pub mod compare;
mod display;
mod formats;
mod launcher;
mod map_results;
mod observation;
mod play;
mod process;
mod program;
mod schedule;
mod scratch_folder;
mod summary;
mod transcript;
mod trial;
mod valgrind;
mod verdict;
mod wall_images;

pub use display::Display;
pub use formats::{MapFormat, TextureFormat};
pub use launcher::Launcher;
pub use map_results::MapResults;
pub use play::PlayResults;
pub use program::Program;
pub use schedule::Schedule;
pub use scratch_folder::ScratchFolder;
pub use summary::Summary;
pub use trial::Examiner;
pub use valgrind::version as valgrind_version;
pub use wall_images::WallImages;
