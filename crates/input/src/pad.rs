//! Gamepads. All of them act as one.

use glam::DVec2;

/// A stick that rests within this of its centre does nothing.
const DEAD_ZONE: f64 = 0.2;
/// A stick or a trigger counts as pressed above `PRESS_THRESHOLD`, until it falls back to
/// `RELEASE_THRESHOLD`.
const PRESS_THRESHOLD: f64 = 0.55;
const RELEASE_THRESHOLD: f64 = 0.4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Up,
    Right,
    Down,
    Left,
}

/// The four face buttons are named by where they are, since their letters differ from pad to pad.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PadButton {
    South,
    East,
    West,
    North,
    LeftBumper,
    RightBumper,
    LeftTrigger,
    RightTrigger,
    Start,
    Select,
    Cross(Direction),
    /// The left stick, pushed far.
    Stick(Direction),
}

impl PadButton {
    pub fn label(self) -> String {
        match self {
            Self::LeftBumper => "left bumper".into(),
            Self::RightBumper => "right bumper".into(),
            Self::LeftTrigger => "left trigger".into(),
            Self::RightTrigger => "right trigger".into(),
            Self::Cross(direction) => format!("cross {direction:?}").to_lowercase(),
            Self::Stick(direction) => format!("stick {direction:?}").to_lowercase(),
            Self::Start | Self::Select => format!("{self:?}"),
            Self::South | Self::East | Self::West | Self::North => {
                format!("{self:?}").to_lowercase()
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    LeftX,
    LeftY,
    RightX,
    RightY,
    CrossX,
    CrossY,
    LeftTrigger,
    RightTrigger,
}

#[derive(Clone, Debug, PartialEq)]
pub enum PadEvent {
    Connected(String),
    Disconnected,
    Button {
        button: PadButton,
        is_down: bool,
    },
    /// From -1 to 1, with y downwards. A trigger goes from 0.
    Axis(Axis, f64),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sticks {
    pub left: DVec2,
    pub right: DVec2,
}

#[derive(Default)]
pub struct Pad {
    raw: Sticks,
    down: Vec<PadButton>,
}

impl Pad {
    /// Returns the buttons that have changed, each with whether it is now down.
    pub fn apply(&mut self, event: &PadEvent) -> Vec<(PadButton, bool)> {
        let amounts = match *event {
            PadEvent::Connected(_) => Vec::new(),
            PadEvent::Disconnected => {
                self.raw = Sticks::default();
                self.down.iter().map(|&button| (button, 0.0)).collect()
            }
            PadEvent::Button { button, is_down } => vec![(button, is_down.into())],
            PadEvent::Axis(axis, value) => {
                self.move_stick(axis, value);
                buttons_of(axis, value)
            }
        };
        let mut changes = Vec::new();
        for (button, amount) in amounts {
            let was_down = self.down.contains(&button);
            if was_down && amount <= RELEASE_THRESHOLD {
                self.down.retain(|&other| other != button);
                changes.push((button, false));
            } else if !was_down && amount > PRESS_THRESHOLD {
                self.down.push(button);
                changes.push((button, true));
            }
        }
        changes
    }

    fn move_stick(&mut self, axis: Axis, value: f64) {
        match axis {
            Axis::LeftX => self.raw.left.x = value,
            Axis::LeftY => self.raw.left.y = value,
            Axis::RightX => self.raw.right.x = value,
            Axis::RightY => self.raw.right.y = value,
            Axis::CrossX | Axis::CrossY | Axis::LeftTrigger | Axis::RightTrigger => {}
        }
    }

    pub fn sticks(&self) -> Sticks {
        Sticks {
            left: past_dead_zone(self.raw.left),
            right: past_dead_zone(self.raw.right),
        }
    }
}

/// The buttons that an axis stands for, and how far each is pressed.
fn buttons_of(axis: Axis, value: f64) -> Vec<(PadButton, f64)> {
    use Direction::{Down, Left, Right, Up};
    use PadButton::{Cross, Stick};
    match axis {
        Axis::LeftX => vec![(Stick(Right), value), (Stick(Left), -value)],
        Axis::LeftY => vec![(Stick(Down), value), (Stick(Up), -value)],
        Axis::CrossX => vec![(Cross(Right), value), (Cross(Left), -value)],
        Axis::CrossY => vec![(Cross(Down), value), (Cross(Up), -value)],
        Axis::LeftTrigger => vec![(PadButton::LeftTrigger, value)],
        Axis::RightTrigger => vec![(PadButton::RightTrigger, value)],
        Axis::RightX | Axis::RightY => Vec::new(),
    }
}

/// The dead zone is round, and the output is rescaled to start from zero at its edge.
fn past_dead_zone(stick: DVec2) -> DVec2 {
    let push = (stick.length() - DEAD_ZONE) / (1.0 - DEAD_ZONE);
    stick.normalize_or_zero() * push.clamp(0.0, 1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stick_has_a_dead_zone_and_a_trigger_does_not_chatter() {
        let mut pad = Pad::default();
        for (value, percent) in [(0.15, 0.0), (0.6, 50.0), (1.0, 100.0)] {
            pad.apply(&PadEvent::Axis(Axis::RightX, value));
            assert_eq!((100.0 * pad.sticks().right.x).round(), percent);
        }
        let pull = |value| pad.apply(&PadEvent::Axis(Axis::RightTrigger, value)).len();
        assert_eq!([0.5, 0.6, 0.5, 0.6, 0.3].map(pull), [0, 1, 0, 0, 1]);
    }

    #[test]
    fn unplugging_lets_go_of_everything() {
        let mut pad = Pad::default();
        let up = PadButton::Stick(Direction::Up);
        assert_eq!(pad.apply(&PadEvent::Axis(Axis::LeftY, -1.0)), [(up, true)]);
        assert_eq!(pad.apply(&PadEvent::Disconnected), [(up, false)]);
        assert_eq!(pad.sticks(), Sticks::default());
    }
}
