//! What the drawing tools do to a document.

use glam::IVec2;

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
    /// Each with its key.
    pub const ALL: [(Self, &str, char); 5] = [
        (Self::Pencil, "pencil", 'B'),
        (Self::Line, "line", 'L'),
        (Self::Rectangle, "rect.", 'X'),
        (Self::Fill, "fill", 'G'),
        (Self::Picker, "picker", 'I'),
    ];
}

const HEADINGS: [char; 4] = ['N', 'E', 'S', 'W'];
/// A hex id of rock by its neighbours of rock: north counts 1, east 2, south 4 and west 8.
const ROCK_EDGES: [u8; 16] =
    [0x01, 0x07, 0x02, 0x0a, 0x05, 0x06, 0x08, 0x0c, 0x04, 0x0b, 0x03, 0x0e, 0x09, 0x0d, 0x0f, 0x15];

/// Without diagonal steps, so that a line of floor can be walked.
pub(crate) fn line(from: IVec2, to: IVec2) -> impl Iterator<Item = IVec2> {
    let (way, step) = ((to - from).as_i64vec2(), (to - from).signum());
    let off_line = move |cell: IVec2| (cell - from).as_i64vec2().perp_dot(way).abs();
    std::iter::successors(Some(from), move |&cell| {
        let options =
            [step.with_y(0), step.with_x(0)].into_iter().filter(|&step| step != IVec2::ZERO).map(|step| cell + step);
        options.min_by_key(|&next| off_line(next)).filter(|_| cell != to)
    })
}

fn floor(dialect: Dialect) -> Token {
    if dialect == Dialect::Hex { ['0', '0'] } else { ['0', ' '] }
}

/// Draws from one cell to another, growing the map to fit. Returns how far the old cells have moved.
pub(crate) fn draw(document: &mut Document, tool: Tool, brush: &Brush, from: IVec2, to: IVec2) -> Option<IVec2> {
    let from = if brush.is_unique { to } else { from };
    let shift = if tool == Tool::Fill || brush.token == [' '; 2] {
        IVec2::ZERO
    } else {
        document.grow(from.min(to), from.max(to))?
    };
    let (from, to, floor) = (from + shift, to + shift, floor(document.dialect));
    let (min, max) = (from.min(to), from.max(to));
    let cells: Vec<IVec2> = match tool {
        Tool::Fill if !document.contains(to) => Vec::new(),
        Tool::Fill if !brush.is_unique => {
            let is_same = |cell: IVec2| brush_token(document.at(cell)) == brush_token(document.at(to));
            grid::flood(document.size(), [to], |_, next| is_same(next))
                .iter()
                .filter(|&(_, reached)| reached)
                .map(|(cell, _)| cell)
                .collect()
        }
        Tool::Rectangle => grid::positions(max - min + 1).map(|offset| min + offset).collect(),
        _ => line(from, to).collect(),
    };
    let mut token = brush.token;
    if let Some(old) = find(document, brush.token).filter(|_| brush.is_unique && !cells.is_empty()) {
        token = document.at(old);
        document.set([(old, floor)]);
    }
    if let Some(definition) = brush.definition {
        document.set_value(&format!("TILE {}", token[0]), definition);
    }
    let is_inside =
        |cell: IVec2| tool == Tool::Rectangle && brush.is_wall && cell.cmpgt(min).all() && cell.cmplt(max).all();
    // A room drawn round the start keeps it.
    let start =
        (tool == Tool::Rectangle).then(|| find(document, ['N', ' ']).or_else(|| find(document, ['P', ' ']))).flatten();
    document.set(
        cells
            .iter()
            .filter(|&&cell| !(is_inside(cell) && Some(cell) == start))
            .map(|&cell| (cell, if is_inside(cell) { floor } else { token })),
    );
    if document.dialect == Dialect::Hex {
        fit_edges(document, &cells);
    }
    Some(shift)
}

fn terrain(token: Token) -> Option<Terrain> {
    Some(Terrain((token[0].to_digit(16)? * 16 + token[1].to_digit(16)?) as u8))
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
pub(crate) fn find(document: &Document, token: Token) -> Option<IVec2> {
    let is_start = |token: Token| document.dialect == Dialect::Cub && HEADINGS.contains(&token[0]);
    grid::positions(document.size())
        .find(|&cell| Some(document.at(cell)).is_some_and(|found| found == token || is_start(found) && is_start(token)))
}

pub(crate) fn turn_start(document: &mut Document) {
    if let Some(cell) = find(document, ['N', ' ']).filter(|_| document.dialect == Dialect::Cub) {
        let heading = HEADINGS.iter().position(|&heading| heading == document.at(cell)[0]).unwrap_or(0);
        document.set([(cell, [HEADINGS[(heading + 1) % 4], ' '])]);
    }
}

/// Gives the rock and ice in and around `cells` the ids whose edges face outwards, which other engines need.
fn fit_edges(document: &mut Document, cells: &[IVec2]) {
    let material =
        |cell: IVec2| terrain(document.at(cell.clamp(IVec2::ZERO, document.size() - 1))).map(Terrain::material);
    let fit = |cell: IVec2| {
        let own = material(cell).filter(|own| matches!(own, Material::Rock | Material::Ice))?;
        let neighbours: usize =
            SIDES.into_iter().zip(0..).map(|(side, bit)| usize::from(material(cell + side) == Some(own)) << bit).sum();
        // Ice has the same ids, further on, and one fill.
        Some((
            cell,
            hex_token(if own == Material::Rock {
                ROCK_EDGES[neighbours]
            } else {
                ROCK_EDGES[neighbours].min(0x10) + 0x15
            }),
        ))
    };
    let fitted: Vec<(IVec2, Token)> = cells
        .iter()
        .flat_map(|&cell| SIDES.map(|side| cell + side).into_iter().chain([cell]))
        .filter_map(fit)
        .collect();
    document.set(fitted);
}

#[cfg(test)]
mod tests {
    use glam::ivec2;

    use super::*;
    use crate::edit::brushes;
    use crate::format::Judge;

    type Stroke = (Tool, &'static str, (i32, i32), (i32, i32));

    /// Rows are separated by `/`.
    fn after(rows: &str, is_ber: bool, strokes: &[Stroke]) -> String {
        let mut document = Document::open(rows.replace('/', "\n").as_bytes(), is_ber).unwrap();
        let palette = brushes(document.dialect, &document.header(), "a.cub".as_ref(), Judge::default());
        for &(tool, name, from, to) in strokes {
            draw(&mut document, tool, palette.iter().find(|brush| brush.name == name).unwrap(), from.into(), to.into());
        }
        String::from_utf8(document.bytes()).unwrap().replace('\n', "/")
    }

    #[test]
    fn a_rectangle_of_wall_is_a_room_and_fill_stops_at_walls() {
        assert_eq!(after("111/1N1/111", false, &[(Tool::Rectangle, "wall", (0, 0), (4, 2))]), "11111/1N001/11111");
        assert_eq!(after("10101", false, &[(Tool::Fill, "wall", (1, 0), (1, 0))]), "11101");
        assert_eq!(line(ivec2(0, 0), ivec2(2, -1)).count(), 4);
    }

    #[test]
    fn the_start_moves_and_turns_and_a_new_thing_joins_the_legend() {
        assert_eq!(after("1E001", false, &[(Tool::Pencil, "start", (3, 0), (3, 0))]), "100E1");
        assert!(
            after("1N01", false, &[(Tool::Pencil, "torch", (2, 0), (2, 0))]).starts_with("TILE t sprite builtin:torch")
        );
        let mut document = Document::open(b"1W1", false).unwrap();
        turn_start(&mut document);
        assert_eq!(document.bytes(), b"1N1");
    }

    #[test]
    fn hex_rock_gets_its_edges() {
        let drawn = after("xP00000000/0000000000/0000000000", true, &[(Tool::Line, "rock", (1, 1), (3, 1))]);
        assert_eq!(drawn, "xP00000000/0002030400/0000000000");
    }
}
