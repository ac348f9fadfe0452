//! A crank gun with six barrels that turn about its origin. The left hand works the crank.
//!
//! One shot is one turn of the crank and a sixth of a turn of the barrels, so the frames loop.

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles, vec3};

use super::hand::{self, HandPose};
use super::view::{MuzzleEffect, gun_frame, seen_at};
use crate::kit::canvas::Canvas;
use crate::kit::color::{Color, rgb};
use crate::kit::curve::{repeat, smoothstep};
use crate::kit::material::{Finish, SurfacePoint, blued_steel, steel, walnut};
use crate::kit::model::{Part, Sample, aim, place};
use crate::kit::sdf2::{polar_repeat, segment};
use crate::kit::sdf3::{capsule, cone, cuboid, cylinder, extrude, smooth_subtract};

const BARRELS: u32 = 6;
const LENGTH: f32 = 38.0;
/// From the axis to the middle of each barrel.
const CLUSTER_RADIUS: f32 = 2.7;
const BREECH_RADIUS: f32 = 4.5;
const CRANK_HUB: Vec3 = vec3(-5.2, -0.4, 4.0);
const CRANK_THROW: f32 = 1.8;
const BRASS: Color = rgb(0xc8983c);
const COPPER: Color = rgb(0xc87040);
const BARREL_STEEL: Color = rgb(0x646874);

const FIST: HandPose = HandPose {
    curls: [
        [54.0, 78.0, 48.0],
        [56.0, 80.0, 48.0],
        [56.0, 80.0, 48.0],
        [52.0, 76.0, 48.0],
    ],
    thumb: [
        vec3(-4.0, -3.0, 4.4),
        vec3(-4.4, -5.0, 7.0),
        vec3(-3.0, -6.0, 9.2),
    ],
    nail: vec3(-0.6, -1.0, 0.0),
    heel: vec3(2.1, -1.8, 3.5),
};

struct RepeaterKeyframe {
    /// How much of one shot's turn has been made, from 0 to 1.
    turn: f32,
    /// From 0 at rest to 1 at the top of the recoil.
    kick: f32,
    effect: MuzzleEffect,
}

#[rustfmt::skip]
const FRAMES: [RepeaterKeyframe; 5] = {
    use {MuzzleEffect::*, RepeaterKeyframe as Key};
    [
        Key { turn: 0.0, kick: 0.0, effect: None },
        Key { turn: 0.15, kick: 0.7, effect: Flash { radius: 70.0, heat: 1.0 } },
        Key { turn: 0.43, kick: 1.0, effect: Flash { radius: 47.0, heat: 0.7 } },
        Key { turn: 0.71, kick: 0.55, effect: Smoke { radius: 16.0, age: 0.1 } },
        Key { turn: 0.93, kick: 0.25, effect: Smoke { radius: 16.0, age: 0.45 } },
    ]
};

pub fn strip() -> Canvas {
    Canvas::strip(&FRAMES.map(paint))
}

fn paint(RepeaterKeyframe { turn, kick, effect }: RepeaterKeyframe) -> Canvas {
    let rest = aim(seen_at([246.0, 192.0, 46.0]), vec3(0.0, -3.0, 125.0));
    let gun = rest * place(vec3(0.0, 0.0, -1.8) * kick, [0.0, 1.4 * kick, 0.0]);
    let cluster = gun * place(Vec3::ZERO, [0.0, 0.0, 360.0 * turn / BARRELS as f32]);
    let crank = gun * place(CRANK_HUB, [0.0, 90.0 - 360.0 * turn, 0.0]);
    let mut parts = vec![
        Part::new(
            cluster,
            [[-4.4, -4.4, 7.0], [4.4, 4.4, LENGTH + 0.5]],
            barrels,
        ),
        Part::new(gun, [[-5.6, -7.0, -22.0], [5.6, 7.0, 10.5]], breech),
        Part::new(
            gun * place(vec3(0.0, 0.0, 3.0), [0.0, 0.0, 32.0]),
            [[-2.0, 3.0, -3.4], [2.0, 11.5, 3.4]],
            hopper,
        ),
        Part::new(crank, [[-10.5, -3.4, -3.4], [1.0, 3.6, 3.4]], crank_shape),
    ];

    let handle = gun.inverse() * crank * Affine3A::from_translation(vec3(-7.4, CRANK_THROW, 0.0));
    let on_handle = place(handle.translation.into(), [14.0, 16.0, -38.0])
        * Affine3A::from_translation(vec3(0.0, 3.0, -8.0));
    let elbow = seen_at([30.0, 360.0, 28.0]);
    parts.extend(hand::left(FIST, gun * on_handle, elbow));
    let muzzle = gun.transform_point3(vec3(0.0, CLUSTER_RADIUS, LENGTH + 4.0));
    gun_frame(parts, muzzle, effect)
}

fn barrels(p: Vec3) -> Sample {
    let around = polar_repeat(p.xy(), BARRELS) - Vec2::X * CLUSTER_RADIUS;
    let tubes = extrude(around.length() - 1.0, p.z, [8.0, LENGTH], 0.15);
    let spindle = cylinder(p, 0.0, 1.0, [8.0, LENGTH - 2.0]);
    // Each clamp follows the barrels, so that its lobes show it turning.
    let lobes = (around.length() - 1.42).min(p.xy().length() - 3.3);
    let clamp = |z: f32| extrude(lobes, p.z, [z - 0.7, z + 0.7], 0.2);
    Sample::new(tubes.min(spindle), |_| Finish::metallic(BARREL_STEEL))
        .union(clamp(19.0).min(clamp(LENGTH - 3.5)), brass)
}

fn breech(p: Vec3) -> Sample {
    let upright = p.xzy();
    let drum = cylinder(p, 0.0, BREECH_RADIUS, [-4.0, 9.5]);
    let staves = 0.12 * smoothstep(0.05, 0.0, repeat(p.xy().to_angle(), 0.52).abs());
    let hoop = |z: f32| cylinder(p, 0.0, BREECH_RADIUS + 0.35, [z - 1.0, z + 1.0]);
    let cap = cone(upright, [-6.2, -4.0], [2.9, BREECH_RADIUS], 0.5);
    let spoke = polar_repeat(p.xy(), 14).extend(p.z);
    let rivet = |z: f32| spoke.distance(vec3(BREECH_RADIUS + 0.25, 0.0, z)) - 0.4;
    let stock = capsule(p, vec3(0.0, -0.6, -6.0), vec3(0.0, -3.4, -19.0), [2.3, 2.7]);
    let ferrule = extrude(stock - 0.2, p.z, [-8.2, -5.0], 0.1);
    let leaf = cuboid(p, [-1.0, 4.0, 8.2], [1.0, 6.3, 8.8], 0.15);
    let notch = segment(p.xy(), [0.0, 5.8], [0.0, 7.0]) - 0.3;
    Sample::new((drum + staves).min(stock), walnut)
        .union(hoop(8.6).min(hoop(-3.2)).min(cap), brass)
        .union(rivet(8.6).min(rivet(-3.2)), steel)
        .union(smooth_subtract(leaf, notch, 0.05).min(ferrule), blued_steel)
}

/// An open rack, down which the cartridges drop.
fn hopper(p: Vec3) -> Sample {
    let throat = cuboid(p, [-1.5, 3.5, -3.0], [1.5, 5.6, 3.0], 0.3);
    let rails = cuboid(
        p.with_z(p.z.abs()),
        [-0.85, 5.0, 2.2],
        [0.85, 10.8, 2.7],
        0.15,
    );
    let round = p.with_y(p.y - (p.y / 1.25).round().clamp(5.0, 8.0) * 1.25);
    let cases = cylinder(round, 0.0, 0.6, [-2.2, 0.8]);
    let bullets = capsule(round, Vec3::Z * 0.6, Vec3::Z * 1.8, [0.55, 0.3]);
    Sample::new(throat.min(rails), blued_steel)
        .union(cases, brass)
        .union(bullets, |_| Finish::metallic(COPPER))
}

/// It turns about x, and its handle points along -x.
fn crank_shape(p: Vec3) -> Sample {
    let teeth = 0.25 * smoothstep(0.3, 0.1, polar_repeat(p.yz(), 14).y.abs());
    let wheel = extrude(p.yz().length() - 2.8 - teeth, p.x, [-0.4, 0.6], 0.1);
    let arm = segment(p.yz(), [0.0; 2], [CRANK_THROW, 0.0]) - 0.8;
    let handle = capsule(
        p,
        vec3(-2.4, CRANK_THROW, 0.0),
        vec3(-9.0, CRANK_THROW, 0.0),
        [1.1; 2],
    );
    Sample::new(wheel * 0.8, brass)
        .union(extrude(arm, p.x, [-1.4, 0.0], 0.2), steel)
        .union(handle, walnut)
}

fn brass(point: SurfacePoint) -> Finish {
    Finish::metallic(BRASS * (1.0 + 0.6 * point.wear()))
}
