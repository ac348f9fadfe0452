//! Builds the spans of sixteen columns from the borders along their rays and the sprites in front
//! of them.

use std::ops::Range;

use super::bundles::{Bundle, Solids, SpanPlace};
use super::edges::{Edges, Silhouette};
use super::tracer::{Face, PlaneSide, SightlinePart, Tracer};
use crate::camera::Lens;
use crate::cpu::pixels::LANES;
use crate::frame_setup::FrameView;
use crate::placement::Sprite;
use crate::terrain::{Border, MAX_TRANSLUCENT_SPANS, TakenRows};

/// How a look draws spans: each method sets one lane of a bundle.
pub(in crate::cpu) trait SpanBrush: Sync {
    type PlaneSpans: Bundle;
    type WallSpans: Bundle;
    const SMOOTHS_EDGES: bool;

    /// The pixel rows that a span is drawn in. The span must be on the screen.
    fn rows(span: &Range<f32>) -> Range<i32>;

    fn plane(
        &self,
        place: &SpanPlace,
        border: &Border<'_>,
        side: PlaneSide,
        solids: &mut Solids<Self::PlaneSpans, Self::WallSpans>,
    );

    fn face(
        &self,
        place: &SpanPlace,
        border: &Border<'_>,
        face: Face,
        bundle: &mut Self::WallSpans,
    );

    fn sky(&self, place: &SpanPlace, border: &Border<'_>, bundle: &mut Self::WallSpans);

    /// The part of a sprite's height that shows anything in screen column `x`, from 0 to 1.
    fn visible_rows(&self, sprite: &Sprite, x: usize) -> Range<f32>;

    fn sprite(&self, place: &SpanPlace, sprite: &Sprite, x: usize, bundle: &mut Self::WallSpans);

    /// Called once all of the group's lanes are set.
    fn finish(&self, group: &mut Group<Self::PlaneSpans, Self::WallSpans>);
}

/// All that is drawn in sixteen neighbouring columns.
#[derive(Default)]
pub(in crate::cpu) struct Group<G, U> {
    /// The first column.
    pub x: usize,
    pub solids: Solids<G, U>,
    pub edges: Edges,
    /// Bundle n holds each column's nth translucent span from the eye.
    translucents: Vec<U>,
    /// Farthest first.
    sprites: Vec<SpritePart<U>>,
    /// Each lane's ray parts, nearest first.
    sightlines: [Vec<SightlinePart>; LANES],
    /// The depth of the longest ray.
    farthest: f32,
}

/// The columns of a sprite that are behind the same number of translucent spans.
struct SpritePart<U> {
    walls: U,
    translucents_before: usize,
    /// The last lane that is set. A lane holds one span, so each gap needs a part of its own.
    lane: usize,
}

/// `None` if the span covers no row.
#[inline(always)]
fn place_of<B: SpanBrush>(lane: usize, span: &Range<f32>) -> Option<SpanPlace> {
    // Most spans are empty, and this is cheaper than rounding them.
    if span.is_empty() {
        return None;
    }
    let rows = B::rows(span);
    (!rows.is_empty()).then(|| SpanPlace {
        lane,
        span: span.clone(),
        rows,
    })
}

/// Visits the see-through faces of a border, the topmost first, each with its rows.
#[inline(always)]
fn visit_translucents(
    border: &Border<'_>,
    taken: &TakenRows,
    lens: Lens,
    mut visit: impl FnMut(Face, Range<f32>),
) {
    let face = |image, risen, tall| Face {
        image,
        risen,
        tall,
        is_translucent: true,
    };
    if let Some(span) = border.translucent {
        visit(
            face(span.image, span.risen, None),
            taken.translucent.clone(),
        );
    }
    for ornament in border.ornaments {
        let row = lens.at_depth(border.depth);
        for (rows, risen) in taken.faces(border) {
            let [foot, head] = [ornament.foot + risen, ornament.head + risen];
            let span = row(head).max(rows.start)..row(foot).min(rows.end);
            visit(face(ornament.image, head, Some(head - foot)), span);
        }
    }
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

    pub(super) fn cast<T: Tracer, B: SpanBrush<PlaneSpans = G, WallSpans = U>>(
        &mut self,
        x: usize,
        view: &FrameView<'_>,
        tracer: T,
        brush: &B,
    ) {
        self.x = x;
        self.solids.planes.clear();
        self.solids.walls.clear();
        self.edges.clear();
        self.translucents.clear();
        self.farthest = 0.0;
        let ray_through = view.camera.rays(view.size);
        let lens = view.camera.lens(view.size);
        let mut beside = Silhouette::NONE;
        if B::SMOOTHS_EDGES {
            beside = Silhouette::at(x as f32 - 0.5, view, tracer);
        }
        for lane in 0..LANES {
            let mut translucents = 0;
            let mut silhouette = Silhouette::NONE;
            self.sightlines[lane].clear();
            let ray = ray_through((x + lane) as f32 + 0.5);
            tracer.sweep(
                ray,
                lens,
                view.size.y,
                #[inline(always)]
                |border, taken| {
                    self.farthest = self.farthest.max(border.depth);
                    self.sightlines[lane].push(SightlinePart::up_to::<T>(
                        border,
                        taken,
                        translucents,
                    ));
                    self.add_solids(lane, border, taken, brush);
                    visit_translucents(
                        border,
                        taken,
                        lens,
                        #[inline(always)]
                        |face, span| {
                            let Some(place) = place_of::<B>(lane, &span) else {
                                return;
                            };
                            if let Some(bundle) = self.translucent_layer(translucents) {
                                brush.face(&place, border, face, bundle);
                                translucents += 1;
                            }
                        },
                    );
                    if B::SMOOTHS_EDGES {
                        silhouette.add(border, taken);
                    }
                },
            );
            if B::SMOOTHS_EDGES {
                self.edges
                    .search(x + lane, [beside, silhouette], view, tracer);
                beside = silhouette;
            }
        }
        self.solids.planes.seal();
        self.solids.walls.seal();
    }

    #[inline(always)]
    fn add_solids<B: SpanBrush<PlaneSpans = G, WallSpans = U>>(
        &mut self,
        lane: usize,
        border: &Border<'_>,
        taken: &TakenRows,
        brush: &B,
    ) {
        let solids = &mut self.solids;
        if let Some(place) = place_of::<B>(lane, &taken.overhead) {
            if border.zone.is_under_sky {
                brush.sky(&place, border, solids.walls.fitting(&place));
            } else {
                brush.plane(&place, border, PlaneSide::Ceiling, solids);
            }
        }
        for (span, risen) in taken.faces(border) {
            if let Some(place) = place_of::<B>(lane, span) {
                let face = Face {
                    image: border.face,
                    risen,
                    tall: None,
                    is_translucent: false,
                };
                brush.face(&place, border, face, solids.walls.fitting(&place));
            }
        }
        if let Some(place) = place_of::<B>(lane, &taken.floor) {
            brush.plane(&place, border, PlaneSide::Floor, solids);
        }
    }

    /// The bundle for a lane that has `layer` translucent spans already. `None` past the limit.
    #[inline(always)]
    fn translucent_layer(&mut self, layer: usize) -> Option<&mut U> {
        if layer == self.translucents.len() && layer < MAX_TRANSLUCENT_SPANS as usize {
            self.translucents.push(U::default());
        }
        self.translucents.get_mut(layer)
    }

    /// `sprites` are farthest first.
    pub(super) fn add_sprites(
        &mut self,
        sprites: &[Sprite],
        view: &FrameView<'_>,
        brush: &impl SpanBrush<WallSpans = U>,
    ) {
        self.sprites.clear();
        let lens = view.camera.lens(view.size);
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
    fn add_sprite<B: SpanBrush<WallSpans = U>>(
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
            for sightline in SightlinePart::containing(sprite, &self.sightlines[lane]) {
                let visible_rows = brush.visible_rows(sprite, x);
                let open = sightline.open_rows(sprite.depth, &row_of_height);
                let span = open.start.max(row_of_share(visible_rows.start))
                    ..open.end.min(row_of_share(visible_rows.end));
                let Some(place) = place_of::<B>(lane, &span) else {
                    continue;
                };
                let translucents_before = sightline.translucents_before;
                let has_room = |part: &SpritePart<U>| {
                    part.translucents_before == translucents_before && part.lane < lane
                };
                let found = self.sprites[first_part..].iter().rposition(has_room);
                let index = found.map_or(self.sprites.len(), |index| first_part + index);
                if found.is_none() {
                    self.sprites.push(SpritePart {
                        walls: U::default(),
                        translucents_before,
                        lane,
                    });
                }
                let part = &mut self.sprites[index];
                part.lane = lane;
                brush.sprite(&place, sprite, x, &mut part.walls);
            }
        }
    }
}
