//! A posed enemy, with the fire, smoke and blood that are painted flat over it.

use glam::{Vec2, Vec3, Vec4, vec2, vec3};

use crate::kit::canvas::{Canvas, over};
use crate::kit::color::{Color, rgb};
use crate::kit::march::{Lamp, Scene};
use crate::kit::model::Part;
use crate::kit::noise::Noise;
use crate::kit::stage::Stage;
use crate::kit::vapour::{burst, cloud, fireball, flame, glow, splash};

#[derive(Clone, Copy)]
pub enum Effect {
    Glow(Color),
    Flash,
    Fireball,
    Flame,
    Smoke,
    Blood { age: f32 },
}

struct Flare {
    effect: Effect,
    position: Vec3,
    radius: f32,
}

#[derive(Default)]
pub struct Figure {
    parts: Vec<Part>,
    /// From front to back.
    flares: Vec<Flare>,
}

impl Figure {
    pub fn add(&mut self, parts: impl IntoIterator<Item = Part>) {
        self.parts.extend(parts);
    }

    pub fn flare(&mut self, effect: Effect, position: impl Into<Vec3>, radius: f32) {
        self.flares.push(Flare {
            effect,
            position: position.into(),
            radius,
        });
    }

    pub fn render(self, stage: &Stage) -> Canvas {
        let lamp = self.flares.iter().find_map(Flare::lamp);
        let body = Scene {
            parts: self.parts,
            lamp,
        }
        .sprite(&stage.camera);
        let flares = Canvas::supersampled(stage.camera.size, 2, |pixel| {
            let offset = |flare: &Flare| {
                (pixel - stage.camera.project(flare.position)) / stage.pixels_per_unit()
            };
            self.flares
                .iter()
                .map(|flare| flare.pixel(offset(flare)))
                .fold(Vec4::ZERO, over)
        });
        flares.over(&body)
    }
}

impl Flare {
    fn lamp(&self) -> Option<Lamp> {
        matches!(
            self.effect,
            Effect::Flash | Effect::Fireball | Effect::Flame
        )
        .then(|| Lamp {
            position: self.position - Vec3::Z * 2.0,
            color: vec3(3.2, 1.4, 0.3),
            reach: self.radius,
        })
    }

    fn pixel(&self, offset: Vec2) -> Vec4 {
        let (radius, seed) = (self.radius, Noise(self.radius.to_bits()));
        match self.effect {
            Effect::Glow(color) => glow(offset, radius, 0.8, color),
            Effect::Flash => burst(offset, radius, 1.0, seed),
            Effect::Fireball => fireball(offset, radius, seed.pick(0)),
            Effect::Flame => flame(offset * 4.0, vec2(2.4, 7.0) * radius, 0.0, seed),
            Effect::Smoke => cloud(offset, radius, 0.8, rgb(0x78706c), seed),
            Effect::Blood { age } => splash(offset, radius, age, seed),
        }
    }
}
