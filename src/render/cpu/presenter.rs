//! Drawing straight into a window's buffer, with no Vulkan or GL.

use std::num::NonZeroU32;
use std::sync::Arc;

use fearless_simd::Level as SimdLevel;
use image::RgbaImage;

use super::Offscreen;
use crate::Error;
use crate::render::Look;
use crate::render::canvas::Canvas;
use crate::render::scene::Scene;
use crate::render::window::{NativeWindow, Present, Presentation, Shown};

pub(in crate::render) struct Presenter {
    offscreen: Offscreen,
    surface: softbuffer::Surface<Arc<dyn NativeWindow>, Arc<dyn NativeWindow>>,
}

fn failure(error: softbuffer::SoftBufferError) -> Error {
    Error::System(format!("cannot show pictures in the window: {error}"))
}

impl Presenter {
    pub fn new(window: &Arc<dyn NativeWindow>, look: Look) -> Result<Self, Error> {
        let context = softbuffer::Context::new(window.clone()).map_err(failure)?;
        let surface = softbuffer::Surface::new(&context, window.clone()).map_err(failure)?;
        Ok(Self {
            offscreen: Offscreen::new(SimdLevel::new(), look),
            surface,
        })
    }
}

impl Present for Presenter {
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
