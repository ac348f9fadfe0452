//! Sorting the lines of a file into keys, rows, rows of zones and comments.

use std::collections::BTreeSet;

use super::keys::{KeyLine, MapKey, MapKeys};
use super::legend::Legend;
use super::row_lines::{self, Candidate};
use super::sections::{self, Section, Sections};
use super::zone_legend::ZoneLegend;
use crate::finding::{Code, Note};
use crate::limits;
use crate::repair_version::RepairVersion;
use crate::report::Findings;
use crate::text::{self, Line};

pub(super) struct Outline<'a> {
    pub keys: MapKeys<'a>,
    pub legend: Legend<'a>,
    pub rows: Vec<Line<'a>>,
    pub zone_legend: ZoneLegend<'a>,
    /// The lines under `ZONES`.
    pub zone_rows: Vec<Line<'a>>,
    /// An empty line has cut further zone rows off from the grid.
    pub has_lost_zone_rows: bool,
}

enum LineKind<'a> {
    Blank,
    Comment,
    Key(KeyLine<'a>),
    Row,
    ZoneRow,
    /// An unrecognised line, with its first word.
    Unknown(&'a str),
}

struct Classifier {
    repair_version: RepairVersion,
    /// Line numbers.
    rows_of_unknown_cells: BTreeSet<usize>,
}

impl Classifier {
    fn new(sections: &Sections<'_>, legend: &Legend<'_>, repair_version: RepairVersion) -> Self {
        let mut classifier = Self {
            repair_version,
            rows_of_unknown_cells: BTreeSet::new(),
        };
        if repair_version == RepairVersion::First {
            return classifier;
        }
        let candidates = sections.lines().filter_map(|(line, section)| {
            let is_row = match classifier.classify(line, section, legend) {
                LineKind::Row => true,
                LineKind::Unknown(_) if row_lines::may_be_row(line.text.trim_start()) => false,
                _ => return None,
            };
            Some(Candidate { line, is_row })
        });
        let candidates = candidates.take(limits::MAP_SIDE).collect();
        classifier.rows_of_unknown_cells =
            row_lines::rows_of_unknown_cells(candidates, repair_version);
        classifier
    }

    fn classify<'a>(&self, line: Line<'a>, section: Section, legend: &Legend<'_>) -> LineKind<'a> {
        let text = line.text.trim_start();
        if section == Section::Main && row_lines::is_long_row(text) {
            return LineKind::Row;
        }
        if section == Section::Zones && !is_comment(text) {
            return LineKind::ZoneRow;
        }
        let (word, rest) = text::first_word(text);
        if text.is_empty() {
            LineKind::Blank
        } else if is_comment(text) {
            LineKind::Comment
        } else if self.repair_version >= RepairVersion::Third && row_lines::has_row_key(line.text) {
            LineKind::Row
        } else if let Some(key) = MapKey::named(word) {
            LineKind::Key(KeyLine {
                key,
                line,
                value: rest,
            })
        } else if self.is_row(line, legend) {
            LineKind::Row
        } else {
            LineKind::Unknown(word)
        }
    }

    fn is_row(&self, line: Line<'_>, legend: &Legend<'_>) -> bool {
        let text = line.text.trim_start();
        let is_key = self.repair_version >= RepairVersion::Third
            && row_lines::is_key_with_digit(text, legend);
        if is_key || !row_lines::has_cells(text, legend) {
            return self.rows_of_unknown_cells.contains(&line.number);
        }
        self.repair_version == RepairVersion::First || !row_lines::is_stray_value(text)
    }
}

pub(crate) fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with('#') || line.starts_with("//")
}

fn read_legend<'a>(sections: &Sections<'a>, findings: &mut Findings) -> Legend<'a> {
    let mut legend = Legend::default();
    for (line, section) in sections.lines() {
        if section == Section::Zones || row_lines::is_long_row(line.text.trim_start()) {
            continue;
        }
        let key = MapKey::Tile;
        match text::first_word(line.text.trim_start()) {
            ("TILE", value) => legend.declare(KeyLine { key, line, value }, findings),
            (word, value) if key.is_misspelt_as(word) => {
                let glued = word.strip_prefix(key.name());
                legend.note_lost_line(text::first_word(value).0);
                legend.note_lost_line(glued.unwrap_or_default());
            }
            _ => {}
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

/// `None` if there are too many rows or zones.
pub(super) fn read<'a>(
    text: &'a str,
    repair_version: RepairVersion,
    findings: &mut Findings,
) -> Option<Outline<'a>> {
    let sections = Sections::of(text);
    let mut outline = Outline {
        keys: MapKeys::default(),
        // The legend is read first, wherever it is in the file, since it decides which lines are
        // rows.
        legend: read_legend(&sections, findings),
        rows: Vec::new(),
        zone_legend: ZoneLegend::default(),
        zone_rows: Vec::new(),
        has_lost_zone_rows: false,
    };
    let classifier = Classifier::new(&sections, &outline.legend, repair_version);
    // The first empty line or key since the last row.
    let mut gap: Option<RowGap<'_>> = None;
    let mut grid_count = 0;
    for (line, section) in sections.lines() {
        grid_count += usize::from(section == Section::Heading);
        match classifier.classify(line, section, &outline.legend) {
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
                outline.add_key(entry, findings)?;
            }
            // As with any key that is repeated, the first counts.
            LineKind::ZoneRow if grid_count > 1 => {}
            LineKind::ZoneRow => add_row(line, &mut outline.zone_rows, findings)?,
            LineKind::Unknown(_) => {}
            LineKind::Row => {
                if let Some(gap) = &gap
                    && let Some(&above) = outline.rows.last()
                {
                    findings.add(Code::SplitMap, || gap.note(above, line));
                }
                if repair_version >= RepairVersion::Third && row_lines::has_row_key(line.text) {
                    findings.add(Code::Nonstandard, || {
                        let message = "`ROW` is not a key of today's cub3D";
                        Note::new(message, "give the row a wall, or remove it").at(line, 1)
                    });
                }
                gap = None;
                add_row(line, &mut outline.rows, findings)?;
            }
        }
    }
    // Only now is it known which keys a misspelt one could stand for.
    outline.report_misplaced_lines(&sections, &classifier, findings);
    outline.keys.check_required(findings);
    Some(outline)
}

/// `None` if the row exceeds the limit on rows.
fn add_row<'a>(line: Line<'a>, rows: &mut Vec<Line<'a>>, findings: &mut Findings) -> Option<()> {
    rows.push(line);
    if let Some(message) = limits::oversized_map(1, rows.len()) {
        findings.add(Code::TooLarge, || {
            Note::new(message, "make the map smaller").at(line, 1)
        });
        return None;
    }
    Some(())
}

impl<'a> Outline<'a> {
    /// `None` if the line exceeds a limit on zones.
    fn add_key(&mut self, mut entry: KeyLine<'a>, findings: &mut Findings) -> Option<()> {
        if entry.key == MapKey::Zones && !entry.value.is_empty() {
            findings.add(Code::BadValue, || {
                let hint = "put the grid on the lines below it; one zone is declared with `ZONE`";
                entry.note("`ZONES` takes no value", hint)
            });
            if sections::misspelt_zone(entry.line.text.trim_start()).is_some() {
                entry.key = MapKey::Zone;
            }
        }
        self.keys.insert(entry, findings);
        if entry.key == MapKey::Zone {
            self.zone_legend.declare(entry, findings)?;
        }
        Some(())
    }

    /// Reports unknown lines. An extra or missing empty line at the zone grid is one fault, however
    /// many lines follow it.
    fn report_misplaced_lines(
        &mut self,
        sections: &Sections<'a>,
        classifier: &Classifier,
        findings: &mut Findings,
    ) {
        let mut is_below_heading = false;
        let mut has_key_in_grid = false;
        for (line, section) in sections.lines() {
            is_below_heading |= section == Section::Heading;
            if section == Section::KeyInZones && !has_key_in_grid {
                has_key_in_grid = true;
                findings.add(Code::BadChar, || key_in_grid(line));
            }
            let LineKind::Unknown(word) = classifier.classify(line, section, &self.legend) else {
                continue;
            };
            self.keys.note_misspelling(word);
            if !is_below_heading || !sections.has_only_zones(line.text) {
                let is_for_subject = findings.is_for_subject();
                findings.add(Code::UnknownKey, || {
                    self.keys.unknown(line, word, is_for_subject)
                });
            } else if !self.has_lost_zone_rows {
                self.has_lost_zone_rows = true;
                findings.add(Code::UnknownKey, || lost_zone_row(line));
            }
        }
    }
}

fn key_in_grid(line: Line<'_>) -> Note {
    let hint = "end the grid with an empty line";
    let note = Note::new("this key is in the grid of `ZONES`", hint);
    note.at(line, line.column_of(line.text.trim_start()))
}

fn lost_zone_row(line: Line<'_>) -> Note {
    let note = Note::new(
        "an empty line has ended the grid of `ZONES` above this row",
        "remove the empty line, or write `.` for a row with no zone",
    );
    note.at(line, line.column_of(line.text.trim_start()))
}
