//! The ids of a hex map. Rock and ice have a different id for each combination of edges.

use cub3d_format::board::{Material, Terrain};
use cub3d_format::grid::SIDES;
use glam::{IVec2, ivec2};

use super::cells::Run;
use super::dialect::Token;
use super::document::Document;

/// The hex id of rock, indexed by a mask of its rock neighbours: north 1, east 2, south 4 and west
/// 8.
const ROCK_EDGES: [u8; 16] = [
    0x01, 0x07, 0x02, 0x0a, 0x05, 0x06, 0x08, 0x0c, 0x04, 0x0b, 0x03, 0x0e, 0x09, 0x0d, 0x0f, 0x15,
];

fn terrain(token: Token) -> Option<Terrain> {
    Some(Terrain(
        (token[0].to_digit(16)? * 16 + token[1].to_digit(16)?) as u8,
    ))
}

fn hex_token(id: u8) -> Token {
    [id / 16, id % 16].map(|digit| char::from_digit(digit.into(), 16).unwrap_or('0'))
}

/// The palette's token for what a cell holds: one for all the edges of a material.
pub fn brush_token(token: Token) -> Token {
    match terrain(token).map(Terrain::material) {
        Some(Material::Rock) => hex_token(0x01),
        Some(Material::Ice) => hex_token(0x16),
        Some(Material::BackRock) => hex_token(0x2d),
        _ => token,
    }
}

/// Gives the rock and ice in and around `runs` the ids whose edges face outwards, which other
/// engines need.
pub(super) fn fit_edges(document: &mut Document, runs: &[Run]) {
    for row in runs.chunk_by(|one, other| one.y == other.y) {
        for (y, reach) in [(row[0].y - 1, 0), (row[0].y, 1), (row[0].y + 1, 0)] {
            let columns = row
                .iter()
                .flat_map(|run| run.columns.start - reach..run.columns.end + reach);
            let fit = |x| fitted(ivec2(x, y), document.size(), |cell| document.at(cell));
            let fitted: Vec<(i32, Token)> = columns.filter_map(|x| Some((x, fit(x)?))).collect();
            document.set_in_row(y, fitted);
        }
    }
}

/// The id that matches the cell's neighbours. `None` if the cell is neither rock nor ice.
pub(super) fn fitted(cell: IVec2, size: IVec2, at: impl Fn(IVec2) -> Token) -> Option<Token> {
    /// An ice id is the rock id plus this offset. Rock ids above `LAST_ICE_EDGE` all map to one
    /// fill id.
    const ICE_OFFSET: u8 = 0x15;
    const LAST_ICE_EDGE: u8 = 0x10;
    let material = |cell: IVec2| {
        let nearest = cell.clamp(IVec2::ZERO, size - 1);
        terrain(at(nearest)).map(Terrain::material)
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
