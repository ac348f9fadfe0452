//! Masons' work that is set into a wall.

use glam::{Vec2, Vec2Swizzles, vec2};

use crate::kit::color::{Color, rgb};
use crate::kit::curve::{repeat, smoothstep, wave};
use crate::kit::height_field::Texel;
use crate::kit::noise::{Noise, TILE};
use crate::kit::sdf2::{disc, ellipse, polar_repeat, polyline, rect, segment};
use crate::kit::vfx::flame;
use crate::walls::fittings::{arch, brass, flat, freestone, voussoirs, wrought};
use crate::walls::masonry::running_bond;
use crate::walls::timber::board;

const SOOT: Color = rgb(0x181414);

/// A hooded saint at prayer.
pub fn niche(p: Vec2) -> Texel {
    const SPRING: f32 = 58.0;
    let q = vec2((p.x - 64.0).abs(), p.y);
    let opening = arch(p, 29.0, SPRING, 14.0);
    let mut texel = Texel::CLEAR;
    texel.lay(
        (opening - 11.0).max(p.y - 146.0),
        1.5,
        voussoirs(p, SPRING, 5.0),
    );
    texel.lay(
        opening.max(p.y - 146.0),
        2.0,
        freestone(p, -4.0).tinted(0.16),
    );
    texel.dome(disc(q, [0.0, 50.0], 14.5), 1.8, brass(p, 1.0));
    let statue = |height| freestone(p, height).tinted(1.3);
    let half_width = 13.0 + 0.06 * (p.y - 70.0);
    let folds = 0.9 * wave(q.x / half_width, 0.42) * smoothstep(85.0, 115.0, p.y);
    let robe = segment(q, [0.0, 74.0], [0.0, 150.0]) - half_width;
    texel.lay(robe.max(p.y - 142.0), 7.0, statue(4.0 + folds));
    texel.dome(
        polyline(q, &[[11.5, 72.0], [13.0, 90.0], [4.0, 86.0]]),
        4.6,
        statue(2.5),
    );
    texel.dome(segment(q, [1.0, 84.0], [0.0, 75.0]), 2.6, statue(6.0));
    texel.lay(ellipse(q, [0.0, 53.0], [10.0, 13.5]), 5.0, statue(6.0));
    texel.lay(
        ellipse(q, [0.0, 55.0], [6.4, 8.6]),
        1.0,
        statue(3.0).tinted(0.3),
    );
    texel.lay(ellipse(q, [0.0, 56.5], [4.8, 6.4]), 3.0, statue(6.0));
    texel.score(segment(q, [1.6, 55.0], [3.2, 55.0]), 1.1);
    texel.lay(
        rect(q, [-9.0, 141.0], [45.0, 150.0]),
        1.5,
        freestone(p, 7.0),
    );
    texel.lay(
        rect(q, [-9.0, 150.0], [38.0, 156.0]),
        1.5,
        freestone(p, 4.5),
    );
    texel
}

/// A pointed arch on two shafts. The wall shows through it, in shade.
pub fn archway(p: Vec2) -> Texel {
    const SPRING: f32 = 84.0;
    let q = vec2((p.x - 64.0).abs(), p.y);
    let opening = arch(p, 43.0, SPRING, 30.0);
    let mut texel = Texel::CLEAR;
    texel.lay(opening - 15.0, 1.5, voussoirs(p, SPRING, 4.0));
    let opacity = 0.35 + 0.3 * smoothstep(-14.0, 0.0, opening);
    texel.lay(
        opening,
        1.0,
        Texel {
            opacity,
            ..Texel::CLEAR
        },
    );
    let from_shaft = q.x - 49.0;
    if p.y < SPRING {
        texel.dome(opening - 1.5, 2.6, freestone(p, 4.0));
    } else {
        texel.dome(from_shaft, 5.0, freestone(p, 3.0).tinted(1.1));
    }
    for (top, bottom, half_width) in [
        (84.0, 90.0, 11.0),
        (90.0, 98.0, 7.5),
        (174.0, 180.0, 7.5),
        (180.0, 194.0, 11.0),
    ] {
        texel.lay(
            rect(
                vec2(from_shaft, p.y),
                [-half_width, top],
                [half_width, bottom],
            ),
            2.0,
            freestone(p, 9.0),
        );
    }
    texel
}

pub fn pilaster(p: Vec2) -> Texel {
    let q = vec2((p.x - 64.0).abs(), p.y);
    let stone = |height| freestone(p, height).tinted(1.2);
    let mut texel = Texel::CLEAR;
    texel.lay(q.x - 21.0, 1.5, stone(4.0));
    let flute = segment(vec2(repeat(q.x, 8.0), q.y), [0.0, 46.0], [0.0, 216.0]) - 2.6;
    texel.lay(flute.max(q.x - 19.0), 2.4, stone(2.0).tinted(0.75));
    for (top, bottom, half_width) in [
        (-4.0, 10.0, 33.0),
        (10.0, 28.0, 25.0),
        (32.0, 38.0, 23.0),
        (224.0, 232.0, 24.0),
        (232.0, 240.0, 28.0),
        (240.0, 260.0, 31.0),
    ] {
        texel.lay(
            rect(q, [-9.0, top], [half_width, bottom]),
            2.5,
            stone(half_width / 4.0),
        );
    }
    texel.dome(
        vec2(repeat(q.x, 9.0), (q.y - 19.0) * 0.6)
            .length()
            .max(q.x - 14.0),
        3.5,
        stone(5.5),
    );
    let volute = q - vec2(24.0, 20.0);
    let mut scroll = stone(8.5);
    scroll.score(
        repeat(volute.length() + volute.to_angle() * 0.75, 4.71),
        1.2,
    );
    texel.lay(volute.length() - 10.0, 1.5, scroll);
    texel
}

pub fn hearth(p: Vec2) -> Texel {
    const FIRELIGHT: Color = rgb(0xff8028);
    let q = vec2((p.x - 64.0).abs(), p.y);
    let mut texel = Texel::CLEAR;
    let mut breast = voussoirs(p, 76.0, 5.0);
    breast.stain(
        SOOT,
        0.6 * smoothstep(34.0, 4.0, p.distance(vec2(64.0, 44.0))),
    );
    texel.lay(rect(q, [-9.0, 22.0], [55.0, 132.0]), 1.5, breast);
    texel.lay(
        rect(q, [-9.0, 14.0], [61.0, 25.0]),
        1.5,
        board(p.yx(), Noise(1120), 9.0).tinted(0.7),
    );
    let firebox = arch(p, 39.0, 80.0, 0.0);
    let brick = running_bond(p, Noise(1121), [8, 14]);
    let warmth = smoothstep(62.0, 6.0, p.distance(vec2(64.0, 112.0)))
        * (0.3 + 0.7 * smoothstep(0.3, 1.2, brick.inset));
    texel.lay(
        firebox,
        1.5,
        Texel::new(-2.0, SOOT).glowing(FIRELIGHT * 0.3 * warmth),
    );
    if firebox < 0.0 {
        for (index, (x, height)) in (0..).zip([(47.0, 38.0), (81.0, 42.0), (64.0, 60.0)]) {
            let fire = flame(
                p - vec2(x, 112.0),
                vec2(16.0, height),
                0.3,
                Noise(1122).fork(index),
            );
            texel.glow = fire.truncate() + texel.glow * (1.0 - fire.w);
        }
    }
    let embers = FIRELIGHT * smoothstep(0.1, 0.7, Noise(1123).perlin(p, [20, 36]));
    texel.dome(
        segment(q, [26.0, 117.0], [-4.0, 110.0]),
        4.6,
        flat(0.0, 0x48301c).glowing(embers * 0.6),
    );
    texel.dome(
        segment(q, [30.0, 103.0], [30.0, 122.0]),
        1.8,
        wrought(p, 4.0),
    );
    texel.dome(disc(q, [30.0, 101.0], 0.0), 3.0, brass(p, 4.0));
    texel.lay(
        rect(q, [-9.0, 121.0], [60.0, 132.0]),
        1.2,
        freestone(p, 7.0).glowing(FIRELIGHT * 0.15 * smoothstep(50.0, 0.0, q.x)),
    );
    texel
}

/// Machicolation: little arches on stepped brackets, which run on from cell to cell.
pub fn corbels(p: Vec2) -> Texel {
    const PITCH: f32 = TILE / 4.0;
    let from_bracket = repeat(p.x, PITCH).abs();
    let shade = Texel {
        opacity: 0.8 * smoothstep(62.0, 24.0, p.y),
        ..Texel::CLEAR
    };
    let mut texel = shade;
    let hole = vec2(PITCH / 2.0 - from_bracket, (30.0 - p.y).max(0.0)).length() - 10.0;
    let mut band = freestone(p, 7.0).tinted(0.85);
    band.score(from_bracket.min((p.y - 11.0).abs()), 1.2);
    texel.lay((-hole).max(p.y - 31.0), 1.2, band);
    for (top, half_width, height) in [(49.0, 4.5, 3.0), (40.0, 5.5, 5.0), (31.0, 7.0, 7.0)] {
        texel.lay(
            rect(
                vec2(from_bracket, p.y),
                [-9.0, top],
                [half_width, top + 9.5],
            ),
            1.8,
            freestone(p, height).tinted(0.85),
        );
    }
    texel.dome(p.y - 4.0, 4.0, freestone(p, 6.5));
    texel
}

pub fn runes(p: Vec2) -> Texel {
    const VIOLET: Color = rgb(0xa050ff);
    const GLYPHS: f32 = 12.0;
    let q = p - 64.0;
    let spoke = polar_repeat(q, GLYPHS as u32);
    let index = (q.to_angle() / std::f32::consts::TAU * GLYPHS)
        .round()
        .rem_euclid(GLYPHS);
    let seed = Noise(1124).fork(index as i32);
    let twig = |n| {
        let root = 46.0 + 5.0 * seed.random(n);
        segment(
            spoke,
            [root, 0.0],
            [
                46.0 + 6.0 * seed.random(n + 3),
                5.5 * seed.random(n + 6).signum(),
            ],
        )
    };
    let glyph = segment(spoke, [40.0, 0.0], [52.0, 0.0])
        .min(twig(0))
        .min(twig(1))
        .min(twig(2));
    let rings = (q.length() - 57.0).abs().min((q.length() - 35.0).abs());
    let triangle = (polar_repeat(q.yx(), 3).x - 17.5).abs();
    let eye = (disc(q.abs(), [0.0, -8.0], 15.0).abs()).min(q.length() - 2.0);
    let from_line = glyph.min(rings).min(triangle).min(eye);
    let core = smoothstep(1.5, 0.5, from_line);
    let opacity = (0.6 * smoothstep(5.0, 0.5, from_line) + core).min(0.94);
    Texel {
        opacity,
        ..Texel::CLEAR
    }
    .glowing(VIOLET * (0.45 + 0.55 * core) + 0.4 * core)
}
