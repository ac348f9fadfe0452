//! The textures that the passes of a frame hand to one another. A flat maze needs far smaller ones
//! than a world with heights.

use glam::{UVec2, uvec2};
use wgpu::{TextureFormat, TextureUsages};

use super::Context;
use super::pipelines::WorldKind;
use super::resources::{OwnedView, size_of_view};
use super::span_rows::{self, COLUMN_ROWS, SpanRows};
use crate::{Look, light};

/// In pixels. Textures grow in steps of this size, so that resizing a window seldom reallocates
/// them.
const GROWTH: u32 = 256;
const USAGE: TextureUsages = TextureUsages::STORAGE_BINDING.union(TextureUsages::TEXTURE_BINDING);

pub(super) struct Scratch {
    world_kind: WorldKind,
    /// The largest picture that there is room for.
    room: UVec2,
    pub columns: OwnedView,
    /// For a terrain, the working memory of `shaders/terrain/ranks.wgsl`.
    pub unranked: Option<wgpu::Buffer>,
    pub baked_light: OwnedView,
    /// The baked light plus flashes. This is the map that drawing samples.
    pub light_map: OwnedView,
}

impl Scratch {
    pub fn new(context: &Context, look: Look, world_kind: WorldKind) -> Self {
        let light_size = match look {
            Look::Modern => UVec2::splat(light::WINDOW as u32 * light::TEXELS_PER_CELL),
            Look::Classic => UVec2::ONE,
        };
        let pages = match world_kind {
            WorldKind::Flat { .. } => None,
            WorldKind::Terrain { is_shaped } => Some(light::pages(is_shaped)),
        };
        let light =
            |label| context.texture(label, light_size, pages, TextureFormat::Rgba8Unorm, USAGE);
        Self {
            world_kind,
            unranked: unranked(context, world_kind, UVec2::ONE),
            room: UVec2::ZERO,
            columns: columns(context, UVec2::ONE),
            baked_light: light("baked light"),
            light_map: light("light"),
        }
    }

    /// Makes room for a picture of this size. Returns whether a texture was replaced.
    pub fn fit(&mut self, context: &Context, size: UVec2) -> bool {
        let room = size.map(|side| side.next_multiple_of(GROWTH));
        let rows = match self.world_kind {
            WorldKind::Flat { .. } => COLUMN_ROWS.len() as u32,
            WorldKind::Terrain { is_shaped } => SpanRows::new(is_shaped).needed(room.y),
        };
        let needed = uvec2(room.x.min(context.largest_texture()), rows);
        let is_outgrown = needed.cmpgt(size_of_view(&self.columns)).any();
        if is_outgrown {
            self.room = room.max(self.room);
            self.columns = columns(context, needed.max(size_of_view(&self.columns)));
            self.unranked = unranked(context, self.world_kind, self.room);
        }
        is_outgrown
    }
}

fn columns(context: &Context, size: UVec2) -> OwnedView {
    context.texture("columns", size, None, TextureFormat::Rgba32Uint, USAGE)
}

/// Only a shaped terrain uses it.
fn unranked(context: &Context, world_kind: WorldKind, room: UVec2) -> Option<wgpu::Buffer> {
    let WorldKind::Terrain { is_shaped } = world_kind else {
        return None;
    };
    let count = if is_shaped {
        room.x * span_rows::unranked_rows(room.y)
    } else {
        1
    };
    let size = u64::from(count) * size_of::<[u32; 4]>() as u64;
    Some(context.buffer("unranked spans", size, wgpu::BufferUsages::STORAGE))
}
