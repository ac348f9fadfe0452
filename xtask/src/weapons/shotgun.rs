//! A pump-action shotgun. Its origin is on the bore, where the barrel leaves the receiver.

use glam::{Affine3A, Vec3, vec2, vec3};

use super::hand::{self, HandPose};
use super::view::{MuzzleEffect, gun_frame, seen_at};
use crate::kit::canvas::Canvas;
use crate::kit::color::{Color, rgb};
use crate::kit::curve::{repeat, smoothstep, wave};
use crate::kit::material::{Finish, SurfacePoint, blued_steel, brass, gunmetal, steel, walnut};
use crate::kit::model::{Part, Sample, aim, place};
use crate::kit::sdf2::{octagon, polar_repeat, polyline, rect};
use crate::kit::sdf3::{capsule, cuboid, cylinder, extrude, smooth_subtract};

const BARREL_LENGTH: f32 = 35.0;
const MAGAZINE_HEIGHT: f32 = -3.7;
const PLATE_HEIGHT: f32 = -3.35;
const STROKE: f32 = 8.0;

const CRADLE: HandPose = HandPose {
    curls: [
        [38.0, 48.0, 30.0],
        [42.0, 50.0, 30.0],
        [42.0, 50.0, 30.0],
        [36.0, 48.0, 30.0],
    ],
    thumb: [
        vec3(-4.4, -2.6, 4.0),
        vec3(-6.2, -4.7, 5.6),
        vec3(-7.4, -5.9, 7.6),
    ],
    nail: vec3(0.0, -0.5, -1.0),
    heel: vec3(1.5, -0.8, 2.2),
};
const SHELL_RED: Color = rgb(0xc42820);

struct ShotgunKeyframe {
    /// From 0 at rest to 1 at the top of the recoil.
    kick: f32,
    /// From 0 when aimed to 1 when turned aside for pumping.
    tilt: f32,
    /// The share of its stroke that the forend has been drawn back.
    pump: f32,
    /// Where the spent shell is, as for [`seen_at`].
    shell: Option<[f32; 3]>,
    effect: MuzzleEffect,
}

const FRAMES: [ShotgunKeyframe; 10] = [
    ShotgunKeyframe {
        kick: 0.0,
        tilt: 0.0,
        pump: 0.0,
        shell: None,
        effect: MuzzleEffect::None,
    },
    ShotgunKeyframe {
        kick: 0.2,
        tilt: 0.0,
        pump: 0.0,
        shell: None,
        effect: MuzzleEffect::Flash {
            radius: 88.0,
            heat: 1.0,
        },
    },
    ShotgunKeyframe {
        kick: 1.0,
        tilt: 0.0,
        pump: 0.0,
        shell: None,
        effect: MuzzleEffect::Flash {
            radius: 54.0,
            heat: 0.5,
        },
    },
    ShotgunKeyframe {
        kick: 0.7,
        tilt: 0.15,
        pump: 0.0,
        shell: None,
        effect: MuzzleEffect::Smoke {
            radius: 22.0,
            age: 0.1,
        },
    },
    ShotgunKeyframe {
        kick: 0.2,
        tilt: 0.65,
        pump: 0.1,
        shell: None,
        effect: MuzzleEffect::Smoke {
            radius: 16.0,
            age: 0.55,
        },
    },
    ShotgunKeyframe {
        kick: 0.0,
        tilt: 0.97,
        pump: 0.75,
        shell: None,
        effect: MuzzleEffect::None,
    },
    ShotgunKeyframe {
        kick: 0.1,
        tilt: 1.0,
        pump: 1.0,
        shell: Some([214.0, 146.0, 47.0]),
        effect: MuzzleEffect::None,
    },
    ShotgunKeyframe {
        kick: 0.0,
        tilt: 0.9,
        pump: 0.3,
        shell: Some([256.0, 112.0, 46.0]),
        effect: MuzzleEffect::None,
    },
    ShotgunKeyframe {
        kick: 0.0,
        tilt: 0.55,
        pump: 0.0,
        shell: Some([288.0, 140.0, 45.0]),
        effect: MuzzleEffect::None,
    },
    ShotgunKeyframe {
        kick: 0.0,
        tilt: 0.18,
        pump: 0.0,
        shell: None,
        effect: MuzzleEffect::None,
    },
];

pub fn strip() -> Canvas {
    Canvas::strip(&FRAMES.map(paint))
}

fn paint(keyframe: ShotgunKeyframe) -> Canvas {
    let ShotgunKeyframe {
        kick,
        tilt,
        pump,
        shell,
        effect,
    } = keyframe;
    let rest = aim(seen_at([224.0, 186.0, 39.0]), vec3(0.0, -1.2, 104.0));
    let recoil = place(vec3(0.0, 0.0, -4.5) * kick, [0.0, 7.0 * kick, 0.0]);
    let turn = [-28.0 * tilt, 11.0 * tilt, 8.0 * tilt];
    let aside = place(vec3(-6.2, 0.4, 6.0) * tilt, turn);
    let gun = rest * recoil * aside;
    let pumped = gun * Affine3A::from_translation(Vec3::NEG_Z * STROKE * pump);
    let receiver_bounds = [[-3.0, -10.0, -30.0], [3.0, 4.0, 1.0]];
    let barrel_bounds = [[-2.6, -6.0, -1.0], [2.6, 3.5, BARREL_LENGTH + 0.5]];
    let mut parts = vec![
        Part::new(gun, receiver_bounds, move |p| receiver(p, pump)),
        Part::new(gun, barrel_bounds, barrel),
        Part::new(pumped, [[-3.5, -7.5, -2.0], [3.5, 0.0, 26.5]], forend),
    ];

    parts.extend(cradling_hand(pumped));
    if let Some(position) = shell {
        let tumble = place(seen_at(position), [-65.0, 150.0 * pump - 110.0, 0.0]);
        let bounds = [[-1.5, -1.5, -3.5], [1.5, 1.5, 3.5]];
        parts.push(Part::new(tumble, bounds, spent_shell));
    }
    let muzzle = gun.transform_point3(Vec3::Z * (BARREL_LENGTH + 4.0));
    gun_frame(parts, muzzle, effect)
}

/// The left hand under a forend like this one, of a weapon at `placement`.
pub(super) fn cradling_hand(placement: Affine3A) -> [Part; 2] {
    let under_forend = place(vec3(0.0, -4.0, 16.0), [0.0, 0.0, 12.0])
        * place(Vec3::ZERO, [62.0, 0.0, 180.0])
        * Affine3A::from_translation(vec3(0.0, 4.4, -7.0));
    let elbow = seen_at([62.0, 340.0, 33.0]);
    hand::left(CRADLE, placement * under_forend, elbow)
}

fn receiver(p: Vec3, pump: f32) -> Sample {
    let side = vec2(p.z, p.y);
    let roof = 2.2 - 2.5 * smoothstep(-11.0, -24.0, p.z);
    let section = rect(p.truncate(), [-0.7, -4.2], [0.7, roof - 1.4]) - 1.6;
    let port = cuboid(p, [-4.0, -1.5, -9.0], [0.6, 1.0, -1.6], 0.6);
    let on_roof = vec2(repeat(p.x, 0.6), p.y - roof);
    let grooves = rect(on_roof, [-0.12, 0.05], [0.12, 1.0]).max(p.x.abs() - 0.9);
    let billet = extrude(section, p.z, [-19.0, 0.0], 0.3);
    let body = smooth_subtract(billet, port.min(grooves), 0.1);
    let bolt = cylinder(p + Vec3::X * 0.6, -0.2, 1.5, [-12.0, -1.8 - STROKE * pump]);

    let on_plate = side.with_y(p.y - PLATE_HEIGHT);
    let plate_outline = octagon(on_plate, [-15.0, -0.85], [-1.6, 0.85], 0.5);
    let plate = extrude(plate_outline, p.x, [-2.42, 2.42], 0.08);
    let to_screw = vec3(p.x.abs() - 2.2, p.y - PLATE_HEIGHT, (p.z + 8.3).abs() - 5.4);
    let screws = to_screw.length() - 0.5;
    let guard_curve = [[-11.0, -5.0], [-11.5, -8.0], [-14.0, -9.0], [-18.0, -7.5]];
    let guard = polyline(side, &guard_curve) - 0.25;
    let wrist = vec3(0.0, -2.4, -19.0);
    let stock = capsule(p, wrist, vec3(0.0, -5.5, -27.0), [2.6, 2.4]);
    let trigger_guard = extrude(guard, p.x, [-0.7, 0.7], 0.15);
    Sample::new(body.min(trigger_guard), blued_steel)
        .union(bolt.min(screws), steel)
        .union(plate, engraved_brass)
        .union(stock, walnut)
}

/// The barrel in its perforated heat shield, and the magazine below it.
fn barrel(p: Vec3) -> Sample {
    let bore = cylinder(p, 0.0, 1.5, [-0.5, BARREL_LENGTH]);
    let choke = cylinder(p, 0.0, 1.75, [BARREL_LENGTH - 2.5, BARREL_LENGTH]);
    let tube = bore.min(choke);
    let cap = cylinder(p, MAGAZINE_HEIGHT, 1.65, [29.5, 32.0]);
    let magazine = cylinder(p, MAGAZINE_HEIGHT, 1.4, [-0.5, 31.0]).min(cap);
    let band_outline = rect(p.truncate(), [0.0, MAGAZINE_HEIGHT], [0.0, 0.0]) - 1.85;
    let band = extrude(band_outline, p.z, [27.0, 28.6], 0.2);

    let sleeve = cylinder(p, 0.0, 2.0, [0.8, 25.0]);
    let shield = smooth_subtract(sleeve, p.y + 0.9, 0.1);
    let off_row = polar_repeat(p.truncate(), 6).y;
    let hole = vec2(off_row, repeat(p.z, 2.8) * 0.6).length() - 0.48;
    let holed_stretch = (p.z - 12.6).abs() - 11.2;
    let shield = smooth_subtract(shield, hole.max(holed_stretch), 0.08);
    let sight_ramp = cuboid(
        p,
        [-0.3, 1.0, BARREL_LENGTH - 3.0],
        [0.3, 2.3, BARREL_LENGTH - 0.4],
        0.15,
    );
    let bead = p.distance(vec3(0.0, 2.6, BARREL_LENGTH - 1.2)) - 0.5;
    Sample::new(tube.min(magazine).min(sight_ramp), blued_steel)
        .union(shield, gunmetal)
        .union(band, steel)
        .union(bead, brass)
}

fn forend(p: Vec3) -> Sample {
    let groove = smoothstep(0.4, 0.1, repeat(p.z, 1.5).abs());
    let on_grip = smoothstep(7.0, 6.5, (p.z - 16.5).abs());
    let ribs = 0.22 * groove * on_grip;
    let section = rect(p.truncate(), [-0.6, -4.3], [0.6, -3.2]) - 2.35 + ribs;
    let blank = extrude(section, p.z, [8.5, 26.0], 0.9);
    let channel = cylinder(p, 0.0, 2.2, [0.0, 30.0]);
    let wood = smooth_subtract(blank, channel, 0.4);
    let action_bars = cuboid(p, [-1.75, -3.3, -1.5], [1.75, -2.5, 9.0], 0.1);
    Sample::new(wood * 0.85, walnut).union(action_bars, steel)
}

fn spent_shell(p: Vec3) -> Sample {
    let wall = cylinder(p, 0.0, 1.05, [-2.0, 3.0]);
    let hollow = cylinder(p, 0.0, 0.85, [0.0, 4.0]);
    let hull = smooth_subtract(wall, hollow, 0.05);
    let rim = cylinder(p, 0.0, 1.25, [-3.0, -2.7]);
    let head = cylinder(p, 0.0, 1.1, [-3.0, -1.4]).min(rim);
    Sample::new(hull, red_plastic).union(head, brass)
}

/// Tarnished, and engraved with two lines that cross like a plait.
fn engraved_brass(point: SurfacePoint) -> Finish {
    let p = point.position;
    let from_line = (p.y - PLATE_HEIGHT).abs() - 0.45 * wave(p.z, 3.0).abs();
    let engraving = smoothstep(0.16, 0.06, from_line.abs());
    Finish::metallic(brass(point).color * (0.62 - 0.45 * engraving))
}

fn red_plastic(_: SurfacePoint) -> Finish {
    Finish::satin(SHELL_RED, 0.3)
}
