//! A GPU raycasting engine for the maps of the 42 school's cub3D and so_long projects. It has no
//! window, sound, terminal or command line, and no wgpu either without the default feature `gpu`.
//!
//! There are three steps: load a [`Level`], step a [`Game`], and draw it with a [`Renderer`].
//!
//! ```
//! # use cub3d_engine as cub3d;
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
//! | Set up | [`Level::load`], [`LoadOptions`], [`Game::with_options`], [`Recording`] |
//! | Look into a game | [`Game::player`], [`Game::things`], [`Game::events`], [`Game::cell`], [`Game::cast_ray`] |
//! | Draw | [`Viewpoint`], [`Renderer::draw_into`], [`Renderer::trace`], [`Batch`], `TextureRenderer` |
//!
//! Lengths are in cells: x runs east, y south and z up. Angles are in compass degrees.

#![warn(missing_docs)]

mod batch;
mod composer;
mod render_options;
mod renderer;
#[cfg(all(test, feature = "gpu"))]
mod tests;
#[cfg(feature = "gpu")]
mod texture_renderer;
#[doc(hidden)]
pub mod view;

pub use cub3d_format::{
    Ammunition, EnemyKind, Error, Features, Finding, Item, KeyColor, Label, Level, LoadOptions,
    MapCell, MapCellKind, Report, Rules, Severity, Weapon,
};
pub use cub3d_game::{
    Button, Command, Difficulty, Event, Game, GameOptions, MAX_PLAYERS, MatchOptions, Mode,
    Outcome, Player, PlayerId, RayHit, Recording, Sight, TICKS_PER_SECOND, Thing, ThingKind,
    Viewpoint,
};
/// The wgpu that [`TextureRenderer`] takes. A later release may have a later one.
#[cfg(feature = "gpu")]
pub use cub3d_render::wgpu;
pub use cub3d_render::{Look, PixelFormat, RendererKind};

pub use self::batch::{Batch, BatchOptions};
pub use self::render_options::RenderOptions;
pub use self::renderer::{Picture, Renderer};
#[cfg(feature = "gpu")]
pub use self::texture_renderer::TextureRenderer;
