//! A piece's outline, as rays meet it. Mirrors `shaders/terrain/piece.wgsl`; the geometry is
//! described in `shape.rs` in `format`.

use std::f32::consts::{SQRT_2, TAU};

use cub3d_format::shape::Piece;
use fearless_simd::f32x16;
use fearless_simd::prelude::*;
use glam::{IVec2, Vec2};

use crate::ray_lanes::Rays;
use crate::simd::{Bounded, Lanes, by_axis, dot, dots, splat_pair};

/// How often an image repeats along a diagonal.
pub(crate) const DIAGONAL_REPEATS: f32 = 1.5;

#[derive(Clone, Copy, Debug, Default)]
pub struct PackedPiece {
    /// The step to the convex part's corner, or zero for a pillar.
    pub corner: Vec2,
    /// 0 for a diagonal.
    pub radius: f32,
    /// How often an image repeats round the whole circle.
    pub repeats: f32,
    pub is_convex: bool,
    /// `None` for a wall.
    pub zone: Option<u16>,
}

/// The outline of a piece in one cell.
#[derive(Clone, Copy)]
pub struct Cut {
    /// Image widths in one cell of the face's length.
    pub density: f32,
    /// Equal for all points of one line or one circle.
    pub key: u32,
}

impl PackedPiece {
    pub fn new(Piece { shape, zone }: Piece) -> Self {
        let radius = shape.radius().unwrap_or(0.0) as f32;
        Self {
            corner: shape.convex_corner().as_vec2(),
            radius,
            repeats: (TAU * radius).round().max(1.0),
            is_convex: shape.is_convex(),
            zone: zone.map(|id| id.0),
        }
    }

    fn centre(&self) -> Vec2 {
        0.5 + 0.5 * self.corner
    }

    /// Whether this side of the cell belongs to the piece.
    #[inline]
    pub fn covers(&self, side: IVec2) -> bool {
        (self.corner.dot(side.as_vec2()) > 0.0) == self.is_convex
    }

    /// How far a point within the cell is outside the piece, and the unit vector that leads
    /// further out.
    pub fn distance(&self, point: Vec2) -> (f32, Vec2) {
        let (distance, outwards) = if self.radius == 0.0 {
            let outwards = -self.corner / SQRT_2;
            ((point - 0.5).dot(outwards), outwards)
        } else {
            let offset = point - self.centre();
            (offset.length() - self.radius, offset.normalize_or(Vec2::X))
        };
        let sign = if self.is_convex { 1.0 } else { -1.0 };
        (distance * sign, outwards * sign)
    }

    pub fn holds(&self, point: Vec2) -> bool {
        self.distance(point).0 <= 0.0
    }

    /// Which rays cross the outline before they leave `cell`, and the depths at which they do. They
    /// are at `depth` in it.
    #[inline(always)]
    pub(crate) fn next_cuts<S: Simd>(
        &self,
        rays: &Rays<S>,
        cell: Vec2,
        is_in_piece: bool,
        depth: f32x16<S>,
    ) -> (Lanes, f32x16<S>) {
        let zero = f32x16::splat(depth.simd, 0.0);
        let exits = rays.leave(splat_pair(depth.simd, cell), zero);
        let direction = rays.direction;
        let back = by_axis!(|axis| -(rays.eye[axis] - cell[axis]));
        let (middle, half_chord) = if self.radius == 0.0 {
            let to_line = by_axis!(|axis| back[axis] + 0.5);
            (
                dot(to_line, self.corner) / dot(direction, self.corner),
                zero,
            )
        } else {
            let to_centre = by_axis!(|axis| back[axis] + self.centre()[axis]);
            let length_squared = dots(direction, direction);
            let miss = direction[0] * to_centre[1] - direction[1] * to_centre[0];
            let squared = length_squared * (self.radius * self.radius) - miss * miss;
            (
                dots(direction, to_centre) / length_squared,
                squared.at_least(0.0).sqrt() / length_squared,
            )
        };
        let [x, y] = by_axis!(|axis| rays.step[axis] * self.corner[axis]);
        let leaves_convex_part = Lanes::of(exits.crosses_x.select(x, y).simd_gt(0.0));
        let (crosses, cut) = if is_in_piece == self.is_convex {
            (Lanes::ALL - leaves_convex_part, middle + half_chord)
        } else {
            let has_chord =
                half_chord.simd_gt(0.0) & depth.simd_lt(middle) & middle.simd_lt(exits.depth);
            (
                leaves_convex_part | Lanes::of(has_chord),
                middle - half_chord,
            )
        };
        (crosses, cut.at_most(exits.depth).at_least(depth))
    }

    /// The outline in the map's `cell`.
    pub fn cut(&self, cell: IVec2) -> Cut {
        let corner = self.corner.as_ivec2();
        if self.radius == 0.0 {
            let line = cell.x + corner.x * corner.y * cell.y;
            return Cut {
                density: DIAGONAL_REPEATS / SQRT_2,
                key: (2 * line + i32::from(corner.x == corner.y)) as u32,
            };
        }
        let centre = 2 * cell + corner;
        Cut {
            density: self.repeats / (TAU * self.radius),
            key: (centre.x << 16 ^ centre.y) as u32,
        }
    }

    /// At a `point` of the outline within the map's `cell`: the unit vector out of the face that a
    /// ray meets, and the image's column there, from 0 to 1.
    #[inline]
    pub fn face_at(&self, cell: IVec2, point: Vec2, enters_piece: bool) -> (Vec2, f32) {
        let (_, outwards) = self.distance(point);
        let normal = if enters_piece { outwards } else { -outwards };
        let across = if self.radius == 0.0 {
            let x = (cell.x & 1) as f32 + point.x;
            DIAGONAL_REPEATS * x * normal.y.signum()
        } else {
            let offset = point - self.centre();
            let turns = offset.x.atan2(-offset.y) / TAU;
            let is_from_outside = enters_piece == self.is_convex;
            self.repeats * if is_from_outside { -turns } else { turns }
        };
        (normal, across - across.floor())
    }
}
