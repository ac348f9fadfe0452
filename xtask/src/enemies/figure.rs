//! A posed enemy, with the fire, smoke and blood that are painted flat over it.

use glam::{Vec2, Vec3, Vec4, vec2, vec3};

use super::shading;
use crate::effects::{blood, sparks};
use crate::kit::canvas::{Canvas, over, translucent};
use crate::kit::color::{Color, rgb};
use crate::kit::curve::smoothstep;
use crate::kit::model::Part;
use crate::kit::noise::Noise;
use crate::kit::raymarch::{PointLight, Scene};
use crate::kit::stage::Stage;
use crate::kit::vfx::{burst, cloud, fireball, flame, glow};

const SMOKE: Color = rgb(0x78706c);
const FIRELIGHT: Color = vec3(3.2, 1.4, 0.3);
/// Opacity comes in few steps, or glows would use up a strip's palette.
const OPACITY_STEPS: f32 = 4.0;

#[derive(Clone, Copy)]
pub enum Effect {
    Glow(Color),
    /// A four-pointed star of light.
    Flare(Color),
    Flash,
    Fireball,
    Flame,
    Smoke,
    Blood {
        age: f32,
    },
    Gore {
        age: f32,
    },
    Sparks {
        age: f32,
    },
}

struct PlacedEffect {
    kind: Effect,
    position: Vec3,
    radius: f32,
}

#[derive(Default)]
pub struct Figure {
    parts: Vec<Part>,
    /// From front to back.
    effects: Vec<PlacedEffect>,
}

impl Figure {
    pub fn add(&mut self, parts: impl IntoIterator<Item = Part>) {
        self.parts.extend(parts);
    }

    pub fn add_effect(&mut self, effect: Effect, position: impl Into<Vec3>, radius: f32) {
        self.effects.push(PlacedEffect {
            kind: effect,
            position: position.into(),
            radius,
        });
    }

    pub fn render(self, stage: &Stage) -> Canvas {
        self.render_behind(stage, Self::default())
    }

    /// Renders a frame to lay over that of `cover`, without the parts that `cover` hides.
    pub fn render_behind(self, stage: &Stage, cover: Self) -> Canvas {
        let cover = Scene::new(cover.parts);
        let light = self.effects.iter().find_map(PlacedEffect::light);
        let scene = Scene {
            parts: self.parts,
            light,
        };
        let body = shading::sprite(&scene, &stage.camera, &cover);
        if self.effects.is_empty() {
            return body;
        }
        let effects = Canvas::supersampled(stage.camera.size, 1, |pixel| {
            let mut color = Vec4::ZERO;
            let direction = stage.camera.unproject(pixel, 1.0).normalize();
            for effect in &self.effects {
                let centre = stage.camera.project(effect.position);
                let offset = (pixel - centre) / stage.pixels_per_unit();
                let layer = stepped(effect.pixel(offset));
                if layer.w > 0.0 && !cover.hides(direction, effect.position.length()) {
                    color = over(color, layer);
                }
            }
            color
        });
        effects.over(&body)
    }
}

impl PlacedEffect {
    fn light(&self) -> Option<PointLight> {
        match self.kind {
            Effect::Flash | Effect::Fireball | Effect::Flame => Some(PointLight {
                position: self.position - Vec3::Z * 2.0,
                color: FIRELIGHT,
                reach: self.radius,
            }),
            _ => None,
        }
    }

    fn pixel(&self, offset: Vec2) -> Vec4 {
        let radius = self.radius;
        // Seeded by size, so that two effects in one frame differ.
        let seed = Noise(radius.to_bits());
        match self.kind {
            Effect::Glow(color) => glow(offset, radius, 0.8, color),
            Effect::Flare(color) => {
                let arms = (offset.abs() * vec2(1.0, 1.7) / radius).map(f32::sqrt);
                translucent(color, smoothstep(1.05, 0.7, arms.element_sum()))
            }
            Effect::Flash => burst(offset, radius, 1.0, seed),
            Effect::Fireball => fireball(offset, radius, seed.random(0)),
            Effect::Flame => flame(offset * 4.0, vec2(2.4, 7.0) * radius, 0.0, seed),
            Effect::Smoke => cloud(offset, radius, 0.8, SMOKE, seed),
            Effect::Blood { age } => blood::wound(offset / radius, age, seed),
            Effect::Gore { age } => blood::gore(offset / radius, age, seed),
            Effect::Sparks { age } => sparks::shower(offset / radius, age, seed),
        }
    }
}

fn stepped(pixel: Vec4) -> Vec4 {
    let opacity = (pixel.w * OPACITY_STEPS).round() / OPACITY_STEPS;
    pixel * opacity / pixel.w.max(f32::EPSILON)
}
