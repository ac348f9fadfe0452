//! A level being played, and the bot that can play it.

use cub3d_engine::{Difficulty, Features, GameOptions, Mode, Outcome, Viewpoint};
use cub3d_game::GameKind;
use cub3d_game::shooter::bot::{self, Familiarity};
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::arguments::{choice, commands};
use crate::errors::OrRaise;
use crate::level::Level;
use crate::records::{self, Record};
use crate::renderer::Sight;
use crate::threads::{Signals, detached};

/// A level being played. It is a pure function of its level, its options and its commands.
///
/// `position` is (x, y) and `angle` is in compass degrees; they replace the map's start. `copy.copy`
/// is cheap, and gives a game that goes on by itself.
///
/// `mode` makes it a match: "coop" or "deathmatch". A deathmatch ends at `frags` or after `minutes`;
/// 0 is no limit. With `friendly_fire`, the players of co-op can hurt each other.
#[pyclass(module = "cub3d")]
pub struct Game(pub cub3d_engine::Game);

impl Game {
    fn identity(&self) -> (u64, Features) {
        (self.0.level().hash(), self.0.level().features())
    }

    fn player_at(&self, index: usize) -> PyResult<&cub3d_engine::Player> {
        if self.0.players().is_empty() {
            return Err(PyValueError::new_err("only a `.cub` map has players"));
        }
        let missing = || PyIndexError::new_err(format!("the game has no player {index}"));
        self.0.players().get(index).ok_or_else(missing)
    }
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (level, *, seed = 0, difficulty = "normal", position = None, angle = None, players = 1,
        mode = None, frags = 20, minutes = 0, friendly_fire = false))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn new(
        level: &Level,
        seed: u64,
        difficulty: &str,
        position: Option<[f64; 2]>,
        angle: Option<f64>,
        players: usize,
        mode: Option<&str>,
        frags: u16,
        minutes: u16,
        friendly_fire: bool,
    ) -> PyResult<Self> {
        let mut options = GameOptions::default();
        options.seed = seed;
        options.difficulty = choice("difficulty", &Difficulty::NAMED, difficulty)?;
        options.position = position;
        options.angle = angle;
        options.players = players;
        options.mode = mode
            .map(|mode| choice("mode", &Mode::NAMED, mode))
            .transpose()?;
        options.match_options.frags = frags;
        options.match_options.minutes = minutes;
        options.match_options.friendly_fire = friendly_fire;
        cub3d_engine::Game::with_options(&level.0, options)
            .map(Self)
            .or_raise()
    }

    /// Holds some actions for so many ticks, or until the level is over. Returns the events.
    ///
    /// The actions are the words of a replay script, such as "forward attack turn=1.5". For
    /// several players, give a list with a string for each.
    #[pyo3(signature = (actions = None, ticks = 1))]
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: Option<Bound<'py, PyAny>>,
        ticks: u64,
    ) -> PyResult<Vec<Record<'py>>> {
        let commands = commands(actions, GameKind::of(self.0.level()), self.0.setup.players)?;
        let game = &mut self.0;
        let events = detached(py, || {
            let mut signals = Signals::default();
            let mut events = Vec::new();
            for _ in 0..ticks {
                signals.check()?;
                game.step_all(&commands);
                events.extend(game.events().map(|event| (game.ticks(), event)));
                if game.outcome() != Outcome::Playing {
                    break;
                }
            }
            PyResult::Ok(events)
        })?;
        events
            .into_iter()
            .map(|(tick, event)| records::event(py, tick, event))
            .collect()
    }

    /// The level that is being played.
    #[getter]
    fn level(&self) -> Level {
        Level(self.0.level().clone())
    }

    /// How many ticks have been played.
    #[getter]
    fn ticks(&self) -> u64 {
        self.0.ticks()
    }

    /// "playing", "won" or "lost".
    #[getter]
    fn outcome(&self) -> &'static str {
        self.0.outcome().name()
    }

    /// The first player's (x, y), in any kind of game.
    #[getter]
    fn position(&self) -> (f64, f64) {
        self.0.position().into()
    }

    /// The first player of a `.cub` map.
    #[getter]
    fn player<'py>(&self, py: Python<'py>) -> PyResult<Record<'py>> {
        records::player(py, self.player_at(0)?)
    }

    /// Every player, alive or dead. A tile game has none.
    #[getter]
    fn players<'py>(&self, py: Python<'py>) -> PyResult<Vec<Record<'py>>> {
        self.0
            .players()
            .iter()
            .map(|player| records::player(py, player))
            .collect()
    }

    /// What happened in the last tick.
    #[getter]
    fn events<'py>(&self, py: Python<'py>) -> PyResult<Vec<Record<'py>>> {
        self.0
            .events()
            .map(|event| records::event(py, self.0.ticks(), event))
            .collect()
    }

    /// Every enemy and barrel, dead or alive, and every item that lies about, seen or not.
    #[getter]
    fn things<'py>(&self, py: Python<'py>) -> PyResult<Vec<Record<'py>>> {
        self.0
            .things()
            .map(|thing| records::thing(py, thing))
            .collect()
    }

    /// The doors of every kind, in reading order.
    #[getter]
    fn doors<'py>(&self, py: Python<'py>) -> PyResult<Vec<Record<'py>>> {
        self.0.doors().map(|door| records::cell(py, door)).collect()
    }

    /// A hash that tells two runs apart. A recording ends on the same one in every release.
    #[getter]
    fn state_hash(&self) -> u64 {
        self.0.state_hash()
    }

    /// A hash of all that a snapshot holds.
    #[getter]
    fn checksum(&self) -> u64 {
        self.0.checksum()
    }

    /// A cell as it is now.
    fn cell<'py>(&self, py: Python<'py>, x: i32, y: i32) -> PyResult<Record<'py>> {
        records::cell(py, self.0.cell([x, y]))
    }

    /// The first wall, door, floor or ceiling along a ray, or None for the sky.
    fn cast_ray<'py>(
        &self,
        py: Python<'py>,
        origin: [f64; 3],
        direction: [f64; 3],
    ) -> PyResult<Option<Record<'py>>> {
        self.0
            .cast_ray(origin, direction)
            .map(|hit| records::hit(py, hit))
            .transpose()
    }

    /// What a sign or a trigger is telling a player.
    #[pyo3(signature = (player = 0))]
    fn message(&self, player: usize) -> Option<&str> {
        self.0.message(player)
    }

    /// One player's view of the game as it is now.
    fn seen_by(&self, player: usize) -> PyResult<Sight> {
        Ok(Sight::of_player(
            self.0.clone(),
            self.player_at(player)?.id(),
        ))
    }

    /// The game as it is now, players included, from a camera at (x, y, z).
    #[pyo3(signature = (position, angle, pitch = 0.0))]
    fn seen_from(&self, position: [f64; 3], angle: f64, pitch: f64) -> Sight {
        Sight::of_game(
            self.0.clone(),
            Viewpoint::new(position, angle).with_pitch(pitch),
        )
    }

    /// The whole state, without the level. Only this version of cub3d reads it.
    fn snapshot(&self) -> Vec<u8> {
        self.0.snapshot()
    }

    /// Takes on a snapshot of any game of this level. After an error the game is unchanged.
    fn restore(&mut self, snapshot: &[u8]) -> PyResult<()> {
        self.0.restore(snapshot).or_raise()
    }

    fn __repr__(&self) -> String {
        format!(
            "<cub3d.Game of {}, {} after {} ticks>",
            self.0.level().name(),
            self.outcome(),
            self.ticks()
        )
    }

    fn __copy__(&self) -> Self {
        Self(self.0.clone())
    }

    fn __deepcopy__(&self, _memo: Bound<'_, PyAny>) -> Self {
        self.__copy__()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (py.get_type::<Self>(), (self.level(),), self.snapshot()).into_pyobject(py)
    }

    fn __setstate__(&mut self, snapshot: &[u8]) -> PyResult<()> {
        self.restore(snapshot)
    }
}

/// The bot of `cub3d bot`, which plays as a person might. It knows the way to the exit.
///
/// Ask it once in each tick of the game that it was made for.
#[pyclass(module = "cub3d")]
pub struct Bot {
    bot: bot::Bot,
    /// The hash and the features of its level.
    level: (u64, Features),
    player: usize,
}

#[pymethods]
impl Bot {
    #[new]
    #[pyo3(signature = (game, player = 0))]
    fn new(game: &Game, player: usize) -> PyResult<Self> {
        let id = game.player_at(player)?.id();
        let shooter = game.0.state.shooter().expect("it has a player");
        Ok(Self {
            bot: bot::Bot::new(
                shooter,
                id,
                Familiarity::KnowsTheWay,
                game.0.setup.seed ^ (player as u64) << 32,
            ),
            level: game.identity(),
            player,
        })
    }

    /// What it does in the next tick, as `Game.step` takes it.
    fn actions(&mut self, game: &Game) -> PyResult<String> {
        game.player_at(self.player)?;
        let shooter = game
            .0
            .state
            .shooter()
            .filter(|_| game.identity() == self.level);
        let shooter =
            shooter.ok_or_else(|| PyValueError::new_err("the bot was made for another level"))?;
        Ok(self.bot.command(shooter, &game.0.events).actions())
    }
}
