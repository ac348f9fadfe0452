//! The rows that the inspector has besides the format's own clauses and keys.

use cub3d_format::specs::{ClauseSpec, TILE_KINDS, ValueKind, part, spec};

/// The kind of a tile that has none of [`TILE_KINDS`].
pub(super) const FLOOR: &str = "floor";

/// [`FLOOR`], and then the word of each kind.
const KINDS: [&str; 1 + TILE_KINDS.len()] = {
    let mut kinds = [FLOOR; 1 + TILE_KINDS.len()];
    let mut index = 0;
    while index < TILE_KINDS.len() {
        kinds[1 + index] = TILE_KINDS[index].word;
        index += 1;
    }
    kinds
};

pub(super) const KIND: ClauseSpec = spec(
    "kind",
    "What kind of thing the tile is",
    &[part("kind", ValueKind::OneOf(&KINDS), FLOOR)],
);

pub(super) const LINE: ClauseSpec = spec(
    "line",
    "All the clauses, as they are in the file",
    &[part("line", ValueKind::Line, "-")],
);

/// The keys and clauses that cannot be removed.
pub(super) const REQUIRED: [&str; 7] = ["NO", "SO", "WE", "EA", "F", "C", "height"];

/// The shapes that the picker offers. Any other radius can be typed.
#[rustfmt::skip]
pub const SHAPES: &[&str] = &[
    "pillar 0.125", "pillar 0.25", "pillar 0.375", "pillar 0.5",
    "diagonal NE", "diagonal SE", "diagonal SW", "diagonal NW",
    "round NE", "round SE", "round SW", "round NW",
    "hollow NE", "hollow SE", "hollow SW", "hollow NW",
];
