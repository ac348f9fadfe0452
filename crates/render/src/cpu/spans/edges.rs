//! Antialiasing of the vertical edges between faces.
//!
//! Where two neighbouring columns show different faces, a search finds the edge between their
//! centres. The pixel that it cuts then takes that share of its colour from the pixel beside it,
//! which shows the other face. That is far cheaper than drawing the column twice.

use std::ops::Range;

use glam::Vec2;

use super::tracer::Tracer;
use crate::cpu::band::Band;
use crate::frame_setup::FrameView;
use crate::rays::{Crossing, EDGE_SEARCHES, MIN_EDGE, PLANES_PER_CELL};
use crate::terrain::{Border, TakenRows};

/// The faces that a ray shows.
#[derive(Clone, Copy)]
pub(super) struct Silhouette {
    /// Equal for all rays that show the same faces.
    signature: u32,
    /// The rows that the faces cover.
    top: f32,
    bottom: f32,
}

impl Silhouette {
    pub const NONE: Self = Self {
        signature: 0,
        top: f32::MAX,
        bottom: 0.0,
    };

    /// The silhouette of the ray through screen `x`.
    pub fn at(x: f32, view: &FrameView<'_>, tracer: impl Tracer) -> Self {
        let lens = view.camera.lens(view.size);
        let mut silhouette = Self::NONE;
        let ray = view.camera.rays(view.size)(x);
        tracer.sweep(
            ray,
            lens,
            view.size.y,
            #[inline(always)]
            |border, taken| silhouette.add(border, taken),
        );
        silhouette
    }

    #[inline(always)]
    pub fn add(&mut self, border: &Border<'_>, taken: &TakenRows) {
        for rows in [
            &taken.lintel,
            &taken.deck_edge,
            &taken.step,
            &taken.translucent,
        ] {
            if rows.end - rows.start >= MIN_EDGE {
                let mixed = self.signature.wrapping_mul(1_000_003);
                self.signature = mixed.wrapping_add(plane_of(border));
                self.top = self.top.min(rows.start);
                self.bottom = self.bottom.max(rows.end);
            }
        }
    }
}

/// Identifies a border's plane: equal for all points of one flat or round face.
#[inline(always)]
fn plane_of(border: &Border<'_>) -> u32 {
    /// Makes coordinates positive, so that the cast rounds them all the same way.
    const OFFSET: f32 = 65536.5;
    if let Some(cut) = border.cut {
        return !cut.key;
    }
    let ray = &border.leg.ray;
    let Vec2 { x, y } = (ray.eye + ray.direction * border.depth) * PLANES_PER_CELL + OFFSET;
    match border.crossing {
        Crossing::X => (x as i32 as u32) << 1 | 1,
        Crossing::Y => (y as i32 as u32) << 1,
    }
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
    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    /// Searches for an edge between column `x` and the column to its left, given their silhouettes.
    #[inline(always)]
    pub(super) fn search(
        &mut self,
        x: usize,
        [left, right]: [Silhouette; 2],
        view: &FrameView<'_>,
        tracer: impl Tracer,
    ) {
        if left.signature == right.signature || !(1..view.size.x as usize).contains(&x) {
            return;
        }
        // The edge's offset from the boundary between the two columns.
        let mut offset = 0.0;
        let mut search_step = 0.5;
        for _ in 0..EDGE_SEARCHES {
            search_step *= 0.5;
            let probe = Silhouette::at(x as f32 + offset, view, tracer);
            let is_further = probe.signature == left.signature;
            offset += if is_further {
                search_step
            } else {
                -search_step
            };
        }
        let (x, beyond) = if offset < 0.0 { (x - 1, x) } else { (x, x - 1) };
        self.0.push(Edge {
            x,
            beyond,
            share: offset.abs(),
            rows: left.top.min(right.top) as i32..left.bottom.max(right.bottom) as i32 + 1,
        });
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
