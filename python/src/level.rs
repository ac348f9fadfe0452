//! Loading and checking maps.

use std::collections::BTreeMap;
use std::path::PathBuf;

use cub3d_engine::{Error, Features, LoadOptions, Rules};
use cub3d_format::board::TileGame;
use cub3d_format::file::Files;
use cub3d_format::image::GivenImages;
use cub3d_format::names::name_in;
use cub3d_format::text::quoted;
use cub3d_format::{Loader, limits};
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyBytes, PyTuple, PyType};

use crate::arguments::choice;
use crate::errors::OrRaise;
use crate::records::{self, Record};
use crate::renderer::Sight;
use crate::threads::abandonable;

type Images = BTreeMap<String, PyBackedBytes>;

/// A `.cub` or `.ber` map that has passed its checks, with its images.
///
/// Each way to load one raises `MapError` for a bad map. `rules` is "subject", "strict", "normal"
/// or "lenient". `features` names those that are on, such as "doors"; by default all are.
#[pyclass(frozen, module = "cub3d")]
pub struct Level(pub cub3d_engine::Level);

fn options(rules: &str, features: Option<Vec<String>>) -> PyResult<LoadOptions> {
    let mut options = LoadOptions::from(choice("rules", &Rules::NAMED, rules)?);
    if let Some(names) = features {
        options.features =
            Features::from_names(names.iter().map(String::as_str)).map_err(|name| {
                let known = Features::ALL.names().join(", ");
                PyValueError::new_err(format!(
                    "{} is not a feature; there are {known}",
                    quoted(name)
                ))
            })?;
    }
    Ok(options)
}

/// A map in memory, as the work of reading it. No file is read.
fn parsing(
    loader: Loader,
    text: String,
    name: PathBuf,
    images: Option<Images>,
) -> PyResult<impl FnOnce() -> Result<cub3d_engine::Level, cub3d_engine::Report>> {
    if text.len() as u64 > limits::TEXT_FILE_BYTES {
        let limit = limits::TEXT_FILE_BYTES / limits::MIB;
        return Err(PyValueError::new_err(format!(
            "the map is larger than the limit of {limit} MiB"
        )));
    }
    let images = images.unwrap_or_default();
    let images = GivenImages::new(images.iter().map(|(name, bytes)| (&name[..], &bytes[..])));
    Ok(move || {
        loader
            .with_images(Some(images))
            .parse(text.as_bytes(), &name)
    })
}

#[pymethods]
impl Level {
    /// One of the levels that `built_in_names` lists, such as "01".
    #[staticmethod]
    #[pyo3(signature = (name, *, rules = "normal", features = None))]
    fn built_in(
        py: Python<'_>,
        name: String,
        rules: &str,
        features: Option<Vec<String>>,
    ) -> PyResult<Self> {
        let options = options(rules, features)?;
        abandonable(py, move || {
            cub3d_engine::Level::built_in_with(&name, options)
        })?
        .map(Self)
        .or_raise()
    }

    /// The names that `built_in` takes, with the campaign's first.
    #[staticmethod]
    fn built_in_names() -> Vec<String> {
        cub3d_engine::Level::built_in_names().collect()
    }

    /// Reads a map's file, or a zip's first map, and the images that it names.
    #[staticmethod]
    #[pyo3(signature = (path, *, rules = "normal", features = None))]
    fn load(
        py: Python<'_>,
        path: PathBuf,
        rules: &str,
        features: Option<Vec<String>>,
    ) -> PyResult<Self> {
        let options = options(rules, features)?;
        abandonable(py, move || cub3d_engine::Level::load(path, options))?
            .map(Self)
            .or_raise()
    }

    /// A map from its text. No file is read.
    ///
    /// The extension of `name` selects the format. `images` has the bytes of each image's file, by
    /// the path that the map names it with; `builtin:` images need none.
    #[staticmethod]
    #[pyo3(signature = (text, *, name = "map.cub", images = None, rules = "normal", features = None))]
    fn from_text(
        py: Python<'_>,
        text: String,
        name: &str,
        images: Option<Images>,
        rules: &str,
        features: Option<Vec<String>>,
    ) -> PyResult<Self> {
        let loader = options(rules, features)?.loader();
        let level = abandonable(py, parsing(loader, text, name.into(), images)?)?;
        level.map(Self).map_err(Error::Map).or_raise()
    }

    /// The name of the map's file.
    #[getter]
    fn name(&self) -> String {
        self.0.name()
    }

    /// The map's `TITLE`, or else its name.
    #[getter]
    fn title(&self) -> String {
        self.0.title()
    }

    /// The map as it is written.
    #[getter]
    fn text(&self) -> &str {
        &self.0.text
    }

    /// The columns and the rows.
    #[getter]
    fn size(&self) -> (i32, i32) {
        self.0.size().into()
    }

    /// The features that the level was loaded with.
    #[getter]
    fn features(&self) -> Vec<&'static str> {
        self.0.features().names()
    }

    /// What is wrong with the map, though not enough to refuse it.
    #[getter]
    fn warnings<'py>(&self, py: Python<'py>) -> PyResult<Vec<Record<'py>>> {
        records::findings(py, self.0.warnings())
    }

    /// A cell as it is at the start. Outside the map all is wall.
    fn cell<'py>(&self, py: Python<'py>, x: i32, y: i32) -> PyResult<Record<'py>> {
        records::cell(py, self.0.cell([x, y]))
    }

    /// The level at its start, from a camera at (x, y, z). A player's eye is 0.5 above the floor.
    #[pyo3(signature = (position, angle, pitch = 0.0))]
    fn seen_from(&self, position: [f64; 3], angle: f64, pitch: f64) -> Sight {
        Sight::of_level(
            self.0.clone(),
            cub3d_engine::Viewpoint::new(position, angle).with_pitch(pitch),
        )
    }

    fn __repr__(&self) -> String {
        format!("<cub3d.Level {}>", self.0.name())
    }

    fn __deepcopy__(this: Py<Self>, _memo: Bound<'_, PyAny>) -> Py<Self> {
        this
    }

    /// A pickle holds the text and the images, so it opens on a machine that lacks their files.
    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let (py, level) = (this.py(), &this.get().0);
        let files = Files::default();
        let mut images = BTreeMap::new();
        for image in &level.warnings().named_images {
            if !images.contains_key(&image.written) {
                let bytes = image.bytes(level.given_images.as_ref(), &files);
                images.insert(
                    &image.written,
                    PyBytes::new(py, &bytes.map_err(PyOSError::new_err)?),
                );
            }
        }
        let rules = name_in(&Rules::NAMED, level.rules);
        let game = level.tile_game().map(TileGame::name);
        let arguments = (
            &*level.text,
            level.name(),
            images,
            rules,
            level.features().names(),
            game,
        );
        (this.get_type().getattr("_unpickle")?, arguments).into_pyobject(py)
    }

    #[classmethod]
    fn _unpickle(
        class: &Bound<'_, PyType>,
        text: String,
        name: &str,
        images: Images,
        rules: &str,
        features: Vec<String>,
        game: Option<&str>,
    ) -> PyResult<Self> {
        let game = game
            .map(|game| choice("game", &TileGame::NAMED, game))
            .transpose()?;
        let loader = options(rules, Some(features))?.loader().playing(game);
        let level = abandonable(
            class.py(),
            parsing(loader, text, name.into(), Some(images))?,
        )?;
        level.map(Self).map_err(Error::Map).or_raise()
    }
}

fn report_of(
    py: Python<'_>,
    result: Result<cub3d_engine::Level, cub3d_engine::Report>,
) -> PyResult<Record<'_>> {
    records::report(
        py,
        result
            .as_ref()
            .map_or_else(|report| report, cub3d_engine::Level::warnings),
    )
}

/// Judges a map's file, as `cub3d check` does. A bad map raises nothing.
#[pyfunction]
#[pyo3(signature = (path, *, rules = "normal"))]
pub fn check<'py>(py: Python<'py>, path: PathBuf, rules: &str) -> PyResult<Record<'py>> {
    let loader = options(rules, None)?.loader();
    report_of(py, abandonable(py, move || loader.thorough().load(&path))?)
}

/// Judges a map's text. The arguments are those of `Level.from_text`.
#[pyfunction]
#[pyo3(signature = (text, *, name = "map.cub", images = None, rules = "normal"))]
pub fn check_text<'py>(
    py: Python<'py>,
    text: String,
    name: &str,
    images: Option<Images>,
    rules: &str,
) -> PyResult<Record<'py>> {
    let loader = options(rules, None)?.loader().thorough();
    report_of(
        py,
        abandonable(py, parsing(loader, text, name.into(), images)?)?,
    )
}
