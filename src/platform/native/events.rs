//! Translates winit's keyboard and mouse events to ours.

use cub3d_input::{Control, InputEvent, Key, Modifiers, MouseButton, Press, Scroll};
use glam::dvec2;
use winit::event::{self as native, Ime, KeyEvent, MouseScrollDelta, WindowEvent};
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;

#[derive(Default)]
pub(super) struct Translator {
    modifiers: Modifiers,
    /// The next `CursorMoved` only reports where the cursor is, and may be no real movement.
    expects_resting_cursor: bool,
}

impl Translator {
    pub fn translate(&mut self, event: &WindowEvent) -> Vec<InputEvent> {
        match *event {
            WindowEvent::CursorEntered { .. } | WindowEvent::Focused(true) => {
                self.expects_resting_cursor = true;
                Vec::new()
            }
            WindowEvent::ModifiersChanged(modifiers) => {
                let state = modifiers.state();
                self.modifiers = Modifiers {
                    command: state.control_key() || state.super_key(),
                    shift: state.shift_key(),
                };
                Vec::new()
            }
            // Synthetic presses report keys that were already down when the window got the focus.
            WindowEvent::KeyboardInput {
                ref event,
                is_synthetic: true,
                ..
            } if event.state.is_pressed() => Vec::new(),
            WindowEvent::KeyboardInput { ref event, .. } => self.key_events(event),
            WindowEvent::Ime(Ime::Commit(ref text)) => vec![InputEvent::Text(text.clone())],
            WindowEvent::MouseInput { state, button, .. } => {
                let control = Control::Mouse(mouse_button(button));
                vec![match state {
                    native::ElementState::Pressed => InputEvent::Press(Press {
                        modifiers: self.modifiers,
                        ..Press::of(control)
                    }),
                    native::ElementState::Released => InputEvent::Release(control),
                }]
            }
            WindowEvent::CursorMoved { position, .. } => {
                let position = dvec2(position.x, position.y).as_vec2();
                let is_resting = std::mem::take(&mut self.expects_resting_cursor);
                vec![if is_resting {
                    InputEvent::RestingCursor(position)
                } else {
                    InputEvent::Cursor(position)
                }]
            }
            WindowEvent::MouseWheel { delta, .. } => vec![InputEvent::Scroll(match delta {
                MouseScrollDelta::LineDelta(_, lines) => Scroll::Lines(lines.into()),
                MouseScrollDelta::PixelDelta(pixels) => Scroll::Pixels(pixels.y),
            })],
            _ => Vec::new(),
        }
    }

    fn key_events(&self, event: &KeyEvent) -> Vec<InputEvent> {
        let Some(key) = key(event.physical_key) else {
            let text = event.text.as_deref().filter(|_| event.state.is_pressed());
            return Vec::from_iter(text.map(|text| InputEvent::Text(text.into())));
        };
        if !event.state.is_pressed() {
            return vec![InputEvent::Release(Control::Key(key))];
        }
        let mut events = Vec::new();
        if let Some(legend) = event
            .key_without_modifiers()
            .to_text()
            .and_then(|text| text.parse().ok())
        {
            events.push(InputEvent::Legend(key, legend));
        }
        events.push(InputEvent::Press(Press {
            control: Control::Key(key),
            text: event.text.as_deref().unwrap_or_default().into(),
            modifiers: self.modifiers,
            is_repeat: event.repeat,
        }));
        events
    }
}

/// Our keys have the same names as winit's.
pub(super) fn key(physical: PhysicalKey) -> Option<Key> {
    let code: KeyCode = match physical {
        PhysicalKey::Code(code) => code,
        PhysicalKey::Unidentified(_) => return None,
    };
    Key::named(&format!("{code:?}"))
}

fn mouse_button(button: native::MouseButton) -> MouseButton {
    match button {
        native::MouseButton::Left => MouseButton::Left,
        native::MouseButton::Right => MouseButton::Right,
        native::MouseButton::Middle => MouseButton::Middle,
        native::MouseButton::Back => MouseButton::Back,
        native::MouseButton::Forward => MouseButton::Forward,
        native::MouseButton::Other(number) => MouseButton::Other(number),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_that_winit_knows_is_one_of_ours() {
        use winit::platform::scancode::PhysicalKeyExtScancode;
        let all = (0..1024).map(PhysicalKey::from_scancode);
        let known: Vec<PhysicalKey> = all
            .filter(|key| matches!(key, PhysicalKey::Code(_)))
            .collect();
        assert!(known.len() > 80);
        for physical in known {
            assert!(key(physical).is_some(), "{physical:?}");
        }
    }
}
