//! A map file as its lines. An edit rewrites only the lines that it touches, so comments, the order
//! of keys, the encoding and the line ends stay as they were, and an untouched file saves to the
//! same bytes.

use glam::{IVec2, ivec2};

use super::dialect::{Dialect, Token};
use super::lines::{Lines, OwnedLine};
use crate::format::limits;
use crate::format::text::{self, Encoding};

/// More at once is a slip of the mouse on a map that is zoomed far out.
const MOST_NEW_CELLS: usize = 4 << 20;

/// A file of nothing but line ends would take many times its size.
const MOST_LINES: usize = 1 << 20;

pub(crate) struct Document {
    pub dialect: Dialect,
    encoding: Encoding,
    lines: Lines,
    /// The indices of the lines that are rows.
    rows: Vec<usize>,
    width: usize,
}

impl Document {
    /// The error completes "the file ...".
    pub fn open(bytes: &[u8], is_ber: bool) -> Result<Self, &'static str> {
        let text = text::decode(bytes)?;
        let encoding = Encoding::of(bytes, &text)
            .ok_or("has bytes that are no text, and saving would change them")?;
        let dialect = Dialect::of(&text, is_ber);
        let line = |(whole, is_row): (&str, bool)| {
            let end = ["\r\n", "\n", "\r"]
                .into_iter()
                .find(|end| whole.ends_with(end))
                .unwrap_or("");
            OwnedLine::new(&whole[..whole.len() - end.len()], end, is_row)
        };
        if text::lines(&text).count() > MOST_LINES {
            return Err("is too large");
        }
        let is_row = dialect.rows(&text).ok_or("is too large")?;
        let lines = Lines::new(
            text.split_inclusive(text::line_end(&text))
                .zip(is_row)
                .map(line)
                .collect(),
        );
        let mut document = Self {
            dialect,
            encoding,
            lines,
            rows: Vec::new(),
            width: 0,
        };
        document.measure();
        match limits::oversized_map(document.width, document.rows.len()) {
            Some(_) => Err("is too large"),
            None => Ok(document),
        }
    }

    fn find_rows(&mut self) {
        let lines = self.lines.all().iter().enumerate();
        self.rows = lines
            .filter(|(_, line)| line.is_row)
            .map(|(index, _)| index)
            .collect();
    }

    fn measure(&mut self) {
        self.find_rows();
        let length = |&index: &usize| self.lines.all()[index].text().trim_end().chars().count();
        self.width = self
            .rows
            .iter()
            .map(length)
            .max()
            .unwrap_or(0)
            .div_ceil(self.dialect.pitch());
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.encoding.encode(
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
        let is_empty_row = |line: &OwnedLine| line.is_row && line.text().trim_end().is_empty();
        let lines = self.lines.all();
        let parts = lines
            .iter()
            .flat_map(|line| [if is_empty_row(line) { "1" } else { line.text() }, line.end]);
        lines
            .iter()
            .any(is_empty_row)
            .then(|| parts.collect::<String>().into())
    }

    /// Everything but the rows.
    pub fn header(&self) -> String {
        self.other_lines()
            .flat_map(|(_, line)| [line, "\n"])
            .collect()
    }

    fn other_lines(&self) -> impl Iterator<Item = (usize, &str)> {
        let lines = self.lines.all().iter().enumerate();
        lines
            .filter(|(_, line)| !line.is_row)
            .map(|(index, line)| (index, line.text()))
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
        let mut token = self.dialect.blank();
        if self.contains(cell) {
            let pitch = self.dialect.pitch();
            for (character, index) in token[..pitch].iter_mut().zip(cell.x as usize * pitch..) {
                *character = self.row(cell.y).character(index).unwrap_or(*character);
            }
        }
        token
    }

    /// The cell at a finding's line and column.
    pub fn cell_of(&self, line: usize, column: usize) -> Option<IVec2> {
        let x = (column - 1) / self.dialect.pitch();
        let y = self.rows.binary_search(&(line - 1)).ok()?;
        Some(ivec2(x as i32, y as i32))
    }

    pub fn set(&mut self, cell: IVec2, token: Token) {
        self.set_in_row(cell.y, [(cell.x, token)]);
    }

    /// Each token comes with its x. Cells outside the map are skipped; see [`Self::grow`].
    pub fn set_in_row(&mut self, y: i32, tokens: impl IntoIterator<Item = (i32, Token)>) {
        let pitch = self.dialect.pitch();
        let mut changed: Option<Vec<char>> = None;
        for (x, token) in tokens {
            if !self.contains(ivec2(x, y)) || self.at(ivec2(x, y)) == token {
                continue;
            }
            let row = changed.get_or_insert_with(|| self.row(y).text().chars().collect());
            let start = x as usize * pitch;
            row.resize(row.len().max(start + pitch), self.dialect.blank()[0]);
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
        self.check_growth(size)?;

        let cell = String::from_iter(&self.dialect.blank()[..self.dialect.pitch()]);
        // The rows of a .cub map may be ragged, so they need nothing on their right.
        let full_width = if self.dialect == Dialect::Cub {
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

        let new_row = OwnedLine::new(&cell.repeat(full_width), self.line_end(), true);
        let bottom = self
            .rows
            .last()
            .map_or(self.lines.all().len(), |last| last + 1);
        let top = self.rows.first().copied().unwrap_or(bottom);
        self.insert(
            bottom,
            vec![new_row.clone(); (size.y - shift.y - old_size.y) as usize],
        );
        self.insert(top, vec![new_row; shift.y as usize]);
        self.lines.add_shift(shift);
        self.width = size.x as usize;
        Ok(shift)
    }

    /// What is drawn must open again.
    fn check_growth(&self, size: IVec2) -> Result<(), String> {
        let [columns, rows] = size.as_uvec2().to_array().map(|side| side as usize);
        if let Some(cause) = limits::oversized_map(columns, rows) {
            return Err(cause);
        }
        if columns * rows - self.width * self.rows.len() > MOST_NEW_CELLS {
            return Err(format!("one move may add {MOST_NEW_CELLS} cells at most"));
        }
        let characters =
            self.header().len() + rows * (columns * self.dialect.pitch() + "\r\n".len());
        let is_utf16 = matches!(self.encoding, Encoding::Utf16Le | Encoding::Utf16Be);
        let bytes = if is_utf16 { 2 * characters } else { characters };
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

    /// The line that starts with the words of `key`, such as `NO` or `TILE t`, and the rest of it.
    fn find(&self, key: &str) -> Option<(usize, &str)> {
        self.other_lines()
            .find_map(|(index, line)| Some((index, after_key(line, key)?)))
    }

    pub fn value(&self, key: &str) -> Option<&str> {
        self.find(key).map(|(_, value)| value)
    }

    /// A new key goes after the last one above the rows. An empty value removes the key.
    pub fn set_value(&mut self, key: &str, value: &str) {
        match self.find(key) {
            Some((index, _)) if value.is_empty() => {
                self.lines.splice(index..index + 1, Vec::new());
                self.find_rows();
            }
            Some((index, old)) => {
                let line = self.lines.all()[index].text().trim_end();
                let start = &line[..line.len() - old.len()];
                let space = if old.is_empty() { " " } else { "" };
                self.lines
                    .set_text(index, &format!("{start}{space}{value}"));
            }
            None if value.is_empty() => {}
            None => {
                let top = self.rows.first().copied().unwrap_or(usize::MAX);
                let above = self
                    .other_lines()
                    .filter(|&(index, line)| index < top && !line.trim().is_empty());
                let at = above.last().map_or(0, |(index, _)| index + 1);
                self.insert(
                    at,
                    vec![OwnedLine::new(
                        &format!("{key} {value}"),
                        self.line_end(),
                        false,
                    )],
                );
            }
        }
    }

    /// Takes another file's content, as one change.
    pub fn replace_with(&mut self, other: &Self) {
        self.lines
            .splice(0..self.lines.all().len(), other.lines.all().to_vec());
        self.lines.commit();
        self.dialect = other.dialect;
        self.measure();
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

fn after_key<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    let mut rest = line.trim();
    for expected in key.split(' ') {
        let (word, after) = text::first_word(rest);
        if word != expected {
            return None;
        }
        rest = after;
    }
    Some(rest)
}

#[cfg(test)]
mod tests {
    use super::*;

    const MAP: &str = "# caf\u{e9}\r\n  NO\ta.png \r\n\r\n111 \r\n1N1\n111\r\nF 1,2,3";

    fn text(document: &Document) -> String {
        text::decode(&document.bytes()).unwrap().into_owned()
    }

    #[test]
    fn every_encoding_comes_back_and_an_edit_changes_only_its_own_line() {
        for encoding in Encoding::ALL {
            let mut document = Document::open(&encoding.encode(MAP), false).unwrap();
            assert_eq!(document.bytes(), encoding.encode(MAP));
            document.set(ivec2(1, 1), ['S', ' ']);
            document.set_value("NO", "b.png");
            assert_eq!(
                document.bytes(),
                encoding.encode(&MAP.replace("1N1", "1S1").replace("a.png ", "b.png"))
            );
        }
    }

    #[test]
    fn a_map_grows_on_any_side_and_new_keys_join_the_others() {
        let mut cub = Document::open(MAP.as_bytes(), false).unwrap();
        assert_eq!(cub.grow(ivec2(-1, -1), ivec2(4, 0)), Ok(IVec2::ONE));
        cub.set(ivec2(5, 0), ['1', ' ']);
        cub.set_value("TILE t", "barrel");
        assert_eq!(
            text(&cub),
            "# caf\u{e9}\r\n  NO\ta.png \r\nTILE t barrel\r\n\r\n     1\r\n 111 \r\n 1N1\n 111\r\nF 1,2,3"
        );
        let mut hex = Document::open(b"xPxE", true).unwrap();
        hex.grow(IVec2::ZERO, ivec2(2, 1)).unwrap();
        assert!(
            hex.grow(IVec2::ZERO, ivec2(70_000, 0))
                .unwrap_err()
                .contains("columns")
        );
        assert!(
            hex.grow(IVec2::ZERO, ivec2(5000, 5000))
                .unwrap_err()
                .contains("one move")
        );
        assert_eq!(text(&hex), "xPxE00\n000000");
    }

    #[test]
    fn empty_lines_between_rows_are_rows_that_can_be_drawn_on() {
        let mut document = Document::open(b"F 1,2,3\n\n1N1\n\n\n111\n\n", false).unwrap();
        assert_eq!(document.size(), ivec2(3, 4));
        assert_eq!(
            document.bytes_without_empty_rows().unwrap(),
            b"F 1,2,3\n\n1N1\n1\n1\n111\n\n"
        );
        document.set(ivec2(1, 1), ['0', ' ']);
        assert_eq!(text(&document), "F 1,2,3\n\n1N1\n 0\n\n111\n\n");
    }

    #[test]
    fn a_step_of_undo_costs_what_it_changed_and_not_what_the_map_holds() {
        let mut document =
            Document::open(("1".repeat(2000) + "\n").repeat(2000).as_bytes(), false).unwrap();
        let memory = allocation_counter::measure(|| {
            for step in 0..1000 {
                document.set(ivec2(step, step), ['0', ' ']);
                document.commit();
            }
        });
        assert!(memory.bytes_current < 1000 * 200, "{memory:?}");
    }

    #[test]
    fn undo_and_redo_have_no_limit() {
        let mut document = Document::open(MAP.as_bytes(), false).unwrap();
        for step in 0..3000 {
            document.set_value("F", &step.to_string());
            document.commit();
        }
        (0..3001).for_each(|_| document.undo());
        assert_eq!(text(&document), MAP);
        (0..3000).for_each(|_| document.redo());
        assert_eq!(document.value("F"), Some("2999"));
    }

    #[test]
    #[ignore = "needs CUB3D_CORPUS"]
    fn every_corpus_map_that_loads_saves_to_the_same_bytes() {
        for kind in ["cub", "ber"] {
            let folder =
                std::path::Path::new(&std::env::var_os("CUB3D_CORPUS").unwrap()).join(kind);
            let table = std::fs::read_to_string(folder.join("verdicts.tsv")).unwrap();
            let files = table
                .lines()
                .skip(1)
                .map(|line| std::fs::read(folder.join(line.split('\t').next().unwrap())).unwrap());
            let same = files
                .filter(|bytes| text::decode(bytes).is_ok())
                .map(|bytes| {
                    assert_eq!(
                        Document::open(&bytes, kind == "ber").unwrap().bytes(),
                        bytes
                    )
                });
            assert!(same.count() > 100);
        }
    }
}
