//! Panoramas of the whole horizon, with north at the seam.

use glam::{Vec2, uvec2, vec2};

use crate::kit::canvas::Canvas;
use crate::kit::color::{Color, gradient, palette, rgb};
use crate::kit::curve::{ramp, repeat};
use crate::kit::noise::{Noise, TILE};
use crate::kit::peaks::Range;

const SIZE: Vec2 = vec2(1024.0, 256.0);
/// The degrees across and up.
const SPAN: Vec2 = vec2(360.0, 50.0);

pub fn dusk() -> Canvas {
    const SUNWARD: [Color; 7] = palette([
        0xffd878, 0xffb858, 0xf08058, 0xb05470, 0x644078, 0x383064, 0x282858,
    ]);
    const LEEWARD: [Color; 7] = palette([
        0xa87890, 0xb87888, 0x84608c, 0x54487c, 0x38386c, 0x2c2c5c, 0x282858,
    ]);
    const CLOUD: [Color; 5] = palette([0x402c58, 0x783c68, 0xd05868, 0xff9c60, 0xffe8a8]);
    const SUN: Vec2 = vec2(0.0, 14.5);
    panorama(|p| {
        let sunward = ramp(130.0, 0.0, p.x.abs());
        let air = |y: f32| gradient(&LEEWARD, y / 47.0).lerp(gradient(&SUNWARD, y / 47.0), sunward);
        let from_sun = p.distance(SUN);
        let mut color = air(p.y) + rgb(0xffb050) * 0.6 * glare(from_sun, 26.0);
        color = color.lerp(rgb(0xfffce0), ramp(3.9, 3.4, from_sun));
        let (cover, rim) = clouds(p, SUN, Noise(610));
        let fire =
            0.08 + 0.15 * sunward + (0.45 + 0.15 * sunward) * rim + 0.4 * glare(from_sun, 42.0);
        color = color.lerp(
            gradient(&CLOUD, fire),
            cover * (0.3 + 0.7 * ramp(3.0, 11.0, from_sun)),
        );
        peaks(
            p,
            Noise(611),
            air(17.0),
            [rgb(0x282444), rgb(0x54487c), rgb(0xf8a488)],
        )
        .unwrap_or(color)
    })
}

pub fn night() -> Canvas {
    const AIR: [Color; 5] = palette([0x34507c, 0x203464, 0x141e48, 0x0c1434, 0x0a0e28]);
    const CLOUD: [Color; 4] = palette([0x101834, 0x24345c, 0x5870a0, 0xc0d4ec]);
    const MOON: Vec2 = vec2(0.0, 22.0);
    const MOON_RADIUS: f32 = 5.0;
    panorama(|p| {
        let from_moon = p.distance(MOON);
        let mut color = gradient(&AIR, p.y / 46.0) + rgb(0x6888c0) * 0.7 * glare(from_moon, 28.0);
        color += (starlight(p) + aurora(p)) * ramp(47.0, 30.0, p.y) * ramp(6.0, 20.0, from_moon);
        let face = (p - MOON) / MOON_RADIUS;
        let seas = ramp(-0.1, 0.35, Noise(612).solid_cloud((face * 2.3).extend(0.5)));
        let limb = 1.0 - 0.55 * ramp(0.7, 1.5, face.distance(vec2(-0.35, 0.25)));
        color = color.lerp(
            rgb(0xf8f8e8).lerp(rgb(0xa8b4c8), seas) * limb,
            ramp(0.2, -0.2, from_moon - MOON_RADIUS),
        );
        let (cover, rim) = clouds(p, MOON, Noise(613));
        let silver = 0.1 + 0.25 * rim + (0.25 + 0.5 * rim) * glare(from_moon, 55.0);
        color = color.lerp(
            gradient(&CLOUD, silver),
            cover * ramp(27.0, 15.0, p.y) * ramp(1.0, 9.0, from_moon),
        );
        peaks(
            p,
            Noise(614),
            AIR[1],
            [rgb(0x0c1228), rgb(0x283860), rgb(0x88a4d0)],
        )
        .unwrap_or(color)
    })
}

/// `sky` is given degrees east of north, from -180 to 180, and degrees above the horizon.
fn panorama(sky: impl Fn(Vec2) -> Color + Sync) -> Canvas {
    Canvas::supersampled(uvec2(SIZE.x as u32, SIZE.y as u32), 1, |pixel| {
        let color = sky(vec2(repeat(pixel.x, SIZE.x), SIZE.y - pixel.y) / SIZE * SPAN);
        // Six bits a channel would show as bands in so slow a gradient.
        let dither =
            [-0.375, 0.125, 0.375, -0.125][pixel.x as usize % 2 + pixel.y as usize % 2 * 2] / 63.0;
        let encoded = color.map(f32::sqrt) + dither;
        (encoded * encoded).extend(1.0)
    })
}

fn glare(distance: f32, reach: f32) -> f32 {
    let nearness = (1.0 - distance / reach).max(0.0);
    nearness * nearness
}

/// Stretches one tile of noise round the horizon.
fn on_tile(p: Vec2) -> Vec2 {
    p * TILE / SPAN.x
}

/// How much cloud there is and how much of `light` it catches, both from 0 to 1.
fn clouds(p: Vec2, light: Vec2, seed: Noise) -> (f32, f32) {
    let density = |p: Vec2| {
        // Clouds flatten into streaks towards the horizon.
        let q = on_tile(p.with_y(p.y.max(0.0).sqrt() * 9.0));
        seed.cloud(q, [9, 36]) + 0.17 * seed.fork(9).cloud(q, [60, 130]) + 0.08
            - 0.9 * ramp(25.0, 46.0, p.y)
    };
    let here = density(p);
    let towards = ((light - p).normalize_or_zero() * vec2(ramp(180.0, 90.0, p.x.abs()), 0.4)
        - Vec2::Y * 0.6)
        * 1.1;
    (
        ramp(0.0, 0.28, here) * ramp(46.0, 32.0, p.y),
        ramp(-0.2, 0.4, here - density(p + towards) + 0.4 * (0.3 - here)),
    )
}

fn starlight(p: Vec2) -> Color {
    let star = Noise(615).cell(on_tile(p), 110);
    let magnitude = ramp(-0.6, 1.0, star.seed.pick(0));
    let twinkle = ramp(0.1, 0.02, star.offset.length()) * magnitude * magnitude * magnitude;
    rgb(0xb8d0ff).lerp(rgb(0xffe8c8), ramp(0.0, 1.0, star.seed.pick(1)))
        * twinkle
        * ramp(-0.6, 0.6, star.seed.pick(2))
}

/// A curtain with a sharp green hem, which fades upwards through violet.
fn aurora(p: Vec2) -> Color {
    let along = on_tile(p.with_y(0.0));
    let above = p.y - 21.0 - 6.0 * Noise(616).smooth(along, [11, 1]);
    let rays = 0.7 + 0.45 * Noise(617).cloud(on_tile(vec2(p.x + 0.15 * p.y, 0.0)), [70, 1]);
    let strength =
        ramp(-1.5, 1.0, above) * glare(above.max(0.0), 19.0 * rays) * ramp(125.0, 40.0, p.x.abs());
    rgb(0x30b888).lerp(rgb(0x7048c0), ramp(1.0, 10.0, above)) * strength * rays * 0.6
}

/// Two ranges that sink into `haze`, coloured with rock, snow in shadow and snow in the light.
fn peaks(p: Vec2, seed: Noise, haze: Color, [rock, shade, light]: [Color; 3]) -> Option<Color> {
    const PIXELS_PER_DEGREE: f32 = 5.0;
    // The land rolls, and a pass opens to the north under the sun or the moon.
    let sunk = 3.0 * ramp(30.0, 0.0, p.x.abs()) + 3.0 * seed.smooth(on_tile(p.with_y(0.0)), [9, 1]);
    let q = vec2(p.x, p.y + sunk) * PIXELS_PER_DEGREE;
    [(38, 46.0, 0.06), (22, 98.0, 0.25)]
        .into_iter()
        .find_map(|(peaks, tallest, distance)| {
            let slope = Range {
                seed: seed.fork(peaks),
                period: SPAN.x * PIXELS_PER_DEGREE,
                peaks,
                tallest,
            }
            .slope(q)?;
            let lit = ramp(
                -0.2,
                0.8,
                slope.facing * (p.x / 10.0).clamp(-1.0, 1.0) * ramp(180.0, 165.0, p.x.abs()),
            );
            let color = if slope.is_snowy && distance > 0.1 {
                shade.lerp(light, lit)
            } else {
                rock.lerp(light, 0.1 * lit)
            };
            Some(color.lerp(haze, distance * (0.4 + 1.2 * ramp(0.9, 0.2, q.y / tallest))))
        })
}
