//! Fire and smoke, painted flat. Each function gives the premultiplied pixel at `offset` from the
//! middle of the effect.

use glam::{Vec2, Vec4, vec2};

use super::canvas::translucent;
use super::color::{Color, gradient, rgb};
use super::curve::ramp;
use super::noise::{Noise, TILE};

const FLAMES: [Color; 5] = [rgb(0xc8300c), rgb(0xf87c14), rgb(0xffc838), rgb(0xfff4a8), rgb(0xffffff)];

/// A ragged star of flame; `heat` is 1 at its brightest and falls as it dies.
pub fn burst(offset: Vec2, radius: f32, heat: f32, seed: Noise) -> Vec4 {
    let (direction, reach) = (offset / radius).normalize_and_length();
    if reach > 1.0 {
        return Vec4::ZERO;
    }
    let ridge = 1.0 - seed.solid((direction * 2.6).extend(0.5)).abs();
    let tongues = 0.52 + 0.4 * ridge * ridge * ridge;
    let streaks = seed.fork(1).solid_cloud((direction * 6.0).extend(reach * 2.5));
    let billows = seed.fork(2).solid_cloud((offset / radius * 5.0).extend(0.5));
    let turbulence = (0.17 * streaks + (0.5 - 0.36 * heat) * billows) * ramp(0.0, 0.4, reach);
    let fire = (1.0 - reach / tongues + turbulence) * ramp(1.0, 0.9, reach);
    let halo = 0.3 * heat * ramp(0.9, 0.2, reach);
    translucent(gradient(&FLAMES, 0.1 + fire * 1.45 * heat), ramp(0.0, 0.14, fire).max(halo))
}

/// A steady fire that rises from the origin, `size` being half its width and its height. It loops
/// as `phase` runs from 0 to 1.
pub fn flame(offset: Vec2, size: Vec2, phase: f32, seed: Noise) -> Vec4 {
    let q = offset / size * vec2(1.0, -1.0);
    let rising = vec2(offset.x * 2.0, (phase - q.y * 0.8) * TILE);
    let sway = 0.45 * seed.smooth(rising, [2, 2]) * q.y;
    let tongues = seed.fork(1).cloud(rising + Vec2::X * sway * size.x, [7, 2]);
    let across = q.x + sway;
    let fire = 0.95 - across * across - q.y.max(-4.0 * q.y) + 0.6 * tongues * ramp(-0.3, 0.5, q.y);
    translucent(gradient(&FLAMES, fire * 0.9), ramp(0.0, 0.1, fire))
}

/// A billow lit from the upper left, as opaque as `density` at its thickest.
pub fn cloud(offset: Vec2, radius: f32, density: f32, color: Color, seed: Noise) -> Vec4 {
    let q = offset / radius;
    if q.length() > 1.0 {
        return Vec4::ZERO;
    }
    let thickness = |q: Vec2| 0.8 - q.length() + 0.36 * seed.solid_cloud((q * 2.6).extend(0.5));
    let light = 0.8 + 1.7 * (thickness(q) - thickness(q - 0.14));
    let alpha = density * ramp(0.0, 0.55 - 0.35 * density, thickness(q)) * ramp(1.0, 0.85, q.length());
    translucent(color * light.clamp(0.3, 1.3), alpha)
}
