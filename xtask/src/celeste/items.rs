//! What the climber picks up, bounces on and rides.

use glam::{Vec2, uvec2, vec2};

use super::SNOW;
use crate::kit::canvas::Canvas;
use crate::kit::cel::{Cel, GOLD, INK, IRON, LEAF, LEATHER, RED, Tones, WHITE, picture, sprites};
use crate::kit::color::{band, palette};
use crate::kit::curve::{repeat, smoothstep, wave};
use crate::kit::jewel::Jewel;
use crate::kit::noise::Noise;
use crate::kit::sdf2::{ellipse, polygon, rect};
use crate::kit::sdf3::smooth_union;

const EMERALD: Jewel = Jewel {
    rings: &[[0.3, 3.0], [8.0, 12.0], [8.0, 19.0], [0.3, 29.0]],
    sides: 6,
    colors: &palette([0x0c5848, 0x148c50, 0x28c45c, 0x70ec80, 0xc0ffb8, 0xffffff]),
};
const SHADED_IRON: Tones = [IRON[0], IRON[0], IRON[1], IRON[1]];
const PENNANT: [[f32; 2]; 5] = [
    [8.0, 5.0],
    [30.0, 6.0],
    [25.5, 11.5],
    [30.0, 17.0],
    [8.0, 18.0],
];
const PEAKS_EMBLEM: [[f32; 2]; 5] = [
    [11.0, 15.0],
    [15.5, 7.5],
    [18.0, 12.0],
    [19.5, 10.5],
    [22.5, 15.0],
];

pub fn berry() -> Canvas {
    const TWINKLES: [f32; 4] = [0.0, 2.5, 4.5, 1.5];
    sprites(TWINKLES.len(), |cel, frame| {
        let flesh = |p| {
            let shoulders = ellipse(p, [16.0, 15.5], [9.6, 6.5]);
            let point = ellipse(p, [16.0, 22.0], [5.0, 6.3]);
            smooth_union(shoulders, point, 4.5)
        };
        cel.form(8.0, RED, flesh);
        let pips = [
            [9, 16],
            [14, 16],
            [19, 16],
            [23, 15],
            [11, 20],
            [16, 20],
            [20, 20],
            [14, 24],
            [18, 24],
        ];
        for pip in pips {
            cel.stamp(pip.map(|n| n as f32), &["1", "0"], &[RED[0], GOLD[3]]);
        }
        cel.tube(&[[16.0, 8.0], [16.5, 5.0], [18.5, 3.5]], 1.1, LEAF);
        for tip in [[7.0, 9.0], [25.0, 9.0], [11.5, 13.5], [20.0, 13.5]] {
            cel.form(2.0, LEAF, |p| {
                polygon(p, &[[13.5, 7.5], [18.5, 7.5], tip]) - 0.9
            });
        }
        cel.glint([9.0, 14.0], TWINKLES[frame], WHITE);
    })
}

pub fn flag() -> Canvas {
    sprites(4, |cel, frame| {
        let travel = cel.p.x - frame as f32 * 4.0;
        let slack = smoothstep(7.0, 17.0, cel.p.x);
        let cloth = cel.p - Vec2::Y * 1.7 * wave(travel, 16.0) * slack;
        let light = 0.6 + 0.3 * wave(travel + 4.0, 16.0);
        let pennant = polygon(cloth, &PENNANT);
        cel.fill(pennant, band(&RED, light));
        let emblem = polygon(cloth, &PEAKS_EMBLEM);
        cel.fill(emblem, band(&SNOW, light + 0.1));
        cel.tube(&[[7.0, 4.0], [7.0, 30.0]], 1.3, IRON);
        cel.ball([7.0, 3.2], [2.2; 2], GOLD);
        cel.ball([7.5, 32.0], [6.3, 4.0], SNOW);
    })
}

pub fn spring() -> Canvas {
    sprites(2, |cel, frame| {
        let is_compressed = frame == 0;
        let top = if is_compressed { 18.0 } else { 4.0 };
        let turns = if is_compressed { 2 } else { 4 };
        let pitch = (25.0 - top) / turns as f32;
        for turn in 0..turns {
            let y = top + 4.0 + pitch * turn as f32;
            let bend = [10.0, y + pitch / 2.0];
            cel.tube(&[[22.0, y], bend], 1.0, SHADED_IRON);
            cel.tube(&[bend, [22.0, y + pitch]], 1.3, IRON);
        }
        cel.slab([5.0, 29.0], [27.0, 33.0], IRON);
        cel.form(2.5, RED, |p| {
            rect(p, [4.5, top + 1.5], [27.5, top + 3.5]) - 1.5
        });
        for x in [7.0, 14.0, 21.0] {
            cel.stamp([x, top + 1.0], &[".333", "222.", "11.."], &GOLD);
        }
    })
}

pub fn refill() -> Canvas {
    const TWINKLES: [f32; 4] = [0.0, 2.5, 3.5, 0.0];
    sprites(TWINKLES.len(), |cel, frame| {
        EMERALD.draw(cel, 16.0, frame as f32 / TWINKLES.len() as f32);
        cel.glint([12.0, 11.0], TWINKLES[frame], WHITE);
    })
}

pub fn platform() -> Canvas {
    picture(uvec2(64, 16), snowy_plank).outlined(INK)
}

fn snowy_plank(cel: &mut Cel) {
    let p = cel.p;
    let mirrored = vec2((p.x - 32.0).abs(), p.y);
    cel.at(mirrored, |cel| {
        let strut = [[23.0, 8.0], [16.0, 12.5], [0.0, 12.5]];
        cel.tube(&strut, 1.9, LEATHER)
    });
    cel.form(2.5, LEATHER, |p| rect(p, [3.0, 0.0], [61.0, 7.0]) - 2.0);
    let grain = Noise(330).perlin(p, [10, 70]);
    let streaks = (0.3 - grain).max(rect(p, [3.0, 2.0], [61.0, 7.0]));
    cel.fill(streaks, LEATHER[1]);
    let joints = (repeat(p.x - 0.5, 16.0).abs() - 0.5).max(p.y - 9.0);
    cel.shadow(joints);
    for x in [6.0, 53.0] {
        cel.slab([x, 0.0], [x + 5.0, 10.0], IRON);
        cel.stamp([x + 2.0, 5.0], &["3", "0"], &IRON);
    }
    let drift = 2.6 + 1.5 * Noise(331).perlin(p.with_y(0.0), [16, 1]);
    let past_ends = mirrored.x - 31.0;
    cel.fill((p.y - drift - 1.0).max(past_ends), SNOW[1]);
    cel.fill((p.y - drift).max(past_ends), SNOW[3]);
}
