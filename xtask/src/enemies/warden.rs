//! The boss: an iron golem built round a furnace, with a cannon for one forearm.

use glam::{Affine3A, Vec3, Vec3Swizzles, vec2, vec3};

use super::body::{gilt, glare, groove, studs};
use super::figure::{Effect, Figure};
use super::skeleton::{BipedPose, Rig, SIDES, Skeleton, on_side};
use super::{Action, sprite_sheet};
use crate::kit::canvas::Canvas;
use crate::kit::color::{Color, gradient, palette, rgb};
use crate::kit::curve::{repeat, smoothstep};
use crate::kit::material::{Finish, Material, SurfacePoint, embers, ivory, lit, rubber};
use crate::kit::model::{Part, Sample, place};
use crate::kit::sdf3::{
    capsule, cone, cuboid, ellipsoid, extrude, lathe, mirrored, smooth_subtract, smooth_union,
    torus,
};

const RIG: Rig = Rig {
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
const IRON: Color = rgb(0x6c7080);
const STEEL: Color = rgb(0xc4c8d0);
const RUST: Color = rgb(0x84502c);
const RED_LEAD: Color = rgb(0xc02c1c);

pub fn strip() -> Canvas {
    sprite_sheet(256, 1.9, figure)
}

fn figure(action: Action, floor: Affine3A) -> Figure {
    let mut skeleton = RIG.posed(&pose(action), floor);
    if action.is_down() {
        // The helm comes off, and bounces once.
        let height = if action == Action::Land { 7.0 } else { 3.0 };
        skeleton.head = floor * place(vec3(5.0, height, -7.2), [20.0, -10.0, 22.0]);
    }
    let fire: Material = match action {
        _ if action.is_attack() => |point| blaze(point, 0.9),
        Action::Land => embers,
        Action::Corpse => |point| blaze(point, -0.05),
        _ => |point| blaze(point, 0.52),
    };
    let bore: Material = if action.is_attack() {
        fire
    } else {
        |_| lit(COLD_BORE)
    };

    let mut figure = Figure::default();
    figure.add(head_and_trunk(&skeleton, fire));
    add_arms(&mut figure, &skeleton, bore);
    add_legs(&mut figure, &skeleton);
    add_effects(&mut figure, action, &skeleton);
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
        let shoulder = place(on_side(RIG.shoulder, side), [0.0, 0.0, 24.0 * side]);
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

fn pose(action: Action) -> BipedPose {
    let aiming = BipedPose {
        hands: [vec3(-10.0, 8.0, -7.5), vec3(12.0, 3.0, -3.0)],
        chest: [-12.0, 3.0, 0.0],
        head: [12.0, 0.0, 0.0],
        ..RIG.braced()
    };
    let wrecked = BipedPose {
        pelvis: vec3(0.0, 3.2, 11.0),
        tumble: [0.0, 90.0, 0.0],
        chest: [2.0, 0.0, 0.0],
        head: [0.0; 3],
        hands: [vec3(-5.5, 19.0, 1.0), vec3(11.0, 1.0, -2.0)],
        feet: [vec3(-5.0, 2.5, 21.0), vec3(8.0, 2.5, 20.0)],
    };
    match action {
        Action::Walk(step) => {
            let walking = RIG.walking(step);
            BipedPose {
                hands: [walking.hands[0] + vec3(1.2, 1.4, -1.5), walking.hands[1]],
                ..walking
            }
        }
        Action::Threaten => BipedPose {
            hands: [vec3(-9.5, 12.0, -7.0), vec3(9.5, 12.5, -7.0)],
            chest: [0.0, -4.0, 0.0],
            ..RIG.braced()
        },
        Action::Aim => aiming,
        Action::Strike => BipedPose {
            chest: [-6.0, -4.0, 2.0],
            ..aiming
        },
        Action::Flinch => BipedPose {
            hands: RIG.walking(1).hands,
            ..RIG.struck(0.8)
        },
        Action::Stagger => BipedPose {
            hands: [vec3(-9.0, 6.0, -7.5), vec3(11.0, 13.0, -6.0)],
            ..RIG.struck(-0.7)
        },
        Action::Buckle => BipedPose {
            pelvis: Vec3::Y * 8.5,
            hands: [vec3(-10.0, 3.0, -4.0), vec3(10.0, 1.0, -3.0)],
            ..RIG.kneeling()
        },
        Action::Fall => BipedPose {
            tumble: [0.0, 22.0, 0.0],
            ..pose(Action::Buckle)
        },
        Action::Land => BipedPose {
            pelvis: vec3(0.0, 1.8, 10.0),
            tumble: [0.0, 78.0, 0.0],
            ..wrecked
        },
        Action::Corpse => wrecked,
    }
}

fn add_effects(figure: &mut Figure, action: Action, skeleton: &Skeleton) {
    let muzzle = skeleton.arms[0].lower.transform_point3(MUZZLE);
    let on_chest = |x, y| skeleton.chest.transform_point3(FURNACE + vec3(x, y, 0.0));
    match action {
        Action::Aim => figure.add_effect(Effect::Fireball, muzzle, 3.2),
        Action::Strike => figure.add_effect(Effect::Flash, muzzle, 9.0),
        Action::Flinch => figure.add_effect(Effect::Sparks { age: 0.2 }, on_chest(4.0, 3.5), 7.0),
        Action::Stagger => {
            figure.add_effect(Effect::Flash, on_chest(0.0, 0.0), 8.0);
            figure.add_effect(Effect::Flash, on_chest(7.0, 6.0), 4.0);
        }
        Action::Buckle => {
            figure.add_effect(Effect::Fireball, on_chest(-5.0, 4.0), 6.0);
            figure.add_effect(Effect::Flame, on_chest(0.5, -1.0), 6.5);
            figure.add_effect(Effect::Flash, on_chest(6.0, -4.0), 5.0);
        }
        Action::Fall => {
            figure.add_effect(Effect::Flash, on_chest(0.0, 3.0), 13.5);
            figure.add_effect(Effect::Smoke, on_chest(-3.0, 9.0), 7.0);
        }
        Action::Land => {
            figure.add_effect(Effect::Flame, on_chest(0.0, 0.0) + Vec3::Y * 11.0, 6.0);
            figure.add_effect(Effect::Smoke, on_chest(1.0, 0.0) + Vec3::Y * 20.0, 7.5);
        }
        Action::Walk(_) | Action::Threaten | Action::Corpse => {}
    }
    if action.is_attack() {
        glare(figure, skeleton.head, EYE, EYE_GLARE);
        figure.add_effect(Effect::Glow(FURNACE_GLARE), on_chest(0.0, 0.0), 4.5);
    }
}

/// A ring of `count` rivets about the upright axis.
fn rivets(p: Vec3, y: f32, radius: f32, count: u32) -> f32 {
    studs(p, y, radius, count, 0.33)
}

fn helm(p: Vec3, fire: Material) -> Sample {
    let q = mirrored(p);
    let sides = cone(p, [-2.6, 1.6], [2.7, 2.5], 0.3);
    let crown = p.distance(Vec3::Y * 0.8) - 2.3;
    let pot = smooth_union(sides, crown, 0.4);
    let slant = (p.y - 0.3 * q.x).abs() - 0.42;
    let eye_width = (q.x - 1.2).abs() - 0.85;
    let slit = slant.max(eye_width);
    let slots = repeat(p.x - 0.45, 0.9).abs() - 0.18;
    let breaths = slots.max((p.y + 1.5).abs() - 0.6).max(q.x - 1.7);
    let ridge = (p.y - 0.85 - 0.3 * q.x).abs() - 0.35;
    let nasal = (q.x - 0.3).max(-0.6 - p.y);
    let brow = (pot - 0.3).max(ridge.min(nasal));
    let horn_root = capsule(q, vec3(2.2, 1.0, 0.0), vec3(4.1, 1.8, -0.6), [0.95, 0.65]);
    let horn_tip = capsule(q, vec3(4.1, 1.8, -0.6), vec3(4.5, 3.4, -1.4), [0.65, 0.1]);
    let horns = horn_root.min(horn_tip);
    let openings = slit.min(breaths).max(p.z);
    let inside = cone(p, [-2.3, 1.4], [2.25; 2], 0.2);
    Sample::new(smooth_subtract(pot, openings, 0.1), iron)
        .union(inside, fire)
        .union(brow, black_iron)
        .union(horns, ivory)
}

fn boiler(p: Vec3, fire: Material) -> Sample {
    let q = mirrored(p);
    let barrel = ellipsoid(p - Vec3::Y * 8.6, vec3(7.2, 6.2, 5.4));
    let waist = cone(p, [1.0, 6.0], [3.4, 4.6], 0.5);
    let shell = smooth_union(barrel, waist, 1.0);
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
    let chimneys = smooth_subtract(pipe, flue, 0.1);
    let collars = torus(stack, 16.8, 1.45, 0.45)
        .min(torus(stack, 14.2, 1.4, 0.3))
        .min(torus(stack, 8.0, 1.5, 0.3));
    let rows = p.with_y(repeat(p.y, 1.3));
    let louvres = cuboid(rows, [-1.7, -0.3, 4.0], [1.7, 0.3, 5.5], 0.1);
    let vents = louvres.max((p.y - 7.8).abs() - 1.9);
    let seams = 0.12 * groove(q.x - 2.6, 2.6);
    let yoke_rivets = vec3(shell - 0.35, 11.4 - 0.25 * q.x - p.y, repeat(p.x, 1.3)).length() - 0.26;
    Sample::new(smooth_subtract(shell + seams, mouth, 0.2), iron)
        .union(yoke_rivets.max(0.6 - mouth), steel)
        .union(smooth_subtract(yoke, mouth, 0.2), livery)
        .union(coals.min(vents), fire)
        .union(chimneys, black_iron)
        .union(bars, rubber)
        .union(frame.min(band).min(collars), gilt)
        .union(rivets(door, -0.8, 3.75, 10), steel)
}

fn pelvis(p: Vec3) -> Sample {
    let girdle = cone(p * vec3(1.0, 1.0, 1.25), [-1.2, 1.6], [5.3, 4.2], 0.4) / 1.25;
    let tapered = mirrored(p) - Vec3::X * 0.2 * p.y;
    let slab = cuboid(tapered, [-2.0, -4.0, -4.2], [2.3, 0.6, 4.2], 0.5);
    let tasset = slab.max(3.2 - p.z.abs());
    let boss = p.distance(vec3(0.0, -0.9, -3.9)) - 0.9;
    Sample::new(girdle, iron)
        .union(tasset, livery)
        .union(boss, gilt)
}

fn pauldron(p: Vec3) -> Sample {
    let dome = ellipsoid(p, vec3(3.8, 3.5, 3.9)).max(-p.y);
    let lame = cone(p, [-1.7, 0.0], [3.7, 3.2], 0.3);
    let spike = capsule(p, Vec3::Y * 3.0, Vec3::Y * 5.8, [1.0, 0.12]);
    Sample::new(dome, livery)
        .union(lame, iron)
        .union(torus(p, 0.0, 3.8, 0.42), gilt)
        .union(rivets(p, 1.2, 3.6, 12).min(spike), steel)
}

/// An upper arm or a thigh.
fn piston(p: Vec3) -> Sample {
    let bellows = cone(p, [-5.0, 0.0], [1.6; 2], 0.2) + 0.4 * repeat(p.y, 0.8).abs();
    let housing = cone(p, [-3.0, 1.0], [2.1, 2.3], 0.5);
    Sample::new(housing, iron).union(bellows, black_iron)
}

fn cannon(p: Vec3, bore: Material) -> Sample {
    let breech = cone(p, [-4.2, 1.8], [3.0, 2.7], 1.0);
    let hollow = cone(p, [-12.0, MUZZLE.y + 1.2], [1.75; 2], 0.1);
    let tube = cone(p, [MUZZLE.y, -3.0], [2.2, 2.5], 0.2);
    let bands = torus(p, MUZZLE.y + 0.3, 2.35, 0.55)
        .min(torus(p, -6.6, 2.3, 0.35))
        .min(torus(p, -3.8, 2.8, 0.42));
    let material = if hollow < 0.1 { bore } else { iron };
    Sample::new(smooth_subtract(tube, hollow, 0.1), material)
        .union(breech, livery)
        .union(bands, gilt)
        .union(rivets(p, -2.2, 2.9, 10), steel)
}

fn gauntlet(p: Vec3) -> Sample {
    let grooves = 0.3 * smoothstep(0.25, 0.0, repeat(p.x, 1.1).abs()) * smoothstep(-6.0, -7.0, p.y);
    let fist = cuboid(p, [-2.3, -8.8, -2.1], [2.3, -4.8, 2.1], 1.0) + grooves;
    let vambrace = cone(p, [-4.6, 1.2], [2.8, 2.0], 0.6);
    Sample::new(vambrace, livery)
        .union(fist * 0.8, iron)
        .union(torus(p, -4.4, 2.6, 0.42), gilt)
        .union(rivets(p, -3.0, 2.55, 8), steel)
}

fn greave(p: Vec3) -> Sample {
    let knee = ellipsoid(p + Vec3::Z * 1.2, vec3(2.0, 1.9, 1.7));
    let shin = cone(p, [-5.2, -0.5], [2.8, 2.1], 0.4);
    Sample::new(shin, iron)
        .union(knee, livery)
        .union(torus(p, -4.3, 2.65, 0.35), gilt)
        .union(rivets(p, -3.1, 2.45, 10), steel)
}

fn sabaton(p: Vec3) -> Sample {
    let toes = 0.35 * smoothstep(0.3, 0.0, (p.x.abs() - 0.85).abs()) * smoothstep(-1.5, -3.0, p.z);
    let instep = (p.y - 0.45 * p.z - 1.6) * 0.9;
    let foot = cuboid(p, [-2.6, -2.0, -4.7], [2.6, 0.8, 2.5], 0.5).max(instep);
    Sample::new((foot + toes) * 0.8, iron)
}

/// Plain but for patches of rust, because mottling would double the size of so large a strip.
fn iron(point: SurfacePoint) -> Finish {
    if point.mottle(0.45) > 0.42 {
        Finish::matte(RUST)
    } else {
        Finish::metallic(IRON)
    }
}

fn black_iron(_: SurfacePoint) -> Finish {
    Finish::metallic(IRON * 0.45)
}

fn steel(_: SurfacePoint) -> Finish {
    Finish::metallic(STEEL).glowing(STEEL * 0.1)
}

/// Red lead, chipped through to the iron.
fn livery(point: SurfacePoint) -> Finish {
    let is_chipped = point.mottle(0.9) > 0.56;
    if is_chipped {
        black_iron(point)
    } else {
        Finish::satin(RED_LEAD, 0.26).glowing(RED_LEAD * 0.12)
    }
}

fn blaze(point: SurfacePoint, heat: f32) -> Finish {
    const HEATS: [Color; 5] = palette([0x180808, 0xa02008, 0xf87014, 0xffd048, 0xffffe0]);
    lit(gradient(&HEATS, heat + 0.35 * point.mottle(0.9)))
}
