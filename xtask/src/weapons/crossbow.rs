//! A steel crossbow, cocked by hand. Its origin is on top of the stock, where the string is held.

use glam::{Affine3A, FloatExt, Vec3, Vec3Swizzles, vec2, vec3};

use super::hand::{self, HandPose};
use super::shotgun::cradling_hand;
use super::view::{frame, seen_at};
use crate::kit::canvas::Canvas;
use crate::kit::color::{Color, rgb};
use crate::kit::curve::{repeat, smoothstep};
use crate::kit::material::{Finish, blued_steel, brass, leather, steel, walnut};
use crate::kit::model::{Part, Sample, aim, place};
use crate::kit::sdf2::{polar_repeat, polygon, polyline, rect};
use crate::kit::sdf3::{capsule, cuboid, cylinder, extrude, mirrored, smooth_subtract, torus};

/// How far along the stock the bow is lashed.
const BOW: f32 = 27.0;
/// Where the string lies when it is slack.
const SLACK: f32 = 21.0;
const CORD: Color = rgb(0xe0d4b0);
const SHAFT: Color = rgb(0xd0b070);
const FEATHER: Color = rgb(0xd02820);

const HOOK: HandPose = HandPose {
    curls: [
        [22.0, 70.0, 50.0],
        [24.0, 74.0, 50.0],
        [30.0, 76.0, 50.0],
        [40.0, 76.0, 50.0],
    ],
    thumb: [
        vec3(-4.2, -1.8, 4.4),
        vec3(-5.2, -3.0, 7.4),
        vec3(-4.8, -4.0, 10.0),
    ],
    nail: vec3(-1.0, 0.6, 0.0),
    heel: vec3(1.5, -0.8, 2.6),
};

#[derive(Clone, Copy)]
enum LeftHand {
    UnderStock,
    OnString,
    OnBolt,
    /// Out of sight, at the quiver.
    Away,
}

struct CrossbowKeyframe {
    /// From 0 at rest to 1 at the top of the recoil.
    kick: f32,
    /// From 0 when aimed to 1 when lowered for cocking.
    tilt: f32,
    /// From 0, slack, to 1, cocked.
    draw: f32,
    /// The height and the distance of the bolt's tail from where it is loaded.
    bolt: Option<[f32; 2]>,
    hand: LeftHand,
}

#[rustfmt::skip]
const FRAMES: [CrossbowKeyframe; 10] = {
    use {CrossbowKeyframe as Key, LeftHand::*};
    [
        Key { kick: 0.0, tilt: 0.0, draw: 1.0, bolt: Some([0.0, 0.0]), hand: UnderStock },
        Key { kick: 0.6, tilt: 0.0, draw: -0.1, bolt: Some([0.0, 42.0]), hand: UnderStock },
        Key { kick: 1.0, tilt: 0.1, draw: 0.1, bolt: None, hand: UnderStock },
        Key { kick: 0.2, tilt: 0.6, draw: 0.0, bolt: None, hand: Away },
        Key { kick: 0.0, tilt: 1.0, draw: 0.1, bolt: None, hand: OnString },
        Key { kick: 0.1, tilt: 1.0, draw: 0.55, bolt: None, hand: OnString },
        Key { kick: 0.2, tilt: 1.0, draw: 1.0, bolt: None, hand: OnString },
        Key { kick: 0.0, tilt: 0.9, draw: 1.0, bolt: Some([2.0, 2.0]), hand: OnBolt },
        Key { kick: 0.0, tilt: 0.6, draw: 1.0, bolt: Some([0.0, 0.0]), hand: Away },
        Key { kick: 0.0, tilt: 0.2, draw: 1.0, bolt: Some([0.0, 0.0]), hand: UnderStock },
    ]
};

pub fn strip() -> Canvas {
    Canvas::strip(&FRAMES.map(paint))
}

fn paint(keyframe: CrossbowKeyframe) -> Canvas {
    let CrossbowKeyframe {
        kick,
        tilt,
        draw,
        bolt: loaded,
        hand,
    } = keyframe;
    let rest = aim(seen_at([194.0, 200.0, 40.0]), vec3(0.0, -4.0, 112.0));
    let recoil = place(Vec3::NEG_Z * 2.5 * kick, [0.0, 5.0 * kick, 0.0]);
    let turn = [-10.0 * tilt, -3.0 * tilt, -9.0 * tilt];
    let weapon = rest * recoil * place(vec3(1.0, -2.5, 7.0) * tilt, turn);
    let bow_bounds = [[-25.0, -2.5, -1.0], [25.0, 2.0, BOW + 2.0]];
    let mut parts = vec![
        Part::new(weapon, [[-4.2, -7.0, -20.0], [4.2, 4.6, 39.0]], stock),
        Part::new(weapon, bow_bounds, move |p| bow(p, draw)),
    ];
    if let Some([height, distance]) = loaded {
        let tail = weapon * place(vec3(0.0, 0.6 + height, distance), [0.0; 3]);
        parts.push(Part::new(tail, [[-2.4, -2.4, 0.0], [2.4, 2.4, 36.0]], bolt));
    }

    let reaching = |fingertips: Vec3| {
        let from_wrist = Affine3A::from_translation(vec3(0.0, 4.4, -12.0));
        let wrist = weapon * place(fingertips, [48.0, -4.0, -12.0]) * from_wrist;
        hand::left(HOOK, wrist, seen_at([-20.0, 400.0, 30.0]))
    };
    match hand {
        LeftHand::UnderStock => {
            let forend = weapon * Affine3A::from_translation(vec3(0.0, 1.2, -2.0));
            parts.extend(cradling_hand(forend));
        }
        LeftHand::OnString => parts.extend(reaching(Vec3::Z * (nock(draw) + 1.5))),
        LeftHand::OnBolt => parts.extend(reaching(vec3(-1.0, 2.0, 15.0))),
        LeftHand::Away => {}
    }
    frame(parts)
}

/// How far along the stock the middle of the string is.
fn nock(draw: f32) -> f32 {
    SLACK.lerp(0.0, draw)
}

fn stock(p: Vec3) -> Sample {
    const STIRRUP: [[f32; 2]; 4] = [[1.6, 29.0], [3.6, 34.0], [3.2, 38.0], [0.0, 38.4]];
    let q = mirrored(p);
    let comb = -1.5 * smoothstep(-5.0, -14.0, p.z);
    let section = rect(p.xy(), [-1.2, -4.4], [1.2, comb - 0.9]) - 0.9;
    let groove = cylinder(p, 0.3, 0.6, [0.0, 32.0]);
    let wood = smooth_subtract(extrude(section, p.z, [-19.0, 30.0], 0.5), groove, 0.1);
    let lock = extrude(section - 0.15, p.z, [-4.5, 1.2], 0.15);
    let band = extrude(section - 0.15, p.z, [21.0, 22.6], 0.1);
    let rails = cuboid(q, [0.7, -0.5, 1.0], [1.15, 0.12, 30.0], 0.08);
    let claws = cuboid(q, [0.6, 0.0, -0.3], [1.2, 1.4, 0.9], 0.25);
    let screws = q.distance(vec3(1.2, 0.0, -2.4)) - 0.42;
    let sight = torus((p - vec3(0.0, 2.6, -3.4)).xzy(), 0.0, 1.0, 0.2);
    let post = cuboid(p, [-0.3, 0.0, -3.7], [0.3, 1.7, -3.1], 0.1);
    let stirrup = vec2(polyline(q.xz(), &STIRRUP), p.y + 1.5).length() - 0.4;
    Sample::new(wood, walnut)
        .union(lock.min(band), brass)
        .union(rails.min(claws).min(screws), steel)
        .union(sight.min(post).min(stirrup), blued_steel)
}

/// The limbs bend back and inwards as the string is drawn.
fn bow(p: Vec3, draw: f32) -> Sample {
    let q = mirrored(p);
    let tip = vec3(23.0 - 2.5 * draw, 0.3, SLACK - 5.0 * draw);
    let along = (q.x / tip.x).min(1.0);
    let spine = Vec3::new(q.x.min(tip.x), along - 1.0, BOW.lerp(tip.z, along * along));
    let half_height = 1.1 - 0.55 * along;
    let low = [0.0, -half_height, -0.35];
    let high = [0.0, half_height, 0.35];
    let limb = (cuboid(q - spine, low, high, 0.0) - 0.25) * 0.65;
    let turns = 0.2 * smoothstep(0.1, 0.45, repeat(q.x, 0.9).abs());
    let lashing = (limb - 0.35 + turns).max((q.x - 3.6).abs() - 1.8);
    let string = capsule(q, tip, vec3(0.0, 0.5, nock(draw)), [0.2; 2]);
    Sample::new(limb, steel)
        .union(lashing, leather)
        .union(q.distance(tip) - 1.05, brass)
        .union(string, |_| Finish::matte(CORD).glowing(CORD * 0.2))
}

fn bolt(p: Vec3) -> Sample {
    const VANE: [[f32; 2]; 4] = [[0.0, 1.2], [1.9, 1.0], [1.8, 4.5], [0.0, 8.0]];
    const HEAD: [[f32; 2]; 3] = [[-1.7, 30.0], [1.7, 30.0], [0.0, 35.5]];
    let spoke = polar_repeat(p.yx(), 3);
    let vanes = extrude(
        polygon(spoke.with_y(p.z), &VANE),
        spoke.y,
        [-0.1, 0.1],
        0.05,
    );
    let head = extrude(polygon(p.xz(), &HEAD), p.y, [-0.3, 0.3], 0.25);
    let shaft = cylinder(p, 0.0, 0.5, [0.3, 31.0]);
    Sample::new(shaft, |_| Finish::satin(SHAFT, 0.2))
        .union(vanes, |_| Finish::matte(FEATHER).glowing(FEATHER * 0.25))
        .union(head, steel)
}
