//! The frames of a strip without their clear margins, which would cost as much to keep and to draw
//! as the rest.

use std::sync::Arc;

use glam::{UVec2, uvec2};
use image::RgbaImage;

use super::{Image, crop};

/// What is left of a frame.
#[derive(Clone, Debug)]
pub struct Trimmed {
    pub image: Image,
    /// Where `image` was in its frame.
    pub corner: UVec2,
    pub frame_size: UVec2,
}

impl Trimmed {
    /// A frame from which nothing is cut.
    pub fn whole(image: Image) -> Self {
        Self {
            corner: UVec2::ZERO,
            frame_size: image.dimensions().into(),
            image,
        }
    }

    /// Cuts a strip into frames of this width. The cuts fall on multiples of `grain`, and leave at
    /// least half a grain of margin.
    pub fn frames_of(strip: &RgbaImage, width: u32, grain: u32) -> Vec<Self> {
        let frame_size = uvec2(width, strip.height());
        let frame = |index: u32| {
            let left = index * width;
            let (first, last) = inked_bounds(strip, left, width).unwrap_or_default();
            let corner = first.saturating_sub(UVec2::splat(grain / 2)) / grain * grain;
            let end = (last + 1 + grain / 2).map(|it| it.next_multiple_of(grain));
            let size = end.min(frame_size) - corner;
            Self {
                image: Arc::new(crop(strip, corner + UVec2::X * left, size)),
                corner,
                frame_size,
            }
        };
        (0..strip.width() / width).map(frame).collect()
    }
}

/// The first and the last column and row of a frame that are not clear.
fn inked_bounds(strip: &RgbaImage, left: u32, width: u32) -> Option<(UVec2, UVec2)> {
    let is_inked = |&[.., alpha]: &[u8; 4]| alpha > 0;
    let (texels, _) = strip.as_chunks::<4>();
    let rows = texels.chunks_exact(strip.width() as usize).zip(0..);
    let ends = rows.filter_map(|(row, y)| {
        let row = &row[left as usize..][..width as usize];
        let first = row.iter().position(is_inked)?;
        let last = row.iter().rposition(is_inked)?;
        Some((uvec2(first as u32, y), uvec2(last as u32, y)))
    });
    ends.reduce(|all, row| (all.0.min(row.0), all.1.max(row.1)))
}

#[cfg(test)]
mod tests {
    use image::Rgba;

    use super::*;

    #[test]
    fn a_frame_keeps_its_ink_and_a_margin_within_its_edges() {
        let mut strip = RgbaImage::new(96, 32);
        for inked in [(13, 20), (14, 31), (32, 0)] {
            strip[inked] = Rgba([9; 4]);
        }
        let places = |grain| {
            let frames = Trimmed::frames_of(&strip, 32, grain).into_iter();
            Vec::from_iter(frames.map(|it| (it.corner.into(), it.image.dimensions())))
        };
        let at_corner = |side| ((0, 0), (side, side));
        assert_eq!(places(1), [((13, 20), (2, 12)), at_corner(1), at_corner(1)]);
        assert_eq!(places(8), [((8, 16), (16, 16)), at_corner(8), at_corner(8)]);
        assert_eq!(
            Trimmed::frames_of(&strip, 32, 8)[0].image[(5, 4)],
            Rgba([9; 4])
        );
    }
}
