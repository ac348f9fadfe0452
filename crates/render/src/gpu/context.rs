//! Choosing an adapter, and turning a device's failures into errors where wgpu would panic.

use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use cub3d_format::{Error, IS_IN_PAGE, memory};

use crate::{Choice, RendererKind};

const LONGEST_WAIT: Duration = Duration::from_secs(120);

/// Memory for a software driver's threads and compiler. Mesa's crashes if memory runs out while it
/// opens a device.
const SOFTWARE_DRIVER_BYTES: u64 = 128 << 20;

/// How many storage buffers the cast pass of a batch has.
pub(super) const BATCH_STORAGE_BUFFERS: u32 = 5;

const DRIVER_HINT: &str = if cfg!(target_os = "linux") {
    "install your GPU's Vulkan driver, or Mesa's, which needs no GPU: \
     `sudo apt install mesa-vulkan-drivers`"
} else {
    "install or update the graphics driver"
};

#[derive(Clone)]
pub struct Context {
    pub(super) adapter: wgpu::Adapter,
    pub(super) device: wgpu::Device,
    pub(super) queue: wgpu::Queue,
    /// The adapter's name and backend, for display.
    pub(super) name: String,
    /// The device's first error. After it the device is not used again.
    fault: Arc<OnceLock<String>>,
}

impl Context {
    pub async fn headless(choice: Choice) -> Result<Self, Error> {
        let descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
        Self::open(&wgpu::Instance::new(descriptor), None, choice).await
    }

    /// Opens a device with wgpu's lowest limits, to show that nothing needs more.
    pub fn downlevel(backends: wgpu::Backends) -> Result<Self, Error> {
        let descriptor = wgpu::InstanceDescriptor {
            backends,
            ..wgpu::InstanceDescriptor::new_without_display_handle()
        };
        let choice = Choice {
            kind: crate::RendererKind::Gpu,
            look: crate::Look::Classic,
        };
        pollster::block_on(async {
            let adapters = usable_adapters(&wgpu::Instance::new(descriptor), None, choice).await;
            let adapter = adapters.into_iter().next().ok_or_else(no_driver)?;
            Self::with_limits(adapter, wgpu::Limits::downlevel_defaults()).await
        })
    }

    /// Opens a device on the best adapter that provides one.
    pub(super) async fn open(
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface<'_>>,
        choice: Choice,
    ) -> Result<Self, Error> {
        let mut first_failure = None;
        for adapter in usable_adapters(instance, surface, choice).await {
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
            match Self::with_limits(adapter, limits.using_resolution(offered)).await {
                Ok(context) => {
                    log::info!("using {}", context.name);
                    return Ok(context);
                }
                Err(error) => {
                    log::info!("passing over an adapter: {error}");
                    first_failure.get_or_insert(error);
                }
            }
        }
        Err(first_failure.unwrap_or_else(no_driver))
    }

    async fn with_limits(adapter: wgpu::Adapter, limits: wgpu::Limits) -> Result<Self, Error> {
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

pub(super) fn is_software(adapter: &wgpu::Adapter) -> bool {
    adapter.get_info().device_type == wgpu::DeviceType::Cpu
}

fn name_of(adapter: &wgpu::Adapter) -> String {
    let info = adapter.get_info();
    if IS_IN_PAGE {
        // Browsers do not reveal the adapter's name.
        return "WebGPU".into();
    }
    format!("{} on {:?}", info.name, info.backend)
}

/// The usable adapters, best first. Any hardware beats a software driver, whatever its backend.
/// Among equals, wgpu lists the better backend first.
async fn usable_adapters(
    instance: &wgpu::Instance,
    surface: Option<&wgpu::Surface<'_>>,
    choice: Choice,
) -> Vec<wgpu::Adapter> {
    let mut usable = Vec::new();
    for adapter in instance.enumerate_adapters(wgpu::Backends::all()).await {
        match rejection_reason(&adapter, surface, choice) {
            Some(rejection_reason) => {
                log::info!("passing over {}: {rejection_reason}", name_of(&adapter))
            }
            None => usable.push(adapter),
        }
    }
    usable.sort_by_key(|adapter| match adapter.get_info().device_type {
        wgpu::DeviceType::DiscreteGpu => 0,
        wgpu::DeviceType::IntegratedGpu => 1,
        wgpu::DeviceType::VirtualGpu | wgpu::DeviceType::Other => 2,
        wgpu::DeviceType::Cpu => 3,
    });
    for spare in usable.iter().skip(1) {
        log::info!(
            "{} would do, but ranks below {}",
            name_of(spare),
            name_of(&usable[0])
        );
    }
    usable
}

pub(super) const TEST_LOSSES: &str = "CUB3D_TEST_DEVICE_LOSSES";

/// In a debug build, device-loss tests use the software driver in place of a GPU.
fn stands_in_for_a_gpu() -> bool {
    cfg!(debug_assertions) && std::env::var_os(TEST_LOSSES).is_some()
}

fn rejection_reason(
    adapter: &wgpu::Adapter,
    surface: Option<&wgpu::Surface<'_>>,
    choice: Choice,
) -> Option<&'static str> {
    let abilities = adapter.get_downlevel_capabilities().flags;
    if !abilities.contains(wgpu::DownlevelFlags::COMPUTE_SHADERS) {
        Some("it has no compute shaders")
    } else if surface.is_some_and(|surface| !adapter.is_surface_supported(surface)) {
        Some("it cannot draw in this window")
    } else if is_software(adapter) && choice.kind == RendererKind::Auto && !stands_in_for_a_gpu() {
        Some("it is a software driver, and the CPU renderer is faster")
    } else {
        None
    }
}

pub(super) fn no_driver() -> Error {
    Error::System(format!(
        "no graphics driver with compute shaders was found\n help: {DRIVER_HINT}"
    ))
}
