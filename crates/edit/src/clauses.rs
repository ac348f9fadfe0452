//! The clauses of one `TILE` or `ZONE` line, as they are written. Faults are kept, and left for the
//! parser to report.

use std::fmt::{self, Display, Formatter};

use cub3d_format::text::first_word;
use cub3d_format::zone_heights;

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

    /// A zone's floor and ceiling heights.
    pub fn heights(&self) -> (f64, f64) {
        let clauses = self.0.iter().filter(|(word, _)| word == "height");
        zone_heights(clauses.map(|(_, value)| value.as_str()))
    }

    pub fn set_heights(&mut self, floor: f64, ceiling: f64) {
        // Adding 0 turns -0 into 0.
        self.set_first("height", &format!("{} {}", floor + 0.0, ceiling + 0.0));
    }

    /// Whether a zone's floor moves.
    pub fn moves(&self) -> bool {
        self.has("lift") || self.has("moves")
    }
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
