//! A map file as its lines. An edit rewrites only the lines that it touches, so comments, the order of keys, the
//! encoding and the line ends stay as they were, and an untouched file saves to the same bytes.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{IVec2, ivec2};

use crate::format::text::{self, Encoding};
use crate::format::{limits, row_numbers};

/// What is written for one cell. Only a hex map uses the second character.
pub(crate) type Token = [char; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialect {
    Cub,
    Ber,
    Hex,
}

impl Dialect {
    /// Characters a cell.
    fn pitch(self) -> usize {
        1 + usize::from(self == Self::Hex)
    }

    /// What lies beyond the rows, and fills the new cells when the map grows.
    pub fn blank(self) -> Token {
        [[' ', ' '], ['1', ' '], ['0', '0']][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq)]
struct Line {
    text: Arc<str>,
    end: &'static str,
    /// Its characters can be indexed as bytes.
    is_ascii: bool,
}

impl Line {
    fn new(text: &str, end: &'static str) -> Self {
        Self { text: text.into(), end, is_ascii: text.is_ascii() }
    }
}

/// The lines are shared between versions, so undo can keep every one.
#[derive(Clone, Debug, PartialEq)]
struct Version {
    lines: Vec<Line>,
    /// The indices of the lines that are rows.
    rows: Vec<usize>,
    width: usize,
}

pub(crate) struct Document {
    pub dialect: Dialect,
    encoding: Encoding,
    now: Version,
    /// As it was at the last [`Self::commit`].
    committed: Version,
    undo: Vec<Version>,
    redo: Vec<Version>,
}

impl Document {
    /// The error completes "the file ...".
    pub fn open(bytes: &[u8], is_ber: bool) -> Result<Self, &'static str> {
        let text = text::decode(bytes)?;
        let encoding = Encoding::of(bytes, &text).ok_or("has bytes that are no text, and saving would change them")?;
        let dialect = if !is_ber {
            Dialect::Cub
        } else if crate::format::is_hex(&text) {
            Dialect::Hex
        } else {
            Dialect::Ber
        };
        let line = |whole: &str| {
            let end = ["\r\n", "\n", "\r"].into_iter().find(|end| whole.ends_with(end)).unwrap_or("");
            Line::new(&whole[..whole.len() - end.len()], end)
        };
        let lines: Vec<Line> = text.split_inclusive(text::line_end(&text)).map(line).collect();
        let rows: Vec<usize> =
            row_numbers(&text, is_ber).ok_or("is too large")?.into_iter().map(|number| number - 1).collect();
        let width = rows
            .iter()
            .map(|&row| lines[row].text.trim_end().chars().count().div_ceil(dialect.pitch()))
            .max()
            .unwrap_or(0);
        limits::oversized_map(width, rows.len()).map_or(Ok(()), |_| Err("is too large"))?;
        let now = Version { lines, rows, width };
        Ok(Self { dialect, encoding, committed: now.clone(), now, undo: Vec::new(), redo: Vec::new() })
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.encoding.encode(&self.now.lines.iter().flat_map(|line| [&*line.text, line.end]).collect::<String>())
    }

    /// Everything but the rows.
    pub fn header(&self) -> String {
        self.other_lines().flat_map(|(_, line)| [line, "\n"]).collect()
    }

    fn other_lines(&self) -> impl Iterator<Item = (usize, &str)> {
        self.now
            .lines
            .iter()
            .map(|line| &*line.text)
            .enumerate()
            .filter(|(index, _)| self.now.rows.binary_search(index).is_err())
    }

    pub fn size(&self) -> IVec2 {
        ivec2(self.now.width as i32, self.now.rows.len() as i32)
    }

    pub fn contains(&self, cell: IVec2) -> bool {
        cell.min_element() >= 0 && cell.cmplt(self.size()).all()
    }

    pub fn at(&self, cell: IVec2) -> Token {
        let mut token = self.dialect.blank();
        if self.contains(cell) {
            let (line, pitch) = (&self.now.lines[self.now.rows[cell.y as usize]], self.dialect.pitch());
            for (character, index) in token.iter_mut().zip(cell.x as usize * pitch..).take(pitch) {
                let written = if line.is_ascii {
                    line.text.as_bytes().get(index).copied().map(char::from)
                } else {
                    line.text.chars().nth(index)
                };
                *character = written.unwrap_or(*character);
            }
        }
        token
    }

    /// The cell at a finding's line and column.
    pub fn cell_of(&self, line: usize, column: usize) -> Option<IVec2> {
        Some(ivec2(((column - 1) / self.dialect.pitch()) as i32, self.now.rows.binary_search(&(line - 1)).ok()? as i32))
    }

    /// Cells outside the map are skipped; see [`Self::grow`].
    pub fn set(&mut self, changes: impl IntoIterator<Item = (IVec2, Token)>) {
        let (pitch, blank) = (self.dialect.pitch(), self.dialect.blank());
        let mut changed: BTreeMap<usize, Vec<char>> = BTreeMap::new();
        for (cell, token) in changes.into_iter().filter(|&(cell, token)| self.contains(cell) && self.at(cell) != token)
        {
            let index = self.now.rows[cell.y as usize];
            let row = changed.entry(index).or_insert_with(|| self.now.lines[index].text.chars().collect());
            let start = cell.x as usize * pitch;
            row.resize(row.len().max(start + pitch), blank[0]);
            row[start..start + pitch].copy_from_slice(&token[..pitch]);
        }
        for (index, row) in changed {
            self.now.lines[index] = Line::new(&String::from_iter(row), self.now.lines[index].end);
        }
    }

    /// Makes room for the cells from `min` to `max`, and returns how far the old ones have moved. `None` if too large.
    pub fn grow(&mut self, min: IVec2, max: IVec2) -> Option<IVec2> {
        let shift = (-min).max(IVec2::ZERO);
        let size = (max + 1).max(self.size()) + shift;
        limits::oversized_map(size.x as usize, size.y as usize).is_none().then_some(())?;
        let cell = String::from_iter(&self.dialect.blank()[..self.dialect.pitch()]);
        // The rows of a .cub map may be ragged, so they need nothing on their right.
        let full = if self.dialect == Dialect::Cub { 0 } else { size.x as usize };
        if size.x != self.size().x {
            let (before, after) =
                (cell.repeat(shift.x as usize), cell.repeat(full.saturating_sub(self.now.width + shift.x as usize)));
            for &index in &self.now.rows {
                let line = &mut self.now.lines[index];
                let (cells, blanks) = line.text.split_at(line.text.trim_end().len());
                *line = Line::new(&format!("{before}{cells}{after}{blanks}"), line.end);
            }
        }
        let (top, bottom) = (self.now.rows.first().copied(), self.now.rows.last().map(|last| last + 1));
        for (at, count) in [(bottom, size.y - shift.y - self.size().y), (top, shift.y)] {
            let at = at.unwrap_or(self.now.lines.len());
            self.insert(at, &cell.repeat(full), count as usize);
            self.now.rows.extend(at..at + count as usize);
            self.now.rows.sort_unstable();
        }
        self.now.width = size.x as usize;
        Some(shift)
    }

    fn insert(&mut self, at: usize, text: &str, count: usize) {
        let lines = &mut self.now.lines;
        let usual = lines.first().map(|line| line.end).filter(|end| !end.is_empty()).unwrap_or("\n");
        let last_end = lines.last_mut().map_or(usual, |last| std::mem::replace(&mut last.end, usual));
        let old_last = lines
            .len()
            .checked_sub(1)
            .filter(|_| !last_end.is_empty())
            .map(|last| if last >= at { last + count } else { last });
        lines.splice(at..at, std::iter::repeat_n(Line::new(text, usual), count));
        // A file without a final line end keeps it so.
        let last = old_last.unwrap_or(lines.len().saturating_sub(1));
        lines.get_mut(last).into_iter().for_each(|line| line.end = last_end);
        self.now.rows.iter_mut().filter(|row| **row >= at).for_each(|row| *row += count);
    }

    /// The line that starts with the words of `key`, such as `NO` or `TILE t`, and the rest of it.
    fn find(&self, key: &str) -> Option<(usize, &str)> {
        self.other_lines().find_map(|(index, line)| {
            let rest = key.split(' ').try_fold(line.trim(), |rest, word| {
                Some(text::first_word(rest)).filter(|found| found.0 == word).map(|found| found.1)
            });
            Some((index, rest?))
        })
    }

    pub fn value(&self, key: &str) -> Option<&str> {
        self.find(key).map(|(_, value)| value)
    }

    /// A new key goes after the last one above the rows. An empty value removes the key.
    pub fn set_value(&mut self, key: &str, value: &str) {
        match self.find(key).map(|(index, old)| (index, old.len())) {
            Some((index, _)) if value.is_empty() => {
                self.now.lines.remove(index);
                self.now.rows.iter_mut().filter(|row| **row > index).for_each(|row| *row -= 1);
            }
            Some((index, old)) => {
                let line = &mut self.now.lines[index];
                let start = &line.text[..line.text.trim_end().len() - old];
                *line = Line::new(&format!("{start}{}{value}", if old == 0 { " " } else { "" }), line.end);
            }
            None if value.is_empty() => {}
            None => {
                let above = self.other_lines().filter(|&(index, line)| {
                    !line.trim().is_empty() && self.now.rows.first().is_none_or(|&top| index < top)
                });
                self.insert(above.last().map_or(0, |(index, _)| index + 1), &format!("{key} {value}"), 1);
            }
        }
    }

    /// Takes another file's content, as one change.
    pub fn replace_with(&mut self, other: Self) {
        (self.now, self.dialect) = (other.now, other.dialect);
        self.commit();
    }

    /// Makes one step of undo of all that has changed since the last call.
    pub fn commit(&mut self) {
        if self.now != self.committed {
            self.undo.push(std::mem::replace(&mut self.committed, self.now.clone()));
            self.redo.clear();
        }
    }

    /// One step back, or with `forwards` one step on again.
    pub fn travel(&mut self, forwards: bool) {
        self.commit();
        let (from, to) = if forwards { (&mut self.redo, &mut self.undo) } else { (&mut self.undo, &mut self.redo) };
        if let Some(version) = from.pop() {
            self.now = version.clone();
            to.push(std::mem::replace(&mut self.committed, version));
        }
    }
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
            document.set([(ivec2(1, 1), ['S', ' '])]);
            document.set_value("NO", "b.png");
            assert_eq!(document.bytes(), encoding.encode(&MAP.replace("1N1", "1S1").replace("a.png ", "b.png")));
        }
    }

    #[test]
    fn a_map_grows_on_any_side_and_new_keys_join_the_others() {
        let mut cub = Document::open(MAP.as_bytes(), false).unwrap();
        assert_eq!(cub.grow(ivec2(-1, -1), ivec2(4, 0)), Some(IVec2::ONE));
        cub.set([(ivec2(5, 0), ['1', ' '])]);
        cub.set_value("TILE t", "barrel");
        assert_eq!(
            text(&cub),
            "# caf\u{e9}\r\n  NO\ta.png \r\nTILE t barrel\r\n\r\n     1\r\n 111 \r\n 1N1\n 111\r\nF 1,2,3"
        );
        let mut hex = Document::open(b"xPxE", true).unwrap();
        hex.grow(IVec2::ZERO, ivec2(2, 1));
        assert_eq!((text(&hex).as_str(), hex.grow(IVec2::ZERO, ivec2(70_000, 0))), ("xPxE00\n000000", None));
    }

    #[test]
    fn undo_and_redo_have_no_limit() {
        let mut document = Document::open(MAP.as_bytes(), false).unwrap();
        for step in 0..3000 {
            document.set_value("F", &step.to_string());
            document.commit();
        }
        (0..3001).for_each(|_| document.travel(false));
        assert_eq!(text(&document), MAP);
        (0..3000).for_each(|_| document.travel(true));
        assert_eq!(document.value("F"), Some("2999"));
    }

    #[test]
    #[ignore = "needs CUB3D_CORPUS"]
    fn every_corpus_map_that_loads_saves_to_the_same_bytes() {
        for kind in ["cub", "ber"] {
            let folder = std::path::Path::new(&std::env::var_os("CUB3D_CORPUS").unwrap()).join(kind);
            let table = std::fs::read_to_string(folder.join("verdicts.tsv")).unwrap();
            let files =
                table.lines().skip(1).map(|line| std::fs::read(folder.join(line.split('\t').next().unwrap())).unwrap());
            let same = files
                .filter(|bytes| text::decode(bytes).is_ok())
                .map(|bytes| assert_eq!(Document::open(&bytes, kind == "ber").unwrap().bytes(), bytes));
            assert!(same.count() > 100);
        }
    }
}
