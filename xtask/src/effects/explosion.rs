//! A barrel's blast: a flash on the floor, a rising ball of fire, then smoke.

use glam::{UVec2, Vec2, Vec4, vec2};

use super::debris;
use crate::kit::canvas::{Canvas, over};
use crate::kit::color::{Color, rgb};
use crate::kit::curve::GOLDEN_ANGLE;
use crate::kit::noise::Noise;
use crate::kit::vfx::{billow, burst, cloud, glow};

const BILLOWS: i32 = 22;
const SPARKS: Color = rgb(0xffd060);
const FIRELIGHT: Color = rgb(0xff7820);
const SMOKE: Color = rgb(0x403c3c);

/// One moment of the blast. Sizes are in pixels.
struct BlastKeyframe {
    /// How far its middle is above the floor.
    height: f32,
    radius: f32,
    /// The radius of each billow.
    grain: f32,
    heat: f32,
    /// The radius of the star of flame behind it.
    flash: f32,
}

const KEYFRAMES: [BlastKeyframe; 6] = [
    BlastKeyframe {
        height: 18.0,
        radius: 11.0,
        grain: 8.0,
        heat: 1.15,
        flash: 40.0,
    },
    BlastKeyframe {
        height: 28.0,
        radius: 23.0,
        grain: 12.0,
        heat: 0.98,
        flash: 48.0,
    },
    BlastKeyframe {
        height: 40.0,
        radius: 31.0,
        grain: 14.5,
        heat: 0.76,
        flash: 0.0,
    },
    BlastKeyframe {
        height: 48.0,
        radius: 32.0,
        grain: 14.0,
        heat: 0.46,
        flash: 0.0,
    },
    BlastKeyframe {
        height: 54.0,
        radius: 32.0,
        grain: 11.5,
        heat: 0.18,
        flash: 0.0,
    },
    BlastKeyframe {
        height: 58.0,
        radius: 31.0,
        grain: 12.0,
        heat: 0.0,
        flash: 0.0,
    },
];

pub fn strip() -> Canvas {
    Canvas::animation(KEYFRAMES.len(), |frame| {
        Canvas::supersampled(UVec2::splat(96), 2, |p| KEYFRAMES[frame].pixel(p))
    })
}

impl BlastKeyframe {
    fn pixel(&self, p: Vec2) -> Vec4 {
        let q = p - vec2(48.0, 96.0 - self.height);
        let ball = (0..BILLOWS)
            .map(|index| self.knot(q, index))
            .fold(Vec4::ZERO, over);
        let flash = if self.flash > 0.0 {
            burst(q, self.flash, 0.85, Noise(721))
        } else {
            Vec4::ZERO
        };
        let sparks = if self.heat > 0.0 {
            debris(q, 10.0 + self.radius, 7.0 * self.heat + 0.1, SPARKS)
        } else {
            Vec4::ZERO
        };
        let halo = glow(q, 48.0, 0.6 * self.heat.min(1.0), FIRELIGHT);
        let front_to_back = [sparks, ball, flash, halo];
        front_to_back.into_iter().fold(Vec4::ZERO, over)
    }

    /// The billows spiral out from the hottest, in front. The lower ones draw in to form a stem.
    fn knot(&self, q: Vec2, index: i32) -> Vec4 {
        let seed = Noise(720).fork(index);
        let outwards = (index as f32 / BILLOWS as f32).sqrt();
        let heading = Vec2::from_angle(index as f32 * GOLDEN_ANGLE);
        let mut centre = heading * outwards * self.radius;
        let sunk = (centre.y / self.radius).max(0.0);
        let pinch = 1.0 - sunk * self.height / 70.0;
        let stretch = if sunk > 0.0 { 1.2 } else { 0.85 };
        centre *= vec2(pinch, stretch);
        let radius = self.grain * (1.0 + 0.2 * seed.random(0) - 0.2 * sunk);
        if self.heat > 0.0 {
            billow(q - centre, radius, self.heat * (1.2 - 0.5 * outwards), seed)
        } else {
            cloud(q - centre, radius, 0.6, SMOKE, seed)
        }
    }
}
