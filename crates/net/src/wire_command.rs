//! A command as it is sent: whole numbers, so that every value is one that the rules can take.

use cub3d_game::{Button, Command};
use serde::{Deserialize, Serialize};

/// Angles are in hundredths of a degree, and the stick in hundredths of its travel.
const STEPS: f64 = 100.0;
const FULL_TURN: i32 = 360 * STEPS as i32;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct WireCommand {
    /// A bit for each of [`Button::NAMED`].
    held: u32,
    turn: i16,
    pitch: i16,
    stick: [i8; 2],
}

/// Wraps a turn into half a circle either way.
fn wrapped(turn: i32) -> i16 {
    ((turn % FULL_TURN + FULL_TURN * 3 / 2) % FULL_TURN - FULL_TURN / 2) as i16
}

impl WireCommand {
    /// The nearest to `command`.
    pub fn of(command: Command) -> Self {
        let [turn, pitch, right, ahead] = command.analogue().map(|it| (it * STEPS).round());
        let bits = Button::NAMED.iter().zip(0..);
        Self {
            held: bits
                .map(|(&(_, it), bit)| u32::from(command.holds(it)) << bit)
                .sum(),
            turn: wrapped(turn as i32),
            pitch: pitch as i16,
            stick: [right as i8, ahead as i8],
        }
    }

    /// What is lost of an angle when it is sent, in degrees.
    pub fn rounding_error(degrees: f64) -> f64 {
        degrees - (degrees * STEPS).round() / STEPS
    }

    pub fn command(self) -> Command {
        let [right, ahead] = self.stick.map(|it| f64::from(it) / STEPS);
        let analogue = Command::default()
            .turn(f64::from(self.turn) / STEPS)
            .pitch(f64::from(self.pitch) / STEPS)
            .walk(right, ahead);
        let bits = Button::NAMED.iter().zip(0..);
        let held = bits.filter(|&(_, bit)| self.held >> bit & 1 == 1);
        held.fold(analogue, |command, (&(_, button), _)| command.hold(button))
    }

    /// What a player who goes on as before would send next: the same buttons, and a still mouse.
    pub fn continued(self) -> Self {
        Self {
            turn: 0,
            pitch: 0,
            ..self
        }
    }

    /// This command and the next in one tick. No turn and no button is lost.
    pub fn merged_with(self, next: Self) -> Self {
        Self {
            held: self.held | next.held,
            turn: wrapped(i32::from(self.turn) + i32::from(next.turn)),
            pitch: self.pitch.saturating_add(next.pitch),
            stick: next.stick,
        }
    }
}
