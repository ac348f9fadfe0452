//! Bilinear taps, sixteen at a time. A texel is `0xAARRGGBB`.

use crate::cpu::spans::SpanPlace;
use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i16x32, mask32x16, u16x32, u32x16};

use crate::cpu::pixels::{LANES, doubled};
use crate::simd::native::{self, scaled};
use crate::simd::{Bounded, apart, by_axis, float};

/// The value of a [`Tapped`] channel for a byte of 255.
pub(super) const FULL: f32 = 255.0 * ACROSS;
/// The weight that stands for 1, across an image and down it.
pub(super) const ACROSS: f32 = 64.0;
pub(super) const DOWN: f32 = native::ONE;

/// Sixteen colours in 16 bits a channel: red and blue, and then alpha and green.
pub(super) type Channels<S> = [i16x32<S>; 2];

/// Along one axis: the first of the two texels that each tap blends, and the second's weight.
#[derive(Clone, Copy)]
pub(super) struct AxisLerp<S: Simd> {
    pub first: f32x16<S>,
    /// In both halves of each lane.
    pub weight: u32x16<S>,
}

impl<S: Simd> AxisLerp<S> {
    #[inline(always)]
    pub fn new(first: f32x16<S>, weight: f32x16<S>) -> Self {
        Self {
            first,
            weight: doubled(weight.truncated().bitcast::<u32x16<S>>()).bitcast(),
        }
    }

    /// A box filter around `position` in a bordered image, like `sharpen` in `shaders/filter.wgsl`.
    /// `sharpness` is from [`sharpness`], with the same `one`.
    #[inline(always)]
    pub fn sharpened(position: f32x16<S>, sharpness: f32x16<S>, one: f32) -> Self {
        let border = position.round_ties_even();
        let weight = (position - border).mul_add(sharpness, 0.5 * one);
        Self::new(border, weight.within(0.0, one))
    }
}

/// The sharpness of a box filter that is `width` texels wide. `one` is [`ACROSS`] or [`DOWN`].
#[inline(always)]
pub(super) fn sharpness<S: Simd>(width: f32x16<S>, one: f32) -> f32x16<S> {
    f32x16::splat(width.simd, one) / width.within(1e-4, 1.0)
}

/// Sixteen filtered colours, each channel from 0 to [`FULL`].
#[derive(Clone, Copy)]
pub(super) struct Tapped<S: Simd>(pub Channels<S>);

impl<S: Simd> Tapped<S> {
    #[inline(always)]
    pub fn clear(simd: S) -> Self {
        Self([i16x32::splat(simd, 0); 2])
    }

    #[inline(always)]
    fn words(self) -> [u32x16<S>; 2] {
        by_axis!(|half| self.0[half].bitcast())
    }

    #[inline(always)]
    pub fn color(self) -> [f32x16<S>; 3] {
        let [red_and_blue, alpha_and_green] = self.words();
        [
            float(red_and_blue >> 16),
            float(alpha_and_green & 0xffff),
            float(red_and_blue & 0xffff),
        ]
    }

    #[inline(always)]
    pub fn alpha(self) -> f32x16<S> {
        float(self.words()[1] >> 16)
    }

    /// `self` in the lanes of `mask`, and `others` elsewhere.
    #[inline(always)]
    pub fn or(self, mask: mask32x16<S>, others: Self) -> Self {
        Self(by_axis!(|half| mask
            .select(self.words()[half], others.words()[half])
            .bitcast()))
    }

    /// Blends towards `lower` by a weight of up to [`DOWN`].
    #[inline(always)]
    pub fn mix_down(self, lower: Self, weight: u32x16<S>) -> Self {
        Self(by_axis!(
            |half| self.0[half] + scaled(lower.0[half] - self.0[half], weight.bitcast())
        ))
    }
}

/// Sixteen texels, each with the one to its right.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct TexelPairs([[u32; 2]; LANES]);

/// The row lengths of the images of sixteen lanes.
#[derive(Clone, Default)]
#[repr(C)]
pub(super) struct Strides {
    pub each: [u32; LANES],
    /// The stride of the lanes that were set last, or 0 if none was.
    last: u32,
    are_mixed: bool,
}

impl Strides {
    #[inline(always)]
    pub fn set<S: Simd>(&mut self, place: &SpanPlace<S>, stride: u32) {
        place.set_words(&mut self.each, stride);
        self.are_mixed |= self.last != 0 && self.last != stride;
        self.last = stride;
    }

    /// For each row of taps, gathers its upper pairs and the pairs below those.
    #[inline(always)]
    pub fn gather<S: Simd>(
        &self,
        simd: S,
        texels: &[u32],
        lefts: &[[u32; LANES]],
        pairs: &mut [[TexelPairs; 2]],
    ) {
        if self.are_mixed {
            for ([upper, lower], lefts) in pairs.iter_mut().zip(lefts) {
                let below = u32x16::from_slice(simd, lefts) + u32x16::from_slice(simd, &self.each);
                upper.gather(simd, texels, lefts);
                lower.gather(simd, texels, &below.into());
            }
            return;
        }
        // With one stride, one bounds check serves both rows.
        let below = &texels[self.last as usize..];
        let above = &texels[..below.len()];
        let last = below.len().checked_sub(2).expect("an image has a border");
        for ([upper, lower], lefts) in pairs.iter_mut().zip(lefts) {
            for (lane, &left) in lefts.iter().enumerate() {
                let (left, slot) = (left as usize, native::pair_slot(simd, lane));
                assert!(left <= last);
                upper.0[slot].copy_from_slice(&above[left..left + 2]);
                lower.0[slot].copy_from_slice(&below[left..left + 2]);
            }
        }
    }
}

impl TexelPairs {
    /// Each pair is one load.
    #[inline(always)]
    pub fn gather<S: Simd>(&mut self, simd: S, texels: &[u32], lefts: &[u32; LANES]) {
        let last = texels.len().checked_sub(2).expect("an image has a border");
        for (lane, &left) in lefts.iter().enumerate() {
            let left = left as usize;
            assert!(left <= last);
            self.0[native::pair_slot(simd, lane)].copy_from_slice(&texels[left..left + 2]);
        }
    }

    /// Blends each pair by a weight of up to [`ACROSS`].
    #[inline(always)]
    pub fn mix_across<S: Simd>(&self, weight: u32x16<S>) -> Tapped<S> {
        let right = weight.bitcast::<u16x32<S>>();
        let left = u16x32::splat(weight.simd, ACROSS as u16) - right;
        Tapped(native::weighed_pairs(&self.0, left, right))
    }
}

/// Gathers and mixes across in one call, for taps that do not need a separate loop for each step.
#[inline(always)]
pub(super) fn row_at<S: Simd>(texels: &[u32], lefts: u32x16<S>, weight: u32x16<S>) -> Tapped<S> {
    let mut pairs = TexelPairs::default();
    pairs.gather(weight.simd, texels, &lefts.into());
    apart!(weight.simd, pairs.mix_across(weight))
}
