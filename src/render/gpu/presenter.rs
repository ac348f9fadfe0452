//! Drawing into a window's surface.

use std::sync::Arc;

use image::RgbaImage;
use wgpu::{CurrentSurfaceTexture as Acquired, TextureFormat};

use super::painter::Painter;
use super::{Context, context, offscreen};
use crate::Error;
use crate::render::scene::Scene;
use crate::render::screen::Window;
use crate::render::{Look, Shown};

/// Best first. The plain ones take the classic look's bytes as they are; for the others the shaders decode.
const FORMATS: [TextureFormat; 4] = [
    TextureFormat::Bgra8Unorm,
    TextureFormat::Rgba8Unorm,
    TextureFormat::Bgra8UnormSrgb,
    TextureFormat::Rgba8UnormSrgb,
];

pub(in crate::render) struct Presenter {
    painter: Painter,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    configured: bool,
}

impl Presenter {
    pub fn new(window: &Arc<dyn Window>, look: Look) -> Result<Self, Error> {
        // GL can present only if the instance knows the display.
        let descriptor = wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(window.clone()));
        let instance = wgpu::Instance::new(descriptor);
        let surface = instance.create_surface(window.clone()).map_err(|_| context::no_driver())?;
        let context = Context::open(&instance, Some(&surface))?;
        let offered = surface.get_capabilities(&context.adapter).formats;
        let (Some(format), Some(default)) = (
            FORMATS.into_iter().find(|format| offered.contains(format)),
            surface.get_default_config(&context.adapter, 1, 1),
        ) else {
            return Err(context.failure("the window offers no 8-bit colour format"));
        };
        let config = wgpu::SurfaceConfiguration { format, present_mode: wgpu::PresentMode::Fifo, ..default };
        Ok(Self { painter: Painter::new(context, look, format), surface, config, configured: false })
    }

    pub fn adapter(&self) -> &str {
        &self.painter.context.name
    }

    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.painter.warnings)
    }

    /// After an error, make a new presenter.
    pub fn show(&mut self, scene: &Scene, timed: bool, before_present: &dyn Fn()) -> Result<Shown, Error> {
        let context = &self.painter.context;
        let size: (u32, u32) = scene.size.min(glam::UVec2::splat(context.largest_texture())).into();
        context.check()?;
        if !self.configured || size != (self.config.width, self.config.height) {
            (self.config.width, self.config.height) = size;
            self.surface.configure(&context.device, &self.config);
            context.check()?;
        }
        let acquired = self.surface.get_current_texture();
        // A suboptimal frame is still shown: configuring while a frame is held would panic.
        self.configured = !matches!(acquired, Acquired::Suboptimal(_) | Acquired::Outdated);
        let frame = match acquired {
            Acquired::Success(frame) | Acquired::Suboptimal(frame) => frame,
            Acquired::Timeout | Acquired::Occluded | Acquired::Outdated => return Ok(Shown::Skipped),
            Acquired::Lost => return Err(context.failure("the window's surface was lost")),
            Acquired::Validation => return context.check().and(Err(context.failure("no frame could be acquired"))),
        };
        let times = self.painter.paint(scene, &frame.texture.create_view(&Default::default()), timed)?;
        before_present();
        self.painter.context.queue.present(frame);
        Ok(Shown::Presented(times))
    }

    pub fn picture(&mut self, scene: &Scene) -> Result<RgbaImage, Error> {
        let target = self.painter.target(scene.size)?;
        offscreen::picture(&mut self.painter, scene, &target)
    }
}
