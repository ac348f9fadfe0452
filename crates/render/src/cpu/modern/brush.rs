//! Sets up the SIMD lanes that draw spans in the modern look. Mirrors
//! `shaders/terrain/describe.wgsl`.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;
use glam::Vec2;

use super::light_map::Lights;
use super::planes::{LitPlaneSpan, LitPlaneSpans};
use super::ripmaps::{Ripmap, Ripmaps};
use super::walls::{FAR_OFF, Gradient, LitWallSpans, Sampling, SpanLight, Wrap};
use super::{
    LIGHT_STANDOFF, MAX_ON_SPRITES, SUN_ON_SPRITES, corner_light, side_light, transmittance,
};
use crate::camera::Lens;
use crate::cpu::spans::{
    Face, Group, PlaneSide, Solids, SpanBrush, SpanPlace, sky_shares, visible_shares,
};
use crate::frame_setup::{FrameView, LightLayer};
use crate::light::{CEILING_PAGE, FLOOR_PAGE, PAGES, TOP_LAYER};
use crate::placement::Sprite;
use crate::simd::{Bounded, apart, by_axis, dot, dots, each, splat_pair};
use crate::terrain::{Borders, Leg, Rows};
use crate::texture::Animation;

/// In pixels. A shorter span would not change any colour byte.
const MIN_SPAN: f32 = 1.0 / 256.0;

#[derive(Clone, Copy)]
pub(super) struct LitBrush<'a> {
    pub view: &'a FrameView<'a>,
    pub lens: Lens,
    pub ripmaps: &'a Ripmaps,
    pub lights: Lights<'a>,
    pub fog_halvings: f32,
    /// The horizontal part of the unit vector towards the sun.
    pub sun: Vec2,
    pub is_flat: bool,
}

impl<'a> LitBrush<'a> {
    #[inline(always)]
    fn image(&self, animation: Animation) -> &'a Ripmap {
        self.ripmaps.image(animation.at(self.view.scene.time))
    }

    /// The leg's start, relative to the corner of the light map's centre cell.
    #[inline(always)]
    fn eye_of(&self, leg: &Leg) -> Vec2 {
        (leg.origin - self.lights.centre).as_vec2() + leg.eye
    }

    #[inline(always)]
    fn set<S: Simd>(
        &self,
        bundle: &mut LitWallSpans,
        place: &SpanPlace<S>,
        sampling: Sampling<'_, S>,
        light: SpanLight<S>,
    ) {
        bundle.coverage.set(place, self.lens.horizon);
        apart!(place.simd(), bundle.set_sampling(place, sampling));
        apart!(place.simd(), bundle.set_light(place, light));
    }

    #[inline(always)]
    fn face_light<S: Simd>(&self, borders: Borders<'_, S>, face: Face) -> SpanLight<S> {
        let Lens {
            focal, eye_height, ..
        } = self.lens;
        let (zone, depth, normal) = (borders.zone, *borders.depth, *borders.normal);
        let splat = |value: f32| f32x16::splat(depth.simd, value);
        let floor = borders.floor_height();
        let cells_per_row = depth * focal.recip();
        let rows_per_cell = splat(focal) / depth;
        let layers_per_cell = splat(TOP_LAYER) / (-floor + zone.ceiling_height).at_least(1e-3);
        let is_roofed =
            self.is_flat || !(zone.is_under_sky || (face.is_translucent && face.tall.is_none()));
        // In a flat maze a wall samples the floor's light, so cancel the floor's corner shading.
        let unshade = if self.is_flat {
            corner_light(LIGHT_STANDOFF).recip()
        } else {
            1.0
        };
        let head = if is_roofed {
            rows_per_cell * (eye_height - zone.ceiling_height)
        } else {
            splat(-FAR_OFF)
        };
        let (eye, direction) = (self.eye_of(&borders.leg), borders.rays.direction);
        SpanLight {
            place: by_axis!(|axis| direction[axis] * depth
                + eye[axis]
                + normal[axis] * LIGHT_STANDOFF),
            layer: Gradient {
                at_horizon: (-floor + eye_height) * layers_per_cell,
                step: cells_per_row * layers_per_cell * -f32::from(!self.is_flat),
            },
            set: zone.light_set,
            lamp_share: each(normal[0], side_light) * unshade,
            sun_share: dot(normal, self.sun).at_least(0.0),
            limits: self.image(face.image).light_limits(f32::MAX),
            corners: Rows::new(head, (-floor + eye_height) * rows_per_cell),
            cells_per_row,
            transmittance: each(depth, |depth| transmittance(self.fog_halvings, depth)),
        }
    }
}

impl SpanBrush for LitBrush<'_> {
    type PlaneSpans = LitPlaneSpans;
    type WallSpans = LitWallSpans;
    const SMOOTHS_EDGES: bool = true;

    /// Every row that the spans touch.
    #[inline(always)]
    fn rows<S: Simd>(span: Rows<S>) -> Rows<S> {
        let top = span.top.floor();
        Rows::new(
            top,
            span.length()
                .simd_ge(MIN_SPAN)
                .select(span.bottom.ceil(), top),
        )
    }

    #[inline(always)]
    fn plane<S: Simd>(
        &self,
        place: &SpanPlace<S>,
        borders: Borders<'_, S>,
        side: PlaneSide,
        solids: &mut Solids<LitPlaneSpans, LitWallSpans>,
    ) {
        let view = side.of(borders, self.lens);
        let leg = &borders.leg;
        let plane = LitPlaneSpan {
            image: self.image(view.image),
            view,
            eye: self.eye_of(leg),
            direction: borders.rays.direction,
            aside: leg.orientation.turn(self.view.camera.forward.perp()),
            page: borders.zone.light_set * PAGES
                + match side {
                    _ if self.is_flat => 0,
                    PlaneSide::Floor => FLOOR_PAGE,
                    PlaneSide::Ceiling => CEILING_PAGE,
                },
        };
        let bundle = solids.planes.fitting(place);
        bundle.coverage.set(place, self.lens.horizon);
        bundle.set(place, plane);
    }

    #[inline(always)]
    fn face<S: Simd>(
        &self,
        place: &SpanPlace<S>,
        borders: Borders<'_, S>,
        face: Face,
        bundle: &mut LitWallSpans,
    ) {
        let slant = dots(borders.rays.direction, *borders.normal)
            .abs()
            .at_least(1e-4);
        let pixel = *borders.depth / self.lens.focal;
        let density = borders.cut.map_or(1.0, |cut| cut.density);
        let per_cell = face.tall.map_or(1.0, f32::recip);
        let at_horizon = (face.risen - self.lens.eye_height) * per_cell;
        let sampling = Sampling {
            image: self.image(face.image),
            across: *borders.across,
            down: Gradient {
                at_horizon: f32x16::splat(place.simd(), at_horizon),
                step: pixel * per_cell,
            },
            wrap: face.tall.map_or(Wrap::Repeat, |_| Wrap::Clamp),
            footprint: [pixel / slant * density, pixel * per_cell],
        };
        let light = apart!(place.simd(), self.face_light(borders, face));
        self.set(bundle, place, sampling, light);
    }

    /// The sky is a panorama on a cylinder, whose top is 45 degrees up.
    #[inline(always)]
    fn sky<S: Simd>(
        &self,
        place: &SpanPlace<S>,
        borders: Borders<'_, S>,
        bundle: &mut LitWallSpans,
    ) {
        let image = self.image(borders.zone.ceiling);
        let direction = borders.rays.direction;
        let horizon = f32x16::splat(place.simd(), self.view.scene.assets.maze.sky_horizon);
        let sampling = Sampling {
            image,
            across: sky_shares(borders, place.lanes),
            down: Gradient {
                at_horizon: horizon,
                step: horizon / (dots(direction, direction).sqrt() * self.lens.focal),
            },
            wrap: Wrap::Clamp,
            footprint: splat_pair(place.simd(), image.size.as_vec2().recip()),
        };
        self.set(bundle, place, sampling, SpanLight::fullbright(place.simd()));
    }

    #[inline(always)]
    fn visible_rows<S: Simd>(&self, simd: S, sprite: &Sprite, x: usize) -> Rows<S> {
        let image = self.ripmaps.image(sprite.texture);
        // Smaller ripmap levels blur beyond the rows in `visible_rows`.
        if image.size.as_vec2().cmpgt(2.0 * sprite.size.abs()).any() {
            return Rows::new(f32x16::splat(simd, 0.0), f32x16::splat(simd, 1.0));
        }
        visible_shares(
            &image.visible_rows,
            sprite.columns(simd, x, image.size.x),
            image.size.y,
        )
    }

    #[inline(always)]
    fn sprite<S: Simd>(
        &self,
        place: &SpanPlace<S>,
        sprite: &Sprite,
        x: usize,
        bundle: &mut LitWallSpans,
    ) {
        let simd = place.simd();
        let splat = |value: f32| f32x16::splat(simd, value);
        let image = self.ripmaps.image(sprite.texture);
        let footprint = sprite.size.abs().recip();
        let sampling = Sampling {
            image,
            across: sprite.acrosses(simd, x),
            down: Gradient {
                at_horizon: splat((self.lens.horizon - sprite.corner.y) * footprint.y),
                step: splat(footprint.y),
            },
            wrap: Wrap::Fade,
            footprint: splat_pair(simd, footprint),
        };
        let lit_from = self.view.camera.position + sprite.offset.as_dvec2();
        let LightLayer { set, layer } = self.view.layer(lit_from, sprite.height);
        let span_light = SpanLight {
            set,
            place: splat_pair(simd, (lit_from - self.lights.centre.as_dvec2()).as_vec2()),
            layer: Gradient {
                at_horizon: splat(layer),
                step: splat(0.0),
            },
            lamp_share: splat(1.0),
            sun_share: splat(SUN_ON_SPRITES),
            limits: image.light_limits(MAX_ON_SPRITES),
            transmittance: splat(transmittance(self.fog_halvings, sprite.depth)),
            ..SpanLight::fullbright(simd)
        };
        self.set(bundle, place, sampling, span_light);
    }

    #[inline(always)]
    fn finish<S: Simd>(&self, simd: S, group: &mut Group<LitPlaneSpans, LitWallSpans>) {
        for planes in &mut group.solids.planes.all {
            planes.coverage.finish(simd);
        }
        for walls in group.all_walls() {
            walls.finish(simd, &self.lights);
        }
    }
}
