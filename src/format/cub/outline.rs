//! Sorting the lines of a file into keys, rows and comments.

use super::keys::{KeyLine, MapKey, MapKeys};
use super::legend::Legend;
use crate::format::finding::{Code, Note};
use crate::format::limits;
use crate::format::report::Findings;
use crate::format::text::{self, Line};

pub(super) struct Outline<'a> {
    pub keys: MapKeys<'a>,
    pub legend: Legend<'a>,
    pub rows: Vec<Line<'a>>,
}

enum LineKind<'a> {
    Blank,
    Comment,
    Key(KeyLine<'a>),
    Row,
    /// With its first word.
    Unknown(&'a str),
}

fn classify<'a>(line: Line<'a>, legend: &Legend<'_>) -> LineKind<'a> {
    let text = line.text.trim_start();
    let (word, rest) = text::first_word(text);
    if text.is_empty() {
        LineKind::Blank
    } else if is_comment(text) {
        LineKind::Comment
    } else if let Some(key) = MapKey::named(word) {
        LineKind::Key(KeyLine {
            key,
            line,
            value: rest,
        })
    } else if is_row(text, legend) {
        LineKind::Row
    } else {
        LineKind::Unknown(word)
    }
}

pub(crate) fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with('#') || line.starts_with("//")
}

fn is_row(text: &str, legend: &Legend<'_>) -> bool {
    let is_cell =
        |character: char| matches!(character, '0' | '1') || legend.get(character).is_some();
    if text.starts_with(['0', '1']) {
        return true;
    }
    if text.contains([',', '.', '/']) {
        return false;
    }
    let cells = text.matches(is_cell).count();
    let characters = text.matches(|c: char| !c.is_whitespace()).count();
    2 * cells >= characters
}

fn read_legend<'a>(text: &'a str, findings: &mut Findings) -> Legend<'a> {
    let mut legend = Legend::default();
    for line in text::lines(text) {
        if let ("TILE", value) = text::first_word(line.text.trim_start()) {
            let key = MapKey::Tile;
            legend.declare(KeyLine { key, line, value }, findings);
        }
    }
    legend
}

/// An empty line or a key after a row: a fault only if another row follows.
struct RowGap<'a> {
    line: Line<'a>,
    cause: &'static str,
}

impl RowGap<'_> {
    fn note(&self, above: Line<'_>, below: Line<'_>) -> Note {
        let message = format!("{} splits the map in two", self.cause);
        let note = Note::new(message, "keep the map's rows together");
        note.among(&[above, self.line, below], self.line, 1)
    }
}

/// `None` if there are too many rows.
pub(super) fn read<'a>(text: &'a str, findings: &mut Findings) -> Option<Outline<'a>> {
    let mut outline = Outline {
        keys: MapKeys::default(),
        // The legend comes first, wherever it stands, since it decides which lines are rows.
        legend: read_legend(text, findings),
        rows: Vec::new(),
    };
    // The first since the last row.
    let mut gap: Option<RowGap<'_>> = None;
    for line in text::lines(text) {
        match classify(line, &outline.legend) {
            LineKind::Blank => {
                let cause = "an empty line";
                gap.get_or_insert(RowGap { line, cause });
            }
            LineKind::Comment => findings.add(Code::Nonstandard, || {
                Note::new("cub3D has no comments", "remove the line")
                    .at(line, line.column_of(line.text.trim_start()))
            }),
            LineKind::Key(entry) => {
                let cause = "a key";
                gap.get_or_insert(RowGap { line, cause });
                outline.keys.insert(entry, findings);
            }
            LineKind::Unknown(_) => {}
            LineKind::Row => {
                if let Some(gap) = &gap
                    && let Some(&above) = outline.rows.last()
                {
                    findings.add(Code::SplitMap, || gap.note(above, line));
                }
                gap = None;
                outline.rows.push(line);
                if let Some(message) = limits::oversized_map(1, outline.rows.len()) {
                    findings.add(Code::TooLarge, || {
                        Note::new(message, "make the map smaller").at(line, 1)
                    });
                    return None;
                }
            }
        }
    }
    // Only now is it known which keys a misspelt one could stand for.
    for line in text::lines(text) {
        if let LineKind::Unknown(word) = classify(line, &outline.legend) {
            findings.add(Code::UnknownKey, || outline.keys.unknown(line, word));
        }
    }
    outline.keys.check_required(findings);
    Some(outline)
}
