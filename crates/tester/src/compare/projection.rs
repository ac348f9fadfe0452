//! Right and wrong ways for a raycaster to space its rays and measure wall distance.

use super::faults::PictureFault;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Spacing {
    AlongPlane,
    ByAngle,
}

impl Spacing {
    pub const ALL: [Self; 2] = [Self::AlongPlane, Self::ByAngle];

    /// How far to the right a ray is, one cell ahead. `x` is a share of the picture's width.
    pub fn aside(self, plane: f32, x: f32) -> f32 {
        let camera_x = 2.0 * x - 1.0;
        match self {
            Self::AlongPlane => plane * camera_x,
            Self::ByAngle => (plane.atan() * camera_x).tan(),
        }
    }

    pub(super) fn fault(self) -> Option<PictureFault> {
        (self == Self::ByAngle).then_some(PictureFault::EqualAngles)
    }
}

/// What a wall's height is divided by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Distance {
    Perpendicular,
    AlongRay,
    CorrectedTwice,
    /// The side distance after the DDA's last step.
    OneCellTooFar,
}

impl Distance {
    pub const ALL: [Self; 4] = [
        Self::Perpendicular,
        Self::AlongRay,
        Self::CorrectedTwice,
        Self::OneCellTooFar,
    ];

    /// `length` is the ray's length at a depth of 1, and `delta` is the depth needed to cross the
    /// wall's cell.
    pub fn of(self, depth: f32, length: f32, delta: f32) -> f32 {
        match self {
            Self::Perpendicular => depth,
            Self::AlongRay => depth * length,
            Self::CorrectedTwice => depth / length,
            Self::OneCellTooFar => depth + delta,
        }
    }

    pub fn fault(self) -> Option<PictureFault> {
        match self {
            Self::Perpendicular => None,
            Self::AlongRay => Some(PictureFault::FishEye),
            Self::CorrectedTwice => Some(PictureFault::CorrectedTwice),
            Self::OneCellTooFar => Some(PictureFault::OneCellTooFar),
        }
    }
}
