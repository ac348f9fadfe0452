//! Blood: a spray for a wound, and a burst of gore for a killing blow.

use glam::{Vec2, Vec4, vec2};

use super::played;
use super::spray::Spray;
use crate::kit::canvas::{Canvas, over, translucent};
use crate::kit::color::{Color, palette};
use crate::kit::curve::smoothstep;
use crate::kit::noise::Noise;

const REDS: [Color; 5] = palette([0x380206, 0x5c0408, 0x84080c, 0xac1010, 0xd02c20]);
const BONE: [Color; 2] = palette([0x9c6c58, 0xe0ccb0]);

const JETS: Spray = Spray {
    drops: 13,
    fan: 4.3,
    reach: [0.5, 0.93],
    size: [0.045, 0.085],
    trail: 0.42,
    lift: 0.1,
    fall: 0.85,
};
const DROPLETS: Spray = Spray {
    drops: 26,
    fan: 4.6,
    reach: [0.35, 0.98],
    size: [0.022, 0.042],
    trail: 0.07,
    ..JETS
};
const ROPES: Spray = Spray {
    drops: 21,
    fan: 4.5,
    size: [0.04, 0.09],
    trail: 0.6,
    lift: 0.18,
    fall: 0.95,
    ..JETS
};
const LUMPS: Spray = Spray {
    drops: 7,
    fan: 3.8,
    reach: [0.4, 0.86],
    size: [0.075, 0.125],
    trail: 0.05,
    ..ROPES
};
const SPLINTERS: Spray = Spray {
    drops: 5,
    size: [0.025, 0.04],
    ..LUMPS
};

pub fn wound_strip() -> Canvas {
    let ages = [0.17, 0.31, 0.46, 0.63, 0.81, 1.0];
    played(96, &ages, |q, age| wound(q, age, Noise(710)))
}

pub fn gore_strip() -> Canvas {
    let ages = [0.14, 0.24, 0.35, 0.47, 0.6, 0.73, 0.87, 1.0];
    played(128, &ages, |q, age| gore(q, age, Noise(712)))
}

/// The pixel at `q`, in radii of the effect. `age` runs from 0 to 1.
pub fn wound(q: Vec2, age: f32, seed: Noise) -> Vec4 {
    let jets = liquid(&JETS, q, age, seed);
    let droplets = liquid(&DROPLETS, q, age, seed.fork(-1));
    let splat = sheet(q * 1.5, age, seed);
    over(over(over(jets, droplets), splat), mist(q, age, seed))
}

/// As [`wound`], but heavier.
pub fn gore(q: Vec2, age: f32, seed: Noise) -> Vec4 {
    let ragged = q + 0.035 * vec2(lumpy(q, seed), lumpy(q, seed.fork(1)));
    let splinter = SPLINTERS.at(ragged, age, seed.fork(-4));
    let layers = [
        splinter.map_or(Vec4::ZERO, |chip| {
            BONE[usize::from(chip.is_lit)].extend(1.0)
        }),
        liquid(&LUMPS, ragged, age, seed.fork(-3)),
        liquid(&ROPES, q, age, seed),
        liquid(&DROPLETS, q, age, seed.fork(-1)),
        liquid(&DROPLETS, q, age, seed.fork(-2)),
        sheet(q, age, seed),
        mist(q * 0.85, age, seed),
    ];
    layers.into_iter().fold(Vec4::ZERO, over)
}

fn lumpy(q: Vec2, seed: Noise) -> f32 {
    seed.value_3d((q * 13.0).extend(0.5))
}

/// Drops that darken as they age.
fn liquid(spray: &Spray, q: Vec2, age: f32, seed: Noise) -> Vec4 {
    spray.at(q, age, seed).map_or(Vec4::ZERO, |streak| {
        let lit = f32::from(u8::from(streak.is_lit));
        let tone = 1.7 + 0.7 * streak.along + 0.6 * streak.variation + 1.3 * lit - 0.9 * age;
        REDS[(tone as usize).min(REDS.len() - 1)].extend(1.0)
    })
}

/// The film between the jets, which spreads in spikes and tears from the middle outwards.
fn sheet(q: Vec2, age: f32, seed: Noise) -> Vec4 {
    let (heading, reach) = (q * vec2(1.0, 1.25) + Vec2::Y * 0.4 * age).normalize_and_length();
    let ridge = 1.0 - seed.value_3d((heading * 2.3).extend(0.5)).abs();
    let spike = ridge * ridge * ridge;
    let rim = (0.4 + 0.8 * age) * (0.3 + 0.7 * spike * spike) * (1.0 - 0.3 * heading.y);
    if reach > rim.min(0.95) {
        return Vec4::ZERO;
    }
    let strands = seed.fbm_3d((heading * 5.0).extend(reach * 3.0));
    let thickness = 1.2 - 3.2 * age + strands;
    if thickness < 0.0 {
        return Vec4::ZERO;
    }
    let tone = 0.7 + 2.0 * reach / rim + 1.3 * strands;
    REDS[(tone as usize).min(3)].extend(1.0)
}

/// A thin red haze that sinks and clears.
fn mist(q: Vec2, age: f32, seed: Noise) -> Vec4 {
    let reach = (q - Vec2::Y * (0.45 * age * age - 0.08)).length() / (0.36 + 0.42 * age);
    if reach > 1.0 {
        return Vec4::ZERO;
    }
    let density = (1.0 - reach) * (0.7 + 1.8 * seed.fbm_3d((q * vec2(6.0, 3.5)).extend(age)));
    let alpha = 0.7 * density.clamp(0.0, 1.0) * smoothstep(0.95, 0.2, age);
    translucent(REDS[1], (alpha * 6.0).round() / 6.0)
}
