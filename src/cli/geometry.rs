//! `render --depth` and `--labels`.

use std::io::Cursor;

use cub3d_format::{Error, Label, memory};
use cub3d_render::Geometry;
use cub3d_render::scene::Scene;
use image::{ImageBuffer, ImageFormat, Luma};

/// Depth is saturated: the largest value means the sky, or 256 cells and more.
const DEPTH_STEPS_PER_CELL: f32 = 256.0;

pub(super) struct TracedScene {
    width: u32,
    height: u32,
    depths: Vec<f32>,
    labels: Vec<Label>,
}

impl TracedScene {
    pub fn of(scene: &Scene) -> Result<Self, Error> {
        /// Covers both buffers, and one output image both raw and encoded.
        const BYTES_PER_PIXEL: u64 = 12;
        let pixels = scene.size.element_product() as usize;
        if !memory::can_allocate(BYTES_PER_PIXEL * pixels as u64) {
            return Err(memory::no_memory_for_picture(scene.size));
        }
        let mut traced = Self {
            width: scene.size.x,
            height: scene.size.y,
            depths: vec![0.0; pixels],
            labels: vec![Label::Sky; pixels],
        };
        Geometry::default().trace(scene, &mut traced.depths, &mut traced.labels);
        Ok(traced)
    }

    pub fn depth_png(&self) -> Vec<u8> {
        self.png(
            self.depths
                .iter()
                .map(|depth| (depth * DEPTH_STEPS_PER_CELL).round() as u16),
        )
    }

    pub fn labels_png(&self) -> Vec<u8> {
        self.png(self.labels.iter().map(|label| label.code()))
    }

    fn png(&self, numbers: impl Iterator<Item = u16>) -> Vec<u8> {
        let image = ImageBuffer::<Luma<u16>, Vec<u16>>::from_raw(
            self.width,
            self.height,
            numbers.collect(),
        );
        let image = image.expect("there is a number for each pixel");
        let mut bytes = Cursor::new(Vec::new());
        let written = image.write_to(&mut bytes, ImageFormat::Png);
        written.expect("memory can be written to");
        bytes.into_inner()
    }
}
