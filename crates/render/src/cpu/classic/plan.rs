//! A frame in the classic look. A flat maze has its own path, which is faster than spans.

use std::sync::Arc;

use cub3d_format::Error;
use fearless_simd::Simd;

use super::brush::ClassicBrush;
use super::fetches::Fetches;
use super::flat::FlatPlan;
use super::grounds::Grounds;
use super::texels::Texels;
use super::uprights::Uprights;
use crate::cpu::apart::apart;
use crate::cpu::band::Band;
use crate::cpu::pixels::{Blended, LANES, Opaque};
use crate::cpu::spans::{Group, Spans};
use crate::outlook::Shot;
use crate::scene::Assets;

pub(in crate::cpu) struct ClassicPlan {
    source: Arc<Assets>,
    texels: Texels,
    flat: FlatPlan,
    spans: Spans<Grounds, Uprights>,
}

impl ClassicPlan {
    /// Reuses the plan `before` if it has the same assets. Otherwise drops it first, so that two
    /// sets of texels are never in memory at once.
    pub fn load(assets: &Arc<Assets>, before: Option<Self>) -> Result<Self, Error> {
        if let Some(plan) = before.filter(|plan| Arc::ptr_eq(&plan.source, assets)) {
            return Ok(plan);
        }
        Ok(Self {
            source: assets.clone(),
            texels: Texels::new(&assets.maze)?,
            flat: FlatPlan::default(),
            spans: Spans::default(),
        })
    }

    pub fn update(&mut self, shot: &Shot<'_>) {
        let Some(world) = shot.outlook.world(shot.scene) else {
            return self.flat.update(shot.scene, shot.outlook, &self.texels);
        };
        let brush = ClassicBrush {
            lens: shot.camera.lens(shot.size),
            texels: &self.texels,
            time: shot.scene.time,
            spread: shot.camera.forward.perp() / shot.camera.focal_across(),
        };
        self.spans.update(shot, world, &brush);
    }

    #[inline(always)]
    pub fn shade<S: Simd>(&self, simd: S, shot: &Shot<'_>, band: &mut Band<'_>) {
        if self.source.maze.terrain.is_none() {
            return apart!(simd, self.flat.shade(simd, shot.scene, &self.texels, band));
        }
        let texels = &self.texels.all;
        let rows = band.rows.clone();
        let filling = |group: &Group<Grounds, Uprights>| {
            group.solids.grounds.within(&rows).next()?.filling(&rows)
        };
        let fetches = &mut Fetches::default();
        let mut groups = self.spans.groups.iter().peekable();
        while let Some(group) = groups.next() {
            let Some((identity, sheet)) = filling(group) else {
                for grounds in group.solids.grounds.within(&rows) {
                    apart!(simd, grounds.draw(simd, texels, group.x, band));
                }
                for uprights in group.solids.uprights.within(&rows) {
                    apart!(
                        simd,
                        uprights.draw::<S, Opaque>(simd, texels, fetches, group.x, band)
                    );
                }
                continue;
            };
            // Where one plane fills the band, drawing whole rows is far faster than drawing
            // bundles.
            let mut columns = group.x..group.x + LANES;
            let is_alike = |next: &&_| filling(next).is_some_and(|(other, _)| other == identity);
            while groups.next_if(is_alike).is_some() {
                columns.end += LANES;
            }
            let image = self.texels.image(identity.texture);
            apart!(
                simd,
                sheet.draw(simd, image, texels, (columns, rows.clone()), band)
            );
        }
    }

    #[inline(always)]
    pub fn draw_see_through<S: Simd>(&self, simd: S, band: &mut Band<'_>) {
        if self.source.maze.terrain.is_none() {
            return self.flat.draw_sprites(simd, &self.texels, band);
        }
        let fetches = &mut Fetches::default();
        for group in &self.spans.groups {
            for uprights in group.back_to_front() {
                uprights.draw::<S, Blended>(simd, &self.texels.all, fetches, group.x, band);
            }
        }
    }
}
