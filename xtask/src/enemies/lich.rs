//! A crowned skeleton who floats in a ragged robe, with a staff in one hand and fire in the other.

use glam::{Affine3A, Vec3, Vec3Swizzles, vec2, vec3};

use super::body::{folds, glare, groove, studs};
use super::figure::{Effect, Figure};
use super::skeleton::{BipedPose, Rig, Skeleton, pair, swing};
use super::{Action, STEPS, sprite_sheet};
use crate::kit::canvas::Canvas;
use crate::kit::color::{Color, rgb};
use crate::kit::curve::{repeat, sine, smoothstep, wave};
use crate::kit::material::{Finish, Material, SurfacePoint, lit};
use crate::kit::model::{Part, Sample, place, upright};
use crate::kit::sdf2::{polar_repeat, polygon, polyline};
use crate::kit::sdf3::{
    capsule, cone, cuboid, ellipsoid, extrude, mirrored, smooth_subtract, smooth_union, torus,
};

/// He has no legs, so their measures are never seen.
const RIG: Rig = Rig {
    leg_bone: 5.0,
    arm_bone: 4.0,
    ankle: Vec3::X,
    hip_width: 1.0,
    shoulder: vec3(3.4, 6.2, 0.0),
    head: vec3(0.0, 9.6, -0.7),
    stride: 0.0,
};
const ALTITUDE: f32 = 14.5;
const EYE: Vec3 = vec3(0.78, 0.1, -1.35);
/// In the space of the staff, whose origin is at its grip.
const ORB: Vec3 = vec3(0.0, 8.4, 0.0);
const BONE: Color = rgb(0xe0d8bc);
const SHROUD: Color = rgb(0x24807c);
const CRIMSON: Color = rgb(0xb81c30);
const GOLD: Color = rgb(0xecb83c);
const EBONY: Color = rgb(0x6c5444);
const SOUL: Color = rgb(0xa8ffb0);
const SOUL_GLARE: Color = rgb(0x30e878);
const HOLLOW: Color = rgb(0x0c1410);

pub fn strip() -> Canvas {
    sprite_sheet(320, 1.3, figure)
}

fn figure(action: Action, floor: Affine3A) -> Figure {
    let mut figure = Figure::default();
    if action.is_down() {
        remains(&mut figure, action, floor);
        return figure;
    }
    let skeleton = RIG.posed(&pose(action), floor);
    let flutter = match action {
        Action::Walk(step) => step as f32 / STEPS as f32,
        _ => 0.0,
    };
    let length = if action == Action::Fall { 6.5 } else { 12.0 };
    let grip = floor.inverse().transform_point3(skeleton.arms[0].end);
    let staff_at = floor * place(grip, [0.0, 0.0, staff_lean(action)]);
    figure.add([
        crowned_skull(skeleton.head, |_| lit(SOUL)),
        Part::new(
            skeleton.chest,
            [[-7.4, -1.5, -3.4], [7.4, 13.6, 4.4]],
            torso,
        ),
        robe(skeleton.pelvis, length, flutter),
        cape(skeleton.chest, length + 4.0, flutter),
        staff(staff_at, |_| lit(SOUL)),
    ]);
    for arm in &skeleton.arms {
        figure.add(arm.parts(2.8, sleeve, forearm));
    }
    sorcery(&mut figure, action, &skeleton);
    figure.add_effect(
        Effect::Glow(SOUL_GLARE),
        staff_at.transform_point3(ORB),
        2.4,
    );
    figure
}

fn pose(action: Action) -> BipedPose {
    let staff_hand = vec3(-7.6, 3.6, -3.2);
    let floating = BipedPose {
        pelvis: Vec3::Y * ALTITUDE,
        tumble: [0.0, 4.0, 0.0],
        chest: [0.0; 3],
        head: [0.0, 2.0, 0.0],
        hands: [staff_hand, vec3(7.4, 2.6, -3.6)],
        feet: pair(RIG.ankle),
    };
    let struck = |height: f32, force: f32| BipedPose {
        pelvis: Vec3::Y * height,
        chest: [12.0 * force, -16.0, 9.0 * force],
        head: [14.0 * force, -20.0, 12.0 * force],
        hands: [staff_hand, vec3(9.0, 8.5, -2.0)],
        ..floating
    };
    match action {
        Action::Walk(step) => BipedPose {
            pelvis: Vec3::Y * (ALTITUDE + 0.5 * swing(step)),
            ..floating
        },
        Action::Threaten => BipedPose {
            hands: [vec3(-9.0, 5.0, -2.5), vec3(9.6, 6.5, -3.0)],
            ..floating
        },
        Action::Aim => BipedPose {
            chest: [-8.0, -7.0, -4.0],
            head: [8.0, 8.0, 4.0],
            hands: [vec3(-9.0, 6.0, -2.5), vec3(9.0, 9.5, -1.0)],
            ..floating
        },
        Action::Strike => BipedPose {
            chest: [18.0, 12.0, 3.0],
            head: [-18.0, -12.0, 0.0],
            hands: [vec3(-8.5, 4.0, 0.0), vec3(5.5, 4.0, -7.0)],
            ..floating
        },
        Action::Flinch => struck(ALTITUDE, -1.2),
        Action::Stagger => struck(ALTITUDE, 1.0),
        Action::Buckle => struck(12.0, -1.0),
        Action::Fall | Action::Land | Action::Corpse => BipedPose {
            pelvis: Vec3::Y * 6.0,
            chest: [0.0, 18.0, 10.0],
            head: [0.0, 10.0, 18.0],
            hands: pair(vec3(7.0, 1.0, -3.0)),
            ..floating
        },
    }
}

/// To the right, in degrees.
fn staff_lean(action: Action) -> f32 {
    match action {
        Action::Walk(_) => -3.0,
        Action::Threaten | Action::Aim | Action::Strike | Action::Flinch => -12.0,
        Action::Stagger | Action::Buckle => -24.0,
        Action::Fall | Action::Land | Action::Corpse => -30.0,
    }
}

fn sorcery(figure: &mut Figure, action: Action, skeleton: &Skeleton) {
    let hand = skeleton.arms[1].end;
    let heart = skeleton.chest.transform_point3(vec3(0.0, 4.2, -2.5));
    let soul = Effect::Glow(SOUL_GLARE);
    match action {
        Action::Threaten => figure.add_effect(Effect::Fireball, hand + Vec3::Y * 2.8, 3.2),
        Action::Aim => figure.add_effect(Effect::Fireball, hand + Vec3::Y * 2.2, 5.0),
        Action::Strike => figure.add_effect(Effect::Flash, hand, 6.5),
        Action::Flinch => figure.add_effect(soul, heart, 4.0),
        Action::Stagger => {
            figure.add_effect(Effect::Glow(SOUL), heart, 3.5);
            figure.add_effect(soul, heart, 7.0);
        }
        Action::Buckle => {
            figure.add_effect(Effect::Flash, heart, 8.0);
            figure.add_effect(soul, heart, 9.0);
        }
        Action::Fall => {
            figure.add_effect(Effect::Flame, heart + vec3(-3.5, -5.6, 0.0), 5.5);
            figure.add_effect(Effect::Flame, heart + vec3(3.0, -5.8, 0.0), 6.5);
        }
        Action::Walk(_) | Action::Land | Action::Corpse => {}
    }
    if action.is_attack() {
        glare(figure, skeleton.head, EYE, SOUL_GLARE);
    }
}

/// His skull on an empty robe.
fn remains(figure: &mut Figure, action: Action, floor: Affine3A) {
    let height = if action == Action::Land { 4.6 } else { 2.2 };
    let sunken = floor * place(Vec3::NEG_Y, [0.0; 3]);
    let heap = upright(sunken, 10.0, 6.0, move |p| {
        let creases = 0.35 * folds(p) * smoothstep(0.5, 4.0, p.xz().length());
        let mound = ellipsoid(p, vec3(8.0, height, 4.6)) + creases;
        let material = if p.x + p.z > 2.0 { crimson } else { shroud };
        Sample::new(mound.max(-p.y) * 0.7, material)
    });
    let on_heap = sunken * place(vec3(-0.5, height + 1.4, -2.4), [-12.0, -8.0, -20.0]);
    let dropped = sunken * place(vec3(-2.5, 1.6, -5.2), [4.0, 0.0, -84.0]);
    figure.add([heap, crowned_skull(on_heap, hollow), staff(dropped, shroud)]);
    if action == Action::Land {
        let above = sunken.transform_point3(vec3(1.5, 12.0, 0.0));
        figure.add_effect(Effect::Flame, above + vec3(3.0, -9.5, 0.0), 4.0);
        figure.add_effect(Effect::Smoke, above, 6.0);
    }
}

fn crowned_skull(placement: Affine3A, eyes: Material) -> Part {
    const SPIKE: [[f32; 2]; 3] = [[-0.9, 1.6], [0.9, 1.6], [0.0, 4.7]];
    Part::new(placement, [[-3.2, -3.2, -3.2], [3.2, 5.4, 3.2]], move |p| {
        let q = mirrored(p);
        let cranium = ellipsoid(p - Vec3::Y * 0.5, vec3(1.85, 1.9, 2.0));
        let cheek = q.distance(vec3(1.15, -0.6, -1.1)) - 0.55;
        let jaws = cuboid(p, [-0.95, -2.6, -1.9], [0.95, 0.0, 0.2], 0.45);
        let skull = smooth_union(cranium, cheek.min(jaws), 0.35);
        let socket = q.distance(EYE - Vec3::Z * 0.35) - 0.66;
        let nose = ellipsoid(p - vec3(0.0, -0.75, -1.9), vec3(0.28, 0.42, 0.5));
        let bite = (p.y + 1.75).abs();
        let is_gap = bite < 0.1 || (bite < 0.45 && repeat(p.x, 0.52).abs() < 0.09);
        let crack = polyline(
            p.xy(),
            &[[0.3, 1.4], [0.55, 1.05], [0.35, 0.85], [0.6, 0.6]],
        );
        let is_dark = socket.min(nose) < 0.08 || ((is_gap || crack < 0.05) && p.z < -0.6);
        let brow = capsule(q, vec3(0.2, 0.42, -1.9), vec3(1.35, 0.85, -1.35), [0.2; 2]);
        let face = smooth_subtract(skull, socket.min(nose), 0.1);

        let spoke = polar_repeat(vec2(-p.z, p.x), 7);
        let from_band = spoke.x - 1.7 - 0.2 * p.y;
        let spikes = polygon(vec2(spoke.y, p.y), &SPIKE);
        let spikes = extrude(spikes, from_band, [-0.18, 0.18], 0.05);
        let crown = spikes.min(torus(p, 1.55, 1.9, 0.36));
        let jewel = p.distance(vec3(0.0, 2.1, -2.25)) - 0.42;
        Sample::new(face, if is_dark { hollow } else { bone })
            .union(brow, bone)
            .union(q.distance(EYE) - 0.28, eyes)
            .union(studs(p, 1.55, 2.18, 12, 0.16), eyes)
            .union(crown * 0.9, gold)
            .union(jewel, crimson)
    })
}

fn torso(p: Vec3) -> Sample {
    #[rustfmt::skip]
    const COLLAR: &[[f32; 2]] = &[
        [-1.0, 6.5], [2.6, 6.5], [5.4, 12.4], [3.2, 11.2], [2.2, 13.2], [-1.0, 11.4],
    ];
    let q = mirrored(p);
    let slim = p * vec3(1.0, 1.0, 1.25);
    let trunk = capsule(slim, Vec3::Y * 0.5, Vec3::Y * 4.8, [1.8, 2.9]) / 1.25;
    let opening = (q.x - 0.5 - 0.26 * p.y).max(p.z);
    let is_rib = q.x < 0.25 || repeat(p.y + 0.35 * q.x, 1.0).abs() < 0.27;
    let chest: Material = match opening {
        ..0.0 if is_rib => bone,
        ..0.0 => |_| lit(SOUL_GLARE * 0.22),
        ..0.4 if p.z < 0.0 => gold,
        _ => shroud,
    };
    let girdle = extrude(trunk - 0.3, p.y, [-0.2, 0.8], 0.1);
    let pauldron = ellipsoid(q - vec3(3.9, 6.6, 0.0), vec3(2.1, 1.2, 2.0));
    let horn = capsule(q, vec3(4.6, 7.0, 0.0), vec3(7.0, 9.0, 0.0), [0.7, 0.12]);
    let outline = polygon(q.xy(), COLLAR);
    let cupped = p.z - 1.4 - 0.25 * (p.y - 6.5) + 0.09 * p.x * p.x;
    let collar = extrude(outline, cupped, [-0.2, 0.2], 0.1) * 0.7;
    let clasp = p.distance(vec3(0.0, 0.3, -1.65)) - 0.45;
    let gems = clasp.min(q.distance(vec3(3.9, 6.7, -1.85)) - 0.36);
    let is_edge = outline > -0.35 && q.x > 0.0 && p.y > 7.5;
    Sample::new(trunk, chest)
        .union(girdle.min(pauldron + 0.08 * groove(q.x, 0.9)), gold)
        .union(gems, |_| lit(SOUL_GLARE))
        .union(horn + 0.05 * groove(q.x + p.y, 0.8), bone)
        .union(collar, if is_edge { gold } else { crimson })
}

/// How far above its full length the hem is torn, at `along` it. `flutter` loops from 0 to 1.
fn tatters(along: f32, flutter: f32) -> f32 {
    let teeth = 2.0 * repeat(along, 1.0).abs();
    2.6 * teeth + 0.7 * wave(along / 3.0 + flutter, 1.0) + 0.7
}

/// It tapers to rags and trails behind him.
fn robe(pelvis: Affine3A, length: f32, flutter: f32) -> Part {
    const RAGS_PER_RADIAN: f32 = 9.0 / std::f32::consts::TAU;
    Part::new(pelvis, [[-5.0, -13.0, -4.5], [5.0, 1.0, 7.0]], move |p| {
        let drop = (-p.y / length).clamp(0.0, 1.0);
        let trailing = vec3(0.5 * wave(flutter + 0.5 * drop, 1.0), 0.0, 2.2) * drop * drop;
        let q = p - trailing;
        let radius = 1.9 + 1.7 * sine(drop * 2.2) + 0.25 * drop * folds(q);
        let hem = tatters(q.xz().to_angle() * RAGS_PER_RADIAN, flutter) - length;
        let side = q.xz().length() - radius;
        let tube = side.max(-side - 1.2).max((hem - p.y) * 0.4).max(p.y - 0.5);
        let lozenge = q.x.abs() + 0.6 * repeat(p.y, 1.9).abs();
        let material = match q.x.abs() - 0.6 * drop {
            ..0.55 if q.z < 0.0 && (0.22..0.42).contains(&lozenge) => gold,
            ..0.55 if q.z < 0.0 => crimson,
            ..0.9 if q.z < 0.0 => gold,
            _ => shroud,
        };
        Sample::new(tube * 0.8, material)
    })
}

fn cape(chest: Affine3A, length: f32, flutter: f32) -> Part {
    const TOP: f32 = 6.8;
    Part::new(chest, [[-8.6, -10.5, -1.0], [8.6, 7.2, 8.0]], move |p| {
        let drop = ((TOP - p.y) / length).clamp(0.0, 1.0);
        let half_width = 3.8 + 4.2 * drop;
        let across = p.x / half_width;
        let ripples = 0.4 * drop * wave(across * 2.5 + flutter, 1.0);
        let depth = p.z - 2.5 - 4.0 * drop + 2.2 * across * across + ripples;
        let hem = TOP - length + tatters(across * 3.0, flutter);
        let sides = p.x.abs() - half_width;
        let outline = sides.max(p.y - TOP).max((hem - p.y) * 0.45);
        // A gold border, and on the back a ring pierced by a line.
        let ring = (p.xy().distance(vec2(0.0, 1.5)) - 2.0).abs();
        let sigil = ring.min(polyline(p.xy(), &[[0.0, 4.6], [0.0, -3.0]]));
        let is_gold = (sides + 0.5).abs() < 0.14 || (depth > 0.0 && sigil < 0.2);
        let material = if is_gold { gold } else { crimson };
        Sample::new(extrude(outline, depth, [-0.2, 0.2], 0.1) * 0.65, material)
    })
}

fn staff(placement: Affine3A, orb: Material) -> Part {
    const PRONG: [[f32; 2]; 4] = [[0.0, 6.0], [1.6, 7.2], [1.8, 9.0], [0.9, 10.8]];
    Part::new(
        placement,
        [[-2.4, -12.5, -1.4], [2.4, 11.4, 1.4]],
        move |p| {
            let shaft = cone(p, [-12.0, 6.4], [0.26, 0.4], 0.1);
            let prongs = vec2(polyline(mirrored(p).xy(), &PRONG), p.z).length() - 0.3;
            let is_bound = p.y > 1.5 && repeat(p.y + p.x, 0.9).abs() < 0.14;
            Sample::new(shaft, if is_bound { gold } else { |_| dyed(EBONY) })
                .union(prongs.min(torus(p, 5.2, 0.45, 0.3)), gold)
                .union(p.distance(ORB) - 1.1, orb)
        },
    )
}

fn sleeve(p: Vec3) -> Sample {
    let arm = capsule(p, Vec3::NEG_Y * 0.5, Vec3::NEG_Y * RIG.arm_bone, [0.9, 1.1]);
    Sample::new(arm, shroud)
}

fn forearm(p: Vec3) -> Sample {
    let bell = cone(p, [-2.4, 0.0], [1.6, 1.05], 0.2) + 0.07 * folds(p);
    let q = p.abs().with_y(p.y);
    let wrist = capsule(p, Vec3::ZERO, Vec3::NEG_Y * 4.0, [0.3, 0.45]);
    let knuckle = vec3(0.75, -5.0, 0.75);
    let fingers = capsule(q, Vec3::NEG_Y * 3.8, knuckle, [0.3, 0.22]);
    let nails = capsule(q, knuckle, vec3(0.6, -6.2, 0.6), [0.22, 0.1]);
    Sample::new(bell, if p.y < -1.9 { gold } else { shroud })
        .union(wrist.min(fingers).min(nails), bone)
}

/// Plain, because mottling would double the size of so large a strip.
fn dyed(color: Color) -> Finish {
    Finish::matte(color).glowing(color * 0.16)
}

fn shroud(_: SurfacePoint) -> Finish {
    dyed(SHROUD)
}

fn crimson(_: SurfacePoint) -> Finish {
    dyed(CRIMSON)
}

fn bone(_: SurfacePoint) -> Finish {
    dyed(BONE)
}

fn gold(_: SurfacePoint) -> Finish {
    Finish::metallic(GOLD).glowing(GOLD * 0.14)
}

fn hollow(_: SurfacePoint) -> Finish {
    lit(HOLLOW)
}
