//! Sixteen rays at once, with the arithmetic of `rays.rs`. No multiplication is fused with an
//! addition, so every SIMD level meets the same faces at the same depths.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, mask32x16};
use glam::{IVec2, Vec2};

use super::rays::{Crossing, NEVER, PanelPose, Ray};
use super::simd::{Bounded, Pairs, by_axis, pair_at};

/// See [`Ray`]. Cells are whole numbers in floats, relative to an origin that the caller keeps.
#[derive(Clone, Copy)]
pub(crate) struct Rays<S: Simd> {
    pub eye: Pairs<S>,
    pub direction: Pairs<S>,
    pub step: Pairs<S>,
    far_edge: Pairs<S>,
    per_cell: Pairs<S>,
}

pub(crate) struct Exits<S: Simd> {
    /// The cells entered.
    pub cell: Pairs<S>,
    pub depth: f32x16<S>,
    pub crosses_x: mask32x16<S>,
}

pub(crate) struct PanelHits<S: Simd> {
    pub is_met: mask32x16<S>,
    pub depth: f32x16<S>,
    /// From the panel's west or north end.
    pub along: f32x16<S>,
}

impl<S: Simd> Rays<S> {
    #[inline(always)]
    pub fn new(eye: Pairs<S>, direction: Pairs<S>) -> Self {
        let one = f32x16::splat(eye[0].simd, 1.0);
        let ahead = by_axis!(|axis| direction[axis].simd_ge(0.0));
        let step = by_axis!(|axis| ahead[axis].select(one, -one));
        Self {
            eye,
            direction,
            step,
            far_edge: by_axis!(|axis| step[axis].at_least(0.0) - eye[axis]),
            per_cell: by_axis!(|axis| step[axis] / direction[axis].abs().at_least(1.0 / NEVER)),
        }
    }

    #[inline(always)]
    pub fn simd(&self) -> S {
        self.eye[0].simd
    }

    #[inline(always)]
    pub fn lane(&self, lane: usize, origin: IVec2) -> Ray {
        Ray {
            origin,
            eye: pair_at(&self.eye, lane),
            direction: pair_at(&self.direction, lane),
            step: pair_at(&self.step, lane).as_ivec2(),
            far_edge: pair_at(&self.far_edge, lane),
            per_cell: pair_at(&self.per_cell, lane),
        }
    }

    /// See [`Ray::leave`].
    #[inline(always)]
    pub fn leave(&self, cell: Pairs<S>, clearance: f32x16<S>) -> Exits<S> {
        let last = by_axis!(|axis| cell[axis] + self.step[axis] * clearance);
        let [x, y] = by_axis!(|axis| (last[axis] + self.far_edge[axis]) * self.per_cell[axis]);
        let crosses_x = x.simd_lt(y);
        let depth = x.at_most(y);
        let beside = by_axis!(|axis| {
            let reached = (self.eye[axis] + self.direction[axis] * depth).floor();
            reached
                .at_least(cell[axis].at_most(last[axis]))
                .at_most(cell[axis].at_least(last[axis]))
        });
        Exits {
            cell: [
                crosses_x.select(last[0] + self.step[0], beside[0]),
                crosses_x.select(beside[1], last[1] + self.step[1]),
            ],
            depth,
            crosses_x,
        }
    }

    /// The points at some depths, from the corners of some cells.
    #[inline(always)]
    pub fn within(&self, cell: Pairs<S>, depth: f32x16<S>) -> Pairs<S> {
        by_axis!(|axis| self.eye[axis] - cell[axis] + self.direction[axis] * depth)
    }

    /// See [`Ray::along_at`].
    #[inline(always)]
    pub fn along_at(&self, depth: f32x16<S>, cell: Pairs<S>, crossing: Crossing) -> f32x16<S> {
        let axis = 1 - crossing.index();
        self.eye[axis] - cell[axis] + self.direction[axis] * depth
    }

    /// See [`Ray::across`].
    #[inline(always)]
    pub fn across(&self, along: f32x16<S>, crossing: Crossing) -> f32x16<S> {
        let is_east_or_north = match crossing {
            Crossing::X => self.direction[0].simd_gt(0.0),
            Crossing::Y => self.direction[1].simd_lt(0.0),
        };
        is_east_or_north.select(along, -along + 1.0)
    }

    /// The unit vectors out of a face that lies on a grid line, or along one.
    #[inline(always)]
    pub fn normal(&self, crossing: Crossing) -> Pairs<S> {
        let zero = f32x16::splat(self.simd(), 0.0);
        match crossing {
            Crossing::X => [-self.step[0], zero],
            Crossing::Y => [zero, -self.step[1]],
        }
    }

    /// See [`Ray::meet_panel`].
    #[inline(always)]
    pub fn meet_panel(
        &self,
        cell: Vec2,
        crossing: Crossing,
        pose: PanelPose,
        far: f32,
    ) -> PanelHits<S> {
        let (axis, other) = (crossing.index(), 1 - crossing.index());
        let to_panel = self.step[axis] * -pose.protrusion + (cell[axis] + 0.5) - self.eye[axis];
        let depth = to_panel * self.per_cell[axis];
        let along = self.eye[other] - cell[other] + self.direction[other] * depth;
        let is_in_range =
            depth.simd_gt(0.0) & depth.simd_lt(if pose.slid < 1.0 { far } else { 0.0 });
        PanelHits {
            is_met: is_in_range & along.simd_ge(pose.slid) & along.simd_le(1.0),
            depth,
            along: along - pose.slid,
        }
    }
}
