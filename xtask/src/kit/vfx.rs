//! Fire and smoke, painted flat. Each function gives the premultiplied pixel at `offset`
//! from the middle of the effect.

use std::f32::consts::TAU;

use glam::{Vec2, Vec4, vec2};

use super::canvas::translucent;
use super::color::{Color, gradient, palette, rgb};
use super::curve::smoothstep;
use super::noise::{Noise, TILE};

const FLAMES: [Color; 5] = palette([0xc8300c, 0xf87c14, 0xffc838, 0xfff4a8, 0xffffff]);
const SOOT: Color = rgb(0x484240);

/// A ragged star of flame; `heat` is 1 at its brightest and falls as it dies.
pub fn burst(offset: Vec2, radius: f32, heat: f32, seed: Noise) -> Vec4 {
    let (direction, reach) = (offset / radius).normalize_and_length();
    if reach > 1.0 {
        return Vec4::ZERO;
    }
    let ridge = 1.0 - seed.value_3d((direction * 2.6).extend(0.5)).abs();
    let tongues = 0.52 + 0.4 * ridge * ridge * ridge;
    let streaks = seed.fork(1).fbm_3d((direction * 6.0).extend(reach * 2.5));
    let billows = seed.fork(2).fbm_3d((offset / radius * 5.0).extend(0.5));
    let turbulence = (0.17 * streaks + (0.5 - 0.36 * heat) * billows) * smoothstep(0.0, 0.4, reach);
    let fire = (1.0 - reach / tongues + turbulence) * smoothstep(1.0, 0.9, reach);
    let halo = 0.3 * heat * smoothstep(0.9, 0.2, reach);
    let color = gradient(&FLAMES, 0.1 + fire * 1.45 * heat);
    let alpha = smoothstep(0.0, 0.14, fire).max(halo);
    translucent(color, alpha)
}

/// A steady fire that rises from the origin, `size` being half its width and its height. It loops
/// as `phase` runs from 0 to 1.
pub fn flame(offset: Vec2, size: Vec2, phase: f32, seed: Noise) -> Vec4 {
    let q = offset / size * vec2(1.0, -1.0);
    let rising = vec2(offset.x * 2.0, (phase - q.y * 0.8) * TILE);
    let sway = 0.45 * seed.perlin(rising, [2, 2]) * q.y;
    let tongues = seed.fork(1).fbm(rising + Vec2::X * sway * size.x, [7, 2]);
    let across = q.x + sway;
    let from_base = q.y.max(-4.0 * q.y);
    let flicker = 0.6 * tongues * smoothstep(-0.3, 0.5, q.y);
    let fire = 0.95 - across * across - from_base + flicker;
    translucent(gradient(&FLAMES, fire * 0.9), smoothstep(0.0, 0.1, fire))
}

/// A billow lit from the upper left, as opaque as `density` at its thickest.
pub fn cloud(offset: Vec2, radius: f32, density: f32, color: Color, seed: Noise) -> Vec4 {
    let q = offset / radius;
    if q.length() > 1.0 {
        return Vec4::ZERO;
    }
    let thickness = |q: Vec2| 0.8 - q.length() + 0.36 * seed.fbm_3d((q * 2.6).extend(0.5));
    let light = 0.8 + 1.7 * (thickness(q) - thickness(q - 0.14));
    let body = smoothstep(0.0, 0.55 - 0.35 * density, thickness(q));
    let fade = smoothstep(1.0, 0.85, q.length());
    let alpha = density * body * fade;
    translucent(color * light.clamp(0.3, 1.3), alpha)
}

/// Light that fades outwards from an opacity of `strength`.
pub fn glow(offset: Vec2, radius: f32, strength: f32, color: Color) -> Vec4 {
    translucent(color, strength * smoothstep(radius, 0.0, offset.length()))
}

/// A ball of fire whose tongues lick outwards. It loops as `phase` runs from 0 to 1.
pub fn fireball(offset: Vec2, radius: f32, phase: f32) -> Vec4 {
    let reach = offset.length() / radius;
    if reach > 1.0 {
        return Vec4::ZERO;
    }
    let swirling = vec2(offset.to_angle() / TAU + 0.16 * reach, 0.45 * reach - phase) * TILE;
    let tongues = Noise(700).fbm(swirling, [9, 2]) * smoothstep(0.1, 0.7, reach);
    let fire = (1.0 - reach / 0.78 + 0.36 * tongues) * smoothstep(1.0, 0.92, reach);
    let halo = 0.5 * smoothstep(1.0, 0.6, reach);
    let color = gradient(&FLAMES, fire * 1.35);
    let alpha = smoothstep(0.0, 0.08, fire).max(halo);
    translucent(color, alpha)
}

/// A hard-edged knot of a blast: white hot at a `heat` of 1, and soot at 0.
pub fn billow(offset: Vec2, radius: f32, heat: f32, seed: Noise) -> Vec4 {
    const HEATS: [Color; 7] = palette([
        0x000000, 0x701408, 0xd0380c, 0xf87c14, 0xffc838, 0xfff4a8, 0xffffff,
    ]);
    let q = offset / radius;
    if q.length() > 1.2 {
        return Vec4::ZERO;
    }
    let lumps = |q: Vec2| seed.fbm_3d((q * 2.4).extend(0.5));
    let thickness = |q: Vec2| 0.9 - q.length_squared() + 0.45 * lumps(q);
    if thickness(q) <= 0.0 {
        return Vec4::ZERO;
    }
    let light = (0.8 + 2.2 * (thickness(q) - thickness(q - 0.12))).clamp(0.25, 1.6);
    let burning = heat + 0.42 * (thickness(q) - 0.65) + 0.12 * lumps(q * 2.0);
    let soot = SOOT * light * smoothstep(0.5, 0.0, burning);
    let fire = gradient(&HEATS, burning * smoothstep(0.0, 0.2, heat));
    (soot + fire).extend(1.0)
}
