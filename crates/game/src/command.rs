//! What the player asks for during one tick. Keys, the mouse and scripts all become this.

use cub3d_format::grid::SIDES;
use cub3d_format::names::name_in;
use glam::IVec2;
use serde::{Deserialize, Serialize};

/// A digital input, which is either held or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Button {
    /// Walk ahead.
    Forward,
    /// Walk backwards.
    Back,
    /// Step to the left; in a tile game, go west.
    Left,
    /// Step to the right; in a tile game, go east.
    Right,
    /// Turn anticlockwise.
    TurnLeft,
    /// Turn clockwise.
    TurnRight,
    /// Move twice as fast.
    Sprint,
    /// Operate the door, switch or lift ahead.
    Use,
    /// Punch or shoot.
    Attack,
    /// Select the fist.
    Weapon1,
    /// Select the pistol.
    Weapon2,
    /// Select the shotgun.
    Weapon3,
    /// In a tile game, go north or aim a dash upwards.
    Up,
    /// In a tile game, go south or aim a dash downwards.
    Down,
    /// Jump, in celeste and in a map with `ZONES`.
    Jump,
    /// Dash, in celeste.
    Dash,
    /// Drop a bomb, in the classic tile game.
    Bomb,
    /// Start a tile game afresh.
    Restart,
    /// Select the crossbow, once it has been found.
    Weapon4,
    /// Select the launcher, once it has been found.
    Weapon5,
    /// Select the repeater, once it has been found.
    Weapon6,
    /// Select the next weapon that has ammunition, or the first after the last.
    NextWeapon,
    /// Select the previous weapon that has ammunition.
    PreviousWeapon,
}

impl Button {
    /// The buttons' names in a replay script.
    #[doc(hidden)]
    pub const NAMED: [(&str, Self); 23] = [
        ("forward", Self::Forward),
        ("back", Self::Back),
        ("left", Self::Left),
        ("right", Self::Right),
        ("turn-left", Self::TurnLeft),
        ("turn-right", Self::TurnRight),
        ("sprint", Self::Sprint),
        ("use", Self::Use),
        ("attack", Self::Attack),
        ("weapon1", Self::Weapon1),
        ("weapon2", Self::Weapon2),
        ("weapon3", Self::Weapon3),
        ("weapon4", Self::Weapon4),
        ("weapon5", Self::Weapon5),
        ("weapon6", Self::Weapon6),
        ("next-weapon", Self::NextWeapon),
        ("previous-weapon", Self::PreviousWeapon),
        ("up", Self::Up),
        ("down", Self::Down),
        ("jump", Self::Jump),
        ("dash", Self::Dash),
        ("bomb", Self::Bomb),
        ("restart", Self::Restart),
    ];

    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        name_in(&Self::NAMED, self)
    }

    /// The button's bit in [`Command::held`], which state hashes cover.
    fn bit(self) -> u32 {
        1 << self as u32
    }

    /// The buttons that go north, east, south and west in a tile game.
    #[doc(hidden)]
    pub const DIRECTIONS: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];
}

/// How a command changes who has a player's seat, in a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SeatChange {
    /// A newcomer takes the seat.
    Join,
    /// Whoever left the seat is back, with the same score and weapons.
    Rejoin,
    Leave,
}

impl SeatChange {
    /// The actions' names in a replay script.
    pub const NAMED: [(&str, Self); 3] = [
        ("join", Self::Join),
        ("rejoin", Self::Rejoin),
        ("leave", Self::Leave),
    ];
}

/// The input of one tick. The default does nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Command {
    pub(super) held: u32,
    pub(super) turn: f64,
    pub(super) pitch: f64,
    /// Analogue movement, as `[right, ahead]`.
    pub(super) stick: [f64; 2],
    pub(super) seat_change: Option<SeatChange>,
}

impl Command {
    /// Returns this command with `button` held too.
    #[must_use]
    pub fn hold(self, button: Button) -> Self {
        Self {
            held: self.held | button.bit(),
            ..self
        }
    }

    /// Returns this command with a clockwise turn of this many degrees, as from the mouse. A value
    /// that is not finite is ignored.
    #[must_use]
    pub fn turn(self, degrees: f64) -> Self {
        Self {
            turn: finite(degrees) % 360.0,
            ..self
        }
    }

    /// Returns this command with the pitch raised by this many degrees.
    #[must_use]
    pub fn pitch(self, degrees: f64) -> Self {
        Self {
            pitch: finite(degrees),
            ..self
        }
    }

    /// Returns this command with analogue stick movement. Each axis is from -1 to 1.
    #[must_use]
    pub fn walk(self, right: f64, ahead: f64) -> Self {
        Self {
            stick: [right, ahead].map(|part| finite(part).clamp(-1.0, 1.0)),
            ..self
        }
    }

    #[doc(hidden)]
    pub fn with_seat_change(self, seat_change: Option<SeatChange>) -> Self {
        Self {
            seat_change,
            ..self
        }
    }

    /// The turn, the pitch and the stick's two axes.
    #[doc(hidden)]
    pub fn analogue(self) -> [f64; 4] {
        [self.turn, self.pitch, self.stick[0], self.stick[1]]
    }

    #[doc(hidden)]
    pub fn release(self, button: Button) -> Self {
        Self {
            held: self.held & !button.bit(),
            ..self
        }
    }

    #[doc(hidden)]
    pub fn holds(self, button: Button) -> bool {
        self.held & button.bit() != 0
    }
}

fn finite(value: f64) -> f64 {
    if value.is_finite() { value } else { 0.0 }
}

/// A command together with the previous tick's, so that the rules can detect presses.
#[derive(Clone, Copy)]
pub struct Input {
    pub command: Command,
    before: Command,
}

impl Input {
    pub fn new(command: Command, before: Command) -> Self {
        Self { command, before }
    }

    pub fn holds(self, button: Button) -> bool {
        self.command.holds(button)
    }

    pub fn pressed(self, button: Button) -> bool {
        self.holds(button) && !self.before.holds(button)
    }

    /// The direction whose button has just been pressed.
    pub fn pressed_direction(self) -> Option<IVec2> {
        let side = Button::DIRECTIONS
            .into_iter()
            .position(|button| self.pressed(button))?;
        Some(SIDES[side])
    }

    /// -1, 0 or 1. Opposite buttons cancel.
    pub fn axis(self, negative: Button, positive: Button) -> i32 {
        i32::from(self.holds(positive)) - i32::from(self.holds(negative))
    }
}
