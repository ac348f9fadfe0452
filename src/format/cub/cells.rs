//! Rows of characters to a grid of cells.

use std::collections::BTreeSet;

use glam::{IVec2, ivec2};

use super::legend::Legend;
use crate::features::Features;
use crate::format::finding::{Code, Note};
use crate::format::limits;
use crate::format::maze::Pose;
use crate::format::report::Findings;
use crate::format::text::{Line, quoted};
use crate::grid::Grid;

const TAB_STOP: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cell {
    Void,
    Wall,
    Floor,
    Door,
    Sprite,
    /// A character that means nothing here. It is reported once, and no other rule blames it or its neighbours.
    Unknown,
    /// The same for a `2`, which is guessed differently.
    UnknownTwo,
}

/// A character of a row, and the cell that it lands on.
#[derive(Clone, Copy)]
struct Mark {
    character: char,
    column: usize,
    x: usize,
}

/// The lines that make up the map.
pub(super) struct Rows<'a> {
    lines: Vec<Line<'a>>,
    /// Written as `1 0 0 1`.
    spaced: bool,
    width: usize,
}

impl<'a> Rows<'a> {
    /// `None` if the map is too large.
    pub fn new(lines: Vec<Line<'a>>, findings: &mut Findings) -> Option<Self> {
        let single = |line: &Line<'_>| {
            line.text
                .split(' ')
                .all(|cell| cell.chars().nth(1).is_none())
        };
        let spaced = lines.iter().all(single)
            && lines
                .iter()
                .any(|line| line.text.trim_start().contains(' '));
        let mut rows = Self {
            lines,
            spaced,
            width: 0,
        };
        let width = |&line: &Line<'_>| rows.marks(line).last().map_or(0, |mark| mark.x + 1);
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

    fn marks(&self, line: Line<'a>) -> impl Iterator<Item = Mark> + use<'a> {
        let pitch = if self.spaced { 2 } else { 1 };
        let mut next = 0;
        line.text
            .chars()
            .zip(1..)
            .filter_map(move |(character, column)| {
                let x = next;
                next = if character == '\t' {
                    (x + 1usize).next_multiple_of(TAB_STOP)
                } else {
                    x + 1
                };
                (character != ' ').then_some(Mark {
                    character,
                    column,
                    x: x / pitch,
                })
            })
    }

    /// Points a note at a cell, and shows the rows around it.
    pub fn point_at(&self, cell: IVec2, note: Note) -> Note {
        let y = cell.y as usize;
        let mark = self
            .marks(self.lines[y])
            .find(|mark| mark.x == cell.x as usize);
        note.in_rows(&self.lines, y, mark.map_or(1, |mark| mark.column))
    }

    /// The cells, the legend's character of each that has one, and the start. `None` if there are no rows.
    pub fn read(
        &self,
        has_sprites: bool,
        legend: &Legend<'_>,
        features: Features,
        findings: &mut Findings,
    ) -> Option<(Grid<Cell>, Grid<u8>, Option<Pose>)> {
        if self.lines.is_empty() {
            let hint = "add rows of `1` for wall and `0` for floor, with one of N, S, E or W for the start";
            findings.add(Code::NoMap, || Note::new("the file has no map", hint));
            return None;
        }
        let mut cells = Grid::new(
            ivec2(self.width as i32, self.lines.len() as i32),
            Cell::Void,
        );
        let mut characters = Grid::new(
            if legend.0.is_empty() {
                IVec2::ZERO
            } else {
                cells.size()
            },
            0,
        );
        let mut start: Option<(Pose, usize)> = None;
        let (mut reported, mut missed_features) = (BTreeSet::new(), BTreeSet::new());
        for (&line, y) in self.lines.iter().zip(0..) {
            for Mark {
                character,
                column,
                x,
            } in self.marks(line)
            {
                let at = ivec2(x as i32, y);
                let declared = legend
                    .get(character)
                    .inspect(|_| characters[at] = character as u8);
                let class = declared
                    .map(|definition| definition.class)
                    .or((character == 'D').then_some(Cell::Door));
                let needs_campaign = declared
                    .is_some_and(|definition| definition.properties.role.is_some())
                    && !features.campaign;
                let needs_doors = class == Some(Cell::Door) && !features.doors;
                let feature = if needs_doors { "doors" } else { "campaign" };
                if (needs_campaign || needs_doors) && missed_features.insert(feature) {
                    findings.add(Code::FeatureOff, || feature_off(feature).at(line, column));
                }
                cells[at] = match character {
                    _ if needs_doors => Cell::Floor,
                    _ if let Some(class) = class => class,
                    '1' => Cell::Wall,
                    '0' => Cell::Floor,
                    '2' if has_sprites => Cell::Sprite,
                    'N' | 'E' | 'S' | 'W' => {
                        let angle = 90.0 * "NESW".find(character).unwrap_or(0) as f64;
                        match start {
                            None => {
                                start = Some((
                                    Pose {
                                        position: at.as_dvec2() + 0.5,
                                        angle,
                                    },
                                    line.number,
                                ))
                            }
                            Some((_, first)) => findings
                                .add(Code::ManyPlayers, || second_start(first).at(line, column)),
                        }
                        Cell::Floor
                    }
                    _ => {
                        if reported.insert(character) {
                            findings
                                .add(Code::BadChar, || self.bad_char(character).at(line, column));
                        }
                        match character {
                            '\t' => Cell::Void,
                            '2' => Cell::UnknownTwo,
                            _ => Cell::Unknown,
                        }
                    }
                };
            }
        }
        if start.is_none() {
            let note = Note::new(
                "the map has no start",
                "change one `0` to N, S, E or W, the way the player faces",
            );
            findings.add(Code::NoPlayer, || note.at(self.lines[0], 1));
        }
        Some((cells, characters, start.map(|(pose, _)| pose)))
    }

    fn bad_char(&self, character: char) -> Note {
        let hint = match character {
            '\t' => "use spaces in the map's rows, not tabs",
            '2' => "write `D` for a door; for a sprite, name its image with the key `S`",
            'n' | 's' | 'e' | 'w' | 'd' => "write it as a capital",
            'O' | 'o' => "did you mean the digit `0`?",
            'I' | 'l' => "did you mean the digit `1`?",
            _ => {
                "the cells are `1` wall, `0` floor, `D` door, a space for nothing, and N, S, E or W for the start; a `TILE` line adds more"
            }
        };
        let more = match self
            .lines
            .iter()
            .map(|line| line.text.matches(character).count())
            .sum::<usize>()
        {
            1 => String::new(),
            count => format!(" (the first of {count})"),
        };
        Note::new(
            format!("{} is not a cell{more}", quoted(&character.to_string())),
            hint,
        )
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
        "this build has no `{feature}` feature, so cells like this one are plain floor, door or wall"
    );
    Note::new(message, format!("build with `--features {feature}`"))
}
