//! A [`scene::Scene`] to pixels, in memory ([`Canvas`]) or in a window ([`Present`]). Knows no
//! game.

mod added_images;
mod camera;
mod canvas;
mod clearance;
mod color;
pub(crate) mod compare;
mod cpu;
mod flat_world;
mod gpu;
mod label;
mod light;
mod lighting;
mod outlook;
pub(crate) mod packed_maze;
#[cfg(target_family = "wasm")]
mod page;
mod patch;
mod placement;
pub(crate) mod probe;
mod rays;
mod ripmap;
pub(crate) mod scene;
mod srgb;
mod terrain;
#[cfg(test)]
mod tests;
pub(crate) mod texture;
mod window;

pub(crate) use self::canvas::{Canvas, cpu_canvas, open_canvas};
pub(crate) use self::color::premultiplied;
pub(crate) use self::cpu::{Geometry, use_threads};
pub(crate) use self::gpu::Guest;
pub use self::label::Label;
#[cfg(target_family = "wasm")]
pub(crate) use self::page::{CanvasGpu, CanvasPixels};
pub(crate) use self::rays::{WallAhead, first_wall};
#[cfg(not(target_family = "wasm"))]
pub(crate) use self::window::present_on_cpu;
pub(crate) use self::window::{NativeWindow, Present, Presentation, Shown, present_on_gpu};

/// How the world is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Look {
    /// Filtered and lit.
    #[default]
    Modern,
    /// The exact picture of a textbook raycaster: the nearest texel, and no shading.
    Classic,
}

/// What draws the pictures. Each draws both looks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum RendererKind {
    /// A hardware GPU. Failing that the CPU, which is faster than a software driver.
    #[default]
    Auto,
    /// Any graphics driver, or an error.
    Gpu,
    /// The CPU. No graphics driver is loaded.
    Cpu,
}

/// What a renderer is chosen by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Choice {
    pub kind: RendererKind,
    pub look: Look,
}

impl Choice {
    pub fn tries_gpu(self) -> bool {
        matches!(self.kind, RendererKind::Auto | RendererKind::Gpu)
    }
}

/// The passes of a frame, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Pass {
    Cast,
    Shade,
    Sprites,
    Overlay,
}

impl Pass {
    /// Its place in [`PASSES`] and in [`PassTimes`].
    fn index(self) -> usize {
        match self {
            Self::Cast => 0,
            Self::Shade => 1,
            Self::Sprites => 2,
            Self::Overlay => 3,
        }
    }
}

/// The names of the passes of a frame, in order.
pub(crate) const PASSES: [&str; 4] = ["cast", "shade", "sprites", "overlay"];

/// The milliseconds that each of [`PASSES`] took.
pub(crate) type PassTimes = [f64; PASSES.len()];
