//! Light and fog on opaque surfaces, in 16 bits.
//!
//! Such a texel holds its linear value to the power 1 / 2.4, which is sRGB but for an offset. Light
//! then only scales it, so a pixel's byte is a straight line in its texel. Fog bends that line a
//! little. So at each knot the line is drawn through two *tones* that are typical of the image, and
//! a pixel costs one multiplication and one addition.

use std::sync::LazyLock;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i16x32, u32x16};
use glam::{DVec3, Vec3, Vec4};

use super::shading::Illumination;
use super::taps::{ACROSS, Channels, Tapped};
use crate::cpu::spans::SpanPlace;
use crate::simd::native::scaled;
use crate::simd::{Bounded, Floats, by_axis, by_channel, load};

const GAMMA: f32 = 2.4;
/// Adding this to a small number leaves it, rounded, in the low bits.
pub(super) const ROUNDER: f32 = (1 << 23) as f32;
/// In texel steps: the least distance between an image's tones.
const MIN_SPREAD: f32 = 32.0;
/// The fraction bits of a pixel's bytes, while they are worked out.
const FRACTION_BITS: u32 = 4;
const BYTE: f32 = (1 << FRACTION_BITS) as f32;
/// The steepest line that fits. No light is that bright.
const MAX_SLOPE: f32 = 3.0;

/// Returns a function that encodes a linear colour as a texel's bytes, lowest first.
pub(super) fn encoder() -> impl Fn(Vec4) -> [u8; 4] {
    const STEPS: usize = 2048;
    /// By the square root of the light.
    static ENCODED: LazyLock<[u8; STEPS]> = LazyLock::new(|| {
        std::array::from_fn(|step| {
            ((step as f32 / (STEPS - 1) as f32).powf(2.0 / GAMMA) * 255.0).round() as u8
        })
    });
    let encoded = &*ENCODED;
    move |light| {
        let steps = light.min(Vec4::ONE).sqrt() * (STEPS - 1) as f32 + ROUNDER;
        let [red, green, blue, _] = bytemuck::cast::<Vec4, [u32; 4]>(steps);
        let byte = |step: u32| u32::from(encoded[step as usize % STEPS]);
        (byte(red) << 16 | byte(green) << 8 | byte(blue)).to_le_bytes()
    }
}

/// Two texel values for each channel, from 0 to 255.
#[derive(Clone, Copy, Default)]
pub(super) struct Tones {
    dark: Vec3,
    /// 1 / the distance from the dark tone to the bright one.
    per_step: Vec3,
    /// The linear values of both.
    linear: [Vec3; 2],
}

impl Tones {
    /// The two values that have the mean, the variance and the skew of these texels. A line through
    /// them is the closest to any gentle curve, and exact for an image of two colours.
    pub fn of(texels: impl Iterator<Item = u32>) -> Self {
        let (mut count, mut sums) = (0.0, [DVec3::ZERO; 3]);
        for texel in texels {
            let [_, red, green, blue] = texel.to_be_bytes().map(f64::from);
            let color = DVec3::new(red, green, blue);
            sums = [
                sums[0] + color,
                sums[1] + color * color,
                sums[2] + color * color * color,
            ];
            count += 1.0;
        }
        let [mean, squares, cubes] = sums.map(|sum| sum / count);
        let variance = (squares - mean * mean).max(DVec3::ONE);
        let lean =
            (cubes - 3.0 * mean * (squares - mean * mean) - mean * mean * mean) / variance / 2.0;
        let spread = (2.0 * (lean * lean + variance).sqrt()).as_vec3();
        let spread = spread.clamp(Vec3::splat(MIN_SPREAD), Vec3::splat(255.0));
        let dark = ((mean + lean).as_vec3() - spread / 2.0)
            .min(255.0 - spread)
            .max(Vec3::ZERO);
        Self {
            dark,
            per_step: spread.recip(),
            linear: [dark, dark + spread].map(|tone| (tone / 255.0).powf(GAMMA)),
        }
    }
}

/// The tones of sixteen spans, by channel.
#[derive(Clone, Default)]
#[repr(C)]
pub(super) struct ToneLanes {
    dark: [Floats; 3],
    per_step: [Floats; 3],
    linear: [[Floats; 3]; 2],
}

impl ToneLanes {
    #[inline(always)]
    pub fn set<S: Simd>(&mut self, place: &SpanPlace<S>, tones: &Tones) {
        for channel in 0..3 {
            place.set(&mut self.dark[channel], tones.dark[channel]);
            place.set(&mut self.per_step[channel], tones.per_step[channel]);
            place.set(&mut self.linear[0][channel], tones.linear[0][channel]);
            place.set(&mut self.linear[1][channel], tones.linear[1][channel]);
        }
    }
}

/// For each lane and channel, the line from a tap to a pixel's byte.
#[derive(Clone, Copy)]
pub(super) struct Lines<S: Simd> {
    slope: Channels<S>,
    offset: Channels<S>,
}

/// Converts linear light to an sRGB byte plus [`BLACK_OFFSET`], with no limit and no straight part
/// near black.
#[inline(always)]
fn encode<S: Simd>(light: f32x16<S>) -> f32x16<S> {
    let root = light.abs().sqrt();
    (root + 0.15)
        .approximate_recip()
        .mul_add(36.705, root.mul_add(-15.018, 252.385))
        * root
}

const BLACK_OFFSET: f32 = 0.055 * 255.0;

#[inline(always)]
fn channels<S: Simd>([red, green, blue]: [f32x16<S>; 3]) -> Channels<S> {
    let red_and_blue = red.truncated() << 16 | blue.truncated() & 0xffff;
    [
        red_and_blue.bitcast(),
        (green.truncated() & 0xffff).bitcast(),
    ]
}

impl<S: Simd> Lines<S> {
    #[inline(always)]
    pub fn zero(simd: S) -> Self {
        let zero = Tapped::clear(simd).0;
        Self {
            slope: zero,
            offset: zero,
        }
    }

    #[inline(always)]
    pub fn new(
        tones: &ToneLanes,
        Illumination {
            light,
            transmittance,
        }: Illumination<S>,
        fog: Vec3,
    ) -> Self {
        let simd = transmittance.simd;
        let lines = by_channel!(|channel| {
            let (gain, haze) = (
                light[channel] * transmittance,
                transmittance.mul_add(-fog[channel], fog[channel]),
            );
            let [dark, bright] = by_axis!(|tone| encode(
                load(simd, &tones.linear[tone][channel]).mul_add(gain, haze)
            ));
            let slope = ((bright - dark) * load(simd, &tones.per_step[channel])).at_most(MAX_SLOPE);
            (slope, dark - slope * load(simd, &tones.dark[channel]))
        });
        Self {
            slope: channels(by_channel!(
                |channel| lines[channel].0 * (BYTE / ACROSS * 32768.0)
            )),
            offset: channels(by_channel!(|channel| lines[channel]
                .1
                .mul_add(BYTE, (0.5 - BLACK_OFFSET) * BYTE))),
        }
    }

    #[inline(always)]
    pub fn change_to(&self, next: &Self) -> Self {
        Self {
            slope: by_axis!(|half| next.slope[half] - self.slope[half]),
            offset: by_axis!(|half| next.offset[half] - self.offset[half]),
        }
    }

    /// The lines that are `share` of a `change` further on.
    #[inline(always)]
    pub fn moved(&self, change: &Self, share: i16x32<S>) -> Self {
        Self {
            slope: by_axis!(|half| self.slope[half] + scaled(change.slope[half], share)),
            offset: by_axis!(|half| self.offset[half] + scaled(change.offset[half], share)),
        }
    }

    #[inline(always)]
    pub fn is_zero(&self) -> bool {
        let [a, b] = by_axis!(|half| self.slope[half] | self.offset[half]);
        (a | b).simd_eq(0).all_true()
    }

    #[inline(always)]
    pub fn pixels(&self, Tapped(tapped): Tapped<S>) -> u32x16<S> {
        let [red_and_blue, green] = by_axis!(|half| {
            let bytes =
                (scaled(tapped[half], self.slope[half]) + self.offset[half]) >> FRACTION_BITS;
            bytes.max(0).min(255).bitcast::<u32x16<S>>()
        });
        red_and_blue | green << 8
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;
    use crate::simd::LANES;
    use crate::srgb;

    /// How far the red byte is from the true one, for each grey byte of an image.
    fn errors(image: &[u8], light: f32, transmittance: f32, fog: f32) -> Vec<f32> {
        dispatch!(Level::new(), simd => errors_at(simd, image, light, transmittance, fog))
    }

    fn errors_at<S: Simd>(
        simd: S,
        image: &[u8],
        light: f32,
        transmittance: f32,
        fog: f32,
    ) -> Vec<f32> {
        let texel = |byte: &u8| u32::from_le_bytes(encoder()(Vec4::splat(srgb::linear(*byte))));
        let tones = Tones::of(image.iter().map(texel));
        let each = |values: Vec3| values.to_array().map(|value| [value; LANES]);
        let lanes = ToneLanes {
            dark: each(tones.dark),
            per_step: each(tones.per_step),
            linear: tones.linear.map(each),
        };
        let illumination = Illumination {
            light: [f32x16::splat(simd, light); 3],
            transmittance: f32x16::splat(simd, transmittance),
        };
        let lines = Lines::new(&lanes, illumination, Vec3::splat(fog));
        let error = |byte: &u8| {
            let tapped =
                Tapped([i16x32::splat(simd, (texel(byte) & 0xff) as i16 * ACROSS as i16); 2]);
            let pixel = lines.pixels(tapped)[0];
            let lit = srgb::linear(*byte) * light * transmittance + fog * (1.0 - transmittance);
            ((pixel >> 16) as f32 - f32::from(srgb::encoder()(Vec4::splat(lit))[0])).abs()
        };
        image.iter().map(error).collect()
    }

    #[test]
    fn without_fog_every_texel_is_lit_to_within_a_few_steps() {
        let every_grey = Vec::from_iter(0..=255);
        for light in [0.0, 0.02, 0.3, 1.0, 2.0, 4.8] {
            let worst = errors(&every_grey, light, 0.9, 0.0)
                .into_iter()
                .fold(0.0, f32::max);
            assert!(worst <= 5.0, "{worst} in a light of {light}");
        }
    }

    #[test]
    fn in_fog_a_few_bright_texels_of_a_dark_image_stay_bright() {
        let embers = [[30; 60].as_slice(), &[240; 3]].concat();
        for transmittance in [0.0, 0.3, 0.7, 0.95] {
            let worst = errors(&embers, 1.0, transmittance, 0.4)
                .into_iter()
                .fold(0.0, f32::max);
            assert!(worst <= 2.0, "{worst} through {transmittance}");
        }
    }
}
