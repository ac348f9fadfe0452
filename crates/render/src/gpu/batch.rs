//! Drawing a batch into a texture, and reading it back.

use cub3d_format::{Error, memory};
use glam::{UVec2, uvec2};
use rayon::prelude::*;

use super::Context;
use super::offscreen::{PIXEL_BYTES, copy_to_buffer, format_for, readback_buffer};
use super::resources::{OwnedView, size_of_view};
use super::tiles::{TilePainter, corner};
use crate::scene::Scene;
use crate::{Look, PixelFormat};

/// In pixels: how wide the target is, unless a picture is wider.
const TARGET_WIDTH: u32 = 8192;

pub struct OffscreenBatch {
    painter: TilePainter,
    size: UVec2,
    format: wgpu::TextureFormat,
    /// The target and the buffer that it is copied to.
    target: Option<(OwnedView, wgpu::Buffer)>,
}

impl OffscreenBatch {
    /// For pictures of this size.
    pub fn new(context: Context, look: Look, size: UVec2) -> Result<Self, Error> {
        context.check_size(size)?;
        let format = format_for(look);
        Ok(Self {
            painter: TilePainter::new(context, look, format, size)?,
            size,
            format,
            target: None,
        })
    }

    /// Lowers the memory that the spans, the light maps and the target may each take.
    pub fn limit_memory(&mut self, bytes: u64) {
        self.painter.bytes = bytes;
    }

    pub fn adapter(&self) -> &str {
        &self.painter.context.name
    }

    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.painter.warnings)
    }

    /// How many pictures one target holds, across and down.
    fn grid(&self) -> UVec2 {
        let context = &self.painter.context;
        let largest = context.largest_texture();
        let bytes = self
            .painter
            .bytes
            .min(context.device.limits().max_buffer_size);
        let across = (TARGET_WIDTH.min(largest) / self.size.x).max(1);
        let row = (across * self.size.x * PIXEL_BYTES)
            .next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let rows = (bytes / u64::from(row)).min(largest.into()) as u32;
        uvec2(across, (rows / self.size.y).max(1))
    }

    /// The most scenes that [`Self::draw`] takes.
    pub fn capacity(&self) -> usize {
        self.grid().element_product() as usize
    }

    /// Draws each scene into its part of `pixels`. `meanwhile` is called while the GPU is at work.
    /// Returns the number of submits.
    pub fn draw(
        &mut self,
        scenes: &[Scene],
        (pixels, format): (&mut [u8], PixelFormat),
        meanwhile: impl FnOnce() -> Result<(), Error>,
    ) -> Result<u32, Error> {
        let (target, buffer) = self.target_for(scenes.len() as u32)?;
        let (size, width) = (self.size, size_of_view(&target).x);
        let rows = corner(scenes.len() - 1, size, width).y + size.y;
        let copy = |encoder: &mut _| copy_to_buffer(encoder, &target, rows, &buffer);
        let submits = self.painter.paint(scenes, &target, copy)?;
        meanwhile()?;
        let stride = buffer.size() as usize / size_of_view(&target).y as usize;
        let row_length = size.x as usize * format.bytes();
        self.painter.context.read_buffer(&buffer, |bytes| {
            let pictures = pixels.par_chunks_mut(row_length * size.y as usize);
            pictures.enumerate().for_each(|(nth, picture)| {
                let UVec2 { x, y } = corner(nth, size, width);
                let first = y as usize * stride + (x * PIXEL_BYTES) as usize;
                for (to, from) in picture
                    .chunks_mut(row_length)
                    .zip(bytes[first..].chunks(stride))
                {
                    format.copy_from_rgba(from.as_chunks().0, to);
                }
            });
        })?;
        Ok(submits)
    }

    /// A target with room for so many pictures, and its buffer.
    fn target_for(&mut self, count: u32) -> Result<(wgpu::TextureView, wgpu::Buffer), Error> {
        let across = self.grid().x.min(count);
        let needed = uvec2(across, count.div_ceil(across)) * self.size;
        let kept = self.target.take();
        let (view, buffer) = match kept.filter(|(view, _)| size_of_view(view).cmpge(needed).all()) {
            Some(target) => target,
            None => {
                let bytes = u64::from(PIXEL_BYTES) * needed.as_u64vec2().element_product();
                if !memory::can_allocate(2 * bytes) {
                    return Err(memory::no_memory_for_picture(needed));
                }
                let context = &self.painter.context;
                (
                    context.target(needed, self.format)?,
                    readback_buffer(context, needed),
                )
            }
        };
        let (view, buffer) = self.target.insert((view, buffer));
        Ok((wgpu::TextureView::clone(view), buffer.clone()))
    }
}
