//! All the world's textures in one array, laid out for drawing down the screen.
//!
//! An image is stored column by column, with one more texel above and below each column. For a wall between plain
//! planes those are the ceiling's and the floor's colours, so clamping an index draws all three with no branch.
//! Otherwise they are clear. A texel is `0xTTRRGGBB`: premultiplied, with transparency (255 less alpha) on top.

use std::ops::Range;

use rayon::prelude::*;

use crate::render::packed_maze::{PackedMaze, Plane, Texture, TextureKind};
use crate::render::premultiplied_color;
use crate::render::scene::{Color, TextureId};
use crate::{Error, memory};

pub(super) const CLEAR: u32 = 0xff00_0000;

pub(super) fn pack([red, green, blue, alpha]: Color) -> u32 {
    u32::from_be_bytes([!alpha, red, green, blue])
}

pub(super) struct ColumnImage {
    start: u32,
    pub width: u32,
    pub height: u32,
    /// For a cutout, the rows of each column that are not clear.
    pub inked: Vec<Range<u32>>,
}

impl ColumnImage {
    /// The index of the extra texel above column `x`.
    #[inline(always)]
    pub fn column(&self, x: u32) -> u32 {
        self.start + x * (self.height + 2)
    }
}

pub(super) struct Texels {
    /// The first is clear.
    pub all: Vec<u32>,
    images: Vec<ColumnImage>,
    /// The ceiling and the floor, if both are plain.
    pub plain_planes: Option<[u32; 2]>,
}

impl Texels {
    pub fn new(world: &PackedMaze) -> Result<Self, Error> {
        let plain_planes = match (world.ceiling, world.floor) {
            (Plane::Color(ceiling), Plane::Color(floor)) => Some([ceiling, floor].map(pack)),
            _ => None,
        };
        let length = |Texture { image, .. }: &Texture| {
            image.width() as usize * (image.height() as usize + 2)
        };
        let total = 1 + world.textures.iter().map(length).sum::<usize>();
        let mut all = Vec::new();
        all.try_reserve_exact(total)
            .map_err(|_| memory::lack_for_images())?;
        all.par_extend(rayon::iter::repeat_n(CLEAR, total));

        let mut rest = &mut all[1..];
        let mut parts = Vec::new();
        for texture in &world.textures {
            let start = total - rest.len();
            parts.extend(
                rest.split_off_mut(..length(texture))
                    .map(|columns| (texture, start, columns)),
            );
        }
        let lay_out = |(texture, start, columns): (&Texture, usize, &mut [u32])| {
            let (width, height) = texture.image.dimensions();
            ColumnImage {
                start: start as u32,
                width,
                height,
                inked: transpose(texture, plain_planes, columns),
            }
        };
        let images = parts.into_par_iter().map(lay_out).collect();
        Ok(Self {
            all,
            images,
            plain_planes,
        })
    }

    #[inline(always)]
    pub fn image(&self, id: TextureId) -> &ColumnImage {
        &self.images[id.0 as usize]
    }
}

/// Writes a texture into `columns`, which start clear. For a cutout, returns the rows of each that are not.
fn transpose(
    Texture { image, role, .. }: &Texture,
    planes: Option<[u32; 2]>,
    columns: &mut [u32],
) -> Vec<Range<u32>> {
    let (width, height, pixels) = (
        image.width() as usize,
        image.height() as usize,
        image.as_chunks::<4>().0,
    );
    let mut inked = Vec::new();
    for (x, column) in columns.chunks_exact_mut(height + 2).enumerate() {
        let pairs = column[1..]
            .iter_mut()
            .zip(pixels[x..].iter().step_by(width));
        if *role == TextureKind::Surface {
            pairs.for_each(|(texel, &color)| *texel = pack(color) & !CLEAR);
            [column[0], column[height + 1]] = planes.unwrap_or([CLEAR; 2]);
        } else {
            let mut rows = 0..0;
            for ((texel, &color), y) in pairs.zip(0..).filter(|((_, color), _)| color[3] > 0) {
                *texel = pack(premultiplied_color(color));
                rows = if rows.is_empty() { y } else { rows.start }..y + 1;
            }
            inked.push(rows);
        }
    }
    inked
}
