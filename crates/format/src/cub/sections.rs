//! Which lines of a file are the grid of `ZONES`.
//!
//! The grid runs from `ZONES` to the next empty line. Its rows may look like anything, such as
//! `1100` or `F`, so a line in it counts as a misplaced key only if it cannot be a row.

use std::collections::HashSet;

use super::keys::MapKey;
use crate::text::{self, Line};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Section {
    /// Keys and the map's rows.
    Main,
    /// `ZONES` itself.
    Heading,
    /// A row of zones, or a comment among them.
    Zones,
    /// A key with no empty line between it and the grid.
    KeyInZones,
}

pub(super) struct Sections<'a> {
    text: &'a str,
    /// The names that `ZONE` lines declare.
    names: HashSet<char>,
}

impl<'a> Sections<'a> {
    pub fn of(text: &'a str) -> Self {
        let names = text::lines(text).filter_map(|line| declared_name(line.text.trim_start()));
        Self {
            text,
            names: names.collect(),
        }
    }

    pub fn lines(&self) -> impl Iterator<Item = (Line<'a>, Section)> {
        let mut is_in_grid = false;
        text::lines(self.text).map(move |line| {
            let section = self.section(line.text.trim_start(), is_in_grid);
            is_in_grid = section != Section::Main;
            (line, section)
        })
    }

    fn section(&self, text: &str, is_in_grid: bool) -> Section {
        let is_misspelt_heading =
            !is_in_grid && !self.names.is_empty() && MapKey::Zones.is_misspelt_as(text);
        if is_misspelt_heading || (is_heading(text) && !(is_in_grid && self.has_only_zones(text))) {
            Section::Heading
        } else if !is_in_grid || text.is_empty() {
            Section::Main
        } else if is_key_with_value(text) && !self.has_only_zones(text) {
            Section::KeyInZones
        } else {
            Section::Zones
        }
    }

    /// Whether `text` would be a valid row of the grid.
    pub fn has_only_zones(&self, text: &str) -> bool {
        let is_zone = |name: char| matches!(name, '.' | ' ') || self.names.contains(&name);
        text.chars().all(is_zone)
    }
}

/// The value after `key`, if the line starts with it. Avoids scanning a long row for the end of its
/// first word.
fn value_of(key: MapKey, text: &str) -> Option<&str> {
    let rest = text.strip_prefix(key.name())?;
    let (glued, value) = text::first_word(rest);
    glued.is_empty().then_some(value)
}

fn declared_name(text: &str) -> Option<char> {
    let value = value_of(MapKey::Zone, text).or_else(|| misspelt_zone(text))?;
    let (name, _) = text::first_word(value);
    name.parse().ok()
}

/// The value of a line such as `ZONES h height 0 2`, which means `ZONE`.
pub(super) fn misspelt_zone(text: &str) -> Option<&str> {
    let value = value_of(MapKey::Zones, text)?;
    let (name, clauses) = text::first_word(value);
    let is_name = name.parse().is_ok_and(char::is_alphanumeric);
    (is_name && !clauses.is_empty()).then_some(value)
}

fn is_heading(text: &str) -> bool {
    value_of(MapKey::Zones, text).is_some() && misspelt_zone(text).is_none()
}

fn is_key_with_value(text: &str) -> bool {
    if !MapKey::may_start(text) {
        return false;
    }
    let (word, value) = text::first_word(text);
    // One letter and a space could just as well be a row with an undeclared zone name.
    let is_telling = word.len() > 1 || value.contains([',', '/', ':']);
    MapKey::named(word).is_some() && !value.is_empty() && is_telling
}
