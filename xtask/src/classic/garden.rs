//! The lawn, the walls and the gate.

use glam::{Vec2, vec2};

use crate::kit::autotile::{autotile, ripple, stones};
use crate::kit::canvas::Canvas;
use crate::kit::cel::{Cel, FRAME, GOLD, IRON, LEAF, MIDDLE, SIDE, Tones, WHITE, picture, sprites};
use crate::kit::color::{Color, band, palette, rgb};
use crate::kit::curve::{repeat, smoothstep};
use crate::kit::noise::Noise;
use crate::kit::sdf2::{polar_repeat, rect};

const GRASS: [Color; 5] = palette([0x346438, 0x3c703c, 0x447a40, 0x4c8444, 0x64984c]);
const EARTH: [Color; 3] = palette([0x50743c, 0x60743c, 0x6c7444]);
const STONE: [Color; 6] = palette([0x585460, 0x848084, 0x9c9894, 0xb4aea0, 0xccc6b4, 0xe8e2c8]);
const FRONT: [Color; 4] = palette([0x2c2a40, 0x48465c, 0x5c5a70, 0x747084]);
const MOSS: [Color; 4] = palette([0x44603c, 0x608440, 0x80a448, 0xa8c45c]);
const DRESSED: Tones = [STONE[0], STONE[1], STONE[3], STONE[5]];
const WHITE_PETAL: Color = rgb(0xc8d4b0);
const BLUE_PETAL: Color = rgb(0xa8b8d0);
const POLLEN: Color = rgb(0xd8b848);
const PEBBLE: Color = rgb(0x8c8868);
const LIT_PEBBLE: Color = rgb(0xa4a080);
const WALL_OUTLINE: Color = rgb(0x20222c);
const DAYLIGHT: [Color; 5] = palette([0x181424, 0x583830, 0xc07c30, 0xfcd060, 0xfffcd8]);

pub fn floor() -> Canvas {
    Canvas::animation(4, |variant| picture(FRAME, |cel| lawn(cel, variant)))
}

/// The variants share their turf, and differ only away from their edges.
fn lawn(cel: &mut Cel, variant: usize) {
    let p = cel.p;
    let seed = Noise(300).fork(variant as i32);
    let blades = ripple(p, Noise(301), [18, 9]);
    let tone = 0.5 + 0.18 * ripple(p, Noise(302), [3, 4]) + 0.3 * blades;
    cel.paint(band(&GRASS[1..4], tone));
    for index in 0..4 {
        let jitter = vec2(seed.random(index), seed.random(index + 4)) * 4.0;
        let quarter = vec2(5.0 + (index % 2 * 16) as f32, 6.0 + (index / 2 * 16) as f32);
        let corner = (quarter + jitter).round();
        let tuft = ["..4..", "4.3.4", "13131", ".000."];
        cel.stamp(corner.into(), &tuft, &GRASS);
    }
    match variant {
        2 => daisies(cel),
        3 => bare_patch(cel, blades),
        _ => {}
    }
}

fn bare_patch(cel: &mut Cel, blades: f32) {
    let from_middle = ((cel.p - MIDDLE) * vec2(1.0, 1.35)).length();
    let bare = smoothstep(17.0, 2.0, from_middle) + 0.35 * blades - 0.5;
    cel.fill(-bare, band(&EARTH, bare * 1.7));
    for corner in [[12.0, 14.0], [18.0, 17.0]] {
        cel.stamp(corner, &["21.", "110"], &[EARTH[0], PEBBLE, LIT_PEBBLE]);
    }
}

fn daisies(cel: &mut Cel) {
    for (corner, petal) in [([8.0, 17.0], WHITE_PETAL), ([21.0, 9.0], BLUE_PETAL)] {
        let flower = [".1.", "121", "010", ".0."];
        cel.stamp(corner, &flower, &[GRASS[0], petal, POLLEN]);
    }
}

pub fn wall() -> Canvas {
    const FRONT_HEIGHT: f32 = 9.0;
    autotile(|cel, piece| {
        let p = cel.p;
        let depth = |down: f32| piece.depth(p + Vec2::Y * down, 5.0);
        if depth(0.0) < 0.0 {
            return;
        }

        let on_top = depth(0.0).min(depth(FRONT_HEIGHT));
        if on_top < 1.0 {
            wall_front(cel, on_top);
        } else {
            wall_top(cel, on_top);
        }
        cel.fill(depth(0.0) - 1.0, WALL_OUTLINE);
    })
}

/// Packed stones, with moss in their joints.
fn wall_top(cel: &mut Cel, on_top: f32) {
    let p = cel.p;
    let growth = 0.8 * ripple(p, Noise(304), [2, 3]) + 0.35 * ripple(p, Noise(305), [11, 11]);
    let rim = if on_top < 2.0 { 0.24 } else { 0.0 };
    let tone = stones(p, Noise(303), 3) + rim;
    cel.paint(band(&STONE, tone));
    let moss = 0.27 - growth - 0.55 * smoothstep(0.4, 0.0, tone);
    cel.fill(moss, band(&MOSS, tone * 0.75 + 0.3 * growth));
}

/// Courses of brick, with moss hanging from the top.
fn wall_front(cel: &mut Cel, on_top: f32) {
    let p = cel.p;
    let course = (p.y / 4.0).floor();
    let along = p.x + course * 4.0;
    let is_joint = p.y % 4.0 > 3.0 || along % 8.0 < 1.0;
    if is_joint {
        cel.paint(FRONT[0]);
    } else {
        let column = (along % SIDE / 8.0) as i32;
        let brick = Noise(306).fork(course as i32).random(column);
        cel.paint(band(&FRONT[1..], 0.75 + 0.25 * brick - p.y % 4.0 * 0.15));
    }
    let moss = 0.35 - ripple(p, Noise(307), [9, 2]) + 0.06 * on_top.abs();
    cel.fill(moss, MOSS[0]);
}

pub fn gate() -> Canvas {
    const LIFTS: [f32; 4] = [0.0, 7.0, 15.0, 32.0];
    const LAST: usize = LIFTS.len() - 1;
    sprites(LIFTS.len(), |cel, frame| {
        let p = cel.p;
        let openness = frame as f32 / LAST as f32;
        let is_open = frame == LAST;
        let glow = openness * (1.2 - 0.045 * p.distance(vec2(16.0, 22.0)));
        cel.fill(doorway(p), band(&DAYLIGHT, glow));

        portcullis(cel, LIFTS[frame]);
        archway(cel, if is_open { GOLD } else { DRESSED });
        if is_open {
            cel.glint([12.0, 12.0], 2.5, WHITE);
            cel.glint([21.0, 16.0], 1.5, WHITE);
        }
    })
}

fn archway(cel: &mut Cel, keystone: Tones) {
    let p = cel.p;
    cel.form(2.2, DRESSED, |p| (doorway(p) - 2.6).abs() - 2.8);
    let joint = if p.y < 14.0 {
        polar_repeat(p - vec2(16.0, 14.0), 10).y
    } else {
        repeat(p.y - 19.5, 6.0)
    };
    cel.shadow((joint.abs() - 0.5).max(-doorway(p)));
    let wedge = [[12.5, 1.0], [19.5, 1.0], [18.0, 7.0], [14.0, 7.0]];
    cel.plate(&wedge, keystone);
    cel.slab([1.0, 28.0], [31.0, 33.0], DRESSED);
    let ivy = [
        [4.0, 9.0],
        [6.5, 6.0],
        [3.0, 13.0],
        [28.0, 26.0],
        [29.0, 22.5],
    ];
    for leaf in ivy {
        cel.ball(leaf, [2.1, 1.8], LEAF);
    }
}

fn portcullis(cel: &mut Cel, lift: f32) {
    let p = cel.p;
    let lifted = p + Vec2::Y * lift;
    if doorway(p) < 0.0 && lifted.y < 29.0 {
        let rails = repeat(lifted.y - 13.5, 11.0).abs() - 0.6;
        cel.fill(rails, IRON[1]);
        let bars = repeat(p.x - 2.0, 4.0).abs() - 1.0;
        let color = if p.x % 4.0 < 2.0 { IRON[2] } else { IRON[0] };
        cel.fill(bars, color);
        cel.at(lifted, |cel| {
            cel.slab([13.0, 16.0], [19.0, 22.0], GOLD);
            cel.stamp([15.0, 18.0], &["00", "00"], &DAYLIGHT);
        });
    }
}

fn doorway(p: Vec2) -> f32 {
    rect(p, [16.0, 14.0], [16.0, 40.0]) - 9.0
}
