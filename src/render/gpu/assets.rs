//! A level's assets in the GPU's memory: uploaded once, however many frames are drawn of them.

use std::sync::Arc;

use glam::{UVec3, uvec2, uvec3};

use super::atlas::Atlas;
use super::types::{Frame, GpuPlane};
use super::{Context, pipelines, srgb};
use crate::Error;
use crate::render::Look;
use crate::render::packed_maze::{Haze, Plane};
use crate::render::scene::Assets;
use crate::render::texture::Animation;

/// The share of the view that even the thickest fog leaves after a cell, so that its logarithm is
/// finite.
const LEAST_VISIBILITY: f32 = 1e-6;

pub(super) struct GpuAssets {
    pub source: Arc<Assets>,
    pub cells: wgpu::TextureView,
    pub faces: wgpu::Buffer,
    pub slots: wgpu::Buffer,
    pub textures: Atlas,
    pub sheets: Atlas,
    /// With the fields that are the same in every frame.
    pub frame: Frame,
}

impl GpuAssets {
    /// The textures of the assets `before` are kept if they are the same, as they are while a map
    /// is being edited.
    pub fn upload(
        context: &Context,
        assets: &Arc<Assets>,
        look: Look,
        before: Option<Self>,
        warnings: &mut Vec<String>,
    ) -> Result<Self, Error> {
        let maze = &assets.maze;
        let kept = before
            .filter(|before| before.source.maze.textures == maze.textures)
            .map(|before| before.textures);
        let mut textures = match kept {
            Some(atlas) => atlas,
            None => Atlas::of_textures(context, &maze.textures, look, warnings)?,
        };
        for (slot, texture) in textures.slots.iter_mut().zip(&maze.textures) {
            slot.glows = texture.glows.into();
        }
        let frame = Frame {
            grid_width: maze.cells.size().x,
            fog: gpu_fog(maze.fog),
            ambient: maze.ambient.map(srgb::linear),
            floor: gpu_plane(maze.floor, &textures, look),
            ceiling: gpu_plane(maze.ceiling, &textures, look),
            ..Frame::default()
        };
        let faces = maze.faces.map(|faces| faces.map(Animation::packed));
        Ok(Self {
            source: assets.clone(),
            cells: upload_cells(context, maze.cells.cells()),
            faces: context.table("faces", &faces),
            slots: context.table("slots", &textures.slots),
            textures,
            sheets: Atlas::of_sheets(context, &assets.sheets)?,
            frame,
        })
    }
}

fn gpu_fog(fog: Haze) -> [f32; 4] {
    let [red, green, blue] = fog.color.map(srgb::linear);
    let halvings_a_cell = -(1.0 - fog.density).max(LEAST_VISIBILITY).log2();
    [red, green, blue, halvings_a_cell]
}

fn gpu_plane(plane: Plane, textures: &Atlas, look: Look) -> GpuPlane {
    let channel = |byte: u8| match look {
        Look::Modern => srgb::linear(byte),
        Look::Classic => f32::from(byte) / 255.0,
    };
    match plane {
        Plane::Color(color) => GpuPlane {
            color: color.map(channel),
            ..GpuPlane::default()
        },
        Plane::Texture(id) | Plane::Sky(id) => GpuPlane {
            image: textures.slots[id.0 as usize],
            ..GpuPlane::default()
        },
    }
}

/// Folded into rows, since real maps are wider than a texture may be.
fn upload_cells(context: &Context, cells: &[u8]) -> wgpu::TextureView {
    let width = 1 << pipelines::fold_bits(context);
    let full_rows = cells.len() as u32 / width;
    let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
    let view = context.texture(
        "cells",
        uvec2(width, full_rows + 1),
        None,
        wgpu::TextureFormat::R8Uint,
        usage,
    );
    let (full, rest) = cells.split_at((full_rows * width) as usize);
    if !full.is_empty() {
        context.write_texels(&view, UVec3::ZERO, uvec2(width, full_rows), full);
    }
    if !rest.is_empty() {
        context.write_texels(
            &view,
            uvec3(0, full_rows, 0),
            uvec2(rest.len() as u32, 1),
            rest,
        );
    }
    view
}
