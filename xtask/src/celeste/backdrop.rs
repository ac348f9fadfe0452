//! What drifts by far behind the climb.

use glam::{Vec4, uvec2, vec2};

use crate::kit::canvas::Canvas;
use crate::kit::cel::picture;
use crate::kit::color::{Color, band, palette, rgb};
use crate::kit::curve::{ramp, sine};
use crate::kit::noise::Noise;
use crate::kit::peaks::Range;

pub fn clouds() -> Canvas {
    const VAPOUR: [Color; 5] = palette([0xb4bce4, 0xccd4f0, 0xe4e8fc, 0xf4f8ff, 0xffffff]);
    const BILLOWS: i32 = 22;
    Canvas::animation(3, |frame| {
        picture(uvec2(128, 40), |cel| {
            let p = cel.p;
            // Tall billows at the back first, then low ones along the base.
            for index in 0..BILLOWS {
                let seed = Noise(350).fork(frame as i32).fork(index);
                let along = (index * 9 % BILLOWS) as f32 / (BILLOWS - 1) as f32;
                let bulk = sine(0.25 + along * 2.64) * (1.0 - 0.14 * frame as f32);
                let radius = 3.0 + bulk * (7.5 + 2.5 * seed.pick(0));
                let rise =
                    bulk * (17.0 + 5.0 * seed.pick(1)) * (1.0 - index as f32 / BILLOWS as f32);
                let q = (p - vec2(10.0 + along * 108.0, 33.0 - rise)) / vec2(radius * 1.45, radius);
                let light =
                    0.5 + 0.45 * ramp(36.0, 18.0, p.y) - 0.3 * (q - vec2(-0.25, -0.6)).length();
                cel.fill(
                    (q.length() - 1.0).max(p.y - 37.0),
                    band(&VAPOUR, light + 0.15),
                );
            }
        })
    })
}

pub fn mountains() -> Canvas {
    const ROCK: [Color; 3] = palette([0x242c5c, 0x30386c, 0x444c84]);
    const SNOW: [Color; 4] = palette([0x4c5c9c, 0x6070ac, 0x9c98c8, 0xc8b0d0]);
    const MIST: Color = rgb(0x48508c);
    // From near to far, each with how much of it the air hides.
    const RANGES: [(Range, f32); 3] = [
        (
            Range {
                seed: Noise(351),
                period: 512.0,
                peaks: 10,
                tallest: 72.0,
            },
            0.0,
        ),
        (
            Range {
                seed: Noise(352),
                period: 512.0,
                peaks: 6,
                tallest: 135.0,
            },
            0.15,
        ),
        (
            Range {
                seed: Noise(353),
                period: 512.0,
                peaks: 4,
                tallest: 190.0,
            },
            0.45,
        ),
    ];
    Canvas::supersampled(uvec2(512, 192), 1, |pixel| {
        let p = vec2(pixel.x, 192.0 - pixel.y);
        let seen = RANGES.iter().find_map(|(range, haze)| {
            let slope = range.slope(p)?;
            let color = band(
                if slope.is_snowy && *haze > 0.0 {
                    &SNOW
                } else {
                    &ROCK
                },
                0.5 + 0.5 * slope.facing,
            );
            let valley = ramp(0.7, 0.15, p.y / range.tallest);
            let floor = if *haze > 0.0 { MIST } else { ROCK[0] };
            Some(
                color
                    .lerp(MIST, *haze)
                    .lerp(floor, (valley * 6.0).round() / 6.5)
                    .extend(1.0),
            )
        });
        seen.unwrap_or(Vec4::ZERO)
    })
}
