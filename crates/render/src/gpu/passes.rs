//! Recording the passes of one frame, in order.

use bytemuck::Pod;
use wgpu::{CommandEncoder, RenderPass, RenderPassTimestampWrites, TextureView};

use super::Context;
use super::bind_groups::BindGroups;
use super::buffers::Buffers;
use super::pipelines::{Pipelines, Shading};
use super::resources::OwnedView;
use super::resources::size_of_view;
use super::shaders::{RECTANGLE_VERTICES, STRIP};
use super::stream::Stream;
use super::timer::Timer;
use crate::scene::{BLACK, Color, Scene};
use crate::srgb;
use crate::{Look, Pass};

/// The vertices of the one triangle that covers a whole target.
pub(super) const SCREEN_TRIANGLE: std::ops::Range<u32> = 0..3;

/// Where the world is drawn under a render scale or as an inset.
pub(super) struct SmallTarget {
    pub view: OwnedView,
    /// The upscale pass, and its bind group.
    pub upscale: wgpu::RenderPipeline,
    pub group: wgpu::BindGroup,
}

/// What a stage has been sent, ready to be drawn.
pub(super) struct Draws<'a> {
    pub buffers: &'a Buffers,
    pub pipelines: &'a Pipelines,
    pub groups: &'a BindGroups,
    /// How many rays each view casts: none under a backdrop.
    pub columns: u32,
}

/// The passes of one picture.
pub(super) struct FramePasses<'a> {
    pub context: &'a Context,
    pub scene: &'a Scene,
    pub draws: Draws<'a>,
    pub target: &'a TextureView,
    pub small: Option<&'a SmallTarget>,
    pub timer: Option<&'a Timer>,
}

impl FramePasses<'_> {
    pub fn record(&self, encoder: &mut CommandEncoder) {
        let draws = &self.draws;
        draws.cast(encoder, self.timer);
        let world = self.small.map_or(self.target, |small| &small.view);
        let backdrop = self.scene.backdrop.unwrap_or(BLACK);
        let mut pass = begin_pass(encoder, world, Some(backdrop), self.timestamps(Pass::Shade));
        draws.shade(&mut pass);

        // Timestamps can only bracket a whole render pass. Without timing, all draws share one
        // pass, which is faster on tiled GPUs.
        if self.timer.is_some() {
            drop(pass);
            pass = begin_pass(encoder, world, None, self.timestamps(Pass::Sprites));
        }
        draws.sprites(&mut pass);

        if let Some(small) = self.small {
            drop(pass);
            self.stretch(encoder, small);
            let end = self.timer.map(|timer| timer.after_render(Pass::Overlay));
            pass = begin_pass(encoder, self.target, None, end);
        } else if self.timer.is_some() {
            drop(pass);
            pass = begin_pass(encoder, self.target, None, self.timestamps(Pass::Overlay));
        }
        draws.overlay(&mut pass);
        drop(pass);

        if let Some(timer) = self.timer {
            timer.resolve(encoder);
        }
    }

    fn timestamps(&self, pass: Pass) -> Option<RenderPassTimestampWrites<'_>> {
        self.timer.map(|timer| timer.around_render(pass))
    }

    /// The upscale pass. Its time counts as part of the overlay's.
    fn stretch(&self, encoder: &mut CommandEncoder, small: &SmallTarget) {
        let room = size_of_view(self.target);
        let corner = self.scene.corner.min(room).as_vec2();
        let size = self.scene.size.min(room).as_vec2();
        let start = self.timer.map(|timer| timer.before_render(Pass::Overlay));
        let raw_target = self.context.raw_view(self.target);
        let mut pass = begin_pass(encoder, &raw_target, Some(BLACK), start);
        pass.set_pipeline(&small.upscale);
        pass.set_bind_group(0, &small.group, &[]);
        pass.set_viewport(corner.x, corner.y, size.x, size.y, 0.0, 1.0);
        pass.draw(SCREEN_TRIANGLE, 0..1);
    }
}

impl Draws<'_> {
    pub fn views(&self) -> u32 {
        self.buffers.frames.len()
    }

    /// The passes of a batch. If `clear` is `None`, the other tiles of `target` are kept.
    pub fn record_tiles(
        &self,
        encoder: &mut CommandEncoder,
        target: &TextureView,
        clear: Option<Color>,
    ) {
        self.cast(encoder, None);
        let mut pass = begin_pass(encoder, target, clear, None);
        self.shade(&mut pass);
        self.sprites(&mut pass);
        self.overlay(&mut pass);
    }

    fn sprites(&self, pass: &mut RenderPass<'_>) {
        self.draw_instances(pass, &self.pipelines.sprites, &self.buffers.sprites);
    }

    fn overlay(&self, pass: &mut RenderPass<'_>) {
        self.draw_instances(pass, &self.pipelines.overlay, &self.buffers.quads);
    }

    fn strips(&self) -> u32 {
        self.columns.div_ceil(STRIP)
    }

    fn cast(&self, encoder: &mut CommandEncoder, timer: Option<&Timer>) {
        let mut pass = encoder.begin_compute_pass(&wgpu::ComputePassDescriptor {
            label: Some("cast"),
            timestamp_writes: timer.map(|timer| timer.around_compute(Pass::Cast)),
        });
        let mut dispatch = |pipeline, group: &wgpu::BindGroup, [x, y]: [u32; 2]| {
            if x > 0 {
                pass.set_pipeline(pipeline);
                pass.set_bind_group(0, group, &[]);
                pass.dispatch_workgroups(x, y, 1);
            }
        };
        if let Some(light) = &self.pipelines.light
            && let Some(groups) = &self.groups.light
        {
            dispatch(&light.bake, &groups.bake, [self.buffers.bakes.len(), 1]);
            dispatch(
                &light.relight,
                &groups.relight,
                [self.buffers.relights.len(), 1],
            );
        }
        dispatch(
            &self.pipelines.cast,
            &self.groups.cast,
            [self.strips(), self.views()],
        );
    }

    fn shade(&self, pass: &mut RenderPass<'_>) {
        // Any column may hold an edge, and then has a rectangle of its own for the other side.
        let edges = match self.pipelines.variant.look {
            Look::Modern => self.columns,
            Look::Classic => 0,
        };
        pass.set_bind_group(0, &self.groups.drawing, &[]);
        let mut draw = |pipeline, rectangles: u32| {
            pass.set_pipeline(pipeline);
            pass.draw(0..RECTANGLE_VERTICES * rectangles, 0..self.views());
        };
        if let Some(backdrop) = &self.pipelines.backdrop
            && self.columns == 0
        {
            draw(backdrop, 1);
        }
        match &self.pipelines.shading {
            Shading::Flat {
                ceiling,
                floor,
                walls,
            } => {
                draw(ceiling, self.strips());
                draw(floor, self.strips());
                draw(walls, edges + self.strips());
            }
            Shading::Terrain {
                spans,
                translucents,
                edges: other_sides,
            } => {
                draw(spans, self.columns.min(1));
                draw(translucents, self.strips());
                if let Some(other_sides) = other_sides {
                    draw(other_sides, edges);
                }
            }
        }
    }

    /// Draws each instance as a rectangle, from a strip of four vertices.
    fn draw_instances<T: Pod>(
        &self,
        pass: &mut RenderPass<'_>,
        pipeline: &wgpu::RenderPipeline,
        instances: &Stream<T>,
    ) {
        if instances.len() > 0 {
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, &self.groups.drawing, &[]);
            pass.set_vertex_buffer(0, instances.buffer.slice(..));
            pass.draw(0..4, 0..instances.len());
        }
    }
}

/// Begins a render pass. If `clear` is `None`, the contents of `view` are kept.
pub(super) fn begin_pass<'a>(
    encoder: &'a mut CommandEncoder,
    view: &TextureView,
    clear: Option<Color>,
    timestamp_writes: Option<RenderPassTimestampWrites<'_>>,
) -> RenderPass<'a> {
    let load = match clear {
        Some(color) => wgpu::LoadOp::Clear(clear_color(color, view.texture().format())),
        None => wgpu::LoadOp::Load,
    };
    let attachment = wgpu::RenderPassColorAttachment {
        view,
        depth_slice: None,
        resolve_target: None,
        ops: wgpu::Operations {
            load,
            store: wgpu::StoreOp::Store,
        },
    };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(attachment)],
        timestamp_writes,
        ..Default::default()
    })
}

/// The clear value that writes `color`'s bytes to a target of this format.
fn clear_color(color: Color, format: wgpu::TextureFormat) -> wgpu::Color {
    let [r, g, b, a] = color.map(|byte| {
        if format.has_srgb_suffix() {
            f64::from(srgb::linear(byte))
        } else {
            f64::from(byte) / 255.0
        }
    });
    wgpu::Color { r, g, b, a }
}
