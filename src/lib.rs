//! A GPU raycasting engine for the maps of the 42 school's cub3D and so_long projects.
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
//!
//! | To | See |
//! | --- | --- |
//! | Set up | [`Level::load`], [`Level::from_memory`], [`Game::with_options`], [`Recording`] |
//! | Look into a game | [`Game::player`], [`Game::things`], [`Game::events`], [`Game::cell`], [`Game::cast_ray`] |
//! | Draw | [`Viewpoint`], [`Renderer::draw_into`], [`Renderer::trace`], [`TextureRenderer`] |
//!
//! Lengths are in cells: x runs east, y south and z up. Angles are in compass degrees.

#![warn(missing_docs)]
#![cfg_attr(
    target_family = "wasm",
    allow(dead_code, unused_imports, reason = "a web page has no command line")
)]

mod api;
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
mod services;
mod shell;
mod storage;
mod store;
#[cfg(not(target_family = "wasm"))]
mod tester;
#[cfg(test)]
mod testing;
mod view;

pub use api::{
    GameOptions, MapCell, MapCellKind, Picture, Player, RayHit, Recording, RenderOptions, Renderer,
    Sight, TextureRenderer, Thing, ThingKind, Viewpoint,
};
#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub use cli::run_command_line;
pub use error::Error;
pub use format::{
    Ammunition, EnemyKind, Finding, Item, KeyColor, Level, Report, Rules, Severity, Weapon,
};
pub use game::{Button, Command, Difficulty, Event, Game, Outcome, TICKS_PER_SECOND};
pub use render::{Label, Look, RendererKind};
/// The wgpu that [`TextureRenderer`] takes. A later release may have a later one.
pub use wgpu;
