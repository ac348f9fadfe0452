//! The pursuers: hooded wisps with nothing inside but two eyes.

use glam::{Vec2, vec2};

use crate::kit::canvas::Canvas;
use crate::kit::cel::{Cel, Tones, WHITE, sprites};
use crate::kit::color::{Color, palette, rgb};
use crate::kit::curve::{smoothstep, wave};
use crate::kit::sdf2::{ellipse, polygon};
use crate::kit::sdf3::smooth_union;

const CLOAKS: [Tones; 7] = [
    palette([0x701030, 0xb81c34, 0xf43c3c, 0xff9880]),
    palette([0x14348c, 0x1c6cdc, 0x38acfc, 0xa8ecff]),
    palette([0x8c2878, 0xd450a8, 0xff8cd0, 0xffd4f0]),
    palette([0x8c3010, 0xd85c14, 0xff9028, 0xffd080]),
    palette([0x0c5838, 0x1c9c3c, 0x48dc50, 0xbcff98]),
    palette([0x887010, 0xccb418, 0xf8ec38, 0xffffc0]),
    palette([0x38187c, 0x642cc4, 0x9858f8, 0xd0acff]),
];
const PALLOR: Tones = palette([0x7078a8, 0xb0b8dc, 0xecf0fc, 0xffffff]);
const GAZES: [Vec2; 4] = [Vec2::NEG_Y, Vec2::X, Vec2::Y, Vec2::NEG_X];
const VOID: Color = rgb(0x100820);
const FRIGHTENED_EYES: Color = rgb(0xff6878);
/// The frames of a cloak's flutter.
const BEATS: usize = 2;

pub fn chasing() -> Canvas {
    sprites(CLOAKS.len() * GAZES.len() * BEATS, |cel, frame| {
        let tones = CLOAKS[frame / (GAZES.len() * BEATS)];
        let gaze = GAZES[frame / BEATS % GAZES.len()];
        cloak(cel, tones, gaze, frame % BEATS);
        let eyes = [
            "1........1",
            "011....110",
            "0000..0000",
            "0000..0000",
            ".00....00.",
        ];
        let corner = vec2(11.0, 12.0) + gaze * vec2(4.0, 3.0);
        cel.stamp(corner.into(), &eyes, &[WHITE, tones[3]]);
    })
}

pub fn panicking() -> Canvas {
    sprites(BEATS, |cel, frame| {
        cloak(cel, PALLOR, Vec2::ZERO, frame);
        let face = [
            ".00....00.",
            "0..0..0..0",
            "0..0..0..0",
            ".00....00.",
            "..........",
            "..1.11.1..",
            "...1..1...",
        ];
        cel.stamp([11.0, 11.0], &face, &[FRIGHTENED_EYES, WHITE]);
    })
}

/// The tip of the hood and the tatters trail behind the `gaze`.
fn cloak(cel: &mut Cel, tones: Tones, gaze: Vec2, beat: usize) {
    let flutter = if beat == 0 { 1.0 } else { -1.0 };

    for side in [-1.0, 1.0] {
        let shoulder = [16.0 + 7.0 * side, 21.0];
        let cuff = [16.0 + 12.5 * side, 20.0 + 1.5 * flutter * side];
        cel.tube(&[shoulder, cuff], 2.2, tones);
    }
    cel.form(6.0, tones, |p| silhouette(p, gaze, flutter));
    let opening = ellipse(cel.p - gaze * 2.0, [16.0, 14.5], [7.8, 5.6]);
    let is_lower_lip = cel.p.y > 15.0 + gaze.y * 2.0;
    let lip = if is_lower_lip { tones[3] } else { tones[0] };
    cel.fill(opening - 1.0, lip);
    cel.fill(opening, VOID);
}

fn silhouette(p: Vec2, gaze: Vec2, flutter: f32) -> f32 {
    let trail = if gaze.x < 0.0 { 1.0 } else { -1.0 };
    let x = (p.x - 16.0) * trail;
    let peak = [
        [-6.0, 7.0],
        [1.0, 2.2],
        [9.5, 1.8 + 0.8 * flutter],
        [5.5, 4.5],
        [8.0, 9.0],
    ];
    let tip = polygon(vec2(x, p.y), &peak);
    let sway = (2.5 * gaze.x + flutter * wave(p.y, 14.0)) * smoothstep(20.0, 30.0, p.y);
    let tatters = [
        [-8.5, 17.0],
        [8.5, 17.0],
        [8.0, 29.0],
        [4.0, 25.5],
        [0.0, 31.0],
        [-4.0, 25.5],
        [-8.0, 29.0],
    ];
    let robe = polygon(vec2(p.x - 16.0 + sway, p.y), &tatters) - 0.3;
    let hood = smooth_union(ellipse(p, [16.0, 14.0], [11.0, 9.5]), tip, 2.0);
    smooth_union(hood, robe, 1.5)
}
