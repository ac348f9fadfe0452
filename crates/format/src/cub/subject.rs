//! Checks of a `.cub` file that only `--rules subject` makes.
//!
//! What the subject explicitly forbids is an error. Where it is silent and students' testers
//! disagree, the finding is `disputed`.

use glam::IVec2;

use super::cells::Cell;
use super::color;
use super::keys::{KeyLine, MapKey};
use super::outline::Outline;
use super::rows::{CubRows, SUBJECT_CELLS};
use crate::finding::{Code, Note};
use crate::grid::{Grid, SIDES};
use crate::report::Findings;
use crate::text::{self, Line};

pub(super) fn check_outline(outline: &Outline<'_>, findings: &mut Findings) {
    if !findings.is_for_subject() {
        return;
    }
    if let Some(entry) = outline.keys.get(MapKey::Door) {
        findings.add(Code::BonusKey, || {
            let message = "the subject has six keys, and doors belong to its bonus part";
            entry.note_at_key(message, "remove the line")
        });
    }
    check_map_is_last(outline, findings);
    check_door_cells(&outline.rows, findings);
    let walls = [MapKey::North, MapKey::South, MapKey::West, MapKey::East];
    for entry in walls.into_iter().filter_map(|key| outline.keys.get(key)) {
        if entry.value.contains('\\') {
            findings.add(Code::Backslash, || {
                entry.note("only Windows takes `\\` between folders", "write `/`")
            });
        }
    }
    for key in [MapKey::Floor, MapKey::Ceiling] {
        if let Some(entry) = outline.keys.get(key) {
            check_color_spacing(entry, findings);
        }
    }
}

/// A key between two rows is `split-map` already.
fn check_map_is_last(outline: &Outline<'_>, findings: &mut Findings) {
    let Some(last_row) = outline.rows.last() else {
        return;
    };
    if let Some(entry) = outline.keys.first_below(*last_row) {
        findings.add(Code::MapNotLast, || {
            let message = format!("`{}` comes after the map", entry.key.name());
            entry.note_at_key(message, "move the map to the end of the file")
        });
    }
}

fn check_door_cells(rows: &[Line<'_>], findings: &mut Findings) {
    let door_in = |&row: &Line<'_>| Some(row.column_of(row.text.matches('D').next()?));
    let first = rows.iter().find_map(|row| Some((*row, door_in(row)?)));
    if let Some((row, column)) = first {
        let note = Note::new(
            "`D` is not a cell of the subject; doors belong to its bonus part",
            SUBJECT_CELLS,
        );
        findings.add(Code::ForeignCell, || note.at(row, column));
    }
}

fn check_color_spacing(entry: KeyLine<'_>, findings: &mut Findings) {
    if entry.value.contains(char::is_whitespace) && color::parse(entry.value).is_ok() {
        findings.add(Code::Disputed, || {
            entry.note("the colour has spaces in it", "remove them")
        });
    }
}

/// Reports walls that meet only at a corner. Programs that check all eight neighbours of a floor
/// cell consider such a map open.
pub(super) fn check_corners(cells: &Grid<Cell>, rows: &CubRows<'_>, findings: &mut Findings) {
    if !findings.is_for_subject() {
        return;
    }
    let is_void = |at: IVec2| cells.get(at).is_none_or(|cell| cell == Cell::Void);
    let lacks_corner = |at: IVec2| {
        let corners = SIDES.map(|side| at + side + side.perp());
        let is_walled = SIDES.into_iter().all(|side| !is_void(at + side));
        is_walled && corners.into_iter().any(is_void)
    };
    let is_open = findings.has(Code::OpenMap) || findings.has(Code::Pocket);
    let mut floor = cells.iter().filter(|(_, cell)| cell.is_open());
    if !is_open && let Some((at, _)) = floor.find(|&(at, _)| lacks_corner(at)) {
        let note = Note::new(
            "the walls beside this cell meet only at a corner",
            "fill the corner with `1`",
        );
        findings.add(Code::Disputed, || rows.point_at(at, note));
    }
}

/// Checks what is normalised before any other rule sees the file: its encoding, line ends and tabs.
pub(crate) fn check_bytes(text: &str, bytes: &[u8], findings: &mut Findings) {
    if !findings.is_for_subject() {
        return;
    }
    if text.contains('\r') || text.as_bytes() != bytes {
        findings.add(Code::Disputed, || {
            Note::new(
                "the file has CR in its line ends, a byte-order mark, or is not UTF-8",
                "save it as ASCII with LF line ends",
            )
        });
    }
    // A tab among the cells is `bad-char`.
    if findings.has(Code::BadChar) {
        return;
    }
    let mut lines = text::untrimmed_lines(text);
    let first_tab = lines.find_map(|line| Some((line, line.text.matches('\t').next()?)));
    if let Some((line, tab)) = first_tab {
        let note = Note::new("this line has a tab", "use spaces");
        findings.add(Code::Disputed, || note.at(line, line.column_of(tab)));
    }
}
