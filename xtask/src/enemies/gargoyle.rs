//! A horned beast of chalk on a bat's fiery wings. It dives with its talons first, and dies as rubble.

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles, vec2, vec3};

use super::body::{glare, groove};
use super::figure::{Effect, Figure};
use super::skeleton::{BipedPose, Rig, SIDES, on_side, pair};
use super::{Action, SIDE, STEPS, sprite_sheet};
use crate::kit::canvas::Canvas;
use crate::kit::color::{Color, rgb};
use crate::kit::curve::{GOLDEN_ANGLE, repeat, smoothstep};
use crate::kit::material::{Finish, Material, SurfacePoint, lit};
use crate::kit::model::{Part, Sample, place};
use crate::kit::noise::Noise;
use crate::kit::sdf2::{disc, polygon, segment};
use crate::kit::sdf3::{
    capsule, cuboid, ellipsoid, extrude, mirrored, smooth_subtract, smooth_union,
};

const RIG: Rig = Rig {
    leg_bone: 3.6,
    arm_bone: 3.3,
    ankle: vec3(2.4, 1.0, 0.0),
    hip_width: 1.3,
    shoulder: vec3(2.9, 5.0, -0.3),
    head: vec3(0.0, 7.8, -1.0),
    stride: 0.0,
};
const EYE: Vec3 = vec3(0.95, 0.45, -1.75);
const WING_ROOT: Vec3 = vec3(1.4, 5.0, 1.8);
/// How high the wings are raised at each step, in degrees.
const WING_BEAT: [f32; STEPS] = [12.0, -46.0, -12.0, 42.0];
/// The body rises as the wings come down.
const BOB: [f32; STEPS] = [0.0, 0.9, 0.6, -0.5];
const ALTITUDE: f32 = 12.5;
const STONE: Color = rgb(0xe4dcc0);
const MOSS: Color = rgb(0x7ca83c);
const HORN: Color = rgb(0x584058);
const WEB_SHADE: Color = rgb(0x98241c);
const WEB: Color = rgb(0xe06418);
const MAGMA: Color = rgb(0xff7818);
const EYES: Color = rgb(0xff3010);

pub fn strip() -> Canvas {
    sprite_sheet(SIDE, 1.3, figure)
}

fn figure(action: Action, floor: Affine3A) -> Figure {
    let mut figure = Figure::default();
    match action {
        Action::Fall => rubble(&mut figure, floor, 12.0),
        Action::Land => rubble(&mut figure, floor, 3.5),
        Action::Corpse => rubble(&mut figure, floor, 0.0),
        _ => beast(&mut figure, action, floor),
    }
    let dust: &[[f32; 3]] = match action {
        Action::Flinch => &[[2.5, 17.0, 3.0]],
        Action::Stagger => &[[-4.0, 18.0, 4.0]],
        Action::Buckle => &[[-6.0, 15.0, 4.5], [6.0, 12.0, 4.0]],
        Action::Fall => &[[1.0, 14.0, 6.0]],
        Action::Land => &[[-7.0, 3.0, 5.0], [7.0, 3.5, 5.5]],
        _ => &[],
    };
    for &[x, y, radius] in dust {
        let middle = floor.transform_point3(vec3(x, y, -3.0));
        figure.add_effect(Effect::Smoke, middle, radius);
    }
    figure
}

fn beast(figure: &mut Figure, action: Action, floor: Affine3A) {
    let skeleton = RIG.posed(&pose(action), floor);
    let is_hurt = matches!(action, Action::Flinch | Action::Stagger | Action::Buckle);
    let hide: Material = if is_hurt { cracked_stone } else { stone };
    let gape = if matches!(action, Action::Walk(_)) {
        0.3
    } else {
        1.0
    };
    let torso_bounds = [[-4.8, -2.2, -3.2], [4.8, 8.0, 3.6]];
    figure.add([
        head(skeleton.head, gape, |_| lit(EYES)),
        Part::new(skeleton.chest, torso_bounds, move |p| torso(p, hide)),
        Part::new(skeleton.pelvis, [[-1.5, -7.5, 0.0], [3.5, 1.5, 9.5]], tail),
    ]);
    let [lift, sweep] = wing_angles(action);
    for side in SIDES {
        let mirror = Affine3A::from_scale(on_side(Vec3::ONE, side));
        let spread = place(WING_ROOT, [-sweep, 0.0, -lift]);
        figure.add([wing(skeleton.chest * mirror * spread)]);
    }
    for arm in &skeleton.arms {
        figure.add(arm.parts(2.8, upper_limb, lower_limb));
    }
    for leg in &skeleton.legs {
        figure.add(leg.parts(2.8, haunch, lower_limb));
    }
    if action.is_attack() {
        glare(figure, skeleton.head, EYE, MAGMA);
    }
}

fn pose(action: Action) -> BipedPose {
    let hovering = |height: f32| BipedPose {
        pelvis: vec3(0.0, height, 1.5),
        tumble: [0.0, 22.0, 0.0],
        chest: [0.0, 6.0, 0.0],
        head: [0.0, -24.0, 0.0],
        hands: pair(vec3(4.4, 1.4, -3.6)),
        feet: pair(vec3(2.6, height - 4.4, 2.0)),
    };
    let reeling = |height: f32, roll: f32| BipedPose {
        tumble: [roll, -12.0, roll],
        head: [0.0, -14.0, roll],
        hands: [vec3(-7.0, 7.0, -2.5), vec3(7.0, 3.0, -2.5)],
        ..hovering(height)
    };
    match action {
        Action::Walk(step) => hovering(ALTITUDE + BOB[step]),
        Action::Threaten => BipedPose {
            tumble: [0.0; 3],
            head: [0.0, -8.0, 0.0],
            hands: pair(vec3(6.5, 6.5, -3.0)),
            ..hovering(ALTITUDE + 1.0)
        },
        Action::Aim => BipedPose {
            tumble: [0.0, 46.0, 0.0],
            head: [0.0, -48.0, 0.0],
            hands: pair(vec3(6.5, 8.0, -3.0)),
            ..hovering(ALTITUDE + 1.5)
        },
        Action::Strike => BipedPose {
            pelvis: vec3(0.0, 11.5, -14.0),
            tumble: [0.0, 10.0, -6.0],
            head: [0.0, -12.0, 6.0],
            hands: [vec3(-6.0, 7.5, -5.0), vec3(0.5, 1.5, -5.5)],
            feet: pair(vec3(4.2, 9.0, -19.0)),
            ..hovering(ALTITUDE)
        },
        Action::Flinch => reeling(ALTITUDE + 1.0, 20.0),
        Action::Stagger => reeling(ALTITUDE, -16.0),
        Action::Buckle | Action::Fall | Action::Land | Action::Corpse => reeling(9.0, 22.0),
    }
}

/// How far the wings are raised and swept back, in degrees.
fn wing_angles(action: Action) -> [f32; 2] {
    match action {
        Action::Walk(step) => [WING_BEAT[step], 26.0],
        Action::Threaten => [30.0, 10.0],
        Action::Aim => [48.0, 25.0],
        Action::Strike => [24.0, 42.0],
        Action::Flinch => [-15.0, 35.0],
        Action::Stagger => [35.0, 30.0],
        Action::Buckle | Action::Fall | Action::Land | Action::Corpse => [-40.0, 30.0],
    }
}

/// Its pieces, the highest of which has `drop` still to fall.
fn rubble(figure: &mut Figure, floor: Affine3A, drop: f32) {
    const STONES: i32 = 18;
    for index in 0..STONES {
        let seed = Noise(750).fork(index);
        let outwards = (index as f32 / STONES as f32).sqrt();
        let spot = Vec2::from_angle(index as f32 * GOLDEN_ANGLE) * outwards * vec2(8.5, 4.0);
        let resting = 2.8 - 2.4 * outwards;
        let height = resting + drop * (0.6 + 0.5 * seed.random(0));
        let tumble = [1, 2, 3].map(|axis| 90.0 * seed.random(axis) + 4.0 * drop);
        let placement = floor * place(vec3(spot.x, height, spot.y), tumble);
        let size = 1.9 - outwards;
        let material: Material = if drop > 0.0 { cracked_stone } else { stone };
        figure.add([Part::new(placement, [[-2.0; 3], [2.0; 3]], move |p| {
            let block = cuboid(p, [-size; 3], [size; 3], 0.1);
            let corners = (p.abs().element_sum() - 1.9 * size) * 0.57;
            Sample::new(block.max(corners), material)
        })]);
    }
    let skull = place(vec3(-2.0, 4.2 + drop, -5.0), [-14.0, -24.0, -24.0]);
    let stump = place(vec3(1.0, 1.5 + 0.6 * drop, 2.5), [-15.0, -48.0, -12.0]);
    figure.add([head(floor * skull, 0.6, horn), wing(floor * stump)]);
}

/// `gape` runs from 0, with the jaws shut, to 1.
fn head(placement: Affine3A, gape: f32, eyes: Material) -> Part {
    Part::new(placement, [[-4.2, -3.6, -3.6], [4.2, 5.2, 2.6]], move |p| {
        let q = mirrored(p);
        let chin = -1.5 - 1.1 * gape;
        let skull = ellipsoid(p, vec3(2.1, 1.9, 2.0));
        let snout = cuboid(p, [-1.1, -0.9, -3.0], [1.1, 0.0, 0.0], 0.4);
        let jaw = capsule(q, vec3(1.0, -1.0, 0.0), vec3(0.4, chin, -2.4), [0.8, 0.55]);
        let brow = capsule(q, vec3(0.3, 0.8, -2.0), vec3(1.7, 1.4, -1.3), [0.4; 2]);
        let ear = capsule(q, vec3(1.8, 0.2, 0.2), vec3(3.8, 1.0, 0.9), [0.7, 0.15]);
        let face = smooth_union(skull, snout.min(jaw).min(brow).min(ear), 0.3);
        let bend = vec3(2.4, 3.0, 0.4);
        let horn_root = capsule(q, vec3(1.1, 1.4, 0.0), bend, [0.75, 0.5]);
        let horn_tip = capsule(q, bend, vec3(1.9, 4.8, 0.0), [0.5, 0.15]);
        let fang = capsule(q, vec3(0.75, -0.8, -2.7), vec3(0.7, -1.8, -2.8), [0.3, 0.1]);
        let tusk = capsule(
            q,
            vec3(0.35, chin + 0.3, -2.7),
            vec3(0.35, chin + 1.0, -2.9),
            [0.22, 0.08],
        );
        let nostril = q.distance(vec3(0.42, -0.25, -2.85)) - 0.22;
        let socket = ellipsoid(q - EYE - Vec3::Z * 0.2, vec3(0.8, 0.55, 0.5));
        let throat = ellipsoid(p - vec3(0.0, -1.3, -1.4), vec3(0.9, 0.9, 1.0));
        let slanted = q - EYE - Vec3::Y * 0.4 * (q.x - EYE.x);
        let glowing = ellipsoid(slanted, vec3(0.55, 0.34, 0.45)).min(throat);
        Sample::new(face, stone)
            .union(horn_root.min(horn_tip) + 0.08 * groove(p.y, 0.6), horn)
            .union(fang.min(tusk), |_| lit(STONE))
            .union(nostril.min(socket), horn)
            .union(glowing, eyes)
    })
}

fn torso(p: Vec3, hide: Material) -> Sample {
    let q = mirrored(p);
    let trunk = capsule(p, Vec3::ZERO, Vec3::Y * 4.2, [1.6, 2.4]);
    let breast = ellipsoid(q - vec3(1.3, 4.3, -1.3), vec3(1.6, 1.4, 1.3));
    let shoulder = q.distance(RIG.shoulder) - 1.45;
    let belly = smoothstep(3.0, 2.5, p.y) * smoothstep(0.0, -1.0, p.z);
    let ribs = 0.18 * belly * smoothstep(0.35, 0.0, repeat(p.y, 1.1).abs());
    let spines = ellipsoid(
        p.with_y(repeat(p.y, 1.6)) - Vec3::Z * 2.0,
        vec3(0.4, 0.6, 1.3),
    );
    let body = smooth_union(trunk + ribs, breast.min(shoulder), 0.35);
    Sample::new(body, hide).union(spines.max((p.y - 3.2).abs() - 2.4), horn)
}

fn tail(p: Vec3) -> Sample {
    let bend = vec3(0.0, -3.2, 3.2);
    let tip = vec3(1.5, -5.4, 6.2);
    let whip = capsule(p, Vec3::Z, bend, [1.0, 0.6]).min(capsule(p, bend, tip, [0.6, 0.3]));
    let barb = capsule(p, tip, vec3(2.4, -5.8, 8.4), [0.9, 0.1]);
    Sample::new(whip.min(barb), stone)
}

/// It spreads along +x from its root.
fn wing(placement: Affine3A) -> Part {
    const WRIST: [f32; 2] = [5.6, 4.6];
    const TIPS: [[f32; 2]; 3] = [[13.2, 2.4], [10.4, -2.8], [5.6, -4.8]];
    const SCALLOPS: [[f32; 2]; 3] = [[13.9, -1.4], [9.0, -6.2], [2.2, -6.2]];
    Part::new(placement, [[-1.0, -5.6, -2.6], [13.8, 7.2, 1.2]], |p| {
        let flat = p.xy();
        // Cupped, so that it still shows from the side.
        let from_wrist = flat.distance_squared(WRIST.into());
        let depth = p.z + 0.02 * from_wrist - 0.4;
        let corners = [[0.0; 2], WRIST, TIPS[0], TIPS[1], TIPS[2], [0.0, -3.4]];
        let mut outline = polygon(flat, &corners);
        for scallop in SCALLOPS {
            outline = smooth_subtract(outline, disc(flat, scallop, 3.3), 0.1);
        }
        let bone = |to, radius: f32| vec2(segment(flat, WRIST, to), depth).length() - radius;
        let mut bones = bone([0.0; 2], 0.7);
        for tip in TIPS {
            bones = bones.min(bone(tip, 0.38));
        }
        let thumb = capsule(p, vec3(5.6, 4.6, 0.4), vec3(5.0, 6.8, 0.0), [0.6, 0.12]);
        // The fire within shows where the web is thin, away from the bones.
        let is_thick = bones < 0.45 || outline > -0.35;
        let web: Material = if is_thick {
            |_| membrane(WEB_SHADE)
        } else {
            veined
        };
        Sample::new(extrude(outline, depth, [-0.15, 0.15], 0.05) * 0.9, web)
            .union(bones * 0.9, stone)
            .union(thumb, horn)
    })
}

fn upper_limb(p: Vec3) -> Sample {
    let arm = capsule(p, Vec3::ZERO, Vec3::NEG_Y * RIG.arm_bone, [1.15, 0.8]);
    Sample::new(arm, stone)
}

fn haunch(p: Vec3) -> Sample {
    let leg = capsule(p, Vec3::ZERO, Vec3::NEG_Y * RIG.leg_bone, [1.5, 0.95]);
    Sample::new(leg, stone)
}

/// A forearm or a shin, with its talons.
fn lower_limb(p: Vec3) -> Sample {
    let paw = Vec3::NEG_Y * RIG.arm_bone;
    let limb = capsule(p, Vec3::ZERO, paw, [0.9, 0.6]).min(p.distance(paw) - 0.9);
    let outer = capsule(mirrored(p), paw, paw + vec3(1.3, -2.0, 0.6), [0.5, 0.14]);
    let middle = capsule(p, paw, paw + vec3(0.0, -2.3, -0.9), [0.5, 0.14]);
    Sample::new(limb, stone).union(outer.min(middle), horn)
}

/// Chalk, with moss and hairline cracks.
fn stone(point: SurfacePoint) -> Finish {
    let from_crack = Noise(751).value_3d(point.position * 0.6).abs();
    let color = match point.mottle(0.55) {
        0.42.. => MOSS,
        ..0.0 if from_crack < 0.035 => STONE * 0.25,
        _ => STONE,
    };
    Finish::matte(color).glowing(color * 0.07)
}

fn horn(_: SurfacePoint) -> Finish {
    Finish::satin(HORN, 0.3).glowing(HORN * 0.15)
}

/// The fire within shows through.
fn cracked_stone(point: SurfacePoint) -> Finish {
    let from_crack = Noise(751).value_3d(point.position * 0.6).abs();
    stone(point).glowing(MAGMA * smoothstep(0.12, 0.04, from_crack))
}

fn veined(point: SurfacePoint) -> Finish {
    let from_vein = Noise(752).value_3d(point.position.with_z(0.0) * 0.6).abs();
    membrane(if from_vein < 0.04 { WEB_SHADE } else { WEB })
}

fn membrane(color: Color) -> Finish {
    Finish::matte(color * 0.7).glowing(color * 0.4)
}
