//! The bot's attempt at a level.

use super::shooter::bot::{Bot, Familiarity};
use super::{Game, Outcome, Script, State, TICKS_PER_SECOND};

/// After this long, the bot counts as lost in the map.
pub(crate) const LONGEST_ATTEMPT_MINUTES: u64 = 30;

pub struct Attempt {
    pub end: Game,
    pub script: Script,
}

impl Attempt {
    /// Lets the bot play from `start`. In a tile game it plays no ticks.
    pub fn at(start: Game, familiarity: Familiarity) -> Self {
        Self::watched(start, familiarity, || ())
    }

    /// Like `at`, and calls `on_second` for each second that is played.
    pub fn watched(start: Game, familiarity: Familiarity, on_second: impl Fn()) -> Self {
        let mut script = Script::new(start.header());
        let mut game = start;
        let mut bot = None;
        let last_tick = LONGEST_ATTEMPT_MINUTES * 60 * u64::from(TICKS_PER_SECOND);
        while let State::Shooter(shooter) = &game.state
            && game.outcome() == Outcome::Playing
            && game.ticks() < last_tick
        {
            let bot = bot.get_or_insert_with(|| {
                Bot::new(
                    shooter,
                    crate::PlayerId::FIRST,
                    familiarity,
                    game.setup.seed,
                )
            });
            let command = bot.command(shooter, &game.events);
            script.push(command);
            game.step(command);
            if game.ticks().is_multiple_of(TICKS_PER_SECOND.into()) {
                on_second();
            }
        }
        Self { end: game, script }
    }
}
