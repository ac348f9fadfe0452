//! Lights a tiling height field from the upper left, with cast shadows and dark cavities.

use std::ops::Mul;

use glam::{FloatExt, IVec2, UVec2, Vec2, Vec3, Vec4, ivec2, vec2, vec3};
use rayon::prelude::*;

use super::canvas::{Canvas, translucent};
use super::color::Color;
use super::curve::{smoothstep, specular};
use super::noise::TILE;

/// Samples along each side of a pixel.
const GRID: i32 = 3;
const SIDE: i32 = TILE as i32 * GRID;

/// Towards the light: x is right, y is down and z is out of the wall.
const LIGHT: Vec3 = vec3(-0.44, -0.62, 0.65);
const SUNLIGHT: Color = vec3(1.16, 1.09, 0.97);
const AMBIENT: Color = vec3(0.27, 0.3, 0.36);
/// The higher, the smaller the highlights on glossy texels.
const SHININESS: f32 = 22.0;
const SHARPENING: f32 = 0.45;

/// One point of a surface, before it is lit.
#[derive(Clone, Copy)]
pub struct Texel {
    /// In pixels.
    pub height: f32,
    pub color: Color,
    pub gloss: f32,
    pub glow: Color,
    pub opacity: f32,
}

impl Texel {
    /// A gap, through which shows whatever lies behind the tile.
    pub const CLEAR: Self = Self {
        opacity: 0.0,
        ..Self::new(0.0, Color::ZERO)
    };

    pub const fn new(height: f32, color: Color) -> Self {
        Self {
            height,
            color,
            gloss: 0.0,
            glow: Color::ZERO,
            opacity: 1.0,
        }
    }

    pub const fn glossy(self, gloss: f32) -> Self {
        Self { gloss, ..self }
    }

    pub const fn glowing(self, glow: Color) -> Self {
        Self { glow, ..self }
    }

    /// Multiplies the colour by a number, or by another colour.
    pub fn tinted(self, tint: impl Mul<Color, Output = Color>) -> Self {
        Self {
            color: tint * self.color,
            ..self
        }
    }

    /// Covers the surface with something dull; `amount` runs from 0 to 1.
    pub fn stain(&mut self, color: Color, amount: f32) {
        self.color = self.color.lerp(color, amount);
        self.gloss *= 1.0 - amount;
    }

    /// Cuts a dark line `width` wide where `distance` is zero.
    pub fn score(&mut self, distance: f32, width: f32) {
        let depth = smoothstep(width, 0.0, distance.abs());
        self.height -= depth * width;
        self.color *= 1.0 - 0.55 * depth;
    }

    /// Raises or sinks a shape to `top`, wherever `distance` is negative, with sides `bevel` wide.
    pub fn lay(&mut self, distance: f32, bevel: f32, top: Self) {
        if distance < 0.0 {
            let height = self.height.lerp(top.height, (-distance / bevel).min(1.0));
            *self = Self { height, ..top };
        }
    }

    /// Adds a rod or a dome, `from_axis` away, whose axis lies at the height of `axis`.
    pub fn dome(&mut self, from_axis: f32, radius: f32, axis: Self) {
        if from_axis.abs() < radius {
            let height = axis.height + (radius * radius - from_axis * from_axis).sqrt();
            if height > self.height {
                *self = Self { height, ..axis };
            }
        }
    }
}

/// Paints a tile of `surface`, which is given positions in pixels.
pub fn tile(surface: impl Fn(Vec2) -> Texel + Sync) -> Canvas {
    let texels = (0..SIDE * SIDE)
        .into_par_iter()
        .map(|index| {
            let sample = ivec2(index % SIDE, index / SIDE);
            surface((sample.as_vec2() + 0.5) / GRID as f32)
        })
        .collect();
    let field = HeightField { texels };
    let size = UVec2::splat(TILE as u32);
    let pixel = |p| translucent(field.lit(p), field.at(p).opacity);
    Canvas::supersampled(size, GRID as u32, pixel).sharpened(SHARPENING)
}

/// Paints a tile of `picture` as it is, with no relief and no light.
pub fn flat_tile(picture: impl Fn(Vec2) -> Vec4 + Sync) -> Canvas {
    Canvas::supersampled(UVec2::splat(TILE as u32), GRID as u32, picture)
}

/// Four tiles that loop; `surface` is also given a phase from 0 to 1.
pub fn looping_tile(surface: impl Fn(Vec2, f32) -> Texel + Sync) -> Canvas {
    const FRAMES: usize = 4;
    Canvas::looping(FRAMES, |phase| tile(|p| surface(p, phase)))
}

struct HeightField {
    texels: Vec<Texel>,
}

impl HeightField {
    fn at(&self, p: Vec2) -> &Texel {
        let sample = (p * GRID as f32).floor().as_ivec2();
        let index = sample.rem_euclid(IVec2::splat(SIDE));
        &self.texels[(index.y * SIDE + index.x) as usize]
    }

    fn lit(&self, p: Vec2) -> Color {
        let texel = self.at(p);
        let normal = self.normal(p);
        let sun = SUNLIGHT * self.soft_shadow(p);
        let openness = self.ambient_occlusion(p);
        let direct = sun * normal.dot(LIGHT).max(0.0) * (0.5 + 0.5 * openness);
        let diffuse = direct + AMBIENT * openness;
        let halfway = (LIGHT + Vec3::Z).normalize();
        let glint = specular(normal.dot(halfway), SHININESS) * texel.gloss;
        let tint = texel.color * 2.0 + 0.12;
        texel.color * diffuse + sun * glint * tint + texel.glow
    }

    fn normal(&self, p: Vec2) -> Vec3 {
        let step = 1.0 / GRID as f32;
        let fall = |axis: Vec2| self.at(p - axis * step).height - self.at(p + axis * step).height;
        vec3(fall(Vec2::X), fall(Vec2::Y), 2.0 * step).normalize()
    }

    /// 0 in a cast shadow and 1 in the light.
    fn soft_shadow(&self, p: Vec2) -> f32 {
        let start = p.extend(self.at(p).height);
        let mut light = 1.0_f32;
        for step in 2..36 {
            let travelled = step as f32 * 0.5;
            let ray = start + LIGHT * travelled;
            let clearance = ray.z - self.at(ray.truncate()).height;
            light = light.min(smoothstep(-0.25, 0.2, clearance / travelled));
        }
        light
    }

    /// 1 on open ground, less in a cavity.
    fn ambient_occlusion(&self, p: Vec2) -> f32 {
        const PROBES: u32 = 24;
        // The probes spiral outwards by the golden angle, of which these are the cosine and sine.
        let golden_turn = vec2(-0.737_369, 0.675_49);
        let height = self.at(p).height;
        let mut direction = Vec2::X;
        let mut blocked = 0.0;
        for probe in 0..PROBES {
            let reach = 0.7 + probe as f32 * 0.25;
            let rise = self.at(p + direction * reach).height - height;
            blocked += (rise / reach).clamp(0.0, 1.0);
            direction = golden_turn.rotate(direction);
        }
        (1.0 - 1.25 * blocked / PROBES as f32).max(0.15)
    }
}
