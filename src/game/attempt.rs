//! The bot's attempt at a level.

use super::shooter::bot::{Bot, Familiarity};
use super::{Game, Outcome, Script, State, TICKS_PER_SECOND};

/// After this long, it counts as lost in the map.
pub(crate) const LONGEST_ATTEMPT_MINUTES: u64 = 30;

pub(crate) struct Attempt {
    pub end: Game,
    pub script: Script,
}

impl Attempt {
    /// It does nothing in a tile game.
    pub fn at(start: Game, familiarity: Familiarity) -> Self {
        let mut script = Script::new(start.header());
        let mut game = start;
        let mut bot = None;
        let last_tick = LONGEST_ATTEMPT_MINUTES * 60 * u64::from(TICKS_PER_SECOND);
        while let State::Shooter(shooter) = &game.state
            && game.outcome() == Outcome::Playing
            && game.ticks() < last_tick
        {
            let bot = bot.get_or_insert_with(|| Bot::new(shooter, familiarity, game.setup.seed));
            let command = bot.command(shooter, &game.events);
            script.push(command);
            game.step(command);
        }
        Self { end: game, script }
    }
}
