//! The score digits and the marquee, in one fat monoline alphabet.

use glam::{Vec2, uvec2, vec2};

use crate::kit::canvas::Canvas;
use crate::kit::cel::{Cel, INK, WHITE, picture};
use crate::kit::color::{Color, band, palette, rgb};
use crate::kit::curve::repeat;
use crate::kit::sdf2::{polylines, rect};

/// The middle lines of a character's strokes, on a grid 8 wide and 12 high.
type Glyph = &'static [&'static [[f32; 2]]];

#[rustfmt::skip]
const DIGITS: [Glyph; 10] = [
    &[&[
        [2.0, 0.0], [6.0, 0.0], [8.0, 2.0], [8.0, 10.0], [6.0, 12.0], [2.0, 12.0], [0.0, 10.0],
        [0.0, 2.0], [2.0, 0.0],
    ]],
    &[&[[1.0, 2.0], [4.0, 0.0], [4.0, 12.0]], &[[1.0, 12.0], [7.0, 12.0]]],
    &[&[
        [0.0, 1.5], [2.0, 0.0], [6.0, 0.0], [8.0, 2.0], [8.0, 4.0], [0.0, 10.5], [0.0, 12.0],
        [8.0, 12.0],
    ]],
    &[
        &[[0.0, 0.0], [6.0, 0.0], [8.0, 2.0], [8.0, 4.0], [6.0, 6.0], [3.0, 6.0]],
        &[[6.0, 6.0], [8.0, 8.0], [8.0, 10.0], [6.0, 12.0], [0.0, 12.0]],
    ],
    &[&[[0.0, 0.0], [0.0, 8.0], [8.0, 8.0]], &[[7.0, 0.0], [7.0, 12.0]]],
    &[&[
        [8.0, 0.0], [0.0, 0.0], [0.0, 6.0], [6.0, 6.0], [8.0, 8.0], [8.0, 10.0], [6.0, 12.0],
        [0.0, 12.0],
    ]],
    &[&[
        [7.0, 0.0], [2.0, 0.0], [0.0, 2.0], [0.0, 10.0], [2.0, 12.0], [6.0, 12.0], [8.0, 10.0],
        [8.0, 8.0], [6.0, 6.0], [0.0, 6.0],
    ]],
    &[&[[0.0, 0.0], [8.0, 0.0], [8.0, 2.0], [3.0, 9.0], [3.0, 12.0]]],
    &[
        &[
            [2.0, 6.0], [0.0, 4.0], [0.0, 2.0], [2.0, 0.0], [6.0, 0.0], [8.0, 2.0], [8.0, 4.0],
            [6.0, 6.0],
        ],
        &[
            [2.0, 6.0], [0.0, 8.0], [0.0, 10.0], [2.0, 12.0], [6.0, 12.0], [8.0, 10.0], [8.0, 8.0],
            [6.0, 6.0], [2.0, 6.0],
        ],
    ],
    &[&[
        [1.0, 12.0], [6.0, 12.0], [8.0, 10.0], [8.0, 2.0], [6.0, 0.0], [2.0, 0.0], [0.0, 2.0],
        [0.0, 4.0], [2.0, 6.0], [8.0, 6.0],
    ]],
];

const A: Glyph = &[
    &[
        [0.0, 12.0],
        [0.0, 4.0],
        [3.0, 0.0],
        [5.0, 0.0],
        [8.0, 4.0],
        [8.0, 12.0],
    ],
    &[[0.0, 8.0], [8.0, 8.0]],
];
const C: Glyph = &[&[
    [8.0, 0.0],
    [2.5, 0.0],
    [0.0, 2.5],
    [0.0, 9.5],
    [2.5, 12.0],
    [8.0, 12.0],
]];
const E: Glyph = &[
    &[[8.0, 0.0], [0.0, 0.0], [0.0, 12.0], [8.0, 12.0]],
    &[[0.0, 6.0], [6.0, 6.0]],
];
const H: Glyph = &[
    &[[0.0, 0.0], [0.0, 12.0]],
    &[[8.0, 0.0], [8.0, 12.0]],
    &[[0.0, 6.0], [8.0, 6.0]],
];
const M: Glyph = &[&[
    [-2.0, 12.0],
    [-2.0, 0.0],
    [3.0, 7.0],
    [8.0, 0.0],
    [8.0, 12.0],
]];
const N: Glyph = &[&[[0.0, 12.0], [0.0, 0.0], [8.0, 12.0], [8.0, 0.0]]];
const U: Glyph = &[&[
    [0.0, 0.0],
    [0.0, 9.5],
    [2.5, 12.0],
    [5.5, 12.0],
    [8.0, 9.5],
    [8.0, 0.0],
]];
const Z: Glyph = &[&[[0.0, 0.0], [8.0, 0.0], [0.0, 12.0], [8.0, 12.0]]];

/// From the top of a character to its foot.
const SUNSET: [Color; 6] = palette([0xfffcc0, 0xffec68, 0xffcc30, 0xffa420, 0xfc7c20, 0xf05428]);
const LAGOON: [Color; 6] = palette([0xe8ffff, 0xa0f8ff, 0x58dcff, 0x38b0fc, 0x4884f8, 0x7060f0]);
const BULB_SOCKET: Color = rgb(0x884038);
const BOARD: [Color; 4] = palette([0x140c38, 0x1c1048, 0x281458, 0x381868]);
const PINK_NEON: [Color; 4] = palette([0x981878, 0xe030a0, 0xff78c8, 0xffe0f8]);
/// How far the marquee's letters lean to the right for each pixel of height.
const SLANT: f32 = 0.14;
const HALF_STROKE: f32 = 2.1;

pub fn digits() -> Canvas {
    Canvas::strip(&DIGITS.map(|glyph| {
        picture(uvec2(16, 20), |cel| {
            let corner = vec2(4.0, 3.0);
            character(cel, glyph, corner, 1.0, &SUNSET)
        })
    }))
}

pub fn marquee() -> Canvas {
    picture(uvec2(224, 48), |cel| {
        signboard(cel);
        cel.p.x += (cel.p.y - 24.0) * SLANT;
        word(cel, &[M, A, Z, E], 17.0, &LAGOON);
        word(cel, &[M, U, N, C, H], 111.0, &SUNSET);
    })
    .outlined(INK)
}

fn word(cel: &mut Cel, glyphs: &[Glyph], left: f32, colors: &[Color]) {
    const ADVANCE: f32 = 21.0;
    for (index, glyph) in glyphs.iter().enumerate() {
        let corner = vec2(left + ADVANCE * index as f32, 14.5);
        character(cel, glyph, corner, 1.45, colors);
    }
}

fn signboard(cel: &mut Cel) {
    let p = cel.p;
    let edge = |p| rect(p, [11.0, 11.0], [213.0, 37.0]) - 10.0;
    cel.fill(edge(p), band(&BOARD, p.y / 48.0));
    cel.form(1.5, PINK_NEON, |p| (edge(p) + 1.5).abs() - 1.5);
    if (8.0..216.0).contains(&p.x) {
        let bulb = vec2(repeat(p.x - 4.0, 8.0), (p.y - 24.0).abs() - 17.0).length();
        cel.fill(bulb - 2.0, BULB_SOCKET);
        cel.fill(bulb - 1.0, SUNSET[0]);
    }
}

fn character(cel: &mut Cel, glyph: Glyph, corner: Vec2, scale: f32, colors: &[Color]) {
    let q = (cel.p - corner) / scale;
    // To the character, moved `down` pixels.
    let distance = |down: f32| polylines(q - Vec2::Y * down / scale, glyph) - HALF_STROKE;
    let face = band(colors, (q.y + 1.0) / 14.0);
    let outline = distance(0.0).min(distance(2.0)) - 1.0 / scale;
    cel.fill(outline, INK);
    let drop_shadow = distance(1.0).min(distance(2.0));
    cel.fill(drop_shadow, colors[colors.len() - 1] * 0.25);
    let color = if distance(1.0) < 0.0 {
        face
    } else {
        face.lerp(WHITE, 0.6)
    };
    cel.fill(distance(0.0), color);
}
