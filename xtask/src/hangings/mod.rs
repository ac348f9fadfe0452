//! Images for the `ornament` clause. Each is laid once over a wall, and is clear round its edges.

pub mod carving;
pub mod decay;
pub mod finery;
pub mod windows;
pub mod works;

use glam::{IVec2, UVec2, Vec2, Vec2Swizzles, Vec4, vec2};

use crate::kit::canvas::Canvas;
use crate::kit::color::rgb;
use crate::kit::curve::{repeat, smoothstep, wave};
use crate::kit::height_field::{Texel, tile};
use crate::kit::noise::{Noise, TILE};
use crate::kit::sdf2::{octagon, rect};
use crate::walls::masonry::Block;
use crate::walls::ornaments::{GOLD, hang_banner, set_proud};
use crate::walls::steel::iron;
use crate::walls::timber::board;
use crate::walls::window::set_window;

/// Paints an ornament that suits a height of `cells`, with a shadow for the wall behind it.
/// `surface` is given positions as they show on the wall, so y runs from 0 to 128 times `cells`.
pub fn hung(cells: f32, surface: fn(Vec2) -> Texel) -> Canvas {
    const SHADOW: Vec4 = Vec4::new(0.0, 0.0, 0.0, 0.4);
    const SHADOW_FALL: f32 = 3.0;
    let picture = tile(|p| surface(p.with_y(p.y * cells)));
    let fall = IVec2::new(2, (SHADOW_FALL / cells).round() as i32);
    let shadow = picture
        .cropped(-fall, UVec2::splat(TILE as u32))
        .map(|pixel| if pixel.w > 0.95 { SHADOW } else { Vec4::ZERO });
    picture.over(&shadow)
}

pub fn pennant(p: Vec2) -> Texel {
    hang_banner(Texel::CLEAR, p)
}

pub fn lancet(p: Vec2) -> Texel {
    set_window(Texel::CLEAR, p)
}

/// A board with lines of gilt lettering that is too small to read. It suits half a cell's height,
/// so it is drawn twice as tall as it shows.
pub fn plaque(p: Vec2) -> Texel {
    const LINE_PITCH: f32 = 20.0;
    let mut texel = Texel::CLEAR;
    let q = vec2(p.x, p.y / 2.0);
    let edge = octagon(q, [20.0, 5.0], [108.0, 59.0], 5.0);
    texel.lay(edge, 1.5, board(q.yx(), Noise(901), 4.0).tinted(0.7));
    texel.lay(
        (edge + 3.5).abs() - 0.7,
        0.6,
        Texel::new(4.6, GOLD * 0.8).glossy(0.5),
    );
    let line = (p.y / LINE_PITCH + 0.3).round() as i32;
    let word = Noise(902).fork(line).perlin(p.with_y(0.0), [11, 1]);
    let letter = 1.6 + wave(p.x + 9.0 * word, 4.3);
    let from_line = repeat(p.y + 0.3 * LINE_PITCH, LINE_PITCH).abs() / 2.0;
    let is_in_word = word > -0.18 && rect(p, [32.0, 26.0], [96.0, 102.0]) < 0.0;
    if is_in_word {
        texel.lay(from_line - letter, 0.6, Texel::new(4.7, GOLD).glossy(0.4));
    }
    let from_nail = vec2((q.x - 64.0).abs() - 38.0, q.y - 32.0).length();
    texel.dome(from_nail, 1.8, iron(p, 4.2));
    texel
}

/// Two long stones a cell, under a moulding. It suits half a cell's height.
pub fn plinth(p: Vec2) -> Texel {
    const MOULDING: f32 = 34.0;
    let mut texel = Texel::new(0.0, rgb(0x2a2620));
    let shift = if p.y < MOULDING { 0.0 } else { TILE / 4.0 };
    let along = p.x + shift;
    let from_joint = repeat(along, TILE / 2.0)
        .abs()
        .min((p.y - MOULDING).abs() / 2.0);
    let block = Block {
        seed: Noise(903)
            .fork((along / (TILE / 2.0)) as i32 % 2)
            .fork((p.y < MOULDING).into()),
        inset: from_joint - 0.8,
        offset: Vec2::ZERO,
    };
    set_proud(&mut texel, p, &block, 6.0 * smoothstep(0.0, MOULDING, p.y));
    texel
}

/// The plinth upside down, over a row of dentils.
pub fn cornice(p: Vec2) -> Texel {
    const DENTILS_FROM: f32 = 84.0;
    if p.y < DENTILS_FROM {
        return plinth(p.with_y(DENTILS_FROM - p.y));
    }
    let mut texel = Texel::CLEAR;
    let block = Block {
        seed: Noise(904),
        inset: (5.0 - repeat(p.x, TILE / 8.0).abs()).min((TILE - 6.0 - p.y) / 2.0),
        offset: Vec2::ZERO,
    };
    set_proud(&mut texel, p, &block, 2.0);
    texel.tinted(0.8)
}
