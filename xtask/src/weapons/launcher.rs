//! A rocket launcher, loaded at the muzzle, out of sight. Its origin is on the bore.

use glam::{Affine3A, Vec3, Vec3Swizzles, vec2, vec3};

use super::shotgun::cradling_hand;
use super::view::{MuzzleEffect, gun_frame, seen_at};
use crate::kit::canvas::Canvas;
use crate::kit::color::{Color, rgb};
use crate::kit::curve::{repeat, smoothstep};
use crate::kit::material::{Finish, SurfacePoint, blued_steel, brass, lit, steel, walnut};
use crate::kit::model::{Part, Sample, aim, place};
use crate::kit::sdf2::{polar_repeat, rect};
use crate::kit::sdf3::{capsule, cone, cuboid, cylinder, ellipsoid, extrude, torus};

const LENGTH: f32 = 30.0;
const RADIUS: f32 = 4.2;
const IRON: Color = rgb(0x50545c);
const WARHEAD: Color = rgb(0xd02820);
const READY: Color = rgb(0x70f060);
const EMPTY: Color = rgb(0x701410);

struct LauncherKeyframe {
    /// From 0 at rest to 1 at the top of the recoil.
    kick: f32,
    /// From 0 when aimed to 1 when lowered for loading.
    dip: f32,
    is_loaded: bool,
    effect: MuzzleEffect,
}

#[rustfmt::skip]
const FRAMES: [LauncherKeyframe; 10] = {
    use {LauncherKeyframe as Key, MuzzleEffect::*};
    [
        Key { kick: 0.0, dip: 0.0, is_loaded: true, effect: None },
        Key { kick: 0.4, dip: 0.0, is_loaded: false, effect: Flash { radius: 92.0, heat: 1.0 } },
        Key { kick: 1.0, dip: 0.0, is_loaded: false, effect: Flash { radius: 62.0, heat: 0.5 } },
        Key { kick: 0.6, dip: 0.1, is_loaded: false, effect: Smoke { radius: 28.0, age: 0.1 } },
        Key { kick: 0.1, dip: 0.5, is_loaded: false, effect: Smoke { radius: 22.0, age: 0.6 } },
        Key { kick: 0.0, dip: 0.9, is_loaded: false, effect: None },
        Key { kick: 0.0, dip: 1.15, is_loaded: false, effect: None },
        Key { kick: 0.2, dip: 1.0, is_loaded: true, effect: None },
        Key { kick: 0.0, dip: 0.6, is_loaded: true, effect: None },
        Key { kick: 0.0, dip: 0.2, is_loaded: true, effect: None },
    ]
};

pub fn strip() -> Canvas {
    Canvas::strip(&FRAMES.map(paint))
}

fn paint(keyframe: LauncherKeyframe) -> Canvas {
    let LauncherKeyframe {
        kick,
        dip,
        is_loaded,
        effect,
    } = keyframe;
    let rest = aim(seen_at([246.0, 214.0, 41.0]), vec3(0.0, -3.0, 112.0));
    let recoil = place(vec3(0.0, -0.5, -5.5) * kick, [0.0, 6.0 * kick, 0.0]);
    let lowered = place(vec3(1.0, -6.0, 0.0) * dip, [-24.0 * dip, -14.0 * dip, 0.0]);
    let gun = rest * recoil * lowered;
    let forend = gun * place(vec3(-1.6, -2.4, -1.0), [0.0, 0.0, 14.0]);
    let tube_bounds = [[-6.0, -6.0, -24.0], [6.0, 6.0, LENGTH + 0.5]];
    let sight_bounds = [[-7.0, 0.0, -1.0], [1.0, 9.5, 26.0]];
    let mut parts = vec![
        Part::new(gun, tube_bounds, tube),
        Part::new(gun, sight_bounds, move |p| sights(p, is_loaded)),
        Part::new(forend, [[-3.2, -7.0, 8.0], [3.2, 0.0, 24.0]], grip),
    ];
    parts.extend(cradling_hand(forend));
    if is_loaded {
        let seated = gun * Affine3A::from_translation(Vec3::Z * LENGTH);
        let bounds = [[-4.6, -4.6, -1.0], [4.6, 4.6, 21.0]];
        parts.push(Part::new(seated, bounds, warhead));
    }
    let muzzle = gun.transform_point3(Vec3::Z * (LENGTH + 6.0));
    gun_frame(parts, muzzle, effect)
}

fn tube(p: Vec3) -> Sample {
    let upright = p.xzy();
    let barrel = cylinder(p, 0.0, RADIUS, [-23.0, LENGTH - 1.0]);
    let bell = cone(upright, [LENGTH - 6.0, LENGTH], [RADIUS + 0.1, 5.3], 0.2);
    let hoop = |z: f32| cylinder(p, 0.0, RADIUS + 0.45, [z - 0.9, z + 0.9]);
    let hoops = hoop(-4.0).min(hoop(5.0)).min(hoop(19.0));
    let spoke = polar_repeat(p.xy(), 12);
    let stud = |z: f32| spoke.extend(p.z).distance(vec3(RADIUS + 0.35, 0.0, z)) - 0.42;
    let studs = stud(-4.0).min(stud(5.0)).min(stud(19.0));
    let slots = rect(vec2(spoke.y, p.z), [0.0, 8.5], [0.0, 15.5]) - 0.45;
    let jacket = cylinder(p, 0.0, RADIUS + 0.3, [5.0, 19.0]).max(-slots);
    let ribs = 0.15 * smoothstep(0.3, 0.0, repeat(p.z, 1.8).abs());
    let cheek_rest = cylinder(p, 0.0, RADIUS + 0.25, [-22.0, -4.0]) + ribs;
    Sample::new(barrel, iron)
        .union(jacket, |point| Finish::metallic(iron(point).color * 1.8))
        .union(bell.min(hoops), polished_brass)
        .union(studs, steel)
        .union(cheek_rest, walnut)
}

/// A ring and a bead, and a lamp that tells whether it is loaded.
fn sights(p: Vec3, is_loaded: bool) -> Sample {
    let middle = vec3(-2.6, 6.6, 5.0);
    let ring = torus((p - middle).xzy(), 0.0, 1.8, 0.26);
    let wires = (p - middle).abs();
    let cross = vec2(wires.x.min(wires.y), wires.z).length() - 0.09;
    let stem = capsule(p, vec3(-1.6, 4.0, 5.0), vec3(-2.0, 4.8, 5.0), [0.4; 2]);
    let bead = vec3(-2.0, 6.6, 24.5);
    let post = capsule(p, vec3(-1.4, 4.0, 24.5), bead, [0.4, 0.22]);
    let housing = cuboid(p, [-4.8, 1.2, -0.6], [-2.2, 3.9, 3.2], 0.4);
    let lamp = p.distance(vec3(-3.7, 2.9, -0.4)) - 0.75;
    let metal = ring.min(cross.max(wires.length() - 1.8)).min(stem);
    let sample = Sample::new(metal.min(post).min(housing), blued_steel);
    let sample = sample.union(p.distance(bead) - 0.5, brass);
    if is_loaded {
        sample.union(lamp, |_| lit(READY))
    } else {
        sample.union(lamp, |_| Finish::satin(EMPTY, 0.5))
    }
}

fn grip(p: Vec3) -> Sample {
    let section = rect(p.xy(), [-0.6, -4.3], [0.6, -2.6]) - 2.35;
    Sample::new(extrude(section, p.z, [9.0, 23.5], 0.9), walnut)
}

fn warhead(p: Vec3) -> Sample {
    let body = ellipsoid(p - Vec3::Z * 7.0, vec3(4.4, 4.4, 12.0)).max(-p.z);
    let fuse = capsule(p, Vec3::Z * 17.0, Vec3::Z * 20.0, [1.0, 0.6]);
    Sample::new(body, |_| Finish::satin(WARHEAD, 0.4)).union(fuse, steel)
}

/// Unmottled, as is the brass: so wide a tube would otherwise double the size of the strip.
fn iron(point: SurfacePoint) -> Finish {
    Finish::metallic(IRON * (1.0 + 1.5 * point.wear()))
}

fn polished_brass(point: SurfacePoint) -> Finish {
    const BRASS: Color = rgb(0xc8983c);
    Finish::metallic(BRASS * (1.0 + 0.6 * point.wear()))
}
