//! The shaders, and the pipelines made from them.

use super::Context;
use super::types::{QuadInstance, SpriteInstance};
use crate::render::Look;

/// WGSL has no imports, so each pass is compiled behind the files that all of them share.
macro_rules! shader {
    ($file:literal) => {
        concat!(
            include_str!("../../../shaders/types.wgsl"),
            include_str!("../../../shaders/color.wgsl"),
            include_str!("../../../shaders/filter.wgsl"),
            include_str!(concat!("../../../shaders/", $file)),
        )
    };
}

pub(super) const CAST: &str = shader!("cast.wgsl");
pub(super) const SHADE: &str = shader!("shade.wgsl");
pub(super) const SPRITES: &str = shader!("sprites.wgsl");
pub(super) const UPSCALE: &str = shader!("upscale.wgsl");
pub(super) const OVERLAY: &str = shader!("overlay.wgsl");
pub(super) const FLAT: &str = shader!("flat.wgsl");

/// What is fixed when the pipelines are made: the shaders' `override` constants, and the target's format.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Variant {
    pub look: Look,
    pub format: wgpu::TextureFormat,
    pub textured_planes: bool,
}

pub(super) struct Pipelines {
    pub variant: Variant,
    pub cast: wgpu::ComputePipeline,
    pub walls: wgpu::RenderPipeline,
    pub planes: wgpu::RenderPipeline,
    pub upscale: wgpu::RenderPipeline,
    pub sprites: wgpu::RenderPipeline,
    pub overlay: wgpu::RenderPipeline,
}

impl Pipelines {
    pub fn new(context: &Context, variant: Variant) -> Self {
        let flag = |on: bool| f64::from(u8::from(on));
        let common =
            [("MODERN", flag(variant.look == Look::Modern)), ("SRGB_TARGET", flag(variant.format.has_srgb_suffix()))];
        let cast = context.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some("cast"),
            layout: None,
            module: &module(context, "cast", CAST),
            entry_point: None,
            compilation_options: options(&[common[0], ("FOLD_BITS", fold_bits(context).into())]),
            cache: None,
        });
        let shade = |walls: bool| {
            let constants =
                [common[0], common[1], ("TEXTURED_PLANES", flag(variant.textured_planes)), ("WALLS", flag(walls))];
            render(context, "shade", SHADE, variant.format, &constants, None)
        };
        let sprite = instances::<SpriteInstance>(SpriteInstance::ATTRIBUTES);
        let quad = instances::<QuadInstance>(QuadInstance::ATTRIBUTES);
        Self {
            variant,
            cast,
            walls: shade(true),
            planes: shade(false),
            upscale: render(context, "upscale", UPSCALE, variant.format, &[], None),
            sprites: render(context, "sprites", SPRITES, variant.format, &common, Some(sprite)),
            overlay: render(context, "overlay", OVERLAY, variant.format, &common, Some(quad)),
        }
    }
}

pub(super) fn flat(context: &Context, format: wgpu::TextureFormat) -> wgpu::RenderPipeline {
    render(context, "flat", FLAT, format, &[], None)
}

/// The cell texture is 2 to this power wide.
pub(super) fn fold_bits(context: &Context) -> u32 {
    context.largest_texture().min(8192).ilog2()
}

fn module(context: &Context, label: &str, source: &str) -> wgpu::ShaderModule {
    let source = wgpu::ShaderSource::Wgsl(source.into());
    context.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(label), source })
}

fn options<'a>(constants: &'a [(&'a str, f64)]) -> wgpu::PipelineCompilationOptions<'a> {
    wgpu::PipelineCompilationOptions { constants, ..Default::default() }
}

fn instances<T>(attributes: &[wgpu::VertexAttribute]) -> wgpu::VertexBufferLayout<'_> {
    wgpu::VertexBufferLayout {
        array_stride: size_of::<T>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes,
    }
}

/// With `instances`, rectangles that are blended in. Without, geometry that the shader makes, and that is opaque.
fn render(
    context: &Context,
    label: &str,
    source: &str,
    format: wgpu::TextureFormat,
    constants: &[(&str, f64)],
    instances: Option<wgpu::VertexBufferLayout<'_>>,
) -> wgpu::RenderPipeline {
    let module = &module(context, label, source);
    let blend = instances.is_some().then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
    let buffers = if instances.is_some() { &[instances][..] } else { &[] };
    context.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(label),
        layout: None,
        vertex: wgpu::VertexState { module, entry_point: None, compilation_options: options(constants), buffers },
        primitive: wgpu::PrimitiveState { topology: wgpu::PrimitiveTopology::TriangleStrip, ..Default::default() },
        depth_stencil: None,
        multisample: wgpu::MultisampleState::default(),
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: options(constants),
            targets: &[Some(wgpu::ColorTargetState { format, blend, write_mask: wgpu::ColorWrites::ALL })],
        }),
        multiview_mask: None,
        cache: None,
    })
}
