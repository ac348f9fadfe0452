//! The library's way to draw on a caller's own GPU device.

use std::fmt;

use cub3d_format::Error;
use cub3d_game::Sight;
use cub3d_render::scene::Scene;
use cub3d_render::{ExternalRenderer, wgpu};
use glam::uvec2;

use super::batch::{about_sight, gpu::resize};
use super::composer::Composer;
use super::render_options::RenderOptions;

/// Draws on the caller's [`wgpu`] device, into the caller's texture. Nothing is read back.
///
/// `examples/embed.rs` puts the game on the faces of a cube with it.
///
/// ```
/// # use cub3d_engine as cub3d;
/// use cub3d::{Game, Level, RenderOptions, TextureRenderer, wgpu};
///
/// # fn main() -> Result<(), Box<dyn std::error::Error>> {
/// let instance = wgpu::Instance::default();
/// let Ok(adapter) = pollster::block_on(instance.request_adapter(&Default::default())) else {
///     return Ok(());
/// };
/// let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
/// let screen = device.create_texture(&wgpu::TextureDescriptor {
///     label: None,
///     size: wgpu::Extent3d { width: 320, height: 200, depth_or_array_layers: 1 },
///     mip_level_count: 1,
///     sample_count: 1,
///     dimension: wgpu::TextureDimension::D2,
///     format: wgpu::TextureFormat::Rgba8UnormSrgb,
///     usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING,
///     view_formats: &[],
///     texture_binding_view_dimension: None,
/// });
///
/// let mut renderer = TextureRenderer::new(&adapter, &device, &queue, RenderOptions::default())?;
/// renderer.draw(&Game::new(&Level::built_in("01")?), &screen)?;
/// # Ok(())
/// # }
/// ```
pub struct TextureRenderer {
    guest: ExternalRenderer,
    composer: Composer,
    /// Those of the last batch.
    scenes: Vec<Scene>,
}

impl TextureRenderer {
    /// Creates a renderer on `device`. The options' renderer is not used, and their size only by
    /// [`TextureRenderer::draw_batch`]. The device keeps its own error and device-lost handlers.
    ///
    /// # Errors
    /// [`Error::Input`] if an option is out of range, and [`Error::Unsupported`] if the device
    /// lacks compute shaders or any of [`wgpu::Limits::downlevel_defaults`].
    pub fn new(
        adapter: &wgpu::Adapter,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        options: RenderOptions,
    ) -> Result<Self, Error> {
        Ok(Self {
            composer: Composer::new(options)?,
            scenes: Vec::new(),
            guest: ExternalRenderer::new(adapter, device, queue, options.look)?,
        })
    }

    /// Submits a frame that is as large as the texture, and does not wait for it. Whatever is
    /// submitted later sees it.
    ///
    /// The texture must belong to the renderer's device, be `Rgba8Unorm` or `Bgra8Unorm` with or
    /// without sRGB, and have the usage `RENDER_ATTACHMENT`; a surface texture will do. Either way
    /// it receives sRGB bytes. The modern look blends best in an sRGB format, and the classic look
    /// is exact in the others.
    ///
    /// # Errors
    /// [`Error::Unsupported`] for any other texture, and those of
    /// [`Renderer::picture`](crate::Renderer::picture).
    pub fn draw<'a>(
        &mut self,
        sight: impl Into<Sight<'a>>,
        target: &wgpu::Texture,
    ) -> Result<(), Error> {
        let size = uvec2(target.width(), target.height());
        self.guest
            .draw(self.composer.compose(sight.into(), size)?, target)
    }

    /// Like [`TextureRenderer::draw`], for many sights at once, as a [`Batch`](crate::Batch) draws
    /// them. The pictures have the options' size. They lie side by side from the top left, with as
    /// many in a row as fit; the rest of the texture becomes black.
    ///
    /// # Errors
    /// As for [`TextureRenderer::draw`]. Also [`Error::Input`] if the pictures do not fit, and
    /// [`Error::Unsupported`] if the device has fewer than five storage buffers in a shader stage.
    /// [`wgpu::Limits::default`] has eight.
    pub fn draw_batch(
        &mut self,
        sights: &[Sight<'_>],
        target: &wgpu::Texture,
    ) -> Result<(), Error> {
        let size = self.composer.options.size();
        resize(&mut self.scenes, sights.len());
        for (index, (&sight, scene)) in sights.iter().zip(&mut self.scenes).enumerate() {
            let composed = self.composer.compose(sight, size);
            scene.copy_from(composed.map_err(|error| about_sight(error, index))?);
        }
        self.guest.draw_tiles(&self.scenes, size, target)
    }
}

impl fmt::Debug for TextureRenderer {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("TextureRenderer")
            .field("options", &self.composer.options)
            .finish_non_exhaustive()
    }
}
