//! A few whole rows of the picture.

use std::ops::Range;

use crate::Look;

pub(super) const CLASSIC_ROWS: usize = 16;
/// Modern bands are taller, since that look has more setup per band.
const MODERN_ROWS: usize = 32;

pub(super) fn rows_per_band(look: Look) -> usize {
    match look {
        Look::Classic => CLASSIC_ROWS,
        Look::Modern => MODERN_ROWS,
    }
}

pub(super) struct Band<'a> {
    pub pixels: &'a mut [u32],
    pub width: usize,
    /// Counted from the top of the picture.
    pub rows: Range<i32>,
    /// The horizon's screen y, minus the half pixel to a row's centre.
    horizon: f32,
}

impl<'a> Band<'a> {
    pub fn new(pixels: &'a mut [u32], width: usize, horizon: f32, first_row: usize) -> Self {
        let rows = first_row as i32..(first_row + pixels.len() / width) as i32;
        Self {
            pixels,
            width,
            rows,
            horizon: horizon - 0.5,
        }
    }

    /// The same band as a local value. The compiler then keeps its fields in registers, where it
    /// would otherwise load them again after each store to a pixel.
    #[inline(always)]
    pub fn local(&mut self) -> Band<'_> {
        Band {
            pixels: self.pixels,
            width: self.width,
            rows: self.rows.clone(),
            horizon: self.horizon,
        }
    }

    /// How many pixels below the horizon the centre of a row is.
    #[inline(always)]
    pub fn drop(&self, y: i32) -> f32 {
        y as f32 - self.horizon
    }

    /// Clips `rows` to the band.
    #[inline(always)]
    pub fn within(&self, rows: &Range<i32>) -> Range<i32> {
        rows.start.max(self.rows.start)..rows.end.min(self.rows.end)
    }

    #[inline(always)]
    pub fn row(&mut self, y: i32) -> &mut [u32] {
        &mut self.pixels[(y - self.rows.start) as usize * self.width..][..self.width]
    }
}
