//! The two ways in which lit taps get into the picture: opaque, and see-through.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u32x16};
use glam::Vec3;

use super::shading::{Blending, Illumination, Shaded, Target};
use super::taps::{FULL, Tapped};
use super::tones::Lines;
use crate::cpu::pixels::{CLEAR, LANES, Opaque, doubled, put};
use crate::simd::{Bounded, by_channel, float, native};

/// Spans that meet within a pixel each add their share to it, so the band must start black.
#[derive(Clone, Copy)]
pub(super) struct Solid<S: Simd> {
    lines: Lines<S>,
    /// For a change: whether it is none, as in the sky.
    is_zero: bool,
}

impl<S: Simd> Blending<S> for Solid<S> {
    #[inline(always)]
    fn zero(simd: S) -> Self {
        Self {
            lines: Lines::zero(simd),
            is_zero: true,
        }
    }

    #[inline(always)]
    fn at_knot(spans: &impl Shaded, illumination: Illumination<S>, fog: Vec3) -> Self {
        Self {
            lines: Lines::new(spans.tones(), illumination, fog),
            is_zero: false,
        }
    }

    #[inline(always)]
    fn change_to(&self, next: &Self) -> Self {
        let lines = self.lines.change_to(&next.lines);
        Self {
            lines,
            is_zero: lines.is_zero(),
        }
    }

    #[inline(always)]
    fn put(&self, change: &Self, share: f32x16<S>, tapped: Tapped<S>, target: Target<'_>) {
        let mut pixels = if change.is_zero {
            self.lines.pixels(tapped)
        } else {
            let weight = doubled((share * native::ONE).truncated().bitcast::<u32x16<S>>());
            self.lines
                .moved(&change.lines, weight.bitcast())
                .pixels(tapped)
        };
        if !target.coverage.full.contains(&target.y) {
            let shares = target.coverage.shares(share.simd, target.y);
            let (before, bytes) = (unpack(read(share.simd, target.row)), unpack(pixels));
            // Squared bytes approximate linear light well enough to keep an edge in place.
            pixels = pack(by_channel!(|channel| {
                let added = bytes[channel] * bytes[channel] * shares;
                before[channel]
                    .mul_add(before[channel], added)
                    .sqrt()
                    .at_most(255.0)
            }));
        }
        put::<S, Opaque>(pixels, target.row);
    }
}

/// Blends in linear light, as a GPU does with an sRGB target. A pixel's light is its tap squared
/// times `gain`, plus `haze` times the fog's colour.
#[derive(Clone, Copy)]
pub(super) struct SeeThrough<S: Simd> {
    gain: [f32x16<S>; 3],
    haze: f32x16<S>,
}

impl<S: Simd> Blending<S> for SeeThrough<S> {
    #[inline(always)]
    fn zero(simd: S) -> Self {
        let zero = f32x16::splat(simd, 0.0);
        Self {
            gain: [zero; 3],
            haze: zero,
        }
    }

    #[inline(always)]
    fn at_knot(
        _: &impl Shaded,
        Illumination {
            light,
            transmittance,
        }: Illumination<S>,
        _: Vec3,
    ) -> Self {
        Self {
            gain: by_channel!(|channel| light[channel] * transmittance),
            haze: -transmittance + 1.0,
        }
    }

    #[inline(always)]
    fn change_to(&self, next: &Self) -> Self {
        Self {
            gain: by_channel!(|channel| next.gain[channel] - self.gain[channel]),
            haze: next.haze - self.haze,
        }
    }

    #[inline(always)]
    fn put(&self, change: &Self, share: f32x16<S>, tapped: Tapped<S>, target: Target<'_>) {
        let alpha = tapped.alpha();
        let opacity = alpha * (1.0 / FULL) * target.coverage.shares(share.simd, target.y);
        let shows = opacity.simd_gt(0.0);
        if !shows.any_true() {
            return;
        }
        let (color, per_alpha) = (
            tapped.color(),
            alpha.at_least(1e-3 * FULL).approximate_recip(),
        );
        let haze = change.haze.mul_add(share, self.haze);
        let mut light = by_channel!(|channel| {
            let root = color[channel] * per_alpha;
            let gain = change.gain[channel].mul_add(share, self.gain[channel]);
            (root * root).mul_add(gain, haze * target.fog[channel])
        });
        let before = read(share.simd, target.row);
        if (shows & opacity.simd_lt(0.999)).any_true() {
            let bytes = unpack(before);
            light = by_channel!(|channel| {
                let behind = decode(bytes[channel]);
                (light[channel].at_most(1.0) - behind).mul_add(opacity, behind)
            });
        }
        let pixels = pack(by_channel!(|channel| encode(light[channel])));
        put::<S, Opaque>(shows.select(pixels, before & !CLEAR), target.row);
    }
}

/// Loads the start of `row`, which may be shorter than the lanes at the picture's right edge.
#[inline(always)]
fn read<S: Simd>(simd: S, row: &[u32]) -> u32x16<S> {
    if let Some(pixels) = row.first_chunk::<LANES>() {
        return u32x16::from_slice(simd, pixels);
    }
    let mut spare = [0; LANES];
    spare[..row.len()].copy_from_slice(row);
    u32x16::from_slice(simd, &spare)
}

#[inline(always)]
fn unpack<S: Simd>(pixels: u32x16<S>) -> [f32x16<S>; 3] {
    by_channel!(|channel| float(pixels >> (16 - 8 * channel as u32) & 0xff))
}

/// Converts linear light to an unrounded sRGB byte: a cubic in the light's square root, and a line
/// near black.
#[inline(always)]
fn encode<S: Simd>(light: f32x16<S>) -> f32x16<S> {
    /// Caps the result at 255.
    const HIGHEST_ROOT: f32 = 0.998;
    let root = light.abs().sqrt().at_most(HIGHEST_ROOT);
    let curve = root.mul_add(56.512, -139.9).mul_add(root, 347.168);
    curve.mul_add(root, -8.277).at_least(root * 90.0)
}

/// Converts an sRGB byte to linear light.
#[inline(always)]
fn decode<S: Simd>(byte: f32x16<S>) -> f32x16<S> {
    let value = byte * (1.0 / 255.0);
    let curve = value.mul_add(-0.3641, 0.9504).mul_add(value, 0.3476);
    curve.mul_add(value, 0.0602) * value
}

#[inline(always)]
fn pack<S: Simd>([red, green, blue]: [f32x16<S>; 3]) -> u32x16<S> {
    let pixels =
        (red + 0.5).truncated() << 16 | (green + 0.5).truncated() << 8 | (blue + 0.5).truncated();
    pixels.bitcast()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn encoding_and_decoding_are_within_a_byte_of_srgb() {
        fearless_simd::dispatch!(fearless_simd::Level::new(), simd => check_every_byte(simd));
    }

    fn check_every_byte<S: Simd>(simd: S) {
        for byte in 0..=255 {
            let light = f32x16::splat(simd, crate::srgb::linear(byte));
            let byte = f32x16::splat(simd, f32::from(byte));
            assert!((encode(light) - byte)[0].abs() < 0.8, "{byte:?}");
            assert!((encode(decode(byte)) - byte)[0].abs() < 1.5, "{byte:?}");
        }
        assert_eq!(pack([encode(f32x16::splat(simd, 9.0)); 3])[0], 0xff_ffff);
    }
}
