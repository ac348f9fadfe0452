//! The patterned floors of fine rooms.

use glam::{Vec2, Vec2Swizzles, ivec2};

use crate::kit::color::{Color, rgb};
use crate::kit::height_field::Texel;
use crate::kit::noise::{Noise, TILE};
use crate::kit::sdf2::polar_repeat;
use crate::walls::masonry::Block;
use crate::walls::timber::board;

/// Oak in a herringbone.
pub fn parquet(p: Vec2) -> Texel {
    const WIDTH: f32 = TILE / 12.0;
    /// A block's length, in widths.
    const LENGTH: i32 = 3;
    let cell = (p / WIDTH).floor().as_ivec2();
    let phase = (cell.x - cell.y).rem_euclid(2 * LENGTH);
    let is_level = phase < LENGTH;
    let (first, span) = if is_level {
        (cell - ivec2(phase, 0), ivec2(LENGTH, 1))
    } else {
        (cell - ivec2(0, 2 * LENGTH - 1 - phase), ivec2(1, LENGTH))
    };
    let seed = Noise(1070).fork_tiled(first, 12);
    let block = Block::new(
        seed,
        p - first.as_vec2() * WIDTH,
        span.as_vec2() * WIDTH,
        0.5,
    );
    let mut texel = board(if is_level { p.yx() } else { p }, seed, 0.0);
    texel.stain(rgb(0x986838), 0.45);
    texel.height *= 0.3;
    texel.score(block.inset, 0.9);
    texel.tinted(0.85 + 0.14 * seed.random(4) + if is_level { 0.14 } else { -0.1 })
}

/// Stars in roundels, set in square tesserae.
pub fn mosaic(p: Vec2) -> Texel {
    const TESSERA: f32 = 4.0;
    const CREAM: Color = rgb(0xb8ac90);
    const BLUE: Color = rgb(0x385078);
    const GOLD: Color = rgb(0xb89040);
    const TERRACOTTA: Color = rgb(0x8c4834);
    let cell = (p / TESSERA).floor();
    let q = ((cell + 0.5) * TESSERA - 64.0).abs();
    let spoke = polar_repeat(q, 8);
    let from_corner = (64.0 - q).element_sum();
    let color = match q.length() {
        ..9.0 => TERRACOTTA,
        _ if spoke.x + 2.6 * spoke.y.abs() < 43.0 => GOLD,
        ..43.0 => BLUE,
        48.0..54.0 => TERRACOTTA,
        _ if from_corner < 13.0 => GOLD,
        _ if from_corner < 29.0 => BLUE,
        _ => CREAM,
    };
    let shade = (Noise(1071).fork_tiled(cell.as_ivec2(), 32).random(0) * 1.5).round();
    let is_grout = (p - cell * TESSERA).min_element() < 1.0;
    Texel::new(
        0.0,
        color * if is_grout { 0.62 } else { 1.0 + 0.13 * shade },
    )
}
