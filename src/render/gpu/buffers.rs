//! What a frame sends to the GPU, and the scratch textures that its passes share.

use glam::{UVec2, uvec2};
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

use super::assets::GpuAssets;
use super::resources::Stream;
use super::types::{Frame, GpuDoor, LightJob, LightSource, QuadInstance, Slot, SpriteInstance};
use super::{Context, ripmap};
use crate::render::lighting::{self, CellJob, Lighting};
use crate::render::packed_maze::PackedMaze;
use crate::render::placement::{PlacedQuad, Sprite};
use crate::render::scene::{Camera, Scene};
use crate::render::{Look, premultiplied_color};

/// See `LIGHT_TEXELS` and the rows of `columns` in `shaders/types.wgsl`.
const LIGHT_TEXELS: u32 = 8;
const COLUMN_ROWS: u32 = 4;

pub(super) struct Buffers {
    pub frame: wgpu::Buffer,
    pub doors: Stream<GpuDoor>,
    pub sprites: Stream<SpriteInstance>,
    pub quads: Stream<QuadInstance>,
    /// Cells to bake, and cells to relight.
    pub light_jobs: [Stream<LightJob>; 2],
    pub light_sources: Stream<LightSource>,
    /// As wide as a picture can be, so that resizing makes nothing anew.
    pub columns: wgpu::TextureView,
    /// The baked one, and the one with flashes.
    pub light_maps: [wgpu::TextureView; 2],
    pub wrapping: wgpu::Sampler,
    pub clamping: wgpu::Sampler,
    projected: Vec<Sprite>,
}

fn rectangle(slot: Slot, corner: UVec2, size: UVec2) -> [f32; 4] {
    [
        slot.corner[0] + corner.x,
        slot.corner[1] + corner.y,
        size.x,
        size.y,
    ]
    .map(|texels| texels as f32)
}

impl Buffers {
    pub fn new(context: &Context, look: Look) -> Self {
        let scratch = |label: &str, size: UVec2, format: TextureFormat| {
            context.texture(
                label,
                size,
                None,
                format,
                TextureUsages::STORAGE_BINDING | TextureUsages::TEXTURE_BINDING,
            )
        };
        let sampler = |mode: wgpu::AddressMode| {
            let (mag_filter, min_filter) = (wgpu::FilterMode::Linear, wgpu::FilterMode::Linear);
            let descriptor = wgpu::SamplerDescriptor {
                mag_filter,
                min_filter,
                address_mode_u: mode,
                address_mode_v: mode,
                ..Default::default()
            };
            context.device.create_sampler(&descriptor)
        };
        let light_side = if look == Look::Modern {
            lighting::WINDOW as u32 * LIGHT_TEXELS
        } else {
            1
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
            light_jobs: [(); 2].map(|()| Stream::new(context, BufferUsages::STORAGE)),
            light_sources: Stream::new(context, BufferUsages::STORAGE),
            columns: scratch(
                "columns",
                uvec2(context.largest_texture(), COLUMN_ROWS),
                TextureFormat::Rgba32Uint,
            ),
            light_maps: ["baked light", "light"]
                .map(|label| scratch(label, UVec2::splat(light_side), TextureFormat::Rgba8Unorm)),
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
        let (cells, (cell, eye)) = (&scene.assets.maze.cells, camera.cell_and_eye());
        let frame = Frame {
            cell: (cell + PackedMaze::BORDER).into(),
            eye: eye.into(),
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
        let doors = scene.doors.iter().map(|&(cell, open)| GpuDoor {
            cell: cells.offset(cell + PackedMaze::BORDER) as u32,
            open,
        });
        self.doors.send(context, doors) | self.send_lights(context, lighting)
    }

    fn send_lights(&mut self, context: &Context, lighting: &Lighting) -> bool {
        let job = |job: &CellJob| LightJob {
            cell: (job.cell + PackedMaze::BORDER).into(),
            first: job.first,
            count: job.count,
        };
        let sources = lighting.sources.iter().map(|source| LightSource {
            color: source.lamp.color.map(ripmap::linear),
            radius: source.lamp.radius,
            offset: source.offset.into(),
            flicker: f32::from(source.lamp.flickers)
                * if source.flickers_late { -1.0 } else { 1.0 },
            padding: 0.0,
        });
        let [bakes, relights] = &mut self.light_jobs;
        bakes.send(context, lighting.bakes.iter().map(job))
            | relights.send(context, lighting.relights.iter().map(job))
            | self.light_sources.send(context, sources)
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
            let (stamp, slot) = (
                PlacedQuad::of(quad, scene.screen)?,
                assets.sheets.slots[quad.patch.sheet.0 as usize],
            );
            Some(QuadInstance {
                bounds: stamp.bounds.to_array(),
                steps: stamp.steps.to_cols_array(),
                image: rectangle(slot, quad.patch.corner, quad.patch.size),
                tint: premultiplied_color(quad.tint).map(|byte| f32::from(byte) / 255.0),
                first: stamp.first.into(),
                page: slot.page as f32,
                lit: quad.lit.into(),
            })
        });
        self.quads.send(context, quads);
    }
}
