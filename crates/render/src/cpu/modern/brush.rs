//! Sets up the SIMD lanes that draw spans in the modern look. Mirrors
//! `shaders/terrain/describe.wgsl`.

use std::f32::consts::TAU;
use std::ops::Range;

use fearless_simd::{Level as SimdLevel, dispatch};
use glam::{Vec2, vec2};

use super::grounds::{LitGround, LitGrounds};
use super::light_map::Lights;
use super::ripmaps::{Ripmap, Ripmaps};
use super::uprights::{Exposure, FAR_OFF, Gradient, LitUprights, Sampling};
use super::{LIGHT_STANDOFF, MOST_ON_SPRITES, SIDE_SHADE, SUN_ON_SPRITES, clearness, corner_light};
use crate::camera::Lens;
use crate::cpu::spans::{Face, GroundSide, Group, Solids, SpanBrush, SpanPlace};
use crate::light::{CEILING_PAGE, FLOOR_PAGE, TOP_LAYER};
use crate::outlook::Shot;
use crate::placement::Sprite;
use crate::rays::{Crossing, Ray};
use crate::ripmap::Reduction;
use crate::terrain::Border;
use crate::texture::Animation;

/// In pixels. A shorter span would not change any colour byte.
const LEAST_SPAN: f32 = 1.0 / 256.0;

#[derive(Clone, Copy)]
pub(super) struct LitBrush<'a> {
    pub simd_level: SimdLevel,
    pub shot: &'a Shot<'a>,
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
        self.ripmaps.image(animation.at(self.shot.scene.time))
    }

    /// The ray's start, relative to the corner of the light map's centre cell.
    #[inline(always)]
    fn eye_of(&self, ray: &Ray) -> Vec2 {
        (ray.origin - self.lights.centre).as_vec2() + ray.eye
    }

    #[inline(always)]
    fn set(
        &self,
        bundle: &mut LitUprights,
        place: &SpanPlace,
        sampling: Sampling<'_>,
        light: Exposure,
    ) {
        let size = sampling.image.size;
        let copies = [
            Reduction::choose(size.x, sampling.footprint.x),
            Reduction::choose(size.y, sampling.footprint.y),
        ];
        bundle.coverage.set(place, self.lens.horizon);
        bundle.set_sampling(place.lane, sampling, copies);
        bundle.set_exposure(place.lane, light);
    }

    /// `normal` points out of the face.
    #[inline(always)]
    fn face_exposure(&self, border: &Border<'_>, face: Face, normal: Vec2) -> Exposure {
        let Lens {
            focal, eye_height, ..
        } = self.lens;
        let zone = border.zone;
        let ray = &border.leg.ray;
        let cells_a_row = border.depth / focal;
        let layers_a_cell = TOP_LAYER / (zone.ceiling_height - zone.floor_height).max(1e-3);
        let drop_of = |height: f32| (eye_height - height) / cells_a_row;
        let is_roofed = self.is_flat || !(zone.is_under_sky || face.is_veil);
        let mut lamp_share = match border.crossing {
            Crossing::X => SIDE_SHADE,
            Crossing::Y => 1.0,
        };
        if self.is_flat {
            // The wall samples the floor's light, so cancel the floor's corner shading.
            lamp_share /= corner_light(LIGHT_STANDOFF);
        }
        let head = if is_roofed {
            drop_of(zone.ceiling_height)
        } else {
            -FAR_OFF
        };
        Exposure {
            place: self.eye_of(ray) + ray.direction * border.depth + normal * LIGHT_STANDOFF,
            layer: Gradient {
                at_horizon: (eye_height - zone.floor_height) * layers_a_cell,
                step: -cells_a_row * layers_a_cell * f32::from(!self.is_flat),
            },
            lamp_share,
            sun_share: normal.dot(self.sun).max(0.0),
            limits: Exposure::limits_for(self.image(face.image), f32::MAX),
            corners: head..drop_of(zone.floor_height),
            cells_a_row,
            clearness: clearness(self.fog_halvings, border.depth),
        }
    }
}

impl SpanBrush for LitBrush<'_> {
    type Grounds = LitGrounds;
    type Uprights = LitUprights;
    const SMOOTHS_EDGES: bool = true;

    /// Every row that the span touches.
    #[inline(always)]
    fn rows(span: &Range<f32>) -> Range<i32> {
        if span.end - span.start < LEAST_SPAN {
            return 0..0;
        }
        let last = span.end as i32;
        span.start as i32..last + i32::from((last as f32) < span.end)
    }

    #[inline(always)]
    fn ground(
        &self,
        place: &SpanPlace,
        border: &Border<'_>,
        side: GroundSide,
        solids: &mut Solids<LitGrounds, LitUprights>,
    ) {
        let (animation, height) = side.of(border.zone);
        let leg = &border.leg;
        let ground = LitGround {
            image: self.image(animation),
            nearness: (self.lens.eye_height - height).abs() * self.lens.focal,
            eye: self.eye_of(&leg.ray),
            direction: leg.ray.direction,
            aside: leg.orientation.turn(self.shot.camera.forward.perp()),
            page: match side {
                _ if self.is_flat => 0,
                GroundSide::Floor => FLOOR_PAGE,
                GroundSide::Ceiling => CEILING_PAGE,
            },
        };
        let bundle = solids.grounds.fitting(place);
        bundle.coverage.set(place, self.lens.horizon);
        bundle.set(place.lane, ground);
    }

    #[inline(always)]
    fn face(&self, place: &SpanPlace, border: &Border<'_>, face: Face, bundle: &mut LitUprights) {
        let ray = &border.leg.ray;
        let normal = -ray.step_across(border.crossing).as_vec2();
        let slant = ray.direction.dot(normal).abs().max(1e-4);
        let pixel = border.depth / self.lens.focal;
        let sampling = Sampling {
            image: self.image(face.image),
            across: border.across,
            down: Gradient {
                at_horizon: face.risen - self.lens.eye_height,
                step: pixel,
            },
            limits: None,
            footprint: vec2(pixel / slant, pixel),
        };
        self.set(
            bundle,
            place,
            sampling,
            self.face_exposure(border, face, normal),
        );
    }

    /// The sky is a panorama on a cylinder, from the horizon to 45 degrees up.
    #[inline(always)]
    fn sky(&self, place: &SpanPlace, border: &Border<'_>, bundle: &mut LitUprights) {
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
        self.set(bundle, place, sampling, Exposure::AS_PAINTED);
    }

    #[inline(always)]
    fn inked(&self, sprite: &Sprite, x: usize) -> Range<f32> {
        let image = self.ripmaps.image(sprite.texture);
        let size = image.size.as_vec2();
        // Smaller ripmap levels blur beyond the rows in `visible_rows`.
        if size.cmpgt(2.0 * sprite.size.abs()).any() {
            return 0.0..1.0;
        }
        let rows = &image.inked[sprite.column(x, image.size.x) as usize];
        rows.start as f32 / size.y..rows.end as f32 / size.y
    }

    #[inline(always)]
    fn sprite(&self, place: &SpanPlace, sprite: &Sprite, x: usize, bundle: &mut LitUprights) {
        let image = self.ripmaps.image(sprite.texture);
        let camera = &self.shot.camera;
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
        let exposure = Exposure {
            place: (lit_from - self.lights.centre.as_dvec2()).as_vec2(),
            layer: Gradient {
                at_horizon: self.shot.layer(lit_from, sprite.height),
                step: 0.0,
            },
            lamp_share: 1.0,
            sun_share: SUN_ON_SPRITES,
            limits: Exposure::limits_for(image, MOST_ON_SPRITES),
            clearness: clearness(self.fog_halvings, sprite.depth),
            ..Exposure::AS_PAINTED
        };
        self.set(bundle, place, sampling, exposure);
    }

    fn finish(&self, group: &mut Group<LitGrounds, LitUprights>) {
        dispatch!(self.simd_level, simd => {
            for grounds in &mut group.solids.grounds.all {
                grounds.coverage.finish(simd);
            }
            for uprights in group.all_uprights() {
                uprights.finish(simd, &self.lights);
            }
        });
    }
}
