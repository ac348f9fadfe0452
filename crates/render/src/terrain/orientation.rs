//! The eight orientations that mirrors and portals can give a ray: four quarter turns, each
//! mirrored or not.

use std::ops::Neg;

use fearless_simd::Simd;
use glam::{IVec2, Vec2};

use crate::simd::{Pairs, by_axis};

pub(crate) const FLIP_X: u32 = 1;
pub(crate) const FLIP_Y: u32 = 2;
/// x and y trade places, before either is flipped.
pub(crate) const SWAP: u32 = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Orientation(pub u32);

impl Orientation {
    /// `rotation` is the cosine and sine of a multiple of 90 degrees.
    pub fn of_rotation(rotation: IVec2) -> Self {
        Self(match rotation {
            IVec2::X => 0,
            IVec2::Y => SWAP | FLIP_X,
            IVec2::NEG_X => FLIP_X | FLIP_Y,
            _ => SWAP | FLIP_Y,
        })
    }

    fn has(self, bit: u32) -> bool {
        self.0 & bit != 0
    }

    pub fn is_mirrored(self) -> bool {
        self.0.count_ones() % 2 == 1
    }

    #[inline(always)]
    pub fn apply<T: Copy + Neg<Output = T>>(self, [x, y]: [T; 2]) -> [T; 2] {
        let [x, y] = if self.has(SWAP) { [y, x] } else { [x, y] };
        let flipped = |part: T, bit: u32| if self.has(bit) { -part } else { part };
        [flipped(x, FLIP_X), flipped(y, FLIP_Y)]
    }

    #[inline(always)]
    pub(crate) fn apply_to_lanes<S: Simd>(self, [x, y]: Pairs<S>) -> Pairs<S> {
        let swapped = if self.has(SWAP) { [y, x] } else { [x, y] };
        by_axis!(|axis| if self.has([FLIP_X, FLIP_Y][axis]) {
            -swapped[axis]
        } else {
            swapped[axis]
        })
    }

    #[inline(always)]
    pub fn turn(self, vector: Vec2) -> Vec2 {
        self.apply(vector.to_array()).into()
    }

    /// Applies the orientation to a point within a cell, about the cell's centre.
    #[inline(always)]
    pub fn turn_within_cell(self, point: Vec2) -> Vec2 {
        self.turn(point - 0.5) + 0.5
    }

    fn with_flips_traded(self) -> u32 {
        self.0 & SWAP | (self.0 & FLIP_X) << 1 | (self.0 & FLIP_Y) >> 1
    }

    pub fn then(self, next: Self) -> Self {
        let own = if next.has(SWAP) {
            self.with_flips_traded()
        } else {
            self.0
        };
        Self(own ^ next.0)
    }

    pub fn inverse(self) -> Self {
        if self.has(SWAP) {
            Self(self.with_flips_traded())
        } else {
            self
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn orientations_combine_as_their_effects_do() {
        let point = [2, 7];
        for first in (0..8).map(Orientation) {
            assert_eq!(first.inverse().apply(first.apply(point)), point);
            for second in (0..8).map(Orientation) {
                assert_eq!(
                    first.then(second).apply(point),
                    second.apply(first.apply(point))
                );
            }
        }
        for rotation in cub3d_format::grid::SIDES {
            let turned = Orientation::of_rotation(rotation).apply(point);
            assert_eq!(IVec2::from(turned), rotation.rotate(point.into()));
        }
    }
}
