//! The wgpu renderer: four passes, in one submit a frame. Nothing is read back to show a frame.
//!
//! [`painter`] has [`passes`] recorded into any target; [`offscreen`] and [`presenter`] give it a
//! texture or a window.

mod assets;
mod atlas;
mod bind_groups;
mod buffers;
mod context;
mod offscreen;
mod painter;
mod passes;
mod pipelines;
mod presenter;
mod resources;
mod scratch;
mod shaders;
mod span_rows;
mod timer;
mod types;

pub(super) use self::context::Context;
pub(super) use self::offscreen::Offscreen;
pub(super) use self::presenter::Presenter;
