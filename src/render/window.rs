//! Drawing in a window. A lost device is replaced; if it is lost for good, the CPU renderer takes over.

use std::fmt::Debug;
use std::sync::Arc;

use image::RgbaImage;
use raw_window_handle::{HasDisplayHandle, HasWindowHandle};

use super::scene::Scene;
use super::{Choice, PassTimes, RendererKind, cpu, gpu};
use crate::Error;

/// A renderer that fails this many times with no frame in between is lost for good.
const MOST_FAILURES: u32 = 3;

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
pub(super) trait Present {
    fn description(&self) -> String;

    /// Whether vsync makes `show` keep the display's pace. If not, the caller has to.
    fn waits_for_display(&self) -> bool;

    fn show(&mut self, scene: &Scene, how: &Presentation<'_>) -> Result<Shown, Error>;

    fn picture(&mut self, scene: &Scene) -> Result<RgbaImage, Error>;

    fn take_warnings(&mut self) -> Vec<String> {
        Vec::new()
    }
}

pub(crate) struct WindowRenderer {
    /// `None` only while it is being replaced: a window takes one surface at a time.
    presenter: Option<Box<dyn Present>>,
    window: Arc<dyn NativeWindow>,
    choice: Choice,
    on_cpu: bool,
    failures: u32,
    warnings: Vec<String>,
}

impl WindowRenderer {
    pub fn new(window: Arc<dyn NativeWindow>, choice: Choice) -> Result<Self, Error> {
        let mut screen = Self {
            presenter: None,
            window,
            choice,
            on_cpu: false,
            failures: 0,
            warnings: Vec::new(),
        };
        screen.pick_renderer();
        screen.presenter()?;
        Ok(screen)
    }

    pub fn choose(&mut self, choice: Choice) {
        if std::mem::replace(&mut self.choice, choice) != choice {
            self.pick_renderer();
        }
    }

    fn pick_renderer(&mut self) {
        (self.presenter, self.on_cpu) = (None, self.choice.kind == RendererKind::Cpu);
        if self.choice.kind == RendererKind::Auto {
            self.on_cpu = self.presenter().is_err();
        }
    }

    fn presenter(&mut self) -> Result<&mut dyn Present, Error> {
        let presenter: Box<dyn Present> = match self.presenter.take() {
            Some(presenter) => presenter,
            None if self.on_cpu => Box::new(cpu::Presenter::new(&self.window)?),
            None => Box::new(gpu::Presenter::new(&self.window, self.choice)?),
        };
        Ok(self.presenter.insert(presenter).as_mut())
    }

    /// The renderer, and what it runs on.
    pub fn description(&self) -> String {
        self.presenter
            .as_ref()
            .map(|presenter| presenter.description())
            .unwrap_or_default()
    }

    /// Whether [`Scene::scale`] has any effect.
    pub fn can_scale(&self) -> bool {
        !self.on_cpu
    }

    pub fn waits_for_display(&self) -> bool {
        self.presenter
            .as_ref()
            .is_some_and(|presenter| presenter.waits_for_display())
    }

    pub fn show(&mut self, scene: &Scene, how: &Presentation<'_>) -> Result<Shown, Error> {
        let error = match self
            .presenter()
            .and_then(|presenter| presenter.show(scene, how))
        {
            Ok(Shown::Skipped) => return Ok(Shown::Skipped),
            Ok(shown) => {
                self.failures = 0;
                return Ok(shown);
            }
            Err(error) => error,
        };
        self.presenter = None;
        self.failures += 1;
        match self.failures {
            1 => self
                .warnings
                .push(format!("restarting the renderer: {error}")),
            MOST_FAILURES if self.choice.kind == RendererKind::Auto && !self.on_cpu => {
                self.warnings.push(
                    "the GPU keeps failing, so the CPU renderer takes over, in the classic look"
                        .into(),
                );
                (self.on_cpu, self.failures) = (true, 0);
            }
            MOST_FAILURES => return Err(error),
            _ => {}
        }
        Ok(Shown::Skipped)
    }

    pub fn picture(&mut self, scene: &Scene) -> Result<RgbaImage, Error> {
        self.presenter()?.picture(scene)
    }

    /// What the user should be told, once.
    pub fn take_warnings(&mut self) -> Vec<String> {
        self.warnings.extend(
            self.presenter
                .iter_mut()
                .flat_map(|presenter| presenter.take_warnings()),
        );
        std::mem::take(&mut self.warnings)
    }
}
