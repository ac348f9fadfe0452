//! The first-person view that all weapons share, and what comes out of their muzzles.

use glam::{Vec2, Vec3, Vec4, uvec2, vec2, vec3};

use crate::kit::canvas::{Canvas, over};
use crate::kit::color::{Color, rgb};
use crate::kit::curve::sine;
use crate::kit::model::Part;
use crate::kit::noise::Noise;
use crate::kit::raymarch::{Camera, PointLight, Scene};
use crate::kit::vfx::{burst, cloud};

/// It looks through the crosshair, so whatever aims at a point on the z axis aims at that.
const CAMERA: Camera = Camera {
    size: uvec2(320, 240),
    centre: vec2(160.0, 60.0),
    focal_length: 330.0,
};
const SMOKE: Color = rgb(0xd0ccc8);
const FLASH_LIGHT: Color = vec3(4.4, 2.1, 0.45);

/// The point that shows at pixel (`x`, `y`) of a frame and lies `depth` ahead.
pub fn seen_at([x, y, depth]: [f32; 3]) -> Vec3 {
    CAMERA.unproject(vec2(x, y), depth)
}

/// Sizes are in pixels.
#[derive(Clone, Copy)]
pub enum MuzzleEffect {
    None,
    Flash {
        radius: f32,
        heat: f32,
    },
    /// `age` runs from 0, fresh, to 1, gone.
    Smoke {
        radius: f32,
        age: f32,
    },
}

pub fn frame(parts: Vec<Part>) -> Canvas {
    Scene::new(parts).sprite(&CAMERA)
}

pub fn gun_frame(parts: Vec<Part>, muzzle: Vec3, effect: MuzzleEffect) -> Canvas {
    let origin = CAMERA.project(muzzle);
    match effect {
        MuzzleEffect::None => frame(parts),
        MuzzleEffect::Flash { radius, heat } => {
            let light = PointLight {
                position: muzzle + vec3(-3.0, 7.0, -2.0),
                color: FLASH_LIGHT * heat * heat,
                reach: radius * 0.4,
            };
            let flame = Canvas::supersampled(CAMERA.size, 2, |pixel| {
                let offset = (pixel - origin) * vec2(1.0, 1.15);
                burst(offset, radius, heat, Noise(radius as u32))
            });
            let scene = Scene {
                parts,
                light: Some(light),
            };
            scene.sprite(&CAMERA).over(&flame)
        }
        MuzzleEffect::Smoke { radius, age } => frame(parts).over(&wisp(origin, radius, age)),
    }
}

/// A curling chain of billows that rises, spreads and thins with `age`.
fn wisp(origin: Vec2, radius: f32, age: f32) -> Canvas {
    Canvas::supersampled(CAMERA.size, 1, |pixel| {
        let mut color = Vec4::ZERO;
        for index in 0..5 {
            let rise = index as f32 * (0.25 + 0.25 * age) + age * 0.6;
            let centre = origin + vec2(0.45 * sine(rise * 2.6), -rise) * radius;
            let size = radius * (0.5 + 0.25 * rise);
            let density = 0.55 * (1.0 - 0.9 * age);
            let billow = cloud(pixel - centre, size, density, SMOKE, Noise(index));
            color = over(color, billow);
        }
        color
    })
}
