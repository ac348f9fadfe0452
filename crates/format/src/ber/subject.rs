//! Checks of a `.ber` file that only `--rules subject` makes, whichever game it is played as.

use super::rows::{BerRows, SUBJECT_CELLS};
use crate::board::{Board, Marker};
use crate::finding::{Code, Note};
use crate::report::Findings;
use crate::text;

pub(super) fn check(board: &Board, rows: &BerRows<'_>, text: &str, findings: &mut Findings) {
    if !findings.is_for_subject() {
        return;
    }
    if board.hex {
        let note = Note::new(
            "this is a hex map, with two characters a cell",
            SUBJECT_CELLS,
        );
        findings.add(Code::ForeignCell, || note.at(rows.lines[0], 1));
        return;
    }
    if let Some(cell) = board.find(Marker::Enemy).next() {
        let message = "this is not a cell of the subject; enemies belong to its bonus part";
        findings.add(Code::ForeignCell, || {
            rows.point_at(cell, Note::new(message, SUBJECT_CELLS))
        });
    }
    check_trailing_blanks(text, findings);
    for (marker, code, name) in [
        (Marker::Start, Code::SecondStart, "start"),
        (Marker::Exit, Code::SecondExit, "exit"),
    ] {
        if let Some(cell) = board.find(marker).nth(1) {
            let note = Note::new(format!("a second {name}"), "the subject wants exactly one");
            findings.add(code, || rows.point_at(cell, note));
        }
    }
}

fn check_trailing_blanks(text: &str, findings: &mut Findings) {
    let mut rows = text::untrimmed_lines(text).filter(|line| !line.text.trim().is_empty());
    let padded = rows.find(|row| row.text.trim_end_matches('\r') != row.text.trim_end());
    if let Some(row) = padded {
        let column = row.text.trim_end().chars().count() + 1;
        let note = Note::new(
            "this row ends in a blank, which is not a cell",
            SUBJECT_CELLS,
        );
        findings.add(Code::ForeignCell, || note.at(row, column));
    }
}
