//! `TILE` lines, which give a free character a meaning: `TILE t sprite builtin:torch; light 255,180,90 flicker`.
//!
//! Clauses are separated by `;`, since a path may hold spaces. A clause that cannot be read is reported and dropped,
//! and its character stays declared, so that the map's rows are not blamed too.

use std::ops::RangeInclusive;

use super::cells::Cell;
use super::color;
use super::keys::Entry;
use crate::format::finding::{Code, Note};
use crate::format::maze::{EnemyKind, Item, KeyColor, Lamp, Role, TileProperties};
use crate::format::report::Findings;
use crate::format::text::{self, quoted};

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

pub(super) struct Definition<'a> {
    pub character: char,
    /// What it counts as for the rules of layout.
    pub class: Cell,
    /// With the path as its value.
    pub image: Option<Entry<'a>>,
    /// How many frames the image is cut into, and how many are shown a second.
    pub frames: Option<(u32, f32)>,
    pub glows: bool,
    pub properties: TileProperties,
}

/// A message, and the part of the line that it is about.
type Fault<'a> = (String, &'a str);

#[derive(Default)]
pub(super) struct Legend<'a>(pub Vec<Definition<'a>>);

impl<'a> Legend<'a> {
    pub fn get(&self, character: char) -> Option<&Definition<'a>> {
        self.0
            .iter()
            .find(|definition| definition.character == character)
    }

    pub fn declare(&mut self, entry: Entry<'a>, findings: &mut Findings) {
        let report = |findings: &mut Findings, code: Code, (message, part): Fault<'_>| {
            let hint = "for example `TILE t sprite builtin:torch; light 255,180,90 6 flicker`";
            findings.add(code, || {
                Note::new(message, hint).at(entry.line, entry.line.column_of(part))
            });
        };
        let (word, clauses) = text::first_word(entry.value);
        let is_free =
            |character: &char| character.is_ascii_graphic() && !RESERVED.contains(*character);
        let Some(character) = word.parse::<char>().ok().filter(is_free) else {
            let message = format!(
                "{} is not a free character: one ASCII letter, digit or sign, and none of {RESERVED}",
                quoted(word)
            );
            return report(findings, Code::BadValue, (message, word));
        };
        if self.get(character).is_some() {
            return report(
                findings,
                Code::DuplicateKey,
                (
                    format!("`{character}` already has a TILE line; join the two with `;`"),
                    word,
                ),
            );
        }
        let mut definition = Definition {
            character,
            class: Cell::Floor,
            image: None,
            frames: None,
            glows: false,
            properties: TileProperties::default(),
        };
        let mut has_body = false;
        let faults = clauses
            .split(';')
            .filter_map(|clause| definition.read(entry, clause.trim(), &mut has_body).err());
        faults
            .take(MOST_FAULTS)
            .for_each(|fault| report(findings, Code::BadValue, fault));
        if matches!(definition.properties.role, Some(Role::Lock(_))) && !has_body {
            definition.class = Cell::Door;
        }
        if definition.class == Cell::Door
            && self
                .0
                .iter()
                .filter(|other| other.class == Cell::Door)
                .count()
                == MOST_DOORS
        {
            report(
                findings,
                Code::TooLarge,
                (format!("a map may have {MOST_DOORS} kinds of door"), word),
            );
            definition.class = Cell::Floor;
        }
        self.0.push(definition);
    }
}

impl<'a> Definition<'a> {
    fn read(
        &mut self,
        entry: Entry<'a>,
        clause: &'a str,
        has_body: &mut bool,
    ) -> Result<(), Fault<'a>> {
        let (word, rest) = text::first_word(clause);
        let image = Some(Entry {
            value: rest,
            ..entry
        });
        let optional_image = image.filter(|_| !rest.is_empty());
        let nothing_more = || {
            if rest.is_empty() {
                Ok(())
            } else {
                Err((format!("`{word}` takes no value"), rest))
            }
        };
        let (class, image, role) = match word {
            "wall" => (Cell::Wall, image, None),
            "sprite" => (Cell::Sprite, image, None),
            "door" => (Cell::Door, optional_image, None),
            "secret" => (Cell::Door, optional_image, Some(Role::Secret)),
            "exit" => (Cell::Wall, optional_image, Some(Role::Exit)),
            "enemy" => (Cell::Floor, None, Some(enemy(rest)?)),
            "item" => (
                Cell::Floor,
                None,
                Some(Role::Item(named(&Item::NAMED, rest)?)),
            ),
            "barrel" => nothing_more().map(|()| (Cell::Floor, None, Some(Role::Barrel)))?,
            "lock" if self.properties.role.is_some() || (*has_body && self.class != Cell::Door) => {
                return Err(("only a door can have a lock".into(), word));
            }
            "lock" => {
                return named(&KeyColor::NAMED, rest)
                    .map(|key| self.properties.role = Some(Role::Lock(key)));
            }
            "light" => return lamp(rest).map(|lamp| self.properties.lamp = Some(lamp)),
            "frames" => return frames(rest).map(|frames| self.frames = Some(frames)),
            "solid" => return nothing_more().map(|()| self.properties.solid = true),
            "glow" => return nothing_more().map(|()| self.glows = true),
            _ => return named(&CLAUSES.map(|name| (name, ())), word),
        };
        if std::mem::replace(has_body, true) || (self.properties.role.is_some() && word != "door") {
            return Err((
                format!("a tile is one thing, so it cannot be `{word}` as well"),
                word,
            ));
        }
        (self.class, self.image, self.properties.role) =
            (class, image, role.or(self.properties.role));
        Ok(())
    }
}

fn named<'a, T: Copy>(table: &[(&str, T)], word: &'a str) -> Result<T, Fault<'a>> {
    let names = || table.iter().map(|(name, _)| *name);
    table
        .iter()
        .find(|(name, _)| *name == word)
        .map(|&(_, value)| value)
        .ok_or_else(|| {
            let help = text::nearest(word, names()).map(|name| format!("did you mean `{name}`?"));
            let help = help.unwrap_or_else(|| {
                format!("write one of {}", names().collect::<Vec<&str>>().join(", "))
            });
            (
                if word.is_empty() {
                    format!("a word is missing; {help}")
                } else {
                    format!("{} is unknown; {help}", quoted(word))
                },
                word,
            )
        })
}

pub(super) fn number<'a>(
    word: &'a str,
    what: &str,
    range: RangeInclusive<f32>,
) -> Result<f32, Fault<'a>> {
    let number = word
        .parse::<f32>()
        .ok()
        .filter(|number| range.contains(number));
    number.ok_or_else(|| {
        (
            format!(
                "{what} is a number from {} to {}, not {}",
                range.start(),
                range.end(),
                quoted(word)
            ),
            word,
        )
    })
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
    let (radius, flickers) = rest
        .strip_suffix("flicker")
        .map_or((rest, false), |radius| (radius.trim_end(), true));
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

fn frames(value: &str) -> Result<(u32, f32), Fault<'_>> {
    let (count, fps) = text::first_word(value);
    let whole = count
        .parse::<u32>()
        .ok()
        .filter(|count| (1..=64).contains(count));
    let whole = whole.ok_or_else(|| {
        (
            format!(
                "the number of frames is from 1 to 64, not {}",
                quoted(count)
            ),
            count,
        )
    })?;
    Ok((
        whole,
        if fps.is_empty() {
            USUAL_FPS
        } else {
            number(fps, "the frame rate", 0.25..=60.0)?
        },
    ))
}
