//! Drawing on another program's device, into its texture.

use cub3d_format::Error;
use glam::{UVec2, uvec2};
use wgpu::{TextureFormat, TextureUsages};

use super::Context;
use super::painter::{Painter, UPLOADED_LEVELS};
use super::tiles::TilePainter;
use crate::Look;
use crate::scene::Scene;

pub struct ExternalRenderer {
    context: Context,
    look: Look,
    /// The painter for the last target's format.
    painter: Option<(TextureFormat, Painter)>,
    tile_painter: Option<(TextureFormat, TilePainter)>,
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
            tile_painter: None,
        })
    }

    pub fn draw(&mut self, scene: &Scene, target: &wgpu::Texture) -> Result<(), Error> {
        let view = first_level(target)?;
        let format = target.format();
        self.painter.take_if(|(known, _)| *known != format);
        let new = || {
            (
                format,
                Painter::new(self.context.clone(), self.look, format, UPLOADED_LEVELS),
            )
        };
        let (_, painter) = self.painter.get_or_insert_with(new);
        painter.paint(scene, &view, false).map(drop)
    }

    /// Draws pictures of one size, which is the same in every call, side by side in reading order.
    pub fn draw_tiles(
        &mut self,
        scenes: &[Scene],
        size: UVec2,
        target: &wgpu::Texture,
    ) -> Result<(), Error> {
        let view = first_level(target)?;
        let room = (uvec2(target.width(), target.height()) / size).element_product();
        if scenes.len() > room as usize {
            return Err(Error::Input(format!(
                "the texture has room for {room} pictures of {}x{}, and there are {}",
                size.x,
                size.y,
                scenes.len()
            )));
        }
        let format = target.format();
        let painter = match self.tile_painter.take() {
            Some((known, painter)) if known == format => painter,
            _ => TilePainter::new(self.context.clone(), self.look, format, size)?,
        };
        let (_, painter) = self.tile_painter.insert((format, painter));
        painter.paint(scenes, &view, |_| ()).map(drop)
    }
}

fn first_level(target: &wgpu::Texture) -> Result<wgpu::TextureView, Error> {
    if let Some(need) = unmet_need(target) {
        return Err(Error::Unsupported(format!("the texture must {need}")));
    }
    Ok(target.create_view(&wgpu::TextureViewDescriptor {
        mip_level_count: Some(1),
        ..Default::default()
    }))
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
