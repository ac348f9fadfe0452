//! Groups spans into bundles of up to sixteen, and tracks the rows that they cover.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{i32x16, u32x16};

use crate::cpu::band::Band;
use crate::cpu::pixels::{CLEAR, Compositing, LANES, put};

/// A span's lane and rows.
pub(in crate::cpu) struct SpanPlace {
    pub lane: usize,
    /// The span's exact extent, and the whole rows that it is drawn in.
    pub span: Range<f32>,
    pub rows: Range<i32>,
}

/// Up to sixteen spans of one kind, one in each lane.
pub(in crate::cpu) trait Bundle: AsRef<Extent> + Default + Send {}

impl<T: AsRef<Extent> + Default + Send> Bundle for T {}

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
    solid: Range<i32>,
    lanes_set: usize,
    last_lane: usize,
    top: [i32; LANES],
    bottom: [i32; LANES],
}

impl Extent {
    /// Lanes are set from left to right.
    #[inline(always)]
    pub fn set(&mut self, lane: usize, rows: Range<i32>) {
        self.top[lane] = rows.start;
        self.bottom[lane] = rows.end;
        self.last_lane = lane;
        self.rows = match self.lanes_set {
            0 => rows,
            _ => self.rows.start.min(rows.start)..self.rows.end.max(rows.end),
        };
        self.lanes_set += 1;
        if self.lanes_set == LANES {
            self.solid = self.top.into_iter().fold(0, i32::max)
                ..self.bottom.into_iter().fold(i32::MAX, i32::min);
        }
    }

    /// Whether a span is roughly level with the bundle's last span. Any span could join, but rows
    /// that only a few lanes cover cost as much as full ones.
    #[inline(always)]
    fn is_continued_by(&self, lane: usize, rows: &Range<i32>) -> bool {
        let middle = (rows.start + rows.end) / 2;
        let level = self.top[self.last_lane] - 1..=self.bottom[self.last_lane];
        self.last_lane < lane && level.contains(&middle)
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
        let simd = texels.simd;
        let top = i32x16::from_slice(simd, &self.top);
        let bottom = i32x16::from_slice(simd, &self.bottom);
        let covered = top.simd_le(y) & bottom.simd_gt(y);
        put::<S, C::Masked>(covered.select(texels, u32x16::splat(simd, CLEAR)), row);
    }
}

/// All the bundles of spans of one kind, in a group of columns.
#[derive(Default)]
pub(in crate::cpu) struct Bundles<T> {
    pub all: Vec<T>,
    /// Each bundle's rows, stored separately so that a band can skip bundles without loading them.
    rows: Vec<Range<i32>>,
    /// Neighbouring columns mostly meet the same things in the same order, so the search for the
    /// next span's bundle starts here.
    hint: usize,
}

impl<T: Bundle> Bundles<T> {
    pub fn clear(&mut self) {
        self.all.clear();
        self.hint = 0;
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

    /// The bundle that a span should join.
    #[inline(always)]
    pub fn fitting(&mut self, place: &SpanPlace) -> &mut T {
        let SpanPlace { lane, ref rows, .. } = *place;
        let count = self.all.len();
        let fits = |&index: &usize| self.all[index].as_ref().is_continued_by(lane, rows);
        let index = (self.hint..count)
            .chain(0..self.hint)
            .find(fits)
            .unwrap_or(count);
        if index == count {
            self.all.push(T::default());
        }
        self.hint = index + 1;
        &mut self.all[index]
    }
}
