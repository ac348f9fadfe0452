//! A GPU raycasting engine for the maps of the 42 school's cub3D and so_long projects.
//!
//! There are three steps: load a [`Level`], step a [`Game`], and draw it with a [`Renderer`].
//!
//! ```no_run
//! use cub3d::{Button, Command, Game, Level, RenderOptions, Renderer, Rules};
//!
//! let level = Level::load("maps/01.cub", Rules::Normal)?;
//! let mut game = Game::new(&level);
//! for _ in 0..cub3d::TICKS_PER_SECOND {
//!     game.step(Command::default().hold(Button::Forward));
//! }
//! let mut renderer = Renderer::new(RenderOptions::default())?;
//! renderer.draw(&game)?.save_png("one-second-in.png")?;
//! # Ok::<(), cub3d::Error>(())
//! ```

#![warn(missing_docs)]
#![cfg_attr(
    target_family = "wasm",
    allow(dead_code, unused_imports, reason = "a web page has no command line")
)]

#[cfg(not(target_family = "wasm"))]
mod cli;
mod console;
mod digest;
mod edit;
mod error;
mod features;
mod format;
#[cfg(fuzzing)]
#[doc(hidden)]
pub mod fuzzing;
mod game;
mod grid;
mod input;
#[cfg(not(target_family = "wasm"))]
mod interrupt;
mod memory;
mod output;
mod platform;
mod render;
mod renderer;
mod services;
mod shell;
mod store;
#[cfg(not(target_family = "wasm"))]
mod tester;
#[cfg(test)]
mod testing;
mod view;

#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub use cli::run_command_line;
pub use error::Error;
pub use format::{Finding, Level, Report, Rules, Severity};
pub use game::{Button, Command, Game, Outcome, TICKS_PER_SECOND};
pub use render::{Look, RendererKind};
pub use renderer::{Picture, RenderOptions, Renderer};
