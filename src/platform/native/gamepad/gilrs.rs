//! Gamepads on Windows and macOS.

use std::time::{Duration, Instant};

use cub3d_input::{Axis, Direction, PadButton, PadEvent};
use gilrs::{Button, EventType, Gilrs};

fn button(button: Button) -> Option<PadButton> {
    Some(match button {
        Button::South => PadButton::South,
        Button::East => PadButton::East,
        Button::West => PadButton::West,
        Button::North => PadButton::North,
        Button::LeftTrigger => PadButton::LeftBumper,
        Button::RightTrigger => PadButton::RightBumper,
        Button::Start => PadButton::Start,
        Button::Select => PadButton::Select,
        Button::DPadUp => PadButton::Cross(Direction::Up),
        Button::DPadRight => PadButton::Cross(Direction::Right),
        Button::DPadDown => PadButton::Cross(Direction::Down),
        Button::DPadLeft => PadButton::Cross(Direction::Left),
        _ => return None,
    })
}

/// gilrs has y upwards.
fn axis(axis: gilrs::Axis, value: f64) -> Option<PadEvent> {
    Some(match axis {
        gilrs::Axis::LeftStickX => PadEvent::Axis(Axis::LeftX, value),
        gilrs::Axis::LeftStickY => PadEvent::Axis(Axis::LeftY, -value),
        gilrs::Axis::RightStickX => PadEvent::Axis(Axis::RightX, value),
        gilrs::Axis::RightStickY => PadEvent::Axis(Axis::RightY, -value),
        gilrs::Axis::DPadX => PadEvent::Axis(Axis::CrossX, value),
        gilrs::Axis::DPadY => PadEvent::Axis(Axis::CrossY, -value),
        _ => return None,
    })
}

pub(super) fn names() -> Result<Vec<String>, String> {
    /// The system reports the pads that are already there as events, on another thread.
    const QUIET: Duration = Duration::from_millis(300);
    const LONGEST: Duration = Duration::from_secs(1);
    let mut pads = Gilrs::new().map_err(|error| format!("they cannot be read: {error}"))?;
    let start = Instant::now();
    while pads.next_event_blocking(Some(QUIET)).is_some() && start.elapsed() < LONGEST {}
    Ok(pads.gamepads().map(|(_, pad)| pad.name().into()).collect())
}

pub(super) fn listen(send: impl Fn(PadEvent)) {
    let Ok(mut pads) = Gilrs::new() else { return };
    loop {
        let Some(event) = pads.next_event_blocking(None) else {
            continue;
        };
        let translated = match event.event {
            EventType::Connected => Some(PadEvent::Connected(
                pads.gamepad(event.id).name().to_owned(),
            )),
            EventType::Disconnected => Some(PadEvent::Disconnected),
            EventType::ButtonPressed(pressed, _) => {
                button(pressed).map(|button| PadEvent::Button {
                    button,
                    is_down: true,
                })
            }
            EventType::ButtonReleased(released, _) => {
                button(released).map(|button| PadEvent::Button {
                    button,
                    is_down: false,
                })
            }
            EventType::ButtonChanged(Button::LeftTrigger2, value, _) => {
                Some(PadEvent::Axis(Axis::LeftTrigger, value.into()))
            }
            EventType::ButtonChanged(Button::RightTrigger2, value, _) => {
                Some(PadEvent::Axis(Axis::RightTrigger, value.into()))
            }
            EventType::AxisChanged(moved, value, _) => axis(moved, value.into()),
            _ => None,
        };
        if let Some(event) = translated {
            send(event);
        }
    }
}
