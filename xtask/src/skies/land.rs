//! The land below the horizon, as it is seen from a high place. Lengths on it are in eye heights.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};

use super::SIZE;
use crate::kit::color::{Color, gradient, palette, rgb};
use crate::kit::curve::{repeat, sine, smoothstep};
use crate::kit::noise::Noise;
use crate::walls::cave::LAVA;

/// Row `y` below the horizon shows the ground at this distance divided by `y`.
const FOCAL_LENGTH: f32 = 256.0;
pub const ROWS: f32 = 128.0;

pub struct Land {
    /// The colour of the ground at a place.
    ground: fn(Vec2) -> Color,
    haze: Color,
    /// The colour of the wooded hills at the mountains' feet.
    hills: Color,
    /// The last row goes on downwards, so it has this one colour.
    depths: Color,
}

pub const DAY: Land = Land {
    ground: |p| farmland(p, Color::ONE, rgb(0x78a8d0)),
    haze: rgb(0x8ca0ac),
    hills: rgb(0x3c5854),
    depths: rgb(0x30482c),
};
pub const DUSK: Land = Land {
    ground: |p| farmland(p, rgb(0xb88898), rgb(0xd8806c)),
    haze: rgb(0x684868),
    hills: rgb(0x2c2840),
    depths: rgb(0x242424),
};
pub const NIGHT: Land = Land {
    ground: moonlit,
    haze: rgb(0x24345c),
    hills: rgb(0x0c1428),
    depths: rgb(0x0c141c),
};
pub const EMBER: Land = Land {
    ground: ash_plain,
    haze: rgb(0x5c2c24),
    hills: rgb(0x281c20),
    depths: rgb(0x241818),
};

impl Land {
    /// The colour at `pixel`, whose y counts rows below the horizon. `feet` gives the colour of the
    /// mountains there, which run on a little way below it.
    pub fn color(&self, pixel: Vec2, feet: impl Fn() -> Color) -> Color {
        const FOOT_ROWS: f32 = 11.0;
        const SAMPLES: [Vec2; 2] = [vec2(-0.25, -0.25), vec2(0.25, 0.25)];
        let ground = |offset: &Vec2| {
            let sample = pixel + *offset;
            (self.ground)(heading(sample.x) * FOCAL_LENGTH / sample.y)
        };
        let mut color = SAMPLES.iter().map(ground).sum::<Color>() / SAMPLES.len() as f32;
        let distance = 1.0 - pixel.y / ROWS;
        color = color.lerp(self.haze, (distance * distance * distance * 1.15).min(1.0));
        // Two lines of low hills hide the ground where its detail is finer than a pixel.
        for (seed, row, clarity) in [(1, 8.0, 0.3), (2, 16.0, 0.5)] {
            let crest = row + 5.0 * noise(seed, heading(pixel.x) * 7.0);
            let cover =
                smoothstep(-0.5, 0.5, pixel.y - crest) * smoothstep(11.0, 1.0, pixel.y - crest);
            color = color.lerp(self.hills, clarity * cover);
        }
        let foot = FOOT_ROWS + 5.0 * noise(9, heading(pixel.x) * 12.0);
        if pixel.y < foot {
            color = feet().lerp(color, smoothstep(0.0, foot, pixel.y));
        }
        color.lerp(self.depths, smoothstep(ROWS - 40.0, ROWS - 3.0, pixel.y))
    }
}

fn heading(column: f32) -> Vec2 {
    Vec2::from_angle(column / SIZE.x * TAU)
}

fn noise(seed: i32, p: Vec2) -> f32 {
    Noise(1300).fork(seed).fbm_3d(p.extend(0.5))
}

/// Roughly how far it is to a river, which winds past on either hand.
fn from_river(p: Vec2) -> f32 {
    let meander = 0.7 * sine(p.x * 1.1) + 0.7 * noise(3, p * 0.6);
    (p.y + 0.3 * p.x - 3.1 + meander)
        .abs()
        .min((p.y - 0.5 * p.x + 4.2 + meander).abs())
}

/// Hedged fields, woods and a river, in `light`.
fn farmland(p: Vec2, light: Color, water: Color) -> Color {
    const CROPS: [Color; 6] = palette([0x587c38, 0x6c9040, 0xb0a050, 0x80984c, 0x8c7448, 0x4c7438]);
    const TREES: [Color; 3] = palette([0x1c3824, 0x2c5030, 0x4c7438]);
    let river = from_river(p);
    if river < 0.13 {
        return water * (0.65 + 0.5 * smoothstep(0.13, 0.03, river));
    }
    // Fields lie in bent rows, and each row is divided at its own pitch.
    let plot = (p + 0.35 * vec2(sine(p.y * 1.3), sine(p.x * 0.9 + p.y))) * 3.4;
    let row = Noise(1301).fork(plot.y.floor() as i32);
    let along = plot.x * (0.9 + 0.35 * row.random(0)) + row.random(1);
    let field = row.fork(along.floor() as i32);
    let from_hedge = repeat(along, 1.0).abs().min(repeat(plot.y, 1.0).abs());
    let crowns = Noise(1302).value_3d((p * 17.0).extend(p.length() * 24.0));
    let is_wood = noise(4, p * 0.9) + 0.1 * crowns > 0.08;
    let is_hedge = from_hedge < 0.04 + 0.1 * crowns || river < 0.19 + 0.05 * crowns;
    let color = if is_wood || is_hedge {
        gradient(&TREES, 0.5 + 0.55 * crowns)
    } else {
        CROPS[field.0 as usize % CROPS.len()]
    };
    color * light
}

fn moonlit(p: Vec2) -> Color {
    const MIST: Color = rgb(0x405880);
    const LAMPLIGHT: Color = rgb(0xffc060);
    let ground = farmland(p, rgb(0x385098), rgb(0x5070a0));
    let mist = 0.6 * smoothstep(-0.05, 0.7, noise(5, p * 0.8));
    let house = Noise(1303).voronoi(p * 8.0, 100);
    let in_village = smoothstep(0.4, 0.5, noise(6, p * 0.9));
    let lamp = in_village * smoothstep(0.06 * p.length(), 0.02 * p.length(), house.offset.length());
    ground.lerp(MIST, mist) + LAMPLIGHT * 1.5 * lamp * smoothstep(9.0, 6.0, p.length())
}

fn ash_plain(p: Vec2) -> Color {
    const ASH: [Color; 3] = palette([0x201818, 0x382828, 0x54403c]);
    let dunes = noise(7, p * 2.6);
    let river = from_river(p) + 0.07 * dunes;
    let creek = noise(8, p * 0.7).abs() + 0.025 * smoothstep(0.5, 2.5, river);
    let heat = smoothstep(0.2, 0.0, river).max(0.7 * smoothstep(0.06, 0.0, creek));
    let ash = gradient(&ASH, 0.5 + 0.6 * dunes) + LAVA[2] * 0.12 * smoothstep(0.7, 0.0, river);
    ash.lerp(
        gradient(&LAVA, heat * (0.75 + 0.2 * dunes)),
        smoothstep(0.0, 0.3, heat),
    )
}
