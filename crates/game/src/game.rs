//! A level being played, whichever of the four games it is.

use crate::header::StartPoint;
use std::fmt;

use arrayvec::ArrayVec;
use cub3d_format::digest::Digest;
use cub3d_format::{Error, Level};
use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::command::Input;
use crate::events::{EventKind, Events};
use crate::{
    Button, Command, Difficulty, Event, Header, Loadout, MatchOptions, Mode, Player, PlayerId,
    Revision, State, Ticks,
};

/// The most players that a game can have.
pub const MAX_PLAYERS: usize = 8;

/// Whether a level is over, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Outcome {
    /// The level is still being played.
    Playing,
    /// The player has reached the exit, or a deathmatch its limit.
    Won,
    /// The player is dead.
    Lost,
}

impl Outcome {
    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        match self {
            Self::Playing => "playing",
            Self::Won => "won",
            Self::Lost => "lost",
        }
    }
}

/// What decides a run besides its level and its commands.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub seed: u64,
    /// From 1 to [`MAX_PLAYERS`]. A tile game has 1.
    pub players: u8,
    pub position: Option<DVec2>,
    /// The player starts on the highest surface at or below this, and with `None` on the floor.
    pub height: Option<f64>,
    pub angle: Option<f64>,
    /// Dashes granted by each refill, in celeste.
    pub dashes: u32,
    /// Whether pacman uses the arcade rules, even on a map that does not ask for them.
    pub is_arcade: bool,
    pub difficulty: Difficulty,
    /// The loadout carried over from the previous level.
    pub carried: Option<Loadout>,
    pub revision: Revision,
    /// `None` for a game that is no match.
    pub mode: Option<Mode>,
    pub match_options: MatchOptions,
    /// In co-op, the loadout that each player has carried over.
    pub carried_by_seat: [Option<Loadout>; MAX_PLAYERS],
}

impl Setup {
    pub fn is_for_several(&self) -> bool {
        self.players > 1 || self.mode.is_some()
    }

    /// Refuses a setup that cannot start in this level.
    pub(crate) fn check(&self, level: &Level) -> Result<(), Error> {
        if self.is_for_several() && level.tile_game().is_some() {
            return Err(Error::Unsupported("a tile game has one player".into()));
        }
        if self.mode == Some(Mode::Deathmatch) && !level.features.weapons {
            let message = "a deathmatch needs the feature `weapons`";
            return Err(Error::Unsupported(message.into()));
        }
        if let Some(position) = self.position
            && let Some(obstacle) = level.obstacle(position, self.height)
        {
            let start = StartPoint {
                position,
                height: self.height,
            };
            let message = format!("cannot start at {start}: that is {obstacle}");
            return Err(Error::Placement(message));
        }
        Ok(())
    }
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            seed: 0,
            players: 1,
            position: None,
            height: None,
            angle: None,
            dashes: 1,
            is_arcade: false,
            difficulty: Difficulty::default(),
            carried: None,
            revision: Revision::LATEST,
            mode: None,
            match_options: MatchOptions::default(),
            carried_by_seat: Default::default(),
        }
    }
}

/// A level being played.
///
/// A clone shares the map and its images, so it is a cheap snapshot to go back to or to search
/// from.
///
/// ```
/// # mod cub3d { pub use cub3d_format::*; pub use cub3d_game::*; }
/// use cub3d::{Button, Command, Game, Level};
///
/// let mut game = Game::new(&Level::built_in("01")?);
/// let snapshot = game.clone();
/// game.step(Command::default().hold(Button::Forward));
/// assert_ne!(game.position(), snapshot.position());
/// # Ok::<(), cub3d::Error>(())
/// ```
#[derive(Clone)]
pub struct Game {
    #[doc(hidden)]
    pub level: Level,
    #[doc(hidden)]
    pub setup: Setup,
    #[doc(hidden)]
    pub state: State,
    #[doc(hidden)]
    pub events: Events,
    /// How long ago the level ended. Animations go on after the rules have stopped.
    #[doc(hidden)]
    pub ticks_since_end: Ticks,
    pub(crate) ticks: u64,
    /// Each player's command of the last tick, which tells a press from a hold.
    pub(crate) last_commands: [Command; MAX_PLAYERS],
}

impl fmt::Debug for Game {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Game")
            .field("level", &self.level)
            .field("ticks", &self.ticks)
            .field("outcome", &self.outcome())
            .field("position", &self.position())
            .finish_non_exhaustive()
    }
}

impl Game {
    /// A new game, at the level's start and under the latest rules.
    pub fn new(level: &Level) -> Self {
        Self::starting(level, Setup::default())
    }

    #[doc(hidden)]
    pub fn with_setup(level: &Level, setup: Setup) -> Result<Self, Error> {
        setup.check(level)?;
        Ok(Self::starting(level, setup))
    }

    /// Starts at the setup's position if that is free, and at the level's start if not.
    #[doc(hidden)]
    pub fn at_or_near(level: &Level, setup: Setup) -> Self {
        let at_start = Setup {
            position: None,
            height: None,
            angle: None,
            ..setup
        };
        Self::with_setup(level, setup).unwrap_or_else(|_| Self::starting(level, at_start))
    }

    /// The setup's position must be free.
    #[doc(hidden)]
    pub fn starting(level: &Level, mut setup: Setup) -> Self {
        // A level from an old save restarts under the revision that it was read with, so that it
        // can be saved again.
        setup.revision = setup
            .revision
            .min(Revision::latest_with(level.repair_version));
        Self {
            level: level.clone(),
            setup,
            state: State::new(level, setup),
            events: Events::reserved(),
            ticks_since_end: 0,
            ticks: 0,
            last_commands: Default::default(),
        }
    }

    /// The setup for a new run like this one. It has the latest rules, even if this run was stored
    /// under old ones.
    #[doc(hidden)]
    pub fn fresh_setup(&self) -> Setup {
        Setup {
            revision: Revision::LATEST,
            ..self.setup
        }
    }

    /// The same game, from its start.
    #[doc(hidden)]
    pub fn restarted(&self) -> Self {
        Self::starting(&self.level, self.fresh_setup())
    }

    /// The loadout that the player carries into `next`. `None` after an episode's last level, or if
    /// `next` does not ask for one.
    #[doc(hidden)]
    pub fn carried_to(&self, next: &Level) -> Option<Loadout> {
        Some(self.player().filter(|_| self.carries_into(next))?.loadout)
    }

    fn carries_into(&self, next: &Level) -> bool {
        self.level.mission().ending.is_none() && next.mission().weapons.is_some()
    }

    /// The next level's game, with the loadouts carried over from this one.
    #[doc(hidden)]
    pub fn followed_by(&self, next: &Level, mut setup: Setup) -> Self {
        if setup.mode.is_none() {
            setup.carried = self.carried_to(next);
            return Self::starting(next, setup);
        }
        setup.carried_by_seat = std::array::from_fn(|seat| {
            let player = self.players().get(seat)?;
            (player.is_present() && self.carries_into(next)).then_some(player.loadout)
        });
        Self::starting(next, setup)
    }

    /// Plays one tick, unless the level is over. A button counts as pressed if the last command did
    /// not hold it.
    ///
    /// The command is the first player's. Any others do nothing.
    pub fn step(&mut self, command: Command) {
        self.step_all(&[command]);
    }

    /// Plays one tick with a command for each player, in the order of [`Game::players`]. Players
    /// without one do nothing, and commands without a player are ignored.
    ///
    /// ```
    /// # mod cub3d { pub use cub3d_format::*; pub use cub3d_game::*; }
    /// use cub3d::{Button, Command, Game, GameOptions, Level};
    ///
    /// let mut options = GameOptions::default();
    /// options.players = 2;
    /// let mut game = Game::with_options(&Level::built_in("01")?, options)?;
    /// game.step_all(&[Command::default().hold(Button::Forward), Command::default().turn(90.0)]);
    /// assert_ne!(game.players()[0].eye().angle(), game.players()[1].eye().angle());
    /// # Ok::<(), cub3d::Error>(())
    /// ```
    pub fn step_all(&mut self, commands: &[Command]) {
        self.events.grow_older();
        if self.outcome() != Outcome::Playing {
            self.ticks_since_end = self.ticks_since_end.saturating_add(1);
            return;
        }
        let mut inputs = ArrayVec::<Input, MAX_PLAYERS>::new();
        for index in 0..usize::from(self.setup.players) {
            let command = commands.get(index).copied().unwrap_or_default();
            inputs.push(Input::new(command, self.last_commands[index]));
            self.last_commands[index] = command;
        }
        self.ticks += 1;
        if inputs[0].pressed(Button::Restart) && self.state.may_restart() {
            self.state = State::new(&self.level, self.setup);
            self.events = Events::reserved();
            return;
        }
        if let State::Shooter(shooter) = &mut self.state
            && shooter.is_new_round_due()
        {
            shooter.start_new_round(self.setup, &mut self.events);
        }
        self.state.tick(&inputs, &mut self.events);
        let ending = match self.outcome() {
            Outcome::Playing => return,
            Outcome::Won => EventKind::Win,
            Outcome::Lost => EventKind::Death,
        };
        if self.events.latest(ending).is_none() {
            self.events.report(ending, self.state.position());
        }
    }

    /// The first player, who is the only one in a game of one. `None` in a tile game.
    ///
    /// ```
    /// # mod cub3d { pub use cub3d_format::*; pub use cub3d_game::*; }
    /// use cub3d::{Game, Level};
    ///
    /// let player = Game::new(&Level::built_in("01")?).player().unwrap();
    /// assert_eq!(player.health(), 100);
    /// # Ok::<(), cub3d::Error>(())
    /// ```
    pub fn player(&self) -> Option<Player> {
        self.players().get(PlayerId::FIRST.index()).copied()
    }

    /// Every player, alive or dead. There are none in a tile game.
    pub fn players(&self) -> &[Player] {
        self.state.shooter().map_or(&[], |shooter| &shooter.players)
    }

    /// What happened in the last [step](Self::step), in order.
    pub fn events(&self) -> impl Iterator<Item = Event> {
        self.events.iter().filter(|event| event.age == 0)
    }

    /// The level that is being played.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// How many ticks have been played.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Whether the level is over, and how.
    pub fn outcome(&self) -> Outcome {
        self.state.outcome()
    }

    /// Whether a first-person game has ended in a death.
    #[doc(hidden)]
    pub fn has_ended_in_death(&self) -> bool {
        self.outcome() == Outcome::Lost && self.state.shooter().is_some()
    }

    /// Where the player is, in cells east and south of the map's top left corner. In celeste, that
    /// is the top left corner of the climber's sprite.
    pub fn position(&self) -> [f64; 2] {
        self.state.position().to_array()
    }

    /// Where the player looks, in compass degrees: 0 is north and 90 east.
    pub fn angle(&self) -> f64 {
        self.state.angle()
    }

    /// A hash that tells two runs of one level apart. It is the same on every machine, and a
    /// [recording](crate::Recording) ends on the same one in every later release.
    ///
    /// It covers the tick count, the seed, the buttons held and the random numbers; where the
    /// player is; and the game's counts, timers, supplies, weapons, doors, pickups, enemies and
    /// missiles; and heights, moving floors, switches and broken panes, in a map that has them.
    ///
    /// It leaves out the map, the feature set and the revision of the rules, and all that is only
    /// drawn or heard, such as bullet holes and events. It also leaves out some state that shows in
    /// it only ticks later, such as the way that a missile flies and the paths that enemies follow.
    /// So equal hashes are strong evidence of equal games, but no proof. [`Game::checksum`] covers
    /// everything.
    pub fn state_hash(&self) -> u64 {
        let mut digest = Digest::default();
        digest.ints([self.ticks as i64, self.setup.seed as i64]);
        for command in &self.last_commands[..self.setup.players.into()] {
            digest.ints([command.held.into()]);
        }
        self.state.digest(&mut digest);
        digest.finish()
    }

    /// The header for a recording of this game.
    #[doc(hidden)]
    pub fn header(&self) -> Header {
        let level = &self.level;
        Header {
            setup: self.setup,
            game: level.tile_game(),
            features: Some(level.features),
            rules: Some(level.rules),
            map: Some(level.hash()),
        }
    }
}
