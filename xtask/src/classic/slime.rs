//! A horned jelly that hops.

use glam::vec2;

use crate::kit::canvas::Canvas;
use crate::kit::cel::{GOLD, INK, Tones, WHITE, sprites};
use crate::kit::color::{palette, rgb};
use crate::kit::flat::{ellipse, polygon};
use crate::kit::solid::blend;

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
        let (base, middle) = (31.0 - lift, 31.0 - lift - height);
        let top = middle - height;
        cel.form(2.0, GOLD, |p| {
            polygon(
                vec2((p.x - 16.0).abs(), p.y - top),
                &[[3.0, 3.0], [8.5, -3.5], [8.0, 6.0]],
            ) - 0.4
        });
        cel.form(8.0, JELLY, |p| {
            let skirt = ellipse(p, [16.0, base - 3.2], [width + 0.8 - lift, 3.0]);
            blend(
                ellipse(p, [16.0, middle], [width - 0.5, height]),
                skirt,
                2.0,
            )
        });
        cel.stamp(
            [(16.0 - width * 0.55).round(), (top + 3.0).round()],
            &["..00", "00..", "0..."],
            &[WHITE],
        );
        cel.stamp(
            [9.0, (middle - 3.0).round()],
            &FACE,
            &[INK, WHITE, rgb(0xf8c840), rgb(0xe04060)],
        );
    })
}
