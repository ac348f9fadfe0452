//! The overlay's images.

use std::borrow::Cow;
use std::sync::Arc;

use cub3d_format::image::{Image, builtin};
use cub3d_render::packed_maze::PackedMaze;
use cub3d_render::premultiplied;
use cub3d_render::scene::{Patch, SheetId};
use cub3d_render::texture::TextureId;
use glam::{UVec2, uvec2};
use image::RgbaImage;

/// A frame width that makes the whole image one frame.
pub(super) const ONE_FRAME: u32 = u32::MAX;

/// The overlay's images while a view is being set up.
#[derive(Default)]
pub struct Sheets(Vec<Image>);

/// An image that is ready for the overlay, and that many levels may share.
pub(super) struct Sheet(Image);

impl Sheet {
    pub fn new(image: RgbaImage) -> Self {
        Self(Arc::new(premultiplied(Cow::Owned(image))))
    }
}

/// Equal frames, side by side on one sheet.
#[derive(Clone, Copy)]
pub struct Strip {
    first: Patch,
    count: u32,
}

impl Strip {
    /// The frames of a whole sheet, which are at most this wide.
    pub(super) fn of(whole: Patch, frame_width: u32) -> Self {
        let size = whole.size.with_x(frame_width.min(whole.size.x));
        Self {
            first: Patch { size, ..whole },
            count: whole.size.x / size.x,
        }
    }

    pub fn frame(&self, index: u32) -> Patch {
        Patch {
            corner: uvec2(index.min(self.count - 1) * self.first.size.x, 0),
            ..self.first
        }
    }

    /// `time` is counted in frames.
    pub fn looped(&self, time: f32) -> Patch {
        self.frame(time as u32 % self.count)
    }

    /// The frame at `time`, if the strip plays once over `length`.
    pub fn during(&self, time: u32, length: u32) -> Patch {
        self.frame(time * self.count / length)
    }
}

/// Whether a billboard is shaded by the world's light, or is fullbright.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Brightness {
    Lit,
    Glowing,
}

/// Loads the square frames of a built-in strip as billboard textures.
pub(super) fn load_sprite_frames(
    packed: &mut PackedMaze,
    path: &str,
    brightness: Brightness,
) -> Vec<TextureId> {
    packed.add_billboard_frames(builtin::frames(path), brightness == Brightness::Glowing)
}

impl Sheets {
    pub fn add(&mut self, image: RgbaImage) -> Patch {
        self.add_shared(&Sheet::new(image))
    }

    pub(super) fn add_shared(&mut self, Sheet(image): &Sheet) -> Patch {
        let patch = Patch {
            sheet: SheetId(self.0.len() as u32),
            corner: UVec2::ZERO,
            size: image.dimensions().into(),
        };
        self.0.push(image.clone());
        patch
    }

    /// Loads a built-in image, as frames of at most this width.
    pub fn strip(&mut self, path: &str, frame_width: u32) -> Strip {
        Strip::of(self.add(builtin::file(path)), frame_width)
    }

    pub fn into_images(self) -> Vec<Image> {
        self.0
    }
}
