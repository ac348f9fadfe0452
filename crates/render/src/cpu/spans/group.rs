//! Builds the spans of sixteen columns from the borders along their rays and the sprites in front
//! of them.

use crate::simd::LANES;
use crate::simd::{Floats, load, merge};
use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u32x16};

use super::bundles::{Bundle, Solids, SpanPlace};
use super::edges::{Silhouettes, StoredSilhouettes};
use super::sightlines::Sightline;
use super::surfaces::{Face, PlaneSide};
use crate::camera::Lens;
use crate::placement::Sprite;
use crate::simd::{Lanes, apart, counting};
use crate::terrain::{Borders, MAX_TRANSLUCENT_SPANS, Rows, TakenRows};
use crate::tracer::Tracer;

/// How a look draws spans: each method sets some lanes of a bundle.
pub(in crate::cpu) trait SpanBrush: Sync {
    type PlaneSpans: Bundle;
    type WallSpans: Bundle;
    const SMOOTHS_EDGES: bool;

    /// The whole pixel rows that spans are drawn in. The spans must be on the screen.
    fn rows<S: Simd>(span: Rows<S>) -> Rows<S>;

    fn plane<S: Simd>(
        &self,
        place: &SpanPlace<S>,
        borders: Borders<'_, S>,
        side: PlaneSide,
        solids: &mut Solids<Self::PlaneSpans, Self::WallSpans>,
    );

    fn face<S: Simd>(
        &self,
        place: &SpanPlace<S>,
        borders: Borders<'_, S>,
        face: Face,
        bundle: &mut Self::WallSpans,
    );

    fn sky<S: Simd>(
        &self,
        place: &SpanPlace<S>,
        borders: Borders<'_, S>,
        bundle: &mut Self::WallSpans,
    );

    /// The part of a sprite's height that shows anything in the screen columns from `x` on, from 0
    /// to 1.
    fn visible_rows<S: Simd>(&self, simd: S, sprite: &Sprite, x: usize) -> Rows<S>;

    fn sprite<S: Simd>(
        &self,
        place: &SpanPlace<S>,
        sprite: &Sprite,
        x: usize,
        bundle: &mut Self::WallSpans,
    );

    /// Called once all of the group's lanes are set.
    fn finish<S: Simd>(&self, simd: S, group: &mut Group<Self::PlaneSpans, Self::WallSpans>);
}

/// All that is drawn in sixteen neighbouring columns.
#[derive(Default)]
pub(in crate::cpu) struct Group<G, U> {
    /// The first column.
    pub x: usize,
    pub solids: Solids<G, U>,
    pub(super) silhouettes: StoredSilhouettes,
    /// Bundle n holds each column's nth translucent span from the eye.
    translucents: Vec<U>,
    /// Farthest first.
    sprites: Vec<SpritePart<U>>,
    sightlines: Vec<Sightline>,
    /// The depth at which each ray ends.
    farthest: Floats,
}

/// The columns of a sprite that are behind the same number of translucent spans. A lane holds one
/// span, so each gap needs a part of its own.
struct SpritePart<U> {
    walls: U,
    translucents_before: usize,
}

impl<G: Bundle, U: Bundle> Group<G, U> {
    pub fn has_translucents(&self) -> bool {
        !self.translucents.is_empty()
    }

    pub fn all_walls(&mut self) -> impl Iterator<Item = &mut U> {
        let sprites = self.sprites.iter_mut().map(|part| &mut part.walls);
        let solid = self.solids.walls.all.iter_mut();
        solid.chain(&mut self.translucents).chain(sprites)
    }

    /// Sprites and translucent spans in drawing order: the sprites behind each translucent span,
    /// then that span.
    #[inline(always)]
    pub fn back_to_front(&self) -> impl Iterator<Item = &U> {
        (0..=self.translucents.len()).rev().flat_map(|layer| {
            let sprites = self.sprites.iter();
            let before = sprites.filter(move |part| part.translucents_before == layer);
            let translucent = self.translucents.get(layer).into_iter();
            translucent.chain(before.map(|part| &part.walls))
        })
    }

    #[inline(always)]
    pub(super) fn cast<S: Simd, B: SpanBrush<PlaneSpans = G, WallSpans = U>>(
        &mut self,
        simd: S,
        x: usize,
        tracer: &Tracer<'_>,
        brush: &B,
    ) {
        self.x = x;
        self.solids.planes.clear();
        self.solids.walls.clear();
        self.translucents.clear();
        self.sightlines.clear();
        // How many translucent spans each column has so far.
        let mut layers = u32x16::splat(simd, 0);
        let mut silhouettes = Silhouettes::none(simd);
        let mut farthest = f32x16::splat(simd, 0.0);
        tracer.sweep(
            counting(simd) + (x as f32 + 0.5),
            Lanes::ALL,
            #[inline(always)]
            |borders, taken| {
                merge(taken.lanes.mask(simd), &mut farthest, *borders.depth);
                self.sightlines
                    .push(Sightline::up_to(tracer, borders, taken, layers));
                apart!(simd, self.add_solids(borders, taken, brush));
                if borders.translucent.is_some() || !borders.ornaments.is_empty() {
                    apart!(
                        simd,
                        self.add_translucents(borders, taken, &mut layers, brush)
                    );
                }
                if B::SMOOTHS_EDGES {
                    silhouettes.add(borders, taken);
                }
            },
        );
        self.farthest = farthest.into();
        self.silhouettes = silhouettes.stored();
        self.solids.planes.seal();
        self.solids.walls.seal();
    }

    #[inline(always)]
    fn add_solids<S: Simd, B: SpanBrush<PlaneSpans = G, WallSpans = U>>(
        &mut self,
        borders: Borders<'_, S>,
        taken: &TakenRows<S>,
        brush: &B,
    ) {
        let (simd, solids) = (borders.depth.simd, &mut self.solids);
        if let Some(place) = SpanPlace::of::<B>(taken.lanes, taken.overhead()) {
            if borders.zone.is_under_sky {
                apart!(
                    simd,
                    brush.sky(&place, borders, solids.walls.fitting(&place))
                );
            } else {
                apart!(
                    simd,
                    brush.plane(&place, borders, PlaneSide::Ceiling, solids)
                );
            }
        }
        if let Some(place) = SpanPlace::of::<B>(taken.lanes, taken.floor()) {
            apart!(simd, brush.plane(&place, borders, PlaneSide::Floor, solids));
        }
        for &(span, risen) in &taken.faces(&borders) {
            if let Some(place) = SpanPlace::of::<B>(taken.lanes, span) {
                let face = Face {
                    image: borders.face,
                    risen,
                    tall: None,
                    is_translucent: false,
                };
                apart!(
                    simd,
                    brush.face(&place, borders, face, solids.walls.fitting(&place))
                );
            }
        }
    }

    /// Adds the see-through faces of a border, the topmost first.
    #[inline(always)]
    fn add_translucents<S: Simd, B: SpanBrush<WallSpans = U>>(
        &mut self,
        borders: Borders<'_, S>,
        taken: &TakenRows<S>,
        layers: &mut u32x16<S>,
        brush: &B,
    ) {
        let face = |image, risen, tall| Face {
            image,
            risen,
            tall,
            is_translucent: true,
        };
        if let Some(span) = borders.translucent {
            let face = face(span.image, span.risen, None);
            self.add_translucent(
                (borders, face),
                (taken.lanes, taken.translucent(&borders)),
                layers,
                brush,
            );
        }
        for ornament in borders.ornaments {
            for &(rows, risen) in &taken.faces(&borders) {
                // Ornaments ride on a floor that moves. On a door they keep their heights.
                let risen = if borders.is_door { 0.0 } else { risen };
                let [foot, head] = [ornament.foot + risen, ornament.head + risen];
                let span = rows.within(taken.projection.rows(head), taken.projection.rows(foot));
                let face = face(ornament.image, head, Some(head - foot));
                self.add_translucent((borders, face), (taken.lanes, span), layers, brush);
            }
        }
    }

    /// Puts a span on each column's next layer, unless that is past the limit.
    #[inline(never)]
    fn add_translucent<S: Simd, B: SpanBrush<WallSpans = U>>(
        &mut self,
        (borders, face): (Borders<'_, S>, Face),
        (lanes, span): (Lanes, Rows<S>),
        layers: &mut u32x16<S>,
        brush: &B,
    ) {
        layers.simd.vectorize(
            #[inline(always)]
            || {
                let mut left =
                    lanes & span.lanes() & Lanes::of(layers.simd_lt(MAX_TRANSLUCENT_SPANS));
                while let Some(lead) = left.first() {
                    let (layer, alike) = (layers[lead] as usize, left & Lanes::like(lead, layers));
                    left -= alike;
                    let Some(place) = SpanPlace::of::<B>(alike, span) else {
                        continue;
                    };
                    if layer == self.translucents.len() {
                        self.translucents.push(U::default());
                    }
                    brush.face(&place, borders, face, &mut self.translucents[layer]);
                    merge(place.lanes.mask(place.simd()), layers, *layers + 1);
                }
            },
        );
    }

    /// `sprites` are farthest first.
    #[inline(always)]
    pub(super) fn add_sprites<S: Simd>(
        &mut self,
        simd: S,
        sprites: &[Sprite],
        lens: Lens,
        brush: &impl SpanBrush<WallSpans = U>,
    ) {
        self.sprites.clear();
        let farthest = load(simd, &self.farthest);
        let longest = farthest.reduce_max();
        let hidden = sprites.partition_point(|sprite| sprite.depth > longest);
        let (left, right) = (self.x as i32, (self.x + LANES) as i32);
        let overlaps = |sprite: &&Sprite| sprite.bounds.min.x < right && sprite.bounds.max.x > left;
        for sprite in sprites[hidden..].iter().filter(overlaps) {
            let lanes = sprite.lanes_from(self.x) & Lanes::of(farthest.simd_ge(sprite.depth));
            if !lanes.is_empty() {
                self.add_sprite(simd, sprite, lanes, lens, brush);
            }
        }
    }

    /// Adds a sprite, clipped to the rows that are free at its depth.
    #[inline(always)]
    fn add_sprite<S: Simd, B: SpanBrush<WallSpans = U>>(
        &mut self,
        simd: S,
        sprite: &Sprite,
        lanes: Lanes,
        lens: Lens,
        brush: &B,
    ) {
        let first_part = self.sprites.len();
        for sightline in &self.sightlines {
            let mut left = sightline.holding(simd, sprite, lanes);
            if left.is_empty() {
                continue;
            }
            let shares = apart!(simd, brush.visible_rows(simd, sprite, self.x));
            let span = sightline.open_rows(simd, sprite.depth, lens).within(
                shares.top * sprite.size.y + sprite.corner.y,
                shares.bottom * sprite.size.y + sprite.corner.y,
            );
            let layers = u32x16::from_slice(simd, &sightline.translucents_before);
            while let Some(lead) = left.first() {
                let (translucents_before, alike) =
                    (layers[lead] as usize, left & Lanes::like(lead, &layers));
                left -= alike;
                let Some(place) = SpanPlace::of::<B>(alike, span) else {
                    continue;
                };
                let has_room = |part: &SpritePart<U>| {
                    part.translucents_before == translucents_before
                        && part.walls.as_ref().has_room_for(place.lanes)
                };
                let found = self.sprites[first_part..].iter().rposition(has_room);
                let index = found.map_or(self.sprites.len(), |index| first_part + index);
                if found.is_none() {
                    self.sprites.push(SpritePart {
                        walls: U::default(),
                        translucents_before,
                    });
                }
                apart!(
                    simd,
                    brush.sprite(&place, sprite, self.x, &mut self.sprites[index].walls)
                );
            }
        }
    }
}
