//! Running a student's cub3D or so_long on maps, described in `docs/testing.md`.
//!
//! A trial is one map with what the subject's rules expect of it. The program is run once for
//! each, and what is observed of it is held to that expectation. The program is trusted with
//! nothing: not to end, not to keep quiet, and not to take its children with it.
//!
//! It is then played in its window.

mod cases;
mod causes;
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

pub(crate) use display::Display;
pub(crate) use formats::{MapFormat, TextureFormat};
pub(crate) use launcher::Launcher;
pub(crate) use map_results::MapResults;
pub(crate) use play::PlayResults;
pub(crate) use program::Program;
pub(crate) use schedule::Schedule;
pub(crate) use scratch_folder::ScratchFolder;
pub(crate) use summary::Summary;
pub(crate) use trial::Examiner;
pub(crate) use valgrind::check_installed as check_valgrind;
pub(crate) use wall_images::WallImages;
