//! Replay scripts.

use std::path::PathBuf;

use cub3d_engine::{Command, Error, Outcome, TICKS_PER_SECOND};
use cub3d_format::{Pack, identity, output, text};
use cub3d_game::{GameKind, Script};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};

use crate::arguments::commands;
use crate::errors::OrRaise;
use crate::game::Game;
use crate::level::Level;
use crate::threads::{Signals, abandonable, detached};

/// How a game was set up, and its actions in each tick. `str` gives it as a replay script, and
/// `len` its ticks.
///
/// A new one is empty, and starts as `game` did.
#[pyclass(eq, module = "cub3d")]
#[derive(PartialEq)]
pub struct Recording(pub cub3d_engine::Recording);

#[pymethods]
impl Recording {
    #[new]
    fn new(game: &Game) -> Self {
        Self(cub3d_engine::Recording::new(&game.0))
    }

    /// Reads a script's file.
    #[staticmethod]
    fn load(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        abandonable(py, || cub3d_engine::Recording::load(path))?
            .map(Self)
            .or_raise()
    }

    /// Reads a script's text.
    #[classmethod]
    fn from_text(_class: &Bound<'_, PyType>, text: &str) -> PyResult<Self> {
        text.parse().map(Self).or_raise()
    }

    /// Adds ticks, as `Game.step` takes them.
    #[pyo3(signature = (actions = None, ticks = 1))]
    fn push(&mut self, actions: Option<Bound<'_, PyAny>>, ticks: u32) -> PyResult<()> {
        let script = &mut self.0.0;
        let game = script
            .header
            .game
            .map_or(GameKind::Shooter, GameKind::Tiles);
        let commands = commands(actions, game, script.header.setup.players)?;
        if !script.push_run(&commands, ticks) {
            let days = Script::MAX_DAYS;
            let message = format!(
                "a recording lasts at most {days} days, at {TICKS_PER_SECOND} ticks a second"
            );
            return Err(PyValueError::new_err(message));
        }
        Ok(())
    }

    /// The script's lines: each is some actions, and the ticks for which they are held. With several
    /// players, " | " parts their actions.
    #[getter]
    fn runs(&self) -> Vec<(String, u32)> {
        let line = |commands: &[Command]| {
            Vec::from_iter(commands.iter().map(|it| it.actions())).join(" | ")
        };
        let runs = self.0.0.runs();
        runs.map(|(commands, ticks)| (line(commands), ticks))
            .collect()
    }

    /// The game before its first tick.
    fn start(&self, py: Python<'_>, level: &Level) -> PyResult<Game> {
        detached(py, || self.0.start(&level.0)).map(Game).or_raise()
    }

    /// The game after the last tick, or when the level ended.
    fn play(&self, py: Python<'_>, level: &Level) -> PyResult<Game> {
        let Game(mut game) = self.start(py, level)?;
        detached(py, || {
            let mut signals = Signals::default();
            for commands in self.0.all_commands() {
                if game.outcome() != Outcome::Playing {
                    break;
                }
                signals.check()?;
                game.step_all(commands);
            }
            Ok(Game(game))
        })
    }

    /// Writes the script. An existing file is replaced only once the new one is whole.
    fn save(&self, path: PathBuf) -> PyResult<()> {
        self.0.save(path).or_raise()
    }

    /// Writes the script, the map and its images into a folder, and replaces no file.
    ///
    /// Returns the paths of the map and the script, as `cub3d replay` takes them.
    fn save_with(&self, level: &Level, folder: PathBuf) -> PyResult<(PathBuf, PathBuf)> {
        let refusal = |cause| Error::System(format!("cannot save the map: {cause}"));
        let pack = Pack::of(&level.0).map_err(refusal).or_raise()?;
        let map = pack.files().last().expect("a pack has its map");
        let mut script = self.0.0.clone();
        // Packing may have rewritten the paths of images, and so the map's hash.
        if let Some(hash) = script
            .header
            .map
            .as_mut()
            .filter(|hash| level.0.has_hash(**hash))
        {
            *hash = identity::hash(&text::decode(&map.bytes).unwrap_or_default());
        }
        let script = script.to_string();
        let script_path = folder.join("episode.replay");
        let mut files = Vec::from_iter(
            pack.files()
                .iter()
                .map(|file| (folder.join(&file.path), &file.bytes[..])),
        );
        files.push((script_path.clone(), script.as_bytes()));
        output::write_new(&files).or_raise()?;
        Ok((folder.join(&map.path), script_path))
    }

    fn __len__(&self) -> usize {
        self.0.0.ticks as usize
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<cub3d.Recording of {} ticks>", self.__len__())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (
            py.get_type::<Self>().getattr("from_text")?,
            (self.__str__(),),
        )
            .into_pyobject(py)
    }
}
