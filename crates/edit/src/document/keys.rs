//! The lines of a document that are keys.

use cub3d_format::reading::LineUse;
use cub3d_format::text;

use super::Document;
use crate::clauses::Clauses;
use crate::definitions::{Definitions, Layer};

/// The use of the line that holds a key such as `NO` or `TILE t`.
fn usage_of(key: &str) -> LineUse {
    let (word, name) = text::first_word(key);
    match (word, name.parse()) {
        ("TILE", Ok(name)) => LineUse::Tile(name),
        ("ZONE", Ok(name)) => LineUse::Zone(name),
        _ => LineUse::of_key(word),
    }
}

fn declaration(usage: LineUse) -> Option<(Layer, char)> {
    match usage {
        LineUse::Tile(name) => Some((Layer::Tiles, name)),
        LineUse::Zone(name) => Some((Layer::Zones, name)),
        _ => None,
    }
}

impl Document {
    /// The index and value of the line in effect for a key such as `NO` or `TILE t`.
    fn find(&self, key: &str) -> Option<(usize, &str)> {
        let usage = Some(usage_of(key)).filter(|&usage| usage != LineUse::Other)?;
        let index = self.indices_of(usage).next()?;
        Some((index, self.value_on(index)))
    }

    /// A line's value: the text after its key and any name that it declares.
    fn value_on(&self, index: usize) -> &str {
        let line = &self.lines.all()[index];
        let (_, value) = text::first_word(line.text().trim());
        match declaration(line.usage()) {
            Some(_) => text::first_word(value).1,
            None => value,
        }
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
                let line = self.new_line(&text, usage_of(key));
                self.insert(self.place_for(key), vec![line]);
            }
        }
        self.read_definitions();
    }

    /// Where to insert a new key: after the last of its kind, or else after the last key above the
    /// rows. Never in the grid of `ZONES`.
    fn place_for(&self, key: &str) -> usize {
        let (kind, _) = text::first_word(key);
        let top = self.rows.first().copied().unwrap_or(usize::MAX);
        let of_its_kind = self
            .other_lines()
            .filter(|(_, line)| text::first_word(line.trim()).0 == kind);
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
        let declarations = self.other_lines().filter_map(|(index, _)| {
            let (layer, name) = declaration(self.lines.all()[index].usage())?;
            Some((layer, name, self.value_on(index)))
        });
        self.definitions = Definitions::read(declarations);
    }

    /// Writes a `TILE` or `ZONE` line, or removes the line if `clauses` is empty.
    pub fn define(&mut self, layer: Layer, name: char, clauses: &Clauses) {
        self.set_value(&format!("{} {name}", layer.key()), &clauses.to_string());
    }

    /// The tile or zone that a finding's line declares.
    pub fn declared_on(&self, line: usize) -> Option<(Layer, char)> {
        let line = self.lines.all().get(line.checked_sub(1)?)?;
        declaration(line.usage())
    }
}
