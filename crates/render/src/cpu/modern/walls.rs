//! Sixteen lit spans that each show one column of an image: wall faces, the sky, translucent spans
//! and sprites.

use super::tones::ToneLanes;
use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u32x16};

use super::light_map::{LAYERS, LightPlaces, Lights};
use super::ripmaps::{Ripmap, choose_levels};
use super::shading::{Coverage, GatherBuffers, Illumination, MAX_ROWS, Materials, Shaded};
use super::taps::{self, ACROSS, AxisLerp, DOWN, Strides, Tapped};
use super::{CORNER_FADE, CORNER_REACH, wall_corner_light};
use crate::cpu::pixels::{LANES, TEXELS_PER_RUN};
use crate::cpu::spans::{Extent, SpanPlace};
use crate::simd::Bounded;
use crate::simd::apart;
use crate::simd::{Floats, Pairs, by_axis, by_channel, each, load, saturated, splat_pair, whole};
use crate::terrain::Rows;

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
#[derive(Clone, Copy)]
pub(super) struct Gradient<S: Simd> {
    pub at_horizon: f32x16<S>,
    /// The change per row.
    pub step: f32x16<S>,
}

/// What a span shows above and below its image.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wrap {
    Repeat,
    /// The first row, and the last.
    Clamp,
    /// A cutout's clear border.
    Fade,
}

/// Where spans sample their image. Coordinates are fractions of the image's width and height.
pub(super) struct Sampling<'a, S: Simd> {
    pub image: &'a Ripmap,
    pub across: f32x16<S>,
    pub down: Gradient<S>,
    pub wrap: Wrap,
    /// The size of the box that a tap averages.
    pub footprint: Pairs<S>,
}

/// How spans are lit.
pub(super) struct SpanLight<S: Simd> {
    /// The light sample point, relative to the corner of the light map's centre cell.
    pub place: Pairs<S>,
    /// Which set of the light map's pages.
    pub set: u32,
    pub layer: Gradient<S>,
    /// The factors for the lamp light and the sunlight at that point.
    pub lamp_share: f32x16<S>,
    pub sun_share: f32x16<S>,
    pub limits: Range<f32>,
    /// The drops of the span's top and bottom corners.
    pub corners: Rows<S>,
    pub cells_per_row: f32x16<S>,
    pub transmittance: f32x16<S>,
}

impl<S: Simd> SpanLight<S> {
    /// Unlit and unfogged, as for the sky.
    #[inline(always)]
    pub fn fullbright(simd: S) -> Self {
        let (zero, one) = (f32x16::splat(simd, 0.0), f32x16::splat(simd, 1.0));
        Self {
            place: [zero; 2],
            set: 0,
            layer: Gradient {
                at_horizon: zero,
                step: zero,
            },
            lamp_share: zero,
            sun_share: zero,
            limits: 1.0..1.0,
            corners: Rows::new(one * -FAR_OFF, one * FAR_OFF),
            cells_per_row: one,
            transmittance: one,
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
    strides: Strides,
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
    tones: ToneLanes,
    /// The drops at which no lane is in a corner.
    between_corners: Range<f32>,
    /// Rows between knots: within a corner, and elsewhere.
    corner_spacing: f32,
    spacing: f32,
    /// In how many rows no lane moves on by more than a texel. 0 if one does in every row.
    run: usize,
}

impl AsRef<Extent> for LitWallSpans {
    fn as_ref(&self) -> &Extent {
        &self.coverage.extent
    }
}

impl LitWallSpans {
    #[inline(always)]
    pub fn set_sampling<S: Simd>(&mut self, place: &SpanPlace<S>, sampling: Sampling<'_, S>) {
        let Sampling {
            image,
            down,
            footprint,
            ..
        } = sampling;
        let size = splat_pair(place.simd(), image.size.as_vec2());
        let [(left, width), (top, height)] =
            by_axis!(|axis| choose_levels(size[axis], footprint[axis]));
        place.set_words(&mut self.first, top * image.stride + left + image.start);
        self.strides.set(place, image.stride);
        self.tones.set(place, &image.tones);
        let zero = f32x16::splat(place.simd(), 0.0);
        let (least, most, frequency) = match sampling.wrap {
            Wrap::Repeat => (
                height * -FARTHEST_REPEAT,
                height * FARTHEST_REPEAT,
                (zero + 1.0) / height,
            ),
            // Half a texel in, or the opposite edge would be blended in.
            Wrap::Clamp => (zero + 0.5, height - 0.5, zero),
            Wrap::Fade => (zero, height, zero),
        };
        place.set(&mut self.frequency, frequency);
        place.set(&mut self.down_at_horizon, down.at_horizon * height);
        place.set(&mut self.down_step, down.step * height);
        place.set(&mut self.least_down, least);
        place.set(&mut self.most_down, most);
        place.set(&mut self.height, height);
        let unfinished = &mut self.unfinished;
        place.set(&mut unfinished.across, saturated(sampling.across) * width);
        place.set(&mut unfinished.footprint[0], footprint[0] * width);
        place.set(&mut unfinished.footprint[1], footprint[1] * height);
    }

    #[inline(always)]
    pub fn set_light<S: Simd>(&mut self, place: &SpanPlace<S>, light: SpanLight<S>) {
        place.set(&mut self.layer_at_horizon, light.layer.at_horizon);
        place.set(&mut self.layer_step, light.layer.step);
        place.set(&mut self.head, light.corners.top);
        place.set(&mut self.foot, light.corners.bottom);
        place.set(&mut self.cells_per_row, light.cells_per_row);
        place.set(&mut self.transmittance, light.transmittance);
        let unfinished = &mut self.unfinished;
        place.set(&mut unfinished.place[0], light.place[0]);
        place.set(&mut unfinished.place[1], light.place[1]);
        place.set_words(&mut unfinished.set, light.set);
        place.set(&mut unfinished.lamp_share, light.lamp_share);
        place.set(&mut unfinished.sun_share, light.sun_share);
        place.set(&mut unfinished.least_light, light.limits.start);
        place.set(&mut unfinished.most_light, light.limits.end);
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
        let sharpness = taps::sharpness(load(simd, width), ACROSS);
        let across = AxisLerp::sharpened(load(simd, &self.unfinished.across), sharpness, ACROSS);
        self.first = (u32x16::from_slice(simd, &self.first) + whole(across.first)).into();
        self.weight_across = across.weight.into();
        self.sharpness = taps::sharpness(load(simd, height), DOWN).into();
        self.run = (TEXELS_PER_RUN / load(simd, &self.down_step).reduce_max()).min(MAX_ROWS as f32)
            as usize;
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
    const TAPS_BY_KNOT: bool = false;

    #[inline(always)]
    fn tones(&self) -> &ToneLanes {
        &self.tones
    }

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

    #[inline(always)]
    fn tap<S: Simd>(
        &self,
        drops: &[f32x16<S>],
        materials: &Materials<'_>,
        buffers: &mut GatherBuffers,
        taps: &mut [Tapped<S>],
    ) {
        if self.run == 0 {
            self.tap_each_row(drops, materials.texels, buffers, taps);
        } else {
            self.tap_by_runs(drops, materials.texels, buffers, taps);
        }
    }
}

impl LitWallSpans {
    #[inline(always)]
    fn tap_each_row<S: Simd>(
        &self,
        drops: &[f32x16<S>],
        texels: &[u32],
        buffers: &mut GatherBuffers,
        taps: &mut [Tapped<S>],
    ) {
        let simd = drops[0].simd;
        let GatherBuffers {
            lefts,
            weights,
            pairs,
        } = buffers;
        for ((&drops, lefts), [_, weight]) in drops.iter().zip(&mut *lefts).zip(&mut *weights) {
            let down = self.between(drops);
            let upper = self.upper_lefts(down.first);
            *lefts = upper.into();
            *weight = down.weight.into();
        }
        let pairs = &mut pairs[..drops.len()];
        self.strides.gather(simd, texels, lefts, pairs);
        let across = u32x16::from_slice(simd, &self.weight_across);
        for (([upper, lower], [_, down]), tap) in pairs.iter().zip(&*weights).zip(taps) {
            *tap = upper
                .mix_across(across)
                .mix_down(lower.mix_across(across), u32x16::from_slice(simd, down));
        }
    }

    /// Within a run of rows no lane moves on by more than a texel. So each run needs only one new
    /// row of texels, and its rows choose from that and the two before.
    #[inline(always)]
    fn tap_by_runs<S: Simd>(
        &self,
        drops: &[f32x16<S>],
        texels: &[u32],
        buffers: &mut GatherBuffers,
        taps: &mut [Tapped<S>],
    ) {
        let simd = drops[0].simd;
        let stride = u32x16::from_slice(simd, &self.strides.each);
        let (lefts, pairs) = (&mut buffers.lefts, buffers.pairs.as_flattened_mut());
        let first = self.between(drops[0]);
        let upper = self.upper_lefts(first.first);
        (lefts[0], lefts[1]) = (upper.into(), (upper + stride).into());
        let mut count = 2;
        for run in drops[1..].chunks(self.run) {
            let last = self.between(run[run.len() - 1]);
            lefts[count] = (self.upper_lefts(last.first) + stride).into();
            count += 1;
        }
        for (pairs, lefts) in pairs[..count].iter_mut().zip(&*lefts) {
            pairs.gather(simd, texels, lefts);
        }
        let across = u32x16::from_slice(simd, &self.weight_across);
        let (mut upper, mut lower) = (pairs[0].mix_across(across), pairs[1].mix_across(across));
        let mut border = first.first;
        taps[0] = upper.mix_down(lower, first.weight);
        let runs = drops[1..]
            .chunks(self.run)
            .zip(taps[1..].chunks_mut(self.run));
        for ((drops, taps), pairs) in runs.zip(&pairs[2..]) {
            let next = pairs.mix_across(across);
            let mut reached = (upper, lower, border);
            for (&drops, tap) in drops.iter().zip(taps) {
                let down = self.between(drops);
                let stays = down.first.simd_eq(border);
                reached = (upper.or(stays, lower), lower.or(stays, next), down.first);
                *tap = reached.0.mix_down(reached.1, down.weight);
            }
            (upper, lower, border) = reached;
        }
    }

    /// The rows of texels that taps lie between, before wrapping.
    #[inline(always)]
    fn between<S: Simd>(&self, drops: f32x16<S>) -> AxisLerp<S> {
        AxisLerp::sharpened(
            self.positions(drops),
            load(drops.simd, &self.sharpness),
            DOWN,
        )
    }

    /// Vertical texture positions, in texels of the chosen ripmap level, before wrapping.
    #[inline(always)]
    fn positions<S: Simd>(&self, drops: f32x16<S>) -> f32x16<S> {
        let simd = drops.simd;
        let at_horizon = load(simd, &self.down_at_horizon);
        let down = drops.mul_add(load(simd, &self.down_step), at_horizon);
        down.at_least(load(simd, &self.least_down))
            .at_most(load(simd, &self.most_down))
    }

    /// The indices of the top left texels of taps whose upper rows are `border`.
    #[inline(always)]
    fn upper_lefts<S: Simd>(&self, border: f32x16<S>) -> u32x16<S> {
        let simd = border.simd;
        let repeats = ((border + 0.5) * load(simd, &self.frequency)).floor();
        let row = whole(border - repeats * load(simd, &self.height));
        u32x16::from_slice(simd, &self.first) + row * u32x16::from_slice(simd, &self.strides.each)
    }
}
