//! The classic look without a GPU, from the same scene.
//!
//! Rays are cast into arrays first. The picture is then cut into bands of rows, which all cores
//! share out, and each band gets its walls, sprites and overlay while it is in the cache. A pixel
//! is `0x00RRGGBB`, as windows take it. Nothing is allocated once a frame as large and as full has
//! been drawn, and no pixel of an earlier frame is used.

mod band;
mod cast;
mod offscreen;
mod overlay;
mod painter;
mod planes;
mod presenter;
mod slices;
mod sprites;
mod texels;

pub(super) use self::offscreen::Offscreen;
#[cfg(test)]
pub(super) use self::painter::Painter;
pub(super) use self::presenter::Presenter;

/// Makes the calling thread one of `threads` workers (by default, one a core), which saves a
/// hand-over each frame. For a program's main thread: it configures rayon's global pool, and does
/// nothing if that has been done.
pub(crate) fn use_threads(threads: Option<usize>) {
    _ = rayon::ThreadPoolBuilder::new()
        .num_threads(threads.unwrap_or(0))
        .use_current_thread()
        .build_global();
}
