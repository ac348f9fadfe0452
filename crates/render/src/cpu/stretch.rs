//! Copies or upscales a separately drawn world into its part of the picture. Mirrors
//! `shaders/upscale.wgsl`.

use fearless_simd::prelude::*;
use fearless_simd::u32x16;
use glam::UVec2;

use super::band::Band;
use super::pixels::{LANES, Opaque, doubled, join_bytes, mix_bytes, put, split_bytes};
use crate::scene::Scene;

/// How many pixels of a row are stretched at a time.
const CHUNK: usize = 256;
/// The fixed-point value of 1, for the weights of [`mix`].
const MIX_STEPS: u32 = 256;

type PixelLine = [[u32; LANES]; CHUNK / LANES];

/// Along one axis: the two source pixels that a destination pixel lies between, and the second's
/// weight.
struct Neighbours {
    first: usize,
    second: usize,
    share: u32,
}

impl Neighbours {
    #[inline(always)]
    fn of(pixel: usize, small: u32, large: u32) -> Self {
        let place = ((pixel as f32 + 0.5) * (small as f32 / large as f32) - 0.5).max(0.0);
        let steps = (place * MIX_STEPS as f32) as u32;
        let first = steps / MIX_STEPS;
        Self {
            first: first as usize,
            second: (first + 1).min(small - 1) as usize,
            share: steps % MIX_STEPS,
        }
    }
}

/// `size` is the size of `world`.
#[inline(always)]
pub(super) fn draw<S: Simd>(
    simd: S,
    world: &[u32],
    size: UVec2,
    scene: &Scene,
    band: &mut Band<'_>,
) {
    let corner = scene.corner.as_ivec2();
    let rows = band.within(&(corner.y..corner.y + scene.size.y as i32));
    let source_row = |y: usize| &world[y * size.x as usize..][..size.x as usize];
    if size == scene.size {
        for y in rows {
            let row = source_row((y - corner.y) as usize);
            band.row(y)[corner.x as usize..][..row.len()].copy_from_slice(row);
        }
        return;
    }
    let mut columns = Columns::default();
    for left in (0..scene.size.x as usize).step_by(CHUNK) {
        let width = CHUNK.min(scene.size.x as usize - left);
        for lane in 0..width {
            let column = Neighbours::of(left + lane, size.x, scene.size.x);
            let (group, lane) = (lane / LANES, lane % LANES);
            columns.firsts[group][lane] = column.first as u32;
            columns.seconds[group][lane] = column.second as u32;
            columns.shares[group][lane] = column.share;
        }
        // Each source row is widened once, and cached in one of two lines by its parity.
        let mut lines = [PixelLine::default(); 2];
        let mut held = [None; 2];
        for y in rows.clone() {
            let down = Neighbours::of((y - corner.y) as usize, size.y, scene.size.y);
            for row in [down.first, down.second] {
                if held[row % 2] != Some(row) {
                    held[row % 2] = Some(row);
                    lines[row % 2] = columns.widen(simd, source_row(row));
                }
            }
            let pixels = &mut band.row(y)[corner.x as usize + left..][..width];
            let pairs = lines[down.first % 2].iter().zip(&lines[down.second % 2]);
            for (pixels, (above, below)) in pixels.chunks_mut(LANES).zip(pairs) {
                put::<S, Opaque>(mix(above, below, u32x16::splat(simd, down.share)), pixels);
            }
        }
    }
}

/// The [`Neighbours`] of a chunk of columns.
#[derive(Default)]
struct Columns {
    firsts: PixelLine,
    seconds: PixelLine,
    shares: PixelLine,
}

impl Columns {
    #[inline(always)]
    fn widen<S: Simd>(&self, simd: S, row: &[u32]) -> PixelLine {
        let (mut firsts, mut seconds) = (self.firsts, self.seconds);
        for line in [&mut firsts, &mut seconds] {
            for pixels in line {
                for pixel in pixels {
                    *pixel = row[*pixel as usize];
                }
            }
        }
        for ((first, second), shares) in firsts.iter_mut().zip(&seconds).zip(&self.shares) {
            *first = mix(first, second, u32x16::from_slice(simd, shares)).into();
        }
        firsts
    }
}

/// Interpolates from `pixels` to `others` by `shares`.
#[inline(always)]
fn mix<S: Simd>(pixels: &[u32; LANES], others: &[u32; LANES], shares: u32x16<S>) -> u32x16<S> {
    let from = split_bytes(u32x16::from_slice(shares.simd, pixels));
    let to = split_bytes(u32x16::from_slice(shares.simd, others));
    let weight = doubled(shares);
    join_bytes(
        mix_bytes(from.0, to.0, weight) + 128,
        mix_bytes(from.1, to.1, weight) + 128,
    )
}
