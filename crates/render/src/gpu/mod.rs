//! The wgpu renderer: four passes, in one submit a frame. Nothing is read back to show a frame.
//!
//! `painter` records `passes` into any target. `offscreen`, `presenter` and `external`
//! give it a texture, a window, or another program's texture.

mod assets;
mod atlas;
mod bind_groups;
mod buffers;
mod context;
mod external;
mod offscreen;
mod painter;
mod passes;
mod pipelines;
mod presenter;
mod resources;
mod scratch;
mod shaders;
mod sheets;
mod span_rows;
mod timer;
mod types;

pub use self::context::Context;
pub use self::external::ExternalRenderer;
pub use self::offscreen::Offscreen;
pub use self::presenter::Presenter;
