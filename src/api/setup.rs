//! Levels that need no file, and games that start otherwise than by default.

use std::path::Path;

use glam::DVec2;

use crate::features::Features;
use crate::format::board::TileGame;
use crate::format::image::GivenImages;
use crate::format::text::{nearest, quoted};
use crate::format::{Loader, Source};
use crate::game::Setup;
use crate::{Difficulty, Error, Game, Level, Rules};

impl Level {
    /// One of the levels that are built in: `01` to `10`, or such as `pacman/1-warm-up`.
    ///
    /// # Errors
    /// [`Error::UnknownLevel`], or [`Error::Map`] for a tile game in a build without `so-long`.
    pub fn built_in(name: &str) -> Result<Self, Error> {
        let is_named =
            |source: &Source| source.path() == Path::new(name) || name_of(source) == name;
        let Some(source) = built_in_sources().find(is_named) else {
            let names: Vec<String> = Self::built_in_names().collect();
            let help = match nearest(name, names.iter().map(String::as_str)) {
                Some(name) => format!("did you mean `{name}`?"),
                None => format!("there are {}", names.join(", ")),
            };
            let message = format!("no built-in level is named {}; {help}", quoted(name));
            return Err(Error::UnknownLevel(message));
        };
        let mut loader = Loader::new(Rules::Normal, Features::BUILT);
        source.load(&mut loader).map_err(Error::Map)
    }

    /// The names that [`Level::built_in`] takes, those of the campaign first.
    pub fn built_in_names() -> impl Iterator<Item = String> {
        built_in_sources().map(|source| name_of(&source))
    }

    /// A map and its images from memory. No file is read.
    ///
    /// `name` stands in findings, and its extension tells the format. Each image is the bytes of a
    /// file, with the path that the map names it by. `builtin:` images need not be given.
    ///
    /// ```
    /// use cub3d::{Level, Rules};
    ///
    /// let map = "NO red.xpm\nSO red.xpm\nWE builtin:brick\nEA builtin:brick\n\
    ///            F 90,80,70\nC 120,170,220\n\n111\n1N1\n111\n";
    /// let red = b"/* XPM */ static char *red[] = {\"1 1 1 1\", \". c #ff0000\", \".\"};";
    /// let level = Level::from_memory("cell.cub", map, &[("red.xpm", red)], Rules::Normal)?;
    /// assert_eq!(level.size(), [3, 3]);
    /// # Ok::<(), cub3d::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Map`], with everything that is wrong with the map.
    pub fn from_memory(
        name: &str,
        text: &str,
        images: &[(&str, &[u8])],
        rules: Rules,
    ) -> Result<Self, Error> {
        Loader::new(rules, Features::BUILT)
            .with_images(Some(GivenImages::new(images.iter().copied())))
            .parse(text.as_bytes(), Path::new(name))
            .map_err(Error::Map)
    }
}

fn built_in_sources() -> impl Iterator<Item = Source> {
    let games = [None]
        .into_iter()
        .chain(TileGame::NAMED.map(|(_, game)| Some(game)));
    games.flat_map(Source::built_in).map(|(_, source)| source)
}

fn name_of(source: &Source) -> String {
    source
        .path()
        .with_extension("")
        .to_string_lossy()
        .replace('\\', "/")
}

/// How a [`Game`] starts. Start from the default and set the fields that matter.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct GameOptions {
    /// Of all its random numbers. The default is 0.
    pub seed: u64,
    /// It matters only in a `.cub` map.
    pub difficulty: Difficulty,
    /// In the place of the map's start, in cells east and south of its top left corner.
    pub position: Option<[f64; 2]>,
    /// In the place of the map's heading, in compass degrees.
    pub angle: Option<f64>,
}

impl Game {
    /// A new game. It has the latest rules, as [`Game::new`] has.
    ///
    /// ```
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
    /// [`Error::Placement`] if the position is not free, and [`Error::Input`] if it or the angle is
    /// not finite.
    pub fn with_options(level: &Level, options: GameOptions) -> Result<Self, Error> {
        let mut numbers = options.position.into_iter().flatten().chain(options.angle);
        if !numbers.all(f64::is_finite) {
            return Err(Error::Input(
                "a start's position and angle must be finite".into(),
            ));
        }
        let setup = Setup {
            seed: options.seed,
            difficulty: options.difficulty,
            position: options.position.map(DVec2::from),
            angle: options.angle,
            ..Setup::default()
        };
        Self::with_setup(level, setup)
    }
}
