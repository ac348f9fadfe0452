//! Billboards, cut into the same slices as walls. Columns that are hidden or clear cost nothing to draw.

use std::ops::Range;

use fearless_simd::Simd;

use super::band::Band;
use super::slices::{LANES, Slices};
use super::texels::Texels;
use crate::render::placement::Sprite;
use crate::render::scene::Scene;

#[derive(Default)]
pub(super) struct Sprites {
    projected: Vec<Sprite>,
    /// The depth of the farthest wall in each group of columns.
    farthest: Vec<f32>,
    /// Farthest first.
    slices: Vec<Slices>,
    /// For each sprite that shows: its rows, and its part of `slices`.
    shown: Vec<(Range<i32>, Range<usize>)>,
}

impl Sprites {
    pub fn lay_out(&mut self, scene: &Scene, texels: &Texels, walls: &[Slices]) {
        self.farthest.clear();
        self.farthest.extend(
            walls
                .iter()
                .map(|group| group.depth.into_iter().fold(0.0, f32::max)),
        );
        let groups = |sprite: &Sprite| {
            sprite.bounds.min.x as usize / LANES..(sprite.bounds.max.x as usize).div_ceil(LANES)
        };
        let may_show = |sprite: &Sprite| {
            self.farthest[groups(sprite)]
                .iter()
                .any(|&depth| depth >= sprite.depth)
        };
        Sprite::project_all(
            &scene.billboards,
            &scene.camera,
            scene.size,
            may_show,
            &mut self.projected,
        );

        self.slices.clear();
        self.shown.clear();
        for sprite in &self.projected {
            let first = self.slices.len();
            let horizon = scene.camera.horizon(scene.size);
            self.slices.extend(
                walls[groups(sprite)]
                    .iter()
                    .filter_map(|walls| slice(sprite, texels, walls, horizon)),
            );
            let rows = self.slices[first..]
                .iter()
                .map(|slices| slices.rows.clone());
            self.shown.extend(
                rows.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))
                    .map(|rows| (rows, first..self.slices.len())),
            );
        }
    }

    #[inline(always)]
    pub fn draw<S: Simd>(&self, simd: S, texels: &Texels, band: &mut Band<'_>) {
        for (rows, part) in &self.shown {
            if !band.within(rows).is_empty() {
                for slices in &self.slices[part.clone()] {
                    slices.draw::<S, true>(simd, &texels.all, band.within(&slices.rows), band);
                }
            }
        }
    }
}

/// The part of a sprite that is in front of one group of wall columns.
fn slice(sprite: &Sprite, texels: &Texels, walls: &Slices, horizon: f32) -> Option<Slices> {
    let image = texels.image(sprite.texture);
    let (across, down) = (
        image.width as f32 / sprite.size.x,
        image.height as f32 / sprite.size.y,
    );
    let mut slices = Slices::EMPTY;
    let (mut top, mut foot) = (image.height, 0);
    for x in walls.x.max(sprite.bounds.min.x as usize)
        ..(walls.x + LANES).min(sprite.bounds.max.x as usize)
    {
        let lane = x - walls.x;
        let column = (((x as f32 + 0.5 - sprite.corner.x) * across) as u32).min(image.width - 1);
        let inked = &image.inked[column as usize];
        if walls.depth[lane] >= sprite.depth && !inked.is_empty() {
            (top, foot) = (top.min(inked.start), foot.max(inked.end));
            (slices.column[lane], slices.last[lane]) =
                (image.column(column), image.height as f32 + 1.0);
        }
    }
    (slices.x, slices.step, slices.at_horizon) = (
        walls.x,
        [down; LANES],
        [1.0 + (horizon - sprite.corner.y) * down; LANES],
    );
    slices.finish(
        sprite.corner.y + top as f32 / down,
        sprite.corner.y + foot as f32 / down,
    );
    (top < foot).then_some(slices)
}
