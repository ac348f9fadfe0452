//! What a frame sends to the GPU.

use glam::UVec2;
use wgpu::BufferUsages;

use super::Context;
use super::assets::{GpuAssets, gpu_plane};
use super::resources::Stream;
use super::types::{
    Frame, GpuDoor, GpuZone, LightJob, LightSource, QuadInstance, Slot, SpriteInstance,
};
use crate::Look;
use crate::color::premultiplied_color;
use crate::frame_setup::{FrameView, LightLayer};
use crate::light::SET_LAYERS;
use crate::lighting::{self, CellJob, CellLight, Lighting};
use crate::placement::{PlacedQuad, Sprite};
use crate::rays::GRID_BORDER;
use crate::scene::Scene;

pub(super) struct Buffers {
    look: Look,
    pub frame: wgpu::Buffer,
    pub doors: Stream<GpuDoor>,
    pub sprites: Stream<SpriteInstance>,
    pub quads: Stream<QuadInstance>,
    pub bakes: Stream<LightJob>,
    pub relights: Stream<LightJob>,
    pub light_sources: Stream<LightSource>,
    pub wrapping: wgpu::Sampler,
    pub clamping: wgpu::Sampler,
    projected: Vec<Sprite>,
    zones: Vec<GpuZone>,
}

/// A part of an image as its corner and its size in the atlas.
fn rectangle(slot: Slot, corner: UVec2, size: UVec2) -> [f32; 4] {
    let corner = UVec2::from(slot.corner) + corner;
    [corner.x, corner.y, size.x, size.y].map(|texels| texels as f32)
}

/// Numbers the layers of both sets as one.
fn gpu_layer(LightLayer { set, layer }: LightLayer) -> f32 {
    set as f32 * SET_LAYERS + layer
}

fn light_job(job: &CellJob) -> LightJob {
    LightJob {
        cell: (job.cell + GRID_BORDER).into(),
        first: job.first,
        count: job.count,
    }
}

fn light_source(light: &CellLight) -> LightSource {
    LightSource {
        color: light.color().into(),
        radius: light.lamp.radius,
        offset: light.offset.into(),
        flicker: light.flicker(),
        height: light.height,
    }
}

impl Buffers {
    pub fn new(context: &Context, look: Look) -> Self {
        let sampler = |mode: wgpu::AddressMode| {
            context.device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                address_mode_u: mode,
                address_mode_v: mode,
                ..Default::default()
            })
        };
        Self {
            look,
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
            wrapping: sampler(wgpu::AddressMode::Repeat),
            clamping: sampler(wgpu::AddressMode::ClampToEdge),
            projected: Vec::new(),
            zones: Vec::new(),
        }
    }

    /// Returns whether a buffer that is bound was replaced.
    pub fn send(
        &mut self,
        context: &Context,
        view: &FrameView<'_>,
        assets: &GpuAssets,
        lighting: &Lighting,
    ) -> bool {
        let FrameView {
            scene,
            size,
            camera,
            ..
        } = *view;
        let maze = &scene.assets.maze;
        let frame = Frame {
            cell: (camera.cell() + GRID_BORDER).into(),
            eye: camera.eye().into(),
            forward: camera.forward.into(),
            size: size.as_vec2().into(),
            screen: scene.screen.as_vec2().into(),
            focal: camera.focal,
            focal_across: camera.focal_across(),
            horizon: camera.horizon(size),
            far: camera.far(),
            door_count: scene.doors.len() as u32,
            time: scene.time,
            flicker: scene.flicker,
            light_centre: (lighting::centre(scene) + GRID_BORDER).into(),
            eye_height: camera.height,
            eye_layer: gpu_layer(view.layer(camera.position, camera.height)),
            floor: gpu_plane(maze.floor, &assets.textures, self.look, scene.time),
            ceiling: gpu_plane(maze.ceiling, &assets.textures, self.look, scene.time),
            ..assets.frame
        };
        context
            .queue
            .write_buffer(&self.frame, 0, bytemuck::bytes_of(&frame));
        assets.send_zones(context, &view.frame_setup.zones, &mut self.zones);
        self.send_sprites(context, view, assets);
        self.send_quads(context, scene, assets);

        let doors = scene.doors.iter().map(|door| GpuDoor {
            cell: maze.cells.offset(door.cell + GRID_BORDER) as u32,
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

    fn send_sprites(&mut self, context: &Context, view: &FrameView<'_>, assets: &GpuAssets) {
        Sprite::project_all(
            &view.scene.billboards,
            view.frame_setup.portal_views.all(),
            &view.camera,
            view.size,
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
                leg: [sprite.bounces, sprite.key],
                depth: sprite.depth,
                layer: gpu_layer(view.layer(
                    view.camera.position + sprite.offset.as_dvec2(),
                    sprite.height,
                )),
                page: slot.page as f32,
                glows: slot.glows as f32,
            }
        });
        self.sprites.send(context, sprites);
    }

    fn send_quads(&mut self, context: &Context, scene: &Scene, assets: &GpuAssets) {
        let quads = scene.overlay.quads.iter().filter_map(|quad| {
            let placed = PlacedQuad::of(quad, scene.screen)?;
            let slot = assets.sheets.slot(quad.patch.sheet);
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
