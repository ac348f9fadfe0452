//! The lines of a document that are keys.

use super::Document;
use crate::edit::clauses::Clauses;
use crate::edit::definitions::{Definitions, Layer, declaration};
use crate::edit::lines::OwnedLine;
use crate::format::text::{self, LineUse};

impl Document {
    /// The line that starts with the words of `key`, such as `NO` or `TILE t`, and the rest of it.
    fn find(&self, key: &str) -> Option<(usize, &str)> {
        self.other_lines()
            .find_map(|(index, line)| Some((index, after_key(line, key)?)))
    }

    pub fn value(&self, key: &str) -> Option<&str> {
        self.find(key).map(|(_, value)| value)
    }

    /// An empty value removes the key.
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
                let text = format!("{key} {value}");
                let line = OwnedLine::new(&text, self.line_end(), LineUse::Other);
                self.insert(self.place_for(key), vec![line]);
            }
        }
        self.read_definitions();
    }

    /// After the last of its kind, or else the last key above the rows. Never in the grid of
    /// `ZONES`.
    fn place_for(&self, key: &str) -> usize {
        let (kind, _) = text::first_word(key);
        let top = self.rows.first().copied().unwrap_or(usize::MAX);
        let of_its_kind = self
            .other_lines()
            .filter(|(_, line)| after_key(line, kind).is_some());
        let above = self
            .other_lines()
            .filter(|&(index, line)| index < top && !line.trim().is_empty());
        let before = of_its_kind.last().or(above.last());
        before.map_or(0, |(index, _)| index + 1)
    }

    pub fn definitions(&self) -> &Definitions {
        &self.definitions
    }

    pub(super) fn read_definitions(&mut self) {
        self.definitions = Definitions::read(self.other_lines().map(|(_, line)| line));
    }

    /// Writes a `TILE` or `ZONE` line. With no clauses, it removes it.
    pub fn define(&mut self, layer: Layer, name: char, clauses: &Clauses) {
        self.set_value(&format!("{} {name}", layer.key()), &clauses.to_string());
    }

    /// The tile or zone that a finding's line declares.
    pub fn declared_on(&self, line: usize) -> Option<(Layer, char)> {
        let line = self.lines.all().get(line.checked_sub(1)?)?;
        let (layer, name, _) = declaration(line.text())?;
        Some((layer, name))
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
