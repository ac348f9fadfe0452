//! Shorthand for the few kinds of buffer, texture and bind group that the renderer uses.

use std::ops::Deref;

use cub3d_format::{Error, IS_IN_PAGE};
use glam::{UVec2, UVec3};
use wgpu::{BindingResource, BufferUsages, TextureFormat, TextureUsages};

use super::Context;

/// In bytes. Larger uploads are waited for, so that staging copies do not pile up.
const LARGE_UPLOAD: usize = 16 << 20;
/// The only view of a texture. In a browser, dropping it destroys the texture, which would
/// otherwise live until the next garbage collection.
pub(super) struct OwnedView(wgpu::TextureView);

impl Deref for OwnedView {
    type Target = wgpu::TextureView;

    fn deref(&self) -> &wgpu::TextureView {
        &self.0
    }
}

impl Drop for OwnedView {
    fn drop(&mut self) {
        if IS_IN_PAGE {
            self.0.texture().destroy();
        }
    }
}

impl Context {
    pub(super) fn buffer(&self, label: &str, size: u64, usage: BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            size,
            usage,
            mapped_at_creation: false,
        })
    }

    /// A bilinear sampler.
    pub(super) fn sampler(&self, mode: wgpu::AddressMode) -> wgpu::Sampler {
        self.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            address_mode_u: mode,
            address_mode_v: mode,
            ..Default::default()
        })
    }

    /// Creates a texture, or with `pages` an array texture. GL must be told the view dimension, or
    /// it treats an array of one page as a plain texture.
    pub(super) fn texture(
        &self,
        label: &str,
        size: UVec2,
        pages: Option<u32>,
        format: TextureFormat,
        usage: TextureUsages,
    ) -> OwnedView {
        let dimension = pages.map(|_| wgpu::TextureViewDimension::D2Array);
        let is_target = usage.contains(TextureUsages::RENDER_ATTACHMENT);
        let raw = [self.raw_format(format)];
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some(label),
            size: wgpu::Extent3d {
                width: size.x,
                height: size.y,
                depth_or_array_layers: pages.unwrap_or(1),
            },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: if is_target { &raw } else { &[] },
            texture_binding_view_dimension: dimension,
        });
        OwnedView(texture.create_view(&wgpu::TextureViewDescriptor {
            dimension,
            ..Default::default()
        }))
    }

    pub(super) fn check_size(&self, size: UVec2) -> Result<(), Error> {
        let largest = self.largest_texture();
        if size.max_element() > largest {
            return Err(self.failure(&format!("it draws at most {largest} pixels a side")));
        }
        Ok(())
    }

    /// A texture that can be drawn into and read back.
    pub(super) fn target(&self, size: UVec2, format: TextureFormat) -> Result<OwnedView, Error> {
        self.check_size(size)?;
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        Ok(self.texture("target", size, None, format, usage))
    }

    /// The format that views a target's sRGB bytes without conversion, or `format` itself if the
    /// adapter cannot do that. GL cannot.
    pub(super) fn raw_format(&self, format: TextureFormat) -> TextureFormat {
        let needed =
            wgpu::DownlevelFlags::VIEW_FORMATS | wgpu::DownlevelFlags::SURFACE_VIEW_FORMATS;
        let can_view = self
            .adapter
            .get_downlevel_capabilities()
            .flags
            .contains(needed);
        if can_view {
            format.remove_srgb_suffix()
        } else {
            format
        }
    }

    pub(super) fn raw_view(&self, target: &wgpu::TextureView) -> wgpu::TextureView {
        let format = Some(self.raw_format(target.texture().format()));
        target.texture().create_view(&wgpu::TextureViewDescriptor {
            format,
            ..Default::default()
        })
    }

    /// Writes tightly packed rows at `origin`, whose z is the page.
    pub(super) fn write_texels(
        &self,
        view: &wgpu::TextureView,
        origin: UVec3,
        size: UVec2,
        bytes: &[u8],
    ) {
        let origin = wgpu::Origin3d {
            x: origin.x,
            y: origin.y,
            z: origin.z,
        };
        self.queue.write_texture(
            wgpu::TexelCopyTextureInfo {
                origin,
                ..view.texture().as_image_copy()
            },
            bytes,
            wgpu::TexelCopyBufferLayout {
                bytes_per_row: Some(bytes.len() as u32 / size.y),
                ..Default::default()
            },
            wgpu::Extent3d {
                width: size.x,
                height: size.y,
                depth_or_array_layers: 1,
            },
        );
        if bytes.len() > LARGE_UPLOAD {
            // Frees the staging copy before the next is made. A failure is reported by the frame's
            // own check.
            self.queue.submit([]);
            _ = self.finish();
        }
    }

    /// Binds `resources` to 0, 1, 2 and so on.
    pub(super) fn bind(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: &[BindingResource<'_>],
    ) -> wgpu::BindGroup {
        let mut entries = Vec::new();
        for (resource, binding) in resources.iter().cloned().zip(0..) {
            entries.push(wgpu::BindGroupEntry { binding, resource });
        }
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout,
            entries: &entries,
        })
    }
}

pub(super) fn size_of_view(view: &wgpu::TextureView) -> UVec2 {
    UVec2::new(view.texture().width(), view.texture().height())
}
