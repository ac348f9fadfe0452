//! A bot that plays as a person might, to tune levels by.
//!
//! It has only a player's keys and mouse. It acts on what it saw a quarter of a second ago, its aim
//! is imprecise, and it does not always dodge. It finds no secrets and jumps no gaps. In a
//! deathmatch it knows where its rivals are, and goes for the nearest.

mod fighting;
mod goals;
mod route;
mod senses;
mod squeezes;
mod steering;
#[cfg(test)]
mod tests;

use std::ops::Deref;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::SeedableRng;

use self::fighting::Fighter;
use self::goals::Goals;
pub use self::goals::is_short_of_ammunition;
pub use self::senses::Familiarity;
use self::senses::{Senses, angle_to};
use self::steering::{BotIntent, Steering, keys_towards};
use super::{Player, PlayerId, Shooter, Usable};
use crate::events::Events;
use crate::{Button, Command, Ticks, millis};

/// The fraction of the remaining angle that the bot turns each tick.
const TURN_SHARE: f64 = 0.2;
/// In degrees a tick.
const FASTEST_TURN: f64 = 9.0;
/// In degrees: one count of the bot's mouse.
const FINEST_TURN: f64 = 0.25;
/// How long the bot stays dead in a match.
const MOURNING_TIME: Ticks = millis(2000);

/// A game, together with the player that the bot controls in it.
struct BotView<'a> {
    shooter: &'a Shooter,
    player: &'a Player,
}

impl<'a> BotView<'a> {
    fn new(shooter: &'a Shooter, id: PlayerId) -> Self {
        let player = &shooter.players[id];
        Self { shooter, player }
    }

    /// Bots take turns at a door or a switch, since two presses in one tick undo each other.
    fn must_wait_for_turn(&self) -> bool {
        let toggles = matches!(
            self.usable(self.player),
            Some(Usable::Door(_) | Usable::Switch(..))
        );
        toggles && self.time as usize % self.players.len() != self.player.id.index()
    }
}

impl Deref for BotView<'_> {
    type Target = Shooter;

    fn deref(&self) -> &Shooter {
        self.shooter
    }
}

pub struct Bot {
    id: PlayerId,
    senses: Senses,
    goals: Goals,
    steering: Steering,
    fighter: Fighter,
    last_command: Command,
}

impl Bot {
    pub fn new(game: &Shooter, id: PlayerId, familiarity: Familiarity, seed: u64) -> Self {
        Self {
            id,
            senses: Senses::new(&BotView::new(game, id), familiarity),
            goals: Goals::default(),
            steering: Steering::default(),
            // Invert the seed, so that the bot's random numbers differ from the game's.
            fighter: Fighter::new(Pcg32::seed_from_u64(!seed)),
            last_command: Command::default(),
        }
    }

    /// Makes the bot keep near another player, and leave the keys, switches and exit to them.
    pub fn follow(&mut self, leader: Option<PlayerId>) {
        self.goals.leader = leader;
    }

    pub fn command(&mut self, game: &Shooter, events: &Events) -> Command {
        let game = &BotView::new(game, self.id);
        if !game.player.is_alive || game.is_in_intermission() {
            self.goals.forget();
            self.steering = Steering::default();
            let asks_to_return = game.player.standing.ticks_dead >= MOURNING_TIME;
            let intent = BotIntent {
                press: asks_to_return.then_some(Button::Use),
                ..BotIntent::default()
            };
            self.last_command = self.command_for(intent, game);
            return self.last_command;
        }
        let is_ignored = |victim| self.fighter.has_given_up_on(victim, game.time);
        let perception = self.senses.perceive(game, events, is_ignored);
        if !self.steering.is_squeezing() {
            self.goals.review(game, &self.senses);
        }
        let fight = self.fighter.intent(game, perception);
        let intent = match fight {
            Some(fight) if self.goals.is_urgent(game) => BotIntent {
                walk: self.steering.intent(game, &mut self.goals).walk,
                ..fight
            },
            Some(fight) => fight,
            None => self.steering.intent(game, &mut self.goals),
        };
        self.last_command = self.command_for(intent, game);
        self.last_command
    }

    fn command_for(&self, intent: BotIntent, game: &BotView) -> Command {
        let turn = angle_to(game, intent.look) * TURN_SHARE;
        let counts = (turn.clamp(-FASTEST_TURN, FASTEST_TURN) / FINEST_TURN).round();
        // Adding 0 turns -0 into 0.
        let mut command = Command::default().turn(counts * FINEST_TURN + 0.0);
        for button in keys_towards(game, intent.walk) {
            command = command.hold(button);
        }
        if intent.sprints {
            command = command.hold(Button::Sprint);
        }
        match intent.press {
            Some(Button::Attack) => command.hold(Button::Attack),
            Some(Button::Use) if game.must_wait_for_turn() => command,
            Some(button) if !self.last_command.holds(button) => command.hold(button),
            _ => command,
        }
    }
}
