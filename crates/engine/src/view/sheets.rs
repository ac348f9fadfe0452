//! The overlay's images.

use std::borrow::Cow;
use std::sync::Arc;

use cub3d_format::image::{Clip, Image, builtin, crop};
use cub3d_render::packed_maze::PackedMaze;
use cub3d_render::premultiplied;
use cub3d_render::scene::{Patch, SheetId};
use cub3d_render::texture::{ANIMATION_TICKS_PER_SECOND, TextureId, TextureKind};
use glam::{UVec2, Vec2, uvec2};
use image::RgbaImage;

/// A frame width that makes the whole image one frame.
pub(super) const ONE_FRAME: u32 = u32::MAX;

/// The overlay's images while a view is being set up.
#[derive(Default)]
pub struct Sheets(Vec<Image>);

/// A frame without its empty margins, which would cost as much to draw as the rest.
#[derive(Clone, Copy)]
pub struct Trimmed {
    pub patch: Patch,
    /// Where the patch was in its frame.
    pub offset: Vec2,
}

/// Equal frames, side by side on one sheet.
#[derive(Clone, Copy)]
pub struct Strip {
    first: Patch,
    count: u32,
}

impl Strip {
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
    let strip = Arc::new(builtin::file(path));
    let count = strip.width() / strip.height();
    let clip = Clip {
        glows: brightness == Brightness::Glowing,
        ..Clip::of_strip(&strip, count, ANIMATION_TICKS_PER_SECOND)
    };
    add_sprite_frames(packed, &clip)
}

/// Adds a clip's frames, such as a map's own, as billboard textures.
pub(super) fn add_sprite_frames(packed: &mut PackedMaze, clip: &Clip) -> Vec<TextureId> {
    // At a frame a tick, an animation's time is the frame's number.
    let clip = Clip {
        fps: ANIMATION_TICKS_PER_SECOND,
        ..clip.clone()
    };
    let animation = packed.add_clip(&clip, TextureKind::Cutout);
    let frames = 0..clip.frames.len() as u32;
    frames.map(|frame| animation.at(frame)).collect()
}

impl Sheets {
    pub fn add(&mut self, image: RgbaImage) -> Patch {
        let patch = Patch {
            sheet: SheetId(self.0.len() as u32),
            corner: UVec2::ZERO,
            size: image.dimensions().into(),
        };
        self.0.push(Arc::new(premultiplied(Cow::Owned(image))));
        patch
    }

    /// Loads a built-in image, as frames of at most this width.
    pub fn strip(&mut self, path: &str, frame_width: u32) -> Strip {
        let whole = self.add(builtin::file(path));
        let size = whole.size.with_x(frame_width.min(whole.size.x));
        Strip {
            first: Patch { size, ..whole },
            count: whole.size.x / size.x,
        }
    }

    /// Adds the frames of a strip, each on a sheet of its own.
    pub fn add_trimmed(&mut self, strip: &RgbaImage, frame_width: u32) -> Vec<Trimmed> {
        let lefts = (0..strip.width()).step_by(frame_width as usize);
        lefts
            .map(|left| self.add_trimmed_frame(strip, left, frame_width))
            .collect()
    }

    fn add_trimmed_frame(&mut self, strip: &RgbaImage, left: u32, width: u32) -> Trimmed {
        let is_inked = |&[.., alpha]: &[u8; 4]| alpha > 0;
        let pixels = strip.as_chunks::<4>().0;
        let mut min = uvec2(width, strip.height()) - 1;
        let mut max = UVec2::ZERO;
        for (row, y) in pixels.chunks_exact(strip.width() as usize).zip(0..) {
            let row = &row[left as usize..][..width as usize];
            if let Some(first) = row.iter().position(is_inked)
                && let Some(last) = row.iter().rposition(is_inked)
            {
                min = min.min(uvec2(first as u32, y));
                max = max.max(uvec2(last as u32, y));
            }
        }
        let size = max.saturating_sub(min) + 1;
        let frame = crop(strip, min + uvec2(left, 0), size);
        Trimmed {
            patch: self.add(frame),
            offset: min.as_vec2(),
        }
    }

    pub fn into_images(self) -> Vec<Image> {
        self.0
    }
}
