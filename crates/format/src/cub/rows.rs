//! Rows of characters to a grid of cells.

use std::borrow::Cow;
use std::collections::BTreeSet;

use glam::{IVec2, ivec2};

use super::cells::Cell;
use super::legend::Legend;
use super::row_lines::without_row_key;
use crate::Features;
use crate::finding::{Code, Note};
use crate::grid::{Grid, SIDES, center};
use crate::limits;
use crate::maze::Pose;
use crate::repair_version::RepairVersion;
use crate::report::Findings;
use crate::text::{Line, quoted};

const TAB_STOP: usize = 4;
pub(super) const SUBJECT_CELLS: &str = "write only `0`, `1`, spaces, and one of N, S, E and W";

/// A character of a row, and the cell that it lands on.
#[derive(Clone, Copy)]
pub(super) struct RowCharacter {
    pub character: char,
    pub column: usize,
    pub x: usize,
}

/// A row's characters, except spaces.
pub(super) fn characters(row: &str) -> impl Iterator<Item = RowCharacter> {
    let mut next = 0;
    row.chars().zip(1..).filter_map(move |(character, column)| {
        let x = next;
        next = if character == '\t' {
            (x + 1usize).next_multiple_of(TAB_STOP)
        } else {
            x + 1
        };
        (character != ' ').then_some(RowCharacter {
            character,
            column,
            x,
        })
    })
}

/// Expands tabs to spaces, so that each character's index is its cell's x.
pub(crate) fn without_tabs(row: &str) -> Cow<'_, str> {
    if !row.contains('\t') {
        return row.into();
    }
    let mut cells = Vec::new();
    for written in characters(row).filter(|written| written.character != '\t') {
        cells.resize(written.x, ' ');
        cells.push(written.character);
    }
    String::from_iter(cells).into()
}

/// Whether the rows are written as `1 0 0 1`. Never true if a row has the `ROW` key.
pub(super) fn is_spaced(rows: &[Line<'_>]) -> bool {
    let has_single_characters = |line: &Line<'_>| {
        let mut pairs = line.text.chars().zip(line.text.chars().skip(1));
        pairs.all(|(one, next)| one == ' ' || next == ' ')
    };
    let has_inner_space = |line: &Line<'_>| line.text.trim_start().contains(' ');
    rows.iter().all(has_single_characters) && rows.iter().any(has_inner_space)
}

/// What gives characters their meanings.
pub(super) struct Alphabet<'a> {
    pub legend: &'a Legend<'a>,
    /// A `2` is a sprite.
    pub has_sprites: bool,
    pub features: Features,
    pub repair_version: RepairVersion,
}

/// What the rows hold.
pub(super) struct FloorPlan {
    pub cells: Grid<Cell>,
    /// The legend's character of each cell that has one. Empty without a legend.
    pub characters: Grid<u8>,
    pub start: Option<Pose>,
}

impl FloorPlan {
    /// Whether a character of the legend is in the map.
    pub fn has(&self, character: char) -> bool {
        self.characters.cells().contains(&(character as u8))
    }
}

/// The lines that make up the map.
pub(super) struct CubRows<'a> {
    lines: Vec<Line<'a>>,
    /// Written as `1 0 0 1`.
    spaced: bool,
    repair_version: RepairVersion,
    width: usize,
}

impl<'a> CubRows<'a> {
    /// `None` if the map is too large.
    pub fn new(
        lines: Vec<Line<'a>>,
        repair_version: RepairVersion,
        findings: &mut Findings,
    ) -> Option<Self> {
        let spaced = is_spaced(&lines);
        let mut rows = Self {
            lines,
            spaced,
            repair_version,
            width: 0,
        };
        let width = |&line: &Line<'_>| rows.characters(line).last().map_or(0, |last| last.x + 1);
        rows.width = rows.lines.iter().map(width).max().unwrap_or(0);
        if let Some(message) = limits::oversized_map(rows.width, rows.lines.len()) {
            findings.add(Code::TooLarge, || {
                Note::new(message, "make the map smaller")
            });
            return None;
        }
        if spaced {
            let note = Note::new(
                "the cells have spaces between them, so the map is full of holes",
                "remove the spaces",
            );
            findings.add(Code::OpenMap, || note.at(rows.lines[0], 1));
        }
        Some(rows)
    }

    fn characters(&self, line: Line<'a>) -> impl Iterator<Item = RowCharacter> + use<'a> {
        let pitch = if self.spaced { 2 } else { 1 };
        let cells = if self.repair_version >= RepairVersion::Third {
            without_row_key(line.text)
        } else {
            line.text
        };
        let skipped = line.text.len() - cells.len();
        characters(cells).map(move |written| RowCharacter {
            x: written.x / pitch,
            column: written.column + skipped,
            ..written
        })
    }

    /// Each character but the spaces, with its cell.
    pub fn written(&self) -> impl Iterator<Item = (IVec2, char)> {
        self.lines.iter().zip(0..).flat_map(|(&line, y)| {
            let characters = self.characters(line);
            characters.map(move |written| (ivec2(written.x as i32, y), written.character))
        })
    }

    /// Points a note at a cell, and shows the rows around it.
    pub fn point_at(&self, cell: IVec2, note: Note) -> Note {
        let y = cell.y as usize;
        let mut characters = self.characters(self.lines[y]);
        let written = characters.find(|written| written.x == cell.x as usize);
        note.in_rows(&self.lines, y, written.map_or(1, |written| written.column))
    }

    /// `None` if there are no rows.
    pub fn read(&self, alphabet: &Alphabet<'_>, findings: &mut Findings) -> Option<FloorPlan> {
        if self.lines.is_empty() {
            let hint = "add rows of `1` for wall and `0` for floor, with one of N, S, E or W for \
                        the start";
            findings.add(Code::NoMap, || Note::new("the file has no map", hint));
            return None;
        }
        let size = ivec2(self.width as i32, self.lines.len() as i32);
        let has_legend = !alphabet.legend.definitions.is_empty();
        let mut reader = RowReader {
            rows: self,
            alphabet,
            findings,
            plan: FloorPlan {
                cells: Grid::new(size, Cell::Void),
                characters: Grid::new(if has_legend { size } else { IVec2::ZERO }, 0),
                start: None,
            },
            bad_characters: BTreeSet::new(),
            missing_features: BTreeSet::new(),
        };
        for (&line, y) in self.lines.iter().zip(0..) {
            for written in self.characters(line) {
                let at = ivec2(written.x as i32, y);
                reader.plan.cells[at] = reader.read(written, at);
            }
        }
        let mut plan = reader.plan;
        if plan.start.is_none() {
            plan.start = self.lowercase_start(&plan.cells, alphabet.legend);
            let code = match plan.start {
                Some(start) => {
                    plan.cells[start.cell()] = Cell::Floor;
                    Code::SmallStart
                }
                None => Code::NoPlayer,
            };
            let note = Note::new(
                "the map has no start",
                "change one `0` to N, S, E or W, the way the player faces",
            );
            findings.add(code, || note.at(self.lines[0], 1));
        }
        Some(plan)
    }

    /// Finds a start written as `n`, `s`, `e` or `w`. A letter that touches the outside is more
    /// likely a wall, and a repeated letter more likely a sprite, so those rank last.
    fn lowercase_start(&self, cells: &Grid<Cell>, legend: &Legend<'_>) -> Option<Pose> {
        let is_void = |at: IVec2| cells.get(at).is_none_or(|cell| cell == Cell::Void);
        let is_on_edge = |at: IVec2| SIDES.iter().any(|&side| is_void(at + side));
        let mut starts = Vec::new();
        let is_undeclared = |letter: char| legend.get(letter).is_none();
        for letter in "nsew"
            .chars()
            .filter(|&letter| self.has(letter) && is_undeclared(letter))
        {
            let uses = self.written().filter(|&(_, written)| written == letter);
            let places = uses.map(|(at, _)| at);
            let count = self.count(letter);
            let ranked = places.map(|at| ((is_on_edge(at), count, at.y, at.x), at, letter));
            starts.extend(ranked.min_by_key(|&(rank, ..)| rank));
        }
        let (_, at, letter) = starts.into_iter().min_by_key(|&(rank, ..)| rank)?;
        Some(Pose {
            position: center(at),
            angle: heading(letter.to_ascii_uppercase())?,
        })
    }

    pub fn has(&self, character: char) -> bool {
        self.lines.iter().any(|line| line.text.contains(character))
    }

    fn count(&self, character: char) -> usize {
        let counts = self
            .lines
            .iter()
            .map(|line| line.text.matches(character).count());
        counts.sum()
    }

    fn bad_char(&self, character: char, is_for_subject: bool) -> Note {
        let hint = match character {
            '\t' => "use spaces in the map's rows, not tabs",
            'n' | 's' | 'e' | 'w' => "write it as a capital",
            'O' | 'o' => "did you mean the digit `0`?",
            'I' | 'l' => "did you mean the digit `1`?",
            _ if is_for_subject => SUBJECT_CELLS,
            'd' => "write it as a capital",
            '2' => "write `D` for a door; for a sprite, name its image with the key `S`",
            _ => {
                "the cells are `1` wall, `0` floor, `D` door, a space for nothing, and N, S, E or \
                 W for the start; a `TILE` line adds more"
            }
        };
        let more = match self.count(character) {
            1 => String::new(),
            count => format!(" (the first of {count})"),
        };
        let shown = quoted(&character.to_string());
        Note::new(format!("{shown} is not a cell{more}"), hint)
    }
}

/// Reads the cells one by one, and reports each kind of fault once.
struct RowReader<'a> {
    rows: &'a CubRows<'a>,
    alphabet: &'a Alphabet<'a>,
    findings: &'a mut Findings,
    plan: FloorPlan,
    bad_characters: BTreeSet<char>,
    missing_features: BTreeSet<&'static str>,
}

impl RowReader<'_> {
    fn read(&mut self, written: RowCharacter, at: IVec2) -> Cell {
        let character = written.character;
        if let Some(definition) = self.alphabet.legend.get(character) {
            self.plan.characters[at] = character as u8;
            if definition.is_kind_unknown && self.alphabet.repair_version >= RepairVersion::Second {
                return Cell::Unknown;
            }
            let has_role = definition.properties.role.is_some();
            let class = definition.class;
            if class == Cell::Door && !self.alphabet.features.doors {
                return self.missing_door(written, at);
            }
            if has_role && !self.alphabet.features.campaign {
                self.report_missing_feature("campaign", written, at);
            }
            return class;
        }
        match character {
            '1' => Cell::Wall,
            '0' => Cell::Floor,
            '2' if self.alphabet.has_sprites => Cell::Sprite,
            'D' if self.alphabet.features.doors => Cell::Door,
            'D' => self.missing_door(written, at),
            _ => match heading(character) {
                Some(angle) => self.start(angle, written, at),
                None => self.unknown(written, at),
            },
        }
    }

    fn start(&mut self, angle: f64, written: RowCharacter, at: IVec2) -> Cell {
        if let Some(first) = self.plan.start {
            let first_line = self.rows.lines[first.cell().y as usize].number;
            self.report(Code::ManyPlayers, written, at, || second_start(first_line));
        } else {
            let position = center(at);
            self.plan.start = Some(Pose { position, angle });
        }
        Cell::Floor
    }

    fn unknown(&mut self, written: RowCharacter, at: IVec2) -> Cell {
        let character = written.character;
        let is_first = self.bad_characters.insert(character);
        if is_first && !self.alphabet.legend.has_lost(character) {
            let is_for_subject = self.findings.is_for_subject();
            self.report(Code::BadChar, written, at, || {
                self.rows.bad_char(character, is_for_subject)
            });
        }
        match character {
            '\t' => Cell::Void,
            '2' => Cell::UnknownTwo,
            _ => Cell::Unknown,
        }
    }

    fn missing_door(&mut self, written: RowCharacter, at: IVec2) -> Cell {
        if !self.findings.is_for_subject() {
            self.report_missing_feature("doors", written, at);
        }
        Cell::Floor
    }

    fn report_missing_feature(&mut self, feature: &'static str, written: RowCharacter, at: IVec2) {
        let is_first = self.missing_features.insert(feature);
        if is_first {
            self.report(Code::FeatureOff, written, at, || feature_off(feature));
        }
    }

    fn report(
        &mut self,
        code: Code,
        written: RowCharacter,
        at: IVec2,
        note: impl FnOnce() -> Note,
    ) {
        let line = self.rows.lines[at.y as usize];
        self.findings.add(code, || note().at(line, written.column));
    }
}

/// The heading of a start letter, in degrees.
fn heading(letter: char) -> Option<f64> {
    match letter {
        'N' => Some(0.0),
        'E' => Some(90.0),
        'S' => Some(180.0),
        'W' => Some(270.0),
        _ => None,
    }
}

fn second_start(first_line: usize) -> Note {
    Note::new(
        format!("a second start; the first is on line {first_line}"),
        "change all but one of them to `0`",
    )
}

fn feature_off(feature: &str) -> Note {
    let message = format!(
        "the feature `{feature}` is off, so cells like this one are plain floor, door or wall"
    );
    Note::new(message, crate::Features::hint_to_turn_on(feature))
}
