//! Both looks without a GPU, from the same scene.
//!
//! Rays are cast into arrays first. The picture is then cut into bands of rows, which all cores
//! share out, and each band gets its walls, sprites and overlay while it is in the cache. Nothing is
//! allocated once a frame as large and as full has been drawn, and no pixel of an earlier frame is
//! used.

mod apart;
mod band;
mod bounded;
mod classic;
mod geometry;
mod modern;
mod offscreen;
mod overlay;
mod painter;
mod pixels;
mod spans;
mod stretch;

pub use self::geometry::Geometry;
pub use self::offscreen::Offscreen;
pub use self::painter::Painter;
pub use self::pixels::to_rgba;

/// Makes the calling thread one of `threads` workers (by default, one a core), which saves a
/// hand-over each frame. For a program's main thread: it configures rayon's global pool, and does
/// nothing if that has been done.
pub fn use_threads(threads: Option<usize>) {
    _ = rayon::ThreadPoolBuilder::new()
        .num_threads(threads.unwrap_or(0))
        .use_current_thread()
        .build_global();
}
