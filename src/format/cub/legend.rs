//! `TILE` lines, which give a free character a meaning:
//! `TILE t sprite builtin:torch; light 255,180,90 flicker`.
//!
//! Clauses are separated by `;`, since a path may hold spaces. A clause that cannot be read is
//! reported and dropped, and its character stays declared, so that the map's rows are not blamed
//! too.

use std::ops::RangeInclusive;

use super::cells::Cell;
use super::color;
use super::keys::KeyLine;
use crate::format::finding::Code;
use crate::format::maze::{EnemyKind, Item, KeyColor, Lamp, Role, TileProperties};
use crate::format::names::value_in;
use crate::format::report::Findings;
use crate::format::text::{self, Fault, quoted};

/// Cells and keys of plain maps, and what marks a comment, a path, a colour or a clause.
const RESERVED: &str = "012DNSEWFCR#/.,;";
/// The renderer's byte for a cell has room for no more.
const MOST_DOORS: usize = 30;
/// After so many, the rest of a line is skipped: each costs a search for what was meant.
const MOST_FAULTS: usize = 8;
const CLAUSES: [&str; 13] = [
    "wall", "door", "sprite", "secret", "exit", "enemy", "item", "barrel", "light", "frames",
    "lock", "solid", "glow",
];

const USUAL_RADIUS: f32 = 6.0;
const USUAL_FPS: f32 = 8.0;
const MOST_FRAMES: u32 = 64;
const FPS_RANGE: RangeInclusive<f32> = 0.25..=60.0;

/// How an image is animated.
#[derive(Clone, Copy)]
pub(super) struct FrameStrip {
    pub count: u32,
    pub fps: f32,
}

pub(super) struct Definition<'a> {
    pub character: char,
    /// What it counts as for the rules of layout.
    pub class: Cell,
    /// With the path as its value.
    pub image: Option<KeyLine<'a>>,
    pub frames: Option<FrameStrip>,
    pub glows: bool,
    pub properties: TileProperties,
    /// A clause has said what kind of thing it is.
    has_body: bool,
}

#[derive(Default)]
pub(super) struct Legend<'a> {
    pub definitions: Vec<Definition<'a>>,
}

impl<'a> Legend<'a> {
    pub fn get(&self, character: char) -> Option<&Definition<'a>> {
        self.definitions
            .iter()
            .find(|definition| definition.character == character)
    }

    pub fn declare(&mut self, entry: KeyLine<'a>, findings: &mut Findings) {
        let mut report = |code: Code, fault: Fault<'_>| {
            let hint = "for example `TILE t sprite builtin:torch; light 255,180,90 6 flicker`";
            findings.add(code, || entry.note_fault(fault, hint));
        };
        let (word, clauses) = text::first_word(entry.value);
        let is_free =
            |character: &char| character.is_ascii_graphic() && !RESERVED.contains(*character);
        let Some(character) = word.parse::<char>().ok().filter(is_free) else {
            let message = format!(
                "{} is not a free character: one ASCII letter, digit or sign, and none of \
                 {RESERVED}",
                quoted(word)
            );
            report(Code::BadValue, Fault::new(message, word));
            return;
        };
        if self.get(character).is_some() {
            let message = format!("`{character}` already has a TILE line; join the two with `;`");
            report(Code::DuplicateKey, Fault::new(message, word));
            return;
        }

        let mut definition = Definition::new(character);
        for fault in definition.read_clauses(entry, clauses) {
            report(Code::BadValue, fault);
        }
        if definition.class == Cell::Door && self.door_count() == MOST_DOORS {
            let message = format!("a map may have {MOST_DOORS} kinds of door");
            report(Code::TooLarge, Fault::new(message, word));
            definition.class = Cell::Floor;
        }
        self.definitions.push(definition);
    }

    fn door_count(&self) -> usize {
        self.definitions
            .iter()
            .filter(|definition| definition.class == Cell::Door)
            .count()
    }
}

impl<'a> Definition<'a> {
    fn new(character: char) -> Self {
        Self {
            character,
            class: Cell::Floor,
            image: None,
            frames: None,
            glows: false,
            properties: TileProperties::default(),
            has_body: false,
        }
    }

    /// Returns the faults of the clauses that are dropped.
    fn read_clauses(&mut self, entry: KeyLine<'a>, clauses: &'a str) -> Vec<Fault<'a>> {
        let mut faults = Vec::new();
        for clause in clauses.split(';') {
            if let Err(fault) = self.read_clause(entry, clause.trim()) {
                faults.push(fault);
            }
            if faults.len() == MOST_FAULTS {
                break;
            }
        }
        // A lock alone implies its door.
        if matches!(self.properties.role, Some(Role::Lock(_))) && !self.has_body {
            self.class = Cell::Door;
        }
        faults
    }

    fn read_clause(&mut self, entry: KeyLine<'a>, clause: &'a str) -> Result<(), Fault<'a>> {
        let (word, rest) = text::first_word(clause);
        match word {
            "lock" => {
                let may_be_door = !self.has_body || self.class == Cell::Door;
                if self.properties.role.is_some() || !may_be_door {
                    return Err(Fault::new("only a door can have a lock", word));
                }
                self.properties.role = Some(Role::Lock(named(&KeyColor::NAMED, rest)?));
            }
            "light" => self.properties.lamp = Some(lamp(rest)?),
            "frames" => self.frames = Some(frames(rest)?),
            "solid" => {
                no_value(word, rest)?;
                self.properties.solid = true;
            }
            "glow" => {
                no_value(word, rest)?;
                self.glows = true;
            }
            _ => self.read_body(entry, word, rest)?,
        }
        Ok(())
    }

    /// A clause that says what kind of thing the tile is.
    fn read_body(
        &mut self,
        entry: KeyLine<'a>,
        word: &'a str,
        rest: &'a str,
    ) -> Result<(), Fault<'a>> {
        let image = Some(KeyLine {
            value: rest,
            ..entry
        });
        let optional_image = if rest.is_empty() { None } else { image };
        let (class, image, role) = match word {
            "wall" => (Cell::Wall, image, None),
            "sprite" => (Cell::Sprite, image, None),
            "door" => (Cell::Door, optional_image, None),
            "secret" => (Cell::Door, optional_image, Some(Role::Secret)),
            "exit" => (Cell::Wall, optional_image, Some(Role::Exit)),
            "enemy" => (Cell::Floor, None, Some(enemy(rest)?)),
            "item" => {
                let item = named(&Item::NAMED, rest)?;
                (Cell::Floor, None, Some(Role::Item(item)))
            }
            "barrel" => {
                no_value(word, rest)?;
                (Cell::Floor, None, Some(Role::Barrel))
            }
            _ => return Err(unknown_word(word, &CLAUSES)),
        };
        let clashes = self.has_body || (self.properties.role.is_some() && word != "door");
        self.has_body = true;
        if clashes {
            let message = format!("a tile is one thing, so it cannot be `{word}` as well");
            return Err(Fault::new(message, word));
        }
        self.class = class;
        self.image = image;
        self.properties.role = role.or(self.properties.role);
        Ok(())
    }
}

fn no_value<'a>(word: &str, rest: &'a str) -> Result<(), Fault<'a>> {
    if rest.is_empty() {
        Ok(())
    } else {
        Err(Fault::new(format!("`{word}` takes no value"), rest))
    }
}

fn named<'a, T: Copy>(table: &[(&str, T)], word: &'a str) -> Result<T, Fault<'a>> {
    value_in(table, word).ok_or_else(|| {
        let names: Vec<&str> = table.iter().map(|(name, _)| *name).collect();
        unknown_word(word, &names)
    })
}

fn unknown_word<'a>(word: &'a str, names: &[&str]) -> Fault<'a> {
    let help = match text::nearest(word, names.iter().copied()) {
        Some(name) => format!("did you mean `{name}`?"),
        None => format!("write one of {}", names.join(", ")),
    };
    let message = if word.is_empty() {
        format!("a word is missing; {help}")
    } else {
        format!("{} is unknown; {help}", quoted(word))
    };
    Fault::new(message, word)
}

pub(super) fn number<'a>(
    word: &'a str,
    what: &str,
    range: RangeInclusive<f32>,
) -> Result<f32, Fault<'a>> {
    if let Ok(number) = word.parse::<f32>()
        && range.contains(&number)
    {
        return Ok(number);
    }
    let (least, most) = range.into_inner();
    let message = format!(
        "{what} is a number from {least} to {most}, not {}",
        quoted(word)
    );
    Err(Fault::new(message, word))
}

fn enemy(value: &str) -> Result<Role, Fault<'_>> {
    let (kind, facing) = text::first_word(value);
    let facing = if facing.is_empty() {
        None
    } else {
        Some(named(&[("N", 0), ("E", 1), ("S", 2), ("W", 3)], facing)?)
    };
    Ok(Role::Enemy(named(&EnemyKind::NAMED, kind)?, facing))
}

fn lamp(value: &str) -> Result<Lamp, Fault<'_>> {
    let (color, rest) = color::parse_leading(value)?;
    let flickers = rest.ends_with("flicker");
    let radius = rest.strip_suffix("flicker").unwrap_or(rest).trim_end();
    let radius = if radius.is_empty() {
        USUAL_RADIUS
    } else {
        number(radius, "a light's radius", 1.0..=Lamp::LARGEST_RADIUS)?
    };
    Ok(Lamp {
        color,
        radius,
        flickers,
    })
}

fn frames(value: &str) -> Result<FrameStrip, Fault<'_>> {
    let (word, fps) = text::first_word(value);
    let Ok(count @ 1..=MOST_FRAMES) = word.parse() else {
        let message = format!(
            "the number of frames is from 1 to {MOST_FRAMES}, not {}",
            quoted(word)
        );
        return Err(Fault::new(message, word));
    };
    let fps = if fps.is_empty() {
        USUAL_FPS
    } else {
        number(fps, "the frame rate", FPS_RANGE)?
    };
    Ok(FrameStrip { count, fps })
}
