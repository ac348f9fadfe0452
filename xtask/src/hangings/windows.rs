//! Windows, painted on a wall that they do not pierce.

use glam::{Vec2, Vec2Swizzles, vec2};

use crate::kit::color::{Color, rgb};
use crate::kit::curve::{repeat, smoothstep, wave};
use crate::kit::height_field::Texel;
use crate::kit::noise::Noise;
use crate::kit::sdf2::{disc, polar_repeat, rect, rotated, segment};
use crate::walls::fittings::{flat, freestone, wrought};
use crate::walls::timber::board;

const LEAD: u32 = 0x202028;

pub fn slit(p: Vec2) -> Texel {
    let q = vec2((p.x - 64.0).abs(), p.y);
    let course = (p.y - 3.0) / 15.0;
    let half_width = if course as i32 % 2 == 0 { 17.0 } else { 24.0 };
    let mut surround = freestone(p, 3.0).tinted(0.9 + 0.15 * Noise(1100).random(course as i32));
    surround.score(repeat(course, 1.0) * 15.0, 1.3);
    let mut texel = Texel::CLEAR;
    texel.lay(rect(q, [-9.0, 3.0], [half_width, 92.0]), 1.5, surround);
    let cross = rect(q, [-3.0, 14.0], [3.0, 80.0]).min(rect(q, [-3.0, 37.5], [13.0, 42.5]));
    let opening = cross
        .min(disc(q, [0.0, 79.0], 5.0))
        .min(disc(q, [13.0, 40.0], 3.8));
    texel.lay(opening - 3.0, 3.0, freestone(p, -1.0).tinted(0.7));
    texel.lay(opening, 1.0, flat(-4.0, 0x101014));
    texel
}

pub fn casement(p: Vec2) -> Texel {
    let sheen = smoothstep(0.3, 0.9, wave(p.x + p.y, 47.0));
    shuttered(
        p,
        flat(1.0, LEAD).glowing(rgb(0x344c64).lerp(rgb(0x6c8ca8), sheen)),
    )
}

pub fn casement_lit(p: Vec2) -> Texel {
    let heat = smoothstep(44.0, 4.0, p.distance(vec2(62.0, 54.0)));
    shuttered(
        p,
        flat(1.0, LEAD).glowing(rgb(0xd87020).lerp(rgb(0xffeca0), heat)),
    )
}

fn shuttered(p: Vec2, glass: Texel) -> Texel {
    const BLOOMS: [u32; 3] = [0xe03840, 0xf8e8d8, 0xf080a0];
    let q = vec2((p.x - 64.0).abs(), p.y);
    let oak = |grain: Vec2, height| board(grain, Noise(1101), height).tinted(0.65);
    let mut texel = Texel::CLEAR;
    texel.lay(rect(q, [-9.0, 8.0], [29.0, 74.0]), 1.0, oak(p, 3.5));
    texel.lay(rect(q, [-9.0, 3.0], [35.0, 11.0]), 1.2, oak(p.yx(), 5.0));
    let lights = rect(q, [2.0, 14.0], [24.0, 70.0]).max(1.5 - (p.y - 34.0).abs());
    let came = repeat(q.x + 0.7 * q.y, 11.0)
        .abs()
        .min(repeat(q.x - 0.7 * q.y, 11.0).abs());
    texel.lay(
        lights,
        0.8,
        if came < 0.6 { flat(1.3, LEAD) } else { glass },
    );

    let mut shutter = board(p, Noise(1102), 3.0);
    shutter.stain(rgb(0x3c7060), 0.8);
    shutter.score(repeat(q.x - 30.0, 8.0), 1.0);
    shutter.lay(
        (q.x - 42.0).abs() + 0.7 * (q.y - 40.0).abs() - 4.0,
        0.6,
        flat(0.0, LEAD),
    );
    texel.lay(rect(q, [30.5, 12.0], [54.0, 72.0]), 1.0, shutter);
    texel.lay(
        rect(vec2(q.x, (q.y - 42.0).abs()), [26.0, 18.0], [49.0, 22.0]),
        0.8,
        wrought(p, 4.4),
    );

    texel.lay(
        rect(q, [-9.0, 77.0], [33.0, 91.0]),
        1.5,
        oak(p.yx(), 7.0).tinted(1.7),
    );
    let leaf = Noise(1103).voronoi(p, 22);
    if rect(p - leaf.offset, [30.0, 67.0], [98.0, 81.0]) < 0.0 {
        texel.dome(leaf.offset.length(), 4.2, flat(5.5, 0x48803c));
        if leaf.seed.random(0) > -0.1 {
            texel.dome(
                leaf.offset.length(),
                2.6,
                flat(9.0, BLOOMS[leaf.seed.0 as usize % BLOOMS.len()]),
            );
        }
    }
    texel
}

pub fn rose(p: Vec2) -> Texel {
    const PETALS: u32 = 12;
    const RUBY: Color = rgb(0xe03040);
    const SAPPHIRE: Color = rgb(0x3868e8);
    const AMBER: Color = rgb(0xffc040);
    const EMERALD: Color = rgb(0x38b878);
    let q = p - 64.0;
    let spoke = polar_repeat(q, PETALS);
    let between = polar_repeat(
        rotated(q, [0.0; 2], std::f32::consts::PI / PETALS as f32),
        PETALS,
    );
    let mut texel = Texel::CLEAR;
    let mut ring = freestone(p, 4.0);
    ring.score(spoke.y.abs().min(between.y.abs()), 1.0);
    texel.lay(q.length() - 61.0, 1.5, ring);
    texel.lay(q.length() - 53.0, 1.5, freestone(p, 2.0).tinted(0.8));
    texel.dome(q.length() - 53.0, 2.0, freestone(p, 3.5));
    let petal = segment(spoke, [18.0, 0.0], [37.0, 0.0]) - 0.26 * spoke.x.min(37.0) + 1.4;
    let petal_color = match disc(spoke, [37.0, 0.0], 0.0) {
        ..4.0 => AMBER,
        _ if spoke.x < 27.0 => RUBY,
        _ => SAPPHIRE,
    };
    let heart_color = if polar_repeat(q, 6).distance(Vec2::X * 7.0) < 3.8 {
        RUBY
    } else {
        AMBER
    };
    let shard = Noise(1104).voronoi(p, 20);
    let brightness =
        (0.85 + 0.3 * shard.seed.random(0)) * (0.4 + 0.6 * smoothstep(0.1, 0.5, shard.border));
    for (light, color) in [
        (petal, petal_color),
        (disc(between, [46.5, 0.0], 3.8), EMERALD),
        (q.length() - 12.0, heart_color),
    ] {
        texel.lay(light - 0.6, 0.6, flat(0.5, LEAD));
        texel.lay(light, 0.6, flat(0.5, 0).glowing(color * brightness));
    }
    texel
}
