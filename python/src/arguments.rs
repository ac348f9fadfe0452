//! Words that Python passes, as the engine's values.

use cub3d_engine::Command;
use cub3d_format::names::value_in;
use cub3d_format::text::quoted;
use cub3d_game::GameKind;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::PyString;

/// The value of the argument `name`, which must be one of the table's words.
pub fn choice<T: Copy>(name: &str, table: &[(&str, T)], word: &str) -> PyResult<T> {
    value_in(table, word).ok_or_else(|| {
        let words = Vec::from_iter(table.iter().map(|(word, _)| *word)).join(", ");
        PyValueError::new_err(format!("`{name}` is one of {words}; not {}", quoted(word)))
    })
}

pub fn command(actions: &str, game: GameKind) -> PyResult<Command> {
    Command::from_actions(actions, Some(game)).map_err(|fault| PyValueError::new_err(fault.message))
}

/// The commands of a string of actions, or of a list with one for each of so many players.
pub fn commands(
    actions: Option<Bound<'_, PyAny>>,
    game: GameKind,
    players: u8,
) -> PyResult<Vec<Command>> {
    let lines: Vec<PyBackedStr> = match actions {
        None => Vec::new(),
        Some(one) if one.is_instance_of::<PyString>() => vec![one.extract()?],
        Some(several) => several.extract()?,
    };
    if lines.len() > players.into() {
        let message = format!("there are {} commands, and {players} can play", lines.len());
        return Err(PyValueError::new_err(message));
    }
    lines.iter().map(|line| command(line, game)).collect()
}
