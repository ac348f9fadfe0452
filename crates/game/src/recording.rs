//! A run as text, in the format of `--record`.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use cub3d_format::{Error, Level, file, limits, output, printable_path};

use crate::{Command, Game, Header, Script};

/// How a game was set up, and its commands for each tick. As text, it is a replay script.
///
/// ```
/// # mod cub3d { pub use cub3d_format::*; pub use cub3d_game::*; }
/// use cub3d::{Button, Command, Game, Level, Recording};
///
/// let level = Level::built_in("01")?;
/// let mut game = Game::new(&level);
/// let mut recording = Recording::new(&game);
/// for _ in 0..30 {
///     let command = Command::default().hold(Button::Forward).turn(0.5);
///     game.step(command);
///     recording.push(command);
/// }
///
/// let again: Recording = recording.to_string().parse()?;
/// assert_eq!(again.play(&level)?.state_hash(), game.state_hash());
/// # Ok::<(), cub3d::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Recording(#[doc(hidden)] pub Script);

impl Recording {
    /// An empty recording that starts as `game` did. Push every command from the first tick on.
    pub fn new(game: &Game) -> Self {
        Self(Script::new(game.header()))
    }

    /// Reads a recorded or hand-written script file.
    ///
    /// # Errors
    /// [`Error::Input`] if the file cannot be read, and [`Error::Script`] for a fault in it.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let bytes = file::read(path, limits::TEXT_FILE_BYTES)
            .map_err(|error| Error::Input(format!("{}: the file {error}", printable_path(path))))?;
        Script::read(&bytes, Script::MAX_DAYS).map(Self)
    }

    /// Writes a file. An existing one is replaced only once the new one is whole.
    ///
    /// # Errors
    /// [`Error::System`] if the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        output::write(path.as_ref(), self.to_string().as_bytes())
    }

    /// Adds one tick.
    pub fn push(&mut self, command: Command) {
        self.0.push(command);
    }

    /// Adds one tick, with the commands that [`Game::step_all`] was given.
    pub fn push_all(&mut self, commands: &[Command]) {
        self.0.extend(commands, 1);
    }

    /// The players' commands for each tick, as [`Game::step_all`] takes them.
    pub fn all_commands(&self) -> impl Iterator<Item = &[Command]> {
        self.0.all_commands()
    }

    /// The first player's command for each tick.
    pub fn commands(&self) -> impl Iterator<Item = Command> {
        self.0.commands()
    }

    /// The game before its first tick. If the level is a built-in one that has been replaced since,
    /// the game uses the old version. On any map but its own, a recording may desync.
    ///
    /// # Errors
    /// [`Error::Placement`] if its start is not free in this level, and [`Error::Map`] if the map
    /// cannot be read as it was for the recording.
    pub fn start(&self, level: &Level) -> Result<Game, Error> {
        Game::with_setup(&as_recorded(level, self.0.header)?, self.0.header.setup)
    }

    /// The game after its last tick, or when the level ended.
    ///
    /// # Errors
    /// As for [`Recording::start`].
    pub fn play(&self, level: &Level) -> Result<Game, Error> {
        Ok(self.0.play(self.start(level)?))
    }
}

/// The level as it was for the recording. It is reloaded only if the header asks for something
/// different.
fn as_recorded(level: &Level, header: Header) -> Result<Level, Error> {
    let header = Header {
        rules: header.rules.or(Some(level.rules)),
        features: header.features.or(Some(level.features)),
        game: header.game.or(level.tile_game()),
        ..header
    };
    let other_map = header.map.filter(|&hash| !level.has_hash(hash));
    let old_text = other_map.and_then(|hash| level.source.replaced_text(hash));
    let has_faults = !level.warnings().findings().is_empty();
    let guesses_differ = has_faults && header.repair_version() != level.repair_version;
    let is_read_alike = header.features == Some(level.features)
        && header.game == level.tile_game()
        && !guesses_differ;
    if is_read_alike && old_text.is_none() {
        return Ok(level.clone());
    }
    let mut loader = header.loader().with_images(level.given_images.clone());
    let text = old_text.unwrap_or(&level.text);
    level
        .source
        .load_text(text, &mut loader)
        .map_err(Error::Map)
}

impl FromStr for Recording {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Script::read(text.as_bytes(), Script::MAX_DAYS).map(Self)
    }
}

impl fmt::Display for Recording {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}
