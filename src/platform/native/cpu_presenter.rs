//! Drawing straight into a window's buffer, with no Vulkan or GL.

use std::num::NonZeroU32;
use std::sync::Arc;

use cub3d_format::Error;
use cub3d_render::cpu::Offscreen;
use cub3d_render::scene::Scene;
use cub3d_render::{Canvas, Look, NativeWindow, Present, Presentation, Shown};
use image::RgbaImage;

pub(super) struct CpuPresenter {
    offscreen: Offscreen,
    surface: softbuffer::Surface<Arc<dyn NativeWindow>, Arc<dyn NativeWindow>>,
}

fn failure(error: softbuffer::SoftBufferError) -> Error {
    Error::System(format!("cannot show pictures in the window: {error}"))
}

impl CpuPresenter {
    pub fn new(window: &Arc<dyn NativeWindow>, look: Look) -> Result<Self, Error> {
        let context = softbuffer::Context::new(window.clone()).map_err(failure)?;
        let surface = softbuffer::Surface::new(&context, window.clone()).map_err(failure)?;
        Ok(Self {
            offscreen: Offscreen::best(look),
            surface,
        })
    }
}

impl Present for CpuPresenter {
    fn description(&self) -> String {
        self.offscreen.description()
    }

    fn waits_for_display(&self) -> bool {
        false
    }

    fn show(&mut self, scene: &Scene, how: &Presentation<'_>) -> Result<Shown, Error> {
        let [width, height] = scene
            .screen
            .to_array()
            .map(|side| NonZeroU32::new(side).unwrap_or(NonZeroU32::MIN));
        self.surface.resize(width, height).map_err(failure)?;
        let mut buffer = self.surface.buffer_mut().map_err(failure)?;
        let times = self
            .offscreen
            .painter
            .paint(scene, &mut buffer, how.timed)?;
        (how.before_present)();
        buffer.present().map_err(failure)?;
        Ok(Shown::Presented(times))
    }

    fn picture(&mut self, scene: &Scene) -> Result<RgbaImage, Error> {
        self.offscreen.picture(scene)
    }
}
