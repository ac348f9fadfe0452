//! A posed enemy, with the fire, smoke and blood that are painted flat over it.

use glam::{Vec2, Vec3, Vec4, vec2, vec3};

use crate::kit::canvas::{Canvas, over};
use crate::kit::color::{Color, rgb};
use crate::kit::model::Part;
use crate::kit::noise::Noise;
use crate::kit::raymarch::{PointLight, Scene};
use crate::kit::stage::Stage;
use crate::kit::vfx::{burst, cloud, fireball, flame, glow, splash};

const SMOKE: Color = rgb(0x78706c);
const FIRELIGHT: Color = vec3(3.2, 1.4, 0.3);

#[derive(Clone, Copy)]
pub enum Effect {
    Glow(Color),
    Flash,
    Fireball,
    Flame,
    Smoke,
    Blood { age: f32 },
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
        let body = scene.sprite_behind(&stage.camera, &cover);
        let effects = Canvas::supersampled(stage.camera.size, 2, |pixel| {
            let mut color = Vec4::ZERO;
            let direction = stage.camera.unproject(pixel, 1.0).normalize();
            for effect in &self.effects {
                if cover.hides(direction, effect.position.length()) {
                    continue;
                }
                let centre = stage.camera.project(effect.position);
                let offset = (pixel - centre) / stage.pixels_per_unit();
                color = over(color, effect.pixel(offset));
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
            Effect::Glow(_) | Effect::Smoke | Effect::Blood { .. } => None,
        }
    }

    fn pixel(&self, offset: Vec2) -> Vec4 {
        let radius = self.radius;
        // Seeded by size, so that two effects in one frame differ.
        let seed = Noise(radius.to_bits());
        match self.kind {
            Effect::Glow(color) => glow(offset, radius, 0.8, color),
            Effect::Flash => burst(offset, radius, 1.0, seed),
            Effect::Fireball => fireball(offset, radius, seed.random(0)),
            Effect::Flame => flame(offset * 4.0, vec2(2.4, 7.0) * radius, 0.0, seed),
            Effect::Smoke => cloud(offset, radius, 0.8, SMOKE, seed),
            Effect::Blood { age } => splash(offset, radius, age, seed),
        }
    }
}
