//! Clamping and truncation of sixteen floats.
//!
//! Wasm's own `max`, `min` and truncation handle NaN and overflow, at about eight instructions each
//! on x86. The renderer does not need that, so wasm gets cheaper versions.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16};

pub(crate) trait Bounded<S: Simd>: Sized {
    fn at_least(self, least: impl SimdInto<Self, S>) -> Self;

    fn at_most(self, most: impl SimdInto<Self, S>) -> Self;

    /// Clamps to bounds that are not negative. NaN yields one of them.
    fn within(self, least: f32, most: f32) -> Self;

    /// Rounds towards zero. Valid only below 2^22.
    fn truncated(self) -> i32x16<S>;
}

#[cfg(not(target_family = "wasm"))]
impl<S: Simd> Bounded<S> for f32x16<S> {
    #[inline(always)]
    fn at_least(self, least: impl SimdInto<Self, S>) -> Self {
        self.max(least)
    }

    #[inline(always)]
    fn at_most(self, most: impl SimdInto<Self, S>) -> Self {
        self.min(most)
    }

    #[inline(always)]
    fn within(self, least: f32, most: f32) -> Self {
        self.max(least).min(most)
    }

    #[inline(always)]
    fn truncated(self) -> i32x16<S> {
        i32x16::truncate_from(self)
    }
}

#[cfg(target_family = "wasm")]
mod wasm {
    use std::arch::wasm32::{f32x4_pmax, f32x4_pmin, v128};

    use super::*;

    /// Adding this to a whole number leaves that number in the low bits.
    const SHIFTER: f32 = 1.5 * (1 << 23) as f32;

    #[inline(always)]
    fn by_quarters<S: Simd>(
        a: f32x16<S>,
        b: f32x16<S>,
        pick: impl Fn(v128, v128) -> v128,
    ) -> f32x16<S> {
        let quarters = |floats: f32x16<S>| bytemuck::cast::<[f32; 16], [v128; 4]>(floats.into());
        let (left, right) = (quarters(a), quarters(b));
        let picked = [0, 1, 2, 3].map(|quarter| pick(left[quarter], right[quarter]));
        bytemuck::cast::<[v128; 4], [f32; 16]>(picked).simd_into(a.simd)
    }

    // The bound is the first operand, so that a NaN input yields the bound, as on x86.
    impl<S: Simd> Bounded<S> for f32x16<S> {
        #[inline(always)]
        fn at_least(self, least: impl SimdInto<Self, S>) -> Self {
            by_quarters(least.simd_into(self.simd), self, |a, b| f32x4_pmax(a, b))
        }

        #[inline(always)]
        fn at_most(self, most: impl SimdInto<Self, S>) -> Self {
            by_quarters(most.simd_into(self.simd), self, |a, b| f32x4_pmin(a, b))
        }

        /// Positive floats are ordered as their bits are. In a loop, LLVM turns `pmax` with a
        /// constant into four instructions.
        #[inline(always)]
        fn within(self, least: f32, most: f32) -> Self {
            let bits = self.bitcast::<i32x16<S>>().max(least.to_bits() as i32);
            bits.min(most.to_bits() as i32).bitcast()
        }

        #[inline(always)]
        fn truncated(self) -> i32x16<S> {
            (self.trunc() + SHIFTER).bitcast::<i32x16<S>>() - SHIFTER.to_bits() as i32
        }
    }
}
