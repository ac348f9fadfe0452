//! A few whole rows of the picture.

use std::ops::Range;

use fearless_simd::Simd;

use crate::simd::{LANES, native};

pub(super) const ROWS: usize = 32;
/// In pixels.
const PREFETCH_DISTANCE: usize = 2 * LANES;
/// In pixels. A band of a narrower picture stays in the nearest cache.
const MIN_PREFETCHED_WIDTH: usize = 256;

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

    /// As [`Self::drop`], for the rows from `y` on.
    #[inline(always)]
    pub fn drops(&self, y: i32) -> Drops {
        Drops {
            first: y,
            horizon: self.horizon,
        }
    }

    /// The sixteen pixels from `x` on of each row from `y` on. They must be on the screen.
    #[inline(always)]
    pub fn lines(&mut self, x: usize, y: i32) -> Lines<'_> {
        Lines {
            start: (y - self.rows.start) as usize * self.width + x,
            width: self.width,
            pixels: self.pixels,
        }
    }

    /// Starts to load the pixels that will be drawn a little after those at `x`. A processor does
    /// not foresee by itself that so many rows are written in turn.
    #[inline(always)]
    pub fn prefetch<S: Simd>(&self, simd: S, x: usize) {
        if self.width < MIN_PREFETCHED_WIDTH {
            return;
        }
        let mut at = x + PREFETCH_DISTANCE;
        while let Some(pixel) = self.pixels.get(at) {
            native::prefetch(simd, pixel);
            at += self.width;
        }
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

#[derive(Clone, Copy)]
pub(super) struct Drops {
    first: i32,
    horizon: f32,
}

impl Drops {
    #[inline(always)]
    pub fn at(self, nth: usize) -> f32 {
        (self.first + nth as i32) as f32 - self.horizon
    }
}

/// Sixteen pixels of one row after another.
pub(super) struct Lines<'a> {
    pixels: &'a mut [u32],
    start: usize,
    width: usize,
}

impl Lines<'_> {
    #[inline(always)]
    pub fn next(&mut self) -> &mut [u32; LANES] {
        let line = self.pixels[self.start..].first_chunk_mut();
        self.start += self.width;
        line.expect("the row is in the band")
    }
}
