//! The props and machinery of the mine and the foundry.

use glam::{Vec2, Vec2Swizzles, vec2};

use crate::kit::height_field::Texel;
use crate::kit::noise::Noise;
use crate::kit::sdf2::{polar_repeat, polyline, rect, rotated, segment};
use crate::walls::fittings::{brass, flat, wrought};
use crate::walls::timber::board;

const COPPER: u32 = 0xb06c40;

/// Two props and a lintel, which runs on from cell to cell.
pub fn timbers(p: Vec2) -> Texel {
    let q = vec2((p.x - 64.0).abs(), p.y);
    let hewn = 0.8 * Noise(1140).perlin(p, [6, 6]);
    let mut texel = Texel::CLEAR;
    let brace = segment(q, [52.0, 58.0], [16.0, 14.0]) - 5.5;
    texel.lay(
        brace + hewn,
        2.0,
        board(rotated(q, [0.0; 2], -0.69), Noise(1141), 3.5),
    );
    texel.lay(
        (q.x - 51.0).abs() - 9.5 + hewn,
        3.0,
        board(p, Noise(1142), 6.0).tinted(1.15),
    );
    texel.lay(
        (p.y - 11.0).abs() - 12.0 + hewn,
        3.0,
        board(p.yx(), Noise(1143), 7.5).tinted(1.15),
    );
    for y in [12.0, 60.0, 168.0] {
        let strap = q - vec2(51.0, y);
        texel.lay(
            rect(strap, [-10.0, -5.0], [10.0, 5.0]),
            1.0,
            wrought(p, 8.5),
        );
        texel.dome(
            strap.abs().distance(Vec2::X * 5.0),
            2.2,
            wrought(p, 8.5).tinted(2.0),
        );
    }
    texel
}

/// Three wheels in mesh.
pub fn gear(p: Vec2) -> Texel {
    let mut texel = Texel::CLEAR;
    let frame = polyline(
        p,
        &[[98.0, 30.0], [47.0, 70.0], [103.0, 99.0], [98.0, 30.0]],
    );
    texel.lay(frame - 4.5, 1.2, wrought(p, 1.5));
    for (centre, radius, teeth, tint) in [
        ([47.0, 70.0], 38.0, 20, 1.0),
        ([98.0, 30.0], 22.0, 12, 0.7),
        ([103.0, 99.0], 19.0, 10, 0.8),
    ] {
        let q = p - Vec2::from(centre);
        let tooth = polar_repeat(q, teeth);
        let cog = (tooth.y.abs() - 3.2 + 0.25 * (tooth.x - radius)).max(tooth.x - radius - 5.0);
        let window = (q.length() - 0.74 * radius)
            .max(0.08 * radius + 1.0 - polar_repeat(q, 5).y.abs())
            .max(0.28 * radius - q.length());
        let mut face = brass(p, 5.0).tinted(tint);
        face.score(q.length() - 0.86 * radius, 0.9);
        texel.lay(cog.min(q.length() - radius).max(-window), 1.4, face);
        texel.dome(q.length(), 2.0 + 0.1 * radius, wrought(p, 5.0).tinted(1.8));
    }
    texel
}

/// Three dials and a valve, on copper pipes.
pub fn gauges(p: Vec2) -> Texel {
    const RED: u32 = 0xc02820;
    let copper = |height| {
        flat(height, COPPER)
            .tinted(1.0 + 0.3 * Noise(1144).perlin(p, [8, 8]))
            .glossy(0.7)
    };
    let mut texel = Texel::CLEAR;
    texel.dome(
        polyline(
            p,
            &[
                [18.0, 140.0],
                [18.0, 96.0],
                [22.0, 92.0],
                [106.0, 92.0],
                [110.0, 96.0],
                [110.0, 140.0],
            ],
        ),
        5.5,
        copper(1.0),
    );
    texel.dome(
        segment(vec2((p.x - 64.0).abs(), p.y), [39.0, 116.0], [53.0, 116.0]),
        2.8,
        brass(p, 5.0),
    );
    for (x, y, radius, reading) in [
        (64.0, 32.0, 23.0, 0.7),
        (22.0, 56.0, 15.0, -0.9),
        (106.0, 56.0, 15.0, 0.2),
    ] {
        let q = p - vec2(x, y);
        texel.dome(segment(p, [x, y], [x, 90.0]), 2.8, copper(1.0));
        texel.dome(
            segment(p, [x - 3.0, 80.0], [x + 3.0, 80.0]),
            2.6,
            brass(p, 2.5),
        );
        let tick = segment(
            polar_repeat(q, 14),
            [0.66 * radius, 0.0],
            [0.82 * radius, 0.0],
        ) < 0.7
            && q.y < 0.5 * radius;
        let is_danger = q.length() > 0.64 * radius && q.x > 0.6 * radius && q.y < 0.4 * radius;
        let face = if tick {
            0x282420
        } else if is_danger {
            RED
        } else {
            0xece0c4
        };
        texel.lay(q.length() - radius, 1.0, flat(5.0, face));
        texel.dome(q.length() - radius, 2.6, brass(p, 4.5));
        texel.dome(
            segment(
                rotated(q, [0.0; 2], reading),
                [0.0, 3.0],
                [0.0, -0.7 * radius],
            ),
            1.1,
            flat(5.2, 0x282420),
        );
        texel.dome(q.length(), 2.2, brass(p, 5.2));
    }
    let valve = p - vec2(64.0, 94.0);
    let spokes = segment(polar_repeat(valve, 5), [0.0; 2], [14.0, 0.0]) + 0.7;
    texel.dome(
        spokes.min((valve.length() - 14.0).abs()),
        2.5,
        flat(7.5, RED).glossy(0.5),
    );
    texel.dome(valve.length(), 3.4, brass(p, 8.0));
    texel
}
