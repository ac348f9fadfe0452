//! Lines of characters to a grid of squares.

use std::collections::{BTreeMap, BTreeSet};

use glam::{IVec2, ivec2};

use crate::board::{Marker, Square, Terrain};
use crate::finding::{Code, Note};
use crate::grid::Grid;
use crate::limits;
use crate::repair_version::RepairVersion;
use crate::report::Findings;
use crate::text::{self, Line, quoted};

/// Marker letters. They follow `x` in a hex map; a one-character map has only the first three.
const MARKERS: [(char, Marker); 8] = [
    ('P', Marker::Start),
    ('E', Marker::Exit),
    ('C', Marker::Collectible),
    ('W', Marker::SecretWall),
    ('S', Marker::Spring),
    ('D', Marker::Refill),
    ('L', Marker::PlatformLeft),
    ('R', Marker::PlatformRight),
];

const PELLET: char = 'o';

pub(super) const SUBJECT_CELLS: &str = "write only `0`, `1`, `C`, `E` and `P`";

pub(crate) fn is_hex(text: &str) -> bool {
    let has = |marker: &str| text.contains(marker);
    ["xP", "xE", "xC", "xW"].into_iter().any(has) || has_only_ids(text)
}

/// Detects a hex map whose start, flag and fruit have all been drawn over.
fn has_only_ids(text: &str) -> bool {
    let cells = || {
        text.split_whitespace()
            .flat_map(|row| row.as_bytes().chunks(2))
    };
    let is_digit = |digit: &u8| matches!(digit, b'0'..=b'9' | b'a'..=b'f');
    let is_cell = |cell: &[u8]| cell.len() == 2 && (cell[0] == b'x' || cell.iter().all(is_digit));
    // A plain map of only walls and floor also parses as hex ids.
    let may_be_plain = || cells().flatten().all(|digit| matches!(digit, b'0' | b'1'));
    let is_lone_rocks = || cells().any(|cell| cell == b"01") && cells().all(|cell| cell[0] == b'0');
    cells().all(is_cell) && (!may_be_plain() || is_lone_rocks())
}

pub(crate) fn row_lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    text::lines(text).filter(|line| !line.text.is_empty())
}

pub(super) struct BerCells {
    pub squares: Grid<Square>,
    /// The letter that stands for an enemy.
    pub enemy: Option<char>,
    pub pellets: Vec<IVec2>,
    /// The unknown characters that have been taken for wall.
    pub walls: BTreeSet<char>,
}

pub(super) struct BerRows<'a> {
    pub lines: Vec<Line<'a>>,
    pub hex: bool,
    /// The length of the longest row, in cells.
    width: usize,
}

impl<'a> BerRows<'a> {
    /// `None` if the map is too large.
    pub fn new(text: &'a str, findings: &mut Findings) -> Option<Self> {
        let hex = is_hex(text);
        let lines = row_lines(text).take(limits::MAP_SIDE + 1).collect();
        let mut rows = Self {
            lines,
            hex,
            width: 0,
        };
        let lengths: Vec<usize> = rows
            .lines
            .iter()
            .map(|line| line.text.chars().count())
            .collect();
        rows.width = lengths.iter().max()?.div_ceil(rows.pitch());
        if let Some(message) = limits::oversized_map(rows.width, rows.lines.len()) {
            findings.add(Code::TooLarge, || {
                Note::new(message, "make the map smaller")
            });
            return None;
        }
        rows.check_gaps(findings);
        rows.check_lengths(&lengths, findings);
        Some(rows)
    }

    /// Characters per cell.
    fn pitch(&self) -> usize {
        if self.hex { 2 } else { 1 }
    }

    fn check_gaps(&self, findings: &mut Findings) {
        for (&above, &below) in self.lines.iter().zip(&self.lines[1..]) {
            if below.number == above.number + 1 {
                continue;
            }
            let gap = Line {
                number: above.number + 1,
                text: "",
            };
            let note = Note::new(
                "an empty line splits the map in two",
                "keep the map's rows together",
            );
            findings.add(Code::NotRectangular, || {
                note.among(&[above, gap, below], gap, 1)
            });
        }
    }

    /// Reports rows that differ from the commonest length, even if that means the first row.
    fn check_lengths(&self, lengths: &[usize], findings: &mut Findings) {
        let mut counts: BTreeMap<usize, usize> = BTreeMap::new();
        for &length in lengths {
            *counts.entry(length).or_default() += 1;
        }
        let usual = counts
            .into_iter()
            .max_by_key(|&(_, count)| count)
            .map_or(0, |(length, _)| length);
        for (y, &length) in lengths.iter().enumerate() {
            if length == usual {
                continue;
            }
            findings.add(Code::NotRectangular, || {
                let message = format!("this row has {length} characters, and most have {usual}");
                let column = length.min(usual) + 1;
                Note::new(message, "make all rows equally long").in_rows(&self.lines, y, column)
            });
        }
    }

    /// Points a note at a cell, and shows the rows around it.
    pub fn point_at(&self, cell: IVec2, note: Note) -> Note {
        let column = cell.x as usize * self.pitch() + 1;
        note.in_rows(&self.lines, cell.y as usize, column)
    }

    /// Whether the file has a character for this cell that says it is not wall.
    pub fn is_written_open(&self, cell: IVec2, walls: &BTreeSet<char>) -> bool {
        let row = self.lines[cell.y as usize].text;
        let written = row.as_bytes().get(cell.x as usize);
        let is_open = |cell: char| cell == '0' || cell.is_ascii_uppercase();
        written.is_some_and(|&byte| is_open(byte.into()) && !walls.contains(&byte.into()))
    }

    /// The characters in the border that no game gives a meaning, such as a letter for trees.
    fn wall_letters(&self, repair_version: RepairVersion) -> BTreeSet<char> {
        if self.hex || repair_version < RepairVersion::Third {
            return BTreeSet::new();
        }
        let outer_rows = self.lines.first().into_iter().chain(self.lines.last());
        let sides = self.lines.iter().flat_map(|line| {
            let row = || line.text.chars();
            row().next().into_iter().chain(row().nth(self.width - 1))
        });
        let border = outer_rows.flat_map(|line| line.text.chars()).chain(sides);
        let is_unknown = |cell: &char| !cell.is_whitespace() && !"01PECGZo".contains(*cell);
        border.filter(is_unknown).collect()
    }

    /// The enemy letters: `G` if present, or else the commonest capital that is not a marker. Tied
    /// letters are all returned, in order of appearance.
    fn enemy_letters(&self, walls: &BTreeSet<char>, repair_version: RepairVersion) -> Vec<char> {
        if self.hex {
            return Vec::new();
        }
        let is_free = |letter: char| {
            letter.is_ascii_uppercase() && !"PEC".contains(letter) && !walls.contains(&letter)
        };
        let mut counts: Vec<(char, usize)> = Vec::new();
        let characters = self.lines.iter().flat_map(|line| line.text.chars());
        for letter in characters.filter(|&character| is_free(character)) {
            match counts.iter_mut().find(|(met, _)| *met == letter) {
                Some((_, count)) => *count += 1,
                None => counts.push((letter, 1)),
            }
        }
        if repair_version == RepairVersion::First {
            counts.truncate(1);
        }
        if counts.iter().any(|&(letter, _)| letter == 'G') {
            return vec!['G'];
        }
        let most = counts.iter().map(|&(_, count)| count).max();
        counts.retain(|&(_, count)| Some(count) == most);
        counts.into_iter().map(|(letter, _)| letter).collect()
    }

    /// Short rows are padded with wall. Pellets are recognised only in a map with ghosts.
    pub fn read(
        &self,
        repair_version: RepairVersion,
        may_have_pellets: bool,
        findings: &mut Findings,
    ) -> BerCells {
        let mut squares = Grid::new(
            ivec2(self.width as i32, self.lines.len() as i32),
            Square::WALL,
        );
        let walls = self.wall_letters(repair_version);
        let enemies = self.enemy_letters(&walls, repair_version);
        let enemy = enemies.first().copied();
        let has_pellets =
            may_have_pellets && enemy == Some('G') && repair_version >= RepairVersion::Second;
        let mut pellets = Vec::new();
        let mut reported = BTreeSet::new();
        for (line, y) in self.lines.iter().zip(0..) {
            let mut characters = line.text.chars();
            for x in 0.. {
                let Some(first) = characters.next() else {
                    break;
                };
                let second = if self.hex { characters.next() } else { None };
                let square = if self.hex {
                    hex_square(first, second)
                } else if first == PELLET && has_pellets {
                    pellets.push(ivec2(x, y));
                    marked('C')
                } else {
                    plain_square(first, &enemies)
                };
                let (guess, guess_name) = match square {
                    Some(square) => (square, "an enemy"),
                    None if walls.contains(&first) => (Square::WALL, "wall"),
                    None => (Square::FLOOR, "floor"),
                };
                squares[ivec2(x, y)] = guess;
                let is_second_enemy = enemy != Some(first) && enemies.contains(&first);
                if square.is_some() && !is_second_enemy {
                    continue;
                }
                let is_first = reported.insert((first, second));
                if is_first {
                    let written: String = [first].into_iter().chain(second).collect();
                    let note = self.bad_char(&written, guess_name, enemy, findings);
                    findings.add(Code::BadChar, || self.point_at(ivec2(x, y), note));
                }
            }
        }
        BerCells {
            squares,
            enemy,
            pellets,
            walls,
        }
    }

    fn bad_char(
        &self,
        written: &str,
        guess: &str,
        enemy: Option<char>,
        findings: &Findings,
    ) -> Note {
        let hint = match enemy {
            _ if findings.is_for_subject() => SUBJECT_CELLS.into(),
            _ if self.hex => "a cell is two lower-case hex digits, or `x` and one of P, E, C, W, \
                              S, D, L and R"
                .into(),
            Some(letter) if written.starts_with(char::is_uppercase) => {
                format!("a map has one enemy letter, and this one's is `{letter}`")
            }
            _ => "the cells are `1` wall, `0` floor, `C` collectible, `E` exit, `P` start, and \
                  one more capital for enemies"
                .into(),
        };
        let mut message = format!("{} is not a cell", quoted(written));
        if findings.is_lenient() {
            message += &format!(": it is taken for {guess}");
            message.extend(enemy.map(|letter| format!(", and `{letter}` for the enemy")));
        }
        Note::new(message, hint)
    }
}

fn marked(letter: char) -> Option<Square> {
    let &(_, marker) = MARKERS.iter().find(|(known, _)| *known == letter)?;
    Some(Square {
        marker,
        ..Square::FLOOR
    })
}

fn plain_square(character: char, enemies: &[char]) -> Option<Square> {
    match character {
        '0' => Some(Square::FLOOR),
        '1' => Some(Square::WALL),
        'P' | 'E' | 'C' => marked(character),
        _ if enemies.contains(&character) => Some(Square {
            marker: Marker::Enemy,
            ..Square::FLOOR
        }),
        _ => None,
    }
}

fn hex_square(first: char, second: Option<char>) -> Option<Square> {
    if first == 'x' {
        return marked(second?);
    }
    let digit = |character: char| match character {
        '0'..='9' | 'a'..='f' => character.to_digit(16),
        _ => None,
    };
    Some(Square {
        terrain: Terrain((digit(first)? * 16 + digit(second?)?) as u8),
        ..Square::FLOOR
    })
}
