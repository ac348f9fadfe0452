//! `cub3d._native`: the library and the tasks, for Python. `cub3d/_native.pyi` has the types, and
//! the comments on Python's classes and methods are their docstrings.

mod arguments;
mod arrays;
mod environments;
mod errors;
mod game;
mod infos;
mod level;
mod recording;
mod records;
mod renderer;
mod task;
mod threads;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        environments::Environments,
        game::{Bot, Game},
        level::{Level, check, check_text},
        recording::Recording,
        renderer::{Renderer, Sight},
        task::Task,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const TICKS_PER_SECOND: u32 = cub3d_engine::TICKS_PER_SECOND;
    #[pymodule_export]
    const FARTHEST_DEPTH: f32 = cub3d_tasks::FARTHEST_DEPTH;
    #[pymodule_export]
    const STATE_LENGTH: usize = cub3d_tasks::STATE_LENGTH;
    #[pymodule_export]
    const STATE_LIMIT: f32 = cub3d_tasks::STATE_LIMIT;
}
