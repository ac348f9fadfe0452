//! What is printed on the user's keys. A key is taken to be as on a US keyboard until the platform
//! says otherwise.

use std::collections::BTreeMap;

use super::event::{Control, MouseButton};
use super::key::Key;

const US_SIGNS: [(Key, &str); 11] = [
    (Key::Backquote, "`"),
    (Key::Backslash, "\\"),
    (Key::BracketLeft, "["),
    (Key::BracketRight, "]"),
    (Key::Comma, ","),
    (Key::Equal, "="),
    (Key::Minus, "-"),
    (Key::Period, "."),
    (Key::Quote, "'"),
    (Key::Semicolon, ";"),
    (Key::Slash, "/"),
];

/// macOS reserves different keys than other systems do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum System {
    Mac,
    Other,
}

impl System {
    pub const NATIVE: Self = if cfg!(target_os = "macos") {
        Self::Mac
    } else {
        Self::Other
    };
}

pub struct Keyboard {
    pub system: System,
    legends: BTreeMap<Key, char>,
}

impl Keyboard {
    pub fn new(system: System) -> Self {
        Self {
            system,
            legends: BTreeMap::new(),
        }
    }

    pub fn learn(&mut self, key: Key, legend: char) {
        // AZERTY has its digits on the same keys, though shifted.
        let is_fixed = ["Digit", "Numpad"]
            .iter()
            .any(|group| key.name().starts_with(group));
        // A keyboard in another alphabet has the US letters too.
        let is_latin = matches!(legend, '!'..='~' | '\u{a1}'..='\u{ff}');
        if is_fixed || !is_latin {
            self.legends.remove(&key);
            return;
        }
        let legend = legend.to_ascii_uppercase();
        if legend.is_ascii_alphabetic() {
            self.legends.retain(|_, known| *known != legend);
        }
        self.legends.insert(key, legend);
    }

    /// The key that is marked with a capital letter.
    pub fn key_of(&self, letter: char) -> Option<Key> {
        let learnt = self.legends.iter().find(|(_, legend)| **legend == letter);
        match learnt {
            Some((&key, _)) => Some(key),
            None => {
                Key::named(&format!("Key{letter}")).filter(|key| !self.legends.contains_key(key))
            }
        }
    }

    pub fn command_label(&self) -> &'static str {
        match self.system {
            System::Mac => "Cmd",
            System::Other => "Ctrl",
        }
    }

    pub fn label(&self, control: Control) -> String {
        match control {
            Control::Key(key) => self.key_label(key),
            Control::Mouse(MouseButton::Left | MouseButton::Right) => "Click".into(),
            Control::Mouse(MouseButton::WheelUp) => "Wheel up".into(),
            Control::Mouse(MouseButton::WheelDown) => "Wheel down".into(),
            Control::Mouse(MouseButton::Other(number)) => format!("Mouse {number}"),
            Control::Mouse(button) => format!("Mouse {button:?}"),
            Control::Pad(button) => button.label(),
        }
    }

    fn key_label(&self, key: Key) -> String {
        if let Some(legend) = self.legends.get(&key) {
            return legend.to_string();
        }
        if let Some((_, sign)) = US_SIGNS.iter().find(|(known, _)| *known == key) {
            return (*sign).into();
        }
        match key {
            Key::ShiftLeft | Key::ShiftRight => "Shift".into(),
            Key::ControlLeft | Key::ControlRight => "Ctrl".into(),
            Key::AltLeft | Key::AltRight if self.system == System::Mac => "Option".into(),
            Key::AltLeft | Key::AltRight => "Alt".into(),
            Key::Escape => "Esc".into(),
            Key::Delete => "Del".into(),
            Key::NumpadEnter => "Enter".into(),
            _ => {
                let name = key.name();
                let short = ["Key", "Digit", "Arrow"]
                    .iter()
                    .find_map(|group| name.strip_prefix(group));
                short.unwrap_or(&name).to_owned()
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_letter_follows_a_change_of_layout_and_another_alphabet_keeps_the_us_letters() {
        let mut keyboard = Keyboard::new(System::Other);
        assert_eq!(keyboard.key_of('Q'), Some(Key::KeyQ));
        keyboard.learn(Key::KeyQ, 'a');
        assert_eq!(
            ['A', 'Q'].map(|letter| keyboard.key_of(letter)),
            [Some(Key::KeyQ), None]
        );
        keyboard.learn(Key::KeyA, 'a');
        assert_eq!(
            ['A', 'Q'].map(|letter| keyboard.key_of(letter)),
            [Key::KeyA, Key::KeyQ].map(Some)
        );
        keyboard.learn(Key::KeyP, '\u{437}');
        assert_eq!(keyboard.key_of('P'), Some(Key::KeyP));
    }
}
