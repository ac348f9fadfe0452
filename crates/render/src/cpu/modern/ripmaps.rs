//! All the world's textures with their smaller copies, in one array.
//!
//! In a see-through image each channel holds the square root of its linear value, times alpha. That
//! distributes precision much as sRGB does, and decodes with one multiplication. `tones.rs`
//! describes the opaque ones.

use std::ops::Range;
use std::sync::Arc;

use cub3d_format::{Error, memory};
use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u32x16};
use glam::{UVec2, Vec4};
use image::RgbaImage;
use rayon::prelude::*;

use super::BRIGHTEST;
use super::tones::{self, ROUNDER, Tones};
use crate::cpu::prepared::{LaidOut, Prepared, Stores};
use crate::ripmap;
use crate::simd::{Bounded, float, whole};
use crate::texture::{Texture, TextureKind, Textures, at_size};

pub(in crate::cpu) struct Ripmap {
    /// The index of the border's top left texel, and the row length.
    pub start: u32,
    pub stride: u32,
    /// The size of the largest level.
    pub size: UVec2,
    pub glows: bool,
    /// Only of an opaque image.
    pub(super) tones: Tones,
    /// For a cutout: in each column, the rows where a tap of the largest level is not fully
    /// transparent.
    pub visible_rows: Vec<Range<u32>>,
}

pub(in crate::cpu) type Ripmaps = Prepared<Ripmap>;

impl Ripmaps {
    /// Those of a level. `before` are the ones that were drawn last.
    pub(super) fn of(textures: &Textures, before: Option<Arc<Self>>) -> Result<Arc<Self>, Error> {
        static STORES: Stores<Ripmap> = Stores::new();
        let slot = &textures.for_cpu().ripmaps;
        STORES.fill(slot, (textures, ()), before, || lay_out(textures))
    }
}

fn lay_out(textures: &[Texture]) -> Result<LaidOut<Ripmap>, Error> {
    let total: usize = textures.iter().map(texel_count).sum();
    let largest = textures.iter().map(texel_count).max().unwrap_or(0);
    // Each thread also holds one ripmap's bytes, and floats that take twice that memory.
    let working = 3 * (largest * rayon::current_num_threads()).min(total);
    if !memory::can_allocate(((total + working) * size_of::<u32>()) as u64) {
        return Err(memory::no_memory_for_images());
    }
    let mut all = vec![0; total];
    let mut rest = &mut all[..];
    let mut parts = Vec::new();
    for texture in textures {
        let start = (total - rest.len()) as u32;
        let (part, after) = rest.split_at_mut(texel_count(texture));
        parts.push((texture, start, part));
        rest = after;
    }
    let images = parts
        .into_par_iter()
        .with_max_len(1)
        .map(|(texture, start, part)| Ripmap::build(texture, start, part))
        .collect();
    Ok(LaidOut { all, images })
}

fn texel_count(texture: &Texture) -> usize {
    ripmap::extent(ripmap::drawn_size(&texture.image)).element_product() as usize
}

impl Ripmap {
    /// The range that the light on the image is clamped to.
    #[inline]
    pub fn light_limits(&self, most: f32) -> Range<f32> {
        if self.glows {
            1.0..1.0
        } else {
            0.0..most.min(BRIGHTEST)
        }
    }

    fn build(texture: &Texture, start: u32, texels: &mut [u32]) -> Self {
        let size = ripmap::drawn_size(&texture.image);
        let image = at_size(&texture.image, size);
        let is_opaque = texture.kind == TextureKind::Surface;
        let copies = if is_opaque {
            ripmap::build(&image, texture.kind, tones::encoder())
        } else {
            ripmap::build(&image, texture.kind, encode)
        };
        for (texel, &bytes) in texels.iter_mut().zip(copies.as_chunks().0) {
            *texel = u32::from_le_bytes(bytes);
        }
        let rows = texels
            .chunks(copies.width() as usize)
            .skip(ripmap::BORDER as usize);
        let largest = rows
            .take(size.y as usize)
            .flat_map(|row| &row[ripmap::BORDER as usize..][..size.x as usize]);
        Self {
            tones: if is_opaque {
                Tones::of(largest.copied())
            } else {
                Tones::default()
            },
            start,
            stride: copies.width(),
            size,
            glows: texture.glows,
            visible_rows: match texture.kind {
                TextureKind::Cutout => find_visible_rows(&image),
                TextureKind::Surface | TextureKind::Translucent => Vec::new(),
            },
        }
    }
}

/// Encodes a premultiplied linear colour as a texel's bytes, lowest first.
fn encode(light: Vec4) -> [u8; 4] {
    // Most of a cutout is clear.
    if light.w == 0.0 {
        return [0; 4];
    }
    let steps = (light * light.w).sqrt() * 255.0 + ROUNDER;
    let [red, green, blue, alpha] = bytemuck::cast::<Vec4, [u32; 4]>(steps);
    (alpha << 24 | (red & 0xff) << 16 | (green & 0xff) << 8 | blue & 0xff).to_le_bytes()
}

/// Each column's non-transparent rows, widened to include those of adjacent columns and one more
/// row each way.
fn find_visible_rows(image: &RgbaImage) -> Vec<Range<u32>> {
    let mut columns = vec![image.height()..0; image.width() as usize];
    for (x, y, _) in image.enumerate_pixels().filter(|(.., pixel)| pixel[3] > 0) {
        let beside = x.saturating_sub(1) as usize..columns.len().min(x as usize + 2);
        for rows in &mut columns[beside] {
            rows.start = rows.start.min(y.saturating_sub(1));
            rows.end = image.height().min(y + 2);
        }
    }
    columns
}

/// As `choose_level` in `shaders/filter.wgsl`: each level's start and length along one axis.
/// `footprint` is the size of a pixel, as a share of the whole image. The level is the float
/// exponent of the texels per pixel.
#[inline(always)]
pub(super) fn choose_levels<S: Simd>(
    size: f32x16<S>,
    footprint: f32x16<S>,
) -> (u32x16<S>, f32x16<S>) {
    const EXPONENT_SHIFT: u32 = f32::MANTISSA_DIGITS - 1;
    const EXPONENT_BIAS: u32 = f32::MAX_EXP as u32 - 1;
    let texels = (footprint.at_most(1.0) * size * ripmap::SHARPNESS_BIAS).at_least(1.0);
    let level = (texels.bitcast::<u32x16<S>>() >> EXPONENT_SHIFT) - EXPONENT_BIAS;
    let size = whole(size);
    let start = (size << 1) - ((size << 1) >> level) + level * ripmap::GAP;
    (start, float(size >> level).at_least(1.0))
}
