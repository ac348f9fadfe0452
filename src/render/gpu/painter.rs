//! One frame: what changed is sent, and the passes are recorded and submitted.

use std::sync::Arc;

use glam::UVec2;
use wgpu::BindingResource::{Sampler, TextureView};
use wgpu::TextureUsages;

use super::assets::GpuAssets;
use super::buffers::Buffers;
use super::pipelines::{Pipelines, Variant};
use super::resources::{Stream, size_of_view};
use super::timer::Timer;
use super::{Context, ripmap};
use crate::Error;
use crate::render::lighting::Lighting;
use crate::render::scene::{BLACK, Color, Scene};
use crate::render::{Look, PassTimes};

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
}

/// What depends on the assets.
struct Loaded {
    assets: GpuAssets,
    pipelines: Pipelines,
    groups: Groups,
    lighting: Lighting,
    /// Where the world is drawn under a render scale or as an inset, and the group that stretches it.
    small: Option<(wgpu::TextureView, wgpu::BindGroup)>,
}

struct Groups {
    /// One for each of the light pipelines.
    light: Vec<wgpu::BindGroup>,
    cast: wgpu::BindGroup,
    drawing: wgpu::BindGroup,
}

impl Painter {
    pub fn new(context: Context, look: Look, format: wgpu::TextureFormat) -> Self {
        Self {
            buffers: Buffers::new(&context, look),
            timer: Timer::new(&context),
            context,
            warnings: Vec::new(),
            look,
            format,
            loaded: None,
        }
    }

    /// A texture that can be drawn into and read back.
    pub fn target(&self, size: UVec2) -> Result<wgpu::TextureView, Error> {
        let largest = self.context.largest_texture();
        if size.max_element() > largest {
            return Err(self
                .context
                .failure(&format!("it draws at most {largest} pixels a side")));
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
        let mut loaded = self.load(scene)?;
        let scale = if scene.backdrop.is_some() {
            1.0
        } else {
            scene.scale
        };
        let size = (scene.size.as_vec2() * scale)
            .round()
            .as_uvec2()
            .clamp(UVec2::ONE, size_of_view(target));
        self.fit_small_target(
            &mut loaded,
            Some(size).filter(|_| scale < 1.0 || scene.size != scene.screen),
        );
        if self.look == Look::Modern {
            loaded.lighting.plan(scene);
        }
        if self
            .buffers
            .send(&self.context, scene, size, &loaded.assets, &loaded.lighting)
        {
            loaded.groups = self.bind(&loaded.assets, &loaded.pipelines);
        }

        let timer = self.timer.as_ref().filter(|_| timed);
        let mut encoder = self
            .context
            .device
            .create_command_encoder(&Default::default());
        let columns = if scene.backdrop.is_some() { 0 } else { size.x };
        self.compute(&mut encoder, &loaded, columns, timer);
        self.draw(&mut encoder, &loaded, columns, scene, target, timer);
        self.loaded = Some(loaded);
        self.context.check()?;
        self.context.queue.submit([encoder.finish()]);
        self.context.check()?;
        timer.map_or(Ok(None), |timer| timer.read(&self.context))
    }

    /// Takes what is loaded, after loading the scene's assets if it is another.
    fn load(&mut self, scene: &Scene) -> Result<Loaded, Error> {
        let (before, pipelines) = match self.loaded.take() {
            Some(loaded) if Arc::ptr_eq(&loaded.assets.source, &scene.assets) => return Ok(loaded),
            outdated => outdated
                .map(|loaded| (loaded.assets, loaded.pipelines))
                .unzip(),
        };
        let assets = GpuAssets::upload(
            &self.context,
            &scene.assets,
            self.look,
            before,
            &mut self.warnings,
        )?;
        let variant = Variant {
            look: self.look,
            format: self.format,
            planes: assets.plane_kinds(),
        };
        let pipelines = pipelines.filter(|pipelines| pipelines.variant == variant);
        let pipelines = pipelines.unwrap_or_else(|| Pipelines::new(&self.context, variant));
        Ok(Loaded {
            groups: self.bind(&assets, &pipelines),
            assets,
            pipelines,
            lighting: Lighting::new(),
            small: None,
        })
    }

    fn bind(&self, assets: &GpuAssets, pipelines: &Pipelines) -> Groups {
        let Self {
            context, buffers, ..
        } = self;
        let whole = wgpu::Buffer::as_entire_binding;
        let (columns, wrapping) = (TextureView(&buffers.columns), Sampler(&buffers.wrapping));
        let [baked, light] = buffers.light_maps.each_ref().map(TextureView);
        let tracing = [
            whole(&buffers.frame),
            TextureView(&assets.cells),
            whole(&assets.faces),
            whole(&buffers.doors.buffer),
        ];
        let bind_tracing = |pipeline: &wgpu::ComputePipeline,
                            more: [wgpu::BindingResource<'_>; 4]| {
            context.bind(
                &pipeline.get_bind_group_layout(0),
                &[tracing.clone(), more].concat(),
            )
        };
        // Baking ignores the map that it is given to read.
        let from_and_to = [[light.clone(), baked.clone()], [baked, light.clone()]];
        let lights = pipelines
            .light
            .iter()
            .flatten()
            .zip(&buffers.light_jobs)
            .zip(from_and_to);
        let [textures, sheets] = [&assets.textures.view, &assets.sheets.view].map(TextureView);
        Groups {
            light: lights
                .map(|((pipeline, jobs), [from, to])| {
                    bind_tracing(
                        pipeline,
                        [
                            whole(&jobs.buffer),
                            whole(&buffers.light_sources.buffer),
                            from,
                            to,
                        ],
                    )
                })
                .collect(),
            cast: bind_tracing(
                &pipelines.cast,
                [
                    whole(&assets.slots),
                    light.clone(),
                    wrapping.clone(),
                    columns.clone(),
                ],
            ),
            drawing: context.bind(
                &pipelines.drawing_layout,
                &[
                    whole(&buffers.frame),
                    columns,
                    textures,
                    sheets,
                    light,
                    wrapping,
                ],
            ),
        }
    }

    fn fit_small_target(&self, loaded: &mut Loaded, size: Option<UVec2>) {
        if loaded.small.as_ref().map(|(view, _)| size_of_view(view)) != size {
            loaded.small = size.map(|size| {
                let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
                let view = self
                    .context
                    .texture("scaled world", size, None, self.format, usage);
                let layout = loaded.pipelines.upscale.get_bind_group_layout(0);
                let raw = self.context.raw_view(&view);
                let group = self.context.bind(
                    &layout,
                    &[TextureView(&raw), Sampler(&self.buffers.clamping)],
                );
                (view, group)
            });
        }
    }

    fn compute(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        Loaded {
            pipelines, groups, ..
        }: &Loaded,
        columns: u32,
        timer: Option<&Timer>,
    ) {
        let timestamp_writes = timer.map(|timer| timer.around_compute(0));
        let mut pass = encoder.begin_compute_pass(&wgpu::ComputePassDescriptor {
            label: Some("cast"),
            timestamp_writes,
        });
        let lights = pipelines
            .light
            .iter()
            .flatten()
            .zip(&groups.light)
            .zip(self.buffers.light_jobs.each_ref().map(|jobs| jobs.len));
        for ((pipeline, group), workgroups) in
            lights.chain([((&pipelines.cast, &groups.cast), columns.div_ceil(STRIP))])
        {
            if workgroups > 0 {
                pass.set_pipeline(pipeline);
                pass.set_bind_group(0, group, &[]);
                pass.dispatch_workgroups(workgroups, 1, 1);
            }
        }
    }

    fn draw(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        Loaded {
            pipelines,
            groups,
            small,
            ..
        }: &Loaded,
        columns: u32,
        scene: &Scene,
        target: &wgpu::TextureView,
        timer: Option<&Timer>,
    ) {
        let world = small.as_ref().map_or(target, |(view, _)| view);
        let stamps = |pass: u32| timer.map(|timer| timer.around_render(pass));
        let (strips, edges) = (
            columns.div_ceil(STRIP),
            if self.look == Look::Modern {
                columns
            } else {
                0
            },
        );
        let mut pass = begin_pass(
            encoder,
            world,
            Some(scene.backdrop.unwrap_or(BLACK)),
            stamps(1),
        );
        pass.set_bind_group(0, &groups.drawing, &[]);
        for (pipeline, rectangles) in [
            (&pipelines.planes[0], strips),
            (&pipelines.planes[1], strips),
            (&pipelines.walls, edges + strips),
        ] {
            pass.set_pipeline(pipeline);
            pass.draw(0..6 * rectangles, 0..1);
        }
        // Timestamps can only stand round a whole render pass. Untimed, all share one, which tiled GPUs prefer.
        if timer.is_some() {
            drop(pass);
            pass = begin_pass(encoder, world, None, stamps(2));
        }
        draw_rectangles(
            &mut pass,
            &pipelines.sprites,
            &groups.drawing,
            &self.buffers.sprites,
        );
        if let Some((_, group)) = small {
            drop(pass);
            // The stretch counts as part of the overlay.
            let (start, end) = timer.map(|timer| timer.around_two_renders(3)).unzip();
            let mut stretch =
                begin_pass(encoder, &self.context.raw_view(target), Some(BLACK), start);
            stretch.set_pipeline(&pipelines.upscale);
            stretch.set_bind_group(0, group, &[]);
            let [corner, size] =
                [scene.corner, scene.size].map(|pixels| pixels.min(size_of_view(target)).as_vec2());
            stretch.set_viewport(corner.x, corner.y, size.x, size.y, 0.0, 1.0);
            stretch.draw(0..3, 0..1);
            drop(stretch);
            pass = begin_pass(encoder, target, None, end);
        } else if timer.is_some() {
            drop(pass);
            pass = begin_pass(encoder, target, None, stamps(3));
        }
        draw_rectangles(
            &mut pass,
            &pipelines.overlay,
            &groups.drawing,
            &self.buffers.quads,
        );
        drop(pass);
        timer.into_iter().for_each(|timer| timer.resolve(encoder));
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
    let channel = |byte: u8| {
        if is_srgb {
            ripmap::linear(byte).into()
        } else {
            f64::from(byte) / 255.0
        }
    };
    let load = clear
        .map(|color| color.map(channel))
        .map_or(wgpu::LoadOp::Load, |[r, g, b, a]| {
            wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a })
        });
    let ops = wgpu::Operations {
        load,
        store: wgpu::StoreOp::Store,
    };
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
