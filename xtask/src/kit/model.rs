//! Models are lists of parts, each a distance field in a box. Space is measured in centimetres,
//! with x to the right, y up and z away from the eye.

use glam::{Affine3A, EulerRot, Quat, Vec3};

use super::material::Material;
use super::sdf3::cuboid;

/// The nearest surface to a point.
#[derive(Clone, Copy)]
pub struct Sample {
    pub distance: f32,
    pub material: Material,
}

impl Sample {
    pub fn new(distance: f32, material: Material) -> Self {
        Self { distance, material }
    }

    /// The union with another shape.
    pub fn union(self, distance: f32, material: Material) -> Self {
        if distance < self.distance {
            Self { distance, material }
        } else {
            self
        }
    }
}

pub struct Part {
    to_local: Affine3A,
    bounds: [[f32; 3]; 2],
    shape: Box<dyn Fn(Vec3) -> Sample + Sync>,
}

impl Part {
    /// `shape` must fit between the two corners of `bounds`, and `placement` must not stretch it.
    pub fn new(
        placement: Affine3A,
        bounds: [[f32; 3]; 2],
        shape: impl Fn(Vec3) -> Sample + Sync + 'static,
    ) -> Self {
        Self {
            to_local: placement.inverse(),
            bounds,
            shape: Box::new(shape),
        }
    }

    pub fn local(&self, p: Vec3) -> Vec3 {
        self.to_local.transform_point3(p)
    }

    pub fn sample(&self, p: Vec3) -> Sample {
        (self.shape)(self.local(p))
    }

    /// The distance to the part, or `limit` if that is less.
    pub fn distance_within(&self, p: Vec3, limit: f32) -> f32 {
        let to_bounds = cuboid(self.local(p), self.bounds[0], self.bounds[1], 0.0);
        if to_bounds >= limit.max(f32::EPSILON) {
            return limit;
        }
        self.sample(p).distance.min(limit)
    }

    /// How far along a ray it enters and leaves the bounds; for a miss, the first is the greater.
    pub fn span(&self, origin: Vec3, direction: Vec3) -> (f32, f32) {
        let origin = self.local(origin);
        let direction = self.to_local.transform_vector3(direction);
        let low = (Vec3::from(self.bounds[0]) - origin) / direction;
        let high = (Vec3::from(self.bounds[1]) - origin) / direction;
        let entry = low.min(high).max_element().max(0.0);
        let exit = low.max(high).min_element();
        (entry, exit)
    }
}

/// A placement at `position`, turned by degrees to the right, upwards and clockwise.
pub fn place(position: Vec3, [yaw, pitch, roll]: [f32; 3]) -> Affine3A {
    let rotation = Quat::from_euler(
        EulerRot::YXZ,
        yaw.to_radians(),
        -pitch.to_radians(),
        -roll.to_radians(),
    );
    Affine3A::from_rotation_translation(rotation, position)
}

/// A placement at `position` whose z axis points at `target`.
pub fn aim(position: Vec3, target: Vec3) -> Affine3A {
    let forward = (target - position).normalize();
    let right = Vec3::Y.cross(forward).normalize();
    let up = forward.cross(right);
    Affine3A::from_cols(right.into(), up.into(), forward.into(), position.into())
}

/// A part that reaches no further than `radius` from its upright axis.
pub fn upright(
    placement: Affine3A,
    radius: f32,
    height: f32,
    shape: impl Fn(Vec3) -> Sample + Sync + 'static,
) -> Part {
    let bounds = [[-radius, -1.0, -radius], [radius, height, radius]];
    Part::new(placement, bounds, shape)
}
