//! How a file writes its cells, and which of its lines are rows.
//!
//! A map in the editor may be far from valid, and must still open cell for cell as it was saved. So
//! this takes more lines for rows than the game does.

use crate::format::text::LineUse;
use crate::format::{is_hex, line_uses, text};

/// What is written for one cell. Only a hex map uses the second character.
pub(crate) type Token = [char; 2];

/// Where a `.cub` map has no cell.
pub(crate) const NOTHING: Token = [' ', ' '];
pub(crate) const WALL: Token = ['1', ' '];
/// It stands for a `.cub` map's start, whichever way that faces.
pub(crate) const START: Token = ['N', ' '];
/// Of the start and of enemies, clockwise.
pub(crate) const HEADINGS: [char; 4] = ['N', 'E', 'S', 'W'];

/// Its place among [`HEADINGS`], if a text starts with one.
pub(crate) fn heading_index(text: &str) -> Option<usize> {
    HEADINGS.iter().position(|&known| text.starts_with(known))
}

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
            Self::Cub => NOTHING,
            Self::Ber => WALL,
            Self::Hex => ['0', '0'],
        }
    }

    pub(super) fn floor(self) -> Token {
        match self {
            Self::Cub | Self::Ber => ['0', ' '],
            Self::Hex => ['0', '0'],
        }
    }

    /// Of a thing that a map has only one of: its token, which for the four starts is the same.
    pub(super) fn unique(self, token: Token) -> Option<Token> {
        match (self, token) {
            (Self::Cub, [start, _]) if HEADINGS.contains(&start) => Some(START),
            (Self::Ber, ['P', _]) | (Self::Hex, ['x', 'P' | 'E']) => Some(token),
            _ => None,
        }
    }

    /// One for each line. `None` if there are too many rows or zones.
    pub(super) fn line_uses(self, text: &str) -> Option<Vec<LineUse>> {
        let lines: Vec<&str> = text::lines(text).map(|line| line.text).collect();
        let mut uses = line_uses(text, self != Self::Cub)?;
        if self == Self::Cub {
            add_rows_of_few_cells(&lines, &mut uses);
        }
        Some(uses)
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
fn add_rows_of_few_cells(lines: &[&str], uses: &mut [LineUse]) {
    let declared = lines
        .iter()
        .filter_map(|line| match text::first_word(line.trim_start()) {
            ("TILE", rest) => rest.chars().next(),
            _ => None,
        });
    let cells: String = declared.chain("012DNSEW ".chars()).collect();
    let has_only_cells = |line: &str| {
        let (word, _) = text::first_word(line.trim_start());
        let is_key = line.contains(" builtin:") || matches!(word, "TILE" | "ZONE");
        !line.is_empty() && !is_key && line.chars().all(|character| cells.contains(character))
    };
    // Since the last row.
    let mut empty_lines: Option<Vec<usize>> = None;
    for (index, line) in lines.iter().enumerate() {
        match uses[index] {
            // The empty line after that grid ends it.
            LineUse::ZoneRow | LineUse::ZoneHeading => empty_lines = None,
            LineUse::Other if line.is_empty() => {
                if let Some(empty_lines) = &mut empty_lines {
                    empty_lines.push(index);
                }
            }
            LineUse::Other if !has_only_cells(line) => {}
            LineUse::Row | LineUse::Other => {
                let between = empty_lines.replace(Vec::new()).unwrap_or_default();
                for row in between.into_iter().chain([index]) {
                    uses[row] = LineUse::Row;
                }
            }
        }
    }
}
