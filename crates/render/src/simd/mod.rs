//! Helpers for vectors of sixteen lanes.

mod apart;
mod bounded;
mod lanes;
pub(crate) mod native;

use std::hint::black_box;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, u32x16};
use glam::Vec2;

pub(crate) use self::apart::{apart, call};
pub(crate) use self::bounded::Bounded;
pub(crate) use self::lanes::Lanes;

pub(crate) const LANES: usize = 16;

/// A vector as it is stored between passes.
pub(crate) type Floats = [f32; LANES];
/// Sixteen points or directions: their x, and their y.
pub(crate) type Pairs<S> = [f32x16<S>; 2];

#[inline(always)]
pub(crate) fn load<S: Simd>(simd: S, floats: &Floats) -> f32x16<S> {
    f32x16::from_slice(simd, floats)
}

/// Replaces the lanes of `mask` in a vector that is in memory.
///
/// The compiler would make this a masked store, which takes AMD's processors twenty times as long.
/// It cannot once it does not know that the two addresses are the same.
#[inline(always)]
pub(crate) fn merge<S: Simd, V: SimdBase<S>>(mask: V::Mask, vector: &mut V, new: V) {
    let merged = mask.select(new, *vector);
    *black_box(vector) = merged;
}

/// 0, 1, 2 and so on.
#[inline(always)]
pub(crate) fn counting<S: Simd>(simd: S) -> f32x16<S> {
    const NUMBERS: Floats = [
        0., 1., 2., 3., 4., 5., 6., 7., 8., 9., 10., 11., 12., 13., 14., 15.,
    ];
    load(simd, &NUMBERS)
}

#[inline(always)]
pub(crate) fn splat_pair<S: Simd>(simd: S, point: Vec2) -> Pairs<S> {
    by_axis!(|axis| f32x16::splat(simd, point[axis]))
}

#[inline(always)]
pub(crate) fn pair_at<S: Simd>(pairs: &Pairs<S>, lane: usize) -> Vec2 {
    Vec2::new(pairs[0][lane], pairs[1][lane])
}

#[inline(always)]
pub(crate) fn dot<S: Simd>(pairs: Pairs<S>, vector: Vec2) -> f32x16<S> {
    pairs[0] * vector.x + pairs[1] * vector.y
}

#[inline(always)]
pub(crate) fn dots<S: Simd>(first: Pairs<S>, second: Pairs<S>) -> f32x16<S> {
    first[0] * second[0] + first[1] * second[1]
}

/// Truncates towards zero.
#[inline(always)]
pub(crate) fn whole<S: Simd>(floats: f32x16<S>) -> u32x16<S> {
    i32x16::truncate_from(floats).bitcast()
}

/// Converts to floats. The integers must be below 2^31.
#[inline(always)]
pub(crate) fn float<S: Simd>(integers: u32x16<S>) -> f32x16<S> {
    f32x16::float_from(integers.bitcast::<i32x16<S>>())
}

#[inline(always)]
pub(crate) fn saturated<S: Simd>(floats: f32x16<S>) -> f32x16<S> {
    floats.within(0.0, 1.0)
}

/// Applies a formula from `shaders/lighting.wgsl` to every lane.
#[inline(always)]
pub(crate) fn each<S: Simd>(floats: f32x16<S>, formula: impl Fn(f32) -> f32) -> f32x16<S> {
    each_pair(floats, floats, |x, _| formula(x))
}

#[inline(always)]
pub(crate) fn each_pair<S: Simd>(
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

/// Builds an array by evaluating an expression for each of some indices. Unlike a closure, it is
/// always compiled for the caller's SIMD level.
macro_rules! by_index {
    ($($index:literal)+, $name:ident, $value:expr) => {
        [$({
            let $name: usize = $index;
            $value
        }),+]
    };
}

macro_rules! by_axis {
    (|$axis:ident| $value:expr) => { $crate::simd::by_index!(0 1, $axis, $value) };
}

macro_rules! by_channel {
    (|$channel:ident| $value:expr) => { $crate::simd::by_index!(0 1 2, $channel, $value) };
}

/// For the four layers of the light map, or a colour with a fourth channel.
macro_rules! by_four {
    (|$index:ident| $value:expr) => { $crate::simd::by_index!(0 1 2 3, $index, $value) };
}

pub(crate) use {by_axis, by_channel, by_four, by_index};
