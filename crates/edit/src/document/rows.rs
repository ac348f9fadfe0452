//! Keeps the document and the loader in agreement about which lines are rows.
//!
//! The loader recognises a row by its content, so an edit can make a row look like an empty line or
//! a key. After each change the loader reads the text again, and a row that it would miss gets the
//! key `ROW`.

use cub3d_format::reading::{LineUse, Reading};
use cub3d_format::with_row_key;
use glam::{IVec2, ivec2};

use super::Document;
use crate::dialect::Dialect;
use crate::lines::Notation;

impl Document {
    fn is_empty_row(&self, index: usize) -> bool {
        self.lines.all()[index].cells().is_empty()
    }

    pub(super) fn set_cells(&mut self, index: usize, cells: &str) {
        self.lines.set_text(index, cells.trim_end());
    }

    fn rewrite_row(&mut self, index: usize, write: fn(&str) -> String) {
        let text = write(&self.lines.all()[index].cells());
        self.lines.set_text(index, &text);
    }

    /// Removes spaces between cells and empty lines between rows, before the grid is changed. No
    /// cell moves.
    pub(super) fn tidy_rows(&mut self) {
        let notation = self.lines.notation();
        if notation.is_spaced {
            for (index, y) in self.rows.clone().into_iter().zip(0..) {
                let cells = (0..self.size().x).map(|x| self.at(ivec2(x, y))[0]);
                self.set_cells(index, &String::from_iter(cells));
            }
            self.lines.set_notation(Notation {
                is_spaced: false,
                ..notation
            });
        }
        // Fast path: most maps have nothing between their rows, and a fill calls this for every
        // row.
        if let [first, .., last] = self.rows[..]
            && last - first >= self.rows.len()
        {
            self.remove_lines(self.indices_of(LineUse::Gap).collect());
        }
    }

    fn remove_lines(&mut self, mut indices: Vec<usize>) {
        indices.sort_unstable();
        for run in indices.chunk_by(|&one, &next| one + 1 == next).rev() {
            self.lines.splice(run[0]..run[0] + run.len(), Vec::new());
        }
        if !indices.is_empty() {
            self.find_rows();
        }
    }

    /// Drops the empty rows above and below the map, the former from the grid of `ZONES` too.
    /// Returns how far the cells have moved.
    pub fn drop_empty_outer_rows(&mut self) -> IVec2 {
        let is_empty = |index: &&usize| self.is_empty_row(**index);
        let above = self.rows.iter().take_while(is_empty).count();
        let below = self.rows[above..].iter().rev().take_while(is_empty);
        let zone_rows = self.zone_rows.iter().take(above);
        let dropped = self.rows[..above].iter().chain(below).chain(zone_rows);
        self.remove_lines(dropped.copied().collect());
        let shift = ivec2(0, -(above as i32));
        if above > 0 {
            self.lines.add_shift(shift);
        }
        shift
    }

    pub(super) fn sync_with_loader(&mut self) {
        if !self.lines.take_has_changed() || self.dialect() != Dialect::Cub {
            return;
        }
        // A row that had the `ROW` key may no longer need it.
        for index in self.rows.clone() {
            if self.is_empty_row(index) {
                self.rewrite_row(index, with_row_key);
            } else if self.has_row_key(index) {
                self.rewrite_row(index, str::to_owned);
            }
        }
        while let Some(reading) = Reading::of(&self.text(), false) {
            let mut missed = self.rows.clone();
            missed.retain(|&index| reading.uses.get(index) != Some(&LineUse::Row));
            if reading.is_spaced && !self.lines.notation().is_spaced {
                missed.extend(self.rows.first());
            }
            // Skip rows that have `ROW` already: the key has no effect in the grid of `ZONES`.
            missed.retain(|&index| !self.has_row_key(index));
            if missed.is_empty() {
                self.apply_reading(reading);
                break;
            } else if self.lines.notation().is_spaced {
                self.tidy_rows();
            } else {
                missed
                    .into_iter()
                    .for_each(|it| self.rewrite_row(it, with_row_key));
            }
        }
        self.lines.take_has_changed();
    }

    fn has_row_key(&self, index: usize) -> bool {
        self.lines.all()[index]
            .text()
            .starts_with(&with_row_key(""))
    }

    fn apply_reading(&mut self, reading: Reading) {
        let mark = self.lines.mark();
        for (index, usage) in reading.uses.into_iter().enumerate() {
            self.lines.set_usage(index, usage);
        }
        let notation = self.lines.notation();
        if notation.is_spaced && !reading.is_spaced {
            self.lines.set_notation(Notation {
                is_spaced: false,
                ..notation
            });
        }
        if self.lines.mark() != mark {
            self.measure();
        }
    }

    /// Migrates a draft that predates the key `ROW`. That editor treated any line of plain cells as
    /// a row, and also each empty line between rows.
    pub fn mark_rows_of_old_draft(&mut self) {
        if self.dialect() != Dialect::Cub {
            return;
        }
        let is_plain = |text: &str| text.chars().all(|cell| "012DNSEW ".contains(cell));
        let plain = self
            .other_lines()
            .filter(|(_, it)| !it.trim().is_empty() && is_plain(it));
        for index in Vec::from_iter(plain.map(|(index, _)| index)) {
            self.lines.set_usage(index, LineUse::Row);
        }
        self.find_rows();
        self.sync_with_loader();
        for index in Vec::from_iter(self.indices_of(LineUse::Gap)) {
            self.lines.set_usage(index, LineUse::Row);
        }
        self.measure();
        self.sync_with_loader();
    }
}
