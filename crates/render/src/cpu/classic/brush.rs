//! Sets up the SIMD lanes that draw spans in the classic look.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u32x16};
use glam::Vec2;

use super::planes::{PlaneIdentity, PlaneSpans};
use super::scanline::PlaneProjection;
use super::texels::{ColumnImage, Texels};
use super::walls::{WallSpan, WallSpans};
use crate::camera::Lens;
use crate::cpu::spans::{
    Face, Group, PlaneSide, Solids, SpanBrush, SpanPlace, sky_shares, visible_shares,
};
use crate::placement::Sprite;
use crate::simd::{dots, pair_at};
use crate::terrain::{Borders, Rows};
use crate::texture::Animation;

pub(super) struct ClassicBrush<'a> {
    pub lens: Lens,
    pub texels: &'a Texels,
    pub time: u32,
    pub sky_horizon: f32,
    /// The change in ray direction from one column to the next.
    pub spread: Vec2,
}

impl ClassicBrush<'_> {
    #[inline(always)]
    fn image(&self, animation: Animation) -> &ColumnImage {
        self.texels.image(animation.at(self.time))
    }
}

impl SpanBrush for ClassicBrush<'_> {
    type PlaneSpans = PlaneSpans;
    type WallSpans = WallSpans;
    const SMOOTHS_EDGES: bool = false;

    /// The rows whose centres lie in the spans.
    #[inline(always)]
    fn rows<S: Simd>(span: Rows<S>) -> Rows<S> {
        Rows::new((span.top - 0.5).ceil(), (span.bottom - 0.5).ceil())
    }

    #[inline(always)]
    fn plane<S: Simd>(
        &self,
        place: &SpanPlace<S>,
        borders: Borders<'_, S>,
        side: PlaneSide,
        solids: &mut Solids<PlaneSpans, WallSpans>,
    ) {
        let view = side.of(borders, self.lens);
        let texture = view.image.at(self.time);
        let image = self.texels.image(texture);
        if image.width * image.height == 1 {
            // A plain colour needs one fetch, not one a pixel.
            let columns = u32x16::splat(place.simd(), image.column(0));
            return solids
                .walls
                .fitting(place)
                .set(place, WallSpan::once(image, columns, 0.0, 0.0));
        }
        let (leg, direction) = (&borders.leg, borders.rays.direction);
        let identity = PlaneIdentity {
            texture,
            depth_scale: view.depth_scale,
            leg: leg.key(),
        };
        let projection = PlaneProjection {
            eye: leg.eye,
            direction: pair_at(&direction, 0),
            spread: leg.orientation.turn(self.spread),
            depth_scale: view.depth_scale,
        };
        let bundle = solids.planes.fitting(place);
        bundle.set(place, (image, identity), projection, direction, view.tilt);
    }

    #[inline(always)]
    fn face<S: Simd>(
        &self,
        place: &SpanPlace<S>,
        borders: Borders<'_, S>,
        face: Face,
        bundle: &mut WallSpans,
    ) {
        let image = self.image(face.image);
        let wall_span = match face.tall {
            None => WallSpan::repeating(image, borders, face.risen, self.lens),
            Some(tall) => {
                let texels_per_cell = image.height as f32 / tall;
                let at_horizon = (face.risen - self.lens.eye_height) * texels_per_cell;
                let step = *borders.depth / self.lens.focal * texels_per_cell;
                WallSpan::once(image, image.columns_at(*borders.across), at_horizon, step)
            }
        };
        bundle.set(place, wall_span);
    }

    #[inline(always)]
    fn sky<S: Simd>(&self, place: &SpanPlace<S>, borders: Borders<'_, S>, bundle: &mut WallSpans) {
        let image = self.image(borders.zone.ceiling);
        let horizon = (image.height as f32 * self.sky_horizon).round();
        let direction = borders.rays.direction;
        let step = f32x16::splat(place.simd(), horizon)
            / (dots(direction, direction).sqrt() * self.lens.focal);
        let columns = image.columns_at(sky_shares(borders, place.lanes));
        bundle.set(place, WallSpan::once(image, columns, horizon, step));
    }

    #[inline(always)]
    fn visible_rows<S: Simd>(&self, simd: S, sprite: &Sprite, x: usize) -> Rows<S> {
        let image = self.texels.image(sprite.texture);
        visible_shares(
            &image.visible_rows,
            sprite.columns(simd, x, image.width),
            image.height,
        )
    }

    #[inline(always)]
    fn sprite<S: Simd>(
        &self,
        place: &SpanPlace<S>,
        sprite: &Sprite,
        x: usize,
        bundle: &mut WallSpans,
    ) {
        let image = self.texels.image(sprite.texture);
        let step = image.height as f32 / sprite.size.y;
        let at_horizon = (self.lens.horizon - sprite.corner.y) * step;
        let columns = image.columns(sprite.columns(place.simd(), x, image.width));
        bundle.set(place, WallSpan::once(image, columns, at_horizon, step));
    }

    #[inline(always)]
    fn finish<S: Simd>(&self, _: S, group: &mut Group<PlaneSpans, WallSpans>) {
        for walls in group.all_walls() {
            walls.finish();
        }
    }
}
