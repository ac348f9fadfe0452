//! Levels in the GPU's memory: uploaded once, however many frames are drawn of them.
//!
//! The levels of a batch share one texture of cells, one table of tiles and two atlases, so that
//! one dispatch draws them all. A new level goes after the others. When there is no room, the
//! levels that are still alive are uploaded anew.

use std::sync::{Arc, Weak};

use bytemuck::NoUninit;
use cub3d_format::Error;
use glam::{uvec2, uvec3};
use rustc_hash::FxHashMap;
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

use super::atlas::{Atlas, Source, Spare};
use super::pipelines::{self, Variant, WorldKind};
use super::resources::{OwnedView, size_of_view};
use super::stream::Stream;
use super::tables::gpu_tile;
use super::types::{GpuTile, GpuZone, Slot};
use super::{Context, shaders};
use crate::packed_maze::PackedMaze;
use crate::scene::{Assets, Scene};
use crate::texture::Animation;

/// One entry of `tables`. A flat maze's faces take one each, and a terrain's tiles several.
type Row = [u32; 4];

const ROWS_PER_TILE: usize = size_of::<GpuTile>() / size_of::<Row>();
/// In rows: 32 MiB, which any adapter can bind.
const MAX_FACES: u64 = 1 << 21;

/// Where one level is.
pub(super) struct Uploaded {
    assets: Weak<Assets>,
    pub first_cell: u32,
    pub first_tile: u32,
    pub first_slot: u32,
}

pub(super) struct Levels {
    variant: Variant,
    /// By the address of the assets, which `Uploaded::assets` keeps from being used again.
    known: FxHashMap<usize, Uploaded>,
    pub cells: OwnedView,
    used: Room,
    /// What the cells look like: flat mazes' faces, or terrains' tiles and then the zones.
    pub tables: Stream<Row>,
    pub slots: Stream<Slot>,
    pub textures: Atlas,
}

/// What levels take of the tables that cannot grow.
#[derive(Clone, Copy, Default)]
pub(super) struct Room {
    cells: u64,
    tiles: u64,
}

impl Room {
    pub fn with(self, maze: &PackedMaze) -> Self {
        let tiles = maze.terrain.as_ref().map(|terrain| terrain.tiles.len());
        Self {
            cells: self.cells + maze.cells.cells().len() as u64,
            tiles: self.tiles + tiles.unwrap_or(maze.faces.len()) as u64,
        }
    }

    pub fn is_within(self, most: Self) -> bool {
        self.cells <= most.cells && self.tiles <= most.tiles
    }

    /// The most that one dispatch can read.
    pub fn most(context: &Context, variant: Variant) -> Self {
        Self {
            cells: u64::from(context.largest_texture()) << pipelines::fold_bits(context),
            tiles: match variant.world_kind {
                WorldKind::Flat { .. } => MAX_FACES,
                WorldKind::Terrain { .. } => shaders::tile_capacity(variant.is_batch()).into(),
            },
        }
    }
}

pub(super) fn address(assets: &Arc<Assets>) -> usize {
    Arc::as_ptr(assets).addr()
}

fn sources(assets: &Assets) -> impl Iterator<Item = Source> {
    assets.maze.textures.iter().map(|texture| Source {
        image: texture.image.clone(),
        kind: Some(texture.kind),
    })
}

fn all_sources(levels: &[Arc<Assets>]) -> impl Iterator<Item = Source> {
    levels.iter().flat_map(|level| sources(level))
}

fn room_of(levels: &[Arc<Assets>], start: Room) -> Room {
    let each = levels.iter();
    each.fold(start, |room, level| room.with(&level.maze))
}

/// The distinct levels of some scenes.
pub(super) fn levels_of<'a>(scenes: impl Iterator<Item = &'a Scene>) -> Vec<Arc<Assets>> {
    let mut levels = Vec::from_iter(scenes.map(|scene| &scene.assets));
    levels.sort_unstable_by_key(|level| address(level));
    levels.dedup_by_key(|level| address(level));
    levels.into_iter().cloned().collect()
}

impl Levels {
    /// Returns tables that hold `wanted`, which are within [`Room::most`], and whether anything in
    /// them was replaced. The textures of `before` are kept if they will do, as they do while a map
    /// is being edited.
    pub fn with(
        before: Option<Self>,
        context: &Context,
        variant: Variant,
        wanted: &[Arc<Assets>],
        warnings: &mut Vec<String>,
    ) -> Result<(Self, bool), Error> {
        let mut levels = wanted.to_vec();
        let mut kept_atlas = None;
        if let Some(mut before) = before {
            let is_new = |level: &&Arc<Assets>| !before.known.contains_key(&address(level));
            let new = Vec::from_iter(wanted.iter().filter(is_new).cloned());
            let has_textures = before.textures.add(context, all_sources(&new), warnings);
            if has_textures && before.variant == variant && before.has_room(context, &new) {
                let is_replaced = before.add(context, &new);
                return Ok((before, is_replaced));
            }
            if variant.is_batch() {
                let alive = before.known.values().filter_map(|it| it.assets.upgrade());
                let all = Vec::from_iter(alive.chain(new));
                if room_of(&all, Room::default()).is_within(Room::most(context, variant)) {
                    levels = all;
                }
            }
            kept_atlas = has_textures.then_some(before.textures);
        }
        let spare = Spare {
            doubles: variant.is_batch(),
            ..Spare::default()
        };
        let textures = match kept_atlas {
            Some(atlas) => atlas,
            None => Atlas::new(context, variant.look, all_sources(&levels), spare, warnings)?,
        };
        let cells = room_of(&levels, Room::default()).cells << u32::from(spare.doubles);
        let mut tables = Self::empty(context, variant, cells, textures);
        tables.add(context, &levels);
        Ok((tables, true))
    }

    /// The cells are one array folded into rows, since real maps can be wider than the texture size
    /// limit.
    fn empty(context: &Context, variant: Variant, cells: u64, textures: Atlas) -> Self {
        let width = 1 << pipelines::fold_bits(context);
        let rows = cells.div_ceil(width.into()) as u32;
        let size = uvec2(width, rows.clamp(1, context.largest_texture()));
        let format = match variant.world_kind {
            WorldKind::Flat { .. } => TextureFormat::R8Uint,
            WorldKind::Terrain { .. } => TextureFormat::R32Uint,
        };
        let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
        Self {
            variant,
            known: FxHashMap::default(),
            cells: context.texture("cells", size, None, format, usage),
            used: Room::default(),
            tables: Stream::new(context, BufferUsages::STORAGE),
            slots: Stream::new(context, BufferUsages::STORAGE),
            textures,
        }
    }

    fn has_room(&self, context: &Context, new: &[Arc<Assets>]) -> bool {
        // The shaders of a single picture read only the first level.
        if !self.variant.is_batch() {
            return new.is_empty();
        }
        room_of(new, self.used).is_within(Room {
            cells: size_of_view(&self.cells).as_u64vec2().element_product(),
            ..Room::most(context, self.variant)
        })
    }

    /// Returns whether a buffer was replaced. The levels' textures must be in the atlas.
    fn add(&mut self, context: &Context, new: &[Arc<Assets>]) -> bool {
        for level in new {
            let maze = &level.maze;
            let uploaded = Uploaded {
                assets: Arc::downgrade(level),
                first_cell: self.used.cells as u32,
                first_tile: self.used.tiles as u32,
                first_slot: self.slots.len(),
            };
            let rows = &mut self.tables.items;
            if let Some(terrain) = &maze.terrain {
                for tile in terrain.tiles.iter().map(gpu_tile) {
                    rows.extend(bytemuck::cast::<_, [Row; ROWS_PER_TILE]>(tile));
                }
                self.write_cells(context, uploaded.first_cell, terrain.cells.cells());
            } else {
                rows.extend(maze.faces.map(|faces| faces.map(Animation::packed)));
                self.write_cells(context, uploaded.first_cell, maze.cells.cells());
            }
            for (source, texture) in sources(level).zip(maze.textures.iter()) {
                self.slots.items.push(Slot {
                    glows: texture.glows.into(),
                    ..self.textures.slot(&source)
                });
            }
            self.used = self.used.with(maze);
            self.known.insert(address(level), uploaded);
        }
        self.slots.send(context)
    }

    fn write_cells<T: NoUninit>(&self, context: &Context, mut first: u32, mut cells: &[T]) {
        let width = size_of_view(&self.cells).x;
        while !cells.is_empty() {
            let (x, left) = (first % width, cells.len() as u32);
            let size = match x {
                0 if left >= width => uvec2(width, left / width),
                _ => uvec2(left.min(width - x), 1),
            };
            let (part, rest) = cells.split_at(size.element_product() as usize);
            let origin = uvec3(x, first / width, 0);
            context.write_texels(&self.cells, origin, size, bytemuck::cast_slice(part));
            (first, cells) = (first + size.element_product(), rest);
        }
    }

    /// The level must have been asked for in the last call of [`Self::with`].
    pub fn of(&self, assets: &Arc<Assets>) -> &Uploaded {
        &self.known[&address(assets)]
    }

    /// Uploads what is new in `tables`, and this frame's zones. Returns whether the buffer was
    /// replaced.
    pub fn send_tables(&mut self, context: &Context, zones: &[GpuZone]) -> bool {
        if zones.is_empty() {
            return self.tables.send(context);
        }
        let first = shaders::tile_capacity(self.variant.is_batch()) as usize * ROWS_PER_TILE;
        let rows: &[Row] = bytemuck::cast_slice(zones);
        let is_replaced = self.tables.send_with_room(context, first + rows.len());
        let offset = (first * size_of::<Row>()) as u64;
        let buffer = &self.tables.buffer;
        context
            .queue
            .write_buffer(buffer, offset, bytemuck::cast_slice(rows));
        is_replaced
    }
}
