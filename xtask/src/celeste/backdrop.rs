//! What drifts by far behind the climb.

use glam::{Vec4, uvec2, vec2};

use crate::kit::canvas::Canvas;
use crate::kit::cel::{Cel, picture};
use crate::kit::color::{Color, band, palette, rgb};
use crate::kit::curve::{sine, smoothstep};
use crate::kit::mountains::MountainRange;
use crate::kit::noise::Noise;

const VAPOUR: [Color; 5] = palette([0xb4bce4, 0xccd4f0, 0xe4e8fc, 0xf4f8ff, 0xffffff]);
const BILLOWS: i32 = 22;

pub fn clouds() -> Canvas {
    Canvas::animation(3, |frame| {
        picture(uvec2(128, 40), |cel| {
            // Tall billows at the back first, then low ones along the base.
            for index in 0..BILLOWS {
                billow(cel, frame, index);
            }
        })
    })
}

fn billow(cel: &mut Cel, frame: usize, index: i32) {
    let p = cel.p;
    let seed = Noise(350).fork(frame as i32).fork(index);
    let along = (index * 9 % BILLOWS) as f32 / (BILLOWS - 1) as f32;
    let bulk = sine(0.25 + along * 2.64) * (1.0 - 0.14 * frame as f32);
    let radius = 3.0 + bulk * (7.5 + 2.5 * seed.random(0));
    let nearness = index as f32 / BILLOWS as f32;
    let rise = bulk * (17.0 + 5.0 * seed.random(1)) * (1.0 - nearness);
    let centre = vec2(10.0 + along * 108.0, 33.0 - rise);
    let q = (p - centre) / vec2(radius * 1.45, radius);
    let from_highlight = (q - vec2(-0.25, -0.6)).length();
    let light = 0.5 + 0.45 * smoothstep(36.0, 18.0, p.y) - 0.3 * from_highlight;
    let outline = (q.length() - 1.0).max(p.y - 37.0);
    cel.fill(outline, band(&VAPOUR, light + 0.15));
}

/// Of the picture of the mountains, in pixels.
const WIDTH: u32 = 512;
const HEIGHT: u32 = 192;

struct HazyRange {
    seed: Noise,
    peaks: i32,
    tallest: f32,
    /// How much of it the air hides.
    haze: f32,
}

/// From near to far.
#[rustfmt::skip]
const RANGES: [HazyRange; 3] = [
    HazyRange { seed: Noise(351), peaks: 10, tallest: 72.0, haze: 0.0 },
    HazyRange { seed: Noise(352), peaks: 6, tallest: 135.0, haze: 0.15 },
    HazyRange { seed: Noise(353), peaks: 4, tallest: 190.0, haze: 0.45 },
];

pub fn mountains() -> Canvas {
    const ROCK: [Color; 3] = palette([0x242c5c, 0x30386c, 0x444c84]);
    const SNOW: [Color; 4] = palette([0x4c5c9c, 0x6070ac, 0x9c98c8, 0xc8b0d0]);
    const MIST: Color = rgb(0x48508c);
    Canvas::supersampled(uvec2(WIDTH, HEIGHT), 1, |pixel| {
        let p = vec2(pixel.x, HEIGHT as f32 - pixel.y);
        for HazyRange {
            seed,
            peaks,
            tallest,
            haze,
        } in RANGES
        {
            let range = MountainRange {
                seed,
                period: WIDTH as f32,
                peaks,
                tallest,
            };
            let Some(slope) = range.slope(p) else {
                continue;
            };
            let is_far = haze > 0.0;
            let tones: &[Color] = if slope.is_snowy && is_far {
                &SNOW
            } else {
                &ROCK
            };
            let color = band(tones, 0.5 + 0.5 * slope.facing).lerp(MIST, haze);
            let floor = if is_far { MIST } else { ROCK[0] };
            let valley = smoothstep(0.7, 0.15, p.y / tallest);
            let banded = (valley * 6.0).round() / 6.5;
            return color.lerp(floor, banded).extend(1.0);
        }
        Vec4::ZERO
    })
}
