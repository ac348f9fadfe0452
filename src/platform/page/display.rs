//! Getting frames onto the page: by WebGPU while that works, and else from the CPU.

use cub3d_engine::view::hud_unit;
use cub3d_format::Error;
use cub3d_format::output::encode_png;
use cub3d_render::scene::Scene;
use cub3d_render::{Look, PassTimes, Shown};
use cub3d_shell::{Shell, WindowSize};
use glam::UVec2;
use image::RgbaImage;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;
use web_time::Instant;

use super::canvas::{CanvasGpu, CanvasPixels};
use super::host::Host;
use crate::platform::pacing::{AutoScale, RefreshMeter};
use crate::platform::readout::Readout;

/// A device that draws into a canvas.
#[wasm_bindgen]
pub struct Gpu(CanvasGpu);

#[wasm_bindgen]
impl Gpu {
    /// Opens a GPU device. Fails unless it draws the trial frames correctly.
    pub async fn open(canvas: HtmlCanvasElement) -> Result<Gpu, JsError> {
        let mut gpu = CanvasGpu::open(canvas).await?;
        gpu.run_trial().await?;
        Ok(Self(gpu))
    }
}

pub(super) struct PageDisplay {
    gpu: Option<CanvasGpu>,
    cpu: CanvasPixels,
    size: UVec2,
    scale_factor: f32,
    auto_scale: AutoScale,
    refresh: RefreshMeter,
    readout: Option<Readout>,
    /// The last error that was reported to the host.
    last_failure: String,
    /// The picture may have changed since the last frame.
    pub is_stale: bool,
}

impl PageDisplay {
    pub fn new() -> Self {
        Self {
            gpu: None,
            cpu: CanvasPixels::default(),
            size: UVec2::ONE,
            scale_factor: 1.0,
            auto_scale: AutoScale::new(),
            refresh: RefreshMeter::default(),
            readout: None,
            last_failure: String::new(),
            is_stale: true,
        }
    }

    pub fn use_gpu(&mut self, gpu: Gpu) {
        self.gpu = Some(gpu.0);
        self.is_stale = true;
    }

    pub fn resize(&mut self, size: UVec2, scale_factor: f32) {
        self.size = size.max(UVec2::ONE);
        self.scale_factor = scale_factor;
        self.is_stale = true;
    }

    pub fn toggle_readout(&mut self) {
        self.readout = match self.readout {
            Some(_) => None,
            None => Some(Readout::new(Instant::now())),
        };
    }

    pub fn hud_unit(&self) -> f32 {
        hud_unit(self.size, self.scale_factor) / self.scale_factor
    }

    /// Call this for a refresh in which nothing is drawn.
    pub fn skip_frame(&mut self, now: Instant) {
        self.refresh.count_idle_frame(now);
    }

    pub fn window_size(&self, shell: &Shell) -> WindowSize {
        let fixed_scale = shell.settings().fixed_scale();
        // A still picture is drawn at full scale, however long that takes.
        let fitting_scale = if shell.is_moving() {
            self.auto_scale.scale()
        } else {
            1.0
        };
        WindowSize {
            size: self.size,
            scale_factor: self.scale_factor,
            render_scale: fixed_scale.unwrap_or(fitting_scale),
        }
    }

    pub fn show(&mut self, shell: &mut Shell, host: &Host, now: Instant) {
        let window_size = self.window_size(shell);
        let look = shell.settings().look;
        let is_moving = shell.is_moving();
        let lines = self.readout.as_ref().map(|readout| readout.lines.clone());
        let scene = shell.compose(window_size, lines.unwrap_or_default());
        self.is_stale = false;
        self.refresh.pause();
        match self.draw(scene, look, host) {
            Ok(Shown::Skipped) => self.is_stale = true,
            Ok(Shown::Presented(passes)) if is_moving => self.count_frame(now, window_size, passes),
            Ok(Shown::Presented(_)) => self.stand_still(now),
            Err(error) if error.to_string() == self.last_failure => {}
            Err(error) => {
                self.last_failure = error.to_string();
                host.say(&self.last_failure);
            }
        }
    }

    fn draw(&mut self, scene: &Scene, look: Look, host: &Host) -> Result<Shown, Error> {
        if let Some(gpu) = &mut self.gpu {
            match gpu.show(scene, look) {
                Ok(shown) => {
                    host.show_renderer("gpu");
                    return Ok(shown);
                }
                Err(error) => web_sys::console::warn_1(&error.to_string().into()),
            }
            self.gpu = None;
            host.say("WebGPU has stopped working, so the CPU draws from now on.");
        }
        let passes = self.cpu.draw(scene, look, self.readout.is_some())?;
        host.show_renderer("cpu");
        host.show_pixels(self.cpu.finish().as_ptr(), scene.screen.x, scene.screen.y);
        Ok(Shown::Presented(passes))
    }

    fn count_frame(&mut self, now: Instant, window_size: WindowSize, passes: Option<PassTimes>) {
        self.auto_scale.count_frame(now, self.refresh.period());
        if let Some(readout) = &mut self.readout {
            let renderer = if self.gpu.is_some() { "WebGPU" } else { "CPU" };
            readout.count_frame(now, passes, window_size, renderer.into());
        }
    }

    fn stand_still(&mut self, now: Instant) {
        self.auto_scale.pause();
        if let Some(readout) = &mut self.readout {
            readout.restart(now);
        }
    }

    /// Returns the frame as a PNG file. The CPU draws it, since a page may not block on the GPU.
    pub fn screenshot(&mut self, shell: &mut Shell) -> Result<Vec<u8>, Error> {
        let window_size = self.window_size(shell);
        let look = shell.settings().look;
        self.cpu.draw(
            shell.compose_without_toast(window_size, Vec::new()),
            look,
            false,
        )?;
        let picture = RgbaImage::from_raw(self.size.x, self.size.y, self.cpu.finish().to_vec());
        let mut png = Vec::new();
        encode_png(&mut png, &picture.expect("the bytes are of this size"))
            .map_err(|error| Error::System(error.to_string()))?;
        Ok(png)
    }
}
