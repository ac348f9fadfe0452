//! Builds the spans of sixteen columns from the borders along their rays and the sprites in front
//! of them.

use std::ops::Range;

use super::bundles::{Bundle, Solids, SpanPlace};
use super::edges::{Edges, Silhouette};
use super::tracer::{Face, GroundSide, SightlinePart, Tracer};
use crate::camera::Lens;
use crate::cpu::pixels::LANES;
use crate::outlook::Shot;
use crate::placement::Sprite;
use crate::terrain::{Border, FreeRows, TakenRows};

/// How a look draws spans: each method sets one lane of a bundle.
pub(in crate::cpu) trait SpanBrush: Sync {
    type Grounds: Bundle;
    type Uprights: Bundle;
    const SMOOTHS_EDGES: bool;

    /// The pixel rows that a span is drawn in. The span must be on the screen.
    fn rows(span: &Range<f32>) -> Range<i32>;

    fn ground(
        &self,
        place: &SpanPlace,
        border: &Border<'_>,
        side: GroundSide,
        solids: &mut Solids<Self::Grounds, Self::Uprights>,
    );

    fn face(&self, place: &SpanPlace, border: &Border<'_>, face: Face, bundle: &mut Self::Uprights);

    fn sky(&self, place: &SpanPlace, border: &Border<'_>, bundle: &mut Self::Uprights);

    /// The part of a sprite's height that shows anything in screen column `x`, from 0 to 1.
    fn inked(&self, sprite: &Sprite, x: usize) -> Range<f32>;

    fn sprite(&self, place: &SpanPlace, sprite: &Sprite, x: usize, bundle: &mut Self::Uprights);

    /// Called once all of the group's lanes are set.
    fn finish(&self, group: &mut Group<Self::Grounds, Self::Uprights>);
}

/// All that is drawn in sixteen neighbouring columns.
#[derive(Default)]
pub(in crate::cpu) struct Group<G, U> {
    /// The first column.
    pub x: usize,
    pub solids: Solids<G, U>,
    pub edges: Edges,
    /// Bundle n holds each column's nth translucent span from the eye.
    veils: Vec<U>,
    /// Farthest first.
    sprites: Vec<SpritePart<U>>,
    /// Each lane's ray parts, nearest first.
    sightlines: [Vec<SightlinePart>; LANES],
    /// The depth of the longest ray.
    farthest: f32,
}

/// The columns of a sprite that are behind the same number of translucent spans.
struct SpritePart<U> {
    uprights: U,
    veils_before: usize,
}

/// `None` if the span covers no row.
#[inline(always)]
fn place_of<B: SpanBrush>(lane: usize, span: &Range<f32>) -> Option<SpanPlace> {
    let rows = B::rows(span);
    (!rows.is_empty()).then(|| SpanPlace {
        lane,
        span: span.clone(),
        rows,
    })
}

impl<G: Bundle, U: Bundle> Group<G, U> {
    pub fn has_veils(&self) -> bool {
        !self.veils.is_empty()
    }

    pub fn all_uprights(&mut self) -> impl Iterator<Item = &mut U> {
        let sprites = self.sprites.iter_mut().map(|part| &mut part.uprights);
        let solid = self.solids.uprights.all.iter_mut();
        solid.chain(&mut self.veils).chain(sprites)
    }

    /// Sprites and translucent spans in drawing order: the sprites behind each translucent span,
    /// then that span.
    #[inline(always)]
    pub fn back_to_front(&self) -> impl Iterator<Item = &U> {
        (0..=self.veils.len()).rev().flat_map(|layer| {
            let sprites = self.sprites.iter();
            let before = sprites.filter(move |part| part.veils_before == layer);
            let veil = self.veils.get(layer).into_iter();
            veil.chain(before.map(|part| &part.uprights))
        })
    }

    pub(super) fn cast<T: Tracer, B: SpanBrush<Grounds = G, Uprights = U>>(
        &mut self,
        x: usize,
        shot: &Shot<'_>,
        tracer: T,
        brush: &B,
    ) {
        self.x = x;
        self.solids.grounds.clear();
        self.solids.uprights.clear();
        self.edges.clear();
        self.veils.clear();
        self.farthest = 0.0;
        let ray_through = shot.camera.rays(shot.size);
        let lens = shot.camera.lens(shot.size);
        let mut beside = Silhouette::NONE;
        if B::SMOOTHS_EDGES {
            beside = Silhouette::at(x as f32 - 0.5, shot, tracer);
        }
        for lane in 0..LANES {
            let mut free = FreeRows::all(shot.size.y);
            let mut veils = 0;
            let mut silhouette = Silhouette::NONE;
            self.sightlines[lane].clear();
            for border in tracer.borders(ray_through((x + lane) as f32 + 0.5)) {
                self.farthest = self.farthest.max(border.depth);
                self.sightlines[lane].push(SightlinePart::up_to::<T>(&border, free, veils));
                let taken = free.close_in(&border, lens);
                self.add_solids(lane, &border, &taken, brush);
                veils += self.add_veil(lane, &border, &taken, veils, brush);
                if B::SMOOTHS_EDGES {
                    silhouette.add(&border, &taken);
                }
                if free.is_empty() {
                    break;
                }
            }
            if B::SMOOTHS_EDGES {
                self.edges
                    .search(x + lane, [beside, silhouette], shot, tracer);
                beside = silhouette;
            }
        }
        self.solids.grounds.seal();
        self.solids.uprights.seal();
    }

    #[inline(always)]
    fn add_solids<B: SpanBrush<Grounds = G, Uprights = U>>(
        &mut self,
        lane: usize,
        border: &Border<'_>,
        taken: &TakenRows,
        brush: &B,
    ) {
        let solids = &mut self.solids;
        if let Some(place) = place_of::<B>(lane, &taken.overhead) {
            if border.zone.is_under_sky {
                brush.sky(&place, border, solids.uprights.fitting(&place));
            } else {
                brush.ground(&place, border, GroundSide::Ceiling, solids);
            }
        }
        for (span, risen) in [(&taken.lintel, 0.0), (&taken.step, border.risen)] {
            if let Some(place) = place_of::<B>(lane, span) {
                let face = Face {
                    image: border.face,
                    risen,
                    is_veil: false,
                };
                brush.face(&place, border, face, solids.uprights.fitting(&place));
            }
        }
        if let Some(place) = place_of::<B>(lane, &taken.floor) {
            brush.ground(&place, border, GroundSide::Floor, solids);
        }
    }

    /// Returns the number of spans added, 0 or 1. `layer` is how many translucent spans the lane
    /// already has.
    #[inline(always)]
    fn add_veil<B: SpanBrush<Uprights = U>>(
        &mut self,
        lane: usize,
        border: &Border<'_>,
        taken: &TakenRows,
        layer: usize,
        brush: &B,
    ) -> usize {
        let Some(veil) = border.veil else {
            return 0;
        };
        let Some(place) = place_of::<B>(lane, &taken.veil) else {
            return 0;
        };
        if layer == self.veils.len() {
            self.veils.push(U::default());
        }
        let face = Face {
            image: veil.image,
            risen: veil.risen,
            is_veil: true,
        };
        brush.face(&place, border, face, &mut self.veils[layer]);
        1
    }

    /// `sprites` are farthest first.
    pub(super) fn add_sprites(
        &mut self,
        sprites: &[Sprite],
        shot: &Shot<'_>,
        brush: &impl SpanBrush<Uprights = U>,
    ) {
        self.sprites.clear();
        let lens = shot.camera.lens(shot.size);
        let hidden = sprites.partition_point(|sprite| sprite.depth > self.farthest);
        for sprite in &sprites[hidden..] {
            let left = self.x.max(sprite.bounds.min.x as usize);
            let right = (self.x + LANES).min(sprite.bounds.max.x as usize);
            if left < right {
                self.add_sprite(sprite, left..right, lens, brush);
            }
        }
    }

    /// Adds a sprite, clipped to the rows that are free at its depth.
    fn add_sprite<B: SpanBrush<Uprights = U>>(
        &mut self,
        sprite: &Sprite,
        columns: Range<usize>,
        lens: Lens,
        brush: &B,
    ) {
        let row_of_height = lens.at_depth(sprite.depth);
        let row_of_share = |share: f32| sprite.corner.y + share * sprite.size.y;
        let first_part = self.sprites.len();
        for x in columns {
            let lane = x - self.x;
            let Some(sightline) = SightlinePart::round(sprite, &self.sightlines[lane]) else {
                continue;
            };
            let inked = brush.inked(sprite, x);
            let Range {
                start: top,
                end: bottom,
            } = sightline.open_rows(&row_of_height);
            let span = top.max(row_of_share(inked.start))..bottom.min(row_of_share(inked.end));
            let Some(place) = place_of::<B>(lane, &span).filter(|_| !span.is_empty()) else {
                continue;
            };
            let is_alike = |part: &SpritePart<U>| part.veils_before == sightline.veils_before;
            if !self.sprites[first_part..].last().is_some_and(is_alike) {
                self.sprites.push(SpritePart {
                    uprights: U::default(),
                    veils_before: sightline.veils_before,
                });
            }
            if let Some(part) = self.sprites.last_mut() {
                brush.sprite(&place, sprite, x, &mut part.uprights);
            }
        }
    }
}
