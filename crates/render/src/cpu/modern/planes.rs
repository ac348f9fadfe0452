//! Sixteen spans of lit floor or ceiling.

use super::tones::ToneLanes;
use crate::simd::{float, whole};
use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u32x16};
use glam::Vec2;

use super::light_map::LightPlaces;
use super::ripmaps::{Ripmap, choose_levels};
use super::shading::{Coverage, GatherBuffers, Illumination, Materials, Shaded};
use super::taps::{self, ACROSS, AxisLerp, DOWN, Strides, Tapped};
use super::transmittance;
use crate::cpu::pixels::LANES;
use crate::cpu::spans::{Extent, PlaneView, SpanPlace};
use crate::rays::MIN_DROP;
use crate::simd::Bounded;
use crate::simd::{Floats, Pairs, by_channel, each, load};

/// In cells: the distance between knots, about one light map texel.
const KNOT_STRIDE: f32 = 0.15;

/// Some spans of one floor or ceiling.
pub(super) struct LitPlaneSpan<'a, S: Simd> {
    pub image: &'a Ripmap,
    pub view: PlaneView<S>,
    /// The rays' start, relative to the corner of the light map's centre cell.
    pub eye: Vec2,
    pub direction: Pairs<S>,
    /// The unit vector towards the next column's ray.
    pub aside: Vec2,
    pub page: u32,
}

/// One world axis, east or south.
#[derive(Clone, Default)]
#[repr(C)]
struct PlaneAxis {
    eye: Floats,
    direction: Floats,
    aside: Floats,
    /// The image's size on this axis, in texels.
    size: Floats,
}

#[derive(Clone, Default)]
#[repr(C, align(64))]
pub(super) struct LitPlaneSpans {
    axes: [PlaneAxis; 2],
    depth_scale: Floats,
    tilt: Floats,
    start: [u32; LANES],
    strides: Strides,
    page: [u32; LANES],
    /// 1 if the lane's image is fullbright.
    glows: Floats,
    pub coverage: Coverage,
    tones: ToneLanes,
    max_depth_scale: f32,
    /// The range of the lanes' tilts, and of 0.
    tilts: [f32; 2],
}

impl AsRef<Extent> for LitPlaneSpans {
    fn as_ref(&self) -> &Extent {
        &self.coverage.extent
    }
}

impl LitPlaneSpans {
    #[inline(always)]
    pub fn set<S: Simd>(&mut self, place: &SpanPlace<S>, plane: LitPlaneSpan<'_, S>) {
        for (index, axis) in self.axes.iter_mut().enumerate() {
            place.set(&mut axis.eye, plane.eye[index]);
            place.set(&mut axis.direction, plane.direction[index]);
            place.set(&mut axis.aside, plane.aside[index]);
            place.set(&mut axis.size, plane.image.size[index] as f32);
        }
        place.set(&mut self.depth_scale, plane.view.depth_scale);
        if let Some(tilt) = plane.view.tilt {
            place.set(&mut self.tilt, tilt);
            let [least, most] = self.tilts;
            self.tilts = [
                least.min(place.lanes.least(tilt)),
                most.max(place.lanes.greatest(tilt)),
            ];
        }
        place.set_words(&mut self.start, plane.image.start);
        self.strides.set(place, plane.image.stride);
        place.set_words(&mut self.page, plane.page);
        place.set(&mut self.glows, f32::from(plane.image.glows));
        self.tones.set(place, &plane.image.tones);
        self.max_depth_scale = self.max_depth_scale.max(plane.view.depth_scale);
    }

    /// How many pixels each lane is from where its plane vanishes.
    #[inline(always)]
    fn distances<S: Simd>(&self, drops: f32x16<S>) -> f32x16<S> {
        (drops + load(drops.simd, &self.tilt))
            .abs()
            .at_least(MIN_DROP)
    }

    #[inline(always)]
    fn depths<S: Simd>(&self, drops: f32x16<S>) -> f32x16<S> {
        load(drops.simd, &self.depth_scale) / self.distances(drops)
    }
}

/// The ripmap level that is sampled, along one axis.
struct AxisFilter<S: Simd> {
    length: f32x16<S>,
    sharpness: f32x16<S>,
}

impl PlaneAxis {
    #[inline(always)]
    fn places<S: Simd>(&self, depths: f32x16<S>) -> f32x16<S> {
        let simd = depths.simd;
        depths.mul_add(load(simd, &self.direction), load(simd, &self.eye))
    }

    /// Chooses the ripmap level, and returns its start and its filter. A pixel's footprint is
    /// `width` cells across the view and, much larger, `length` along its ray.
    #[inline(always)]
    fn filter<S: Simd>(
        &self,
        width: f32x16<S>,
        length: f32x16<S>,
        one: f32,
    ) -> (u32x16<S>, AxisFilter<S>) {
        let simd = width.simd;
        let aside = load(simd, &self.aside) * width;
        let along = load(simd, &self.direction) * length;
        let footprint = aside.mul_add(aside, along * along).sqrt();
        let (start, length) = choose_levels(load(simd, &self.size), footprint);
        let sharpness = taps::sharpness(footprint * length, one);
        (start, AxisFilter { length, sharpness })
    }

    #[inline(always)]
    fn between<S: Simd>(&self, depths: f32x16<S>, filter: &AxisFilter<S>, one: f32) -> AxisLerp<S> {
        let places = self.places(depths);
        AxisLerp::sharpened(
            (places - places.floor()) * filter.length,
            filter.sharpness,
            one,
        )
    }
}

impl Shaded for LitPlaneSpans {
    const TAPS_BY_KNOT: bool = true;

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
        let [least, most] = self.tilts;
        let distance = (drop + least).max(-drop - most).max(0.0);
        KNOT_STRIDE * distance * distance / self.max_depth_scale
    }

    #[inline(always)]
    fn shading<S: Simd>(&self, drops: f32x16<S>, materials: &Materials<'_>) -> Illumination<S> {
        let simd = drops.simd;
        let lights = &materials.lights;
        let depths = self.depths(drops);
        let [east, south] = &self.axes;
        let places = LightPlaces::new(lights, east.places(depths), south.places(depths));
        let light = places.light(lights, u32x16::from_slice(simd, &self.page), lights.ambient);
        let glows = load(simd, &self.glows).simd_gt(0.0);
        let white = f32x16::splat(simd, 1.0);
        Illumination {
            light: by_channel!(|channel| glows.select(white, light[channel])),
            transmittance: each(depths, |depth| transmittance(materials.fog_halvings, depth)),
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
        let middle = drops[drops.len() / 2];
        let simd = middle.simd;
        let depths = self.depths(middle);
        let width = depths * materials.focal.recip();
        let length = depths / self.distances(middle);
        let [east, south] = &self.axes;
        let (left, east_filter) = east.filter(width, length, ACROSS);
        let (top, south_filter) = south.filter(width, length, DOWN);
        let stride = u32x16::from_slice(simd, &self.strides.each);
        let start = u32x16::from_slice(simd, &self.start) + top * stride + left;

        let GatherBuffers {
            lefts,
            weights,
            pairs,
        } = buffers;
        let row_length = float(stride);
        for ((&drops, lefts), weights) in drops.iter().zip(&mut *lefts).zip(&mut *weights) {
            let depths = self.depths(drops);
            let across = east.between(depths, &east_filter, ACROSS);
            let down = south.between(depths, &south_filter, DOWN);
            let upper = start + whole(down.first.mul_add(row_length, across.first));
            *lefts = upper.into();
            *weights = [across.weight.into(), down.weight.into()];
        }
        let pairs = &mut pairs[..drops.len()];
        self.strides.gather(simd, materials.texels, lefts, pairs);
        for (([upper, lower], [across, down]), tap) in pairs.iter().zip(&*weights).zip(taps) {
            let across = u32x16::from_slice(simd, across);
            *tap = upper
                .mix_across(across)
                .mix_down(lower.mix_across(across), u32x16::from_slice(simd, down));
        }
    }
}
