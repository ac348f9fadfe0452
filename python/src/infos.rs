//! The `info` of a step.

use cub3d_tasks::Info;
use numpy::PyArray1;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

/// A key, and the key of its mask in a vector environment.
macro_rules! keys {
    ($py:ident, $name:literal) => {
        (intern!($py, $name), intern!($py, concat!("_", $name)))
    };
}

type Key<'py> = &'py Bound<'py, PyString>;
type Field<'py> = ((Key<'py>, Key<'py>), fn(&Info) -> i64);

fn numbers(py: Python<'_>) -> [Field<'_>; 5] {
    [
        (keys!(py, "seed"), |it| it.seed as i64),
        (keys!(py, "ticks"), |it| it.ticks as i64),
        (keys!(py, "health"), |it| it.health.into()),
        (keys!(py, "ammunition"), |it| it.ammunition.into()),
        (keys!(py, "kills"), |it| it.kills.into()),
    ]
}

pub fn of_one<'py>(py: Python<'py>, of_episode: &Info) -> PyResult<Bound<'py, PyDict>> {
    let info = PyDict::new(py);
    for ((key, _), number) in numbers(py) {
        info.set_item(key, number(of_episode))?;
    }
    info.set_item(intern!(py, "is_success"), of_episode.is_success)?;
    Ok(info)
}

/// Gymnasium's form: an array for each key, and beside it a mask of who has that key.
pub fn of_many<'py>(
    py: Python<'py>,
    episodes: impl Iterator<Item = Option<Info>>,
) -> PyResult<Bound<'py, PyDict>> {
    let episodes = Vec::from_iter(episodes);
    let infos = PyDict::new(py);
    let mask = Vec::from_iter(episodes.iter().map(Option::is_some));
    for ((key, mask_key), number) in numbers(py) {
        let values = episodes.iter().map(|it| it.as_ref().map_or(0, number));
        infos.set_item(key, PyArray1::from_iter(py, values))?;
        infos.set_item(mask_key, PyArray1::from_slice(py, &mask))?;
    }
    let (key, mask_key) = keys!(py, "is_success");
    let successes = episodes.iter().map(|it| it.is_some_and(|it| it.is_success));
    infos.set_item(key, PyArray1::from_iter(py, successes))?;
    infos.set_item(mask_key, PyArray1::from_slice(py, &mask))?;
    Ok(infos)
}
