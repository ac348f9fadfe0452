//! How a file writes its cells, and which of its lines are rows.
//!
//! A map in the editor may be far from valid, and must still open cell for cell as it was saved. So
//! this takes more lines for rows than the game does.

use crate::format::{is_hex, row_numbers, text};

/// What is written for one cell. Only a hex map uses the second character.
pub(crate) type Token = [char; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialect {
    Cub,
    Ber,
    Hex,
}

impl Dialect {
    pub(super) fn of(text: &str, is_ber: bool) -> Self {
        if !is_ber {
            Self::Cub
        } else if is_hex(text) || is_hex_without_markers(text) {
            Self::Hex
        } else {
            Self::Ber
        }
    }

    /// Characters a cell.
    pub(super) fn pitch(self) -> usize {
        match self {
            Self::Cub | Self::Ber => 1,
            Self::Hex => 2,
        }
    }

    /// What lies beyond the rows, and fills the new cells when the map grows.
    pub fn blank(self) -> Token {
        match self {
            Self::Cub => [' ', ' '],
            Self::Ber => ['1', ' '],
            Self::Hex => ['0', '0'],
        }
    }

    /// Whether each line is a row. `None` if there are too many.
    pub(super) fn rows(self, text: &str) -> Option<Vec<bool>> {
        let lines: Vec<&str> = text::lines(text).map(|line| line.text).collect();
        let mut is_row = vec![false; lines.len()];
        for number in row_numbers(text, self != Self::Cub)? {
            is_row[number - 1] = true;
        }
        if self == Self::Cub {
            add_rows_of_few_cells(&lines, &mut is_row);
        }
        Some(is_row)
    }
}

/// The game knows a hex map by its start, flag and fruit, which may all have been drawn over.
fn is_hex_without_markers(text: &str) -> bool {
    let cells = || {
        text.split_whitespace()
            .flat_map(|row| row.as_bytes().chunks(2))
    };
    let is_id = |cell: &[u8]| {
        cell.iter()
            .all(|digit| matches!(digit, b'0'..=b'9' | b'a'..=b'f'))
    };
    let is_cell = |cell: &[u8]| cell.len() == 2 && (cell[0] == b'x' || is_id(cell));
    // Walls and floor alone can be read as ids too.
    let could_be_plain = cells().flatten().all(|digit| matches!(digit, b'0' | b'1'));
    let is_lone_rocks = cells().any(|cell| cell == b"01") && cells().all(|cell| cell[0] == b'0');
    cells().all(is_cell) && (!could_be_plain || is_lone_rocks)
}

/// A row of nothing is an empty line, and one with only a door or the start reads like a key.
fn add_rows_of_few_cells(lines: &[&str], is_row: &mut [bool]) {
    let declared = lines
        .iter()
        .filter_map(|line| match text::first_word(line.trim_start()) {
            ("TILE", rest) => rest.chars().next(),
            _ => None,
        });
    let cells: String = declared.chain("012DNSEW ".chars()).collect();
    let has_only_cells = |line: &str| {
        let is_key = line.contains(" builtin:") || text::first_word(line.trim_start()).0 == "TILE";
        !line.is_empty() && !is_key && line.chars().all(|character| cells.contains(character))
    };
    let mut last_row = None;
    for (index, line) in lines.iter().enumerate() {
        if is_row[index] || has_only_cells(line) {
            is_row[last_row.unwrap_or(index)..=index].fill(true);
            last_row = Some(index);
        } else if !line.is_empty() {
            last_row = None;
        }
    }
}
