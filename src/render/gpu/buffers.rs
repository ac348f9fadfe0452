//! What a frame sends to the GPU, and the scratch textures that its passes share.

use glam::{UVec2, uvec2};
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

use super::assets::GpuAssets;
use super::resources::Stream;
use super::shaders::COLUMN_ROWS;
use super::types::{Frame, GpuDoor, LightJob, LightSource, QuadInstance, Slot, SpriteInstance};
use super::{Context, srgb};
use crate::render::Look;
use crate::render::color::premultiplied_color;
use crate::render::lighting::{self, CellJob, CellLight, Lighting};
use crate::render::packed_maze::PackedMaze;
use crate::render::placement::{PlacedQuad, Sprite};
use crate::render::scene::{Camera, Scene};

pub(super) struct Buffers {
    pub frame: wgpu::Buffer,
    pub doors: Stream<GpuDoor>,
    pub sprites: Stream<SpriteInstance>,
    pub quads: Stream<QuadInstance>,
    pub bakes: Stream<LightJob>,
    pub relights: Stream<LightJob>,
    pub light_sources: Stream<LightSource>,
    /// As wide as a picture can be, so that resizing makes nothing anew.
    pub columns: wgpu::TextureView,
    pub baked_light: wgpu::TextureView,
    /// The baked light with flashes added, which is what is drawn with.
    pub light_map: wgpu::TextureView,
    pub wrapping: wgpu::Sampler,
    pub clamping: wgpu::Sampler,
    projected: Vec<Sprite>,
}

/// A part of an image as its corner and its size in the atlas.
fn rectangle(slot: Slot, corner: UVec2, size: UVec2) -> [f32; 4] {
    let corner = UVec2::from(slot.corner) + corner;
    [corner.x, corner.y, size.x, size.y].map(|texels| texels as f32)
}

fn light_job(job: &CellJob) -> LightJob {
    LightJob {
        cell: (job.cell + PackedMaze::BORDER).into(),
        first: job.first,
        count: job.count,
    }
}

fn light_source(light: &CellLight) -> LightSource {
    let group = if light.flickers_late { -1.0 } else { 1.0 };
    LightSource {
        color: light.lamp.color.map(srgb::linear),
        radius: light.lamp.radius,
        offset: light.offset.into(),
        flicker: if light.lamp.flickers { group } else { 0.0 },
        padding: 0.0,
    }
}

impl Buffers {
    pub fn new(context: &Context, look: Look) -> Self {
        let scratch = |label: &str, size: UVec2, format: TextureFormat| {
            let usage = TextureUsages::STORAGE_BINDING | TextureUsages::TEXTURE_BINDING;
            context.texture(label, size, None, format, usage)
        };
        let sampler = |mode: wgpu::AddressMode| {
            context.device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                address_mode_u: mode,
                address_mode_v: mode,
                ..Default::default()
            })
        };
        let columns_size = uvec2(context.largest_texture(), COLUMN_ROWS.len() as u32);
        let light_size = match look {
            Look::Modern => UVec2::splat(lighting::WINDOW as u32 * lighting::TEXELS_A_CELL),
            Look::Classic => UVec2::ONE,
        };
        Self {
            frame: context.buffer(
                "frame",
                size_of::<Frame>() as u64,
                BufferUsages::UNIFORM | BufferUsages::COPY_DST,
            ),
            doors: Stream::new(context, BufferUsages::STORAGE),
            sprites: Stream::new(context, BufferUsages::VERTEX),
            quads: Stream::new(context, BufferUsages::VERTEX),
            bakes: Stream::new(context, BufferUsages::STORAGE),
            relights: Stream::new(context, BufferUsages::STORAGE),
            light_sources: Stream::new(context, BufferUsages::STORAGE),
            columns: scratch("columns", columns_size, TextureFormat::Rgba32Uint),
            baked_light: scratch("baked light", light_size, TextureFormat::Rgba8Unorm),
            light_map: scratch("light", light_size, TextureFormat::Rgba8Unorm),
            wrapping: sampler(wgpu::AddressMode::Repeat),
            clamping: sampler(wgpu::AddressMode::ClampToEdge),
            projected: Vec::new(),
        }
    }

    /// `size` is that of the world's picture. Returns whether a buffer that is bound was replaced.
    pub fn send(
        &mut self,
        context: &Context,
        scene: &Scene,
        size: UVec2,
        assets: &GpuAssets,
        lighting: &Lighting,
    ) -> bool {
        let camera = Camera {
            focal: scene.camera.focal * (size.y as f32 / scene.size.y as f32),
            ..scene.camera
        };
        let frame = Frame {
            cell: (camera.cell() + PackedMaze::BORDER).into(),
            eye: camera.eye().into(),
            forward: camera.forward.into(),
            size: size.as_vec2().into(),
            screen: scene.screen.as_vec2().into(),
            focal: camera.focal,
            horizon: camera.horizon(size),
            far: camera.far(),
            door_count: scene.doors.len() as u32,
            time: scene.time,
            flicker: scene.flicker,
            ..assets.frame
        };
        context
            .queue
            .write_buffer(&self.frame, 0, bytemuck::bytes_of(&frame));
        self.send_sprites(context, scene, &camera, size, assets);
        self.send_quads(context, scene, assets);

        let cells = &scene.assets.maze.cells;
        let doors = scene.doors.iter().map(|door| GpuDoor {
            cell: cells.offset(door.cell + PackedMaze::BORDER) as u32,
            open: door.open,
        });
        let bakes = lighting.bakes.iter().map(light_job);
        let relights = lighting.relights.iter().map(light_job);
        let sources = lighting.sources.iter().map(light_source);
        let mut replaced = self.doors.send(context, doors);
        replaced |= self.bakes.send(context, bakes);
        replaced |= self.relights.send(context, relights);
        replaced |= self.light_sources.send(context, sources);
        replaced
    }

    fn send_sprites(
        &mut self,
        context: &Context,
        scene: &Scene,
        camera: &Camera,
        size: UVec2,
        assets: &GpuAssets,
    ) {
        Sprite::project_all(
            &scene.billboards,
            camera,
            size,
            |_| true,
            &mut self.projected,
        );
        let sprites = self.projected.iter().map(|sprite| {
            let slot = assets.textures.slots[sprite.texture.0 as usize];
            SpriteInstance {
                bounds: sprite.bounds.to_array(),
                frame: [
                    sprite.corner.x,
                    sprite.corner.y,
                    sprite.size.x,
                    sprite.size.y,
                ],
                image: rectangle(slot, UVec2::ZERO, slot.size.into()),
                offset: sprite.offset.into(),
                depth: sprite.depth,
                page: slot.page as f32,
                glows: slot.glows as f32,
            }
        });
        self.sprites.send(context, sprites);
    }

    fn send_quads(&mut self, context: &Context, scene: &Scene, assets: &GpuAssets) {
        let quads = scene.overlay.iter().filter_map(|quad| {
            let placed = PlacedQuad::of(quad, scene.screen)?;
            let slot = assets.sheets.slots[quad.patch.sheet.0 as usize];
            Some(QuadInstance {
                bounds: placed.bounds.to_array(),
                steps: placed.steps.to_cols_array(),
                image: rectangle(slot, quad.patch.corner, quad.patch.size),
                tint: premultiplied_color(quad.tint).map(|byte| f32::from(byte) / 255.0),
                first: placed.first.into(),
                page: slot.page as f32,
                lit: quad.lit.into(),
            })
        });
        self.quads.send(context, quads);
    }
}
