//! An iron lever and a gem, on a board that is drawn over a wall. It is a tile, not a model.

use glam::{Vec2, vec2};

use crate::kit::canvas::Canvas;
use crate::kit::color::{Color, rgb};
use crate::kit::height_field::Texel;
use crate::kit::height_field::tile;
use crate::kit::noise::{Noise, TILE};
use crate::kit::sdf2::{octagon, polar_repeat, segment};
use crate::walls::fittings::{brass, flat, wrought};
use crate::walls::timber::board;

const OUTLINE: u32 = 0x141214;
/// From the middle of the frame.
const PIVOT: Vec2 = vec2(0.0, 11.0);
const GEM: Vec2 = vec2(0.0, -29.0);
/// Large, because from afar the gem is all that tells on from off.
const GEM_RADIUS: f32 = 10.0;

struct Setting {
    /// How far the grip is below the pivot.
    throw: f32,
    light: Color,
}

const OFF: Setting = Setting {
    throw: -22.0,
    light: rgb(0xff2818),
};
const ON: Setting = Setting {
    throw: 24.0,
    light: rgb(0x30f848),
};

pub fn strip() -> Canvas {
    Canvas::strip(&[OFF, ON].map(|setting| tile(|p| switch(p, &setting))))
}

fn switch(p: Vec2, setting: &Setting) -> Texel {
    let q = p - TILE / 2.0;
    // A bright rim in a dark line stands out on light walls and dark ones alike.
    let edge = octagon(q, [-24.0, -45.0], [24.0, 45.0], 8.0);
    let mut texel = Texel::CLEAR;
    texel.lay(edge - 1.2, 0.5, flat(0.5, OUTLINE));
    texel.lay(edge, 1.2, brass(p, 3.0));
    texel.lay(edge + 3.0, 0.8, board(p, Noise(1020), 2.0).tinted(1.25));
    texel.dome(q.abs().distance(vec2(16.5, 35.0)), 2.0, brass(p, 2.0));
    gem(&mut texel, p, q - GEM, setting.light);
    lever(&mut texel, p, q - PIVOT, setting.throw);
    texel
}

fn gem(texel: &mut Texel, p: Vec2, offset: Vec2, light: Color) {
    let cut = polar_repeat(offset, 8);
    let facet = Vec2::from_angle(offset.to_angle() - cut.to_angle());
    let is_table = cut.x < GEM_RADIUS / 2.0;
    let fire = if is_table {
        light + 0.12
    } else {
        light * (0.55 - 0.3 * facet.element_sum())
    };
    texel.lay(cut.x - GEM_RADIUS - 2.2, 1.2, brass(p, 4.0));
    texel.lay(cut.x - GEM_RADIUS, 1.0, flat(4.0, OUTLINE).glowing(fire));
}

fn lever(texel: &mut Texel, p: Vec2, offset: Vec2, throw: f32) {
    let slot = segment(offset, [0.0, -14.0], [0.0, 14.0]) - 4.0;
    texel.lay(slot - 6.0, 1.5, brass(p, 3.5));
    texel.lay(slot, 0.8, flat(0.0, OUTLINE));
    texel.dome(
        segment(offset, [-8.0, 0.0], [8.0, 0.0]),
        4.2,
        wrought(p, 3.0),
    );
    texel.dome(
        segment(offset, [0.0, 0.0], [0.0, throw]),
        3.0,
        wrought(p, 6.5).tinted(2.6),
    );
    texel.dome(
        segment(offset, [-11.0, throw], [11.0, throw]),
        4.4,
        wrought(p, 7.0).tinted(2.0),
    );
}
