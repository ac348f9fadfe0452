//! The mason's work.

use glam::{Vec3, Vec3Swizzles, vec2, vec3};

use super::{CAMERA, ground};
use crate::kit::canvas::Canvas;
use crate::kit::color::{Color, rgb};
use crate::kit::curve::{repeat, sine, smoothstep};
use crate::kit::material::{Finish, SurfacePoint, brass};
use crate::kit::model::{Sample, place, upright};
use crate::kit::noise::Noise;
use crate::kit::raymarch::Scene;
use crate::kit::sdf2::{disc, polar_repeat, polygon, rect};
use crate::kit::sdf3::{
    capsule, cuboid, ellipsoid, extrude, lathe, mirrored, smooth_subtract, smooth_union,
};

const LIMESTONE: Color = rgb(0xb4ac9c);
const GRANITE: Color = rgb(0x74747a);
const MOSS: Color = rgb(0x586c38);

/// A fluted column, snapped off above head height.
pub fn column() -> Canvas {
    let floor = ground(122.0);
    let askew = floor * place(Vec3::ZERO, [18.0, 0.0, 0.0]);
    let pillar = upright(askew, 6.0, 32.0, broken_pillar);
    let beside = floor * place(vec3(7.4, 0.0, -2.5), [0.0; 3]);
    let rubble = upright(beside, 3.5, 3.0, |p| {
        Sample::new(boulder(p, vec3(1.8, 1.9, 1.6)).distance, limestone)
    });
    Scene::new(vec![pillar, rubble]).sprite(&CAMERA)
}

fn broken_pillar(p: Vec3) -> Sample {
    let q = lathe(p);
    let radius = 3.6 - 0.014 * p.y;
    let flutes = disc(polar_repeat(p.xz(), 14), [radius + 0.25, 0.0], 0.62).max(4.8 - p.y);
    let fluted = smooth_subtract(q.x - radius, flutes, 0.1);
    let joints = 0.2 * smoothstep(0.3, 0.0, repeat(p.y - 3.0, 9.0).abs());
    let jagged = 1.6 * Noise(630).value_3d(p * 0.6);
    let fracture = (p.y - 26.0 + 0.65 * p.x - 0.5 * p.z + jagged) * 0.55;
    let base = disc(q, [3.9, 2.7], 0.85).min(disc(q, [3.6, 4.0], 0.5));
    let plinth = cuboid(p, [-4.8, 0.0, -4.8], [4.8, 1.9, 4.8], 0.2);
    let shaft = (fluted + joints).max(fracture).max(1.0 - p.y);
    let stone = shaft.min(base).min(plinth);
    Sample::new(stone + chips(p), limestone)
}

/// A knight at rest, with both hands on his sword.
pub fn statue() -> Canvas {
    let floor = ground(123.0) * place(Vec3::ZERO, [10.0, 0.0, 0.0]);
    let plinth = upright(floor, 6.0, 7.0, pedestal);
    let figure = upright(floor * place(Vec3::Y * 5.8, [0.0; 3]), 7.0, 26.0, knight);
    Scene::new(vec![plinth, figure]).sprite(&CAMERA)
}

fn knight(p: Vec3) -> Sample {
    let half = mirrored(p);
    let body = armour(half).min(helm(half)).min(sword(half));
    Sample::new(body, limestone).union(cape(half), granite)
}

fn pedestal(p: Vec3) -> Sample {
    let tier = |half_width: f32, low, high| {
        let half_depth = half_width - 1.0;
        cuboid(
            p,
            [-half_width, low, -half_depth],
            [half_width, high, half_depth],
            0.2,
        )
    };
    let stone = tier(5.4, 0.0, 1.3)
        .min(tier(4.5, 0.0, 5.0))
        .min(tier(5.1, 4.7, 5.8));
    let plaque = cuboid(p, [-2.4, 2.1, -3.7], [2.4, 3.8, 0.0], 0.1);
    Sample::new(stone + chips(p), granite).union(plaque, brass)
}

fn armour(p: Vec3) -> f32 {
    let foot = capsule(p, vec3(1.9, 0.6, 0.0), vec3(2.4, 0.3, -2.0), [0.9, 0.55]);
    let knee = vec3(1.8, 5.6, -0.3);
    let elbow = vec3(4.2, 13.8, -0.7);
    let shin = capsule(p, vec3(1.9, 1.0, 0.0), knee, [0.75, 1.1]);
    let thigh = capsule(p, knee, vec3(1.3, 10.0, 0.0), [1.0, 1.4]);
    let leg = shin.min(thigh);
    let lames = 0.14 * p.y.rem_euclid(1.1);
    let oval = (p.xz() * vec2(1.0, 1.35)).length();
    let skirt = extrude(oval - 5.1 + 0.22 * p.y + lames, p.y, [8.2, 12.6], 0.1) * 0.75;
    let chest = ellipsoid(p - vec3(0.0, 15.6, 0.0), vec3(3.0, 3.5, 2.2));
    let pauldron = ellipsoid(p - vec3(3.4, 17.4, 0.0), vec3(1.8, 1.6, 1.8)) + lames;
    let hand = vec3(0.6, 14.0, -3.0);
    let upper_arm = capsule(p, vec3(3.6, 17.0, 0.0), elbow, [1.1, 0.95]);
    let forearm = capsule(p, elbow, hand, [1.0, 0.7]);
    let arm = upper_arm.min(forearm);
    let joints = (p.distance(knee - Vec3::Z * 0.4) - 1.1)
        .min(p.distance(elbow) - 1.2)
        .min(p.distance(hand) - 0.95);
    [foot, leg, skirt, chest, pauldron, arm, joints]
        .into_iter()
        .fold(f32::MAX, f32::min)
}

fn helm(p: Vec3) -> f32 {
    let pot = extrude(p.xz().length() - 1.75, p.y, [18.8, 22.2], 0.3);
    let crown = smooth_union(pot, p.distance(vec3(0.0, 21.7, 0.0)) - 1.6, 0.3);
    let sight = cuboid(p, [0.25, 20.8, -3.0], [1.5, 21.35, -0.5], 0.0);
    let nasal = cuboid(p, [-0.22, 18.9, -2.0], [0.22, 22.2, 0.0], 0.1);
    let crest = ellipsoid(p - vec3(0.0, 23.2, 0.3), vec3(0.55, 1.5, 1.9));
    crown.max(-sight).min(nasal).min(crest)
}

fn sword(p: Vec3) -> f32 {
    let blade_profile = [[-0.1, -0.4], [0.65, 1.6], [0.8, 12.0], [-0.1, 12.0]];
    let outline = polygon(p.xy(), &blade_profile);
    let blade = outline.max((p.z + 3.0).abs() - 0.45 + 0.45 * p.x);
    let guard = capsule(p, vec3(0.0, 12.2, -3.1), vec3(2.4, 11.8, -3.1), [0.4, 0.45]);
    let grip = capsule(p, vec3(0.0, 12.0, -3.1), vec3(0.0, 15.3, -3.1), [0.3, 0.55]);
    blade.min(guard).min(grip)
}

fn cape(p: Vec3) -> f32 {
    let folds = 0.35 * sine(p.x * 2.8) * smoothstep(19.0, 8.0, p.y);
    let outline = rect(vec2(p.x + 0.07 * p.y, p.y), [-1.0, 0.3], [4.9, 18.0]);
    extrude(outline, p.z + folds + 0.05 * p.x * p.x, [1.9, 2.8], 0.2) * 0.7
}

/// A rough stone, half sunk in the floor.
pub fn boulder(p: Vec3, radii: Vec3) -> Sample {
    let lumps = 0.5 * Noise(631).fbm_3d(p * 0.7);
    let stone = (ellipsoid(p, radii) + lumps).max(-p.y);
    Sample::new(stone * 0.8, granite)
}

/// How deep the surface has been knocked away.
fn chips(p: Vec3) -> f32 {
    0.25 * smoothstep(0.35, 0.9, Noise(632).fbm_3d(p * 0.7))
}

pub fn limestone(point: SurfacePoint) -> Finish {
    weathered(point, LIMESTONE)
}

fn granite(point: SurfacePoint) -> Finish {
    weathered(point, GRANITE)
}

fn weathered(point: SurfacePoint, stone: Color) -> Finish {
    let streaks = Noise(633).fbm_3d(point.position * vec3(1.0, 0.2, 1.0));
    let color = stone * (1.0 + 0.22 * streaks + 0.16 * point.mottle(3.0) + 0.2 * point.wear());
    let damp = 0.45 * smoothstep(6.0, 0.0, point.position.y);
    let moss = smoothstep(0.45, 0.7, point.mottle(0.5) + damp);
    Finish::matte(color.lerp(MOSS, 0.7 * moss))
}
