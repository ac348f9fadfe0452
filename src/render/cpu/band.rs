//! A few whole rows of the picture.

use std::ops::Range;

use crate::render::scene::Scene;

pub(super) const BAND_ROWS: usize = 16;

pub(super) struct Band<'a> {
    pub pixels: &'a mut [u32],
    pub width: usize,
    /// Counted from the top of the picture.
    pub rows: Range<i32>,
    /// Where the horizon is, less the half pixel to a row's centre.
    horizon: f32,
}

impl<'a> Band<'a> {
    pub fn new(pixels: &'a mut [u32], width: usize, scene: &Scene, first_row: usize) -> Self {
        let rows = first_row as i32..(first_row + pixels.len() / width) as i32;
        Self {
            pixels,
            width,
            rows,
            horizon: scene.camera.horizon(scene.size) - 0.5,
        }
    }

    /// How many pixels below the horizon the centre of a row is.
    #[inline(always)]
    pub fn drop(&self, y: i32) -> f32 {
        y as f32 - self.horizon
    }

    /// Those of `rows` that are in the band.
    #[inline(always)]
    pub fn within(&self, rows: &Range<i32>) -> Range<i32> {
        rows.start.max(self.rows.start)..rows.end.min(self.rows.end)
    }

    #[inline(always)]
    pub fn row(&mut self, y: i32) -> &mut [u32] {
        &mut self.pixels[(y - self.rows.start) as usize * self.width..][..self.width]
    }
}
