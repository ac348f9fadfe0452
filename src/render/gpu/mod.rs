//! The wgpu renderer: four passes, in one submit a frame. Nothing is read back to show a frame.
//!
//! [`painter`] records the passes into any target; [`offscreen`] and [`presenter`] give it a texture or a window.

mod assets;
mod atlas;
mod buffers;
mod context;
mod offscreen;
mod painter;
mod pipelines;
mod presenter;
mod resources;
mod ripmap;
mod timer;
mod types;

pub(super) use self::context::Context;
pub(super) use self::offscreen::Offscreen;
pub(super) use self::presenter::Presenter;
