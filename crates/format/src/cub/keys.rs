//! The keys of a `.cub` file.

use crate::finding::{Code, Note};
use crate::names::{name_in, value_in};
use crate::report::Findings;
use crate::text::{self, Fault, Line, quoted};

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
    Sun,
    Tile,
    Zone,
    Zones,
    Title,
    Briefing,
    Par,
    Ending,
    Weapons,
    Music,
    Automap,
}

const NAMES: [(&str, MapKey); 25] = [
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
    ("SUN", MapKey::Sun),
    ("TILE", MapKey::Tile),
    ("ZONE", MapKey::Zone),
    ("ZONES", MapKey::Zones),
    ("TITLE", MapKey::Title),
    ("BRIEFING", MapKey::Briefing),
    ("PAR", MapKey::Par),
    ("ENDING", MapKey::Ending),
    ("WEAPONS", MapKey::Weapons),
    ("MUSIC", MapKey::Music),
    ("AUTOMAP", MapKey::Automap),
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

/// Common wrong names for keys that are more than a one-letter typo.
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

    /// Whether `text` may start with a key. Rejects most rows of a large map without scanning for
    /// the end of a word.
    pub fn may_start(text: &str) -> bool {
        NAMES.iter().any(|(name, _)| text.starts_with(name))
    }

    pub fn name(self) -> &'static str {
        name_in(&NAMES, self)
    }

    /// Whether `word` is not a key, but matches this one in lower case or with one typo.
    pub fn is_misspelt_as(self, word: &str) -> bool {
        let name = self.name();
        // One typo leaves one of the first two letters intact, so most lines skip the edit
        // distance.
        let is_initial = |letter: u8| {
            name.bytes()
                .take(2)
                .any(|own| own.eq_ignore_ascii_case(&letter))
        };
        word.len().abs_diff(name.len()) <= 1
            && word.bytes().take(2).any(is_initial)
            && Self::named(word).is_none()
            && strsim::osa_distance(&word.to_ascii_uppercase(), name) <= 1
    }

    /// Whether `strict` accepts this key.
    fn is_standard(self) -> bool {
        self == Self::Door || self.is_required()
    }

    fn is_required(self) -> bool {
        REQUIRED.iter().any(|&(key, _)| key == self)
    }
}

/// A key's line, and the rest of that line after the key.
#[derive(Clone, Copy)]
pub(super) struct KeyLine<'a> {
    pub key: MapKey,
    pub line: Line<'a>,
    pub value: &'a str,
}

impl<'a> KeyLine<'a> {
    /// The same line, with a part of it as the value.
    pub fn with_value(self, value: &'a str) -> Self {
        Self { value, ..self }
    }

    /// A note that points at the value.
    pub fn note(&self, message: impl Into<String>, hint: impl Into<String>) -> Note {
        Note::new(message, hint).at(self.line, self.line.column_of(self.value))
    }

    /// A note that points at a part of the line.
    pub fn note_fault(&self, fault: Fault<'_>, hint: impl Into<String>) -> Note {
        Note::new(fault.message, hint).at(self.line, self.line.column_of(fault.part))
    }

    pub fn note_at_key(&self, message: impl Into<String>, hint: &str) -> Note {
        self.note_fault(Fault::new(message, self.line.text.trim_start()), hint)
    }
}

#[derive(Default)]
pub(super) struct MapKeys<'a> {
    /// The first line of each key but `TILE` and `ZONE`, which may be repeated.
    entries: Vec<KeyLine<'a>>,
    misspelt: Vec<MapKey>,
}

impl<'a> MapKeys<'a> {
    pub fn get(&self, key: MapKey) -> Option<KeyLine<'a>> {
        self.entries.iter().find(|entry| entry.key == key).copied()
    }

    pub fn all(&self) -> impl Iterator<Item = KeyLine<'a>> {
        self.entries.iter().copied()
    }

    /// Parses a key's value. A parse error is reported with `example` as the hint.
    pub fn value<T>(
        &self,
        key: MapKey,
        example: &str,
        findings: &mut Findings,
        parse: impl Fn(&'a str) -> Result<T, Fault<'a>>,
    ) -> Option<T> {
        let entry = self.get(key)?;
        match parse(entry.value) {
            Ok(value) => Some(value),
            Err(fault) => {
                let hint = format!("for example `{example}`");
                findings.add(Code::BadValue, || entry.note_fault(fault, hint));
                None
            }
        }
    }

    /// Whether an unknown line was meant as this key. If so, lines that depend on the key are not
    /// reported too.
    pub fn is_misspelt(&self, key: MapKey) -> bool {
        self.misspelt.contains(&key)
    }

    pub fn lacks_sky(&self) -> bool {
        self.get(MapKey::Sky).is_none() && !self.is_misspelt(MapKey::Sky)
    }

    pub fn note_misspelling(&mut self, word: &str) {
        for key in [MapKey::Sky, MapKey::Zone, MapKey::Zones] {
            if !self.is_misspelt(key) && key.is_misspelt_as(word) {
                self.misspelt.push(key);
            }
        }
    }

    pub fn first_below(&self, line: Line<'_>) -> Option<KeyLine<'a>> {
        let mut entries = self.entries.iter().copied();
        entries.find(|entry| entry.line.number > line.number)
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
        if entry.key == MapKey::Resolution && !is_resolution(entry.value) {
            findings.add(Code::BadResolution, || {
                let message = "the resolution is not two whole numbers from 1 to 2147483647";
                entry.note(message, "write a width and a height, such as `R 1280 720`")
            });
        }
        if !matches!(entry.key, MapKey::Tile | MapKey::Zone) {
            self.entries.push(entry);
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

    /// The note for a line whose first word is not a key.
    pub fn unknown(&self, line: Line<'_>, word: &str, is_for_subject: bool) -> Note {
        let message = format!(
            "{} is not a key, and the line is not a row of the map",
            quoted(word)
        );
        let hint = match line.text.trim_start().rsplit_once(char::is_whitespace) {
            Some((value, last)) if MapKey::named(last).is_some() => {
                let line = format!("{last} {}", value.trim_end());
                format!("write the key first: {}", quoted(&line))
            }
            _ => self.hint_for(word, is_for_subject),
        };
        Note::new(message, hint).at(line, line.column_of(word))
    }

    fn hint_for(&self, word: &str, is_for_subject: bool) -> String {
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
            .filter(|(_, key)| !is_for_subject || key.is_required())
            .filter(|(_, key)| self.get(*key).is_none())
            .map(|(name, _)| *name);
        let meant = match value_in(&LONG_NAMES, &word.to_ascii_lowercase()) {
            Some(key) => Some(key.name()),
            None => text::nearest(word, unset),
        };
        match meant {
            Some(name) => format!("did you mean `{name}`?"),
            None if is_for_subject => {
                "remove the line; the keys are NO, SO, WE, EA, F and C".into()
            }
            None => {
                "remove the line; the keys are NO, SO, WE, EA, F and C, and others such as DO, \
                     S, SKY, FOG, TILE, ZONE and TITLE"
                    .into()
            }
        }
    }
}

/// The 2020 subject clamps any size to the screen's, but the size must still fit in an `int`.
fn is_resolution(value: &str) -> bool {
    let is_size =
        |word: &str| !word.starts_with('+') && word.parse().is_ok_and(|size: i32| size > 0);
    let (width, height) = text::first_word(value);
    is_size(width) && is_size(height)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_has_every_key_but_those_of_the_legend() {
        let canonical = NAMES.iter().filter(|(name, key)| key.name() == *name);
        let mut parsed = Vec::from_iter(canonical.map(|(name, _)| *name));
        let listed = crate::specs::MAP_KEYS.iter().map(|spec| spec.word);
        let mut listed = Vec::from_iter(listed.chain(["TILE", "ZONE", "ZONES"]));
        parsed.sort_unstable();
        listed.sort_unstable();
        assert_eq!(parsed, listed);
    }
}
