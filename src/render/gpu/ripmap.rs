//! An image with its smaller copies, for the modern look. `shaders/filter.wgsl` reads the result.
//!
//! Copy (i, j) is halved i times across and j times down, in linear light and with premultiplied alpha. Each has a
//! border one texel wide, so that a bilinear tap at its edge wraps round (surfaces) or fades out (cutouts).

use std::sync::LazyLock;

use glam::{UVec2, Vec4, uvec2};
use image::{Rgba, RgbaImage};

use crate::render::packed_maze::TextureKind;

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

struct MipLevel {
    size: UVec2,
    texels: Vec<Vec4>,
}

impl MipLevel {
    /// An odd length is averaged by area, so that the picture does not shift.
    fn halved(&self, axis: usize) -> Self {
        let mut size = self.size;
        size[axis] = (size[axis] / 2).max(1);
        let ratio = self.size[axis] as f32 / size[axis] as f32;
        // Which texels go into each new one, and by how much, is the same along the other axis.
        let weights = |index: u32| {
            let (from, to) = (index as f32 * ratio, (index + 1) as f32 * ratio);
            std::array::from_fn(|step| {
                let source = from as u32 + step as u32;
                let share =
                    (to.min(source as f32 + 1.0) - from.max(source as f32)).max(0.0) / ratio;
                (source.min(self.size[axis] - 1) as usize, share)
            })
        };
        let weights: Vec<[(usize, f32); 3]> = (0..size[axis]).map(weights).collect();
        let mut texels = Vec::with_capacity(size.element_product() as usize);
        let row = |y: usize| &self.texels[y * self.size.x as usize..][..self.size.x as usize];
        for y in 0..size.y as usize {
            if axis == 0 {
                let row = row(y);
                texels.extend(
                    weights
                        .iter()
                        .map(|&[a, b, c]| row[a.0] * a.1 + row[b.0] * b.1 + row[c.0] * c.1),
                );
            } else {
                let [a, b, c] = weights[y].map(|(source, share)| (row(source), share));
                texels.extend(
                    (0..size.x as usize).map(|x| a.0[x] * a.1 + b.0[x] * b.1 + c.0[x] * c.1),
                );
            }
        }
        Self { size, texels }
    }

    fn paint(&self, out: &mut RgbaImage, corner: UVec2, role: TextureKind) {
        let (encoded, stride, width) = (&*ENCODED, out.width() as usize, self.size.x as usize);
        let steps = Vec4::new(
            ENCODE_STEPS as f32,
            ENCODE_STEPS as f32,
            ENCODE_STEPS as f32,
            255.0,
        );
        let out = out.as_chunks_mut::<4>().0;
        let start = |y: usize| (corner.y as usize + y) * stride + corner.x as usize;
        for (y, texels) in self.texels.chunks_exact(width).enumerate() {
            let row = &mut out[start(y + 1)..][..width + 2];
            for (bytes, texel) in row[1..].iter_mut().zip(texels) {
                let [red, green, blue, alpha] =
                    (texel.min(Vec4::ONE) * steps + 0.5).as_uvec4().to_array();
                *bytes = [
                    encoded[red as usize],
                    encoded[green as usize],
                    encoded[blue as usize],
                    alpha as u8,
                ];
            }
            if role == TextureKind::Surface {
                (row[0], row[width + 1]) = (row[width], row[1]);
            }
        }
        let height = self.size.y as usize;
        for (from, to) in [(height, 0), (1, height + 1)]
            .into_iter()
            .filter(|_| role == TextureKind::Surface)
        {
            out.copy_within(start(from)..start(from) + width + 2, start(to));
        }
    }
}

pub(super) fn build(image: &RgbaImage, role: TextureKind) -> RgbaImage {
    let size = UVec2::from(image.dimensions());
    let decoded = &*DECODED;
    let linear = |byte: u8| decoded[usize::from(byte)];
    let decode = |&Rgba([red, green, blue, alpha]): &Rgba<u8>| {
        Vec4::new(linear(red), linear(green), linear(blue), 1.0)
            * if role == TextureKind::Surface {
                1.0
            } else {
                f32::from(alpha) / 255.0
            }
    };
    let mut out = RgbaImage::new(extent(size).x, extent(size).y);
    let mut widest = MipLevel {
        size,
        texels: image.pixels().map(decode).collect(),
    };
    for down in 0..=last_level(size.y) {
        let mut narrower: Option<MipLevel> = None;
        for across in 0..=last_level(size.x) {
            let level = narrower.as_ref().unwrap_or(&widest);
            level.paint(
                &mut out,
                uvec2(level_start(size.x, across), level_start(size.y, down)),
                role,
            );
            narrower = Some(level.halved(0));
        }
        widest = widest.halved(1);
    }
    out
}
