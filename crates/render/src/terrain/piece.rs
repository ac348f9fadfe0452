//! A piece's outline, as rays meet it. Mirrors `shaders/terrain/piece.wgsl`; the geometry is
//! described in `shape.rs` in `format`.

use std::f32::consts::{SQRT_2, TAU};

use cub3d_format::shape::Piece;
use glam::{IVec2, Vec2};

use crate::rays::{Exit, Ray};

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

/// A point of an outline, as a ray meets it.
#[derive(Clone, Copy)]
pub struct Cut {
    /// The unit vector out of the face, towards the ray.
    pub normal: Vec2,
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

    /// The depth at which a ray next crosses the outline. It is at `depth` in `cell`, which it
    /// leaves by `exit`.
    pub fn next_cut(
        &self,
        ray: &Ray,
        cell: IVec2,
        is_in_piece: bool,
        depth: f32,
        exit: &Exit,
    ) -> Option<f32> {
        let eye = ray.eye - cell.as_vec2();
        let (middle, half_chord) = if self.radius == 0.0 {
            (
                (0.5 - eye).dot(self.corner) / ray.direction.dot(self.corner),
                0.0,
            )
        } else {
            let to_centre = self.centre() - eye;
            let length_squared = ray.direction.length_squared();
            let miss = ray.direction.perp_dot(to_centre);
            let squared = self.radius * self.radius * length_squared - miss * miss;
            let middle = ray.direction.dot(to_centre);
            (
                middle / length_squared,
                squared.max(0.0).sqrt() / length_squared,
            )
        };
        let is_inside = is_in_piece == self.is_convex;
        let has_chord = !is_inside && half_chord > 0.0 && depth < middle && middle < exit.depth;
        let crosses = self.covers(ray.step_across(exit.crossing)) != is_in_piece || has_chord;
        let cut = middle + if is_inside { half_chord } else { -half_chord };
        crosses.then(|| cut.min(exit.depth).max(depth))
    }

    /// The cut at `point` within the map's `cell`, and the image's column there, from 0 to 1.
    pub fn cut_at(&self, cell: IVec2, point: Vec2, enters_piece: bool) -> (Cut, f32) {
        let (_, outwards) = self.distance(point);
        let normal = if enters_piece { outwards } else { -outwards };
        let corner = self.corner.as_ivec2();
        let (across, density, key) = if self.radius == 0.0 {
            let x = (cell.x & 1) as f32 + point.x;
            let line = cell.x + corner.x * corner.y * cell.y;
            let key = 2 * line + i32::from(corner.x == corner.y);
            (
                DIAGONAL_REPEATS * x * normal.y.signum(),
                DIAGONAL_REPEATS / SQRT_2,
                key,
            )
        } else {
            let offset = point - self.centre();
            let turns = offset.x.atan2(-offset.y) / TAU;
            let is_from_outside = enters_piece == self.is_convex;
            let across = self.repeats * if is_from_outside { -turns } else { turns };
            let centre = 2 * cell + corner;
            (
                across,
                self.repeats / (TAU * self.radius),
                centre.x << 16 ^ centre.y,
            )
        };
        let key = key as u32;
        (
            Cut {
                normal,
                density,
                key,
            },
            across - across.floor(),
        )
    }
}
