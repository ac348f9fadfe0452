//! Combines texels and light into pixels, down the rows of sixteen spans.
//!
//! Light and fog change slowly down a span. So they are worked out only at *knots*, some rows
//! apart, and are interpolated in between. Texels are tapped for every pixel.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u32x16};
use glam::Vec3;

use super::light_map::Lights;
use super::taps::{FULL, Tapped, TexelQuads};
use crate::cpu::band::Band;
use crate::cpu::pixels::{LANES, Opaque, put};
use crate::cpu::spans::{Extent, SpanPlace};
use crate::simd::Bounded;
use crate::simd::apart;
use crate::simd::{Floats, by_channel, float, load};

/// Limits on the rows between knots. A knot costs as much as two rows.
const MIN_ROWS: usize = 3;
const MAX_ROWS: usize = 32;

/// What every span is drawn with.
#[derive(Clone, Copy)]
pub(super) struct Materials<'a> {
    pub texels: &'a [u32],
    pub lights: Lights<'a>,
    /// The fog's linear colour.
    pub fog: Vec3,
    /// How many times each cell of fog halves visibility.
    pub fog_halvings: f32,
    pub focal: f32,
}

/// Sixteen spans. A *drop* is a number of pixels below the horizon.
pub(super) trait Shaded {
    fn coverage(&self) -> &Coverage;

    /// The number of rows from a knot at this drop to the next knot.
    fn knot_spacing(&self, drop: f32) -> f32;

    fn shading<S: Simd>(&self, drops: f32x16<S>, materials: &Materials<'_>) -> Illumination<S>;

    /// Samples the texture for each of `drops`, which are the rows from one knot to the next.
    fn tap<S: Simd>(
        &self,
        drops: &[f32x16<S>],
        materials: &Materials<'_>,
        buffers: &mut GatherBuffers,
        taps: &mut [Tapped<S>],
    );
}

/// Scratch space. One pixel's work is too long a dependency chain for the CPU to overlap with the
/// next, so each step is done for all rows before the next step begins.
pub(super) struct Workspace<S: Simd> {
    drops: [f32x16<S>; MAX_ROWS],
    buffers: GatherBuffers,
    taps: [Tapped<S>; MAX_ROWS],
}

/// Scratch space for texel gathers, indexed by row.
#[derive(Default)]
pub(super) struct GatherBuffers {
    pub corners: [[u32; LANES]; MAX_ROWS],
    pub weights: [[[u32; LANES]; 2]; MAX_ROWS],
    pub quads: [TexelQuads; MAX_ROWS],
}

impl<S: Simd> Workspace<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self {
            drops: [f32x16::splat(simd, 0.0); MAX_ROWS],
            buffers: GatherBuffers::default(),
            taps: [Tapped::clear(simd); MAX_ROWS],
        }
    }
}

/// A pixel is its texel times `light`, of which fog lets the fraction `transmittance` through.
pub(super) struct Illumination<S: Simd> {
    pub light: [f32x16<S>; 3],
    pub transmittance: f32x16<S>,
}

/// The fractional rows that sixteen spans cover.
#[derive(Clone, Default)]
#[repr(C)]
pub(super) struct Coverage {
    top: Floats,
    bottom: Floats,
    /// The range of drops at which a span is sampled: half a pixel in from its ends.
    pub highest: Floats,
    pub lowest: Floats,
    pub extent: Extent,
    /// The rows that every lane fills.
    full: Range<i32>,
}

impl Coverage {
    #[inline(always)]
    pub fn set<S: Simd>(&mut self, place: &SpanPlace<S>, horizon: f32) {
        let span = place.span;
        let inset = span.length().at_most(1.0) * 0.5;
        self.extent.set(place);
        place.set(&mut self.top, span.top);
        place.set(&mut self.bottom, span.bottom);
        place.set(&mut self.highest, span.top + inset - horizon);
        place.set(&mut self.lowest, span.bottom - inset - horizon);
    }

    /// Call once all lanes are set.
    #[inline(always)]
    pub fn finish<S: Simd>(&mut self, simd: S) {
        let first = load(simd, &self.top).ceil().reduce_max();
        self.full = first as i32..load(simd, &self.bottom).reduce_min() as i32;
    }

    #[inline(always)]
    fn drops<S: Simd>(&self, simd: S, drop: f32) -> f32x16<S> {
        let drops = load(simd, &self.highest).at_least(drop);
        drops.at_most(load(simd, &self.lowest))
    }

    /// The fraction of its pixel in row `y` that each lane covers.
    #[inline(always)]
    fn shares<S: Simd>(&self, simd: S, y: i32) -> f32x16<S> {
        let top = load(simd, &self.top).at_least(y as f32);
        (load(simd, &self.bottom).at_most((y + 1) as f32) - top).at_least(0.0)
    }
}

/// Light and fog at one row. A pixel's light is its tap squared times `gain`, plus `haze` times the
/// fog's colour.
#[derive(Clone, Copy)]
struct Knot<S: Simd> {
    drops: f32x16<S>,
    gain: [f32x16<S>; 3],
    haze: f32x16<S>,
}

impl<S: Simd> Knot<S> {
    #[inline(always)]
    fn new(simd: S, spans: &impl Shaded, drop: f32, materials: &Materials<'_>) -> Self {
        let drops = spans.coverage().drops(simd, drop);
        let Illumination {
            light,
            transmittance,
        } = spans.shading(drops, materials);
        let scale = transmittance * (1.0 / (FULL * FULL));
        Self {
            drops,
            gain: by_channel!(|channel| light[channel] * scale),
            haze: -transmittance + 1.0,
        }
    }

    /// Each field's change per row, from this knot to `next`.
    #[inline(always)]
    fn slopes(&self, next: &Self) -> Self {
        let rows = next.drops - self.drops;
        let per_row = rows.at_least(1e-3).approximate_recip();
        Self {
            drops: rows,
            gain: by_channel!(|channel| (next.gain[channel] - self.gain[channel]) * per_row),
            haze: (next.haze - self.haze) * per_row,
        }
    }

    #[inline(always)]
    fn moved_to(&self, drops: f32x16<S>, slopes: &Self) -> Self {
        let rows = drops - self.drops;
        Self {
            drops,
            gain: by_channel!(|channel| slopes.gain[channel].mul_add(rows, self.gain[channel])),
            haze: slopes.haze.mul_add(rows, self.haze),
        }
    }

    #[inline(always)]
    fn light(&self, color: [f32x16<S>; 3], fog: Vec3) -> [f32x16<S>; 3] {
        by_channel!(|channel| {
            let texel = color[channel] * color[channel];
            texel.mul_add(self.gain[channel], self.haze * fog[channel])
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Opacity {
    /// Spans that meet within a pixel each add their share to it, so the band must start black.
    Solid,
    SeeThrough,
}

#[inline(always)]
pub(super) fn draw<S: Simd>(
    work: &mut Workspace<S>,
    spans: &impl Shaded,
    opacity: Opacity,
    materials: &Materials<'_>,
    x: usize,
    band: &mut Band<'_>,
) {
    let Workspace {
        drops,
        buffers,
        taps,
    } = work;
    let simd = drops[0].simd;
    let coverage = spans.coverage();
    let rows = band.within(&coverage.extent.rows);
    let mut start = rows.start;
    // The first iteration draws nothing and only computes the first knot, so that the knot code is
    // inlined just once.
    let mut end = start;
    let zero = f32x16::splat(simd, 0.0);
    let mut knot = Knot {
        drops: zero,
        gain: [zero; 3],
        haze: zero,
    };
    while start < rows.end {
        let next = apart!(simd, Knot::new(simd, spans, band.drop(end), materials));
        if start < end {
            let slopes = knot.slopes(&next);
            let drops = &mut drops[..(end - start) as usize];
            for (drops, y) in drops.iter_mut().zip(start..) {
                *drops = coverage.drops(simd, band.drop(y));
            }
            apart!(simd, spans.tap(drops, materials, buffers, taps));
            for ((&drops, &tapped), y) in drops.iter().zip(&*taps).zip(start..) {
                let here = knot.moved_to(drops, &slopes);
                let row = &mut band.row(y)[x..];
                put_row(tapped, &here, opacity, materials.fog, coverage, y, row);
            }
        }
        knot = next;
        start = end;
        let spacing = spans.knot_spacing(band.drop(start));
        end += (spacing as usize).clamp(MIN_ROWS, MAX_ROWS) as i32;
        end = end.min(rows.end);
    }
}

#[inline(always)]
fn put_row<S: Simd>(
    tapped: Tapped<S>,
    knot: &Knot<S>,
    opacity: Opacity,
    fog: Vec3,
    coverage: &Coverage,
    y: i32,
    row: &mut [u32],
) {
    let simd = knot.drops.simd;
    match opacity {
        Opacity::Solid => apart!(simd, put_solid(tapped, knot, fog, coverage, y, row)),
        Opacity::SeeThrough => {
            let shares = coverage.shares(simd, y);
            apart!(simd, put_see_through(tapped, knot, fog, shares, row));
        }
    }
}

#[inline(always)]
fn put_solid<S: Simd>(
    tapped: Tapped<S>,
    knot: &Knot<S>,
    fog: Vec3,
    coverage: &Coverage,
    y: i32,
    row: &mut [u32],
) {
    let light = knot.light(tapped.color(), fog);
    let bytes = by_channel!(|channel| encode(light[channel]));
    if coverage.full.contains(&y) {
        return put::<S, Opaque>(pack(bytes), row);
    }
    let shares = coverage.shares(knot.drops.simd, y);
    let before = unpack(read(shares.simd, row));
    // Squared bytes approximate linear light well enough to keep an edge in place.
    let sums = by_channel!(|channel| {
        let added = bytes[channel] * bytes[channel] * shares;
        before[channel]
            .mul_add(before[channel], added)
            .sqrt()
            .at_most(255.0)
    });
    put::<S, Opaque>(pack(sums), row);
}

/// Blends in linear light, as a GPU does with an sRGB target.
#[inline(always)]
fn put_see_through<S: Simd>(
    tapped: Tapped<S>,
    knot: &Knot<S>,
    fog: Vec3,
    shares: f32x16<S>,
    row: &mut [u32],
) {
    let alpha = tapped.alpha() * (1.0 / FULL);
    let opacity = alpha * shares;
    let shows = opacity.simd_gt(0.0);
    if !shows.any_true() {
        return;
    }
    let color = tapped.color();
    let per_alpha = f32x16::splat(alpha.simd, 1.0) / alpha.at_least(1e-3);
    let light = knot.light(by_channel!(|channel| color[channel] * per_alpha), fog);

    let before = read(alpha.simd, row);
    let bytes_before = unpack(before);
    let bytes = by_channel!(|channel| {
        let behind = decode(bytes_before[channel]);
        encode((light[channel].at_most(1.0) - behind).mul_add(opacity, behind))
    });
    put::<S, Opaque>(shows.select(pack(bytes), before), row);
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
        let simd = fearless_simd::Fallback::new();
        for byte in 0..=255 {
            let light = f32x16::splat(simd, crate::srgb::linear(byte));
            let byte = f32x16::splat(simd, f32::from(byte));
            assert!((encode(light) - byte)[0].abs() < 0.8, "{byte:?}");
            assert!((encode(decode(byte)) - byte)[0].abs() < 1.5, "{byte:?}");
        }
        assert_eq!(pack([encode(f32x16::splat(simd, 9.0)); 3])[0], 0xff_ffff);
    }
}
