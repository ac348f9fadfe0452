//! A map file as its lines. An edit rewrites only the lines that it touches, so comments, the order
//! of keys, the encoding and the line ends stay as they were, and an untouched file saves to the
//! same bytes.

mod keys;
#[cfg(test)]
mod tests;
mod zones;

use glam::{IVec2, ivec2};

pub(crate) use self::zones::NO_ZONE;
use super::definitions::{CellKind, Definitions, Layer};
use super::dialect::{Dialect, Token};
use super::lines::{Lines, Notation, OwnedLine};
use crate::format::limits;
use crate::format::text::{self, Encoding, LineUse};

/// More at once is a slip of the mouse on a map that is zoomed far out.
const MOST_NEW_CELLS: usize = 4 << 20;

/// A file of nothing but line ends would take many times its size.
const MOST_LINES: usize = 1 << 20;

pub(crate) struct Document {
    lines: Lines,
    /// The indices of the lines that are rows.
    rows: Vec<usize>,
    /// The same for the grid of `ZONES`.
    zone_rows: Vec<usize>,
    width: usize,
    definitions: Definitions,
}

impl Document {
    /// The error completes "the file ...".
    pub fn open(bytes: &[u8], is_ber: bool) -> Result<Self, &'static str> {
        let text = text::decode(bytes)?;
        let encoding = Encoding::of(bytes);
        if encoding.encode(&text) != bytes {
            return Err("has bytes that are no text, and saving would change them");
        }
        let dialect = Dialect::of(&text, is_ber);
        let line = |(whole, usage): (&str, LineUse)| {
            let end = ["\r\n", "\n", "\r"]
                .into_iter()
                .find(|end| whole.ends_with(end))
                .unwrap_or("");
            OwnedLine::new(&whole[..whole.len() - end.len()], end, usage)
        };
        if text::lines(&text).count() > MOST_LINES {
            return Err("is too large");
        }
        let uses = dialect.line_uses(&text).ok_or("is too large")?;
        let lines = Lines::new(
            text.split_inclusive(text::line_end(&text))
                .zip(uses)
                .map(line)
                .collect(),
            Notation { dialect, encoding },
        );
        let mut document = Self {
            lines,
            rows: Vec::new(),
            zone_rows: Vec::new(),
            width: 0,
            definitions: Definitions::default(),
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
            .filter(move |(_, line)| line.usage == usage)
            .map(|(index, _)| index)
    }

    fn find_rows(&mut self) {
        self.rows = self.indices_of(LineUse::Row).collect();
        self.zone_rows = self.indices_of(LineUse::ZoneRow).collect();
    }

    fn measure(&mut self) {
        self.find_rows();
        self.read_definitions();
        let length = |&index: &usize| self.lines.all()[index].text().trim_end().chars().count();
        self.width = self
            .rows
            .iter()
            .map(length)
            .max()
            .unwrap_or(0)
            .div_ceil(self.dialect().pitch());
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.lines.notation().encoding.encode(
            &self
                .lines
                .all()
                .iter()
                .flat_map(|line| [line.text(), line.end])
                .collect::<String>(),
        )
    }

    /// The game drops empty rows, which moves the cells below them. If there are any, this is the
    /// map with a wall in each.
    pub fn bytes_without_empty_rows(&self) -> Option<Vec<u8>> {
        let lines = self.lines.all();
        let parts = lines
            .iter()
            .flat_map(|line| [if is_empty_row(line) { "1" } else { line.text() }, line.end]);
        lines
            .iter()
            .any(is_empty_row)
            .then(|| parts.collect::<String>().into())
    }

    /// Everything but the rows and the grid of `ZONES`.
    pub fn header(&self) -> String {
        self.other_lines()
            .flat_map(|(_, line)| [line, "\n"])
            .collect()
    }

    fn other_lines(&self) -> impl Iterator<Item = (usize, &str)> {
        self.indices_of(LineUse::Other)
            .map(|index| (index, self.lines.all()[index].text()))
    }

    pub fn size(&self) -> IVec2 {
        ivec2(self.width as i32, self.rows.len() as i32)
    }

    /// Where the cell is now that was at the top left when the map was opened.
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
        if self.contains(cell) {
            let pitch = self.dialect().pitch();
            for (character, index) in token[..pitch].iter_mut().zip(cell.x as usize * pitch..) {
                *character = self.row(cell.y).character(index).unwrap_or(*character);
            }
        }
        token
    }

    pub fn kind_at(&self, cell: IVec2) -> CellKind {
        self.definitions.cell_kind(self.dialect(), self.at(cell))
    }

    /// How often a character stands in the layer's grid.
    pub fn count(&self, layer: Layer, name: char) -> usize {
        let rows = match layer {
            Layer::Tiles => &self.rows,
            Layer::Zones => &self.zone_rows,
        };
        let count = |&index: &usize| self.lines.all()[index].text().matches(name).count();
        rows.iter().map(count).sum()
    }

    /// The cell at a finding's line and column, in either grid.
    pub fn cell_of(&self, line: usize, column: usize) -> Option<IVec2> {
        let x = (column - 1) / self.dialect().pitch();
        let find = |rows: &[usize]| rows.binary_search(&(line - 1)).ok();
        let y = find(&self.rows).or_else(|| find(&self.zone_rows))?;
        Some(ivec2(x as i32, y as i32))
    }

    pub fn set(&mut self, cell: IVec2, token: Token) {
        self.set_in_row(cell.y, [(cell.x, token)]);
    }

    /// Each token comes with its x. Cells outside the map are skipped; see [`Self::grow`].
    pub fn set_in_row(&mut self, y: i32, tokens: impl IntoIterator<Item = (i32, Token)>) {
        let pitch = self.dialect().pitch();
        let mut changed: Option<Vec<char>> = None;
        for (x, token) in tokens {
            if !self.contains(ivec2(x, y)) || self.at(ivec2(x, y)) == token {
                continue;
            }
            let row = changed.get_or_insert_with(|| self.row(y).text().chars().collect());
            let start = x as usize * pitch;
            row.resize(row.len().max(start + pitch), self.dialect().blank()[0]);
            row[start..start + pitch].copy_from_slice(&token[..pitch]);
        }
        if let Some(row) = changed {
            self.lines
                .set_text(self.rows[y as usize], &String::from_iter(row));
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

        let cell = String::from_iter(&self.dialect().blank()[..self.dialect().pitch()]);
        // The rows of a .cub map may be ragged, so they need nothing on their right.
        let full_width = if self.dialect() == Dialect::Cub {
            0
        } else {
            size.x as usize
        };
        let before = cell.repeat(shift.x as usize);
        let after = cell.repeat(full_width.saturating_sub(self.width + shift.x as usize));
        for &index in &self.rows {
            let text = self.lines.all()[index].text();
            let (cells, blanks) = text.split_at(text.trim_end().len());
            self.lines
                .set_text(index, &format!("{before}{cells}{after}{blanks}"));
        }

        let new_row = OwnedLine::new(&cell.repeat(full_width), self.line_end(), LineUse::Row);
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

    /// What is drawn must open again.
    fn check_growth(&self, size: IVec2, shift: IVec2) -> Result<(), String> {
        let [columns, rows] = size.as_uvec2().to_array().map(|side| side as usize);
        if let Some(cause) = limits::oversized_map(columns, rows) {
            return Err(cause);
        }
        if columns * rows - self.width * self.rows.len() > MOST_NEW_CELLS {
            return Err(format!("one move may add {MOST_NEW_CELLS} cells at most"));
        }
        let zone_rows = self.zone_rows.len() + shift.y as usize;
        if let Some(cause) = limits::oversized_map(1, zone_rows) {
            return Err(cause);
        }
        let grid_of_zones = self.length_of_zones(columns, shift);
        self.check_length(size, grid_of_zones)
    }

    /// Of the file, with a map of this size and so many bytes of zones.
    fn check_length(&self, size: IVec2, grid_of_zones: usize) -> Result<(), String> {
        let row = size.x as usize * self.dialect().pitch() + "\r\n".len();
        let characters = self.header().len() + grid_of_zones + size.y as usize * row;
        let bytes = characters * self.lines.notation().encoding.bytes_a_character();
        if bytes as u64 > limits::TEXT_FILE_BYTES {
            return Err(format!(
                "the file would pass {} MiB",
                limits::TEXT_FILE_BYTES / limits::MIB
            ));
        }
        Ok(())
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
            // A file without a final line end keeps it so.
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

    /// Takes another file's content, as one change.
    pub fn replace_with(&mut self, other: &Self) {
        self.lines
            .splice(0..self.lines.all().len(), other.lines.all().to_vec());
        self.lines.set_notation(other.lines.notation());
        self.lines.commit();
        self.measure();
    }

    /// Makes a change of several parts, or none of it if one fails.
    pub fn attempt<T>(
        &mut self,
        change: impl FnOnce(&mut Self) -> Result<T, String>,
    ) -> Result<T, String> {
        let mark = self.lines.mark();
        let result = change(self);
        if result.is_err() {
            self.lines.go_back_to(mark);
            self.measure();
        }
        result
    }

    /// Makes one step of undo of all that has changed since the last call.
    pub fn commit(&mut self) {
        self.lines.commit();
    }

    pub fn undo(&mut self) {
        self.lines.undo();
        self.measure();
    }

    pub fn redo(&mut self) {
        self.lines.redo();
        self.measure();
    }
}

fn is_empty_row(line: &OwnedLine) -> bool {
    line.usage == LineUse::Row && line.text().trim_end().is_empty()
}
