//! Textured floors and ceilings, a row at a time.
//!
//! Depth is constant along a row, so the row is a straight line across the image. In the distance,
//! each pixel fetches its own texel. Near the eye, where most rows are, a texel is many pixels
//! wide. There each texel on the line is fetched once, and shuffles spread it over its pixels.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{u32x4, u32x8};
use glam::{DVec2, UVec2, Vec2, uvec2};

use super::texels::{ColumnImage, Source};
use crate::cpu::band::Band;
use crate::rays::MIN_DROP;
use crate::simd::native;

const WIDTH: usize = 8;
/// In vectors: how many indices are computed before their texels are fetched.
const BATCH: usize = 16;
/// The most texels that are fetched for one stretch.
const MAX_PASSED: usize = 1024;
/// In pixels: the longest stretch that is spread from one batch of fetched texels.
const STRETCH: usize = 2 * (MAX_PASSED - 2 * WIDTH);
/// In pixels: below this, spreading is not worth its setup.
const MIN_STRETCH: usize = 128;
/// In texels per pixel: above this, spreading costs more than fetching for each pixel.
const MAX_TEXEL_STEP: f64 = 0.5;
/// In texels: a safe upper bound on rounding error.
const SLACK: f64 = 1e-3;
/// Image coordinates are 32-bit fixed point, so they wrap as the image repeats.
const WHOLE_IMAGE: f64 = (1u64 << 32) as f64;
/// The fraction bits of the fixed-point count of texels that a stretch has crossed.
const FRACTION_BITS: u32 = 21;

/// The texels that a stretch passes, with room for a window from the last.
type Passed = [u32; MAX_PASSED + WIDTH];

/// A line across a repeating image.
#[derive(Clone, Copy)]
struct Scanline {
    /// In cells east and south: the first pixel's position, and the step per pixel.
    start: DVec2,
    step: DVec2,
    /// The image's size in texels and its column stride.
    size: UVec2,
    stride: u32,
}

/// The projection of a floor or ceiling onto a range of screen columns.
#[derive(Clone, Copy, Default)]
pub(super) struct PlaneProjection {
    /// The first column's ray, and the change in direction per column.
    pub eye: Vec2,
    pub direction: Vec2,
    pub spread: Vec2,
    /// The depth of the row that is one pixel from the horizon.
    pub depth_scale: f32,
}

impl PlaneProjection {
    #[inline(always)]
    pub fn draw<S: Simd>(
        &self,
        simd: S,
        image: &ColumnImage,
        texels: &[u32],
        place: (Range<usize>, Range<i32>),
        band: &mut Band<'_>,
    ) {
        let (columns, rows) = place;
        let columns = columns.start..columns.end.min(band.width);
        let texels = Source::of(
            &texels[image.column(0) as usize + 1..],
            &(0..image.reach().len() as u32),
        );
        let mut passed = [0; MAX_PASSED + WIDTH];
        for y in rows {
            let depth = f64::from(self.depth_scale) / f64::from(band.drop(y).abs().max(MIN_DROP));
            let line = Scanline {
                start: self.eye.as_dvec2() + self.direction.as_dvec2() * depth,
                step: self.spread.as_dvec2() * depth,
                size: uvec2(image.width, image.height),
                stride: image.column(1) - image.column(0),
            };
            line.draw(simd, texels, &mut passed, &mut band.row(y)[columns.clone()]);
        }
    }
}

/// Evenly spaced numbers in fixed point.
#[derive(Clone, Copy)]
struct Progression<S: Simd> {
    numbers: u32x8<S>,
    step: u32,
}

impl<S: Simd> Progression<S> {
    /// `one` is the fixed-point value of 1.
    #[inline(always)]
    fn new(simd: S, start: f64, step: f64, one: f64) -> Self {
        /// Adding this to a number leaves it, rounded, in the low bits.
        const SHIFTER: f64 = 1.5 * (1u64 << 52) as f64;
        let fixed = |number: f64| (number * one + SHIFTER).to_bits() as u32;
        let lanes = u32x8::from_slice(simd, &[0, 1, 2, 3, 4, 5, 6, 7]);
        Self {
            numbers: lanes * fixed(step) + fixed(start),
            step: fixed(step * WIDTH as f64),
        }
    }

    #[inline(always)]
    fn next(&mut self) -> u32x8<S> {
        let numbers = self.numbers;
        self.numbers += self.step;
        numbers
    }
}

impl Scanline {
    #[inline(always)]
    fn draw<S: Simd>(mut self, simd: S, texels: Source<'_>, passed: &mut Passed, row: &mut [u32]) {
        let texel_steps = self.step.abs() * self.size.as_dvec2();
        if texel_steps.element_sum() > MAX_TEXEL_STEP || row.len() < MIN_STRETCH {
            return self.fetch(simd, texels, row);
        }
        for pixels in row.chunks_mut(STRETCH) {
            let start_fraction = self.start_fraction();
            if grazes_a_border(start_fraction, texel_steps, pixels.len()) {
                self.fetch(simd, texels, pixels);
            } else {
                let count = (texel_steps.element_sum() * pixels.len() as f64) as usize + 3;
                let passed_part = &mut passed[..count.next_multiple_of(WIDTH)];
                self.texel_by_texel(start_fraction, texel_steps)
                    .fetch(simd, texels, passed_part);
                spread(simd, passed, start_fraction, texel_steps, pixels);
            }
            self.start += self.step * STRETCH as f64;
        }
    }

    /// How far through its texel the first pixel is, along the line's direction on each axis.
    #[inline(always)]
    fn start_fraction(&self) -> DVec2 {
        let place = self.start * self.size.as_dvec2() * self.step.signum();
        DVec2::new(place.x - place.x.floor(), place.y - place.y.floor())
    }

    /// Resamples the line to one point per texel crossed. The line enters one new texel per texel
    /// of Manhattan distance, and a point halfway between two such counts is always inside one.
    #[inline(always)]
    fn texel_by_texel(self, start_fraction: DVec2, texel_steps: DVec2) -> Self {
        let step = self.step / texel_steps.element_sum();
        Self {
            start: self.start + step * (1.0 - start_fraction.element_sum()),
            step,
            ..self
        }
    }

    #[inline(always)]
    fn fetch<S: Simd>(&self, simd: S, texels: Source<'_>, pixels: &mut [u32]) {
        let mut east = Progression::new(simd, self.start.x, self.step.x, WHOLE_IMAGE);
        let mut south = Progression::new(simd, self.start.y, self.step.y, WHOLE_IMAGE);
        let mut indices = [[0; WIDTH]; BATCH];
        for pixels in pixels.chunks_mut(BATCH * WIDTH) {
            for indices in &mut indices[..pixels.len().div_ceil(WIDTH)] {
                let column = texel_at(east.next(), self.size.x);
                (column * self.stride + texel_at(south.next(), self.size.y)).store_slice(indices);
            }
            let (vectors, rest) = pixels.as_chunks_mut::<WIDTH>();
            for (pixels, indices) in vectors.iter_mut().zip(&indices) {
                texels.fetch(indices, pixels);
            }
            for (pixel, &index) in rest.iter_mut().zip(&indices[vectors.len() % BATCH]) {
                texels.fetch(&[index], std::array::from_mut(pixel));
            }
        }
    }
}

/// Whether a line runs so closely along a border between texels that rounding could skip one.
#[inline(always)]
fn grazes_a_border(start_fraction: DVec2, texel_steps: DVec2, length: usize) -> bool {
    let end = start_fraction + texel_steps * length as f64;
    let is_along = texel_steps.cmple(DVec2::splat(SLACK * texel_steps.element_sum()));
    let is_near = start_fraction.cmplt(DVec2::splat(SLACK)) | end.cmpgt(DVec2::splat(1.0 - SLACK));
    (is_along & is_near).any()
}

/// Spreads the fetched texels over `pixels`: after n texel borders, a pixel shows `passed[n]`.
#[inline(always)]
fn spread<S: Simd>(
    simd: S,
    passed: &Passed,
    start_fraction: DVec2,
    texel_steps: DVec2,
    pixels: &mut [u32],
) {
    const ONE: f64 = (1 << FRACTION_BITS) as f64;
    let mut east = Progression::new(simd, start_fraction.x, texel_steps.x, ONE);
    let mut south = Progression::new(simd, start_fraction.y, texel_steps.y, ONE);
    let (mut vectors, rest) = pixels.as_chunks_mut::<WIDTH>();
    let window = |first: u32| &passed[first as usize % MAX_PASSED..][..WIDTH];
    let most_crossed = |pixels: usize| {
        (texel_steps * (pixels - 1) as f64 + SLACK)
            .ceil()
            .element_sum() as usize
    };
    if !native::has_avx2(simd) && most_crossed(WIDTH) < WIDTH / 2 {
        // Most processors shuffle within half a vector faster than across all of it.
        for pixels in std::mem::take(&mut vectors) {
            let crossed = (east.next() >> FRACTION_BITS) + (south.next() >> FRACTION_BITS);
            let half = u32x4::from_slice(simd, &window(crossed[0])[..WIDTH / 2]);
            let bytes = native::bytes_of(crossed - crossed[0]);
            u32x8::block_splat(half)
                .swizzle_dyn_within_blocks(bytes)
                .store_slice(pixels);
        }
    } else if most_crossed(2 * WIDTH) < WIDTH {
        // One window serves two vectors.
        let pairs;
        (pairs, vectors) = vectors.as_chunks_mut::<2>();
        for [left, right] in pairs {
            let crossed = (east.next() >> FRACTION_BITS) + (south.next() >> FRACTION_BITS);
            let later = (east.next() >> FRACTION_BITS) + (south.next() >> FRACTION_BITS);
            let texels = u32x8::from_slice(simd, window(crossed[0]));
            native::permuted(texels, crossed - crossed[0]).store_slice(left);
            native::permuted(texels, later - crossed[0]).store_slice(right);
        }
    }
    for pixels in vectors {
        let crossed = (east.next() >> FRACTION_BITS) + (south.next() >> FRACTION_BITS);
        let texels = u32x8::from_slice(simd, window(crossed[0]));
        native::permuted(texels, crossed - crossed[0]).store_slice(pixels);
    }
    let crossed = (east.next() >> FRACTION_BITS) + (south.next() >> FRACTION_BITS);
    for (pixel, nth) in rest.iter_mut().zip(<[u32; WIDTH]>::from(crossed)) {
        *pixel = passed[nth as usize];
    }
}

/// Converts `places`, which are fixed-point fractions of the image's side, to texel coordinates.
#[inline(always)]
fn texel_at<S: Simd>(places: u32x8<S>, size: u32) -> u32x8<S> {
    let bits = size.ilog2() + 1;
    ((places >> bits) * size) >> (32 - bits)
}
