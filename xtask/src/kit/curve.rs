//! Shaping functions of one number.

use glam::Vec2;

/// In radians. Points that are each turned this far from the last never line up.
pub const GOLDEN_ANGLE: f32 = 2.4;

/// Eases from 0 at `from` to 1 at `to`, which may be the smaller of the two.
pub fn smoothstep(from: f32, to: f32, x: f32) -> f32 {
    let t = ((x - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// The signed offset of `x` from the nearest multiple of `period`.
pub fn repeat(x: f32, period: f32) -> f32 {
    x - (x / period).round() * period
}

/// A sine. It goes through glam's `libm`, because the standard one differs between platforms.
pub fn sine(radians: f32) -> f32 {
    Vec2::from_angle(radians).y
}

/// A sine that repeats every `period`.
pub fn wave(x: f32, period: f32) -> f32 {
    sine(x / period * std::f32::consts::TAU)
}

/// A highlight that falls off like `cosine` to the power `tightness` (Schlick's approximation).
pub fn specular(cosine: f32, tightness: f32) -> f32 {
    let cosine = cosine.max(0.0);
    let lobe = cosine / (tightness - tightness * cosine + cosine);
    lobe * lobe
}
