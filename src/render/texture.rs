//! The images of walls, planes and billboards, and the animations that run through them.

use crate::format::image::{Clip, Image};

/// The rate of the clock that animations run on.
pub(crate) const ANIMATION_TICKS_A_SECOND: f32 = 60.0;

/// An index into a packed maze's textures.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct TextureId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TextureKind {
    /// Repeats, and ignores alpha.
    Surface,
    /// Ends at its edges, and uses alpha.
    Cutout,
}

#[derive(PartialEq)]
pub(crate) struct Texture {
    pub image: Image,
    pub kind: TextureKind,
    /// It is as bright in the dark.
    pub glows: bool,
}

/// The textures of a clip, which follow one another.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Animation {
    first: u16,
    frames: u8,
    ticks_a_frame: u8,
}

impl Animation {
    /// Where the fields are in [`Self::packed`], above the first texture.
    pub(super) const FRAMES_SHIFT: u32 = 16;
    pub(super) const TICKS_SHIFT: u32 = 24;

    /// `first` is the index of the clip's first texture.
    pub(super) fn new(first: usize, clip: &Clip) -> Self {
        Self {
            first: first as u16,
            frames: clip.frames.len() as u8,
            ticks_a_frame: (ANIMATION_TICKS_A_SECOND / clip.fps).round() as u8,
        }
    }

    /// `time` is in ticks.
    pub fn at(self, time: u32) -> TextureId {
        let ticks_a_frame = u32::from(self.ticks_a_frame.max(1));
        let frames = u32::from(self.frames.max(1));
        TextureId(u32::from(self.first) + time / ticks_a_frame % frames)
    }

    /// As shaders take it.
    pub fn packed(self) -> u32 {
        u32::from(self.first)
            | u32::from(self.frames) << Self::FRAMES_SHIFT
            | u32::from(self.ticks_a_frame) << Self::TICKS_SHIFT
    }

    /// Whether it has any frames, which the default has not.
    pub fn is_set(self) -> bool {
        self.frames > 0
    }
}
