//! The images of walls, planes and billboards, and the animations that run through them.

use std::borrow::Cow;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;

use cub3d_format::image::{Clip, Image, Trimmed};
use glam::{UVec2, Vec2};
use image::{RgbaImage, imageops};

use crate::cpu::PreparedTextures;

/// The rate of the clock that animations run on.
pub const ANIMATION_TICKS_PER_SECOND: f32 = 60.0;

/// An index into a packed maze's textures.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TextureId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextureKind {
    /// Repeats, and ignores alpha.
    Surface,
    /// Ends at its edges, and uses alpha.
    Cutout,
    /// Repeats, and uses alpha.
    Translucent,
}

/// Textures are equal if their texels are, whichever file or level they come from.
#[derive(Clone, PartialEq, Eq)]
pub struct Texture {
    pub image: Image,
    pub kind: TextureKind,
    /// Whether the texture is fullbright.
    pub glows: bool,
    /// Where the image lies in the frame that it was trimmed from, and that frame's size.
    corner: UVec2,
    frame_size: UVec2,
}

impl Texture {
    fn of(frame: Trimmed, kind: TextureKind, glows: bool) -> Self {
        Self {
            image: frame.image,
            kind,
            glows,
            corner: frame.corner,
            frame_size: frame.frame_size,
        }
    }

    /// The part of a billboard that the image covers: its corner and its size, as shares.
    pub fn part(&self) -> (Vec2, Vec2) {
        let share = |texels: UVec2| texels.as_vec2() / self.frame_size.as_vec2();
        (share(self.corner), share(self.image.dimensions().into()))
    }
}

impl Hash for Texture {
    fn hash<H: Hasher>(&self, state: &mut H) {
        hash_samples(&self.image, state);
    }
}

/// Hashes an image by its size and a few of its texels.
pub(super) fn hash_samples(image: &RgbaImage, state: &mut impl Hasher) {
    /// Frames of one sprite may differ only in a few places.
    const SAMPLES: usize = 61;
    let texels = image.as_chunks::<4>().0;
    image.dimensions().hash(state);
    for texel in texels.iter().step_by(texels.len() / SAMPLES + 1) {
        state.write_u32(u32::from_ne_bytes(*texel));
    }
}

/// The image, shrunk to `size` if necessary.
pub(super) fn at_size(image: &RgbaImage, size: UVec2) -> Cow<'_, RgbaImage> {
    if image.dimensions() == size.into() {
        Cow::Borrowed(image)
    } else {
        Cow::Owned(imageops::thumbnail(image, size.x, size.y))
    }
}

/// All the textures that a level is drawn with. The first is blank. Clones share them, and the
/// forms that the CPU renderer has made of them.
#[derive(Clone)]
pub struct Textures(Arc<Shared>);

#[derive(Default)]
struct Shared {
    list: Vec<Texture>,
    for_cpu: PreparedTextures,
}

impl Textures {
    pub(super) fn new() -> Self {
        let blank = Trimmed::whole(Arc::new(RgbaImage::new(1, 1)));
        let list = vec![Texture::of(blank, TextureKind::Surface, false)];
        Self(Arc::new(Shared {
            list,
            ..Shared::default()
        }))
    }

    pub(super) fn for_cpu(&self) -> &PreparedTextures {
        &self.0.for_cpu
    }

    /// The textures of a clip, which are added if they are new.
    pub(super) fn add(&mut self, clip: &Clip, kind: TextureKind) -> Animation {
        let frames = Vec::from_iter(clip.frames.iter().cloned().map(Trimmed::whole));
        Animation::new(self.add_frames(&frames, kind, clip.glows), clip)
    }

    /// Adds the frames if they are new, and returns the index of the first.
    pub(super) fn add_frames(
        &mut self,
        frames: &[Trimmed],
        kind: TextureKind,
        glows: bool,
    ) -> usize {
        let is_first_frame = |known: &Texture| {
            known.kind == kind
                && known.glows == glows
                && Arc::ptr_eq(&known.image, &frames[0].image)
        };
        if let Some(first) = self.iter().position(is_first_frame) {
            return first;
        }
        let shared = Arc::get_mut(&mut self.0).expect("textures are added before they are shared");
        let first = shared.list.len();
        let textures = frames.iter().map(|it| Texture::of(it.clone(), kind, glows));
        shared.list.extend(textures);
        first
    }
}

impl Deref for Textures {
    type Target = [Texture];

    fn deref(&self) -> &[Texture] {
        &self.0.list
    }
}

/// A clip's frames, as a range of consecutive textures.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Animation {
    first: u16,
    frames: u8,
    ticks_per_frame: u8,
}

impl Animation {
    /// Bit offsets in [`Self::packed`]. The low bits hold the first texture.
    pub(super) const FRAMES_SHIFT: u32 = 16;
    pub(super) const TICKS_SHIFT: u32 = 24;

    /// `first` is the index of the clip's first texture.
    fn new(first: usize, clip: &Clip) -> Self {
        Self {
            first: first as u16,
            frames: clip.frames.len() as u8,
            ticks_per_frame: (ANIMATION_TICKS_PER_SECOND / clip.fps).round() as u8,
        }
    }

    /// `time` is in ticks.
    pub fn at(self, time: u32) -> TextureId {
        let ticks_per_frame = u32::from(self.ticks_per_frame.max(1));
        let frames = u32::from(self.frames.max(1));
        TextureId(u32::from(self.first) + time / ticks_per_frame % frames)
    }

    /// A still of one frame, or of the last frame if `frame` is out of range.
    pub(super) fn still(self, frame: u8) -> Self {
        Self {
            first: self.first + u16::from(frame.min(self.frames - 1)),
            frames: 1,
            ..self
        }
    }

    /// The animation packed into one word for the shaders.
    pub fn packed(self) -> u32 {
        u32::from(self.first)
            | u32::from(self.frames) << Self::FRAMES_SHIFT
            | u32::from(self.ticks_per_frame) << Self::TICKS_SHIFT
    }

    /// Whether the animation has any frames. The default has none.
    pub fn is_set(self) -> bool {
        self.frames > 0
    }
}
