//! The row layout of the texture that carries column data between passes. For a world with heights,
//! `shaders/terrain/spans.wgsl` says what each row holds.
//!
//! | Rows | Hold |
//! | --- | --- |
//! | the first few | what a flat maze has there, of which only the strips' row is used |
//! | the main list | a header, the legs, the translucent spans, the opaque spans |
//! | the edge list | the same, with fewer spans |
//! | the rest | the index, of both lists by turns |

use crate::terrain::{MAX_BOUNCES, MAX_PANES, MAX_ZONE_CHANGES};

/// The rows that a flat maze needs, by their WGSL names.
pub(super) const COLUMN_ROWS: [&str; 4] = [
    // The face in each column.
    "NEAR_ROW",
    // In the modern look, the farther face, where the near one ends within the column.
    "FAR_ROW",
    // For each strip, the bits of its least and its greatest depth.
    "STRIP_ROW",
    // The bits of the sky's atlas x, and of 1 / the ray's length.
    "SKY_ROW",
];

const SPAN_ROWS: u32 = 2;
const TRANSLUCENT_ROWS: u32 = 3;
/// The screen rows covered by one index texel, one bit each.
const INDEXED_ROWS: u32 = u32::BITS;

/// One for each pane and each bounce, plus a switch on the last wall.
const MAX_TRANSLUCENT_SPANS: u32 = MAX_PANES + MAX_BOUNCES + 1;
/// Enough for any ray: a change of zone gives four spans, any other border two, and the last three.
const MAIN_SLOTS: u32 = 4 * MAX_ZONE_CHANGES + 2 * (MAX_PANES + MAX_BOUNCES) + 3;
/// A column whose narrower side needs more slots than this is not antialiased.
const EDGE_SLOTS: u32 = 64;

const LEGS_OFFSET: u32 = 1;
const TRANSLUCENTS_OFFSET: u32 = LEGS_OFFSET + MAX_BOUNCES + 1;
const SPANS_OFFSET: u32 = TRANSLUCENTS_OFFSET + TRANSLUCENT_ROWS * MAX_TRANSLUCENT_SPANS;
const FIRST_LIST_ROW: u32 = COLUMN_ROWS.len() as u32;
const MAIN_LIST_ROWS: u32 = SPANS_OFFSET + SPAN_ROWS * MAIN_SLOTS;
const FIRST_INDEX_ROW: u32 =
    FIRST_LIST_ROW + MAIN_LIST_ROWS + SPANS_OFFSET + SPAN_ROWS * EDGE_SLOTS;

/// The layout's constants, by their WGSL names.
pub(super) const CONSTANTS: [(&str, u32); 11] = [
    ("SPAN_ROWS", SPAN_ROWS),
    ("TRANSLUCENT_ROWS", TRANSLUCENT_ROWS),
    ("INDEXED_ROWS", INDEXED_ROWS),
    ("MAIN_SLOTS", MAIN_SLOTS),
    ("EDGE_SLOTS", EDGE_SLOTS),
    ("LEGS_OFFSET", LEGS_OFFSET),
    ("TRANSLUCENTS_OFFSET", TRANSLUCENTS_OFFSET),
    ("SPANS_OFFSET", SPANS_OFFSET),
    ("FIRST_LIST_ROW", FIRST_LIST_ROW),
    ("MAIN_LIST_ROWS", MAIN_LIST_ROWS),
    ("FIRST_INDEX_ROW", FIRST_INDEX_ROW),
];

/// The number of texture rows needed for a picture of this height.
pub(super) fn needed(height: u32) -> u32 {
    FIRST_INDEX_ROW + 2 * height.div_ceil(INDEXED_ROWS)
}
