//! What hangs on, or lines, the walls of a great house.

use glam::{Vec2, Vec2Swizzles, vec2};

use crate::kit::color::{Color, rgb};
use crate::kit::curve::{repeat, smoothstep, wave};
use crate::kit::height_field::Texel;
use crate::kit::noise::{Noise, TILE};
use crate::kit::sdf2::{disc, ellipse, polar_repeat, polygon, rect, rotated, segment};
use crate::walls::fittings::{arch, brass, flat};
use crate::walls::timber::board;

const BLUE: u32 = 0x2c4890;
const GOLD: u32 = 0xd8ac48;
const CREAM: u32 = 0xe8e0d0;
const RED: u32 = 0xa82428;

/// A shield over crossed swords.
pub fn arms(p: Vec2) -> Texel {
    let q = vec2((p.x - 64.0).abs(), p.y - 48.0);
    let sword = rotated(q.abs(), [0.0; 2], 0.72).abs();
    let mut texel = Texel::CLEAR;
    if q.y < 0.0 {
        let blade = sword.y - (0.35 * (64.0 - sword.x)).min(3.8);
        texel.lay(blade, 3.8, flat(2.6, 0xb8c0c8).glossy(0.8));
    } else {
        texel.lay(
            (sword.y - 3.8).max(sword.x - 42.0),
            3.8,
            flat(2.6, 0xb8c0c8).glossy(0.8),
        );
        texel.dome(
            segment(sword, [43.0, 0.0], [56.0, 0.0]),
            2.4,
            flat(1.5, 0x68381c),
        );
        texel.dome(
            segment(sword, [42.0, 0.0], [42.0, 10.0]),
            2.3,
            brass(p, 2.5),
        );
        texel.dome(sword.distance(Vec2::X * 58.0), 3.6, brass(p, 1.5));
    }
    let shield = arch(vec2(p.x, -q.y), 24.0, 2.0, 14.0).max(-27.0 - q.y + 0.1 * q.x);
    let chevron = (q.y + 4.0 - 0.8 * q.x).abs() < 5.0;
    let bezants = disc(q, [11.0, -15.0], 4.0).min(disc(q, [0.0, 15.0], 4.5)) < 0.0;
    let field = if chevron || bezants {
        GOLD
    } else if q.y + 4.0 < 0.8 * q.x {
        RED
    } else {
        BLUE
    };
    texel.lay(shield, 1.5, brass(p, 6.0));
    texel.lay(
        shield + 3.0,
        0.8,
        flat(7.5 - 0.005 * q.x * q.x, field).glossy(0.2),
    );
    texel
}

/// A golden tree of life on blue.
pub fn tapestry(p: Vec2) -> Texel {
    let q = vec2((p.x - 64.0 + 0.7 * wave(p.y, 70.0)).abs(), p.y);
    let folds = wave(p.x, 27.0) * (0.5 + p.y / 150.0);
    let edge = rect(q, [-60.0, 14.0], [48.0, 176.0]);
    let is_border = (-12.0..-2.0).contains(&edge);
    let lozenge = repeat(if q.x > 36.0 { q.y } else { q.x }, 10.0).abs() + (edge + 7.0).abs();
    let mut tree = (q.x - 1.5 - 0.025 * (q.y - 50.0)).max((q.y - 102.0).abs() - 52.0);
    let mut fruit = disc(q, [0.0, 42.0], 5.5);
    for (y, reach) in [(66.0, 7.0), (93.0, 11.5), (124.0, 13.5)] {
        let curl = disc(q, [reach + 1.0, y], reach);
        tree = tree.min((curl.abs() - 1.5).max(q.y - y - 3.0));
        tree = tree.min(
            polar_repeat(q - vec2(reach + 1.0, y), 9)
                .distance(Vec2::X * (reach + 3.5))
                .max(q.y - y + 4.0)
                - 2.2,
        );
        fruit = fruit.min(disc(q, [reach + 3.0, y + 1.0], 3.8));
    }
    tree = tree.min(ellipse(q, [0.0, 158.0], [24.0, 7.0]).max(q.y - 158.0));
    let dye = if is_border && lozenge < 3.6 {
        RED
    } else if is_border || tree < 0.0 {
        GOLD
    } else if fruit < 0.0 {
        CREAM
    } else {
        BLUE
    };
    let mut texel = Texel::CLEAR;
    let fringe = rect(vec2(repeat(q.x, 4.0), q.y), [-1.2, 170.0], [1.2, 186.0]).max(q.x - 48.0);
    texel.lay(fringe, 1.0, flat(2.0, GOLD));
    texel.lay(
        edge,
        1.0,
        flat(3.0 + 1.4 * folds, dye).tinted(0.9 + 0.12 * Noise(1110).perlin(p, [8, 8])),
    );
    texel.dome(segment(q, [0.0, 8.0], [54.0, 8.0]), 2.6, brass(p, 2.0));
    texel.dome(disc(q, [56.0, 8.0], 0.0), 4.6, brass(p, 2.0));
    texel.lay(
        rect(vec2(repeat(q.x, 22.0), q.y), [-3.5, 4.0], [3.5, 16.0]).max(q.x - 49.0),
        1.0,
        flat(5.5, BLUE),
    );
    texel
}

/// A bearded lord in a ruff.
pub fn portrait(p: Vec2) -> Texel {
    let edge = rect(p, [21.0, 8.0], [107.0, 118.0]);
    let mut texel = Texel::CLEAR;
    texel.lay(
        edge,
        1.5,
        brass(p, 3.0 + 0.5 * wave(p.x, 6.0) * wave(p.y, 6.0)).tinted(0.8),
    );
    texel.dome(edge + 2.0, 2.2, brass(p, 3.0));
    texel.lay(
        edge + 10.0,
        1.0,
        Texel::new(2.0, sitter(p) * 0.5).glowing(sitter(p) * 0.5),
    );
    texel.dome(edge + 10.0, 1.5, brass(p, 2.6));
    let corner = (p - vec2(64.0, 63.0)).abs() - vec2(38.0, 50.0);
    texel.dome(
        polar_repeat(corner, 6).distance(Vec2::X * 4.0),
        3.2,
        brass(p, 4.0),
    );
    texel
}

fn sitter(p: Vec2) -> Color {
    const SKIN: u32 = 0xe0ac84;
    const HAIR: u32 = 0x604028;
    const INK: u32 = 0x201820;
    let q = vec2((p.x - 63.0).abs(), p.y);
    let robe = ellipse(q, [0.0, 110.0], [32.0, 38.0]);
    let strokes = [
        (robe, RED),
        (robe.max((q.x - 15.0).abs() - 4.0), 0x58402c),
        (
            robe.max(disc(q, [0.0, 76.0], 17.0).abs() - 1.2)
                .min(disc(q, [0.0, 97.0], 3.6)),
            GOLD,
        ),
        (
            ellipse(q, [0.0, 72.0], [17.0, 7.0]) + 0.7 * wave(q.x, 4.0),
            CREAM,
        ),
        (ellipse(q, [0.0, 52.0], [14.0, 15.0]), HAIR),
        (ellipse(q, [0.0, 54.0], [10.5, 14.5]), SKIN),
        (
            polygon(
                q,
                &[
                    [-1.0, 60.0],
                    [6.0, 60.5],
                    [10.5, 57.0],
                    [8.0, 68.0],
                    [-1.0, 78.0],
                ],
            ),
            HAIR,
        ),
        (segment(q, [0.0, 64.0], [2.5, 64.0]) - 0.8, 0xb86858),
        (segment(p, [64.0, 52.0], [64.6, 57.5]) - 0.9, 0xb87c58),
        (segment(q, [2.5, 49.0], [7.5, 48.0]) - 0.8, HAIR),
        (ellipse(q, [4.8, 52.0], [1.8, 1.1]), INK),
        (
            ellipse(rotated(p, [63.0, 39.0], 0.2), [63.0, 39.0], [18.0, 7.0]),
            INK,
        ),
        (segment(p, [54.0, 38.0], [43.0, 29.0]) - 2.0, CREAM),
    ];
    let ground = rgb(0x587058).lerp(
        rgb(0x202820),
        smoothstep(5.0, 48.0, p.distance(vec2(72.0, 54.0))),
    );
    let top = strokes.iter().rfind(|(distance, _)| *distance < 0.0);
    top.map_or(ground, |&(_, hex)| {
        rgb(hex) * (0.3 + 0.8 * smoothstep(84.0, 50.0, p.x))
    })
}

pub fn dado(p: Vec2) -> Texel {
    let oak = |grain: Vec2, height| {
        let mut texel = board(grain, Noise(1111), height);
        texel.stain(rgb(0x684024), 0.5);
        texel.tinted(0.85)
    };
    let mut texel = oak(p.yx(), 3.0);
    let panel = rect(
        vec2(repeat(p.x + TILE / 6.0, TILE / 3.0), p.y),
        [-16.5, 14.0],
        [16.5, 47.0],
    );
    texel.lay(panel, 1.5, oak(p, 0.5).tinted(0.7));
    texel.lay(panel + 3.5, 3.0, oak(p, 2.6).tinted(1.2));
    texel.dome(p.y - 3.5, 4.0, oak(p.yx(), 3.0).tinted(1.3));
    texel.lay(53.0 - p.y, 2.0, oak(p.yx(), 5.0).tinted(0.8));
    texel
}
