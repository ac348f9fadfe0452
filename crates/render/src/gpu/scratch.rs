//! What the passes of a frame hand to one another. A flat maze needs far less than a world with
//! heights. In a batch each view has a block of its own.

use glam::{UVec2, uvec2};
use wgpu::{TextureFormat, TextureUsages};

use super::Context;
use super::pipelines::{Variant, WorldKind};
use super::resources::{OwnedView, size_of_view};
use super::shaders::STRIP;
use super::span_rows::{self, COLUMN_ROWS, SpanRows};

/// In pixels. The block of a single picture grows in steps of this size, so that resizing a window
/// seldom reallocates it.
const GROWTH: u32 = 256;
const TEXEL_BYTES: u64 = size_of::<[u32; 4]>() as u64;

pub(super) struct Scratch {
    pub columns: OwnedView,
    /// For a terrain, the working memory of `shaders/terrain/ranks.wgsl`.
    pub unranked: Option<wgpu::Buffer>,
}

/// What one view needs.
#[derive(Clone, Copy)]
pub(super) struct Block {
    /// In texels of `columns`.
    size: UVec2,
    /// In entries of `unranked`.
    unranked: u32,
    /// How many blocks lie side by side.
    across: u32,
}

impl Block {
    /// For pictures of this size.
    pub fn new(context: &Context, variant: Variant, size: UVec2) -> Self {
        let room = if variant.is_batch() {
            size.with_x(size.x.next_multiple_of(STRIP))
        } else {
            size.map(|side| side.next_multiple_of(GROWTH))
        };
        let width = room.x.min(context.largest_texture());
        let (rows, unranked_rows) = match variant.world_kind {
            WorldKind::Flat { .. } => (COLUMN_ROWS.len() as u32, 0),
            WorldKind::Terrain { is_shaped } => (
                SpanRows::new(is_shaped, variant.batch_height).needed(room.y),
                span_rows::unranked_rows(room.y) * u32::from(is_shaped),
            ),
        };
        Self {
            size: uvec2(width, rows),
            unranked: width * unranked_rows,
            across: context.largest_texture() / width,
        }
    }

    /// How many views fit the adapter's limits, and `bytes`. At least one is drawn in any case.
    pub fn most_views(self, context: &Context, bytes: u64) -> usize {
        let limits = context.device.limits();
        let unranked = u64::from(self.unranked) * TEXEL_BYTES;
        let each = u64::from(self.size.element_product()) * TEXEL_BYTES + unranked;
        let most = [
            bytes / each,
            u64::from(self.across) * u64::from(context.largest_texture() / self.size.y),
            limits.max_storage_buffer_binding_size / unranked.max(1),
            limits.max_compute_workgroups_per_dimension.into(),
        ];
        most.into_iter().fold(u64::MAX, u64::min).max(1) as usize
    }

    /// Where a view's block starts in `columns`, and in `unranked`.
    pub fn of_view(self, view: u32) -> (UVec2, u32) {
        let place = uvec2(view % self.across, view / self.across);
        (place * self.size, view * self.unranked)
    }
}

impl Scratch {
    pub fn new(context: &Context, world_kind: WorldKind) -> Self {
        let is_terrain = matches!(world_kind, WorldKind::Terrain { .. });
        Self {
            columns: columns(context, UVec2::ONE),
            unranked: is_terrain.then(|| unranked(context, 1)),
        }
    }

    /// Makes room for so many views. Returns whether anything was replaced.
    pub fn fit(&mut self, context: &Context, block: Block, views: u32) -> bool {
        let needed = uvec2(views.min(block.across), views.div_ceil(block.across)) * block.size;
        let mut is_replaced = needed.cmpgt(size_of_view(&self.columns)).any();
        if is_replaced {
            self.columns = columns(context, needed.max(size_of_view(&self.columns)));
        }
        let entries = u64::from(views) * u64::from(block.unranked);
        if let Some(buffer) = &mut self.unranked
            && entries * TEXEL_BYTES > buffer.size()
        {
            *buffer = unranked(context, entries);
            is_replaced = true;
        }
        is_replaced
    }
}

fn columns(context: &Context, size: UVec2) -> OwnedView {
    let usage = TextureUsages::STORAGE_BINDING | TextureUsages::TEXTURE_BINDING;
    context.texture("columns", size, None, TextureFormat::Rgba32Uint, usage)
}

fn unranked(context: &Context, entries: u64) -> wgpu::Buffer {
    let usage = wgpu::BufferUsages::STORAGE;
    context.buffer("unranked spans", entries * TEXEL_BYTES, usage)
}
