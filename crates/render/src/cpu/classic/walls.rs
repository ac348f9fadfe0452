//! Sixteen spans that each show one column of texels: wall faces, the sky, translucent spans and
//! sprites.

use crate::terrain::Borders;
use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u32x16};

use super::fetches::{Fetches, TexelColumns};
use super::texels::{ColumnImage, Source, widen};
use crate::camera::Lens;
use crate::cpu::band::Band;
use crate::cpu::pixels::{Compositing, LANES, run_length};
use crate::cpu::spans::{Extent, SpanPlace};
use crate::simd::Bounded;

/// In cells: a height above any face, so that positions measured down from it are positive.
const ABOVE_ALL: f32 = 64.0;

/// Some spans of one image. At `drop` pixels below the horizon each shows texel
/// `first + p % period`, where `p` is `clamp(at_horizon + step * drop, 0, last)`.
pub(super) struct WallSpan<S: Simd> {
    first: u32x16<S>,
    at_horizon: f32,
    step: f32x16<S>,
    last: f32,
    period: f32,
    reach: Range<u32>,
}

impl<S: Simd> WallSpan<S> {
    /// Spans whose image repeats every cell of height. `risen` is how far the image has moved up.
    #[inline(always)]
    pub fn repeating(image: &ColumnImage, borders: Borders<'_, S>, risen: f32, lens: Lens) -> Self {
        let period = image.height as f32;
        Self {
            first: image.columns_at(*borders.across) + 1,
            at_horizon: (ABOVE_ALL + risen - lens.eye_height) * period,
            step: *borders.depth / lens.focal * period,
            last: 2.0 * ABOVE_ALL * period,
            period,
            reach: image.reach(),
        }
    }

    /// Spans whose image is clamped to its first and last rows. `columns` are from
    /// [`ColumnImage::columns`].
    #[inline(always)]
    pub fn once(
        image: &ColumnImage,
        columns: u32x16<S>,
        at_horizon: f32,
        step: impl SimdInto<f32x16<S>, S>,
    ) -> Self {
        let period = image.height as f32;
        Self {
            first: columns + 1,
            at_horizon,
            step: step.simd_into(columns.simd),
            last: period - 1.0,
            period,
            reach: image.reach(),
        }
    }
}

#[derive(Clone, Default)]
#[repr(C, align(64))]
pub(super) struct WallSpans {
    first: [u32; LANES],
    at_horizon: [f32; LANES],
    step: [f32; LANES],
    last: [f32; LANES],
    period: [f32; LANES],
    /// 1 / `period`.
    frequency: [f32; LANES],
    extent: Extent,
    /// The indices that the lanes can read.
    reach: Range<u32>,
    /// How many rows one fetch serves.
    run: i32,
}

impl AsRef<Extent> for WallSpans {
    fn as_ref(&self) -> &Extent {
        &self.extent
    }
}

impl WallSpans {
    #[inline(always)]
    pub fn set<S: Simd>(&mut self, place: &SpanPlace<S>, span: WallSpan<S>) {
        self.extent.set(place);
        widen(&mut self.reach, span.reach);
        place.set_words(&mut self.first, span.first);
        place.set(&mut self.at_horizon, span.at_horizon);
        place.set(&mut self.step, span.step);
        place.set(&mut self.last, span.last);
        place.set(&mut self.period, span.period);
        place.set(&mut self.frequency, span.period.recip());
    }

    /// Call once all lanes are set.
    #[inline(always)]
    pub fn finish(&mut self) {
        self.run = run_length(self.step);
    }

    #[inline(always)]
    pub fn draw<S: Simd, C: Compositing>(
        &self,
        simd: S,
        texels: &[u32],
        fetches: &mut Fetches,
        x: usize,
        band: &mut Band<'_>,
    ) {
        let rows = band.within(&self.extent.rows);
        fetches.draw::<S, C>(simd, self, Source::of(texels, &self.reach), (x, rows), band);
    }
}

impl TexelColumns for WallSpans {
    #[inline(always)]
    fn run(&self) -> usize {
        self.run as usize
    }

    #[inline(always)]
    fn solid_rows(&self) -> Range<i32> {
        self.extent.solid.clone()
    }

    #[inline(always)]
    fn lanes(&self) -> Range<usize> {
        self.extent.lanes.hull()
    }

    #[inline(always)]
    fn masked<S: Simd>(&self, texels: u32x16<S>, y: i32) -> u32x16<S> {
        self.extent.masked(texels, y)
    }

    /// Not a fused multiply-add, so that every SIMD level rounds alike.
    #[inline(always)]
    fn position<S: Simd>(&self, simd: S, drop: f32) -> f32x16<S> {
        f32x16::from_slice(simd, &self.step) * drop + f32x16::from_slice(simd, &self.at_horizon)
    }

    #[inline(always)]
    fn locate<S: Simd>(&self, simd: S, drop: f32) -> (u32x16<S>, f32x16<S>) {
        let last = f32x16::from_slice(simd, &self.last);
        let period = f32x16::from_slice(simd, &self.period);
        let frequency = f32x16::from_slice(simd, &self.frequency);
        let start = self
            .position(simd, drop)
            .at_least(0.0)
            .at_most(last)
            .floor();
        let repeats = ((start + 0.5) * frequency).floor();
        let row = (start - repeats * period).at_least(0.0).truncated();
        (
            u32x16::from_slice(simd, &self.first) + row.bitcast::<u32x16<S>>(),
            start,
        )
    }
}
