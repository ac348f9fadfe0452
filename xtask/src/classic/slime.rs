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

pub fn strip() -> Canvas {
    // Half its width, half its height and how far it is off the ground.
    const HOP: [[f32; 3]; 4] = [
        [12.0, 9.5, 0.0],
        [13.5, 7.5, 0.0],
        [9.8, 11.0, 3.0],
        [11.0, 9.5, 5.0],
    ];
    sprites(HOP.len(), |cel, frame| {
        let [width, height, lift] = HOP[frame];
        let base = 31.0 - lift;
        let middle = base - height;
        let top = middle - height;
        cel.form(2.0, GOLD, |p| {
            let half = vec2((p.x - 16.0).abs(), p.y - top);
            let horn = [[3.0, 3.0], [8.5, -3.5], [8.0, 6.0]];
            polygon(half, &horn) - 0.4
        });
        cel.form(8.0, JELLY, |p| {
            let skirt = ellipse(p, [16.0, base - 3.2], [width + 0.8 - lift, 3.0]);
            let body = ellipse(p, [16.0, middle], [width - 0.5, height]);
            smooth_union(body, skirt, 2.0)
        });
        let shine = [(16.0 - width * 0.55).round(), (top + 3.0).round()];
        cel.stamp(shine, &["..00", "00..", "0..."], &[WHITE]);
        let brow = [9.0, (middle - 3.0).round()];
        cel.stamp(brow, &FACE, &[INK, WHITE, IRIS, TONGUE]);
    })
}
