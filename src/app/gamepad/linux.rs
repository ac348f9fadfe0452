//! Gamepads through the kernel's event devices, which needs no library.

use std::collections::HashMap;
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;
use std::time::Duration;
use std::{fs, thread};

use evdev::{AbsoluteAxisCode as Abs, Device, EventSummary, InputEvent, KeyCode};

use super::{Axis, PadButton, PadEvent};

const SCAN_PERIOD: Duration = Duration::from_secs(1);

const BUTTONS: [(KeyCode, PadButton); 14] = [
    (KeyCode::BTN_SOUTH, PadButton::South),
    (KeyCode::BTN_EAST, PadButton::East),
    (KeyCode::BTN_WEST, PadButton::West),
    (KeyCode::BTN_NORTH, PadButton::North),
    (KeyCode::BTN_TL, PadButton::LeftBumper),
    (KeyCode::BTN_TR, PadButton::RightBumper),
    (KeyCode::BTN_TL2, PadButton::LeftTrigger),
    (KeyCode::BTN_TR2, PadButton::RightTrigger),
    (KeyCode::BTN_START, PadButton::Start),
    (KeyCode::BTN_SELECT, PadButton::Select),
    (KeyCode::BTN_DPAD_UP, PadButton::Cross(0)),
    (KeyCode::BTN_DPAD_RIGHT, PadButton::Cross(1)),
    (KeyCode::BTN_DPAD_DOWN, PadButton::Cross(2)),
    (KeyCode::BTN_DPAD_LEFT, PadButton::Cross(3)),
];

/// Each axis that a device has, with its least and greatest value.
type Ranges = Vec<(Abs, i32, i32)>;

pub(super) fn listen(send: impl Fn(PadEvent) + Clone + Send + 'static) {
    // A node is looked at once, and again only if it is made anew or its permissions change.
    let mut seen: HashMap<PathBuf, (i64, i64)> = HashMap::new();
    loop {
        for entry in fs::read_dir("/dev/input").into_iter().flatten().flatten() {
            let Ok(metadata) = entry.metadata() else {
                continue;
            };
            let changed = (metadata.ctime(), metadata.ctime_nsec());
            let is_new = entry.file_name().to_string_lossy().starts_with("event")
                && seen.insert(entry.path(), changed) != Some(changed);
            let device = is_new.then(|| Device::open(entry.path()).ok()).flatten();
            if let Some(device) = device.filter(|device| {
                device
                    .supported_keys()
                    .is_some_and(|keys| keys.contains(KeyCode::BTN_SOUTH))
            }) {
                let send = send.clone();
                thread::spawn(move || read(device, send));
            }
        }
        thread::sleep(SCAN_PERIOD);
    }
}

fn read(mut device: Device, send: impl Fn(PadEvent)) {
    let ranges: Ranges = device
        .get_absinfo()
        .into_iter()
        .flatten()
        .map(|(axis, info)| (axis, info.minimum(), info.maximum()))
        .collect();
    send(PadEvent::Connected(
        device.name().unwrap_or("gamepad").to_owned(),
    ));
    while let Ok(events) = device.fetch_events() {
        events
            .filter_map(|event| translate(event, &ranges))
            .for_each(&send);
    }
    send(PadEvent::Disconnected);
}

fn translate(event: InputEvent, ranges: &Ranges) -> Option<PadEvent> {
    let (code, value) = match event.destructure() {
        EventSummary::Key(_, code, value) => {
            return BUTTONS
                .iter()
                .find(|(known, _)| *known == code)
                .map(|&(_, button)| PadEvent::Button(button, value != 0));
        }
        EventSummary::AbsoluteAxis(_, code, value) => (code, value),
        _ => return None,
    };
    // Wired pads have the right stick on RX and RY. Many Bluetooth ones lack those, and use Z and RZ for it.
    let is_wired = ranges.iter().any(|&(axis, ..)| axis == Abs::ABS_RX);
    let axis = match (code, is_wired) {
        (Abs::ABS_X, _) => Axis::LeftX,
        (Abs::ABS_Y, _) => Axis::LeftY,
        (Abs::ABS_RX, _) | (Abs::ABS_Z, false) => Axis::RightX,
        (Abs::ABS_RY, _) | (Abs::ABS_RZ, false) => Axis::RightY,
        (Abs::ABS_Z | Abs::ABS_BRAKE, _) => Axis::LeftTrigger,
        (Abs::ABS_RZ | Abs::ABS_GAS, _) => Axis::RightTrigger,
        (Abs::ABS_HAT0X, _) => Axis::CrossX,
        (Abs::ABS_HAT0Y, _) => Axis::CrossY,
        _ => return None,
    };
    let &(_, least, most) = ranges
        .iter()
        .find(|&&(known, least, most)| known == code && most > least)?;
    let share = (f64::from(value) - f64::from(least)) / (f64::from(most) - f64::from(least));
    Some(PadEvent::Axis(
        axis,
        if matches!(axis, Axis::LeftTrigger | Axis::RightTrigger) {
            share
        } else {
            2.0 * share - 1.0
        },
    ))
}

#[test]
fn kernel_events_are_scaled_by_their_devices_ranges_and_layout() {
    use evdev::EventType;
    let axis = |code: Abs, value, ranges: &Ranges| {
        translate(
            InputEvent::new(EventType::ABSOLUTE.0, code.0, value),
            ranges,
        )
    };
    let wired = vec![
        (Abs::ABS_X, -32768, 32767),
        (Abs::ABS_RX, -32768, 32767),
        (Abs::ABS_Z, 0, 255),
    ];
    assert_eq!(
        axis(Abs::ABS_X, -32768, &wired),
        Some(PadEvent::Axis(Axis::LeftX, -1.0))
    );
    assert_eq!(
        axis(Abs::ABS_Z, 0, &wired),
        Some(PadEvent::Axis(Axis::LeftTrigger, 0.0))
    );
    assert_eq!(
        axis(Abs::ABS_Z, 0, &vec![(Abs::ABS_Z, 0, 255)]),
        Some(PadEvent::Axis(Axis::RightX, -1.0))
    );
    let press = InputEvent::new(EventType::KEY.0, KeyCode::BTN_START.0, 1);
    assert_eq!(
        translate(press, &wired),
        Some(PadEvent::Button(PadButton::Start, true))
    );
}
