//! Combines texels and light into pixels, down the rows of sixteen spans.
//!
//! Light and fog change slowly down a span. So they are worked out only at *knots*, some rows
//! apart, and are interpolated in between. Texels are tapped for every pixel.

use std::ops::Range;

use fearless_simd::f32x16;
use fearless_simd::prelude::*;
use glam::Vec3;

use super::light_map::Lights;
use super::taps::{Tapped, TexelPairs};
use super::tones::ToneLanes;
use crate::cpu::band::Band;
use crate::cpu::pixels::LANES;
use crate::cpu::spans::{Extent, SpanPlace};
use crate::simd::Bounded;
use crate::simd::apart;
use crate::simd::{Floats, load};

/// Limits on the rows between knots. A knot costs as much as three rows.
const MIN_ROWS: usize = 4;
pub(super) const MAX_ROWS: usize = 32;

/// What every span is drawn with.
#[derive(Clone, Copy)]
pub(super) struct Materials<'a> {
    pub texels: &'a [u32],
    pub lights: Lights<'a>,
    /// The fog's linear colour.
    pub fog: Vec3,
    /// How many times each cell of fog halves visibility.
    pub fog_halvings: f32,
    pub focal: f32,
}

/// Sixteen spans. A *drop* is a number of pixels below the horizon.
pub(super) trait Shaded {
    /// Whether [`Self::tap`] must be given only the rows from one knot to the next.
    const TAPS_BY_KNOT: bool;

    fn tones(&self) -> &ToneLanes;

    fn coverage(&self) -> &Coverage;

    /// The number of rows from a knot at this drop to the next knot.
    fn knot_spacing(&self, drop: f32) -> f32;

    fn shading<S: Simd>(&self, drops: f32x16<S>, materials: &Materials<'_>) -> Illumination<S>;

    /// Samples the texture for each of `drops`, which are successive rows.
    fn tap<S: Simd>(
        &self,
        drops: &[f32x16<S>],
        materials: &Materials<'_>,
        buffers: &mut GatherBuffers,
        taps: &mut [Tapped<S>],
    );
}

/// Scratch space. One pixel's work is too long a dependency chain for the CPU to overlap with the
/// next, so each step is done for all rows before the next step begins.
pub(super) struct Workspace<S: Simd> {
    drops: [f32x16<S>; MAX_ROWS],
    buffers: GatherBuffers,
    taps: [Tapped<S>; MAX_ROWS],
}

/// Scratch space for texel gathers, indexed by row.
pub(super) struct GatherBuffers {
    /// The indices of the left texels. The first row of a wall takes two of these.
    pub lefts: [[u32; LANES]; MAX_ROWS + 1],
    pub weights: [[[u32; LANES]; 2]; MAX_ROWS],
    pub pairs: [[TexelPairs; 2]; MAX_ROWS],
}

impl<S: Simd> Workspace<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self {
            drops: [f32x16::splat(simd, 0.0); MAX_ROWS],
            buffers: GatherBuffers {
                lefts: [[0; LANES]; MAX_ROWS + 1],
                weights: Default::default(),
                pairs: Default::default(),
            },
            taps: [Tapped::clear(simd); MAX_ROWS],
        }
    }
}

/// A pixel is its texel times `light`, of which fog lets the fraction `transmittance` through.
pub(super) struct Illumination<S: Simd> {
    pub light: [f32x16<S>; 3],
    pub transmittance: f32x16<S>,
}

/// The fractional rows that sixteen spans cover.
#[derive(Clone, Default)]
#[repr(C)]
pub(super) struct Coverage {
    top: Floats,
    bottom: Floats,
    /// The range of drops at which a span is sampled: half a pixel in from its ends.
    pub highest: Floats,
    pub lowest: Floats,
    pub extent: Extent,
    /// The rows that every lane fills.
    pub full: Range<i32>,
}

impl Coverage {
    #[inline(always)]
    pub fn set<S: Simd>(&mut self, place: &SpanPlace<S>, horizon: f32) {
        let span = place.span;
        let inset = span.length().at_most(1.0) * 0.5;
        self.extent.set(place);
        place.set(&mut self.top, span.top);
        place.set(&mut self.bottom, span.bottom);
        place.set(&mut self.highest, span.top + inset - horizon);
        place.set(&mut self.lowest, span.bottom - inset - horizon);
    }

    /// Call once all lanes are set.
    #[inline(always)]
    pub fn finish<S: Simd>(&mut self, simd: S) {
        let first = load(simd, &self.top).ceil().reduce_max();
        self.full = first as i32..load(simd, &self.bottom).reduce_min() as i32;
    }

    #[inline(always)]
    fn drops<S: Simd>(&self, simd: S, drop: f32) -> f32x16<S> {
        let drops = load(simd, &self.highest).at_least(drop);
        drops.at_most(load(simd, &self.lowest))
    }

    /// The fraction of its pixel in row `y` that each lane covers.
    #[inline(always)]
    pub fn shares<S: Simd>(&self, simd: S, y: i32) -> f32x16<S> {
        let top = load(simd, &self.top).at_least(y as f32);
        (load(simd, &self.bottom).at_most((y + 1) as f32) - top).at_least(0.0)
    }
}

/// How the taps of spans become pixels.
pub(super) trait Blending<S: Simd>: Copy {
    fn zero(simd: S) -> Self;

    fn at_knot(spans: &impl Shaded, illumination: Illumination<S>, fog: Vec3) -> Self;

    fn change_to(&self, next: &Self) -> Self;

    /// Writes a row that is `share` of the way through a `change`.
    fn put(&self, change: &Self, share: f32x16<S>, tapped: Tapped<S>, target: Target<'_>);
}

/// The pixels of one row of sixteen spans.
pub(super) struct Target<'a> {
    pub coverage: &'a Coverage,
    pub y: i32,
    pub row: &'a mut [u32],
    pub fog: Vec3,
}

#[inline(always)]
pub(super) fn draw<S: Simd, B: Blending<S>, T: Shaded>(
    work: &mut Workspace<S>,
    spans: &T,
    materials: &Materials<'_>,
    x: usize,
    band: &mut Band<'_>,
) {
    let Workspace {
        drops,
        buffers,
        taps,
    } = work;
    let simd = drops[0].simd;
    let coverage = spans.coverage();
    let whole = band.within(&coverage.extent.rows);
    let mut knot = (B::zero(simd), drops[0]);
    // The first iteration draws nothing and only computes the first knot, so that the knot code is
    // inlined just once.
    let (mut start, mut end) = (whole.start, whole.start);
    // The rows that `drops` and `taps` hold.
    let mut tapped = start..start;
    while start < whole.end {
        let next_drops = coverage.drops(simd, band.drop(end));
        let next = apart!(
            simd,
            B::at_knot(spans, spans.shading(next_drops, materials), materials.fog)
        );
        if end > tapped.end {
            tapped = start..if T::TAPS_BY_KNOT {
                end
            } else {
                whole.end.min(start + MAX_ROWS as i32)
            };
            let drops = &mut drops[..tapped.len()];
            for (drops, y) in drops.iter_mut().zip(start..) {
                *drops = coverage.drops(simd, band.drop(y));
            }
            apart!(simd, spans.tap(drops, materials, buffers, taps));
        }
        let change = knot.0.change_to(&next);
        let per_row = f32x16::splat(simd, 1.0) / (next_drops - knot.1).at_least(1e-3);
        let held = (start - tapped.start) as usize..(end - tapped.start) as usize;
        for ((&drops, &tapped), y) in drops[held.clone()].iter().zip(&taps[held]).zip(start..) {
            let target = Target {
                coverage,
                y,
                row: &mut band.row(y)[x..],
                fog: materials.fog,
            };
            apart!(
                simd,
                knot.0
                    .put(&change, (drops - knot.1) * per_row, tapped, target)
            );
        }
        knot = (next, next_drops);
        start = end;
        let spacing = spans.knot_spacing(band.drop(start));
        end = whole
            .end
            .min(end + (spacing as usize).clamp(MIN_ROWS, MAX_ROWS) as i32);
    }
}
