//! Pictures, depths and labels as numpy arrays.

use std::num::NonZero;
use std::process;
use std::sync::{Mutex, OnceLock, PoisonError};

use cub3d_engine::{BatchOptions, Error, Look, PixelFormat, PlayerId, RendererKind, Viewpoint};
use cub3d_format::names::name_in;
use cub3d_tasks::Observer;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::arguments::choice;
use crate::arrays::{Arrays, Kind};
use crate::errors::OrRaise;
use crate::game::Game;
use crate::threads::{PerProcess, detached};

const LOOKS: [(&str, Look); 2] = [("classic", Look::Classic), ("modern", Look::Modern)];
const DEVICES: [(&str, RendererKind); 2] = [("cpu", RendererKind::Cpu), ("gpu", RendererKind::Gpu)];

/// What to draw, and from where. `Game.seen_by`, `Game.seen_from` and `Level.seen_from` make one.
#[pyclass(frozen, module = "cub3d")]
pub struct Sight(Subject);

enum Subject {
    Player(cub3d_engine::Game, PlayerId),
    Game(cub3d_engine::Game, Viewpoint),
    Level(cub3d_engine::Level, Viewpoint),
}

impl Sight {
    pub fn of_player(game: cub3d_engine::Game, player: PlayerId) -> Self {
        Self(Subject::Player(game, player))
    }

    pub fn of_game(game: cub3d_engine::Game, camera: Viewpoint) -> Self {
        Self(Subject::Game(game, camera))
    }

    pub fn of_level(level: cub3d_engine::Level, camera: Viewpoint) -> Self {
        Self(Subject::Level(level, camera))
    }
}

/// A game or a sight that is being drawn.
enum Drawable<'py> {
    Game(PyRef<'py, Game>),
    Sight(Bound<'py, Sight>),
}

impl<'py> Drawable<'py> {
    fn of(object: &Bound<'py, PyAny>) -> PyResult<Self> {
        if let Ok(game) = object.cast::<Game>() {
            return Ok(Self::Game(game.try_borrow()?));
        }
        let sight = object
            .cast::<Sight>()
            .map_err(|_| PyTypeError::new_err("only a Game or a Sight can be drawn"))?;
        Ok(Self::Sight(sight.clone()))
    }

    fn sight(&self) -> cub3d_engine::Sight<'_> {
        match self {
            Self::Game(game) => (&game.0).into(),
            Self::Sight(sight) => match &sight.get().0 {
                &Subject::Player(ref game, player) => cub3d_engine::Sight {
                    player,
                    ..game.into()
                },
                Subject::Game(game, camera) => camera.in_game(game),
                Subject::Level(level, camera) => camera.in_level(level),
            },
        }
    }
}

/// Draws games and sights into new numpy arrays, with no display.
///
/// `look` is "modern" or "classic", and `device` "cpu" or "gpu". `hud` shows the weapon, the gauges
/// and the minimap. `fov` is in degrees across. `threads` share the pictures of a batch; by default
/// there is one for each core.
#[pyclass(frozen, module = "cub3d")]
pub struct Renderer {
    pub options: BatchOptions,
    observer: Mutex<PerProcess<Observer>>,
}

fn open(options: BatchOptions) -> Result<Observer, Error> {
    /// The process that has loaded a graphics driver.
    static GPU_OWNER: OnceLock<u32> = OnceLock::new();
    let is_gpu = options.picture.renderer == RendererKind::Gpu;
    if is_gpu && *GPU_OWNER.get_or_init(process::id) != process::id() {
        return Err(Error::System(
            "a graphics driver does not survive a fork; start processes with \"spawn\", or fork before using the GPU".into(),
        ));
    }
    Observer::new(options)
}

impl Renderer {
    /// Runs `work` without the interpreter's lock.
    pub fn with<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut Observer) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let result = detached(py, || {
            let mut observer = self.observer.lock().unwrap_or_else(PoisonError::into_inner);
            work(observer.get_or_make(|| open(self.options))?)
        });
        result.or_raise()
    }

    /// Gives up the threads, the device and the memory. The next picture gets them anew.
    pub fn release(&self, py: Python<'_>) {
        detached(py, || {
            *self.observer.lock().unwrap_or_else(PoisonError::into_inner) = PerProcess::empty()
        });
    }

    fn arrays<'py>(
        &self,
        py: Python<'py>,
        kinds: &[Kind],
        objects: &[Bound<'py, PyAny>],
        count: Option<usize>,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let drawables: Vec<_> = objects.iter().map(Drawable::of).collect::<PyResult<_>>()?;
        let sights = Vec::from_iter(drawables.iter().map(Drawable::sight));
        let mut arrays = Arrays::new(py, kinds, &self.options, count)?;
        let buffers = arrays.buffers();
        self.with(py, |observer| {
            observer.draw(&sights, buffers, f32::INFINITY)
        })?;
        Ok(arrays.all)
    }
}

const TRACES: &[Kind] = &[Kind::Depth, Kind::Labels];

#[pymethods]
impl Renderer {
    #[new]
    #[pyo3(signature = (width, height, *, look = "modern", grey = false, hud = true, fov = None, device = "cpu", threads = None))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords")]
    fn new(
        py: Python<'_>,
        width: u32,
        height: u32,
        look: &str,
        grey: bool,
        hud: bool,
        fov: Option<f64>,
        device: &str,
        threads: Option<usize>,
    ) -> PyResult<Self> {
        if threads == Some(0) {
            return Err(PyValueError::new_err("`threads` is at least 1"));
        }
        let mut options = BatchOptions::default();
        options.picture.width = width;
        options.picture.height = height;
        options.picture.look = choice("look", &LOOKS, look)?;
        options.picture.renderer = choice("device", &DEVICES, device)?;
        options.picture.hud = hud;
        options.picture.fov = fov;
        options.format = if grey {
            PixelFormat::Grey
        } else {
            PixelFormat::Rgb
        };
        options.threads = threads.and_then(NonZero::new);
        let renderer = Self {
            options,
            observer: Mutex::new(PerProcess::empty()),
        };
        renderer.with(py, |_| Ok(()))?;
        Ok(renderer)
    }

    /// A picture: uint8 of shape (height, width, 3), or with 1 channel if it is grey.
    fn draw<'py>(&self, py: Python<'py>, sight: Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        Ok(self.arrays(py, &[Kind::Pixels], &[sight], None)?.remove(0))
    }

    /// Like `draw`, for many at once and with one more axis.
    fn draw_batch<'py>(
        &self,
        py: Python<'py>,
        sights: Vec<Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        Ok(self
            .arrays(py, &[Kind::Pixels], &sights, Some(sights.len()))?
            .remove(0))
    }

    /// Each pixel's depth as float32 and its `Label` as uint16, both of shape (height, width).
    ///
    /// Depth is in cells along the way that the camera faces. The sky's is infinite.
    fn trace<'py>(
        &self,
        py: Python<'py>,
        sight: Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.arrays(py, TRACES, &[sight], None)?)
    }

    /// Like `trace`, for many at once and with one more axis.
    fn trace_batch<'py>(
        &self,
        py: Python<'py>,
        sights: Vec<Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.arrays(py, TRACES, &sights, Some(sights.len()))?)
    }

    fn __getnewargs_ex__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<((u32, u32), Bound<'py, PyDict>)> {
        let picture = self.options.picture;
        let keywords = PyDict::new(py);
        keywords.set_item("look", name_in(&LOOKS, picture.look))?;
        keywords.set_item("grey", self.options.format == PixelFormat::Grey)?;
        keywords.set_item("hud", picture.hud)?;
        keywords.set_item("fov", picture.fov)?;
        keywords.set_item("device", name_in(&DEVICES, picture.renderer))?;
        keywords.set_item("threads", self.options.threads)?;
        Ok(((picture.width, picture.height), keywords))
    }
}
