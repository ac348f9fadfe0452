//! Presenting frames in the window: scheduling, render scale and timing.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use cub3d_format::Error;
use cub3d_format::output::Output;
use cub3d_render::scene::Scene;
use cub3d_render::{Choice, NativeWindow, PassTimes, Presentation, RendererKind, Shown};
use cub3d_shell::WindowSize;
use cub3d_store::settings::Settings;
use winit::event_loop::ControlFlow;

use super::graphics::Graphics;
use super::window::GameWindow;
use crate::platform::pacing::{self, AutoScale};
use crate::platform::readout::Readout;

/// How long to wait after a frame that could not be shown.
const RETRY_DELAY: Duration = Duration::from_millis(30);

pub(super) struct Frames {
    pub graphics: Graphics,
    /// `None` lets the scale follow the frame rate.
    fixed_scale: Option<f32>,
    vsync: bool,
    readout: Option<Readout>,
    /// The last frame's pass times.
    passes: Option<PassTimes>,
    auto_scale: AutoScale,
    /// When to draw next, if at all.
    next: Option<Instant>,
}

fn native(window: &GameWindow) -> Arc<dyn NativeWindow> {
    window.handle.clone()
}

impl Frames {
    pub fn new(
        window: &GameWindow,
        kind: RendererKind,
        settings: &Settings,
    ) -> Result<Self, Error> {
        Ok(Self {
            graphics: Graphics::new(
                &native(window),
                Choice {
                    kind,
                    look: settings.look,
                },
            )?,
            fixed_scale: None,
            vsync: true,
            readout: None,
            passes: None,
            auto_scale: AutoScale::new(),
            next: Some(Instant::now()),
        })
    }

    pub fn configure(&mut self, settings: &Settings) {
        self.graphics.set_look(settings.look);
        self.fixed_scale = settings.fixed_scale();
        self.vsync = settings.vsync;
    }

    /// `None` while there is nothing to draw on.
    pub fn window_size(&self, window: &GameWindow) -> Option<WindowSize> {
        let render_scale = self.fixed_scale.unwrap_or(self.auto_scale.scale());
        Some(WindowSize {
            size: window.size()?,
            scale_factor: window.handle.scale_factor() as f32,
            render_scale,
        })
    }

    pub fn toggle_readout(&mut self) {
        self.readout = match self.readout {
            Some(_) => None,
            None => Some(Readout::new(Instant::now())),
        };
    }

    pub fn readout(&self) -> Vec<String> {
        self.readout
            .as_ref()
            .map(|readout| readout.lines.clone())
            .unwrap_or_default()
    }

    /// Asks for a frame no later than `time`.
    pub fn draw_by(&mut self, time: Instant) {
        self.next = Some(self.next.map_or(time, |next| next.min(time)));
    }

    pub fn stand_still(&mut self) {
        self.next = None;
        self.auto_scale.pause();
        if let Some(readout) = &mut self.readout {
            readout.restart(Instant::now());
        }
    }

    pub fn schedule(&self, window: &GameWindow) -> ControlFlow {
        match self.next {
            Some(time) if time > Instant::now() => return ControlFlow::WaitUntil(time),
            Some(_) => window.handle.request_redraw(),
            None => {}
        }
        ControlFlow::Wait
    }

    /// Returns whether the frame was presented. If not, a retry is scheduled.
    pub fn show(&mut self, scene: &Scene, window: &GameWindow) -> Result<bool, Error> {
        let vsync = self.vsync;
        let before_present = || {
            // Wayland then holds back the next frame until the display wants one.
            if vsync {
                window.handle.pre_present_notify();
            }
        };
        let how = Presentation {
            vsync,
            timed: self.readout.is_some(),
            before_present: &before_present,
        };
        match self.graphics.show(&native(window), scene, &how)? {
            Shown::Presented(passes) => {
                self.passes = passes;
                Ok(true)
            }
            Shown::Skipped => {
                self.next = Some(Instant::now() + RETRY_DELAY);
                Ok(false)
            }
        }
    }

    /// Schedules the next frame of an animating picture, and counts the one that began at `now`.
    ///
    /// The wait for the display is here, so that the event loop reads input after it, just before
    /// the next frame is drawn.
    pub fn keep_moving(
        &mut self,
        now: Instant,
        window_size: WindowSize,
        window: &GameWindow,
    ) -> Result<(), Error> {
        self.auto_scale.count_frame(now, window.refresh);
        if let Some(readout) = &mut self.readout {
            readout.count_frame(now, self.passes, window_size, self.graphics.description());
        }
        if self.vsync && !self.graphics.waits_for_display() {
            self.next = Some(pacing::next_frame(self.next, now, window.refresh));
            return Ok(());
        }
        self.next = Some(now);
        self.graphics.wait_for_display()
    }

    /// Saves a picture in the working directory, under the first number that is free.
    pub fn screenshot(&mut self, scene: &Scene, window: &GameWindow) -> Result<PathBuf, Error> {
        let picture = self.graphics.picture(&native(window), scene)?;
        let mut names = (1u32..).map(|number| PathBuf::from(format!("cub3d-{number:04}.png")));
        let path = names
            .find(|path| path.symlink_metadata().is_err())
            .unwrap_or_default();
        Output::create_new(&path)?.write_png(&picture)?;
        Ok(path)
    }
}
