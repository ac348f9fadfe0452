//! A lever under a lamp, on a plate that is drawn over a wall. It is a tile, not a model.

use glam::{Vec2, vec2};

use crate::kit::canvas::Canvas;
use crate::kit::color::{Color, rgb};
use crate::kit::curve::smoothstep;
use crate::kit::height_field::{Texel, tile};
use crate::kit::noise::TILE;
use crate::kit::sdf2::{octagon, rect, segment};
use crate::walls::steel::iron;

const BRASS: Color = rgb(0xd0a048);
const OUTLINE: Color = rgb(0x141214);
const SHAFT: Color = rgb(0xb0b4b8);
const GRIP: Color = rgb(0xf0e4c4);
/// From the middle of the frame.
const LAMP: Vec2 = vec2(0.0, -17.0);
const PIVOT: Vec2 = vec2(0.0, 9.5);
/// Large, because from afar the lamp is all that tells on from off.
const LAMP_RADIUS: f32 = 7.5;

struct Setting {
    /// How far the grip is below the pivot.
    throw: f32,
    light: Color,
}

const OFF: Setting = Setting {
    throw: -12.0,
    light: rgb(0xff2818),
};
const ON: Setting = Setting {
    throw: 12.0,
    light: rgb(0x30f848),
};

pub fn strip() -> Canvas {
    Canvas::strip(&[OFF, ON].map(|setting| tile(|p| switch(p, &setting))))
}

fn switch(p: Vec2, setting: &Setting) -> Texel {
    let q = p - TILE / 2.0;
    let mut texel = plate(p, q);
    lamp(&mut texel, q - LAMP, setting.light);
    lever(&mut texel, q - PIVOT, setting.throw);
    texel
}

fn brass(height: f32) -> Texel {
    Texel::new(height, BRASS).glossy(0.8)
}

/// A bright rim in a dark line stands out on light walls and dark ones alike.
fn plate(p: Vec2, q: Vec2) -> Texel {
    let edge = octagon(q, [-19.0, -31.0], [19.0, 31.0], 5.0);
    let mut texel = Texel::CLEAR;
    texel.lay(edge - 1.0, 0.5, Texel::new(0.5, OUTLINE));
    texel.lay(edge, 1.2, brass(2.5));
    texel.lay(edge + 3.0, 0.8, iron(p, 1.5).tinted(0.65));
    texel.dome(q.abs().distance(vec2(12.5, 24.5)), 1.5, brass(1.5));
    texel
}

fn lamp(texel: &mut Texel, offset: Vec2, light: Color) {
    let from_middle = offset.length();
    texel.glow += light * 0.25 * smoothstep(16.0, LAMP_RADIUS, from_middle);
    texel.dome(from_middle - LAMP_RADIUS - 0.7, 1.3, brass(2.0));
    let filament = smoothstep(4.0, 0.0, (offset + 1.5).length());
    let body = light * (0.5 + 0.5 * smoothstep(LAMP_RADIUS, 3.0, from_middle));
    let lens = Texel::new(3.0, Color::ZERO).glowing(body + 0.6 * filament);
    texel.lay(from_middle - LAMP_RADIUS, 1.0, lens);
}

fn lever(texel: &mut Texel, offset: Vec2, throw: f32) {
    let slot = rect(offset, [0.0, -11.0], [0.0, 11.0]) - 3.2;
    texel.lay(slot - 1.2, 0.8, brass(2.2).tinted(0.6));
    texel.lay(slot, 0.8, Texel::new(0.0, OUTLINE));
    let from_axle = segment(offset, [-4.5, 0.0], [4.5, 0.0]);
    texel.dome(from_axle, 2.8, brass(1.5));
    let from_shaft = segment(offset, [0.0, 0.0], [0.0, throw]);
    texel.dome(from_shaft, 2.1, Texel::new(3.5, SHAFT).glossy(1.0));
    let from_grip = segment(offset, [-8.0, throw], [8.0, throw]);
    texel.dome(from_grip, 3.5, Texel::new(4.0, GRIP).glossy(0.5));
}
