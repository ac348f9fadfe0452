//! The row layout of the texture that carries column data between passes. For a world with heights,
//! `shaders/terrain/spans.wgsl` says what each row holds.
//!
//! | Rows | Hold |
//! | --- | --- |
//! | the first few | what a flat maze has there, of which only the strips' row is used |
//! | the main list | a header, the legs, the translucent spans, the opaque spans |
//! | the edge list | the same, with fewer spans |
//! | the rest | the index, of both lists by turns |

use crate::terrain::{MAX_BOUNCES, MAX_GAPS, MAX_PANES, MAX_TRANSLUCENT_SPANS, MAX_ZONE_CHANGES};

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
/// How many spans one walk sets aside, and the texels of each. See `shaders/terrain/ranks.wgsl`.
const BATCH: u32 = 32;
const BATCHED_ROWS: u32 = 3;

/// One for each pane and each bounce, plus a switch on the last wall.
const PLAIN_TRANSLUCENT_SPANS: u32 = MAX_PANES + MAX_BOUNCES + 1;
/// Enough for any ray that meets no deck: a change of zone gives four spans, any other border two,
/// and the last three.
const PLAIN_SLOTS: u32 = 4 * MAX_ZONE_CHANGES + 2 * (MAX_PANES + MAX_BOUNCES) + 3;
/// Among decks, a ray that has more spans than `PLAIN_SLOTS` is ended. That takes up to three more
/// borders, which give each gap five, five and three spans.
const SPARE_SLOTS: u32 = 13 * MAX_GAPS as u32;
/// A column whose narrower side needs more slots than this is not antialiased.
const EDGE_SLOTS: u32 = 64;
const LEGS_OFFSET: u32 = 1;
const TRANSLUCENTS_OFFSET: u32 = LEGS_OFFSET + MAX_BOUNCES + 1;
const FIRST_LIST_ROW: u32 = COLUMN_ROWS.len() as u32;

/// The layout for a terrain.
#[derive(Clone, Copy)]
pub(super) struct SpanRows {
    translucent_slots: u32,
    main_slots: u32,
}

impl SpanRows {
    /// A span has at least one row, so the low pictures of a batch need fewer slots.
    pub fn new(is_shaped: bool, batch_height: Option<u32>) -> Self {
        let (translucent_slots, main_slots) = if is_shaped {
            (MAX_TRANSLUCENT_SPANS, PLAIN_SLOTS + SPARE_SLOTS)
        } else {
            (PLAIN_TRANSLUCENT_SPANS, PLAIN_SLOTS)
        };
        Self {
            translucent_slots,
            main_slots: main_slots.min(batch_height.unwrap_or(u32::MAX)),
        }
    }

    fn spans_offset(self) -> u32 {
        TRANSLUCENTS_OFFSET + TRANSLUCENT_ROWS * self.translucent_slots
    }

    fn list_rows(self, slots: u32) -> u32 {
        self.spans_offset() + SPAN_ROWS * slots
    }

    fn first_index_row(self) -> u32 {
        FIRST_LIST_ROW + self.list_rows(self.main_slots) + self.list_rows(EDGE_SLOTS)
    }

    /// The layout's constants, by their WGSL names.
    pub fn constants(self) -> [(&'static str, u32); 15] {
        [
            ("SPAN_ROWS", SPAN_ROWS),
            ("TRANSLUCENT_ROWS", TRANSLUCENT_ROWS),
            ("INDEXED_ROWS", INDEXED_ROWS),
            ("BATCH", BATCH),
            ("BATCHED_ROWS", BATCHED_ROWS),
            ("TRANSLUCENT_SLOTS", self.translucent_slots),
            ("PLAIN_SLOTS", PLAIN_SLOTS),
            ("MAIN_SLOTS", self.main_slots),
            ("EDGE_SLOTS", EDGE_SLOTS),
            ("LEGS_OFFSET", LEGS_OFFSET),
            ("TRANSLUCENTS_OFFSET", TRANSLUCENTS_OFFSET),
            ("SPANS_OFFSET", self.spans_offset()),
            ("FIRST_LIST_ROW", FIRST_LIST_ROW),
            ("MAIN_LIST_ROWS", self.list_rows(self.main_slots)),
            ("FIRST_INDEX_ROW", self.first_index_row()),
        ]
    }

    /// The number of texture rows needed for a picture of this height.
    pub fn needed(self, height: u32) -> u32 {
        self.first_index_row() + 2 * index_words(height)
    }
}

/// How many index texels one list has, in a picture of this height.
fn index_words(height: u32) -> u32 {
    height.div_ceil(INDEXED_ROWS)
}

/// The texels of working memory that a column of a shaped terrain needs.
pub(super) fn unranked_rows(height: u32) -> u32 {
    BATCH * BATCHED_ROWS + index_words(height)
}
