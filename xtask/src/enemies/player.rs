//! A player, as mirrors and other players show him: bareheaded, in a blue coat, with raised fists.
//!
//! He has the guard's build and dies as the guard does. His weapons are strips of their own, which
//! are laid over this one. The engine gives each player a colour by repainting the blue pixels, so
//! only the coat may be blue.

use glam::{Affine3A, Vec3, Vec4, vec2, vec3};

use super::body::{bleed, boot_leather, boots, gilt, groove, skirt};
use super::figure::Figure;
use super::guard::{self, RIG};
use super::skeleton::{BipedPose, swing};
use super::{Action, SIDE, walk_then};
use crate::kit::canvas::Canvas;
use crate::kit::color::{Color, rgb};
use crate::kit::curve::{repeat, sine};
use crate::kit::material::{Finish, SurfacePoint, cloth, leather};
use crate::kit::model::{Part, Sample, place};
use crate::kit::sdf3::{capsule, cone, cuboid, ellipsoid, extrude, mirrored, smooth_union, torus};
use crate::kit::stage::Stage;

pub(super) const STAGE: Stage = Stage::new(SIDE);
pub(super) const MARGIN: f32 = 1.3;

const BLUE: Color = rgb(0x3060c0);
const LINEN: Color = rgb(0xe8e0cc);
const BUFF: Color = rgb(0xa8987c);
const SKIN: Color = rgb(0xe0a47c);
const CHESTNUT: Color = rgb(0x744420);
const EYES: Color = rgb(0x201814);
/// Linear blue over the greater of red and green. The coat has about 4, and the darkest boots up to 1.7.
const MIN_COAT_BLUENESS: f32 = 1.9;
/// From the pelvis, square to the floor. He faces the eye, so his right fist is the first.
const FISTS: [Vec3; 2] = [vec3(-3.7, 4.7, -3.4), vec3(0.7, 4.9, -6.7)];
/// How far his chest is turned to bring the left shoulder forwards, in degrees.
const TWIST: f32 = 20.0;

pub fn strip() -> Canvas {
    walk_then(&Action::DEATH, &STAGE, MARGIN, figure).map(without_stray_blue)
}

/// Takes the blue cast out of a pixel, unless it is as blue as the coat.
fn without_stray_blue(pixel: Vec4) -> Vec4 {
    let is_coat = pixel.z >= MIN_COAT_BLUENESS * pixel.x.max(pixel.y);
    if is_coat { pixel } else { without_blue(pixel) }
}

/// Lowers blue to the greater of red and green, so that the engine leaves the pixel alone.
pub(super) fn without_blue(pixel: Vec4) -> Vec4 {
    pixel.with_z(pixel.z.min(pixel.x.max(pixel.y)))
}

/// Where his fists are at `step` of the walk, in the space of the floor.
pub(super) fn fists(step: usize) -> [Vec3; 2] {
    let sway = vec3(-0.3, 0.2, 0.0) * swing(step);
    FISTS.map(|fist| RIG.walking(step).pelvis + fist + sway)
}

fn walking(step: usize) -> BipedPose {
    let mut pose = RIG.walking(step);
    pose.chest[0] += TWIST;
    pose.head[0] -= TWIST;
    let to_chest = place(pose.pelvis, pose.chest).inverse();
    pose.hands = fists(step).map(|fist| to_chest.transform_point3(fist));
    pose
}

pub(super) fn figure(action: Action, floor: Affine3A) -> Figure {
    let pose = match action {
        Action::Walk(step) => walking(step),
        _ => guard::pose(action),
    };
    let skeleton = RIG.posed(&pose, floor);

    let mut figure = Figure::default();
    figure.add([
        Part::new(skeleton.head, [[-3.2; 3], [3.2; 3]], head),
        Part::new(skeleton.chest, [[-5.4, -1.5, -3.5], [5.4, 9.0, 3.5]], torso),
        skirt(&skeleton, 4.4, 2.3, [coat_tails, coat]),
    ]);
    for arm in &skeleton.arms {
        figure.add(arm.parts(1.7, sleeve, forearm));
    }
    for leg in &skeleton.legs {
        figure.add(leg.parts(1.6, thigh, shin));
    }
    figure.add(boots(&skeleton));
    let wound = skeleton.chest.transform_point3(vec3(0.5, 5.0, -2.5));
    bleed(&mut figure, action, wound, floor);
    figure
}

fn head(p: Vec3) -> Sample {
    let q = mirrored(p);
    let skull = ellipsoid(p - Vec3::Y * 0.3, vec3(1.8, 2.1, 1.9));
    let jaw = ellipsoid(p - vec3(0.0, -0.8, -0.5), vec3(1.3, 1.2, 1.3));
    let nose = capsule(p, vec3(0.0, 0.3, -1.8), vec3(0.0, -0.3, -2.05), [0.2, 0.3]);
    let ears = ellipsoid(q - vec3(1.8, 0.1, 0.1), vec3(0.3, 0.55, 0.4));
    let face = smooth_union(skull, jaw, 0.4).min(nose).min(ears);
    let whites = ellipsoid(q - vec3(0.75, 0.3, -1.55), vec3(0.45, 0.26, 0.3));
    let eyes = q.distance(vec3(0.68, 0.3, -1.72)) - 0.2;
    let brows = capsule(
        q,
        vec3(0.35, 0.66, -1.82),
        vec3(1.15, 0.85, -1.42),
        [0.14; 2],
    );
    let mouth = capsule(
        q,
        vec3(0.0, -1.0, -1.72),
        vec3(0.4, -0.95, -1.66),
        [0.15; 2],
    );
    let hairline = 0.35 - 0.7 * p.z - p.y;
    let crown = ellipsoid(p - vec3(0.0, 0.7, 0.2), vec3(2.05, 2.1, 2.15)).max(hairline * 0.8);
    let quiff = ellipsoid(p - vec3(0.3, 2.0, -1.0), vec3(1.5, 0.8, 1.2));
    let hair = smooth_union(crown, quiff, 0.4) + 0.08 * sine(p.x * 6.0);
    Sample::new(face, skin)
        .union(whites, linen)
        .union(eyes, |_| Finish::matte(EYES))
        .union(hair.min(mouth).min(brows), |point| cloth(point, CHESTNUT))
}

fn torso(p: Vec3) -> Sample {
    let q = mirrored(p);
    let ribs = ellipsoid(p - vec3(0.0, 4.6, 0.0), vec3(3.2, 2.9, 2.2));
    let waist = cuboid(p, [-2.3, -0.5, -1.7], [2.3, 4.0, 1.7], 1.4);
    let shoulders = capsule(q, Vec3::Y * 6.2, RIG.shoulder, [1.1, 1.25]);
    let trunk = smooth_union(smooth_union(ribs, waist, 0.8), shoulders, 0.5);
    let belt = extrude(trunk - 0.25, p.y, [0.5, 1.5], 0.1);
    let buckle = cuboid(p, [-0.6, 0.4, -2.3], [0.6, 1.6, -1.0], 0.15);
    let opening = q.x - 0.55 * (p.y - 5.0);
    let shirt = (trunk - 0.08).max(opening).max(p.z);
    let lapels = (trunk - 0.2)
        .max((opening - 0.2).abs() - 0.2)
        .max(p.z)
        .max(1.5 - p.y);
    let baldric = (trunk - 0.22).max((p.x + 0.75 * (p.y - 4.0)).abs() - 0.5);
    let spots = vec2(q.x - 0.8, repeat(p.y, 1.1)).extend(trunk).length() - 0.24;
    let buttons = spots.max(p.z).max((p.y - 3.3).abs() - 1.5);
    let collar = torus(p, 7.2, 1.2, 0.55);
    Sample::new(trunk, coat)
        .union(belt.min(baldric), leather)
        .union(buckle.min(lapels).min(buttons), gilt)
        .union(shirt.min(collar), linen)
}

fn sleeve(p: Vec3) -> Sample {
    let arm = capsule(p, Vec3::ZERO, Vec3::NEG_Y * RIG.arm_bone, [1.2, 1.05]);
    Sample::new(arm + 0.05 * sine(p.y * 2.6 + p.x * 1.5), coat)
}

fn forearm(p: Vec3) -> Sample {
    let arm = capsule(p, Vec3::ZERO, Vec3::NEG_Y * 2.0, [1.05, 0.9]);
    let cuff = cone(p, [-2.8, -2.1], [1.05; 2], 0.2);
    let hand = cuboid(p, [-0.95, -4.7, -1.0], [0.95, -2.7, 1.0], 0.7);
    let fingers = if p.y < -3.8 {
        0.1 * groove(p.z, 0.5)
    } else {
        0.0
    };
    Sample::new(arm, coat)
        .union(cuff, linen)
        .union(hand + fingers, skin)
}

fn thigh(p: Vec3) -> Sample {
    let knee = Vec3::NEG_Y * RIG.leg_bone;
    let breeches = capsule(p, Vec3::NEG_Y * 3.8, knee, [1.0, 1.05]);
    Sample::new(breeches, buff)
}

fn shin(p: Vec3) -> Sample {
    let breeches = capsule(p, Vec3::ZERO, Vec3::NEG_Y * 1.5, [1.05, 0.95]);
    let boot = capsule(p, Vec3::NEG_Y * 2.2, Vec3::NEG_Y * RIG.leg_bone, [1.1, 0.9]);
    let turndown = cone(p, [-2.3, -1.2], [1.15, 1.3], 0.2);
    Sample::new(breeches, buff)
        .union(boot, boot_leather)
        .union(turndown, leather)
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
