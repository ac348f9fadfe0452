//! Renders a [`scene::Scene`] to pixels, in memory ([`Canvas`]) or in a window ([`Present`]).
//! Independent of any game.

/// The path of `shaders/NAME.wgsl`.
macro_rules! shader_path {
    ($name:literal) => {
        concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/",
            env!("ASSET_ROOT"),
            "/shaders/",
            $name,
            ".wgsl"
        )
    };
}

mod added_images;
mod camera;
mod canvas;
mod clearance;
mod color;
pub mod cpu;
pub mod flat_world;
mod frame_setup;
#[cfg(feature = "gpu")]
pub mod gpu;
mod light;
pub mod lighting;
pub mod packed_maze;
mod patch;
mod pixel_format;
mod placement;
pub mod probe;
mod ray_lanes;
pub mod rays;
#[cfg(feature = "gpu")]
mod recent_levels;
mod ripmap;
pub mod scene;
mod simd;
mod srgb;
mod terrain;
pub mod texture;
mod tracer;
pub mod trial;
mod window;

use cub3d_format::Error;
use serde::{Deserialize, Serialize};
#[cfg(feature = "gpu")]
pub use wgpu;

pub use self::canvas::{Canvas, cpu_canvas, no_gpu_feature, open_canvas};
pub use self::color::premultiplied;
pub use self::cpu::{Geometry, use_threads};
#[cfg(feature = "gpu")]
pub use self::gpu::ExternalRenderer;
pub use self::pixel_format::PixelFormat;
pub use self::rays::{WallAhead, first_wall};
pub use self::window::{NativeWindow, Present, Presentation, Shown};

/// How the world is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Look {
    /// Filtered and lit.
    #[default]
    Modern,
    /// The exact picture of a textbook raycaster: the nearest texel, and no shading.
    Classic,
}

/// Which renderer draws the pictures. Each supports both looks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum RendererKind {
    /// A hardware GPU if there is one. Otherwise the CPU, which is faster than a software driver.
    #[default]
    Auto,
    /// Any graphics driver, including a software one. It is an error if there is none.
    Gpu,
    /// The CPU. No graphics driver is loaded.
    Cpu,
}

/// The options that select a renderer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choice {
    pub kind: RendererKind,
    pub look: Look,
}

impl Choice {
    pub fn tries_gpu(self) -> bool {
        matches!(self.kind, RendererKind::Auto | RendererKind::Gpu)
    }

    /// What `open` makes on a GPU, or `None` if the CPU is to draw.
    pub async fn on_gpu<T>(
        self,
        open: impl AsyncFnOnce() -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        if !self.tries_gpu() {
            return Ok(None);
        }
        match open().await {
            Err(error) if self.kind == RendererKind::Auto => {
                log::info!("falling back to the CPU renderer: {error}");
                Ok(None)
            }
            result => result.map(Some),
        }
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
    /// The pass's index in [`PASSES`] and in [`PassTimes`].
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
pub const PASSES: [&str; 4] = ["cast", "shade", "sprites", "overlay"];

/// The milliseconds that each of [`PASSES`] took.
pub type PassTimes = [f64; PASSES.len()];
