//! A stage in the GPU's memory: uploaded once, however many frames are drawn of it.

use std::sync::Arc;

use glam::{UVec3, uvec2, uvec3};

use super::atlas::Atlas;
use super::{Context, pipelines, ripmap, types};
use crate::render::Look;
use crate::render::scene::Stage;
use crate::render::world::Plane;

pub(super) struct GpuStage {
    pub source: Arc<Stage>,
    pub cells: wgpu::TextureView,
    pub faces: wgpu::Buffer,
    pub slots: wgpu::Buffer,
    pub textures: Atlas,
    pub sheets: Atlas,
    pub floor: types::Plane,
    pub ceiling: types::Plane,
}

impl GpuStage {
    pub fn upload(context: &Context, stage: &Arc<Stage>, look: Look, warnings: &mut Vec<String>) -> Self {
        let world = &stage.world;
        let textures = Atlas::of_textures(context, &world.textures, look, warnings);
        let channel = |byte: u8| if look == Look::Modern { ripmap::linear(byte) } else { f32::from(byte) / 255.0 };
        let [floor, ceiling] = [world.floor, world.ceiling].map(|plane| match plane {
            Plane::Color(color) => types::Plane { color: color.map(channel), ..Default::default() },
            Plane::Texture(id) => types::Plane { image: textures.slots[id.0 as usize], ..Default::default() },
        });
        Self {
            source: stage.clone(),
            cells: upload_cells(context, world.cells.cells()),
            faces: context.table("faces", &world.faces.map(|faces| faces.map(|id| id.0))),
            slots: context.table("slots", &textures.slots),
            textures,
            sheets: Atlas::of_sheets(context, &stage.sheets),
            floor,
            ceiling,
        }
    }

    pub fn has_textured_planes(&self) -> bool {
        [self.floor, self.ceiling].iter().any(|plane| plane.image.size[0] > 0)
    }
}

fn upload_cells(context: &Context, cells: &[u8]) -> wgpu::TextureView {
    let width = 1 << pipelines::fold_bits(context);
    let full_rows = cells.len() as u32 / width;
    let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
    let view = context.texture("cells", uvec2(width, full_rows + 1), None, wgpu::TextureFormat::R8Uint, usage);
    let (full, rest) = cells.split_at((full_rows * width) as usize);
    if !full.is_empty() {
        context.write_texels(&view, UVec3::ZERO, uvec2(width, full_rows), full);
    }
    if !rest.is_empty() {
        context.write_texels(&view, uvec3(0, full_rows, 0), uvec2(rest.len() as u32, 1), rest);
    }
    view
}
