//! Drawing into a window's surface.

use std::sync::Arc;

use cub3d_format::{Error, IS_IN_PAGE};
use glam::{UVec2, uvec2};
use image::RgbaImage;
use wgpu::{CurrentSurfaceTexture as Acquired, TextureFormat};

use super::painter::Painter;
use super::{Context, adapters, offscreen};
use crate::scene::Scene;
use crate::window::{NativeWindow, Present, Presentation};
use crate::{Choice, Look, Shown};

/// The non-sRGB formats take the classic look's bytes unchanged. The modern look prefers the sRGB
/// formats, which blend in linear light. Both looks work with either.
const FORMATS: [TextureFormat; 4] = [
    TextureFormat::Bgra8Unorm,
    TextureFormat::Rgba8Unorm,
    TextureFormat::Bgra8UnormSrgb,
    TextureFormat::Rgba8UnormSrgb,
];

pub(super) fn format_for(
    surface: &wgpu::Surface<'_>,
    context: &Context,
    look: Look,
) -> Result<TextureFormat, Error> {
    let offered = surface.get_capabilities(&context.adapter).formats;
    // The first format offered is the display's own, and any other may cost a copy of each frame.
    let usable = offered.into_iter().filter(|it| FORMATS.contains(it));
    let wants_srgb = look == Look::Modern;
    let format = usable.min_by_key(|format| format.has_srgb_suffix() != wants_srgb);
    format.ok_or_else(|| context.failure("the window offers no 8-bit colour format"))
}

/// Under vsync each frame in the queue is a refresh of lag. A frame is cheap enough that the CPU and
/// the GPU need not overlap.
const VSYNC_LATENCY: u32 = 1;
/// Without vsync a longer queue adds no lag, and a shorter one would cap the frame rate.
const FREE_LATENCY: u32 = 2;

pub struct Presenter {
    /// The frame that was acquired ahead. It must be dropped before its surface.
    next_frame: Option<wgpu::SurfaceTexture>,
    painter: Painter,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    configured: bool,
}

impl Presenter {
    pub async fn new(window: &Arc<dyn NativeWindow>, choice: Choice) -> Result<Self, Error> {
        // GL can present only if the instance knows the display.
        let descriptor =
            wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(window.clone()));
        let instance = wgpu::Instance::new(descriptor);
        let surface = instance
            .create_surface(window.clone())
            .map_err(|_| adapters::no_driver())?;
        Self::on_surface(&instance, surface, choice).await
    }

    #[cfg(target_family = "wasm")]
    pub async fn on_canvas(
        canvas: wgpu::SurfaceTarget<'static>,
        choice: Choice,
    ) -> Result<Self, Error> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
        let surface = instance
            .create_surface(canvas)
            .map_err(|_| adapters::no_driver())?;
        Self::on_surface(&instance, surface, choice).await
    }

    /// A canvas has the same formats for both looks, so its device and surface can stay.
    #[cfg(target_family = "wasm")]
    pub fn set_look(&mut self, look: Look) {
        if self.painter.look != look {
            self.painter = Painter::new(self.painter.context.clone(), look, self.config.format, 1);
        }
    }

    /// Draws a frame and reads it back asynchronously, since a web page cannot block on the GPU.
    #[cfg(target_family = "wasm")]
    pub async fn picture_later(&mut self, scene: &Scene) -> Result<RgbaImage, Error> {
        let target = self.painter.target(scene.screen)?;
        self.painter.paint(scene, &target, false)?;
        let context = &self.painter.context;
        let buffer = offscreen::copy_out(context, &target)?;
        let mut image = RgbaImage::new(scene.screen.x, scene.screen.y);
        let unpad = |bytes: &[u8]| offscreen::unpad(bytes, &target, &mut image);
        context.read_buffer_later(&buffer, unpad).await?;
        Ok(image)
    }

    async fn on_surface(
        instance: &wgpu::Instance,
        surface: wgpu::Surface<'static>,
        choice: Choice,
    ) -> Result<Self, Error> {
        let context = Context::open(instance, Some(&surface), choice).await?;
        let format = format_for(&surface, &context, choice.look)?;
        let default = surface.get_default_config(&context.adapter, 1, 1);
        let default = default.ok_or_else(|| context.failure("the window offers no format"))?;
        let view_formats =
            Vec::from_iter(Some(context.raw_format(format)).filter(|&raw| raw != format));
        let config = wgpu::SurfaceConfiguration {
            format,
            view_formats,
            ..default
        };
        #[cfg(debug_assertions)]
        lose_device_for_tests(&context);
        Ok(Self {
            next_frame: None,
            painter: Painter::new(context, choice.look, format, 1),
            surface,
            config,
            configured: false,
        })
    }

    /// Returns a frame of this size and mode. `None` while the window is hidden or changing.
    fn frame(&mut self, size: UVec2, vsync: bool) -> Result<Option<wgpu::SurfaceTexture>, Error> {
        let context = &self.painter.context;
        context.check()?;
        let size: (u32, u32) = size.min(UVec2::splat(context.largest_texture())).into();
        let (mode, latency) = if vsync {
            (wgpu::PresentMode::Fifo, VSYNC_LATENCY)
        } else {
            (wgpu::PresentMode::AutoNoVsync, FREE_LATENCY)
        };
        let config = &mut self.config;
        let is_alike = size == (config.width, config.height) && mode == config.present_mode;
        // A frame that does not fit is dropped here: configuring while one is held would panic.
        if let Some(frame) = self.next_frame.take().filter(|_| is_alike) {
            return Ok(Some(frame));
        }
        if !(self.configured && is_alike) {
            (config.width, config.height) = size;
            config.present_mode = mode;
            config.desired_maximum_frame_latency = latency;
            self.surface.configure(&context.device, config);
            // On a lost device, `configure` fails silently until the next wait, and acquiring a
            // frame would then panic. A browser neither waits nor panics.
            if !IS_IN_PAGE {
                context.finish()?;
            }
        }
        self.acquire()
    }

    /// Under vsync, this is the call that waits for the display.
    fn acquire(&mut self) -> Result<Option<wgpu::SurfaceTexture>, Error> {
        #[cfg(debug_assertions)]
        wait_for_tests();
        let context = &self.painter.context;
        let acquired = context.guarded(|| self.surface.get_current_texture())?;
        // A suboptimal frame is still shown, and the surface is configured after it.
        self.configured = !matches!(acquired, Acquired::Suboptimal(_) | Acquired::Outdated);
        match acquired {
            Acquired::Success(frame) | Acquired::Suboptimal(frame) => Ok(Some(frame)),
            Acquired::Timeout | Acquired::Occluded | Acquired::Outdated => Ok(None),
            Acquired::Lost => Err(context.failure("the window's surface was lost")),
            Acquired::Validation => context
                .check()
                .and(Err(context.failure("no frame could be acquired"))),
        }
    }
}

/// Destroys the nth device opened if n is in the range in `CUB3D_TEST_DEVICE_LOSSES`, such as
/// `0..3`. A test could not do that from outside the process.
#[cfg(debug_assertions)]
fn lose_device_for_tests(context: &Context) {
    use std::sync::atomic::{AtomicU32, Ordering};
    static OPENED: AtomicU32 = AtomicU32::new(0);
    let losses = std::env::var(adapters::TEST_LOSSES).ok().and_then(|range| {
        let (first, end) = range.split_once("..")?;
        Some(first.parse().ok()?..end.parse().ok()?)
    });
    let nth = OPENED.fetch_add(1, Ordering::Relaxed);
    if losses.is_some_and(|losses| losses.contains(&nth)) {
        context.device.destroy();
    }
}

/// Plays a display that refreshes only when a test deletes the file `CUB3D_TEST_REFRESH`. No display
/// that the tests have makes a driver wait.
#[cfg(debug_assertions)]
fn wait_for_tests() {
    let Some(path) = std::env::var_os("CUB3D_TEST_REFRESH") else {
        return;
    };
    _ = std::fs::write(&path, "");
    while std::path::Path::new(&path).exists() {
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
}

impl Present for Presenter {
    fn description(&self) -> String {
        format!("gpu, {}", self.painter.context.name)
    }

    fn waits_for_display(&self) -> bool {
        !adapters::is_software(&self.painter.context.adapter) || adapters::stands_in_for_a_gpu()
    }

    fn wait_for_display(&mut self) -> Result<(), Error> {
        let size = uvec2(self.config.width, self.config.height);
        let vsync = self.config.present_mode == wgpu::PresentMode::Fifo;
        self.next_frame = self.frame(size, vsync)?;
        Ok(())
    }

    fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.painter.warnings)
    }

    fn show(&mut self, scene: &Scene, how: &Presentation<'_>) -> Result<Shown, Error> {
        let Some(frame) = self.frame(scene.screen, how.vsync)? else {
            return Ok(Shown::Skipped);
        };
        let times = self.painter.paint(
            scene,
            &frame.texture.create_view(&Default::default()),
            how.timed,
        )?;
        (how.before_present)();
        self.painter.context.queue.present(frame);
        Ok(Shown::Presented(times))
    }

    fn picture(&mut self, scene: &Scene) -> Result<RgbaImage, Error> {
        let target = self.painter.target(scene.screen)?;
        offscreen::picture(&mut self.painter, scene, &target)
    }
}
