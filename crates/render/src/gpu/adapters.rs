//! Listing the adapters, and choosing one.

use cub3d_format::{Error, IS_IN_PAGE};

use super::offscreen::{self, Offscreen};
use super::{Context, presenter};
use crate::{Choice, RendererKind, trial};

pub const DRIVER_HINT: &str = if cfg!(target_os = "linux") {
    "install your GPU's Vulkan driver, or Mesa's, which needs no GPU: \
     `sudo apt install mesa-vulkan-drivers`"
} else {
    "install or update the graphics driver"
};

pub(super) const TEST_LOSSES: &str = "CUB3D_TEST_DEVICE_LOSSES";

/// An adapter, whether or not it can be used.
pub struct Candidate(wgpu::Adapter);

impl Candidate {
    /// All that `WGPU_BACKEND` allows, best first.
    pub async fn all() -> Vec<Self> {
        Self::of(&headless_instance()).await
    }

    /// Any hardware beats a software driver, whatever its backend. Among equals, wgpu lists the
    /// better backend first.
    async fn of(instance: &wgpu::Instance) -> Vec<Self> {
        let mut adapters = instance.enumerate_adapters(wgpu::Backends::all()).await;
        adapters.sort_by_key(|adapter| match adapter.get_info().device_type {
            wgpu::DeviceType::DiscreteGpu => 0,
            wgpu::DeviceType::IntegratedGpu => 1,
            wgpu::DeviceType::VirtualGpu | wgpu::DeviceType::Other => 2,
            wgpu::DeviceType::Cpu => 3,
        });
        adapters.into_iter().map(Self).collect()
    }

    pub fn name(&self) -> String {
        name_of(&self.0)
    }

    pub fn info(&self) -> wgpu::AdapterInfo {
        self.0.get_info()
    }

    /// Why a renderer of this kind would not even try the adapter.
    pub fn objection(&self, kind: RendererKind) -> Option<&'static str> {
        let abilities = self.0.get_downlevel_capabilities().flags;
        if !abilities.contains(wgpu::DownlevelFlags::COMPUTE_SHADERS) {
            Some("it has no compute shaders")
        } else if is_software(&self.0) && kind == RendererKind::Auto && !stands_in_for_a_gpu() {
            Some("it is a software driver, and the CPU renderer is faster")
        } else {
            None
        }
    }

    pub async fn open(&self) -> Result<Context, Error> {
        Context::on(self.0.clone()).await
    }

    /// Opens a device. With `auto` it must then pass the trial, in the format that it is wanted
    /// for, so that the trial's pipelines serve again.
    async fn open_for(
        &self,
        surface: Option<&wgpu::Surface<'_>>,
        choice: Choice,
    ) -> Result<Context, Error> {
        let context = self.open().await?;
        if choice.kind == RendererKind::Auto {
            let format = match surface {
                Some(surface) => presenter::format_for(surface, &context, choice.look)?,
                None => offscreen::format_for(choice.look),
            };
            let mut canvas = Offscreen::with_format(context.clone(), choice.look, format);
            trial::run(&mut canvas, choice.look)?;
        }
        Ok(context)
    }
}

impl Context {
    pub async fn headless(choice: Choice) -> Result<Self, Error> {
        Self::open(&headless_instance(), None, choice).await
    }

    /// Opens a device with wgpu's lowest limits, to show that nothing needs more.
    pub fn downlevel(backends: wgpu::Backends) -> Result<Self, Error> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
            backends,
            ..wgpu::InstanceDescriptor::new_without_display_handle_from_env()
        });
        pollster::block_on(async {
            let mut candidates = Candidate::of(&instance).await.into_iter();
            let usable = candidates.find(|it| it.objection(RendererKind::Gpu).is_none());
            let adapter = usable.ok_or_else(no_driver)?.0;
            Self::with_limits(adapter, wgpu::Limits::downlevel_defaults()).await
        })
    }

    /// Opens a device on the best adapter that works.
    pub(super) async fn open(
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface<'_>>,
        choice: Choice,
    ) -> Result<Self, Error> {
        let mut first_failure = None;
        for candidate in Candidate::of(instance).await {
            let name = candidate.name();
            let is_unfit = surface.is_some_and(|it| !candidate.0.is_surface_supported(it));
            let unfit = is_unfit.then_some("it cannot draw in this window");
            if let Some(objection) = candidate.objection(choice.kind).or(unfit) {
                log::info!("passing over {name}: {objection}");
                continue;
            }
            match candidate.open_for(surface, choice).await {
                Ok(context) => {
                    log::info!("using {name}");
                    return Ok(context);
                }
                Err(error) => {
                    log::warn!("passing over {name}: {error}");
                    first_failure.get_or_insert(error);
                }
            }
        }
        Err(first_failure.unwrap_or_else(no_driver))
    }
}

fn headless_instance() -> wgpu::Instance {
    wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env())
}

pub(super) fn is_software(adapter: &wgpu::Adapter) -> bool {
    adapter.get_info().device_type == wgpu::DeviceType::Cpu
}

pub(super) fn name_of(adapter: &wgpu::Adapter) -> String {
    let info = adapter.get_info();
    if IS_IN_PAGE {
        // Browsers do not reveal the adapter's name.
        return "WebGPU".into();
    }
    format!("{} on {:?}", info.name, info.backend)
}

/// In a debug build, tests use the software driver in place of a GPU.
pub(super) fn stands_in_for_a_gpu() -> bool {
    cfg!(debug_assertions) && std::env::var_os(TEST_LOSSES).is_some()
}

pub(super) fn no_driver() -> Error {
    Error::System(format!(
        "no graphics driver with compute shaders was found\n help: {DRIVER_HINT}"
    ))
}
