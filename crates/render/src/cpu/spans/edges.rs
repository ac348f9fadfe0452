//! Antialiasing of the vertical edges between faces.
//!
//! Where two neighbouring columns show different faces, a search finds the edge between their
//! centres. The pixel that it cuts then takes that share of its colour from the pixel beside it,
//! which shows the other face. That is far cheaper than drawing the column twice.

use crate::simd::merge;
use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u32x16};

use crate::cpu::band::Band;
use crate::rays::{EDGE_SEARCHES, MIN_EDGE, PLANES_PER_CELL};
use crate::simd::{Bounded, Floats, LANES, Lanes, counting};
use crate::terrain::{Borders, Rows, TakenRows};
use crate::tracer::Tracer;

// One sweep places an edge as finely as the shaders' binary search does.
const _: () = assert!(LANES == 1 << EDGE_SEARCHES);

/// The faces that sixteen rays show.
pub(super) struct Silhouettes<S: Simd> {
    /// Equal for all rays that show the same faces.
    signature: u32x16<S>,
    /// The rows that the faces cover.
    rows: Rows<S>,
}

#[derive(Default)]
pub(super) struct StoredSilhouettes {
    signature: [u32; LANES],
    top: Floats,
    bottom: Floats,
}

impl<S: Simd> Silhouettes<S> {
    #[inline(always)]
    pub fn none(simd: S) -> Self {
        Self {
            signature: u32x16::splat(simd, 0),
            rows: Rows::new(f32x16::splat(simd, f32::MAX), f32x16::splat(simd, 0.0)),
        }
    }

    #[inline(always)]
    pub fn add(&mut self, borders: Borders<'_, S>, taken: &TakenRows<S>) {
        let [(lintel, _), (deck_edge, _), (step, _)] = taken.faces(&borders);
        let is_taken = taken.lanes.mask(self.signature.simd);
        for rows in [lintel, deck_edge, step, taken.translucent(&borders)] {
            let shows = is_taken & rows.length().simd_ge(MIN_EDGE);
            if shows.any_true() {
                let signature = self.signature * 1_000_003 + planes_of(borders);
                merge(shows, &mut self.signature, signature);
                let Rows { top, bottom } = self.rows;
                merge(shows, &mut self.rows.top, rows.top.at_most(top));
                merge(shows, &mut self.rows.bottom, rows.bottom.at_least(bottom));
            }
        }
    }

    #[inline(always)]
    pub fn stored(&self) -> StoredSilhouettes {
        StoredSilhouettes {
            signature: self.signature.into(),
            top: self.rows.top.into(),
            bottom: self.rows.bottom.into(),
        }
    }
}

/// Identifies a border's plane: equal for all points of one flat or round face.
#[inline(always)]
fn planes_of<S: Simd>(borders: Borders<'_, S>) -> u32x16<S> {
    /// Makes coordinates positive, so that truncation rounds them all the same way.
    const OFFSET: f32 = 65536.5;
    if let Some(cut) = borders.cut {
        return u32x16::splat(borders.depth.simd, !cut.key);
    }
    let (rays, axis) = (borders.rays, borders.crossing.index());
    let place = (rays.eye[axis] + rays.direction[axis] * *borders.depth) * PLANES_PER_CELL + OFFSET;
    place.truncated().bitcast::<u32x16<S>>() << 1 | axis as u32
}

/// How far the edge to the right of a ray with this signature is from the boundary before screen
/// column `x`.
#[inline(always)]
fn offset_of_edge<S: Simd>(simd: S, x: usize, signature: u32, tracer: &Tracer<'_>) -> f32 {
    const SPACING: f32 = 1.0 / LANES as f32;
    let mut probes = Silhouettes::none(simd);
    let places = (counting(simd) + 1.0) * SPACING + (x as f32 - 0.5);
    tracer.sweep(
        places,
        Lanes::ALL,
        #[inline(always)]
        |borders, taken| probes.add(borders, taken),
    );
    let first_beyond = Lanes::of(probes.signature.simd_ne(signature)).first();
    (first_beyond.unwrap_or(LANES - 1) as f32 + 0.5) * SPACING - 0.5
}

struct Edge {
    /// The column that the edge cuts, and the adjacent column that shows the face beyond the edge.
    x: usize,
    beyond: usize,
    /// The fraction of column `x` that lies beyond the edge.
    share: f32,
    rows: Range<i32>,
}

#[derive(Default)]
pub(in crate::cpu) struct Edges(Vec<Edge>);

impl Edges {
    /// Finds the edges to the left of each column of a group, whose first is `x`. `before` is the
    /// group to its left.
    #[inline(always)]
    pub(super) fn find<S: Simd>(
        &mut self,
        simd: S,
        x: usize,
        (before, group): (Option<&StoredSilhouettes>, &StoredSilhouettes),
        tracer: &Tracer<'_>,
    ) {
        self.0.clear();
        for (lane, x) in (x..tracer.size.x as usize).take(LANES).enumerate() {
            let (left, left_lane) = match (lane, before) {
                (0, None) => continue,
                (0, Some(before)) => (before, LANES - 1),
                _ => (group, lane - 1),
            };
            if left.signature[left_lane] == group.signature[lane] {
                continue;
            }
            let offset = offset_of_edge(simd, x, left.signature[left_lane], tracer);
            let (x, beyond) = if offset < 0.0 { (x - 1, x) } else { (x, x - 1) };
            let top = left.top[left_lane].min(group.top[lane]);
            let bottom = left.bottom[left_lane].max(group.bottom[lane]);
            self.0.push(Edge {
                x,
                beyond,
                share: offset.abs(),
                rows: top as i32..bottom as i32 + 1,
            });
        }
    }

    /// Smooths the edges of several groups, given from left to right. The order ensures that each
    /// pixel is read before it is changed.
    #[inline(always)]
    pub fn smooth<'a>(
        groups: impl DoubleEndedIterator<Item = &'a Self> + Clone,
        band: &mut Band<'_>,
    ) {
        let edges = groups.flat_map(|edges| &edges.0);
        for edge in edges.clone().filter(|edge| edge.beyond > edge.x) {
            edge.smooth(band);
        }
        for edge in edges.rev().filter(|edge| edge.beyond < edge.x) {
            edge.smooth(band);
        }
    }
}

impl Edge {
    #[inline(always)]
    fn smooth(&self, band: &mut Band<'_>) {
        for y in band.within(&self.rows) {
            let row = band.row(y);
            row[self.x] = mix_as_light(row[self.x], row[self.beyond], self.share);
        }
    }
}

/// Squared bytes approximate linear light well enough to keep an edge's width.
#[inline(always)]
fn mix_as_light(pixel: u32, other: u32, share: f32) -> u32 {
    let mut mixed = 0;
    for shift in [0, 8, 16] {
        let [from, to] = [pixel, other].map(|color| f32::from((color >> shift) as u8));
        let light = from * from + (to * to - from * from) * share;
        mixed |= u32::from((light.sqrt() + 0.5) as u8) << shift;
    }
    mixed
}
