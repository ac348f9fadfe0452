//! Sixteen lit spans that each show one column of an image: wall faces, the sky, translucent spans
//! and sprites.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u32x16};
use glam::Vec2;

use super::lanes::{Floats, by_channel, each, load, saturated, whole};
use super::light_map::{LAYERS, LightPlaces, Lights};
use super::ripmaps::Ripmap;
use super::shading::{Coverage, GatherBuffers, Illumination, Materials, Shaded};
use super::taps::{self, AxisLerp, Tapped};
use super::{BRIGHTEST, CORNER_FADE, CORNER_REACH, wall_corner_light};
use crate::cpu::apart::apart;
use crate::cpu::bounded::Bounded;
use crate::cpu::pixels::{LANES, run_length};
use crate::cpu::spans::Extent;
use crate::ripmap::RipmapLevel;

/// In cells: how far up a face a corner's shade reaches, and how far apart knots are there.
const CORNER_HEIGHT: f32 = CORNER_REACH / CORNER_FADE;
const CORNER_KNOT_STRIDE: f32 = CORNER_HEIGHT / 4.0;
/// In light map layers: the distance between knots away from corners.
const KNOT_STRIDE: f32 = 0.5;
/// In cells: the clamp for a repeating image. It is beyond any face, yet small enough for exact
/// texel positions.
const FARTHEST_REPEAT: f32 = 128.0;
/// In pixels: a distance far off the screen.
pub(super) const FAR_OFF: f32 = 1e9;

/// A value that changes linearly down a span.
#[derive(Clone, Copy, Default)]
pub(super) struct Gradient {
    pub at_horizon: f32,
    /// The change per row.
    pub step: f32,
}

/// Where a span samples its image. Coordinates are fractions of the image's width and height.
pub(super) struct Sampling<'a> {
    pub image: &'a Ripmap,
    pub across: f32,
    pub down: Gradient,
    /// The range that `down` is clamped to, or `None` if the image repeats.
    pub limits: Option<Range<f32>>,
    /// The size of the box that a tap averages.
    pub footprint: Vec2,
}

/// How a span is lit.
pub(super) struct SpanLight {
    /// The light sample point, relative to the corner of the light map's centre cell.
    pub place: Vec2,
    /// Which set of the light map's pages.
    pub set: u32,
    pub layer: Gradient,
    /// The factors for the lamp light and the sunlight at that point.
    pub lamp_share: f32,
    pub sun_share: f32,
    pub limits: Range<f32>,
    /// The drops of the span's top and bottom corners.
    pub corners: Range<f32>,
    pub cells_per_row: f32,
    pub transmittance: f32,
}

impl SpanLight {
    /// Unlit and unfogged, as for the sky.
    pub const FULLBRIGHT: Self = Self {
        place: Vec2::ZERO,
        set: 0,
        layer: Gradient {
            at_horizon: 0.0,
            step: 0.0,
        },
        lamp_share: 0.0,
        sun_share: 0.0,
        limits: 1.0..1.0,
        corners: -FAR_OFF..FAR_OFF,
        cells_per_row: 1.0,
        transmittance: 1.0,
    };

    /// The range that the light on `image` is clamped to.
    pub fn limits_for(image: &Ripmap, most: f32) -> Range<f32> {
        if image.glows {
            1.0..1.0
        } else {
            0.0..most.min(BRIGHTEST)
        }
    }
}

/// The inputs from [`Sampling`] and [`SpanLight`] that only [`LitWallSpans::finish`] reads.
#[derive(Clone, Default)]
#[repr(C)]
struct Unfinished {
    /// In texels of the chosen ripmap level.
    across: Floats,
    footprint: [Floats; 2],
    place: [Floats; 2],
    set: [u32; LANES],
    lamp_share: Floats,
    sun_share: Floats,
    least_light: Floats,
    most_light: Floats,
}

#[derive(Clone, Default)]
#[repr(C, align(64))]
pub(super) struct LitWallSpans {
    unfinished: Unfinished,

    /// The index of the left texel in the border above the chosen ripmap level.
    first: [u32; LANES],
    stride: [u32; LANES],
    weight_across: [u32; LANES],
    down_at_horizon: Floats,
    down_step: Floats,
    least_down: Floats,
    most_down: Floats,
    /// The height of the chosen ripmap level.
    height: Floats,
    /// 1 / `height` for an image that repeats, and otherwise 0.
    frequency: Floats,
    sharpness: Floats,

    /// The square root of the light, by layer and channel.
    roots: [[Floats; 3]; LAYERS],
    layer_at_horizon: Floats,
    layer_step: Floats,
    head: Floats,
    foot: Floats,
    cells_per_row: Floats,
    transmittance: Floats,

    pub coverage: Coverage,
    /// The drops at which no lane is in a corner.
    between_corners: Range<f32>,
    /// Rows between knots: within a corner, and elsewhere.
    corner_spacing: f32,
    spacing: f32,
    /// How many rows one gather serves.
    run: usize,
}

impl AsRef<Extent> for LitWallSpans {
    fn as_ref(&self) -> &Extent {
        &self.coverage.extent
    }
}

impl LitWallSpans {
    /// `copies` are the ripmap levels to sample, across and down.
    #[inline(always)]
    pub fn set_sampling(&mut self, lane: usize, sampling: Sampling<'_>, copies: [RipmapLevel; 2]) {
        let image = sampling.image;
        let [across, down] = copies;
        self.first[lane] = image.start + down.start * image.stride + across.start;
        self.stride[lane] = image.stride;
        let height = down.length as f32;
        self.frequency[lane] = f32::from(sampling.limits.is_none()) / height;
        let limits = sampling.limits.unwrap_or(-FARTHEST_REPEAT..FARTHEST_REPEAT);
        self.down_at_horizon[lane] = sampling.down.at_horizon * height;
        self.down_step[lane] = sampling.down.step * height;
        self.least_down[lane] = limits.start * height;
        self.most_down[lane] = limits.end * height;
        self.height[lane] = height;
        let unfinished = &mut self.unfinished;
        unfinished.across[lane] = sampling.across.clamp(0.0, 1.0) * across.length as f32;
        unfinished.footprint[0][lane] = sampling.footprint.x * across.length as f32;
        unfinished.footprint[1][lane] = sampling.footprint.y * down.length as f32;
    }

    #[inline(always)]
    pub fn set_light(&mut self, lane: usize, span_light: SpanLight) {
        self.layer_at_horizon[lane] = span_light.layer.at_horizon;
        self.layer_step[lane] = span_light.layer.step;
        self.head[lane] = span_light.corners.start;
        self.foot[lane] = span_light.corners.end;
        self.cells_per_row[lane] = span_light.cells_per_row;
        self.transmittance[lane] = span_light.transmittance;
        let unfinished = &mut self.unfinished;
        unfinished.place[0][lane] = span_light.place.x;
        unfinished.place[1][lane] = span_light.place.y;
        unfinished.set[lane] = span_light.set;
        unfinished.lamp_share[lane] = span_light.lamp_share;
        unfinished.sun_share[lane] = span_light.sun_share;
        unfinished.least_light[lane] = span_light.limits.start;
        unfinished.most_light[lane] = span_light.limits.end;
    }

    /// Call once all lanes are set.
    #[inline(always)]
    pub fn finish<S: Simd>(&mut self, simd: S, lights: &Lights<'_>) {
        self.coverage.finish(simd);
        apart!(simd, self.finish_sampling(simd));
        apart!(simd, self.finish_light(simd, lights));
        apart!(simd, self.space_knots(simd));
    }

    #[inline(always)]
    fn finish_sampling<S: Simd>(&mut self, simd: S) {
        let [width, height] = &self.unfinished.footprint;
        let sharpness = taps::sharpness(load(simd, width));
        let across = AxisLerp::sharpened(load(simd, &self.unfinished.across), sharpness);
        self.first = (u32x16::from_slice(simd, &self.first) + across.first).into();
        self.weight_across = across.weight.into();
        self.sharpness = taps::sharpness(load(simd, height)).into();
        self.run = run_length(self.down_step) as usize;
    }

    #[inline(always)]
    fn finish_light<S: Simd>(&mut self, simd: S, lights: &Lights<'_>) {
        let unfinished = &self.unfinished;
        let [east, south] = &unfinished.place;
        let places = LightPlaces::new(lights, load(simd, east), load(simd, south))
            .in_set(u32x16::from_slice(simd, &unfinished.set));
        let lamp_share = load(simd, &unfinished.lamp_share);
        let layers = places.layers(lights, lamp_share, load(simd, &unfinished.sun_share));
        for (roots, layer) in self.roots.iter_mut().zip(&layers) {
            for (root, light) in roots.iter_mut().zip(layer) {
                let light = light.at_least(load(simd, &unfinished.least_light));
                *root = light
                    .at_most(load(simd, &unfinished.most_light))
                    .sqrt()
                    .into();
            }
        }
    }

    #[inline(always)]
    fn space_knots<S: Simd>(&mut self, simd: S) {
        let cells_per_row = load(simd, &self.cells_per_row);
        let is_set = cells_per_row.simd_gt(0.0);
        let far_off = f32x16::splat(simd, FAR_OFF);
        let corner_rows = f32x16::splat(simd, CORNER_HEIGHT) / cells_per_row;
        let below_heads = is_set.select(load(simd, &self.head) + corner_rows, -far_off);
        let above_feet = is_set.select(load(simd, &self.foot) - corner_rows, far_off);
        self.between_corners = below_heads.reduce_max()..above_feet.reduce_min();

        let has_corners = load(simd, &self.foot).simd_lt(far_off);
        let cornered = has_corners.select(cells_per_row, f32x16::splat(simd, 0.0));
        self.corner_spacing = CORNER_KNOT_STRIDE / cornered.reduce_max();
        self.spacing = KNOT_STRIDE / load(simd, &self.layer_step).abs().reduce_max();
    }
}

impl Shaded for LitWallSpans {
    #[inline(always)]
    fn coverage(&self) -> &Coverage {
        &self.coverage
    }

    #[inline(always)]
    fn knot_spacing(&self, drop: f32) -> f32 {
        if self.between_corners.contains(&drop) {
            self.spacing.min(self.between_corners.end - drop + 1.0)
        } else {
            self.corner_spacing
        }
    }

    #[inline(always)]
    fn shading<S: Simd>(&self, drops: f32x16<S>, _: &Materials<'_>) -> Illumination<S> {
        let simd = drops.simd;
        let at_horizon = load(simd, &self.layer_at_horizon);
        let layer = drops.mul_add(load(simd, &self.layer_step), at_horizon);
        let mut roots = by_channel!(|channel| load(simd, &self.roots[0][channel]));
        for (index, above) in self.roots[1..].iter().enumerate() {
            let share = saturated(layer - index as f32);
            roots = by_channel!(|channel| {
                (load(simd, &above[channel]) - roots[channel]).mul_add(share, roots[channel])
            });
        }
        let from_corner = (load(simd, &self.foot) - drops).at_most(drops - load(simd, &self.head));
        let distance = from_corner.at_least(0.0) * load(simd, &self.cells_per_row);
        let corner = each(distance, wall_corner_light);
        Illumination {
            light: by_channel!(|channel| roots[channel] * roots[channel] * corner),
            transmittance: load(simd, &self.transmittance),
        }
    }

    /// Within a run of rows no lane moves on by more than a texel. So texels are gathered only for
    /// the first row and for the last of each run, and the rows in between choose from those.
    #[inline(always)]
    fn tap<S: Simd>(
        &self,
        drops: &[f32x16<S>],
        materials: &Materials<'_>,
        buffers: &mut GatherBuffers,
        taps: &mut [Tapped<S>],
    ) {
        let simd = drops[0].simd;
        let run = self.run;
        let last = drops.len() - 1;
        let count = last.div_ceil(run) + 1;
        let gathered_row = |nth: usize| (nth * run).min(last);
        for (nth, corners) in buffers.corners[..count].iter_mut().enumerate() {
            *corners = self
                .corners(self.positions(drops[gathered_row(nth)]))
                .into();
        }
        let quads = &mut buffers.quads[..count];
        for (quads, corners) in quads.iter_mut().zip(&buffers.corners) {
            quads.gather(materials.texels, corners, &self.stride);
        }

        let across = u32x16::from_slice(simd, &self.weight_across);
        let sharpness = load(simd, &self.sharpness);
        let mut before = quads[0].mix_across(across);
        let mut start = 0;
        for (nth, quads) in quads.iter().enumerate().skip(count.min(2) - 1) {
            let after = quads.mix_across(across);
            let end = gathered_row(nth);
            let border = self.positions(drops[end]).round_ties_even();
            for (&drops, tap) in drops[start..=end].iter().zip(&mut taps[start..]) {
                let positions = self.positions(drops);
                let has_moved_on = positions.round_ties_even().simd_eq(border);
                let weight = AxisLerp::sharpened(positions, sharpness).weight;
                *tap = after.or(has_moved_on, &before).mix_down(weight);
            }
            before = after;
            start = end + 1;
        }
    }
}

impl LitWallSpans {
    /// Vertical texture positions, in texels of the chosen ripmap level, before wrapping.
    #[inline(always)]
    fn positions<S: Simd>(&self, drops: f32x16<S>) -> f32x16<S> {
        let simd = drops.simd;
        let at_horizon = load(simd, &self.down_at_horizon);
        let down = drops.mul_add(load(simd, &self.down_step), at_horizon);
        down.at_least(load(simd, &self.least_down))
            .at_most(load(simd, &self.most_down))
    }

    /// The indices of the top left texels of the taps at `positions`.
    #[inline(always)]
    fn corners<S: Simd>(&self, positions: f32x16<S>) -> u32x16<S> {
        let simd = positions.simd;
        let border = positions.round_ties_even();
        let repeats = ((border + 0.5) * load(simd, &self.frequency)).floor();
        let row = whole(border - repeats * load(simd, &self.height));
        u32x16::from_slice(simd, &self.first) + row * u32x16::from_slice(simd, &self.stride)
    }
}
