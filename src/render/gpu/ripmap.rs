//! An image with its smaller copies, for the modern look. `shaders/filter.wgsl` reads the result.
//!
//! Copy (i, j) is halved i times across and j times down, in linear light and with premultiplied alpha. Each has a
//! border one texel wide, so that a bilinear tap at its edge wraps round (surfaces) or fades out (cutouts).

use std::sync::LazyLock;

use glam::{UVec2, Vec4, uvec2};
use image::{Rgba, RgbaImage};

use crate::render::world::Role;

/// The texels before the first copy.
pub(super) const BORDER: u32 = 1;

/// Enough steps to tell the darkest sRGB bytes apart.
const ENCODE_STEPS: usize = 8192;

static DECODED: LazyLock<[f32; 256]> = LazyLock::new(|| {
    std::array::from_fn(|byte| match byte as f32 / 255.0 {
        dark @ ..=0.04045 => dark / 12.92,
        value => ((value + 0.055) / 1.055).powf(2.4),
    })
});

static ENCODED: LazyLock<[u8; ENCODE_STEPS + 1]> = LazyLock::new(|| {
    std::array::from_fn(|step| match step as f32 / ENCODE_STEPS as f32 {
        dark @ ..=0.003_130_8 => (dark * 12.92 * 255.0).round() as u8,
        light => ((1.055 * light.powf(1.0 / 2.4) - 0.055) * 255.0).round() as u8,
    })
});

pub(super) fn linear(byte: u8) -> f32 {
    DECODED[usize::from(byte)]
}

/// A closed form, so that shaders need no table. It leaves room for two borders between copies.
fn level_start(size: u32, level: u32) -> u32 {
    2 * size - ((2 * size) >> level) + 4 * level
}

fn last_level(size: u32) -> u32 {
    size.ilog2()
}

/// The size of the result for an image of this size.
pub(super) fn extent(size: UVec2) -> UVec2 {
    size.map(|side| level_start(side, last_level(side)) + 1 + 2 * BORDER)
}

#[derive(Clone)]
struct Level {
    size: UVec2,
    texels: Vec<Vec4>,
}

impl Level {
    fn at(&self, texel: UVec2) -> Vec4 {
        self.texels[(texel.y * self.size.x + texel.x) as usize]
    }

    /// An odd length is averaged by area, so that the picture does not shift.
    fn halved(&self, axis: usize) -> Self {
        let mut size = self.size;
        size[axis] = (size[axis] / 2).max(1);
        let ratio = self.size[axis] as f32 / size[axis] as f32;
        let average = |mut texel: UVec2| {
            let (from, to) = (texel[axis] as f32 * ratio, (texel[axis] + 1) as f32 * ratio);
            let parts = (from as u32..(to.ceil() as u32).min(self.size[axis])).map(|source| {
                texel[axis] = source;
                self.at(texel) * (to.min(source as f32 + 1.0) - from.max(source as f32))
            });
            parts.sum::<Vec4>() / ratio
        };
        Self { size, texels: (0..size.y).flat_map(|y| (0..size.x).map(move |x| uvec2(x, y))).map(average).collect() }
    }

    fn paint(&self, out: &mut RgbaImage, corner: UVec2, role: Role) {
        let encoded = &*ENCODED;
        let margin = if role == Role::Surface { 0 } else { BORDER };
        for y in margin..self.size.y + 2 * BORDER - margin {
            for x in margin..self.size.x + 2 * BORDER - margin {
                let texel = self.at((uvec2(x, y) + self.size - BORDER) % self.size).min(Vec4::ONE);
                let [red, green, blue, _] =
                    texel.to_array().map(|light| encoded[(light * ENCODE_STEPS as f32 + 0.5) as usize]);
                out.put_pixel(corner.x + x, corner.y + y, Rgba([red, green, blue, (texel.w * 255.0 + 0.5) as u8]));
            }
        }
    }
}

pub(super) fn build(image: &RgbaImage, role: Role) -> RgbaImage {
    let size = UVec2::from(image.dimensions());
    let decode = |&Rgba([red, green, blue, alpha]): &Rgba<u8>| {
        Vec4::new(linear(red), linear(green), linear(blue), 1.0)
            * if role == Role::Surface { 1.0 } else { f32::from(alpha) / 255.0 }
    };
    let mut out = RgbaImage::new(extent(size).x, extent(size).y);
    let mut widest = Level { size, texels: image.pixels().map(decode).collect() };
    for down in 0..=last_level(size.y) {
        let mut narrower: Option<Level> = None;
        for across in 0..=last_level(size.x) {
            let level = narrower.as_ref().unwrap_or(&widest);
            level.paint(&mut out, uvec2(level_start(size.x, across), level_start(size.y, down)), role);
            narrower = Some(level.halved(0));
        }
        widest = widest.halved(1);
    }
    out
}
