//! Games that start otherwise than by default.

use cub3d_format::{Error, Level};
use glam::DVec2;

use crate::{Difficulty, Game, MAX_PLAYERS, MatchOptions, Mode, Setup};

/// How a [`Game`] starts. Start from the default and set the fields that matter.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct GameOptions {
    /// The seed of all the game's random numbers. The default is 0.
    pub seed: u64,
    /// The difficulty, which matters only in a `.cub` map.
    pub difficulty: Difficulty,
    /// Overrides the map's start position, in cells east and south of the top left corner.
    pub position: Option<[f64; 2]>,
    /// With `position`: the player starts on the highest surface at or below this height, such as a
    /// deck. By default that is the floor.
    pub height: Option<f64>,
    /// Overrides the map's start heading, in compass degrees.
    pub angle: Option<f64>,
    /// From 1, the default, to [`MAX_PLAYERS`]. The first has the start, and the others the nearest
    /// free cells. More than one need a `.cub` map.
    pub players: usize,
    /// Makes the game a match, which needs a `.cub` map. By default it is none.
    pub mode: Option<Mode>,
    /// These matter only with a `mode`.
    pub match_options: MatchOptions,
}

impl Default for GameOptions {
    fn default() -> Self {
        Self {
            seed: 0,
            difficulty: Difficulty::default(),
            position: None,
            height: None,
            angle: None,
            players: 1,
            mode: None,
            match_options: MatchOptions::default(),
        }
    }
}

impl Game {
    /// A new game with these options. Like [`Game::new`], it uses the latest rules.
    ///
    /// ```
    /// # mod cub3d { pub use cub3d_format::*; pub use cub3d_game::*; }
    /// use cub3d::{Difficulty, Game, GameOptions, Level};
    ///
    /// let mut options = GameOptions::default();
    /// options.seed = 7;
    /// options.difficulty = Difficulty::Hard;
    /// options.angle = Some(90.0);
    /// let game = Game::with_options(&Level::built_in("01")?, options)?;
    /// assert_eq!(game.angle(), 90.0);
    /// # Ok::<(), cub3d::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Placement`] if the position is not free. [`Error::Input`] if the position or the
    /// angle is not finite, or the number of players is out of range. [`Error::Unsupported`] for
    /// several players or a match in a tile game, and for a deathmatch without weapons.
    pub fn with_options(level: &Level, options: GameOptions) -> Result<Self, Error> {
        let mut numbers = options
            .position
            .into_iter()
            .flatten()
            .chain(options.height)
            .chain(options.angle);
        if !numbers.all(f64::is_finite) {
            return Err(Error::Input(
                "a start's position and angle must be finite".into(),
            ));
        }
        let setup = Setup {
            players: check_players(options.players).map_err(Error::Input)?,
            seed: options.seed,
            difficulty: options.difficulty,
            position: options.position.map(DVec2::from),
            height: options.height.filter(|_| options.position.is_some()),
            angle: options.angle,
            mode: options.mode,
            match_options: options.match_options,
            ..Setup::default()
        };
        Self::with_setup(level, setup)
    }
}

pub(crate) fn check_players(count: usize) -> Result<u8, String> {
    if (1..=MAX_PLAYERS).contains(&count) {
        Ok(count as u8)
    } else {
        Err(format!("a game has from 1 to {MAX_PLAYERS} players"))
    }
}
