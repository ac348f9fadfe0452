//! How borders divide up the rows of sixteen screen columns. Rows are in fractional pixels. Mirrors
//! `shaders/terrain/rows.wgsl`.
//!
//! The rows that nothing nearer has taken are a list of *gaps*. Between two borders, a gap lies in
//! one storey, whose ceiling and floor take rows from its ends. So do the lintel and the step at
//! the border. A deck's edge can take rows from its middle, and so split it in two.

use crate::simd::merge;
use std::ops::Range;

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use super::border::{Border, Borders};
use super::zone::PackedDeck;
use crate::camera::{Lens, Projection};
use crate::simd::{Bounded, Lanes};

/// With this many gaps, a deck's edge also takes the smaller side of the gap that it would split.
pub(crate) const MAX_GAPS: usize = 16;

/// Is told of the rows that a border takes from one gap of some columns.
pub(crate) type Visit<'a, S> = dyn FnMut(Borders<'_, S>, &TakenRows<S>) + 'a;

/// A range of rows in each column. Any may be empty.
#[derive(Clone, Copy)]
pub(crate) struct Rows<S: Simd> {
    pub top: f32x16<S>,
    pub bottom: f32x16<S>,
}

/// The rows that one border takes from one gap, from the top of the screen down.
pub(crate) struct TakenRows<S: Simd> {
    /// The columns that have the gap. The other lanes hold any numbers.
    pub lanes: Lanes,
    /// Whether this is the first gap that the border takes from.
    pub is_first: bool,
    /// The depth of the border before.
    pub near: f32x16<S>,
    pub gap: Rows<S>,
    pub projection: Projection<S>,
    /// Where the ceiling and the lintel end, and where the step and the floor begin.
    overhead: f32x16<S>,
    lintel: f32x16<S>,
    step: f32x16<S>,
    floor: f32x16<S>,
    deck_edge: Rows<S>,
}

/// The gaps of sixteen columns. Each is in any *slot*.
pub(crate) struct FreeRows<S: Simd> {
    lens: Lens,
    gaps: [Rows<S>; MAX_GAPS],
    /// The columns that have a gap in each slot. None has one in a slot from `slots` on.
    used: [Lanes; MAX_GAPS],
    slots: usize,
    /// The depth of the last border.
    depth: f32x16<S>,
}

impl<S: Simd> Rows<S> {
    #[inline(always)]
    pub fn new(top: f32x16<S>, bottom: f32x16<S>) -> Self {
        Self { top, bottom }
    }

    /// The lanes that are not empty.
    #[inline(always)]
    pub fn lanes(self) -> Lanes {
        Lanes::of(self.top.simd_lt(self.bottom))
    }

    #[inline(always)]
    pub fn length(self) -> f32x16<S> {
        self.bottom - self.top
    }

    #[inline(always)]
    pub fn at(&self, lane: usize) -> Range<f32> {
        self.top[lane]..self.bottom[lane]
    }

    /// The part that is also between these rows.
    #[inline(always)]
    pub fn within(self, top: f32x16<S>, bottom: f32x16<S>) -> Self {
        Self::new(top.at_least(self.top), bottom.at_most(self.bottom))
    }

    #[inline(always)]
    fn replace(&mut self, lanes: Lanes, other: Self) {
        let mask = lanes.mask(self.top.simd);
        merge(mask, &mut self.top, other.top);
        merge(mask, &mut self.bottom, other.bottom);
    }
}

impl<S: Simd> TakenRows<S> {
    #[inline(always)]
    pub fn overhead(&self) -> Rows<S> {
        Rows::new(self.gap.top, self.overhead)
    }

    #[inline(always)]
    pub fn floor(&self) -> Rows<S> {
        Rows::new(self.floor, self.gap.bottom)
    }

    /// The rows that show the border's face: the lintel, the deck's edge and the step. Each has how
    /// far its image has moved up.
    #[inline(always)]
    pub fn faces(&self, border: &Border<'_>) -> [(Rows<S>, f32); 3] {
        [
            (Rows::new(self.overhead, self.lintel), 0.0),
            (self.deck_edge, 0.0),
            (Rows::new(self.step, self.floor), border.risen),
        ]
    }

    /// The border's translucent span overlaps the other rows, and those that stay free.
    #[inline(always)]
    pub fn translucent(&self, border: &Border<'_>) -> Rows<S> {
        let Some(span) = border.translucent else {
            return Rows::new(self.floor, self.floor);
        };
        let top = self
            .projection
            .rows(span.top)
            .at_least(self.overhead)
            .at_most(self.floor);
        match span.foot {
            Some(foot) => Rows::new(
                top,
                self.projection.rows(foot).at_least(top).at_most(self.floor),
            ),
            None => Rows::new(top, self.floor),
        }
    }
}

impl<S: Simd> FreeRows<S> {
    /// Columns of this height, with every row free.
    #[inline(always)]
    pub fn all(simd: S, lens: Lens, height: u32) -> Self {
        let zero = f32x16::splat(simd, 0.0);
        let mut used = [Lanes::NONE; MAX_GAPS];
        used[0] = Lanes::ALL;
        Self {
            lens,
            gaps: [Rows::new(zero, zero + height as f32); MAX_GAPS],
            used,
            slots: 1,
            depth: zero,
        }
    }

    /// Takes a border's rows from the columns of `lanes`. For each gap, `visit` gets the border as
    /// it is in that gap's storey. Returns those of the columns that still have free rows.
    #[inline(never)]
    pub fn clip_to(
        &mut self,
        borders: Borders<'_, S>,
        lanes: Lanes,
        visit: &mut Visit<'_, S>,
    ) -> Lanes {
        let simd = self.depth.simd;
        simd.vectorize(
            #[inline(always)]
            || {
                let mut is_first = true;
                // A gap that the border leaves in another slot must not be visited.
                for (slot, used) in self.used.into_iter().take(self.slots).enumerate() {
                    let mut left = used & lanes;
                    while let Some(lead) = left.first() {
                        let border;
                        let (mut borders, mut alike) = (borders, left);
                        if let Some(deck) = borders.zone.deck {
                            let upper = self.upper_lanes(slot, deck);
                            alike &= upper.side_of(lead);
                            border = borders.in_storey(deck, upper.has(lead).into());
                            borders.border = &border;
                        }
                        let mut taken = self.take(slot, alike, borders, is_first);
                        self.replace(slot, &mut taken, borders.next_deck.is_some());
                        visit(borders, &taken);
                        left -= alike;
                        is_first = false;
                    }
                }
                merge(lanes.mask(simd), &mut self.depth, *borders.depth);
                let used = self.used[..self.slots].iter();
                used.fold(Lanes::NONE, |any, &used| any | used) & lanes
            },
        )
    }

    /// The columns whose gap in a slot began its stretch above a deck.
    #[inline(always)]
    fn upper_lanes(&self, slot: usize, deck: PackedDeck) -> Lanes {
        let middle = (self.gaps[slot].top + self.gaps[slot].bottom) * 0.5;
        Lanes::of(
            self.lens
                .heights_at(middle, self.depth)
                .simd_gt(deck.middle()),
        )
    }

    #[inline(always)]
    fn take(
        &self,
        slot: usize,
        lanes: Lanes,
        borders: Borders<'_, S>,
        is_first: bool,
    ) -> TakenRows<S> {
        let gap = self.gaps[slot];
        let projection = self.lens.at_depths(*borders.depth);
        let overhead = projection
            .rows(borders.overhead)
            .at_least(gap.top)
            .at_most(gap.bottom);
        let floor = projection
            .rows(borders.floor_height())
            .at_least(overhead)
            .at_most(gap.bottom);
        let lintel = projection
            .rows(borders.lintel)
            .at_least(overhead)
            .at_most(floor);
        let step = projection
            .rows(borders.step_height())
            .at_least(lintel)
            .at_most(floor);
        let deck_edge = match borders.next_deck {
            Some(deck) => Rows::new(
                projection.rows(deck.top).at_least(lintel).at_most(step),
                projection.rows(deck.bottom).at_least(lintel).at_most(step),
            ),
            None => Rows::new(step, step),
        };
        TakenRows {
            lanes,
            is_first,
            near: self.depth,
            gap,
            projection,
            overhead,
            lintel,
            step,
            floor,
            deck_edge,
        }
    }

    /// Puts what is left of a gap in its place.
    #[inline(always)]
    fn replace(&mut self, slot: usize, taken: &mut TakenRows<S>, has_deck_edge: bool) {
        let above = Rows::new(taken.lintel, taken.deck_edge.top);
        self.gaps[slot].replace(taken.lanes, above);
        self.used[slot] -= taken.lanes - above.lanes();
        if !has_deck_edge {
            return;
        }
        let below = Rows::new(taken.deck_edge.bottom, taken.step);
        let mut homeless = taken.lanes & below.lanes();
        for other in 0..MAX_GAPS {
            if homeless.is_empty() {
                return;
            }
            self.gaps[other].replace(homeless - self.used[other], below);
            (self.used[other], homeless) =
                (self.used[other] | homeless, homeless & self.used[other]);
            self.slots = self.slots.max(other + 1);
        }
        let loses_above = homeless & Lanes::of(above.length().simd_lt(below.length()));
        self.gaps[slot].replace(loses_above, below);
        let edge = &mut taken.deck_edge;
        edge.replace(loses_above, Rows::new(above.top, edge.bottom));
        edge.replace(homeless - loses_above, Rows::new(edge.top, below.bottom));
    }
}
