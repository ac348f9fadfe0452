//! A young treasure hunter in a sun helmet.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};

use crate::kit::canvas::Canvas;
use crate::kit::cel::{Cel, GOLD, INK, LEATHER, RED, SIDE, SKIN, Tones, WHITE, sprites};
use crate::kit::color::{Color, palette, rgb};
use crate::kit::curve::repeat;
use crate::kit::sdf2::{ellipse, rect, rotated};

const HELMET: Tones = palette([0x987448, 0xccac70, 0xf0dca0, 0xfffce0]);
const SHIRT: Tones = palette([0x203c80, 0x2c64c0, 0x4898f0, 0x90d0ff]);

const BLUSH: Color = rgb(0xf4907c);
const LIPS: Color = rgb(0xa04840);
const FEATURES: [Color; 4] = [INK, WHITE, BLUSH, LIPS];

pub fn strip() -> Canvas {
    const STRIDES: [f32; 4] = [0.0, 1.0, 0.0, -1.0];
    // Four frames each of walking down, up, left and right, and of being knocked out.
    sprites(5 * STRIDES.len(), |cel, frame| {
        let step = frame % STRIDES.len();
        let stride = STRIDES[step];
        match frame / STRIDES.len() {
            0 => from_front(cel, stride),
            1 => from_behind(cel, stride),
            2 => {
                let mirrored = vec2(SIDE - cel.p.x, cel.p.y);
                cel.at(mirrored, |cel| from_side(cel, stride))
            }
            3 => from_side(cel, stride),
            _ => knocked_out(cel, step),
        }
    })
}

fn from_front(cel: &mut Cel, stride: f32) {
    body(cel, stride);
    cel.stamp([11.0, 24.0], &["0000110000"], &[LEATHER[0], GOLD[2]]);
    cel.plate(&[[10.5, 18.0], [21.5, 18.0], [16.0, 23.0]], RED);
    head(cel);
    let face = [
        "..10....10..",
        "..00....00..",
        "..00....00..",
        "22........22",
        ".....33.....",
    ];
    cel.stamp([10.0, 12.0], &face, &FEATURES);
    helmet(cel);
}

fn from_behind(cel: &mut Cel, stride: f32) {
    body(cel, -stride);
    head(cel);
    cel.ball([16.0, 11.5], [7.3, 6.0], LEATHER);
    cel.form(2.5, LEATHER, |p| rect(p, [13.0, 21.0], [19.0, 25.0]) - 1.6);
    cel.tube(&[[12.0, 19.5], [20.0, 19.5]], 1.8, RED);
    let straps = ["00011000", "...11..."];
    cel.stamp([12.0, 23.0], &straps, &[LEATHER[0], GOLD[2]]);
    helmet(cel);
}

/// Seen square on. It leaves the plane raised by the spring of the step.
fn body(cel: &mut Cel, stride: f32) {
    for side in [-1.0, 1.0] {
        let x = 16.0 + 3.0 * side;
        let lift = (stride * side).max(0.0) * 3.0;
        cel.tube(&[[x, 24.0], [x, 27.5 - lift]], 2.0, HELMET);
        cel.ball([x, 29.2 - lift], [2.7, 1.9], LEATHER);
    }
    cel.p.y += stride.abs();
    for side in [-1.0, 1.0] {
        let hand = [16.0 + 7.5 * side, 24.0 + 1.5 * stride * side];
        cel.tube(&[[16.0 + 5.0 * side, 20.0], hand], 1.9, SHIRT);
        cel.ball(hand, [1.9, 1.9], SKIN);
    }
    cel.form(4.0, SHIRT, |p| rect(p, [13.0, 19.0], [19.0, 23.5]) - 2.2);
}

fn from_side(cel: &mut Cel, stride: f32) {
    for swing in [-stride, stride] {
        let foot = [16.5 + 4.5 * swing, 29.2 - swing.abs() * 0.7];
        let ankle = [foot[0] - 1.0, foot[1] - 1.5];
        cel.tube(&[[15.5, 24.0], ankle], 2.0, HELMET);
        cel.ball(foot, [3.2, 1.9], LEATHER);
    }
    cel.p.y += stride.abs();
    cel.ball([16.0 + 5.5 * stride, 23.0], [1.9, 1.9], SKIN);
    cel.form(2.5, LEATHER, |p| rect(p, [9.0, 20.5], [12.0, 24.0]) - 1.7);
    cel.form(4.0, SHIRT, |p| rect(p, [14.0, 19.0], [18.0, 23.5]) - 2.2);
    let scarf = [[8.5, 18.5 - stride], [12.0, 18.5], [19.5, 19.0]];
    cel.tube(&scarf, 1.6, RED);
    let hand = [16.0 - 4.5 * stride, 24.8 - stride.abs()];
    cel.tube(&[[15.5, 21.5], hand], 1.8, SHIRT);
    cel.ball(hand, [1.9, 1.9], SKIN);
    cel.ball([14.5, 12.0], [6.3, 5.6], LEATHER);
    cel.form(2.5, SKIN, |p| {
        let cheek = ellipse(p, [18.3, 13.0], [5.3, 5.2]);
        let nose = ellipse(p, [23.2, 14.5], [1.6, 1.3]);
        cheek.min(nose)
    });
    let profile = ["..10.", "..00.", "..00.", "22...", "...33"];
    cel.stamp([17.0, 12.0], &profile, &FEATURES);
    helmet(cel);
}

/// He jumps, loses his helmet and sits down under a ring of stars.
fn knocked_out(cel: &mut Cel, frame: usize) {
    const SLUMPS: [f32; 4] = [-1.0, 2.0, 5.0, 6.0];
    const HAND_ROWS: [f32; 4] = [14.0, 20.0, 27.0, 28.0];
    let slump = SLUMPS[frame];
    for side in [-1.0, 1.0] {
        let hand = [16.0 + 10.0 * side, HAND_ROWS[frame]];
        let shoulder = [16.0 + 4.0 * side, 21.0 + slump * 0.7];
        cel.tube(&[shoulder, hand], 1.9, SHIRT);
        cel.ball(hand, [1.9, 1.9], SKIN);
    }
    cel.ball([16.0, 22.5 + slump * 0.6], [5.6, 4.6], SHIRT);
    for x in [10.5, 21.5] {
        cel.ball([x, 28.0], [2.6, 3.0], LEATHER);
    }
    cel.at(cel.p - Vec2::Y * slump, |cel| {
        dazed_head(cel);
        if frame < 2 {
            let tipped = rotated(cel.p, [16.0, 10.0], 0.35 * frame as f32);
            cel.at(tipped + Vec2::Y * 2.0 * frame as f32, helmet);
        }
    });
    if frame >= 2 {
        stars(cel, frame);
    }
}

fn stars(cel: &mut Cel, frame: usize) {
    for star in 0..3 {
        let angle = (star as f32 + frame as f32 / 2.0) * TAU / 3.0 + 0.3;
        let orbit = Vec2::from_angle(angle);
        let centre = vec2(16.0, 6.0) + orbit * vec2(10.0, 2.5);
        cel.glint(centre.into(), 2.5, GOLD[2]);
    }
}

fn dazed_head(cel: &mut Cel) {
    head(cel);
    cel.form(2.0, LEATHER, |p| {
        let tousled = p + Vec2::Y * repeat(p.x, 4.0).abs();
        ellipse(tousled, [16.0, 9.2], [7.2, 3.0])
    });
    let face = [
        ".0.0....0.0.",
        "..0......0..",
        ".0.0....0.0.",
        "2....33....2",
        ".....32.....",
    ];
    cel.stamp([10.0, 12.0], &face, &FEATURES);
}

fn head(cel: &mut Cel) {
    cel.ball([16.0, 11.5], [8.3, 4.5], LEATHER);
    cel.form(2.5, SKIN, |p| ellipse(p, [16.0, 13.0], [7.0, 5.4]));
}

fn helmet(cel: &mut Cel) {
    let dome = |p: Vec2| ellipse(p, [16.0, 7.5], [7.2, 5.6]);
    cel.ball([16.0, 8.6], [10.4, 2.3], HELMET);
    if cel.p.y < 8.0 {
        cel.form(5.0, HELMET, dome);
        let hatband = dome(cel.p).max(6.0 - cel.p.y);
        let color = if cel.p.x < 19.0 {
            LEATHER[2]
        } else {
            LEATHER[1]
        };
        cel.fill(hatband, color);
    }
}
