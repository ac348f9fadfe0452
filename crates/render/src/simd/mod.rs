//! Helpers for vectors of sixteen lanes.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, u32x16};

use crate::cpu::bounded::Bounded;
use crate::cpu::pixels::LANES;

/// A vector as it is stored between passes.
pub(super) type Floats = [f32; LANES];

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, floats: &Floats) -> f32x16<S> {
    f32x16::from_slice(simd, floats)
}

/// Truncates towards zero.
#[inline(always)]
pub(super) fn whole<S: Simd>(floats: f32x16<S>) -> u32x16<S> {
    i32x16::truncate_from(floats).bitcast()
}

/// Converts to floats. The integers must be below 2^31.
#[inline(always)]
pub(super) fn float<S: Simd>(integers: u32x16<S>) -> f32x16<S> {
    f32x16::float_from(integers.bitcast::<i32x16<S>>())
}

#[inline(always)]
pub(super) fn saturated<S: Simd>(floats: f32x16<S>) -> f32x16<S> {
    floats.at_least(0.0).at_most(1.0)
}

/// Applies a formula from `shaders/lighting.wgsl` to every lane.
#[inline(always)]
pub(super) fn each<S: Simd>(floats: f32x16<S>, formula: impl Fn(f32) -> f32) -> f32x16<S> {
    each_pair(floats, floats, |x, _| formula(x))
}

#[inline(always)]
pub(super) fn each_pair<S: Simd>(
    first: f32x16<S>,
    second: f32x16<S>,
    formula: impl Fn(f32, f32) -> f32,
) -> f32x16<S> {
    let mut results: Floats = first.into();
    for (result, second) in results.iter_mut().zip(Floats::from(second)) {
        *result = formula(*result, second);
    }
    load(first.simd, &results)
}

/// Builds an array of three by evaluating an expression for each channel index. Unlike a closure,
/// it is always compiled for the caller's SIMD level.
macro_rules! by_channel {
    (|$channel:ident| $value:expr) => {
        by_channel!(@for 0 1 2, $channel, $value)
    };
    (@for $($index:literal)+, $channel:ident, $value:expr) => {
        [$({
            let $channel: usize = $index;
            $value
        }),+]
    };
}
pub(super) use by_channel;
