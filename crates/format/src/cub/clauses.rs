//! What `TILE` and `ZONE` lines share: a list of clauses, each a word and its value.
//!
//! Clauses are separated by `;`, since a path may hold spaces. A clause that cannot be read is
//! reported and dropped, and its character stays declared, so that the rows are not blamed too.

use std::ops::RangeInclusive;

use crate::names::value_in;
use crate::text::{self, Fault, quoted};

/// After this many faults the rest of a line is skipped, since each one costs a spelling search.
const MAX_FAULTS: usize = 8;
/// In characters. Bounds the cost of the spelling search.
const MAX_NAME_LENGTH: usize = 64;
const DEFAULT_FPS: f32 = 8.0;
const MAX_FRAMES: u32 = 64;
const FPS_RANGE: RangeInclusive<f32> = 0.25..=60.0;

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

pub(super) fn no_value<'a>(word: &str, rest: &'a str) -> Result<(), Fault<'a>> {
    if rest.is_empty() {
        Ok(())
    } else {
        Err(Fault::new(format!("`{word}` takes no value"), rest))
    }
}

pub(super) fn named<'a, T: Copy>(table: &[(&str, T)], word: &'a str) -> Result<T, Fault<'a>> {
    value_in(table, word).ok_or_else(|| {
        let names: Vec<&str> = table.iter().map(|(name, _)| *name).collect();
        unknown_word(word, &names)
    })
}

pub(super) fn unknown_word<'a>(word: &'a str, names: &[&str]) -> Fault<'a> {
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

/// Validates the name that links switches to a door or a floor.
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

pub(super) fn frames(value: &str) -> Result<FrameStrip, Fault<'_>> {
    let (word, fps) = text::first_word(value);
    let Ok(count @ 1..=MAX_FRAMES) = word.parse() else {
        let message = format!(
            "the number of frames is from 1 to {MAX_FRAMES}, not {}",
            quoted(word)
        );
        return Err(Fault::new(message, word));
    };
    let fps = if fps.is_empty() {
        DEFAULT_FPS
    } else {
        number(fps, "the frame rate", FPS_RANGE)?
    };
    Ok(FrameStrip { count, fps })
}
