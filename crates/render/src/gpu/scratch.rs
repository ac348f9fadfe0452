//! The textures that the passes of a frame hand to one another. A flat maze needs far smaller ones
//! than a world with heights.

use glam::{UVec2, uvec2};
use wgpu::{TextureFormat, TextureUsages};

use super::Context;
use super::resources::{OwnedView, size_of_view};
use super::span_rows::{self, COLUMN_ROWS};
use crate::{Look, light};

/// In pixels. Textures grow in steps of this size, so that resizing a window seldom reallocates
/// them.
const GROWTH: u32 = 256;
const USAGE: TextureUsages = TextureUsages::STORAGE_BINDING.union(TextureUsages::TEXTURE_BINDING);

pub(super) struct Scratch {
    has_heights: bool,
    pub columns: OwnedView,
    pub baked_light: OwnedView,
    /// The baked light plus flashes. This is the map that drawing samples.
    pub light_map: OwnedView,
}

impl Scratch {
    pub fn new(context: &Context, look: Look, has_heights: bool) -> Self {
        let light_size = match look {
            Look::Modern => UVec2::splat(light::WINDOW as u32 * light::TEXELS_PER_CELL),
            Look::Classic => UVec2::ONE,
        };
        let pages = has_heights.then_some(light::PAGES);
        let light =
            |label| context.texture(label, light_size, pages, TextureFormat::Rgba8Unorm, USAGE);
        Self {
            has_heights,
            columns: columns(context, UVec2::ONE),
            baked_light: light("baked light"),
            light_map: light("light"),
        }
    }

    /// Makes room for a picture of this size. Returns whether a texture was replaced.
    pub fn fit(&mut self, context: &Context, size: UVec2) -> bool {
        let room = size.map(|side| side.next_multiple_of(GROWTH));
        let rows = if self.has_heights {
            span_rows::needed(room.y)
        } else {
            COLUMN_ROWS.len() as u32
        };
        let needed = uvec2(room.x.min(context.largest_texture()), rows);
        let is_outgrown = needed.cmpgt(size_of_view(&self.columns)).any();
        if is_outgrown {
            self.columns = columns(context, needed.max(size_of_view(&self.columns)));
        }
        is_outgrown
    }
}

fn columns(context: &Context, size: UVec2) -> OwnedView {
    context.texture("columns", size, None, TextureFormat::Rgba32Uint, USAGE)
}
