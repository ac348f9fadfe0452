//! Sets up the SIMD lanes that draw spans in the modern look. Mirrors
//! `shaders/terrain/describe.wgsl`.

use std::f32::consts::TAU;
use std::ops::Range;

use fearless_simd::{Level as SimdLevel, dispatch};
use glam::{Vec2, vec2};

use super::light_map::Lights;
use super::planes::{LitPlaneSpan, LitPlaneSpans};
use super::ripmaps::{Ripmap, Ripmaps};
use super::walls::{FAR_OFF, Gradient, LitWallSpans, Sampling, SpanLight};
use super::{
    LIGHT_STANDOFF, MAX_ON_SPRITES, SUN_ON_SPRITES, corner_light, side_light, transmittance,
};
use crate::camera::Lens;
use crate::cpu::spans::{Face, Group, PlaneSide, Solids, SpanBrush, SpanPlace};
use crate::frame_setup::{FrameView, LightLayer};
use crate::light::{CEILING_PAGE, FLOOR_PAGE, PAGES, TOP_LAYER};
use crate::placement::Sprite;
use crate::rays::Ray;
use crate::ripmap::RipmapLevel;
use crate::terrain::Border;
use crate::texture::Animation;

/// In pixels. A shorter span would not change any colour byte.
const MIN_SPAN: f32 = 1.0 / 256.0;

#[derive(Clone, Copy)]
pub(super) struct LitBrush<'a> {
    pub simd_level: SimdLevel,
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

    /// The ray's start, relative to the corner of the light map's centre cell.
    #[inline(always)]
    fn eye_of(&self, ray: &Ray) -> Vec2 {
        (ray.origin - self.lights.centre).as_vec2() + ray.eye
    }

    #[inline(always)]
    fn set(
        &self,
        bundle: &mut LitWallSpans,
        place: &SpanPlace,
        sampling: Sampling<'_>,
        light: SpanLight,
    ) {
        let size = sampling.image.size;
        let copies = [
            RipmapLevel::choose(size.x, sampling.footprint.x),
            RipmapLevel::choose(size.y, sampling.footprint.y),
        ];
        bundle.coverage.set(place, self.lens.horizon);
        bundle.set_sampling(place.lane, sampling, copies);
        bundle.set_light(place.lane, light);
    }

    /// `normal` points out of the face.
    #[inline(always)]
    fn face_light(&self, border: &Border<'_>, face: Face, normal: Vec2) -> SpanLight {
        let Lens {
            focal, eye_height, ..
        } = self.lens;
        let zone = border.zone;
        let ray = &border.leg.ray;
        let floor = border.floor_height();
        let cells_per_row = border.depth / focal;
        let layers_per_cell = TOP_LAYER / (zone.ceiling_height - floor).max(1e-3);
        let drop_of = |height: f32| (eye_height - height) / cells_per_row;
        let is_roofed =
            self.is_flat || !(zone.is_under_sky || (face.is_translucent && face.tall.is_none()));
        let mut lamp_share = side_light(normal.x);
        if self.is_flat {
            // The wall samples the floor's light, so cancel the floor's corner shading.
            lamp_share /= corner_light(LIGHT_STANDOFF);
        }
        let head = if is_roofed {
            drop_of(zone.ceiling_height)
        } else {
            -FAR_OFF
        };
        SpanLight {
            place: self.eye_of(ray) + ray.direction * border.depth + normal * LIGHT_STANDOFF,
            layer: Gradient {
                at_horizon: (eye_height - floor) * layers_per_cell,
                step: -cells_per_row * layers_per_cell * f32::from(!self.is_flat),
            },
            set: zone.light_set,
            lamp_share,
            sun_share: normal.dot(self.sun).max(0.0),
            limits: SpanLight::limits_for(self.image(face.image), f32::MAX),
            corners: head..drop_of(floor),
            cells_per_row,
            transmittance: transmittance(self.fog_halvings, border.depth),
        }
    }
}

impl SpanBrush for LitBrush<'_> {
    type PlaneSpans = LitPlaneSpans;
    type WallSpans = LitWallSpans;
    const SMOOTHS_EDGES: bool = true;

    /// Every row that the span touches.
    #[inline(always)]
    fn rows(span: &Range<f32>) -> Range<i32> {
        if span.end - span.start < MIN_SPAN {
            return 0..0;
        }
        let last = span.end as i32;
        span.start as i32..last + i32::from((last as f32) < span.end)
    }

    #[inline(always)]
    fn plane(
        &self,
        place: &SpanPlace,
        border: &Border<'_>,
        side: PlaneSide,
        solids: &mut Solids<LitPlaneSpans, LitWallSpans>,
    ) {
        let view = side.of(border, self.lens);
        let leg = &border.leg;
        let plane = LitPlaneSpan {
            image: self.image(view.image),
            view,
            eye: self.eye_of(&leg.ray),
            direction: leg.ray.direction,
            aside: leg.orientation.turn(self.view.camera.forward.perp()),
            page: border.zone.light_set * PAGES
                + match side {
                    _ if self.is_flat => 0,
                    PlaneSide::Floor => FLOOR_PAGE,
                    PlaneSide::Ceiling => CEILING_PAGE,
                },
        };
        let bundle = solids.planes.fitting(place);
        bundle.coverage.set(place, self.lens.horizon);
        bundle.set(place.lane, plane);
    }

    #[inline(always)]
    fn face(&self, place: &SpanPlace, border: &Border<'_>, face: Face, bundle: &mut LitWallSpans) {
        let ray = &border.leg.ray;
        let normal = border.normal();
        let slant = ray.direction.dot(normal).abs().max(1e-4);
        let pixel = border.depth / self.lens.focal;
        let image = self.image(face.image);
        let mut sampling = Sampling {
            image,
            across: border.across,
            down: Gradient {
                at_horizon: face.risen - self.lens.eye_height,
                step: pixel,
            },
            limits: None,
            footprint: vec2(pixel / slant, pixel),
        };
        if let Some(cut) = border.cut {
            sampling.footprint.x *= cut.density;
        }
        if let Some(tall) = face.tall {
            sampling.down.at_horizon /= tall;
            sampling.down.step /= tall;
            sampling.footprint.y /= tall;
            // Half a texel in, or the opposite edge would be blended in.
            let margin =
                0.5 / RipmapLevel::choose(image.size.y, sampling.footprint.y).length as f32;
            sampling.limits = Some(margin..1.0 - margin);
        }
        self.set(
            bundle,
            place,
            sampling,
            self.face_light(border, face, normal),
        );
    }

    /// The sky is a panorama on a cylinder, from the horizon to 45 degrees up.
    #[inline(always)]
    fn sky(&self, place: &SpanPlace, border: &Border<'_>, bundle: &mut LitWallSpans) {
        let image = self.image(border.zone.ceiling);
        let direction = border.leg.ray.direction;
        let texel = image.size.as_vec2().recip();
        let turn = direction.x.atan2(-direction.y) / TAU;
        let sampling = Sampling {
            image,
            across: if turn < 0.0 { turn + 1.0 } else { turn },
            down: Gradient {
                at_horizon: 1.0,
                step: direction.length_recip() / self.lens.focal,
            },
            limits: Some(0.5 * texel.y..1.0 - 0.5 * texel.y),
            footprint: texel,
        };
        self.set(bundle, place, sampling, SpanLight::FULLBRIGHT);
    }

    #[inline(always)]
    fn visible_rows(&self, sprite: &Sprite, x: usize) -> Range<f32> {
        let image = self.ripmaps.image(sprite.texture);
        let size = image.size.as_vec2();
        // Smaller ripmap levels blur beyond the rows in `visible_rows`.
        if size.cmpgt(2.0 * sprite.size.abs()).any() {
            return 0.0..1.0;
        }
        let rows = &image.visible_rows[sprite.column(x, image.size.x) as usize];
        rows.start as f32 / size.y..rows.end as f32 / size.y
    }

    #[inline(always)]
    fn sprite(&self, place: &SpanPlace, sprite: &Sprite, x: usize, bundle: &mut LitWallSpans) {
        let image = self.ripmaps.image(sprite.texture);
        let camera = &self.view.camera;
        let footprint = sprite.size.abs().recip();
        let sampling = Sampling {
            image,
            across: sprite.across(x),
            down: Gradient {
                at_horizon: (self.lens.horizon - sprite.corner.y) * footprint.y,
                step: footprint.y,
            },
            limits: Some(0.0..1.0),
            footprint,
        };
        let lit_from = camera.position + sprite.offset.as_dvec2();
        let LightLayer { set, layer } = self.view.layer(lit_from, sprite.height);
        let span_light = SpanLight {
            set,
            place: (lit_from - self.lights.centre.as_dvec2()).as_vec2(),
            layer: Gradient {
                at_horizon: layer,
                step: 0.0,
            },
            lamp_share: 1.0,
            sun_share: SUN_ON_SPRITES,
            limits: SpanLight::limits_for(image, MAX_ON_SPRITES),
            transmittance: transmittance(self.fog_halvings, sprite.depth),
            ..SpanLight::FULLBRIGHT
        };
        self.set(bundle, place, sampling, span_light);
    }

    fn finish(&self, group: &mut Group<LitPlaneSpans, LitWallSpans>) {
        dispatch!(self.simd_level, simd => {
            for planes in &mut group.solids.planes.all {
                planes.coverage.finish(simd);
            }
            for walls in group.all_walls() {
                walls.finish(simd, &self.lights);
            }
        });
    }
}
