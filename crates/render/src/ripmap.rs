//! An image with its smaller copies, for the modern look. `shaders/filter.wgsl` reads the result.
//!
//! Copy (i, j) is halved i times across and j times down, in linear light and with premultiplied
//! alpha. Each has a border one texel wide, so that a bilinear tap at its edge wraps round
//! (surfaces and translucent images) or fades out (cutouts).

use glam::{UVec2, Vec4, uvec2};
use image::{Rgba, RgbaImage};

use super::srgb::DECODED;
use super::texture::TextureKind;

/// The texels before the first copy.
pub(super) const BORDER: u32 = 1;
/// The texels between copies: their two borders, and as many again to absorb the rounding in
/// [`level_start`].
pub(super) const GAP: u32 = 4 * BORDER;

/// Below 1, so that the next smaller copy is taken a little late.
pub(super) const SHARPNESS_BIAS: f32 = 0.8;
/// The maximum side of the largest copy. A ripmap takes four times its image's texels, and more
/// detail would show only at point-blank range.
const LARGEST_SIDE: u32 = 2048;

/// The size of an image's largest copy.
pub(super) fn drawn_size(image: &RgbaImage) -> UVec2 {
    UVec2::from(image.dimensions()).min(UVec2::splat(LARGEST_SIDE))
}

/// The offset of a level along one axis. It is a closed form, so that shaders need no table.
fn level_start(size: u32, level: u32) -> u32 {
    2 * size - ((2 * size) >> level) + GAP * level
}

fn last_level(size: u32) -> u32 {
    size.ilog2()
}

/// The size of the whole ripmap for an image of this size.
pub(super) fn extent(size: UVec2) -> UVec2 {
    size.map(|side| level_start(side, last_level(side)) + 1 + 2 * BORDER)
}

/// One of the texels that go into a texel of the next smaller copy.
#[derive(Clone, Copy)]
struct Weight {
    source: usize,
    share: f32,
}

/// The source weights for each texel of a line half as long. An odd length is averaged by area, so
/// that the picture does not shift.
fn halving_weights(length: u32) -> Vec<[Weight; 3]> {
    let halved = (length / 2).max(1);
    let ratio = length as f32 / halved as f32;
    let weights = |index: u32| {
        let from = index as f32 * ratio;
        let to = (index + 1) as f32 * ratio;
        std::array::from_fn(|step| {
            let source = from as u32 + step as u32;
            let overlap = to.min(source as f32 + 1.0) - from.max(source as f32);
            Weight {
                source: source.min(length - 1) as usize,
                share: overlap.max(0.0) / ratio,
            }
        })
    };
    (0..halved).map(weights).collect()
}

/// One copy, in linear light.
struct MipLevel {
    size: UVec2,
    texels: Vec<Vec4>,
}

impl MipLevel {
    fn decode(image: &RgbaImage, kind: TextureKind) -> Self {
        let decoded = &*DECODED;
        let linear = |byte: u8| decoded[usize::from(byte)];
        let decode = |&Rgba([red, green, blue, alpha]): &Rgba<u8>| {
            let opacity = match kind {
                TextureKind::Surface => 1.0,
                TextureKind::Cutout | TextureKind::Translucent => f32::from(alpha) / 255.0,
            };
            Vec4::new(linear(red), linear(green), linear(blue), 1.0) * opacity
        };
        Self {
            size: image.dimensions().into(),
            texels: image.pixels().map(decode).collect(),
        }
    }

    fn row(&self, y: usize) -> &[Vec4] {
        let width = self.size.x as usize;
        &self.texels[y * width..][..width]
    }

    fn halved_across(&self) -> Self {
        let weights = halving_weights(self.size.x);
        let size = self.size.with_x(weights.len() as u32);
        let mut texels = Vec::with_capacity(size.element_product() as usize);
        for y in 0..size.y as usize {
            let row = self.row(y);
            let part = |weight: Weight| row[weight.source] * weight.share;
            texels.extend(weights.iter().map(|&[a, b, c]| part(a) + part(b) + part(c)));
        }
        Self { size, texels }
    }

    fn halved_down(&self) -> Self {
        let weights = halving_weights(self.size.y);
        let size = self.size.with_y(weights.len() as u32);
        let mut texels = Vec::with_capacity(size.element_product() as usize);
        for [a, b, c] in weights {
            let [row_a, row_b, row_c] = [a, b, c].map(|weight| self.row(weight.source));
            let mix = |x: usize| row_a[x] * a.share + row_b[x] * b.share + row_c[x] * c.share;
            texels.extend((0..size.x as usize).map(mix));
        }
        Self { size, texels }
    }

    /// Writes this copy and its border into `out`. `corner` is the border's top left.
    fn paint(
        &self,
        out: &mut RgbaImage,
        corner: UVec2,
        kind: TextureKind,
        encode: impl Fn(Vec4) -> [u8; 4],
    ) {
        let width = self.size.x as usize;
        let height = self.size.y as usize;
        let stride = out.width() as usize;
        let bordered_row = |y: usize| {
            let start = (corner.y as usize + y) * stride + corner.x as usize;
            start..start + width + 2
        };
        let wraps = kind != TextureKind::Cutout;
        let out = out.as_chunks_mut::<4>().0;
        for y in 0..height {
            let row = &mut out[bordered_row(y + 1)];
            for (bytes, &texel) in row[1..].iter_mut().zip(self.row(y)) {
                *bytes = encode(texel);
            }
            if wraps {
                row[0] = row[width];
                row[width + 1] = row[1];
            }
        }
        if wraps {
            out.copy_within(bordered_row(height), bordered_row(0).start);
            out.copy_within(bordered_row(1), bordered_row(height + 1).start);
        }
    }
}

/// Builds the ripmap of `image`. `encode` converts a premultiplied linear colour to bytes.
pub(super) fn build(
    image: &RgbaImage,
    kind: TextureKind,
    encode: impl Fn(Vec4) -> [u8; 4],
) -> RgbaImage {
    let size = UVec2::from(image.dimensions());
    let mut out = RgbaImage::new(extent(size).x, extent(size).y);
    let mut widest = MipLevel::decode(image, kind);
    for down in 0..=last_level(size.y) {
        let mut narrower: Option<MipLevel> = None;
        for across in 0..=last_level(size.x) {
            let level = narrower.as_ref().unwrap_or(&widest);
            let corner = uvec2(level_start(size.x, across), level_start(size.y, down));
            level.paint(&mut out, corner, kind, &encode);
            narrower = Some(level.halved_across());
        }
        widest = widest.halved_down();
    }
    out
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::srgb::encoder;

    #[test]
    fn a_surface_wraps_round_into_its_border_and_a_cutout_fades_out() {
        let image = RgbaImage::from_fn(2, 2, |x, y| Rgba([255 * x as u8, 255 * y as u8, 0, 255]));
        let surface = build(&image, TextureKind::Surface, encoder());
        let cutout = build(&image, TextureKind::Cutout, encoder());
        for (border, opposite) in [
            ((0, 1), (1, 0)),
            ((3, 1), (0, 0)),
            ((1, 0), (0, 1)),
            ((1, 3), (0, 0)),
        ] {
            assert_eq!(surface[border], image[opposite], "{border:?}");
            assert_eq!(cutout[border], Rgba([0; 4]), "{border:?}");
        }
    }
}
