//! Where a shot lands: a spark, then dust.

use glam::{Vec2, Vec4};

use super::{debris, frame};
use crate::kit::canvas::{Canvas, over};
use crate::kit::color::{Color, rgb};
use crate::kit::noise::Noise;
use crate::kit::vfx::{burst, cloud};

const DUST: Color = rgb(0xccc4b4);
const SPARKS: Color = rgb(0xffe080);
const EMBERS: Color = rgb(0xffa030);
const GRIT: Color = rgb(0x585048);

pub fn strip() -> Canvas {
    Canvas::strip(&[impact, embers, settling, fading].map(frame))
}

fn impact(q: Vec2) -> Vec4 {
    let flash = burst(q, 11.0, 1.0, Noise(3));
    let sparks = debris(q, 8.0, 5.0, SPARKS);
    over(flash, sparks)
}

fn embers(q: Vec2) -> Vec4 {
    let flash = burst(q, 5.5, 0.6, Noise(5));
    let sparks = debris(q, 12.0, 2.5, EMBERS);
    over(over(flash, sparks), dust(q, 0.0, 11.5, 0.95))
}

fn settling(q: Vec2) -> Vec4 {
    let grit = debris(q - Vec2::Y, 13.5, 0.6, GRIT);
    over(grit, dust(q, 0.5, 14.0, 0.72))
}

fn fading(q: Vec2) -> Vec4 {
    dust(q, 1.0, 15.0, 0.36)
}

fn dust(q: Vec2, rise: f32, radius: f32, density: f32) -> Vec4 {
    cloud(q + Vec2::Y * rise, radius, density, DUST, Noise(4))
}
