//! Draws the game into a texture of this program's own device, and puts that on a cube.
//!
//!     cargo run --release --example embed -- cube.png
//!
//! The game's picture never leaves the GPU. Only this program's last frame is read back, to be
//! saved, where a real one would present it.

use std::error::Error;

use cub3d::{Button, Command, Game, Level, RenderOptions, TextureRenderer, wgpu};
use image::RgbaImage;
use wgpu::TextureUsages;

/// In pixels. A row of it is a whole number of wgpu's 256-byte blocks.
const SIDE: u32 = 640;
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8UnormSrgb;
const FRAMES: u32 = 10;

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).unwrap_or("cube.png".into());
    let instance = wgpu::Instance::default();
    let adapter = pollster::block_on(instance.request_adapter(&Default::default()))?;
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
    let screen = texture(&device, TextureUsages::TEXTURE_BINDING);
    let frame = texture(&device, TextureUsages::COPY_SRC);
    let cube = Cube::new(&device, &screen);

    let mut game = Game::new(&Level::built_in("01")?);
    let mut renderer = TextureRenderer::new(&adapter, &device, &queue, RenderOptions::default())?;
    for _ in 0..FRAMES {
        game.step(Command::default().hold(Button::Forward));
        renderer.draw(&game, &screen)?;
        cube.draw(&device, &queue, &frame);
    }

    read_back(&device, &queue, &frame)?.save(&path)?;
    println!("{path} shows the game on a cube");
    Ok(())
}

fn texture(device: &wgpu::Device, usage: TextureUsages) -> wgpu::Texture {
    device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d {
            width: SIDE,
            height: SIDE,
            depth_or_array_layers: 1,
        },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        usage: TextureUsages::RENDER_ATTACHMENT | usage,
        view_formats: &[],
        texture_binding_view_dimension: None,
    })
}

/// This program's own scene.
struct Cube {
    pipeline: wgpu::RenderPipeline,
    picture: wgpu::BindGroup,
}

impl Cube {
    fn new(device: &wgpu::Device, screen: &wgpu::Texture) -> Self {
        let module = device.create_shader_module(wgpu::include_wgsl!("embed.wgsl"));
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: None,
            vertex: wgpu::VertexState {
                module: &module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module: &module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(FORMAT.into())],
            }),
            primitive: wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                ..Default::default()
            },
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
        let view = screen.create_view(&Default::default());
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        let entry = |binding, resource| wgpu::BindGroupEntry { binding, resource };
        let picture = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &pipeline.get_bind_group_layout(0),
            entries: &[
                entry(0, wgpu::BindingResource::TextureView(&view)),
                entry(1, wgpu::BindingResource::Sampler(&sampler)),
            ],
        });
        Self { pipeline, picture }
    }

    fn draw(&self, device: &wgpu::Device, queue: &wgpu::Queue, frame: &wgpu::Texture) {
        let mut encoder = device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &frame.create_view(&Default::default()),
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
                    store: wgpu::StoreOp::Store,
                },
            })],
            ..Default::default()
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.picture, &[]);
        pass.draw(0..4, 0..3);
        drop(pass);
        queue.submit([encoder.finish()]);
    }
}

fn read_back(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    frame: &wgpu::Texture,
) -> Result<RgbaImage, Box<dyn Error>> {
    let mut image = RgbaImage::new(SIDE, SIDE);
    let buffer = device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: image.len() as u64,
        usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    });
    let destination = wgpu::TexelCopyBufferInfo {
        buffer: &buffer,
        layout: wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(4 * SIDE),
            ..Default::default()
        },
    };
    let mut encoder = device.create_command_encoder(&Default::default());
    encoder.copy_texture_to_buffer(frame.as_image_copy(), destination, frame.size());
    queue.submit([encoder.finish()]);
    buffer.map_async(wgpu::MapMode::Read, .., |_| ());
    device.poll(wgpu::PollType::wait_indefinitely())?;
    image.copy_from_slice(&buffer.get_mapped_range(..)?);
    Ok(image)
}
