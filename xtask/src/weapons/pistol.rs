//! A heavy automatic pistol. Its origin is on the bore, at the back of the slide.

use glam::{Affine3A, Vec3, vec2, vec3};

use super::hand::{self, HandPose};
use super::view::{MuzzleEffect, gun_frame, seen_at};
use crate::kit::canvas::Canvas;
use crate::kit::color::{Color, rgb};
use crate::kit::curve::{repeat, smoothstep};
use crate::kit::material::{Finish, SurfacePoint, blued_steel, brass, steel, walnut};
use crate::kit::model::{Part, Sample, aim, place};
use crate::kit::sdf2::{octagon, polygon, polyline, rect};
use crate::kit::sdf3::{capsule, cuboid, cylinder, extrude, smooth_subtract, smooth_union};

const LENGTH: f32 = 19.0;

const GRIP: HandPose = HandPose {
    curls: [
        [14.0, 52.0, 50.0],
        [52.0, 72.0, 46.0],
        [50.0, 74.0, 46.0],
        [42.0, 66.0, 46.0],
    ],
    thumb: [
        vec3(-2.9, -4.9, 4.7),
        vec3(-3.5, -6.4, 7.7),
        vec3(-4.1, -6.7, 10.6),
    ],
    nail: vec3(-0.6, -1.0, 0.0),
    heel: vec3(2.1, -2.5, 3.5),
};
const SIGHT_ORANGE: Color = rgb(0xff8830);

struct PistolKeyframe {
    /// From 0 at rest to 1 at the top of the recoil.
    kick: f32,
    /// How far back the slide is.
    slide: f32,
    /// Where the spent case is, as for [`seen_at`].
    casing: Option<[f32; 3]>,
    effect: MuzzleEffect,
}

const FRAMES: [PistolKeyframe; 6] = [
    PistolKeyframe {
        kick: 0.0,
        slide: 0.0,
        casing: None,
        effect: MuzzleEffect::None,
    },
    PistolKeyframe {
        kick: 0.12,
        slide: 0.6,
        casing: None,
        effect: MuzzleEffect::Flash {
            radius: 56.0,
            heat: 1.0,
        },
    },
    PistolKeyframe {
        kick: 1.0,
        slide: 4.2,
        casing: Some([242.0, 92.0, 42.0]),
        effect: MuzzleEffect::Smoke {
            radius: 16.0,
            age: 0.0,
        },
    },
    PistolKeyframe {
        kick: 0.7,
        slide: 1.2,
        casing: Some([272.0, 68.0, 40.0]),
        effect: MuzzleEffect::Smoke {
            radius: 15.0,
            age: 0.25,
        },
    },
    PistolKeyframe {
        kick: 0.34,
        slide: 0.0,
        casing: Some([300.0, 88.0, 38.0]),
        effect: MuzzleEffect::Smoke {
            radius: 15.0,
            age: 0.5,
        },
    },
    PistolKeyframe {
        kick: 0.1,
        slide: 0.0,
        casing: None,
        effect: MuzzleEffect::Smoke {
            radius: 15.0,
            age: 0.75,
        },
    },
];

pub fn strip() -> Canvas {
    Canvas::strip(&FRAMES.map(paint))
}

fn paint(keyframe: PistolKeyframe) -> Canvas {
    let PistolKeyframe {
        kick,
        slide: travel,
        casing,
        effect,
    } = keyframe;
    // Aimed a little low, because the sights stand above the bore.
    let rest = aim(seen_at([227.0, 143.0, 40.0]), vec3(0.0, -1.4, 78.0));
    let recoil = place(vec3(0.2, 0.7, -1.6) * kick, [0.0, 12.0 * kick, 3.0 * kick]);
    let gun = rest * recoil;
    let slid = gun * Affine3A::from_translation(Vec3::NEG_Z * travel);
    let slide_bounds = [[-2.0, -1.6, -0.5], [2.0, 2.8, LENGTH + 0.5]];
    let receiver_bounds = [[-2.5, -14.0, -4.0], [2.5, 2.0, LENGTH + 1.0]];
    let mut parts = vec![
        Part::new(slid, slide_bounds, slide),
        Part::new(gun, receiver_bounds, receiver),
    ];

    let on_grip = place(vec3(0.0, -8.0, 1.65), [8.0, -11.0, 90.0])
        * Affine3A::from_translation(vec3(0.0, 3.2, -8.3));
    let elbow = seen_at([280.0, 560.0, 20.0]);
    parts.extend(hand::right(GRIP, gun * on_grip, elbow));
    if let Some(position) = casing {
        let tumble = place(seen_at(position), [70.0, 170.0 * kick - 130.0, 0.0]);
        parts.push(Part::new(tumble, [[-1.5; 3], [1.5; 3]], spent_case));
    }
    let muzzle = gun.transform_point3(Vec3::Z * (LENGTH + 3.0));
    gun_frame(parts, muzzle, effect)
}

fn slide(p: Vec3) -> Sample {
    let half = p.with_x(p.x.abs());
    let section = octagon(p.truncate(), [-1.65, -3.0], [1.65, 1.6], 0.9).max(-1.35 - p.y);
    let sloped = p.z - 0.12 * (p.y + 1.35);
    let mut body = extrude(section, sloped, [0.0, LENGTH - 0.4], 0.16);

    let raked = p.z - 0.25 * p.y;
    let ridges = vec2(half.x, repeat(raked, 0.95));
    let serrations = rect(ridges, [1.42, -0.24], [3.0, 0.24]);
    let serrated_stretch = (raked - 3.3).abs() - 2.4;
    body = smooth_subtract(body, serrations.max(serrated_stretch), 0.06);
    let port = cuboid(p, [-2.0, 0.15, 7.4], [0.7, 3.0, 11.6], 0.25);
    let flute = capsule(
        half,
        vec3(1.85, -0.4, 12.8),
        vec3(1.85, -0.4, 17.4),
        [0.45; 2],
    );
    let hammer_slot = cuboid(p, [-0.55, -2.0, -1.0], [0.55, 0.7, 0.6], 0.1);
    body = smooth_subtract(body, port.min(flute).min(hammer_slot), 0.08);

    let rib = cuboid(p, [-0.45, 1.0, 2.0], [0.45, 1.72, 18.4], 0.05).max(-port);
    let rear_sight = cuboid(p, [-1.15, 1.2, 0.6], [1.15, 2.45, 1.7], 0.15);
    let notch = rect(p.truncate(), [-0.33, 1.85], [0.33, 4.0]);
    let rear_sight = smooth_subtract(rear_sight, notch, 0.05);
    let front_sight = cuboid(p, [-0.25, 1.2, 17.0], [0.25, 2.6, 18.5], 0.12);
    let rear_dots = half.distance(vec3(0.72, 2.0, 0.72));
    let front_dot = p.distance(vec3(0.0, 2.25, 17.05));
    let dots = rear_dots.min(front_dot) - 0.23;
    Sample::new(body, steel)
        .union(rib.min(rear_sight).min(front_sight), blued_steel)
        .union(dots, sight_paint)
}

/// Everything that stays still while the slide moves.
fn receiver(p: Vec3) -> Sample {
    #[rustfmt::skip]
    const PROFILE: &[[f32; 2]] = &[
        [0.0, -1.45], [17.4, -1.45], [17.0, -3.0], [6.0, -3.2], [5.0, -5.5], [3.4, -13.2],
        [-2.2, -13.2], [0.4, -4.2], [0.0, -3.0], [-1.9, -2.3], [-1.9, -1.8],
    ];
    let side = vec2(p.z, p.y);
    let across = |profile, half_width: f32, rounding| {
        extrude(profile, p.x, [-half_width, half_width], rounding)
    };
    let guard_curve = [[11.0, -3.0], [11.0, -5.6], [10.0, -6.3], [5.0, -6.1]];
    let guard = polyline(side, &guard_curve) - 0.25;
    let frame = across(polygon(side, PROFILE), 1.4, 0.45);
    let body = smooth_union(frame, across(guard, 0.6, 0.15), 0.3);
    let panel_outline = [[1.2, -3.4], [4.6, -3.4], [2.9, -12.6], [-1.2, -12.6]];
    let panel = polygon(side, &panel_outline);

    let spur = (side.distance(vec2(-0.95, 0.45)) - 0.5).abs() - 0.24;
    let shank = polyline(side, &[[0.3, -1.5], [-0.5, -0.1]]) - 0.36;
    let hammer = across(spur.min(shank), 0.42, 0.1);
    let catch = cuboid(p, [-1.85, -2.3, 5.6], [0.0, -1.65, 8.8], 0.2);
    let safety = cuboid(p, [-1.9, -2.1, 0.4], [0.0, -1.55, 2.6], 0.2);
    let pin = across(side.distance(vec2(10.6, -2.2)) - 0.35, 1.55, 0.1);
    let barrel = cylinder(p, 0.1, 1.0, [5.0, LENGTH + 0.3]);
    Sample::new(body.min(barrel), blued_steel)
        .union(across(panel, 1.75, 0.4), walnut)
        .union(hammer, blued_steel)
        .union(catch.min(safety).min(pin), steel)
}

fn spent_case(p: Vec3) -> Sample {
    let groove = 0.12 * smoothstep(0.2, 0.05, (p.z + 0.85).abs());
    let wall = cylinder(p, 0.0, 0.58, [-1.2, 1.2]) + groove;
    let hollow = cylinder(p, 0.0, 0.44, [-0.5, 2.0]);
    let case = smooth_subtract(wall, hollow, 0.05);
    Sample::new(case, brass)
}

fn sight_paint(_: SurfacePoint) -> Finish {
    Finish::matte(SIGHT_ORANGE * 1.6)
}
