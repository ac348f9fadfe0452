//! The pipelines that are made from the shaders.

use std::sync::{Arc, Mutex, PoisonError};

use wgpu::{BindingType, PrimitiveTopology, TextureSampleType, TextureViewDimension};

use super::Context;
use super::shaders::{self, PlaneKind, Shader, Specialisation, TerrainDraw};
use super::types::{QuadInstance, SpriteInstance};
use crate::Look;
use crate::packed_maze::PackedMaze;

/// In texels: the maximum width of the cell texture, whatever the adapter allows.
const WIDEST_FOLD: u32 = 8192;

/// What is fixed when the pipelines are made: the shaders' constants, and the target's format.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Variant {
    pub look: Look,
    pub format: wgpu::TextureFormat,
    pub world_kind: WorldKind,
    /// For a batch, the height of its pictures.
    pub batch_height: Option<u32>,
}

impl Variant {
    pub fn is_batch(self) -> bool {
        self.batch_height.is_some()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum WorldKind {
    Flat {
        ceiling: PlaneKind,
        floor: PlaneKind,
    },
    Terrain {
        is_shaped: bool,
    },
}

impl WorldKind {
    pub fn of(maze: &PackedMaze) -> Self {
        match &maze.terrain {
            Some(terrain) => Self::Terrain {
                is_shaped: terrain.is_shaped,
            },
            None => Self::Flat {
                ceiling: PlaneKind::of(maze.ceiling),
                floor: PlaneKind::of(maze.floor),
            },
        }
    }
}

/// The draws of the shading pass, in order.
pub(super) enum Shading {
    Flat {
        ceiling: wgpu::RenderPipeline,
        floor: wgpu::RenderPipeline,
        walls: wgpu::RenderPipeline,
    },
    Terrain {
        spans: wgpu::RenderPipeline,
        translucents: wgpu::RenderPipeline,
        /// Only in the modern look.
        edges: Option<wgpu::RenderPipeline>,
    },
}

pub(super) struct Pipelines {
    pub variant: Variant,
    /// Only in the modern look.
    pub light: Option<LightSteps<wgpu::ComputePipeline>>,
    pub cast: wgpu::ComputePipeline,
    /// The layout of `shaders/bindings.wgsl`.
    pub drawing_layout: wgpu::BindGroupLayout,
    pub shading: Shading,
    pub sprites: wgpu::RenderPipeline,
    pub upscale: wgpu::RenderPipeline,
    pub overlay: wgpu::RenderPipeline,
    /// Only for a batch. One picture is cleared to its backdrop.
    pub backdrop: Option<wgpu::RenderPipeline>,
}

/// One `T` for each of the light shader's two dispatches.
pub(super) struct LightSteps<T> {
    pub bake: T,
    /// Adds flashes to what was baked.
    pub relight: T,
}

/// What differs between render pipelines.
struct Drawing<'a> {
    shader: Shader,
    constants: Specialisation,
    layout: Option<&'a wgpu::PipelineLayout>,
    /// The buffer layout of instanced rectangles. If `None`, the shader generates its own
    /// triangles.
    instances: Option<wgpu::VertexBufferLayout<'a>>,
    blend: Option<wgpu::BlendState>,
}

impl Pipelines {
    pub fn new(context: &Context, variant: Variant) -> Self {
        let is_modern = variant.look == Look::Modern;
        let constants = Specialisation {
            modern: is_modern,
            shaped: variant.world_kind == WorldKind::Terrain { is_shaped: true },
            srgb_target: variant.format.has_srgb_suffix(),
            fold_bits: fold_bits(context),
            batch_height: variant.batch_height,
            ..Specialisation::default()
        };

        let world = match variant.world_kind {
            WorldKind::Flat { .. } => shaders::FLAT,
            WorldKind::Terrain { .. } => shaders::TERRAIN,
        };
        let drawing_layout = drawing_layout(context, variant);
        let descriptor = wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&drawing_layout)],
            ..Default::default()
        };
        let layout = context.device.create_pipeline_layout(&descriptor);
        let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let shared = |shader: Shader| Drawing {
            constants,
            layout: Some(&layout),
            ..Drawing::plain(shader)
        };
        let build = |drawing: Drawing<'_>| drawing.build(context, variant.format);
        let plane = |is_floor: bool, kind: PlaneKind| {
            build(Drawing {
                constants: Specialisation {
                    is_floor,
                    kind,
                    ..constants
                },
                ..shared(shaders::PLANES)
            })
        };
        let terrain = |draw: TerrainDraw, blend: Option<wgpu::BlendState>| {
            build(Drawing {
                constants: Specialisation { draw, ..constants },
                blend,
                ..shared(shaders::SHADE)
            })
        };
        let shading = match variant.world_kind {
            WorldKind::Flat { ceiling, floor } => Shading::Flat {
                ceiling: plane(false, ceiling),
                floor: plane(true, floor),
                walls: build(Drawing {
                    blend: if is_modern { blend } else { None },
                    ..shared(shaders::WALLS)
                }),
            },
            WorldKind::Terrain { .. } => Shading::Terrain {
                spans: terrain(TerrainDraw::Spans, None),
                translucents: terrain(TerrainDraw::Translucents, blend),
                edges: is_modern.then(|| terrain(TerrainDraw::Edges, blend)),
            },
        };
        let light = match variant.look {
            Look::Classic => None,
            Look::Modern => Some(LightSteps {
                bake: compute(
                    context,
                    world.light,
                    Specialisation {
                        bake: true,
                        ..constants
                    },
                ),
                relight: compute(context, world.light, constants),
            }),
        };
        let raw_format = context.raw_format(variant.format);
        Self {
            variant,
            light,
            cast: compute(context, world.cast, constants),
            shading,
            sprites: build(Drawing {
                instances: Some(instances::<SpriteInstance>(SpriteInstance::ATTRIBUTES)),
                blend,
                ..shared(world.sprites)
            }),
            upscale: Drawing::plain(shaders::UPSCALE).build(context, raw_format),
            overlay: build(Drawing {
                instances: Some(instances::<QuadInstance>(QuadInstance::ATTRIBUTES)),
                blend,
                ..shared(world.overlay)
            }),
            backdrop: variant
                .batch_height
                .map(|_| build(shared(shaders::BACKDROP))),
            drawing_layout,
        }
    }
}

/// The pipelines of each variant that has been drawn, since compiling them stalls a frame.
#[derive(Clone, Default)]
pub(super) struct PipelineCache(Arc<Mutex<Vec<Arc<Pipelines>>>>);

impl Context {
    pub(super) fn pipelines(&self, variant: Variant) -> Arc<Pipelines> {
        let cache = self.pipeline_cache.0.lock();
        let mut cache = cache.unwrap_or_else(PoisonError::into_inner);
        let known = cache.iter().find(|it| it.variant == variant).cloned();
        known.unwrap_or_else(|| {
            let new = Arc::new(Pipelines::new(self, variant));
            cache.push(new.clone());
            new
        })
    }
}

pub(super) fn flat(context: &Context, format: wgpu::TextureFormat) -> wgpu::RenderPipeline {
    Drawing::plain(shaders::FILL).build(context, format)
}

/// The cell texture is 2 to this power wide.
pub(super) fn fold_bits(context: &Context) -> u32 {
    context.largest_texture().min(WIDEST_FOLD).ilog2()
}

fn drawing_layout(context: &Context, variant: Variant) -> wgpu::BindGroupLayout {
    let texture = |sample_type, view_dimension| BindingType::Texture {
        sample_type,
        view_dimension,
        multisampled: false,
    };
    let color = TextureSampleType::Float { filterable: true };
    let types = [
        BindingType::Buffer {
            ty: match variant.batch_height {
                None => wgpu::BufferBindingType::Uniform,
                Some(_) => wgpu::BufferBindingType::Storage { read_only: true },
            },
            has_dynamic_offset: false,
            min_binding_size: None,
        },
        texture(TextureSampleType::Uint, TextureViewDimension::D2),
        texture(color, TextureViewDimension::D2Array),
        texture(color, TextureViewDimension::D2Array),
        texture(color, TextureViewDimension::D2Array),
        BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
    ];
    // Only the vertex stage reads the frames, which come first.
    let visibility = |binding| match binding {
        0 => wgpu::ShaderStages::VERTEX,
        _ => wgpu::ShaderStages::VERTEX_FRAGMENT,
    };
    let entries: Vec<wgpu::BindGroupLayoutEntry> = types
        .into_iter()
        .zip(0..)
        .map(|(ty, binding)| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: visibility(binding),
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

fn module(context: &Context, shader: Shader, constants: Specialisation) -> wgpu::ShaderModule {
    let source = wgpu::ShaderSource::Wgsl(shader.source(constants).into());
    context
        .device
        .create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some(shader.label),
            source,
        })
}

fn instances<T>(attributes: &[wgpu::VertexAttribute]) -> wgpu::VertexBufferLayout<'_> {
    wgpu::VertexBufferLayout {
        array_stride: size_of::<T>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes,
    }
}

fn compute(context: &Context, shader: Shader, constants: Specialisation) -> wgpu::ComputePipeline {
    context
        .device
        .create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some(shader.label),
            layout: None,
            module: &module(context, shader, constants),
            entry_point: None,
            compilation_options: wgpu::PipelineCompilationOptions {
                // The shaders write workgroup memory before they read it. Zeroing it would be
                // compiled element by element, which takes Mesa's GL ten seconds.
                zero_initialize_workgroup_memory: false,
                ..Default::default()
            },
            cache: None,
        })
}

impl Drawing<'_> {
    /// A pipeline with no blending, instances or explicit layout, and default constants.
    fn plain(shader: Shader) -> Self {
        Self {
            shader,
            constants: Specialisation::default(),
            layout: None,
            instances: None,
            blend: None,
        }
    }

    fn build(self, context: &Context, format: wgpu::TextureFormat) -> wgpu::RenderPipeline {
        let module = &module(context, self.shader, self.constants);
        let (buffers, topology) = match self.instances {
            Some(_) => (&[self.instances][..], PrimitiveTopology::TriangleStrip),
            None => (&[][..], PrimitiveTopology::TriangleList),
        };
        context
            .device
            .create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(self.shader.label),
                layout: self.layout,
                vertex: wgpu::VertexState {
                    module,
                    entry_point: None,
                    compilation_options: Default::default(),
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
                    compilation_options: Default::default(),
                    targets: &[Some(wgpu::ColorTargetState {
                        format,
                        blend: self.blend,
                        write_mask: wgpu::ColorWrites::ALL,
                    })],
                }),
                multiview_mask: None,
                cache: None,
            })
    }
}
