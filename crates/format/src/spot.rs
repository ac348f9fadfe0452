//! The places where a body can stand, for searches.
//!
//! A body is half a cell wide, so it overlaps one, two or four cells. A *spot* represents each
//! case: the middle of a cell, the middle of a border, or the corner where four cells meet. Between
//! neighbouring spots, the set of cells under the body changes only once.

use glam::{DVec2, IVec2, ivec2};

use super::body::{Obstacle, RADIUS};
use crate::grid::positions;

const STEPS: [IVec2; 8] = [
    ivec2(0, -1),
    ivec2(1, 0),
    ivec2(0, 1),
    ivec2(-1, 0),
    ivec2(-1, -1),
    ivec2(1, -1),
    ivec2(1, 1),
    ivec2(-1, 1),
];

/// A position in half cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Spot(pub IVec2);

impl Spot {
    pub fn middle_of(cell: IVec2) -> Self {
        Self(2 * cell + 1)
    }

    pub fn nearest(point: DVec2) -> Self {
        Self((2.0 * point).round().as_ivec2())
    }

    /// The nine spots at which a body is over a cell.
    pub fn over(cell: IVec2) -> impl Iterator<Item = Self> {
        positions(IVec2::splat(3)).map(move |offset| Self(2 * cell + offset))
    }

    pub fn point(self) -> DVec2 {
        self.0.as_dvec2() / 2.0
    }

    /// The cell whose middle this spot is, if any.
    pub fn cell(self) -> Option<IVec2> {
        (self.0 & 1 == IVec2::ONE).then_some(self.0 >> 1)
    }

    fn is_border(self) -> bool {
        self.0.element_sum() & 1 == 1
    }

    /// If this spot is the middle of a border, the unit step along that border.
    pub fn along_border(self) -> Option<IVec2> {
        self.is_border().then_some(self.0 & 1)
    }

    /// The cells that a body here is over.
    pub fn cells(self) -> impl Iterator<Item = IVec2> + Clone {
        let first: IVec2 = (self.0 - 1) >> 1;
        // 1 along an axis on which there are two cells.
        let extra: IVec2 = (self.0 >> 1) - first;
        let indices = 0..1 << extra.element_sum();
        indices.map(move |index| first + ivec2(index & extra.x, index >> extra.x))
    }

    /// Whether a body can stand here, ignoring heights.
    pub fn is_free(self, obstacle: impl Fn(IVec2) -> Option<Obstacle>) -> bool {
        self.cells().all(|cell| match obstacle(cell) {
            None => true,
            // A body can overlap the border beside a pane's end, if the other cell has room.
            Some(Obstacle::Pane(_))
                if self.is_border() && self.cells().any(|it| obstacle(it).is_none()) =>
            {
                true
            }
            Some(obstacle) => {
                let corner = cell.as_dvec2();
                let inset = obstacle.inset();
                let nearest = self.point().clamp(corner + inset, corner + 1.0 - inset);
                nearest.distance(self.point()) >= RADIUS
            }
        })
    }

    /// The spots that a body can go on to, if they are free.
    pub fn neighbours(
        self,
        obstacle: impl Fn(IVec2) -> Option<Obstacle>,
    ) -> impl Iterator<Item = Self> {
        let is_passable = move |step: &IVec2| {
            if !self.is_border() || step.x == 0 || step.y == 0 {
                return true;
            }
            // A move from border to border cuts across a cell, which must have no obstacle.
            let is_odd = (self.0 & 1).cmpeq(IVec2::ONE);
            obstacle(IVec2::select(is_odd, self.0, self.0 + *step) >> 1).is_none()
        };
        let steps = STEPS.into_iter().filter(is_passable);
        steps.map(move |step| Self(self.0 + step))
    }
}
