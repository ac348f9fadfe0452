//! Images of any sizes, packed side by side on the pages of one array texture.

use std::borrow::Cow;

use cub3d_format::{Error, memory};
use glam::{UVec2, UVec3, uvec3};
use image::RgbaImage;
use rayon::prelude::*;

use super::Context;
use super::context::is_software;
use super::resources::OwnedView;
use super::types::Slot;
use crate::texture::{Texture, TextureKind};
use crate::{Look, premultiplied, ripmap, srgb};

/// In texels: half of the most that a ripmap's side can exceed twice its image's side.
const RIPMAP_SLACK: u32 = 32;

pub(super) struct Atlas {
    pub view: OwnedView,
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
        let mut sizes = Vec::new();
        for texture in textures {
            sizes.push(fitted_size(context, texture, look, warnings));
        }
        let block = |index: usize| texture_block(&textures[index], sizes[index], look);
        Self::new(context, &sizes, look, block)
    }

    /// The overlay's sheets, as they are.
    pub fn of_sheets(context: &Context, sheets: &[&RgbaImage]) -> Result<Self, Error> {
        let sizes: Vec<UVec2> = sheets
            .iter()
            .map(|sheet| sheet.dimensions().into())
            .collect();
        Self::new(context, &sizes, Look::Classic, |index| {
            Cow::Borrowed(sheets[index])
        })
    }

    /// Blocks are built on all cores, and each is dropped once it is uploaded.
    fn new<'a>(
        context: &Context,
        sizes: &[UVec2],
        look: Look,
        block: impl Fn(usize) -> Cow<'a, RgbaImage> + Sync,
    ) -> Result<Self, Error> {
        let extents: Vec<UVec2> = sizes.iter().map(|&size| block_size(size, look)).collect();
        let Packing { corners, used } = pack(&extents, context.largest_texture());
        if !memory::can_allocate(bytes_to_upload(context, &extents, used, look)) {
            return Err(memory::no_memory_for_images());
        }
        let format = match look {
            Look::Classic => wgpu::TextureFormat::Rgba8Unorm,
            Look::Modern => wgpu::TextureFormat::Rgba8UnormSrgb,
        };
        let border = match look {
            Look::Classic => 0,
            Look::Modern => ripmap::BORDER,
        };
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

/// The size to draw a texture at. Warns if the adapter's limit makes that smaller than the look's
/// normal size.
fn fitted_size(
    context: &Context,
    texture: &Texture,
    look: Look,
    warnings: &mut Vec<String>,
) -> UVec2 {
    let size = UVec2::from(texture.image.dimensions());
    let wanted = match look {
        Look::Classic => size,
        Look::Modern => ripmap::drawn_size(texture),
    };
    let room = match look {
        Look::Classic => context.largest_texture(),
        Look::Modern => context.largest_texture() / 2 - RIPMAP_SLACK,
    };
    let fitted = wanted.min(UVec2::splat(room));
    if fitted != wanted {
        warnings.push(format!(
            "a {}x{} image is too large for {}, and is drawn at {}x{}",
            size.x, size.y, context.name, fitted.x, fitted.y
        ));
    }
    fitted
}

/// What the atlas holds for a texture that is drawn at `size`.
fn texture_block(texture: &Texture, size: UVec2, look: Look) -> Cow<'_, RgbaImage> {
    let image = texture.at_size(size);
    match (look, texture.kind) {
        (Look::Modern, kind) => Cow::Owned(ripmap::build(&image, kind, srgb::encoder())),
        (Look::Classic, TextureKind::Surface) => image,
        (Look::Classic, TextureKind::Cutout | TextureKind::Translucent) => {
            Cow::Owned(premultiplied(image))
        }
    }
}

fn block_size(image: UVec2, look: Look) -> UVec2 {
    match look {
        Look::Classic => image,
        Look::Modern => ripmap::extent(image),
    }
}

/// The peak host memory needed to build an atlas.
fn bytes_to_upload(context: &Context, blocks: &[UVec2], used: UVec3, look: Look) -> u64 {
    const TEXEL_BYTES: u64 = 4;
    // A block and its staging copy. A ripmap is also worked out in floats, which take twice its
    // size.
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

/// In both fields, z counts atlas pages.
struct Packing {
    corners: Vec<UVec3>,
    used: UVec3,
}

/// Shelf packing, tallest first, on roughly square pages.
fn pack(sizes: &[UVec2], largest: u32) -> Packing {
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
    let mut next = UVec3::ZERO;
    let mut shelf_height = 0;
    let mut used = UVec3::ONE;
    for index in order {
        let size = sizes[index];
        if next.x + size.x > width {
            next = uvec3(0, next.y + shelf_height, next.z);
            shelf_height = 0;
        }
        if next.y + size.y > largest {
            next = uvec3(0, 0, next.z + 1);
        }
        corners[index] = next;
        used = used.max(next + size.extend(1));
        shelf_height = shelf_height.max(size.y);
        next.x += size.x;
    }
    Packing { corners, used }
}

#[cfg(test)]
mod tests {
    use glam::uvec2;
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn small_images_are_not_padded_to_a_large_one() {
        let sizes = [
            uvec2(64, 64),
            uvec2(2000, 1404),
            uvec2(64, 64),
            uvec2(16, 16),
        ];
        assert_eq!(pack(&sizes, 8192).used, uvec3(2000, 1468, 1));
    }

    proptest! {
        #![proptest_config(cub3d_format::testing::seeded(64))]

        #[test]
        fn packed_images_stay_on_a_page_and_apart(
            sizes in prop::collection::vec((1..=100u32, 1..=100u32), 0..20),
        ) {
            let sizes: Vec<UVec2> = sizes.into_iter().map(UVec2::from).collect();
            let Packing { corners, used } = pack(&sizes, 100);
            prop_assert!(used.x <= 100);
            prop_assert!(used.y <= 100);
            let end = |index: usize| corners[index] + sizes[index].extend(1);
            let is_before = |a: usize, b: usize| end(a).cmple(corners[b]).any();
            for index in 0..sizes.len() {
                prop_assert!(end(index).cmple(used).all());
                for other in 0..index {
                    prop_assert!(is_before(index, other) || is_before(other, index));
                }
            }
        }
    }
}
