//! The `cub3d` program, and under the same name all of `cub3d-engine`, its library.
//!
//! A program that needs no window or sound builds much less by depending on that crate alone.
//!
//! There are three steps: load a [`Level`], step a [`Game`], and draw it with a [`Renderer`].
//!
//! ```
//! use cub3d::{Button, Command, Game, Level, RenderOptions, Renderer};
//!
//! let level = Level::built_in("01")?;
//! let mut game = Game::new(&level);
//! for _ in 0..cub3d::TICKS_PER_SECOND {
//!     game.step(Command::default().hold(Button::Forward));
//! }
//! let mut renderer = Renderer::new(RenderOptions::default())?;
//! let picture = renderer.draw(&game)?;
//! assert_eq!(picture.rgba().len(), 4 * 1280 * 720);
//! # Ok::<(), cub3d::Error>(())
//! ```

mod built;
#[cfg(not(target_family = "wasm"))]
mod cli;
mod console;
#[cfg(fuzzing)]
#[doc(hidden)]
pub mod fuzzing;
#[cfg(not(target_family = "wasm"))]
mod interrupt;
#[cfg(all(feature = "multiplayer", not(target_family = "wasm")))]
mod net;
mod platform;
mod services;
#[cfg(test)]
mod tests;

pub use cub3d_engine::*;

#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub use self::cli::run_command_line;
