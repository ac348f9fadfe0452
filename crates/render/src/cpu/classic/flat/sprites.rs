//! Billboards, cut into the same slices as walls. Columns that are hidden or clear cost nothing to
//! draw.

use std::ops::Range;

use fearless_simd::Simd;

use crate::cpu::band::Band;
use crate::cpu::classic::fetches::Fetches;
use crate::cpu::classic::slices::Slices;
use crate::cpu::classic::texels::Texels;
use crate::cpu::pixels::{Blended, LANES, greatest};
use crate::frame_setup::FrameSetup;
use crate::placement::Sprite;
use crate::scene::Scene;

#[derive(Default)]
pub(super) struct Sprites {
    projected: Vec<Sprite>,
    /// The depth of the farthest wall in each group of columns.
    farthest: Vec<f32>,
    /// Farthest first.
    slices: Vec<Slices>,
    shown: Vec<SlicedSprite>,
}

struct SlicedSprite {
    rows: Range<i32>,
    /// The sprite's range in [`Sprites::slices`].
    part: Range<usize>,
}

/// The groups of columns that a sprite touches.
fn groups(sprite: &Sprite) -> Range<usize> {
    sprite.bounds.min.x as usize / LANES..(sprite.bounds.max.x as usize).div_ceil(LANES)
}

impl Sprites {
    pub fn lay_out(
        &mut self,
        scene: &Scene,
        frame_setup: &FrameSetup,
        texels: &Texels,
        walls: &[Slices],
    ) {
        self.farthest.clear();
        self.farthest
            .extend(walls.iter().map(|group| greatest(group.depth)));
        let may_show = |sprite: &Sprite| {
            self.farthest[groups(sprite)]
                .iter()
                .any(|&depth| depth >= sprite.depth)
        };
        Sprite::project_all(
            scene,
            frame_setup.portal_views.all(),
            &scene.camera,
            scene.size,
            may_show,
            &mut self.projected,
        );

        self.slices.clear();
        self.shown.clear();
        let horizon = scene.camera.horizon(scene.size);
        for sprite in &self.projected {
            let first = self.slices.len();
            for group in &walls[groups(sprite)] {
                self.slices.extend(slice(sprite, texels, group, horizon));
            }
            let part = first..self.slices.len();
            let each_rows = self.slices[first..]
                .iter()
                .map(|slices| slices.rows.clone());
            if let Some(rows) = each_rows.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)) {
                self.shown.push(SlicedSprite { rows, part });
            }
        }
    }

    #[inline(always)]
    pub fn draw<S: Simd>(&self, simd: S, texels: &Texels, band: &mut Band<'_>) {
        let fetches = &mut Fetches::default();
        for sprite in &self.shown {
            if band.within(&sprite.rows).is_empty() {
                continue;
            }
            for slices in &self.slices[sprite.part.clone()] {
                slices.draw::<S, Blended>(simd, texels.all(), fetches, &slices.rows, band);
            }
        }
    }
}

/// The part of a sprite that is in front of one group of wall columns.
fn slice(sprite: &Sprite, texels: &Texels, walls: &Slices, horizon: f32) -> Option<Slices> {
    let image = texels.image(sprite.texture);
    // Texels per pixel.
    let down = image.height as f32 / sprite.size.y;
    let left = walls.x.max(sprite.bounds.min.x as usize);
    let right = (walls.x + LANES).min(sprite.bounds.max.x as usize);

    let mut slices = Slices::EMPTY;
    let mut top = image.height;
    let mut foot = 0;
    for x in left..right {
        let lane = x - walls.x;
        let column = sprite.column(x, image.width);
        let visible_rows = &image.visible_rows[column as usize];
        if walls.depth[lane] >= sprite.depth && !visible_rows.is_empty() {
            top = top.min(visible_rows.start);
            foot = foot.max(visible_rows.end);
            slices.column[lane] = image.column(column);
            slices.last[lane] = image.height as f32 + 1.0;
        }
    }
    if top >= foot {
        return None;
    }
    slices.x = walls.x;
    slices.step = [down; LANES];
    slices.at_horizon = [1.0 + (horizon - sprite.corner.y) * down; LANES];
    slices.finish(
        sprite.corner.y + top as f32 / down,
        sprite.corner.y + foot as f32 / down,
    );
    Some(slices)
}
