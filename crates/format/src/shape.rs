//! The outlines that cut a cell into a *piece* and the rest. Points are relative to the cell's top
//! left corner.
//!
//! Every outline is a line or a circle, so one of the two parts is *convex*: a half of the cell, or
//! a part of a disc. A part owns whole sides of its cell, so a ray's first and last part in a cell
//! follow from the sides that it crosses, whatever the rounding.

use std::fmt::{self, Display, Formatter};
use std::ops::Range;

use glam::{DVec2, IVec2, ivec2};

use crate::grid::SIDES;
use crate::names::name_in;
use crate::zones::ZoneId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Corner {
    NorthEast,
    SouthEast,
    SouthWest,
    NorthWest,
}

impl Corner {
    pub const NAMED: [(&str, Self); 4] = [
        ("NE", Self::NorthEast),
        ("SE", Self::SouthEast),
        ("SW", Self::SouthWest),
        ("NW", Self::NorthWest),
    ];

    /// The corner that lies this way from the middle of a cell.
    pub fn towards(way: IVec2) -> Self {
        match (way.x > 0, way.y > 0) {
            (true, false) => Self::NorthEast,
            (true, true) => Self::SouthEast,
            (false, true) => Self::SouthWest,
            (false, false) => Self::NorthWest,
        }
    }

    /// The diagonal step through the corner.
    pub fn step(self) -> IVec2 {
        match self {
            Self::NorthEast => ivec2(1, -1),
            Self::SouthEast => ivec2(1, 1),
            Self::SouthWest => ivec2(-1, 1),
            Self::NorthWest => ivec2(-1, -1),
        }
    }

    pub fn opposite(self) -> Self {
        Self::towards(-self.step())
    }

    /// Whether this side of a cell ends at the corner.
    pub fn has_side(self, side: IVec2) -> bool {
        self.step().dot(side) > 0
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// The half of the cell that holds the corner.
    Diagonal(Corner),
    /// What lies within 1 of the corner.
    Round(Corner),
    /// What lies beyond 1 from the opposite corner.
    Hollow(Corner),
    /// A disc of this radius, in the middle.
    Pillar(f64),
}

/// The part of a cell that a [`Shape`] cuts out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Piece {
    pub shape: Shape,
    /// `None` for a wall.
    pub zone: Option<ZoneId>,
}

impl Shape {
    /// The corner whose two sides belong to the piece.
    pub fn corner(self) -> Option<Corner> {
        match self {
            Self::Diagonal(corner) | Self::Round(corner) | Self::Hollow(corner) => Some(corner),
            Self::Pillar(_) => None,
        }
    }

    /// The same shape at another corner.
    pub fn with_corner(self, corner: Corner) -> Self {
        match self {
            Self::Diagonal(_) => Self::Diagonal(corner),
            Self::Round(_) => Self::Round(corner),
            Self::Hollow(_) => Self::Hollow(corner),
            Self::Pillar(_) => self,
        }
    }

    /// The shape whose piece is this one's rest. A pillar has none.
    pub fn complement(self) -> Option<Self> {
        Some(match self {
            Self::Diagonal(corner) => Self::Diagonal(corner.opposite()),
            Self::Round(corner) => Self::Hollow(corner.opposite()),
            Self::Hollow(corner) => Self::Round(corner.opposite()),
            Self::Pillar(_) => return None,
        })
    }

    /// Points along the outline, near enough to be joined by straight lines.
    pub fn outline(self) -> Vec<DVec2> {
        const STEPS: u32 = 6;
        let quarter = |corner: IVec2, radius: f64| {
            let [from, to] = [corner.with_y(0), corner.with_x(0)].map(|way| -way.as_dvec2());
            let [from, to] = if corner.x == corner.y {
                [from, to]
            } else {
                [to, from]
            };
            let ways =
                (0..=STEPS).map(move |step| from.lerp(to, f64::from(step) / f64::from(STEPS)));
            ways.map(move |way| self.centre() + way.normalize() * radius)
        };
        let corner = self.convex_corner();
        match self {
            Self::Diagonal(_) => [-0.5, 0.5]
                .map(|half| 0.5 + corner.perp().as_dvec2() * half)
                .into(),
            Self::Round(_) | Self::Hollow(_) => quarter(corner, 1.0).collect(),
            Self::Pillar(radius) => Corner::NAMED
                .iter()
                .flat_map(|(_, at)| quarter(at.step(), radius))
                .collect(),
        }
    }

    /// Whether the piece is the convex part.
    pub fn is_convex(self) -> bool {
        !matches!(self, Self::Hollow(_))
    }

    /// The step to the convex part's corner. Zero for a pillar.
    pub fn convex_corner(self) -> IVec2 {
        let step = self.corner().map_or(IVec2::ZERO, Corner::step);
        if self.is_convex() { step } else { -step }
    }

    /// `None` for a straight outline.
    pub fn radius(self) -> Option<f64> {
        match self {
            Self::Diagonal(_) => None,
            Self::Round(_) | Self::Hollow(_) => Some(1.0),
            Self::Pillar(radius) => Some(radius),
        }
    }

    /// A circle's centre, or a diagonal's corner.
    fn centre(self) -> DVec2 {
        0.5 + 0.5 * self.convex_corner().as_dvec2()
    }

    /// Whether this side of the cell belongs to the piece.
    pub fn covers(self, side: IVec2) -> bool {
        self.corner().is_some_and(|corner| corner.has_side(side))
    }

    /// Whether a point is in the piece. The outline is.
    pub fn holds(self, point: DVec2) -> bool {
        let outside = match self.radius() {
            None => (0.5 - point).dot(self.convex_corner().as_dvec2()),
            Some(radius) => point.distance(self.centre()) - radius,
        };
        outside == 0.0 || (outside < 0.0) == self.is_convex()
    }

    /// The piece as `count` level strips, for drawing it from above: each one's two corners.
    pub fn strips(self, count: u32) -> impl Iterator<Item = [DVec2; 2]> {
        (0..count).map(move |index| {
            let [top, bottom] = [index, index + 1].map(|edge| f64::from(edge) / f64::from(count));
            let Range { start, end } = self.row(top.midpoint(bottom));
            [DVec2::new(start, top), DVec2::new(end, bottom)]
        })
    }

    /// The part of a line across the cell that is in the piece.
    fn row(self, y: f64) -> Range<f64> {
        let leg = |long: f64, other: f64| (long * long - other * other).max(0.0).sqrt();
        let step = self.corner().map_or(IVec2::ZERO, Corner::step);
        let nearness = if step.y > 0 { y } else { 1.0 - y };
        let width = match self {
            Self::Diagonal(_) => nearness,
            Self::Round(_) => leg(1.0, 1.0 - nearness),
            Self::Hollow(_) => 1.0 - leg(1.0, nearness),
            Self::Pillar(radius) => 2.0 * leg(radius, y - 0.5),
        };
        let start = (1.0 - width) * f64::from(step.x + 1) / 2.0;
        start..start + width
    }

    /// The unit vector out of the piece, at a point of the outline.
    pub fn normal(self, point: DVec2) -> DVec2 {
        let out_of_convex = match self.radius() {
            None => -self.convex_corner().as_dvec2(),
            Some(_) => point - self.centre(),
        };
        let sign = if self.is_convex() { 1.0 } else { -1.0 };
        out_of_convex.normalize_or(DVec2::X) * sign
    }

    fn nearest_on_outline(self, point: DVec2) -> DVec2 {
        let corner = self.convex_corner().as_dvec2();
        let Some(radius) = self.radius() else {
            let along = ((point - 0.5).dot(corner.perp()) / 2.0).clamp(-0.5, 0.5);
            return 0.5 + corner.perp() * along;
        };
        // A quarter circle lies on the cell's side of its centre.
        let offset = point - self.centre();
        let is_behind = (offset * corner).cmpgt(DVec2::ZERO);
        let ahead = DVec2::select(is_behind, DVec2::ZERO, offset);
        let fallback = if corner == DVec2::ZERO {
            DVec2::X
        } else if offset.x.abs() < offset.y.abs() {
            -corner.with_y(0.0)
        } else {
            -corner.with_x(0.0)
        };
        self.centre() + ahead.normalize_or(fallback) * radius
    }

    /// The nearest point of the piece, or of the rest, to a point that may be outside the cell.
    pub fn nearest(self, is_piece: bool, point: DVec2) -> DVec2 {
        let in_cell = point.clamp(DVec2::ZERO, DVec2::ONE);
        if self.holds(in_cell) == is_piece {
            return in_cell;
        }
        let on_side = |side: IVec2| {
            let end = side.max(IVec2::ZERO).as_dvec2();
            DVec2::select(side.cmpeq(IVec2::ZERO), in_cell, end)
        };
        let own_sides = SIDES
            .into_iter()
            .filter(|&side| self.covers(side) == is_piece);
        let nearer = |best: DVec2, other: DVec2| {
            if other.distance_squared(point) < best.distance_squared(point) {
                other
            } else {
                best
            }
        };
        own_sides
            .map(on_side)
            .fold(self.nearest_on_outline(point), nearer)
    }

    /// The distance at which a ray next crosses the outline. `from` is its start, and `ahead` is of
    /// unit length. It is in the cell for the distances `within`, and then leaves by `exit_side`.
    pub fn next_crossing(
        self,
        is_in_piece: bool,
        [from, ahead]: [DVec2; 2],
        within: Range<f64>,
        exit_side: IVec2,
    ) -> Option<f64> {
        let (middle, half_chord) = match self.radius() {
            None => {
                let corner = self.convex_corner().as_dvec2();
                ((0.5 - from).dot(corner) / ahead.dot(corner), 0.0)
            }
            Some(radius) => {
                let to_centre = self.centre() - from;
                let miss = ahead.perp_dot(to_centre);
                let squared = radius * radius - miss * miss;
                (ahead.dot(to_centre), squared.max(0.0).sqrt())
            }
        };
        let is_inside = is_in_piece == self.is_convex();
        let has_chord =
            !is_inside && half_chord > 0.0 && within.start < middle && middle < within.end;
        let crosses = self.covers(exit_side) != is_in_piece || has_chord;
        let distance = middle + if is_inside { half_chord } else { -half_chord };
        crosses.then(|| distance.max(within.start).min(within.end))
    }
}

/// The value of the shape's clause.
impl Display for Shape {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let (word, corner) = match *self {
            Self::Diagonal(corner) => ("diagonal", corner),
            Self::Round(corner) => ("round", corner),
            Self::Hollow(corner) => ("hollow", corner),
            Self::Pillar(radius) => return write!(out, "pillar {radius}"),
        };
        write!(out, "{word} {}", name_in(&Corner::NAMED, corner))
    }
}

#[cfg(test)]
mod tests {
    use glam::dvec2;

    use super::*;
    use crate::grid::positions;

    fn all_shapes() -> impl Iterator<Item = Shape> {
        let at = |(_, corner)| [Shape::Diagonal, Shape::Round, Shape::Hollow].map(|it| it(corner));
        let pillars = [0.0625, 0.25, 0.5].map(Shape::Pillar);
        Corner::NAMED.into_iter().flat_map(at).chain(pillars)
    }

    #[test]
    fn the_nearest_point_of_a_part_is_that_of_a_fine_search() {
        const STEPS: i32 = 100;
        let samples = Vec::from_iter(
            positions(IVec2::splat(STEPS + 1)).map(|at| at.as_dvec2() / f64::from(STEPS)),
        );
        let points =
            || positions(IVec2::splat(6)).map(|at| at.as_dvec2() * 0.37 - dvec2(0.45, 0.41));
        for shape in all_shapes() {
            for (point, is_piece) in points().flat_map(|point| [(point, false), (point, true)]) {
                let found = shape.nearest(is_piece, point).distance(point);
                let of_part = samples.iter().filter(|&&it| shape.holds(it) == is_piece);
                let searched = of_part.map(|it| it.distance(point)).fold(9.0, f64::min);
                assert!(found <= searched + 1e-9, "{shape} {is_piece} {point}");
                assert!(found > searched - 0.015, "{shape} {is_piece} {point}");
            }
        }
    }

    #[test]
    fn a_strip_ends_at_the_outline() {
        for shape in all_shapes() {
            for [from, to] in shape.strips(16) {
                for x in (0..20).map(|x| (f64::from(x) + 0.37) / 20.0) {
                    let is_held = shape.holds(dvec2(x, from.y.midpoint(to.y)));
                    assert_eq!((from.x..to.x).contains(&x), is_held, "{shape} {x} {from}");
                }
            }
        }
    }

    #[test]
    fn a_piece_covers_the_sides_that_it_holds() {
        for shape in all_shapes() {
            for side in SIDES {
                let near_side = 0.5 + side.as_dvec2() * 0.499 + side.perp().as_dvec2() * 0.1;
                assert_eq!(shape.covers(side), shape.holds(near_side), "{shape} {side}");
            }
        }
    }
}
