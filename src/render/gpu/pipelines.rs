//! The shaders, and the pipelines made from them.

use wgpu::{BindingType, PrimitiveTopology, TextureSampleType, TextureViewDimension};

use super::Context;
use super::types::{QuadInstance, SpriteInstance};
use crate::render::Look;

/// WGSL has no imports, so a pass is compiled behind the files that it shares with others.
macro_rules! shader {
    ($($file:literal),*) => {
        concat!(
            include_str!("../../../shaders/types.wgsl"),
            include_str!("../../../shaders/color.wgsl"),
            include_str!("../../../shaders/filter.wgsl"),
            $(include_str!(concat!("../../../shaders/", $file, ".wgsl")),)*
        )
    };
}

pub(super) const LIGHT: &str = shader!("trace", "light");
pub(super) const CAST: &str = shader!("trace", "cast");
pub(super) const PLANES: &str = shader!("bindings", "planes");
pub(super) const WALLS: &str = shader!("bindings", "walls");
pub(super) const SPRITES: &str = shader!("bindings", "sprites");
pub(super) const OVERLAY: &str = shader!("bindings", "overlay");
pub(super) const UPSCALE: &str = shader!("upscale");
pub(super) const FLAT: &str = shader!("flat");

/// What is fixed when the pipelines are made: the shaders' `override` constants, and the target's format.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Variant {
    pub look: Look,
    pub format: wgpu::TextureFormat,
    /// The ceiling's and the floor's `KIND`, as in `shaders/planes.wgsl`.
    pub planes: [u8; 2],
}

pub(super) struct Pipelines {
    pub variant: Variant,
    /// Baking, and adding flashes. Only in the modern look.
    pub light: Option<[wgpu::ComputePipeline; 2]>,
    pub cast: wgpu::ComputePipeline,
    /// Of `shaders/bindings.wgsl`.
    pub drawing_layout: wgpu::BindGroupLayout,
    pub planes: [wgpu::RenderPipeline; 2],
    pub walls: wgpu::RenderPipeline,
    pub sprites: wgpu::RenderPipeline,
    pub upscale: wgpu::RenderPipeline,
    pub overlay: wgpu::RenderPipeline,
}

type Constants<'a> = &'a [(&'a str, f64)];

/// What differs between render pipelines.
#[derive(Default)]
struct Drawing<'a> {
    label: &'a str,
    source: &'a str,
    constants: Constants<'a>,
    layout: Option<&'a wgpu::PipelineLayout>,
    /// Rectangles from a buffer. Without, the shader makes its own triangles.
    instances: Option<wgpu::VertexBufferLayout<'a>>,
    blended: bool,
}

impl Pipelines {
    pub fn new(context: &Context, variant: Variant) -> Self {
        let flag = |on: bool| f64::from(u8::from(on));
        let is_modern = variant.look == Look::Modern;
        let (modern, srgb) = (
            ("MODERN", flag(is_modern)),
            ("SRGB_TARGET", flag(variant.format.has_srgb_suffix())),
        );
        let fold = ("FOLD_BITS", fold_bits(context).into());

        let drawing_layout = drawing_layout(context);
        let descriptor = wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&drawing_layout)],
            ..Default::default()
        };
        let (layout, constants) = (
            context.device.create_pipeline_layout(&descriptor),
            [modern, srgb],
        );
        let shared = |label, source| Drawing {
            label,
            source,
            constants: &constants,
            layout: Some(&layout),
            instances: None,
            blended: true,
        };
        let build = |drawing: Drawing<'_>| drawing.build(context, variant.format);
        let plane = |index: usize| {
            let constants = &[
                modern,
                srgb,
                ("IS_FLOOR", index as f64),
                ("KIND", variant.planes[index].into()),
            ];
            build(Drawing {
                constants,
                blended: false,
                ..shared("planes", PLANES)
            })
        };
        Self {
            variant,
            light: is_modern.then(|| {
                [true, false]
                    .map(|bake| compute(context, "light", LIGHT, &[fold, ("BAKE", flag(bake))]))
            }),
            cast: compute(context, "cast", CAST, &[modern, fold]),
            planes: [0, 1].map(plane),
            walls: build(Drawing {
                blended: is_modern,
                ..shared("walls", WALLS)
            }),
            sprites: build(Drawing {
                instances: Some(instances::<SpriteInstance>(SpriteInstance::ATTRIBUTES)),
                ..shared("sprites", SPRITES)
            }),
            upscale: Drawing {
                label: "upscale",
                source: UPSCALE,
                ..Drawing::default()
            }
            .build(context, context.raw_format(variant.format)),
            overlay: build(Drawing {
                instances: Some(instances::<QuadInstance>(QuadInstance::ATTRIBUTES)),
                ..shared("overlay", OVERLAY)
            }),
            drawing_layout,
        }
    }
}

pub(super) fn flat(context: &Context, format: wgpu::TextureFormat) -> wgpu::RenderPipeline {
    Drawing {
        label: "flat",
        source: FLAT,
        ..Drawing::default()
    }
    .build(context, format)
}

/// The cell texture is 2 to this power wide.
pub(super) fn fold_bits(context: &Context) -> u32 {
    context.largest_texture().min(8192).ilog2()
}

fn drawing_layout(context: &Context) -> wgpu::BindGroupLayout {
    let texture = |sample_type, view_dimension| BindingType::Texture {
        sample_type,
        view_dimension,
        multisampled: false,
    };
    let color = TextureSampleType::Float { filterable: true };
    let types = [
        BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        },
        texture(TextureSampleType::Uint, TextureViewDimension::D2),
        texture(color, TextureViewDimension::D2Array),
        texture(color, TextureViewDimension::D2Array),
        texture(color, TextureViewDimension::D2),
        BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
    ];
    let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
    let entries: Vec<wgpu::BindGroupLayoutEntry> = types
        .into_iter()
        .zip(0..)
        .map(|(ty, binding)| wgpu::BindGroupLayoutEntry {
            binding,
            visibility,
            ty,
            count: None,
        })
        .collect();
    context
        .device
        .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: Some("drawing"),
            entries: &entries,
        })
}

fn module(context: &Context, label: &str, source: &str) -> wgpu::ShaderModule {
    let source = wgpu::ShaderSource::Wgsl(source.into());
    context
        .device
        .create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some(label),
            source,
        })
}

fn options(constants: Constants<'_>) -> wgpu::PipelineCompilationOptions<'_> {
    wgpu::PipelineCompilationOptions {
        constants,
        ..Default::default()
    }
}

fn instances<T>(attributes: &[wgpu::VertexAttribute]) -> wgpu::VertexBufferLayout<'_> {
    wgpu::VertexBufferLayout {
        array_stride: size_of::<T>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes,
    }
}

fn compute(
    context: &Context,
    label: &str,
    source: &str,
    constants: Constants<'_>,
) -> wgpu::ComputePipeline {
    context
        .device
        .create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some(label),
            layout: None,
            module: &module(context, label, source),
            entry_point: None,
            compilation_options: options(constants),
            cache: None,
        })
}

impl Drawing<'_> {
    fn build(self, context: &Context, format: wgpu::TextureFormat) -> wgpu::RenderPipeline {
        let module = &module(context, self.label, self.source);
        let blend = self
            .blended
            .then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let (buffers, topology) = match self.instances {
            Some(_) => (&[self.instances][..], PrimitiveTopology::TriangleStrip),
            None => (&[][..], PrimitiveTopology::TriangleList),
        };
        context
            .device
            .create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(self.label),
                layout: self.layout,
                vertex: wgpu::VertexState {
                    module,
                    entry_point: None,
                    compilation_options: options(self.constants),
                    buffers,
                },
                primitive: wgpu::PrimitiveState {
                    topology,
                    ..Default::default()
                },
                depth_stencil: None,
                multisample: wgpu::MultisampleState::default(),
                fragment: Some(wgpu::FragmentState {
                    module,
                    entry_point: None,
                    compilation_options: options(self.constants),
                    targets: &[Some(wgpu::ColorTargetState {
                        format,
                        blend,
                        write_mask: wgpu::ColorWrites::ALL,
                    })],
                }),
                multiview_mask: None,
                cache: None,
            })
    }
}
