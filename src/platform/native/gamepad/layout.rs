//! Which of a Linux device's buttons and axes is which. The kernel's drivers do not agree.

use cub3d_input::Direction::{Down, Left, Right, Up};
use cub3d_input::PadButton::*;
use cub3d_input::{Axis, PadButton, PadEvent};
use evdev::{AbsoluteAxisCode as Abs, EventSummary, InputEvent, KeyCode};

const SONY: u16 = 0x054c;
const NINTENDO: u16 = 0x057e;

#[derive(Clone, Copy, Debug)]
pub(super) struct AxisRange {
    pub code: Abs,
    pub least: i32,
    pub most: i32,
    /// The axis's value when the device was opened.
    pub at_rest: i32,
}

pub(super) struct PadDescription {
    pub vendor: u16,
    pub buttons: Vec<KeyCode>,
    pub axes: Vec<AxisRange>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ButtonOrder {
    /// `BTN_WEST` is on the left, as the kernel's documentation has it.
    ByPlace,
    /// As on Xbox pads: X is `BTN_X`, which is another name for `BTN_NORTH`, and yet is on the
    /// left.
    ByLetter,
    /// A PlayStation pad with no driver of its own. Its buttons are numbered from `BTN_SOUTH`.
    NumberedPlayStation,
    /// A pad that reports itself as a joystick, as most cheap ones do. Its buttons are numbered
    /// from `BTN_TRIGGER`.
    NumberedJoystick,
}

#[rustfmt::skip]
const PLAYSTATION_ORDER: [PadButton; 10] = [
    West, South, East, North, LeftBumper, RightBumper, LeftTrigger, RightTrigger, Select, Start,
];
#[rustfmt::skip]
const JOYSTICK_ORDER: [PadButton; 10] = [
    North, East, South, West, LeftBumper, RightBumper, LeftTrigger, RightTrigger, Select, Start,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum RightStick {
    /// The triggers are then on Z and RZ.
    RxRy,
    /// The triggers are then on RX and RY, or on the brake and the gas.
    ZRz,
}

#[derive(Debug)]
pub(super) struct PadLayout {
    buttons: ButtonOrder,
    right_stick: RightStick,
    axes: Vec<AxisRange>,
}

impl PadLayout {
    /// `None` if the device is no gamepad.
    pub fn of(pad: PadDescription) -> Option<Self> {
        let has = |button: KeyCode| pad.buttons.contains(&button);
        let axis = |code: Abs| pad.axes.iter().find(|axis| axis.code == code);
        let rests_low = |code: Abs| axis(code).map(|axis| axis.at_rest == axis.least);
        // A trigger rests at its minimum, and a stick does not.
        let has_triggers_on_rx_ry = [Abs::ABS_RX, Abs::ABS_RY].map(rests_low) == [Some(true); 2]
            && [Abs::ABS_Z, Abs::ABS_RZ].map(rests_low) == [Some(false); 2];
        // The kernel's own drivers for these pads have no `BTN_C`.
        let is_numbered_playstation =
            has(KeyCode::BTN_C) && (pad.vendor == SONY || has_triggers_on_rx_ry);

        let buttons = if is_numbered_playstation {
            ButtonOrder::NumberedPlayStation
        } else if has(KeyCode::BTN_SOUTH) && [SONY, NINTENDO].contains(&pad.vendor) {
            ButtonOrder::ByPlace
        } else if has(KeyCode::BTN_SOUTH) {
            ButtonOrder::ByLetter
        } else if has(KeyCode::BTN_TRIGGER) && axis(Abs::ABS_X).is_some() {
            ButtonOrder::NumberedJoystick
        } else {
            return None;
        };
        let right_stick =
            if axis(Abs::ABS_RY).is_none() || is_numbered_playstation || has_triggers_on_rx_ry {
                RightStick::ZRz
            } else {
                RightStick::RxRy
            };
        Some(Self {
            buttons,
            right_stick,
            axes: pad.axes,
        })
    }

    pub fn translate(&self, event: InputEvent) -> Option<PadEvent> {
        match event.destructure() {
            EventSummary::Key(_, code, value) => Some(PadEvent::Button {
                button: self.button(code)?,
                is_down: value != 0,
            }),
            EventSummary::AbsoluteAxis(_, code, value) => self.moved(code, value),
            _ => None,
        }
    }

    fn button(&self, code: KeyCode) -> Option<PadButton> {
        let numbered = |first: KeyCode, order: &[PadButton]| {
            order
                .get(usize::from(code.0.checked_sub(first.0)?))
                .copied()
        };
        Some(match (self.buttons, code) {
            (ButtonOrder::NumberedPlayStation, _) => {
                numbered(KeyCode::BTN_SOUTH, &PLAYSTATION_ORDER)?
            }
            (ButtonOrder::NumberedJoystick, _) => numbered(KeyCode::BTN_TRIGGER, &JOYSTICK_ORDER)?,
            (ButtonOrder::ByLetter, KeyCode::BTN_NORTH)
            | (ButtonOrder::ByPlace, KeyCode::BTN_WEST) => West,
            (ButtonOrder::ByLetter, KeyCode::BTN_WEST)
            | (ButtonOrder::ByPlace, KeyCode::BTN_NORTH) => North,
            (_, KeyCode::BTN_SOUTH) => South,
            (_, KeyCode::BTN_EAST) => East,
            (_, KeyCode::BTN_TL) => LeftBumper,
            (_, KeyCode::BTN_TR) => RightBumper,
            (_, KeyCode::BTN_TL2) => LeftTrigger,
            (_, KeyCode::BTN_TR2) => RightTrigger,
            (_, KeyCode::BTN_START) => Start,
            (_, KeyCode::BTN_SELECT) => Select,
            (_, KeyCode::BTN_DPAD_UP) => Cross(Up),
            (_, KeyCode::BTN_DPAD_RIGHT) => Cross(Right),
            (_, KeyCode::BTN_DPAD_DOWN) => Cross(Down),
            (_, KeyCode::BTN_DPAD_LEFT) => Cross(Left),
            _ => return None,
        })
    }

    fn moved(&self, code: Abs, value: i32) -> Option<PadEvent> {
        let axis = match (code, self.right_stick) {
            (Abs::ABS_X, _) => Axis::LeftX,
            (Abs::ABS_Y, _) => Axis::LeftY,
            (Abs::ABS_RX, RightStick::RxRy) | (Abs::ABS_Z, RightStick::ZRz) => Axis::RightX,
            (Abs::ABS_RY, RightStick::RxRy) | (Abs::ABS_RZ, RightStick::ZRz) => Axis::RightY,
            // Joysticks have no analogue triggers, and may use these axes for anything.
            (Abs::ABS_RX | Abs::ABS_RY | Abs::ABS_Z | Abs::ABS_RZ, _)
                if self.buttons == ButtonOrder::NumberedJoystick =>
            {
                return None;
            }
            (Abs::ABS_RX | Abs::ABS_Z | Abs::ABS_BRAKE, _) => Axis::LeftTrigger,
            (Abs::ABS_RY | Abs::ABS_RZ | Abs::ABS_GAS, _) => Axis::RightTrigger,
            (Abs::ABS_HAT0X, _) => Axis::CrossX,
            (Abs::ABS_HAT0Y, _) => Axis::CrossY,
            _ => return None,
        };
        let range = self
            .axes
            .iter()
            .find(|range| range.code == code && range.most > range.least)?;
        let [least, most] = [range.least, range.most].map(f64::from);
        let share = (f64::from(value) - least) / (most - least);
        let is_trigger = matches!(axis, Axis::LeftTrigger | Axis::RightTrigger);
        Some(PadEvent::Axis(
            axis,
            if is_trigger { share } else { 2.0 * share - 1.0 },
        ))
    }
}

#[cfg(test)]
mod tests {
    use evdev::EventType;

    use super::*;

    const MICROSOFT: u16 = 0x045e;
    const STICKS_ON_RX_RY: [(Abs, i32); 5] = [
        (Abs::ABS_X, 128),
        (Abs::ABS_RX, 128),
        (Abs::ABS_RY, 128),
        (Abs::ABS_Z, 0),
        (Abs::ABS_RZ, 0),
    ];
    const STICKS_ON_Z_RZ: [(Abs, i32); 5] = [
        (Abs::ABS_X, 128),
        (Abs::ABS_RX, 0),
        (Abs::ABS_RY, 0),
        (Abs::ABS_Z, 128),
        (Abs::ABS_RZ, 128),
    ];

    fn pad(vendor: u16, buttons: &[KeyCode], axes: &[(Abs, i32)]) -> Option<PadLayout> {
        let axis = |&(code, at_rest): &(Abs, i32)| AxisRange {
            code,
            least: 0,
            most: 255,
            at_rest,
        };
        PadLayout::of(PadDescription {
            vendor,
            buttons: buttons.into(),
            axes: axes.iter().map(axis).collect(),
        })
    }

    fn pressed(pad: &PadLayout, code: KeyCode) -> PadButton {
        match pad.translate(InputEvent::new(EventType::KEY.0, code.0, 1)) {
            Some(PadEvent::Button {
                button,
                is_down: true,
            }) => button,
            other => panic!("{other:?}"),
        }
    }

    fn at_least(pad: &PadLayout, code: Abs) -> PadEvent {
        pad.translate(InputEvent::new(EventType::ABSOLUTE.0, code.0, 0))
            .unwrap()
    }

    #[test]
    fn the_left_face_button_is_west_on_xbox_and_playstation_pads_alike() {
        let xbox = pad(MICROSOFT, &[KeyCode::BTN_SOUTH], &STICKS_ON_RX_RY).unwrap();
        let playstation = pad(SONY, &[KeyCode::BTN_SOUTH], &STICKS_ON_RX_RY).unwrap();
        assert_eq!(pressed(&xbox, KeyCode::BTN_NORTH), West);
        assert_eq!(pressed(&xbox, KeyCode::BTN_WEST), North);
        assert_eq!(pressed(&playstation, KeyCode::BTN_WEST), West);
        for pad in [xbox, playstation] {
            assert_eq!(
                at_least(&pad, Abs::ABS_RX),
                PadEvent::Axis(Axis::RightX, -1.0)
            );
            assert_eq!(
                at_least(&pad, Abs::ABS_Z),
                PadEvent::Axis(Axis::LeftTrigger, 0.0)
            );
        }
    }

    #[test]
    fn triggers_on_rx_and_ry_do_not_turn_the_view() {
        // Before its first report, every axis of a device reads 0.
        let silent = STICKS_ON_Z_RZ.map(|(code, _)| (code, 0));
        for (vendor, axes) in [(SONY, silent), (0x1234, STICKS_ON_Z_RZ)] {
            let pad = pad(vendor, &[KeyCode::BTN_SOUTH, KeyCode::BTN_C], &axes).unwrap();
            assert_eq!(
                at_least(&pad, Abs::ABS_RY),
                PadEvent::Axis(Axis::RightTrigger, 0.0)
            );
            assert_eq!(
                at_least(&pad, Abs::ABS_Z),
                PadEvent::Axis(Axis::RightX, -1.0)
            );
            assert_eq!(pressed(&pad, KeyCode::BTN_EAST), South);
        }
    }

    #[test]
    fn a_pad_with_joystick_buttons_works_and_a_mouse_is_no_pad() {
        let axes = [(Abs::ABS_X, 128), (Abs::ABS_Z, 128), (Abs::ABS_RZ, 128)];
        let joystick = pad(0x0079, &[KeyCode::BTN_TRIGGER], &axes).unwrap();
        assert_eq!(pressed(&joystick, KeyCode::BTN_THUMB2), South);
        assert_eq!(pressed(&joystick, KeyCode::BTN_BASE4), Start);
        assert_eq!(
            at_least(&joystick, Abs::ABS_RZ),
            PadEvent::Axis(Axis::RightY, -1.0)
        );
        assert!(pad(MICROSOFT, &[KeyCode::BTN_LEFT], &axes).is_none());
    }
}
