//! How the loader classifies each line of a map. The editor uses this, and has no rules of its own.

use std::borrow::Cow;

use super::{ber, cub, text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineUse {
    Row,
    /// An empty line between two rows. It does not count as a row.
    Gap,
    /// A row of the grid of `ZONES`.
    ZoneRow,
    /// `ZONES`, or a comment in its grid. No key can follow it.
    ZoneHeading,
    /// A key, with its canonical name.
    Key(&'static str),
    /// The `TILE` line in effect for this character.
    Tile(char),
    /// The `ZONE` line in effect for this name.
    Zone(char),
    /// A comment, an empty line, or one that is skipped.
    Other,
}

impl LineUse {
    /// The use of the first line that starts with `word`: `Key`, or `Other` if the word is not a
    /// key.
    pub fn of_key(word: &str) -> Self {
        cub::canonical_key_name(word).map_or(Self::Other, Self::Key)
    }
}

/// How a file writes its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Cub,
    Ber,
    Hex,
}

pub struct Reading {
    pub dialect: Dialect,
    /// One for each line.
    pub uses: Vec<LineUse>,
    /// The rows are written as `1 0 0 1`.
    pub is_spaced: bool,
}

impl Reading {
    /// `None` if there are too many rows or zones.
    pub fn of(text: &str, is_ber: bool) -> Option<Self> {
        if !is_ber {
            return cub::reading(text);
        }
        let mut uses = vec![LineUse::Other; text::lines(text).count()];
        let rows = ber::row_lines(text).map(|line| line.number - 1);
        mark_rows(&mut uses, rows, |_| true);
        let dialect = if ber::is_hex(text) {
            Dialect::Hex
        } else {
            Dialect::Ber
        };
        Some(Self {
            dialect,
            uses,
            is_spaced: false,
        })
    }
}

/// Marks the lines with these indices, and the gaps between them.
pub(super) fn mark_rows(
    uses: &mut [LineUse],
    rows: impl Iterator<Item = usize>,
    is_gap: impl Fn(usize) -> bool,
) {
    let mut next = None;
    for row in rows {
        for between in (next.unwrap_or(row)..row).filter(|&index| is_gap(index)) {
            uses[between] = LineUse::Gap;
        }
        uses[row] = LineUse::Row;
        next = Some(row + 1);
    }
}

impl Dialect {
    /// The cells of a map row or zone row, with one character per position and no trailing blanks.
    pub fn cells_of(self, line: &str, usage: LineUse) -> Cow<'_, str> {
        let line = line.trim_end();
        match (self, usage) {
            (Self::Cub, LineUse::Row) => cub::without_tabs(cub::without_row_key(line)),
            (Self::Cub, LineUse::ZoneRow) => cub::without_tabs(line),
            _ => line.into(),
        }
    }
}
