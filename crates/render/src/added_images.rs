//! Images added to a scene at run time, such as glyphs and a save's picture. They share one sheet,
//! which grows downwards and is cleared between frames once it is half full.

use std::borrow::Cow;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, LazyLock};

use glam::{UVec2, Vec2, uvec2};
use image::{GenericImage, RgbaImage};
use rustc_hash::FxHashMap;

use super::color::premultiplied;
use super::patch::{Patch, SheetId};

/// The sheet's size in texels. Every adapter supports the maximum.
const WIDTH: u32 = 1024;
const FIRST_HEIGHT: u32 = 128;
const MAX_HEIGHT: u32 = 2048;

/// Two scenes of one level share its upload to a GPU, so their sheets must never share a revision.
static NEXT_REVISION: AtomicU64 = AtomicU64::new(1);

/// Identifies an image. Images with equal keys must be identical.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ImageKey {
    Glyph {
        character: char,
        face: u8,
        /// In pixels.
        size: u16,
        /// The glyph's subpixel position.
        phase: u8,
    },
    /// A picture, identified by a hash of its pixels.
    Picture(u64),
}

#[derive(Clone, Copy)]
pub struct AddedImage {
    pub patch: Patch,
    /// From the image's anchor to its top left corner.
    pub offset: Vec2,
}

#[derive(Default)]
pub struct AddedImages {
    /// With premultiplied alpha. `None` before the first image.
    sheet: Option<Arc<RgbaImage>>,
    /// `None` for an image that is empty or did not fit.
    known: FxHashMap<ImageKey, Option<AddedImage>>,
    /// Where the next image goes on the last shelf, and that shelf's bottom edge.
    next: UVec2,
    bottom: u32,
    revision: u64,
}

impl AddedImages {
    pub fn sheet(&self) -> &RgbaImage {
        static EMPTY: LazyLock<RgbaImage> = LazyLock::new(RgbaImage::default);
        self.sheet.as_deref().unwrap_or(&EMPTY)
    }

    /// Shares the sheet as it is now, without its keys.
    pub(super) fn sheet_only(&self) -> Self {
        Self {
            sheet: self.sheet.clone(),
            known: FxHashMap::default(),
            ..*self
        }
    }

    /// A counter that changes whenever the sheet does.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn has(&self, key: ImageKey) -> bool {
        self.known.contains_key(&key)
    }

    /// `paint` is called only for a new key, and gives the image with its offset.
    pub fn get_or_add(
        &mut self,
        key: ImageKey,
        paint: impl FnOnce() -> Option<(RgbaImage, Vec2)>,
    ) -> Option<AddedImage> {
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        let added = paint().and_then(|(image, offset)| {
            let patch = self.place(image)?;
            Some(AddedImage { patch, offset })
        });
        self.known.insert(key, added);
        added
    }

    /// The key of the image that a patch shows all or part of.
    pub fn key_of(&self, patch: Patch) -> Option<ImageKey> {
        let holds = |whole: Patch| {
            let end = whole.corner + whole.size;
            let is_within = patch.corner.cmpge(whole.corner) & patch.corner.cmplt(end);
            patch.sheet == whole.sheet && is_within.all()
        };
        let mut known = self.known.iter();
        let (key, _) = known.find(|(_, added)| added.is_some_and(|it| holds(it.patch)))?;
        Some(*key)
    }

    /// Clears the sheet if it is over half full. Call only between frames, since that invalidates
    /// every patch.
    pub(super) fn make_room(&mut self) {
        if self.bottom > MAX_HEIGHT / 2 {
            self.known.clear();
            self.next = UVec2::ZERO;
            self.bottom = 0;
        }
    }

    fn place(&mut self, image: RgbaImage) -> Option<Patch> {
        let size = UVec2::from(image.dimensions());
        let is_shelf_full = self.next.x + size.x > WIDTH;
        let corner = if is_shelf_full {
            uvec2(0, self.bottom)
        } else {
            self.next
        };
        let end = corner + size;
        if end.x > WIDTH || end.y > MAX_HEIGHT || size.min_element() == 0 {
            return None;
        }
        let sheet = Arc::make_mut(self.sheet.get_or_insert_default());
        if end.y > sheet.height() {
            let height = end.y.next_power_of_two().max(FIRST_HEIGHT);
            let mut bytes = std::mem::take(sheet).into_raw();
            bytes.resize((4 * WIDTH * height) as usize, 0);
            *sheet = RgbaImage::from_raw(WIDTH, height, bytes)?;
        }
        let image = premultiplied(Cow::Owned(image));
        sheet.copy_from(&image, corner.x, corner.y).ok()?;
        self.next = corner.with_x(end.x);
        self.bottom = self.bottom.max(end.y);
        self.revision = NEXT_REVISION.fetch_add(1, Ordering::Relaxed);
        Some(Patch {
            sheet: SheetId::ADDED,
            corner,
            size,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_image_keeps_its_pixels_as_the_sheet_grows_and_a_full_sheet_starts_again() {
        let mut images = AddedImages::default();
        let add = |images: &mut AddedImages, shade: u8| {
            let image = RgbaImage::from_pixel(500, 300, image::Rgba([shade, 0, 0, 255]));
            let key = ImageKey::Picture(shade.into());
            images.get_or_add(key, || Some((image, Vec2::ZERO)))
        };
        let added = Vec::from_iter((0..12).map(|shade| add(&mut images, shade).unwrap().patch));
        for (patch, shade) in added.into_iter().zip(0..) {
            for at in [patch.corner, patch.corner + patch.size - 1] {
                assert_eq!(images.sheet()[(at.x, at.y)][0], shade);
            }
        }
        assert!(add(&mut images, 12).is_none());
        images.make_room();
        assert_eq!(add(&mut images, 12).unwrap().patch.corner, UVec2::ZERO);
    }
}
