//! A [`scene::Scene`] to pixels, in memory ([`Canvas`]) or in a window ([`Present`]). Knows no
//! game.

mod canvas;
mod color;
mod cpu;
mod gpu;
mod lighting;
pub(crate) mod packed_maze;
mod placement;
mod rays;
pub(crate) mod scene;
#[cfg(test)]
mod tests;
pub(crate) mod texture;
mod window;

pub(crate) use self::canvas::{Canvas, open_canvas};
pub(crate) use self::color::premultiplied;
pub(crate) use self::cpu::use_threads;
pub(crate) use self::window::{
    NativeWindow, Present, Presentation, Shown, present_on_cpu, present_on_gpu,
};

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

/// What draws the pictures.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum RendererKind {
    /// A hardware GPU. Failing that, a software driver for the modern look and the CPU for the
    /// classic one. With no driver at all, the CPU and the classic look.
    #[default]
    Auto,
    /// Any graphics driver, or an error.
    Gpu,
    /// No graphics driver is loaded, and the look is always the classic one.
    Cpu,
}

/// What a renderer is chosen by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Choice {
    pub kind: RendererKind,
    pub look: Look,
}

impl Choice {
    /// The CPU renderer draws the classic look many times as fast as a software driver.
    fn takes_software_adapter(self) -> bool {
        self.kind == RendererKind::Gpu || self.look == Look::Modern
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
