//! Which buffers and textures each pass is given, in the order of its shader's bindings.

use wgpu::BindingResource::{self, Sampler, TextureView};

use super::Context;
use super::buffers::Buffers;
use super::levels::Levels;
use super::light_maps::LightMaps;
use super::pipelines::{LightSteps, Pipelines};
use super::scratch::Scratch;
use super::sheets::Sheets;

pub(super) struct BindGroups {
    /// Only in the modern look.
    pub light: Option<LightSteps<wgpu::BindGroup>>,
    pub cast: wgpu::BindGroup,
    /// The bindings of `shaders/bindings.wgsl`.
    pub drawing: wgpu::BindGroup,
}

impl BindGroups {
    pub fn new(
        context: &Context,
        buffers: &Buffers,
        (scratch, light_maps): (&Scratch, &LightMaps),
        (levels, sheets): (&Levels, &Sheets),
        pipelines: &Pipelines,
    ) -> Self {
        let wrapping = context.sampler(wgpu::AddressMode::Repeat);
        // The bindings of `shaders/ray.wgsl`, then the pass's own.
        let tracing = |pipeline: &wgpu::ComputePipeline, own: &[BindingResource<'_>]| {
            let shared = [
                buffers.frames.buffer.as_entire_binding(),
                TextureView(&levels.cells),
                levels.tables.buffer.as_entire_binding(),
                buffers.doors.buffer.as_entire_binding(),
            ];
            context.bind(&pipeline.get_bind_group_layout(0), &[&shared, own].concat())
        };
        let bake = [
            buffers.bakes.buffer.as_entire_binding(),
            buffers.light_sources.buffer.as_entire_binding(),
            // Baking ignores the map that it is given to read.
            TextureView(&light_maps.shown),
            TextureView(&light_maps.baked),
        ];
        let relight = [
            buffers.relights.buffer.as_entire_binding(),
            buffers.light_sources.buffer.as_entire_binding(),
            TextureView(&light_maps.baked),
            TextureView(&light_maps.shown),
        ];
        let mut cast = vec![
            levels.slots.buffer.as_entire_binding(),
            TextureView(&light_maps.shown),
            Sampler(&wrapping),
            TextureView(&scratch.columns),
        ];
        cast.extend(
            scratch
                .unranked
                .as_ref()
                .map(wgpu::Buffer::as_entire_binding),
        );
        let drawing = [
            buffers.frames.buffer.as_entire_binding(),
            TextureView(&scratch.columns),
            TextureView(&levels.textures.view),
            TextureView(&sheets.atlas.view),
            TextureView(&light_maps.shown),
            Sampler(&wrapping),
        ];
        Self {
            light: pipelines.light.as_ref().map(|light| LightSteps {
                bake: tracing(&light.bake, &bake),
                relight: tracing(&light.relight, &relight),
            }),
            cast: tracing(&pipelines.cast, &cast),
            drawing: context.bind(&pipelines.drawing_layout, &drawing),
        }
    }
}
