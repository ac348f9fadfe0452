//! Drawing into memory.

use fearless_simd::Level;
use glam::UVec2;
use image::RgbaImage;
use rayon::prelude::*;

use super::slices::LANES;
use super::{BAND_ROWS, Painter};
use crate::Error;
use crate::render::PassTimes;
use crate::render::canvas::Canvas;
use crate::render::scene::Scene;

pub(in crate::render) struct Offscreen {
    pub(super) painter: Painter,
    memory: Vec<u32>,
}

impl Offscreen {
    /// [`Level::new`] is the best that this processor has.
    pub fn new(level: Level) -> Self {
        Self { painter: Painter::new(level), memory: Vec::new() }
    }
}

/// A picture's pixels within `memory`, starting on a cache line as a window's do.
fn pixels(memory: &mut Vec<u32>, size: UVec2) -> Result<&mut [u32], Error> {
    let length = size.element_product() as usize;
    let too_large = |_| Error::System(format!("there is not enough memory for {}x{} pixels", size.x, size.y));
    memory.try_reserve_exact((length + LANES).saturating_sub(memory.len())).map_err(too_large)?;
    memory.resize(length + LANES, 0);
    let start = memory.as_ptr().align_offset(size_of::<[u32; LANES]>()).min(LANES);
    Ok(&mut memory[start..start + length])
}

impl Canvas for Offscreen {
    fn renderer(&self) -> &'static str {
        "cpu"
    }

    fn adapter(&self) -> &str {
        &self.painter.name
    }

    fn draw(&mut self, scene: &Scene, timed: bool) -> Result<Option<PassTimes>, Error> {
        self.painter.paint(scene, pixels(&mut self.memory, scene.screen)?, timed)
    }

    fn draw_flat(&mut self, size: UVec2) -> Result<(), Error> {
        pixels(&mut self.memory, size)?
            .par_chunks_mut(size.x as usize * BAND_ROWS)
            .for_each(|band| band.fill(0x0033_6699));
        Ok(())
    }

    fn picture(&mut self, scene: &Scene) -> Result<RgbaImage, Error> {
        self.draw(scene, false)?;
        let mut image = RgbaImage::new(scene.screen.x, scene.screen.y);
        for (bytes, &pixel) in image.as_chunks_mut().0.iter_mut().zip(&*pixels(&mut self.memory, scene.screen)?) {
            *bytes = (pixel << 8 | 0xff).to_be_bytes();
        }
        Ok(image)
    }
}
