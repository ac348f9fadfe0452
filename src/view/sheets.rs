//! The overlay's images.

use std::borrow::Cow;
use std::sync::Arc;

use glam::{UVec2, Vec2, uvec2, vec2};
use image::{Rgba, RgbaImage};

use super::font::Font;
use crate::format::image::{Clip, Image, builtin, crop};
use crate::render::packed_maze::{PackedMaze, TextureKind};
use crate::render::premultiplied;
use crate::render::scene::{Patch, SheetId, TextureId};

/// The overlay's images while a view is being set up.
#[derive(Default)]
pub(super) struct Sheets(Vec<Image>);

/// A frame without its empty margins, which would cost as much to draw as the rest.
#[derive(Clone, Copy)]
pub(super) struct Trimmed {
    pub patch: Patch,
    /// Where the patch was in its frame.
    pub offset: Vec2,
}

/// Equal frames, side by side on one sheet.
#[derive(Clone, Copy)]
pub(super) struct Strip {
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

    /// The strip played once over `length`.
    pub fn during(&self, time: u32, length: u32) -> Patch {
        self.frame(time * self.count / length)
    }
}

/// The square frames of one of our strips, as billboards' textures.
pub(super) fn cutouts(world: &mut PackedMaze, path: &str, glows: bool) -> Vec<TextureId> {
    let strip = Arc::new(builtin::file(path));
    let clip = Clip {
        glows,
        ..Clip::of_strip(&strip, strip.width() / strip.height(), 60.0)
    };
    let animation = world.add_clip(&clip, TextureKind::Cutout);
    (0..clip.frames.len() as u32)
        .map(|frame| animation.at(frame))
        .collect()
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

    /// One of our images, in frames of at most this width.
    pub fn strip(&mut self, path: &str, frame_width: u32) -> Strip {
        let whole = self.add(builtin::file(path));
        let size = whole.size.with_x(frame_width.min(whole.size.x));
        Strip {
            first: Patch { size, ..whole },
            count: whole.size.x / size.x,
        }
    }

    /// The frames of a strip, each on a sheet of its own.
    pub fn add_trimmed(&mut self, strip: &RgbaImage, frame_width: u32) -> Vec<Trimmed> {
        let trim = |left: u32| {
            let (mut min, mut max) = (uvec2(frame_width, strip.height()) - 1, UVec2::ZERO);
            for (row, y) in strip
                .as_chunks::<4>()
                .0
                .chunks_exact(strip.width() as usize)
                .zip(0..)
            {
                let (row, solid) = (
                    &row[left as usize..][..frame_width as usize],
                    |pixel: &[u8; 4]| pixel[3] > 0,
                );
                if let (Some(first), Some(last)) =
                    (row.iter().position(solid), row.iter().rposition(solid))
                {
                    (min, max) = (
                        min.min(uvec2(first as u32, y)),
                        max.max(uvec2(last as u32, y)),
                    );
                }
            }
            let size = max.saturating_sub(min) + 1;
            let frame = crop(strip, min + uvec2(left, 0), size);
            Trimmed {
                patch: self.add(frame),
                offset: min.as_vec2(),
            }
        };
        (0..strip.width())
            .step_by(frame_width as usize)
            .map(trim)
            .collect()
    }

    pub fn into_images(self) -> Vec<Image> {
        self.0
    }
}

/// What every screen draws with.
pub(super) struct Kit {
    pub font: Font,
    pub white: Patch,
    /// These two point right: an arrowhead, and a right-angled beam from the middle of the left edge.
    pub arrow: Patch,
    pub beam: Patch,
    pub logo: Patch,
}

impl Kit {
    pub fn new(sheets: &mut Sheets) -> Self {
        let arrow =
            |at: Vec2| f32::from(at.y.abs() < 0.4 * (1.0 - at.x) && at.x > 0.3 - 0.75 * at.y.abs());
        let beam = |at: Vec2| f32::from(2.0 * at.y.abs() < at.x) * (1.0 - at.x);
        Self {
            font: Font::new(sheets),
            white: sheets.add(shape(1, |_| 1.0)),
            arrow: sheets.add(shape(48, arrow)),
            beam: sheets.add(shape(96, beam)),
            logo: sheets.add(builtin::file("ui/logo.png")),
        }
    }
}

/// A white square whose opacity is a function of x from 0 to 1 and y from -0.5 to 0.5.
fn shape(side: u32, opacity: impl Fn(Vec2) -> f32) -> RgbaImage {
    RgbaImage::from_fn(side, side, |x, y| {
        let at = (uvec2(x, y).as_vec2() + 0.5) / side as f32 - vec2(0.0, 0.5);
        Rgba([255, 255, 255, (255.0 * opacity(at)) as u8])
    })
}
