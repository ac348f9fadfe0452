//! Where a portal leads, and how it turns what goes through it.

use glam::{DVec2, IVec2};
use serde::{Deserialize, Serialize};

use crate::grid::center;

/// One end of a pair: a wall with one open side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PortalEnd {
    pub cell: IVec2,
    /// The unit step out through the open side.
    pub side: IVec2,
}

impl PortalEnd {
    /// The open cell in front of this end.
    #[inline]
    pub fn front(self) -> IVec2 {
        self.cell + self.side
    }

    /// The centre of the open face.
    #[inline]
    pub fn middle(self) -> DVec2 {
        center(self.cell) + self.side.as_dvec2() / 2.0
    }
}

/// The passage from one end to the other. The entrance's own cell maps to the cell in front of the
/// exit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Portal {
    pub entrance: PortalEnd,
    pub exit: PortalEnd,
}

impl Portal {
    /// The cosine and sine of the portal's clockwise rotation.
    #[inline]
    pub fn rotation(self) -> IVec2 {
        let inwards = -self.entrance.side;
        IVec2::new(
            inwards.dot(self.exit.side),
            inwards.perp_dot(self.exit.side),
        )
    }

    /// Transforms a direction from the entrance's side to the exit's.
    #[inline]
    pub fn turn(self, direction: DVec2) -> DVec2 {
        self.rotation().as_dvec2().rotate(direction)
    }

    /// Transforms a point from the entrance's side to the exit's.
    #[inline]
    pub fn carry(self, point: DVec2) -> DVec2 {
        self.exit.middle() + self.turn(point - self.entrance.middle())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_enters_on_the_left_leaves_on_the_left() {
        use glam::{dvec2, ivec2};
        // Walk north into the entrance, and come out of the exit heading east.
        let entrance = PortalEnd {
            cell: ivec2(1, 0),
            side: IVec2::Y,
        };
        let exit = PortalEnd {
            cell: ivec2(10, 5),
            side: IVec2::X,
        };
        let portal = Portal { entrance, exit };
        assert_eq!(portal.turn(DVec2::NEG_Y), DVec2::X);
        assert_eq!(portal.carry(dvec2(1.25, 0.875)), dvec2(11.125, 5.25));
    }
}
