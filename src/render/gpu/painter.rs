//! One frame: what changed is sent, and the four passes are recorded and submitted.

use std::sync::Arc;

use glam::{UVec2, uvec2};
use wgpu::BindingResource::{Sampler, TextureView};
use wgpu::{BufferUsages, TextureUsages};

use super::Context;
use super::pipelines::{Pipelines, Variant};
use super::resources::{Stream, size_of_view};
use super::stage::GpuStage;
use super::timer::Timer;
use super::types::{Door, Frame, QuadInstance, Slot, SpriteInstance};
use crate::Error;
use crate::render::placement::{Sprite, Stamp};
use crate::render::scene::{BLACK, Camera, Color, Scene};
use crate::render::world::World;
use crate::render::{Look, PassTimes, premultiplied_color};

/// See `STRIP` in `shaders/types.wgsl`.
const STRIP: u32 = 64;

pub(super) struct Painter {
    pub context: Context,
    pub warnings: Vec<String>,
    look: Look,
    format: wgpu::TextureFormat,
    buffers: Buffers,
    timer: Option<Timer>,
    loaded: Option<Loaded>,
    sprites: Vec<Sprite>,
}

/// What every stage uses.
struct Buffers {
    frame: wgpu::Buffer,
    doors: Stream<Door>,
    sprites: Stream<SpriteInstance>,
    quads: Stream<QuadInstance>,
    /// As wide as a picture can be, so that resizing makes nothing anew.
    columns: wgpu::TextureView,
    bilinear: wgpu::Sampler,
}

/// What depends on the stage.
struct Loaded {
    stage: GpuStage,
    pipelines: Pipelines,
    groups: Groups,
    /// Where the world is drawn under a render scale, and the group that stretches it.
    small: Option<(wgpu::TextureView, wgpu::BindGroup)>,
}

struct Groups {
    cast: wgpu::BindGroup,
    walls: wgpu::BindGroup,
    planes: wgpu::BindGroup,
    sprites: wgpu::BindGroup,
    overlay: wgpu::BindGroup,
}

impl Painter {
    pub fn new(context: Context, look: Look, format: wgpu::TextureFormat) -> Self {
        let (linear, usage) =
            (wgpu::FilterMode::Linear, TextureUsages::STORAGE_BINDING | TextureUsages::TEXTURE_BINDING);
        let sampler = wgpu::SamplerDescriptor { mag_filter: linear, min_filter: linear, ..Default::default() };
        let buffers = Buffers {
            frame: context.buffer("frame", size_of::<Frame>() as u64, BufferUsages::UNIFORM | BufferUsages::COPY_DST),
            doors: Stream::new(&context, BufferUsages::STORAGE),
            sprites: Stream::new(&context, BufferUsages::VERTEX),
            quads: Stream::new(&context, BufferUsages::VERTEX),
            columns: context.texture(
                "columns",
                uvec2(context.largest_texture(), 2),
                None,
                wgpu::TextureFormat::Rgba32Uint,
                usage,
            ),
            bilinear: context.device.create_sampler(&sampler),
        };
        Self {
            timer: Timer::new(&context),
            context,
            warnings: Vec::new(),
            look,
            format,
            buffers,
            loaded: None,
            sprites: Vec::new(),
        }
    }

    /// A texture that can be drawn into and read back.
    pub fn target(&self, size: UVec2) -> Result<wgpu::TextureView, Error> {
        let largest = self.context.largest_texture();
        if size.max_element() > largest {
            return Err(self.context.failure(&format!("it draws at most {largest} pixels a side")));
        }
        Ok(self.context.texture(
            "target",
            size,
            None,
            self.format,
            TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC,
        ))
    }

    /// Submits a frame. With `timed` it also waits for it, and returns the passes' times if the adapter can tell.
    pub fn paint(
        &mut self,
        scene: &Scene,
        target: &wgpu::TextureView,
        timed: bool,
    ) -> Result<Option<PassTimes>, Error> {
        let mut loaded = self.load(scene);
        let scale = if scene.backdrop.is_some() { 1.0 } else { scene.scale };
        let size = (scene.size.as_vec2() * scale).round().as_uvec2().clamp(UVec2::ONE, size_of_view(target));
        self.fit_small_target(&mut loaded, Some(size).filter(|_| scale < 1.0));
        self.send(scene, size, &mut loaded);
        let timer = self.timer.as_ref().filter(|_| timed);
        let mut encoder = self.context.device.create_command_encoder(&Default::default());
        self.record(&mut encoder, &loaded, scene, size, target, timer);
        self.loaded = Some(loaded);
        self.context.check()?;
        self.context.queue.submit([encoder.finish()]);
        self.context.check()?;
        timer.map_or(Ok(None), |timer| timer.read(&self.context))
    }

    /// Takes what is loaded, after loading the scene's stage if it is another.
    fn load(&mut self, scene: &Scene) -> Loaded {
        let pipelines = match self.loaded.take() {
            Some(loaded) if Arc::ptr_eq(&loaded.stage.source, &scene.stage) => return loaded,
            outdated => outdated.map(|loaded| loaded.pipelines),
        };
        let stage = GpuStage::upload(&self.context, &scene.stage, self.look, &mut self.warnings);
        let variant = Variant { look: self.look, format: self.format, textured_planes: stage.has_textured_planes() };
        let pipelines = pipelines.filter(|pipelines| pipelines.variant == variant);
        let pipelines = pipelines.unwrap_or_else(|| Pipelines::new(&self.context, variant));
        Loaded { groups: self.bind(&stage, &pipelines), stage, pipelines, small: None }
    }

    fn bind(&self, stage: &GpuStage, pipelines: &Pipelines) -> Groups {
        let Self { context, buffers, .. } = self;
        let (frame, columns) = (buffers.frame.as_entire_binding(), TextureView(&buffers.columns));
        let [faces, slots, doors] =
            [&stage.faces, &stage.slots, &buffers.doors.buffer].map(wgpu::Buffer::as_entire_binding);
        let world = [frame.clone(), columns.clone(), TextureView(&stage.textures.view), Sampler(&buffers.bilinear)];
        let cast = [frame.clone(), TextureView(&stage.cells), faces, slots, doors, columns];
        Groups {
            cast: context.bind(&pipelines.cast.get_bind_group_layout(0), &cast),
            walls: context.bind(&pipelines.walls.get_bind_group_layout(0), &world),
            planes: context.bind(&pipelines.planes.get_bind_group_layout(0), &world),
            sprites: context.bind(&pipelines.sprites.get_bind_group_layout(0), &world),
            overlay: context
                .bind(&pipelines.overlay.get_bind_group_layout(0), &[frame, TextureView(&stage.sheets.view)]),
        }
    }

    fn fit_small_target(&self, loaded: &mut Loaded, size: Option<UVec2>) {
        if loaded.small.as_ref().map(|(view, _)| size_of_view(view)) != size {
            loaded.small = size.map(|size| {
                let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
                let view = self.context.texture("scaled world", size, None, self.format, usage);
                let layout = loaded.pipelines.upscale.get_bind_group_layout(0);
                let group = self.context.bind(&layout, &[TextureView(&view), Sampler(&self.buffers.bilinear)]);
                (view, group)
            });
        }
    }

    /// `size` is that of the world's picture.
    fn send(&mut self, scene: &Scene, size: UVec2, loaded: &mut Loaded) {
        let (stage, cells) = (&loaded.stage, &scene.stage.world.cells);
        let camera = Camera { focal: scene.camera.focal * (size.y as f32 / scene.size.y as f32), ..scene.camera };
        let (cell, eye) = camera.cell_and_eye();
        let frame = Frame {
            cell: (cell + World::BORDER).into(),
            eye: eye.into(),
            forward: camera.forward.into(),
            size: size.as_vec2().into(),
            screen: scene.size.as_vec2().into(),
            padding: [0.0; 2],
            focal: camera.focal,
            far: camera.far(),
            grid_width: cells.size().x,
            door_count: scene.doors.len() as u32,
            floor: stage.floor,
            ceiling: stage.ceiling,
        };
        self.context.queue.write_buffer(&self.buffers.frame, 0, bytemuck::bytes_of(&frame));

        let doors =
            scene.doors.iter().map(|&(cell, open)| Door { cell: cells.offset(cell + World::BORDER) as u32, open });
        if self.buffers.doors.send(&self.context, doors) {
            loaded.groups = self.bind(stage, &loaded.pipelines);
        }

        let rectangle = |slot: Slot, corner: UVec2, size: UVec2| {
            [slot.corner[0] + corner.x, slot.corner[1] + corner.y, size.x, size.y].map(|texels| texels as f32)
        };
        Sprite::project_all(&scene.billboards, &camera, size, |_| true, &mut self.sprites);
        let sprites = self.sprites.iter().map(|sprite| {
            let slot = stage.textures.slots[sprite.texture.0 as usize];
            SpriteInstance {
                bounds: sprite.bounds.to_array(),
                frame: [sprite.corner.x, sprite.corner.y, sprite.size.x, sprite.size.y],
                image: rectangle(slot, UVec2::ZERO, slot.size.into()),
                depth: sprite.depth,
                page: slot.page as f32,
            }
        });
        self.buffers.sprites.send(&self.context, sprites);

        let quads = scene.overlay.iter().filter_map(|quad| {
            let (stamp, slot) = (Stamp::of(quad, scene.size)?, stage.sheets.slots[quad.patch.sheet.0 as usize]);
            Some(QuadInstance {
                bounds: stamp.bounds.to_array(),
                steps: stamp.steps.to_cols_array(),
                image: rectangle(slot, quad.patch.corner, quad.patch.size),
                tint: premultiplied_color(quad.tint).map(|byte| f32::from(byte) / 255.0),
                first: stamp.first.into(),
                page: slot.page as f32,
            })
        });
        self.buffers.quads.send(&self.context, quads);
    }

    fn record(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        Loaded { pipelines, groups, small, .. }: &Loaded,
        scene: &Scene,
        size: UVec2,
        target: &wgpu::TextureView,
        timer: Option<&Timer>,
    ) {
        let timestamp_writes = timer.map(|timer| timer.around_compute(0));
        let mut cast =
            encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label: Some("cast"), timestamp_writes });
        cast.set_pipeline(&pipelines.cast);
        cast.set_bind_group(0, &groups.cast, &[]);
        let strips = if scene.backdrop.is_some() { 0 } else { size.x.div_ceil(STRIP) };
        cast.dispatch_workgroups(strips, 1, 1);
        drop(cast);

        let world = small.as_ref().map_or(target, |(view, _)| view);
        let stamps = |pass: u32| timer.map(|timer| timer.around_render(pass));
        let mut pass = begin_pass(encoder, world, Some(scene.backdrop.unwrap_or(BLACK)), stamps(1));
        for (pipeline, group, count) in
            [(&pipelines.planes, &groups.planes, 2 * strips), (&pipelines.walls, &groups.walls, strips)]
        {
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, group, &[]);
            pass.draw(0..4, 0..count);
        }
        // Timestamps can only stand round a whole render pass. Untimed, all share one, which tiled GPUs prefer.
        if timer.is_some() {
            drop(pass);
            pass = begin_pass(encoder, world, None, stamps(2));
        }
        draw_rectangles(&mut pass, &pipelines.sprites, &groups.sprites, &self.buffers.sprites);
        if timer.is_some() || small.is_some() {
            drop(pass);
            pass = begin_pass(encoder, target, small.as_ref().map(|_| BLACK), stamps(3));
        }
        if let Some((_, group)) = small {
            pass.set_pipeline(&pipelines.upscale);
            pass.set_bind_group(0, group, &[]);
            pass.draw(0..3, 0..1);
        }
        draw_rectangles(&mut pass, &pipelines.overlay, &groups.overlay, &self.buffers.quads);
        drop(pass);
        if let Some(timer) = timer {
            timer.resolve(encoder);
        }
    }
}

fn draw_rectangles<T>(
    pass: &mut wgpu::RenderPass<'_>,
    pipeline: &wgpu::RenderPipeline,
    group: &wgpu::BindGroup,
    list: &Stream<T>,
) {
    if list.len > 0 {
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, group, &[]);
        pass.set_vertex_buffer(0, list.buffer.slice(..));
        pass.draw(0..4, 0..list.len);
    }
}

pub(super) fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    clear: Option<Color>,
    timestamp_writes: Option<wgpu::RenderPassTimestampWrites<'_>>,
) -> wgpu::RenderPass<'a> {
    let is_srgb = view.texture().format().has_srgb_suffix();
    let channel = |byte: u8| if is_srgb { super::ripmap::linear(byte).into() } else { f64::from(byte) / 255.0 };
    let load = clear
        .map(|color| color.map(channel))
        .map_or(wgpu::LoadOp::Load, |[r, g, b, a]| wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a }));
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops,
        })],
        timestamp_writes,
        ..Default::default()
    })
}
