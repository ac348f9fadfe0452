//! Drawing into a texture, and reading it back.

use cub3d_format::{Error, memory};
use glam::UVec2;
use image::RgbaImage;
use wgpu::TextureFormat;

use super::painter::{Painter, UPLOADED_LEVELS};
use super::passes::{SCREEN_TRIANGLE, begin_pass};
use super::resources::{OwnedView, size_of_view};
use super::{Context, pipelines};
use crate::scene::{BLACK, Scene};
use crate::{Canvas, Look, PassTimes};

pub(super) const PIXEL_BYTES: u32 = 4;

/// The modern look blends best in an sRGB format, and the classic look is exact in the other.
pub(super) fn format_for(look: Look) -> TextureFormat {
    match look {
        Look::Modern => TextureFormat::Rgba8UnormSrgb,
        Look::Classic => TextureFormat::Rgba8Unorm,
    }
}

pub struct Offscreen {
    painter: Painter,
    target: Option<OwnedView>,
    flat: Option<wgpu::RenderPipeline>,
}

impl Offscreen {
    pub fn new(context: Context, look: Look) -> Self {
        Self::with_format(context, look, format_for(look))
    }

    pub fn with_format(context: Context, look: Look, format: TextureFormat) -> Self {
        Self {
            painter: Painter::new(context, look, format, UPLOADED_LEVELS),
            target: None,
            flat: None,
        }
    }

    pub fn lose_device(&self) {
        self.painter.context.device.destroy();
    }

    fn target(&mut self, size: UVec2) -> Result<wgpu::TextureView, Error> {
        let kept = self.target.take().filter(|view| size_of_view(view) == size);
        let target = match kept {
            Some(view) => view,
            None => self.painter.target(size)?,
        };
        Ok(wgpu::TextureView::clone(self.target.insert(target)))
    }
}

impl Canvas for Offscreen {
    fn renderer(&self) -> &'static str {
        "gpu"
    }

    fn adapter(&self) -> &str {
        &self.painter.context.name
    }

    fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.painter.warnings)
    }

    fn draw(&mut self, scene: &Scene, timed: bool) -> Result<Option<PassTimes>, Error> {
        let target = self.target(scene.screen)?;
        let times = self.painter.paint(scene, &target, timed)?;
        self.painter.context.finish()?;
        Ok(times)
    }

    fn draw_flat(&mut self, size: UVec2) -> Result<(), Error> {
        let target = self.target(size)?;
        let context = &self.painter.context;
        let format = target.texture().format();
        let pipeline = self
            .flat
            .get_or_insert_with(|| pipelines::flat(context, format));
        let mut encoder = context.device.create_command_encoder(&Default::default());
        let mut pass = begin_pass(&mut encoder, &target, Some(BLACK), None);
        pass.set_pipeline(pipeline);
        pass.draw(SCREEN_TRIANGLE, 0..1);
        drop(pass);
        context.queue.submit([encoder.finish()]);
        context.finish()
    }

    fn picture(&mut self, scene: &Scene) -> Result<RgbaImage, Error> {
        let target = self.target(scene.screen)?;
        picture(&mut self.painter, scene, &target)
    }

    fn draw_into(&mut self, scene: &Scene, rgba: &mut [u8]) -> Result<(), Error> {
        let target = self.target(scene.screen)?;
        self.painter.paint(scene, &target, false)?;
        read_back(&self.painter.context, &target, rgba)
    }
}

/// Draws a frame into `target` and reads it back.
pub(super) fn picture(
    painter: &mut Painter,
    scene: &Scene,
    target: &wgpu::TextureView,
) -> Result<RgbaImage, Error> {
    painter.paint(scene, target, false)?;
    let size = size_of_view(target);
    // Memory for the picture and for its readback buffer.
    if !memory::can_allocate(2 * u64::from(PIXEL_BYTES) * size.as_u64vec2().element_product()) {
        return Err(memory::no_memory_for_picture(size));
    }
    let mut image = RgbaImage::new(size.x, size.y);
    read_back(&painter.context, target, &mut image)?;
    Ok(image)
}

fn read_back(context: &Context, target: &wgpu::TextureView, rgba: &mut [u8]) -> Result<(), Error> {
    context.read_buffer(&copy_out(context, target)?, |bytes| {
        unpad(bytes, target, rgba)
    })
}

fn padded_row(width: u32) -> u32 {
    (PIXEL_BYTES * width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
}

/// A buffer for a target of this size.
pub(super) fn readback_buffer(context: &Context, size: UVec2) -> wgpu::Buffer {
    let usage = wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST;
    let bytes = u64::from(padded_row(size.x)) * u64::from(size.y);
    context.buffer("readback", bytes, usage)
}

/// Copies the first `rows` of a target into its [`readback_buffer`].
pub(super) fn copy_to_buffer(
    encoder: &mut wgpu::CommandEncoder,
    target: &wgpu::TextureView,
    rows: u32,
    buffer: &wgpu::Buffer,
) {
    let texture = target.texture();
    let layout = wgpu::TexelCopyBufferLayout {
        bytes_per_row: Some(padded_row(texture.width())),
        ..Default::default()
    };
    let extent = wgpu::Extent3d {
        height: rows,
        ..texture.size()
    };
    let to = wgpu::TexelCopyBufferInfo { buffer, layout };
    encoder.copy_texture_to_buffer(texture.as_image_copy(), to, extent);
}

/// Submits a copy of the target into a buffer, whose rows are padded.
pub(super) fn copy_out(
    context: &Context,
    target: &wgpu::TextureView,
) -> Result<wgpu::Buffer, Error> {
    let size = size_of_view(target);
    let buffer = readback_buffer(context, size);
    let mut encoder = context.device.create_command_encoder(&Default::default());
    copy_to_buffer(&mut encoder, target, size.y, &buffer);
    context.check()?;
    context.queue.submit([encoder.finish()]);
    Ok(buffer)
}

/// Converts the padded rows from [`copy_out`] to RGBA.
pub(super) fn unpad(bytes: &[u8], target: &wgpu::TextureView, rgba: &mut [u8]) {
    let texture = target.texture();
    let row = (PIXEL_BYTES * texture.width()) as usize;
    let padded_rows = bytes.chunks_exact(bytes.len() / texture.height() as usize);
    for (to, from) in rgba.chunks_exact_mut(row).zip(padded_rows) {
        to.copy_from_slice(&from[..row]);
    }
    if texture.format().remove_srgb_suffix() == TextureFormat::Bgra8Unorm {
        for pixel in rgba.chunks_exact_mut(PIXEL_BYTES as usize) {
            pixel.swap(0, 2);
        }
    }
}
