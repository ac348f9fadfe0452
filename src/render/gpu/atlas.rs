//! Images of any sizes, packed side by side on the pages of one array texture.

use std::borrow::Cow;

use glam::{UVec2, UVec3, uvec2, uvec3};
use image::{RgbaImage, imageops};

use rayon::prelude::*;

use super::context::is_software;
use super::types::Slot;
use super::{Context, ripmap};
use crate::render::packed_maze::{Texture, TextureKind};
use crate::render::{Look, premultiplied};
use crate::{Error, memory};

/// The modern look keeps four texels for each of an image's, and more than this would show only at nose distance.
const LARGEST_FILTERED_SIDE: u32 = 2048;

pub(super) struct Atlas {
    pub view: wgpu::TextureView,
    /// In the order of the images given.
    pub slots: Vec<Slot>,
}

impl Atlas {
    /// The world's textures: raw bytes for the classic look, sRGB ripmaps for the modern one.
    pub fn of_textures(
        context: &Context,
        textures: &[Texture],
        look: Look,
        warnings: &mut Vec<String>,
    ) -> Result<Self, Error> {
        let room = context.largest_texture();
        let (allowed, wanted) = match look {
            Look::Classic => (room, room),
            Look::Modern => (room / 2 - 32, LARGEST_FILTERED_SIDE),
        };
        let mut fit = |texture: &Texture| {
            let size = UVec2::from(texture.image.dimensions());
            let fitted = size.min(UVec2::splat(allowed.min(wanted)));
            if fitted != size.min(UVec2::splat(wanted)) || (look == Look::Classic && fitted != size)
            {
                let (UVec2 { x, y }, name) = (size, &context.name);
                warnings.push(format!(
                    "a {x}x{y} image is too large for {name}, and is drawn at {}x{}",
                    fitted.x, fitted.y
                ));
            }
            fitted
        };
        let sizes: Vec<UVec2> = textures.iter().map(&mut fit).collect();
        let block = |index: usize| {
            let (Texture { image, role, .. }, size) = (&textures[index], sizes[index]);
            let image = match image.dimensions() == size.into() {
                true => Cow::Borrowed(&**image),
                false => Cow::Owned(imageops::thumbnail(&**image, size.x, size.y)),
            };
            match (look, role) {
                (Look::Modern, _) => Cow::Owned(ripmap::build(&image, *role)),
                (Look::Classic, TextureKind::Cutout) => Cow::Owned(premultiplied(image)),
                (Look::Classic, TextureKind::Surface) => image,
            }
        };
        Self::new(context, &sizes, look, block)
    }

    /// The overlay's sheets, as they are.
    pub fn of_sheets(
        context: &Context,
        sheets: &[impl AsRef<RgbaImage> + Sync],
    ) -> Result<Self, Error> {
        let sizes: Vec<UVec2> = sheets
            .iter()
            .map(|sheet| sheet.as_ref().dimensions().into())
            .collect();
        Self::new(context, &sizes, Look::Classic, |index| {
            Cow::Borrowed(sheets[index].as_ref())
        })
    }

    /// Blocks are made on all cores, and each is dropped once it is uploaded.
    fn new<'a>(
        context: &Context,
        sizes: &[UVec2],
        look: Look,
        block: impl Fn(usize) -> Cow<'a, RgbaImage> + Sync,
    ) -> Result<Self, Error> {
        let (extent, border, format): (fn(UVec2) -> UVec2, u32, wgpu::TextureFormat) = match look {
            Look::Classic => (|size| size, 0, wgpu::TextureFormat::Rgba8Unorm),
            Look::Modern => (
                ripmap::extent,
                ripmap::BORDER,
                wgpu::TextureFormat::Rgba8UnormSrgb,
            ),
        };
        let extents: Vec<UVec2> = sizes.iter().copied().map(extent).collect();
        let (corners, used) = pack(&extents, context.largest_texture());
        if !memory::can_spare(bytes_to_upload(context, &extents, used, look)) {
            return Err(memory::lack_for_images());
        }
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        let view = context.texture("atlas", used.truncate(), Some(used.z), format, usage);
        let place = |(index, corner): (usize, UVec3)| {
            context.write_texels(&view, corner, extents[index], &block(index));
            Slot {
                corner: (corner.truncate() + border).into(),
                size: sizes[index].into(),
                page: corner.z,
                ..Slot::default()
            }
        };
        Ok(Self {
            slots: corners.into_par_iter().enumerate().map(place).collect(),
            view,
        })
    }
}

/// The most of our own memory that an atlas takes while it is made.
fn bytes_to_upload(context: &Context, blocks: &[UVec2], used: UVec3, look: Look) -> u64 {
    const TEXEL_BYTES: u64 = 4;
    // A block and its staging copy. A ripmap is also worked out in floats, which take twice its size.
    let copies = if look == Look::Modern { 4 } else { 2 };
    let mut areas: Vec<u64> = blocks
        .iter()
        .map(|block| block.as_u64vec2().element_product())
        .collect();
    areas.sort_unstable();
    let side_by_side: u64 = areas.iter().rev().take(rayon::current_num_threads()).sum();
    let pages = if is_software(&context.adapter) {
        used.as_u64vec3().element_product()
    } else {
        0
    };
    TEXEL_BYTES * (copies * side_by_side + pages)
}

/// Shelves, tallest first, on pages that are about square. Returns each corner and the size used, with pages as z.
fn pack(sizes: &[UVec2], largest: u32) -> (Vec<UVec3>, UVec3) {
    let area: u64 = sizes
        .iter()
        .map(|size| size.as_u64vec2().element_product())
        .sum();
    let width = sizes
        .iter()
        .map(|size| size.x)
        .fold((area.isqrt() as u32).min(largest), u32::max);
    let mut order: Vec<usize> = (0..sizes.len()).collect();
    order.sort_by_key(|&index| std::cmp::Reverse(sizes[index].y));

    let mut corners = vec![UVec3::ZERO; sizes.len()];
    let (mut next, mut shelf_height, mut used) = (UVec3::ZERO, 0, UVec3::ONE);
    for index in order {
        let size = sizes[index];
        if next.x + size.x > width {
            (next, shelf_height) = (uvec3(0, next.y + shelf_height, next.z), 0);
        }
        if next.y + size.y > largest {
            next = uvec3(0, 0, next.z + 1);
        }
        corners[index] = next;
        used = used.max(next + uvec2(size.x, size.y).extend(1));
        shelf_height = shelf_height.max(size.y);
        next.x += size.x;
    }
    (corners, used)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn small_images_are_not_padded_to_a_large_one() {
        let (_, used) = pack(
            &[
                uvec2(64, 64),
                uvec2(2000, 1404),
                uvec2(64, 64),
                uvec2(16, 16),
            ],
            8192,
        );
        assert_eq!(used, uvec3(2000, 1468, 1));
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(64))]

        #[test]
        fn packed_images_stay_on_a_page_and_apart(sizes in prop::collection::vec((1..=100u32, 1..=100u32), 0..20)) {
            let sizes: Vec<UVec2> = sizes.into_iter().map(UVec2::from).collect();
            let (corners, used) = pack(&sizes, 100);
            prop_assert!(used.x <= 100 && used.y <= 100);
            let boxes: Vec<_> = corners.iter().zip(&sizes).map(|(&min, size)| (min, min + size.extend(1))).collect();
            for (index, &(min, max)) in boxes.iter().enumerate() {
                prop_assert!(max.cmple(used).all());
                prop_assert!(boxes[..index].iter().all(|&(from, to)| to.cmple(min).any() || max.cmple(from).any()));
            }
        }
    }
}
