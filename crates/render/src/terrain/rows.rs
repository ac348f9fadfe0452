//! How borders divide up the rows of a screen column. Rows are in fractional pixels.

use std::ops::Range;

use super::walk::Border;
use crate::camera::Lens;

/// The rows that nothing nearer has taken.
#[derive(Clone, Copy)]
pub(crate) struct FreeRows {
    pub top: f32,
    pub bottom: f32,
}

/// The rows that one border takes, from the top of the screen down. Any range may be empty.
pub(crate) struct TakenRows {
    pub overhead: Range<f32>,
    pub lintel: Range<f32>,
    pub step: Range<f32>,
    pub floor: Range<f32>,
    /// The translucent span overlaps the other ranges, and the rows that stay free.
    pub translucent: Range<f32>,
}

impl FreeRows {
    pub fn all(height: u32) -> Self {
        Self {
            top: 0.0,
            bottom: height as f32,
        }
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.top >= self.bottom
    }

    #[inline(always)]
    pub fn clip_to(&mut self, border: &Border<'_>, lens: Lens) -> TakenRows {
        let row = lens.at_depth(border.depth);
        // Not `max` and `min`, whose NaN handling costs a tenth of the cast pass.
        let between = |height: f32, top: f32, bottom: f32| {
            let lowered = if row(height) > top { row(height) } else { top };
            if lowered < bottom { lowered } else { bottom }
        };
        let Self { top, bottom } = *self;
        let overhead = between(border.overhead, top, bottom);
        let floor = between(border.zone.floor_height, overhead, bottom);
        self.top = between(border.lintel, overhead, floor);
        self.bottom = between(border.step, self.top, floor);
        let translucent = border.translucent.map_or(floor, |translucent| {
            between(translucent.top, overhead, floor)
        });
        TakenRows {
            overhead: top..overhead,
            lintel: overhead..self.top,
            step: self.bottom..floor,
            floor: floor..bottom,
            translucent: translucent..floor,
        }
    }
}
