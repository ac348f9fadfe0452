//! Putting colours into the picture, sixteen at a time.
//!
//! A pixel is `0x00RRGGBB`, the format of a window's buffer. A colour to blend over it is
//! `0xTTRRGGBB`: premultiplied, with transparency (255 minus alpha) in the top byte.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x64, u16x32, u32x16};

use crate::PixelFormat;
use crate::color::Color;
pub(super) use crate::simd::LANES;
use crate::simd::native;

/// Fewer groups of columns than this are not worth handing to another thread.
pub(super) const MIN_GROUPS_PER_JOB: usize = 8;
pub(super) const CLEAR: u32 = 0xff00_0000;
/// How far a column may move on in one run: just under one texel, to leave room for rounding.
pub(super) const TEXELS_PER_RUN: f32 = 0.99;
/// In rows: the cap on a run's length.
const LONGEST_RUN: f32 = 1e4;

pub(super) fn pack([red, green, blue, alpha]: Color) -> u32 {
    u32::from_be_bytes([!alpha, red, green, blue])
}

/// From `0x00RRGGBB` to the bytes R, G, B and 255.
pub fn to_rgba(pixels: &mut [u32]) {
    for pixel in pixels {
        *pixel = (*pixel << 8 | 0xff).to_be();
    }
}

/// Converts pixels to another format. `bytes` need not be aligned.
#[inline(always)]
pub(super) fn copy_as<S: Simd>(
    simd: S,
    format: PixelFormat,
    mut pixels: &[u32],
    mut bytes: &mut [u8],
) {
    /// Where the red, green and blue of four pixels are.
    const RGB: [u8; 16] = [2, 1, 0, 6, 5, 4, 10, 9, 8, 14, 13, 12, 0, 0, 0, 0];
    /// In bytes. The caller's buffer is seldom in the cache.
    const PREFETCH_DISTANCE: usize = 1024;
    const STEP: usize = 3 * LANES;
    if format == PixelFormat::Rgb {
        let order = u8x64::block_splat(u8x16::from_slice(simd, &RGB));
        // Each store reaches four bytes too far, which the next one writes again.
        while let Some((group, rest)) = pixels.split_first_chunk::<LANES>()
            && bytes.len() >= STEP + 4
        {
            if let Some(ahead) = bytes.get(PREFETCH_DISTANCE) {
                native::prefetch(simd, ahead);
            }
            let group: u8x64<S> = u32x16::from_slice(simd, group).bitcast();
            let quads: [u8; 64] = group.swizzle_dyn_within_blocks(order).into();
            for (nth, quad) in quads.as_chunks::<16>().0.iter().enumerate() {
                bytes[12 * nth..][..16].copy_from_slice(quad);
            }
            pixels = rest;
            bytes = &mut bytes[STEP..];
        }
    }
    let channels = |pixel: u32| [(pixel >> 16) as u8, (pixel >> 8) as u8, pixel as u8];
    format.fill(pixels, channels, bytes);
}

/// How texels get into the picture.
pub(super) trait Compositing {
    /// The variant of this mode in which a clear texel leaves its pixel unchanged.
    type Masked: Compositing;
    /// Whether every texel simply becomes its pixel.
    const OVERWRITES: bool = false;

    fn write<S: Simd>(texels: u32x16<S>, pixels: &mut [u32; LANES]);
}

/// Overwrites pixels. The texels must be opaque.
pub(super) struct Opaque;

impl Compositing for Opaque {
    type Masked = Stencilled;
    const OVERWRITES: bool = true;

    #[inline(always)]
    fn write<S: Simd>(texels: u32x16<S>, pixels: &mut [u32; LANES]) {
        texels.store_slice(pixels);
    }
}

/// Overwrites pixels except where the texel is clear. Each texel must be either opaque or clear.
pub(super) struct Stencilled;

impl Compositing for Stencilled {
    type Masked = Self;

    #[inline(always)]
    fn write<S: Simd>(texels: u32x16<S>, pixels: &mut [u32; LANES]) {
        // The `&` changes no pixel, but keeps this from becoming a masked store, which is slow.
        let before = u32x16::from_slice(texels.simd, pixels) & !CLEAR;
        texels
            .simd_eq(CLEAR)
            .select(before, texels)
            .store_slice(pixels);
    }
}

/// Alpha-blends texels over pixels.
pub(super) struct Blended;

impl Compositing for Blended {
    type Masked = Self;

    #[inline(always)]
    fn write<S: Simd>(texels: u32x16<S>, pixels: &mut [u32; LANES]) {
        let before = u32x16::from_slice(texels.simd, pixels);
        over(texels, before).store_slice(pixels);
    }
}

/// Writes the start of `row`, which may be shorter than the lanes at the picture's right edge.
#[inline(always)]
pub(super) fn put<S: Simd, C: Compositing>(texels: u32x16<S>, row: &mut [u32]) {
    let mut spare = [0; LANES];
    if let Some(pixels) = row.first_chunk_mut() {
        return C::write(texels, pixels);
    }
    spare[..row.len()].copy_from_slice(row);
    C::write(texels, &mut spare);
    row.copy_from_slice(&spare[..row.len()]);
}

/// Texels over pixels, rounded as a GPU's blender rounds.
#[inline(always)]
fn over<S: Simd>(texels: u32x16<S>, pixels: u32x16<S>) -> u32x16<S> {
    let transparency = doubled(texels >> 24);
    let (even, odd) = split_bytes(pixels);
    let (even, odd) = (even * transparency + 128, odd * transparency + 128);
    (texels & !CLEAR) + join_bytes(even + (even >> 8), odd + (odd >> 8))
}

/// Copies each lane's number into both of its 16-bit halves.
#[inline(always)]
pub(super) fn doubled<S: Simd>(numbers: u32x16<S>) -> u16x32<S> {
    const LOW_HALVES: [u8; 16] = [0, 1, 0, 1, 4, 5, 4, 5, 8, 9, 8, 9, 12, 13, 12, 13];
    let order = u8x64::block_splat(u8x16::from_slice(numbers.simd, &LOW_HALVES));
    numbers.swizzle_dyn_within_blocks(order).bitcast()
}

/// Splits colours into even and odd bytes, each widened to 16 bits so that it can be multiplied by
/// another byte.
#[inline(always)]
pub(super) fn split_bytes<S: Simd>(colors: u32x16<S>) -> (u16x32<S>, u16x32<S>) {
    let halves: u16x32<S> = colors.bitcast();
    (halves & 0xff, halves >> 8)
}

/// The inverse of [`split_bytes`], for values scaled by 256.
#[inline(always)]
pub(super) fn join_bytes<S: Simd>(even: u16x32<S>, odd: u16x32<S>) -> u32x16<S> {
    (even >> 8 | odd & 0xff00).bitcast()
}

/// Interpolates bytes by a weight of up to 256. The result is scaled by 256. The difference may
/// wrap, since the sum wraps back.
#[inline(always)]
pub(super) fn mix_bytes<S: Simd>(from: u16x32<S>, to: u16x32<S>, weight: u16x32<S>) -> u16x32<S> {
    (from << 8) + (to - from) * weight
}

/// How many rows one fetch serves, for columns that advance by `steps` texels per row.
#[inline(always)]
pub(super) fn run_length(steps: [f32; LANES]) -> i32 {
    (TEXELS_PER_RUN / greatest(steps)).clamp(1.0, LONGEST_RUN) as i32
}

/// The maximum of non-negative floats, which sort as their bits do. Integer comparison vectorises,
/// whereas the NaN handling of `f32::max` makes a long dependency chain.
#[inline(always)]
pub(super) fn greatest(numbers: [f32; LANES]) -> f32 {
    let bits: [i32; LANES] = bytemuck::cast(numbers);
    bytemuck::cast(bits.into_iter().fold(0, i32::max))
}

/// The minimum of non-negative floats. See [`greatest`].
#[inline(always)]
pub(super) fn least(numbers: [f32; LANES]) -> f32 {
    let bits: [i32; LANES] = bytemuck::cast(numbers);
    bytemuck::cast(bits.into_iter().fold(i32::MAX, i32::min))
}
