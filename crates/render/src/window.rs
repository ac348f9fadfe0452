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

/// What became of a frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shown {
    Presented(Option<PassTimes>),
    /// The window is hidden or changing. Try again shortly.
    Skipped,
}

/// A renderer's way into a window. After an error it is dropped, and a new one made.
pub trait Present {
    fn description(&self) -> String;

    /// Whether vsync makes `show` keep the display's pace. If not, the caller has to.
    fn waits_for_display(&self) -> bool;

    fn show(&mut self, scene: &Scene, how: &Presentation<'_>) -> Result<Shown, Error>;

    fn picture(&mut self, scene: &Scene) -> Result<RgbaImage, Error>;

    fn take_warnings(&mut self) -> Vec<String> {
        Vec::new()
    }
}
