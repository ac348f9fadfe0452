//! Ray-marches a model under studio lights: key, fill and rim, and at most one point light.

use glam::{UVec2, Vec2, Vec3, Vec4, vec2, vec3};

use super::canvas::Canvas;
use super::color::{Color, gradient, palette, rgb};
use super::curve::{smoothstep, specular};
use super::material::{Finish, SurfacePoint};
use super::model::Part;

/// Towards each light. The key is at the upper left, as it is for the walls.
const KEY: Vec3 = vec3(-0.5, 0.75, -0.433);
const FILL: Vec3 = vec3(0.3, -0.2, -0.933);
const RIM: Vec3 = vec3(0.8, 0.4, 0.447);
/// Metal that faces this way catches a strip light, which draws a bright line along a barrel.
const SHEEN: Vec3 = vec3(-0.62, 0.73, -0.288);
const KEY_COLOR: Color = vec3(1.25, 1.15, 1.0);
const FILL_COLOR: Color = vec3(0.17, 0.15, 0.15);
const RIM_COLOR: Color = vec3(0.5, 0.62, 0.85);
const AMBIENT: Color = vec3(0.15, 0.15, 0.18);
const INK: Color = rgb(0x14100e);

/// What metal mirrors, from straight down to straight up.
const SURROUNDINGS: [Color; 7] = palette([
    0x40382e, 0x70645a, 0x484850, 0xb0b4c0, 0xffffff, 0xa0acc4, 0xe0e4f0,
]);
/// A ray this near a surface has hit it.
const HIT_DISTANCE: f32 = 0.012;
/// Below 1, because wrinkles and tapers make the fields overstate distances a little.
const STEP_SCALE: f32 = 0.85;
/// Shadow rays start this far off the surface, so that it does not shadow itself.
const SHADOW_BIAS: f32 = 0.12;
/// Straight up for [`SURROUNDINGS`], which lean towards the key light.
const ZENITH: Vec3 = vec3(-0.42, 0.88, -0.2);

/// An eye at the origin that looks along z.
pub struct Camera {
    pub size: UVec2,
    /// The pixel straight ahead.
    pub centre: Vec2,
    /// In pixels.
    pub focal_length: f32,
}

impl Camera {
    pub fn project(&self, p: Vec3) -> Vec2 {
        self.centre + vec2(p.x, -p.y) * self.focal_length / p.z
    }

    /// The point that shows at `pixel` and lies `depth` ahead.
    pub fn unproject(&self, pixel: Vec2, depth: f32) -> Vec3 {
        let on_plane = (pixel - self.centre) * vec2(1.0, -1.0) / self.focal_length;
        on_plane.extend(1.0) * depth
    }
}

/// A light in the scene that casts no shadow, such as a muzzle flash.
pub struct PointLight {
    pub position: Vec3,
    pub color: Color,
    /// The distance at which it is half as bright.
    pub reach: f32,
}

impl PointLight {
    pub fn shine_on(&self, finish: &Finish, p: Vec3, normal: Vec3) -> Color {
        let (towards, distance) = (self.position - p).normalize_and_length();
        // A flash is a ball of fire, not a point: its light wraps well round a form.
        let wrapped = smoothstep(-0.7, 0.7, normal.dot(towards));
        let reaches = distance / self.reach;
        let falloff = 1.0 / (1.0 + reaches * reaches);
        self.color * (finish.color + 0.1 * finish.gloss) * wrapped * falloff
    }
}

pub struct Scene {
    pub parts: Vec<Part>,
    pub light: Option<PointLight>,
}

impl Scene {
    pub fn new(parts: Vec<Part>) -> Self {
        Self { parts, light: None }
    }

    /// Renders a sprite with hard alpha and a dark outline.
    pub fn sprite(&self, camera: &Camera) -> Canvas {
        let image = Canvas::supersampled(camera.size, 2, |pixel| {
            let direction = camera.unproject(pixel, 1.0).normalize();
            match self.trace(direction) {
                Some((part, depth)) => self.shade(part, direction * depth, direction).extend(1.0),
                None => Vec4::ZERO,
            }
        });
        image.outlined(INK).sharpened(0.5)
    }

    /// Whether a ray from the eye meets a part before it has gone as far as `depth`.
    pub fn hides(&self, direction: Vec3, depth: f32) -> bool {
        self.trace(direction).is_some_and(|(_, hit)| hit < depth)
    }

    /// The first part that a ray from the eye meets, and how far away.
    pub fn trace(&self, direction: Vec3) -> Option<(&Part, f32)> {
        let mut nearest = None;
        let mut limit = f32::INFINITY;
        for part in &self.parts {
            let (mut depth, exit) = part.span(Vec3::ZERO, direction);
            while depth < exit.min(limit) {
                let distance = part.sample(direction * depth).distance;
                if distance < HIT_DISTANCE {
                    limit = depth;
                    nearest = Some((part, depth));
                    break;
                }
                depth += distance * STEP_SCALE;
            }
        }
        nearest
    }

    fn shade(&self, part: &Part, p: Vec3, view: Vec3) -> Color {
        let (normal, convexity) = normal_and_convexity(part, p);
        let material = part.sample(p).material;
        let finish = material(SurfacePoint {
            position: part.local(p),
            convexity,
        });
        let openness = self.ambient_occlusion(p, normal);
        let lit = |towards, color: Color| color * reflectance(&finish, normal, view, towards);

        let sunlit = self.soft_shadow(p + normal * SHADOW_BIAS, KEY);
        let grazing = smoothstep(-0.85, -0.1, normal.dot(view));
        let mut color = lit(KEY, KEY_COLOR) * sunlit * (0.45 + 0.55 * openness);
        color += (lit(FILL, FILL_COLOR) + lit(RIM, RIM_COLOR) * grazing) * openness;
        let surroundings = reflection(normal, view) * (0.6 + 0.4 * sunlit);
        color += finish.color * AMBIENT.lerp(surroundings, finish.metal) * openness;

        if let Some(light) = &self.light {
            color += light.shine_on(&finish, p, normal) * openness;
        }
        color + finish.glow
    }

    fn distance_within(&self, p: Vec3, limit: f32) -> f32 {
        let mut nearest = limit;
        for part in &self.parts {
            nearest = part.distance_within(p, nearest);
        }
        nearest
    }

    /// 0 in a cast shadow and 1 in the light.
    pub fn soft_shadow(&self, p: Vec3, towards: Vec3) -> f32 {
        const PENUMBRA: f32 = 0.16;
        const MAX_DISTANCE: f32 = 16.0;
        const MIN_STEP: f32 = 0.15;
        const MAX_STEP: f32 = 3.0;
        let mut light = 1.0_f32;
        let mut travelled = 0.2;
        while travelled < MAX_DISTANCE && light > 0.0 {
            let distance = self.distance_within(p + towards * travelled, MAX_STEP);
            light = light.min(smoothstep(0.0, PENUMBRA * travelled, distance));
            travelled += distance.max(MIN_STEP);
        }
        light
    }

    /// 1 on an open surface, less in a crease.
    pub fn ambient_occlusion(&self, p: Vec3, normal: Vec3) -> f32 {
        let mut clearance = 0.0;
        for reach in [0.2, 0.45, 0.9, 1.8] {
            let distance = self.distance_within(p + normal * reach, reach);
            clearance += distance.max(0.0) / reach;
        }
        smoothstep(0.5, 3.9, clearance)
    }
}

/// What a mirror with this `normal` shows.
pub fn reflection(normal: Vec3, view: Vec3) -> Color {
    let elevation = view.reflect(normal).dot(ZENITH);
    let sheen = 2.6 * specular(normal.dot(SHEEN), 22.0);
    gradient(&SURROUNDINGS, 0.5 + 0.5 * elevation) * 0.85 + sheen
}

/// The normal and the convexity of `part` at `p`.
pub fn normal_and_convexity(part: &Part, p: Vec3) -> (Vec3, f32) {
    const STEP: f32 = 0.09;
    let here = part.sample(p).distance;
    let mut slope = Vec3::ZERO;
    let mut laplacian = 0.0;
    for axis in Vec3::AXES {
        let ahead = part.sample(p + axis * STEP).distance;
        let behind = part.sample(p - axis * STEP).distance;
        slope += axis * (ahead - behind);
        laplacian += ahead + behind - 2.0 * here;
    }
    (slope.normalize_or(Vec3::NEG_Z), laplacian / (STEP * STEP))
}

/// The share of a light from `towards` that reaches the eye.
fn reflectance(finish: &Finish, normal: Vec3, view: Vec3, towards: Vec3) -> Color {
    let facing = normal.dot(towards);
    let diffuse = finish.color * facing.max(0.0) * (1.0 - 0.7 * finish.metal);
    let halfway = (towards - view).normalize();
    let glint = specular(normal.dot(halfway), finish.polish) * finish.gloss;
    let tint = Color::ONE.lerp(finish.color * 3.0, finish.metal);
    diffuse + tint * glint * smoothstep(0.0, 0.2, facing)
}
