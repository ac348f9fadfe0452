//! Gamepads. Threads read them and wake the window's loop, so one can be plugged in at any time.

#[cfg(feature = "gamepad")]
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "gilrs.rs")]
mod driver;

use glam::{DVec2, dvec2};

/// A stick that rests within this of its centre does nothing.
const DEAD_ZONE: f64 = 0.2;
/// A stick or a trigger counts as a button from the first of these, and until it is back under the second.
const THRESHOLDS: [f64; 2] = [0.55, 0.4];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    not(feature = "gamepad"),
    expect(dead_code, reason = "only a driver makes some of them")
)]
pub(super) enum PadButton {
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
    /// The cross, and the left stick when pushed far; each north, east, south or west, from 0.
    Cross(u8),
    Stick(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    not(feature = "gamepad"),
    expect(dead_code, reason = "only a driver makes them")
)]
pub(super) enum Axis {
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
#[cfg_attr(
    not(feature = "gamepad"),
    expect(dead_code, reason = "only a driver makes them")
)]
pub(super) enum PadEvent {
    Connected(String),
    Disconnected,
    Button(PadButton, bool),
    /// From -1 to 1, with y downwards. A trigger goes from 0.
    Axis(Axis, f64),
}

pub(super) fn listen(send: impl Fn(PadEvent) + Clone + Send + 'static) {
    #[cfg(feature = "gamepad")]
    std::thread::spawn(move || driver::listen(send));
    #[cfg(not(feature = "gamepad"))]
    drop(send);
}

/// All pads act as one.
#[derive(Default)]
pub(super) struct Pad {
    axes: [f64; 8],
    down: Vec<PadButton>,
}

impl Pad {
    /// Returns the buttons that have gone down or up.
    pub fn apply(&mut self, event: &PadEvent) -> Vec<(PadButton, bool)> {
        let amounts: Vec<(PadButton, f64)> = match *event {
            PadEvent::Connected(_) => Vec::new(),
            PadEvent::Disconnected => {
                return std::mem::take(self)
                    .down
                    .into_iter()
                    .map(|button| (button, false))
                    .collect();
            }
            PadEvent::Button(button, down) => vec![(button, down.into())],
            PadEvent::Axis(axis, value) => {
                self.axes[axis as usize] = value;
                match axis {
                    Axis::LeftX => {
                        vec![(PadButton::Stick(1), value), (PadButton::Stick(3), -value)]
                    }
                    Axis::LeftY => {
                        vec![(PadButton::Stick(2), value), (PadButton::Stick(0), -value)]
                    }
                    Axis::CrossX => {
                        vec![(PadButton::Cross(1), value), (PadButton::Cross(3), -value)]
                    }
                    Axis::CrossY => {
                        vec![(PadButton::Cross(2), value), (PadButton::Cross(0), -value)]
                    }
                    Axis::LeftTrigger => vec![(PadButton::LeftTrigger, value)],
                    Axis::RightTrigger => vec![(PadButton::RightTrigger, value)],
                    Axis::RightX | Axis::RightY => Vec::new(),
                }
            }
        };
        let change = |(button, amount): (PadButton, f64)| {
            let was_down = self.down.contains(&button);
            let is_down = amount > THRESHOLDS[usize::from(was_down)];
            self.down.retain(|&other| other != button);
            self.down.extend(is_down.then_some(button));
            (is_down != was_down).then_some((button, is_down))
        };
        amounts.into_iter().filter_map(change).collect()
    }

    /// The left and the right stick. The dead zone is round, and the range starts from nothing at its edge.
    pub fn sticks(&self) -> [DVec2; 2] {
        [
            dvec2(self.axes[0], self.axes[1]),
            dvec2(self.axes[2], self.axes[3]),
        ]
        .map(|stick| {
            stick.normalize_or_zero()
                * ((stick.length() - DEAD_ZONE) / (1.0 - DEAD_ZONE)).clamp(0.0, 1.0)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stick_has_a_dead_zone_and_a_trigger_does_not_chatter() {
        let mut pad = Pad::default();
        let pushed = [0.15, 0.6, 1.0].map(|value| {
            (
                pad.apply(&PadEvent::Axis(Axis::RightX, value)),
                (100.0 * pad.sticks()[1].x).round(),
            )
                .1
        });
        assert_eq!(pushed, [0.0, 50.0, 100.0]);
        let changes = [0.5, 0.6, 0.5, 0.6, 0.3]
            .map(|value| pad.apply(&PadEvent::Axis(Axis::RightTrigger, value)).len());
        assert_eq!(changes, [0, 1, 0, 0, 1]);
    }

    #[test]
    fn unplugging_lets_go_of_everything() {
        let mut pad = Pad::default();
        assert_eq!(
            pad.apply(&PadEvent::Axis(Axis::LeftY, -1.0)),
            [(PadButton::Stick(0), true)]
        );
        assert_eq!(
            pad.apply(&PadEvent::Disconnected),
            [(PadButton::Stick(0), false)]
        );
        assert_eq!(pad.sticks(), [DVec2::ZERO; 2]);
    }
}
