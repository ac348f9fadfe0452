//! A horned jelly that hops.

use glam::vec2;

use crate::kit::canvas::Canvas;
use crate::kit::cel::{GOLD, INK, Tones, WHITE, sprites};
use crate::kit::color::{Color, palette, rgb};
use crate::kit::sdf2::{ellipse, polygon};
use crate::kit::sdf3::smooth_union;

const JELLY: Tones = palette([0x541c78, 0x9030a8, 0xcc50cc, 0xf494e8]);

#[rustfmt::skip]
const FACE: [&str; 9] = [
    "00..........00",
    ".100......001.",
    ".11100..00111.",
    ".11201..10211.",
    "..1001..1001..",
    "..............",
    "...00000000...",
    "...01033010...",
    "....003300....",
];
const IRIS: Color = rgb(0xf8c840);
const TONGUE: Color = rgb(0xe04060);

struct HopKeyframe {
    half_width: f32,
    half_height: f32,
    /// How far it is off the ground.
    lift: f32,
}

#[rustfmt::skip]
const HOP: [HopKeyframe; 4] = [
    HopKeyframe { half_width: 12.0, half_height: 9.5, lift: 0.0 },
    HopKeyframe { half_width: 13.5, half_height: 7.5, lift: 0.0 },
    HopKeyframe { half_width: 9.8, half_height: 11.0, lift: 3.0 },
    HopKeyframe { half_width: 11.0, half_height: 9.5, lift: 5.0 },
];

pub fn strip() -> Canvas {
    sprites(HOP.len(), |cel, frame| {
        let HopKeyframe {
            half_width,
            half_height,
            lift,
        } = HOP[frame];
        let base = 31.0 - lift;
        let middle = base - half_height;
        let top = middle - half_height;
        cel.form(2.0, GOLD, |p| {
            let half = vec2((p.x - 16.0).abs(), p.y - top);
            let horn = [[3.0, 3.0], [8.5, -3.5], [8.0, 6.0]];
            polygon(half, &horn) - 0.4
        });
        cel.form(8.0, JELLY, |p| {
            let skirt = ellipse(p, [16.0, base - 3.2], [half_width + 0.8 - lift, 3.0]);
            let body = ellipse(p, [16.0, middle], [half_width - 0.5, half_height]);
            smooth_union(body, skirt, 2.0)
        });
        let shine = [(16.0 - half_width * 0.55).round(), (top + 3.0).round()];
        cel.stamp(shine, &["..00", "00..", "0..."], &[WHITE]);
        let brow = [9.0, (middle - 3.0).round()];
        cel.stamp(brow, &FACE, &[INK, WHITE, IRIS, TONGUE]);
    })
}
