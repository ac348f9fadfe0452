//! A set of lanes.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Range, Sub, SubAssign};

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, mask32x16, u32x16};

use super::LANES;

/// A bit for each lane.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Lanes(u16);

impl Lanes {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u16::MAX);

    #[inline(always)]
    pub fn of<S: Simd>(mask: mask32x16<S>) -> Self {
        Self(mask.to_bitmask() as u16)
    }

    #[inline(always)]
    pub fn only(lane: usize) -> Self {
        Self(1 << lane)
    }

    /// The range may end beyond the lanes.
    #[inline(always)]
    pub fn range(Range { start, end }: Range<usize>) -> Self {
        let below = |end: usize| ((1u32 << end.min(LANES)) - 1) as u16;
        Self(below(end) & !below(start))
    }

    /// The lanes that have the same word as `lane`.
    #[inline(always)]
    pub fn like<S: Simd>(lane: usize, words: &u32x16<S>) -> Self {
        Self::of(words.simd_eq(words[lane]))
    }

    #[inline(always)]
    pub fn mask<S: Simd>(self, simd: S) -> mask32x16<S> {
        mask32x16::from_bitmask(simd, self.0.into())
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub fn has(self, lane: usize) -> bool {
        self.0 >> lane & 1 != 0
    }

    #[inline(always)]
    pub fn first(self) -> Option<usize> {
        (self.0 != 0).then(|| self.0.trailing_zeros() as usize)
    }

    /// From the first lane to the last.
    #[inline(always)]
    pub fn hull(self) -> Range<usize> {
        self.0.trailing_zeros() as usize..LANES - self.0.leading_zeros() as usize
    }

    /// These lanes if `lane` is one of them, and otherwise all the others.
    #[inline(always)]
    pub fn side_of(self, lane: usize) -> Self {
        if self.has(lane) { self } else { Self(!self.0) }
    }

    /// The least of these lanes' numbers.
    #[inline(always)]
    pub fn least<S: Simd>(self, numbers: f32x16<S>) -> f32 {
        let others = f32x16::splat(numbers.simd, f32::MAX);
        self.mask(numbers.simd).select(numbers, others).reduce_min()
    }

    #[inline(always)]
    pub fn greatest<S: Simd>(self, numbers: f32x16<S>) -> f32 {
        let others = f32x16::splat(numbers.simd, f32::MIN);
        self.mask(numbers.simd).select(numbers, others).reduce_max()
    }

    /// Adds or removes `lanes`.
    #[inline(always)]
    pub fn set(&mut self, lanes: Self, is_in: bool) {
        *self = if is_in { *self | lanes } else { *self - lanes };
    }

    #[inline(always)]
    pub fn iter(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let lane = self.first()?;
            self.0 &= self.0 - 1;
            Some(lane)
        })
    }
}

macro_rules! operator {
    ($plain:ident $method:ident, $assign:ident $assigning:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl $plain for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let ($a, $b) = (self.0, other.0);
                Self($bits)
            }
        }

        impl $assign for Lanes {
            #[inline(always)]
            fn $assigning(&mut self, other: Self) {
                *self = $plain::$method(*self, other);
            }
        }
    };
}

operator!(BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
operator!(BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
operator!(Sub sub, SubAssign sub_assign, |a, b| a & !b);
