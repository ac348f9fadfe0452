//! The hero, as mirrors show him: bareheaded, in a blue coat, with a pistol in his right hand.
//!
//! He has the guard's build, and only ever walks.

use glam::{Affine3A, Vec3, vec3};

use super::body::{boots, skirt};
use super::figure::Figure;
use super::guard::RIG;
use super::skeleton::swing;
use super::walk;
use crate::kit::canvas::Canvas;
use crate::kit::color::{Color, rgb};
use crate::kit::curve::sine;
use crate::kit::material::{Finish, SurfacePoint, brass, cloth, gunmetal, leather, rubber, walnut};
use crate::kit::model::{Part, Sample, aim};
use crate::kit::sdf3::{capsule, cone, cuboid, ellipsoid, extrude, mirrored, smooth_union, torus};
use crate::kit::stage::Stage;

const BLUE: Color = rgb(0x3060c0);
const LINEN: Color = rgb(0xe8e0cc);
const BUFF: Color = rgb(0xa8987c);
const SKIN: Color = rgb(0xe0a47c);
const CHESTNUT: Color = rgb(0x744420);
const EYES: Color = rgb(0x201820);
/// In the space of the chest. He faces the eye, so his right hand is at -x.
const GRIP: Vec3 = vec3(-4.8, 4.4, -3.6);
const HEADING: Vec3 = vec3(-0.55, 1.2, -0.8);

pub fn strip() -> Canvas {
    Canvas::strip(&walk(&Stage::new(96), 1.3, figure))
}

fn figure(step: usize, floor: Affine3A) -> Figure {
    let mut pose = RIG.walking(step);
    let grip = GRIP + Vec3::Y * 0.3 * swing(step);
    pose.hands[0] = grip;
    let skeleton = RIG.posed(&pose, floor);
    let gun = skeleton.chest * aim(grip, grip + HEADING);

    let mut figure = Figure::default();
    figure.add([
        Part::new(skeleton.head, [[-3.2; 3], [3.2; 3]], head),
        Part::new(skeleton.chest, [[-5.4, -1.5, -3.5], [5.4, 9.0, 3.5]], torso),
        Part::new(gun, [[-1.0, -2.0, -1.5], [1.0, 2.5, 5.0]], pistol),
        skirt(&skeleton, 4.4, 2.3, [coat_tails, coat]),
    ]);
    for arm in &skeleton.arms {
        figure.add(arm.parts(1.7, sleeve, forearm));
    }
    for leg in &skeleton.legs {
        figure.add(leg.parts(1.6, thigh, shin));
    }
    figure.add(boots(&skeleton));
    figure
}

fn head(p: Vec3) -> Sample {
    let q = mirrored(p);
    let skull = ellipsoid(p - Vec3::Y * 0.3, vec3(1.8, 2.1, 1.9));
    let jaw = ellipsoid(p - vec3(0.0, -0.8, -0.5), vec3(1.3, 1.2, 1.3));
    let nose = capsule(p, vec3(0.0, 0.3, -1.8), vec3(0.0, -0.3, -2.05), [0.2, 0.3]);
    let ears = ellipsoid(q - vec3(1.8, 0.1, 0.1), vec3(0.3, 0.55, 0.4));
    let face = smooth_union(skull, jaw, 0.4).min(nose).min(ears);
    let eyes = q.distance(vec3(0.72, 0.35, -1.55)) - 0.32;
    let mouth = capsule(
        q,
        vec3(0.0, -1.0, -1.72),
        vec3(0.4, -0.95, -1.66),
        [0.15; 2],
    );
    let hairline = 0.35 - 0.7 * p.z - p.y;
    let crown = ellipsoid(p - vec3(0.0, 0.7, 0.2), vec3(2.05, 2.1, 2.15)).max(hairline * 0.8);
    let quiff = ellipsoid(p - vec3(0.3, 2.0, -1.0), vec3(1.5, 0.8, 1.2));
    let hair = smooth_union(crown, quiff, 0.4) + 0.05 * sine(p.x * 6.0);
    Sample::new(face, skin)
        .union(eyes, |_| Finish::matte(EYES))
        .union(hair.min(mouth), |point| cloth(point, CHESTNUT))
}

fn torso(p: Vec3) -> Sample {
    let q = mirrored(p);
    let ribs = ellipsoid(p - vec3(0.0, 4.6, 0.0), vec3(3.2, 2.9, 2.2));
    let waist = cuboid(p, [-2.3, -0.5, -1.7], [2.3, 4.0, 1.7], 1.4);
    let shoulders = capsule(q, Vec3::Y * 6.2, RIG.shoulder, [1.1, 1.25]);
    let trunk = smooth_union(smooth_union(ribs, waist, 0.8), shoulders, 0.5);
    let belt = extrude(trunk - 0.25, p.y, [0.5, 1.5], 0.1);
    let buckle = cuboid(p, [-0.6, 0.4, -2.3], [0.6, 1.6, -1.0], 0.15);
    let opening = q.x - 0.3 * (p.y - 2.6);
    let shirt = (trunk - 0.08).max(opening).max(p.z);
    let lapels = (trunk - 0.2)
        .max((opening - 0.2).abs() - 0.2)
        .max(p.z)
        .max(1.5 - p.y);
    let collar = torus(p, 7.2, 1.2, 0.55);
    Sample::new(trunk, coat)
        .union(belt, leather)
        .union(buckle.min(lapels), brass)
        .union(shirt.min(collar), linen)
}

fn sleeve(p: Vec3) -> Sample {
    let arm = capsule(p, Vec3::ZERO, Vec3::NEG_Y * RIG.arm_bone, [1.2, 1.05]);
    Sample::new(arm + 0.05 * sine(p.y * 2.6 + p.x * 1.5), coat)
}

fn forearm(p: Vec3) -> Sample {
    let arm = capsule(p, Vec3::ZERO, Vec3::NEG_Y * 2.0, [1.05, 0.9]);
    let cuff = cone(p, [-2.8, -2.1], [1.05; 2], 0.2);
    let hand = cuboid(p, [-0.7, -4.4, -0.8], [0.7, -2.7, 0.8], 0.6);
    Sample::new(arm, coat).union(cuff, linen).union(hand, skin)
}

fn thigh(p: Vec3) -> Sample {
    let knee = Vec3::NEG_Y * RIG.leg_bone;
    let breeches = capsule(p, Vec3::NEG_Y * 1.5, knee, [1.15, 1.05]);
    Sample::new(breeches, buff)
}

fn shin(p: Vec3) -> Sample {
    let breeches = capsule(p, Vec3::ZERO, Vec3::NEG_Y * 1.5, [1.05, 0.95]);
    let boot = capsule(p, Vec3::NEG_Y * 2.2, Vec3::NEG_Y * RIG.leg_bone, [1.1, 0.9]);
    let turndown = cone(p, [-2.3, -1.2], [1.15, 1.3], 0.2);
    Sample::new(breeches, buff)
        .union(boot, rubber)
        .union(turndown, leather)
}

/// Its origin is in the grip, and it points along z.
fn pistol(p: Vec3) -> Sample {
    let grip = cuboid(p, [-0.4, -1.3, -0.6], [0.4, 0.9, 0.6], 0.2);
    let slide = cuboid(p, [-0.55, 0.6, -0.9], [0.55, 1.8, 4.0], 0.2);
    Sample::new(grip, walnut).union(slide, gunmetal)
}

fn coat(point: SurfacePoint) -> Finish {
    cloth(point, BLUE)
}

/// The skirt of the coat, which parts in front to show the breeches.
fn coat_tails(point: SurfacePoint) -> Finish {
    let p = point.position;
    let is_parting = p.z < 0.0 && p.x.abs() + 0.2 * p.y < 0.0;
    if is_parting { buff(point) } else { coat(point) }
}

fn linen(point: SurfacePoint) -> Finish {
    cloth(point, LINEN)
}

fn buff(point: SurfacePoint) -> Finish {
    cloth(point, BUFF)
}

/// It glows a little, as cloth does, so that the face reads in shadow.
fn skin(_: SurfacePoint) -> Finish {
    Finish::satin(SKIN, 0.08).glowing(SKIN * 0.18)
}
