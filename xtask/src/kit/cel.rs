//! Pixel art: flat shapes laid from back to front and shaded in a few tones, one sample to a pixel.

use glam::{UVec2, Vec2, Vec3, Vec4, vec2, vec3};

use super::canvas::Canvas;
use super::color::{Color, palette, rgb};
use super::sdf2::{ellipse, polygon, polyline, rect};

/// The side of a tile or a sprite, in pixels.
pub const SIDE: f32 = 32.0;
pub const FRAME: UVec2 = UVec2::splat(SIDE as u32);
pub const MIDDLE: Vec2 = Vec2::splat(SIDE / 2.0);

/// Towards the light: x is right, y is down and z is out of the picture.
const LIGHT: Vec3 = vec3(-0.42, -0.62, 0.66);

/// Deep shadow, shadow, the colour itself and its highlight.
pub type Tones = [Color; 4];

pub const INK: Color = rgb(0x1c1426);
pub const WHITE: Color = rgb(0xffffff);
pub const GOLD: Tones = palette([0x94501c, 0xd89024, 0xf8c840, 0xfff4a8]);
pub const IRON: Tones = palette([0x303450, 0x586484, 0x8c9cb8, 0xd8e4f0]);
pub const LEAF: Tones = palette([0x1c5038, 0x2c803c, 0x58b444, 0xa8e060]);
pub const LEATHER: Tones = palette([0x44241c, 0x6c3c24, 0x985c30, 0xc48848]);
pub const RED: Tones = palette([0x701434, 0xb8203c, 0xec4040, 0xff9074]);
pub const SKIN: Tones = palette([0xb86850, 0xe8a078, 0xfccca0, 0xfcd8b0]);
const SHADOW_TINT: Vec4 = Vec4::new(0.46, 0.42, 0.54, 1.0);
/// Of the shadow that a form casts around itself, in pixels.
const CONTOUR_WIDTH: f32 = 0.8;
/// How much light it takes to step up from each of the [`Tones`] to the next.
const TONE_THRESHOLDS: [f32; 3] = [0.05, 0.5, 0.87];

/// One pixel of a drawing, which every stroke is offered in turn.
pub struct Cel {
    /// Where the pixel is. Moving it moves all later strokes the opposite way.
    pub p: Vec2,
    pixel: Vec4,
}

pub fn picture(size: UVec2, draw: impl Fn(&mut Cel) + Sync) -> Canvas {
    Canvas::supersampled(size, 1, |p| {
        let mut cel = Cel {
            p,
            pixel: Vec4::ZERO,
        };
        draw(&mut cel);
        cel.pixel
    })
}

/// A strip of outlined frames; `draw` is told which frame it is on.
pub fn sprites(count: usize, draw: impl Fn(&mut Cel, usize) + Sync) -> Canvas {
    Canvas::animation(count, |frame| {
        picture(FRAME, |cel| draw(cel, frame)).outlined(INK)
    })
}

impl Cel {
    /// Draws a group of strokes in a plane of their own, in which this pixel lies at `p`.
    pub fn at(&mut self, p: Vec2, draw: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.p, p);
        draw(self);
        self.p = outer;
    }

    pub fn paint(&mut self, color: Color) {
        self.pixel = color.extend(1.0);
    }

    pub fn erase(&mut self) {
        self.pixel = Vec4::ZERO;
    }

    /// Paints flat wherever `distance` is negative.
    pub fn fill(&mut self, distance: f32, color: Color) {
        if distance < 0.0 {
            self.paint(color);
        }
    }

    /// Shades what is already there, wherever `distance` is negative. Shadows lean to blue.
    pub fn shadow(&mut self, distance: f32) {
        if distance < 0.0 {
            self.pixel *= SHADOW_TINT;
        }
    }

    /// Paints a shape whose edge is rounded over `depth`, with a contour on whatever lies behind.
    pub fn form(&mut self, depth: f32, tones: Tones, shape: impl Fn(Vec2) -> f32) {
        let distance = shape(self.p);
        self.shadow(distance - CONTOUR_WIDTH);
        if distance < 0.0 {
            let light = rounded_normal(&shape, self.p, depth).dot(LIGHT);
            let tone = TONE_THRESHOLDS
                .iter()
                .filter(|&&threshold| light > threshold)
                .count();
            self.paint(tones[tone]);
        }
    }

    pub fn ball(&mut self, centre: [f32; 2], radii: [f32; 2], tones: Tones) {
        self.form(radii[0].min(radii[1]), tones, |p| ellipse(p, centre, radii));
    }

    pub fn tube(&mut self, points: &[[f32; 2]], radius: f32, tones: Tones) {
        self.form(radius, tones, |p| polyline(p, points) - radius);
    }

    pub fn slab(&mut self, low: [f32; 2], high: [f32; 2], tones: Tones) {
        self.form(2.0, tones, |p| rect(p, low, high));
    }

    pub fn plate(&mut self, corners: &[[f32; 2]], tones: Tones) {
        self.form(2.0, tones, |p| polygon(p, corners));
    }

    /// Sets single pixels: each digit in `rows` picks one of `colors`, and dots are left alone.
    pub fn stamp(&mut self, corner: [f32; 2], rows: &[&str], colors: &[Color]) {
        let within = self.p - Vec2::from(corner);
        if within.min_element() >= 0.0
            && let Some(row) = rows.get(within.y as usize)
            && let Some(mark) = row.chars().nth(within.x as usize)
            && let Some(index) = mark.to_digit(10)
        {
            self.paint(colors[index as usize]);
        }
    }

    /// A twinkle whose four arms are `reach` long.
    pub fn glint(&mut self, centre: [f32; 2], reach: f32, color: Color) {
        let offset = (self.p.floor() - Vec2::from(centre).floor()).abs();
        let pinch = (reach * 0.7).max(1.0);
        let star = offset.max_element() + offset.min_element() * pinch - reach;
        self.fill(star, color);
    }
}

/// The normal at `p` inside `shape`, whose edge is rounded over `depth`.
fn rounded_normal(shape: impl Fn(Vec2) -> f32, p: Vec2, depth: f32) -> Vec3 {
    let rise = |axis: Vec2| shape(p + axis * 0.5) - shape(p - axis * 0.5);
    let outwards = vec2(rise(Vec2::X), rise(Vec2::Y)).normalize_or_zero();
    let tilt = (1.0 + shape(p) / depth).max(0.0);
    (outwards * tilt).extend((1.0 - tilt * tilt).sqrt())
}
