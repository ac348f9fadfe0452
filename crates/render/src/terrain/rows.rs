//! How borders divide up the rows of a screen column. Rows are in fractional pixels. Mirrors
//! `shaders/terrain/rows.wgsl`.
//!
//! The rows that nothing nearer has taken are a list of *gaps*. Between two borders, a gap lies in
//! one storey, whose ceiling and floor take rows from its ends. So do the lintel and the step at
//! the border. A deck's edge can take rows from its middle, and so split it in two.

use std::ops::Range;

use super::border::Border;
use crate::camera::Lens;

/// With this many gaps, a deck's edge also takes the smaller side of the gap that it would split.
pub(crate) const MAX_GAPS: usize = 16;

#[derive(Clone, Copy, Default)]
pub(crate) struct Gap {
    pub top: f32,
    pub bottom: f32,
}

/// The rows that one border takes from one gap, from the top of the screen down. Any range may be
/// empty.
pub(crate) struct TakenRows {
    pub gap: Gap,
    /// Whether the border has now taken from every gap.
    pub is_last: bool,
    pub overhead: Range<f32>,
    pub lintel: Range<f32>,
    pub deck_edge: Range<f32>,
    pub step: Range<f32>,
    pub floor: Range<f32>,
    /// The translucent span overlaps the other ranges, and the rows that stay free.
    pub translucent: Range<f32>,
}

/// A column's gaps, in no order. `CAPACITY` is [`MAX_GAPS`], or 1 in a world that has no deck.
pub(crate) struct FreeRows<const CAPACITY: usize> {
    gaps: [Gap; CAPACITY],
    count: usize,
    /// The depth of the last border.
    depth: f32,
}

impl Gap {
    #[inline(always)]
    fn is_empty(self) -> bool {
        self.top >= self.bottom
    }
}

impl TakenRows {
    /// The rows that show the border's face, each with how far its image has moved up.
    #[inline(always)]
    pub fn faces(&self, border: &Border<'_>) -> [(&Range<f32>, f32); 3] {
        [
            (&self.lintel, 0.0),
            (&self.deck_edge, 0.0),
            (&self.step, border.risen),
        ]
    }

    #[inline(always)]
    fn new(gap: Gap, border: &Border<'_>, lens: Lens) -> Self {
        let row = lens.at_depth(border.depth);
        // Not `max` and `min`, whose NaN handling costs a tenth of the cast pass.
        let between = |height: f32, top: f32, bottom: f32| {
            let lowered = if row(height) > top { row(height) } else { top };
            if lowered < bottom { lowered } else { bottom }
        };
        let overhead = between(border.overhead, gap.top, gap.bottom);
        let floor = between(border.floor_height(), overhead, gap.bottom);
        let lintel = between(border.lintel, overhead, floor);
        let step = between(border.step, lintel, floor);
        let deck_edge = border.next_deck.map_or(step..step, |deck| {
            between(deck.top, lintel, step)..between(deck.bottom, lintel, step)
        });
        let translucent = border.translucent.map_or(floor, |translucent| {
            between(translucent.top, overhead, floor)
        });
        let translucent_end = border.translucent.and_then(|translucent| translucent.foot);
        Self {
            gap,
            is_last: true,
            overhead: gap.top..overhead,
            lintel: overhead..lintel,
            deck_edge,
            step: step..floor,
            floor: floor..gap.bottom,
            translucent: translucent
                ..translucent_end.map_or(floor, |foot| between(foot, translucent, floor)),
        }
    }

    /// What stays free above the deck's edge, and below it.
    #[inline(always)]
    fn left_over(&self) -> [Gap; 2] {
        let sides = [
            (self.lintel.end, self.deck_edge.start),
            (self.deck_edge.end, self.step.start),
        ];
        sides.map(|(top, bottom)| Gap { top, bottom })
    }
}

impl<const CAPACITY: usize> FreeRows<CAPACITY> {
    #[inline(always)]
    pub fn all(height: u32) -> Self {
        let mut gaps = [Gap::default(); CAPACITY];
        gaps[0].bottom = height as f32;
        Self {
            gaps,
            count: 1,
            depth: 0.0,
        }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// Takes a border's rows. For each gap, `visit` gets the border as it is in that gap's storey.
    #[inline(always)]
    pub fn clip_to<'a>(
        &mut self,
        border: &Border<'a>,
        lens: Lens,
        visit: &mut impl FnMut(&Border<'a>, &TakenRows),
    ) {
        if CAPACITY == 1 {
            let taken = TakenRows::new(self.gaps[0], border, lens);
            [self.gaps[0], _] = taken.left_over();
            self.count = usize::from(!self.gaps[0].is_empty());
            return visit(border, &taken);
        }
        // From the end, so that a gap which is added or moved is not visited.
        for index in (0..self.count).rev() {
            let gap = self.gaps[index];
            let in_storey;
            let mut border = border;
            if border.storeys.is_some() {
                in_storey =
                    border.in_storey_at(lens.height_at(gap.top.midpoint(gap.bottom), self.depth));
                border = &in_storey;
            }
            let mut taken = TakenRows::new(gap, border, lens);
            taken.is_last = index == 0;
            self.replace(index, &mut taken);
            visit(border, &taken);
        }
        self.depth = border.depth;
    }

    /// Puts what is left of a gap in its place.
    #[inline(always)]
    fn replace(&mut self, index: usize, taken: &mut TakenRows) {
        let [above, below] = taken.left_over();
        match (above.is_empty(), below.is_empty()) {
            (true, true) => {
                self.count -= 1;
                self.gaps[index] = self.gaps[self.count];
            }
            (false, true) => self.gaps[index] = above,
            (true, false) => self.gaps[index] = below,
            (false, false) if self.count < CAPACITY => {
                self.gaps[index] = above;
                self.gaps[self.count] = below;
                self.count += 1;
            }
            (false, false) if above.bottom - above.top < below.bottom - below.top => {
                taken.deck_edge.start = above.top;
                self.gaps[index] = below;
            }
            (false, false) => {
                taken.deck_edge.end = below.bottom;
                self.gaps[index] = above;
            }
        }
    }
}
