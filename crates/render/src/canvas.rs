//! Drawing without a window.

use cub3d_format::Error;
use glam::UVec2;
use image::RgbaImage;

use super::scene::Scene;
use super::{Choice, Look, PassTimes, cpu};

pub trait Canvas: Send {
    /// `gpu` or `cpu`.
    fn renderer(&self) -> &'static str;

    fn adapter(&self) -> &str;

    fn description(&self) -> String {
        format!("{}, {}", self.renderer(), self.adapter())
    }

    /// Draws a frame and waits for it to finish. With `timed`, returns each pass's time if it can
    /// be measured.
    fn draw(&mut self, scene: &Scene, timed: bool) -> Result<Option<PassTimes>, Error>;

    /// Fills a frame with one colour and waits for it: the minimum cost of a frame.
    fn draw_flat(&mut self, size: UVec2) -> Result<(), Error>;

    fn picture(&mut self, scene: &Scene) -> Result<RgbaImage, Error>;

    /// Draws a frame into `rgba`, which has four bytes per pixel.
    fn draw_into(&mut self, scene: &Scene, rgba: &mut [u8]) -> Result<(), Error>;

    /// Returns and clears the warnings to show to the user.
    fn take_warnings(&mut self) -> Vec<String> {
        Vec::new()
    }
}

pub async fn open_canvas(choice: Choice) -> Result<Box<dyn Canvas>, Error> {
    let on_gpu = choice.on_gpu(async || gpu_canvas(choice).await).await?;
    Ok(on_gpu.unwrap_or_else(|| cpu_canvas(choice.look)))
}

#[cfg(feature = "gpu")]
async fn gpu_canvas(choice: Choice) -> Result<Box<dyn Canvas>, Error> {
    use crate::gpu::{Context, Offscreen};
    let context = Context::headless(choice).await?;
    Ok(Box::new(Offscreen::new(context, choice.look)))
}

#[cfg(not(feature = "gpu"))]
async fn gpu_canvas(_: Choice) -> Result<Box<dyn Canvas>, Error> {
    Err(no_gpu_feature())
}

pub fn no_gpu_feature() -> Error {
    Error::System(
        "this build cannot draw on a GPU\n help: turn on the feature `gpu` of cub3d-engine".into(),
    )
}

pub fn cpu_canvas(look: Look) -> Box<dyn Canvas> {
    Box::new(cpu::Offscreen::best(look))
}
