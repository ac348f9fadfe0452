//! A posable hand in a fingerless glove, with its forearm and sleeve.
//!
//! The model is a right hand held flat, palm down: the wrist is at the origin, the fingers point
//! along z and the thumb is towards -x.

use glam::{Affine3A, Vec2, Vec3, vec2, vec3};

use crate::kit::color::{Color, gradient, palette, rgb};
use crate::kit::curve::{repeat, sine, smoothstep};
use crate::kit::material::{Finish, SurfacePoint, gunmetal};
use crate::kit::model::{Part, Sample, aim};
use crate::kit::noise::Noise;
use crate::kit::sdf2::rect;
use crate::kit::sdf3::{capsule, cuboid, extrude, smooth_subtract, smooth_union};

struct FingerShape {
    knuckle: Vec3,
    length: f32,
    radius: f32,
}

/// From the index to the little finger.
#[rustfmt::skip]
const FINGERS: [FingerShape; 4] = [
    FingerShape { knuckle: vec3(-3.2, 0.0, 9.1), length: 8.9, radius: 1.1 },
    FingerShape { knuckle: vec3(-1.0, 0.3, 9.5), length: 9.6, radius: 1.13 },
    FingerShape { knuckle: vec3(1.15, 0.1, 9.1), length: 9.1, radius: 1.07 },
    FingerShape { knuckle: vec3(3.15, -0.4, 8.3), length: 7.5, radius: 0.97 },
];
/// Each bone's share of a finger's length.
const PHALANGES: [f32; 3] = [0.48, 0.3, 0.22];
const THUMB_ROOT: Vec3 = vec3(-1.6, -0.8, 1.8);
const LEATHER_THICKNESS: f32 = 0.14;
const THUMBNAIL: Color = rgb(0xe4b49c);
const GLOVE: Color = rgb(0x4c3424);
const SCUFFED_GLOVE: Color = rgb(0x8a6644);
const THREAD: Color = rgb(0x84684a);
const PADDING: Color = rgb(0x342820);
const WORN_PADDING: Color = rgb(0x64503c);
const OLIVE_DRAB: Color = rgb(0x525838);

#[derive(Clone, Copy)]
pub struct HandPose {
    /// For each finger from the index, how far each joint bends, in degrees.
    pub curls: [[f32; 3]; 4],
    /// Where the thumb's two joints and its tip are.
    pub thumb: [Vec3; 3],
    /// The way that the thumbnail faces.
    pub nail: Vec3,
    /// The middle of the heel of the hand, which swells to meet whatever it holds.
    pub heel: Vec3,
}

/// A right hand at `placement`, whose forearm points at `elbow`.
pub fn right(pose: HandPose, placement: Affine3A, elbow: Vec3) -> [Part; 2] {
    let to_elbow = placement.inverse().transform_point3(elbow);
    let hand = Hand::new(pose, to_elbow.normalize());
    let hand_bounds = [[-8.5, -10.0, -4.5], [6.0, 4.5, 17.5]];
    let arm_bounds = [[-6.5, -6.5, -1.0], [6.5, 6.5, 50.0]];
    let along_arm = placement * aim(Vec3::ZERO, to_elbow);
    [
        Part::new(placement, hand_bounds, move |p| hand.sample(p)),
        Part::new(along_arm, arm_bounds, forearm),
    ]
}

/// The mirror image of [`right`]: its thumb is towards +x.
pub fn left(pose: HandPose, placement: Affine3A, elbow: Vec3) -> [Part; 2] {
    let mirror = Affine3A::from_scale(vec3(-1.0, 1.0, 1.0));
    right(pose, placement * mirror, elbow)
}

struct Finger {
    /// From the knuckle to the tip.
    joints: [Vec3; 4],
    radius: f32,
}

impl Finger {
    fn new(shape: &FingerShape, curl: [f32; 3]) -> Self {
        let mut joints = [shape.knuckle; 4];
        let mut bent = 0.0;
        for bone in 0..3 {
            bent += curl[bone].to_radians();
            let turn = Vec2::from_angle(bent);
            let heading = vec3(0.0, -turn.y, turn.x);
            joints[bone + 1] = joints[bone] + heading * shape.length * PHALANGES[bone];
        }
        Self {
            joints,
            radius: shape.radius,
        }
    }

    fn flesh(&self, p: Vec3) -> f32 {
        let [knuckle, middle, last, tip] = self.joints;
        let bone = |from, to, radii: [f32; 2]| {
            capsule(p, from, to, radii.map(|share| share * self.radius))
        };
        let bones = bone(knuckle, middle, [1.08, 1.0])
            .min(bone(middle, last, [1.0, 0.88]))
            .min(bone(last, tip, [0.9, 0.8]));
        smooth_union(bones, p.distance(middle) - self.radius, 0.25)
    }

    /// The stub of glove around the first bone.
    fn glove(&self, p: Vec3) -> f32 {
        glove_finger(p, self.joints[0], self.joints[1], self.radius * 1.07, 0.36)
    }
}

/// A tube of leather along a bone, cut off square after `share` of its length.
fn glove_finger(p: Vec3, from: Vec3, to: Vec3, radius: f32, share: f32) -> f32 {
    let tube = capsule(p, from, to, [radius + LEATHER_THICKNESS; 2]);
    let cut = (from.lerp(to, share) - p).dot((to - from).normalize());
    smooth_subtract(tube, cut, 0.15)
}

struct Hand {
    fingers: [Finger; 4],
    pose: HandPose,
    to_elbow: Vec3,
}

impl Hand {
    fn new(pose: HandPose, to_elbow: Vec3) -> Self {
        let fingers = std::array::from_fn(|index| Finger::new(&FINGERS[index], pose.curls[index]));
        let last_bone = pose.thumb[2] - pose.thumb[1];
        let nail = pose.nail.reject_from(last_bone).normalize();
        Self {
            fingers,
            pose: HandPose { nail, ..pose },
            to_elbow,
        }
    }

    fn sample(&self, p: Vec3) -> Sample {
        let palm = self.palm(p);
        Sample::new(smooth_union(palm, self.glove_fingers(p), 0.4), leather)
            .union(back_pad(p, palm), padding)
            .union(studs(p), gunmetal)
            .union(self.flesh(p), skin)
            .union(self.nail(p), thumbnail)
    }

    fn flesh(&self, p: Vec3) -> f32 {
        let [base, joint, tip] = self.pose.thumb;
        let first_bone = capsule(p, base, joint, [1.35, 1.16]);
        let last_bone = capsule(p, joint, tip, [1.18, 1.02]);
        let thumb = smooth_union(first_bone.min(last_bone), p.distance(joint) - 1.2, 0.2);
        let fingers = self.fingers.iter().map(|finger| finger.flesh(p));
        fingers.fold(thumb, f32::min)
    }

    fn nail(&self, p: Vec3) -> f32 {
        let [_, joint, tip] = self.pose.thumb;
        let root = joint.lerp(tip, 0.72);
        let edge = tip.lerp(joint, -0.04);
        capsule(p - self.pose.nail * 0.36, root, edge, [0.79, 0.75])
    }

    fn glove_fingers(&self, p: Vec3) -> f32 {
        let [base, joint, _] = self.pose.thumb;
        let thumb = glove_finger(p, base, joint, 1.32, 0.15);
        let fingers = self.fingers.iter().map(|finger| finger.glove(p));
        fingers.fold(thumb, f32::min)
    }

    fn palm(&self, p: Vec3) -> f32 {
        let mut palm = f32::INFINITY;
        for finger in &FINGERS {
            let root = vec3(finger.knuckle.x * 0.42, 0.0, 1.2);
            let bone = capsule(p, root, finger.knuckle, [1.55, finger.radius + 0.12]);
            palm = smooth_union(palm, bone, 0.7);
        }
        let heel = capsule(p, self.pose.heel, vec3(2.8, -1.1, 6.8), [1.8, 1.3]);
        let near_thumb = THUMB_ROOT.lerp(self.pose.thumb[0], 0.3);
        let hollow = capsule(p, self.pose.heel, near_thumb, [1.6, 1.7]);
        let ball = capsule(p, THUMB_ROOT, self.pose.thumb[0], [2.0, 1.4]);
        let web = capsule(p, self.pose.thumb[0], vec3(-2.8, -0.4, 6.6), [1.0, 1.15]);
        let across = p.with_x(p.x - p.x.clamp(-0.6, 0.6));
        let wrist = capsule(across, Vec3::Z * 0.5, self.to_elbow, [2.1; 2]);
        for mass in [heel, hollow, ball, web, wrist] {
            palm = smooth_union(palm, mass, 0.9);
        }
        let creases = Noise(210).value_3d(p * vec3(0.35, 0.35, 1.3)).abs();
        palm + 0.13 * smoothstep(0.45, 0.0, creases) * smoothstep(6.0, 1.5, p.z)
    }
}

/// One on each knuckle.
fn studs(p: Vec3) -> f32 {
    let mut distance = f32::INFINITY;
    for finger in &FINGERS {
        let centre = finger.knuckle + vec3(0.0, finger.radius + 0.05, 0.15);
        distance = distance.min(p.distance(centre) - 0.56);
    }
    distance
}

/// The quilted patch on the back of the glove, given the distance to the `palm`.
fn back_pad(p: Vec3, palm: f32) -> f32 {
    let outline = rect(vec2(p.x, p.z), [-1.3, 3.6], [1.4, 5.7]) - 1.2;
    let patch = extrude(outline, p.y, [0.5, 4.0], 0.0);
    let quilting = 0.1 * smoothstep(0.3, 0.0, repeat(p.z - 0.1, 1.3).abs());
    smooth_subtract(palm - 0.24 + quilting, -patch, 0.2)
}

/// From the glove's cuff at the origin up the arm, along z.
fn forearm(p: Vec3) -> Sample {
    let oval = vec2(p.x * 0.84, p.y).length();
    let muscle = 1.1 * smoothstep(2.0, 13.0, p.z);
    let arm = extrude(oval - 2.2 - muscle, p.z, [1.2, 8.0], 0.5);
    let strap = extrude(oval - 2.6, p.z, [0.4, 2.3], 0.3);
    let buckle = cuboid(p, [-0.95, 2.0, 0.55], [0.95, 2.8, 2.15], 0.2);
    let eye = cuboid(p, [-0.55, 2.55, 0.95], [0.55, 4.0, 1.75], 0.1);
    let buckle = smooth_subtract(buckle, eye, 0.1);

    let folds = sine(p.z * 1.5 + p.x * 0.7 + 3.5 * Noise(211).value_3d(p * 0.3));
    let widening = 0.9 * smoothstep(8.0, 24.0, p.z);
    let sleeve = extrude(oval - 3.3 - widening + 0.3 * folds, p.z, [8.0, 49.0], 0.5);
    let roll = extrude(oval - 3.9 + 0.1 * folds, p.z + p.x * 0.12, [5.6, 8.8], 0.9);
    Sample::new(arm, skin)
        .union(strap, padding)
        .union(buckle, gunmetal)
        .union(sleeve * 0.8, cloth)
        .union(roll, cloth)
}

fn skin(point: SurfacePoint) -> Finish {
    const TONES: [Color; 3] = palette([0x94543c, 0xbc8460, 0xd0a07c]);
    let crease = smoothstep(0.0, -2.0, point.convexity);
    let tone = 0.55 + 0.22 * point.mottle(0.7) + 0.12 * point.mottle(3.0) - 0.6 * crease;
    Finish::satin(gradient(&TONES, tone), 0.07)
}

fn thumbnail(_: SurfacePoint) -> Finish {
    Finish::satin(THUMBNAIL, 0.2)
}

fn leather(point: SurfacePoint) -> Finish {
    let p = point.position;
    let hide = GLOVE * (1.0 + 0.3 * point.mottle(0.6) + 0.35 * point.mottle(3.5));
    let scuffed = hide.lerp(SCUFFED_GLOVE, 0.6 * smoothstep(1.6, 3.6, point.convexity));

    // One seam rings the root of the thumb and another runs from the wrist to the index finger.
    let thumb_seam = (p.distance(vec3(-4.4, -3.4, 4.0)) - 3.3).abs();
    let back_seam = (p.x + 1.7 + 0.2 * p.z).abs().max(-p.y).max(p.z - 7.6);
    let from_seam = thumb_seam.min(back_seam);
    let is_stitch = (0.14..0.27).contains(&from_seam) && repeat(p.z + p.y * 0.6, 0.55) > -0.08;
    let color = if is_stitch {
        THREAD
    } else {
        scuffed * (0.35 + 0.65 * smoothstep(0.04, 0.14, from_seam))
    };
    Finish::satin(color, 0.1 + 0.05 * point.mottle(3.5))
}

fn padding(point: SurfacePoint) -> Finish {
    let hide = PADDING * (1.0 + 0.3 * point.mottle(3.0));
    Finish::satin(hide.lerp(WORN_PADDING, 0.6 * point.wear()), 0.08)
}

fn cloth(point: SurfacePoint) -> Finish {
    let faded = 0.3 * point.convexity.clamp(-1.5, 1.0);
    let brightness = 1.0 + faded + 0.25 * point.mottle(0.5) + 0.3 * point.mottle(4.0);
    Finish::matte(OLIVE_DRAB * brightness)
}
