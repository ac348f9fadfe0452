//! An open device, whose failures become errors where wgpu would panic.

use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use cub3d_format::{Error, IS_IN_PAGE, memory};

use super::adapters::{DRIVER_HINT, is_software, name_of};
use super::pipelines::PipelineCache;

const LONGEST_WAIT: Duration = Duration::from_secs(120);

/// Memory for a software driver's threads and compiler. Mesa's crashes if memory runs out while it
/// opens a device.
const SOFTWARE_DRIVER_BYTES: u64 = 128 << 20;

/// How many storage buffers the cast pass of a batch has.
pub(super) const BATCH_STORAGE_BUFFERS: u32 = 5;

#[derive(Clone)]
pub struct Context {
    pub(super) adapter: wgpu::Adapter,
    pub(super) device: wgpu::Device,
    pub(super) queue: wgpu::Queue,
    /// The adapter's name and backend, for display.
    pub(super) name: String,
    pub(super) pipeline_cache: PipelineCache,
    /// The device's first error. After it the device is not used again.
    fault: Arc<OnceLock<String>>,
}

impl Context {
    /// Opens a device with all the room that the adapter offers.
    pub(super) async fn on(adapter: wgpu::Adapter) -> Result<Self, Error> {
        let offered = adapter.limits();
        let limits = wgpu::Limits {
            max_buffer_size: offered.max_buffer_size,
            // A batch needs these. One picture does not.
            max_storage_buffer_binding_size: offered.max_storage_buffer_binding_size,
            max_storage_buffers_per_shader_stage: offered
                .max_storage_buffers_per_shader_stage
                .min(BATCH_STORAGE_BUFFERS),
            ..wgpu::Limits::downlevel_defaults()
        };
        Self::with_limits(adapter, limits.using_resolution(offered)).await
    }

    pub(super) async fn with_limits(
        adapter: wgpu::Adapter,
        limits: wgpu::Limits,
    ) -> Result<Self, Error> {
        let name = name_of(&adapter);
        if !IS_IN_PAGE && is_software(&adapter) && !memory::can_allocate(SOFTWARE_DRIVER_BYTES) {
            return Err(Error::System(format!(
                "there is not enough memory to start {name}\n help: use smaller images, or the CPU renderer"
            )));
        }
        let descriptor = wgpu::DeviceDescriptor {
            required_features: adapter.features() & wgpu::Features::TIMESTAMP_QUERY,
            required_limits: limits,
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) = adapter.request_device(&descriptor).await.map_err(|error| {
            Error::System(format!(
                "{name} cannot be used: {error}\n help: {DRIVER_HINT}"
            ))
        })?;

        // Losing the device skips the error handler, so both are needed.
        let fault = Arc::new(OnceLock::new());
        let on_error = Arc::clone(&fault);
        let on_loss = Arc::clone(&fault);
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            _ = on_error.set(error.to_string())
        }));
        device.set_device_lost_callback(move |_, cause| {
            _ = on_loss.set(format!("the device was lost. {cause}"))
        });
        Ok(Self {
            adapter,
            device,
            queue,
            name,
            pipeline_cache: PipelineCache::default(),
            fault,
        })
    }

    /// Wraps another program's device, whose errors go to that program's own handlers.
    pub(super) fn borrowed(
        adapter: &wgpu::Adapter,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
    ) -> Self {
        Self {
            adapter: adapter.clone(),
            device: device.clone(),
            queue: queue.clone(),
            name: name_of(adapter),
            pipeline_cache: PipelineCache::default(),
            fault: Arc::default(),
        }
    }

    pub(super) fn largest_texture(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    pub(super) fn failure(&self, cause: &str) -> Error {
        Error::System(format!(
            "{} failed: {}\n help: try a smaller picture, or {DRIVER_HINT}",
            self.name,
            cause.trim()
        ))
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        self.fault
            .get()
            .map_or(Ok(()), |fault| Err(self.failure(fault)))
    }

    /// Waits for all that was submitted.
    pub(super) fn finish(&self) -> Result<(), Error> {
        self.check()?;
        let wait = wgpu::PollType::Wait {
            submission_index: None,
            timeout: Some(LONGEST_WAIT),
        };
        self.guarded(|| self.device.poll(wait))?
            .map(drop)
            .map_err(|error| self.failure(&error.to_string()))
    }

    /// Catches panics from the few wgpu calls that bypass both callbacks and panic if the device is
    /// lost while they run.
    pub(super) fn guarded<T>(&self, call: impl FnOnce() -> T) -> Result<T, Error> {
        let result = panic::catch_unwind(AssertUnwindSafe(call));
        self.check()?;
        result.map_err(|_| self.failure("the device was lost"))
    }

    /// Waits for all that was submitted, and lends `read` the buffer's bytes.
    pub(super) fn read_buffer<T>(
        &self,
        buffer: &wgpu::Buffer,
        read: impl FnOnce(&[u8]) -> T,
    ) -> Result<T, Error> {
        // A failed mapping is reported below, when getting the mapped range fails.
        buffer.map_async(wgpu::MapMode::Read, .., |_| ());
        self.finish()?;
        self.read_mapped(buffer, read)
    }

    /// As [`Self::read_buffer`], for a web page, where the browser calls back once the buffer is
    /// mapped.
    #[cfg(target_family = "wasm")]
    pub(super) async fn read_buffer_later<T>(
        &self,
        buffer: &wgpu::Buffer,
        read: impl FnOnce(&[u8]) -> T,
    ) -> Result<T, Error> {
        let (mapped, wait) = futures_channel::oneshot::channel();
        buffer.map_async(wgpu::MapMode::Read, .., |result| _ = mapped.send(result));
        let result = wait.await;
        self.check()?;
        match result {
            Ok(Ok(())) => self.read_mapped(buffer, read),
            _ => Err(self.failure("a frame could not be read back")),
        }
    }

    fn read_mapped<T>(
        &self,
        buffer: &wgpu::Buffer,
        read: impl FnOnce(&[u8]) -> T,
    ) -> Result<T, Error> {
        let value = read(
            &buffer
                .get_mapped_range(..)
                .map_err(|error| self.failure(&error.to_string()))?,
        );
        buffer.unmap();
        Ok(value)
    }
}
