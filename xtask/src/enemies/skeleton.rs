//! The bones that enemies share, and their walk.

use glam::{Affine3A, Vec3, vec3};

use super::STEPS;
use crate::kit::curve::wave;
use crate::kit::model::{Part, Sample, place};

/// The sign of x for each limb of a pair.
pub const SIDES: [f32; 2] = [-1.0, 1.0];
/// How far each foot is turned outwards, in degrees.
const TOE_OUT: f32 = 16.0;

/// Two bones of one length. Each hangs down the y axis of its space, and their joint points to -z.
#[derive(Clone, Copy)]
pub struct Limb {
    pub upper: Affine3A,
    pub lower: Affine3A,
    pub end: Vec3,
    bone: f32,
}

impl Limb {
    /// Two-bone inverse kinematics: reaches from `root` as near to `target` as it can, with its
    /// joint bent towards `bend`.
    pub fn reaching(root: Vec3, target: Vec3, bone: f32, bend: Vec3) -> Self {
        let (along, distance) = (target - root).normalize_and_length();
        // Never quite straight, so that the joint still shows which way it bends.
        let half = (distance / 2.0).min(bone * 0.999);
        let outwards = bend.reject_from_normalized(along).normalize();
        let bulge = (bone * bone - half * half).sqrt();
        let joint = root + along * half + outwards * bulge;
        let end = root + along * 2.0 * half;
        let hinge = along.cross(outwards);
        let space = |from: Vec3, to: Vec3| {
            let up = (from - to).normalize();
            Affine3A::from_cols(hinge.into(), up.into(), hinge.cross(up).into(), from.into())
        };
        Self {
            upper: space(root, joint),
            lower: space(joint, end),
            end,
            bone,
        }
    }

    /// Clothes both bones in shapes that reach no further than `girth` from them.
    pub fn parts(
        &self,
        girth: f32,
        upper: fn(Vec3) -> Sample,
        lower: fn(Vec3) -> Sample,
    ) -> [Part; 2] {
        let bounds = [[-girth, -self.bone - girth, -girth], [girth; 3]];
        [
            Part::new(self.upper, bounds, upper),
            Part::new(self.lower, bounds, lower),
        ]
    }
}

/// How far the first leg is ahead at `step`, from -1 to 1.
pub fn swing(step: usize) -> f32 {
    wave(step as f32, STEPS as f32)
}

/// Where a foot is at `step`, from where it stands, in strides. The trailing foot kicks up high,
/// because that is all that shows of a walk from the front.
pub fn footfall(step: usize, side: f32) -> Vec3 {
    let behind = swing(step) * side;
    let is_passing = step == STEPS / 2 && side > 0.0;
    let passing = if is_passing { 0.2 } else { 0.0 };
    vec3(0.0, 0.5 * behind.max(0.0) + passing, behind)
}

/// The proportions of a biped. Sockets are given for the side at +x.
pub struct Rig {
    pub leg_bone: f32,
    pub arm_bone: f32,
    /// On the floor, standing.
    pub ankle: Vec3,
    pub hip_width: f32,
    /// From the pelvis, as is `head`.
    pub shoulder: Vec3,
    pub head: Vec3,
    pub stride: f32,
}

/// Angles are as for [`place`], so that a positive pitch leans forwards.
#[derive(Clone, Copy)]
pub struct BipedPose {
    pub pelvis: Vec3,
    pub tumble: [f32; 3],
    pub chest: [f32; 3],
    pub head: [f32; 3],
    /// In the space of the chest.
    pub hands: [Vec3; 2],
    /// In the space of the floor.
    pub feet: [Vec3; 2],
}

pub struct Skeleton {
    pub pelvis: Affine3A,
    pub chest: Affine3A,
    pub head: Affine3A,
    pub arms: [Limb; 2],
    pub legs: [Limb; 2],
}

/// `right` itself for a `side` of 1, and its mirror image for -1.
pub fn on_side(right: Vec3, side: f32) -> Vec3 {
    right.with_x(right.x * side)
}

/// `right` and its mirror image.
pub fn pair(right: Vec3) -> [Vec3; 2] {
    SIDES.map(|side| on_side(right, side))
}

impl Rig {
    pub fn walking(&self, step: usize) -> BipedPose {
        let swing = swing(step);
        let height = self.ankle.y + self.leg_bone * (1.95 - 0.12 * swing.abs());
        let hand = |side: f32| {
            let hanging = vec3(0.35 * side, -1.65, -0.4 - 0.6 * swing * side) * self.arm_bone;
            on_side(self.shoulder, side) + hanging
        };
        BipedPose {
            pelvis: vec3(-0.35 * swing, height, 0.0),
            tumble: [0.0; 3],
            chest: [7.0 * swing, 5.0, -2.5 * swing],
            head: [-5.0 * swing, -3.0, 2.0 * swing],
            hands: SIDES.map(hand),
            feet: SIDES.map(|side| on_side(self.ankle, side) + footfall(step, side) * self.stride),
        }
    }

    /// Feet planted wide, to attack.
    pub fn braced(&self) -> BipedPose {
        let standing = self.walking(0);
        let feet = SIDES.map(|side| on_side(self.ankle, side) + vec3(1.3, 0.0, -1.5) * side);
        BipedPose {
            pelvis: standing.pelvis * 0.95,
            feet,
            ..standing
        }
    }

    /// Thrown back by a hit, arms flung out. A `force` of 1 is a mortal one; its sign picks the
    /// side.
    pub fn struck(&self, force: f32) -> BipedPose {
        let flung = |side: f32| {
            let rise = -1.2 + 1.3 * force.abs() - 0.5 * side * force;
            let out = vec3(0.85 * side, rise, -0.9) * self.arm_bone;
            on_side(self.shoulder, side) + out
        };
        BipedPose {
            chest: [14.0 * force, -20.0 * force.abs(), 11.0 * force],
            head: [20.0 * force, -22.0, 16.0 * force],
            hands: SIDES.map(flung),
            ..self.braced()
        }
    }

    /// Knocked off balance by a wound: the whole body tips back, and a foot leaves the floor. The
    /// sign of `side` picks which.
    pub fn recoiling(&self, side: f32) -> BipedPose {
        let struck = self.struck(0.8 * side);
        let mut feet = struck.feet;
        feet[usize::from(side < 0.0)] += vec3(-0.2 * side, 0.42, -0.5) * self.leg_bone;
        BipedPose {
            pelvis: struck.pelvis + vec3(0.6 * side, -0.3, 1.5),
            tumble: [10.0 * side, -7.0, 6.0 * side],
            feet,
            ..struck
        }
    }

    /// Sunk to the knees, head hanging.
    pub fn kneeling(&self) -> BipedPose {
        BipedPose {
            pelvis: vec3(-0.5, self.leg_bone * 1.25, 0.5),
            chest: [-8.0, 16.0, 9.0],
            head: [0.0, 14.0, 14.0],
            feet: pair(self.ankle + vec3(0.8, 0.0, self.leg_bone * 0.7)),
            ..self.walking(0)
        }
    }

    pub fn posed(&self, pose: &BipedPose, floor: Affine3A) -> Skeleton {
        let pelvis = floor * place(pose.pelvis, pose.tumble);
        let chest = pelvis * place(Vec3::ZERO, pose.chest);
        let arm = |index: usize| {
            let shoulder = chest.transform_point3(on_side(self.shoulder, SIDES[index]));
            let hand = chest.transform_point3(pose.hands[index]);
            let elbow = chest.transform_vector3(vec3(0.6 * SIDES[index], -0.7, 0.7));
            Limb::reaching(shoulder, hand, self.arm_bone, elbow)
        };
        let leg = |index: usize| {
            let hip = pelvis.transform_point3(Vec3::X * self.hip_width * SIDES[index]);
            let knee = pelvis.transform_vector3(vec3(0.3 * SIDES[index], 0.1, -1.0));
            let foot = floor.transform_point3(pose.feet[index]);
            Limb::reaching(hip, foot, self.leg_bone, knee)
        };
        Skeleton {
            pelvis,
            chest,
            head: chest * place(self.head, pose.head),
            arms: [0, 1].map(arm),
            legs: [0, 1].map(leg),
        }
    }
}

impl Skeleton {
    /// The space of each foot, with its origin at the ankle. Soles stay square to the pelvis.
    pub fn feet(&self) -> [Affine3A; 2] {
        [0, 1].map(|index| {
            let ankle = Affine3A {
                translation: self.legs[index].end.into(),
                ..self.pelvis
            };
            ankle * place(Vec3::ZERO, [-TOE_OUT * SIDES[index], 0.0, 0.0])
        })
    }
}
