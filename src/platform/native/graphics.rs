//! Keeping a renderer on the window. A lost device is replaced; if that keeps happening, the CPU
//! renderer takes over.

use std::sync::Arc;
use std::time::{Duration, Instant};

use cub3d_format::Error;
use cub3d_render::scene::Scene;
use cub3d_render::{self, Choice, NativeWindow, Present, Presentation, RendererKind, Shown, gpu};
use image::RgbaImage;

use super::cpu_presenter::CpuPresenter;

/// A renderer is given up after this many failures in a row, or within `FAILURE_WINDOW`.
const MAX_FAILURES: usize = 3;
/// A GPU that hangs takes seconds to be reset each time, and may show a few frames in between.
const FAILURE_WINDOW: Duration = Duration::from_secs(120);

#[derive(Default)]
struct Failures {
    in_a_row: usize,
    recent: Vec<Instant>,
}

impl Failures {
    /// Records a failure. Returns whether the limit has been reached.
    fn count(&mut self, now: Instant) -> bool {
        self.in_a_row += 1;
        self.recent.retain(|&time| now - time < FAILURE_WINDOW);
        self.recent.push(now);
        self.in_a_row.max(self.recent.len()) >= MAX_FAILURES
    }
}

/// softbuffer cannot present to a window that DX12 has presented to. For testing, a variable makes
/// debug builds act the same on other systems.
fn gpu_spoils_window() -> bool {
    cfg!(windows) || (cfg!(debug_assertions) && std::env::var_os("CUB3D_TEST_NEW_WINDOW").is_some())
}

pub(super) struct Graphics {
    /// `None` while the presenter is being replaced: a window takes one surface at a time.
    presenter: Option<Box<dyn Present>>,
    choice: Choice,
    on_cpu: bool,
    window_has_had_gpu: bool,
    failures: Failures,
    warnings: Vec<String>,
}

impl Graphics {
    pub fn new(window: &Arc<dyn NativeWindow>, choice: Choice) -> Result<Self, Error> {
        let mut graphics = Self {
            presenter: None,
            choice,
            on_cpu: !choice.tries_gpu(),
            window_has_had_gpu: false,
            failures: Failures::default(),
            warnings: Vec::new(),
        };
        graphics.presenter(window)?;
        Ok(graphics)
    }

    pub fn set_look(&mut self, look: cub3d_render::Look) {
        if self.choice.look != look {
            self.choice.look = look;
            self.presenter = None;
        }
    }

    pub fn needs_new_window(&self) -> bool {
        self.on_cpu && self.window_has_had_gpu && gpu_spoils_window()
    }

    pub fn window_is_new(&mut self) {
        self.window_has_had_gpu = false;
    }

    /// Creates the presenter if there is none. `None` while that needs a new window.
    fn presenter(
        &mut self,
        window: &Arc<dyn NativeWindow>,
    ) -> Result<Option<&mut Box<dyn Present>>, Error> {
        if self.presenter.is_none() && !self.on_cpu {
            match pollster::block_on(gpu::Presenter::new(window, self.choice)) {
                Ok(presenter) => {
                    self.presenter = Some(Box::new(presenter));
                    self.window_has_had_gpu = true;
                }
                // Just after a loss, the device may only need another moment.
                Err(error)
                    if self.choice.kind == RendererKind::Gpu || self.failures.in_a_row > 0 =>
                {
                    return Err(error);
                }
                Err(error) => {
                    log::info!("falling back to the CPU renderer: {error}");
                    self.on_cpu = true;
                }
            }
        }
        if self.presenter.is_none() && !self.needs_new_window() {
            self.presenter = Some(Box::new(CpuPresenter::new(window, self.choice.look)?));
        }
        Ok(self.presenter.as_mut())
    }

    /// The renderer, and what it runs on.
    pub fn description(&self) -> String {
        self.presenter
            .as_ref()
            .map(|presenter| presenter.description())
            .unwrap_or_default()
    }

    pub fn waits_for_display(&self) -> bool {
        self.presenter
            .as_ref()
            .is_some_and(|presenter| presenter.waits_for_display())
    }

    pub fn wait_for_display(&mut self) -> Result<(), Error> {
        let waited = self.presenter.as_mut().map(|it| it.wait_for_display());
        waited
            .unwrap_or(Ok(()))
            .or_else(|error| self.recover(error))
    }

    pub fn show(
        &mut self,
        window: &Arc<dyn NativeWindow>,
        scene: &Scene,
        how: &Presentation<'_>,
    ) -> Result<Shown, Error> {
        let shown = match self.presenter(window) {
            Ok(Some(presenter)) => presenter.show(scene, how),
            Ok(None) => Ok(Shown::Skipped),
            Err(error) => Err(error),
        };
        match shown {
            Ok(Shown::Skipped) => Ok(Shown::Skipped),
            Ok(presented) => {
                self.failures.in_a_row = 0;
                Ok(presented)
            }
            Err(error) => self.recover(error).map(|()| Shown::Skipped),
        }
    }

    fn recover(&mut self, error: Error) -> Result<(), Error> {
        log::warn!("the renderer has failed: {error}");
        self.presenter = None;
        let is_hopeless = self.failures.count(Instant::now());
        if !is_hopeless {
            if self.failures.in_a_row == 1 {
                self.warnings
                    .push(format!("restarting the renderer: {error}"));
            }
            return Ok(());
        }
        if self.on_cpu || self.choice.kind != RendererKind::Auto {
            return Err(error);
        }
        self.warnings
            .push("the GPU keeps failing, so the CPU renderer takes over".into());
        self.on_cpu = true;
        self.failures = Failures::default();
        Ok(())
    }

    pub fn picture(
        &mut self,
        window: &Arc<dyn NativeWindow>,
        scene: &Scene,
    ) -> Result<RgbaImage, Error> {
        match self.presenter(window)? {
            Some(presenter) => presenter.picture(scene),
            None => Err(Error::System("the renderer is being replaced".into())),
        }
    }

    pub fn take_warnings(&mut self) -> Vec<String> {
        if let Some(presenter) = &mut self.presenter {
            self.warnings.extend(presenter.take_warnings());
        }
        std::mem::take(&mut self.warnings)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gpu_that_hangs_between_frames_is_given_up_but_not_one_that_is_lost_now_and_then() {
        let verdicts = |seconds_apart: u32, shows_frames: bool| {
            let mut failures = Failures::default();
            let start = Instant::now();
            [0, 1, 2].map(|loss| {
                if shows_frames {
                    failures.in_a_row = 0;
                }
                failures.count(start + Duration::from_secs(1) * seconds_apart * loss)
            })
        };
        assert_eq!(verdicts(10, true), [false, false, true]);
        assert_eq!(verdicts(600, true), [false, false, false]);
        assert_eq!(verdicts(600, false), [false, false, true]);
    }
}
