//! The player: a round, crested critter that is mostly jaws.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};

use crate::kit::canvas::Canvas;
use crate::kit::cel::{Cel, GOLD, INK, MIDDLE, RED, Tones, WHITE, sprites};
use crate::kit::color::{Color, palette, rgb};
use crate::kit::curve::repeat;
use crate::kit::sdf2::{disc, polyline, rotated};

const HIDE: Tones = palette([0xb04814, 0xf08818, 0xffc028, 0xfff090]);
const CREST: Tones = palette([0x0c5c68, 0x14949c, 0x30d4c0, 0xa8fce0]);
const EYEBALL: Tones = palette([0x9098c0, 0xd0d8f0, 0xffffff, 0xffffff]);
const HINGE: [f32; 2] = [13.0, 19.0];
const THROAT: Color = rgb(0x500c28);

#[derive(Clone, Copy)]
enum Mood {
    Hungry,
    Stunned,
}

pub fn chomp() -> Canvas {
    const GAPES: [f32; 4] = [0.0, 0.3, 0.6, 0.3];
    sprites(GAPES.len(), |cel, frame| {
        critter(cel, GAPES[frame], Mood::Hungry)
    })
}

/// It gapes, spins away to nothing and pops.
pub fn death() -> Canvas {
    const GAPES: [f32; 3] = [0.3, 0.6, 0.75];
    const SPIN_START: usize = GAPES.len();
    const POP: usize = 10;
    sprites(16, |cel, frame| match frame {
        ..SPIN_START => critter(cel, GAPES[frame], Mood::Stunned),
        SPIN_START..POP => {
            let time = (frame - SPIN_START + 1) as f32;
            let spun = rotated(cel.p, MIDDLE.into(), -time * TAU / 6.0);
            let scale = 1.0 - 0.1 * time;
            cel.p = MIDDLE + (spun - MIDDLE) / scale;
            critter(cel, 0.6, Mood::Stunned);
        }
        _ => pop(cel, (frame - POP) as f32),
    })
}

/// Each jaw is `gape` radians from shut.
fn critter(cel: &mut Cel, gape: f32, mood: Mood) {
    let body = |p| disc(p, [17.0, 17.0], 12.4);
    let upper = |p| rotated(p, HINGE, -gape);
    let lower = |p| rotated(p, HINGE, gape * 0.8);
    let mouth = |p: Vec2| {
        let below_upper = HINGE[1] - upper(p).y;
        let above_lower = lower(p).y - HINGE[1];
        let past_hinge = HINGE[0] - 1.0 - p.x;
        below_upper.max(above_lower).max(past_hinge)
    };

    crest(cel);
    cel.form(9.0, HIDE, body);
    for freckle in [[8.0, 15.0], [11.0, 12.0], [8.0, 19.0]] {
        cel.stamp(freckle, &["00"], &[HIDE[1]]);
    }
    if body(cel.p) < 0.0 && mouth(cel.p) < 0.0 {
        cel.erase();
        cel.fill(body(cel.p) + 4.5, THROAT);
        cel.fill(disc(lower(cel.p), [18.0, 21.0], 4.6), RED[2]);
    }
    cel.fill((mouth(cel.p).abs() - 0.7).max(body(cel.p)), THROAT);
    let upper_jaw = upper(cel.p);
    teeth(cel, upper_jaw.x, upper_jaw.y - HINGE[1], 21.5);
    if gape > 0.0 {
        let lower_jaw = lower(cel.p);
        teeth(cel, lower_jaw.x, HINGE[1] - lower_jaw.y, 24.0);
    }

    eye(cel, gape, mood);
}

/// A row of teeth from `first` on, for a pixel that is `along` the jaw and `past_gum` off it.
fn teeth(cel: &mut Cel, along: f32, past_gum: f32, first: f32) {
    if past_gum > 0.0 && (first - 2.5..28.0).contains(&along) {
        let from_tooth = repeat(along - first, 5.0).abs();
        cel.fill(past_gum - 3.7 + 1.6 * from_tooth, WHITE);
    }
}

fn eye(cel: &mut Cel, gape: f32, mood: Mood) {
    let centre = rotated(vec2(20.0, 9.5), HINGE, gape * 0.6).round();
    cel.ball(centre.into(), [4.7; 2], EYEBALL);
    match mood {
        Mood::Hungry => {
            let pupil = [".00.", "0100", "0000", "0000", ".00."];
            cel.stamp((centre - vec2(1.0, 2.0)).into(), &pupil, &[INK, WHITE]);
        }
        Mood::Stunned => {
            let cross = polyline((cel.p - centre).abs(), &[[0.0; 2], [2.2; 2]]) - 0.6;
            cel.fill(cross, INK);
        }
    }
}

fn crest(cel: &mut Cel) {
    for spine in 0..4 {
        let p = rotated(cel.p, [17.0, 17.0], -0.58 * spine as f32 - 0.3);
        cel.at(p, |cel| {
            cel.plate(&[[13.0, 6.5], [15.5, 1.0], [21.0, 6.5]], CREST)
        });
    }
}

fn pop(cel: &mut Cel, age: f32) {
    if age < 3.0 {
        let ring = disc(cel.p, MIDDLE.into(), 4.0 + 4.0 * age).abs() - 1.8 + 0.55 * age;
        cel.fill(ring, GOLD[3]);
        cel.glint(MIDDLE.into(), 9.5 - 3.0 * age, WHITE);
    }
    for index in 0..10 {
        let (speed, color) = if index % 2 == 0 {
            (1.0, HIDE[2])
        } else {
            (0.7, CREST[2])
        };
        let heading = Vec2::from_angle(index as f32 * TAU / 10.0);
        let spark = MIDDLE + heading * (6.0 + 1.6 * age) * speed;
        cel.glint(spark.into(), 3.6 - 0.6 * age, color);
    }
}
