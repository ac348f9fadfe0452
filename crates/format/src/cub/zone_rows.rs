//! The grid under `ZONES`, which lies over the map cell for cell.

use std::collections::BTreeSet;

use glam::{IVec2, ivec2};

use super::keys::MapKey;
use super::outline::Outline;
use super::rows::characters;
use crate::finding::{Code, Note};
use crate::grid::Grid;
use crate::report::Findings;
use crate::text::quoted;
use crate::zones::ZoneId;

/// Where the zones are.
pub(super) struct ZonePlan {
    /// `None` in a map without `ZONES`.
    pub cells: Option<Grid<ZoneId>>,
    /// A reported fault may have changed some heights, so faults that follow from heights are not
    /// reported too.
    pub is_repaired: bool,
}

impl ZonePlan {
    /// `size` is the map's size.
    pub fn read(outline: &Outline<'_>, size: IVec2, findings: &mut Findings) -> Self {
        let legend = &outline.zone_legend;
        let mut is_repaired = legend.has_faults
            || outline.has_lost_zone_rows
            || outline.keys.is_misspelt(MapKey::Zone)
            || outline.keys.is_misspelt(MapKey::Zones);
        if outline.keys.lacks_sky()
            && let Some(entry) = legend.first_sky()
        {
            is_repaired = true;
            findings.add(Code::BadValue, || {
                let message = "this ceiling is the sky, but the map has no `SKY`";
                entry.note(message, "add a line such as `SKY builtin:dusk`")
            });
        }
        if outline.keys.get(MapKey::Zones).is_none() {
            return Self {
                cells: None,
                is_repaired,
            };
        }
        let mut plan = read_grid(outline, size, findings);
        plan.is_repaired |= is_repaired;
        plan
    }
}

fn read_grid(outline: &Outline<'_>, size: IVec2, findings: &mut Findings) -> ZonePlan {
    let rows = &outline.zone_rows;
    let legend = &outline.zone_legend;
    let has_lost_line = outline.keys.is_misspelt(MapKey::Zone);
    let mut cells = Grid::new(size, ZoneId::default());
    let mut undeclared = BTreeSet::new();
    let mut has_strayed = false;
    for (y, &line) in rows.iter().enumerate() {
        for written in characters(line.text) {
            let character = written.character;
            let point_at = |note: Note| note.in_rows(rows, y, written.column);
            if character == '.' {
                continue;
            }
            let Some(id) = legend.id_of(character) else {
                let is_first = undeclared.insert(character);
                // A misspelt `ZONE` line may be the one that declares it.
                let is_excused = has_lost_line && undeclared.len() == 1;
                if is_first && !is_excused {
                    findings.add(Code::BadChar, || point_at(no_zone(character)));
                }
                continue;
            };
            let cell = ivec2(written.x as i32, y as i32);
            if cells.contains(cell) {
                cells[cell] = id;
            } else if !has_strayed && undeclared.is_empty() {
                // After a tab or a combining accent, column positions would be unreliable.
                has_strayed = true;
                findings.add(Code::StrayZone, || point_at(beyond(size)));
            }
        }
    }
    ZonePlan {
        cells: Some(cells),
        is_repaired: !undeclared.is_empty(),
    }
}

fn no_zone(character: char) -> Note {
    let hint = if character == '\t' {
        "use `.` or spaces in the grid, not tabs".into()
    } else if character.is_alphanumeric() {
        format!("add a line such as `ZONE {character} height 0 2`; an empty line ends the grid")
    } else {
        "zones are named by letters and digits, and `.` is none; an empty line ends the grid".into()
    };
    let shown = quoted(&character.to_string());
    Note::new(format!("{shown} is not a zone"), hint)
}

fn beyond(size: IVec2) -> Note {
    Note::new(
        format!(
            "this zone lies beyond the map, which is {}x{}",
            size.x, size.y
        ),
        "line the grid up with the map, cell for cell",
    )
}
