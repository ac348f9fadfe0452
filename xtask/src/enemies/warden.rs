//! The boss: an iron golem built round a furnace, with a cannon for one forearm.

use glam::{Affine3A, Vec3, Vec3Swizzles, vec2, vec3};

use super::body::glare;
use super::figure::{Effect, Figure};
use super::skeleton::{Build, Pose, SIDES, Skeleton, on_side};
use super::{Act, photograph};
use crate::kit::canvas::Canvas;
use crate::kit::color::{Color, gradient, palette, rgb};
use crate::kit::curve::{ramp, repeat};
use crate::kit::flat::around;
use crate::kit::material::{
    Finish, Material, Spot, blued_steel, bronze, embers, enamel, gunmetal, ivory, lit, rubber,
    steel,
};
use crate::kit::model::{Part, Sample, place};
use crate::kit::solid::{
    blend, block, carve, cone, ellipsoid, extrude, hoop, lathe, limb, mirrored,
};

const BUILD: Build = Build {
    leg_bone: 5.0,
    arm_bone: 5.6,
    ankle: vec3(4.4, 2.0, 0.0),
    hip_width: 3.4,
    shoulder: vec3(8.2, 11.0, 0.0),
    head: vec3(0.0, 14.7, -2.9),
    stride: 3.8,
};
const EYE: Vec3 = vec3(1.1, 0.3, -2.2);
/// In the space of the chest.
const FURNACE: Vec3 = vec3(0.0, 7.6, -5.0);
/// In the space of the forearm.
const MUZZLE: Vec3 = vec3(0.0, -9.5, 0.0);
const COLD_BORE: Color = rgb(0x140c0c);
const EYE_GLARE: Color = rgb(0xff8020);
const FURNACE_GLARE: Color = rgb(0xffe890);
const RUST: Color = rgb(0x6c4028);
const RED_LEAD: Color = rgb(0x842418);

pub fn strip() -> Canvas {
    photograph(128, 1.9, figure)
}

fn figure(act: Act, floor: Affine3A) -> Figure {
    let mut skeleton = BUILD.posed(&pose(act), floor);
    if act.is_down() {
        // The helm comes off, and bounces once.
        let height = if act == Act::Land { 7.0 } else { 3.0 };
        skeleton.head = floor * place(vec3(5.0, height, -7.2), [20.0, -10.0, 22.0]);
    }
    let fire: Material = match act {
        _ if act.is_attack() => |spot| blaze(spot, 0.9),
        Act::Land => embers,
        Act::Corpse => |spot| blaze(spot, -0.05),
        _ => |spot| blaze(spot, 0.52),
    };
    let bore: Material = if act.is_attack() {
        fire
    } else {
        |_| lit(COLD_BORE)
    };

    let mut figure = Figure::default();
    figure.add(head_and_trunk(&skeleton, fire));
    add_arms(&mut figure, &skeleton, bore);
    add_legs(&mut figure, &skeleton);
    flares(&mut figure, act, &skeleton);
    figure
}

fn head_and_trunk(skeleton: &Skeleton, fire: Material) -> [Part; 3] {
    let helm_bounds = [[-5.5, -3.5, -3.5], [5.5, 5.0, 3.5]];
    let boiler_bounds = [[-8.0, 0.0, -7.5], [8.0, 19.5, 8.0]];
    let pelvis_bounds = [[-6.0, -4.5, -4.5], [6.0, 3.5, 4.5]];
    [
        Part::new(skeleton.head, helm_bounds, move |p| helm(p, fire)),
        Part::new(skeleton.chest, boiler_bounds, move |p| boiler(p, fire)),
        Part::new(skeleton.pelvis, pelvis_bounds, pelvis),
    ]
}

fn add_arms(figure: &mut Figure, skeleton: &Skeleton, bore: Material) {
    let [gun_arm, fist_arm] = skeleton.arms;
    let cannon_bounds = [[-3.8, -10.5, -3.8], [3.8; 3]];
    figure.add([
        Part::new(gun_arm.upper, [[-2.6, -8.0, -2.6], [2.6; 3]], piston),
        Part::new(gun_arm.lower, cannon_bounds, move |p| cannon(p, bore)),
    ]);
    figure.add(fist_arm.parts(4.2, piston, gauntlet));
    for side in SIDES {
        let shoulder = place(on_side(BUILD.shoulder, side), [0.0, 0.0, 24.0 * side]);
        let bounds = [[-4.6, -3.0, -4.6], [4.6, 6.5, 4.6]];
        figure.add([Part::new(skeleton.chest * shoulder, bounds, pauldron)]);
    }
}

fn add_legs(figure: &mut Figure, skeleton: &Skeleton) {
    for leg in &skeleton.legs {
        figure.add(leg.parts(3.6, piston, greave));
    }
    for ankle in skeleton.feet() {
        let bounds = [[-3.0, -2.5, -5.2], [3.0, 1.5, 3.0]];
        figure.add([Part::new(ankle, bounds, sabaton)]);
    }
}

fn pose(act: Act) -> Pose {
    let aiming = Pose {
        hands: [vec3(-10.0, 8.0, -7.5), vec3(12.0, 3.0, -3.0)],
        chest: [-12.0, 3.0, 0.0],
        head: [12.0, 0.0, 0.0],
        ..BUILD.braced()
    };
    let wrecked = Pose {
        pelvis: vec3(0.0, 3.2, 11.0),
        tumble: [0.0, 90.0, 0.0],
        chest: [2.0, 0.0, 0.0],
        head: [0.0; 3],
        hands: [vec3(-5.5, 19.0, 1.0), vec3(11.0, 1.0, -2.0)],
        feet: [vec3(-5.0, 2.5, 21.0), vec3(8.0, 2.5, 20.0)],
    };
    match act {
        Act::Walk(step) => {
            let walking = BUILD.walking(step);
            Pose {
                hands: [walking.hands[0] + vec3(1.2, 1.4, -1.5), walking.hands[1]],
                ..walking
            }
        }
        Act::Threaten => Pose {
            hands: [vec3(-9.5, 12.0, -7.0), vec3(9.5, 12.5, -7.0)],
            chest: [0.0, -4.0, 0.0],
            ..BUILD.braced()
        },
        Act::Aim => aiming,
        Act::Strike => Pose {
            chest: [-6.0, -4.0, 2.0],
            ..aiming
        },
        Act::Flinch => Pose {
            hands: BUILD.walking(1).hands,
            ..BUILD.struck(0.5)
        },
        Act::Reel => Pose {
            hands: [vec3(-9.0, 6.0, -7.5), vec3(11.0, 13.0, -6.0)],
            ..BUILD.struck(-0.7)
        },
        Act::Buckle => Pose {
            pelvis: Vec3::Y * 8.5,
            hands: [vec3(-10.0, 3.0, -4.0), vec3(10.0, 1.0, -3.0)],
            ..BUILD.kneeling()
        },
        Act::Fall => Pose {
            tumble: [0.0, 22.0, 0.0],
            ..pose(Act::Buckle)
        },
        Act::Land => Pose {
            pelvis: vec3(0.0, 1.8, 10.0),
            tumble: [0.0, 78.0, 0.0],
            ..wrecked
        },
        Act::Corpse => wrecked,
    }
}

fn flares(figure: &mut Figure, act: Act, skeleton: &Skeleton) {
    let muzzle = skeleton.arms[0].lower.transform_point3(MUZZLE);
    let on_chest = |x, y| skeleton.chest.transform_point3(FURNACE + vec3(x, y, 0.0));
    match act {
        Act::Aim => figure.flare(Effect::Fireball, muzzle, 3.2),
        Act::Strike => figure.flare(Effect::Flash, muzzle, 9.0),
        Act::Flinch => figure.flare(Effect::Flash, on_chest(4.0, 3.5), 3.5),
        Act::Reel => {
            figure.flare(Effect::Flash, on_chest(0.0, 0.0), 8.0);
            figure.flare(Effect::Flash, on_chest(7.0, 6.0), 4.0);
        }
        Act::Buckle => {
            figure.flare(Effect::Fireball, on_chest(-5.0, 4.0), 6.0);
            figure.flare(Effect::Flame, on_chest(0.5, -1.0), 6.5);
            figure.flare(Effect::Flash, on_chest(6.0, -4.0), 5.0);
        }
        Act::Fall => {
            figure.flare(Effect::Flash, on_chest(0.0, 3.0), 13.5);
            figure.flare(Effect::Smoke, on_chest(-3.0, 9.0), 7.0);
        }
        Act::Land => {
            figure.flare(Effect::Flame, on_chest(0.0, 0.0) + Vec3::Y * 11.0, 6.0);
            figure.flare(Effect::Smoke, on_chest(1.0, 0.0) + Vec3::Y * 20.0, 7.5);
        }
        Act::Walk(_) | Act::Threaten | Act::Corpse => {}
    }
    if act.is_attack() {
        glare(figure, skeleton.head, EYE, EYE_GLARE);
        figure.flare(Effect::Glow(FURNACE_GLARE), on_chest(0.0, 0.0), 4.5);
    }
}

/// A ring of `count` rivets about the upright axis.
fn rivets(p: Vec3, y: f32, radius: f32, count: u32) -> f32 {
    let folded = around(p.xz(), count).extend(p.y);
    folded.distance(vec3(radius, 0.0, y)) - 0.36
}

fn helm(p: Vec3, fire: Material) -> Sample {
    let q = mirrored(p);
    let sides = cone(p, [-2.6, 1.6], [2.7, 2.5], 0.3);
    let crown = p.distance(Vec3::Y * 0.8) - 2.3;
    let pot = blend(sides, crown, 0.4);
    let slit = ((p.y - 0.3 * q.x).abs() - 0.42).max((q.x - 1.2).abs() - 0.85);
    let breaths = (repeat(p.x - 0.45, 0.9).abs() - 0.18)
        .max((p.y + 1.5).abs() - 0.6)
        .max(q.x - 1.7);
    let ridge = (p.y - 0.85 - 0.3 * q.x).abs() - 0.35;
    let nasal = (q.x - 0.3).max(-0.6 - p.y);
    let brow = (pot - 0.3).max(ridge.min(nasal));
    let horn_root = limb(q, vec3(2.2, 1.0, 0.0), vec3(4.1, 1.8, -0.6), [0.95, 0.65]);
    let horn_tip = limb(q, vec3(4.1, 1.8, -0.6), vec3(4.5, 3.4, -1.4), [0.65, 0.1]);
    let horns = horn_root.min(horn_tip);
    let openings = slit.min(breaths).max(p.z);
    let inside = cone(p, [-2.3, 1.4], [2.25; 2], 0.2);
    Sample::new(carve(pot, openings, 0.1), iron)
        .with(inside, fire)
        .with(brow, blued_steel)
        .with(horns, ivory)
}

fn boiler(p: Vec3, fire: Material) -> Sample {
    let q = mirrored(p);
    let barrel = ellipsoid(p - Vec3::Y * 8.6, vec3(7.2, 6.2, 5.4));
    let waist = cone(p, [1.0, 6.0], [3.4, 4.6], 0.5);
    let shell = blend(barrel, waist, 1.0);
    // Lying on its back, so that the shapes that turn about y serve for the furnace door.
    let door = (p - FURNACE).xzy();
    let mouth = cone(door, [-3.0, 1.4], [3.3; 2], 0.1);
    let coals = cone(door, [0.5, 1.6], [3.4; 2], 0.1);
    let grate = vec2(repeat(door.x - 0.75, 1.5), door.y + 0.4).length() - 0.3;
    let bars = grate.max(lathe(door).x - 3.5);
    let ring = (lathe(door).x - 3.75).abs() - 0.55;
    let frame = extrude(ring, door.y, [-0.8, 2.0], 0.25);
    let yoke = (shell - 0.35).max(10.8 - 0.25 * q.x - p.y);
    let band = extrude(shell - 0.3, p.y, [3.2, 4.2], 0.1);
    let stack = q - vec3(4.0, 0.0, 4.4);
    let pipe = cone(stack, [6.0, 17.1], [1.6, 1.3], 0.3);
    let flue = cone(stack, [15.8, 20.0], [0.9; 2], 0.1);
    let chimneys = carve(pipe, flue, 0.1);
    let collars = hoop(stack, 16.8, 1.45, 0.45)
        .min(hoop(stack, 14.2, 1.4, 0.3))
        .min(hoop(stack, 8.0, 1.5, 0.3));
    let rows = p.with_y(repeat(p.y, 1.3));
    let louvres = block(rows, [-1.7, -0.3, 4.0], [1.7, 0.3, 5.5], 0.1);
    let vents = louvres.max((p.y - 7.8).abs() - 1.9);
    Sample::new(carve(shell, mouth, 0.2), iron)
        .with(carve(yoke, mouth, 0.2), livery)
        .with(coals.min(vents), fire)
        .with(chimneys, blued_steel)
        .with(bars, rubber)
        .with(frame.min(band).min(collars), bronze)
        .with(rivets(door, -0.8, 3.75, 10), steel)
}

fn pelvis(p: Vec3) -> Sample {
    let girdle = cone(p * vec3(1.0, 1.0, 1.25), [-1.2, 1.6], [5.3, 4.2], 0.4) / 1.25;
    let tapered = mirrored(p) - Vec3::X * 0.2 * p.y;
    let slab = block(tapered, [-2.0, -4.0, -4.2], [2.3, 0.6, 4.2], 0.5);
    let tasset = slab.max(3.2 - p.z.abs());
    let boss = p.distance(vec3(0.0, -0.9, -3.9)) - 0.9;
    Sample::new(girdle, iron)
        .with(tasset, livery)
        .with(boss, bronze)
}

fn pauldron(p: Vec3) -> Sample {
    let dome = ellipsoid(p, vec3(3.8, 3.5, 3.9)).max(-p.y);
    let lame = cone(p, [-1.7, 0.0], [3.7, 3.2], 0.3);
    let spike = limb(p, Vec3::Y * 3.0, Vec3::Y * 5.8, [1.0, 0.12]);
    Sample::new(dome, livery)
        .with(lame, iron)
        .with(hoop(p, 0.0, 3.8, 0.42), bronze)
        .with(rivets(p, 1.2, 3.6, 12).min(spike), steel)
}

/// An upper arm or a thigh.
fn piston(p: Vec3) -> Sample {
    let bellows = cone(p, [-5.0, 0.0], [1.6; 2], 0.2) + 0.4 * repeat(p.y, 0.8).abs();
    let housing = cone(p, [-3.0, 1.0], [2.1, 2.3], 0.5);
    Sample::new(housing, iron).with(bellows, gunmetal)
}

fn cannon(p: Vec3, bore: Material) -> Sample {
    let breech = cone(p, [-4.2, 1.8], [3.0, 2.7], 1.0);
    let hollow = cone(p, [-12.0, MUZZLE.y + 1.2], [1.75; 2], 0.1);
    let tube = cone(p, [MUZZLE.y, -3.0], [2.2, 2.5], 0.2);
    let bands = hoop(p, MUZZLE.y + 0.3, 2.35, 0.55)
        .min(hoop(p, -6.6, 2.3, 0.35))
        .min(hoop(p, -3.8, 2.8, 0.42));
    let material = if hollow < 0.1 { bore } else { gunmetal };
    Sample::new(carve(tube, hollow, 0.1), material)
        .with(breech, livery)
        .with(bands, bronze)
        .with(rivets(p, -2.2, 2.9, 10), steel)
}

fn gauntlet(p: Vec3) -> Sample {
    let grooves = 0.3 * ramp(0.25, 0.0, repeat(p.x, 1.1).abs()) * ramp(-6.0, -7.0, p.y);
    let fist = block(p, [-2.3, -8.8, -2.1], [2.3, -4.8, 2.1], 1.0) + grooves;
    let vambrace = cone(p, [-4.6, 1.2], [2.8, 2.0], 0.6);
    Sample::new(vambrace, livery)
        .with(fist * 0.8, iron)
        .with(hoop(p, -4.4, 2.6, 0.42), bronze)
        .with(rivets(p, -3.0, 2.55, 8), steel)
}

fn greave(p: Vec3) -> Sample {
    let knee = ellipsoid(p + Vec3::Z * 1.2, vec3(2.0, 1.9, 1.7));
    let shin = cone(p, [-5.2, -0.5], [2.8, 2.1], 0.4);
    Sample::new(shin, iron)
        .with(knee, livery)
        .with(hoop(p, -4.3, 2.65, 0.35), bronze)
        .with(rivets(p, -3.1, 2.45, 10), steel)
}

fn sabaton(p: Vec3) -> Sample {
    let toes = 0.35 * ramp(0.3, 0.0, (p.x.abs() - 0.85).abs()) * ramp(-1.5, -3.0, p.z);
    let instep = (p.y - 0.45 * p.z - 1.6) * 0.9;
    let foot = block(p, [-2.6, -2.0, -4.7], [2.6, 0.8, 2.5], 0.5).max(instep);
    Sample::new((foot + toes) * 0.8, iron)
}

fn iron(spot: Spot) -> Finish {
    let metal = gunmetal(spot);
    let rust = ramp(0.15, 0.6, spot.mottle(0.6));
    Finish {
        color: (metal.color * 0.8).lerp(RUST, 0.7 * rust),
        metal: 0.55 - 0.35 * rust,
        ..metal
    }
}

/// Red lead, chipped through to the iron.
fn livery(spot: Spot) -> Finish {
    let is_chipped = spot.mottle(1.1) + 0.3 * spot.wear() > 0.5;
    if is_chipped {
        iron(spot)
    } else {
        enamel(spot, RED_LEAD)
    }
}

fn blaze(spot: Spot, heat: f32) -> Finish {
    const HEATS: [Color; 5] = palette([0x180808, 0xa02008, 0xf87014, 0xffd048, 0xffffe0]);
    lit(gradient(&HEATS, heat + 0.35 * spot.mottle(0.9)))
}
