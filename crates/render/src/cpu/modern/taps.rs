//! Bilinear taps, sixteen at a time. A texel is `0xAARRGGBB`.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, mask32x16, u32x16};

use crate::cpu::pixels::{LANES, doubled, mix_bytes, split_bytes};
use crate::simd::Bounded;
use crate::simd::apart;
use crate::simd::{float, whole};

/// The value of a [`Tapped`] channel for a byte of 255.
pub(super) const FULL: f32 = 255.0 * WEIGHT_STEPS;
const WEIGHT_STEPS: f32 = 256.0;

/// Along one axis: the first of the two texels that each tap blends, and the blend weight.
#[derive(Clone, Copy)]
pub(super) struct AxisLerp<S: Simd> {
    pub first: u32x16<S>,
    /// The second texel's weight, in 256ths, in both halves of each lane.
    pub weight: u32x16<S>,
}

impl<S: Simd> AxisLerp<S> {
    #[inline(always)]
    pub fn new(first: f32x16<S>, share: f32x16<S>) -> Self {
        Self::in_steps(first, share * WEIGHT_STEPS)
    }

    /// A box filter around `position` in a bordered image, like `sharpen` in `shaders/filter.wgsl`.
    /// `sharpness` is from [`sharpness`].
    #[inline(always)]
    pub fn sharpened(position: f32x16<S>, sharpness: f32x16<S>) -> Self {
        let border = position.round_ties_even();
        let steps = (position - border).mul_add(sharpness, 0.5 * WEIGHT_STEPS);
        Self::in_steps(border, steps.at_least(0.0).at_most(WEIGHT_STEPS))
    }

    #[inline(always)]
    fn in_steps(first: f32x16<S>, steps: f32x16<S>) -> Self {
        Self {
            first: whole(first),
            weight: doubled(steps.truncated().bitcast::<u32x16<S>>()).bitcast(),
        }
    }
}

/// The sharpness of a box filter that is `width` texels wide.
#[inline(always)]
pub(super) fn sharpness<S: Simd>(width: f32x16<S>) -> f32x16<S> {
    f32x16::splat(width.simd, WEIGHT_STEPS) / width.at_least(1e-4).at_most(1.0)
}

/// Sixteen filtered colours, packed two channels per lane, each from 0 to [`FULL`].
#[derive(Clone, Copy)]
pub(super) struct Tapped<S: Simd> {
    red_and_blue: u32x16<S>,
    alpha_and_green: u32x16<S>,
}

impl<S: Simd> Tapped<S> {
    #[inline(always)]
    pub fn clear(simd: S) -> Self {
        Self {
            red_and_blue: u32x16::splat(simd, 0),
            alpha_and_green: u32x16::splat(simd, 0),
        }
    }

    #[inline(always)]
    pub fn color(self) -> [f32x16<S>; 3] {
        [
            float(self.red_and_blue >> 16),
            float(self.alpha_and_green & 0xffff),
            float(self.red_and_blue & 0xffff),
        ]
    }

    #[inline(always)]
    pub fn alpha(self) -> f32x16<S> {
        float(self.alpha_and_green >> 16)
    }
}

/// The four texels round each of sixteen taps: the upper pairs, and the lower.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct TexelQuads([[[u32; 2]; LANES]; 2]);

impl TexelQuads {
    /// `corners` are the indices of the top left texels. Each pair is one load.
    #[inline(always)]
    pub fn gather(&mut self, texels: &[u32], corners: &[u32; LANES], strides: &[u32; LANES]) {
        let [upper, lower] = &mut self.0;
        for lane in 0..LANES {
            let (corner, stride) = (corners[lane] as usize, strides[lane] as usize);
            let reach = &texels[corner..corner + stride + 2];
            upper[lane].copy_from_slice(&reach[..2]);
            lower[lane].copy_from_slice(&reach[stride..]);
        }
    }

    #[inline(always)]
    pub fn mix_across<S: Simd>(&self, weight: u32x16<S>) -> RowPairs<S> {
        let (upper_even, upper_odd) = mix_pairs(&self.0[0], weight);
        let (lower_even, lower_odd) = mix_pairs(&self.0[1], weight);
        RowPairs {
            upper: [upper_even, upper_odd],
            lower: [lower_even, lower_odd],
        }
    }
}

/// Returns the even bytes and the odd ones, in 16 bits each.
#[inline(always)]
fn mix_pairs<S: Simd>(pairs: &[[u32; 2]; LANES], weight: u32x16<S>) -> (u32x16<S>, u32x16<S>) {
    let simd = weight.simd;
    let (low, high) = pairs.as_flattened().split_at(LANES);
    let (left, right) = u32x16::from_slice(simd, low).deinterleave(u32x16::from_slice(simd, high));
    let (left, right) = (split_bytes(left), split_bytes(right));
    let even = mix_bytes(left.0, right.0, weight.bitcast()) >> 8;
    let odd = mix_bytes(left.1, right.1, weight.bitcast()) >> 8;
    (even.bitcast(), odd.bitcast())
}

/// Taps that have been mixed across, and not yet down.
#[derive(Clone, Copy)]
pub(super) struct RowPairs<S: Simd> {
    upper: [u32x16<S>; 2],
    lower: [u32x16<S>; 2],
}

impl<S: Simd> RowPairs<S> {
    /// Selects `self` in the lanes of `mask`, and `others` elsewhere.
    #[inline(always)]
    pub fn or(&self, mask: mask32x16<S>, others: &Self) -> Self {
        Self {
            upper: [
                mask.select(self.upper[0], others.upper[0]),
                mask.select(self.upper[1], others.upper[1]),
            ],
            lower: [
                mask.select(self.lower[0], others.lower[0]),
                mask.select(self.lower[1], others.lower[1]),
            ],
        }
    }

    #[inline(always)]
    pub fn mix_down(&self, weight: u32x16<S>) -> Tapped<S> {
        let Self { upper, lower } = self;
        let weight = weight.bitcast();
        Tapped {
            red_and_blue: mix_bytes(upper[0].bitcast(), lower[0].bitcast(), weight).bitcast(),
            alpha_and_green: mix_bytes(upper[1].bitcast(), lower[1].bitcast(), weight).bitcast(),
        }
    }
}

/// Gathers and mixes across in one call, for taps that do not need a separate loop for each step.
#[inline(always)]
pub(super) fn pairs_at<S: Simd>(
    texels: &[u32],
    corners: u32x16<S>,
    strides: &[u32; LANES],
    weight: u32x16<S>,
) -> RowPairs<S> {
    let mut quads = TexelQuads::default();
    quads.gather(texels, &corners.into(), strides);
    apart!(weight.simd, quads.mix_across(weight))
}
