//! A map file as its lines. An edit rewrites only the lines that it touches, so comments, the order
//! of keys, the encoding and the line ends stay as they were, and an untouched file saves to the
//! same bytes.

mod keys;
mod rows;
#[cfg(test)]
mod tests;
mod zones;

use std::collections::BTreeMap;

use cub3d_format::limits;
use cub3d_format::reading::{LineUse, Reading};
use cub3d_format::shape::Shape;
use cub3d_format::text::{self, Encoding};
use glam::{IVec2, ivec2};

use crate::Tokens;

pub use self::zones::NO_ZONE;

use super::definitions::{CellKind, Definitions, Layer};
use super::dialect::{Dialect, Token};
use super::lines::{Lines, Notation, OwnedLine};

/// Adding more cells at once is probably a mouse slip on a map that is zoomed far out.
const MAX_NEW_CELLS: usize = 4 << 20;

/// Without this limit, a file of only line ends would take many times its size in memory.
const MAX_LINES: usize = 1 << 20;

pub struct Document {
    lines: Lines,
    /// The indices of the lines that are rows.
    rows: Vec<usize>,
    /// The indices of the lines that are rows of the `ZONES` grid.
    zone_rows: Vec<usize>,
    width: usize,
    definitions: Definitions,
    /// How many calls of [`Self::attempt`] are under way.
    depth: usize,
    tally: BTreeMap<Token, i64>,
}

impl Document {
    /// Opens a map's bytes. The error text completes "the file ...".
    pub fn open(bytes: &[u8], is_ber: bool) -> Result<Self, &'static str> {
        let text = text::decode(bytes)?;
        let encoding = Encoding::of(bytes);
        if encoding.encode(&text) != bytes {
            return Err("has bytes that are no text, and saving would change them");
        }
        if text::lines(&text).count() > MAX_LINES {
            return Err("is too large");
        }
        let Reading {
            dialect,
            uses,
            is_spaced,
        } = Reading::of(&text, is_ber).ok_or("is too large")?;
        let line = |(whole, usage): (&str, LineUse)| {
            let end = ["\r\n", "\n", "\r"]
                .into_iter()
                .find(|end| whole.ends_with(end))
                .unwrap_or("");
            OwnedLine::new(&whole[..whole.len() - end.len()], end, dialect, usage)
        };
        let lines = Lines::new(
            text.split_inclusive(text::line_end(&text))
                .zip(uses)
                .map(line)
                .collect(),
            Notation {
                dialect,
                encoding,
                is_spaced,
            },
        );
        let mut document = Self {
            lines,
            rows: Vec::new(),
            zone_rows: Vec::new(),
            width: 0,
            definitions: Definitions::default(),
            depth: 0,
            tally: BTreeMap::new(),
        };
        document.measure();
        match limits::oversized_map(document.width, document.rows.len()) {
            Some(_) => Err("is too large"),
            None => Ok(document),
        }
    }

    pub fn dialect(&self) -> Dialect {
        self.lines.notation().dialect
    }

    fn indices_of(&self, usage: LineUse) -> impl Iterator<Item = usize> {
        let lines = self.lines.all().iter().enumerate();
        lines
            .filter(move |(_, line)| line.usage() == usage)
            .map(|(index, _)| index)
    }

    fn find_rows(&mut self) {
        self.rows = self.indices_of(LineUse::Row).collect();
        self.zone_rows = self.indices_of(LineUse::ZoneRow).collect();
    }

    fn measure(&mut self) {
        self.find_rows();
        self.read_definitions();
        let length = |&index: &usize| self.lines.all()[index].cells().chars().count();
        self.width = self
            .rows
            .iter()
            .map(length)
            .max()
            .unwrap_or(0)
            .div_ceil(self.pitch());
    }

    /// Characters from one cell to the next.
    fn pitch(&self) -> usize {
        if self.lines.notation().is_spaced {
            2
        } else {
            self.dialect().pitch()
        }
    }

    fn text(&self) -> String {
        let lines = self.lines.all().iter();
        lines.flat_map(|line| [line.text(), line.end]).collect()
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.lines.notation().encoding.encode(&self.text())
    }

    /// Everything but the rows and the grid of `ZONES`.
    pub fn header(&self) -> String {
        self.other_lines()
            .flat_map(|(_, line)| [line, "\n"])
            .collect()
    }

    fn other_lines(&self) -> impl Iterator<Item = (usize, &str)> {
        use LineUse::{Gap, Row, ZoneHeading, ZoneRow};
        let lines = self.lines.all().iter().enumerate();
        lines
            .filter(|(_, line)| !matches!(line.usage(), Row | Gap | ZoneRow | ZoneHeading))
            .map(|(index, line)| (index, line.text()))
    }

    pub fn size(&self) -> IVec2 {
        ivec2(self.width as i32, self.rows.len() as i32)
    }

    /// The current position of the cell that was at the top left when the map was opened.
    pub fn origin(&self) -> IVec2 {
        self.lines.shift()
    }

    pub fn contains(&self, cell: IVec2) -> bool {
        cell.min_element() >= 0 && cell.cmplt(self.size()).all()
    }

    fn row(&self, y: i32) -> &OwnedLine {
        &self.lines.all()[self.rows[y as usize]]
    }

    pub fn at(&self, cell: IVec2) -> Token {
        let mut token = self.dialect().blank();
        if !self.contains(cell) {
            return token;
        }
        let first = cell.x as usize * self.pitch();
        for (character, index) in token[..self.pitch()].iter_mut().zip(first..) {
            *character = self.row(cell.y).character(index).unwrap_or(*character);
        }
        // In a spaced row, either character may be the cell.
        if self.lines.notation().is_spaced && token[0] == ' ' {
            token.reverse();
        }
        token
    }

    pub fn kind_at(&self, cell: IVec2) -> CellKind {
        self.definitions.cell_kind(self.dialect(), self.at(cell))
    }

    /// A cell's shape, and its piece's zone unless that is wall.
    pub fn piece_at(&self, cell: IVec2) -> Option<(Shape, Option<char>)> {
        self.definitions.piece(self.at(cell)[0])
    }

    /// The zone at one side of a cell. `None` if that side is wall, or nothing.
    pub fn zone_beside(&self, cell: IVec2, side: IVec2) -> Option<char> {
        match self.piece_at(cell) {
            Some((shape, zone)) if shape.covers(side) => zone,
            _ => self.kind_at(cell).is_open().then(|| self.zone_at(cell)),
        }
    }

    /// How many times a character occurs in the layer's grid.
    pub fn count(&self, layer: Layer, name: char) -> usize {
        let rows = match layer {
            Layer::Tiles => &self.rows,
            Layer::Zones => &self.zone_rows,
        };
        let count = |&index: &usize| self.lines.all()[index].cells().matches(name).count();
        rows.iter().map(count).sum()
    }

    /// As [`Self::count`], with the pieces of a zone too.
    pub fn count_uses(&self, layer: Layer, name: char) -> usize {
        let pieces = self
            .definitions
            .pieces_of(name)
            .filter(|_| layer == Layer::Zones);
        self.count(layer, name)
            + pieces
                .map(|tile| self.count(Layer::Tiles, tile))
                .sum::<usize>()
    }

    /// The cell at a finding's line and column, in either grid.
    pub fn cell_of(&self, line: usize, column: usize) -> Option<IVec2> {
        let find = |rows: &[usize]| rows.binary_search(&(line - 1)).ok();
        let y = find(&self.rows).or_else(|| find(&self.zone_rows))?;
        let row = &self.lines.all()[line - 1];
        let before = row.text().chars().take(column - 1);
        let with_cell = String::from_iter(before.chain(['1']));
        let place = self
            .dialect()
            .cells_of(&with_cell, row.usage())
            .chars()
            .count()
            - 1;
        let pitch = if row.usage() == LineUse::Row {
            self.pitch()
        } else {
            1
        };
        Some(ivec2((place / pitch) as i32, y as i32))
    }

    /// For each token, how many more cells have it than at the last call.
    pub fn take_tally(&mut self) -> BTreeMap<Token, i64> {
        std::mem::take(&mut self.tally)
    }

    pub fn set(&mut self, cell: IVec2, token: Token) {
        self.set_in_row(cell.y, [(cell.x, token)]);
    }

    /// Sets cells in row `y` from `(x, token)` pairs. Cells outside the map are skipped; see
    /// [`Self::grow`].
    pub fn set_in_row(&mut self, y: i32, tokens: impl IntoIterator<Item = (i32, Token)>) {
        let pitch = self.dialect().pitch();
        let mut changed: Option<Vec<char>> = None;
        for (x, token) in tokens {
            if !self.contains(ivec2(x, y)) || self.at(ivec2(x, y)) == token {
                continue;
            }
            if changed.is_none() {
                self.tidy_rows();
            }
            *self.tally.entry(self.at(ivec2(x, y))).or_default() -= 1;
            *self.tally.entry(token).or_default() += 1;
            let row = changed.get_or_insert_with(|| self.row(y).cells().chars().collect());
            let start = x as usize * pitch;
            row.resize(row.len().max(start + pitch), self.dialect().blank()[0]);
            row[start..start + pitch].copy_from_slice(&token[..pitch]);
        }
        if let Some(row) = changed {
            self.set_cells(self.rows[y as usize], &String::from_iter(row));
        }
    }

    /// Makes room for the cells from `min` to `max`, and returns how far the old ones have moved.
    pub fn grow(&mut self, min: IVec2, max: IVec2) -> Result<IVec2, String> {
        let old_size = self.size();
        let shift = (-min).max(IVec2::ZERO);
        let size = (max + 1).max(old_size) + shift;
        if size == old_size {
            return Ok(IVec2::ZERO);
        }
        self.check_growth(size, shift)
            .map_err(|cause| format!("The map cannot grow that large: {cause}"))?;
        self.tidy_rows();

        let cell = String::from_iter(&self.dialect().blank()[..self.dialect().pitch()]);
        // The rows of a .cub map may be ragged, so they need nothing on their right.
        let full_width = if self.dialect() == Dialect::Cub {
            0
        } else {
            size.x as usize
        };
        let before = cell.repeat(shift.x as usize);
        let after = cell.repeat(full_width.saturating_sub(self.width + shift.x as usize));
        for index in self.rows.clone() {
            if !(before.is_empty() && after.is_empty()) {
                let cells = self.lines.all()[index].cells();
                self.set_cells(index, &format!("{before}{cells}{after}"));
            }
        }

        let new_row = self.new_line(&cell.repeat(full_width), LineUse::Row);
        let bottom = match self.rows.last() {
            Some(last) => last + 1,
            // The grid of `ZONES` would swallow rows at the file's end.
            None => {
                let heading = self.indices_of(LineUse::ZoneHeading).next();
                heading.unwrap_or(self.lines.all().len())
            }
        };
        let top = self.rows.first().copied().unwrap_or(bottom);
        self.insert(
            bottom,
            vec![new_row.clone(); (size.y - shift.y - old_size.y) as usize],
        );
        self.insert(top, vec![new_row; shift.y as usize]);
        self.lines.add_shift(shift);
        self.width = size.x as usize;
        self.shift_zones(shift);
        Ok(shift)
    }

    /// Refuses growth that would make a file too large to open again.
    fn check_growth(&self, size: IVec2, shift: IVec2) -> Result<(), String> {
        let [columns, rows] = size.as_uvec2().to_array().map(|side| side as usize);
        if let Some(cause) = limits::oversized_map(columns, rows) {
            return Err(cause);
        }
        if columns * rows - self.width * self.rows.len() > MAX_NEW_CELLS {
            return Err(format!("one move may add {MAX_NEW_CELLS} cells at most"));
        }
        let zone_rows = self.zone_rows.len() + shift.y as usize;
        if let Some(cause) = limits::oversized_map(1, zone_rows) {
            return Err(cause);
        }
        let grid_of_zones = self.length_of_zones(columns, shift);
        self.check_length(size, grid_of_zones)
    }

    /// Checks the file's length for a map of this size, with `grid_of_zones` bytes of zone rows.
    fn check_length(&self, size: IVec2, grid_of_zones: usize) -> Result<(), String> {
        let row = size.x as usize * self.dialect().pitch() + "\r\n".len();
        let characters = self.header().len() + grid_of_zones + size.y as usize * row;
        let bytes = characters * self.lines.notation().encoding.bytes_per_character();
        if bytes as u64 > limits::TEXT_FILE_BYTES {
            return Err(format!(
                "the file would pass {} MiB",
                limits::TEXT_FILE_BYTES / limits::MIB
            ));
        }
        Ok(())
    }

    fn new_line(&self, text: &str, usage: LineUse) -> OwnedLine {
        OwnedLine::new(text, self.line_end(), self.dialect(), usage)
    }

    fn line_end(&self) -> &'static str {
        self.lines
            .all()
            .first()
            .map(|line| line.end)
            .filter(|end| !end.is_empty())
            .unwrap_or("\n")
    }

    fn insert(&mut self, at: usize, mut new: Vec<OwnedLine>) {
        let lines = self.lines.all();
        let unended = lines
            .last()
            .filter(|last| at == lines.len() && last.end.is_empty());
        match (unended, new.last_mut()) {
            (_, None) => return,
            // If the file has no final line end, keep it that way.
            (Some(old_last), Some(new_last)) => {
                let mut old_last = old_last.clone();
                std::mem::swap(&mut old_last.end, &mut new_last.end);
                new.insert(0, old_last);
                self.lines.splice(at - 1..at, new);
            }
            (None, Some(_)) => self.lines.splice(at..at, new),
        }
        self.find_rows();
    }

    /// Replaces the content with another document's, as one undo step.
    pub fn replace_with(&mut self, other: &Self) {
        self.lines
            .splice(0..self.lines.all().len(), other.lines.all().to_vec());
        self.lines.set_notation(other.lines.notation());
        self.lines.take_has_changed();
        self.lines.commit();
        self.measure();
    }

    /// Runs `change` as a transaction: if it fails, all its edits are rolled back.
    pub fn attempt<T>(
        &mut self,
        change: impl FnOnce(&mut Self) -> Result<T, String>,
    ) -> Result<T, String> {
        let mark = self.lines.mark();
        self.depth += 1;
        let result = change(self);
        self.depth -= 1;
        if result.is_err() {
            self.lines.roll_back_to(mark);
            if self.depth == 0 && mark == 0 {
                self.lines.take_has_changed();
            }
            self.measure();
        } else if self.depth == 0 {
            self.sync_with_loader();
        }
        result
    }

    /// Groups all changes since the last call into one undo step.
    pub fn commit(&mut self) {
        self.sync_with_loader();
        self.lines.commit();
    }

    pub fn undo(&mut self) {
        self.commit();
        self.lines.undo();
        self.measure();
    }

    pub fn redo(&mut self) {
        self.commit();
        self.lines.redo();
        self.measure();
    }
}
