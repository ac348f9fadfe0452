//! Drawing in a window.

use std::fmt::Debug;

use cub3d_format::Error;
use image::RgbaImage;
use raw_window_handle::{HasDisplayHandle, HasWindowHandle};

use super::PassTimes;
use super::scene::Scene;

pub trait NativeWindow: HasWindowHandle + HasDisplayHandle + Debug + Send + Sync + 'static {}

impl<W: HasWindowHandle + HasDisplayHandle + Debug + Send + Sync + 'static> NativeWindow for W {}

pub struct Presentation<'a> {
    pub vsync: bool,
    /// Time each pass.
    pub timed: bool,
    /// Called once the frame is drawn.
    pub before_present: &'a dyn Fn(),
}

/// The outcome of showing a frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shown {
    Presented(Option<PassTimes>),
    /// The window is hidden or changing. Try again shortly.
    Skipped,
}

/// A renderer attached to a window. After an error, the caller drops it and makes a new one.
pub trait Present {
    fn description(&self) -> String;

    /// Whether vsync paces frames to the display. If not, the caller must pace them itself.
    fn waits_for_display(&self) -> bool;

    /// Waits until the display can take another frame like the last, so that the next `show` need
    /// not. Input that is read in between is then a refresh fresher.
    fn wait_for_display(&mut self) -> Result<(), Error> {
        Ok(())
    }

    fn show(&mut self, scene: &Scene, how: &Presentation<'_>) -> Result<Shown, Error>;

    fn picture(&mut self, scene: &Scene) -> Result<RgbaImage, Error>;

    fn take_warnings(&mut self) -> Vec<String> {
        Vec::new()
    }
}
