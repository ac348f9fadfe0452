//! The clauses of one `TILE` or `ZONE` line, as they are written. Faults are kept, and left for the
//! parser to report.

use std::fmt::{self, Display, Formatter};

use cub3d_format::grid::SIDES;
use cub3d_format::shape::Shape;
use cub3d_format::text::first_word;
use cub3d_format::{shape_of, zone_heights};
use glam::IVec2;

use super::dialect::{HEADINGS, heading_index};

/// A list of clauses, each a word and its value.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Clauses(Vec<(String, String)>);

impl Clauses {
    pub fn parse(text: &str) -> Self {
        let clauses = text.split(';').map(|clause| first_word(clause.trim()));
        clauses.filter(|(word, _)| !word.is_empty()).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The value of the last clause with this word, which is the one in effect.
    pub fn get(&self, word: &str) -> Option<&str> {
        let (_, value) = self.0.iter().rfind(|(known, _)| known == word)?;
        Some(value)
    }

    pub fn has(&self, word: &str) -> bool {
        self.get(word).is_some()
    }

    pub fn set(&mut self, word: &str, value: &str) {
        match self.0.iter_mut().rfind(|(known, _)| known == word) {
            Some((_, old)) => *old = value.into(),
            None => self.0.push((word.into(), value.into())),
        }
    }

    /// Like [`Self::set`], but a new clause goes to the front.
    pub fn set_first(&mut self, word: &str, value: &str) {
        if self.has(word) {
            self.set(word, value);
        } else {
            self.0.insert(0, (word.into(), value.into()));
        }
    }

    pub fn remove(&mut self, word: &str) {
        self.0.retain(|(known, _)| known != word);
    }

    /// The values of all the clauses with this word, for one that may be repeated.
    pub fn all(&self, word: &str) -> impl Iterator<Item = &str> {
        let alike = self.0.iter().filter(move |(known, _)| known == word);
        alike.map(|(_, value)| value.as_str())
    }

    /// Sets or removes the `nth` clause with this word. One past the last is added.
    pub fn set_nth(&mut self, word: &str, nth: usize, value: Option<&str>) {
        let index = (0..self.0.len())
            .filter(|&index| self.0[index].0 == word)
            .nth(nth);
        match (index, value) {
            (Some(index), Some(value)) => self.0[index].1 = value.into(),
            (Some(index), None) => drop(self.0.remove(index)),
            (None, Some(value)) => self.0.push((word.into(), value.into())),
            (None, None) => {}
        }
    }

    /// A zone's floor and ceiling heights.
    pub fn heights(&self) -> (f64, f64) {
        zone_heights(self.all("height"))
    }

    pub fn set_heights(&mut self, floor: f64, ceiling: f64) {
        // Adding 0 turns -0 into 0.
        self.set_first("height", &format!("{} {}", floor + 0.0, ceiling + 0.0));
    }

    /// Whether a zone's floor moves.
    pub fn moves(&self) -> bool {
        self.has("lift") || self.has("moves")
    }

    /// Whether a zone's cells act together, so that it cannot be split or shared without a change.
    pub fn is_one_whole(&self) -> bool {
        self.moves() || self.has("ramp")
    }

    pub fn shape(&self) -> Option<Shape> {
        shape_of(self.get("shape")?).ok()
    }

    /// The zone of a tile's piece.
    pub fn piece_zone(&self) -> Option<char> {
        self.get("zone")?.parse().ok()
    }

    /// A ramp's heading, and the height at its end.
    pub fn ramp(&self) -> Option<(IVec2, f64)> {
        let (heading, end) = first_word(self.get("ramp")?);
        Some((SIDES[heading_index(heading)?], height(end)?))
    }

    pub fn set_ramp(&mut self, heading: IVec2, end: f64) {
        let index = SIDES.iter().position(|&side| side == heading).unwrap_or(0);
        self.set("ramp", &format!("{} {}", HEADINGS[index], end + 0.0));
    }

    /// The heights of a deck's bottom and its top.
    pub fn deck(&self) -> Option<(f64, f64)> {
        let (bottom, rest) = first_word(self.get("deck")?);
        height(bottom).zip(height(first_word(rest).0))
    }

    /// With `None`, the deck keeps its image.
    pub fn set_deck(&mut self, bottom: f64, top: f64, image: Option<&str>) {
        let (_, old) = first_word(first_word(self.get("deck").unwrap_or_default()).1);
        let value = format!("{} {} {}", bottom + 0.0, top + 0.0, image.unwrap_or(old));
        self.set("deck", value.trim_end());
    }
}

fn height(word: &str) -> Option<f64> {
    word.parse().ok().filter(|height: &f64| height.is_finite())
}

impl<'a> FromIterator<(&'a str, &'a str)> for Clauses {
    fn from_iter<I: IntoIterator<Item = (&'a str, &'a str)>>(clauses: I) -> Self {
        let owned = |(word, value): (&str, &str)| (word.into(), value.into());
        Self(clauses.into_iter().map(owned).collect())
    }
}

impl Display for Clauses {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        for (index, (word, value)) in self.0.iter().enumerate() {
            let separator = if index == 0 { "" } else { "; " };
            let space = if value.is_empty() { "" } else { " " };
            write!(out, "{separator}{word}{space}{value}")?;
        }
        Ok(())
    }
}
