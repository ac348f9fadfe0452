//! What the drawing tools do to a document.

use std::ops::Range;

use glam::{IVec2, ivec2};

use super::{Brush, Dialect, Document, Token};
use crate::format::board::{Material, Terrain};
use crate::grid::{self, SIDES};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tool {
    Pencil,
    Line,
    /// With a wall, a room: walls round floor.
    Rectangle,
    Fill,
    Picker,
}

impl Tool {
    pub const ALL: [Self; 5] = [
        Self::Pencil,
        Self::Line,
        Self::Rectangle,
        Self::Fill,
        Self::Picker,
    ];

    /// Short enough for its button.
    pub fn name(self) -> &'static str {
        match self {
            Self::Pencil => "pencil",
            Self::Line => "line",
            Self::Rectangle => "rect.",
            Self::Fill => "fill",
            Self::Picker => "picker",
        }
    }
}

/// Some cells of one row.
struct Run {
    y: i32,
    columns: Range<i32>,
}

const HEADINGS: [char; 4] = ['N', 'E', 'S', 'W'];
/// A hex id of rock by its neighbours of rock: north counts 1, east 2, south 4 and west 8.
const ROCK_EDGES: [u8; 16] = [
    0x01, 0x07, 0x02, 0x0a, 0x05, 0x06, 0x08, 0x0c, 0x04, 0x0b, 0x03, 0x0e, 0x09, 0x0d, 0x0f, 0x15,
];

/// Without diagonal steps, so that a line of floor can be walked.
pub(crate) fn line(from: IVec2, to: IVec2) -> impl Iterator<Item = IVec2> {
    let way = (to - from).as_i64vec2();
    let step = (to - from).signum();
    let off_line = move |cell: IVec2| (cell - from).as_i64vec2().perp_dot(way).abs();
    std::iter::successors(Some(from), move |&cell| {
        if cell == to {
            return None;
        }
        let options = [cell + step.with_y(0), cell + step.with_x(0)];
        options
            .into_iter()
            .filter(|&next| next != cell)
            .min_by_key(|&next| off_line(next))
    })
}

fn floor(dialect: Dialect) -> Token {
    if dialect == Dialect::Hex {
        ['0', '0']
    } else {
        ['0', ' ']
    }
}

/// The cells that a stroke covers, as runs within rows, so that a large one takes little memory.
fn runs(document: &Document, tool: Tool, from: IVec2, to: IVec2) -> Vec<Run> {
    match tool {
        Tool::Fill if !document.contains(to) => Vec::new(),
        Tool::Fill => {
            let filled = brush_token(document.at(to));
            let is_alike = |_, next: IVec2| brush_token(document.at(next)) == filled;
            let reached = grid::flood(document.size(), [to], is_alike);
            runs_of(grid::positions(document.size()).filter(|&cell| reached[cell]))
        }
        Tool::Rectangle => {
            let min = from.min(to).max(IVec2::ZERO);
            let end = (from.max(to) + 1).min(document.size());
            (min.y..end.y)
                .map(|y| Run {
                    y,
                    columns: min.x..end.x,
                })
                .collect()
        }
        Tool::Pencil | Tool::Line | Tool::Picker => runs_of(line(from, to)),
    }
}

fn runs_of(cells: impl Iterator<Item = IVec2>) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    for cell in cells {
        match runs.last_mut() {
            Some(run) if run.y == cell.y && run.columns.end == cell.x => run.columns.end += 1,
            _ => runs.push(Run {
                y: cell.y,
                columns: cell.x..cell.x + 1,
            }),
        }
    }
    runs
}

/// Draws from one cell to another, growing the map to fit. Returns how far the old cells have
/// moved.
pub(crate) fn draw(
    document: &mut Document,
    tool: Tool,
    brush: &Brush,
    from: IVec2,
    to: IVec2,
) -> Result<IVec2, String> {
    let (tool, from) = if brush.is_unique {
        (Tool::Pencil, to)
    } else {
        (tool, from)
    };
    let is_eraser = brush.token == Dialect::Cub.blank();
    let shift = if tool == Tool::Fill || is_eraser {
        IVec2::ZERO
    } else {
        document.grow(from.min(to), from.max(to))?
    };
    let from = from + shift;
    let to = to + shift;
    let runs = runs(document, tool, from, to);
    let floor = floor(document.dialect);

    let mut token = brush.token;
    if brush.is_unique
        && let Some(old) = find(document, brush.token)
    {
        // The start keeps its heading.
        token = document.at(old);
        if old != to {
            document.set(old, floor);
        }
    }
    if let Some(definition) = brush.definition {
        document.set_value(&format!("TILE {}", token[0]), definition);
    }

    let is_room = tool == Tool::Rectangle && brush.is_wall;
    let is_inside =
        |cell: IVec2| is_room && cell.cmpgt(from.min(to)).all() && cell.cmplt(from.max(to)).all();
    // A room drawn round the start keeps it.
    let start = if is_room { find_start(document) } else { None };
    let token_for = |cell: IVec2| match is_inside(cell) {
        true if Some(cell) == start => None,
        true => Some(floor),
        false => Some(token),
    };
    for row in runs.chunk_by(|one, other| one.y == other.y) {
        let y = row[0].y;
        let columns = row.iter().flat_map(|run| run.columns.clone());
        document.set_in_row(
            y,
            columns.filter_map(|x| Some((x, token_for(ivec2(x, y))?))),
        );
    }
    if document.dialect == Dialect::Hex {
        fit_edges(document, &runs);
    }
    Ok(shift)
}

fn terrain(token: Token) -> Option<Terrain> {
    Some(Terrain(
        (token[0].to_digit(16)? * 16 + token[1].to_digit(16)?) as u8,
    ))
}

fn hex_token(id: u8) -> Token {
    [id / 16, id % 16].map(|digit| char::from_digit(digit.into(), 16).unwrap_or('0'))
}

/// The palette's token for what a cell holds: one for all the edges of a material.
pub(crate) fn brush_token(token: Token) -> Token {
    match terrain(token).map(Terrain::material) {
        Some(Material::Rock) => hex_token(0x01),
        Some(Material::Ice) => hex_token(0x16),
        Some(Material::BackRock) => hex_token(0x2d),
        _ => token,
    }
}

/// The first cell with this token. In a `.cub` map the four starts count as one.
fn find(document: &Document, token: Token) -> Option<IVec2> {
    let is_start = |token: Token| document.dialect == Dialect::Cub && HEADINGS.contains(&token[0]);
    let is_wanted = |found: Token| found == token || (is_start(found) && is_start(token));
    grid::positions(document.size()).find(|&cell| is_wanted(document.at(cell)))
}

fn find_start(document: &Document) -> Option<IVec2> {
    let start = match document.dialect {
        Dialect::Cub => ['N', ' '],
        Dialect::Ber => ['P', ' '],
        Dialect::Hex => ['x', 'P'],
    };
    find(document, start)
}

/// Only a `.cub` map's has a heading.
pub(crate) fn turn_start(document: &mut Document) {
    let Some(cell) = find_start(document) else {
        return;
    };
    let [heading, _] = document.at(cell);
    if let Some(index) = HEADINGS.iter().position(|&known| known == heading) {
        document.set(cell, [HEADINGS[(index + 1) % HEADINGS.len()], ' ']);
    }
}

/// Gives the rock and ice in and around `runs` the ids whose edges face outwards, which other
/// engines need.
fn fit_edges(document: &mut Document, runs: &[Run]) {
    for row in runs.chunk_by(|one, other| one.y == other.y) {
        for (y, reach) in [(row[0].y - 1, 0), (row[0].y, 1), (row[0].y + 1, 0)] {
            let columns = row
                .iter()
                .flat_map(|run| run.columns.start - reach..run.columns.end + reach);
            let fitted: Vec<(i32, Token)> = columns
                .filter_map(|x| Some((x, fitted(document, ivec2(x, y))?)))
                .collect();
            document.set_in_row(y, fitted);
        }
    }
}

/// `None` for what is neither rock nor ice.
fn fitted(document: &Document, cell: IVec2) -> Option<Token> {
    /// Ice has the ids of rock, this much further on, and one fill for all that are above the last.
    const ICE_OFFSET: u8 = 0x15;
    const LAST_ICE_EDGE: u8 = 0x10;
    let material = |cell: IVec2| {
        let nearest = cell.clamp(IVec2::ZERO, document.size() - 1);
        terrain(document.at(nearest)).map(Terrain::material)
    };
    let own = material(cell).filter(|own| matches!(own, Material::Rock | Material::Ice))?;
    let bits = SIDES
        .into_iter()
        .zip(0..)
        .map(|(side, bit)| usize::from(material(cell + side) == Some(own)) << bit);
    let edge = ROCK_EDGES[bits.sum::<usize>()];
    Some(hex_token(if own == Material::Rock {
        edge
    } else {
        edge.min(LAST_ICE_EDGE) + ICE_OFFSET
    }))
}

#[cfg(test)]
mod tests {
    use std::sync::LazyLock;

    use proptest::prelude::*;

    use super::*;
    use crate::edit::brushes;
    use crate::format::LoadOptions;

    type Stroke = (Tool, &'static str, (i32, i32), (i32, i32));

    /// Rows are separated by `/`.
    fn after(rows: &str, is_ber: bool, strokes: &[Stroke]) -> String {
        let mut document = Document::open(rows.replace('/', "\n").as_bytes(), is_ber).unwrap();
        let palette = brushes(
            document.dialect,
            &document.header(),
            "a.cub".as_ref(),
            LoadOptions::default(),
        );
        for &(tool, name, from, to) in strokes {
            draw(
                &mut document,
                tool,
                palette.iter().find(|brush| brush.name == name).unwrap(),
                from.into(),
                to.into(),
            )
            .unwrap();
        }
        String::from_utf8(document.bytes())
            .unwrap()
            .replace('\n', "/")
    }

    #[test]
    fn a_rectangle_of_wall_is_a_room_and_fill_stops_at_walls() {
        assert_eq!(
            after(
                "111/1N1/111",
                false,
                &[(Tool::Rectangle, "wall", (0, 0), (4, 2))]
            ),
            "11111/1N001/11111"
        );
        assert_eq!(
            after("10101", false, &[(Tool::Fill, "wall", (1, 0), (1, 0))]),
            "11101"
        );
        assert_eq!(line(ivec2(0, 0), ivec2(2, -1)).count(), 4);
    }

    #[test]
    fn the_start_moves_and_turns_and_a_new_thing_joins_the_legend() {
        assert_eq!(
            after("1E001", false, &[(Tool::Pencil, "start", (3, 0), (3, 0))]),
            "100E1"
        );
        assert!(
            after("1N01", false, &[(Tool::Pencil, "torch", (2, 0), (2, 0))])
                .starts_with("TILE t sprite builtin:torch")
        );
        let mut document = Document::open(b"1W1", false).unwrap();
        turn_start(&mut document);
        assert_eq!(document.bytes(), b"1N1");
    }

    #[test]
    fn hex_rock_gets_its_edges() {
        let drawn = after(
            "xP00000000/0000000000/0000000000",
            true,
            &[(Tool::Line, "rock", (1, 1), (3, 1))],
        );
        assert_eq!(drawn, "xP00000000/0002030400/0000000000");
    }

    /// A map of each dialect, with its palette.
    static STARTS: LazyLock<Vec<(String, bool, Vec<Brush>)>> = LazyLock::new(|| {
        let cub = format!("{}S builtin:torch\n\n111\n1S1\n111", crate::testing::KEYS);
        let start = |(text, is_ber): (String, bool)| {
            let document = Document::open(text.as_bytes(), is_ber).unwrap();
            let palette = brushes(
                document.dialect,
                &document.header(),
                "a.cub".as_ref(),
                LoadOptions::default(),
            );
            (text, is_ber, palette)
        };
        [
            (cub, false),
            ("11111\r\n1PCE1\r\n11111\r\n".into(), true),
            ("xP00\n1616".into(), true),
        ]
        .map(start)
        .into()
    });

    /// From its first row that has any, since empty rows above a map are not part of it.
    fn cells(document: &Document) -> Vec<(IVec2, Token)> {
        let all = grid::positions(document.size()).map(|cell| (cell, document.at(cell)));
        let drawn: Vec<_> = all.filter(|(_, token)| *token != [' '; 2]).collect();
        let top = drawn.first().map_or(0, |(cell, _)| cell.y);
        drawn
            .into_iter()
            .map(|(cell, token)| (cell - ivec2(0, top), token))
            .collect()
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(600))]

        #[test]
        fn what_is_drawn_reopens_cell_for_cell_and_can_be_undone_and_redone(
            start in 0..3usize,
            strokes in prop::collection::vec(
                (0..4usize, 0..64usize, [-6..14, -6..14], [-2..3, -2..3]),
                1..8,
            ),
        ) {
            let (text, is_ber, palette) = &STARTS[start];
            let mut document = Document::open(text.as_bytes(), *is_ber).unwrap();
            for &(tool, brush, from, way) in &strokes {
                // The first brushes are those that make a row look like a key, so they are chosen
                // more often.
                let brush = &palette[if brush < palette.len() { brush } else { brush % 6 }];
                let from = IVec2::from(from);
                draw(&mut document, Tool::ALL[tool], brush, from, from + IVec2::from(way)).unwrap();
                document.commit();
                // A file of nothing but `0` is a map in either dialect of `.ber`.
                let is_telling = |byte: &u8| byte.is_ascii_graphic() && *byte != b'0';
                prop_assume!(document.bytes().iter().any(is_telling));
                let reopened = Document::open(&document.bytes(), *is_ber).unwrap();
                prop_assert_eq!(cells(&reopened), cells(&document));
            }
            let end = (document.bytes(), cells(&document));
            strokes.iter().for_each(|_| document.undo());
            prop_assert_eq!(document.bytes(), text.as_bytes());
            strokes.iter().for_each(|_| document.redo());
            prop_assert_eq!((document.bytes(), cells(&document)), end);
        }
    }
}
