//! Drawing on another program's device, into its texture.

use cub3d_format::Error;
use wgpu::{TextureFormat, TextureUsages};

use super::Context;
use super::painter::{Painter, UPLOADED_LEVELS};
use crate::Look;
use crate::scene::Scene;

pub struct ExternalRenderer {
    context: Context,
    look: Look,
    /// The painter for the last target's format.
    painter: Option<(TextureFormat, Painter)>,
}

impl ExternalRenderer {
    /// Returns an error for input that would make wgpu panic, as does [`Self::draw`].
    pub fn new(
        adapter: &wgpu::Adapter,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        look: Look,
    ) -> Result<Self, Error> {
        let abilities = adapter.get_downlevel_capabilities().flags;
        let is_able = abilities.contains(wgpu::DownlevelFlags::COMPUTE_SHADERS)
            && wgpu::Limits::downlevel_defaults().check_limits(&device.limits());
        if !is_able {
            let needs = "the device needs compute shaders and `Limits::downlevel_defaults()`";
            return Err(Error::Unsupported(needs.into()));
        }
        Ok(Self {
            context: Context::borrowed(adapter, device, queue),
            look,
            painter: None,
        })
    }

    pub fn draw(&mut self, scene: &Scene, target: &wgpu::Texture) -> Result<(), Error> {
        if let Some(need) = unmet_need(target) {
            return Err(Error::Unsupported(format!("the texture must {need}")));
        }
        let format = target.format();
        self.painter.take_if(|(known, _)| *known != format);
        let new = || {
            (
                format,
                Painter::new(self.context.clone(), self.look, format, UPLOADED_LEVELS),
            )
        };
        let (_, painter) = self.painter.get_or_insert_with(new);
        let first_level = target.create_view(&wgpu::TextureViewDescriptor {
            mip_level_count: Some(1),
            ..Default::default()
        });
        painter.paint(scene, &first_level, false).map(drop)
    }
}

fn unmet_need(target: &wgpu::Texture) -> Option<&'static str> {
    let format = target.format().remove_srgb_suffix();
    let is_plain = target.dimension() == wgpu::TextureDimension::D2
        && target.depth_or_array_layers() == 1
        && target.sample_count() == 1;
    if !matches!(
        format,
        TextureFormat::Rgba8Unorm | TextureFormat::Bgra8Unorm
    ) {
        Some("be `Rgba8Unorm` or `Bgra8Unorm`, in sRGB or not")
    } else if !target.usage().contains(TextureUsages::RENDER_ATTACHMENT) {
        Some("have the usage `RENDER_ATTACHMENT`")
    } else if !is_plain {
        Some("be one layer of two dimensions, with one sample a pixel")
    } else {
        None
    }
}
