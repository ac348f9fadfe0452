//! Keys, buttons, the mouse and the sticks to one command a tick.

use std::collections::HashMap;

use glam::{DVec2, dvec2};
use winit::event::{KeyEvent, MouseScrollDelta};
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;

use super::bindings::{Bindings, Control};
use super::gamepad::Pad;
use super::pointer::{Pointer, PointerKind};
use super::store::Settings;
use crate::{Button, Command};

/// At a sensitivity of 1: for the mouse, and for a stick that is pushed all the way for a tick.
const DEGREES_PER_COUNT: f64 = 0.1;
const STICK_DEGREES: DVec2 = dvec2(3.2, 1.6);
/// Touchpads scroll by pixels.
const PIXELS_PER_NOTCH: f64 = 40.0;

pub(super) struct Controls {
    pub bindings: Bindings,
    pub pad: Pad,
    /// Degrees, clockwise and upwards, that no tick has consumed yet.
    pub look: DVec2,
    /// What movement to the right and down is multiplied by.
    gain: DVec2,
    held: Vec<Control>,
    /// Pressed since the last tick, so that a press shorter than a tick still counts for one.
    tapped: Vec<Control>,
    pointer: Pointer,
    notches: f64,
    /// What is printed on the keys that have been pressed so far.
    labels: HashMap<KeyCode, String>,
}

impl Controls {
    pub fn new(pointer: PointerKind) -> Self {
        let (pad, look, held, tapped, labels) = Default::default();
        let bindings = Bindings::new(None, &Settings::default());
        Self {
            bindings,
            pad,
            look,
            gain: dvec2(1.0, -1.0),
            held,
            tapped,
            pointer: Pointer::new(pointer),
            notches: 0.0,
            labels,
        }
    }

    pub fn configure(&mut self, bindings: Bindings, settings: &Settings) {
        (self.bindings, self.gain) = (
            bindings,
            dvec2(1.0, if settings.invert { 1.0 } else { -1.0 }) * settings.sensitivity,
        );
    }

    pub fn set(&mut self, control: Control, down: bool) {
        self.held.retain(|&held| held != control);
        if down {
            self.held.push(control);
            self.tapped.push(control);
        }
    }

    /// Releases may never arrive once the focus has gone.
    pub fn release_all(&mut self) {
        self.held.clear();
        self.tapped.clear();
        self.pointer.forget_position();
    }

    pub fn move_mouse(&mut self, event: DVec2, doubled: bool) {
        self.look += self.pointer.movement(event, doubled) * DEGREES_PER_COUNT * self.gain;
    }

    /// Returns the whole notches that the wheel has now turned upwards.
    pub fn scroll(&mut self, delta: MouseScrollDelta) -> i32 {
        let notches = self.notches
            + match delta {
                MouseScrollDelta::LineDelta(_, lines) => f64::from(lines),
                MouseScrollDelta::PixelDelta(pixels) => pixels.y / PIXELS_PER_NOTCH,
            };
        self.notches = notches.fract();
        notches as i32
    }

    pub fn next_command(&mut self) -> Command {
        let [walk, look] = if self.bindings.game.is_none() {
            self.pad.sticks()
        } else {
            [DVec2::ZERO; 2]
        };
        // Squared, so that a stick aims finely near its centre.
        self.look += (self.pointer.tick() * DEGREES_PER_COUNT
            + look * look.length() * STICK_DEGREES)
            * self.gain;
        // Rounded, so that a recording is short and yet exact. The rest of a turn waits for the next tick.
        let [walk, look] = [walk, self.look].map(|exact| (exact * 1000.0).round() / 1000.0);
        self.look -= look;
        let is_down =
            |control: &Control| self.held.contains(control) || self.tapped.contains(control);
        let down = self
            .bindings
            .table
            .iter()
            .filter(|(_, controls)| controls.iter().any(is_down));
        let command = down.fold(
            Command::default()
                .turn(look.x)
                .pitch(look.y)
                .walk(walk.x, -walk.y),
            |command, &(button, _)| command.hold(button),
        );
        self.tapped.clear();
        command
    }

    pub fn learn_label(&mut self, event: &KeyEvent) {
        if let (PhysicalKey::Code(code), Some(text)) =
            (event.physical_key, event.key_without_modifiers().to_text())
            && text.chars().all(|character| character.is_ascii_graphic())
        {
            self.labels.insert(code, text.to_uppercase());
        }
    }

    /// What is printed on a key: as on a US keyboard, until the key has been pressed.
    pub fn label(&self, control: Control) -> String {
        let Control::Key(code) = control else {
            return "Click".into();
        };
        let name = format!("{code:?}");
        let plain = match code {
            KeyCode::ShiftLeft | KeyCode::ShiftRight => "Shift".into(),
            KeyCode::ControlLeft | KeyCode::ControlRight => "Ctrl".into(),
            _ => ["Key", "Digit", "Arrow"]
                .into_iter()
                .fold(name.clone(), |name, noise| name.replace(noise, "")),
        };
        // AZERTY has its digits on the same keys, though shifted.
        self.labels
            .get(&code)
            .filter(|_| !name.starts_with("Digit"))
            .cloned()
            .unwrap_or(plain)
    }

    /// For one action, all its controls. For several, the first control of each.
    pub fn labels(&self, bindings: &Bindings, buttons: &[Button]) -> String {
        let (each, separator) = if buttons.len() == 1 {
            (3, ", ")
        } else {
            (1, " ")
        };
        let mut labels: Vec<String> = buttons
            .iter()
            .flat_map(|&button| bindings.of(button).take(each))
            .map(|control| self.label(control))
            .collect();
        labels.dedup();
        labels.join(separator)
    }
}

#[cfg(test)]
mod tests {
    use winit::dpi::PhysicalPosition;

    use super::*;
    use crate::app::gamepad::{Axis, PadEvent};

    #[test]
    fn a_press_shorter_than_a_tick_counts_for_one_tick() {
        let mut controls = Controls::new(PointerKind::Auto);
        controls.set(Control::Key(KeyCode::KeyE), true);
        controls.set(Control::Key(KeyCode::KeyE), false);
        assert_eq!(
            [controls.next_command(), controls.next_command()],
            [Command::default().hold(Button::Use), Command::default()]
        );
    }

    #[test]
    fn a_button_stays_down_while_either_of_its_keys_is() {
        let mut controls = Controls::new(PointerKind::Auto);
        controls.set(Control::Key(KeyCode::KeyW), true);
        controls.set(Control::Key(KeyCode::ArrowUp), true);
        controls.next_command();
        controls.set(Control::Key(KeyCode::KeyW), false);
        assert!(controls.next_command().holds(Button::Forward));
        controls.release_all();
        assert_eq!(controls.next_command(), Command::default());
    }

    #[test]
    fn wheels_and_touchpads_both_scroll_by_notches() {
        let mut controls = Controls::new(PointerKind::Auto);
        let swipe = MouseScrollDelta::PixelDelta(PhysicalPosition::new(0.0, -25.0));
        assert_eq!(
            [MouseScrollDelta::LineDelta(0.0, 2.0), swipe, swipe]
                .map(|delta| controls.scroll(delta)),
            [2, 0, -1]
        );
    }

    #[test]
    fn a_pad_walks_looks_and_fires_and_looking_can_be_inverted() {
        let mut controls = Controls::new(PointerKind::Auto);
        for (axis, value) in [
            (Axis::LeftY, -0.6),
            (Axis::RightY, -1.0),
            (Axis::RightTrigger, 1.0),
        ] {
            controls
                .pad
                .apply(&PadEvent::Axis(axis, value))
                .into_iter()
                .for_each(|(button, down)| controls.set(Control::Pad(button), down));
        }
        let expected = Command::default().walk(0.0, 0.5).hold(Button::Attack);
        assert_eq!(controls.next_command(), expected.pitch(1.6));
        controls.configure(
            controls.bindings.clone(),
            &Settings {
                invert: true,
                sensitivity: 2.0,
                ..Settings::default()
            },
        );
        assert_eq!(controls.next_command(), expected.pitch(-3.2));
    }
}
