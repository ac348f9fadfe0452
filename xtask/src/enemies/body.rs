//! Pieces that more than one enemy is made of.

use glam::{Affine3A, Vec3, Vec3Swizzles, vec3};

use super::Action;
use super::figure::{Effect, Figure};
use super::skeleton::{Skeleton, pair};
use crate::kit::color::{Color, rgb};
use crate::kit::curve::{sine, smoothstep};
use crate::kit::material::{Finish, Material, rubber};
use crate::kit::model::{Part, Sample};
use crate::kit::noise::Noise;
use crate::kit::sdf2::ellipse;
use crate::kit::sdf3::{cone, cuboid, extrude, smooth_union};

const EYE_CORE: Color = rgb(0xfff0d0);
const BLOOD: Color = rgb(0x780c10);
const BLOOD_GLOW: Color = rgb(0x300404);

/// How far cloth stands out at `p`, from -1 to 1, in folds that hang about the upright axis.
pub fn folds(p: Vec3) -> f32 {
    sine(p.xz().to_angle() * 9.0 + 2.0 * Noise(730).value_3d(p * 0.3))
}

/// Cloth that hangs from the waist to `length` and swings with the legs, spreading to `flare`
/// about each. `trim` is a band along the hem.
pub fn skirt(skeleton: &Skeleton, length: f32, flare: f32, [fabric, trim]: [Material; 2]) -> Part {
    let to_pelvis = skeleton.pelvis.inverse();
    let hems = skeleton.legs.map(|leg| {
        let knee = leg.lower.translation.into();
        to_pelvis.transform_point3(leg.end.lerp(knee, 0.45))
    });
    let reach = length + flare;
    let bounds = [[-reach; 3], [reach, 3.0, reach]];
    Part::new(skeleton.pelvis, bounds, move |p| {
        let [(left, left_drop), (right, right_drop)] =
            hems.map(|hem| skirt_half(p, hem.normalize(), length, flare));
        let drop = if left < right { left_drop } else { right_drop };
        let material = if drop > length - 0.8 { trim } else { fabric };
        Sample::new(smooth_union(left, right, 0.7) * 0.85, material)
    })
}

/// The distance to the cloth that hangs along `axis`, and how far down it `p` is.
fn skirt_half(p: Vec3, axis: Vec3, length: f32, flare: f32) -> (f32, f32) {
    const WAIST_RADIUS: f32 = 2.0;
    let drop = p.dot(axis);
    let from_axis = p.distance(axis * drop);
    let spread = smoothstep(-2.0, length * 1.1, drop);
    let widening = (flare - WAIST_RADIUS) * spread;
    let side = from_axis - WAIST_RADIUS - widening - 0.22 * spread * folds(p);
    (extrude(side, drop, [-1.2, length], 0.2), drop)
}

pub fn boots(skeleton: &Skeleton) -> [Part; 2] {
    skeleton.feet().map(|ankle| {
        Part::new(ankle, [[-1.5, -1.5, -3.0], [1.5; 3]], |p| {
            let foot = cuboid(p, [-1.0, -1.0, -2.6], [1.0, 0.3, 1.0], 0.55);
            let shaft = cone(p, [-0.5, 1.0], [0.9; 2], 0.2);
            Sample::new(smooth_union(foot, shaft, 0.5), rubber)
        })
    })
}

/// Makes a pair of eyes, of which `eye` is the one at +x, shine out of `head`.
pub fn glare(figure: &mut Figure, head: Affine3A, eye: Vec3, color: Color) {
    for eye in pair(eye) {
        let eye = head.transform_point3(eye);
        figure.add_effect(Effect::Glow(EYE_CORE), eye, 0.6);
        figure.add_effect(Effect::Glow(color), eye, 1.35);
    }
}

/// The blood that goes with `action`: spurting from `wound`, or spreading on the floor.
pub fn bleed(figure: &mut Figure, action: Action, wound: Vec3, floor: Affine3A) {
    match action {
        Action::Flinch => figure.add_effect(Effect::Blood { age: 0.1 }, wound, 4.0),
        Action::Stagger => figure.add_effect(Effect::Blood { age: 0.3 }, wound, 6.5),
        Action::Buckle => figure.add_effect(Effect::Blood { age: 0.85 }, wound, 6.5),
        Action::Land => figure.add([pool(floor, 6.0)]),
        Action::Corpse => figure.add([pool(floor, 10.5)]),
        _ => {}
    }
}

fn pool(floor: Affine3A, radius: f32) -> Part {
    let bounds = [[-14.0, -1.0, -9.0], [16.0, 0.5, 7.0]];
    Part::new(floor, bounds, move |p| {
        let ragged = Noise(731).value_3d(p * vec3(0.4, 0.0, 0.5));
        let edge = ellipse(p.xz(), [2.0, -1.5], [radius, radius * 0.48]) + ragged;
        Sample::new(extrude(edge, p.y, [-0.3, 0.1], 0.15), |_| {
            Finish::satin(BLOOD, 0.1).glowing(BLOOD_GLOW)
        })
    })
}
