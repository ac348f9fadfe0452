//! A knight in plate behind a tall shield, which he lowers only to swing his sword or when hurt.

use glam::{Affine3A, Vec3, Vec3Swizzles, vec2, vec3};

use super::body::{bleed, glare, groove, skirt, studs};
use super::figure::Figure;
use super::skeleton::{BipedPose, Rig, Skeleton, swing};
use super::{Action, SIDE, sprite_sheet};
use crate::kit::canvas::Canvas;
use crate::kit::color::{Color, rgb};
use crate::kit::curve::{repeat, smoothstep, wave};
use crate::kit::material::{Finish, Material, SurfacePoint, cloth, enamel, leather, lit, rubber};
use crate::kit::model::{Part, Sample, aim, place};
use crate::kit::sdf2::{polygon, rect};
use crate::kit::sdf3::{capsule, cone, cuboid, ellipsoid, extrude, mirrored, torus};

const RIG: Rig = Rig {
    leg_bone: 5.1,
    arm_bone: 3.9,
    ankle: vec3(2.1, 1.0, 0.0),
    hip_width: 1.6,
    shoulder: vec3(3.9, 6.2, 0.0),
    head: vec3(0.0, 9.8, -0.3),
    stride: 3.2,
};
const EYE: Vec3 = vec3(0.85, 0.3, -1.9);
const PLATE: Color = rgb(0xb4c0d4);
const BLADE: Color = rgb(0xd0d8e4);
const AZURE: Color = rgb(0x2454dc);
const NAVY: Color = rgb(0x183498);
const GOLD: Color = rgb(0xf0b838);
const PLUME: Color = rgb(0xf03428);
const EYES: Color = rgb(0x90f0ff);
const EYE_GLARE: Color = rgb(0x30b0ff);

pub fn strip() -> Canvas {
    sprite_sheet(SIDE, 1.3, figure)
}

fn figure(action: Action, floor: Affine3A) -> Figure {
    let skeleton = RIG.posed(&pose(action), floor);
    let eyes: Material = if action.is_down() {
        rubber
    } else {
        |_| lit(EYES)
    };
    let helm_bounds = [[-2.8, -2.8, -3.0], [2.8, 5.6, 5.6]];
    let shield_at = shield_placement(action, &skeleton, floor);
    let sword_at = sword_placement(action, &skeleton, floor);

    let mut figure = Figure::default();
    figure.add([
        Part::new(skeleton.head, helm_bounds, move |p| helm(p, eyes)),
        Part::new(skeleton.chest, [[-6.8, -1.5, -3.5], [6.8, 9.0, 3.5]], torso),
        Part::new(shield_at, [[-5.4, -9.8, -2.4], [5.4, 7.0, 1.6]], shield),
        Part::new(sword_at, [[-2.8, -2.8, -2.6], [2.8, 2.8, 13.0]], sword),
        skirt(&skeleton, 4.8, 2.5, [surcoat, gilt]),
    ]);
    for arm in &skeleton.arms {
        figure.add(arm.parts(1.8, upper_arm, forearm));
    }
    for leg in &skeleton.legs {
        figure.add(leg.parts(1.9, thigh, shin));
    }
    let foot_bounds = [[-1.5, -1.5, -3.4], [1.5; 3]];
    let feet = skeleton.feet();
    figure.add(feet.map(|ankle| Part::new(ankle, foot_bounds, sabaton)));
    if action.is_attack() {
        glare(&mut figure, skeleton.head, EYE, EYE_GLARE);
    }
    let wound = skeleton.chest.transform_point3(vec3(0.0, 5.0, -2.8));
    bleed(&mut figure, action, wound, floor);
    figure
}

fn pose(action: Action) -> BipedPose {
    let shield_aside = vec3(9.2, 2.6, -0.5);
    let sprawled = BipedPose {
        pelvis: vec3(-1.6, 2.2, 0.0),
        tumble: [80.0, -88.0, 0.0],
        chest: [-22.0, 0.0, 0.0],
        head: [-42.0, 0.0, 0.0],
        hands: [vec3(-6.0, 11.0, 0.5), vec3(4.8, -0.8, -1.5)],
        feet: [vec3(-9.5, 1.0, 1.5), vec3(-11.5, 1.1, -3.2)],
    };
    match action {
        Action::Walk(step) => BipedPose {
            hands: [vec3(-6.4, 2.0, -2.4 + swing(step)), vec3(0.8, 2.4, -3.8)],
            ..RIG.walking(step)
        },
        Action::Threaten => BipedPose {
            hands: [vec3(-8.4, 7.5, -2.0), shield_aside],
            ..RIG.braced()
        },
        Action::Aim => BipedPose {
            chest: [8.0, -8.0, 5.0],
            head: [-8.0, 10.0, -5.0],
            hands: [vec3(-5.8, 13.0, -1.0), shield_aside],
            ..RIG.braced()
        },
        Action::Strike => BipedPose {
            pelvis: vec3(0.0, 9.2, -1.0),
            chest: [-14.0, 20.0, -7.0],
            head: [14.0, -16.0, 5.0],
            hands: [vec3(-2.0, 2.4, -6.0), shield_aside + vec3(0.0, 2.0, 1.5)],
            ..RIG.braced()
        },
        Action::Flinch => BipedPose {
            hands: [vec3(-6.5, 2.0, -4.0), shield_aside],
            ..RIG.recoiling(-1.0)
        },
        Action::Stagger => RIG.recoiling(1.0),
        Action::Buckle => RIG.kneeling(),
        Action::Fall => BipedPose {
            pelvis: vec3(-1.6, 5.2, 0.0),
            tumble: [58.0, -50.0, 0.0],
            chest: [-15.0, -5.0, 0.0],
            feet: [vec3(-8.5, 1.2, 0.0), vec3(-8.5, 2.5, -4.0)],
            ..RIG.struck(1.0)
        },
        Action::Land => BipedPose {
            chest: [-15.0, 14.0, 0.0],
            hands: [vec3(-5.0, 9.0, -5.5), vec3(6.5, 5.0, -4.0)],
            feet: [vec3(-10.0, 4.5, 0.5), vec3(-11.0, 3.0, -3.0)],
            ..sprawled
        },
        Action::Corpse => sprawled,
    }
}

fn shield_placement(action: Action, skeleton: &Skeleton, floor: Affine3A) -> Affine3A {
    let hand = floor.inverse().transform_point3(skeleton.arms[1].end);
    let held = |angles| place(hand, angles) * Affine3A::from_translation(Vec3::NEG_Z * 1.2);
    let on_floor = match action {
        Action::Walk(step) => held([4.0 * swing(step), -3.0, 0.0]),
        Action::Threaten => held([-58.0, 0.0, -8.0]),
        Action::Aim | Action::Strike | Action::Flinch => held([-66.0, 0.0, -12.0]),
        Action::Stagger => held([-50.0, -15.0, 10.0]),
        Action::Buckle => place(vec3(8.0, 8.0, -1.0), [-35.0, -25.0, 15.0]),
        Action::Fall => place(vec3(6.0, 5.0, -3.5), [0.0, -45.0, 70.0]),
        Action::Land | Action::Corpse => place(vec3(-1.5, 4.0, -3.6), [0.0, -52.0, 86.0]),
    };
    floor * on_floor
}

fn sword_placement(action: Action, skeleton: &Skeleton, floor: Affine3A) -> Affine3A {
    let hand = floor.inverse().transform_point3(skeleton.arms[0].end);
    let (grip, heading) = match action {
        Action::Walk(_) => (hand, vec3(-0.14, 1.0, -0.3)),
        Action::Threaten => (hand, vec3(-0.35, 1.0, 0.2)),
        Action::Aim => (hand, vec3(1.0, 0.55, 0.3)),
        Action::Strike => (hand, vec3(-0.9, -0.5, -0.6)),
        Action::Flinch => (hand, vec3(-0.3, 1.0, -0.3)),
        Action::Stagger => (hand, vec3(-0.4, 0.8, -0.6)),
        Action::Buckle => (hand, vec3(-0.6, -0.35, -0.7)),
        Action::Fall => (vec3(-1.0, 1.6, -6.0), Vec3::NEG_X),
        Action::Land | Action::Corpse => (vec3(1.0, 0.6, -7.0), Vec3::X),
    };
    floor * aim(grip, grip + heading)
}

fn helm(p: Vec3, eyes: Material) -> Sample {
    let q = mirrored(p);
    let barrel = cone(p, [-2.3, 1.6], [2.3, 2.15], 0.3);
    let dome = ellipsoid(p - Vec3::Y * 1.3, vec3(2.1, 1.4, 2.1));
    let shell = barrel.min(dome);
    let slit = rect(q.xy(), [0.25, -0.1], [1.9, 0.7]).max(p.z);
    let cross = rect(q.xy(), [-1.0, -2.3], [0.3, 1.3]).min((p.y - 1.05).abs() - 0.3);
    let holes = vec2(repeat(q.x - 0.2, 0.6), repeat(p.y, 0.6)).length() - 0.16;
    let breaths = holes.max(rect(q.xy(), [0.5, -1.5], [1.7, -0.3])).max(p.z);
    let material: Material = if slit.min(breaths) < 0.0 {
        |_| lit(Color::ZERO)
    } else if cross.max(p.z) < 0.0 {
        gilt
    } else {
        plate
    };
    let crest = capsule(p, Vec3::Y * 2.6, vec3(0.0, 4.1, 1.0), [0.5, 1.15]);
    let tail = capsule(p, vec3(0.0, 4.1, 1.6), vec3(0.0, 1.2, 4.4), [1.15, 0.5]);
    let feathers = crest.min(tail) + 0.09 * wave(p.z + p.y, 1.2) + 0.08 * groove(p.x, 0.55);
    Sample::new(shell, material)
        .union(studs(p, -1.95, 2.25, 14, 0.18), gilt)
        .union(ellipsoid(q - EYE, vec3(0.5, 0.3, 0.4)), eyes)
        .union(feathers, |point| cloth(point, PLUME))
}

fn torso(p: Vec3) -> Sample {
    let q = mirrored(p);
    let slim = p * vec3(1.0, 1.0, 1.2);
    let cuirass = capsule(slim, Vec3::Y, Vec3::Y * 4.6, [2.5, 3.4]) / 1.2;
    let belt = extrude(cuirass - 0.3, p.y, [0.2, 1.3], 0.1);
    let pauldron = ellipsoid(q - vec3(4.2, 6.2, 0.0), vec3(2.3, 2.1, 2.3)).max(5.2 - p.y);
    let gorget = torus(p, 7.5, 1.9, 0.55);
    let is_draped = q.x < 1.5 && p.y < 6.4;
    let cross = rect(q.xy(), [-1.0, 2.2], [0.28, 5.8]).min(rect(q.xy(), [0.0, 4.2], [1.0, 4.8]));
    let chest: Material = match is_draped {
        true if cross < 0.0 || q.x > 1.28 => gilt,
        true => surcoat,
        false => plate,
    };
    let buckle = cuboid(p, [-0.6, 0.1, -2.6], [0.6, 1.4, -1.0], 0.15);
    let rivets = studs(q - Vec3::X * 4.2, 6.3, 2.25, 9, 0.2);
    Sample::new(cuirass, chest)
        .union(
            pauldron + 0.1 * groove(p.y, 1.0),
            if p.y < 5.8 { gilt } else { plate },
        )
        .union(buckle.min(rivets), gilt)
        .union(gorget, plate)
        .union(belt, leather)
}

/// A kite, curved about its bearer, whose origin is at the grip.
fn shield(p: Vec3) -> Sample {
    #[rustfmt::skip]
    const OUTLINE: &[[f32; 2]] = &[
        [-1.0, 6.0], [2.4, 5.8], [4.9, 5.2], [4.9, -1.0], [4.0, -4.8], [2.2, -7.6], [-1.0, -10.2],
    ];
    let half = mirrored(p).xy();
    let outline = polygon(half, OUTLINE);
    let depth = p.z + 0.6 - 0.05 * p.x * p.x;
    let board = extrude(outline, depth, [-0.3, 0.3], 0.1);
    let is_rim = outline > -0.7 && (half.x > 1.0 || p.y.abs() > 5.0);
    let arms = vec2(half.x, (p.y - 1.0).abs());
    let cross = (arms.x - 0.45 - 0.1 * arms.y).min(arms.y - 0.45 - 0.14 * arms.x);
    let is_charge = cross < 0.0 && half.x < 3.3 && (-5.4..4.4).contains(&p.y);
    let face: Material = if is_rim {
        blade
    } else if depth > 0.0 {
        leather
    } else if is_charge {
        gilt
    } else if (p.x > 0.0) == (p.y > 1.0) {
        |_| Finish::matte(NAVY).glowing(NAVY * 0.2)
    } else {
        |_| Finish::matte(AZURE).glowing(AZURE * 0.2)
    };
    let along_rim = if p.y > 4.7 { half.x - 0.7 } else { p.y };
    let rivets = vec3(outline + 0.38, repeat(along_rim, 1.5), depth + 0.3).length() - 0.24;
    let rivets = rivets.max(0.5 - half.x);
    let boss = ellipsoid(p - vec3(0.0, 1.0, -1.0), vec3(1.2, 1.2, 0.9));
    Sample::new(board * 0.85, face)
        .union(boss, gilt)
        .union(rivets * 0.85, gilt)
}

/// It points along z from the grip.
fn sword(p: Vec3) -> Sample {
    let width = 0.85 * smoothstep(13.2, 10.0, p.z);
    let diamond = (p.x.abs() + 1.8 * p.y.abs() - width) * 0.48;
    let steel = diamond.max(1.2 - p.z).max(p.z - 12.6);
    let quillons = capsule(mirrored(p), Vec3::Z * 1.3, vec3(2.1, 0.0, 1.7), [0.45; 2]);
    let pommel = p.distance(Vec3::NEG_Z * 1.7) - 0.65;
    Sample::new(steel, blade).union(quillons.min(pommel), gilt)
}

fn upper_arm(p: Vec3) -> Sample {
    let arm = capsule(p, Vec3::ZERO, Vec3::NEG_Y * RIG.arm_bone, [1.25, 1.05]);
    Sample::new(arm, mail)
}

fn forearm(p: Vec3) -> Sample {
    let vambrace = cone(p, [-3.0, -0.6], [0.9, 1.25], 0.2);
    let gauntlet = p.distance(Vec3::NEG_Y * RIG.arm_bone) - 1.1;
    Sample::new(vambrace.min(gauntlet), plate).union(p.length() - 1.25, gilt)
}

fn thigh(p: Vec3) -> Sample {
    let leg = capsule(p, Vec3::ZERO, Vec3::NEG_Y * RIG.leg_bone, [1.5, 1.25]);
    Sample::new(leg + lames(p), plate)
}

fn shin(p: Vec3) -> Sample {
    let greave = capsule(p, Vec3::NEG_Y * 1.5, Vec3::NEG_Y * RIG.leg_bone, [1.3, 0.9]);
    Sample::new(greave + 0.12 * p.x.abs().min(0.8), plate)
        .union(torus(p, -4.3, 0.95, 0.16), gilt)
        .union(p.distance(Vec3::NEG_Z * 0.4) - 1.25, gilt)
}

fn sabaton(p: Vec3) -> Sample {
    let heel = cuboid(p, [-1.1, -1.0, -1.4], [1.1, 0.5, 1.1], 0.5);
    let toe = capsule(
        p,
        vec3(0.0, -0.1, -0.8),
        vec3(0.0, -0.6, -2.7),
        [0.95, 0.45],
    );
    Sample::new(heel.min(toe) + 0.08 * groove(p.z, 0.7), plate)
}

/// The grooves between overlapping plates.
fn lames(p: Vec3) -> f32 {
    0.12 * smoothstep(0.3, 0.0, repeat(p.y, 1.4).abs())
}

/// It glows a little, so that he shows in a dark corridor.
fn plate(_: SurfacePoint) -> Finish {
    Finish::metallic(PLATE).glowing(PLATE * 0.04)
}

fn mail(point: SurfacePoint) -> Finish {
    let p = point.position;
    let is_gap = wave(p.y, 0.7) * wave(p.xz().to_angle(), 0.63) > 0.0;
    Finish::matte(PLATE * if is_gap { 0.2 } else { 0.75 })
}

fn blade(_: SurfacePoint) -> Finish {
    Finish::metallic(BLADE).glowing(BLADE * 0.25)
}

fn gilt(point: SurfacePoint) -> Finish {
    enamel(point, GOLD)
}

fn surcoat(point: SurfacePoint) -> Finish {
    cloth(point, AZURE)
}
