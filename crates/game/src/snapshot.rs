//! A game's whole state as bytes, to roll back to or to send to another program.
//!
//! The bytes are a seal, the level's identity and the state, the last two by serde and postcard.
//! They follow the layout of the rules' own types, so only the version of cub3d that wrote them
//! reads them. A [`Recording`](crate::Recording) is the form that lasts.

use std::borrow::Cow;

use cub3d_format::Error;
use cub3d_format::digest::Digest;
use glam::IVec2;
use postcard::ser_flavors::Flavor;
use serde::{Deserialize, Serialize};

use crate::events::Events;
use crate::options::check_players;
use crate::{Command, Game, MAX_PLAYERS, Revision, Setup, State, Ticks};

/// Raise it with any change to a type that a snapshot holds. A test says when.
pub const VERSION: u32 = 4;

/// All of a game but its level.
#[derive(Serialize, Deserialize)]
struct Snapshot<'a> {
    setup: Setup,
    ticks: u64,
    ticks_since_end: Ticks,
    last_commands: [Command; MAX_PLAYERS],
    state: Cow<'a, State>,
    events: Cow<'a, Events>,
}

/// Hashes what postcard writes, and keeps none of it.
struct Hasher(Digest);

impl Flavor for Hasher {
    type Output = u64;

    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.0.bytes(&[byte]);
        Ok(())
    }

    fn finalize(self) -> postcard::Result<u64> {
        Ok(self.0.finish())
    }
}

fn hash_of(value: &impl Serialize) -> u64 {
    postcard::serialize_with_flavor(value, Hasher(Digest::default())).expect("hashing cannot fail")
}

type Seal = [u8; 8];

fn seal_of(contents: &[u8]) -> Seal {
    let mut digest = Digest::default();
    digest.bytes(contents);
    digest.finish().to_le_bytes()
}

/// Puts a seal before the contents, by which damage is found.
#[doc(hidden)]
pub fn sealed(contents: &[u8]) -> Vec<u8> {
    [&seal_of(contents), contents].concat()
}

/// Whether an offset is no step, or one step along a row or a column.
pub(crate) fn is_step(offset: IVec2) -> bool {
    offset.as_i64vec2().abs().element_sum() <= 1
}

impl Game {
    fn as_snapshot(&self) -> Snapshot<'_> {
        Snapshot {
            setup: self.setup,
            ticks: self.ticks,
            ticks_since_end: self.ticks_since_end,
            last_commands: self.last_commands,
            state: Cow::Borrowed(&self.state),
            events: Cow::Borrowed(&self.events),
        }
    }

    /// A hash that is equal for two levels that play alike.
    fn level_identity(&self) -> u64 {
        let level = &self.level;
        let game = level.tile_game().map(|game| game.name());
        let reading = Revision::latest_with(level.repair_version);
        hash_of(&(level.hash(), level.features.names(), game, reading))
    }

    /// A hash of the whole state: all that [`Game::snapshot`] writes. Two games of one level with
    /// the same checksum go on alike.
    ///
    /// It is the same on every machine. Unlike [`Game::state_hash`], it may change with a release.
    pub fn checksum(&self) -> u64 {
        hash_of(&self.as_snapshot())
    }

    /// The whole state as bytes, without the level. [`Game::restore`] reads them.
    ///
    /// They are for rolling back, and for sending to a program with the same version of cub3d. To
    /// keep a game, use a [`Recording`](crate::Recording).
    ///
    /// ```
    /// # mod cub3d { pub use cub3d_format::*; pub use cub3d_game::*; }
    /// use cub3d::{Button, Command, Game, Level};
    ///
    /// let mut game = Game::new(&Level::built_in("01")?);
    /// game.step(Command::default().hold(Button::Forward));
    ///
    /// let mut elsewhere = Game::new(&Level::built_in("01")?);
    /// elsewhere.restore(&game.snapshot())?;
    /// assert_eq!(elsewhere.checksum(), game.checksum());
    /// # Ok::<(), cub3d::Error>(())
    /// ```
    pub fn snapshot(&self) -> Vec<u8> {
        let contents = (VERSION, self.level_identity(), self.as_snapshot());
        sealed(&postcard::to_allocvec(&contents).expect("every state can be written"))
    }

    /// Replaces the whole state, options included, with a [snapshot](Game::snapshot) of a game of
    /// the same level.
    ///
    /// # Errors
    /// [`Error::Input`] if the bytes are damaged, or are from another level or another version of
    /// cub3d. The game is then unchanged.
    pub fn restore(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let refusal = |cause: &str| Error::Input(format!("cannot restore the snapshot: {cause}"));
        let damaged = || refusal("it is damaged, or is no snapshot");
        let (seal, contents) = bytes.split_first_chunk().ok_or_else(damaged)?;
        if *seal != seal_of(contents) {
            return Err(damaged());
        }
        let ((version, level), rest): ((u32, u64), _) =
            postcard::take_from_bytes(contents).map_err(|_| damaged())?;
        if version != VERSION {
            return Err(refusal("it is from another version of cub3d"));
        }
        if level != self.level_identity() {
            return Err(refusal(
                "it is of another map, or of one loaded with other options",
            ));
        }
        let snapshot: Snapshot<'_> = postcard::from_bytes(rest).map_err(|_| damaged())?;
        let Snapshot {
            setup,
            ticks,
            ticks_since_end,
            last_commands,
            state,
            events,
        } = snapshot;
        let mut state = state.into_owned();
        let players = state.shooter().map_or(1, |shooter| shooter.players.len());
        if check_players(players) != Ok(setup.players) || setup.check(&self.level).is_err() {
            return Err(damaged());
        }
        // Each mode has enemies and starts of its own.
        let of_mode = (setup.mode != self.setup.mode).then(|| State::new(&self.level, setup));
        if !state.attach(of_mode.as_ref().unwrap_or(&self.state)) {
            return Err(damaged());
        }
        *self = Self {
            level: self.level.clone(),
            setup,
            state,
            events: events.into_owned(),
            ticks_since_end,
            ticks,
            last_commands,
        };
        Ok(())
    }
}
