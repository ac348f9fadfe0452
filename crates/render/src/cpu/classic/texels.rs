//! All the world's textures in one array, laid out for drawing down the screen.
//!
//! An image is stored column by column, with one more texel above and below each column. For a wall
//! between plain planes those are the ceiling's and the floor's colours, so clamping an index draws
//! all three with no branch. Otherwise they are clear.

use std::ops::Range;
use std::sync::Arc;

use cub3d_format::{Error, memory};
use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u32x16};
use glam::Vec2;
use rayon::prelude::*;

use crate::color::{Color, premultiplied_color};
use crate::cpu::pixels::{CLEAR, pack};
use crate::cpu::prepared::{LaidOut, Prepared, Stores};
use crate::packed_maze::{PackedMaze, Plane};
use crate::rays::share_of_turn;
use crate::simd::Bounded;
use crate::texture::{Texture, TextureKind};

/// In each column: one above the image and one below.
const EXTRA_TEXELS: u32 = 2;
/// In texels. No opaque image of up to half a *page* lies on two.
const PAGE: usize = 1 << u16::BITS;

pub(in crate::cpu) struct ColumnImage {
    start: u32,
    pub width: u32,
    pub height: u32,
    /// For an image with alpha, the rows of each column that are not clear.
    pub visible_rows: Vec<Range<u32>>,
}

/// The texels that some lanes are fetched from.
#[derive(Clone, Copy)]
pub(super) enum Source<'a> {
    /// The page that all their indices are in. The low half of an index needs no bounds check.
    Page(&'a [u32; PAGE]),
    All(&'a [u32]),
}

impl<'a> Source<'a> {
    /// For indices that lie within `reach`.
    #[inline(always)]
    pub fn of(texels: &'a [u32], reach: &Range<u32>) -> Self {
        let first = reach.start as usize / PAGE * PAGE;
        let page = texels[first..]
            .first_chunk()
            .filter(|_| reach.end as usize <= first + PAGE);
        page.map_or(Self::All(texels), Self::Page)
    }

    #[inline(always)]
    pub fn fetch<const N: usize>(self, indices: &[u32; N], texels: &mut [u32; N]) {
        match self {
            Self::Page(page) => {
                for (texel, &index) in texels.iter_mut().zip(indices) {
                    *texel = page[usize::from(index as u16)];
                }
            }
            Self::All(all) => {
                for (texel, &index) in texels.iter_mut().zip(indices) {
                    *texel = all[index as usize];
                }
            }
        }
    }
}

impl ColumnImage {
    /// The indices of the image's texels.
    #[inline(always)]
    pub fn reach(&self) -> Range<u32> {
        self.start..self.column(self.width)
    }

    /// The index of the extra texel above column `x`.
    #[inline(always)]
    pub fn column(&self, x: u32) -> u32 {
        self.start + x * (self.height + EXTRA_TEXELS)
    }

    /// As [`Self::column`], for the column that is `share` of the way across.
    #[inline(always)]
    pub fn column_at(&self, share: f32) -> u32 {
        let x = (share * self.width as f32) as u32;
        self.column(x.min(self.width - 1))
    }

    /// As [`Self::column`], for sixteen columns.
    #[inline(always)]
    pub fn columns<S: Simd>(&self, x: u32x16<S>) -> u32x16<S> {
        x * (self.height + EXTRA_TEXELS) + self.start
    }

    /// As [`Self::column_at`], for sixteen columns.
    #[inline(always)]
    pub fn columns_at<S: Simd>(&self, share: f32x16<S>) -> u32x16<S> {
        let x = (share * self.width as f32)
            .at_least(0.0)
            .at_most((self.width - 1) as f32);
        self.columns(x.truncated().bitcast())
    }

    /// As [`Self::column`], for the column of a sky panorama in `direction`.
    #[inline(always)]
    pub fn column_towards(&self, direction: Vec2) -> u32 {
        self.column_at(share_of_turn(direction))
    }
}

/// The colours of the ceiling and the floor, when neither has a texture.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::cpu) struct PlainPlanes {
    pub ceiling: u32,
    pub floor: u32,
}

/// A texture's part of the array, still to be filled.
struct Unfilled<'a> {
    texture: &'a Texture,
    start: u32,
    columns: &'a mut [u32],
}

/// The first texel is transparent.
pub(in crate::cpu) type Texels = Prepared<ColumnImage, Option<PlainPlanes>>;

impl Texels {
    /// Those of a maze. `before` are the ones that were drawn last.
    pub(super) fn of(maze: &PackedMaze, before: Option<Arc<Self>>) -> Result<Arc<Self>, Error> {
        static STORES: Stores<ColumnImage, Option<PlainPlanes>> = Stores::new();
        let plain_planes = match (maze.ceiling, maze.floor) {
            (Plane::Color(ceiling), Plane::Color(floor)) => Some(PlainPlanes {
                ceiling: pack(ceiling),
                floor: pack(floor),
            }),
            _ => None,
        };
        let textures = &maze.textures;
        let make = || lay_out(textures, plain_planes);
        let slot = &textures.for_cpu().texels;
        STORES.fill(slot, (textures, plain_planes), before, make)
    }

    #[inline(always)]
    pub(super) fn plain_planes(&self) -> Option<PlainPlanes> {
        self.variant()
    }
}

fn lay_out(
    textures: &[Texture],
    plain_planes: Option<PlainPlanes>,
) -> Result<LaidOut<ColumnImage>, Error> {
    let after = |end: usize, texture| start_from(end, texture) + texel_count(texture);
    let total = textures.iter().fold(1, after);
    let mut all = Vec::new();
    all.try_reserve_exact(total)
        .map_err(|_| memory::no_memory_for_images())?;
    all.par_extend(rayon::iter::repeat_n(CLEAR, total));

    let mut rest = &mut all[1..];
    let mut parts = Vec::new();
    for texture in textures {
        let free = total - rest.len();
        let start = start_from(free, texture);
        let (columns, after) = rest[start - free..].split_at_mut(texel_count(texture));
        parts.push(Unfilled {
            texture,
            start: start as u32,
            columns,
        });
        rest = after;
    }
    let images = parts
        .into_par_iter()
        .map(|part| part.fill(plain_planes))
        .collect();
    Ok(LaidOut { all, images })
}

/// Where a texture goes, if the texels from `free` on are not taken.
fn start_from(free: usize, texture: &Texture) -> usize {
    let count = texel_count(texture);
    if texture.kind == TextureKind::Surface && count <= PAGE / 2 && free % PAGE + count > PAGE {
        return free.next_multiple_of(PAGE);
    }
    free
}

fn texel_count(texture: &Texture) -> usize {
    let (width, height) = texture.image.dimensions();
    width as usize * (height + EXTRA_TEXELS) as usize
}

impl Unfilled<'_> {
    /// Transposes the texture into the columns, which start clear.
    fn fill(self, planes: Option<PlainPlanes>) -> ColumnImage {
        let (width, height) = self.texture.image.dimensions();
        let pixels = self.texture.image.as_chunks::<4>().0;
        let columns = self
            .columns
            .chunks_exact_mut((height + EXTRA_TEXELS) as usize);
        let mut visible_rows = Vec::new();
        for (x, column) in columns.enumerate() {
            let colors = pixels[x..].iter().step_by(width as usize);
            match self.texture.kind {
                TextureKind::Surface => fill_surface(column, colors, planes),
                TextureKind::Cutout | TextureKind::Translucent => {
                    visible_rows.push(fill_cutout(column, colors))
                }
            }
        }
        ColumnImage {
            start: self.start,
            width,
            height,
            visible_rows,
        }
    }
}

fn fill_surface<'a>(
    column: &mut [u32],
    colors: impl Iterator<Item = &'a Color>,
    planes: Option<PlainPlanes>,
) {
    for (texel, &color) in column[1..].iter_mut().zip(colors) {
        *texel = pack(color) & !CLEAR;
    }
    if let Some(planes) = planes {
        column[0] = planes.ceiling;
        column[column.len() - 1] = planes.floor;
    }
}

/// Returns the rows that are not clear.
fn fill_cutout<'a>(column: &mut [u32], colors: impl Iterator<Item = &'a Color>) -> Range<u32> {
    let mut rows = 0..0;
    for ((texel, &color), y) in column[1..].iter_mut().zip(colors).zip(0..) {
        let [.., alpha] = color;
        if alpha == 0 {
            continue;
        }
        *texel = pack(premultiplied_color(color));
        if rows.is_empty() {
            rows.start = y;
        }
        rows.end = y + 1;
    }
    rows
}

/// Widens the range of indices that a bundle reads, which starts empty, by an image.
#[inline(always)]
pub(super) fn widen(reach: &mut Range<u32>, image: Range<u32>) {
    *reach = if reach.end == 0 {
        image
    } else {
        reach.start.min(image.start)..reach.end.max(image.end)
    };
}
