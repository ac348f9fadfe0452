//! Sorting the lines of a file into keys, rows and comments.

use super::keys::{Entry, Key, Keys};
use super::legend::Legend;
use crate::format::finding::{Code, Note};
use crate::format::limits;
use crate::format::report::Findings;
use crate::format::text::{self, Line};

pub(super) struct Outline<'a> {
    pub keys: Keys<'a>,
    pub legend: Legend<'a>,
    pub rows: Vec<Line<'a>>,
}

enum Kind<'a> {
    Blank,
    Comment,
    Key(Entry<'a>),
    Row,
    /// With its first word.
    Unknown(&'a str),
}

fn classify<'a>(line: Line<'a>, legend: &Legend<'_>) -> Kind<'a> {
    let text = line.text.trim_start();
    let (word, rest) = text::first_word(text);
    if text.is_empty() {
        Kind::Blank
    } else if is_comment(text) {
        Kind::Comment
    } else if let Some(key) = Key::named(word) {
        Kind::Key(Entry {
            key,
            line,
            value: rest,
        })
    } else if is_row(text, legend) {
        Kind::Row
    } else {
        Kind::Unknown(word)
    }
}

pub(crate) fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with('#') || line.starts_with("//")
}

fn is_row(text: &str, legend: &Legend<'_>) -> bool {
    let is_cell =
        |character: char| matches!(character, '0' | '1') || legend.get(character).is_some();
    let mostly_cells =
        || 2 * text.matches(is_cell).count() >= text.matches(|c: char| !c.is_whitespace()).count();
    text.starts_with(['0', '1']) || (!text.contains([',', '.', '/']) && mostly_cells())
}

/// `None` if there are too many rows.
pub(super) fn read<'a>(text: &'a str, findings: &mut Findings) -> Option<Outline<'a>> {
    let mut outline = Outline {
        keys: Keys::default(),
        legend: Legend::default(),
        rows: Vec::new(),
    };
    // The legend comes first, wherever it stands, since it decides which lines are rows.
    for line in text::lines(text) {
        if let ("TILE", value) = text::first_word(line.text.trim_start()) {
            outline.legend.declare(
                Entry {
                    key: Key::Tile,
                    line,
                    value,
                },
                findings,
            );
        }
    }
    // The first empty line or key since the last row: a fault only if another row follows.
    let mut gap: Option<(Line<'_>, &str)> = None;
    for line in text::lines(text) {
        match classify(line, &outline.legend) {
            Kind::Blank => gap = gap.or(Some((line, "an empty line"))),
            Kind::Comment => findings.add(Code::Nonstandard, || {
                Note::new("cub3D has no comments", "remove the line")
                    .at(line, line.column_of(line.text.trim_start()))
            }),
            Kind::Key(entry) => {
                gap = gap.or(Some((line, "a key")));
                outline.keys.insert(entry, findings);
            }
            Kind::Unknown(_) => {}
            Kind::Row => {
                if let (Some((gap, what)), Some(&above)) = (gap.take(), outline.rows.last()) {
                    findings.add(Code::SplitMap, || {
                        Note::new(
                            format!("{what} splits the map in two"),
                            "keep the map's rows together",
                        )
                        .among(&[above, gap, line], gap, 1)
                    });
                }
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
        if let Kind::Unknown(word) = classify(line, &outline.legend) {
            findings.add(Code::UnknownKey, || outline.keys.unknown(line, word));
        }
    }
    outline.keys.check_required(findings);
    Some(outline)
}
