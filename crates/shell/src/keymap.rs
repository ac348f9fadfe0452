//! The shortcut table, resolved for the user's keyboard and the current screen.

use cub3d_game::Button;
use cub3d_input::{Bindings, Control, Device, Key, Keyboard, Modifiers, PadButton, Press};

use super::shortcuts::{Chord, IN_LEVEL, Intent, SHORTCUTS, Scope, ScreenKind, Shortcut};

/// A chord resolved to a physical control.
#[derive(Clone, Copy, Debug, PartialEq)]
struct KeyCombo {
    control: Control,
    modifiers: Modifiers,
}

pub(super) struct Keymap<'a> {
    pub scope: Scope,
    pub keyboard: &'a Keyboard,
    /// The bindings of the scope's game.
    pub bindings: Bindings,
    /// The active device. Labels name only its controls.
    pub device: Device,
}

impl Keymap<'_> {
    fn rows(&self) -> impl Iterator<Item = &'static Shortcut> {
        SHORTCUTS.iter().filter(|row| row.applies(self.scope))
    }

    fn is_taken_by_position(&self, key: Key) -> bool {
        // A card counts as play, since the player's hand is on the keys before it closes.
        let is_bound = IN_LEVEL.contains(&self.scope.place)
            && self.bindings.button_of(Control::Key(key)).is_some();
        is_bound
            || self
                .rows()
                .flat_map(|row| row.chords)
                .any(|(chord, _)| *chord == Chord::At(key))
    }

    /// Resolves a chord. `None` if this keyboard has no free key for it.
    fn combo(&self, chord: Chord, intent: Intent) -> Option<KeyCombo> {
        // Restart may share its key: the tile games bind that key to restart too.
        let is_free = |key: &Key| intent == Intent::Restart || !self.is_taken_by_position(*key);
        let free_key_of = |letter: char| self.keyboard.key_of(letter).filter(is_free);
        let control = match chord {
            Chord::At(key) | Chord::Shift(key) => Control::Key(key),
            Chord::Unbound(key) => Control::Key(Some(key).filter(is_free)?),
            Chord::Letter(letter) | Chord::ShiftLetter(letter) => {
                Control::Key(free_key_of(letter)?)
            }
            Chord::LetterOrAt(letter, key) => Control::Key(free_key_of(letter).unwrap_or(key)),
            Chord::Command(letter) | Chord::CommandShift(letter) => {
                Control::Key(self.keyboard.key_of(letter)?)
            }
            Chord::Pad(button) => Control::Pad(button),
        };
        let modifiers = Modifiers {
            command: matches!(chord, Chord::Command(_) | Chord::CommandShift(_)),
            shift: matches!(
                chord,
                Chord::CommandShift(_) | Chord::Shift(_) | Chord::ShiftLetter(_)
            ),
        };
        Some(KeyCombo { control, modifiers })
    }

    fn combos(&self, row: &'static Shortcut) -> impl Iterator<Item = (KeyCombo, Intent)> {
        row.chords
            .iter()
            .filter_map(|&(chord, intent)| Some((self.combo(chord, intent)?, intent)))
    }

    /// The shortcut that a press matches, and its intent.
    pub fn find(&self, press: &Press) -> Option<(&'static Shortcut, Intent)> {
        let with = |modifiers: Modifiers| {
            let wanted = KeyCombo {
                control: press.control,
                modifiers,
            };
            self.rows().find_map(|row| {
                let (_, intent) = self.combos(row).find(|(combo, _)| *combo == wanted)?;
                Some((row, intent))
            })
        };
        let unshifted = Modifiers {
            shift: false,
            ..press.modifiers
        };
        let exact = with(press.modifiers).or_else(|| with(unshifted));
        // In play Ctrl attacks, and must not disable the other keys.
        if self.scope.place == ScreenKind::Editing {
            exact
        } else {
            exact.or_else(|| with(Modifiers::default()))
        }
    }

    fn combo_label(&self, KeyCombo { control, modifiers }: KeyCombo) -> String {
        let mut label = String::new();
        if modifiers.command {
            label += self.keyboard.command_label();
            label += "+";
        }
        if modifiers.shift {
            label += "Shift+";
        }
        label + &self.control_label(control)
    }

    fn control_label(&self, control: Control) -> String {
        use PadButton::{East, North, South, West};
        match control {
            Control::Pad(button @ (South | East | West | North)) => format!("{button:?} button"),
            other => self.keyboard.label(other),
        }
    }

    fn is_on_active_device(&self, control: Control) -> bool {
        match control {
            Control::Pad(_) => self.device == Device::Pad,
            Control::Key(_) | Control::Mouse(_) => self.device == Device::Keys,
        }
    }

    /// The label of an action's controls on the active device.
    pub fn action_label(&self, button: Button) -> String {
        match self.device {
            Device::Keys => self.bindings.label(button, self.keyboard),
            Device::Pad => {
                let first = self
                    .bindings
                    .controls(button)
                    .find(|&it| self.is_on_active_device(it));
                first.map(|it| self.control_label(it)).unwrap_or_default()
            }
            Device::Touch => touch_label(button).into(),
        }
    }

    /// A prompt such as "Enter chooses, Esc goes back". Intents that the device has no control for
    /// are left out.
    pub fn prompt(&self, offers: &[(Intent, &str)]) -> String {
        let labelled = offers
            .iter()
            .map(|&(intent, does)| (self.label(intent), does));
        let possible = labelled.filter(|(label, _)| !label.is_empty());
        Vec::from_iter(possible.map(|(label, does)| format!("{label} {does}"))).join(", ")
    }

    /// The label of the first key for an intent on this screen. Empty if there is none.
    pub fn label(&self, wanted: Intent) -> String {
        let mut combos = self.rows().flat_map(|row| self.combos(row));
        let found = combos
            .find(|&(combo, intent)| intent == wanted && self.is_on_active_device(combo.control));
        found
            .map(|(combo, _)| self.combo_label(combo))
            .unwrap_or_default()
    }

    /// Like [`Self::label`], for every intent in one pass. An intent's first key comes first.
    pub fn labels(&self) -> Vec<(Intent, String)> {
        let combos = self.rows().flat_map(|row| self.combos(row));
        combos
            .filter(|(combo, _)| self.is_on_active_device(combo.control))
            .map(|(combo, intent)| (intent, self.combo_label(combo)))
            .collect()
    }

    /// The keys of every row that works here, and what they do.
    pub fn help(&self) -> Vec<(String, String)> {
        let mut help: Vec<(Vec<String>, &str)> = Vec::new();
        for row in self.rows() {
            let combos = self.combos(row).map(|(combo, _)| combo);
            let works = |&KeyCombo { control, modifiers }: &KeyCombo| {
                let found = self.find(&Press {
                    modifiers,
                    ..Press::of(control)
                });
                self.is_on_active_device(control)
                    && found.is_some_and(|(first, _)| first.does == row.does)
            };
            let labels = combos.filter(works).map(|combo| self.combo_label(combo));
            match help.iter_mut().find(|(_, does)| *does == row.does) {
                Some((earlier, _)) => earlier.extend(labels),
                None => help.push((labels.collect(), row.does)),
            }
        }
        help.retain(|(labels, _)| !labels.is_empty());
        help.into_iter()
            .map(|(labels, does)| (list(labels), does.into()))
            .collect()
    }
}

/// The label of the page's touch button for an action. Empty if there is none.
fn touch_label(button: Button) -> &'static str {
    match button {
        Button::Attack => "Fire",
        Button::Use => "Use",
        Button::Jump => "Jump",
        Button::Sprint => "Run",
        Button::Bomb => "Bomb",
        Button::Dash => "Dash",
        _ => "",
    }
}

/// Joins key labels, abbreviating common runs so that they fit on a card.
pub fn list(mut labels: Vec<String>) -> String {
    labels.dedup();
    labels
        .join(" ")
        .replace("1 2 3 4 5 6 7 8 9", "1 to 9")
        .replace("Up Left Down Right", "arrows")
}
