//! Panoramas of the whole horizon, with north at the seam.

mod land;

use glam::{Vec2, uvec2, vec2};

use crate::kit::canvas::Canvas;
use crate::kit::color::{Color, MAX_LEVEL, gradient, palette, rgb};
use crate::kit::curve::{repeat, smoothstep};
use crate::kit::mountains::MountainRange;
use crate::kit::noise::{Noise, TILE};
use crate::walls::cave::LAVA;
use land::Land;

/// Of the part above the horizon. The land adds its own rows below.
const SIZE: Vec2 = vec2(1024.0, 256.0);
/// The degrees across and up.
const SPAN: Vec2 = vec2(360.0, 50.0);
const CRATER: Vec2 = vec2(0.0, 21.0);
const SUN_GLARE: Color = rgb(0xffb050);
const SUN_DISC: Color = rgb(0xfffce0);
const SUN_HALO: Color = rgb(0xfff0b8);
const MOON_GLARE: Color = rgb(0x6888c0);
const MOON_HIGHLANDS: Color = rgb(0xf8f8e8);
const MOON_SEAS: Color = rgb(0xa8b4c8);
const BLUE_STAR: Color = rgb(0xb8d0ff);
const YELLOW_STAR: Color = rgb(0xffe8c8);
const AURORA_GREEN: Color = rgb(0x30b888);
const AURORA_VIOLET: Color = rgb(0x7048c0);
/// Ordered dither, in levels of a channel.
const BAYER_MATRIX: [[f32; 2]; 2] = [[-0.375, 0.125], [0.375, -0.125]];

pub fn day() -> Canvas {
    const SUNWARD: [Color; 7] = palette([
        0xffe4a8, 0xffdca0, 0xf0d4ac, 0xb4c4d0, 0x7ca4d4, 0x5488cc, 0x4474c0,
    ]);
    const LEEWARD: [Color; 7] = palette([
        0xe0d4cc, 0xc8d0dc, 0xa0c0e0, 0x7ca8dc, 0x6094d4, 0x4c80c8, 0x4474c0,
    ]);
    const CLOUD: [Color; 4] = palette([0x8c94bc, 0xc0b8cc, 0xf8e0c8, 0xfffcec]);
    const CIRRUS: Color = rgb(0xfcf0e4);
    /// The mountains stand in it.
    const VALLEY_MIST: Color = rgb(0x748894);
    const SUN_BEARING: f32 = 225.0;
    const SUN: Vec2 = vec2(0.0, 19.0);
    panorama(&land::DAY, |compass| {
        // Clouds and mountains expect their light in the north, so the whole scene is turned.
        let p = compass.with_x(repeat(compass.x - SUN_BEARING, SPAN.x));
        let sunward = smoothstep(110.0, 0.0, p.x.abs());
        let air = |y: f32| {
            let altitude = y / 47.0;
            gradient(&LEEWARD, altitude).lerp(gradient(&SUNWARD, altitude), sunward)
        };
        let from_sun = p.distance(SUN);
        let mut color = air(p.y).lerp(CIRRUS, 0.5 * cirrus(p));
        color = color.lerp(SUN_HALO, glare(from_sun, 22.0));
        color = color.lerp(Color::ONE, smoothstep(4.0, 2.8, from_sun));
        let (cover, rim) = clouds(p, SUN, Noise(620));
        let light = 0.25 + 0.6 * rim + 0.35 * glare(from_sun, 45.0);
        let opacity = 0.92 * cover * smoothstep(4.0, 13.0, from_sun);
        color = color.lerp(gradient(&CLOUD, light), opacity);
        let colors = MountainColors {
            haze: air(17.0),
            rock: rgb(0x384c58),
            shaded_snow: rgb(0x94a4d0),
            lit_snow: rgb(0xfff0d4),
        };
        let scene = mountains(p, Noise(621), &colors).unwrap_or(color);
        scene.lerp(VALLEY_MIST, smoothstep(3.0, 0.3, p.y))
    })
}

pub fn dusk() -> Canvas {
    const SUNWARD: [Color; 7] = palette([
        0xffd878, 0xffb858, 0xf08058, 0xb05470, 0x644078, 0x383064, 0x282858,
    ]);
    const LEEWARD: [Color; 7] = palette([
        0xa87890, 0xb87888, 0x84608c, 0x54487c, 0x38386c, 0x2c2c5c, 0x282858,
    ]);
    const CLOUD: [Color; 5] = palette([0x402c58, 0x783c68, 0xd05868, 0xff9c60, 0xffe8a8]);
    const SUN: Vec2 = vec2(0.0, 14.5);
    panorama(&land::DUSK, |p| {
        let sunward = smoothstep(130.0, 0.0, p.x.abs());
        let air = |y: f32| {
            let altitude = y / 47.0;
            gradient(&LEEWARD, altitude).lerp(gradient(&SUNWARD, altitude), sunward)
        };
        let from_sun = p.distance(SUN);
        let mut color = air(p.y) + SUN_GLARE * 0.6 * glare(from_sun, 26.0);
        color = color.lerp(SUN_DISC, smoothstep(3.9, 3.4, from_sun));
        let (cover, rim) = clouds(p, SUN, Noise(610));
        let rim_fire = (0.45 + 0.15 * sunward) * rim;
        let fire = 0.08 + 0.15 * sunward + rim_fire + 0.4 * glare(from_sun, 42.0);
        let opacity = cover * (0.3 + 0.7 * smoothstep(3.0, 11.0, from_sun));
        color = color.lerp(gradient(&CLOUD, fire), opacity);
        let colors = MountainColors {
            haze: air(17.0),
            rock: rgb(0x282444),
            shaded_snow: rgb(0x54487c),
            lit_snow: rgb(0xf8a488),
        };
        mountains(p, Noise(611), &colors).unwrap_or(color)
    })
}

pub fn night() -> Canvas {
    const AIR: [Color; 5] = palette([0x34507c, 0x203464, 0x141e48, 0x0c1434, 0x0a0e28]);
    const CLOUD: [Color; 4] = palette([0x101834, 0x24345c, 0x5870a0, 0xc0d4ec]);
    const MOON: Vec2 = vec2(0.0, 22.0);
    const MOON_RADIUS: f32 = 5.0;
    panorama(&land::NIGHT, |p| {
        let from_moon = p.distance(MOON);
        let mut color = gradient(&AIR, p.y / 46.0) + MOON_GLARE * 0.7 * glare(from_moon, 28.0);
        let below_zenith = smoothstep(47.0, 30.0, p.y);
        let clear_of_moon = smoothstep(6.0, 20.0, from_moon);
        color += (starlight(p) + aurora(p)) * below_zenith * clear_of_moon;
        let on_moon = smoothstep(0.2, -0.2, from_moon - MOON_RADIUS);
        color = color.lerp(moon((p - MOON) / MOON_RADIUS), on_moon);
        let (cover, rim) = clouds(p, MOON, Noise(613));
        let silver = 0.1 + 0.25 * rim + (0.25 + 0.5 * rim) * glare(from_moon, 55.0);
        let opacity = cover * smoothstep(27.0, 15.0, p.y) * smoothstep(1.0, 9.0, from_moon);
        color = color.lerp(gradient(&CLOUD, silver), opacity);
        let colors = MountainColors {
            haze: AIR[1],
            rock: rgb(0x0c1228),
            shaded_snow: rgb(0x283860),
            lit_snow: rgb(0x88a4d0),
        };
        mountains(p, Noise(614), &colors).unwrap_or(color)
    })
}

/// Smoke, lit from below by a volcano in the north.
pub fn ember() -> Canvas {
    const FIREWARD: [Color; 6] =
        palette([0xffb040, 0xf88028, 0xc04820, 0x782c24, 0x482024, 0x301c24]);
    const LEEWARD: [Color; 6] =
        palette([0xd86830, 0xb84c2c, 0x80342c, 0x54262c, 0x3c2028, 0x301c24]);
    const SMOKE: [Color; 5] = palette([0x281c20, 0x48282c, 0x903828, 0xe86c28, 0xffc060]);
    /// The mountains stand in it.
    const VALLEY_SMOKE: Color = rgb(0x4c2824);
    panorama(&land::EMBER, |p| {
        let fireward = smoothstep(130.0, 0.0, p.x.abs());
        let air = |y: f32| {
            let altitude = y / 47.0;
            gradient(&LEEWARD, altitude).lerp(gradient(&FIREWARD, altitude), fireward)
        };
        let from_crater = p.distance(CRATER);
        let (cover, rim) = clouds(p, CRATER, Noise(625));
        let fire = 0.05 + (0.45 + 0.2 * fireward) * rim + 0.3 * glare(from_crater, 45.0);
        let mut color = air(p.y).lerp(gradient(&SMOKE, fire), cover);
        let (cover, rim) = plume(p);
        let fire = 0.05 + 0.3 * rim + 0.9 * glare(from_crater, 17.0);
        color = color.lerp(gradient(&SMOKE, fire), cover);
        color += SUN_GLARE * glare(from_crater, 9.0);
        color += SUN_GLARE * starlight(p).x * smoothstep(45.0, 12.0, from_crater);
        let rock = rgb(0x281c20);
        let colors = MountainColors {
            haze: air(17.0),
            rock,
            shaded_snow: rock,
            lit_snow: rgb(0x984028),
        };
        // The ranges sink towards the north, and leave the volcano standing alone.
        let sunk = p + Vec2::Y * 9.0 * smoothstep(60.0, 20.0, p.x.abs());
        let land = mountains(sunk, Noise(626), &colors).or_else(|| volcano(p));
        let scene = land.unwrap_or(color);
        scene.lerp(VALLEY_SMOKE, smoothstep(3.0, 0.3, p.y))
    })
}

/// The colour of the cone under [`CRATER`], unless the sky shows at `p`.
fn volcano(p: Vec2) -> Option<Color> {
    const ROCKS: [Color; 3] = palette([0x201418, 0x382024, 0x683028]);
    let drop = CRATER.y - p.y;
    let crags = 0.9 * Noise(627).fbm_3d((p * 0.4).extend(0.5));
    let half_width = 4.5 + drop + 0.045 * drop * drop;
    if drop < crags || p.x.abs() > half_width + crags {
        return None;
    }
    // Gullies fan out from the crater, and lava runs down the deepest.
    let fan = vec2(p.x / half_width * 3.2, drop * 0.14);
    let gullies = Noise(628).fbm_3d(fan.extend(0.5));
    let rock = gradient(
        &ROCKS,
        0.4 + 0.6 * Noise(629).fbm_3d((fan * 2.5).extend(0.5)),
    );
    let stream = smoothstep(0.14, 0.0, gullies.abs()) * smoothstep(26.0, 0.0, drop);
    let heat = stream.max(smoothstep(1.6, 0.0, drop - crags));
    Some(rock.lerp(gradient(&LAVA, 0.8 * heat), smoothstep(0.0, 0.3, heat)))
}

/// As [`clouds`], for the column of smoke over [`CRATER`].
fn plume(p: Vec2) -> (f32, f32) {
    let density = |p: Vec2| {
        let rise = (p.y - CRATER.y).max(0.0);
        let across = (p.x - 0.04 * rise * rise).abs() / (4.0 + 0.9 * rise);
        1.0 - across + 0.5 * Noise(630).fbm_3d((p * 0.25).extend(0.5))
    };
    let here = density(p);
    let aloft = smoothstep(CRATER.y - 2.0, CRATER.y, p.y) * smoothstep(48.0, 36.0, p.y);
    let rim = smoothstep(-0.1, 0.3, here - density(p - Vec2::Y));
    (smoothstep(0.0, 0.25, here) * aloft, rim)
}

/// `face` is the offset from its middle, in radii.
fn moon(face: Vec2) -> Color {
    let seas = smoothstep(-0.1, 0.35, Noise(612).fbm_3d((face * 2.3).extend(0.5)));
    let darkening = 1.0 - 0.55 * smoothstep(0.7, 1.5, face.distance(vec2(-0.35, 0.25)));
    MOON_HIGHLANDS.lerp(MOON_SEAS, seas) * darkening
}

/// `sky` is given degrees east of north, from -180 to 180, and degrees above the horizon.
fn panorama(land: &Land, sky: impl Fn(Vec2) -> Color + Sync) -> Canvas {
    Canvas::supersampled(
        uvec2(SIZE.x as u32, (SIZE.y + land::ROWS) as u32),
        1,
        |pixel| {
            let degrees = vec2(repeat(pixel.x, SIZE.x), SIZE.y - pixel.y) / SIZE * SPAN;
            if pixel.y > SIZE.y {
                return land
                    .color(pixel - Vec2::Y * SIZE.y, || sky(degrees))
                    .extend(1.0);
            }
            let color = sky(degrees);
            // Six bits a channel would show as bands in so slow a gradient.
            let dither = BAYER_MATRIX[pixel.y as usize % 2][pixel.x as usize % 2] / MAX_LEVEL;
            let encoded = color.map(f32::sqrt) + dither;
            (encoded * encoded).extend(1.0)
        },
    )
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
        let banks = seed.fbm(q, [9, 36]);
        let wisps = 0.17 * seed.fork(9).fbm(q, [60, 130]);
        let thinning = 0.9 * smoothstep(25.0, 46.0, p.y);
        banks + wisps + 0.08 - thinning
    };
    let here = density(p);
    let bearing = (light - p).normalize_or_zero() * vec2(smoothstep(180.0, 90.0, p.x.abs()), 0.4);
    let towards = (bearing - Vec2::Y * 0.6) * 1.1;
    let cover = smoothstep(0.0, 0.28, here) * smoothstep(46.0, 32.0, p.y);
    let facing_light = here - density(p + towards);
    let rim = smoothstep(-0.2, 0.4, facing_light + 0.4 * (0.3 - here));
    (cover, rim)
}

/// How much high, combed cloud there is, from 0 to 1.
fn cirrus(p: Vec2) -> f32 {
    let q = on_tile(p);
    let swept = q + Vec2::Y * 2.0 * Noise(622).perlin(q, [8, 10]);
    let strands = smoothstep(-0.1, 0.8, Noise(623).fbm(swept, [16, 170]));
    let patches = smoothstep(-0.2, 0.5, Noise(624).perlin(q, [9, 24]));
    strands * patches * smoothstep(47.0, 36.0, p.y)
}

fn starlight(p: Vec2) -> Color {
    let star = Noise(615).voronoi(on_tile(p), 110);
    let magnitude = smoothstep(-0.6, 1.0, star.seed.random(0));
    let twinkle = smoothstep(0.1, 0.02, star.offset.length()) * magnitude * magnitude * magnitude;
    let color = BLUE_STAR.lerp(YELLOW_STAR, smoothstep(0.0, 1.0, star.seed.random(1)));
    let brightness = smoothstep(-0.6, 0.6, star.seed.random(2));
    color * twinkle * brightness
}

/// A curtain with a sharp green hem, which fades upwards through violet.
fn aurora(p: Vec2) -> Color {
    let along = on_tile(p.with_y(0.0));
    let above = p.y - 21.0 - 6.0 * Noise(616).perlin(along, [11, 1]);
    let streaked = on_tile(vec2(p.x + 0.15 * p.y, 0.0));
    let rays = 0.7 + 0.45 * Noise(617).fbm(streaked, [70, 1]);
    let hem = smoothstep(-1.5, 1.0, above);
    let fading = glare(above.max(0.0), 19.0 * rays);
    let northerly = smoothstep(125.0, 40.0, p.x.abs());
    let strength = hem * fading * northerly;
    let color = AURORA_GREEN.lerp(AURORA_VIOLET, smoothstep(1.0, 10.0, above));
    color * strength * rays * 0.6
}

struct MountainColors {
    haze: Color,
    rock: Color,
    shaded_snow: Color,
    lit_snow: Color,
}

struct Ridge {
    peaks: i32,
    tallest: f32,
    /// How much of it the air hides.
    haze: f32,
    has_snow: bool,
}

/// From near to far.
const RIDGES: [Ridge; 2] = [
    Ridge {
        peaks: 38,
        tallest: 46.0,
        haze: 0.06,
        has_snow: false,
    },
    Ridge {
        peaks: 22,
        tallest: 98.0,
        haze: 0.25,
        has_snow: true,
    },
];

/// The colour of the mountains at `p`, unless the sky shows there.
fn mountains(p: Vec2, seed: Noise, colors: &MountainColors) -> Option<Color> {
    const PIXELS_PER_DEGREE: f32 = 5.0;
    // The land rolls, and a pass opens to the north under the sun or the moon.
    let pass = 3.0 * smoothstep(30.0, 0.0, p.x.abs());
    let roll = 3.0 * seed.perlin(on_tile(p.with_y(0.0)), [9, 1]);
    let sunk = pass + roll;
    let q = vec2(p.x, p.y + sunk) * PIXELS_PER_DEGREE;
    for ridge in RIDGES {
        let range = MountainRange {
            seed: seed.fork(ridge.peaks),
            period: SPAN.x * PIXELS_PER_DEGREE,
            peaks: ridge.peaks,
            tallest: ridge.tallest,
        };
        let Some(slope) = range.slope(q) else {
            continue;
        };
        // The light is in the north, so the lit side changes there and again in the south.
        let side = (p.x / 10.0).clamp(-1.0, 1.0);
        let off_south = smoothstep(180.0, 165.0, p.x.abs());
        let lit = smoothstep(-0.2, 0.8, slope.facing * side * off_south);
        let color = if slope.is_snowy && ridge.has_snow {
            colors.shaded_snow.lerp(colors.lit_snow, lit)
        } else {
            colors.rock.lerp(colors.lit_snow, 0.1 * lit)
        };
        let valley = smoothstep(0.9, 0.2, q.y / ridge.tallest);
        return Some(color.lerp(colors.haze, ridge.haze * (0.4 + 1.2 * valley)));
    }
    None
}
