//! What damp and neglect leave on a wall.

use glam::{Vec2, vec2};

use crate::kit::color::{Color, gradient, palette, rgb};
use crate::kit::curve::{repeat, smoothstep, wave};
use crate::kit::height_field::Texel;
use crate::kit::noise::Noise;
use crate::kit::sdf2::{disc, octagon, polar_repeat, polygon, rotated, segment};
use crate::walls::fittings::{flat, freestone, wrought};
use crate::walls::masonry::MOSSES;
use crate::walls::steel::iron;

const IVY: [Color; 3] = palette([0x284c28, 0x447838, 0x78a048]);
const SLIME: Color = rgb(0x385028);

pub fn ivy(p: Vec2) -> Texel {
    const STRANDS: i32 = 9;
    const LEAF_PITCH: f32 = 7.0;
    let mut texel = Texel::CLEAR;
    for strand in 0..STRANDS {
        let seed = Noise(1130).fork(strand);
        let root = 16.0 + 12.0 * strand as f32;
        let length =
            165.0 + 22.0 * seed.random(0) - 25.0 * (strand % 2) as f32 - 1.3 * (root - 64.0).abs();
        let stem = |y: f32| root + 3.5 * wave(y + 40.0 * seed.random(1), 58.0);
        if (p.x - root).abs() > 17.0 {
            continue;
        }
        if p.y < length {
            texel.dome(p.x - stem(p.y), 1.0, flat(0.5, 0x54442c));
        }
        for step in -1..=1 {
            let index = (p.y / LEAF_PITCH).round() as i32 + step;
            let y = index as f32 * LEAF_PITCH;
            if y > length {
                continue;
            }
            let leaf = seed.fork(index);
            let size = 6.8 - 3.0 * y / length;
            let side = if index % 2 == 0 { 0.7 } else { -0.7 };
            let q = rotated(
                p - vec2(stem(y) + side * size, y + 2.0 * leaf.random(3)),
                [0.0; 2],
                0.5 * leaf.random(0) - 0.6 * side,
            ) / size;
            let outline = polygon(
                q.with_x(q.x.abs()),
                &[
                    [-0.3, -0.5],
                    [0.5, -0.8],
                    [1.0, 0.1],
                    [0.45, 0.35],
                    [0.0, 1.2],
                    [-0.3, 0.5],
                ],
            );
            let height = 3.0 + 1.5 * leaf.random(1) + 0.6 * q.y - 0.8 * q.x.abs();
            if outline < 0.0 && height > texel.height {
                texel = Texel::new(height, gradient(&IVY, 0.55 + 0.4 * leaf.random(2))).glossy(0.1);
            }
        }
    }
    texel
}

/// Three chains that end in fetters.
pub fn chains(p: Vec2) -> Texel {
    const LINK: f32 = 22.0;
    let metal = |height| iron(p, height).tinted(2.0);
    let mut texel = Texel::CLEAR;
    for (x, top, links) in [(30.0, 16.0, 5.0), (66.0, 12.0, 7.0), (99.0, 20.0, 4.0)] {
        let q = p - vec2(x, top);
        let length = links * LINK;
        texel.lay(octagon(q, [-9.0; 2], [9.0; 2], 3.0), 1.2, wrought(p, 2.0));
        texel.dome(q.abs().distance(Vec2::splat(5.5)), 1.5, metal(2.0));
        if (0.0..length - 8.0).contains(&q.y) {
            let flat_link = segment(
                q.with_y(repeat(q.y - LINK / 2.0, LINK)),
                [0.0, -3.6],
                [0.0, 3.6],
            ) - 4.0;
            texel.dome(flat_link, 1.9, metal(2.0));
        }
        if (-7.0..length - 12.0).contains(&q.y) {
            texel.dome(
                segment(q.with_y(repeat(q.y, LINK)), [0.0, -5.5], [0.0, 5.5]),
                2.0,
                metal(3.8),
            );
        }
        texel.dome(disc(q, [0.0, length + 2.0], 9.5), 2.9, metal(3.0));
    }
    texel
}

pub fn drain(p: Vec2) -> Texel {
    let q = p - vec2(64.0, 46.0);
    let runs = Noise(1131).fbm(p, [22, 1]);
    let spread = smoothstep(30.0 + 0.06 * q.y, 8.0, q.x.abs() + 10.0 * runs);
    let opacity = 0.8 * spread * smoothstep(0.0, 20.0, q.y);
    let mut texel = Texel {
        opacity,
        ..Texel::new(0.0, SLIME * (0.6 + 0.5 * runs))
    };
    let mut ring = freestone(p, 4.0).tinted(0.8);
    ring.score(polar_repeat(q, 12).y, 1.3);
    ring.stain(SLIME, opacity);
    texel.lay(q.length() - 39.0, 1.8, ring);
    texel.lay(q.length() - 27.0, 2.0, flat(-3.0, 0x101414));
    let water = rgb(0x487068).lerp(
        rgb(0xa0c4b8),
        smoothstep(0.0, 0.7, Noise(1132).perlin(p, [44, 4])),
    );
    if q.y > 20.0 && q.x.abs() < 4.5 + 11.0 * smoothstep(40.0, 14.0, q.y) + 0.8 * wave(p.y, 23.0) {
        texel = Texel {
            opacity: 0.9,
            ..Texel::new(texel.height, water * 0.7).glowing(water * 0.3)
        };
    }
    if q.length() < 28.0 {
        texel.dome(q.y.abs() - 9.0, 1.8, iron(p, 0.5));
        texel.dome(repeat(q.x, 10.5), 2.0, iron(p, 2.0));
    }
    texel
}

/// Slime that fades upwards, and runs on from cell to cell.
pub fn waterline(p: Vec2) -> Texel {
    let tufts = Noise(1133).fbm(p, [14, 10]);
    let depth = p.y / 64.0 + 0.16 * Noise(1134).fbm(p, [12, 2]);
    let growth = smoothstep(0.45, 0.6, depth + 0.15 * tufts);
    let opacity =
        (0.55 * smoothstep(0.12, 0.55, depth) + 0.33 * growth) * smoothstep(0.0, 8.0, p.y);
    let color = gradient(&MOSSES, growth * (0.75 + 0.3 * tufts - 0.55 * depth));
    Texel {
        opacity,
        ..Texel::new(0.0, color)
    }
}
