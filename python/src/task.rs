//! A task, for `cub3d.envs`.

use cub3d_engine::Difficulty;
use cub3d_tasks::{Scenario, TaskOptions};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::choice;
use crate::errors::OrRaise;
use crate::level::Level;

/// A scenario with its options. `cub3d.envs` makes it.
#[pyclass(frozen, module = "cub3d._native")]
pub struct Task {
    pub task: cub3d_tasks::Task,
    /// What it was made from, for pickling.
    keywords: Py<PyDict>,
}

/// The value of a keyword. An error names it.
fn keyword<'py, T: FromPyObjectOwned<'py>>(
    keywords: &Bound<'py, PyDict>,
    name: &str,
) -> PyResult<T> {
    let py = keywords.py();
    let value = keywords.as_any().get_item(name)?;
    value.extract::<T>().map_err(|error| {
        let error: PyErr = error.into();
        let message = format!("bad `{name}`: {}", error.value(py));
        if error.is_instance_of::<PyTypeError>(py) {
            PyTypeError::new_err(message)
        } else {
            PyValueError::new_err(message)
        }
    })
}

#[pymethods]
impl Task {
    /// `scenario` is a name or a level, and `seeds` the first seed and the one after the last.
    #[new]
    fn new(keywords: Bound<'_, PyDict>) -> PyResult<Self> {
        let scenario = keywords.as_any().get_item("scenario")?;
        let scenario = match scenario.cast::<Level>() {
            Ok(level) => Scenario::Map(level.get().0.clone()),
            Err(_) => {
                Scenario::named(scenario.extract()?, keyword(&keywords, "size")?).or_raise()?
            }
        };
        let difficulty: String = keyword(&keywords, "difficulty")?;
        let seeds: Option<(u64, u64)> = keyword(&keywords, "seeds")?;
        let options = TaskOptions {
            actions: keyword(&keywords, "actions")?,
            rewards: keyword(&keywords, "rewards")?,
            seconds: keyword(&keywords, "seconds")?,
            steps: keyword(&keywords, "max_episode_steps")?,
            frame_skip: keyword(&keywords, "frame_skip")?,
            difficulty: choice("difficulty", &Difficulty::NAMED, &difficulty)?,
            seeds: seeds.map_or(TaskOptions::default().seeds, |(first, end)| first..end),
        };
        Ok(Self {
            task: cub3d_tasks::Task::new(scenario, options).or_raise()?,
            keywords: keywords.unbind(),
        })
    }

    /// The groups of actions, from each of which an agent chooses one.
    #[getter]
    fn actions(&self) -> Vec<Vec<String>> {
        self.task.actions().to_vec()
    }

    fn __getnewargs__(&self) -> (&Py<PyDict>,) {
        (&self.keywords,)
    }
}
