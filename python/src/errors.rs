//! The engine's errors as exceptions.

use cub3d_engine::{Error, Report};
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;

use crate::records;

pub fn exception(error: Error) -> PyErr {
    match error {
        Error::Map(report) => {
            Python::attach(|py| map_error(py, &report).unwrap_or_else(|other| other))
        }
        Error::System(message) => PyOSError::new_err(message),
        error => PyValueError::new_err(error.to_string()),
    }
}

fn map_error(py: Python<'_>, report: &Report) -> PyResult<PyErr> {
    let arguments = (report.to_string(), records::findings(py, report)?);
    records::make(py, "MapError", arguments).map(PyErr::from_value)
}

pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for Result<T, Error> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(exception)
    }
}
