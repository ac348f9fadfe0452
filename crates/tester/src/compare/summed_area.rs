//! The mean colour of any rectangle of an image, from a summed-area table.
//!
//! Two raycasters that round differently pick different texels for most pixels of a far wall, but
//! their means over a few pixels agree.

use glam::{UVec2, UVec3, Vec2};
use image::{RgbaImage, imageops};

/// In pixels. A larger image is shrunk first, and a smaller one enlarged, so that a rectangle can
/// end within one of its pixels.
pub(super) const LARGEST_SIDE: u32 = 1024;
const MIN_SIDE: u32 = 256;

pub(super) struct SummedAreaTable {
    size: UVec2,
    /// For each pixel corner, the sum of all pixels above it and to its left.
    sums: Vec<UVec3>,
}

impl SummedAreaTable {
    pub fn of(image: &RgbaImage) -> Self {
        let shrunk = UVec2::from(image.dimensions()).min(UVec2::splat(LARGEST_SIDE));
        let size = shrunk.map(|side| side * MIN_SIDE.div_ceil(side));
        let image = imageops::thumbnail(image, shrunk.x, shrunk.y);
        let image = imageops::resize(&image, size.x, size.y, imageops::Nearest);
        let stride = size.x as usize + 1;
        let mut sums = vec![UVec3::ZERO; stride];
        for row in image.rows() {
            let mut in_row = UVec3::ZERO;
            sums.push(in_row);
            for pixel in row {
                in_row += UVec3::new(pixel[0].into(), pixel[1].into(), pixel[2].into());
                sums.push(in_row + sums[sums.len() - stride]);
            }
        }
        Self { size, sums }
    }

    /// The mean colour of a rectangle. `middle` and `extent` are fractions of the image's size. The
    /// rectangle is at least one pixel, and is clipped to the image.
    pub fn mean(&self, middle: Vec2, extent: Vec2) -> UVec3 {
        let size = self.size.as_vec2();
        let reach = (extent * size).max(Vec2::ONE) / 2.0;
        let min = (middle * size - reach + 0.5).as_uvec2().min(self.size - 1);
        let max = (middle * size + reach + 0.5)
            .as_uvec2()
            .clamp(min + 1, self.size);
        let sum = |x: u32, y: u32| self.sums[(y * (self.size.x + 1) + x) as usize];
        let total = sum(max.x, max.y) + sum(min.x, min.y) - sum(min.x, max.y) - sum(max.x, min.y);
        total / (max - min).element_product()
    }
}
