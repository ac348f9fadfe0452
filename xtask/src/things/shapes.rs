//! Shorthands for modelling furniture from rods, blocks and turned profiles.

use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};

use super::finishes::{LINEN, candlelight, painted};
use super::{CAMERA, ground};
use crate::kit::canvas::Canvas;
use crate::kit::color::rgb;
use crate::kit::model::{Sample, place, upright};
use crate::kit::raymarch::Scene;
use crate::kit::sdf2::{polar_repeat, polyline};
use crate::kit::sdf3::{capsule, cone, cuboid, ellipsoid, extrude, lathe};
use crate::kit::vfx::glow;

/// The lowest row of the frame that leaves room for the outline.
const LOWEST_ROW: f32 = 126.5;
/// How many rows lower the floor shows for each unit nearer to the eye.
const ROWS_PER_UNIT: f32 = 1.12;

/// Renders `shape` turned by `yaw` degrees. Its foot then reaches `front` units towards the eye.
pub fn prop(yaw: f32, front: f32, shape: fn(Vec3) -> Sample) -> Canvas {
    let floor = ground(LOWEST_ROW - ROWS_PER_UNIT * front) * place(Vec3::ZERO, [yaw, 0.0, 0.0]);
    Scene::new(vec![upright(floor, 17.0, 32.0, shape)]).sprite(&CAMERA)
}

/// Lays light of the colour `hex` over and round a sprite. `centre` and `radius` are in pixels.
pub fn haloed(sprite: &Canvas, centre: [f32; 2], radius: f32, hex: u32) -> Canvas {
    let halo = Canvas::supersampled(CAMERA.size, 1, |p| {
        glow(p - Vec2::from(centre), radius, 0.4, rgb(hex))
    });
    sprite.over(&halo)
}

pub fn block(p: Vec3, low: [f32; 3], high: [f32; 3]) -> f32 {
    cuboid(p, low, high, 0.2)
}

pub fn rod(p: Vec3, from: [f32; 3], to: [f32; 3], radius: f32) -> f32 {
    capsule(p, from.into(), to.into(), [radius; 2])
}

pub fn taper(p: Vec3, from: [f32; 3], to: [f32; 3], radii: [f32; 2]) -> f32 {
    capsule(p, from.into(), to.into(), radii)
}

pub fn ball(p: Vec3, centre: [f32; 3], radius: f32) -> f32 {
    p.distance(centre.into()) - radius
}

pub fn blob(p: Vec3, centre: [f32; 3], radii: [f32; 3]) -> f32 {
    ellipsoid(p - Vec3::from(centre), radii.into())
}

/// Space as seen from `origin`.
pub fn at(p: Vec3, origin: [f32; 3]) -> Vec3 {
    p - Vec3::from(origin)
}

/// Folds space so that whatever lies at +x and +z appears in all four corners.
pub fn corners(p: Vec3) -> Vec3 {
    p.abs().with_y(p.y)
}

/// Folds space so that whatever lies along +x appears `count` times round the upright axis.
pub fn around(p: Vec3, count: u32) -> Vec3 {
    let spoke = polar_repeat(p.xz(), count);
    vec3(spoke.x, p.y, spoke.y)
}

/// A hollow vessel whose wall follows `profile`, which is a list of radii and heights.
pub fn turned(p: Vec3, profile: &[[f32; 2]], thickness: f32) -> f32 {
    polyline(lathe(p), profile) - thickness
}

/// A round bar that is bent along `path`, in the plane where z is 0.
pub fn bent(p: Vec3, path: &[[f32; 2]], radius: f32) -> f32 {
    vec2(polyline(p.xy(), path), p.z).length() - radius
}

/// A spoked wheel whose axle runs along z.
pub fn wheel(p: Vec3, radius: f32, spokes: u32) -> f32 {
    let from_axle = p.xy().length();
    let rim = (from_axle - radius + 0.55).abs() - 0.55;
    let spoke = (polar_repeat(p.xy(), spokes).y.abs() - 0.35).max(from_axle - radius);
    let hub = extrude(from_axle - 1.1, p.z, [-1.0, 1.0], 0.3);
    extrude(rim.min(spoke), p.z, [-0.5, 0.5], 0.15).min(hub)
}

/// Adds a lit candle that stands on the origin of `p`.
pub fn candle(sample: Sample, p: Vec3, height: f32) -> Sample {
    let flame = taper(
        p,
        [0.0, height + 0.8, 0.0],
        [0.0, height + 2.3, 0.0],
        [0.6, 0.15],
    );
    sample
        .union(cone(p, [0.0, height], [0.55; 2], 0.1), painted::<LINEN>)
        .union(flame, candlelight)
}
