//! New numpy arrays for observations, which the engine fills in place.

use cub3d_engine::BatchOptions;
use cub3d_tasks::{Buffers, STATE_LENGTH};
use numpy::{Element, PyArrayDyn, PyArrayMethods, PyReadwriteArrayDyn};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

/// A kind of observation.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// In the renderer's format.
    Pixels,
    Depth,
    Labels,
    State,
}

impl Kind {
    pub const NAMED: [(&str, Self); 5] = [
        ("rgb", Self::Pixels),
        ("grey", Self::Pixels),
        ("depth", Self::Depth),
        ("labels", Self::Labels),
        ("state", Self::State),
    ];
}

#[derive(Default)]
pub struct Arrays<'py> {
    pixels: Option<PyReadwriteArrayDyn<'py, u8>>,
    depths: Option<PyReadwriteArrayDyn<'py, f32>>,
    labels: Option<PyReadwriteArrayDyn<'py, u16>>,
    states: Option<PyReadwriteArrayDyn<'py, f32>>,
    /// All of them, in the order in which they were asked for.
    pub all: Vec<Bound<'py, PyAny>>,
}

impl<'py> Arrays<'py> {
    /// For `count` sights along the first axis, or with `None` for one and no such axis.
    pub fn new(
        py: Python<'py>,
        kinds: &[Kind],
        options: &BatchOptions,
        count: Option<usize>,
    ) -> PyResult<Self> {
        let [height, width] =
            [options.picture.height, options.picture.width].map(|side| side as usize);
        let shape = |each: &[usize]| [count.as_slice(), each].concat();
        let mut arrays = Self::default();
        for kind in kinds {
            match kind {
                Kind::Pixels => {
                    arrays.pixels =
                        Some(arrays.add(py, shape(&[height, width, options.format.bytes()]))?)
                }
                Kind::Depth => arrays.depths = Some(arrays.add(py, shape(&[height, width]))?),
                Kind::Labels => arrays.labels = Some(arrays.add(py, shape(&[height, width]))?),
                Kind::State => arrays.states = Some(arrays.add(py, shape(&[STATE_LENGTH]))?),
            }
        }
        Ok(arrays)
    }

    /// `numpy.empty` writes no zeros, and raises `MemoryError` where Rust would abort.
    fn add<T: Element>(
        &mut self,
        py: Python<'py>,
        shape: Vec<usize>,
    ) -> PyResult<PyReadwriteArrayDyn<'py, T>> {
        static EMPTY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let array = EMPTY
            .import(py, "numpy", "empty")?
            .call1((shape, numpy::dtype::<T>(py)))?;
        let writable = array.cast::<PyArrayDyn<T>>()?.readwrite();
        self.all.push(array);
        Ok(writable)
    }

    pub fn buffers(&mut self) -> Buffers<'_> {
        fn slice<'a, T: Element>(
            array: &'a mut Option<PyReadwriteArrayDyn<'_, T>>,
        ) -> Option<&'a mut [T]> {
            Some(
                array
                    .as_mut()?
                    .as_slice_mut()
                    .expect("a new array is contiguous"),
            )
        }
        Buffers {
            pixels: slice(&mut self.pixels),
            depths: slice(&mut self.depths),
            labels: slice(&mut self.labels),
            states: slice(&mut self.states),
        }
    }
}
