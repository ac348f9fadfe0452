//! Sets up the SIMD lanes that draw spans in the classic look.

use std::ops::Range;

use glam::Vec2;

use super::planes::{PlaneIdentity, PlaneSpans};
use super::scanline::PlaneProjection;
use super::texels::{ColumnImage, Texels};
use super::walls::{WallSpan, WallSpans};
use crate::camera::Lens;
use crate::cpu::spans::{Face, Group, PlaneSide, PlaneView, Solids, SpanBrush, SpanPlace};
use crate::placement::Sprite;
use crate::terrain::Border;
use crate::texture::Animation;

pub(super) struct ClassicBrush<'a> {
    pub lens: Lens,
    pub texels: &'a Texels,
    pub time: u32,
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

    /// The rows whose centres lie in the span.
    #[inline(always)]
    fn rows(span: &Range<f32>) -> Range<i32> {
        // `f32::ceil` is a library call on x86's baseline.
        let first_from = |edge: f32| {
            let below = (edge - 0.5) as i32;
            below + i32::from((below as f32) < edge - 0.5)
        };
        first_from(span.start)..first_from(span.end)
    }

    #[inline(always)]
    fn plane(
        &self,
        place: &SpanPlace,
        border: &Border<'_>,
        side: PlaneSide,
        solids: &mut Solids<PlaneSpans, WallSpans>,
    ) {
        let PlaneView {
            image: animation,
            depth_scale,
            tilt,
        } = side.of(border, self.lens);
        let image = self.image(animation);
        if image.width * image.height == 1 {
            // A plain colour needs one fetch, not one a pixel.
            let plain = WallSpan::once(image, image.column(0), 0.0, 0.0);
            return solids.walls.fitting(place).set(place, plain);
        }
        let leg = &border.leg;
        let identity = PlaneIdentity {
            texture: animation.at(self.time),
            depth_scale,
            leg: leg.key(),
        };
        let projection = PlaneProjection {
            eye: leg.ray.eye,
            direction: leg.ray.direction,
            spread: leg.orientation.turn(self.spread),
            depth_scale,
        };
        solids
            .planes
            .fitting(place)
            .set(place, image, identity, projection, tilt);
    }

    #[inline(always)]
    fn face(&self, place: &SpanPlace, border: &Border<'_>, face: Face, bundle: &mut WallSpans) {
        let image = self.image(face.image);
        let wall_span = match face.tall {
            None => WallSpan::repeating(image, border.across, border.depth, face.risen, self.lens),
            Some(tall) => {
                let texels_per_cell = image.height as f32 / tall;
                let at_horizon = (face.risen - self.lens.eye_height) * texels_per_cell;
                let step = border.depth / self.lens.focal * texels_per_cell;
                WallSpan::once(image, image.column_at(border.across), at_horizon, step)
            }
        };
        bundle.set(place, wall_span);
    }

    #[inline(always)]
    fn sky(&self, place: &SpanPlace, border: &Border<'_>, bundle: &mut WallSpans) {
        let image = self.image(border.zone.ceiling);
        let height = image.height as f32;
        let direction = border.leg.ray.direction;
        let step = height / (self.lens.focal * direction.length());
        let column = image.column_towards(direction);
        bundle.set(place, WallSpan::once(image, column, height, step));
    }

    #[inline(always)]
    fn visible_rows(&self, sprite: &Sprite, x: usize) -> Range<f32> {
        let image = self.texels.image(sprite.texture);
        let rows = &image.visible_rows[sprite.column(x, image.width) as usize];
        rows.start as f32 / image.height as f32..rows.end as f32 / image.height as f32
    }

    #[inline(always)]
    fn sprite(&self, place: &SpanPlace, sprite: &Sprite, x: usize, bundle: &mut WallSpans) {
        let image = self.texels.image(sprite.texture);
        let step = image.height as f32 / sprite.size.y;
        let at_horizon = (self.lens.horizon - sprite.corner.y) * step;
        let column = image.column(sprite.column(x, image.width));
        bundle.set(place, WallSpan::once(image, column, at_horizon, step));
    }

    fn finish(&self, group: &mut Group<PlaneSpans, WallSpans>) {
        group.all_walls().for_each(WallSpans::finish);
    }
}
