//! The rules, one fixed tick at a time.
//!
//! A game is a pure function of its level, its setup and its commands: no clock, file or GPU, no hash-map order, and
//! no trigonometry from the platform. That is what makes a replay give the same hash everywhere.

mod command;
mod header;
mod recorder;
mod script;
pub(crate) mod shooter;

use glam::DVec2;

pub(crate) use self::command::Input;
pub use self::command::{Button, Command};
pub(crate) use self::header::{Header, parse_number, parse_point};
pub(crate) use self::recorder::Recorder;
pub(crate) use self::script::Script;
use self::shooter::Shooter;
use crate::digest::Digest;
use crate::format::maze::{Pose, Tile};
use crate::{Error, Level};

/// How many times a second [`Game::step`] is meant to be called.
pub const TICKS_PER_SECOND: u32 = 60;

/// A number of ticks.
pub(crate) type Ticks = u32;

pub(crate) const fn millis(time: u32) -> Ticks {
    time * TICKS_PER_SECOND / 1000
}

/// What decides a run besides its level and its commands.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Setup {
    pub seed: u64,
    pub position: Option<DVec2>,
    pub angle: Option<f64>,
}

/// A level being played.
#[derive(Clone, Debug)]
pub struct Game {
    pub(crate) level: Level,
    pub(crate) shooter: Shooter,
    setup: Setup,
    ticks: u64,
    last_command: Command,
}

impl Game {
    /// A new game, at the level's start.
    pub fn new(level: &Level) -> Self {
        Self::starting(level, Setup::default(), level.maze.start)
    }

    pub(crate) fn with_setup(level: &Level, setup: Setup) -> Result<Self, Error> {
        let start = Pose {
            position: setup.position.unwrap_or(level.maze.start.position),
            angle: setup.angle.unwrap_or(level.maze.start.angle).rem_euclid(360.0),
        };
        let obstacle = match level.maze.tile(start.cell()) {
            Tile::Floor | Tile::Sprite(_) => return Ok(Self::starting(level, setup, start)),
            Tile::Door { .. } => "in a door",
            Tile::Wall(_) if level.maze.cells.contains(start.cell()) => "in a wall",
            Tile::Wall(_) => "outside the map",
        };
        let (DVec2 { x, y }, usual) = (start.position, level.maze.start.position);
        Err(Error::Input(format!(
            "cannot start at {x},{y}: that is {obstacle}; the map starts at {},{}",
            usual.x, usual.y
        )))
    }

    fn starting(level: &Level, setup: Setup, start: Pose) -> Self {
        let shooter = Shooter::new(level.maze.clone(), level.features, start);
        Self { level: level.clone(), shooter, setup, ticks: 0, last_command: Command::default() }
    }

    /// Plays one tick. A button counts as pressed if the last command did not hold it.
    pub fn step(&mut self, command: Command) {
        self.shooter.tick(Input::new(command, self.last_command));
        self.last_command = command;
        self.ticks += 1;
    }

    /// How many ticks have been played.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Where the player is, in cells east and south of the map's top left corner.
    pub fn position(&self) -> [f64; 2] {
        self.shooter.pose.position.to_array()
    }

    /// Where the player looks, in compass degrees: 0 is north and 90 east.
    pub fn angle(&self) -> f64 {
        self.shooter.pose.angle
    }

    /// A hash of the whole state, the same on every machine.
    pub fn state_hash(&self) -> u64 {
        let mut digest = Digest::new();
        digest.ints([self.ticks as i64, self.setup.seed as i64, self.last_command.held.into()]);
        self.shooter.digest(&mut digest);
        digest.finish()
    }

    /// What a recording of this game starts with.
    pub(crate) fn header(&self) -> Header {
        Header {
            setup: self.setup,
            features: Some(self.level.features),
            rules: Some(self.level.rules),
            map: Some(self.level.hash),
        }
    }
}
