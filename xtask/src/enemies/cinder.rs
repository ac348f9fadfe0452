//! An imp of black slag about a molten belly. It scuttles up to its prey, swells and bursts.

use glam::{Affine3A, FloatExt, IVec3, Vec2, Vec3, ivec3, vec2, vec3};

use super::body::glare;
use super::figure::{Effect, Figure};
use super::skeleton::{BipedPose, Rig, pair, swing};
use super::{Action, SIDE, sprite_sheet};
use crate::kit::canvas::Canvas;
use crate::kit::color::{Color, band, palette, rgb};
use crate::kit::curve::{GOLDEN_ANGLE, repeat, smoothstep};
use crate::kit::material::{Finish, Material, SurfacePoint, lit};
use crate::kit::model::{Part, Sample, place};
use crate::kit::noise::Noise;
use crate::kit::sdf3::{capsule, cuboid, ellipsoid, mirrored, smooth_subtract, smooth_union};

const RIG: Rig = Rig {
    leg_bone: 2.0,
    arm_bone: 2.6,
    ankle: vec3(3.0, 0.7, 0.0),
    hip_width: 1.9,
    shoulder: vec3(3.0, 4.2, -0.4),
    head: vec3(0.0, 5.9, -1.7),
    stride: 2.2,
};
/// In the space of the chest.
const BELLY: Vec3 = vec3(0.0, 1.9, -0.3);
const BELLY_RADIUS: f32 = 3.4;
const EYE: Vec3 = vec3(1.05, 0.55, -1.65);
/// How many plates of crust there are to the unit.
const PLATES: f32 = 0.52;
const SLAG: Color = rgb(0x3c3838);
const HEATS: [Color; 7] = palette([
    0x701008, 0xc02c08, 0xf85c0c, 0xff9418, 0xffcc40, 0xfff4a8, 0xffffff,
]);

/// How far it has swollen, and what its belly and the rest of it are made of.
struct Temper {
    swell: f32,
    belly: Material,
    skin: Material,
}

pub fn strip() -> Canvas {
    sprite_sheet(SIDE, 1.3, figure)
}

fn temper(action: Action) -> Temper {
    let (swell, belly, skin): (f32, Material, Material) = match action {
        Action::Walk(_) => (1.0, |at| molten(at, 0.0), |at| crust(at, 0.0)),
        Action::Threaten | Action::Flinch => (1.14, |at| molten(at, 0.3), |at| crust(at, 0.3)),
        Action::Aim | Action::Stagger => (1.36, |at| molten(at, 0.6), |at| crust(at, 0.6)),
        Action::Buckle => (1.6, |at| crust(at, 0.9), |at| crust(at, 0.9)),
        _ => (1.6, |at| molten(at, 1.0), |at| crust(at, 1.0)),
    };
    Temper { swell, belly, skin }
}

fn figure(action: Action, floor: Affine3A) -> Figure {
    let mut figure = Figure::default();
    match action {
        Action::Fall => lumps(&mut figure, floor, 11.0, |at| crust(at, 0.4)),
        Action::Land => lumps(&mut figure, floor, 3.0, |at| crust(at, 0.1)),
        Action::Corpse => lumps(&mut figure, floor, 0.0, |at| crust(at, -0.2)),
        _ => imp(&mut figure, action, floor),
    }
    let effects: &[(Effect, [f32; 3])] = match action {
        Action::Flinch => &[(Effect::Sparks { age: 0.25 }, [2.0, 8.0, 6.0])],
        Action::Stagger => &[(Effect::Sparks { age: 0.45 }, [0.0, 7.0, 11.0])],
        Action::Buckle => &[(Effect::Sparks { age: 0.3 }, [0.0, 7.0, 15.0])],
        Action::Fall => &[(Effect::Sparks { age: 0.55 }, [0.0, 9.0, 14.0])],
        Action::Land => &[(Effect::Smoke, [-2.0, 7.0, 5.0])],
        Action::Corpse => &[
            (Effect::Smoke, [-0.8, 4.6, 1.7]),
            (Effect::Smoke, [0.2, 6.8, 2.3]),
            (Effect::Smoke, [4.6, 3.6, 1.5]),
        ],
        _ => &[],
    };
    for &(effect, [x, y, radius]) in effects {
        figure.add_effect(effect, floor.transform_point3(vec3(x, y, -3.0)), radius);
    }
    figure
}

fn imp(figure: &mut Figure, action: Action, floor: Affine3A) {
    let Temper { swell, belly, skin } = temper(action);
    // The head and the arms ride outwards on the belly.
    let rig = Rig {
        shoulder: RIG.shoulder * swell,
        head: RIG.head * swell,
        ..RIG
    };
    let skeleton = rig.posed(&pose(action, swell), floor);
    let gape = if action == Action::Flinch || swell > 1.2 {
        0.9
    } else {
        0.5
    };
    let bounds = [[-4.2, -2.2, -4.4], [4.2, 8.0, 7.6]].map(|corner| corner.map(|x| x * swell));
    figure.add([
        Part::new(skeleton.chest, bounds, move |p| {
            let sample = trunk(p / swell, belly, skin);
            Sample::new(sample.distance * swell, sample.material)
        }),
        Part::new(
            skeleton.head,
            [[-4.4, -2.8, -2.8], [4.4, 4.8, 2.6]],
            move |p| head(p, gape, skin),
        ),
    ]);
    for arm in &skeleton.arms {
        figure.add(arm.parts(2.4, upper_arm, forearm));
    }
    for leg in &skeleton.legs {
        figure.add(leg.parts(1.6, thigh, shin));
    }
    let feet = skeleton.feet();
    figure.add(feet.map(|ankle| Part::new(ankle, [[-2.6; 3], [2.6; 3]], foot)));
    if action.is_attack() {
        glare(figure, skeleton.head, EYE, HEATS[4]);
    }
    if action == Action::Strike {
        let middle = skeleton.chest.transform_point3(BELLY * swell);
        figure.add_effect(Effect::Glow(HEATS[5]), middle, 2.2 * swell * swell);
    }
}

fn pose(action: Action, swell: f32) -> BipedPose {
    let squatting = BipedPose {
        pelvis: Vec3::Y * 3.6,
        tumble: [0.0; 3],
        chest: [0.0, -3.0, 0.0],
        head: [0.0, -6.0, 0.0],
        hands: pair(vec3(4.0, 4.6, -1.0) * swell + vec3(3.0, 2.0, -1.0)),
        feet: pair(RIG.ankle + Vec3::X * 0.8),
    };
    match action {
        Action::Walk(step) => {
            let swing = swing(step);
            let paddling = vec3(0.0, 1.6, -1.2) * swing;
            let [left, right] = pair(vec3(5.6, 2.4, -3.0));
            BipedPose {
                pelvis: vec3(-0.5 * swing, 3.6 + 0.5 * swing.abs(), 0.5),
                chest: [8.0 * swing, 12.0, -8.0 * swing],
                head: [-6.0 * swing, -12.0, 6.0 * swing],
                hands: [left - paddling, right + paddling],
                ..RIG.walking(step)
            }
        }
        Action::Threaten => BipedPose {
            hands: pair(vec3(7.4, 3.4, -2.0)),
            ..squatting
        },
        Action::Flinch | Action::Stagger => BipedPose {
            tumble: [16.0, -16.0, 16.0],
            feet: [vec3(-3.8, 2.8, -2.0), squatting.feet[1]],
            ..squatting
        },
        Action::Buckle => BipedPose {
            head: [0.0, -22.0, -18.0],
            ..squatting
        },
        _ => squatting,
    }
}

/// What is left of it. The highest lump has `drop` still to fall.
fn lumps(figure: &mut Figure, floor: Affine3A, drop: f32, material: Material) {
    const LUMPS: i32 = 8;
    for index in 0..LUMPS {
        let seed = Noise(761).fork(index);
        let outwards = (index as f32 / LUMPS as f32).sqrt();
        let spot = Vec2::from_angle(index as f32 * GOLDEN_ANGLE) * outwards * vec2(8.0, 4.5);
        let size = 1.9 - 1.1 * outwards;
        let height = 0.5 * size + drop * (0.7 + 0.5 * seed.random(0));
        let tumble = [1, 2, 3].map(|axis| 90.0 * seed.random(axis) + 5.0 * drop);
        let placement = floor * place(vec3(spot.x, height, spot.y), tumble);
        figure.add([Part::new(placement, [[-2.0; 3], [2.0; 3]], move |p| {
            let block = cuboid(p, [-size; 3], [size; 3], 0.3);
            let corners = (p.abs().element_sum() - 1.7 * size) * 0.57;
            Sample::new(block.max(corners), material)
        })]);
    }
}

fn trunk(p: Vec3, belly: Material, skin: Material) -> Sample {
    let q = mirrored(p);
    let pot = p.distance(BELLY) - BELLY_RADIUS;
    let hump = ellipsoid(p - vec3(0.0, 3.9, 0.7), vec3(3.3, 2.2, 2.7));
    let shard = |root: Vec3, tip: Vec3| capsule(q, root, root + tip, [0.95, 0.1]);
    let shards = shard(vec3(2.2, 5.0, 0.8), vec3(1.4, 2.0, 0.6))
        .min(shard(vec3(0.0, 5.2, 2.0), vec3(0.0, 2.2, 1.6)))
        .min(shard(vec3(1.3, 3.4, 2.8), vec3(0.9, 1.1, 1.9)));
    let bend = vec3(0.0, -0.2, 5.0);
    let tip = vec3(0.0, 1.8, 6.6);
    let tail = capsule(p, Vec3::Z * 2.0, bend, [0.9, 0.45]).min(capsule(p, bend, tip, [0.45, 0.2]));
    let is_bare =
        p.distance(BELLY + vec3(0.0, -0.3, -BELLY_RADIUS)) < 3.1 + 0.3 * repeat(p.x + p.y, 1.3);
    Sample::new(
        smooth_union(pot, hump, 0.6),
        if is_bare { belly } else { skin },
    )
    .union(shards.min(tail), cold_slag)
    .union(p.distance(tip) - 0.6, |_| lit(HEATS[3]))
}

/// `gape` is half the height of the grin.
fn head(p: Vec3, gape: f32, skin: Material) -> Sample {
    let q = mirrored(p);
    let skull = ellipsoid(p, vec3(2.6, 2.1, 2.1));
    let brow = capsule(q, vec3(0.3, 0.65, -2.0), vec3(1.8, 1.5, -1.2), [0.36; 2]);
    let ear = capsule(q, vec3(2.2, 0.0, 0.2), vec3(4.0, 0.9, 0.9), [0.7, 0.1]);
    let bend = vec3(2.3, 2.9, 0.0);
    let horn_root = capsule(q, vec3(1.4, 1.4, 0.0), bend, [0.75, 0.5]);
    let horn_tip = capsule(q, bend, vec3(1.7, 4.4, -0.4), [0.5, 0.1]);
    let teeth = 0.9 * repeat(p.x, 0.85).abs() - 0.2;
    let from_lips = (p.y + 0.95 - 0.2 * p.x * p.x + teeth).abs();
    let grin = (from_lips - gape * smoothstep(2.6, 0.8, q.x)).max(p.z + 0.8);
    let slanted = q - EYE - Vec3::Y * 0.5 * (q.x - EYE.x);
    let face = if p.z < -0.3 { cold_slag } else { skin };
    Sample::new(
        smooth_subtract(skull, grin * 0.6, 0.05).min(brow).min(ear),
        face,
    )
    .union(skull + 0.22, |_| lit(HEATS[4]))
    .union(horn_root, cold_slag)
    .union(horn_tip, |point| {
        lit(band(&HEATS, 0.3 * point.position.y - 0.65))
    })
    .union(ellipsoid(slanted, vec3(0.7, 0.38, 0.45)), |_| lit(HEATS[5]))
}

fn upper_arm(p: Vec3) -> Sample {
    let arm = capsule(p, Vec3::ZERO, Vec3::NEG_Y * RIG.arm_bone, [0.9, 0.55]);
    Sample::new(arm, |point| crust(point, 0.0))
}

fn forearm(p: Vec3) -> Sample {
    let paw = Vec3::NEG_Y * RIG.arm_bone;
    let arm = capsule(p, Vec3::ZERO, paw, [0.55, 0.85]);
    let outer = capsule(mirrored(p), paw, paw + vec3(1.1, -1.7, 0.5), [0.5, 0.1]);
    let middle = capsule(p, paw, paw + vec3(0.0, -2.0, -0.8), [0.5, 0.1]);
    Sample::new(arm, cold_slag).union(outer.min(middle), |_| lit(HEATS[2]))
}

fn thigh(p: Vec3) -> Sample {
    let leg = capsule(p, Vec3::ZERO, Vec3::NEG_Y * RIG.leg_bone, [1.3, 0.85]);
    Sample::new(leg, |point| crust(point, 0.0))
}

fn shin(p: Vec3) -> Sample {
    let leg = capsule(p, Vec3::ZERO, Vec3::NEG_Y * RIG.leg_bone, [0.85, 0.55]);
    Sample::new(leg, cold_slag)
}

fn foot(p: Vec3) -> Sample {
    let outer = capsule(mirrored(p), Vec3::ZERO, vec3(1.1, -0.5, -1.7), [0.65, 0.15]);
    let middle = capsule(p, Vec3::ZERO, vec3(0.0, -0.5, -2.2), [0.65, 0.15]);
    let material: Material = if p.z < -1.1 {
        |_| lit(HEATS[2])
    } else {
        cold_slag
    };
    Sample::new(outer.min(middle), material)
}

/// Roughly how far `p` is from the edge of its plate of crust, in plates.
fn from_crack(p: Vec3) -> f32 {
    let p = p * PLATES;
    let mut distances: [f32; 27] = std::array::from_fn(|index| {
        let index = index as i32;
        let cell = p.floor().as_ivec3() + ivec3(index % 3, index / 3 % 3, index / 9) - IVec3::ONE;
        let seed = Noise(760).fork(cell.x).fork(cell.y).fork(cell.z);
        let jitter = Vec3::from([0, 1, 2].map(|axis| seed.random(axis)));
        p.distance(cell.as_vec3() + 0.5 + 0.4 * jitter)
    });
    distances.sort_by(f32::total_cmp);
    distances[1] - distances[0]
}

fn cold_slag(_: SurfacePoint) -> Finish {
    Finish::satin(SLAG, 0.3).glowing(HEATS[0] * 0.06)
}

/// Plates with fire between them. The cracks widen and whiten as `heat` rises from 0 to 1.
fn crust(point: SurfacePoint, heat: f32) -> Finish {
    let within = from_crack(point.position) / (0.11 + 0.17 * heat);
    if within < 1.0 {
        lit(band(&HEATS, 0.52 + 0.5 * heat - 0.35 * within))
    } else {
        cold_slag(point).glowing(HEATS[0] * (0.06 + 0.6 * heat * heat))
    }
}

/// The bare belly, which is hottest in the middle. Its last flakes melt as `heat` rises to 1.
fn molten(point: SurfacePoint, heat: f32) -> Finish {
    let from_navel = (point.position - BELLY).normalize().truncate().length();
    let flake = smoothstep(0.05, 0.3, from_crack(point.position));
    let tone = 0.92.lerp(1.3, heat * heat) - 0.55 * from_navel - 0.2 * flake;
    lit(band(&HEATS, tone))
}
