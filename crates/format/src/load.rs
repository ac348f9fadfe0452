//! The library's ways to load a level.

use std::path::Path;

use crate::board::TileGame;
use crate::image::GivenImages;
use crate::text::{nearest, quoted};
use crate::{Error, Features, Level, Loader, Rules, Source};

/// How a map is read. Start from the default and set the fields that matter. Wherever these are
/// taken, plain [`Rules`] will do too.
///
/// ```
/// # use cub3d_format as cub3d;
/// use cub3d::{Features, Level, LoadOptions};
///
/// let mut options = LoadOptions::default();
/// options.features = Features::NONE;
/// let mandatory = Level::built_in_with("01", options)?;
/// assert!(!mandatory.features().doors);
/// # Ok::<(), cub3d::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct LoadOptions {
    /// How strictly the map is checked. The default is [`Rules::Normal`].
    pub rules: Rules,
    /// The default is [`Features::ALL`].
    pub features: Features,
    /// The game that `.ber` maps are read for. Without one, each map's cells decide.
    #[doc(hidden)]
    pub game: Option<TileGame>,
}

impl From<Rules> for LoadOptions {
    fn from(rules: Rules) -> Self {
        Self {
            rules,
            ..Self::default()
        }
    }
}

impl LoadOptions {
    #[doc(hidden)]
    pub fn new(rules: Rules, features: Features, game: Option<TileGame>) -> Self {
        Self {
            rules,
            features,
            game,
        }
    }

    #[doc(hidden)]
    pub fn with_rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// A new loader, which has seen no image yet and so reads each as it is now.
    #[doc(hidden)]
    pub fn loader(self) -> Loader {
        Loader::new(self.rules, self.features).playing(self.game)
    }
}

impl Level {
    /// Reads and checks a map file, and loads the images it names.
    ///
    /// # Errors
    /// [`Error::Map`], with everything that is wrong with the file.
    pub fn load(path: impl AsRef<Path>, options: impl Into<LoadOptions>) -> Result<Self, Error> {
        let mut loader = options.into().loader();
        loader.load(path.as_ref()).map_err(Error::Map)
    }

    /// Like [`Level::load`], for a map in memory. `path` names it in findings, and images are
    /// looked for beside it.
    ///
    /// # Errors
    /// [`Error::Map`], with everything that is wrong with the map.
    pub fn from_bytes(
        bytes: &[u8],
        path: impl AsRef<Path>,
        options: impl Into<LoadOptions>,
    ) -> Result<Self, Error> {
        let mut loader = options.into().loader();
        loader.parse(bytes, path.as_ref()).map_err(Error::Map)
    }

    /// A map and its images from memory. No file is read.
    ///
    /// `name` appears in findings, and its extension selects the format. Each image is the path
    /// that the map names it by, and the bytes of its file. `builtin:` images need not be given.
    ///
    /// ```
    /// # use cub3d_format as cub3d;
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
        options: impl Into<LoadOptions>,
    ) -> Result<Self, Error> {
        let images = GivenImages::new(images.iter().copied());
        let mut loader = options.into().loader().with_images(Some(images));
        loader
            .parse(text.as_bytes(), Path::new(name))
            .map_err(Error::Map)
    }

    /// A built-in level: `01` to `10`, or a name such as `pacman/1-warm-up` or `arenas/1-moonwell`.
    ///
    /// # Errors
    /// [`Error::UnknownLevel`].
    pub fn built_in(name: &str) -> Result<Self, Error> {
        Self::built_in_with(name, LoadOptions::default())
    }

    /// Like [`Level::built_in`], with other features or rules.
    ///
    /// # Errors
    /// [`Error::UnknownLevel`], or [`Error::Map`] if the options refuse the level.
    pub fn built_in_with(name: &str, options: impl Into<LoadOptions>) -> Result<Self, Error> {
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
        let mut loader = options.into().loader();
        source.load(&mut loader).map_err(Error::Map)
    }

    /// The names that [`Level::built_in`] takes, with the campaign's first.
    pub fn built_in_names() -> impl Iterator<Item = String> {
        built_in_sources().map(|source| name_of(&source))
    }
}

fn built_in_sources() -> impl Iterator<Item = Source> {
    let games = [None]
        .into_iter()
        .chain(TileGame::NAMED.map(|(_, game)| Some(game)));
    games
        .flat_map(Source::built_in)
        .chain(Source::arenas())
        .map(|(_, source)| source)
}

fn name_of(source: &Source) -> String {
    source
        .path()
        .with_extension("")
        .to_string_lossy()
        .replace('\\', "/")
}
