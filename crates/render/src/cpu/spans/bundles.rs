//! Groups spans into bundles of up to sixteen, and tracks the rows that they cover.

use std::hint::black_box;
use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, mask32x16, u32x16};

use super::group::SpanBrush;
use crate::cpu::band::Band;
use crate::cpu::pixels::{CLEAR, Compositing, LANES, put};
use crate::simd::{Bounded, Floats, Lanes, load};
use crate::terrain::Rows;

/// Spans that lie side by side, one in each of some lanes.
pub(in crate::cpu) struct SpanPlace<S: Simd> {
    pub lanes: Lanes,
    mask: mask32x16<S>,
    /// The spans' exact extents, and the whole rows that they are drawn in.
    pub span: Rows<S>,
    rows: Rows<S>,
    /// The rows that any of them is drawn in.
    hull: Range<i32>,
}

impl<S: Simd> SpanPlace<S> {
    /// `None` if no span covers a row.
    #[inline(always)]
    pub fn of<B: SpanBrush>(lanes: Lanes, span: Rows<S>) -> Option<Self> {
        // Most spans are empty, and this is cheaper than rounding them.
        if (lanes & span.lanes()).is_empty() {
            return None;
        }
        let rows = B::rows(span);
        let lanes = lanes & rows.lanes();
        if lanes.is_empty() {
            return None;
        }
        Some(Self {
            lanes,
            mask: lanes.mask(span.top.simd),
            span,
            rows,
            hull: lanes.least(rows.top) as i32..lanes.greatest(rows.bottom) as i32,
        })
    }

    #[inline(always)]
    pub fn simd(&self) -> S {
        self.span.top.simd
    }

    /// Writes these lanes of one of a bundle's fields, as [`merge`](crate::simd::merge) does.
    #[inline(always)]
    pub fn set(&self, field: &mut Floats, values: impl SimdInto<f32x16<S>, S>) {
        let before = load(self.simd(), field);
        *black_box(field) = self
            .mask
            .select(values.simd_into(self.simd()), before)
            .into();
    }

    #[inline(always)]
    pub fn set_words(&self, field: &mut [u32; LANES], values: impl SimdInto<u32x16<S>, S>) {
        let before = u32x16::from_slice(self.simd(), field);
        *black_box(field) = self
            .mask
            .select(values.simd_into(self.simd()), before)
            .into();
    }
}

/// Up to sixteen spans of one kind, one in each lane.
pub(in crate::cpu) trait Bundle: AsRef<Extent> + Default + Send + Sync {}

impl<T: AsRef<Extent> + Default + Send + Sync> Bundle for T {}

/// The opaque spans of a group of columns.
#[derive(Default)]
pub(in crate::cpu) struct Solids<G, U> {
    pub planes: Bundles<G>,
    pub walls: Bundles<U>,
}

#[derive(Clone, Default)]
pub(in crate::cpu) struct Extent {
    /// The rows that any lane covers, and the rows that all lanes cover.
    pub rows: Range<i32>,
    pub solid: Range<i32>,
    pub lanes: Lanes,
    top: [i32; LANES],
    bottom: [i32; LANES],
}

impl Extent {
    #[inline(always)]
    pub fn set<S: Simd>(&mut self, place: &SpanPlace<S>) {
        let simd = place.simd();
        let top = place.mask.select(
            place.rows.top.truncated(),
            i32x16::from_slice(simd, &self.top),
        );
        let bottom = place.mask.select(
            place.rows.bottom.truncated(),
            i32x16::from_slice(simd, &self.bottom),
        );
        *black_box(&mut self.top) = top.into();
        *black_box(&mut self.bottom) = bottom.into();
        self.rows = if self.is_empty() {
            place.hull.clone()
        } else {
            self.rows.start.min(place.hull.start)..self.rows.end.max(place.hull.end)
        };
        self.lanes |= place.lanes;
        if self.lanes == Lanes::ALL {
            self.solid = top.reduce_max()..bottom.reduce_min();
        }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.lanes.is_empty()
    }

    #[inline(always)]
    pub fn has_room_for(&self, lanes: Lanes) -> bool {
        (self.lanes & lanes).is_empty()
    }

    /// Whether every lane covers all of these rows.
    #[inline(always)]
    pub fn fills(&self, rows: &Range<i32>) -> bool {
        self.solid.start <= rows.start && self.solid.end >= rows.end
    }

    /// Writes the lanes that cover a row.
    #[inline(always)]
    pub fn put<S: Simd, C: Compositing>(
        &self,
        texels: u32x16<S>,
        x: usize,
        y: i32,
        band: &mut Band<'_>,
    ) {
        let row = &mut band.row(y)[x..];
        if self.solid.contains(&y) {
            return put::<S, C>(texels, row);
        }
        put::<S, C::Masked>(self.masked(texels, y), row);
    }

    /// Makes the lanes clear that do not cover a row.
    #[inline(always)]
    pub fn masked<S: Simd>(&self, texels: u32x16<S>, y: i32) -> u32x16<S> {
        let simd = texels.simd;
        let top = i32x16::from_slice(simd, &self.top);
        let bottom = i32x16::from_slice(simd, &self.bottom);
        let covered = top.simd_le(y) & bottom.simd_gt(y);
        covered.select(texels, u32x16::splat(simd, CLEAR))
    }
}

/// All the bundles of spans of one kind, in a group of columns.
#[derive(Default)]
pub(in crate::cpu) struct Bundles<T> {
    pub all: Vec<T>,
    /// Each bundle's rows, stored separately so that a band can skip bundles without loading them.
    rows: Vec<Range<i32>>,
}

impl<T: Bundle> Bundles<T> {
    pub fn clear(&mut self) {
        self.all.clear();
    }

    /// Call once all spans have been added.
    pub fn seal(&mut self) {
        self.rows.clear();
        let each_rows = self.all.iter().map(|bundle| bundle.as_ref().rows.clone());
        self.rows.extend(each_rows);
    }

    /// The bundles that overlap the rows `band`.
    #[inline(always)]
    pub fn within(&self, band: &Range<i32>) -> impl Iterator<Item = &T> {
        let Range { start, end } = *band;
        let pairs = self.all.iter().zip(&self.rows);
        pairs.filter_map(move |(bundle, rows)| {
            (rows.start < end && rows.end > start).then_some(bundle)
        })
    }

    /// The bundle that spans should join: of those with room, the one that shares most rows with
    /// them. Rows that only a few lanes cover cost as much as full ones.
    #[inline(always)]
    pub fn fitting<S: Simd>(&mut self, place: &SpanPlace<S>) -> &mut T {
        let (mut best, mut most_shared) = (self.all.len(), 0);
        for (index, extent) in self.all.iter().map(T::as_ref).enumerate() {
            let shared =
                extent.rows.end.min(place.hull.end) - extent.rows.start.max(place.hull.start);
            if extent.has_room_for(place.lanes) && shared > most_shared {
                (best, most_shared) = (index, shared);
            }
        }
        if best == self.all.len() {
            self.all.push(T::default());
        }
        &mut self.all[best]
    }
}
