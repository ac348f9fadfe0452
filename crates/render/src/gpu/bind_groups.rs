//! Which buffers and textures each pass is given, in the order of its shader's bindings.

use wgpu::BindingResource::{self, Sampler, TextureView};

use super::Context;
use super::assets::GpuAssets;
use super::buffers::Buffers;
use super::pipelines::{LightSteps, Pipelines};
use super::scratch::Scratch;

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
        scratch: &Scratch,
        assets: &GpuAssets,
        pipelines: &Pipelines,
    ) -> Self {
        // The bindings of `shaders/ray.wgsl`, then the pass's own.
        let tracing = |pipeline: &wgpu::ComputePipeline, own: &[BindingResource<'_>]| {
            let shared = [
                buffers.frame.as_entire_binding(),
                TextureView(&assets.cells),
                assets.tables.as_entire_binding(),
                buffers.doors.buffer.as_entire_binding(),
            ];
            context.bind(&pipeline.get_bind_group_layout(0), &[&shared, own].concat())
        };
        let bake = [
            buffers.bakes.buffer.as_entire_binding(),
            buffers.light_sources.buffer.as_entire_binding(),
            // Baking ignores the map that it is given to read.
            TextureView(&scratch.light_map),
            TextureView(&scratch.baked_light),
        ];
        let relight = [
            buffers.relights.buffer.as_entire_binding(),
            buffers.light_sources.buffer.as_entire_binding(),
            TextureView(&scratch.baked_light),
            TextureView(&scratch.light_map),
        ];
        let mut cast = vec![
            assets.slots.as_entire_binding(),
            TextureView(&scratch.light_map),
            Sampler(&buffers.wrapping),
            TextureView(&scratch.columns),
        ];
        cast.extend(
            scratch
                .unranked
                .as_ref()
                .map(wgpu::Buffer::as_entire_binding),
        );
        let drawing = [
            buffers.frame.as_entire_binding(),
            TextureView(&scratch.columns),
            TextureView(&assets.textures.view),
            TextureView(&assets.sheets.atlas.view),
            TextureView(&scratch.light_map),
            Sampler(&buffers.wrapping),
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
