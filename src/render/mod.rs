//! A [`scene::Scene`] to pixels, in memory ([`Canvas`]) or in a window ([`Present`]). Knows no game.

mod canvas;
mod cpu;
mod gpu;
mod lighting;
pub(crate) mod packed_maze;
mod placement;
pub(crate) mod scene;
#[cfg(test)]
mod tests;
mod window;

use std::borrow::Cow;

use image::RgbaImage;

pub(crate) use self::canvas::{Canvas, open_canvas};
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
    /// A hardware GPU. Failing that, a software driver for the modern look and the CPU for the classic one. With no
    /// driver at all, the CPU and the classic look.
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
pub(crate) const PASSES: [&str; 4] = ["cast", "shade", "sprites", "overlay"];

/// The milliseconds that each of [`PASSES`] took.
pub(crate) type PassTimes = [f64; PASSES.len()];

/// `a * b / 255`, rounded as a GPU's blender rounds it.
fn scale_byte(a: u8, b: u8) -> u8 {
    let product = u32::from(a) * u32::from(b) + 128;
    ((product + (product >> 8)) >> 8) as u8
}

fn premultiplied_color([red, green, blue, alpha]: [u8; 4]) -> [u8; 4] {
    [
        scale_byte(red, alpha),
        scale_byte(green, alpha),
        scale_byte(blue, alpha),
        alpha,
    ]
}

pub(crate) fn premultiplied(image: Cow<'_, RgbaImage>) -> RgbaImage {
    let mut image = image.into_owned();
    image
        .pixels_mut()
        .for_each(|pixel| pixel.0 = premultiplied_color(pixel.0));
    image
}
