//! What `TILE` and `ZONE` lines share: a list of clauses, each a word and its value.
//!
//! Clauses are separated by `;`, since a path may hold spaces. A clause that cannot be read is
//! reported and dropped, and its character stays declared, so that the rows are not blamed too.

use super::keys::KeyLine;
use super::specs::{self, ClauseSpec, NumberRange};
use crate::limits::{MAX_MESSAGE_LENGTH, MAX_ORNAMENTS};
use crate::names::value_in;
use crate::shape::{Corner, Shape};
use crate::text::{self, Fault, quoted};
use crate::zones::rounded_height;

/// After this many faults the rest of a line is skipped, since each one costs a spelling search.
const MAX_FAULTS: usize = 8;
/// In characters. Bounds the cost of the spelling search.
const MAX_NAME_LENGTH: usize = 64;
const DEFAULT_FPS: f32 = 8.0;

/// How an image is animated.
#[derive(Clone, Copy)]
pub(super) struct FrameStrip {
    pub count: u32,
    pub fps: f32,
}

/// Calls `read` with each clause's word and value, and returns the faults of the clauses that it
/// rejects.
pub(super) fn read_each<'a>(
    clauses: &'a str,
    mut read: impl FnMut(&'a str, &'a str) -> Result<(), Fault<'a>>,
) -> Vec<Fault<'a>> {
    let mut faults = Vec::new();
    for clause in clauses.split(';') {
        let (word, value) = text::first_word(clause.trim());
        faults.extend(read(word, value).err());
        if faults.len() == MAX_FAULTS {
            break;
        }
    }
    faults
}

/// A word's row in the tables, or a fault that suggests the nearest word.
pub(super) fn look_up<'a>(
    tables: &[&'static [ClauseSpec]],
    word: &'a str,
) -> Result<&'static ClauseSpec, Fault<'a>> {
    let rows = || tables.iter().copied().flatten();
    rows().find(|spec| spec.word == word).ok_or_else(|| {
        let words = Vec::from_iter(rows().map(|spec| spec.word));
        unknown_word(word, &words)
    })
}

/// Refuses a value after a clause that takes none.
pub(super) fn check_bare<'a>(spec: &ClauseSpec, value: &'a str) -> Result<(), Fault<'a>> {
    if spec.parts.is_empty() && !value.is_empty() {
        return Err(Fault::new(format!("`{}` takes no value", spec.word), value));
    }
    Ok(())
}

/// The fault for a word that is in the table but has no arm in the parser. A test finds those.
pub(super) fn unread(word: &str) -> Fault<'_> {
    Fault::new(format!("`{word}` is not supported yet"), word)
}

pub(super) fn named<'a, T: Copy>(table: &[(&str, T)], word: &'a str) -> Result<T, Fault<'a>> {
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

pub(super) fn number<'a>(word: &'a str, what: &str, range: NumberRange) -> Result<f32, Fault<'a>> {
    let range = range.floats();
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

pub(super) fn whole<'a>(word: &'a str, what: &str, range: NumberRange) -> Result<i32, Fault<'a>> {
    let (least, most) = (range.least as i32, range.most as i32);
    let number = word
        .parse()
        .ok()
        .filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| {
        let message = format!(
            "{what} is a whole number from {least} to {most}, not {}",
            quoted(word)
        );
        Fault::new(message, word)
    })
}

/// Validates the name that links a switch or a trigger to what answers it.
pub fn circuit_name(value: &str) -> Result<&str, Fault<'_>> {
    let is_word = |character: char| character.is_alphanumeric() || "-_".contains(character);
    if value.is_empty() {
        Err(Fault::new("the name is missing", value))
    } else if value.chars().nth(MAX_NAME_LENGTH).is_some() {
        let message = format!("a name has at most {MAX_NAME_LENGTH} characters");
        Err(Fault::new(message, value))
    } else if value.chars().all(is_word) {
        Ok(value)
    } else {
        let message = format!(
            "a name is one word of letters, digits, `-` and `_`, not {}",
            quoted(value)
        );
        Err(Fault::new(message, value))
    }
}

pub(super) fn height(word: &str) -> Result<f64, Fault<'_>> {
    let cells = number(word, "a height", specs::HEIGHT)?;
    Ok(rounded_height(cells.into()))
}

pub(super) fn message(value: &str) -> Result<String, Fault<'_>> {
    super::mission::prose(value, MAX_MESSAGE_LENGTH)
}

/// An ornament as it is written.
#[derive(Clone, Copy)]
pub(super) struct OrnamentValue<'a> {
    /// The clause, with the path as its value.
    pub image: KeyLine<'a>,
    pub foot: f64,
    pub head: f64,
}

/// Adds the ornament that is the value of `entry`. The path may hold spaces, so the heights are the
/// last two words.
pub(super) fn add_ornament<'a>(
    ornaments: &mut Vec<OrnamentValue<'a>>,
    entry: KeyLine<'a>,
) -> Result<(), Fault<'a>> {
    let value = entry.value;
    if ornaments.len() == MAX_ORNAMENTS {
        let message = format!("a tile or a zone may have {MAX_ORNAMENTS} ornaments");
        return Err(Fault::new(message, value));
    }
    let (rest, head_word) = text::last_word(value);
    let (path, foot_word) = text::last_word(rest);
    if path.is_empty() {
        let message = "`ornament` takes an image, and the heights of its foot and its head";
        return Err(Fault::new(message, value));
    }
    let (foot, head) = (height(foot_word)?, height(head_word)?);
    if head <= foot {
        let message = format!("the ornament's head, at {head}, is not above its foot, at {foot}");
        return Err(Fault::new(message, head_word));
    }
    let image = entry.with_value(path);
    ornaments.push(OrnamentValue { image, foot, head });
    Ok(())
}

/// Parses the value of a `shape` clause.
pub fn shape_of(value: &str) -> Result<Shape, Fault<'_>> {
    type AtCorner = Option<fn(Corner) -> Shape>;
    const SHAPES: [(&str, AtCorner); 4] = [
        ("diagonal", Some(Shape::Diagonal)),
        ("round", Some(Shape::Round)),
        ("hollow", Some(Shape::Hollow)),
        ("pillar", None),
    ];
    let (word, rest) = text::first_word(value);
    let Some(at_corner) = named(&SHAPES, word)? else {
        let radius = number(rest, "a pillar's radius", specs::PILLAR_RADIUS)?;
        return Ok(Shape::Pillar(rounded_height(radius.into())));
    };
    named(&Corner::NAMED, rest).map(at_corner)
}

pub(super) fn frames(value: &str) -> Result<FrameStrip, Fault<'_>> {
    let (word, fps) = text::first_word(value);
    let count = whole(word, "the number of frames", specs::FRAME_COUNT)? as u32;
    let fps = if fps.is_empty() {
        DEFAULT_FPS
    } else {
        number(fps, "the frame rate", specs::FRAME_RATE)?
    };
    Ok(FrameStrip { count, fps })
}
