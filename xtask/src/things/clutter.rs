//! What people have left behind.

use glam::{Vec3, Vec3Swizzles, vec2, vec3};

use super::{CAMERA, ground};
use crate::kit::canvas::Canvas;
use crate::kit::color::{Color, gradient, palette, rgb};
use crate::kit::curve::{repeat, smoothstep};
use crate::kit::material::{Finish, Material, SurfacePoint, gunmetal, ivory};
use crate::kit::model::{Part, Sample, place};
use crate::kit::noise::Noise;
use crate::kit::raymarch::Scene;
use crate::kit::sdf3::{capsule, cuboid, ellipsoid, mirrored, smooth_subtract, smooth_union};

const HOLLOW: Color = rgb(0x281c14);

struct Crate {
    middle: Vec3,
    /// In degrees.
    yaw: f32,
    half_side: f32,
}

#[rustfmt::skip]
const STACK: [Crate; 3] = [
    Crate { middle: vec3(-5.0, 5.0, 0.0), yaw: 22.0, half_side: 5.0 },
    Crate { middle: vec3(6.4, 4.2, -0.5), yaw: -18.0, half_side: 4.2 },
    Crate { middle: vec3(-2.6, 13.8, 0.5), yaw: -28.0, half_side: 3.8 },
];

pub fn crates() -> Canvas {
    let mut parts = Vec::new();
    for Crate {
        middle,
        yaw,
        half_side,
    } in STACK
    {
        let placement = ground(121.0) * place(middle, [yaw, 0.0, 0.0]);
        let bounds = [[-half_side - 0.5; 3], [half_side + 0.5; 3]];
        parts.push(Part::new(placement, bounds, move |p| {
            packing_case(p, half_side)
        }));
    }
    Scene::new(parts).sprite(&CAMERA)
}

fn packing_case(p: Vec3, half: f32) -> Sample {
    let cube = |half: f32| cuboid(p, [-half; 3], [half; 3], 0.1);
    let folded = p.abs();
    // The middle coordinate says how near an edge of the cube a point is.
    let median = folded.element_sum() - folded.max_element() - folded.min_element();
    let from_edge = half - median;
    let across = if folded.x > folded.z { p.z } else { p.x };
    let brace = ((across - p.y).abs() * 0.7 - 0.6).max(cube(half - 0.12));
    let gaps = 0.16 * smoothstep(0.2, 0.0, repeat(p.y, half * 0.4).abs());
    let boards = cube(half - 0.5) + gaps;
    let corners = cube(half + 0.1)
        .max(from_edge - 1.0)
        .max(half - 1.9 - folded.min_element());
    let battens = cube(half).max(from_edge - 1.2).min(brace);
    Sample::new(boards, |point| pine(point, 0.35))
        .union(battens, |point| pine(point, 0.68))
        .union(corners, gunmetal)
}

fn pine(point: SurfacePoint, tone: f32) -> Finish {
    const TONES: [Color; 3] = palette([0x583820, 0x946838, 0xc49c60]);
    let grain = Noise(650).fbm_3d(point.position * vec3(0.35, 3.2, 0.35));
    let tone = tone + 0.28 * grain + 0.12 * point.mottle(0.5) + 0.15 * point.wear();
    let color = gradient(&TONES, tone);
    Finish::matte(color).glowing(color * 0.08)
}

pub fn bones() -> Canvas {
    let lying = |position, angles, shape: fn(Vec3) -> Sample| {
        let placement = ground(121.0) * place(position, angles);
        Part::new(placement, [[-6.0; 3], [6.0; 3]], shape)
    };
    let parts = vec![
        lying(vec3(-2.8, 2.7, -4.0), [-14.0, -4.0, -9.0], skull),
        lying(vec3(4.0, 0.4, 1.5), [-28.0, 0.0, 0.0], ribcage),
        lying(vec3(3.6, 1.0, -4.2), [30.0, 0.0, -9.0], long_bone),
        lying(vec3(-6.0, 1.5, -1.0), [-35.0, 0.0, -16.0], long_bone),
    ];
    Scene::new(parts).sprite(&CAMERA)
}

fn skull(p: Vec3) -> Sample {
    let p = mirrored(p);
    let cranium = ellipsoid(p - vec3(0.0, 0.5, 0.2), vec3(2.3, 2.1, 2.5));
    let cheek = p.distance(vec3(1.4, -0.9, -1.3)) - 0.65;
    let gaps = 0.14 * smoothstep(0.16, 0.0, repeat(p.x, 0.55).abs()) * smoothstep(-1.6, -1.9, p.y);
    let jaw = cuboid(p, [-1.25, -2.7, -2.2], [1.25, -0.5, 0.0], 0.5) + gaps;
    let socket = p.distance(vec3(0.95, -0.1, -2.0)) - 0.76;
    let nostril = capsule(
        p,
        vec3(0.0, -0.8, -2.3),
        vec3(0.12, -1.25, -2.2),
        [0.2, 0.34],
    );
    let hollows = socket.min(nostril);
    let bone = smooth_union(smooth_union(cranium, jaw, 0.5), cheek, 0.4);
    let distance = smooth_subtract(bone, hollows, 0.15);
    let material: Material = if hollows < 0.06 {
        |_| Finish::matte(HOLLOW)
    } else {
        ivory
    };
    Sample::new(distance, material)
}

fn ribcage(p: Vec3) -> Sample {
    let nearest = (p.x / 1.4).round().clamp(-2.0, 2.0);
    let radius = 2.5 - 0.12 * (nearest + 0.5) * (nearest + 0.5);
    let from_ring = p.yz().distance(vec2(radius, 0.0)) - radius;
    let sideways = p.x - nearest * 1.4 - 0.08 * p.y;
    let ring = vec2(from_ring, sideways).length() - 0.3;
    let vertebrae = 0.3 * repeat(p.x, 0.8).abs();
    let spine = capsule(p, Vec3::X * -4.0, Vec3::X * 5.0, [0.55, 0.4]) + vertebrae;
    let opening = (0.6 - p.z.abs()).min(p.y - radius);
    let ribs = ring.max(opening);
    Sample::new(ribs.min(spine), ivory)
}

fn long_bone(p: Vec3) -> Sample {
    let p = p.abs();
    let shaft = capsule(p, Vec3::ZERO, Vec3::X * 3.4, [0.36, 0.46]);
    let knuckle = p.distance(vec3(3.7, 0.4, 0.0)) - 0.58;
    Sample::new(smooth_union(shaft, knuckle, 0.4), ivory)
}
