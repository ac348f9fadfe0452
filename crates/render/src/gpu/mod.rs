//! The wgpu renderer: four passes, in one submit a frame. Nothing is read back to show a frame.
//!
//! `painter` records `passes` into any target. `offscreen`, `presenter` and `external`
//! give it a texture, a window, or another program's texture. `tiles` does the same for many
//! pictures at once. Both keep what they have uploaded in a `stage`.

mod adapters;
mod atlas;
mod batch;
mod bind_groups;
mod buffers;
mod context;
mod external;
mod levels;
mod light_maps;
mod offscreen;
mod painter;
mod passes;
mod pipelines;
mod presenter;
mod resources;
mod scratch;
mod shaders;
mod sheets;
mod shelves;
mod shot;
mod span_rows;
mod stage;
mod stream;
mod tables;
mod tiles;
mod timer;
mod types;

pub use self::adapters::{Candidate, DRIVER_HINT};
pub use self::batch::OffscreenBatch;
pub use self::context::Context;
pub use self::external::ExternalRenderer;
pub use self::offscreen::Offscreen;
pub use self::presenter::Presenter;
