//! Sixteen spans of textured floor or ceiling.

use crate::simd::{Pairs, by_axis};
use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u32x16};

use super::fetches::Fetches;
use super::scanline::PlaneProjection;
use super::texels::{ColumnImage, Source, widen};
use crate::cpu::band::Band;
use crate::cpu::pixels::{LANES, Opaque};
use crate::cpu::spans::{Extent, SpanPlace};
use crate::rays::MIN_DROP;
use crate::simd::Bounded;
use crate::texture::TextureId;

/// One world axis, east or south. At `drop` pixels from where its plane vanishes, a lane's
/// coordinate is `eye + reach / drop` cells.
#[derive(Clone, Default)]
#[repr(C)]
struct PlaneAxis {
    eye: [f32; LANES],
    reach: [f32; LANES],
    /// The image's size on this axis, in texels.
    size: [f32; LANES],
}

#[derive(Clone, Default)]
#[repr(C, align(64))]
pub(super) struct PlaneSpans {
    axes: [PlaneAxis; 2],
    first: [u32; LANES],
    stride: [u32; LANES],
    /// See [`PlaneView`](crate::cpu::spans::PlaneView).
    tilt: [f32; LANES],
    has_ramp: bool,
    extent: Extent,
    /// The indices that the lanes can read.
    reach: Range<u32>,
    /// The identity of the first spans that were set, and whether any others differ.
    identity: PlaneIdentity,
    is_mixed: bool,
    projection: PlaneProjection,
}

/// Equal for spans that show the same floor or ceiling from the same place.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct PlaneIdentity {
    pub texture: TextureId,
    pub depth_scale: f32,
    pub leg: u32,
}

impl AsRef<Extent> for PlaneSpans {
    fn as_ref(&self) -> &Extent {
        &self.extent
    }
}

impl PlaneSpans {
    /// The first column of `projection` is lane 0's.
    #[inline(always)]
    pub fn set<S: Simd>(
        &mut self,
        place: &SpanPlace<S>,
        (image, identity): (&ColumnImage, PlaneIdentity),
        projection: PlaneProjection,
        direction: Pairs<S>,
        tilt: Option<f32x16<S>>,
    ) {
        if self.extent.is_empty() {
            self.identity = identity;
        }
        if place.lanes.has(0) {
            self.projection = projection;
        }
        if let Some(tilt) = tilt {
            place.set(&mut self.tilt, tilt);
            self.has_ramp = true;
        }
        self.is_mixed |= identity != self.identity || self.has_ramp;
        self.extent.set(place);
        widen(&mut self.reach, image.reach());
        place.set_words(&mut self.first, image.column(0) + 1);
        place.set_words(&mut self.stride, image.column(1) - image.column(0));
        for (index, size) in [image.width, image.height].into_iter().enumerate() {
            let axis = &mut self.axes[index];
            place.set(&mut axis.eye, projection.eye[index]);
            place.set(&mut axis.reach, direction[index] * projection.depth_scale);
            place.set(&mut axis.size, size as f32);
        }
    }

    /// Returns the plane if a single level one covers all of `rows` in every lane.
    #[inline(always)]
    pub fn filling(&self, rows: &Range<i32>) -> Option<(PlaneIdentity, PlaneProjection)> {
        (self.extent.fills(rows) && !self.is_mixed).then_some((self.identity, self.projection))
    }

    #[inline(always)]
    pub fn draw<S: Simd>(
        &self,
        simd: S,
        texels: &[u32],
        fetches: &mut Fetches,
        x: usize,
        band: &mut Band<'_>,
    ) {
        let [east, south] = &self.axes;
        let rows = band.within(&self.extent.rows);
        let [first, stride] =
            by_axis!(|field| u32x16::from_slice(simd, [&self.first, &self.stride][field]));
        for (indices, y) in fetches.indices().zip(rows.clone()) {
            let per_drop = if self.has_ramp {
                let drops = f32x16::from_slice(simd, &self.tilt) + band.drop(y);
                f32x16::splat(simd, 1.0) / drops.abs().at_least(MIN_DROP)
            } else {
                f32x16::splat(simd, band.drop(y).abs().max(MIN_DROP).recip())
            };
            *indices =
                (east.texels(simd, per_drop) * stride + south.texels(simd, per_drop) + first)
                    .into();
        }
        fetches.fetch(
            rows.len(),
            self.extent.lanes.hull(),
            Source::of(texels, &self.reach),
        );
        for (texels, y) in fetches.texels().zip(rows) {
            self.extent
                .put::<S, Opaque>(u32x16::from_slice(simd, texels), x, y, band);
        }
    }
}

impl PlaneAxis {
    #[inline(always)]
    fn texels<S: Simd>(&self, simd: S, per_drop: f32x16<S>) -> u32x16<S> {
        const ALMOST_ONE: f32 = 1.0 - 4.0 * f32::EPSILON;
        let place =
            f32x16::from_slice(simd, &self.reach) * per_drop + f32x16::from_slice(simd, &self.eye);
        let share = (place - place.floor()).at_most(ALMOST_ONE);
        (share * f32x16::from_slice(simd, &self.size))
            .truncated()
            .bitcast()
    }
}
