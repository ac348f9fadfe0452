//! Ray-marches a model under studio lights: key, fill and rim, and at most one lamp.

use glam::{UVec2, Vec2, Vec3, Vec4, vec2, vec3};

use super::canvas::Canvas;
use super::color::{Color, gradient, rgb};
use super::curve::{highlight, ramp};
use super::material::{Finish, Spot};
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
const SURROUNDINGS: [Color; 7] = [
    rgb(0x40382e),
    rgb(0x70645a),
    rgb(0x484850),
    rgb(0xb0b4c0),
    rgb(0xffffff),
    rgb(0xa0acc4),
    rgb(0xe0e4f0),
];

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
        ((pixel - self.centre) * vec2(1.0, -1.0) / self.focal_length).extend(1.0) * depth
    }
}

/// A light in the scene that casts no shadow, such as a muzzle flash.
pub struct Lamp {
    pub position: Vec3,
    pub color: Color,
    /// The distance at which it is half as bright.
    pub reach: f32,
}

pub struct Scene {
    pub parts: Vec<Part>,
    pub lamp: Option<Lamp>,
}

impl Scene {
    pub fn new(parts: Vec<Part>) -> Self {
        Self { parts, lamp: None }
    }

    /// Renders a sprite with hard alpha and a dark outline.
    pub fn sprite(&self, camera: &Camera) -> Canvas {
        Canvas::supersampled(camera.size, 2, |pixel| {
            let direction = camera.unproject(pixel, 1.0).normalize();
            self.trace(direction).map_or(Vec4::ZERO, |(part, depth)| {
                self.shade(part, direction * depth, direction).extend(1.0)
            })
        })
        .outlined(INK)
        .sharpened(0.5)
    }

    /// The first part that a ray from the eye meets, and how far away.
    fn trace(&self, direction: Vec3) -> Option<(&Part, f32)> {
        let mut nearest = None;
        let mut limit = f32::INFINITY;
        for part in &self.parts {
            let (mut depth, exit) = part.span(Vec3::ZERO, direction);
            while depth < exit.min(limit) {
                let distance = part.sample(direction * depth).distance;
                if distance < 0.012 {
                    limit = depth;
                    nearest = Some((part, depth));
                    break;
                }
                // Wrinkles and tapers make the fields overstate distances a little.
                depth += distance * 0.85;
            }
        }
        nearest
    }

    fn shade(&self, part: &Part, p: Vec3, view: Vec3) -> Color {
        let (normal, convexity) = geometry(part, p);
        let finish = (part.sample(p).material)(Spot {
            position: part.local(p),
            convexity,
        });
        let openness = self.openness(p, normal);
        let lit = |towards, color: Color| color * respond(&finish, normal, view, towards);

        let sunlit = self.sunlit(p + normal * 0.12, KEY);
        let grazing = ramp(-0.85, -0.1, normal.dot(view));
        let mut color = lit(KEY, KEY_COLOR) * sunlit * (0.45 + 0.55 * openness);
        color += (lit(FILL, FILL_COLOR) + lit(RIM, RIM_COLOR) * grazing) * openness;
        let mirrored = view.reflect(normal).dot(vec3(-0.42, 0.88, -0.2));
        let sheen = 2.6 * highlight(normal.dot(SHEEN), 22.0);
        let surroundings =
            (gradient(&SURROUNDINGS, 0.5 + 0.5 * mirrored) * 0.85 + sheen) * (0.6 + 0.4 * sunlit);
        color += finish.color * AMBIENT.lerp(surroundings, finish.metal) * openness;

        if let Some(lamp) = &self.lamp {
            let (towards, distance) = (lamp.position - p).normalize_and_length();
            // A flash is a ball of fire, not a point: its light wraps well round a form.
            let wrapped = ramp(-0.7, 0.7, normal.dot(towards));
            let falloff = 1.0 / (1.0 + (distance / lamp.reach) * (distance / lamp.reach));
            color +=
                lamp.color * (finish.color + 0.1 * finish.gloss) * wrapped * falloff * openness;
        }
        color + finish.glow
    }

    fn distance_within(&self, p: Vec3, limit: f32) -> f32 {
        self.parts
            .iter()
            .fold(limit, |limit, part| part.distance_within(p, limit))
    }

    /// 0 in a cast shadow and 1 in the light.
    fn sunlit(&self, p: Vec3, towards: Vec3) -> f32 {
        const PENUMBRA: f32 = 0.16;
        let mut light = 1.0_f32;
        let mut travelled = 0.2;
        while travelled < 16.0 && light > 0.0 {
            let distance = self.distance_within(p + towards * travelled, 3.0);
            light = light.min(ramp(0.0, PENUMBRA * travelled, distance));
            travelled += distance.max(0.15);
        }
        light
    }

    /// 1 on an open surface, less in a crease.
    fn openness(&self, p: Vec3, normal: Vec3) -> f32 {
        let clearance: f32 = [0.2, 0.45, 0.9, 1.8]
            .map(|reach| self.distance_within(p + normal * reach, reach).max(0.0) / reach)
            .iter()
            .sum();
        ramp(0.5, 3.9, clearance)
    }
}

/// The normal and the convexity of `part` at `p`.
fn geometry(part: &Part, p: Vec3) -> (Vec3, f32) {
    const STEP: f32 = 0.09;
    let here = part.sample(p).distance;
    let (mut slope, mut bend) = (Vec3::ZERO, 0.0);
    for axis in Vec3::AXES {
        let [ahead, behind] = [STEP, -STEP].map(|step| part.sample(p + axis * step).distance);
        slope += axis * (ahead - behind);
        bend += ahead + behind - 2.0 * here;
    }
    (slope.normalize_or(Vec3::NEG_Z), bend / (STEP * STEP))
}

/// The share of a light from `towards` that reaches the eye.
fn respond(finish: &Finish, normal: Vec3, view: Vec3, towards: Vec3) -> Color {
    let facing = normal.dot(towards);
    let scattered = finish.color * facing.max(0.0) * (1.0 - 0.7 * finish.metal);
    let glint = highlight(normal.dot((towards - view).normalize()), finish.polish) * finish.gloss;
    let tint = Color::ONE.lerp(finish.color * 3.0, finish.metal);
    scattered + tint * glint * ramp(0.0, 0.2, facing)
}
