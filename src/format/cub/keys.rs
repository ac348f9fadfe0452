//! The keys of a `.cub` file.

use crate::format::finding::{Code, Note};
use crate::format::report::Findings;
use crate::format::text::{self, Line, quoted};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Key {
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

const NAMES: [(&str, Key); 15] = [
    ("NO", Key::North),
    ("SO", Key::South),
    ("WE", Key::West),
    ("EA", Key::East),
    ("F", Key::Floor),
    ("C", Key::Ceiling),
    ("DO", Key::Door),
    ("D", Key::Door),
    ("DOOR", Key::Door),
    ("S", Key::Sprite),
    ("R", Key::Resolution),
    ("SKY", Key::Sky),
    ("FOG", Key::Fog),
    ("AMBIENT", Key::Ambient),
    ("TILE", Key::Tile),
];

/// The keys that every map needs, each with a line to copy.
const REQUIRED: [(Key, &str); 6] = [
    (Key::North, "NO textures/north.png"),
    (Key::South, "SO textures/south.png"),
    (Key::West, "WE textures/west.png"),
    (Key::East, "EA textures/east.png"),
    (Key::Floor, "F 90,80,70"),
    (Key::Ceiling, "C 120,170,220"),
];

/// What people write for a key, beyond a slip of one letter.
const LONG_NAMES: [(&str, Key); 9] = [
    ("north", Key::North),
    ("n", Key::North),
    ("south", Key::South),
    ("west", Key::West),
    ("w", Key::West),
    ("east", Key::East),
    ("e", Key::East),
    ("floor", Key::Floor),
    ("ceiling", Key::Ceiling),
];

impl Key {
    pub fn named(word: &str) -> Option<Self> {
        NAMES
            .iter()
            .find(|(name, _)| *name == word)
            .map(|&(_, key)| key)
    }

    pub fn name(self) -> &'static str {
        NAMES
            .iter()
            .find(|(_, key)| *key == self)
            .map_or("", |(name, _)| name)
    }
}

/// A key's line, and the rest of that line after the key.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    pub key: Key,
    pub line: Line<'a>,
    pub value: &'a str,
}

impl Entry<'_> {
    /// A note that points at the value.
    pub fn note(&self, message: impl Into<String>, hint: impl Into<String>) -> Note {
        Note::new(message, hint).at(self.line, self.line.column_of(self.value))
    }
}

/// The first entry of each key.
#[derive(Default)]
pub(super) struct Keys<'a>(Vec<Entry<'a>>);

impl<'a> Keys<'a> {
    pub fn get(&self, key: Key) -> Option<Entry<'a>> {
        self.0.iter().find(|entry| entry.key == key).copied()
    }

    pub fn insert(&mut self, entry: Entry<'a>, findings: &mut Findings) {
        let name = entry.key.name();
        let at_key = |note: Note| {
            note.at(
                entry.line,
                entry.line.column_of(entry.line.text.trim_start()),
            )
        };
        if let Some(first) = self.get(entry.key).filter(|_| entry.key != Key::Tile) {
            return findings.add(Code::DuplicateKey, || {
                let message = format!("`{name}` is already set on line {}", first.line.number);
                at_key(Note::new(message, "remove one of the two lines"))
            });
        }
        if entry.key != Key::Door && REQUIRED.iter().all(|&(key, _)| key != entry.key) {
            findings.add(Code::Nonstandard, || {
                at_key(Note::new(
                    format!("`{name}` is not a key of today's cub3D"),
                    "remove the line",
                ))
            });
        }
        if entry.key != Key::Tile {
            self.0.push(entry);
        }
    }

    pub fn check_required(&self, findings: &mut Findings) {
        for (key, example) in REQUIRED
            .into_iter()
            .filter(|&(key, _)| self.get(key).is_none())
        {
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
        let unset = || {
            NAMES
                .iter()
                .filter(|(_, key)| self.get(*key).is_none())
                .map(|(name, _)| *name)
        };
        let is_value =
            |rest: &str| rest.starts_with(|first: char| !first.is_alphabetic()) && rest.len() > 2;
        let glued = NAMES
            .iter()
            .find(|(name, _)| word.strip_prefix(name).is_some_and(is_value));
        let long_name = LONG_NAMES
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(word));
        let hint = match (glued, long_name.map(|(_, key)| key.name()).or_else(|| text::nearest(word, unset()))) {
            (Some((name, _)), _) => format!("did you mean `{name}`? Put a space between the key and its value"),
            (None, Some(name)) => format!("did you mean `{name}`?"),
            (None, None) => {
                "remove the line; the keys are NO, SO, WE, EA, F and C, and then DO, S, SKY, FOG, AMBIENT and TILE"
                    .into()
            }
        };
        Note::new(
            format!(
                "{} is not a key, and the line is not a row of the map",
                quoted(word)
            ),
            hint,
        )
        .at(line, line.column_of(word))
    }
}
