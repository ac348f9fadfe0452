//! Images of any sizes, packed side by side on the pages of one array texture.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use cub3d_format::image::Image;
use cub3d_format::{Error, memory};
use glam::{UVec2, UVec3};
use image::RgbaImage;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Context;
use super::adapters::is_software;
use super::resources::OwnedView;
use super::shelves::Shelves;
use super::types::Slot;
use crate::texture::{TextureKind, at_size, hash_samples};
use crate::{Look, premultiplied, ripmap, srgb};

/// In texels: half of the most that a ripmap's side can exceed twice its image's side.
const RIPMAP_SLACK: u32 = 32;

/// An image and how it is stored. Equal images of different levels are one source.
#[derive(Clone, Eq)]
pub(super) struct Source {
    pub image: Image,
    /// `None` for a sheet of the overlay, which is stored as it is.
    pub kind: Option<TextureKind>,
}

impl PartialEq for Source {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind
            && (Arc::ptr_eq(&self.image, &other.image) || self.image == other.image)
    }
}

impl Hash for Source {
    fn hash<H: Hasher>(&self, state: &mut H) {
        hash_samples(&self.image, state);
    }
}

pub(super) struct Atlas {
    pub view: OwnedView,
    /// The classic look stores an image's bytes, and the modern one its ripmap in sRGB.
    look: Look,
    shelves: Shelves,
    known: FxHashMap<Source, Slot>,
}

impl Atlas {
    /// An atlas of `sources`.
    pub fn new(
        context: &Context,
        look: Look,
        sources: impl Iterator<Item = Source>,
        spare: Spare<'_>,
        warnings: &mut Vec<String>,
    ) -> Result<Self, Error> {
        let sources = sized(context, sources, look, warnings);
        let mut extents = Vec::from_iter(sources.iter().map(|&(_, size)| block_size(size, look)));
        extents.extend(spare.sizes);
        if spare.doubles {
            extents.extend_from_within(..);
        }
        let room = Shelves::room_for(&extents, context.largest_texture());
        if !memory::can_allocate(bytes_to_upload(context, &extents, room, look)) {
            return Err(memory::no_memory_for_images());
        }
        let format = match look {
            Look::Classic => wgpu::TextureFormat::Rgba8Unorm,
            Look::Modern => wgpu::TextureFormat::Rgba8UnormSrgb,
        };
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        let mut shelves = Shelves::new(room);
        let mut place = |extent: &UVec2| shelves.place(*extent).expect("there is room for these");
        let corners = Vec::from_iter(extents[..sources.len()].iter().map(&mut place));
        let mut atlas = Self {
            view: context.texture("atlas", room.truncate(), Some(room.z), format, usage),
            look,
            shelves,
            known: FxHashMap::default(),
        };
        atlas.upload(context, sources, corners);
        Ok(atlas)
    }

    /// Adds the sources that are new. Returns false, and adds none, if there is no room.
    pub fn add(
        &mut self,
        context: &Context,
        sources: impl Iterator<Item = Source>,
        warnings: &mut Vec<String>,
    ) -> bool {
        let new = sources.filter(|source| !self.known.contains_key(source));
        let mut if_added = Vec::new();
        let new = sized(context, new, self.look, &mut if_added);
        let mut shelves = self.shelves;
        let place = |(_, size): &(Source, UVec2)| shelves.place(block_size(*size, self.look));
        let Some(corners) = new.iter().map(place).collect() else {
            return false;
        };
        self.shelves = shelves;
        self.upload(context, new, corners);
        warnings.append(&mut if_added);
        true
    }

    /// The source must have been added.
    pub fn slot(&self, source: &Source) -> Slot {
        self.known[source]
    }

    /// Takes room for an image that the caller writes.
    pub fn reserve(&mut self, size: UVec2) -> Option<Slot> {
        Some(slot_at(self.shelves.place(size)?, size, self.look))
    }

    /// Blocks are built on all cores, and each is dropped once it is uploaded.
    fn upload(&mut self, context: &Context, sources: Vec<(Source, UVec2)>, corners: Vec<UVec3>) {
        let (view, look) = (&self.view, self.look);
        let place = |((source, size), corner): ((Source, UVec2), UVec3)| {
            let block = block(&source, size, look);
            context.write_texels(view, corner, block_size(size, look), &block);
            drop(block);
            (source, slot_at(corner, size, look))
        };
        self.known
            .par_extend(sources.into_par_iter().zip(corners).map(place));
    }
}

/// The room that a new atlas has beyond its sources.
#[derive(Clone, Copy, Default)]
pub(super) struct Spare<'a> {
    /// For images that the caller reserves, in this order.
    pub sizes: &'a [UVec2],
    /// For as much again, so that adding to the atlas seldom means making it anew.
    pub doubles: bool,
}

fn slot_at(corner: UVec3, size: UVec2, look: Look) -> Slot {
    let border = match look {
        Look::Classic => 0,
        Look::Modern => ripmap::BORDER,
    };
    Slot {
        corner: (corner.truncate() + border).into(),
        size: size.into(),
        page: corner.z,
        ..Slot::default()
    }
}

/// The distinct sources, tallest first, each with the size that it is drawn at.
fn sized(
    context: &Context,
    sources: impl Iterator<Item = Source>,
    look: Look,
    warnings: &mut Vec<String>,
) -> Vec<(Source, UVec2)> {
    let mut seen = FxHashSet::default();
    let mut sized = Vec::new();
    for source in sources.filter(|source| seen.insert(source.clone())) {
        let size = fitted_size(context, &source.image, look, warnings);
        sized.push((source, size));
    }
    sized.sort_by_key(|(_, size)| Reverse(size.y));
    sized
}

/// The size to draw a texture at. Warns if the adapter's limit makes that smaller than the look's
/// normal size.
fn fitted_size(
    context: &Context,
    image: &RgbaImage,
    look: Look,
    warnings: &mut Vec<String>,
) -> UVec2 {
    let size = UVec2::from(image.dimensions());
    let wanted = match look {
        Look::Classic => size,
        Look::Modern => ripmap::drawn_size(image),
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

/// What the atlas holds for an image that is drawn at `size`.
fn block(source: &Source, size: UVec2, look: Look) -> Cow<'_, RgbaImage> {
    let image = at_size(&source.image, size);
    match (look, source.kind) {
        (_, None) | (Look::Classic, Some(TextureKind::Surface)) => image,
        (Look::Classic, Some(_)) => Cow::Owned(premultiplied(image)),
        (Look::Modern, Some(kind)) => Cow::Owned(ripmap::build(&image, kind, srgb::encoder())),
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
