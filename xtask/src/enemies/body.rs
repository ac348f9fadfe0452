//! Pieces that more than one enemy is made of.

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles, vec3};

use super::Action;
use super::figure::{Effect, Figure};
use super::skeleton::{Skeleton, pair};
use crate::kit::color::{Color, palette, rgb};
use crate::kit::curve::{repeat, sine, smoothstep};
use crate::kit::material::{Finish, Material, SurfacePoint, lit, rubber};
use crate::kit::model::{Part, Sample};
use crate::kit::noise::Noise;
use crate::kit::sdf2::{disc, ellipse, polar_repeat, rect};
use crate::kit::sdf3::{cone, cuboid, extrude, smooth_union};

const EYE_CORE: Color = rgb(0xfff0d0);
/// The middle of a pool of blood, its edge, and the light on it.
const POOL: [Color; 3] = palette([0x440408, 0x70080c, 0xa02420]);
const BOOT: Color = rgb(0x5c4030);
const GILT: Color = rgb(0xe8b040);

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
            let boot = smooth_union(foot, shaft, 0.5);
            let sole = cuboid(p, [-1.1, -1.0, -2.7], [1.1, -0.65, 1.1], 0.15);
            let strap = extrude(boot - 0.12, p.z + p.y * 0.5, [-1.2, -0.7], 0.05);
            Sample::new(boot, boot_leather)
                .union(sole, rubber)
                .union(strap, if p.x.abs() < 0.35 { gilt } else { rubber })
        })
    })
}

pub fn boot_leather(_: SurfacePoint) -> Finish {
    Finish::satin(BOOT, 0.3).glowing(BOOT * 0.1)
}

/// Bright brass, for buttons, buckles and rivets. It glows a little, so that they show in shadow.
pub fn gilt(_: SurfacePoint) -> Finish {
    Finish::metallic(GILT).glowing(GILT * 0.14)
}

/// A ring of `count` studs of radius `size` about the upright axis.
pub fn studs(p: Vec3, y: f32, radius: f32, count: u32, size: f32) -> f32 {
    // Far from the ring, the distance to it will do, and saves the trigonometry.
    let to_ring = Vec2::new(p.xz().length() - radius, p.y - y).length() - size;
    if to_ring > 0.5 {
        return to_ring;
    }
    let folded = polar_repeat(p.xz(), count).extend(p.y);
    folded.distance(vec3(radius, 0.0, y)) - size
}

/// The outline of a spoked wheel with `teeth`, which reach to `radius`.
pub fn gear(p: Vec2, radius: f32, teeth: u32) -> f32 {
    let q = p / radius;
    let half_tooth = 1.4 / teeth as f32;
    let tooth = rect(
        polar_repeat(q, teeth),
        [0.7, -half_tooth],
        [1.0, half_tooth],
    );
    let rim = (q.length() - 0.66).abs() - 0.13;
    let spokes = (q.abs().min_element() - 0.1).max(q.length() - 0.7);
    tooth.min(rim).min(spokes).min(q.length() - 0.24) * radius
}

/// From 0 to 1: how deep `x` is in one of the grooves that lie `pitch` apart.
pub fn groove(x: f32, pitch: f32) -> f32 {
    smoothstep(0.2, 0.05, repeat(x, pitch).abs())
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
        Action::Flinch => figure.add_effect(Effect::Blood { age: 0.32 }, wound, 8.0),
        Action::Stagger => figure.add_effect(Effect::Blood { age: 0.42 }, wound, 11.0),
        Action::Buckle => figure.add_effect(Effect::Gore { age: 0.64 }, wound, 11.0),
        Action::Fall => figure.add_effect(Effect::Blood { age: 0.7 }, wound + Vec3::Y * 2.0, 9.0),
        Action::Land => {
            figure.add([pool(floor, 8.5)]);
            figure.add_effect(Effect::Blood { age: 0.45 }, wound, 8.0);
        }
        Action::Corpse => figure.add([pool(floor, 13.0)]),
        _ => {}
    }
}

pub fn pool(floor: Affine3A, radius: f32) -> Part {
    let bounds = [[-16.0, -1.0, -11.0], [16.0, 0.5, 8.0]];
    Part::new(floor, bounds, move |p| {
        let ragged = 0.9 * Noise(731).value_3d(p * vec3(0.4, 0.0, 0.5));
        let puddle = ellipse(p.xz(), [0.5, -1.0], [radius, radius * 0.5]) + ragged;
        let splashes =
            disc(p.xz(), [-0.85 * radius, -6.2], 0.9).min(disc(p.xz(), [0.95 * radius, -5.4], 0.8));
        let edge = puddle.min(splashes);
        let material: Material = match edge {
            -0.7.. => |_| lit(POOL[1]),
            -2.0..-1.3 if (p.x + 3.0).abs() < 2.5 => |_| lit(POOL[2]),
            _ => |_| lit(POOL[0]),
        };
        Sample::new(extrude(edge, p.y, [-0.3, 0.1], 0.15), material)
    })
}
