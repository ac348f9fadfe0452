//! A document's grid of `ZONES`.
//!
//! The grid is aligned with the map's top left corner, so it gains and loses rows and columns there
//! with the map. On the other sides, a missing cell is the default zone already.

use cub3d_format::reading::LineUse;
use glam::{IVec2, ivec2};

use super::Document;

/// The default zone. A space means the same, but a row of spaces would end the grid.
pub const NO_ZONE: char = '.';

fn no_zones(count: usize) -> String {
    NO_ZONE.to_string().repeat(count)
}

impl Document {
    pub fn has_zones(&self) -> bool {
        !self.zone_rows.is_empty()
    }

    pub fn zone_at(&self, cell: IVec2) -> char {
        let written = || {
            let &index = self.zone_rows.get(usize::try_from(cell.y).ok()?)?;
            self.lines.all()[index].character(usize::try_from(cell.x).ok()?)
        };
        written().filter(|&name| name != ' ').unwrap_or(NO_ZONE)
    }

    /// Sets zones in row `y` from `(x, name)` pairs. Cells outside the map are skipped. The grid is
    /// created on first use, which fails if the file would be too large.
    pub fn set_zones_in_row(
        &mut self,
        y: i32,
        names: impl IntoIterator<Item = (i32, char)>,
    ) -> Result<(), String> {
        let is_change = |&(x, name): &(i32, char)| {
            self.contains(ivec2(x, y)) && self.zone_at(ivec2(x, y)) != name
        };
        let changes: Vec<(i32, char)> = names.into_iter().filter(is_change).collect();
        if changes.is_empty() {
            return Ok(());
        }
        if y as usize >= self.zone_rows.len() {
            self.complete_zones()?;
        }
        let index = self.zone_rows[y as usize];
        let mut row: Vec<char> = self.lines.all()[index].cells().chars().collect();
        for (x, name) in changes {
            row.resize(row.len().max(x as usize + 1), NO_ZONE);
            row[x as usize] = name;
        }
        self.lines.set_text(index, &String::from_iter(row));
        Ok(())
    }

    /// Extends the grid to as many rows as the map has.
    fn complete_zones(&mut self) -> Result<(), String> {
        self.check_length(self.size(), self.rows.len() * (self.width + "\r\n".len()))
            .map_err(|cause| format!("The map is too large for zones: {cause}"))?;
        let line = |text: &str, usage| self.new_line(text, usage);
        let heading = self.indices_of(LineUse::ZoneHeading).next();
        let mut new = Vec::new();
        let at = match self.zone_rows.last().copied().or(heading) {
            Some(last) => last + 1,
            None => {
                new.push(line("", LineUse::Other));
                new.push(line("ZONES", LineUse::ZoneHeading));
                self.lines.all().len()
            }
        };
        let row = line(&no_zones(self.width), LineUse::ZoneRow);
        new.extend(vec![row; self.rows.len() - self.zone_rows.len()]);
        self.insert(at, new);
        Ok(())
    }

    pub(super) fn shift_zones(&mut self, shift: IVec2) {
        let Some(&top) = self.zone_rows.first() else {
            return;
        };
        let before = no_zones(shift.x as usize);
        for &index in self.zone_rows.iter().filter(|_| shift.x > 0) {
            let text = format!("{before}{}", self.lines.all()[index].cells());
            self.lines.set_text(index, &text);
        }
        let text = no_zones(self.width);
        let new_row = self.new_line(&text, LineUse::ZoneRow);
        self.insert(top, vec![new_row; shift.y as usize]);
    }

    /// The grid's size in bytes, once the map has grown to `columns` and moved by `shift`.
    pub(super) fn length_of_zones(&self, columns: usize, shift: IVec2) -> usize {
        if self.zone_rows.is_empty() {
            return 0;
        }
        let length = |&index: &usize| {
            let line = &self.lines.all()[index];
            shift.x as usize + line.text().len() + line.end.len()
        };
        let old_rows: usize = self.zone_rows.iter().map(length).sum();
        old_rows + shift.y as usize * (columns + "\r\n".len())
    }
}
