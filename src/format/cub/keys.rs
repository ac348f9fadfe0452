//! The keys of a `.cub` file.

use crate::format::finding::{Code, Note};
use crate::format::names::{name_in, value_in};
use crate::format::report::Findings;
use crate::format::text::{self, Fault, Line, quoted};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum MapKey {
    North,
    South,
    West,
    East,
    Floor,
    Ceiling,
    Door,
    Sprite,
    Resolution,
    Sky,
    Fog,
    Ambient,
    Tile,
}

const NAMES: [(&str, MapKey); 15] = [
    ("NO", MapKey::North),
    ("SO", MapKey::South),
    ("WE", MapKey::West),
    ("EA", MapKey::East),
    ("F", MapKey::Floor),
    ("C", MapKey::Ceiling),
    ("DO", MapKey::Door),
    ("D", MapKey::Door),
    ("DOOR", MapKey::Door),
    ("S", MapKey::Sprite),
    ("R", MapKey::Resolution),
    ("SKY", MapKey::Sky),
    ("FOG", MapKey::Fog),
    ("AMBIENT", MapKey::Ambient),
    ("TILE", MapKey::Tile),
];

/// The keys that every map needs, each with a line to copy.
const REQUIRED: [(MapKey, &str); 6] = [
    (MapKey::North, "NO textures/north.png"),
    (MapKey::South, "SO textures/south.png"),
    (MapKey::West, "WE textures/west.png"),
    (MapKey::East, "EA textures/east.png"),
    (MapKey::Floor, "F 90,80,70"),
    (MapKey::Ceiling, "C 120,170,220"),
];

/// What people write for a key, beyond a slip of one letter.
const LONG_NAMES: [(&str, MapKey); 9] = [
    ("north", MapKey::North),
    ("n", MapKey::North),
    ("south", MapKey::South),
    ("west", MapKey::West),
    ("w", MapKey::West),
    ("east", MapKey::East),
    ("e", MapKey::East),
    ("floor", MapKey::Floor),
    ("ceiling", MapKey::Ceiling),
];

impl MapKey {
    pub fn named(word: &str) -> Option<Self> {
        value_in(&NAMES, word)
    }

    pub fn name(self) -> &'static str {
        name_in(&NAMES, self)
    }

    /// Whether the subject has it.
    fn is_standard(self) -> bool {
        self == Self::Door || REQUIRED.iter().any(|&(key, _)| key == self)
    }
}

/// A key's line, and the rest of that line after the key.
#[derive(Clone, Copy)]
pub(super) struct KeyLine<'a> {
    pub key: MapKey,
    pub line: Line<'a>,
    pub value: &'a str,
}

impl KeyLine<'_> {
    /// A note that points at the value.
    pub fn note(&self, message: impl Into<String>, hint: impl Into<String>) -> Note {
        Note::new(message, hint).at(self.line, self.line.column_of(self.value))
    }

    /// A note that points at a part of the line.
    pub fn note_fault(&self, fault: Fault<'_>, hint: impl Into<String>) -> Note {
        Note::new(fault.message, hint).at(self.line, self.line.column_of(fault.part))
    }

    fn note_at_key(&self, message: String, hint: &str) -> Note {
        self.note_fault(Fault::new(message, self.line.text.trim_start()), hint)
    }
}

/// The first line of each key but `TILE`, which may be repeated.
#[derive(Default)]
pub(super) struct MapKeys<'a>(Vec<KeyLine<'a>>);

impl<'a> MapKeys<'a> {
    pub fn get(&self, key: MapKey) -> Option<KeyLine<'a>> {
        self.0.iter().find(|entry| entry.key == key).copied()
    }

    pub fn insert(&mut self, entry: KeyLine<'a>, findings: &mut Findings) {
        let name = entry.key.name();
        if let Some(first) = self.get(entry.key) {
            findings.add(Code::DuplicateKey, || {
                let message = format!("`{name}` is already set on line {}", first.line.number);
                entry.note_at_key(message, "remove one of the two lines")
            });
            return;
        }
        if !entry.key.is_standard() {
            findings.add(Code::Nonstandard, || {
                let message = format!("`{name}` is not a key of today's cub3D");
                entry.note_at_key(message, "remove the line")
            });
        }
        if entry.key != MapKey::Tile {
            self.0.push(entry);
        }
    }

    pub fn check_required(&self, findings: &mut Findings) {
        for (key, example) in REQUIRED {
            if self.get(key).is_some() {
                continue;
            }
            findings.add(Code::MissingKey, || {
                Note::new(
                    format!("the key `{}` is missing", key.name()),
                    format!("add a line such as `{example}`"),
                )
            });
        }
    }

    /// Explains a line whose first word is no key.
    pub fn unknown(&self, line: Line<'_>, word: &str) -> Note {
        let message = format!(
            "{} is not a key, and the line is not a row of the map",
            quoted(word)
        );
        Note::new(message, self.hint_for(word)).at(line, line.column_of(word))
    }

    fn hint_for(&self, word: &str) -> String {
        let is_value =
            |rest: &str| rest.starts_with(|first: char| !first.is_alphabetic()) && rest.len() > 2;
        let glued = NAMES
            .iter()
            .find(|(name, _)| word.strip_prefix(name).is_some_and(is_value));
        if let Some((name, _)) = glued {
            return format!("did you mean `{name}`? Put a space between the key and its value");
        }
        let unset = NAMES
            .iter()
            .filter(|(_, key)| self.get(*key).is_none())
            .map(|(name, _)| *name);
        let meant = match value_in(&LONG_NAMES, &word.to_ascii_lowercase()) {
            Some(key) => Some(key.name()),
            None => text::nearest(word, unset),
        };
        match meant {
            Some(name) => format!("did you mean `{name}`?"),
            None => "remove the line; the keys are NO, SO, WE, EA, F and C, and then DO, S, SKY, \
                     FOG, AMBIENT and TILE"
                .into(),
        }
    }
}
