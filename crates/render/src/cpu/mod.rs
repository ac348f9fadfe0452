//! Both looks without a GPU, from the same scene.
//!
//! Rays are first cast into arrays. The picture is then cut into bands of rows, which are shared
//! among all cores, and each band gets its walls, sprites and overlay while it is in the cache. A
//! frame allocates only if it is larger or fuller than any before it, and uses no pixel of an
//! earlier frame.

mod band;
mod classic;
mod geometry;
mod modern;
mod offscreen;
mod overlay;
mod painter;
mod pixels;
mod prepared;
mod spans;
mod stretch;
mod threads;

pub use self::geometry::Geometry;
pub(crate) use self::modern::IdleLightMaps;
pub use self::offscreen::Offscreen;
pub use self::painter::Painter;
pub use self::pixels::to_rgba;
pub(crate) use self::prepared::PreparedTextures;
pub use self::threads::{Caller, Pool, Threads};

/// Makes the calling thread one of `threads` workers (by default, one per core), which saves a
/// thread hand-over each frame. Call it from the main thread. It configures rayon's global pool,
/// and does nothing if that is already configured.
pub fn use_threads(threads: Option<usize>) {
    _ = rayon::ThreadPoolBuilder::new()
        .num_threads(threads.unwrap_or(0))
        .use_current_thread()
        .build_global();
}
