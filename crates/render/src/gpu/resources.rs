//! Shorthand for the few kinds of buffer, texture and bind group that the renderer uses.

use std::marker::PhantomData;
use std::ops::Deref;

use bytemuck::Pod;
use cub3d_format::IS_IN_PAGE;
use glam::{UVec2, UVec3};
use wgpu::{BindingResource, BufferUsages, TextureFormat, TextureUsages};

use super::Context;

/// In bytes. Larger uploads are waited for, so that staging copies do not pile up.
const LARGE_UPLOAD: usize = 16 << 20;
/// In items.
const FIRST_STREAM_CAPACITY: u64 = 64;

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

    /// A storage buffer that never changes.
    pub(super) fn table<T: Pod>(&self, label: &str, items: &[T]) -> wgpu::Buffer {
        let contents: &[u8] = bytemuck::cast_slice(items);
        let usage = BufferUsages::STORAGE | BufferUsages::COPY_DST;
        // Not `create_buffer_init`, which panics if the device is lost or out of memory.
        let buffer = self.buffer(label, contents.len() as u64, usage);
        self.queue.write_buffer(&buffer, 0, contents);
        buffer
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

/// A list that is sent every frame, in a buffer that grows to fit.
pub(super) struct Stream<T> {
    pub buffer: wgpu::Buffer,
    pub len: u32,
    staging: Vec<u8>,
    item: PhantomData<T>,
}

impl<T: Pod> Stream<T> {
    pub fn new(context: &Context, usage: BufferUsages) -> Self {
        let buffer = context.buffer(
            std::any::type_name::<T>(),
            FIRST_STREAM_CAPACITY * size_of::<T>() as u64,
            usage | BufferUsages::COPY_DST,
        );
        Self {
            buffer,
            len: 0,
            staging: Vec::new(),
            item: PhantomData,
        }
    }

    /// Uploads `items`. Returns whether the buffer was replaced, which invalidates any bind group
    /// that uses it.
    pub fn send(&mut self, context: &Context, items: impl Iterator<Item = T>) -> bool {
        self.staging.clear();
        for item in items {
            self.staging.extend_from_slice(bytemuck::bytes_of(&item));
        }
        self.len = (self.staging.len() / size_of::<T>()) as u32;
        let outgrown = self.staging.len() as u64 > self.buffer.size();
        if outgrown {
            self.buffer = context.buffer(
                std::any::type_name::<T>(),
                2 * self.staging.len() as u64,
                self.buffer.usage(),
            );
        }
        if self.len > 0 {
            context.queue.write_buffer(&self.buffer, 0, &self.staging);
        }
        outgrown
    }
}
