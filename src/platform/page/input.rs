//! Translates the document's events to ours.

use cub3d_input::Direction::{Down, Left, Right, Up};
use cub3d_input::{
    Axis, Control, InputEvent, Key, Modifiers, MouseButton, PadButton, PadEvent, Press, Scroll,
};
use cub3d_shell::{Intent, ScreenKind};
use glam::{dvec2, vec2};
use wasm_bindgen::prelude::*;

use super::Page;

/// Maps a DOM key code to our key. The web says `Meta` where we say `Super`.
fn key(code: &str) -> Option<Key> {
    Key::named(&code.replace("Meta", "Super"))
}

fn mouse_button(number: u16) -> MouseButton {
    match number {
        0 => MouseButton::Left,
        1 => MouseButton::Middle,
        2 => MouseButton::Right,
        3 => MouseButton::Back,
        4 => MouseButton::Forward,
        other => MouseButton::Other(other),
    }
}

/// Maps a button's number in the web's standard gamepad layout to an event.
fn pad_button(number: u32, value: f64) -> Option<PadEvent> {
    let button = match number {
        0 => PadButton::South,
        1 => PadButton::East,
        2 => PadButton::West,
        3 => PadButton::North,
        4 => PadButton::LeftBumper,
        5 => PadButton::RightBumper,
        6 => return Some(PadEvent::Axis(Axis::LeftTrigger, value)),
        7 => return Some(PadEvent::Axis(Axis::RightTrigger, value)),
        8 => PadButton::Select,
        9 => PadButton::Start,
        12 => PadButton::Cross(Up),
        13 => PadButton::Cross(Down),
        14 => PadButton::Cross(Left),
        15 => PadButton::Cross(Right),
        _ => return None,
    };
    let is_down = value > 0.5;
    Some(PadEvent::Button { button, is_down })
}

#[wasm_bindgen]
impl Page {
    /// `text` is what the key types, if anything. `command` is Ctrl or Cmd.
    #[wasm_bindgen(js_name = pressKey)]
    pub fn press_key(
        &mut self,
        code: &str,
        text: &str,
        command: bool,
        shift: bool,
        is_repeat: bool,
    ) {
        let Some(key) = key(code) else {
            return;
        };
        self.handle(InputEvent::Press(Press {
            control: Control::Key(key),
            text: if command { String::new() } else { text.into() },
            modifiers: Modifiers { command, shift },
            is_repeat,
        }));
    }

    #[wasm_bindgen(js_name = releaseKey)]
    pub fn release_key(&mut self, code: &str) {
        if let Some(key) = key(code) {
            self.handle(InputEvent::Release(Control::Key(key)));
        }
    }

    /// Enters text that was typed, composed or pasted into a text field.
    #[wasm_bindgen(js_name = typeText)]
    pub fn type_text(&mut self, text: String) {
        self.handle(InputEvent::Text(text));
    }

    /// Tells the game what is printed on a key.
    #[wasm_bindgen(js_name = learnKey)]
    pub fn learn_key(&mut self, code: &str, legend: &str) {
        if let (Some(key), Ok(legend)) = (key(code), legend.parse()) {
            self.handle(InputEvent::Legend(key, legend));
        }
    }

    #[wasm_bindgen(js_name = pressButton)]
    pub fn press_button(&mut self, number: u16) {
        self.is_button_down = true;
        let control = Control::Mouse(mouse_button(number));
        self.handle(InputEvent::Press(Press::of(control)));
    }

    #[wasm_bindgen(js_name = releaseButton)]
    pub fn release_button(&mut self, number: u16) {
        self.is_button_down = false;
        self.handle(InputEvent::Release(Control::Mouse(mouse_button(number))));
    }

    /// Moves the cursor. The position is in the picture's pixels.
    #[wasm_bindgen(js_name = pointAt)]
    pub fn point_at(&mut self, x: f32, y: f32) {
        self.handle(InputEvent::Cursor(vec2(x, y)));
    }

    /// Relative mouse motion, in mouse counts to the right and down.
    pub fn look(&mut self, x: f64, y: f64) {
        self.handle(InputEvent::Motion {
            delta: dvec2(x, y),
            is_doubled: false,
        });
    }

    /// Scrolls up by this many pixels.
    pub fn scroll(&mut self, pixels: f64) {
        self.handle(InputEvent::Scroll(Scroll::Pixels(pixels)));
    }

    /// Sets a button of a gamepad, or of the touch controls.
    #[wasm_bindgen(js_name = setPadButton)]
    pub fn set_pad_button(&mut self, number: u32, value: f64) {
        if let Some(event) = pad_button(number, value) {
            self.handle(InputEvent::Pad(event));
        }
    }

    #[wasm_bindgen(js_name = setPadAxis)]
    pub fn set_pad_axis(&mut self, number: usize, value: f64) {
        let axes = [Axis::LeftX, Axis::LeftY, Axis::RightX, Axis::RightY];
        if let Some(&axis) = axes.get(number) {
            self.handle(InputEvent::Pad(PadEvent::Axis(axis, value)));
        }
    }

    /// Reports that a gamepad was connected, or with no name, disconnected.
    #[wasm_bindgen(js_name = plugPad)]
    pub fn plug_pad(&mut self, name: Option<String>) {
        let event = name.map_or(PadEvent::Disconnected, PadEvent::Connected);
        self.handle(InputEvent::Pad(event));
    }

    /// Whether the picture has the focus.
    #[wasm_bindgen(js_name = setActive)]
    pub fn set_active(&mut self, is_active: bool) {
        self.is_button_down &= is_active;
        self.handle(InputEvent::Active(is_active));
    }

    pub fn pause(&mut self) {
        if self.shell.place() == ScreenKind::Playing {
            self.ask(Intent::OpenMenu);
        }
    }

    /// Switches between the editor and a playtest.
    #[wasm_bindgen(js_name = togglePlaytest)]
    pub fn toggle_playtest(&mut self) {
        self.ask(match self.shell.place() {
            ScreenKind::Editing => Intent::StartPlaytest,
            _ => Intent::LeavePlaytest,
        });
    }

    /// Whether a finger that moves up or down from this pixel scrolls something.
    #[wasm_bindgen(js_name = scrollsAt)]
    pub fn scrolls_at(&mut self, x: f32, y: f32) -> bool {
        self.shell.scrolls_at(vec2(x, y))
    }

    /// Scrolls the card towards its end, by this many of the picture's pixels.
    #[wasm_bindgen(js_name = scrollCard)]
    pub fn scroll_card(&mut self, pixels: f32) {
        self.shell.card_view().scroll_by(pixels);
        self.serve();
    }
}

impl Page {
    fn handle(&mut self, event: InputEvent) {
        self.shell.set_time(self.began.elapsed());
        if self.by_finger {
            self.shell.handle_touch(event);
        } else {
            self.shell.handle(event);
        }
        self.serve();
    }

    fn ask(&mut self, intent: Intent) {
        self.shell.ask(intent);
        self.serve();
    }
}
