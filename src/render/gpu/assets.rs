//! A assets in the GPU's memory: uploaded once, however many frames are drawn of it.

use std::sync::Arc;

use glam::{UVec3, uvec2, uvec3};

use super::atlas::Atlas;
use super::{Context, pipelines, ripmap, types};
use crate::Error;
use crate::render::Look;
use crate::render::packed_maze::{Animation, Plane};
use crate::render::scene::Assets;

pub(super) struct GpuAssets {
    pub source: Arc<Assets>,
    pub cells: wgpu::TextureView,
    pub faces: wgpu::Buffer,
    pub slots: wgpu::Buffer,
    pub textures: Atlas,
    pub sheets: Atlas,
    /// With the fields that are the same in every frame.
    pub frame: types::Frame,
}

impl GpuAssets {
    /// The textures of the assets `before` are kept if they are the same, as they are while a map is being edited.
    pub fn upload(
        context: &Context,
        assets: &Arc<Assets>,
        look: Look,
        before: Option<Self>,
        warnings: &mut Vec<String>,
    ) -> Result<Self, Error> {
        let world = &assets.maze;
        let kept = before
            .filter(|before| before.source.maze.textures == world.textures)
            .map(|before| before.textures);
        let mut textures = kept.map_or_else(
            || Atlas::of_textures(context, &world.textures, look, warnings),
            Ok,
        )?;
        textures
            .slots
            .iter_mut()
            .zip(&world.textures)
            .for_each(|(slot, texture)| slot.glows = texture.glows.into());
        let channel = |byte: u8| {
            if look == Look::Modern {
                ripmap::linear(byte)
            } else {
                f32::from(byte) / 255.0
            }
        };
        let [floor, ceiling] = [world.floor, world.ceiling].map(|plane| match plane {
            Plane::Color(color) => types::GpuPlane {
                color: color.map(channel),
                ..Default::default()
            },
            Plane::Texture(id) | Plane::Sky(id) => types::GpuPlane {
                image: textures.slots[id.0 as usize],
                ..Default::default()
            },
        });
        let ([red, green, blue], density) = (world.fog.0.map(ripmap::linear), world.fog.1);
        let (fog, ambient) = (
            [red, green, blue, -(1.0 - density).max(1e-6).log2()],
            world.ambient.map(ripmap::linear),
        );
        Ok(Self {
            source: assets.clone(),
            cells: upload_cells(context, world.cells.cells()),
            faces: context.table(
                "faces",
                &world.faces.map(|faces| faces.map(Animation::packed)),
            ),
            slots: context.table("slots", &textures.slots),
            textures,
            sheets: Atlas::of_sheets(context, &assets.sheets)?,
            frame: types::Frame {
                grid_width: world.cells.size().x,
                fog,
                ambient,
                floor,
                ceiling,
                ..Default::default()
            },
        })
    }

    /// The ceiling's and the floor's `KIND`, as in `shaders/planes.wgsl`.
    pub fn plane_kinds(&self) -> [u8; 2] {
        [self.source.maze.ceiling, self.source.maze.floor].map(|plane| match plane {
            Plane::Color(_) => 0,
            Plane::Texture(_) => 1,
            Plane::Sky(_) => 2,
        })
    }
}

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
