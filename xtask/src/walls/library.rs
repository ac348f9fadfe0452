//! Shelves of old books.

use glam::{Vec2, Vec2Swizzles, vec2};

use super::ornaments::GOLD;
use super::timber::board;
use crate::kit::color::{Color, palette, rgb};
use crate::kit::curve::{repeat, smoothstep};
use crate::kit::height_field::Texel;
use crate::kit::noise::{Noise, TILE};
use crate::kit::sdf2::{rect, rotated};

const BINDINGS: [Color; 7] = palette([
    0x8c2824, 0x345c3c, 0x34486c, 0x7c5430, 0xb09c74, 0x602c3c, 0x94642c,
]);
const SHELF_PITCH: f32 = 28.0;
const TOP: f32 = 6.0;
const PAPER_LABEL: Color = rgb(0xc8b888);
const LEATHER_LABEL: Color = rgb(0x281c18);

pub fn bookcase(p: Vec2) -> Texel {
    let oak = |p, index, height| {
        let wood = board(p, Noise(450).fork(index), height);
        wood.tinted(0.7).glossy(0.15)
    };
    let mut texel = oak(p, 0, -2.0);
    texel.color *= 0.25;
    let shelf = ((p.y - TOP) / SHELF_PITCH).floor();
    let above_shelf = TOP + (shelf + 1.0) * SHELF_PITCH - 2.0 - p.y;
    books(&mut texel, p, vec2(p.x, above_shelf), shelf as i32);
    let shelf_edge = repeat(p.y - TOP, SHELF_PITCH).abs() - 2.0;
    texel.lay(shelf_edge, 0.9, oak(p.yx(), 1, 5.0));

    let from_edge = repeat(p.x, TILE).abs();
    let mut upright = oak(p, 2, 6.0);
    upright.score(from_edge - 2.0, 0.9);
    texel.lay(from_edge - 6.0, 1.2, upright);
    let mut moulding = oak(p.yx(), 3, 7.0);
    moulding.score(repeat(p.y - 4.0, 117.0), 1.0);
    texel.lay((p.y - TOP - 2.0).min(117.0 - p.y), 1.5, moulding);
    texel
}

/// `q.y` is the height above the shelf. Books come in sets, and one on each shelf leans into a gap.
fn books(texel: &mut Texel, p: Vec2, q: Vec2, shelf: i32) {
    let mut left = 6.0;
    let mut set = Noise(451).fork(shelf);
    for index in 0..24 {
        let seed = Noise(452).fork(shelf).fork(index);
        let starts_new_set = seed.random(0) > -0.55;
        if starts_new_set {
            set = seed;
        }
        let width = (5.4 + 1.8 * set.random(1)).round();
        let height = (19.0 + 3.5 * set.random(2)).round();
        let size = vec2(width, height);
        let is_leaning = index == 3 + shelf * 7 % 12;
        let lean = if is_leaning { -0.36 } else { 0.0 };
        let within = rotated(q - Vec2::X * left, [size.x, 0.0], lean);
        if rect(within, [0.0; 2], size.into()) < 0.0 {
            *texel = spine(p, within, size, set);
            texel.height += 0.6 * seed.random(3);
            texel.color *= 1.0 + 0.2 * seed.random(4);
        }
        let gap = if is_leaning { 7.0 } else { 0.0 };
        left += size.x + gap;
    }
}

fn spine(p: Vec2, within: Vec2, size: Vec2, set: Noise) -> Texel {
    let across = within.x / size.x * 2.0 - 1.0;
    let binding = BINDINGS[set.fork(5).0 as usize % BINDINGS.len()];
    let color = binding * (1.0 + 0.25 * Noise(453).fbm(p, [24, 16]));
    let mut texel = Texel::new(3.4 - 1.3 * across * across, color);
    let from_end = within.y.min(size.y - within.y);
    let is_end_band = (2.0..3.0).contains(&from_end);
    let is_second_band = set.random(6) > 0.2 && (4.0..5.0).contains(&within.y);
    if is_end_band || is_second_band {
        texel.color = GOLD * 0.8;
    }
    let is_label = across.abs() < 0.6 && (5.0..9.0).contains(&(size.y - within.y));
    if is_label {
        let label = if set.random(7) > 0.0 {
            PAPER_LABEL
        } else {
            LEATHER_LABEL
        };
        let lettering = smoothstep(0.0, 0.4, Noise(454).perlin(p, [70, 100]));
        texel.color = label.lerp(GOLD * 0.4, lettering);
    }
    texel.glossy(0.1)
}
