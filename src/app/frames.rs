//! Getting frames into the window: when, at what scale, and what is measured of them.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use winit::event_loop::ControlFlow;

use super::pacing::{self, AutoScale};
use super::readout::Readout;
use super::window::GameWindow;
use crate::output::Output;
use crate::render::scene::Scene;
use crate::render::{Presentation, Shown, WindowRenderer};
use crate::{Error, console};

/// How long to wait after a frame that could not be shown.
const RETRY_DELAY: Duration = Duration::from_millis(30);

pub(super) struct Frames {
    pub screen: WindowRenderer,
    /// `None` lets the scale follow the frame rate.
    pub fixed_scale: Option<f32>,
    pub vsync: bool,
    pub readout: Option<Readout>,
    auto_scale: AutoScale,
    /// When to draw next, if at all.
    next: Option<Instant>,
}

impl Frames {
    pub fn new(screen: WindowRenderer) -> Self {
        Self {
            screen,
            fixed_scale: None,
            vsync: true,
            readout: None,
            auto_scale: AutoScale::new(),
            next: Some(Instant::now()),
        }
    }

    pub fn scale(&self) -> f32 {
        if self.screen.can_scale() {
            self.fixed_scale.unwrap_or(self.auto_scale.scale())
        } else {
            1.0
        }
    }

    /// Asks for a frame by then.
    pub fn draw_by(&mut self, time: Instant) {
        self.next = Some(self.next.map_or(time, |next| next.min(time)));
    }

    pub fn stand_still(&mut self) {
        self.next = None;
        self.auto_scale.pause();
        self.readout
            .iter_mut()
            .for_each(|readout| readout.restart(Instant::now()));
    }

    pub fn schedule(&self, window: &GameWindow) -> ControlFlow {
        match self.next {
            Some(time) if time > Instant::now() => return ControlFlow::WaitUntil(time),
            Some(_) => window.handle.request_redraw(),
            None => {}
        }
        ControlFlow::Wait
    }

    /// Shows the frame that was begun at `now`, and plans the next if things are `moving`. Returns whether it showed.
    pub fn show(
        &mut self,
        scene: &Scene,
        window: &GameWindow,
        now: Instant,
        moving: bool,
    ) -> Result<bool, Error> {
        let before_present = &|| window.handle.pre_present_notify();
        let how = Presentation {
            vsync: self.vsync,
            timed: self.readout.is_some(),
            before_present,
        };
        let Shown::Presented(passes) = self.screen.show(scene, &how)? else {
            self.next = Some(Instant::now() + RETRY_DELAY);
            return Ok(false);
        };
        if !moving {
            self.stand_still();
            return Ok(true);
        }
        let keeps_own_pace = self.vsync && !self.screen.waits_for_display();
        self.next = Some(if keeps_own_pace {
            pacing::next_frame(self.next, now, window.refresh)
        } else {
            now
        });
        self.auto_scale.count_frame(now, window.refresh);
        if let Some(readout) = &mut self.readout {
            let picture = || {
                format!(
                    "{}x{} at {:.0}%",
                    scene.size.x,
                    scene.size.y,
                    100.0 * scene.scale
                )
            };
            readout.count_frame(now, passes, || [picture(), self.screen.description()]);
        }
        Ok(true)
    }

    /// Saves a picture in the working directory, under the first number that is free, and says how that went.
    pub fn screenshot(&mut self, scene: &Scene) -> String {
        let mut names = (1u32..).map(|number| PathBuf::from(format!("cub3d-{number:04}.png")));
        let path = names
            .find(|path| path.symlink_metadata().is_err())
            .unwrap_or_default();
        let saved = self
            .screen
            .picture(scene)
            .and_then(|picture| Output::create_new(&path)?.write_png(&picture));
        let message = saved.map_or_else(
            |error| error.to_string(),
            |()| format!("Saved {}", path.display()),
        );
        console::note(&message);
        message
    }
}
