//! A level's assets in the GPU's memory: uploaded once, however many frames are drawn of them.

use bytemuck::NoUninit;
use cub3d_format::Error;
use cub3d_format::maze::Rgb;
use glam::{UVec2, Vec3, uvec2, uvec3};
use wgpu::{BufferUsages, TextureFormat};

use super::atlas::Atlas;
use super::resources::OwnedView;
use super::sheets::GpuSheets;
use super::types::{Frame, GpuOrnaments, GpuPiece, GpuPlane, GpuTile, GpuZone};
use super::{Context, pipelines};
use crate::packed_maze::{Fog, Plane};
use crate::rays::GRID_BORDER;
use crate::scene::Scene;
use crate::terrain::{
    FAR_ABOVE, Ornaments, PackedCell, PackedPiece, PackedTerrain, PackedTile, PackedZone,
};
use crate::texture::{Animation, TextureId, Textures};
use crate::{Look, light, srgb};

const TILES_BYTES: u64 = PackedCell::MAX_TILES as u64 * size_of::<GpuTile>() as u64;

pub(super) struct GpuAssets {
    /// The textures that the atlas was made from.
    source: Textures,
    ambient: Rgb,
    pub cells: OwnedView,
    /// What the cells look like: a flat maze's faces, or a terrain's tiles and then its zones.
    pub tables: wgpu::Buffer,
    pub slots: wgpu::Buffer,
    pub textures: Atlas,
    pub sheets: GpuSheets,
    /// A template with the fields that are the same in every frame.
    pub frame: Frame,
}

impl GpuAssets {
    /// Keeps the textures of `before` if they are the same, as they are while a map is being
    /// edited.
    pub fn upload(
        context: &Context,
        scene: &Scene,
        look: Look,
        before: Option<Self>,
        warnings: &mut Vec<String>,
    ) -> Result<Self, Error> {
        let maze = &scene.assets.maze;
        let kept = before
            .filter(|before| before.source == maze.textures)
            .map(|before| before.textures);
        let mut textures = match kept {
            Some(atlas) => atlas,
            None => Atlas::of_textures(context, &maze.textures, look, warnings)?,
        };
        for (slot, texture) in textures.slots.iter_mut().zip(maze.textures.iter()) {
            slot.glows = texture.glows.into();
        }
        let frame = Frame {
            grid_width: maze.cells.size().x,
            fog: gpu_fog(maze.fog),
            ambient: maze.ambient.map(srgb::linear),
            sun: maze.sun.map_or(Vec3::Z, light::towards).extend(0.0).into(),
            sunlight: light::sunlight(maze.sun).into(),
            ..Frame::default()
        };
        let (cells, tables) = match &maze.terrain {
            Some(terrain) => (
                upload_cells(context, terrain.cells.cells(), TextureFormat::R32Uint),
                upload_tiles(context, terrain),
            ),
            None => (
                upload_cells(context, maze.cells.cells(), TextureFormat::R8Uint),
                context.table(
                    "faces",
                    &maze.faces.map(|faces| faces.map(Animation::packed)),
                ),
            ),
        };
        Ok(Self {
            source: maze.textures.clone(),
            ambient: maze.ambient,
            cells,
            tables,
            slots: context.table("slots", &textures.slots),
            textures,
            sheets: GpuSheets::upload(context, scene)?,
            frame,
        })
    }

    /// Uploads a terrain's zones for this frame. `staging` is scratch space.
    pub fn send_zones(&self, context: &Context, zones: &[PackedZone], staging: &mut Vec<GpuZone>) {
        let ambient = self.ambient;
        staging.clear();
        staging.extend(zones.iter().map(|zone| gpu_zone(zone, ambient)));
        if !staging.is_empty() {
            context
                .queue
                .write_buffer(&self.tables, TILES_BYTES, bytemuck::cast_slice(staging));
        }
    }
}

/// Uploads the tile table, with room after it for the zones.
fn upload_tiles(context: &Context, terrain: &PackedTerrain) -> wgpu::Buffer {
    let size = TILES_BYTES + (terrain.zones.len() * size_of::<GpuZone>()) as u64;
    let buffer = context.buffer(
        "tables",
        size,
        BufferUsages::STORAGE | BufferUsages::COPY_DST,
    );
    let tiles: Vec<GpuTile> = terrain.tiles.iter().map(gpu_tile).collect();
    context
        .queue
        .write_buffer(&buffer, 0, bytemuck::cast_slice(&tiles));
    buffer
}

fn gpu_tile(tile: &PackedTile) -> GpuTile {
    GpuTile {
        faces: tile.faces.map(Animation::packed),
        exit: (tile.exit + GRID_BORDER).into(),
        translucent: tile.translucent.packed(),
        plate_when_on: tile.plate_when_on.packed(),
        kind: tile.kind as u32,
        turn: tile.turn.0,
        is_crossed_in_x: tile.is_crossed_in_x.into(),
        is_upper: tile.is_upper.into(),
        piece: tile.piece.map(gpu_piece).unwrap_or_default(),
        ornaments: gpu_ornaments(&tile.ornaments),
    }
}

fn gpu_piece(piece: PackedPiece) -> GpuPiece {
    GpuPiece {
        corner: piece.corner.into(),
        radius: piece.radius,
        repeats: piece.repeats,
        is_present: 1,
        is_convex: piece.is_convex.into(),
        is_wall: piece.zone.is_none().into(),
        zone: piece.zone.unwrap_or(0).into(),
    }
}

fn gpu_ornaments(Ornaments(all): &Ornaments) -> GpuOrnaments {
    GpuOrnaments {
        images: all.map(|ornament| ornament.image.packed()),
        feet: all.map(|ornament| ornament.foot),
        heads: all.map(|ornament| ornament.head),
    }
}

fn gpu_zone(zone: &PackedZone, default_ambient: Rgb) -> GpuZone {
    GpuZone {
        ambient: zone.ambient.unwrap_or(default_ambient).map(srgb::linear),
        is_under_sky: zone.is_under_sky.into(),
        floor_height: zone.floor_height,
        ceiling_height: zone.ceiling_height,
        risen: zone.risen,
        lowest_floor: zone.lowest_floor,
        floor: zone.floor.packed(),
        ceiling: zone.ceiling.packed(),
        side: zone.side.packed(),
        light_set: zone.light_set,
        gradient: zone.gradient.into(),
        ramp_start: (zone.ramp_start + GRID_BORDER).into(),
        deck: zone
            .deck
            .map_or([-FAR_ABOVE; 2], |deck| [deck.top, deck.bottom]),
        storeys: zone.deck.map_or(0, |deck| deck.storeys as u32),
        padding: 0,
        ornaments: gpu_ornaments(&zone.ornaments),
    }
}

fn gpu_fog(fog: Fog) -> [f32; 4] {
    let [red, green, blue] = fog.color.map(srgb::linear);
    [red, green, blue, fog.halvings()]
}

/// `time` is in ticks.
pub(super) fn gpu_plane(plane: Plane, textures: &Atlas, look: Look, time: u32) -> GpuPlane {
    let channel = |byte: u8| match look {
        Look::Modern => srgb::linear(byte),
        Look::Classic => f32::from(byte) / 255.0,
    };
    let showing = |id: TextureId| GpuPlane {
        image: textures.slots[id.0 as usize],
        ..GpuPlane::default()
    };
    match plane {
        Plane::Color(color) => GpuPlane {
            color: color.map(channel),
            ..GpuPlane::default()
        },
        Plane::Texture(animation) => showing(animation.at(time)),
        Plane::Sky(id) => showing(id),
    }
}

/// Uploads the cells as one array folded into rows, since real maps can be wider than the texture
/// size limit.
fn upload_cells<T: NoUninit>(context: &Context, cells: &[T], format: TextureFormat) -> OwnedView {
    let width = 1 << pipelines::fold_bits(context);
    let full_rows = cells.len() as u32 / width;
    let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
    let view = context.texture("cells", uvec2(width, full_rows + 1), None, format, usage);
    let write = |row: u32, size: UVec2, cells: &[T]| {
        if !cells.is_empty() {
            context.write_texels(&view, uvec3(0, row, 0), size, bytemuck::cast_slice(cells));
        }
    };
    let (full, rest) = cells.split_at((full_rows * width) as usize);
    write(0, uvec2(width, full_rows), full);
    write(full_rows, uvec2(rest.len() as u32, 1), rest);
    view
}
