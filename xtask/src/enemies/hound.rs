//! A red war beast in spiked plate, mostly shoulders and jaws.

use glam::{Affine3A, Vec3, Vec3Swizzles, vec2, vec3};

use super::body::{bleed, gilt, glare, groove, studs};
use super::figure::Figure;
use super::skeleton::{Limb, SIDES, footfall, on_side, pair, swing};
use super::{Action, SIDE, sprite_sheet};
use crate::kit::canvas::Canvas;
use crate::kit::color::{Color, rgb};
use crate::kit::curve::{repeat, sine, smoothstep};
use crate::kit::material::{Finish, Material, SurfacePoint, blued_steel, enamel, lit};
use crate::kit::model::{Part, Sample, place};
use crate::kit::noise::Noise;
use crate::kit::sdf3::{capsule, cuboid, ellipsoid, extrude, mirrored, smooth_union};

const LEG_BONE: f32 = 3.7;
const STRIDE: f32 = 3.2;
/// A head of natural size would be too few pixels to snarl with.
const HEAD_SCALE: f32 = 1.18;
const EYE: Vec3 = vec3(1.25, 0.95, -1.85);
/// For the forelegs and then the hind legs: the socket in the body, and the paw on the floor.
const SOCKETS: [Vec3; 2] = [vec3(2.9, -0.6, -3.0), vec3(1.9, -0.6, 5.2)];
const PAWS: [Vec3; 2] = [vec3(3.6, 0.8, -3.4), vec3(2.4, 0.8, 6.0)];
const DEAD_EYES: Color = rgb(0x201008);
const EYES: Color = rgb(0xffe838);
const EYE_GLARE: Color = rgb(0xffd010);
const NOSE: Color = rgb(0x201414);
const COAT: Color = rgb(0xf05028);
const BRINDLE: Color = rgb(0xa42018);
const MAW: Color = rgb(0x500c18);
const MAW_GLOW: Color = rgb(0x380408);
const BIB: Color = rgb(0xf09850);
const TONGUE: Color = rgb(0xe05870);
const TUSK: Color = rgb(0xecdcb4);

#[derive(Clone, Copy)]
struct HoundPose {
    body: Vec3,
    tumble: [f32; 3],
    head: [f32; 3],
    /// How far the jaws are open, in degrees.
    gape: f32,
    /// On the floor: the fore pair, then the hind.
    paws: [[Vec3; 2]; 2],
}

pub fn strip() -> Canvas {
    sprite_sheet(SIDE, 1.6, figure)
}

fn figure(action: Action, floor: Affine3A) -> Figure {
    let pose = pose(action);
    let body = floor * place(pose.body, pose.tumble);
    let head = body * place(vec3(0.0, 1.2, -7.2), pose.head);
    let jaw = head * place(vec3(0.0, -1.0, 0.0), [0.0, pose.gape, 0.0]);
    let eyes: Material = if action.is_down() {
        |_| lit(DEAD_EYES)
    } else {
        |_| lit(EYES)
    };

    let mut figure = Figure::default();
    let head_bounds = [[-4.6, -3.8, -6.6], [4.6, 5.4, 3.2]];
    let jaw_bounds = [[-2.6, -2.0, -6.2], [2.6, 2.4, 1.5]];
    figure.add([
        Part::new(head, head_bounds, move |p| enlarged(p, |p| skull(p, eyes))),
        Part::new(jaw, jaw_bounds, |p| enlarged(p, lower_jaw)),
        Part::new(body, [[-6.2, -4.2, -7.5], [6.2, 7.2, 12.5]], trunk),
    ]);
    let on_floor = |paw| floor.transform_point3(paw);
    let fore_paws = pose.paws[0].map(on_floor);
    let hind_paws = pose.paws[1].map(on_floor);
    legs(&mut figure, body, SOCKETS[0], fore_paws, Vec3::Z);
    legs(&mut figure, body, SOCKETS[1], hind_paws, Vec3::NEG_Z);
    if action.is_attack() {
        glare(&mut figure, head, EYE * HEAD_SCALE, EYE_GLARE);
    }
    let wound = body.transform_point3(vec3(0.0, 1.0, -3.0));
    bleed(&mut figure, action, wound, floor);
    figure
}

/// A pair of legs from `socket` and its mirror image, whose joints point along `bend`.
fn legs(figure: &mut Figure, body: Affine3A, socket: Vec3, paws: [Vec3; 2], bend: Vec3) {
    let bend = body.transform_vector3(bend);
    for (socket, paw) in pair(socket).into_iter().zip(paws) {
        let leg = Limb::reaching(body.transform_point3(socket), paw, LEG_BONE, bend);
        let ankle = Affine3A {
            translation: leg.end.into(),
            ..body
        };
        figure.add(leg.parts(2.2, haunch, shank));
        figure.add([Part::new(ankle, [[-2.8; 3], [2.8; 3]], foot)]);
    }
}

/// Diagonal legs move together.
fn trotting(step: usize) -> HoundPose {
    let swing = swing(step);
    let paws = |end: usize| {
        SIDES.map(|side| {
            let standing = on_side(PAWS[end], side);
            standing + footfall(step, -side * SIDES[end]) * STRIDE
        })
    };
    HoundPose {
        body: vec3(0.0, 8.2 - 0.6 * swing.abs(), 0.0),
        tumble: [3.0 * swing, -2.0, -4.0 * swing],
        head: [-5.0 * swing, 6.0, 4.0 * swing],
        gape: 22.0 + 10.0 * swing.abs(),
        paws: [0, 1].map(paws),
    }
}

fn pose(action: Action) -> HoundPose {
    let hind_paws = trotting(0).paws[1];
    let lying = HoundPose {
        body: vec3(0.8, 3.2, 1.0),
        tumble: [84.0, 0.0, -104.0],
        head: [16.0, 6.0, 85.0],
        gape: 30.0,
        paws: [
            [vec3(-1.0, 1.0, -5.5), vec3(-2.0, 9.0, -3.0)],
            [vec3(10.0, 1.2, -3.5), vec3(9.0, 7.5, -1.5)],
        ],
    };
    match action {
        Action::Walk(step) => trotting(step),
        Action::Threaten => HoundPose {
            body: Vec3::Y * 7.2,
            tumble: [0.0, 12.0, 0.0],
            head: [0.0, -16.0, 0.0],
            gape: 46.0,
            paws: [pair(vec3(6.0, 0.8, -4.5)), hind_paws],
        },
        Action::Aim => HoundPose {
            body: Vec3::Y * 10.0,
            tumble: [0.0, -30.0, 0.0],
            head: [0.0, 26.0, 0.0],
            gape: 54.0,
            paws: [pair(vec3(5.2, 9.0, -8.0)), hind_paws],
        },
        Action::Strike => HoundPose {
            body: vec3(0.0, 10.0, -12.0),
            tumble: [0.0, -16.0, 0.0],
            head: [0.0, 2.0, 12.0],
            gape: 62.0,
            paws: [pair(vec3(6.5, 7.5, -21.0)), hind_paws],
        },
        Action::Flinch => HoundPose {
            body: vec3(-1.0, 8.8, 2.0),
            tumble: [-24.0, -22.0, 14.0],
            head: [-30.0, -24.0, 14.0],
            gape: 50.0,
            paws: [[vec3(-5.0, 7.0, -6.0), vec3(4.6, 1.6, -2.4)], hind_paws],
        },
        Action::Stagger => HoundPose {
            body: Vec3::Y * 10.0,
            tumble: [22.0, -36.0, -8.0],
            head: [22.0, -20.0, 0.0],
            gape: 52.0,
            paws: [pair(vec3(5.0, 9.0, -7.0)), hind_paws],
        },
        Action::Buckle => HoundPose {
            body: Vec3::Y * 7.5,
            tumble: [48.0, -14.0, -24.0],
            head: [10.0, -22.0, 0.0],
            gape: 44.0,
            paws: [
                [vec3(-6.0, 2.0, -1.5), vec3(-1.5, 4.5, -7.0)],
                [vec3(3.0, 0.8, 3.0), vec3(7.0, 0.8, 0.5)],
            ],
        },
        Action::Fall => HoundPose {
            body: vec3(0.3, 5.6, 1.0),
            tumble: [68.0, 4.0, -75.0],
            head: [0.0, -10.0, 45.0],
            paws: lying
                .paws
                .map(|paws| paws.map(|paw| paw.with_y(2.0 + 0.4 * paw.y))),
            ..lying
        },
        Action::Land => HoundPose {
            head: [-10.0, 0.0, 70.0],
            gape: 42.0,
            paws: lying.paws.map(|paws| paws.map(|paw| paw + Vec3::Y * 4.0)),
            ..lying
        },
        Action::Corpse => lying,
    }
}

fn enlarged(p: Vec3, shape: impl Fn(Vec3) -> Sample) -> Sample {
    let sample = shape(p / HEAD_SCALE);
    Sample {
        distance: sample.distance * HEAD_SCALE,
        ..sample
    }
}

fn trunk(p: Vec3) -> Sample {
    let q = mirrored(p);
    let chest = ellipsoid(p - vec3(0.0, 0.4, -2.2), vec3(3.3, 3.7, 4.0));
    let loins = capsule(p, vec3(0.0, 0.8, 0.0), vec3(0.0, 0.3, 5.2), [2.2, 2.0]);
    let neck = capsule(p, vec3(0.0, 1.0, -3.0), vec3(0.0, 1.2, -6.0), [2.7, 2.0]);
    let body = smooth_union(smooth_union(chest, loins, 1.2), neck, 0.8);
    let ribs = 0.12 * sine(p.z * 4.5) * smoothstep(3.0, 1.0, p.z.abs());
    let dock = capsule(p, vec3(0.0, 1.0, 6.8), vec3(0.0, 1.2, 9.6), [0.8, 0.5]);
    let tail_tip = capsule(p, vec3(0.0, 1.2, 9.6), vec3(0.0, 3.8, 11.6), [0.5, 0.2]);
    let tail = dock.min(tail_tip);

    let lame = repeat(p.z, 2.2);
    let plates = extrude(body - 0.45 - 0.2 * lame, p.z, [-5.0, 5.5], 0.1);
    let barding = plates.max(1.5 - p.y + 0.3 * lame.abs());
    let pauldron = ellipsoid(q - vec3(3.1, 0.7, -3.1), vec3(1.7, 2.1, 2.2));
    let spine = |z: f32, y: f32, length: f32| {
        let root = vec3(0.0, y, z);
        let tip = vec3(0.0, y + length, z + 1.0);
        capsule(p, root, tip, [0.75, 0.1])
    };
    let spikes = spine(-3.3, 4.0, 2.7)
        .min(spine(-0.8, 3.8, 2.4))
        .min(spine(1.8, 3.2, 2.0))
        .min(spine(4.2, 2.6, 1.6));
    let shoulder_spike = capsule(q, vec3(3.8, 1.6, -3.1), vec3(5.7, 3.8, -2.8), [0.75, 0.1]);
    let from_neck = p.xy().distance(vec2(0.0, 1.1));
    let collar = vec2(from_neck - 2.5, p.z + 5.6).length() - 0.6;

    let collar_studs = studs((p - Vec3::Y * 1.1).xzy(), -5.7, 3.05, 12, 0.32);
    let rivets = studs((q - vec3(0.0, 0.7, -3.1)).yxz(), 4.3, 1.45, 8, 0.24);
    let is_hem = p.y < 2.1 + 0.3 * lame.abs();
    let is_bib = p.y < -0.9 + 0.3 * sine(p.x * 5.0) && q.x < 1.9;

    Sample::new(
        smooth_union(body + ribs, tail, 0.5),
        if is_bib { bib } else { hide },
    )
    .union(barding, if is_hem { gilt } else { blued_steel })
    .union(pauldron, if p.y < -0.5 { gilt } else { blued_steel })
    .union(collar.min(rivets), gilt)
    .union(spikes.min(shoulder_spike).min(collar_studs), tusk)
}

fn skull(p: Vec3, eyes: Material) -> Sample {
    let q = mirrored(p);
    let cranium = ellipsoid(p - Vec3::Y * 0.3, vec3(2.4, 2.0, 2.3));
    let tapered = q + Vec3::X * 0.09 * -p.z;
    let muzzle = cuboid(tapered, [-2.0, -1.0, -5.0], [1.8, 0.45, 0.0], 0.6);
    let flesh = smooth_union(cranium, muzzle, 0.6);
    // The lower edge of the plate slants down to the nose, which makes it scowl.
    let brow = 0.55 * q.x + 0.35 - p.y;
    let nose_guard = (q.x - 0.55).max(0.2 - p.y);
    let chamfron = (flesh - 0.28).max(brow.min(nose_guard)).max(-4.2 - p.z);
    let horns = capsule(q, vec3(1.7, 1.5, 0.3), vec3(3.0, 4.0, 1.6), [0.75, 0.12]);
    let nose = ellipsoid(p - vec3(0.0, 0.15, -4.85), vec3(0.7, 0.42, 0.4));
    let teeth = fangs(q.with_y(-0.8 - p.y));
    let slanted = q - EYE - Vec3::Y * 0.5 * (q.x - EYE.x);
    let slits = ellipsoid(slanted, vec3(0.72, 0.36, 0.55));
    let snarl = 0.1 * groove(p.z + 0.6 * q.x, 0.7) * smoothstep(-2.2, -2.6, p.z);
    let is_edge = brow.min(nose_guard) > -0.28;
    let is_pupil = (q.x - EYE.x + 0.05).abs() < 0.11;
    Sample::new(flesh + snarl, if p.y < -0.92 { maw } else { hide })
        .union(chamfron, if is_edge { gilt } else { blued_steel })
        .union(horns.min(teeth), tusk)
        .union(nose, |point| enamel(point, NOSE))
        .union(slits, if is_pupil { maw } else { eyes })
}

fn lower_jaw(p: Vec3) -> Sample {
    let q = mirrored(p);
    let tapered = q + Vec3::X * 0.1 * -p.z;
    let bone = cuboid(tapered, [-2.0, -1.2, -4.7], [1.7, 0.0, 0.6], 0.5);
    let teeth = fangs(q * vec3(1.2, 1.2, 1.06)) / 1.2;
    let tongue = ellipsoid(p - vec3(0.0, 0.05, -2.7), vec3(0.62, 0.32, 1.9));
    Sample::new(bone, if p.y > -0.08 { maw } else { bib })
        .union(teeth, tusk)
        .union(tongue, |point| enamel(point, TONGUE))
}

/// One side of a row of teeth that point up from y = 0.
fn fangs(q: Vec3) -> f32 {
    let tooth = |x, z, length| capsule(q, vec3(x, 0.0, z), vec3(x, length, z - 0.1), [0.38, 0.08]);
    tooth(1.0, -4.4, 1.7)
        .min(tooth(1.25, -3.2, 1.0))
        .min(tooth(1.35, -2.2, 1.0))
        .min(tooth(0.33, -4.6, 0.7))
}

fn haunch(p: Vec3) -> Sample {
    let leg = capsule(p, Vec3::ZERO, Vec3::NEG_Y * LEG_BONE, [1.7, 0.95]);
    Sample::new(leg, hide)
}

fn shank(p: Vec3) -> Sample {
    let leg = capsule(p, Vec3::ZERO, Vec3::NEG_Y * LEG_BONE, [0.95, 0.65]);
    let shackle = extrude(leg - 0.25, p.y, [-2.7, -1.5], 0.1);
    Sample::new(leg, hide)
        .union(shackle, blued_steel)
        .union(studs(p, -2.1, 1.05, 6, 0.22), gilt)
}

fn foot(p: Vec3) -> Sample {
    let nearest_toe = (p.x / 0.75).round().clamp(-1.0, 1.0);
    let toe = p.with_x(p.x - nearest_toe * 0.75);
    let pad = ellipsoid(p + Vec3::Z * 0.4, vec3(1.15, 0.8, 1.4));
    let claws = capsule(toe, vec3(0.0, 0.0, -1.3), vec3(0.0, -0.7, -2.3), [0.3, 0.1]);
    Sample::new(pad, hide).union(claws, tusk)
}

/// Short fur, with dark stripes across the back.
fn hide(point: SurfacePoint) -> Finish {
    let stripes = Noise(735).value_3d(point.position * vec3(0.5, 0.45, 1.5));
    let color = if stripes > 0.35 { BRINDLE } else { COAT };
    Finish::satin(color, 0.12).glowing(color * 0.14)
}

fn bib(_: SurfacePoint) -> Finish {
    Finish::matte(BIB).glowing(BIB * 0.16)
}

fn maw(_: SurfacePoint) -> Finish {
    Finish::satin(MAW, 0.1).glowing(MAW_GLOW)
}

fn tusk(point: SurfacePoint) -> Finish {
    enamel(point, TUSK)
}
