//! Drawing in a window, and starting afresh when the device is lost.

use std::fmt::Debug;
use std::sync::Arc;

use image::RgbaImage;
use raw_window_handle::{HasDisplayHandle, HasWindowHandle};

use super::gpu::Presenter;
use super::scene::Scene;
use super::{Look, PassTimes};
use crate::Error;

/// A device that fails this many times with no frame in between is lost for good.
const MOST_RESTARTS: u32 = 3;

pub(crate) trait Window: HasWindowHandle + HasDisplayHandle + Debug + Send + Sync + 'static {}

impl<W: HasWindowHandle + HasDisplayHandle + Debug + Send + Sync + 'static> Window for W {}

/// What became of a frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Shown {
    Presented(Option<PassTimes>),
    /// The window is hidden or changing. Try again shortly.
    Skipped,
}

pub(crate) struct Screen {
    /// `None` only while it is being replaced.
    presenter: Option<Presenter>,
    window: Arc<dyn Window>,
    look: Look,
    restarts: u32,
    warnings: Vec<String>,
}

impl Screen {
    pub fn new(window: Arc<dyn Window>, look: Look) -> Result<Self, Error> {
        let presenter = Presenter::new(&window, look)?;
        Ok(Self { presenter: Some(presenter), window, look, restarts: 0, warnings: Vec::new() })
    }

    fn presenter(&mut self) -> Result<&mut Presenter, Error> {
        let presenter = self.presenter.take().map_or_else(|| Presenter::new(&self.window, self.look), Ok)?;
        Ok(self.presenter.insert(presenter))
    }

    pub fn adapter(&self) -> &str {
        self.presenter.as_ref().map_or("", Presenter::adapter)
    }

    /// `before_present` is called once the frame is drawn.
    pub fn show(&mut self, scene: &Scene, timed: bool, before_present: &dyn Fn()) -> Result<Shown, Error> {
        match self.presenter().and_then(|presenter| presenter.show(scene, timed, before_present)) {
            Ok(Shown::Skipped) => Ok(Shown::Skipped),
            Ok(shown) => {
                self.restarts = 0;
                Ok(shown)
            }
            Err(error) if self.restarts == MOST_RESTARTS => Err(error),
            Err(error) => {
                if self.restarts == 0 {
                    self.warnings.push(format!("restarting the renderer: {error}"));
                }
                self.restarts += 1;
                // A window takes one surface at a time, so the old one goes first.
                self.presenter = None;
                Ok(Shown::Skipped)
            }
        }
    }

    pub fn picture(&mut self, scene: &Scene) -> Result<RgbaImage, Error> {
        self.presenter()?.picture(scene)
    }

    /// What the user should be told, once.
    pub fn take_warnings(&mut self) -> Vec<String> {
        self.warnings.extend(self.presenter.iter_mut().flat_map(Presenter::take_warnings));
        std::mem::take(&mut self.warnings)
    }
}
