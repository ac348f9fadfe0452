//! Which of the lines that are no key or comment are rows of the map.
//!
//! Most are told by their own characters. A row of unknown cells, such as a wall of letters, is told
//! by the row that it touches.

use std::collections::BTreeSet;

use super::color;
use super::keys::MapKey;
use super::legend::Legend;
use crate::format::file::is_image_name;
use crate::format::text::{self, Line};

/// Colours and paths have these, and no cell is written with one.
const VALUE_MARKS: [char; 3] = [',', '.', '/'];
const STARTS: [char; 4] = ['N', 'S', 'E', 'W'];

pub(super) fn has_cells(text: &str, legend: &Legend<'_>) -> bool {
    let is_cell =
        |character: char| matches!(character, '0' | '1') || legend.get(character).is_some();
    if text.starts_with(['0', '1']) {
        return true;
    }
    if text.contains(VALUE_MARKS) {
        return false;
    }
    let cells = text.matches(is_cell).count();
    let characters = text.matches(|c: char| !c.is_whitespace()).count();
    2 * cells >= characters
}

/// A value with its key after it or lost, such as `10,20,30 F`, which starts as a row does.
pub(super) fn is_stray_value(text: &str) -> bool {
    /// No value is as long, and the rows of a large map are not worth searching.
    const LONGEST: usize = 256;
    if text.len() > LONGEST {
        return false;
    }
    let (first, _) = text::first_word(text);
    let color = text.trim_end_matches(['F', 'C']).trim_end();
    // `1,0,1` is more likely a row with commas.
    let is_color = color.len() > "1,0,1".len() && color::parse(color).is_ok();
    let has_key_last = match text.rsplit_once(char::is_whitespace) {
        // These two are cells as well.
        Some((value, "S" | "D")) => value.contains('/'),
        Some((value, _)) if value.contains(STARTS) && !value.contains(VALUE_MARKS) => false,
        Some((_, last)) => MapKey::named(last).is_some(),
        None => false,
    };
    is_color || has_key_last || is_image_name(first)
}

/// A line that is no key, comment or value.
pub(super) struct Candidate<'a> {
    pub line: Line<'a>,
    pub is_row: bool,
}

pub(super) fn may_be_row(text: &str) -> bool {
    !text.contains(VALUE_MARKS) && !is_stray_value(text)
}

/// The numbers of the lines that are rows only by their neighbours.
pub(super) fn rows_of_unknown_cells(mut lines: Vec<Candidate<'_>>) -> BTreeSet<usize> {
    let mut found = BTreeSet::new();
    let mut take = |candidate: &mut Candidate<'_>| {
        candidate.is_row = true;
        found.insert(candidate.line.number);
    };
    for block in lines.chunk_by_mut(|one, next| one.line.number + 1 == next.line.number) {
        let count = block.len();
        for inner in block.iter_mut().take(count - 1).skip(1) {
            if !inner.is_row && has_floor(inner.line.text) {
                take(inner);
            }
        }
        let downwards = (1..count).map(|below| (below - 1, below));
        let upwards = (1..count).rev().map(|below| (below, below - 1));
        for (row, next) in downwards.chain(upwards) {
            if block[row].is_row
                && !block[next].is_row
                && continues(block[next].line.text, block[row].line.text)
            {
                take(&mut block[next]);
            }
        }
    }
    found
}

/// Whether it is one word with a `0` in it, or with a start between two equal walls.
fn has_floor(text: &str) -> bool {
    let text = text.trim_start();
    let is_walled = text.chars().next() == text.chars().next_back();
    let is_word = !text.contains(char::is_whitespace);
    is_word && (text.contains('0') || (is_walled && text.contains(STARTS)))
}

/// Whether a line is written mostly in the characters of `row`, or is the wall that its floor needs.
fn continues(text: &str, row: &str) -> bool {
    let alphabet: BTreeSet<char> = row.chars().filter(|cell| !STARTS.contains(cell)).collect();
    let characters = || text.chars().filter(|character| !character.is_whitespace());
    let shared = characters().filter(|character| alphabet.contains(character));
    if 2 * shared.count() >= characters().count() {
        return true;
    }
    let Some(last_floor) = row.rfind('0') else {
        return false;
    };
    text.len() > last_floor && !text.trim_start().contains(char::is_whitespace)
}
