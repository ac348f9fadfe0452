//! Decides which lines, other than keys and comments, are rows of the map.
//!
//! Most rows are recognised by their own characters. A row of unknown cells, such as a wall of
//! letters, is recognised by an adjacent row. Any other row needs the key `ROW` before it.

use std::collections::BTreeSet;

use super::color;
use super::keys::MapKey;
use super::legend::Legend;
use crate::file::is_image_name;
use crate::repair_version::RepairVersion;
use crate::text::{self, Line};

/// Characters that occur in colours and paths, but never as cells.
const VALUE_MARKS: [char; 3] = [',', '.', '/'];
const STARTS: [char; 4] = ['N', 'S', 'E', 'W'];

const ROW_KEY: &str = "ROW";
/// A longer line cannot be a key with a digit or a stray value, so the long rows of a large map
/// skip those checks.
const MAX_VALUE_LENGTH: usize = 256;

pub(super) fn has_row_key(line: &str) -> bool {
    without_row_key(line).len() < line.len()
}

/// Strips the `ROW` key and the one space after it.
pub(crate) fn without_row_key(line: &str) -> &str {
    match line.strip_prefix(ROW_KEY) {
        Some("") => "",
        Some(rest) => rest.strip_prefix(' ').unwrap_or(line),
        None => line,
    }
}

/// Prefixes `ROW`, which makes the line a row whatever its cells are.
pub fn with_row_key(cells: &str) -> String {
    format!("{ROW_KEY} {cells}").trim_end().into()
}

/// Recognises most rows of a large map without scanning them.
pub(super) fn is_long_row(text: &str) -> bool {
    text.len() > MAX_VALUE_LENGTH && text.starts_with(['0', '1'])
}

/// Whether the line is an unknown key that starts like a row, such as `1_NAME STONE` or `1
/// textures/wall.xpm`.
pub(super) fn is_key_with_digit(text: &str, legend: &Legend<'_>) -> bool {
    let is_cell = |cell: char| "012DNSEW \t".contains(cell) || legend.get(cell).is_some();
    if !text.starts_with(['0', '1']) || text.chars().all(is_cell) {
        return false;
    }
    let (word, value) = text::first_word(text);
    // A line that fails this test is a row with a trailing remark, or with commas.
    let may_be_name = (word.len() <= 2 || !word.chars().all(is_cell)) && !word.contains(',');
    let digits = text.matches(['0', '1']).count();
    let is_wordy = !value.is_empty() && 3 * digits < text.len() && !text.ends_with('1');
    is_image_name(value) || (may_be_name && (is_wordy || color::parse(value).is_ok()))
}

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

/// Whether the line starts like a row but is a value whose key is missing or comes last, such as
/// `10,20,30 F`.
pub(super) fn is_stray_value(text: &str) -> bool {
    if text.len() > MAX_VALUE_LENGTH {
        return false;
    }
    let (first, _) = text::first_word(text);
    let color = text.trim_end_matches(['F', 'C']).trim_end();
    // `1,0,1` is more likely a row with commas.
    let is_color = color.len() > "1,0,1".len() && color::parse(color).is_ok();
    let has_key_last = match text.rsplit_once(char::is_whitespace) {
        // `S` and `D` are cells as well as keys.
        Some((value, "S" | "D")) => value.contains('/'),
        Some((value, _)) if value.contains(STARTS) && !value.contains(VALUE_MARKS) => false,
        Some((_, last)) => MapKey::named(last).is_some(),
        None => false,
    };
    is_color || has_key_last || is_image_name(first)
}

/// A line that is not a key, a comment or a value.
pub(super) struct Candidate<'a> {
    pub line: Line<'a>,
    pub is_row: bool,
}

pub(super) fn may_be_row(text: &str) -> bool {
    !text.contains(VALUE_MARKS) && !is_stray_value(text)
}

/// The numbers of the lines that are recognised as rows only from their neighbours.
pub(super) fn rows_of_unknown_cells(
    mut lines: Vec<Candidate<'_>>,
    repair_version: RepairVersion,
) -> BTreeSet<usize> {
    let mut found = BTreeSet::new();
    let mut take = |candidate: &mut Candidate<'_>| {
        candidate.is_row = true;
        found.insert(candidate.line.number);
    };
    for block in lines.chunk_by_mut(|one, next| one.line.number + 1 == next.line.number) {
        let count = block.len();
        let mut inner = block.iter().take(count - 1).skip(1);
        let has_start = inner.any(|it| !it.is_row && has_start_among_spaces(it.line.text));
        if has_start && repair_version >= RepairVersion::Third {
            block.iter_mut().for_each(&mut take);
        }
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

/// Whether the line is one word with a `0` in it, or with a start between two equal walls.
fn has_floor(text: &str) -> bool {
    let text = text.trim_start();
    let is_walled = text.chars().next() == text.chars().next_back();
    let is_word = !text.contains(char::is_whitespace);
    is_word && (text.contains('0') || (is_walled && text.contains(STARTS)))
}

/// Whether the line looks like `k  N  k`: one start, with a space or a wall on each side.
fn has_start_among_spaces(text: &str) -> bool {
    let text = text.trim_start();
    let Some((before, after)) = text.split_once(STARTS) else {
        return false;
    };
    let is_open = |side: &str, beside: Option<char>| {
        beside.is_some_and(|beside| beside == ' ' || side.chars().all(|cell| cell == beside))
    };
    let has_space = before.ends_with(' ') || after.starts_with(' ');
    has_space
        && !after.contains(STARTS)
        && is_open(before, before.chars().next_back())
        && is_open(after, after.chars().next())
}

/// Whether `text` is written mostly in the characters of `row`, or could be the wall that closes
/// `row`'s floor.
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
