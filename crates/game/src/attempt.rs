//! The bot's attempt at a level, alone or with more of its kind.

use arrayvec::ArrayVec;

use super::shooter::bot::{Bot, Familiarity, is_short_of_ammunition};
use super::shooter::{Actor, Shooter};
use super::{Command, Game, MAX_PLAYERS, Outcome, PlayerId, Script, State, TICKS_PER_SECOND};

/// After this long, the bot counts as lost in the map.
pub(crate) const LONGEST_ATTEMPT_MINUTES: u64 = 30;

pub struct Attempt {
    pub end: Game,
    /// The first player's commands.
    pub script: Script,
    pub timings: Timings,
}

/// In ticks.
#[derive(Clone, Copy, Default)]
pub struct Timings {
    /// From a boss's first wound to its death.
    pub boss_fight: u64,
    /// For which the first player was short of ammunition.
    pub shortage: u64,
}

impl Timings {
    fn add_tick(&mut self, shooter: &Shooter) {
        let is_wounded = |boss: &Actor| boss.health < boss.species.health;
        self.boss_fight += u64::from(shooter.actors.boss().is_some_and(is_wounded));
        self.shortage += u64::from(is_short_of_ammunition(&shooter.player().loadout));
    }
}

/// A bot for each player. The first leads the others.
fn party(shooter: &Shooter, familiarity: Familiarity, seed: u64) -> Vec<Bot> {
    let bot = |id: PlayerId| {
        let mut bot = Bot::new(shooter, id, familiarity, seed ^ u64::from(id.0) << 32);
        bot.follow((id != PlayerId::FIRST).then_some(PlayerId::FIRST));
        bot
    };
    shooter.players.ids().map(bot).collect()
}

impl Attempt {
    /// Lets the bot play from `start`. In a tile game it plays no ticks.
    pub fn at(start: Game, familiarity: Familiarity) -> Self {
        Self::watched(start, familiarity, || ())
    }

    /// Like `at`, and calls `on_second` for each second that is played.
    pub fn watched(start: Game, familiarity: Familiarity, on_second: impl Fn()) -> Self {
        let mut script = Script::new(start.header());
        let mut timings = Timings::default();
        let mut game = start;
        let mut bots = None;
        let last_tick = LONGEST_ATTEMPT_MINUTES * 60 * u64::from(TICKS_PER_SECOND);
        while let State::Shooter(shooter) = &game.state
            && game.outcome() == Outcome::Playing
            && game.ticks() < last_tick
        {
            timings.add_tick(shooter);
            let bots = bots.get_or_insert_with(|| party(shooter, familiarity, game.setup.seed));
            let commands = bots
                .iter_mut()
                .map(|bot| bot.command(shooter, &game.events));
            let commands = ArrayVec::<Command, MAX_PLAYERS>::from_iter(commands);
            script.push(commands[0]);
            game.step_all(&commands);
            if game.ticks().is_multiple_of(TICKS_PER_SECOND.into()) {
                on_second();
            }
        }
        Self {
            end: game,
            script,
            timings,
        }
    }
}
