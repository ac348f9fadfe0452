//! The confirmed game, and a copy that runs ahead of it by the guest's unconfirmed commands.

use std::collections::VecDeque;

use cub3d_game::events::EventKind;
use cub3d_game::{Event, Game, MAX_PLAYERS, PlayerId, State};
use glam::DVec2;

use crate::message::{SeatInput, Tick};
use crate::wire_command::WireCommand;

/// The share of a correction that is still hidden after each tick.
const EASING: f64 = 0.8;
/// In cells: a larger correction shows at once. The guest's own must keep the eye out of walls.
const LARGEST_EASED: f64 = 1.5;
const LARGEST_OWN_EASED: f64 = 0.2;

/// How far from their predicted place a player is shown, to hide a correction.
#[derive(Clone, Copy, Default)]
struct Offset {
    now: DVec2,
    /// What the last tick changed it by.
    step: DVec2,
}

pub(super) struct Prediction {
    pub confirmed: Game,
    predicted: Game,
    /// The last confirmed input, which the others are guessed to go on with.
    last: Tick,
    /// The input of each tick by which `predicted` is ahead. `None` once one has proved wrong.
    guesses: Option<VecDeque<Tick>>,
    offsets: [Offset; MAX_PLAYERS],
}

impl Prediction {
    pub fn new(confirmed: Game) -> Self {
        Self {
            predicted: confirmed.clone(),
            confirmed,
            last: Tick::default(),
            guesses: None,
            offsets: Default::default(),
        }
    }

    /// Plays the host's tick, which has used up `used` of the guest's commands.
    pub fn confirm(&mut self, tick: Tick, used: u8) {
        self.confirmed.step_all(&tick.commands());
        self.last = tick;
        let guess = self.guesses.as_mut().and_then(VecDeque::pop_front);
        if used != 1 || guess != Some(tick) {
            self.guesses = None;
        }
    }

    /// The predicted game, as of the last [`Self::catch_up`] or [`Self::predict`].
    pub fn predicted(&self) -> &Game {
        &self.predicted
    }

    /// Rolls back and plays the unconfirmed commands again, if a guess was wrong. Returns whether
    /// it did.
    pub fn catch_up(
        &mut self,
        seat: Option<PlayerId>,
        unconfirmed: &VecDeque<WireCommand>,
    ) -> bool {
        if self.guesses.is_some() {
            return false;
        }
        let wrong = std::mem::replace(&mut self.predicted, self.confirmed.clone());
        self.guesses = Some(VecDeque::new());
        for &command in unconfirmed {
            self.step(seat, command);
        }
        let pairs = wrong.players().iter().zip(self.predicted.players());
        for ((before, after), offset) in pairs.zip(&mut self.offsets) {
            let is_own = Some(after.id) == seat;
            let largest = if is_own {
                LARGEST_OWN_EASED
            } else {
                LARGEST_EASED
            };
            offset.now += before.pose.position - after.pose.position;
            if offset.now.length() > LARGEST_EASED {
                *offset = Offset::default();
            }
            offset.now = offset.now.clamp_length_max(largest);
        }
        true
    }

    /// Plays the guest's next command. The prediction must have caught up.
    pub fn predict(&mut self, seat: Option<PlayerId>, command: WireCommand) {
        self.step(seat, command);
        for offset in &mut self.offsets {
            offset.step = offset.now * (EASING - 1.0);
            offset.now += offset.step;
        }
    }

    fn step(&mut self, seat: Option<PlayerId>, command: WireCommand) {
        let mut guess = Tick(self.last.0.map(|input| SeatInput {
            command: input.command.continued(),
            change: None,
        }));
        if let Some(seat) = seat {
            guess.0[seat.index()].command = command;
        }
        self.predicted.step_all(&guess.commands());
        self.guesses.get_or_insert_default().push_back(guess);
    }

    /// The game to draw. It is the predicted one, with corrections eased in. But deaths and the
    /// others' shots are as confirmed: a guess would miss some, and make up others.
    pub fn shown(&self, seat: Option<PlayerId>) -> Game {
        let mut game = self.predicted.clone();
        let is_of_others_shot = |event: &Event| {
            use EventKind::{Arrival, Attack, Impact, Wound};
            let is_brief = matches!(
                event.kind,
                Attack(_) | Impact { .. } | Wound { .. } | Arrival
            );
            is_brief && event.subject() != seat
        };
        game.events
            .replace_from(&self.confirmed.events, is_of_others_shot);
        let State::Shooter(shooter) = &mut game.state else {
            return game;
        };
        let pairs = shooter.players.iter_mut().zip(self.confirmed.players());
        for ((player, confirmed), offset) in pairs.zip(self.offsets) {
            let is_own = Some(player.id) == seat;
            let has_returned = is_own && player.is_alive;
            if !confirmed.is_alive && !has_returned {
                *player = *confirmed;
            }
            player.is_alive |= confirmed.is_alive;
            if !is_own {
                player.weapon_state = confirmed.weapon_state;
            }
            player.pose.position += offset.now;
            player.motion.step += offset.step;
        }
        game
    }
}
