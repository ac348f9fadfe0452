//! Keys, buttons and the mouse to one command a tick.

use std::collections::HashMap;

use glam::DVec2;
use winit::event::{KeyEvent, MouseScrollDelta};
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;

use super::bindings::Control;
use super::pointer::{Pointer, PointerKind};
use crate::{Button, Command};

/// At a sensitivity of 1.
const DEGREES_PER_COUNT: f64 = 0.1;
/// In tenths.
const SENSITIVITIES: std::ops::RangeInclusive<i32> = 1..=50;
/// Touchpads scroll by pixels.
const PIXELS_PER_NOTCH: f64 = 40.0;

pub(super) struct Controls {
    pub bindings: Vec<(Control, Button)>,
    held: Vec<Control>,
    /// Pressed since the last tick, so that a press shorter than a tick still counts for one.
    tapped: Vec<Control>,
    pointer: Pointer,
    /// Degrees, clockwise and upwards, that no tick has consumed yet.
    pub look: DVec2,
    sensitivity: i32,
    notches: f64,
    /// What is printed on the keys that have been pressed so far.
    labels: HashMap<KeyCode, String>,
}

impl Controls {
    pub fn new(pointer: PointerKind, bindings: Vec<(Control, Button)>) -> Self {
        let (held, tapped, labels) = Default::default();
        Self {
            bindings,
            held,
            tapped,
            pointer: Pointer::new(pointer),
            look: DVec2::ZERO,
            sensitivity: 10,
            notches: 0.0,
            labels,
        }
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
        let movement = self.pointer.movement(event, doubled);
        self.look(movement);
    }

    fn look(&mut self, movement: DVec2) {
        self.look += movement * DVec2::new(1.0, -1.0) * DEGREES_PER_COUNT * f64::from(self.sensitivity) / 10.0;
    }

    /// Returns the new sensitivity once the wheel has turned a whole notch.
    pub fn scroll(&mut self, delta: MouseScrollDelta) -> Option<f64> {
        self.notches += match delta {
            MouseScrollDelta::LineDelta(_, lines) => f64::from(lines),
            MouseScrollDelta::PixelDelta(pixels) => pixels.y / PIXELS_PER_NOTCH,
        };
        let whole = self.notches as i32;
        self.notches = self.notches.fract();
        self.sensitivity = self.sensitivity.saturating_add(whole).clamp(*SENSITIVITIES.start(), *SENSITIVITIES.end());
        (whole != 0).then_some(f64::from(self.sensitivity) / 10.0)
    }

    pub fn next_command(&mut self) -> Command {
        let late = self.pointer.tick();
        self.look(late);
        // Rounded, so that a recording is short and yet exact. The rest waits for the next tick.
        let look = (self.look * 1000.0).round() / 1000.0;
        self.look -= look;
        let down =
            self.bindings.iter().filter(|(control, _)| self.held.contains(control) || self.tapped.contains(control));
        let command =
            down.fold(Command::default().turn(look.x).pitch(look.y), |command, &(_, button)| command.hold(button));
        self.tapped.clear();
        command
    }

    pub fn learn_label(&mut self, event: &KeyEvent) {
        if let (PhysicalKey::Code(code), Some(text)) = (event.physical_key, event.key_without_modifiers().to_text())
            && text.chars().all(|character| character.is_ascii_graphic())
        {
            self.labels.insert(code, text.to_uppercase());
        }
    }

    /// What is printed on a key: as on a US keyboard, until the key has been pressed.
    pub fn key_label(&self, code: KeyCode) -> String {
        let plain =
            || ["Key", "Digit", "Arrow"].into_iter().fold(format!("{code:?}"), |name, noise| name.replace(noise, ""));
        match code {
            KeyCode::ShiftLeft | KeyCode::ShiftRight => "Shift".into(),
            _ => self
                .labels
                .get(&code)
                .filter(|_| !format!("{code:?}").starts_with("Digit"))
                .cloned()
                .unwrap_or_else(plain),
        }
    }

    /// For one button, all its controls. For several, the first control of each.
    pub fn labels(&self, buttons: &[Button]) -> String {
        let label = |&(control, _): &(Control, Button)| match control {
            Control::Key(code) => self.key_label(code),
            Control::Mouse(_) => "Click".into(),
        };
        let (each, separator) = if buttons.len() == 1 { (2, ", ") } else { (1, " ") };
        let bound = buttons
            .iter()
            .flat_map(|&button| self.bindings.iter().filter(move |binding| binding.1 == button).take(each));
        let mut labels: Vec<String> = bound.map(label).collect();
        labels.dedup();
        labels.join(separator)
    }
}

#[cfg(test)]
mod tests {
    use winit::dpi::PhysicalPosition;

    use super::*;

    fn controls() -> Controls {
        Controls::new(PointerKind::Auto, crate::app::bindings::defaults(None))
    }

    #[test]
    fn a_press_shorter_than_a_tick_counts_for_one_tick() {
        let mut controls = controls();
        controls.set(Control::Key(KeyCode::KeyE), true);
        controls.set(Control::Key(KeyCode::KeyE), false);
        assert_eq!(
            [controls.next_command(), controls.next_command()],
            [Command::default().hold(Button::Use), Command::default()]
        );
    }

    #[test]
    fn a_button_stays_down_while_either_of_its_keys_is() {
        let mut controls = controls();
        controls.set(Control::Key(KeyCode::KeyW), true);
        controls.set(Control::Key(KeyCode::ArrowUp), true);
        controls.next_command();
        controls.set(Control::Key(KeyCode::KeyW), false);
        assert!(controls.next_command().holds(Button::Forward));
        controls.release_all();
        assert_eq!(controls.next_command(), Command::default());
    }

    #[test]
    fn wheels_and_touchpads_both_step_the_sensitivity_within_its_range() {
        let mut controls = controls();
        assert_eq!(controls.scroll(MouseScrollDelta::LineDelta(0.0, 2.0)), Some(1.2));
        let swipe = MouseScrollDelta::PixelDelta(PhysicalPosition::new(0.0, -25.0));
        assert_eq!([controls.scroll(swipe), controls.scroll(swipe)], [None, Some(1.1)]);
        assert_eq!(controls.scroll(MouseScrollDelta::LineDelta(0.0, -99.0)), Some(0.1));
    }
}
