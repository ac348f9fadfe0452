//! Drawing into a texture, and reading it back.

use glam::UVec2;
use image::RgbaImage;
use wgpu::TextureFormat;

use super::painter::{Painter, begin_pass};
use super::resources::size_of_view;
use super::{Context, pipelines};
use crate::render::scene::{BLACK, Scene};
use crate::render::{Canvas, Look, PassTimes};
use crate::{Error, memory};

pub(in crate::render) struct Offscreen {
    painter: Painter,
    target: Option<wgpu::TextureView>,
    flat: Option<wgpu::RenderPipeline>,
}

impl Offscreen {
    pub fn new(context: Context, look: Look) -> Self {
        Self::with_format(
            context,
            look,
            if look == Look::Modern {
                TextureFormat::Rgba8UnormSrgb
            } else {
                TextureFormat::Rgba8Unorm
            },
        )
    }

    pub fn with_format(context: Context, look: Look, format: TextureFormat) -> Self {
        Self {
            painter: Painter::new(context, look, format),
            target: None,
            flat: None,
        }
    }

    #[cfg(test)]
    pub fn lose_device(&self) {
        self.painter.context.device.destroy();
    }

    fn target(&mut self, size: UVec2) -> Result<wgpu::TextureView, Error> {
        let target = self
            .target
            .take()
            .filter(|view| size_of_view(view) == size)
            .map_or_else(|| self.painter.target(size), Ok)?;
        Ok(self.target.insert(target).clone())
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
        self.painter.context.finish().map(|()| times)
    }

    fn draw_flat(&mut self, size: UVec2) -> Result<(), Error> {
        let target = self.target(size)?;
        let context = &self.painter.context;
        let mut encoder = context.device.create_command_encoder(&Default::default());
        let mut pass = begin_pass(&mut encoder, &target, Some(BLACK), None);
        pass.set_pipeline(
            self.flat
                .get_or_insert_with(|| pipelines::flat(context, target.texture().format())),
        );
        pass.draw(0..3, 0..1);
        drop(pass);
        context.queue.submit([encoder.finish()]);
        context.finish()
    }

    fn picture(&mut self, scene: &Scene) -> Result<RgbaImage, Error> {
        let target = self.target(scene.screen)?;
        picture(&mut self.painter, scene, &target)
    }
}

/// Draws a frame into `target` and reads it back.
pub(super) fn picture(
    painter: &mut Painter,
    scene: &Scene,
    target: &wgpu::TextureView,
) -> Result<RgbaImage, Error> {
    painter.paint(scene, target, false)?;
    let (context, texture) = (&painter.context, target.texture());
    let row = 4 * texture.width();
    let padded_row = row.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    let usage = wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST;
    let buffer = context.buffer(
        "readback",
        u64::from(padded_row) * u64::from(texture.height()),
        usage,
    );
    let layout = wgpu::TexelCopyBufferLayout {
        bytes_per_row: Some(padded_row),
        ..Default::default()
    };
    let mut encoder = context.device.create_command_encoder(&Default::default());
    encoder.copy_texture_to_buffer(
        texture.as_image_copy(),
        wgpu::TexelCopyBufferInfo {
            buffer: &buffer,
            layout,
        },
        texture.size(),
    );
    context.check()?;
    context.queue.submit([encoder.finish()]);

    if !memory::can_spare(buffer.size()) {
        return Err(memory::lack_for_picture(scene.screen));
    }
    let mut image = RgbaImage::new(texture.width(), texture.height());
    context.read_buffer(&buffer, |bytes| {
        for (to, from) in image
            .chunks_exact_mut(row as usize)
            .zip(bytes.chunks_exact(padded_row as usize))
        {
            to.copy_from_slice(&from[..row as usize]);
        }
    })?;
    if texture.format().remove_srgb_suffix() == TextureFormat::Bgra8Unorm {
        image.pixels_mut().for_each(|pixel| pixel.0.swap(0, 2));
    }
    Ok(image)
}
