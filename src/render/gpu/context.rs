//! Choosing an adapter, and turning a device's failures into errors where wgpu would panic.

use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use crate::Error;

const LONGEST_WAIT: Duration = Duration::from_secs(120);

const DRIVER_HINT: &str = if cfg!(target_os = "linux") {
    "install your GPU's Vulkan driver, or Mesa's, which needs no GPU: `sudo apt install mesa-vulkan-drivers`"
} else {
    "install or update the graphics driver"
};

pub(in crate::render) struct Context {
    pub(super) adapter: wgpu::Adapter,
    pub(super) device: wgpu::Device,
    pub(super) queue: wgpu::Queue,
    /// The adapter's name and backend, for people.
    pub(super) name: String,
    /// The first thing that went wrong. After that the device is not used again.
    fault: Arc<OnceLock<String>>,
}

impl Context {
    pub fn headless(software_too: bool) -> Result<Self, Error> {
        Self::open(
            &wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env()),
            None,
            software_too,
        )
    }

    /// With wgpu's lowest limits, to show that nothing needs more.
    #[cfg(test)]
    pub fn downlevel(backends: wgpu::Backends) -> Result<Self, Error> {
        let descriptor = wgpu::InstanceDescriptor {
            backends,
            ..wgpu::InstanceDescriptor::new_without_display_handle()
        };
        Self::with_limits(
            choose_adapter(&wgpu::Instance::new(descriptor), None)?,
            wgpu::Limits::downlevel_defaults(),
        )
    }

    pub(super) fn open(
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface<'_>>,
        software_too: bool,
    ) -> Result<Self, Error> {
        let adapter = choose_adapter(instance, surface)?;
        if !software_too && is_software(&adapter) {
            return Err(no_driver());
        }
        let offered = adapter.limits();
        let limits = wgpu::Limits {
            max_buffer_size: offered.max_buffer_size,
            ..wgpu::Limits::downlevel_defaults()
        };
        Self::with_limits(adapter, limits.using_resolution(offered))
    }

    fn with_limits(adapter: wgpu::Adapter, limits: wgpu::Limits) -> Result<Self, Error> {
        let info = adapter.get_info();
        let name = format!("{} on {:?}", info.name, info.backend);
        let descriptor = wgpu::DeviceDescriptor {
            required_features: adapter.features() & wgpu::Features::TIMESTAMP_QUERY,
            required_limits: limits,
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) =
            pollster::block_on(adapter.request_device(&descriptor)).map_err(|error| {
                Error::System(format!(
                    "{name} cannot be used: {error}\n help: {DRIVER_HINT}"
                ))
            })?;

        // Losing the device skips the error handler, so both are needed.
        let fault = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (Arc::clone(&fault), Arc::clone(&fault));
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

    pub(super) fn largest_texture(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    pub(super) fn failure(&self, cause: &str) -> Error {
        Error::System(format!(
            "{} failed: {}\n help: try a smaller `--size`, or {DRIVER_HINT}",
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

    /// For the few calls that panic, past both callbacks, if the device is lost while they run.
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
        // A mapping that fails shows below, as a range that cannot be had.
        buffer.map_async(wgpu::MapMode::Read, .., |_| ());
        self.finish()?;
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

/// Any hardware beats a software driver, whatever its backend. Among equals, wgpu lists the better backend first.
fn choose_adapter(
    instance: &wgpu::Instance,
    surface: Option<&wgpu::Surface<'_>>,
) -> Result<wgpu::Adapter, Error> {
    let rank = |adapter: &wgpu::Adapter| match adapter.get_info().device_type {
        wgpu::DeviceType::DiscreteGpu => 0,
        wgpu::DeviceType::IntegratedGpu => 1,
        wgpu::DeviceType::VirtualGpu | wgpu::DeviceType::Other => 2,
        wgpu::DeviceType::Cpu => 3,
    };
    pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()))
        .into_iter()
        .filter(|adapter| {
            adapter
                .get_downlevel_capabilities()
                .flags
                .contains(wgpu::DownlevelFlags::COMPUTE_SHADERS)
        })
        .filter(|adapter| surface.is_none_or(|surface| adapter.is_surface_supported(surface)))
        .min_by_key(rank)
        .ok_or_else(no_driver)
}

pub(super) fn no_driver() -> Error {
    Error::System(format!(
        "no graphics driver with compute shaders was found\n help: {DRIVER_HINT}"
    ))
}
