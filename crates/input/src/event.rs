//! Input events, as a platform reports them.

use std::time::Duration;

use glam::{DVec2, Vec2};
use serde::{Deserialize, Serialize};

use super::key::Key;
use super::pad::{PadButton, PadEvent};

const PIXELS_PER_NOTCH: f64 = 40.0;
/// How often smooth scrolling may change a setting.
const SMOOTH_STEP_PERIOD: Duration = Duration::from_millis(500);

/// Settings files hold these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MouseButton {
    Left,
    Right,
    Middle,
    Back,
    Forward,
    Other(u16),
    /// A notch of the wheel counts as a click.
    WheelUp,
    WheelDown,
}

impl MouseButton {
    /// The button that turning the wheel by these notches clicks.
    pub fn of_notches(notches: i32) -> Self {
        if notches > 0 {
            Self::WheelUp
        } else {
            Self::WheelDown
        }
    }
}

/// A key, mouse button or pad button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Control {
    Key(Key),
    Mouse(MouseButton),
    /// The pad's layout is fixed, so it is never stored.
    #[serde(skip)]
    Pad(PadButton),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modifiers {
    /// Ctrl, or Cmd.
    pub command: bool,
    pub shift: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Press {
    pub control: Control,
    /// The text that the press types.
    pub text: String,
    pub modifiers: Modifiers,
    pub is_repeat: bool,
}

impl Press {
    pub fn of(control: Control) -> Self {
        Self {
            control,
            text: String::new(),
            modifiers: Modifiers::default(),
            is_repeat: false,
        }
    }
}

/// A scroll amount. Positive is upwards.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scroll {
    /// A wheel's notches. Free-running wheels and some trackpads send fractions.
    Lines(f64),
    /// A trackpad's pixels.
    Pixels(f64),
}

#[derive(Clone, Debug, PartialEq)]
pub enum InputEvent {
    Press(Press),
    Release(Control),
    /// Text that comes from no single key: it is composed, or pasted.
    Text(String),
    /// The character printed on a key. This comes before the key's press, or for all keys at once.
    Legend(Key, char),
    /// The cursor has moved to this position, in window pixels.
    Cursor(Vec2),
    /// The cursor's position as the window found it. The cursor has not moved.
    RestingCursor(Vec2),
    /// Raw mouse motion, while the cursor is captured. Some systems send each event twice.
    Motion {
        delta: DVec2,
        is_doubled: bool,
    },
    Scroll(Scroll),
    Pad(PadEvent),
    /// Whether the window has the focus and can be seen.
    Active(bool),
}

/// The device that the user last used. Hints name that device's controls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Device {
    /// The keyboard and the mouse.
    Keys,
    Pad,
    Touch,
}

impl InputEvent {
    /// The device that this event shows to be in use. A nudged mouse or a drifting stick does not
    /// count.
    pub fn device(&self) -> Option<Device> {
        const PUSHED: f64 = 0.5;
        match self {
            Self::Press(_) | Self::Scroll(_) => Some(Device::Keys),
            Self::Pad(PadEvent::Button { is_down: true, .. }) => Some(Device::Pad),
            Self::Pad(PadEvent::Axis(_, value)) if value.abs() > PUSHED => Some(Device::Pad),
            _ => None,
        }
    }
}

/// Accumulates scrolling into whole notches.
#[derive(Default)]
pub struct Wheel {
    fraction: f64,
    /// Smooth scrolling changes no setting before this time.
    rests_until: Duration,
}

impl Wheel {
    pub fn notches(&mut self, scroll: Scroll) -> i32 {
        let turned = match scroll {
            Scroll::Lines(lines) => lines,
            Scroll::Pixels(pixels) => pixels / PIXELS_PER_NOTCH,
        };
        let total = self.fraction + turned;
        self.fraction = total.fract();
        total as i32
    }

    /// Like `notches`, but rate-limited for changing a setting, so that brushing a trackpad does
    /// not race through its values.
    pub fn deliberate_notches(&mut self, scroll: Scroll, now: Duration) -> i32 {
        match scroll {
            Scroll::Pixels(_) => 0,
            Scroll::Lines(lines) if lines.fract() == 0.0 => lines as i32,
            Scroll::Lines(_) if now < self.rests_until => 0,
            Scroll::Lines(_) => {
                let step = self.notches(scroll).signum();
                if step != 0 {
                    self.rests_until = now + SMOOTH_STEP_PERIOD;
                }
                step
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wheels_and_trackpads_both_scroll_by_notches() {
        let mut wheel = Wheel::default();
        let scrolls = [
            Scroll::Lines(2.0),
            Scroll::Pixels(-25.0),
            Scroll::Pixels(-25.0),
        ];
        assert_eq!(scrolls.map(|scroll| wheel.notches(scroll)), [2, 0, -1]);
    }

    #[test]
    fn a_second_of_swiping_changes_a_setting_little_or_not_at_all() {
        let steps_in_a_second = |scroll: Scroll| {
            let mut wheel = Wheel::default();
            let times = (0..100).map(|event| Duration::from_millis(10 * event));
            times
                .map(|now| wheel.deliberate_notches(scroll, now))
                .sum::<i32>()
        };
        assert_eq!(steps_in_a_second(Scroll::Pixels(30.0)), 0);
        assert_eq!(steps_in_a_second(Scroll::Lines(0.7)), 2);
        assert_eq!(steps_in_a_second(Scroll::Lines(1.0)), 100);
    }
}
