//! Drawing in a window.

use std::fmt::Debug;
use std::sync::Arc;

use image::RgbaImage;
use raw_window_handle::{HasDisplayHandle, HasWindowHandle};

use super::scene::Scene;
use super::{Choice, Look, PassTimes, cpu, gpu};
use crate::Error;

pub(crate) trait NativeWindow:
    HasWindowHandle + HasDisplayHandle + Debug + Send + Sync + 'static
{
}

impl<W: HasWindowHandle + HasDisplayHandle + Debug + Send + Sync + 'static> NativeWindow for W {}

pub(crate) struct Presentation<'a> {
    pub vsync: bool,
    /// Time each pass.
    pub timed: bool,
    /// Called once the frame is drawn.
    pub before_present: &'a dyn Fn(),
}

/// What became of a frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Shown {
    Presented(Option<PassTimes>),
    /// The window is hidden or changing. Try again shortly.
    Skipped,
}

/// A renderer's way into a window. After an error it is dropped, and a new one made.
pub(crate) trait Present {
    fn description(&self) -> String;

    /// Whether vsync makes `show` keep the display's pace. If not, the caller has to.
    fn waits_for_display(&self) -> bool;

    fn show(&mut self, scene: &Scene, how: &Presentation<'_>) -> Result<Shown, Error>;

    fn picture(&mut self, scene: &Scene) -> Result<RgbaImage, Error>;

    fn take_warnings(&mut self) -> Vec<String> {
        Vec::new()
    }
}

pub(crate) async fn present_on_gpu(
    window: &Arc<dyn NativeWindow>,
    choice: Choice,
) -> Result<Box<dyn Present>, Error> {
    Ok(Box::new(gpu::Presenter::new(window, choice).await?))
}

#[cfg(not(target_family = "wasm"))]
pub(crate) fn present_on_cpu(
    window: &Arc<dyn NativeWindow>,
    look: Look,
) -> Result<Box<dyn Present>, Error> {
    Ok(Box::new(cpu::Presenter::new(window, look)?))
}
